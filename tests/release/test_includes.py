"""Includes point one way: base, shape, the jobs, format, and then the front ends."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "src"

# What each folder may include, besides itself and the public headers.
MAY_USE = {
    "base": "",
    "shape": "base",
    "problem": "base shape",
    "exact": "base shape problem",
    "tile": "base shape problem exact",
    "costs": "base shape",
    "mosaic": "base shape costs",
    "plan": "base shape problem exact tile costs mosaic",
    "tower": "base shape",
    "game": "base shape",
    "clear": "base shape game",
    "agent": "base shape game",
    "tune": "base shape game agent",
    "env": "base shape game agent",
    "format": "base shape tile mosaic plan tower game clear agent tune env",
}

# Each may include those before it.
FORMATS = [
    "text",
    "picture",
    "grid",
    "pieces",
    "tiling",
    "mosaic",
    "tower",
    "fumen",
    "rules",
    "game",
    "report",
    "research",
]


class Includes(unittest.TestCase):
    def test_includes_point_one_way(self):
        self.assertCountEqual(MAY_USE, [path.name for path in SOURCE.iterdir()])
        for folder, others in MAY_USE.items():
            for path in (SOURCE / folder).rglob("*.[ch]"):
                used = set(re.findall(r'#include "(\w+)/', path.read_text()))
                self.assertLessEqual(used, {folder, "omino", *others.split()}, path)

    def test_the_formats_build_on_each_other(self):
        self.assertCountEqual(FORMATS, [path.name for path in (SOURCE / "format").iterdir()])
        for index, folder in enumerate(FORMATS):
            for path in (SOURCE / "format" / folder).iterdir():
                used = set(re.findall(r'#include "format/(\w+)/', path.read_text()))
                self.assertLessEqual(used, set(FORMATS[: index + 1]), path)

    def test_a_report_writes_only_to_the_stream_that_it_is_given(self):
        for path in (SOURCE / "format" / "report").iterdir():
            found = re.findall(
                r"\b(?:printf\(|puts\(|putchar|stdout|stderr|isatty)", path.read_text()
            )
            self.assertEqual(found, [], path)

    def test_python_has_no_c_of_its_own_and_calls_only_the_public_api(self):
        self.assertEqual(list((ROOT / "python").rglob("*.[ch]")), [])
        public = "".join(path.read_text() for path in (ROOT / "include" / "omino").iterdir())
        package = "".join(path.read_text() for path in (ROOT / "python" / "omino").glob("*.py"))
        called = set(re.findall(r"\blib\.(\w+)", package))
        self.assertIn("omino_tile", called)
        self.assertLessEqual(called, set(re.findall(r"OMINO_API [\w *]+?(\w+)\(", public)))
