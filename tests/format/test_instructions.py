"""The instructions in HTML."""

import json
import random
import re
from collections import Counter
from html.parser import HTMLParser
from xml.etree import ElementTree

from support.command import CommandTest
from support.pictures import RGBA, paint, png

COLORS = {"r": (200, 0, 0, 255), "k": (0, 0, 0, 255), "w": (255, 255, 255, 255), ".": (0, 0, 0, 0)}
TIMES = " \N{MULTIPLICATION SIGN} "
PALETTE = "color,name\n#c80000,Red\n#000000,Black\n#ffffff,White\n"


class Parser(HTMLParser):
    """Builds a tree, and insists that every element is closed."""

    def __init__(self):
        super().__init__()
        self.builder = ElementTree.TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        if tag == "meta":
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


def words(element):
    return "".join(element.itertext()).strip()


def section_parts(section):
    """Counts by symbol and piece."""
    return Counter(
        {
            (line.findtext("svg/text"), words(lot).partition(TIMES)[2]): int(lot.findtext("b"))
            for line in section.iter("li")
            for lot in line.iter("i")
        }
    )


def rows_of(page, name):
    """The cells of each row of the tables, after the words of its caption."""
    return [
        [*map(words, table.findall("caption")), *map(words, row)]
        for table in page.findall(f".//div[@id='{name}']//table")
        for row in table.findall("tbody/tr")
    ]


class Instructions(CommandTest):
    def page(self, *arguments):
        self.omino(*arguments, "-o", "out.html")
        parser = Parser()
        parser.feed(self.read("out.html"))
        return parser.builder.close()

    def mosaic(self, drawing, *more, palette=PALETTE):
        self.write("in.png", png(paint(drawing, COLORS), RGBA))
        self.write("palette.csv", palette)
        return self.page("mosaic", "in.png", "--colors", "palette.csv", "--work", "1e5", *more)

    def test_a_piece_belongs_to_the_section_of_its_first_cell(self):
        page = self.page("tile", "40x20", "--pieces", "S,Z,T,L", "--work=1e5", "-o", "out.json")
        saved, expected, visitors = json.loads(self.read("out.json")), {}, Counter()
        for index, x, y in saved["placements"]:
            name, drawing = saved["shapes"][index].values()
            places = [
                ((y + down) // 16, (x + across) // 16)
                for down, row in enumerate(drawing.split("/"))
                for across, mark in enumerate(row)
                if mark == "#"
            ]
            expected.setdefault(places[0], Counter())[name, name] += 1
            visitors.update(set(places) - {places[0]})
        self.assertEqual(len(expected), 6)
        for place, section in zip(sorted(expected), page.iter("section"), strict=True):
            self.assertEqual(section_parts(section), expected[place])
            symbols = [text.text for text in section.find(".//g[@class='labels']")]
            self.assertCountEqual(symbols, [name for name, _ in expected[place].elements()])
            self.assertEqual(len(section.find(".//g[@class='own']")), len(symbols))
            self.assertEqual(len(section.find(".//g[@class='others']")), visitors[place])

    def test_the_sections_add_up_to_the_parts(self):
        choose = random.Random(1).choice
        rows = ["".join(choose("rkw") * 5 for _ in range(7)) for _ in range(6)]
        page = self.mosaic("/".join(row for row in rows for _ in range(3)), "--parts", "parts.csv")
        total = sum(map(section_parts, page.iter("section")), Counter())
        listed = {(color[0], piece): int(n) for color, piece, n, *_ in rows_of(page, "used")}
        self.assertEqual(total, listed)
        self.assertEqual(len(listed), len(self.read("parts.csv").splitlines()) - 1)
        facts = [words(fact) for fact in page.iter("dd")]
        self.assertEqual(
            facts[:4], [f"35{TIMES}18", f"28.0{TIMES}14.4 cm", str(total.total()), "3"]
        )

    def test_empty_sections_are_skipped(self):
        page = self.mosaic("k" + "." * 31 + "w")
        headings = [words(section.find("h2")) for section in page.iter("section")]
        self.assertEqual(headings[1:], ["Section 2 rows 1 to 1, columns 33 to 33, 1 piece"])
        self.assertEqual([words(link) for link in page.iter("a")], ["1", "2"])
        inks = [text.get("fill") for text in page.findall(".//g[@class='labels']/text")]
        self.assertEqual(inks, ["#fff", None])

    def test_prices_and_what_is_lacking(self):
        self.write("stock.csv", "color,piece,count,price\nRed,1x2,2,0.035\n")
        page = self.mosaic("rr.rr.rr", "--stock", "stock.csv")
        self.assertEqual(rows_of(page, "used"), [["1Red", "1x2", "2", "0.035", "0.070"]])
        self.assertEqual([row[:3] for row in rows_of(page, "lacking")], [["1Red", "1x2", "1"]])
        self.assertIn("2 pieces, at a price of 0.070", words(page))

    def test_names_stay_text_and_nothing_is_loaded(self):
        color, piece = "</svg><script>go()</script>&amp;", '<img src="a" onerror=go()>'
        self.write("pieces", f"{piece}:\n##\n")
        page = self.mosaic("rr", "--pieces", "pieces", palette=f"color,name\n#c80000,{color}\n")
        self.assertEqual(rows_of(page, "used"), [["1" + color, piece, "1"]])
        self.assertEqual(section_parts(page.find(".//section")), {("1", piece): 1})
        self.assertFalse({e.tag for e in page.iter()} & {"script", "img", "link"})
        links = re.findall(r'(?:href="|src="|url\()(.)', self.read("out.html"))
        self.assertEqual(set(links), {"#"})

    def test_long_names_get_numbers_and_short_ones_stay_text(self):
        for name, symbol in ("<&>", "<&>"), ("plank", "1"):
            self.write("pieces", f"{name}:\n##\n")
            section = self.page("tile", "2x1", "--pieces", "pieces").find(".//section")
            self.assertEqual(section_parts(section), {(symbol, name): 1})

    def test_the_largest_pieces_and_none_at_all(self):
        for target, pieces, sections in ("64x64", "1x64", 4), ("1x1", "O", 0):
            page = self.page("tile", target, "--pieces", pieces, "--work", "1e5")
            self.assertEqual(len(page.findall(".//section")), sections)
            self.assertEqual(words(page.find(".//dd")), target.replace("x", TIMES))

    def test_a_large_picture_shows_its_colours_alone(self):
        whole = self.mosaic("rk" * 65).find(".//svg[@class='whole']")
        found = [(path.get("fill"), path.get("d").count("M")) for path in whole.iter("path")]
        self.assertEqual(found, [("#c80000", 65), ("#000000", 65)])

    def test_refusals(self):
        self.assert_refused("the limit is 2,048", "count", "1025x512", "-o", "a.html")
        self.assert_refused("for one tiling", "count", "4x4", "--list", "2", "-o", "a.html")
        self.omino("count", "4x4", "--list", "2", "-o", "%d.html")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["1.html", "2.html"])
