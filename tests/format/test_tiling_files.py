"""The files that hold a tiling: written and drawn."""

import ast
import json
import xml.etree.ElementTree

from support.command import CommandTest
from support.pictures import paint, png, read_png

# The best cover has an O and an overhanging I, and leaves one cell bare.
TARGET = "##..#/##.../...../###.."
DRAWN = """\
┌───────┐
│       │ ·   ·   o
│       │
│       │ ·   ·   ·
└───────┘
  ·   ·   ·   ·   ·
┌───────────────┐
│             x │ ·
└───────────────┘
"""


def shapes_of(svg):
    return [e for e in xml.etree.ElementTree.fromstring(svg).iter() if e.tag.endswith("path")]


class Writers(CommandTest):
    def saved(self, ending):
        self.omino("tile", TARGET, "--pieces", "O,I", "-o", f"out.{ending}")
        return (self.folder / f"out.{ending}").read_bytes()

    def test_csv(self):
        self.assertEqual(self.saved("CSV"), b"1,1,0,0,0\n1,1,0,0,0\n0,0,0,0,0\n2,2,2,2,0\n")

    def test_python_matrix(self):
        square, bare = [(1, 1)] * 2 + [(0, 0)] * 3, [(0, 0)] * 5
        matrix = ast.literal_eval(self.saved("py").decode())
        self.assertEqual(matrix, [square, square, bare, [(3, 2)] * 4 + [(0, 0)]])
        self.assert_refused("only tetrominoes", "tile", "5x1", "--pieces", "I5", "-o", "out.py")

    def test_json(self):
        saved = json.loads(self.saved("json"))
        self.assertEqual((saved["format"], saved["format_version"]), ("omino-tiling", 1))
        self.assertEqual((saved["missing"], saved["excess"], saved["accuracy"]), (1, 1, 75))
        placed = [(*saved["shapes"][i].values(), x, y) for i, x, y in saved["placements"]]
        self.assertEqual(placed, [("O", "##/##", 0, 0), ("I", "####", 0, 3)])

    def test_text(self):
        self.assertEqual(self.saved("txt").decode(), DRAWN)

    def test_svg(self):
        svg = self.saved("svg").decode()
        self.assertEqual([path[0].text for path in shapes_of(svg)], ["O", "I"])
        self.assertEqual((svg.count('"missing"'), svg.count('"excess"')), (1, 1))

    def test_png(self):
        pixels = read_png(self.saved("png"))
        cell = len(pixels) // 5  # with a margin of half a cell

        def at(x, y):
            return pixels[round((y + 1) * cell)][round((x + 1) * cell)]

        board, square, bar = pixels[0][0], at(0, 0), at(0, 3)
        self.assertEqual(len({board, square, bar}), 3)
        self.assertEqual((at(1, 1), at(2, 3), at(2.25, 1)), (square, bar, board))
        self.assertEqual((at(4.25, 0), at(3, 3)), ("#ffffff", board))

    def test_names_stay_text(self):
        name = '=<b>&"é",'
        self.write("pieces", f"{name}:\n##\n")
        outputs = "-o", "out.svg", "--parts", "parts.csv"
        used = self.json("tile", "2x1", "--pieces", "pieces", *outputs)["used"]
        self.assertEqual(used, [{"piece": name, "count": 1}])
        self.assertEqual(shapes_of(self.read("out.svg"))[0][0].text, name)
        self.assertEqual(self.read("parts.csv"), 'piece,count\n"\'=<b>&""é"",",1\n')

    def test_a_mosaic_is_drawn_and_listed_in_its_colours(self):
        self.write("in.png", png(paint("abb/abb", {"a": (16, 32, 48), "b": (250, 200, 0)})))
        outputs = "-o", "out.svg", "-o", "out.png", "--parts", "parts.csv"
        used = self.json("tile", "in.png", "--colors=2", "--pieces=1x2", *outputs)["used"]
        self.assertEqual([(u["color"], u["count"]) for u in used], [("#102030", 1), ("#fac800", 2)])
        fills = [path.get("fill") for path in shapes_of(self.read("out.svg"))]
        self.assertEqual(fills, ["#102030", "#fac800", "#fac800"])
        pixels = read_png((self.folder / "out.png").read_bytes())
        cell = len(pixels) // 3
        self.assertEqual(pixels[cell][cell : 3 * cell : cell], ["#102030", "#fac800"])
        self.assertEqual(
            self.read("parts.csv"), "color,piece,count\n#102030,1x2,1\n#fac800,1x2,2\n"
        )
