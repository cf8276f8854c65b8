import csv
import io
import json
import math
import signal
import statistics
import subprocess
import time
from pathlib import Path

from support.command import OMINO, CommandTest

SIMPLE = ("eval", "--rules", "simple", "--size", "10x6")
DT10 = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]

# Lines and pieces on queue(), from separate programs that match mdptetris and the tutorial's Scala.
KNOWN_GAMES = [
    ("simple", "dellacherie", "10x10", 529, 1343, 1),
    ("simple", "bcts", "10x9", 156, 409, 1),
    ("simple", "dt10", "10x10", 2224, 5582, 1),
    ("simple", "dt10", "10x4", 1, 10, 1),
    ("simple", "dt20", "10x20", 7996, 20000, 0),
    ("tetrix", "tetrix7", "10x23", 0, 31, 1),
    ("tetrix", "tetrix7", "5x60", 10, 56, 1),
    ("tetrix", "tetrix8", "10x23", 14, 81, 1),
    ("tetrix", "tetrix8", "7x9", 2, 14, 1),
]


def queue(length=20000):
    state, letters = 1, []
    for _ in range(length):
        state = state * 48271 % 2147483647
        letters.append("IJLOSTZ"[state % 7])
    return "".join(letters)


class EvalTest(CommandTest):
    def games(self, *arguments):
        output = self.omino(*arguments, "-o", "-").stdout
        return list(csv.DictReader(io.StringIO(output)))

    def test_known_games_on_every_vector_path(self):
        self.write("queue", queue())
        for rules, agent, size, lines, pieces, lost in KNOWN_GAMES:
            for path in ("portable", "avx2", "avx512"):
                result = self.json(
                    *("eval", "--rules", rules, "--agent", agent, "--size", size),
                    *("--queue-file", "queue"),
                    env={"OMINO_CPU": path},
                )
                self.assertEqual(
                    (result["lines"], result["pieces"], result["unfinished"]),
                    (lines, pieces, 1 - lost),
                    (agent, size, path),
                )

    def test_statistics_follow_from_the_games(self):
        for count, student_t in ((3, 4.3027), (8, 2.3646), (101, 1.9840)):
            arguments = (*SIMPLE, "--agent", "dt10", "--agent", "bcts", "--games", count)
            lines = [int(game["lines"]) for game in self.games(*arguments)]
            first, differences = (
                lines[::2],
                [b - a for a, b in zip(lines[::2], lines[1::2], strict=True)],
            )
            result = self.json(*arguments)
            other = result["versus"][0]
            for sample, mean, ci95 in (
                (first, result["mean_lines"], result["ci95"]),
                (differences, other["difference"], other["difference_ci95"]),
            ):
                self.assertAlmostEqual(mean, statistics.mean(sample))
                error = statistics.stdev(sample) / math.sqrt(count)
                self.assertAlmostEqual(ci95 / error, student_t, delta=0.001)

    def test_says_whether_agents_differ(self):
        text = self.omino(*SIMPLE, "--agent", "dt10", "--agent", "dt10", "--agent", "best").stdout
        self.assertRegex(text, "dt10 clears 0.0 .*: no significant difference")
        self.assertRegex(text, "best clears .* more .*: a significant difference")

    def test_a_seed_fixes_the_games_on_any_thread_count(self):
        games = self.games(*SIMPLE, "--games", 20, "--threads", 1)
        self.assertEqual(games, self.games(*SIMPLE, "--games", 20, "--threads", 5))
        self.assertEqual(games[:7], self.games(*SIMPLE, "--games", 7))
        self.assertNotEqual(games, self.games(*SIMPLE, "--games", 20, "--seed", 2))

    def test_a_game_does_not_depend_on_the_round_that_it_is_played_in(self):
        run = ("eval", "--rules=simple", "--size=4x4", "--games=40000", "--agent=dt10", "-o-")
        alone = self.omino(*run).stdout.splitlines()[1:]
        in_two_rounds = self.omino(*run, "--agent=bcts").stdout.splitlines()[1::2]
        self.assertEqual(len(alone), 40000)
        self.assertTrue(alone == in_two_rounds)

    def test_unfinished_games_give_no_mean(self):
        result = self.json(*SIMPLE, "--agent", "dt10", "--max-pieces", 150)
        self.assertTrue(0 < result["unfinished"] < 100)
        self.assertEqual((result["mean_lines"], result["ci95"]), (None, None))
        self.assertEqual(result["lines_per_death"], result["lines"] / (100 - result["unfinished"]))

    def test_best_clears_nearly_every_line_under_tetrix(self):
        games = self.games(
            "eval", "--rules", "tetrix", "--size", "10x23", "--games", 10, "--max-pieces", 1000
        )
        self.assertGreaterEqual(min(int(game["lines"]) for game in games), 390)

    def test_time_and_ctrl_c_give_the_games_so_far(self):
        endless = ("eval", "--rules", "simple", "--size", "10x40", "--max-pieces", "1e15")
        result = self.json(*endless, "--time", 0.02, "--agent", "dt20", "--agent", "dt10")
        self.assertEqual(result["stopped"], "time")
        self.assertIsNone(result["versus"][0]["difference"])
        command = [OMINO, *endless, "--json", "--quiet", "--threads", "2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while len(list(Path(f"/proc/{process.pid}/task").iterdir())) < 2:
                self.assertIsNone(process.poll())
                time.sleep(0.005)
            process.send_signal(signal.SIGINT)
            self.assertEqual(json.loads(process.communicate()[0])["stopped"], "interrupt")
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_a_run_of_hours_says_so_at_once(self):
        command = [OMINO, "eval", "--rules", "guideline", "--threads", "1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            remark = process.stderr.readline()
            process.send_signal(signal.SIGINT)
            process.communicate()
        self.assertRegex(remark, rb"about \d+ hours.*--max-pieces")
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(self.omino(*command[1:], "--games", 1, "--max-pieces", 9).stderr, "")

    def test_the_seed_fixes_the_garbage_of_a_given_queue(self):
        arguments = ("eval", "--rules", "guideline", "--agent", "dt20", "--garbage", 1.5)
        arguments += ("--queue-file", self.write("queue", queue(500)))
        games = [self.games(*arguments, "--seed", seed) for seed in (1, 1, 2)]
        self.assertEqual(games[0], games[1])
        self.assertNotEqual(games[0], games[2])

    def test_the_games_carry_their_attack(self):
        arguments = ("eval", "--rules", "guideline", "--games", 2, "--max-pieces", 30)
        attack = sum(int(game["attack"]) for game in self.games(*arguments))
        self.assertGreater(attack, 0)
        result = self.json(*arguments)
        self.assertEqual((result["attack_per_piece"], result["nodes"]), (attack / 60, 20000))

    def test_weights_files_play_as_the_built_in_agents(self):
        named = {"landing_height": -1, "eroded_cells": 1, "row_transitions": -1}
        named |= {"wells": -1, "column_transitions": -1, "holes": -4}
        for agent, content in (
            ("dt10", "# dt10\r\n" + ", ".join(map(str, DT10))),
            ("dt10", json.dumps([1000 * weight for weight in DT10])),
            ("dt10", json.dumps({"format_version": 1, "weights": DT10, "search": 1, "beam": 0})),
            ("dellacherie", json.dumps({"weights": named}, indent=2).encode("utf-16")),
        ):
            result = self.json(
                *SIMPLE, "--games", 10, "--agent", agent, "--agent", self.write("w", content)
            )
            self.assertEqual(result["versus"][0]["pieces"], result["pieces"], content)

    def test_weights_files_set_the_search(self):
        def played(**search):
            agent = self.write("w", json.dumps({"weights": DT10} | search))
            result = self.json(*SIMPLE[:-1], "6x12", "--games", 10, "--agent", agent)
            return result["search"], result["pieces"]

        self.assertEqual(played(search=2), played(beam=6))
        results = [played(), played(beam=2), played(search=2), played(search=3)]
        self.assertEqual([search for search, _ in results], [1, 2, 2, 3])
        self.assertEqual(len({pieces for _, pieces in results}), 4)

    def test_bad_weights_are_refused(self):
        for words, content in (
            ("w: there are 3 weights", "1 2 3"),
            ("w:1:8: write decimals with a point", "-1 1 -1,5 -1 -4 -1"),
            ("w:2:3: '4x' is not a number", "1 2\n3 4x 5 6"),
            ("the weight of holes must be", "1 2 3 4 nan 6"),
            ("no feature 'hole'", '{"weights": {"hole": 1}}'),
            ("holes is not a number", '{"weights": {"holes": "1"}}'),
            ("format_version", '{"format_version": 2, "weights": {"holes": 1}}'),
            ("beam", '{"beam": 1.5, "weights": {"holes": 1}}'),
            ('"search" must be', '{"search": 4, "weights": {"holes": 1}}'),
            ("leave one out", '{"search": 1, "beam": 6, "weights": {"holes": 1}}'),
            ('needs "weights"', "{}"),
            ("w:3:", '\n{"weights":\n{"holes" 1}}'),
        ):
            self.assert_refused(words, *SIMPLE, "--agent", self.write("w", content))

    def test_bad_usage_is_refused(self):
        self.assert_refused("choose from tetrix, simple", "eval")
        self.assert_refused("only under the tetrix rules", *SIMPLE, "--agent", "tetrix8")
        self.assert_refused("the agents are", *SIMPLE, "--agent", "dt30")
        self.assert_refused("4x4 to 16x60", "eval", "--rules", "simple", "--size", "17x20")
        self.assert_refused("--size", "eval", "--rules", "simple", "--size", "0x0")
        self.assert_refused(".csv", *SIMPLE, "-o", "games.png")
        self.assert_refused("q:2:2: 'X'", *SIMPLE, "--queue-file", self.write("q", "IJ\nLX"))
        self.assert_refused("one game", *SIMPLE, "--queue-file", "q", "--games", 2)


class SuggestTest(CommandTest):
    T = ("suggest", "--rules", "tetrix", "--queue", "TT")

    def test_the_tutorials_move(self):
        result = self.json(*self.T, "--agent", "tetrix8", "--board", "####...###")
        self.assertEqual(result["keys"], ["down"] * 19)
        self.assertEqual(result["cells"], [[4, 0], [5, 0], [5, 1], [6, 0]])
        self.assertEqual(result["candidates"], 32)
        self.assertAlmostEqual(result["utility"], -0.26457513)

    def test_a_tuck_comes_with_its_keys(self):
        result = self.json(
            "suggest",
            "--rules",
            "tetrix",
            "--queue",
            "O",
            "--board",
            "#........./....######/....######",
        )
        self.assertEqual(result["cells"], [[0, 0], [0, 1], [1, 0], [1, 1]])
        self.assertEqual(result["keys"][-3:], ["down", "left", "drop"])

    def test_values_are_the_weighted_features(self):
        arguments = ("suggest", "--rules", "simple", "--agent", "dt10", "--queue", "L")
        ranking = self.json(*arguments, "--board", "#..#..../##.####.", "--list", 99)["ranking"]
        self.assertEqual(len(ranking), 26)
        for move in ranking:
            pairs = zip(DT10, move["features"].values(), strict=True)
            self.assertAlmostEqual(move["value"], sum(w * f for w, f in pairs))
        self.assertEqual(ranking, sorted(ranking, key=lambda move: -move["value"]))

    def test_text_draws_the_move_and_lists_the_rest(self):
        board = self.write("b", "1,1,1,0,0,0,1,1,1,1\r\n")
        text = self.omino(*self.T, "--agent", "dt20", "--board", board).stdout
        self.assertEqual(text.count("*"), 4)
        self.assertIn("Keys: left, drop", text)
        self.assertRegex(text, r"> T north +3 +0")

    def test_rich_features_are_listed_and_add_up_to_the_value(self):
        arguments = (*self.T, "--agent", "omino1", "--board", "##......../###...#.##/####.#####")
        self.assertEqual(len(self.json(*arguments)["ranking"][0]["features"]), 23)
        *_, best, weights = self.omino(*arguments, "--list", 1).stdout.splitlines()
        value, _, *nine, rich = best.split()[5:]
        pairs = zip(weights.split()[1:], nine, strict=True)
        total = sum(float(weight) * float(feature) for weight, feature in pairs) + float(rich)
        self.assertAlmostEqual(total, float(value), delta=0.02)

    def test_a_lost_game_has_no_move(self):
        lost = (*self.T, "--size", "4x4", "--board", "###./###./###.")
        self.assertIn("no room to spawn", self.omino(*lost, status=1).stderr)
        result = self.json(*lost, status=1)
        self.assertEqual((result["keys"], result["cells"], result["candidates"]), ([], None, 0))

    def test_pieces_that_no_preview_shows_are_remarked_on(self):
        arguments = ("suggest", "--rules", "simple", "--queue", "TI")
        self.assertIn("only the first 1 of the queue's 2", self.omino(*arguments).stderr)
        self.assertEqual(self.omino(*arguments, "--preview", 1).stderr, "")

    def test_bad_boards_are_refused(self):
        self.assert_refused("1:6: this row has 3 cells", *self.T, "--board", "#.../#..")
        self.assert_refused("'0.5' is not a cell", *self.T, "--board", self.write("b", "1,0.5,0,0"))
        self.assert_refused("is full", *self.T, "--board", "#" * 10)
        self.assert_refused("1:7: '?' is no cell", *self.T, "--board", "#.../#?..")
        self.assert_refused("higher than", *self.T, "--size", "4x4", "--board", "#.../" * 5)
        self.assert_refused("at most 16", *self.T, "--board", "." * 17)
        self.assert_refused("stack.txt", *self.T, "--board", "stack.txt")
        self.assert_refused("no hold", *self.T, "--hold", "I")
        self.assert_refused("needs --queue", "suggest", "--rules", "simple")
