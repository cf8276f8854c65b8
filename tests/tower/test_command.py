import csv
import itertools
import json
import os
import random
import signal
import subprocess
import xml.etree.ElementTree

from support.command import DATA, OMINO, CommandTest

EXAMPLE = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"
ANSWERS = "3068\n1514285714288\n"

# The puzzle's example after ten rocks.
TEN_ROCKS = """\
|....#..|
|....#..|
|....##.|
|##..##.|
|######.|
|.###...|
|..#....|
|.####..|
|....##.|
|....##.|
|....#..|
|..#.#..|
|..#.#..|
|#####..|
|..###..|
|...#...|
|..####.|
+-------+
"""


def expand(jets):
    """The jets that a row of heights.tsv stands for."""
    form, *fields = jets.split(":")
    if form == "rep":
        return fields[0] * int(fields[1]) + fields[2]
    if form != "lcg":
        return jets
    state, text = int(fields[0]), []
    for _ in range(int(fields[1])):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        text.append("<>"[state >> 63])
    return "".join(text)


class TowerTest(CommandTest):
    def example(self, *arguments, **options):
        return self.omino("tower", "--jets", EXAMPLE, *arguments, **options)

    def stubborn(self):
        """Arguments for a tower that has no known proof."""
        pieces = self.write("rocks.txt", "#.#\n\n#\n")
        return "tower", "--jets", ">><<<><<", "--width", 8, "--spawn", "0,4", "--pieces", pieces


class Heights(TowerTest):
    def test_every_known_height(self):
        lines = (DATA / "tower/heights.tsv").read_text().splitlines()
        rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
        for row in rows:
            with self.subTest(**row):
                arguments = ["tower", self.write("jets.txt", expand(row["jets"]))]
                arguments += itertools.chain(
                    *((f"--{k}", row[k]) for k in ("width", "spawn", "rocks"))
                )
                if row["pieces"] != "default":
                    arguments += ["--pieces", DATA / "tower" / row["pieces"]]
                if row["height"] == "UNKNOWN":
                    self.assertEqual(self.omino(*arguments, "--time", 0.1, status=3).stdout, "")
                else:
                    result = self.omino(*arguments, "--time", 600)
                    self.assertEqual(result.stdout, row["height"] + "\n")

    def test_the_proof_is_a_remark(self):
        result = self.example()
        self.assertEqual(result.stdout, ANSWERS)
        self.assertRegex(result.stderr, r"cycle.*every 35 rocks add 53 rows")
        self.assertEqual(self.example("--quiet").stderr, "")
        column = self.omino("tower", "--jets", "<", "--pieces", self.write("dot.txt", "#"))
        self.assertIn("every 1 rock adds 1 row\n", column.stderr)

    def test_json_keeps_the_order_of_the_counts(self):
        result = self.json("tower", "--jets", EXAMPLE, "--rocks", "10^30", "--rocks", "1_0")
        huge = {"rocks": str(10**30), "height": "1514285714285714285714285714288"}
        self.assertEqual(result["heights"], [huge, {"rocks": "10", "height": "17"}])
        self.assertEqual((result["jets"], result["width"], result["spawn"]), (40, 7, [2, 3]))
        self.assertEqual(result["proof"].keys(), {"kind", "start", "period", "rise"})

    def test_each_kind_of_proof_is_named(self):
        def proof(jets, rocks):
            return self.json("tower", "--jets", jets, "--rocks", rocks)["proof"]

        self.assertEqual(proof(EXAMPLE, 2022), {"kind": "simulated"})
        self.assertEqual(proof(EXAMPLE, "1e12")["kind"], "cycle")
        self.assertEqual(proof("<<>><><><>>>", "1e12")["kind"], "fronts")

    def test_a_count_of_many_digits(self):
        result = self.omino("tower", "--jets", "<", "--rocks", "1e50000")
        self.assertEqual(result.stdout, "22" + "0" * 49999 + "\n")

    def test_a_million_jets_give_the_simulated_height(self):
        jets = f"{random.Random(1).getrandbits(10**6):b}".replace("0", "<").replace("1", ">")
        name = self.write("jets.txt", jets)
        proved = self.json("tower", name, "--rocks", 10**6)
        self.assertEqual(proved["proof"]["kind"], "cycle")
        trace = self.omino("tower", name, "--trace", "-", "--trace-rocks", 10**6).stdout
        self.assertEqual(trace[-100:].split(",")[-2], proved["heights"][0]["height"])


class Limits(TowerTest):
    def test_no_proof_in_time_gives_no_height_but_a_trace(self):
        result = self.omino(*self.stubborn(), "--time", 0.05, "--trace", "t.csv", status=3)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, r"^omino: no proof.*after [\d,]+ rocks.*--time .*\n$")
        self.assertEqual(len(self.read("t.csv").splitlines()), 10001)

    def test_json_without_a_proof_holds_no_height(self):
        result = self.json(*self.stubborn(), "--time", 0.05, status=3)
        self.assertEqual((result["heights"], result["proof"]), ([], None))

    def test_a_limit_keeps_the_heights_that_were_reached_in_their_places(self):
        small = self.omino(*self.stubborn(), "--rocks", 10, "--rocks", 99).stdout.split()
        counts = "--rocks=10", "--rocks=10^15", "--rocks=99", "--rocks=10^14"
        limited = *self.stubborn(), *counts, "--memory", 1, "--time", 600, "--show"
        self.assertEqual(self.omino(*limited, status=3).stdout.split(), [small[0], "?", small[1]])
        result = self.json(*limited, status=3)
        expected = [{"rocks": "10", "height": small[0]}, {"rocks": "99", "height": small[1]}]
        self.assertEqual((result["heights"], result["proof"]), (expected, None))

    def test_ctrl_c_keeps_the_heights_that_were_reached(self):
        height = self.omino(*self.stubborn(), "--rocks", 10).stdout.strip()
        counts = "--rocks=10", "--rocks=10^15", "--time=600"
        process, screen = self.start_on_terminal(*map(str, self.stubborn()), *counts)
        self.assertEqual(os.read(screen, 1), b"\r")  # the progress bar
        process.send_signal(signal.SIGINT)
        self.assertRegex(self.read_screen(screen), rf"\r{height}\r\nomino: no proof.*interrupted")
        self.assertEqual(process.wait(), -signal.SIGINT)

    def test_memory_is_bounded(self):
        result = self.omino(*self.stubborn(), "--memory", 1, "--time", 600, status=3)
        self.assertIn("--memory 4", result.stderr)

    def test_a_trace_past_the_memory_ends_like_any_other_limit(self):
        trace = "--trace", "t.csv", "--trace-rocks", 10**8
        result = self.example(*trace, "--memory", 1, "--json", status=3)
        self.assertRegex(result.stderr, r"^omino: no trace.*--memory 4\n$")
        self.assertEqual(json.loads(result.stdout)["heights"], [])

    def test_ctrl_c_gives_no_height(self):
        command = [OMINO, *map(str, self.stubborn()), "--trace", "-", "--trace-rocks", "1"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, "--time", "600"], cwd=self.folder, **pipes) as process:
            process.stdout.readline()  # the trace shows that the work has begun
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
            self.assertIn("interrupted", process.stderr.read())


class Debugging(TowerTest):
    def test_show_draws_in_the_puzzles_notation(self):
        self.assertEqual(self.example("--rocks", 10, "--show").stdout, "17\n" + TEN_ROCKS)
        self.assertEqual(self.example("--rocks", 0, "--show").stdout, "0\n+-------+\n")

    def test_show_works_after_any_count(self):
        for jets in EXAMPLE, "<<>><><><>>>":
            arguments = "tower", "--jets", jets, "--show-rows", 300, "--rocks"
            proved = self.json(*arguments, 10**12)
            alike = 50000 + (10**12 - 50000) % proved["proof"]["period"]
            simulated = self.json(*arguments, alike)
            self.assertEqual(len(proved["heights"][0]["top"]), 300)
            self.assertEqual(proved["heights"][0]["top"], simulated["heights"][0]["top"])

    def test_trace_lists_each_landing(self):
        self.example("--rocks", 3, "--trace", "t.csv")
        self.assertEqual(
            self.read("t.csv"),
            "rock,shape,jet,x,y,height,delta\n1,0,4,2,0,1,1\n2,1,8,2,1,4,3\n3,2,13,0,3,6,2\n",
        )

    def test_trace_numbers_repeating_jets_as_they_were_given(self):
        result = self.omino("tower", "--jets", "<" * 6, "--trace", "-", "--trace-rocks", 2)
        self.assertEqual([row.split(",")[2] for row in result.stdout.split()], ["jet", "4", "2"])

    def test_the_picture_marks_one_period(self):
        self.example("-o", "tower.svg")
        picture = xml.etree.ElementTree.fromstring(self.read("tower.svg"))
        self.assertIn("one period: 53 rows", "".join(picture.itertext()))

    def test_a_tall_tower_is_cut_into_strips(self):
        self.omino("tower", "--jets", expand("lcg:2:10091"), "-o", "tower.txt")
        lines = self.read("tower.txt").splitlines()
        self.assertTrue(len(lines) < 500 < max(map(len, lines)))

    def test_a_picture_of_few_rocks_or_none(self):
        for rocks in 0, 10:
            self.example("--rocks", rocks, "-o", "tower.txt")
            self.assertIn(f"After {rocks} rocks", self.read("tower.txt"))


class Input(TowerTest):
    def test_jets_as_people_save_them(self):
        wrapped = f"\n{EXAMPLE[:13]}  \r\n\r\n  {EXAMPLE[13:]}\r\n\n"
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            name = self.write("jets.txt", wrapped.encode(encoding))
            self.assertEqual(self.omino("tower", name).stdout, ANSWERS)
        self.assertEqual(self.omino("tower", stdin=wrapped).stdout, ANSWERS)
        self.assertEqual(self.omino("tower", "-", stdin=EXAMPLE).stdout, ANSWERS)

    def test_other_characters_are_refused_with_their_place(self):
        for text, words in {
            "<<>\n<>v<": "jets.txt:2:3: 'v' is not a jet",
            "<<→": "jets.txt:1:3: '→'",
            "<< >": "jets.txt:1:3: a space",
            "<!DOCTYPE html>": "web page",
            "&gt;&lt;": "> for &gt;",
            "\n": "empty",
        }.items():
            self.assert_refused(words, "tower", self.write("jets.txt", text))

    def test_a_rock_that_does_not_fit_is_refused_with_a_fix(self):
        self.assert_refused("--spawn 1,3 would fit", "tower", "--jets", "<", "--width", 5)
        self.assert_refused("--width 4 with --spawn 0,3", "tower", "--jets", "<", "--width", 3)
        pieces = self.write("rocks.txt", "#\n\n######\n\n#######\n")
        self.assert_refused("rocks.txt:5: this rock", "tower", "--jets", "<", "--pieces", pieces)
        self.omino("tower", "--jets", "<", "--pieces", pieces, "--spawn", "0,3")

    def test_bad_usage_is_refused(self):
        counted = self.write("counted.txt", "bar:3\n##\n")
        for words, *arguments in (
            ("not both", "jets.txt"),
            ("repeat --rocks", "--rocks", "1,000"),
            ("not a count", "--rocks", "-1"),
            ("too large", "--rocks", "1e999999999"),
            ("from 1 to 64", "--width", 65),
            ("X,GAP", "--spawn", 2),
            ("GAP must be a whole number from 0 to 10000", "--spawn", "2,10001"),
            ("X must be a whole number from 0 to 63", "--spawn", ",3"),
            ("--show has no place", "--trace", "-", "--show"),
            ("-o - has no place", "--trace", "-", "-o", "-"),
            ("two outputs", "--trace", "a.txt", "-o", "a.txt"),
            ("counted.txt:1: rocks never run out", "--pieces", counted),
            ("a file of drawn rocks", "--pieces", "tetrominoes"),
            ("needs --trace", "--trace-rocks", 5),
            ("stdout to itself", "--trace", "-", "--json"),
            ("folder does not exist", "--trace", "nowhere/t.csv"),
            (".png", "-o", "tower.gif"),
            ("does not apply", "--seed", 1),
        ):
            self.assert_refused(words, "tower", "--jets", "<", *arguments)
        self.assert_refused("use --jets", "tower", "<<>")
        self.assert_refused("leave --jets out", "tower", "--jets", counted)
        self.assert_refused("--jets is empty", "tower", "--jets", "")
