"""omino count, as users run it."""

import ast
import csv
import json
import os
import pty
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from support.command import DATA, OMINO, CommandTest

PENTOMINOES = ("--pieces", "pentominoes:1")


class Counts(CommandTest):
    def count(self, *arguments):
        return int(self.json("count", *arguments)["count"])

    def test_known_counts(self):
        lines = (DATA / "exact" / "counts.tsv").read_text().splitlines()
        rows = list(csv.DictReader(lines[2:], delimiter="\t"))
        self.assertEqual(len(rows), 13)
        for row in rows:
            with self.subTest(row["target"]):
                problem = (row["target"], "--pieces", row["pieces"])
                self.assertEqual(self.json("count", *problem)["count"], row["count"])
                if row["unique"] != "-":
                    self.assertEqual(self.count(*problem, "--unique"), int(row["unique"]))

    def test_separate_parts_multiply(self):
        self.assertEqual(self.count("/".join([".".join(["####"] * 50)] * 4)), 117**50)

    def test_separate_parts_share_limited_pieces(self):
        self.assertEqual(self.count("##.##/##.##", "--pieces", "O:1,dominoes:2"), 4)

    def test_a_frame_is_followed_round(self):
        frame = ["#" * 60] + ["#" + "." * 58 + "#"] * 58 + ["#" * 60]
        self.assertEqual(self.count(self.write("frame", "\n".join(frame)), "--pieces", "1x2"), 2)

    def test_pieces_that_cannot_flip_have_only_the_turns(self):
        result = self.json("count", "4x2", "--pieces", "L", "--unique")
        self.assertEqual((result["count"], result["symmetries"]), ("1", 2))
        result = self.json("count", "4x2", "--pieces", "L4", "--unique")
        self.assertEqual(
            (result["count"], result["count_all"], result["symmetries"]), ("1", "2", 4)
        )

    def test_no_tiling_is_an_answer_with_a_reason(self):
        self.assertIn("Tilings  0: 998001 cells is not", self.omino("count", "999x999").stdout)
        board = ["." + "#" * 99] + ["#" * 100] * 98 + ["#" * 99 + "."]
        result = self.json("count", self.write("board", "\n".join(board)), "--pieces", "dominoes")
        self.assertEqual(result["count"], "0")
        self.assertIn("chessboard", result["reason"])

    def test_a_count_of_0_says_which_moves_were_allowed(self):
        """cemulate/polyomino-solver#5"""
        problem = ("count", "##.../##.../#....", "--pieces", "P5")
        mirrored = ("count", "...##/...##/....#", "--pieces", "P5")
        self.assertIn("may rotate and flip\nTilings  1", self.omino(*mirrored).stdout)
        texts = sorted(self.omino(*words, "--no-flip").stdout for words in (problem, mirrored))
        self.assertIn("may rotate but not flip\nTilings  0", texts[0])
        self.assertIn("may rotate but not flip\nTilings  1", texts[1])

    def test_the_summary_has_the_number_of_solutions(self):
        """jwg4/polyomino#23"""
        self.assertIn("Tilings  19,077,209,438\n", self.omino("count", "8x8").stdout)


class Lists(CommandTest):
    def test_json_has_the_tilings(self):
        result = self.json("count", "20x3", *PENTOMINOES, "--unique", "--list", "all")
        self.assertEqual((result["count"], result["listed"]), ("2", 2))
        for tiling in result["tilings"]:
            self.assertEqual(len(set(tiling["names"])), 12)
            numbers = [number for row in tiling["rows"] for number in row]
            self.assertEqual(sorted(numbers), sorted([*range(1, 13)] * 5))

    def test_text_draws_them_side_by_side(self):
        lines = self.omino("count", "2x2", "--pieces", "dominoes", "--list", 5).stdout.splitlines()
        self.assertEqual(lines[0], "┌───────┐   ┌───┬───┐")

    def test_every_format_holds_them_all(self):
        outputs = [f"-oall.{ending}" for ending in ("csv", "json", "py", "txt", "png", "svg")]
        self.assertEqual(self.json("count", "4x4", "--list", 5, *outputs)["count"], "117")
        self.assertEqual(len(set(self.read("all.csv").strip().split("\n\n"))), 5)
        self.assertEqual(len(ast.literal_eval(self.read("all.py"))), 5)
        self.assertEqual(self.read("all.txt").splitlines()[0].count("┌"), 5)
        self.assertEqual((self.folder / "all.png").read_bytes()[:4], b"\x89PNG")
        self.assertTrue(ElementTree.fromstring(self.read("all.svg")).tag.endswith("svg"))
        tilings = json.loads(self.read("all.json"))
        self.assertEqual(len(tilings), 5)
        self.assertEqual(
            self.json("check", "4x4", self.write("4.json", json.dumps(tilings[4])))["errors"], 0
        )

    def test_check_reads_single_tilings(self):
        self.omino("count", "4x4", "-o", "first.json")
        self.omino("count", "4x4", "--list", 2, "-o", "%d.csv", "-o", "%d.py")
        for name in ("first.json", "1.csv", "2.csv", "2.py"):
            self.assertEqual(self.json("check", "4x4", name)["errors"], 0)

    def test_stdout_holds_nothing_else(self):
        result = self.omino("count", "2x2", "--pieces", "dominoes", "--list", "all", "-o", "-")
        self.assertEqual(result.stdout, "1,1\n2,2\n\n1,2\n1,2\n")

    def test_a_list_on_stdout_needs_no_count(self):
        result = self.omino("count", "40x40", "--memory", 2, "-o", "-")
        self.assertEqual((len(result.stdout.splitlines()), result.stderr), (40, ""))

    def test_the_drawing_does_not_wait_for_the_count(self):
        command = [OMINO, "count", "16x16", "--method", "search", "--list", "1", "--time", "60"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            self.assertIn("┌", run.stdout.readline().decode())
            run.send_signal(signal.SIGINT)
            self.assertIn(b"the count was interrupted", run.communicate()[1])

    def test_a_numbered_file_replaces_no_input_and_no_other_output(self):
        problem = ("count", self.write("2.txt", "####\n####\n"), "--list", "ALL", "-o", "%d.txt")
        self.assertIn("2.txt is an input", self.omino(*problem, status=2).stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), ["1.txt", "2.txt"])
        self.assertEqual(self.read("2.txt"), "####\n####\n")
        result = self.omino("count", "4x2", "--list", 2, "-o%d.csv", "-o2.csv", status=2)
        self.assertIn("two outputs", result.stderr)
        self.assertEqual(self.read("2.csv").count("\n\n"), 1)

    def start(self, *arguments):
        pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        return subprocess.Popen([OMINO, "count", *arguments], cwd=self.folder, **pipes)

    def test_a_list_streams_until_its_reader_has_gone(self):
        """Held whole, what is read here would not fit in the memory that is given."""
        for form in ["-o-"], ["--json"], []:
            with self.subTest(form), self.start("8x8", "--list=all", "--memory=1", *form) as run:
                self.assertEqual(len(run.stdout.read(5 << 20)), 5 << 20)
                run.stdout.close()
                self.assertEqual((run.stderr.read(), run.wait()), (b"", 2))

    def test_files_outlast_the_reader(self):
        with self.start("8x8", "--list=500", "-o-", "-oa.csv", "-oa.py") as run:
            run.stdout.close()
        self.assertEqual(run.returncode, 2)
        self.assertEqual(self.read("a.csv").count("\n\n"), 499)
        self.assertEqual(len(ast.literal_eval(self.read("a.py"))), 500)

    def test_ctrl_c_leaves_whole_files(self):
        with self.start("8x8", "--list=all", "-oa.json", "-oa.csv", "-o-") as run:
            run.stdout.readline()
            run.send_signal(signal.SIGINT)
            run.communicate()
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.csv", "a.json"])
        self.assertEqual(len(json.loads(self.read("a.json"))), self.read("a.csv").count("\n\n") + 1)

    def test_a_kill_leaves_none_of_several_drafts(self):
        with self.start("8x8", "--list=all", "-oa.json", "-oa.csv", "-o-") as run:
            run.stdout.peek()
            while not self.is_blocked(run):
                pass
            while run.poll() is None:
                run.terminate()
        self.assertEqual(os.listdir(self.folder), [])

    def is_blocked(self, run):
        """It sleeps only once its pipe is full. Nor is there any use in waiting for a zombie."""
        return Path(f"/proc/{run.pid}/stat").read_text().split()[2] in "SZ"

    def test_a_full_contact_sheet_ends_the_list(self):
        result = self.omino("count", "8x8", "--list", "all", "-oa.png", status=2)
        self.assertIn("at most 207126 tilings", result.stderr)

    def test_a_stalled_list_says_what_helps(self):
        problem = ("count", "60x60", "--list", 1, "--pieces")
        result = self.omino(*problem, "pentominoes", "--time", 0.05, status=3)
        self.assertIn("simplest pieces first", result.stderr)
        self.omino(*problem, "I5,P5,L5,F5,N5,T5,U5,V5,W5,X5,Y5,Z5", "-o", "-", "--time", 60)

    def test_an_empty_list_leaves_the_file_alone(self):
        result = self.omino("count", "3x3", "-o", self.write("old.csv", "old"))
        self.assertIn("old.csv was not written", result.stderr)
        self.assertEqual(self.read("old.csv"), "old")

    def test_bad_usage_is_refused_before_the_work(self):
        self.assert_refused("must end in", "count", "14x14", "-o", "a.gif")
        self.assert_refused("missing", "count", "14x14", "-o", "missing/%d.csv")
        self.assert_refused("only tetrominoes", "count", "10x6", *PENTOMINOES, "-o", "a.py")
        self.assert_refused("or write all", "count", "4x4", "--list", "some")
        self.assert_refused("nothing for -o", "count", "4x4", "--list", 0, "-o", "a.csv")
        self.assert_refused("one plain %d", "count", "4x4", "--list", 2, "-o", "%03d.csv")
        self.assert_refused("one plain %d", "count", "4x4", "--list", 2, "-o", "%d-%d.csv")
        self.assert_refused("--method", "count", "4x4", "-o", "-", "--method", "sweep")
        self.assert_refused("-o - once", "count", "4x4", "--list", 2, "-o-", "-o-")
        self.assert_refused("--seed", "count", "4x4", "--seed", 2)


class Limits(CommandTest):
    def test_out_of_reach_still_lists(self):
        result = self.json("count", "40x40", "--memory", 2, "--list", 2, status=3)
        self.assertEqual((result["count"], len(result["tilings"])), (None, 2))
        self.assertIn("out of reach", result["reason"])
        self.assertEqual(result.keys(), self.json("count", "4x4", "--list", 2).keys())

    def test_a_search_with_late_dead_ends_is_seen_to_be_hopeless(self):
        result = self.omino("count", "30x30", "--pieces", "Y5", "--memory", 1, status=3)
        self.assertIn("out of reach", result.stderr)

    def test_a_search_takes_over_when_memory_is_short(self):
        problem = ("count", "8x6", "--pieces", "tetrominoes:2", "--memory", 1)
        self.omino(*problem, "--method", "sweep", status=3)
        self.assertEqual(self.json(*problem)["count"], self.json(*problem[:4])["count"])

    def test_a_list_stays_within_the_memory(self):
        result = self.omino("count", "8x8", "--list", "all", "--memory", 1, "-oa.txt", status=3)
        self.assertIn("list fewer", result.stderr)
        result = self.omino("count", "400x400", "--list", 1, "--memory", 1, status=3)
        self.assertRegex(result.stderr, "the target alone.*--memory raises")

    def test_time(self):
        result = self.omino("count", "14x14", "--time", 0.01, status=3)
        self.assertEqual(result.stdout, "")
        self.assertIn("did not end within 0.01 s", result.stderr)

    def test_a_terminal_shows_progress_until_ctrl_c(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([OMINO, "count", "12x12", "--threads", "1"], stderr=terminal) as run:
            os.close(terminal)
            shown = os.read(screen, 200)
            run.send_signal(signal.SIGINT)
        self.assertIn(b"counting", shown)
        self.assertEqual(run.returncode, -signal.SIGINT)
