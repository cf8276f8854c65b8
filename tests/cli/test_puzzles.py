"""Packing, prices, start positions, labelled boards and new puzzles, through the command."""

from support.command import CommandTest

CORNER = "AA..\nAA..\n....\n....\n"
LETTERED = "AABB\nAABB\nCCCC\nDDDD\n"
SHAPES = "0:\n###\n#..\n###\n\n1:\n###\n.#.\n.#.\n\n"
LABELS = "Mon,Tue,Wed\n01,02,03\n"


def counts(entries):
    return {entry["piece"]: entry["count"] for entry in entries}


class Pack(CommandTest):
    def test_a_packing_is_saved_and_passes_check(self):
        pieces = "--pieces", "pentominoes"
        result = self.json("pack", "8x8", *pieces, "-o", "p.csv")
        self.assertEqual((result["fits"], result["reason"], result["bare"]), (True, None, 4))
        self.assertEqual(list(counts(result["used"]).values()), [1] * 12)
        self.assertTrue(self.json("check", "8x8", "p.csv", "--pack", *pieces)["valid"])

    def test_a_no_has_its_reason(self):
        for target, pieces, words in ("3x3", "I", "fits nowhere"), ("3x3", "T:3", "12 cells"):
            result = self.json("pack", target, "--pieces", pieces, status=1)
            self.assertIs(result["fits"], False)
            self.assertIn(words, result["reason"])

    def test_a_limit_is_not_a_no(self):
        result = self.json("pack", "15x15", "--pieces", "Y5:45", "--work", 1, status=3)
        self.assertIsNone(result["fits"])

    def test_only_required_cells_must_be_covered(self):
        self.omino("pack", "!###", "--pieces", "1x2")
        self.omino("pack", "!##!", "--pieces", "1x2", status=1)
        self.omino("pack", "!##!", "--pieces", "1x2:2")

    def test_best_beats_the_greedy_choice(self):
        result = self.json("pack", "4x1", "--pieces", "1x3@5,1x2:2@3", "--best")
        self.assertEqual((result["price"], result["price_bound"], result["optimal"]), (6, 6, True))
        self.assertEqual(counts(result["used"]), {"1x2": 2})
        self.assertEqual(counts(result["left_over"]), {"1x3": 1})

    def test_best_keeps_every_least_count(self):
        result = self.json("pack", "4x1", "--pieces", "1x3:1..1@5,1x2:2@3", "--best")
        self.assertEqual((result["price"], counts(result["used"])), (5, {"1x3": 1}))
        self.omino("pack", "2x2", "--pieces", "I:1..2", "--best", status=1)

    def test_smallest(self):
        result = self.json("pack", "--smallest", "--pieces", "2x2,3x3")
        self.assertEqual(sorted((result["width"], result["height"])), [3, 5])
        self.assertTrue(result["optimal"])

    def test_each_region_of_a_file_gets_a_verdict(self):
        regions = self.write("r.txt", SHAPES + "4x4: 2 0\n3x3: 1 1\n6x3: 1 1\n5x3: 2 0\n")
        result = self.json("pack", regions)
        self.assertEqual([each["fits"] for each in result["regions"]], [True, False, True, False])
        self.assertEqual((result["fitting"], result["undecided"]), (2, 0))
        self.assertIn("2 of 4 regions", self.omino("pack", regions).stdout)

    def test_count_takes_every_copy_and_lets_cells_stay_bare(self):
        arguments = "count", "3x3", "--pack", "--pieces", "O,1x1"
        self.assertEqual(self.json(*arguments)["count"], "20")
        self.assertEqual(self.json(*arguments, "--unique")["count"], "3")

    def test_bad_usage(self):
        self.assert_refused("needs --pieces", "pack", "4x4")
        self.assert_refused("takes no target", "pack", "4x4", "--smallest", "--pieces", "T")
        self.assert_refused("does not go with", "pack", "--smallest", "--best", "--pieces", "T")


class Pieces(CommandTest):
    def test_letters_run_together_unless_a_file_has_that_name(self):
        arguments = "pack", "4x4", "--pieces", "OOI"
        self.assertEqual(counts(self.json(*arguments)["used"]), {"O": 2, "I": 1})
        self.write("OOI", "dot:1\n#\n")
        self.assertEqual(counts(self.json(*arguments)["used"]), {"dot": 1})

    def test_one_shape_under_two_names_keeps_both_prices(self):
        pieces = self.write("bag.txt", "rock:2@0.1\n##\n\ngem:1@10.0001\n##\n")
        result = self.json("pack", "2x2", "--pieces", pieces, "--best")
        self.assertEqual(result["price"], 10.1001)
        self.assertEqual(counts(result["used"]), {"rock": 1, "gem": 1})

    def test_the_sizes_of_the_named_sets(self):
        for name, size in ("one-sided-pentominoes", 18), ("heptominoes", 108), ("octominoes", 369):
            self.assertEqual(len(self.json("pack", "90x90", "--pieces", name)["used"]), size)

    def test_cells_may_join_at_corners_but_must_touch(self):
        self.assertEqual(self.json("count", "2x2", "--pieces", "#./.#")["count"], "1")
        self.assert_refused("falls apart", "count", "3x2", "--pieces", "#.#")

    def test_bad_counts_and_prices(self):
        for item, words in (
            ("T:5..2", "smaller count first"),
            ("T@-1", "not a price"),
            ("T@0.00001", "four decimal places"),
            ("T@1000001", "too high"),
        ):
            self.assert_refused(words, "pack", "4x4", "--pieces", item)


class TileAndCount(CommandTest):
    def test_tile_takes_the_cheapest_perfect_cover(self):
        result = self.json("tile", "4x4", "--pieces", "O:3@3,I@2.5,1x1@0.7")
        self.assertEqual((result["errors"], result["price"], result["price_bound"]), (0, 10, 10))
        self.assertEqual(counts(result["used"]), {"I": 4})
        self.assertEqual(counts(result["left_over"]), {"O": 3})

    def test_a_least_count_may_be_too_dense_for_first_fit(self):
        result = self.json("tile", "40x40", "--pieces", "X5:270..,1x1", "--work", "2e6")
        self.assertEqual(result["errors"], 0)
        self.assertGreaterEqual(counts(result["used"])["X5"], 270)

    def test_a_least_count_that_cannot_be_packed_is_refuted(self):
        said = self.omino("tile", "100x100", "--pieces", "X5:1990..,1x1", "--work", "1e7", status=1)
        self.assertIn("least", said.stderr)

    def test_the_bargains_are_packed_first_on_a_large_target(self):
        result = self.json("tile", "100x100", "--pieces", "X5:1800@3,1x1@2", "--work", "1e7")
        self.assertEqual((result["price"], result["price_bound"]), (7400, 7400))

    def test_the_bound_on_the_price_allows_for_fewer_pieces_with_as_many_errors(self):
        result = self.json("tile", "#.#.#/###.#", "--pieces", "O4,L4:1")
        self.assertEqual((result["errors"], result["price_bound"]), (3, 1))

    def test_tile_keeps_a_least_count_at_any_price(self):
        result = self.json("tile", "4x4", "--pieces", "O:1..@9,I")
        self.assertEqual((result["errors"], counts(result["used"])), (0, {"O": 2, "I": 2}))
        self.assertIn("least", self.omino("tile", "2x2", "--pieces", "I:1..", status=1).stderr)

    def test_an_optional_cell_costs_nothing_either_way(self):
        result = self.json("tile", "##?/#??", "--pieces", "O")
        self.assertEqual((result["errors"], result["pieces"]), (0, 1))
        self.assertEqual(self.json("count", "???/???", "--pieces", "O")["count"], "3")

    def test_mirror_images_count_apart_under_turns(self):
        arguments = "count", "3x2", "--pieces", "L3", "--unique"
        self.assertEqual(self.json(*arguments)["count"], "1")
        self.assertEqual(self.json(*arguments, "--symmetry", "turns")["count"], "2")
        self.assert_refused("--unique", "count", "3x2", "--symmetry", "turns")


class Start(CommandTest):
    def test_its_pieces_stay_and_are_part_of_the_result(self):
        start = "--start", self.write("s.txt", "....\n.AA.\n.AA.\n....\n")
        result = self.json("tile", "4x4", "--pieces", "O,1x1", *start, "-o", "t.json")
        self.assertEqual(counts(result["used"]), {"O": 1, "1x1": 12})
        self.omino("check", "4x4", "t.json", "--pieces", "O,1x1", *start)
        self.omino("pack", "4x4", "--pieces", "O:2", *start, status=1)

    def test_it_uses_up_counts_and_must_be_among_the_pieces(self):
        arguments = "count", "4x4", "--start", self.write("s.txt", CORNER), "--pieces"
        self.assertEqual(self.json(*arguments, "O:4")["count"], "1")
        self.assertEqual(self.json(*arguments, "O:3", status=None)["count"], "0")
        self.assert_refused("not among the pieces", *arguments, "I")

    def test_check_converts_a_lettered_grid(self):
        self.omino("check", "4x4", self.write("l.txt", LETTERED), "-o", "l.json", "-o", "l.svg")
        result = self.json("check", "4x4", "l.json")
        self.assertEqual((result["errors"], counts(result["used"])), (0, {"O": 2, "I": 2}))
        self.assertIn("<svg", self.read("l.svg"))

    def test_check_refuses_a_moved_piece_and_draws_nothing(self):
        moved = self.write("l.txt", "CCCC\nAABB\nAABB\nDDDD\n")
        start = "--start", self.write("s.txt", CORNER)
        result = self.json("check", "4x4", moved, *start, "-o", "l.png", status=1)
        self.assertIn("row 1, column 1", result["reason"])
        self.assertFalse((self.folder / "l.png").exists())

    def test_check_pack_wants_every_copy_and_every_required_cell(self):
        tiling = self.write("t.txt", "AA.\nAA.\n")
        self.omino("check", "3x2", tiling, "--pack", "--pieces", "O")
        for target, pieces, words in ("3x2", "O:2", "2 times"), ("###/##!", "O", "must be covered"):
            result = self.json("check", target, tiling, "--pack", "--pieces", pieces, status=1)
            self.assertIn(words, result["reason"])


class Leave(CommandTest):
    def setUp(self):
        super().setUp()
        self.board = self.write("week.csv", LABELS), "--pieces", "1x2", "--leave"

    def test_labels_match_in_either_case_and_numbers_by_value(self):
        self.assertEqual(self.json("count", *self.board, "MON,1")["count"], "2")

    def test_ranges_give_a_count_for_each_board(self):
        boards = self.json("count", *self.board, "Mon..Wed,1..3")["boards"]
        self.assertEqual([int(board["count"]) for board in boards], [2, 0, 1, 0, 1, 0, 1, 0, 2])
        self.assertEqual(boards[1]["leave"], ["Mon", "02"])
        lines = self.omino("count", *self.board, "Mon..Tue,1").stdout.splitlines()
        self.assertEqual([line.split() for line in lines], [["Mon,01", "2"], ["Tue,01", "0"]])

    def test_bad_labels(self):
        self.assert_refused("'Thu'", "count", *self.board, "Thu,1")
        self.assert_refused("reading order", "count", *self.board, "Wed..Mon,1")
        self.assert_refused("one cell twice", "count", *self.board, "Mon,mon")
        self.assert_refused("only a count takes a range", "tile", *self.board, "Mon..Wed,1")


class Puzzle(CommandTest):
    def completions(self, start):
        return int(self.json("count", "6x4", "--start", start)["count"])

    def test_it_has_one_completion_and_needs_every_piece(self):
        for seed in 1, 2, 3:
            made = self.json("gen", "6x4", "--puzzle", "--seed", seed, "-o", "p.txt")
            self.assertEqual(self.completions("p.txt"), 1)
            self.assertGreater(made["given"], 0)
            for piece in range(1, made["given"] + 1):
                rows = (
                    ",".join("0" if cell == piece else str(cell) for cell in row)
                    for row in made["start"]["rows"]
                )
                self.assertGreater(self.completions(self.write("less.csv", "\n".join(rows))), 1)

    def test_a_target_without_a_tiling_has_none(self):
        said = self.omino("gen", "3x3", "--puzzle", "-o", "p.txt", status=1).stderr
        self.assertIn("not a multiple of 4", said)
        self.assertFalse((self.folder / "p.txt").exists())
