"""No line of a grid or a piece file is dropped in silence, and ordinary files are read."""

import json

from support.command import CommandTest

PLUS = ".#./###/.#."
CALENDAR = "Jan,Feb,Mar,Apr,May,Jun,\nJul,Aug,Sep,Oct,Nov,Dec,\n" + "1,1,1,1,1,1,1\n" * 4


class Reading(CommandTest):
    def read_target(self, content):
        """Its rows, split by slashes, and what was said on stderr."""
        result = self.omino("tile", self.write("input", content), "--pieces", "1x1", "-o", "-")
        rows = (line.split(",") for line in result.stdout.splitlines())
        return "/".join("".join(".#"[cell != "0"] for cell in row) for row in rows), result.stderr

    def used(self, *arguments):
        return {it["piece"]: it["count"] for it in self.json(*arguments)["used"]}

    def count(self, target, pieces):
        return int(self.json("count", target, "--pieces", pieces)["count"])


class Grids(Reading):
    def test_other_marks(self):
        for empty, full in ("░█", "□■", "⬜⬛", ".*", ".@", ".o", "-#", ".1", " *"):
            drawing = PLUS.translate({ord("."): empty, ord("#"): full, ord("/"): "\n"})
            self.assertEqual(self.read_target(drawing), (PLUS, ""))
        self.assertEqual(self.read_target("0 255 0\n255 255 255\n0 255 0"), (PLUS, ""))
        self.assertEqual(self.read_target("\t.#.\n\t###\n\t.#."), (PLUS, ""))
        self.assertEqual(self.read_target("_X.\n#X#\n.#."), (PLUS, ""))

    def test_what_is_skipped_or_in_doubt_is_named(self):
        for content, rows, note in (
            ("Heart\n.#\n##", ".#/##", "input:1: skipped as a title: 'Heart'"),
            ("01\n# by hand\n11", ".#/##", "input:2: skipped as a comment: '# by hand'"),
            ("[[0, 1],\n# [1, 0],\n[1, 1]]", ".#/##", "input:2: skipped as a comment"),
            ("3 2\n.#.\n###", ".#./###", "input:1: read as the size"),
            ("2 3\n0 1 0\n1 1 1", ".#./###", "input:1: read as the size"),
            ("a,b\n1,0\n1,1", "#./##", "input:1: skipped as a header"),
            ("0,1\n1,1\n1,1", ".#/##/##", "input:1: read as a row of cells, though"),
            ("0,1,0\n1,1,1", ".#./###", "input:1: read the first column as cells"),
            (",a,b\n0,1,0\n1,1,1", "#./##", "input:2: skipped each row's first column"),
            ("##\n\n##", "##/../##", "input:2: read a blank row as a row of empty cells"),
            ("1,0\n\n1,1", "#./##", "input:2: skipped a blank row"),
            ("1,,0\n1,1,1", "#../###", "input:1: read a blank cell as an empty one"),
            ("# #\n# #", "##/##", "input:1: read every second space as a gap"),
            ("```\n10\n11\n```", "#./##", "input:1: skipped Markdown's fences"),
        ):
            with self.subTest(content):
                found, said = self.read_target(content)
                self.assertEqual(found, rows)
                self.assertIn(note, said)

    def test_many_notes_are_summed_up_and_quiet_has_none(self):
        said = self.read_target("11\n# by hand\n" * 50)[1].splitlines()
        self.assertEqual(len(said), 4)
        self.assertIn(
            "input:8: skipped as a comment, here and in 46 more, down to line 100", said[3]
        )
        self.assertEqual(self.omino("tile", "input", "--quiet").stderr, "")

    def test_a_row_is_never_taken_for_a_title(self):
        for content, words in (
            ("AABB##\n######\n######\n", "input:1:1: 'A' is not a cell"),
            ("AABBCC\n######\n######\n", "input:1:1: 'A' is not a cell"),
            ("A A B # #\n# # # # #\n", "input:1:1: 'A' is not a cell"),
            ("##AB\n######\n", "input:1: this could be a row"),
            ("A,A,B,B\n1,1,1,1\n", "input:1:1: 'A' is not a cell"),
            (CALENDAR, "input:1:1: 'Jan' is not a cell"),
            ("█░█\n###\n###\n", "input:2:1: '#' is mixed with the '█' of line 1"),
            ("###\n#@#\n", "input:2:2: '@' is mixed"),
            ("X\n###\n.#.\n", "'#' is mixed with the 'X' of line 1"),
            ("#.#\n-----\n###\n", "input:2:1: '-' is mixed"),
            ("###\n# roof\n###\n#.#\n", "this could be a row or a comment"),
            ("6 4\n###\n###\n", "input:1: '6 4' is neither a row of cells nor the grid's size"),
            ("1   1\n  1 1 \n1 1\n", "input:3: this row does not line up"),
            ("\t.#\n\t\t##\n", "input:2: this row does not line up"),
        ):
            with self.subTest(content):
                self.assert_refused(words, "tile", self.write("input", content))

    def test_the_byte_order_mark_names_the_encoding(self):
        drawing = "\ufeff□■\r\n■■\r\n"
        for encoding in "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be":
            self.assertEqual(self.read_target(drawing.encode(encoding)), (".#/##", ""))
        self.assert_refused(
            "byte-order mark", "tile", self.write("input", "##".encode("utf-16-le"))
        )
        self.assertEqual(self.read_target("Größe\n##\n".encode("latin-1"))[0], "##")
        self.assertEqual(self.read_target("Сердце\n##\n".encode("cp1251"))[0], "##")
        self.assert_refused("save as UTF-8", "tile", self.write("input", "##\n█#".encode("cp437")))


class Pieces(Reading):
    def test_each_drawing_is_a_copy(self):
        twice = self.write("input", "##\n##\n\n##\n##\n\n###\n#..\n\n###\n#..\n")
        self.assertEqual(self.count("4x4", f"{twice}:1"), 8)

    def test_pieces_of_one_shape_stay_apart_in_results(self):
        pieces = "--pieces", self.write("input", "sword:1\n###\n\ngem:0\n#\n\nstaff:2\n#\n#\n#\n")
        for method in "best", "greedy", "backtrack":
            used = self.used("tile", "3x3", *pieces, "--method", method)
            self.assertEqual(used, {"sword": 1, "staff": 2})
        self.omino("tile", "3x3", *pieces, "-o", "a.json", "-o", "a.svg", "--parts", "a.csv")
        self.assertEqual(self.read("a.csv"), "piece,count\nsword,1\nstaff,2\n")
        saved = json.loads(self.read("a.json"))
        names = [saved["shapes"][shape]["piece"] for shape, _, _ in saved["placements"]]
        self.assertEqual(names, ["sword", "staff", "staff"])
        self.assertEqual(self.read("a.svg").count("staff"), 2)
        self.assertEqual(self.used("check", "3x3", "a.json", *pieces), {"sword": 1, "staff": 2})
        self.assertEqual(self.used("tile", "3x2", *pieces, "--forbid", "sword"), {"staff": 2})
        self.omino("check", "3x3", "a.json", *pieces, "--forbid", "sword", status=1)
        self.assertEqual(self.count("3x3", "input"), 2)
        self.omino("count", "3x3", *pieces, "--list", "all", "-o", "all.svg")
        self.assertEqual(self.read("all.svg").count("staff"), 4)
        self.assertEqual(self.used("tile", "4x2", "--pieces", "O:1,2x2:1"), {"O": 1, "2x2": 1})

    def test_a_piece_may_be_drawn_in_its_letter_or_stand_under_it(self):
        lettered = self.write("input", "A\nA\nAA\n\nBB\nBB\n\nCCC\n C\n\nD\nDD\n\nEE\nEEE\n")
        self.assertEqual(self.count("5x4", f"{lettered}:1"), 56)
        self.assertEqual(set(self.used("tile", "5x4", "--pieces", "input:1")), set("ABCDE"))
        for title in "", "// set\n", "My pieces\n":
            self.write("input", title + "X\n###\n.#.\n")
            self.assertEqual(self.used("tile", "4x4", "--pieces", "input"), {"X": 4})

    def test_an_inventory_of_ones_stays_one_among_comments(self):
        for content in (
            "1," * 18 + "1\n# end of stock\n",
            "1\n" * 9 + "// halfway\n" + "1\n" * 10 + "\n# end of stock\n",
            "1," * 10 + "1 " * 9,
        ):
            used = self.used("tile", "20x20", "--pieces", self.write("input", content))
            self.assertEqual(sum(used.values()), 19)

    def test_nineteen_rows_of_digits_are_no_inventory(self):
        self.write("input", "11\n11\n\n" * 8 + "10\n10\n11\n")
        self.assertEqual(
            self.used("tile", "8x8", "--pieces", "input:1"), {"piece1": 8, "piece2": 1}
        )

    def test_game_pieces_run_together(self):
        self.assertEqual(self.used("tile", "4x3", "--pieces", "OOI", "--exact"), {"O": 2, "I": 1})
        self.assertEqual(self.used("tile", "4x9", "--pieces", "OOI:2"), {"O": 4, "I": 2})
        self.assertIn("no file 'loot'", self.omino("tile", "4x4", "--pieces", "loot").stderr)
        self.write("OOI", "dot:\n#\n")
        self.assertEqual(self.used("tile", "4x3", "--pieces", "OOI"), {"dot": 12})

    def test_a_parts_list_gives_its_pieces_and_counts(self):
        used = self.used("tile", "8x8", "--pieces", "T:2,L4:5,2x3,1x1", "--parts", "parts.csv")
        self.assertEqual(self.used("tile", "12x12", "--pieces", "parts.csv"), used)
        for content in (
            "My list\n\nCount;Piece;Note\n2;t;spare\n1;I;\n",
            "color,piece,count\n#ff0000,T,1\n#ff0000,I,1\n#0000ff,T,1\n",
        ):
            self.write("input", content)
            self.assertEqual(self.used("tile", "8x8", "--pieces", "input"), {"T": 2, "I": 1})

    def test_counts_that_add_up_are_named(self):
        said = self.omino("tile", "10x6", "--pieces", "pentominoes:1,L5:0").stderr
        self.assertRegex(said, "counts add up.*L5.*--forbid")
        self.assert_refused("--forbid L5", "tile", "10x6", "--pieces", "pentominoes,L5:0")

    def test_a_name_that_is_not_utf8_is_named(self):
        self.write("input", "épée:\n##\n".encode("latin-1"))
        result = self.omino("tile", "2x1", "--pieces", "input")
        self.assertIn("\ufffdp\ufffde (1)", result.stdout)
        self.assertIn("input:1: this name is not UTF-8", result.stderr)

    def test_a_count_or_a_cell_is_never_lost(self):
        for content, words in (
            ("Corner (2)\n#.\n##\n", "input:1: this is neither a drawing nor a heading"),
            ("2 corners\n#.\n##\n", "input:1: this is neither a drawing nor a heading"),
            ("gem:1:50\n#\n", "input:1:4: this heading has two counts"),
            ("[(0,0),(0,1),(1,1),(1,0)]\n", "input:1: these could be coordinates"),
            ("0,0\n1,0\n1,1\n", "input:1: these could be coordinates"),
            ("0 0\n1 0\n2 0\n1 1\n", "input:3:1: '2' is not a cell"),
            ("My pieces\n", "there are words but no piece"),
            ("AAB\nABB\n\nCC\n", "input:1: this could be a title or several pieces"),
            ("O\nOO\nOO\n", "input:1: this could be a name or a cell"),
            ("L\nL.\nL.\nLL\n", "input:1: this could be a name or a cell"),
            ("O\n\n##\n##\n", "input:1: this could be a name or a cell"),
            ("piece,count\nT,1,000\n", "input:2:5: this cell has no column"),
            ("  piece  count\n1     5      2\n", "this cell has no column"),
            ("1," * 17 + "1\n", "but this has 18 numbers"),
            ("piece,count\nsword,1\n", "input:2:1: sword is no built-in piece"),
            ("piece,count\nT,\n", "input:2: this row lacks its count"),
        ):
            with self.subTest(content):
                self.assert_refused(words, "tile", "4x4", "--pieces", self.write("input", content))


class OtherReaders(CommandTest):
    def test_they_name_the_lines_that_they_skip(self):
        for command, content in (
            ("tower", "<<>"),
            ("tower", "<\n<\n>"),
            ("tower --jets <> --pieces", "##"),
            ("check 2x2", "1,1\n1,1"),
            ("check 2x2", "[[(1, 1), (1, 1)], [(1, 1), (1, 1)]]"),
            ("perft T --board", "##..######"),
            ("perft T --board", "1,1,0,0\n1,1,1,0"),
            ("pc ######.... --lines 1 --queue", "IO"),
            ("tile 4x4 --pieces", "{1: 4}"),
            ("tile 4x4 --pieces", "2 " * 19),
            ("eval --rules simple --queue-file", "TIO"),
            ("eval --rules simple --size 4x4 --games 1 --agent", "-1 " * 6),
            ("eval --rules simple --size 4x4 --games 1 --agent", '{"weights": {"holes": -1}}'),
        ):
            with self.subTest(command=command, content=content):
                self.write("input", f"My first try\n\n# by hand\n\n{content}\n")
                said = self.omino(*command.split(), "input").stderr
                self.assertIn("input:1: skipped as a title", said)
                self.assertIn("input:3: skipped as a comment", said)

    def test_a_weight_that_rounds_to_nothing_is_named(self):
        agent = "--agent", self.write("input", "{holes: -1e6, wells: -1}")
        said = self.omino("eval", "--rules", "simple", "--size", "4x4", "--games", 1, *agent).stderr
        self.assertIn("the weight of wells is so small", said)
