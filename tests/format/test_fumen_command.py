"""omino fumen, against the npm package tetris-fumen.

data/format/fumens.jsonl is what `fumen_oracle.js PACKAGE write 50` prints with version 1.1.3. With
TETRIS_FUMEN set to the folder of that package, the test also runs the package itself.
"""

import json
import os
import subprocess
import unittest
from pathlib import Path
from urllib.parse import quote

from support.command import DATA, CommandTest

PACKAGE = os.environ.get("TETRIS_FUMEN")
STACK = "v115@9gB8HeC8FeD8EeF8EeA8JeAgH"
OLD = "v110@neC3wbVeI7eBpeBTgb"
NEW = "v115@bhC8QeVQJvhBpoBTKe"
QUIZ = "v115@vhE1OYdAFLDmClcJSAVDEHBEooRBPoAVBU+bSATDsJ?EEBAAAzqBSxBRmBAAA"
ROWS = ["XX........", "XXX......X", "XXX.....XX", "XXXX.....X"]


def oracle(*arguments, stdin=""):
    command = ["node", Path(__file__).with_name("fumen_oracle.js"), PACKAGE, *arguments]
    output = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


class FumenTest(CommandTest):
    def assert_agrees(self, cases):
        """We read the pages that the package reads, and write them as the same text."""
        for case in cases:
            result = self.json("fumen", case["fumen"])
            self.assertEqual({key: result[key] for key in case}, case)

    def test_stored_fumens_are_read_and_written_as_the_package_does(self):
        lines = (DATA / "format/fumens.jsonl").read_text("utf-8").splitlines()
        cases = [json.loads(line) for line in lines]
        pieces = [page["piece"] for case in cases for page in case["pages"] if page["piece"]]
        self.assertEqual(len({(piece["type"], piece["orientation"]) for piece in pieces}), 28)
        self.assert_agrees(cases)

    @unittest.skipUnless(PACKAGE, "TETRIS_FUMEN is not set")
    def test_live_against_the_package(self):
        self.assert_agrees(oracle("write", "1000"))
        solutions = self.json("pc", STACK, "--queue", "*p7", "--list", 200)["solutions"]
        self.assert_agrees(oracle("read", stdin="\n".join(each["fumen"] for each in solutions)))

    def test_a_fumen_is_found_as_people_paste_it(self):
        slashed = self.json("fumen", "/".join(ROWS), "--comment", "IJLOSTZ ?? ~~~ " * 3)["fumen"]
        self.assertRegex(slashed, r"\?.*[/+]|[/+].*\?")
        for pasted in (
            f"https://fumen.example/?{slashed}",
            f"https://fumen.example/mobile/#?d={slashed}&lng=en",
            f"https://fumen.example/?{slashed}#english.js",
            f"https://fumen.example/?data={quote(slashed, safe='')}",
            f"[my opener](https://fumen.example/?{slashed})",
            f'"{slashed}"',
            f"`{slashed}`",
            f"**{slashed}**",
            f"Try {slashed}.",
            f"Setup #2: {slashed}, which I like",
            f"{slashed} is my opener",
            f"{slashed} # was {STACK}",
            f"[{slashed}](https://fumen.example/?{slashed})",
            f"# {STACK}\n#{STACK}\n// {STACK}\n{slashed}\nThanks",
            slashed.replace("v115", "m115"),
            slashed.replace("v115", "d115").replace("?", ""),
            self.write("wrapped.txt", "\ufeff" + slashed.replace("?", "\r\n") + "\r\n"),
        ):
            self.assertEqual(self.json("fumen", pasted)["fumen"], slashed, pasted)

    def test_damage_is_refused_with_its_position(self):
        for fumen, words in (
            (STACK[:-2], "input:1:29: the fumen is cut short in the piece of page 1"),
            (STACK[:12], "input:1:13: the fumen is cut short in the field"),
            ("v115@", "input:1:6: the fumen is cut short"),
            ("v115@vhBVQJ", "input:1:12: the fumen is cut short in the piece of page 2"),
            ("v115@vhAAgWCAou", "cut short in the comment"),
            ("v115@9gB8H!C8", "input:1:11: the fumen is damaged: '!' is none"),
            ("v115@9gvhAAgH", "input:1:8: the fumen is damaged: page 1 has more cells"),
            ("v115@AAuhAgH", "input:1:6: the fumen is damaged: page 1 has a cell of no colour"),
            ("v115@vhABAA", "input:1:9: the fumen is damaged: page 1 has its piece outside"),
            ("v115@vhAA//", "input:1:9: the fumen is damaged: page 1 has flags"),
            ("v115@vhAAgWCA/////", "input:1:14: the fumen is damaged: page 1 has a comment"),
            ("v105@7eAA4G", "version 105"),
            (STACK + "...", "input:1:31: the fumen is damaged: '.'"),
            (STACK + " vhAA", "cut short in the piece of page 2"),
        ):
            self.assert_refused(words, "fumen", fumen)
        self.assert_refused("--board:1:13", "perft", "T", "--board", STACK[:12])

    def test_version_110_has_two_rows_fewer(self):
        """The package reads the same pages from both."""
        self.assertEqual(self.json("fumen", OLD)["fumen"], NEW)

    def test_several_fumens_are_refused(self):
        for between, place in ("\n", "2:1"), ("\n\nNext:\n", "4:1"), (" ", "1:32"), (",", "1:32"):
            name = self.write("two.txt", f"{STACK}{between}v115@vhAAgH")
            for command in ("fumen",), ("perft", "T", "--board"):
                self.assert_refused(f"two.txt:{place}: there are several fumens", *command, name)

    def test_a_stray_line_is_noted_or_refused_and_never_cuts_off_pages(self):
        lines = ["v115@vhAVQJ", "vhAJkB", "vhA", "AAA"]
        clean = self.json("fumen", "".join(lines))["pages"]
        self.assertEqual(len(clean), 3)
        for stray in "# a note", "see below", "----":
            for at in range(len(lines) + 1):
                name = self.write("in", "\n".join([*lines[:at], stray, *lines[at:]]))
                result = self.omino("fumen", name, "--json", status=2 * (0 < at < len(lines)))
                if not result.returncode:
                    self.assertEqual(json.loads(result.stdout)["pages"], clean)
                    self.assertRegex(result.stderr, f"in:{at + 1}: skipped as .*'{stray}'")

    def test_a_quiz_moves_on_with_each_piece_that_locks(self):
        """The comments are those that the package reads."""
        result = self.json("fumen", QUIZ)
        comments = ["#Q=[](O)TIL;end", "#Q=[O](I)L;end", "#Q=[I](L);end", "#Q=[](I);end", "end"]
        self.assertEqual([page["comment"] for page in result["pages"]], comments)
        self.assertEqual(result["fumen"], QUIZ)

    def test_more_boards_than_a_fumen_has_pages_are_refused(self):
        name = self.write("many.txt", "X.........\n\n" * 1_000_001)
        self.assert_refused("many.txt:2000001: a fumen may have 1,000,000 pages", "fumen", name)

    def test_comments_apart_from_the_boards_make_no_pages(self):
        name = self.write("in", f"# {STACK}\n\n{ROWS[0]}\n\n# next\n\n{ROWS[1]}\n\n# end\n")
        result = self.omino("fumen", name, "--json")
        pages = json.loads(result.stdout)["pages"]
        self.assertEqual([page["rows"] for page in pages], [ROWS[:1], ROWS[1:2]])
        self.assertIn("in:9: skipped as a comment", result.stderr)

    def test_boards_become_pages(self):
        self.assertEqual(self.omino("fumen", "/".join(ROWS)).stdout, STACK + "\n")
        boards = self.write("boards.txt", "tt#.......\n\n\nIIII......\nXXXXXXXXXX\n")
        fumen = self.omino("fumen", boards, "--comment", "one", "--comment", "二").stdout
        pages = [(page["rows"], page["comment"]) for page in self.json("fumen", fumen)["pages"]]
        self.assertEqual(pages, [(["TTX......."], "one"), (["IIII......", "X" * 10], "二")])
        self.assert_refused("more comments", "fumen", ROWS[0], "--comment", "a", "--comment", "b")
        self.assert_refused("4 cells, but the board is 10 wide", "fumen", "##..")

    def test_pages_are_drawn_and_chosen(self):
        text = self.omino("fumen", "v115@vhBVQJJkB", "--page", 2).stdout
        self.assertEqual((text.count("Page"), text.count(" I "), text.count(" T ")), (1, 4, 4))
        self.assert_refused("no page 3", "fumen", "v115@vhBVQJJkB", "--page", 3)

    def test_a_comment_cannot_steer_the_terminal(self):
        fumen = self.omino("fumen", ROWS[0], "--comment", "a\x1b[2Jb\x9bc").stdout
        self.assertIn("Page 1 of 1: a?[2Jb?c\n", self.omino("fumen", fumen).stdout)
