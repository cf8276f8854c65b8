"""omino pc."""

from support.command import CommandTest, read_cases

WELL = "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____"


class PerfectClearTest(CommandTest):
    def test_the_rates_of_solution_finder(self):
        for case in read_cases("game/perfect-clears.tsv"):
            result = self.json(
                *("pc", case["board"], "--queue", case["queue"], "--lines", case["lines"]),
                *["--hard-drop"] * (case["drop"] == "hard"),
                *["--no-hold"] * (case["hold"] == "no"),
            )
            solved, total = int(case["solved"]), int(case["total"])
            self.assertEqual((result["solved"], result["total"]), (solved, total), case)
            self.assertEqual(len(set(result["failed"])), total - solved)

    def test_a_fumen_needs_a_solution_to_be_listed(self):
        self.assert_refused("--list 0", "pc", WELL, "--queue", "IIII", "--fumen", "--list", 0)

    def test_a_long_list_has_every_solution_once(self):
        """The count is that of a search that follows every order of the pieces."""
        result = self.json("pc", "v115@9gB8HeC8FeD8EeF8EeA8JeAgH", "--queue", "*p7", "--list", 999)
        self.assertEqual(len(result["solutions"]), 118)

    def total(self, pattern):
        return self.json("pc", WELL, "--queue", pattern, "--list", 0)["total"]

    def test_patterns(self):
        for pattern, total in (
            ("IIOO", 1),
            ("i, i, o, o", 1),
            ("IIO*", 7),
            ("II[TOJ]p2", 6),
            ("II[^TI][O]", 5),
            ("[IO]![IO]![SZ]!", 8),
            ("*!", 2520),
            ("IIOO*,*p7,*p7,*p7", 7),
            ("IIO*;II*O;", 13),
            (self.write("patterns.txt", "# two\r\nIIO*\r\n\r\n'II*O' # again\r\n"), 13),
        ):
            self.assertEqual(self.total(pattern), total, pattern)

    def test_a_held_piece_comes_before_the_queue(self):
        held = self.json("pc", WELL, "--queue", "*p4", "--hold", "t")
        first = self.json("pc", WELL, "--queue", "T*p4")
        self.assertEqual(["T" + queue for queue in held["failed"]], first["failed"])

    def test_no_queue_clears(self):
        result = self.json("pc", WELL, "--queue", "SSSS", status=1)
        self.assertEqual((result["solved"], result["failed"]), (0, ["SSSS"]))
        self.assertIn("SSSS cannot", self.omino("pc", WELL, "--queue", "SSSS", status=1).stdout)

    def test_solutions_differ_and_their_fumens_clear_the_board(self):
        arguments = ("pc", WELL, "--queue", "*p5", "--list", 12)
        solutions = self.json(*arguments, "--threads", 1)["solutions"]
        self.assertEqual(solutions, self.json(*arguments, "--threads", 3)["solutions"])
        self.assertEqual(len({tuple(each["rows"]) for each in solutions}), 12)
        text = self.omino(*arguments, "--fumen").stdout
        for each in solutions:
            self.assertIn(each["fumen"] + "\n", text)
            self.assertEqual(sorted("".join(each["rows"])), sorted(each["order"] * 4 + "X" * 24))
            pages = self.json("fumen", each["fumen"])["pages"]
            self.assertEqual("".join(page["piece"]["type"] for page in pages), each["order"])
            after = self.json("perft", "T", "--board", each["fumen"], "--page", 4)
            self.assertEqual(after["nodes"], "34")

    def test_all_solutions_of_one_queue(self):
        result = self.json("pc", "....", "--queue", "IIII", "--list", 99)
        self.assertEqual([each["fumen"] for each in result["solutions"]], [None, None])

    def test_an_empty_board(self):
        self.assertEqual(self.json("pc", "v115@vhAAgH", "--queue", "TIJLOSZ,OJTL")["pieces"], 10)

    def test_the_time_limit_gives_no_guess(self):
        result = self.omino("pc", "." * 10, "--queue", "T*p6*p4", "--time", 0.01, status=3)
        self.assertEqual(result.stdout, "")
        self.assertIn("of 4,233,600 queues", result.stderr)

    def test_bad_input(self):
        for words, board, queue, *more in (
            ("--queue:1:3: 'x' is no piece", WELL, "T,x*p4"),
            ("--queue:1:2: p takes a number from 1 to 7", WELL, "*p8"),
            ("--queue:1:5: p takes a number from 1 to 2", WELL, "[SZ]p"),
            ("--queue:1:2: this [ is not closed", WELL, "T[SZ"),
            ("S is in this set twice", WELL, "[SS]"),
            ("no piece", WELL, "[^IJLOSTZ]"),
            ("needs 4 pieces from the queue, but this has 3", WELL, "*p3"),
            ("--queue:1:5: this has 5 pieces", WELL, "*p4;*p5"),
            ("no pattern", WELL, ";"),
            ("lost.txt", WELL, "lost.txt"),
            ("limit is 50 million", "." * 10, "*" * 11),
            ("no multiple of 4; try --lines 5", "XX........", "*p7"),
            ("no other number of lines", "X.........", "*p7"),
            ("4 rows high", WELL, "*p7", "--lines", 2),
            ("the limit is 64; try --lines 6", "." * 10, "*p7", "--lines", 8),
            ("contradict", WELL, "*p4", "--hold", "T", "--no-hold"),
            ("--hold: the hold takes one of", WELL, "*p4", "--hold", "TT"),
            ("--fumen: a fumen is 10 cells wide", "....", "*p4", "--fumen"),
        ):
            self.assert_refused(words, "pc", board, "--queue", queue, *more)
        self.assert_refused("needs --queue", "pc", WELL)
