"""What `match` offers the author of a bot."""

import json
import shlex
import sys
from pathlib import Path

from support.command import OMINO, CommandTest

HERE = Path(__file__).resolve().parent
BOT = shlex.join([OMINO, "bot", "--nodes", "1000", "--threads", "1"])
WEAK = shlex.join([OMINO, "bot", "--agent", "dt20"])
EXAMPLE = shlex.join([sys.executable, "-S", str(HERE.parents[1] / "examples" / "bot.py")])
PATIENT = ("--think", 0, "--timeout", 60000)


def mock(vice):
    return shlex.join([sys.executable, "-S", str(HERE / "mock_bot.py"), vice])


class MatchOptions(CommandTest):
    def match(self, *arguments):
        return self.json("match", *arguments, *PATIENT, "--log", "log")

    def sent(self, kind, bot=1):
        """The messages of a kind that a bot was sent, each with its `seconds`."""
        lines = (line.split(" ", 3) for line in self.read("log").splitlines())
        messages = (
            json.loads(text) | {"seconds": float(seconds)}
            for seconds, number, mark, text in lines
            if (number, mark) == (str(bot), "<")
        )
        return [message for message in messages if message["type"] == kind]

    def test_the_example_bot_survives_alone_and_follows_garbage(self):
        alone = self.match(EXAMPLE, "--max-pieces", 100)
        self.assertEqual((alone["draws"], alone["incidents"]), (1, []))
        attacked = self.match(EXAMPLE, BOT, "--games", 1, "--max-pieces", 30)
        self.assertEqual((attacked["pieces"], attacked["incidents"]), ([30, 30], []))
        self.assertGreater(len(self.sent("start")), 1)

    def test_the_referee_can_work_out_the_spins(self):
        for vice in "boastful", "spinless":
            strict = self.omino("match", mock(vice), "--max-pieces", 3, *PATIENT)
            self.assertIn("forfeits: it suggests no legal move", strict.stderr)
            self.assertIn("--spins referee", strict.stderr)
            result = self.match(mock(vice), "--max-pieces", 3, "--spins", "referee")
            self.assertEqual((result["pieces"], result["incidents"]), ([3], []))
            self.assertEqual({play["move"]["spin"] for play in self.sent("play")}, {"none"})
        result = self.match(mock("only-cheat"), "--max-pieces", 1, "--spins", "referee")
        self.assertEqual((result["illegal_moves"], result["spins"]), ([3], "referee"))

    def test_a_game_is_played_again_by_its_number(self):
        def pages(*arguments):
            self.match(BOT, EXAMPLE, "--max-pieces", 12, "--seed", 5, "-o", "replay", *arguments)
            return self.json("fumen", "replay")["pages"]

        whole, again = pages("--games", 3), pages("--game", 3)
        self.assertEqual(again, [page for page in whole if page["comment"].startswith("game 3,")])
        self.assertEqual(len(again), 26)

    def test_a_bot_can_be_asked_at_once(self):
        bots = (mock("none"), mock("none"), "--games", 1, "--max-pieces", 1, "--timeout", 60000)
        result = self.json("match", *bots, "--think", 200, "--ask-at-once", 2, "--log", "log")
        self.assertEqual(result["ask_at_once"], [False, True])
        self.assertGreater(
            self.sent("suggest")[0]["seconds"] - self.sent("start")[0]["seconds"], 0.15
        )

    def test_an_overrun_points_to_asking_at_once(self):
        late = ("match", mock("slow"), "--max-pieces", 1, "--think", 1, "--timeout", 60000)
        self.assertRegex(self.omino(*late).stderr, "3 % of --think.*--ask-at-once 1")
        self.assertEqual(self.omino(*late, "--ask-at-once", 1).stderr, "")

    def test_the_bot_plays_by_the_rules_that_the_referee_states(self):
        blind = self.write("blind.json", '{"preview": 0, "spins": "all"}')
        no_hold = self.write("no_hold.json", '{"base": "jstris", "hold": false}')
        for rules in "tetrio", "jstris", blind, no_hold:
            with self.subTest(rules):
                result = self.match(BOT, WEAK, "--rules", rules, "--games", 1, "--max-pieces", 60)
                self.assertEqual((result["illegal_moves"], result["forfeits"]), ([0, 0], [0, 0]))
                self.assertEqual(
                    self.sent("rules")[0]["rule_set"], self.json("rules", rules)["rule_set"]
                )

    def test_a_bot_that_is_given_rules_keeps_them(self):
        result = self.match(f"{BOT} --rules tetrio", "--rules", "guideline", "--max-pieces", 200)
        self.assertGreater(result["illegal_moves"][0], 0)

    def test_each_randomizer_is_stated_as_the_protocol_says(self):
        counts = dict.fromkeys("IJLOSTZ", 0)
        for fields, state in (
            ({"randomizer": "uniform"}, {"type": "uniform"}),
            ({"randomizer": "uniform", "deal": "SZ"}, {"type": "unknown"}),
            (
                {"deal": "OOOO"},
                {
                    "type": "general_bag",
                    "current_bag": counts | {"O": 2},
                    "filled_bag": counts | {"O": 4},
                },
            ),
        ):
            self.match(BOT, "--rules", self.write("rules", json.dumps(fields)), "--max-pieces", 1)
            self.assertEqual(self.sent("rules")[0]["randomizer"], state["type"])
            self.assertEqual(self.sent("start")[0]["randomizer"], state)

    def test_bad_usage_is_refused(self):
        self.assert_refused("no bot's number", "match", BOT, "--ask-at-once", 2)
        self.assert_refused("no kicks", "match", BOT, "--rules", "simple")
        self.assert_refused(
            "be lost", "match", BOT, "--rules", self.write("mine", "{}"), "-o", "mine"
        )
        self.assert_refused("--game", "match", BOT, "--game", 0)
        self.assert_refused("bot or referee", "match", BOT, "--spins", "mine")
