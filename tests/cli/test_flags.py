"""The library names options, and only the command spells them as flags."""

import re
from pathlib import Path

from support.command import DATA, CommandTest

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = [*(ROOT / "src").rglob("*.[ch]"), *(ROOT / "include").rglob("*.h")]
PINNED = [line.split() for line in (DATA / "release" / "commands.txt").read_text().splitlines()]
FLAGS = [words[:2] for words in PINNED if len(words) > 1 and words[1].startswith("--")]


def prose_of(path):
    """The comments and strings of a C file."""
    tokens = r"""/\*.*?\*/|//[^\n]*|'(?:\\.|[^'\\])+'|"(?:\\.|[^"\\])*\""""
    return re.findall(tokens, path.read_text(), re.DOTALL)


class Library(CommandTest):
    def test_it_names_no_flag_and_no_command(self):
        commands = "|".join({command for command, _ in FLAGS})
        spelled = re.compile(rf'(?<![\w-])--[a-z%]|^"--"$|\bomino ({commands})\b')
        found = [
            (path, text) for path in LIBRARY for text in prose_of(path) if spelled.search(text)
        ]
        self.assertEqual(found, [])

    def test_every_option_that_it_names_is_a_flag(self):
        strings = "".join(text for path in LIBRARY for text in prose_of(path) if text[0] == '"')
        named = {f"--{name}" for name in re.findall(r"`([a-z_-]+)[|`]", strings)}
        self.assertIn("--forbid", named)
        self.assertEqual(named - {flag for _, flag in FLAGS}, set())


class Command(CommandTest):
    def test_errors_have_flags(self):
        self.write("white.pbm", "P1 2 2 0 0 0 0")
        self.write("jets.txt", "<>")
        self.write("wide.txt", "#########")
        for words, *arguments in [
            ("--forbid T takes out every piece", "tile", "4x4", "--pieces", "T", "--forbid", "T"),
            (
                "--forbid: T cannot have a count or a price here; give those with --pieces",
                "count",
                "4x4",
                "--forbid",
                "T:2",
            ),
            ("try --invert, or a higher --threshold", "tile", "white.pbm"),
            ("--threshold applies only to pictures", "tile", "4x4", "--threshold", "9"),
            ("try --lines 2", "pc", "XXXXXX____/XXXXXX____", "--queue", "IIOOO", "--lines", "1"),
            ("--width 9 with --spawn 0,3 would fit", "tower", "jets.txt", "--pieces", "wide.txt"),
            (
                "--nodes applies only to --objective attack",
                "tune",
                "--rules",
                "simple",
                "--nodes",
                "9",
            ),
        ]:
            with self.subTest(words):
                self.assert_refused(words, *arguments)

    def test_notes_have_flags(self):
        noted = self.omino("count", "4x4", "--pieces", "T:2,T:2").stderr
        self.assertIn("--forbid takes a piece out", noted)

    def test_a_file_name_is_not_respelled(self):
        name = self.write("`invert`.pbm", "P1 2 2 0 0 0 0")
        self.assert_refused(f"{name}: no pixel is opaque and dark", "tile", name)
