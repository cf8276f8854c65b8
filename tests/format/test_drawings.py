"""The size, the style, the labels and the colours of drawings."""

import re
import struct
from xml.etree import ElementTree

from support.command import CommandTest
from support.pictures import RGBA, paint, png, read_png

PENTOMINOES = "tile", "10x6", "--pieces", "pentominoes:1", "--exact"
HOLED = "tile", "#######/##..###/##.####/#######/..##..#", "--pieces", "1x1:2,L3,T"
SVG_CELL = 20


def tagged(root, tag):
    return root.findall(f".//{{*}}{tag}")


def joints_of(rows):
    """Each unit edge between different numbers, as its direction and its first corner."""
    cells = {(x, y): n for y, row in enumerate(rows) for x, n in enumerate(row)}
    corners = [(x, y) for y in range(len(rows) + 1) for x in range(len(rows[0]) + 1)]
    level = [("H", x, y) for x, y in corners if cells.get((x, y), 0) != cells.get((x, y - 1), 0)]
    upright = [("V", x, y) for x, y in corners if cells.get((x, y), 0) != cells.get((x - 1, y), 0)]
    return level + upright


class DrawingTest(CommandTest):
    def svg(self, *arguments):
        self.omino(*arguments, "-o", "out.svg")
        return ElementTree.fromstring(self.read("out.svg"))

    def pixels(self, *arguments):
        self.omino(*arguments, "-o", "out.png")
        return read_png((self.folder / "out.png").read_bytes())

    def numbers(self):
        return [[int(n) for n in line.split(",")] for line in self.read("out.csv").split()]


class Sizes(DrawingTest):
    def test_pixels_leave_no_margin(self):
        for style in "fill", "outline", "studs", "flat":
            for cell, side in ("24", 24), ("1px", 1), ("5", 5):
                arguments = *PENTOMINOES, "--cell", cell, "--style", style, "--labels"
                pixels, svg = self.pixels(*arguments), self.svg(*arguments)
                self.assertEqual((len(pixels[0]), len(pixels)), (10 * side, 6 * side))
                self.assertEqual((svg.get("width"), svg.get("height")), (f"{side}0", f"{6 * side}"))

    def test_a_length_is_true_in_svg(self):
        for cell, millimetres in ("8mm", 8), ("2.5CM", 25), (".125in", 3.175):
            svg = self.svg(*PENTOMINOES, "--cell", cell)
            self.assertAlmostEqual(float(svg.get("width").removesuffix("mm")), 10 * millimetres)
            self.assertAlmostEqual(float(svg.get("height").removesuffix("mm")), 6 * millimetres)
            self.assertEqual(svg.get("viewBox"), "0 0 200 120")

    def test_a_length_is_true_in_png(self):
        self.assertEqual(len(self.pixels("tile", "2x2", "--cell", "8mm")), 2 * 94)
        chunk = (self.folder / "out.png").read_bytes().partition(b"pHYs")[2]
        self.assertEqual(struct.unpack(">IIB", chunk[:9]), (94 * 125, 94 * 125, 1))

    def test_every_command_takes_the_options(self):
        self.omino("tile", "4x2", "-o", "saved.csv")
        self.write("in.png", png(paint("aabb/aabb", {"a": (0, 0, 0), "b": (255, 0, 0)})))
        for *command, width in [
            ("pack", "4x2", "--pieces", "O", "-o", "40"),
            ("check", "4x2", "saved.csv", "-o", "40"),
            ("mosaic", "in.png", "-o", "40"),
            ("count", "4x2", "-o", "40"),
            ("count", "4x2", "--list", "3", "-o", "90"),
            ("gen", "4x2", "--density", "0.5", "--solution", "40"),
            ("gen", "4x2", "--puzzle", "-o", "40"),
        ]:
            with self.subTest(command):
                self.omino(*command, "out.svg", "--cell", "10", "--style", "outline")
                svg = ElementTree.fromstring(self.read("out.svg"))
                self.assertEqual((svg.get("width"), svg[0].get("class")), (width, "cuts"))
                self.assert_refused("--labels is for a tiling", *command, "out.csv", "--labels")

    def test_refusals(self):
        for cell in "", "mm", "-3", "1e3", "2.5", "8ft", "nan", "8,5mm":
            self.assert_refused("is not a size", "tile", "4x4", f"--cell={cell}", "-o", "a.svg")
        for cell in "0", "10001", "0.01mm", "40in", "9" * 400:
            self.assert_refused("out of range", "tile", "4x4", "--cell", cell, "-o", "a.svg")
        self.assert_refused("choose fill", "tile", "4x4", "--style", "lego", "-o", "a.svg")
        self.assert_refused("--cell is for a tiling", "tile", "4x4", "--cell", "8", "-o", "a.html")
        self.assert_refused("a.png: the PNG would", "count", "99x99", "--cell=1in", "-o", "a.png")
        self.assertEqual(list(self.folder.iterdir()), [])


class Styles(DrawingTest):
    def test_an_outline_has_each_joint_once_in_the_longest_strokes(self):
        svg = self.svg(*HOLED, "--style", "outline", "-o", "out.csv")
        self.assertEqual({e.tag.partition("}")[2] for e in svg.iter()}, {"svg", "g", "path"})
        self.assertEqual(svg[0].get("fill"), "none")
        strokes = "".join(path.get("d") for path in tagged(svg, "path")).split("M")[1:]
        edges = []
        for stroke in strokes:
            x, y, end = (int(n) // SVG_CELL for n in re.findall(r"\d+", stroke))
            edges += [("H", i, y) for i in range(x, end) if "H" in stroke]
            edges += [("V", x, i) for i in range(y, end) if "V" in stroke]
        joints = joints_of(self.numbers())
        self.assertCountEqual(edges, joints)
        starts = [
            (d, x, y) for d, x, y in joints if (d, x - (d == "H"), y - (d == "V")) not in joints
        ]
        self.assertEqual(len(strokes), len(starts))

    def test_an_outline_in_pixels_is_black_on_the_joints(self):
        pixels = self.pixels(*HOLED, "--style", "outline", "--cell", "10", "-o", "out.csv")
        self.assertEqual({color for row in pixels for color in row}, {"#000000", "#ffffff"})
        middles = {("H", x, y): (10 * x + 5, min(10 * y, 49)) for x in range(7) for y in range(6)}
        middles |= {("V", x, y): (min(10 * x, 69), 10 * y + 5) for x in range(8) for y in range(5)}
        black = [edge for edge, (x, y) in middles.items() if pixels[y][x] == "#000000"]
        self.assertCountEqual(black, joints_of(self.numbers()))

    def test_bricks_have_studs_in_their_true_colours_on_white(self):
        colors = {"a": (16, 32, 48, 255), "b": (250, 200, 0, 255), ".": (0, 0, 0, 0)}
        self.write("in.png", png(paint("ab./abb", colors), RGBA))
        mosaic = "mosaic", "in.png", "--colors", "#102030,#fac800"
        pixels = self.pixels(*mosaic, "--cell", "20")
        self.assertEqual(pixels[10][10::20], ["#102030", "#fac800", "#ffffff"])
        self.assertEqual({color for row in pixels[:20] for color in row[40:]}, {"#ffffff"})
        for more, studs in ((), 5), (("--poster", "--pieces", "1x1"), 0):
            uses = tagged(self.svg(*mosaic, *more), "use")
            self.assertEqual([use.get("href") for use in uses].count("#stud"), studs)


class Labels(DrawingTest):
    def test_each_lies_on_its_piece(self):
        svg = self.svg(*PENTOMINOES, "--labels", "-o", "out.csv")
        names, rows = [title.text for title in tagged(svg, "title")], self.numbers()
        self.assertCountEqual([text.text for text in tagged(svg, "text")], names)
        for text in tagged(svg, "text"):
            x, y = (int(float(text.get(axis))) // SVG_CELL for axis in "xy")
            self.assertEqual(names[rows[y][x] - 1], text.text)

    def test_their_pixels_stay_on_their_pieces_and_stand_out(self):
        self.write("pieces", "Long-gé_j:1\n#\n#\n#\n#\n#\n\nbig:\n##\n##\n")
        arguments = "tile", "3x5", "--pieces", "pieces", "--no-rotate", "--cell=32", "--style=flat"
        plain = self.pixels(*arguments, "-o", "out.csv")
        labelled, rows = self.pixels(*arguments, "--labels"), self.numbers()
        inked = [(x, y) for y in range(160) for x in range(96) if plain[y][x] != labelled[y][x]]
        self.assertEqual({rows[y // 32][x // 32] for x, y in inked}, {1, 2, 3})
        self.assertEqual({labelled[y][x] for x, y in inked}, {"#000000"})

    def test_one_that_cannot_fit_is_left_out(self):
        self.write("pieces", "a name that is too long:\n#\n")
        arguments = "tile", "1x1", "--pieces", "pieces"
        self.assertEqual(self.pixels(*arguments, "--labels"), self.pixels(*arguments))
        self.assertEqual(tagged(self.svg(*arguments, "--labels"), "text"), [])

    def test_a_mosaic_has_its_key_and_the_name_where_there_is_room(self):
        self.write("in.png", png(paint("abbb", {"a": (0, 0, 0), "b": (255, 255, 0)})))
        svg = self.svg("mosaic", "in.png", "--colors", "#00f,#000,#ff0", "--labels")
        found = [(text.text, text.get("fill")) for text in tagged(svg, "text")]
        self.assertEqual(found, [("1", "#fff"), ("2 1x3", None)])

    def test_an_outline_has_them_apart_and_as_text(self):
        name = '</text><b a="&'
        self.write("pieces", f"{name}:\n######\n")
        cuts, labels = self.svg("tile", "6x1", "--pieces", "pieces", "--style=outline", "--labels")
        self.assertEqual((cuts.get("stroke"), labels.get("fill")), ("#000", "#00f"))
        self.assertEqual([text.text for text in labels], [name])


class Colours(DrawingTest):
    def colors(self, pieces, *more):
        paths = tagged(self.svg("pack", "30x30", "--pieces", pieces, *more), "path")
        return {path[0].text: path.get("fill") for path in paths}

    def test_common_pieces_each_have_their_own(self):
        plates = "1x1,1x8,2x4,2x6,2x8,3x3,4x4"
        every = self.colors(f"tetrominoes,dominoes,trominoes,pentominoes,hexominoes,{plates}")
        self.assertEqual(len(set(every.values())), 64)
        for some in "T", "X5,F5,O", "4x4,hex7,1x1,S":
            self.assertLessEqual(self.colors(some, "--seed", "5").items(), every.items())
        self.assertEqual(self.colors("3x2")["3x2"], every["hex13"])

    def test_other_pieces_differ_and_keep_theirs_in_any_order(self):
        names = [f"hept{i}" for i in range(1, 41)] + ["F5a", "F5b", "1x3:1", "I3:1"]
        colors = self.colors(",".join(names))
        self.assertEqual(len(set(colors.values())), len(names))
        self.assertEqual(self.colors(",".join(reversed(names))), colors)

    def test_a_drawn_piece_has_the_colour_of_its_shape(self):
        (alone,) = self.colors("#######/#......").values()
        self.assertIn(alone, self.colors("O,##/.#/.#/.#/.#/.#/.#").values())
