"""Every text input, as editors, spreadsheets and Python save it, gives the clean file's result."""

from support.command import CommandTest

GRID = [[0, 1, 1, 0], [1, 1, 1, 0], [0, 1, 0, 0]]
BOARD = [[0, 0, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 1, 1, 1, 1, 0]]
HOOK = [[1, 0], [1, 0], [1, 1]]
COUNTS = [1, 2, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 2]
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


def grid_forms(rows):
    columns = "".join(f",{x}" for x in range(len(rows[0])))
    with_index = (f"{y},{table([row], between=',')}" for y, row in enumerate(rows))
    return {
        "title": "My first try\n" + table(rows),
        "drawing": table(rows, ".#"),
        "drawing in small letters": table(rows, "_x"),
        "commas": table(rows, between=","),
        "semicolons": table(rows, between=";"),
        "tabs": table(rows, between="\t"),
        "quotes": table(rows, ['"0"', '"1"'], ","),
        "blank cells": table(rows, ["", "1"], ","),
        "truth values": table(rows, ["FALSE", "TRUE"], ";"),
        "floats": table(rows, ["0.0", "1.0"], ","),
        "pandas": f"{columns}\n{''.join(with_index)}",
        "named columns": columns.replace(",", ",V")[1:] + "\n" + table(rows, between=","),
        "savetxt": table(rows, [f"{0:.18e}", f"{1:.18e}"], " "),
        "print(array)": "[[" + table(rows, between=" ").strip().replace("\n", "]\n [") + "]]\n",
        "Python": f"target = {rows}\n",
    }


def list_forms(values):
    words = [str(value) for value in values]
    return {
        "title": "My first try\n" + " ".join(words),
        "semicolons": ";".join(words),
        "quotes": ",".join(f'"{word}"' for word in words),
        "a column": "\n".join(words),
        "print(array)": f"[{' '.join(words)}]",
        "Python": f"values = {list(values)}",
    }


def number_forms(values):
    return list_forms(values) | {
        "floats": ",".join(f"{value:.2f}" for value in values),
        "savetxt": "".join(f"{value:.18e}\n" for value in values),
        "numpy's repr": f"array({values})",
        "pandas": ",0\n" + "".join(f"{i},{value}\n" for i, value in enumerate(values)),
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
        forms = grid_forms(HOOK)
        del forms["named columns"]  # refused: it could be a NAME:COUNT with a slip
        self.assert_same_result(table(HOOK), forms, "count", "4x4", "--pieces")

    def test_inventories(self):
        forms = number_forms(COUNTS) | {"dictionary": f"limit = {dict(enumerate(COUNTS, 1))}"}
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
        self.assert_same_result(jets + "\n", forms, "tower")

    def test_boards(self):
        arguments = ("suggest", "--rules", "guideline", "--queue", "TI", "--board")
        self.assert_same_result(table(BOARD), grid_forms(BOARD), *arguments)

    def test_queues(self):
        arguments = ("eval", "--rules", "simple", "--size", "4x8", "--queue-file")
        self.assert_same_result("IOOLJSZT\n", list_forms("IOOLJSZT"), *arguments)

    def test_weights(self):
        arguments = ("eval", "--rules", "simple", "--size", "6x6", "--games", 3, "--agent")
        self.assert_same_result(
            " ".join(map(str, WEIGHTS)) + "\n", number_forms(WEIGHTS), *arguments
        )

    def test_what_is_ambiguous_is_refused_with_its_line(self):
        page = "<!DOCTYPE html>\n<html><body>Please log in</body></html>\n"
        for command, content, words in (
            ("tile", "0110\n011\n0110\n", "input:2: this row has 3 cells"),
            ("tile", "0110\n0170\n", "input:2:3: '7'"),
            ("tile", "[[0 1 ... 1 0]\n [1 1 ... 0 0]]\n", "input:1:7: "),
            ("tower", page, "web page"),
            ("tile", "0110 # top row\n1111\n", "input:1: this could be a row"),
            ("tile", "1,1,0,first row\n0,1,1\n", "input:1: this could be a row"),
            ("tile", "..#..\n##### # roof\n.###.\n", "input:2: this could be a row"),
            ("tile", ".##.\n#### floor\n", "input:2: this could be a row"),
            ("tile", "# Heart\n#\n.#.#.\n#####\n", "input:2: this could be a row"),
            ("tile 4x4 --pieces", "long:\n#### bar\n#...\n", "input:2: this could be a row"),
            ("fumen", "##....#### top\n###...####\n", "input:1: this could be a row"),
            ("eval --rules simple --agent", "\u22121" + "\n1" * 6, "input:1:1: "),
            ("eval --rules simple --agent", "height -1" + "\n1" * 6, "input:1:1: "),
        ):
            with self.subTest(content):
                self.assert_refused(words, *command.split(), self.write("input", content))
