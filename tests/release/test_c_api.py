"""What a compiled program depends on: symbols, signatures, layouts, constants and defaults."""

import re
import struct
import subprocess
import unittest
from pathlib import Path

from release.pins import assert_pinned
from support.command import OMINO

HEADERS = Path(__file__).resolve().parents[2] / "include" / "omino"
CALLERS_STRUCTS = ("omino_error", "omino_cell")  # callers allocate these, and they have no `size`
# The last field that each sized struct had when it was first released.
FIRST_ENDED_WITH = {
    "omino_check_options": "pieces",
    "omino_clear_options": "notes",
    "omino_compare_options": "queue_file",
    "omino_count_options": "memory",
    "omino_cover_options": "notes",
    "omino_drawing_options": "cell",
    "omino_env_options": "max_steps",
    "omino_episode_options": "notes",
    "omino_evaluation": "attack",
    "omino_fumen_page": "comment",
    "omino_game_options": "garbage",
    "omino_gen_options": "pieces",
    "omino_grid_options": "colors",
    "omino_mosaic_options": "notes",
    "omino_pack_options": "start",
    "omino_pieces_options": "forbid",
    "omino_run": "context",
    "omino_session_options": "snapshot",
    "omino_suggest_options": "name",
    "omino_tile_options": "pieces",
    "omino_tower_options": "pieces",
    "omino_tune_options": "context",
}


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
SIZED = {name: members for name, members in STRUCTS.items() if members[0] == "uint32_t size"}


def field_name(field):
    return re.search(r"\w+$", field)[0]


def later_fields(name):
    names = [field_name(field) for field in SIZED[name]]
    return SIZED[name][names.index(FIRST_ENDED_WITH[name]) + 1 :]


def type_code(field):
    """For the module struct. What is not listed is an enum or has 32 bits."""
    codes = {r"\*": "P", "64_t|double": "q", "size_t": "N", "16_t": "h", "bool|8_t|char": "b"}
    return next((code for kind, code in codes.items() if re.search(kind, field)), "i")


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
        for name, members in SIZED.items():
            self.assertRegex(members[-1], r"\*|64_t|double", name)

    def test_every_later_field_defaults_to_zero(self):
        macros = {re.search(r"sizeof\((\w+)\)", items)[1]: items for _, items in DEFAULTS}
        self.assertCountEqual(SIZED, FIRST_ENDED_WITH)
        for name in SIZED:
            values = dict(re.findall(r"\.(\w+) = ([^,]+)", macros[name]))
            for field in later_fields(name):
                value = values[field_name(field)]
                is_first_constant = re.search(rf"\b{re.escape(value)} = 0\b", CODE)
                self.assertTrue(value in ("0", "NULL", "false") or is_first_constant, (name, field))

    def test_later_fields_leave_no_padding_that_an_older_library_could_take_for_an_option(self):
        for name in SIZED:
            codes = [type_code(field) for field in later_fields(name)]
            self.assertEqual(
                struct.calcsize("".join(codes)), sum(map(struct.calcsize, codes)), name
            )

    def test_one_includes_them_all(self):
        included = re.findall(r'"omino/(.*)"', (HEADERS / "omino.h").read_text())
        self.assertCountEqual([*included, "omino.h"], [path.name for path in HEADERS.iterdir()])
