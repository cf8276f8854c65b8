"""Pictures and arrays as targets."""

import json
import struct

from support.command import DATA, CommandTest
from support.pictures import GREY, GREY_ALPHA, PALETTE, RGB, RGBA, chunk, paint, png

SHAPE = "##./#.."
RED, BLUE, CLEAR = (250, 10, 10, 255), (0, 0, 200, 255), (0, 0, 0, 0)


def npy(descr, shape, items, fortran=False):
    header = repr({"descr": descr, "fortran_order": fortran, "shape": shape}).encode() + b"\n"
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + items


class PictureTest(CommandTest):
    def cover(self, content, *options):
        """The saved tiling that has a piece on each target cell."""
        name = self.write("target", content)
        self.omino("tile", name, "--pieces=1x1", "--method=greedy", "-o", "out.json", *options)
        return json.loads(self.read("out.json"))

    def drawing(self, content, *options):
        """A mosaic's cells show the index of their colour."""
        saved = self.cover(content, *options)
        rows = [["."] * saved["width"] for _ in range(saved["height"])]
        for _, x, y, *color in saved["placements"]:
            rows[y][x] = str(color[0]) if color else "#"
        return "/".join(map("".join, rows))

    def refused(self, words, content, *options):
        self.assert_refused(words, "tile", self.write("target", content), *options)


class Silhouettes(PictureTest):
    def test_every_kind_of_png(self):
        palette = chunk(b"PLTE", bytes([0, 0, 0, 9, 9, 90])) + chunk(b"tRNS", b"\0")
        for dark, other, *form in [
            ((0,), (1,), GREY, 1),
            ((127,), (128,), GREY, 8),
            ((30000,), (36000,), GREY, 16),
            ((255, 0, 0), (0, 255, 0), RGB, 8),
            ((0, 0, 65535), (65535, 65535, 0), RGB, 16),
            ((0, 128), (0, 127), GREY_ALPHA, 8),
            ((0, 0, 0, 65535), (0, 0, 0, 0), RGBA, 16),
            ((1,), (0,), PALETTE, 2, palette),
        ]:
            with self.subTest(form):
                picture = png(paint(SHAPE, {"#": dark, ".": other}), *form)
                self.assertEqual(self.drawing(picture), SHAPE)

    def test_netpbm(self):
        for content in [
            b"P1\n# a comment\n3 2\n1 1 0\n100",
            b"P4 3 2\n\xc0\x80",
            b"P2 3 2 15 0 7 8 1 15 9",
            b"P5 3 2 65535\n\0\xff\0\0\xff\0\0\0\xff\xff\xff\xff",
            b"P3 3 2 1  0 0 0  0 0 1  1 1 1  1 0 0  0 1 0  1 1 0",
        ]:
            self.assertEqual(self.drawing(content), SHAPE, content)

    def test_jpeg_is_turned_as_its_camera_says(self):
        photo = (DATA / "format" / "corner.jpg").read_bytes()
        self.assertEqual(self.drawing(photo, "--resize", 3), SHAPE)
        exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
        turned = photo[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + photo[2:]
        self.assertEqual(self.drawing(turned, "--resize", 2), "##/.#/..")
        self.refused("cut short", photo[:-6])

    def test_invert_threshold_and_resize(self):
        ramp = png([[(0, 255), (100, 255), (200, 255), (255, 0)]], GREY_ALPHA)
        self.assertEqual(self.drawing(ramp, "--invert"), "..#.")
        self.assertEqual(self.drawing(ramp, "--threshold", 201), "###.")
        self.assertEqual(self.drawing(ramp, "--threshold", 0.3), "#...")
        self.assertEqual(self.drawing(ramp, "--resize", 8), "####..../####....")
        self.assertEqual(self.drawing(ramp, "--resize", "2x2"), "#./#.")

    def test_refusals(self):
        white = png([[(255,)]], GREY)
        self.refused("try --invert", white)
        self.refused("cut short", white[:40])
        self.refused("too large", white[:16] + struct.pack(">II", 900000, 900000) + white[24:])
        self.refused("--resize", white, "--resize", "0x4")
        self.refused("only to pictures", "01\n", "--threshold", 9)


class Arrays(PictureTest):
    def test_every_type_and_order(self):
        for descr, code in ("|b1", "?"), ("<i8", "q"), (">u2", "H"), ("<f2", "e"), (">f8", "d"):
            items = struct.pack(descr[0].replace("|", "<") + "6" + code, 1, 1, 0, 1, 0, 0)
            self.assertEqual(self.drawing(npy(descr, (2, 3), items)), SHAPE)
        self.assertEqual(self.drawing(npy("|u1", (2, 3), b"\1\1\1\0\0\0", fortran=True)), SHAPE)

    def test_refusals(self):
        self.refused("[0, 1] is neither 0 nor 1", npy("|u1", (1, 2), b"\1\7"))
        self.refused("two dimensions", npy("|u1", (1, 1, 2), b"\1\1"))
        self.refused("cut short", npy("|u1", (2, 2), b"\1\1"))
        self.refused("plain numbers", npy("|O", (1, 1), b"\1"))


class Colors(PictureTest):
    flag = png(paint("rrb/.bb", {"r": RED, "b": BLUE, ".": CLEAR}), RGBA)

    def test_few_colours_are_kept_exactly(self):
        self.assertEqual(self.cover(self.flag, "--colors", 5)["palette"], ["#0000c8", "#fa0a0a"])
        self.assertEqual(self.drawing(self.flag, "--colors", 5), "110/.00")

    def test_each_pixel_takes_the_nearest_of_a_list(self):
        self.assertEqual(self.drawing(self.flag, "--colors", "#fff, #E00000,#00f"), "112/.22")

    def test_chosen_colours_are_the_means_of_their_clusters(self):
        centres = [(30, 30, 30), (200, 40, 40), (40, 200, 220)]
        rows = [[tuple(level + 3 * i for level in c) for i in range(-5, 6)] for c in centres]
        self.assertEqual(
            self.cover(png(rows), "--colors", 3)["palette"], ["#1e1e1e", "#c82828", "#28c8dc"]
        )
        self.assertEqual(len(self.cover(png(rows), "--colors", 7)["palette"]), 7)

    def test_scaling_down_invents_no_colour(self):
        stripes = png(
            paint("rrbbbr.../rrbbbr.../rrbbbrbbb", {"r": RED, "b": BLUE, ".": CLEAR}), RGBA
        )
        self.assertEqual(self.drawing(stripes, "--resize=3", "--colors=#f00,#00f,#808"), "01.")

    def test_refusals(self):
        self.refused("'red' is not a colour", self.flag, "--colors", "#000,red")
        self.refused("twice", self.flag, "--colors", "#fff,#FFFFFF")
        self.refused("256", self.flag, "--colors", 257)
        self.refused("--invert", self.flag, "--colors", 2, "--invert")
        self.refused("transparent", png([[CLEAR]], RGBA), "--colors", 2)
        self.refused("only to pictures", "01\n", "--colors", 2)
