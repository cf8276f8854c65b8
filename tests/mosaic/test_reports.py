"""What a finished mosaic says: its report, its parts lists, and `check` on its saved file."""

import csv
import json
import os
import random
import signal
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree

from support.command import CommandTest
from support.pictures import RGBA, png

RED, BLUE, WHITE, DARK_RED = "#b40000", "#1e5aa8", "#f4f4f4", "#720012"
INKS = {"r": RED, "b": BLUE, "w": WHITE}
FLAG = ["rrrrwwbb", "rrrrwwbb", "rrrwwwbb", "wwwwwbbb"]
PRICED = "1x1@0.04,1x2@0.05,2x2@0.07,2x4@0.11"
PLATE_IDS = {"1x1": "3024", "1x2": "3023", "2x2": "3022", "2x4": "3020"}
COLOR_IDS = {RED: "5", BLUE: "7", WHITE: "1"}


def counts_of(items):
    return {(item["color"], item["piece"]): int(item["count"]) for item in items}


def recount(saved):
    return Counter(
        (saved["palette"][color], saved["shapes"][shape]["piece"])
        for shape, _, _, color in saved["placements"]
    )


class ReportTest(CommandTest):
    def picture(self, rows):
        pixels = b"".join(bytes.fromhex(INKS[cell][1:]) for row in rows for cell in row)
        return self.write("p.ppm", b"P6 %d %d 255\n" % (len(rows[0]), len(rows)) + pixels)

    def noise(self, side):
        pixels = random.Random(1).randbytes(3 * side * side)
        return self.write("noise.ppm", b"P6 %d %d 255\n" % (side, side) + pixels)

    def stock(self, *rows):
        return self.write("stock.csv", "\n".join(["color,piece,count,price", *rows]))

    def load(self, name):
        return json.loads(self.read(name))

    def table(self, name):
        return list(csv.DictReader(self.read(name).splitlines()))

    def wanted(self, name):
        self.assertNotIn("<?xml", self.read(name))
        root = ElementTree.fromstring(self.read(name))
        self.assertEqual(root.tag, "INVENTORY")
        for item in root:
            self.assertEqual((item.tag, item.findtext("ITEMTYPE")), ("ITEM", "P"))
        return sorted(
            (item.findtext("COLOR"), item.findtext("ITEMID"), int(item.findtext("MINQTY")))
            for item in root
        )


class Json(ReportTest):
    def test_the_report_agrees_with_the_saved_pieces(self):
        report = self.json("mosaic", self.picture(FLAG), "--pieces", PRICED, "-o", "m.json")
        saved = self.load("m.json")
        self.assertEqual(counts_of(report["used"]), recount(saved))
        price = sum(Decimal(str(item["price"])) * item["count"] for item in report["used"])
        self.assertEqual(Decimal(str(report["price"])), price)
        self.assertEqual({item["name"] for item in report["used"]}, {"Red", "Blue", "White"})
        self.assertEqual(saved["palette_names"][saved["palette"].index(RED)], "Red")
        self.assertEqual((report["mode"], report["color_error"]), ("bricks", 0))
        self.assertNotIn("color_error_bound", report)
        fields = list(report)[list(report).index("width") :]
        self.assertEqual([report[name] for name in fields], [saved[name] for name in fields])

    def test_a_poster_bounds_its_difference_and_echoes_its_own_pieces(self):
        report = self.json("mosaic", self.picture(FLAG), "--poster", "--colors", "#000,#fff")
        self.assertEqual((report["mode"], report["piece_list"]), ("poster", "tetrominoes"))
        self.assertLessEqual(report["color_error_bound"], report["color_error"])
        self.assertNotIn("name", report["used"][0])

    def test_a_piece_at_two_prices_stands_once_but_keeps_both_rows(self):
        stock = self.stock(f"{RED},1x1,2,0.1", f"{RED},1x1,5,0.25")
        arguments = ("mosaic", self.picture(["rrr"]), "--stock", stock, "--parts")
        report = self.json(*arguments, "p.csv", "-o", "m.json")
        [item] = report["used"]
        self.assertEqual((item["count"], report["price"]), (3, 0.45))
        self.assertNotIn("price", item)
        self.assertEqual(counts_of(report["left_over"]), {(RED, "1x1"): 4})
        rows = [(row["count"], row["price"]) for row in self.table("p.csv")]
        self.assertEqual(rows, [("2", "0.1"), ("1", "0.25")])
        self.omino(*arguments, "p.xml")
        self.assertEqual(self.wanted("p.xml"), [("5", "3024", 3)])
        self.omino("check", "3x1", "m.json", "--parts", "again.csv")
        self.assertEqual(self.read("again.csv"), self.read("p.csv"))

    def test_a_short_stock_names_its_stand_ins_and_what_it_lacks(self):
        stock = self.stock(f"{RED},1x1,3,1", f"{DARK_RED},1x1,2,1")
        arguments = ("mosaic", self.picture(["rrrrrr"]), "--stock", stock, "--work", 100)
        report = self.json(*arguments)
        self.assertEqual(report["missing"], 1)
        self.assertEqual(counts_of(report["lacking"]), {(RED, "1x1"): 1})
        self.assertEqual([(it["color"], it["cells"]) for it in report["stand_ins"]], [(RED, 2)])
        text = self.omino(*arguments).stdout
        self.assertIn("stands in on 2 cells", text)
        self.assertRegex(text, r"1 bare cell.*\nLacking +1 piece.*\n.*1x1 \(1\)")

    def test_a_single_cell_may_be_lacking_though_it_is_no_piece(self):
        arguments = ("mosaic", self.picture(["rrr"]), "--pieces", "1x2")
        self.assertRegex(self.omino(*arguments, "-o", "m.json").stdout, r"Red +1 piece: 1x1")
        self.omino("check", "3x1", "m.json", "-o", "again.json")
        self.assertEqual(counts_of(self.load("again.json")["lacking"]), {(RED, "1x1"): 1})


class Text(ReportTest):
    def shown(self, *arguments, **options):
        return self.read_screen(self.start_on_terminal("mosaic", *arguments, **options)[1])

    def test_it_gives_the_size_and_a_price_only_if_one_was_stated(self):
        arguments = ("mosaic", self.picture(["rrb", "rrb"]), "--pieces")
        text = self.omino(*arguments, "1x2,2x2").stdout
        self.assertIn("2.4 x 1.6 cm", text)
        self.assertRegex(text, r"Red +1\b")
        self.assertNotIn("Price", text)
        self.assertRegex(self.omino(*arguments, PRICED).stdout, r"Price +0.12\b")

    def test_all_the_colours_fit_on_a_few_lines(self):
        lines = self.omino("mosaic", self.noise(64), "--work", "1e5").stdout.splitlines()
        self.assertLess(len(lines), 36)
        self.assertLessEqual(max(map(len, lines)), 80)

    def test_a_terminal_shows_joints_then_half_blocks_then_a_hint(self):
        picture = self.picture(["r" * 20, "b" * 20, "w" * 20])
        true_color = {"COLORTERM": "truecolor"}
        self.assertIn("▕", self.shown(picture, columns=40))
        small = self.shown(picture, columns=20, env=true_color)
        self.assertEqual(small.count("38;2;180;0;0m\033[48;2;30;90;168m▀"), 20)
        self.assertEqual(small.count("38;2;244;244;244m▀"), 20)
        self.assertIn("too large to show", self.shown(picture, columns=19))

    def test_ctrl_c_saves_the_best_so_far(self):
        arguments = ("mosaic", self.noise(200), "--poster", "--time=600", "-o", "m.json")
        process, screen = self.start_on_terminal(*arguments)
        self.assertEqual(os.read(screen, 1), b"\r")  # the progress bar
        process.send_signal(signal.SIGINT)
        self.assertIn("Ctrl-C", self.read_screen(screen))
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertGreater(self.json("check", "200x200", "m.json")["pieces"], 0)

    def test_only_one_input_comes_from_stdin(self):
        for option in ("--stock", "--colors", "--pieces"):
            self.assert_refused("only one input", "mosaic", "-", option, "-")


class Parts(ReportTest):
    def test_the_csv_is_a_stock_that_builds_the_mosaic_again(self):
        picture = self.picture(FLAG)
        first = self.json("mosaic", picture, "--pieces", PRICED, "--parts", "p.csv")
        self.assertEqual(self.read("p.csv").splitlines()[0], "color,piece,count,price,name")
        self.assertEqual(counts_of(self.table("p.csv")), counts_of(first["used"]))
        again = self.json("mosaic", picture, "--stock", "p.csv")
        self.assertCountEqual(again["used"], first["used"])

    def test_a_wanted_list_has_an_item_for_each_plate_and_colour(self):
        for command in (["mosaic"], ["tile", "--colors", ",".join(COLOR_IDS)]):
            report = self.json(*command, self.picture(FLAG), "--pieces", PRICED, "--parts", "p.XML")
            items = [
                (COLOR_IDS[it["color"]], PLATE_IDS[it["piece"]], it["count"])
                for it in report["used"]
            ]
            self.assertEqual(self.wanted("p.XML"), sorted(items))

    def test_a_plate_is_known_by_its_shape(self):
        pieces = self.write("pieces.txt", "hook:1\n.#\n##\n\nbar:1\n#\n#\n\nrod:1\n##\n")
        self.omino("mosaic", self.picture(["rrww", "rbww"]), "--pieces", pieces, "--parts", "p.xml")
        self.assertEqual(self.wanted("p.xml"), [("1", "3023", 2), ("5", "2420", 1)])

    def test_what_bricklink_lacks_is_refused_before_anything_is_saved(self):
        picture = self.picture(FLAG)
        for words, *arguments in (
            ("the shape of T", "mosaic", picture, "--poster", "--pieces", "O,T"),
            ("#123456 has no BrickLink id", "mosaic", picture, "--colors", f"{RED},#123456"),
            ("the shape of 1x7", "tile", picture, "--colors", RED, "--pieces", "1x7"),
            ("needs the colours", "tile", "4x4", "--pieces", "2x2"),
            ("needs the colours", "pack", "4x4", "--pieces", "2x2"),
        ):
            self.assert_refused(words, *arguments, "--parts", "p.xml", "-o", "m.json")
            self.assertEqual(os.listdir(self.folder), [picture])

    def test_a_palette_may_give_ids_and_two_colours_may_share_one(self):
        palette = self.write("palette.csv", "color,bricklink\n#b00000,17\n#2050a0,17\n")
        picture = self.picture(["rb"])
        self.omino("mosaic", picture, "--colors", palette, "--parts", "p.xml", "-o", "m.json")
        self.assertEqual(self.wanted("p.xml"), [("17", "3024", 2)])
        self.omino("check", "2x1", "m.json", "--parts", "again.xml")
        self.assertEqual(self.read("again.xml"), self.read("p.xml"))

    def test_names_stay_text(self):
        names = {RED: "=1+1", BLUE: "<b>&\"', x", WHITE: "é;@"}
        with (self.folder / "palette.csv").open("w") as file:
            csv.writer(file).writerows([("color", "name"), *names.items()])
        arguments = ("mosaic", self.picture(FLAG), "--colors", "palette.csv", "--parts")
        report = self.json(*arguments, "p.csv")
        self.assertEqual({it["color"]: it["name"] for it in report["used"]}, names)
        self.assertEqual(
            {row["color"]: row["name"] for row in self.table("p.csv")}, names | {RED: "'=1+1"}
        )
        self.omino(*arguments, "p.xml")
        self.assertEqual({color for color, _, _ in self.wanted("p.xml")}, set(COLOR_IDS.values()))


class Check(ReportTest):
    def setUp(self):
        super().setUp()
        self.omino("mosaic", self.picture(FLAG), "--pieces", PRICED, "-o", "m.json")
        self.saved = self.load("m.json")

    def edited(self, **fields):
        return self.write("edited.json", json.dumps(self.saved | fields))

    def test_it_converts_a_mosaic_as_it_was_made(self):
        twins = self.write("twins.txt", "dear:@3\n#\n\ncheap:5@2\n#\n\nlong:@9\n##\n")
        for options in (["--pieces", twins], ["--poster"]):
            made = self.json(
                "mosaic", "p.ppm", *options, "-o", "a.json", "-o", "a.svg", "--parts", "a.csv"
            )
            checked = self.json(
                "check", "8x4", "a.json", "-o", "b.json", "-o", "b.svg", "--parts", "b.csv"
            )
            self.assertEqual((checked["used"], checked["price"]), (made["used"], made["price"]))
            self.assertEqual(self.read("b.svg"), self.read("a.svg"))
            self.assertEqual(self.read("b.csv"), self.read("a.csv"))
            for field in ("mode", "color_error", "palette_names", "shapes", "placements"):
                self.assertEqual(self.load("b.json")[field], self.load("a.json")[field])

    def test_a_picture_gives_the_cells_that_it_gave_the_mosaic(self):
        draw = random.Random(1).randrange
        rows = [[(180, 0, 0, draw(256)) for _ in range(31)] for _ in range(20)]
        self.write("logo.png", png(rows, RGBA))
        for size in ("13", "9x9"):
            options = ("--resize", size)
            made = self.json("mosaic", "logo.png", *options, "-o", "logo.json")
            checked = self.json("check", "logo.png", "logo.json", *options)
            self.assertEqual(checked["target_cells"], made["target_cells"])
            self.assertEqual(checked["errors"], 0)

    def test_it_holds_a_mosaic_to_the_target_and_to_any_pieces(self):
        for reason, *arguments in (
            ("the target is 8x5", "8x5", "m.json"),
            ("overhangs", "/".join([".#######"] * 4), "m.json"),
            ("not an allowed shape", "8x4", "m.json", "--pieces", "1x1"),
            ("has a count of 1", "8x4", "m.json", "--pieces", "1x1,1x2,2x2:1,2x4"),
            ("overlap", "8x4", self.edited(placements=self.saved["placements"] * 2)),
        ):
            self.assertIn(reason, self.json("check", *arguments, status=1)["reason"])
        self.assert_refused("give --pieces too", "check", "8x4", "m.json", "--no-rotate")

    def test_it_counts_what_lies_and_not_what_is_listed(self):
        _, (shape, x, y, _), *others = self.saved["placements"]
        edited = self.edited(placements=[*others, [shape, x, y, 1]])
        checked = self.json("check", "8x4", edited)
        self.assertEqual(counts_of(checked["used"]), recount(self.load(edited)))
        self.assertGreater(checked["missing"], 0)
        self.assertLess(checked["price"], self.saved["price"])

    def test_control_characters_in_a_saved_name_reach_no_output(self):
        edited = self.edited(palette_names=["\x1b[2J\r\n\t=x"] * len(self.saved["palette"]))
        self.assertIn("?[2J???=x", self.omino("check", "8x4", edited, "--parts", "p.csv").stdout)
        self.assertEqual({row["name"] for row in self.table("p.csv")}, {"?[2J???=x"})

    def test_a_damaged_file_is_refused_with_its_cause(self):
        shapes, [item, *_] = self.saved["shapes"], self.saved["used"]
        for words, fields in (
            ('"mode" must be', {"mode": "quilt"}),
            ("repeats one", {"palette": [*self.saved["palette"], RED]}),
            ("is no id", {"palette_bricklink": [70000]}),
            ("the piece '1x1' once", {"shapes": [*shapes, shapes[0]]}),
            ("do not touch", {"shapes": [*shapes, {"piece": "gap", "drawing": "#.#"}]}),
            ('item 1 of "used"', {"used": [item | {"price": -1}]}),
            ('item 1 of "lacking"', {"lacking": [item | {"piece": "other"}]}),
            ('item 1 of "stand_ins"', {"stand_ins": [{"color": "#123456", "cells": 1}]}),
        ):
            self.assert_refused(words, "check", "8x4", self.edited(**fields))
