"""pc --list all, --minimal, --save, --preview and -o."""

import csv
import os
import signal

from support.command import CommandTest, read_cases

STACK = "XXXXX____X/XXXXX___XX/XXXXX__XXX/XXXXX___XX"
SIX_PIECES = "XX________/XXX______X/XXX_____XX/XXXX_____X"
WELL = "XXXXXX____/XXXXXX____"


class Solutions(CommandTest):
    def columns(self, name):
        header, *rows = csv.reader(self.read(name).splitlines())
        return {
            title: {row[0] for row in rows if row[i] == "1"} for i, title in enumerate(header) if i
        }

    def test_the_solutions_of_solution_finder_and_their_smallest_sets(self):
        for case in read_cases("game/minimal-sets.tsv"):
            question = ("pc", case["board"], "--lines", case["lines"], "--queue", case["queue"])
            result = self.json(*question, "--list", "all", "--minimal")
            found = [result["solved"], len(result["solutions"]), len(result["minimal"])]
            found.append(self.json(*question, "--rules", "jstris")["solved"])
            expected = [case[name] for name in ("solved", "solutions", "minimal", "solved_jstris")]
            self.assertEqual(found, list(map(int, expected)))
            self.assertTrue(result["minimal_proved"])
            self.assertEqual(result["minimal"][-1]["covers_so_far"], result["solved"])
            for each in result["minimal"]:
                self.assertEqual(each["fumen"], result["solutions"][each["number"] - 1]["fumen"])

    def test_the_table_has_the_queues_of_each_solution(self):
        result = self.json("pc", STACK, "--queue", "*p4", "-o", "all.csv")
        columns, covers = self.columns("all.csv"), [each["covers"] for each in result["solutions"]]
        self.assertEqual(list(columns), [each["fumen"] for each in result["solutions"]])
        self.assertEqual(list(map(len, columns.values())), covers)
        self.assertEqual(covers, sorted(covers, reverse=True))
        solved = set().union(*columns.values())
        self.assertEqual((len(solved), solved & set(result["failed"])), (514, set()))
        self.omino("pc", STACK, "--queue", "*p4", "--minimal", "-o", "few.csv")
        few = self.columns("few.csv")
        self.assertEqual((len(few), set().union(*few.values())), (16, solved))
        narrow = self.omino("pc", "....", "--queue", "IIII", "-o", "-")
        self.assertEqual(narrow.stdout, "queue,solution 1,solution 2\nIIII,1,1\n")

    def test_no_result_depends_on_the_threads(self):
        question = ("pc", SIX_PIECES, "--queue", "*p7", "--list", "all", "--minimal")
        one, three = (self.omino(*question, "--threads", count).stdout for count in (1, 3))
        self.assertEqual(one, three)
        self.assertIn("There are 118 solutions. 18 of them cover", one)

    def test_too_little_work_leaves_a_set_that_is_not_proved(self):
        result = self.json("pc", SIX_PIECES, "--queue", "*p7", "--minimal", "--work", 1)
        self.assertFalse(result["minimal_proved"])
        self.assertLess(result["minimal_bound"], 18)
        self.assertEqual(result["minimal"][-1]["covers_so_far"], 5008)

    def test_the_text_says_how_to_play(self):
        lines = self.omino("pc", STACK, "--queue", "IJZL", "--save", "J").stdout.splitlines()
        self.assertEqual(
            [line[9:] for line in lines[-3:]],
            [
                "1. drop I (clears 1)",
                "2. hold J, spin Z: cw, right, down x17, cw, drop (clears 1)",
                "3. drop L (clears 2)",
            ],
        )

    def test_a_piece_that_starts_on_hold_needs_the_key(self):
        for queue, *more in ("#Q=[I](O)",), ("O", "--hold", "I"):
            result = self.json("pc", "XXXXXX____", "--lines", 1, "--queue", queue, *more)
            self.assertTrue(result["solutions"][0]["steps"][0]["hold"])

    def test_ctrl_c_during_the_listing_keeps_the_rate_and_the_old_table(self):
        self.write("old.csv", "old")
        queue = ("--queue", "TIJLOSZTIJLOSZTI", "--lines", "6", "-o", "old.csv")
        process, screen = self.start_on_terminal("pc", "." * 10, *queue)
        shown = b""
        while b"mapping positions" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        self.assertIn("can clear 6 lines", self.read_screen(screen))
        self.assertEqual((process.wait(), self.read("old.csv")), (-signal.SIGINT, "old"))

    def test_too_many_solutions_are_refused_before_the_search(self):
        question = ("pc", "." * 10, "--queue", "TI,[JLOSZ]!,*p4", "--minimal")
        self.assertIn("a sample shows over 19841", self.omino(*question, status=3).stderr)

    def test_bad_input(self):
        for words, *more in (
            ("--list: 'some'", "--list", "some"),
            ("--save takes one of", "--save", "TI"),
            ("leave out --preview", "--minimal", "--preview", 1),
            ("must end with .csv", "-o", "table.png"),
            ("--list 0 shows none", "-o", "table.csv", "--list", 0),
            ("only the search of --minimal", "--work", 9),
            ("no kicks", "--rules", "simple"),
        ):
            self.assert_refused(words, "pc", STACK, "--queue", "*p4", *more)


class Saves(CommandTest):
    def solved(self, queue, piece, *more):
        arguments = ("pc", WELL, "--lines", 2, "--queue", queue, "--save", piece, *more)
        return self.json(*arguments, status=None)["solved"]

    def test_the_unused_pieces_of_solution_finder(self):
        for piece, solved in ("T", 1994), ("I", 2870), ("O", 4484):
            result = self.json("pc", SIX_PIECES, "--queue", "*p7", "--save", piece)
            self.assertEqual(result["solved"], solved)

    def test_a_piece_is_saved_on_hold_later_in_the_queue_or_in_the_last_bag(self):
        for queue, piece, solved in (
            ("OTO", "T", 1),
            ("OTO", "O", 0),
            ("OOO", "O", 1),
            ("OO", "O", 0),
            ("OOTI", "I", 1),
            ("OOT", "I", 0),
            ("OO*", "I", 7),
            ("O[OT]", "T", 1),
            ("O[OT]", "O", 0),
            ("OO[ST]", "I", 0),
            ("OOS;OO[IS]", "I", 2),
        ):
            self.assertEqual(self.solved(queue, piece), solved, (queue, piece))
        self.assertEqual(self.solved("OOT", "T", "--no-hold"), 1)


class Previews(CommandTest):
    def test_each_preview_helps_until_the_whole_queue_is_seen(self):
        question = ("pc", SIX_PIECES, "--queue", "*p7")
        results = [self.json(*question, "--preview", count) for count in (0, 1, 2, 5, 99)]
        self.assertEqual([each["solved"] for each in results], [4115, 4636, 4914, 5008, 5008])
        plain = self.json(*question)["failed"]
        self.assertEqual([each["failed"] for each in results[-2:]], [plain, plain])
        self.assertEqual(len(results[0]["failed"]), 5040 - 4115)
