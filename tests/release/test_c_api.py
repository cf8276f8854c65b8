"""What a compiled program depends on: symbols, signatures, layouts, constants and defaults."""

import re
import subprocess
import unittest
from pathlib import Path

from release.pins import assert_pinned
from support.command import OMINO

HEADERS = Path(__file__).resolve().parents[2] / "include" / "omino"
CALLERS_STRUCTS = ("omino_error", "omino_cell")  # callers allocate these, and they have no `size`


def declarations():
    """All headers without their comments, on one line."""
    text = "".join(path.read_text() for path in HEADERS.glob("*.h"))
    text = re.sub(r"/\*.*?\*/|\\\n", " ", text, flags=re.DOTALL)
    return " ".join(re.sub(r"#define OMINO_API.*", "", text).split())


CODE = declarations()
FUNCTIONS = re.findall(r"OMINO_API ([\w *]+?)(\w+)\((.*?)\);", CODE)
CALLBACKS = re.findall(r"typedef ([\w *]+?)(\w+)\((.*?)\);", CODE)
ENUMS = re.findall(r"typedef enum (\w+) \{ (.*?),? \}", CODE)
DEFAULTS = re.findall(r"#define (\w+) \{ ?(.*?),? ?\}", CODE)


def fields(body):
    """`int a, b;` gives `int a` and `int b`."""
    for declaration in body.split(";")[:-1]:
        kind, names = re.fullmatch(r" ((?:const )?\w+) (.*)", declaration).groups()
        yield from (f"{kind} {name}" for name in names.split(", "))


STRUCTS = {name: list(fields(body)) for name, body in re.findall(r"struct (\w+) \{(.*?)\}", CODE)}


def promises():
    for result, name, parameters in FUNCTIONS + CALLBACKS:
        types = re.sub(r"(?<=[\w*]) \w+(?=,|$)|(?<=\*)\w+(?=,|$)", "", parameters)
        yield f"{name}({types}) gives {result.strip()}"
    for name, members in STRUCTS.items():
        # A field's offset follows from its place and the types before it, on any platform.
        yield from (f"{name} field {place:02}: {field}" for place, field in enumerate(members))
        if name in CALLERS_STRUCTS:
            yield f"{name} has no field {len(members):02}"
    for name, items in ENUMS + DEFAULTS:
        yield from (f"{name}: {item}" for item in items.split(", "))


class Headers(unittest.TestCase):
    def test_they_declare_what_is_pinned(self):
        assert_pinned("c-api.txt", promises())

    def test_the_library_exports_just_what_they_declare(self):
        library = Path(OMINO).with_name("libomino.so")
        listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", library], text=True)
        exported = re.findall(r" T (?!_)(\w+)", listing)
        self.assertCountEqual(exported, [name for _, name, _ in FUNCTIONS])

    def test_every_constant_states_its_value(self):
        for _, constants in ENUMS:
            for constant in constants.split(", "):
                self.assertRegex(constant, r"^\w+ = \d+$")

    def test_no_sized_struct_ends_in_padding_where_a_later_field_could_hide(self):
        for name, members in STRUCTS.items():
            if members[0] == "uint32_t size":
                self.assertRegex(members[-1], r"\*|64_t|double", name)

    def test_one_includes_them_all(self):
        included = re.findall(r'"omino/(.*)"', (HEADERS / "omino.h").read_text())
        self.assertCountEqual([*included, "omino.h"], [path.name for path in HEADERS.iterdir()])
