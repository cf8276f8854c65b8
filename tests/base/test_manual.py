"""Runs the commands that the manual shows. What a page has under one must be in its output."""

import os
import re
import subprocess
from pathlib import Path

from support.command import OMINO, CommandTest

ROOT = Path(__file__).resolve().parents[2]


class Manual(CommandTest):
    def test_readme(self):
        self.run_page("README.md")

    def test_recipes(self):
        self.run_page("docs/recipes.md")

    def test_tiling(self):
        self.run_page("docs/tiling.md")

    def run_page(self, name):
        (self.folder / "examples").symlink_to(ROOT / "examples")
        path = {"PATH": f"{Path(OMINO).parent}:{os.environ['PATH']}"}
        page = (ROOT / name).read_text()
        steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
        self.assertGreaterEqual(len(steps), 3)
        for command, shown in steps:
            with self.subTest(command):
                result = subprocess.run(
                    command,
                    shell=True,
                    cwd=self.folder,
                    env=os.environ | path,
                    capture_output=True,
                    text=True,
                )
                self.assertEqual(result.returncode, 0, result.stderr)
                for line in shown.splitlines():
                    self.assertIn(line, result.stdout)
