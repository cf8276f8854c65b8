"""What `mosaic` reads: the picture, the colours, the pieces and the stock."""

import csv
import json

from support.command import CommandTest
from support.pictures import RGBA, paint, png

RED, BLUE, WHITE, GRAY = "#b40000", "#1e5aa8", "#f4f4f4", "#646464"
INKS = {
    "r": (180, 0, 0, 255),
    "b": (30, 90, 168, 255),
    "w": (244, 244, 244, 255),
    ".": (0, 0, 0, 0),
}
HEADER = "color,piece,count,price\n"


class InputTest(CommandTest):
    def picture(self, drawing="rrbb/rrww"):
        return self.write("p.png", png(paint(drawing, INKS), RGBA))

    def saved(self, *options, drawing="rrbb/rrww"):
        """The saved mosaic. Its notes are in `self.notes`, and its parts in parts.csv."""
        outputs = ("-o", "m.json", "--parts", "parts.csv", "--work", 100000)
        self.notes = self.omino("mosaic", self.picture(drawing), *outputs, *options).stderr
        return json.loads(self.read("m.json"))

    def parts(self, *options, **drawing):
        self.saved(*options, **drawing)
        return sorted(map(tuple, csv.reader(self.read("parts.csv").splitlines()[1:])))

    def stock(self, content):
        return "--stock", self.write("s.csv", content)

    def refuse(self, words, *options):
        with self.subTest(options=options, words=words):
            self.assert_refused(words, "mosaic", self.picture(), *options)


class Pictures(InputTest):
    def test_what_is_no_picture_is_refused(self):
        self.assert_refused("48x48 is a size", "mosaic", "48x48")
        self.assert_refused("t.txt: this is no picture", "mosaic", self.write("t.txt", "##\n"))
        self.assert_refused("cannot read it", "mosaic", "absent.png")
        self.assert_refused("every cell is transparent", "mosaic", self.picture("../.."))

    def test_both_sides_crop_and_one_keeps_the_proportions(self):
        wide = {"drawing": "bbrrrrww/bbrrrrww"}
        self.assertEqual(self.parts("--resize", "2x1", **wide), [(RED, "1x2", "1", "1", "Red")])
        mosaic = self.saved("--resize", 4, **wide)
        self.assertEqual((mosaic["width"], mosaic["height"], mosaic["pieces"]), (4, 1, 3))

    def test_what_is_beyond_a_limit_is_refused(self):
        colors = ",".join(f"#0000{i:02x}" for i in range(256))
        self.refuse("2,097,152 cells; make it smaller, such as with --resize 48", "--resize", 9999)
        self.refuse("too large for 216 orientations", "--resize", 800, "--pieces", "hexominoes")
        self.refuse("too large for 256 colours", "--resize", 1100, "--colors", colors)
        self.refuse("--max-colors", "--colors", colors, "--pieces", "octominoes")
        self.refuse("1x17 is too long", "--pieces", "1x1,1x17")
        self.refuse("least counts", "--pieces", "1x1:2..")

    def test_no_output_replaces_an_input(self):
        table = self.write("s.csv", HEADER + "red,1x1,,\n")
        self.refuse("s.csv is an input", "--stock", table, "--parts", table)
        self.refuse("s.csv is an input", "--colors", table, "-o", table)
        start = self.write("t.csv", "1,1\n1,1\n")
        self.assert_refused("t.csv is an input", "tile", "2x2", "--start", start, "-o", start)


class Colors(InputTest):
    def palette(self, *options):
        return self.saved(*options)["palette"]

    def test_a_list_holds_values_and_names(self):
        self.assertEqual(len(self.palette()), 41)
        self.assertEqual(self.palette("--colors", "LEGO"), self.palette())
        self.assertEqual(
            self.palette("--colors", "WHITE, dark bluish grey,#f80,Sand Green"),
            [WHITE, GRAY, "#ff8800", "#708e7c"],
        )
        self.refuse("--colors: 'teal' is not a colour", "--colors", "red,teal")
        self.refuse("in the list twice", "--colors", f"red,{RED}")
        self.refuse("absent.csv: cannot read it", "--colors", "absent.csv")

    def test_a_count_keeps_a_picture_s_few_colours(self):
        self.assertCountEqual(self.palette("--colors", 5), [RED, BLUE, WHITE])
        self.assertEqual(len(self.palette("--colors", 2)), 2)
        self.refuse("from 1 to 256", "--colors", 0)

    def test_the_best_colours_are_those_of_the_picture_or_the_stock(self):
        self.assertEqual(self.palette("--max-colors", 3), [WHITE, RED, BLUE])
        stock = self.stock(HEADER + "red,1x1,0\ntan,1x1\ndark red,1x1,,2\nwhite,1x1,,3\n")
        self.assertEqual(
            self.parts(*stock, "--max-colors", 2, drawing="rrw"),
            [("#720012", "1x1", "2", "2", "Dark Red"), (WHITE, "1x1", "1", "3", "White")],
        )

    def test_the_best_colours_are_those_that_the_stock_has_enough_of(self):
        stock = self.stock(HEADER + "red,1x1,1\ndark red,1x1,4\n")
        self.assertEqual(
            self.parts(*stock, "--max-colors", 1, drawing="rrrr"),
            [("#720012", "1x1", "4", "1", "Dark Red")],
        )

    def test_dithering_mixes_the_colours_that_are_in_stock(self):
        stock = self.stock(HEADER + "red,1x1,0\n#000,1x1\n#fff,1x1\n")
        for options, colors in (((), 1), (("--dither",), 2)):
            self.assertEqual(len(self.parts(*stock, "--resize", 8, *options, drawing="r")), colors)

    def test_palettes_as_people_save_them(self):
        expected = [("#0000ff", "1x2", "1", "1", "Sea"), ("#ff0000", "2x2", "1", "1", 'A "b", c')]
        for content in (
            'color,name\n#ff0000,"A ""b"", c"\n#0000ff,Sea\n',
            'id,name,rgb,is_trans\n4,"A ""b"", c",FF0000,f\n1,Sea,0000FF,f\n2,Ice,0000FF,t\n',
            'Color list;\r\n;\r\nColour;HEX\r\n"A ""b"", c";#F00\r\n\r\nSea;#00f\r\n',
            'NAME\tHex\nA "b", c\t#ff0000\n# the other\nSea\t#0000ff\n'.encode("utf-16"),
            '| color | name |\n|---|---|\n| #ff0000 | A "b", c |\n| #0000ff | Sea |\n',
        ):
            with self.subTest(content):
                table = self.write("c.csv", content)
                self.assertEqual(self.parts("--colors", table, drawing="rrb/rrb"), expected)

    def test_what_a_palette_skips_is_named(self):
        self.saved("--colors", self.write("c.csv", "id,rgb,year\n1,ff0000,1950\n"))
        self.assertEqual(self.notes, "omino: c.csv:1: skipped the columns 'id', 'year'\n")

    def test_a_faulty_palette_is_refused_with_its_line(self):
        for content, words in (
            ("#ff0000\n#0000ff\n", "c.csv:1: there is no header with the column 'color'"),
            ("color\n", "c.csv:1: nothing is listed"),
            ("#ff0000,a\ncolor,name\n#0000ff,b\n", "c.csv:1: this could be a row"),
            ("rgb\n5131D\n", "c.csv:2:1: '5131D' is not a colour; write all six digits"),
            ("color,name\n,a\n", "c.csv:2: this row lacks its colour"),
            ('color,name\n#fff,"a\nb"\n', "c.csv:2:6: this quote is not closed"),
            (f"color,name\n#fff,{'a' * 64}\n", "c.csv:2:6: this name is too long"),
            ("color,bricklink\n#fff,white\n", "c.csv:2:6: 'white' is not BrickLink's number"),
            (
                "hex\n" + "".join(f"{i:06x}\n" for i in range(257)),
                "c.csv:258:1: there are too many",
            ),
        ):
            self.refuse(words, "--colors", self.write("c.csv", content))


class Stocks(InputTest):
    def test_a_stock_gives_the_colours_and_the_pieces(self):
        stock = self.stock(
            HEADER + f"RED,##/#.,,0.5\n{BLUE},2 \u00d7 1,1\nblue,1X2,1\nwhite,t,5,2\n"
        )
        self.assertEqual(
            self.parts(*stock, drawing="rrbbwww/r.bb.w."),
            [
                (BLUE, "2x1", "2", "1", "Blue"),
                (RED, "##/#.", "1", "0.5", "Red"),
                (WHITE, "T", "1", "2", "White"),
            ],
        )

    def test_rows_at_different_prices_stay_apart(self):
        mosaic = self.saved(*self.stock(HEADER + "red,1x1,,0.05\nred,1x1,2,0\n"), drawing="rrrrr")
        self.assertEqual(mosaic["price"], 0.15)

    def test_the_limits_on_pieces_hold_for_the_stock_s(self):
        stock = self.stock(HEADER + "red,1x2,,1\nred,1x1,,3\n")
        for options, price in (((), 1), (("--no-rotate",), 6), (("--forbid", "1x2"), 6)):
            self.assertEqual(self.saved(*stock, *options, drawing="rr")["price"], price)

    def test_rows_are_looked_up_in_the_pieces_and_the_palette(self):
        pieces = ("--pieces", self.write("pieces.txt", "Bar@0.25\n##\n\ndot@7\n#\n"))
        colors = ("--colors", self.write("c.csv", "color,name\n#c00000,Red\n#0000c0,Sea\n#fff,\n"))
        stock = self.stock(HEADER + "red,BAR\nsea,1x1\nred,T\nsea,2x2\nlime,dot\n#123456,dot\n")
        self.assertEqual(
            self.parts(*stock, *pieces, *colors, drawing="rrb"),
            [("#0000c0", "dot", "1", "7", "Sea"), ("#c00000", "Bar", "1", "0.25", "Red")],
        )
        self.assertEqual(len(json.loads(self.read("m.json"))["palette"]), 3)
        self.assertRegex(self.notes, r"\A.*:6: skipped 2 rows whose colour.*\n.*:4: .*piece.*\n\Z")

    def test_a_parts_list_reads_back_with_its_names(self):
        pieces = ("--pieces", self.write("pieces.txt", '-a "b", c\'@0.5\n##\n'))
        colors = self.write("c.csv", 'color,name\n#c00000,"=1;""2"""\n#00f,\'@sea\'\n#fff,310\n')
        parts = self.parts(*pieces, "--colors", colors)
        self.assertEqual([part[4] for part in parts], ["'@sea'", '\'=1;"2"', "310"])
        self.assertEqual(self.parts(*pieces, *self.stock(self.read("parts.csv"))), parts)

    def test_a_parts_list_of_tile_is_a_stock(self):
        options = ("--colors", 3, "--pieces", "1x2,2x2", "--parts", "old.csv")
        self.omino("tile", self.picture(), *options)
        self.assertEqual(self.parts("--stock", "old.csv"), self.parts())

    def test_a_parts_list_gives_prices_to_tile(self):
        parts = self.write("parts.csv", "piece;count;price\n1x2;9;0,25\n2x2;9;\n")
        self.assertEqual(self.json("tile", "2x2", "--pieces", parts)["price"], 0.5)

    def test_numbers_as_spreadsheets_write_them(self):
        for separator, count, price in (
            (",", '"1,200"', "$0.05"),
            (",", "1200.0", '"0,05"'),
            (";", "1.200", "0,05 €"),
            (";", "1200,00", "EUR 0,050"),
            ("\t", "1\u202f200", ".05"),
            (";", "1'200", "0.05 CHF"),
        ):
            rows = (("Qty", "Part", "Colour", "Price (each)"), (count, "1x1", "red", price))
            with self.subTest(rows[1]):
                stock = self.stock("".join(separator.join(row) + "\n" for row in rows))
                mosaic = self.saved(*stock, drawing="r")
                self.assertEqual((mosaic["price"], mosaic["left_over"][0]["count"]), (0.05, 1199))

    def test_joined_files_add_up(self):
        mosaic = self.saved(*self.stock(2 * (HEADER + "red,1x1,1,\n")), drawing="rrr")
        self.assertEqual(mosaic["missing"], 1)

    def test_what_could_be_misread_is_refused_with_its_line(self):
        for content, words in (
            (HEADER + "red,1x1,1,000\n", "s.csv:2:9: a comma may have split this number"),
            (HEADER + "red,1x1,1,200,\n", "s.csv:2:9: a comma may have split this number"),
            (HEADER + "red,1x1,5,0,05\n", "s.csv:2:13: this cell has no column"),
            (HEADER + "red,1x1,2.000\n", "s.csv:2:9: 2.000 could have decimals or thousands"),
            (HEADER + 'red,1x1,5,"1,250"\n', "1,250 could have decimals or thousands"),
            (HEADER + "red,1x1,5,5p\n", "'5p' is not a price"),
            (HEADER + "red,1x1,5,$1\nblue,1x1,5,€1\n", "s.csv:3:12: this price is in €"),
            (HEADER + "red,1x1,many\n", "leave it blank for no limit"),
            (HEADER + "red,1x1,2.5\n", "'2.5' is not a count"),
            (HEADER + "red,3024,5\n", "s.csv:2:5: '3024' is no built-in piece"),
            (HEADER + "red,s.csv,5\n", "'s.csv' is no built-in piece"),
            (HEADER + "red,trominoes,5\n", "is several pieces"),
            (HEADER + "red,,5\n", "s.csv:2: this row lacks its piece"),
            (HEADER + "Total,1x1,5\n", "s.csv:2:1: 'Total' is not a colour"),
            ("color piece count price\nred 1x1   2\n", "s.csv:2: spaces cannot show"),
            ("Mine\ncolor,piece\nred,1x1\n", "s.csv:2: there is no header with the column 'count'"),
            ("color,piece,count,count\nred,1x1,1,2\n", "two columns are called 'count'"),
            (HEADER + "".join(f"red,1x1,1,{i}\n" for i in range(32769)), "32,768 different parts"),
        ):
            self.refuse(words, *self.stock(content))

    def test_a_stock_that_does_not_go_with_the_options_is_refused(self):
        stock = self.stock(HEADER + "red,1x1\n")
        self.refuse("no row has one of the --colors", *stock, "--colors", "blue")
        self.refuse("no row has one of the --pieces", *stock, "--pieces", "T")
        stock = self.stock(HEADER + "red,brick\n")
        self.refuse("s.csv:2:5: 'brick' is not among the --pieces", *stock, "--pieces", "T")
