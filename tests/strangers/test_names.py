"""Names from users' files stay text wherever they are written."""

import csv
import json
from xml.etree import ElementTree

from support.command import CommandTest

NAMES = ["</title><script>&\"'", "=1+2", 'a,"b";c\\', "é%s%n€"]
DRAWINGS = ["##", "###", "####", "#"]


class Names(CommandTest):
    def setUp(self):
        super().setUp()
        text = "".join(
            f"{name}:1\n{drawing}\n\n" for name, drawing in zip(NAMES, DRAWINGS, strict=True)
        )
        self.tile = ("tile", "10x1", "--pieces", self.write("pieces.txt", text))

    def test_json(self):
        self.assertCountEqual([it["piece"] for it in self.json(*self.tile)["used"]], NAMES)
        self.omino(*self.tile, "-o", "out.json")
        shapes = json.loads(self.read("out.json"))["shapes"]
        self.assertEqual({shape["piece"] for shape in shapes}, set(NAMES))

    def test_svg(self):
        self.omino(*self.tile, "-o", "out.svg")
        elements = list(ElementTree.parse(self.folder / "out.svg").iter())
        self.assertFalse([it for it in elements if "script" in it.tag])
        for name in NAMES:
            self.assertTrue(any(name in (it.text or "") for it in elements), name)

    def test_csv_has_no_formula(self):
        self.omino(*self.tile, "--parts", "out.csv")
        found = [row["piece"] for row in csv.DictReader(self.read("out.csv").splitlines())]
        self.assertCountEqual(found, [name.replace("=", "'=") for name in NAMES])

    def test_no_control_character_reaches_the_terminal(self):
        for control in ("\x1b[2J", "\x07", "\x9b2J", "\x7f", "\u202e"):
            pieces = self.write(f"a{control}.txt", f"b{control}:1\n##\n")
            for arguments in (
                ("tile", "2x1", "--pieces", pieces),
                ("tile", pieces),
                ("tile", "2x1", "--pieces", self.write(f"c{control}.txt", "##\n")),
                ("count", "2x1", "--pieces", pieces),
                (
                    "eval",
                    "--rules",
                    "simple",
                    "--games",
                    1,
                    "--agent",
                    self.write(f"d{control}", "1 " * 6),
                ),
                (control,),
            ):
                with self.subTest(ascii(arguments)):
                    result = self.omino(*arguments, status=None)
                    self.assertIn(result.returncode, (0, 2))
                    self.assertNotIn(control[0], result.stdout + result.stderr)
