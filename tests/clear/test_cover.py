"""omino cover. The rates are those of solution-finder 1.43."""

from support.command import CommandTest

STACK = "XXXXX____X/XXXXX___XX/XXXXX__XXX/XXXXX___XX"
OPENER = ".......J../L..ZZ.SJJJ/L...ZZSSOO/LL.IIIISOO"
T_THEN_I = "v115@vhBVQJJkB"


class Cover(CommandTest):
    def fumen(self, rows):
        return self.omino("fumen", rows).stdout.strip()

    def covers(self, *arguments, **options):
        self.result = self.json("cover", *arguments, **options)
        return [each["covers"] for each in self.result["setups"]]

    def test_each_any_and_all(self):
        opener = (self.fumen(OPENER), "--queue", "*p7")
        self.assertEqual(self.covers(*opener, "--mirror"), [1680, 1680])
        found = [self.result[name] for name in ("solved", "solved_all", "total")]
        self.assertEqual((found, len(self.result["failed"])), ([2468, 892, 5040], 2572))
        self.assertEqual(self.result["setups"][0]["rows"], OPENER.split("/"))
        self.assertEqual(self.result["setups"][1]["rows"][-1], "OOZIIII.JJ")

    def test_solutions_that_clear_lines_cover_what_pc_says_as_pages_and_as_drawings(self):
        for options in (), ("--no-hold",), ("--hard-drop",), ("--rules", "tetrio"):
            question = ("--queue", "*p3" if "--no-hold" in options else "*p4", *options)
            result = self.json("pc", STACK, "--minimal", *question)
            covers = [each["covers"] for each in result["minimal"]]
            pages = [each["fumen"] for each in result["minimal"]]
            for fumens in pages, [result["minimal_fumen"]]:
                self.assertEqual(self.covers(*fumens, *question), covers)
                self.assertEqual(self.result["failed"], result["failed"])

    def test_a_file_has_many_fumens(self):
        text = (
            f"# mine\r\n{T_THEN_I} v115@vhAVQJ # {T_THEN_I}\r\n\r\nv115@vhB\r\nVQJJkB\nv115@vhAVQJ"
        )
        name = self.write("in", text)
        self.assertEqual(self.covers(name, "--queue", "*p2"), [2, 12, 2, 12])
        self.assertEqual(self.covers("-", "--queue", "*p2", stdin=f"{T_THEN_I};{T_THEN_I}"), [2, 2])

    def test_pieces_after_a_mirrored_or_greyed_field_lie_on_it(self):
        self.assertEqual(self.covers("v115@bhB8ReAQLvhATIJ", "--queue", "*p2"), [12])
        self.assertEqual(
            self.result["setups"][0]["rows"], ["........OO", "........OO", "........XX"]
        )
        self.assertEqual(self.covers("v115@vhATJJRhxwHexwRexEJ", "--queue", "*p2"), [2])

    def test_a_row_that_is_full_at_the_start_clears_first(self):
        self.assertEqual(self.covers("v115@bhJ8JeTEJ", "--queue", "O"), [1])
        self.assertEqual(self.result["setups"][0]["steps"][0]["y"], 0)

    def test_a_drawing_that_can_be_cut_in_two_ways_is_two_set_ups(self):
        result = self.omino(
            "cover", self.fumen("IIII....../" * 3 + "IIII......"), "--queue", "IIII"
        )
        self.assertIn("in 2 ways", result.stderr)
        self.assertIn("IIII can build both", result.stdout)

    def test_it_says_why_a_set_up_covers_nothing(self):
        floating = self.fumen("OO......../OO......../..........")
        for fumen, words in (floating, "no order of its pieces"), (T_THEN_I, "no queue has"):
            self.assertIn(words, self.omino("cover", fumen, "--queue", "OI", status=1).stdout)

    def test_the_table_has_whole_queues(self):
        table = self.omino("cover", "v115@vhAVQJ", "--queue", "[IT]OT", "-o", "-").stdout
        self.assertEqual(table.splitlines()[1:], ["IOT,0", "TOT,1"])
        self.assert_refused("is an input", "cover", self.write("a.csv", T_THEN_I), "-o", "a.csv")

    def test_bad_input(self):
        for words, *fumens in (
            ("needs FUMEN...",),
            ("fumen 2:1:14: the fumen is cut short", T_THEN_I, T_THEN_I[:-1]),
            ("counted within fumen 2 of that line", f"{T_THEN_I} {T_THEN_I[:-1]}"),
            ("there is no fumen in it", STACK),
            ("no cell in the colour of one", self.fumen(STACK)),
            ("3 cells of L", self.fumen("LLL.......")),
            ("not in the shapes of their pieces", self.fumen("LLLL......")),
            ("too many ways", self.fumen("/".join(["IIIIIIII.."] * 9))),
            ("has 22 pieces", self.fumen("/".join(["IIIIIIII.."] * 11))),
            ("the O of page 1 overlaps", "v115@bhA8SeTJJ"),
            ("the field of page 2 is not what", "v115@vhBT5MTJJ"),
            (
                "20 pieces at most",
                "v115@vhUTJJTKJTLJTMJTNJTJJTKJTLJTMJTNJTJJTKJTLJ?TMJTNJTJJTKJTLJTMJTNJTJJ",
            ),
            ("a set-up needs 6 pieces", self.fumen(OPENER)),
        ):
            self.assert_refused(words, "cover", *fumens, "--queue", "*p4")
        self.assert_refused("needs --queue", "cover", T_THEN_I)
