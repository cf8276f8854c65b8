"""A saved .json names the kind of each piece, and check and --start go by those names."""

import json

from support.command import CommandTest

FABRICS = "red:70@1\n#\n\nblue:70@3\n#\n"


def counts(result):
    return {item["piece"]: item["count"] for item in result["used"]}


class SavedKinds(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("fabrics.txt", FABRICS)

    def run_on(self, command, target, *options, pieces="fabrics.txt", status=0):
        return self.json(command, target, *options, "--pieces", pieces, status=status)

    def save_row(self, width, *names, fields=(("price", 0),)):
        saved = dict(fields, format="omino-tiling", format_version=1, width=width, height=1)
        saved["shapes"] = [dict(piece=name, drawing="#") for name in names]
        saved["placements"] = [[i, i, 0] for i in range(len(names))]
        return self.write("row.json", json.dumps(saved))

    def names_in(self, path):
        saved = json.loads(self.read(path))
        return [saved["shapes"][shape]["piece"] for shape, _, _ in saved["placements"]]

    def test_a_quilt_is_checked_and_drawn_as_it_was_mixed(self):
        outputs = "-o", "a.json", "-o", "a.svg", "--parts", "a.csv"
        made = self.run_on("tile", "10x10", "--mix", *outputs)
        outputs = "-o", "b.json", "-o", "b.svg", "--parts", "b.csv"
        checked = self.run_on("check", "10x10", "a.json", *outputs)
        for result in made, checked:
            self.assertEqual((counts(result), result["price"]), (dict(red=50, blue=50), 200))
        self.assertEqual(self.names_in("b.json"), self.names_in("a.json"))
        self.assertEqual(self.read("b.svg"), self.read("a.svg"))
        self.assertEqual(self.read("b.csv"), self.read("a.csv"))

    def test_a_form_without_names_is_shared_out_cheapest_first(self):
        self.run_on("tile", "10x10", "--mix", "-o", "a.csv")
        self.assertEqual(counts(self.run_on("check", "10x10", "a.csv")), dict(red=70, blue=30))

    def test_without_a_price_one_name_stands_for_every_kind_of_its_shape(self):
        pieces = self.write("p.txt", "red:1\n#\n\nblue:2\n#\n")
        row = self.save_row(3, "red", "red", "red", fields=())
        for command, *options in ("check", row), ("tile", "--start", row):
            result = self.run_on(command, "3x1", *options, pieces=pieces)
            self.assertEqual(counts(result), dict(red=1, blue=2))

    def test_each_named_kind_must_keep_its_own_counts(self):
        row = self.save_row(2, "blue", "blue")
        for text, words in [
            ("red:\n#\n\nblue:1\n#\n", "blue has a count of 1, but the tiling uses 2"),
            ("red:1..\n#\n\nblue:\n#\n", "red must lie at least 1 time"),
        ]:
            result = self.run_on("check", "2x1", row, pieces=self.write("p.txt", text), status=1)
            self.assertIn(words, result["reason"])

    def test_other_names_get_what_the_known_ones_leave(self):
        pieces = self.write("p.txt", "red:1@1\n#\n\nblue:@3\n#\n\nlong:\n##\n")
        row = self.save_row(3, "green", "long", "red")
        checked = self.run_on("check", "3x1", row, "-o", "a.json", pieces=pieces)
        self.assertEqual((counts(checked), checked["price"]), (dict(red=1, blue=2), 7))
        self.run_on("tile", "3x1", "--start", row, "-o", "b.json", pieces=pieces)
        for path in "a.json", "b.json":
            self.assertEqual(self.names_in(path), ["blue", "blue", "red"])

    def test_a_start_keeps_its_kinds(self):
        start = "--start", self.save_row(6, "blue", "blue", "blue"), "-o", "a.json"
        plain = self.run_on("tile", "6x1", *start)
        self.assertEqual((plain["price"], plain["price_bound"]), (12, 12))
        self.assertEqual(self.names_in("a.json"), ["blue"] * 3 + ["red"] * 3)
        self.run_on("tile", "6x1", "--mix", *start)
        self.assertEqual(self.names_in("a.json"), ["blue"] * 3 + ["red"] * 3)
        self.run_on("pack", "6x1", *start, pieces=self.write("p.txt", FABRICS.replace("70", "3")))
        self.assertEqual(self.names_in("a.json"), ["blue"] * 3 + ["red"] * 3)

    def test_a_start_does_not_meet_the_least_count_of_another_kind(self):
        pieces = self.write("p.txt", "red:8..@5\n#\n\nblue:\n#\n\nlong:\n##\n")
        start = "--start", self.save_row(20, *["blue"] * 10)
        for options in [], ["--mix"]:
            used = counts(self.run_on("tile", "20x1", *start, *options, pieces=pieces))
            self.assertGreaterEqual(used["red"], 8)
            self.assertGreaterEqual(used["blue"], 10)

    def test_a_start_with_too_many_of_a_kind_is_refused(self):
        pieces = self.write("p.txt", "red:\n#\n\nblue:1\n#\n")
        row = self.save_row(3, "blue", "blue")
        result = self.omino("tile", "3x1", "--pieces", pieces, "--start", row, status=2)
        self.assertIn("the blue at row 1, column 2 is one more than its count", result.stderr)
