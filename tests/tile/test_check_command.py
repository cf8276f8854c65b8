import json

from support.command import DATA, CommandTest


class Check(CommandTest):
    def check(self, target, tiling, *options, status=0):
        return self.json("check", target, "-", *options, stdin=tiling, status=status)

    def assert_invalid(self, words, *arguments):
        result = self.check(*arguments, status=1)
        self.assertFalse(result["valid"])
        self.assertIn(words, result["reason"])

    def saved(self, placements):
        sample = json.loads((DATA / "format" / "tiling.json").read_text())
        square = [{"piece": "O", "drawing": "##/##"}]
        return json.dumps(sample | dict(width=3, height=2, shapes=square, placements=placements))

    def test_errors_are_counted_and_do_not_make_it_invalid(self):
        result = self.check("###/#..", "7,7,0\n7,7,0\n")
        expected = dict(valid=True, reason=None, missing=1, excess=1, errors=2, accuracy=50)
        self.assertEqual({key: result[key] for key in expected}, expected)
        self.assertEqual(result["used"], [{"piece": "O", "count": 1}])

    def test_forms_of_a_tiling(self):
        for tiling in [
            "\ufeffMy tiling\r\n4000000000;4000000000;\r\n4000000000;4000000000;\r\n",
            "1.0 1.0 0.0\n1.0 1.0 0.0\n",
            "answer = [[(1, 5), (1, 5), (0, 0)],\n  [(1, 5), (1, 5), (0, 0)],\n]",
            "[[[1,5],[1,5],[0,0]],[[1,5],[1,5],[0,0]]]",
            self.saved([[0, 0, 0]]),
        ]:
            self.assertEqual(self.check("##./##.", tiling)["errors"], 0, tiling)

    def test_each_rule(self):
        self.assert_invalid("not an allowed shape", "3x1", "1,1,1")
        self.assert_invalid("not an allowed shape", "5x1", "1,1,0,1,1")
        self.assert_invalid("8 cells", "4x2", "1,1,1,1\n1,1,1,1")
        self.assert_invalid("not an allowed shape", "4x1", "1,1,1,1", "--forbid", "3")
        self.assert_invalid("not an allowed shape", "3x2", "0,1,1\n1,1,0", "--pieces", "Z")
        self.assert_invalid("count of 1", "4x2", "1,1,2,2\n1,1,2,2", "--pieces", "O:1")
        self.assert_invalid("overhangs", "###.", "1,1,1,1", "--no-overhang")
        self.assert_invalid("is 4x1, but the target is 1x4", "1x4", "1,1,1,1")
        self.assert_invalid("shape id", "4x1", "[[(2, 1), (2, 1), (2, 1), (2, 1)]]")
        self.assert_invalid("no piece id", "1x1", "[[(2, 0)]]")
        self.assert_invalid("overlap", "3x2", self.saved([[0, 0, 0], [0, 1, 0]]))
        self.assert_invalid("leaves the grid", "3x2", self.saved([[0, 2, 0]]))

    def test_the_rules_of_a_mosaic(self):
        picture, options = DATA / "format" / "flag.png", ("--colors=2", "--pieces=1x2")
        self.assert_invalid("crosses colours", picture, "1,1,0\n0,0,0", *options)
        self.assert_invalid("count of 1", picture, "1,2,2\n1,0,0", "--colors=2", "--pieces=1x2:1")
        saved = json.loads((DATA / "format" / "mosaic.json").read_text())
        saved["palette"].reverse()
        self.assert_invalid("piece 1 is #fac800", picture, json.dumps(saved), *options)
        self.assert_refused("--colors", "check", picture, "-", stdin=json.dumps(saved))

    def test_any_spelling_of_the_json_is_the_same_tiling(self):
        self.omino("tile", "8x8", "-o", "tiling.json")
        plain = self.read("tiling.json")
        saved = json.loads(plain)
        for tiling in [
            json.dumps(saved, indent="\t", sort_keys=True).replace("\n", "\r\n"),
            json.dumps({"old": {"placements": [[0, 0, 0]] * 3}, "key": "placements"} | saved),
            json.dumps(saved | {"placements": [[*row, "x", 1.5] for row in saved["placements"]]}),
            plain.replace("placements", "\\u0070lacements"),
            plain.replace(",0]", ",-0]"),
        ]:
            result = self.json("check", "8x8", "-", stdin=tiling)
            self.assertEqual((result["pieces"], result["errors"]), (16, 0))
        broken = plain.replace("]]}", "],?]}")
        self.assert_refused(f"stdin:1:{broken.index('?') + 1}:", "check", "8x8", "-", stdin=broken)

    def test_what_is_no_tiling_is_bad_input(self):
        for words, tiling in [
            ("empty", ""),
            ("stdin:2", "1,1,0\n1,1\n"),
            ("stdin:1:1: 'n/a'", "n/a,1,0\n1,1,0\n"),
            ("stdin:2:3: '-1'", "1,1,0\n1,-1,0\n"),
            ("']' is missing", "[[(1, 1)"),
            ("not sound JSON", "{"),
            ("holds no tiling", "{}"),
            ("placement 1", self.saved([[1, 0, 0]])),
            ("newer omino", '{"format": "omino-tiling", "format_version": 2}'),
        ]:
            self.assert_refused(words, "check", "3x2", "-", stdin=tiling)
        self.assert_refused("only one input", "check", "-", "-")
