"""Pictures and arrays as targets."""

import itertools
import json
import random
import struct

from support.command import DATA, CommandTest
from support.pictures import (
    GREY,
    GREY_ALPHA,
    PALETTE,
    RGB,
    RGBA,
    chunk,
    exif,
    paint,
    png,
    with_exif,
)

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

    def notes(self, content, *options):
        return self.omino("tile", self.write("target", content), "--pieces=1x1", *options).stderr

    def colors(self, content):
        """The colour of each opaque pixel, by its place."""
        saved = self.cover(content, "--colors", 256)
        return {(x, y): saved["palette"][color] for _, x, y, color in saved["placements"]}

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

    def test_raw_pixels_are_never_shifted(self):
        pixels = b"\n\0\xff#\xff\xff"
        for end in b"\n", b" ", b"\r", b"#c\n", b"#c\n\n", b"#c\r\n":
            self.assertEqual(self.drawing(b"P5#c\n3 2 255" + end + pixels), SHAPE, end)
        self.assertEqual(self.drawing(b"P5 3 2 255\n" + pixels + b"\n"), SHAPE)
        self.assertEqual(self.drawing(b"P2\r\n3 2\r\n9\r\n0 0 9\r\n0 9 9\r\n"), SHAPE)
        self.refused("CRLF", b"P5\r\n3 2\r\n255\r\n" + pixels)
        self.refused("CRLF", b"P4\r\n3 2\r\n\xc0\x80")
        self.refused("more white space", b"P5 3 2 255\n\n" + pixels)
        self.refused("a comment", b"P5 3 2 255\n#c\n" + pixels)
        self.refused("above the maximum, 9", b"P5 3 2 9\n" + pixels)

    def test_a_picture_is_turned_as_its_camera_says(self):
        photo = (DATA / "format" / "corner.jpg").read_bytes()
        rows = paint(SHAPE, {"#": (0,), ".": (255,)})
        upright = ["##./#..", ".##/..#", "..#/.##", "#../##."]
        upright += ["##/#./..", "##/.#/..", "../.#/##", "../#./##"]
        for i, order, code in itertools.product(range(8), "<>", "HI"):
            data = exif(i + 1, order, code)
            width = upright[i].index("/")
            self.assertEqual(self.drawing(with_exif(photo, data), "--resize", width), upright[i])
            for place in "chunks", "last_chunks":
                picture = png(rows, GREY, **{place: chunk(b"eXIf", data)})
                self.assertEqual(self.drawing(picture), upright[i])
        self.refused("orientation", with_exif(photo, exif(6, code="f")))
        self.refused("cut short", photo[:-6])

    def test_saved_samples(self):
        def cells(name):
            result = self.json("tile", DATA / "format" / name, "--pieces=1x1")
            return result["width"], result["height"], result["target_cells"]

        self.assertEqual(cells("interlaced-16-bit.png")[2], 16)
        self.assertEqual(cells("turned.png")[:2], (24, 40))
        self.assertEqual(cells("true-as-255.npy"), (7, 5, 15))
        self.assertEqual(cells("comment-after-maxval.pgm"), (2, 2, 3))

    def test_what_a_file_holds_besides_is_named(self):
        photo = (DATA / "format" / "corner.jpg").read_bytes()
        dot, array = png([[(0,)]], GREY), npy("|b1", (1, 1), b"\1")
        for content in photo, dot, array, b"P5 1 1 255\n\n", b"P1 1 1 1\n":
            self.assertEqual(self.notes(content), "")
            self.assertIn("only the first is read", self.notes(content * 2))
        animated = png([[(0,)]], GREY, last_chunks=chunk(b"fdAT", bytes(9)))
        self.assertIn("only the first is read", self.notes(animated))
        for content in array, b"P5 1 1 255\n\0":
            self.assertIn("the rest is skipped", self.notes(content + b"\0"))

    def test_stretching_is_named(self):
        picture = png([[(0,)] * 40] * 24, GREY)
        note = "resizing 40x24 to 10x10 changes its proportions; 10x6 would keep them"
        self.assertIn(note, self.notes(picture, "--resize=10x10"))
        self.assertIn(note, self.notes(picture, "--resize=10x10", "--colors=2"))
        self.assertIn("6x4 to 2x4", self.omino("count", "6x4", "--resize=2x4").stderr)
        for size in "10", "10x6", "11x6", "11x7", "80x48":
            self.assertEqual(self.notes(picture, "--resize", size), "")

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
        wide = chunk(b"IHDR", struct.pack(">II", 2000000, 1) + white[24:29])
        self.refused("too large", white[:8] + wide + white[33:])
        self.refused("--resize", white, "--resize", "0x4")
        self.refused("only to pictures", "01\n", "--threshold", 9)
        palette = chunk(b"PLTE", bytes(6))
        self.refused("past the end of its palette", png([[(0,), (2,)]], PALETTE, 2, palette))
        self.refused("tRNS", png([[(0,)]], PALETTE, 2, palette + chunk(b"tRNS", bytes(3))))
        self.refused("PAM pictures", "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 1\nENDHDR\n\0")


class Arrays(PictureTest):
    def test_every_type_and_order(self):
        for descr, code in ("|b1", "?"), ("<i8", "q"), (">u2", "H"), ("<f2", "e"), (">f8", "d"):
            items = struct.pack(descr[0].replace("|", "<") + "6" + code, 1, 1, 0, 1, 0, 0)
            self.assertEqual(self.drawing(npy(descr, (2, 3), items)), SHAPE)
        self.assertEqual(self.drawing(npy("|u1", (2, 3), b"\1\1\1\0\0\0", fortran=True)), SHAPE)

    def test_a_mask_may_have_255(self):
        for descr, code in ("|u1", "B"), ("<i4", "i"), ("<f2", "e"), ("<f4", "f"), ("<f8", "d"):
            items = struct.pack("<6" + code, 255, 255, 0, 255, 0, 0)
            self.assertEqual(self.drawing(npy(descr, (2, 3), items)), SHAPE)
        self.assertEqual(self.drawing(npy("|b1", (2, 3), b"\1\xff\0\7\0\0")), SHAPE)
        self.refused("[0, 1] is neither 0 nor 255", npy("|u1", (1, 2), b"\xff\1"))
        self.refused("neither 0 nor 1", npy("|i1", (1, 1), b"\xff"))

    def test_refusals(self):
        self.refused("version 4", npy("|u1", (1, 1), b"\1").replace(b"Y\1", b"Y\4"))
        self.refused("fortran_order", npy("|u1", (1, 1), b"\1", fortran=None))
        self.refused("[0, 1] is neither 0 nor 1", npy("|u1", (1, 2), b"\1\7"))
        self.refused("two dimensions", npy("|u1", (1, 1, 2), b"\1\1"))
        self.refused("cut short", npy("|u1", (2, 2), b"\1\1"))
        self.refused("plain numbers", npy("|O", (1, 1), b"\1"))


class Colors(PictureTest):
    flag = png(paint("rrb/.bb", {"r": RED, "b": BLUE, ".": CLEAR}), RGBA)

    def test_few_colours_are_kept_exactly(self):
        self.assertEqual(self.cover(self.flag, "--colors", 5)["palette"], ["#0000c8", "#fa0a0a"])
        self.assertEqual(self.drawing(self.flag, "--colors", 5), "110/.00")

    def test_every_png_gives_its_samples_whatever_its_gamma(self):
        draw = random.Random(1).randrange
        kinds = [(GREY, 1, depth) for depth in (1, 2, 4, 8, 16)]
        kinds += [(PALETTE, 1, depth) for depth in (1, 2, 4, 8)]
        for depth in 8, 16:
            kinds += [(GREY_ALPHA, 2, depth), (RGB, 3, depth), (RGBA, 4, depth)]
        for (kind, samples, depth), interlaced, keyed in itertools.product(kinds, (0, 1), (0, 1)):
            top = (1 << depth) - 1
            rows = [
                [tuple(draw(top + 1) for _ in range(samples)) for _ in range(11)] for _ in range(9)
            ]
            chunks, key = chunk(b"gAMA", struct.pack(">I", 100000)), None
            if kind == PALETTE:
                chunks += chunk(b"PLTE", b"".join(bytes([i, 7, 255 - i]) for i in range(top + 1)))
            if keyed and kind == PALETTE:
                key = rows[0][0]
                chunks += chunk(b"tRNS", b"\xff" * key[0] + b"\0")
            elif keyed and kind in (GREY, RGB):
                key = rows[0][0]
                chunks += chunk(b"tRNS", struct.pack(f">{samples}H", *key))
            expected = {}
            for x, y in itertools.product(range(11), range(9)):
                pixel = rows[y][x]
                levels = [level >> 8 if depth == 16 else level * 255 // top for level in pixel]
                alpha = levels.pop() if kind in (GREY_ALPHA, RGBA) else 255
                color = [pixel[0], 7, 255 - pixel[0]] if kind == PALETTE else (levels * 3)[:3]
                if alpha >= 128 and pixel != key:
                    expected[x, y] = "#" + bytes(color).hex()
            with self.subTest(kind=kind, depth=depth, interlaced=interlaced, keyed=keyed):
                picture = png(rows, kind, depth, chunks, interlaced=interlaced)
                self.assertEqual(self.colors(picture), expected)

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
