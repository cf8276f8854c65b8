"""Every text input, as editors, spreadsheets and Python save it, gives the clean file's result."""

import re

from support.command import CommandTest

GRID = [[0, 1, 1, 0], [1, 1, 1, 0], [0, 1, 0, 0]]
BOARD = [[0, 0, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 1, 1, 1, 1, 0]]
HOOK = [[1, 0], [1, 0], [1, 1]]
TEE = [[0, 1, 0], [1, 1, 1]]
COUNTS = [1, 2, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 2]
FEATURES = [
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
]
WEIGHTS = [-4.5, 3.5, -3.25, -9.0, -8.0, -3.5]

EDITORS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: f"\n \n{text}\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no last line break": str.rstrip,
    "other case": str.swapcase,
    "comment": lambda text: "# made on Monday\n" + text,
    "comment block": lambda text: "#\n# made on Monday\n#\n# by hand\n#\n" + text,
    "banner": lambda text: "#########\n# draft #\n#########\n\n" + text,
}


def table(rows, marks="01", between=""):
    return "".join(between.join(marks[cell] for cell in row) + "\n" for row in rows)


def labelled(rows, header, first=0, between=",", marks="01"):
    lines = table(rows, marks, between).splitlines()
    return header + "\n" + "".join(f"{y}{between}{line}\n" for y, line in enumerate(lines, first))


def pandas_forms(rows, marks="01"):
    numbers = ",".join(map(str, range(len(rows[0]))))
    names = ",".join("xyzabcdefg"[: len(rows[0])])
    printed = "   " + names.replace(",", "  ")
    return {
        "pandas": labelled(rows, f",{numbers}", marks=marks),
        "named index": labelled(rows, f"id,{names}", marks=marks),
        "named index over numbers": labelled(rows, f"index,{numbers}", marks=marks),
        "index from 1": labelled(rows, f"row,{names}", 1, marks=marks),
        "read and saved again": labelled(rows, f"Unnamed: 0,{numbers}", marks=marks),
        "print(df)": labelled(rows, printed, between="  ", marks=marks),
        "print(df), named index": labelled(rows, f"{printed}\nid", between="  ", marks=marks),
        "a title over a header": "Mine,,\n,,\n" + labelled(rows, f"id,{names}", marks=marks),
        "ordinals": labelled(
            rows, "id" + "".join(f",{x}th" for x in range(len(rows[0]))), marks=marks
        ),
        "a blank line under a header": labelled(rows, f"id,{names}\n", marks=marks),
        "a comment under a header": labelled(rows, f"id,{names}\n# by hand", marks=marks),
        "short names": f"{names}\n{table(rows, marks, ',')}",
        "savetxt's header": f"# {names}\n{table(rows, marks, ',')}",
    }


def grid_forms(rows):
    columns = "".join(f",{x}" for x in range(len(rows[0])))
    truths = ["False", "True"]
    return pandas_forms(rows) | {
        "numbers over truth values": f"{columns[1:]}\n{table(rows, truths, ',')}",
        "an index beside floats": labelled(rows, "", marks=["0.0", "1.0"]),
        "tuples": str([tuple(row) for row in rows]),
        "strings": f"rows = {table(rows, '.#').split()}",
        "numpy's scalars": re.sub(r"\d", r"np.int64(\g<0>)", str(rows)),
        "title": "My first try\n" + table(rows),
        "an underlined title": "Heart\n=====\n" + table(rows),
        "a title like a header": "My first try\n" + table(rows, between=" "),
        "drawing": table(rows, ".#"),
        "drawing in small letters": table(rows, "_x"),
        "commas": table(rows, between=","),
        "semicolons": table(rows, between=";"),
        "tabs": table(rows, between="\t"),
        "quotes": table(rows, ['"0"', '"1"'], ","),
        "blank cells": table(rows, ["", "1"], ","),
        "truth values": table(rows, ["FALSE", "TRUE"], ";"),
        "floats": table(rows, ["0.0", "1.0"], ","),
        "named columns": columns.replace(",", ",V")[1:] + "\n" + table(rows, between=","),
        "savetxt": table(rows, [f"{0:.18e}", f"{1:.18e}"], " "),
        "print(array)": "[[" + table(rows, between=" ").strip().replace("\n", "]\n [") + "]]\n",
        "Python": f"target = {rows}\n",
    }


def indexed(values, between):
    return "".join(f"{i}{between}{value}\n" for i, value in enumerate(values))


def keyed_forms(keys, values):
    """Out of order, so that only the keys can place the values."""
    pairs = dict(reversed(list(zip(keys, values, strict=True))))
    return {
        "dictionary": f"given = {pairs}",
        "a column with keys": "key,value\n" + "".join(f"{k},{v}\n" for k, v in pairs.items()),
        "gaps and margins": "key,value,\n" + "".join(f"{k},{v},\n,,\n" for k, v in pairs.items()),
        "a row with keys": f",{','.join(map(str, pairs))}\n0,{','.join(map(str, pairs.values()))}",
    }


def list_forms(values):
    words = [str(value) for value in values]
    blank_row = "," * (len(words) - 1) + "\n"
    return {
        "title": "My first try\n" + " ".join(words),
        **{
            title: f"{title}\n{','.join(words)}"
            for title in ("Run 2024-01-05", "Mine v1.0", "Set 12", "Tetris list", "List\n----")
        },
        "semicolons": ";".join(words),
        "quotes": ",".join(f'"{word}"' for word in words),
        "a spreadsheet's title": f"My first try{blank_row}{blank_row}{','.join(words)}",
        "a column": "\n".join(words),
        "print(array)": f"[{' '.join(words)}]",
        "Python": f"values = {list(values)}",
        "a tuple": f"values = {tuple(values)}",
        "a named column": "list\n" + "\n".join(words),
        "pandas": ",0\n" + indexed(words, ","),
        "named index": "id\tvalue\n" + indexed(words, "\t"),
        "an index alone": indexed(words, ","),
        "print(series)": indexed(words, "    ") + "dtype: object\n",
        "a row of a frame": f",{','.join(map(str, range(len(words))))}\n0,{','.join(words)}",
    }


def number_forms(values):
    return list_forms(values) | {
        "floats": ",".join(f"{value:.2f}" for value in values),
        "savetxt": "".join(f"{value:.18e}\n" for value in values),
        "numpy's repr": f"array({values})",
        "decimal commas": ";0\n" + indexed(values, ";").replace(".", ","),
        "blank cells": ",".join(str(value or "") for value in values),
    }


class SavedForms(CommandTest):
    def assert_same_result(self, clean, forms, *arguments):
        expected = self.result_for(clean, arguments)
        for name, content in ({n: save(clean) for n, save in EDITORS.items()} | forms).items():
            with self.subTest(name):
                self.assertEqual(self.result_for(content, arguments), expected)

    def result_for(self, content, arguments):
        result = self.json(*arguments, self.write("input", content))
        return {key: value for key, value in result.items() if "second" not in key}

    def test_targets(self):
        trimmed = "".join(
            line.rstrip() + "\n" for line in table([[1] * 4, *GRID], " #").split("\n")
        )
        self.assert_same_result(table(GRID), grid_forms(GRID), "tile")
        self.assert_same_result(table([[1] * 4, *GRID]), {"trimmed": trimmed}, "tile")

    def test_pieces(self):
        for piece in HOOK, TEE:
            forms = grid_forms(piece) | {"a remark": "(draft)\n" + table(piece)}
            self.assert_same_result(table(piece), forms, "count", "4x4", "--pieces")

    def test_pieces_of_nineteen_numbers_are_no_inventory(self):
        arguments = ("count", "6x4", "--pieces")
        three = "hook:\n1,1,1\n1,0,0\n1,0,0\n\n1,1,1\n0,1,0\n\n1,1\n1,1\n"
        drawn = "hook:\n###\n#..\n#..\n\n###\n.#.\n\n##\n##\n"
        self.assert_same_result(drawn, {"commas": three}, *arguments)
        tall = [[1, 1, 1], [1, 0, 0], [1, 0, 0], [1, 0, 0]]
        printed = labelled(tall, "   0  1  2", between="  ")
        tabs = labelled(tall, "\t0\t1\t2", between="\t")
        self.assert_same_result(table(tall), {"print(df)": printed, "tabs": tabs}, *arguments)

    def test_several_pieces_from_a_spreadsheet(self):
        clean = "7:2\n##\n#.\n\n8:\n###\n"
        forms = {
            "semicolons": "7:2;;\n1;1;\n1;;\n;;\n8:;;\n1;1;1\n",
            "quotes": '"7:2",,\n1,1,0\n1,0,0\n,,\n"8:",,\n1,1,1\n',
            "a dated title": "Saved 2024-01-05 12:00\n\n" + clean,
            "an underlined title": "Mine\n====\n" + clean,
            "headings that stand apart": clean.replace(":2\n", ":2\n\n").replace(":\n", ":\n\n"),
        }
        self.assert_same_result(clean, forms, "tile", "5x4", "--pieces")

    def test_an_inventory_may_start_and_end_with_blank_cells(self):
        counts = [0, *COUNTS[1:-2], 0, 0]
        forms = {mark: mark.join(str(count or "") for count in counts) for mark in ",;\t"}
        self.assert_same_result(" ".join(map(str, counts)), forms, "tile", "6x6", "--pieces")

    def test_a_board_drawn_with_spaces_keeps_its_empty_columns(self):
        arguments = ("suggest", "--rules", "guideline", "--queue", "O", "--board")
        for clean in "##........\n###.####..\n", "..####....\n":
            forms = {"spaces": clean.replace(".", " ")}
            self.assert_same_result(clean, forms, *arguments)
            self.assert_same_result(clean, forms, arguments[0], "--size", "10x20", *arguments[1:])

    def test_an_index_of_two_rows_is_no_column_of_cells(self):
        titles = {title: f"{title}\n{table(TEE, between=' ')}" for title in ("Level 1", "Row 1 2")}
        self.assert_same_result(table(TEE), grid_forms(TEE) | titles, "tile")

    def test_tilings(self):
        rows = [[0, 1, 2, 3]] * 4  # each looks like a header
        clean = table(rows, "0123", ",")
        forms = pandas_forms(rows, "0123") | {
            "a header alone": "0,1,2,3\n" + clean,
            "an index alone": labelled(rows, "", marks="0123"),
            "blank rows": f"Mine,,,\n,,,\n{clean},,,\n",
            "a margin": clean.replace("\n", ",\n"),
            "savetxt's footer": clean + "# the end\n",
        }
        self.assert_same_result(clean, forms, "check", "4x4")

    def test_patterns(self):
        forms = {"title": "My queues\nI,[OJ]!\nJ,[IJ]!", "quotes": '"I,[OJ]!"\n"J,[IJ]!"'}
        arguments = ("pc", "######..../######....", "--lines", 2, "--queue")
        self.assert_same_result("I,[OJ]!\nJ,[IJ]!\n", forms, *arguments)

    def test_inventories(self):
        forms = number_forms(COUNTS) | keyed_forms(range(1, 20), COUNTS)
        forms["a header alone"] = "\n".join(map(str, [0, *COUNTS]))
        forms["counts first"] = "Count,note,ID\n" + "".join(
            f"{count or ''},spare,{i}\n" for i, count in enumerate(COUNTS, 1)
        )
        rows = COUNTS[:7], COUNTS[7:13], COUNTS[13:]
        forms["wrapped"] = "\n".join(" ".join(map(str, row)) for row in rows)
        forms["print(floats)"] = f"[{'. '.join(map(str, COUNTS))}.]"
        clean = " ".join(map(str, COUNTS)) + "\n"
        self.assert_same_result(clean, forms, "count", "4x4", "--pieces")

    def test_jets(self):
        jets = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"
        forms = {
            "title": f"Day 17\n{jets}",
            "quotes": f'"{jets}"',
            "two lines": f"{jets[:9]}\n{jets[9:]}",
            "Python": f"jets = '{jets}'",
        }
        lists = list_forms(jets)
        del lists["title"]  # spaces split no jets
        self.assert_same_result(jets + "\n", lists | forms, "tower")

    def test_boards(self):
        arguments = ("suggest", "--rules", "guideline", "--queue", "TI", "--board")
        self.assert_same_result(table(BOARD), grid_forms(BOARD), *arguments)

    def test_queues(self):
        arguments = ("eval", "--rules", "simple", "--size", "4x8", "--queue-file")
        self.assert_same_result("IOOLJSZT\n", list_forms("IOOLJSZT"), *arguments)

    def test_weights(self):
        arguments = ("eval", "--rules", "simple", "--size", "6x6", "--games", 3, "--agent")
        forms = number_forms(WEIGHTS) | keyed_forms(FEATURES, WEIGHTS)
        self.assert_same_result(" ".join(map(str, WEIGHTS)) + "\n", forms, *arguments)

    def test_a_folder_is_no_target(self):
        for folder in ".", "./", "../", self.folder:
            self.assert_refused("it is a folder; a target is a file", "tile", folder)

    def test_what_is_ambiguous_is_refused_with_its_line(self):
        page = "<!DOCTYPE html>\n<html><body>Please log in</body></html>\n"
        for command, content, words in (
            ("tile", "0110\n011\n0110\n", "input:2: this row has 3 cells"),
            ("tile", "0110\n0170\n", "input:2:3: '7'"),
            ("tile", "[[0 1 ... 1 0]\n [1 1 ... 0 0]]\n", "input:1:7: "),
            ("tower", page, "web page"),
            ("tile", "0110 # top row\n1111\n", "input:1: this could be a row"),
            ("tile", "1,1,0,first row\n0,1,1\n", "input:1: this could be a row"),
            ("tile", "..#..\n##### # roof\n.###.\n", "input:2:9: 'r' is not a cell"),
            ("tile", ".##.\n#### floor\n", "input:2:6: 'f' is not a cell"),
            ("tile", "# Heart\n#\n.#.#.\n#####\n", "input:2: this could be a row"),
            ("tile 4x4 --pieces", "long:\n#### bar\n#...\n", "input:2: this could be a row"),
            ("fumen", "##....#### top\n###...####\n", "input:1:14: 'p' is no cell"),
            ("eval --rules simple --agent", "\u22121" + "\n1" * 6, "input:1:1: "),
            ("tile", ",0,1\n1,1,0\n0,1,1\n", "input:1: this could be a header"),
            ("tile", "row,col\n0,0\n0,1\n1,1\n", "input:1: this could be a header with an index"),
            ("tile", "a,b,id\n1,1,0\n1,1,1\n", "input:1: an index stands among"),
            ("tile", "O,X,O\nX,X,X\n", "input:1:3: 'X' is mixed with the 'O'"),
            ("tile 4x4 --pieces", "X O\nX X\n", "input:1:3: 'O' is mixed with the 'X'"),
            ("tile", "X,O,X\n,X,\n", "input:1:3: 'O' is mixed with the 'X'"),
            ("tile 4x4 --pieces", "Version: 2\n\n##\n#.\n", "input:1: this could be a title or"),
            ("tile", "1,1,1\n2,0,1\n", "input:2:1: '2'"),
            ("tile", "1,2\n1,1\n0,1\n", "input:1: '1,2' is neither a row"),
            ("tower", "Day 17 input: >><\n<<>\n", "input:1:1: "),
            ("eval --rules simple --queue-file", "Queue: TIOL\nSZJ\n", "input:1:1: "),
            ("eval --rules simple --queue-file", "The queue TIOL\nSZJ\n", "input:1:2: "),
            ("eval --rules simple --agent", "The weights are 1 2" + "\n1" * 6, "input:1:1: "),
            ("eval --rules simple --agent", "\t1" * 6, "input:1: the first cell is blank"),
            ("tile", "x,y\n0,0\n1,0\n2,0\n", "input:4:1: '2'"),
            ("tile 4x4 --pieces", "id,n\n1,1\n2,1\n", "input:3: this could be an inventory"),
            ("tile", "a,b\nn/a,1\n1,1\n", "input:2:1: 'n/a'"),
            ("eval --rules simple --agent", "1," * 6 + "#N/A,1", "input:1:13: '#N/A' is not a"),
            ("eval --rules simple --agent", "1\n" * 6 + "#N/A\n1", "input:7:1: '#N/A' is not a"),
            ("tile 4x4 --pieces", "id,count\n,2\n3,4\n", "input:2"),
            ("eval --rules simple --agent", "holes,many\nwells,-1\n", "input:1: the weight of"),
            ("perft T --board", ",,S,S,Z,,,,,\n1,1,1,,1,1,1,1,1,1\n", "input:1: the cells are"),
            ("pc ######.... --lines 1 --queue", "['I', 'O']", "input:1:1: this could be a set"),
            ("eval --rules simple --queue-file", ",0\n1,T\n0,I\n", "input:3:1: the index has 0"),
            ("eval --rules simple --agent", "0" + "\n1" * 6, "input:1: this could be a weight"),
            ("eval --rules simple --agent", "1\n1,5" + "\n1" * 4, "input:2:2: write decimals"),
            ("eval --rules simple --agent", "1, 1,5 1 1 1 1", "input:1:5: write decimals"),
            ("eval --rules simple --agent", "2024\n1 1 1 1 1 1", "input:1: this could be a weight"),
            ("eval --rules simple --agent", "nan" + "\n1" * 6, "the weight of landing_height"),
            ("eval --rules simple --agent", "1\n" + "\n1" * 5, "input:2: this blank line"),
            ("eval --rules simple --agent", ",1" * 6, "input:1: the first cell is blank"),
            ("eval --rules simple --agent", "holes,lines,wells\n1,1,1", "input:1:7: there is no"),
            ("eval --rules simple --agent", "height -1" + "\n1" * 6, "input:1:1: "),
        ):
            with self.subTest(content):
                self.assert_refused(words, *command.split(), self.write("input", content))
