from support.command import CommandTest


class Gen(CommandTest):
    def test_the_target_goes_to_stdout_or_into_the_json(self):
        arguments = "gen", "20x10", "--density", 0.5, "--seed", 3
        rows, result = self.omino(*arguments).stdout.split(), self.json(*arguments)
        self.assertEqual([len(row) for row in rows], [20] * 10)
        self.assertEqual((result["rows"], result["pieces"], result["seed"]), (rows, 25, 3))
        self.assertEqual("".join(rows).count("1"), 100)

    def test_every_form_of_target_reads_back(self):
        for ending in "txt", "csv", "json", "py", "npy", "pbm", "pgm", "png":
            self.omino("gen", "9x7", "--density=0.6", "-o", f"t.{ending}", "--solution=s.csv")
            self.assertEqual(self.json("check", f"t.{ending}", "s.csv")["errors"], 0)

    def test_the_inventory_is_exactly_what_was_planted(self):
        outputs = "-o", "t.txt", "--solution", "s.json", "--inventory", "i.txt"
        made = self.json("gen", "30x30", "--density", 0.7, "--forbid", "O,I", *outputs)
        counts = list(map(int, self.read("i.txt").split()))
        self.assertEqual((len(counts), counts[:3], sum(counts)), (19, [0] * 3, made["pieces"]))
        self.assertEqual(self.json("check", "t.txt", "s.json", "--pieces", "i.txt")["errors"], 0)
        made = self.json("gen", "30x30", "--density", 0.5, "--pieces", "pentominoes", *outputs)
        self.assertEqual(
            self.json("check", "t.txt", "s.json", "--pieces=i.txt")["used"], made["used"]
        )

    def test_a_target_that_falls_short_says_so_in_every_mode(self):
        jammed = "gen", "40x40", "--density", 0.95
        for more in (), ("-o", "t.txt"), ("--json",), ("--quiet",):
            self.assertIn("falls short of --density 0.95", self.omino(*jammed, *more).stderr)
        result = self.json(*jammed)
        self.assertEqual((result["density"], result["fell_short"]), (0.95, True))
        self.assertAlmostEqual(result["density_reached"], result["target_cells"] / 1600)

    def test_few_pieces_or_a_tiny_grid_fall_short_too(self):
        said = self.omino("gen", "10x10", "--density", 0.5, "--pieces", "T:3").stderr
        self.assertIn("12 of 50 cells, a density of 0.120", said)
        self.assertTrue(self.json("gen", "3x3", "--density", 0.3)["fell_short"])

    def test_rounding_to_whole_pieces_is_no_shortfall(self):
        for size, density in ("30x30", 0.7), ("200x200", 0.7), ("5x5", 0):
            self.assertEqual(self.omino("gen", size, "--density", density).stderr, "")
            self.assertFalse(self.json("gen", size, "--density", density)["fell_short"])

    def test_bad_usage(self):
        self.assert_refused("--density", "gen", "5x5")
        self.assert_refused("from 0 to 1", "gen", "5x5", "--density", 50)
        self.assert_refused("not a size", "gen", "5", "--density", 0.5)
        self.assert_refused("only with --puzzle", "gen", "5x5", "--density", 0.5, "--threads", 2)
        self.assert_refused("two outputs", "gen", "5x5", "--density=1", "-o", "a", "--inventory=a")
