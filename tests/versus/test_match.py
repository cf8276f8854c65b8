import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

from support.command import OMINO, CommandTest

BOT = shlex.join([OMINO, "bot", "--nodes", "1500", "--threads", "1"])
WEAK_BOT = shlex.join([OMINO, "bot", "--agent", "dellacherie"])
PATIENT = ("--think", 0, "--timeout", 60000)


def mock(*words):
    script = Path(__file__).with_name("mock_bot.py")
    return shlex.join([sys.executable, "-S", str(script), *words])


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


class Matches(CommandTest):
    def match(self, *arguments):
        return self.json("match", *arguments, *PATIENT)

    def messages(self, bot, mark):
        lines = (line.split(" ", 3) for line in self.read("log").splitlines())
        return [json.loads(line[3]) for line in lines if line[1:3] == [str(bot), mark]]

    def test_a_bot_alone_plays_to_the_limit_and_a_seed_fixes_its_game(self):
        first, again, other = (
            self.match(BOT, "--max-pieces", 150, "--seed", seed, "-o", f"{name}.txt")
            for name, seed in (("first", 1), ("again", 1), ("other", 2))
        )
        for result in first, again, other:
            self.assertEqual((result["games"], result["draws"], result["pieces"]), (1, 1, [150]))
            self.assertEqual((result["wins"], result["illegal_moves"]), ([0], [0]))
            self.assertGreater(result["attack_per_piece"][0], 0.5)
        self.assertEqual(self.read("first.txt"), self.read("again.txt"))
        self.assertNotEqual(self.read("first.txt"), self.read("other.txt"))

    def test_both_sides_get_the_same_pieces_and_garbage_restarts_a_bot(self):
        result = self.match(BOT, WEAK_BOT, "--games", 2, "--log", "log")
        self.assertEqual((result["wins"], result["losses"]), ([2, 0], [0, 2]))
        self.assertEqual((result["illegal_moves"], result["forfeits"]), ([0, 0], [0, 0]))
        self.assertAlmostEqual(result["win_rate_ci95"][0], 0.3424, places=4)
        first, second = (self.messages(bot, "<") for bot in (1, 2))
        self.assertEqual(first[:2], second[:2])
        self.assertEqual(first[0], {"type": "rules", "randomizer": "seven_bag"})
        self.assertEqual(
            sorted(first[1]["queue"] + first[1]["randomizer"]["bag_state"]), [*"IJLOSTZ"]
        )
        restarts = [i for i, sent in enumerate(second) if "G" in sent.get("board", [[]])[0]]
        self.assertTrue(restarts)
        for i in restarts:
            self.assertEqual(second[i - 1], {"type": "stop"})
        self.assertEqual(second[restarts[0]]["board"][0].count("G"), 9)
        self.assertEqual(second[-1], {"type": "quit"})

    def test_the_replay_shows_the_boards_that_the_bot_was_sent(self):
        self.match(mock("none"), "--max-pieces", 3, "-o", "replay.txt", "--log", "log")
        self.assertRegex(self.read("replay.txt"), r"\Av115@\S+\n\Z")
        shown = self.omino("fumen", "replay.txt").stdout
        self.assertIn("bot 1 (mock none) draws after 3 pieces", shown)
        played = [sent["move"] for sent in self.messages(1, "<") if sent["type"] == "play"]
        self.assertEqual(played, [reply["moves"][0] for reply in self.messages(1, ">")[2:]])

    def test_any_string_may_stand_in_a_field_that_the_referee_ignores(self):
        result = self.match(mock("odd-strings"), "--max-pieces", 3)
        self.assertEqual((result["pieces"], result["incidents"]), ([3], []))

    def test_sides_that_go_out_in_one_turn_draw(self):
        result = self.match(mock("none"), mock("noisy"), "--games", 1)
        self.assertEqual((result["draws"], result["wins"], result["incidents"]), (1, [0, 0], []))
        self.assertLess(result["pieces"][0], 20)
        self.assertIsNone(result["win_rate_ci95"])

    def test_each_illegal_move_is_explained_and_the_first_legal_one_is_played(self):
        result = self.match(mock("cheat"), "--max-pieces", 1)
        self.assertEqual((result["illegal_moves"], result["pieces"]), ([6], [1]))
        reasons = [
            "rests on nothing",
            "falling piece is",
            "outside",
            "spin",
            "orientation",
            "locat",
        ]
        for incident, words in zip(result["incidents"], reasons, strict=True):
            self.assertIn(words, incident["reason"])

    def test_a_faulty_bot_forfeits_each_game_and_the_match_goes_on(self):
        for vice, words in {
            "crash": "died of signal 9 (Killed); its last words: something broke",
            "exit": "exited with status 7",
            "close": "closed its output",
            "flood": "flooded",
            "flood-line": "flooded",
            "flood-stderr": "flooded",
            "only-cheat": "no legal move",
            "resign": "no move",
            "malformed": "malformed",
            "picky": "unsupported_rules",
        }.items():
            with self.subTest(vice):
                result = self.match(mock(vice), BOT, "--games", 2)
                self.assertEqual((result["wins"], result["forfeits"]), ([0, 2], [2, 0]))
                self.assertIn(words, result["incidents"][-1]["reason"])

    def test_a_silent_bot_forfeits(self):
        result = self.json("match", mock("mute"), "--timeout", 50, "--games", 2)
        self.assertEqual(result["forfeits"], [2])
        self.assertRegex(result["incidents"][0]["reason"], "no 'info' within 0.05 s.*flush")

    def test_a_bot_that_writes_no_json_is_told_so(self):
        for timeout in (500, 10000):  # the second is for a machine that starts the mock slowly
            result = self.json("match", mock("repr"), "--timeout", timeout)
            if "flush" not in result["incidents"][0]["reason"]:
                break
        self.assertIn("last line was ignored: it is not JSON", result["incidents"][0]["reason"])

    def test_a_bot_hears_nothing_of_games_that_end_before_they_start(self):
        result = self.match(BOT, shlex.join([OMINO, "--version"]), "--games", 50, "--log", "log")
        self.assertEqual((result["wins"], result["forfeits"]), ([50, 0], [0, 50]))
        self.assertEqual([sent["type"] for sent in self.messages(1, "<")], ["rules", "quit"])

    def test_a_file_that_fails_does_not_cost_the_other(self):
        for log, replay in (("/dev/full", "kept"), ("kept", "/dev/full")):
            self.write("kept", "")
            files = ("--log", log, "-o", replay)
            result = self.omino("match", BOT, "--max-pieces", 2, *files, *PATIENT, status=2)
            self.assertIn("/dev/full", result.stderr)
            self.assertTrue(self.read("kept"))

    def test_the_limits_are_echoed(self):
        limits = ("--think", 0.7, "--slack", 2.3, "--timeout", 60000, "--max-pieces", 1)
        result = self.json("match", BOT, *limits)
        self.assertEqual([result[key] for key in ("think", "slack", "timeout")], [0.7, 2.3, 60000])

    def assert_none_is_left(self):
        for pid in self.read("pids").split():
            for _ in range(1000):
                if is_alive(pid):
                    time.sleep(0.01)
            self.assertFalse(is_alive(pid))

    def test_a_bot_that_hangs_is_ended_with_its_children(self):
        for timeout in (500, 10000):  # the second is for a machine that starts the mock slowly
            result = self.json("match", mock("hang"), "--think", 0, "--timeout", timeout)
            if "no 'suggestion'" in result["incidents"][0]["reason"]:
                break
        self.assertIn("no 'suggestion'", result["incidents"][0]["reason"])
        self.assert_none_is_left()

    def signal_a_hung_match(self, number):
        """Gives what it printed."""
        self.write("pids", "")
        command = [OMINO, "match", BOT, mock("hang"), *map(str, PATIENT), "--json", "--log", "log"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as referee:
            while not self.read("pids") and referee.poll() is None:
                time.sleep(0.01)
            referee.send_signal(number)
            printed = referee.stdout.read()
        self.assertEqual(referee.returncode, -number)
        return printed

    def test_a_signal_reports_the_games_so_far_and_leaves_no_bot(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            result = json.loads(self.signal_a_hung_match(number))
            self.assertEqual((result["stopped"], result["games"]), ("interrupt", 0))
            self.assertEqual(result["forfeits"], [0, 0])
            self.assertIn("is interrupted", self.read("log"))
            self.assert_none_is_left()

    def test_a_killed_referee_leaves_the_log_so_far(self):
        self.write("log", "")
        command = [OMINO, "match", BOT, "--think", "600000", "--timeout", "60000", "--log", "log"]
        with subprocess.Popen(command, cwd=self.folder) as referee:
            while '"start"' not in self.read("log") and referee.poll() is None:
                time.sleep(0.01)
            referee.kill()
        self.assertEqual(referee.returncode, -signal.SIGKILL)
        self.assertRegex(self.read("log"), r'(?s)> .*"info".*< .*"rules".*> .*"ready".*"start"')

    def test_late_replies_are_counted_and_an_empty_one_is_asked_again(self):
        result = self.match(mock("slow"), "--max-pieces", 3, "--slack", 1)
        self.assertEqual((result["overruns"], result["forfeits"]), ([3], [0]))
        result = self.match(mock("shy"), "--max-pieces", 3, "--slack", 60000)
        self.assertEqual((result["overruns"], result["pieces"]), ([0], [3]))

    def test_a_timed_bot_plays_legally_on_one_core(self):
        core = min(os.sched_getaffinity(0))
        bots = [shlex.join([OMINO, "bot", *flags]) for flags in ([], ["--think", "3"])]
        result = self.json(
            *("match", *bots, "--think", 3, "--timeout", 60000, "--core", core),
            *("--games", 1, "--max-pieces", 8),
        )
        self.assertEqual((result["pieces"], result["incidents"]), ([8, 8], []))

    def test_no_shell_sees_a_command(self):
        command = mock("none") + """ $HOME;touch 'a b' "c\\"d" e\\ f >made"""
        result = self.match(command, "--max-pieces", 1)
        self.assertEqual(result["names"], ['mock none $HOME;touch a b c"d e f >made'])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_summary_gives_the_interval(self):
        result = self.omino("match", BOT, mock("exit"), "--games", 4, *PATIENT)
        self.assertIn("won 4 of 4 decided", result.stdout)
        self.assertIn("51.0 to 100.0", result.stdout)
        self.assertIn("game 4, piece 1: bot 2 (mock exit) forfeits", result.stderr)

    def test_bad_usage_is_refused_and_nothing_is_written(self):
        self.assert_refused(
            "'no-such': it is not on the PATH", "match", BOT, "no-such bot", "--log", "log"
        )
        self.assert_refused("two outputs", "match", BOT, "--log", "-", "-o", "-")
        self.assert_refused("empty", "match", " ")
        self.assert_refused("quote", "match", "bot 'open")
        self.assert_refused("too many", "match", BOT, BOT, BOT)
        self.assert_refused("--think", "match", BOT, "--think", "-1")
        self.assert_refused("--core", "match", BOT, "--core", 1023)
        self.assert_refused("two outputs", "match", BOT, "--log", "a", "-o", "./a")
        self.assert_refused("missing/a", "match", BOT, "-o", "missing/a")
        self.assert_refused("stdout", "match", BOT, "--json", "--log", "-")
        self.assertEqual(list(self.folder.iterdir()), [])
