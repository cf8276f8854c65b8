"""Boards and patterns as players keep them. The rates are those of solution-finder 1.43."""

import json
import random

from support.command import CommandTest

TWO_LINES = "XXXXXX____\nXXXXXX____\n"
TWO_LINES_FUMEN = "v115@RhF8DeF8NeAgH"
STACK = "XXXXX____X/XXXXX___XX/XXXXX__XXX/XXXXX___XX"
STACK_FUMEN = "v115@9gE8DeF8CeG8BeH8CeB8Je"  # without its piece and flags
WELL = "v115@9gF8DeF8DeF8DeF8NeAgH"


class Inputs(CommandTest):
    def rate(self, *arguments, status=0):
        """Keeps the JSON in `result`, and stderr in `notes`."""
        output = self.omino("pc", *arguments, "--json", status=status)
        self.result, self.notes = json.loads(output.stdout), output.stderr
        return self.result["solved"], self.result["total"]

    def commented(self, rows, comment):
        return self.omino("fumen", rows, "--comment", comment).stdout.strip()


class Fumens(Inputs):
    def test_a_piece_that_does_not_lock_is_no_part_of_the_board(self):
        for action in "RCn", "Vxl":
            fumen = STACK_FUMEN + action
            self.assertEqual(self.rate(fumen, "--queue", "*p4"), (514, 840))
            self.assertIn("page 1 does not lock its", self.notes)
            for field, *command in (
                ("nodes", "perft", "TI"),
                ("ranking", "suggest", "--rules", "simple", "--queue", "T"),
            ):
                loose, bare = (self.json(*command, "--board", each) for each in (fumen, STACK))
                self.assertEqual(loose[field], bare[field])

    def test_a_fumen_that_is_commented_out_is_not_the_board(self):
        name = self.write("in", f"# old\n# {TWO_LINES_FUMEN}\n\n# XXXX______\n{WELL}\n")
        self.assertEqual(self.rate(name, "--queue", "*p5"), (1776, 2520))
        self.assertEqual([note.split(":")[2] for note in self.notes.splitlines()], [*"124"])
        for rows in TWO_LINES, TWO_LINES.replace("X", "#"):
            for text in f"# {WELL}\n{rows}", f"{rows}#{WELL}", f"{rows[:-1]} # {WELL}":
                self.rate(self.write("in", text), "--queue", "OO", "--lines", 2)
        self.assert_refused("in:1: there is no board", "fumen", self.write("in", f"# {WELL}"))

    def test_what_solution_finder_takes_from_a_comment_is_pointed_out(self):
        fumen = "v115@RhF8DeF8NeAgWBASAAAA"
        self.assertEqual(self.rate(fumen, "--queue", "*p7"), (960, 5040))
        self.assertIn("2 lines, not 4; for that, give --lines 2", self.notes)
        self.rate(fumen, "--queue", "OO", "--lines", 2)
        self.assertEqual(self.notes, "")
        for comment, words in (
            ("-c 2", "--lines 2"),
            ("4 -H avoid", "--no-hold"),
            ("--drop harddrop", "--hard-drop"),
            ("-d 180", "without half turns"),
        ):
            self.rate(self.commented(STACK, comment), "--queue", "*p4")
            self.assertIn(words, self.notes)
        self.rate(self.commented(STACK, "2nd try"), "--queue", "*p4")
        self.assertEqual(self.notes, "")

    def test_a_comment_gives_the_queue_unless_the_option_does(self):
        self.assertEqual(self.rate(self.commented(STACK, "4 -p *p4")), (514, 840))
        quiz = self.commented("XXXXXX____", "#Q=[O](I)T;well done")
        self.assertEqual(self.rate(quiz, "--lines", 1), (1, 1))
        self.assertEqual(self.result["solutions"][0]["queue"], "OI")
        self.assertEqual(self.rate(quiz, "--lines", 1, "--queue", "OT", status=1), (0, 1))

    def test_a_later_page_has_what_is_left_of_the_quiz(self):
        """Its pages lock T and O, from #Q=[](O)TIL."""
        fumen = "v115@vhE1OYdAFLDmClcJSAVDEHBEooRBPoAVBU+bSATDsJ?EEBAAAzqBSxBRmBAAA"
        arguments = ("suggest", "--rules", "guideline", "--board", fumen, "--page", 2)
        quizzed, told = self.json(*arguments), self.json(*arguments, "--queue", "L", "--hold", "I")
        self.assertEqual(quizzed["queue"], "#Q=[I](L);end")
        self.assertEqual(quizzed["ranking"], told["ranking"])
        self.assert_refused("the quiz has I on hold", *arguments, "--hold", "T")


class Patterns(Inputs):
    def test_a_quiz_is_a_pattern(self):
        for text in "#Q=[](T)IOL\nTIJL\n", "TIJL\n'#Q= [t] (i) ol'", "#Q=[]()TIOL;#Q=[T](I)JL":
            self.assertEqual(self.rate(STACK, "--queue", self.write("in", text)), (2, 2))
            self.assertEqual(self.notes, "")
        self.assertEqual(self.rate("XXXXXX____", "--lines", 1, "--queue", "#Q=[](I)OT"), (1, 1))

    def test_a_quiz_that_cannot_be_followed_is_refused(self):
        for words, queue, *more in (
            ("1:1: a quiz looks like", "#Q=TIOL"),
            ("1:6: a quiz is a pattern of its own", "TIOL #Q=[](T)IJL"),
            ("T on hold, but", "#Q=[T](I)OL", "--no-hold"),
            ("T on hold, but", "#Q=[T](I)OL", "--hold", "S"),
        ):
            self.assert_refused(words, "pc", STACK, "--queue", queue, *more)

    def test_comments_are_noted(self):
        name = self.write("in", "TIJL # good\n#TIOL\n// TIOS\n")
        self.assertEqual(self.rate(STACK, "--queue", name), (1, 1))
        for number, comment in enumerate(("#TIOL", "// TIOS"), 2):
            self.assertIn(f"in:{number}: skipped as a comment: '{comment}'", self.notes)


class Lines(Inputs):
    def test_a_clear_in_fewer_lines_is_pointed_out(self):
        board = "XXXXXXXX__/XXXXXXXX__"
        self.assertEqual(self.rate(board, "--queue", "OSZSZSZ", status=1), (0, 1))
        self.assertIn("OSZSZSZ can clear the board in 2 lines; see --lines 2", self.notes)
        self.assertEqual(self.rate(board, "--queue", "[OSZ]p2SZSZS", status=1), (0, 6))
        self.assertIn("4 of the failing queues can clear the board in 2 lines", self.notes)
        self.rate(board, "--queue", "SOZSZSZ", "--no-hold", status=1)
        self.assertEqual(self.notes, "")

    def test_a_field_file_starts_with_the_number_of_lines(self):
        for text in (
            f"2\n{TWO_LINES}",
            f"#two lines\n2 # of them\n\n{TWO_LINES}\n#old\n#XXXXXXXX__\n",
            f"2\n{TWO_LINES_FUMEN}",
            f"2\n{TWO_LINES}{TWO_LINES_FUMEN}",
            "2\n######....\n######....",
            "2\nXXXXXX\nXXXXXX".replace("X\n", "X    \n"),
        ):
            name = self.write("in", text)
            self.assertEqual((self.rate(name, "--queue", "OO"), self.result["lines"]), ((1, 1), 2))
            self.rate(name, "--queue", "OOIIIII", "--lines", 4, status=None)
            self.assertEqual(self.result["lines"], 4)
            self.assertIn("skipped as the number of lines", self.notes)
            self.assertIn("number of lines", self.omino("perft", "T", "--board", name).stderr)

    def test_what_a_field_file_leaves_in_doubt_is_refused(self):
        for text, words in (
            (f"2\n{TWO_LINES}{WELL}", "in:2: these rows and the fumen on line 4 show different"),
            (f"#     XXXX\n{TWO_LINES}", "in:1"),
            ("2\n", "in:1: there is no board"),
            (f"2\n4\n{TWO_LINES}", "in:2"),
            (f"{TWO_LINES}##__?_####\n", "in:3:5: '?' is no"),
        ):
            self.assert_refused(words, "pc", self.write("in", text), "--queue", "OO")


class Rows(CommandTest):
    def read_back(self, lines):
        result = self.omino("fumen", self.write("in", "\n".join(lines)), "--json", status=None)
        pages = json.loads(result.stdout)["pages"] if result.stdout else []
        return [page["rows"] for page in pages], result.stderr

    def boards(self):
        """Each with a way to spell it."""
        rng = random.Random(1)
        for marks in "X_", "#.", "10", "x.":
            for between in "", " ", ",":
                for _ in range(2):
                    rows = [
                        "".join(rng.sample([*"X.", *rng.choices("X.", k=8)], 10)) for _ in range(3)
                    ]
                    spelling = str.maketrans("X.", marks)
                    yield rows, [between.join(row.translate(spelling)) for row in rows]

    def test_a_size_or_a_number_of_lines_may_stand_above_the_rows(self):
        rows = ["XXXX......", "XXXXX....."]
        for above in ["10 2"], ["2"], ["2", ""]:
            result, notes = self.read_back([*above, *rows])
            self.assertEqual(result, [rows])
            self.assertIn("in:1: ", notes)

    def test_a_comment_may_follow_any_row(self):
        for rows, lines in self.boards():
            for at, comment in enumerate(("# keep this column open for later", "// I", "# slot")):
                result, notes = self.read_back(
                    [*lines[:at], f"{lines[at]}  {comment}", *lines[at + 1 :]]
                )
                self.assertEqual(result, [rows], notes)
                self.assertIn(f"in:{at + 1}: skipped as a comment: '{comment[:20]}", notes)

    def test_a_stray_line_among_rows_is_noted_or_refused(self):
        for rows, lines in self.boards():
            for stray in "# a note", "#note", "see below", "7":
                for at in 1, 3:
                    result, notes = self.read_back([*lines[:at], stray, *lines[at:]])
                    self.assertIn(result, ([rows], []))
                    self.assertIn(f"in:{at + 1}:", notes, (lines, stray))
