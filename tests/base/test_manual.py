"""Runs the commands that the manual shows. What a page has under one must be in its output."""

import os
import re
import subprocess
from pathlib import Path

from support.command import OMINO, CommandTest

ROOT = Path(__file__).resolve().parents[2]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(CommandTest):
    def test_every_page_with_a_console_block(self):
        pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
        pages = [page for page in pages if "```console" in page.read_text()]
        self.assertIn(ROOT / "README.md", pages)
        (self.folder / "examples").symlink_to(ROOT / "examples")
        for page in pages:
            self.run_page(page.read_text())

    def test_links_lead_to_files_and_headings(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            prose = re.sub(r"`[^`\n]+`", "", page.read_text())
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / name if name else page
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def run_page(self, page):
        path = {"PATH": f"{Path(OMINO).parent}:{os.environ['PATH']}"}
        steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
        self.assertTrue(steps)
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
                    self.assertIn(line, result.stdout + result.stderr)
