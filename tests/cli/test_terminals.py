"""Every command draws only what its terminal can show."""

import os
import re

from support.command import DATA, CommandTest

BOARD = "XXXXXX____/XXXXXX____"
DRAWINGS = [
    ("tile", ".##./####/.##.", "--pieces=O", "--no-overhang"),
    ("tile", DATA / "format" / "flag.png", "--colors=2", "--resize=6", "--pieces=1x1"),
    ("count", "4x2", "--list=2"),
    ("pc", BOARD, "--lines=2", "--queue=OO", "--list=1"),
    ("fumen", "v115@bhD8CeC8JeAgH"),
    ("suggest", "--rules=simple", "--queue=T"),
]
PLAIN = [
    ("tower", "--jets=<>>", "-o", "-"),
    ("eval", "--rules=simple", "--size=6x6", "--games=3"),
]


class Terminals(CommandTest):
    def shown(self, arguments, **env):
        process, screen = self.start_on_terminal(*arguments, env=env)
        shown = self.read_screen(screen)
        self.assertEqual(process.wait(), 0, shown)
        return shown

    def codes(self, arguments, **env):
        return set(re.findall("\033\\[([\\d;]*)m", self.shown(arguments, **env)))

    def test_a_terminal_without_colours_gets_plain_ascii(self):
        for arguments in DRAWINGS + PLAIN:
            for terminal in "dumb", "vt100":
                with self.subTest(arguments=arguments, terminal=terminal):
                    shown = self.shown(arguments, TERM=terminal, COLORTERM="truecolor")
                    self.assertNotRegex(shown, "[^ -~\r\n]")
                    self.assertRegex(shown, r"\+---|\+/-")

    def test_the_c_locale_gets_ascii_and_keeps_its_colours(self):
        for arguments in DRAWINGS + PLAIN:
            with self.subTest(arguments):
                self.assertFalse(self.shown(arguments).isascii())
                shown = self.shown(arguments, LC_ALL="C")
                self.assertTrue(shown.isascii(), shown)
                self.assertEqual("\033[48;5;" in shown, arguments in DRAWINGS)

    def test_colours_are_as_deep_as_the_terminal(self):
        for arguments in DRAWINGS:
            with self.subTest(arguments):
                basic = self.codes(arguments, TERM="linux", COLORTERM="truecolor")
                self.assertTrue(basic)
                for code in basic:
                    self.assertRegex(code, r"\A(0(;3[0-7](;4)?)?|4[0-7])\Z")
                self.assertIn("[48;5;", self.shown(arguments, TERM="screen-256color"))
                self.assertIn("[48;2;", self.shown(arguments, COLORTERM="truecolor"))
                self.assertEqual(self.codes(arguments, TERM="unheard-of"), set())

    def test_the_progress_bar_needs_no_codes_and_wipes_itself_out(self):
        endless = "tune", "--rules=simple", "--time=600", "-o", "w.json"
        process, screen = self.start_on_terminal(*endless, env={"TERM": "dumb"})
        self.assertEqual(os.read(screen, 1), b"\r")
        process.terminate()
        shown = self.read_screen(screen)
        self.assertNotIn("\033", shown)
        *_, bar, wipe, _ = shown.partition("\r\n")[0].split("\r")
        self.assertTrue(wipe.isspace() and len(wipe) >= len(bar), shown)

    def test_files_and_pipes_do_not_depend_on_the_locale(self):
        plain = {"LC_ALL": "C", "TERM": "dumb"}
        self.assertIn("┌", self.omino("tile", "2x2", env=plain).stdout)
        for arguments in ("tile", "2x2"), ("tower", "--jets=<>>"):
            self.shown((*arguments, "-o", "drawn.txt"), **plain)
            self.assertIn("┌".encode(), (self.folder / "drawn.txt").read_bytes())
