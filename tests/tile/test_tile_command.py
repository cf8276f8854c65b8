import os
import random
import signal

from support.command import CommandTest

COUNTS = "target_cells", "pieces", "used", "missing", "excess", "errors", "accuracy"


class TileTest(CommandTest):
    def noise(self):
        """A target whose best cover cannot be proved."""
        draw = random.Random(1)
        rows = ("".join(draw.choices("01", (2, 3), k=150)) for _ in range(150))
        return self.write("noise.txt", "\n".join(rows))


class Results(TileTest):
    def test_check_agrees_with_every_method(self):
        self.omino("gen", "30x20", "--density", 0.7, "-o", "t.txt")
        for method in "best", "greedy", "backtrack", "classic":
            options = (
                "--method",
                method,
                "--work",
                "1e5",
                "-o",
                "t.csv",
                "-o",
                "t.json",
                "-o",
                "t.py",
            )
            result = self.json("tile", "t.txt", *options)
            self.assertEqual((result["method"], result["work"]), (method, 100000))
            for name in "t.csv", "t.json", "t.py":
                checked = self.json("check", "t.txt", name)
                self.assertEqual([checked[key] for key in COUNTS], [result[key] for key in COUNTS])

    def test_a_mixed_cover_is_not_called_cheapest_or_stalled(self):
        floor = "tile", "8x8", "--pieces", "1x1@3,2x2@2"
        plain, mixed = self.json(*floor), self.json(*floor, "--mix")
        self.assertEqual((plain["mix"], mixed["mix"], mixed["stopped"]), (False, True, "optimal"))
        self.assertLess(plain["price"], mixed["price"])
        self.assertLessEqual(mixed["price_bound"], plain["price"])
        report = self.omino(*floor, "--mix").stdout
        self.assertIn(f"Price    {mixed['price']}\n", report)
        self.assertNotIn("stalled", report)

    def test_an_empty_target_is_perfect(self):
        result = self.json("tile", "../..")
        self.assertEqual((result["accuracy"], result["pieces"], result["optimal"]), (100, 0, True))

    def test_overhang(self):
        self.assertEqual(self.json("tile", "##/#.")["excess"], 1)
        self.assertEqual(self.json("tile", "##/#.", "--no-overhang")["missing"], 3)

    def test_the_summary_gives_the_moves_the_bound_and_its_reason(self):
        text = self.omino("tile", "31x2", "--no-rotate").stdout
        self.assertIn("neither rotate nor flip", text)
        self.assertIn("96.77 % accurate: 2 errors", text)
        self.assertIn("no tiling has fewer errors", text)
        self.assertIn("62 cells is not a multiple of 4", text)

    def test_a_mosaics_reason_names_a_place_in_the_picture(self):
        self.write("in.pgm", "P2 4 2 1  0 0 0 0  0 1 1 0")
        result = self.json("tile", "in.pgm", "--colors=2", "--pieces=L3,1x4")
        self.assertIn("column 2, row 2 has 2 cells", result["bound_reason"])
        self.assertEqual((result["errors"], result["overhang"]), (2, False))

    def test_stdin_to_stdout(self):
        self.assertEqual(self.omino("tile", "-", "-o", "-", stdin="11\n11\n").stdout, "1,1\n1,1\n")

    def test_exact_says_yes_no_or_undecided(self):
        self.omino("tile", "4x4", "--pieces=T", "--exact", "-o", "yes.csv")
        self.write("no.csv", "kept")
        result = self.omino("tile", "3x3", "--exact", "-o", "no.csv", status=1)
        self.assertIn("there is no perfect tiling", result.stdout)
        self.assertEqual(self.read("no.csv"), "kept")
        self.assertGreater(self.json("tile", "3x3", "--exact", status=1)["lower_bound"], 0)
        limited = "--pieces=pentominoes:1", "--method=backtrack", "--work=5", "--exact"
        self.assertEqual(self.json("tile", "10x6", *limited, status=3)["stopped"], "work")


class Limits(TileTest):
    def test_time_and_work_end_the_run_with_a_tiling(self):
        for limit, amount in ("time", 0.05), ("work", 10000):
            result = self.json("tile", self.noise(), f"--{limit}", amount, "-o", "t.csv")
            self.assertEqual(result["stopped"], limit)
            self.assertEqual(self.json("check", "noise.txt", "t.csv")["errors"], result["errors"])

    def test_ctrl_c_saves_the_best_so_far(self):
        process, screen = self.start_on_terminal("tile", self.noise(), "--time=600", "-o", "t.csv")
        self.assertEqual(os.read(screen, 1), b"\r")  # the progress bar
        process.send_signal(signal.SIGINT)
        self.assertIn("Ctrl-C", self.read_screen(screen))
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertGreater(self.json("check", "noise.txt", "t.csv")["pieces"], 0)


class Terminal(TileTest):
    def shown(self, size, **options):
        return self.read_screen(self.start_on_terminal("tile", size, **options)[1])

    def test_it_draws_in_colour_when_that_fits(self):
        self.assertIn("\033[48;5;", self.shown("20x4", columns=40))
        self.assertIn("\033[48;2;", self.shown("20x4", env={"COLORTERM": "truecolor"}))
        self.assertIn("too large to show", self.shown("20x4", columns=39))

    def test_no_color_draws_with_lines(self):
        shown = self.shown("4x4", env={"NO_COLOR": "1"})
        self.assertIn("┌", shown)
        self.assertNotIn("\033[48", shown)


class Mistakes(TileTest):
    def test_bad_input_leaves_the_output_alone(self):
        self.write("out.csv", "kept")
        self.assert_refused("bad.txt:2:2", "tile", self.write("bad.txt", "11\n17"), "-o", "out.csv")
        self.assertEqual(self.read("out.csv"), "kept")

    def test_paths_are_checked_before_the_work(self):
        endless = "tile", self.noise(), "--time", 600
        self.assert_refused("absent/t.csv", *endless, "-o", "absent/t.csv")
        self.assert_refused("absent/p.csv", *endless, "--parts", "absent/p.csv")
        self.assert_refused("must end in", *endless, "-o", "t.jpg")
        self.assert_refused("is an input", *endless, "-o", "./noise.txt")
        self.assert_refused("--json needs stdout", *endless, "-o", "-", "--json")

    def test_bad_usage(self):
        self.assert_refused("needs TARGET", "tile")
        self.assert_refused("choose best, greedy", "tile", "4x4", "--method", "fast")
        self.assert_refused("write T:2", "tile", "4x4", "--pieces", "T,T")
