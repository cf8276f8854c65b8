"""The functions give the command's JSON and write the command's files."""

import itertools
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

import omino

DATA = Path(__file__).parents[2] / "examples" / "data"
BAG, BRICKS, CALENDAR = DATA / "backpack.txt", DATA / "bricks.csv", DATA / "calendar.csv"
REGIONS, SUNSET = DATA / "regions.txt", DATA / "sunset.png"
DATE_PIECES = "2x3:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1"
START = "AA..../AA..../....../......"
WELL, SETUP = "/".join(["XXXXXX____"] * 4), "v115@vhBVQJJkB"

# What the command's JSON only repeats from its arguments.
ECHOES = {"target", "picture", "board", "piece_list", "forbid", "no_flip", "no_rotate", "queue"}
ECHOES |= {"invert", "threshold", "resize", "leave", "start", "colors", "max_colors", "stock"}
ECHOES |= {"work", "time", "hold", "mirror", "page"}


def flags(keywords):
    for name, value in keywords.items():
        flag = name.replace("_", "-")
        yield from (
            [f"--{flag}"]
            if value is True
            else [f"--no-{flag}"]
            if value is False
            else [f"--{flag}", value]
        )


def assert_same_fields(result, expected):
    """Nothing but echoes is left out, and each field is typed."""
    fields = result.as_dict()
    assert expected.keys() - fields.keys() <= ECHOES
    assert fields.keys() <= set(result._names())
    for name in expected.keys() & fields.keys() - {"seconds"}:
        assert fields[name] == expected[name], name
        assert getattr(result, name) == fields[name] or name in ("start", "solution")


@pytest.fixture(autouse=True)
def inputs(in_scratch_folder):
    Path("start.txt").write_text(START.replace("/", "\n"))
    Path("laid.txt").write_text("AABBBB\nAA....\n......\n......\n")
    Path("wrong.txt").write_text("AAA...\n......\n......\n......\n")


def case(name, *operands, **keywords):
    return pytest.param(name, operands, keywords, id=f"{name}-{'-'.join(keywords)}")


@pytest.mark.parametrize(
    ("name", "operands", "keywords"),
    [
        case("tile", "6x4", start="start.txt", forbid="I", seed=3),
        case("tile", CALENDAR, pieces=DATE_PIECES, leave="Mar,14", exact=True),
        case("tile", "12x9", pieces="1x1,1x2,2x3", mix=True, work=100000),
        case("pack", "8x8", pieces="pentominoes", flip=False, seed=2),
        case("pack", "5x4", pieces="tetrominoes:1"),
        case("pack", "302x300", pieces="T4:22650", work=10),
        case("pack", "6x4", pieces="O:2,T:2", start="start.txt", rotate=False),
        case("pack", BAG, pieces="2x3:3@40,L4:2@25.5,1x2:1..3@8", best=True),
        case("pack", CALENDAR, pieces="2x3:2", leave="Jan"),
        case("pack", SUNSET, pieces="O:3", resize=12, invert=True, threshold=100),
        case("pack", pieces="X5:2,O:3", smallest=True),
        case("pack", REGIONS, flip=False),
        case("mosaic", SUNSET, resize="12x12", max_colors=4, dither=True, contrast=1.3),
        case("mosaic", SUNSET, resize=16, colors=3, pieces="1x1@0.04,1x2@0.05,L3", forbid="L3"),
        case("mosaic", SUNSET, resize=30, stock=BRICKS, rotate=False, work=100000),
        case("mosaic", SUNSET, resize=12, poster=True, seed=4, work=100000),
        case("check", "6x4", "laid.txt", start="start.txt", overhang=False),
        case("check", "6x4", "laid.txt", pieces="O@2,I", pack=True),
        case("check", "6x4", "laid.txt", pieces="O:3,I", best=True),
        case("check", "6x4", "wrong.txt"),
        case("gen", "12x7", density=0.6, forbid="O", seed=9),
        case("gen", "9x9", density=1, pieces="pentominoes"),
        case("gen", "6x5", puzzle=True, pieces="pentominoes:1", seed=2),
        case("pc", WELL, queue="*p4", list=3, failed=5, hard_drop=True),
        case("pc", WELL, queue="*p5", minimal=True, save="T", rules="tetrio"),
        case("pc", WELL[:21], queue="*p3", lines=2, preview=1, hold="O"),
        case("pc", WELL, queue="TIOL", no_hold=True, list="all"),
        case("cover", SETUP, queue="*p3", mirror=True, hold="T", failed=2),
    ],
)
def test_a_result_has_the_fields_of_the_command(command, name, operands, keywords):
    function = omino.perfect_clears if name == "pc" else getattr(omino, name)
    assert_same_fields(function(*operands, **keywords), command(name, *operands, *flags(keywords)))


@pytest.mark.parametrize(
    "keywords",
    [
        {"unique": True, "symmetry": "turns", "method": "search"},
        {"start": "start.txt", "method": "sweep"},
        {"pieces": "O:2,T", "pack": True},
    ],
)
def test_a_count_and_its_list_are_those_of_the_command(command, keywords):
    expected = command("count", "6x4", "--list", 30, *flags(keywords))
    count = omino.count("6x4", **keywords)
    assert type(count) is int and count == int(expected["count"])
    keywords.pop("method", None)
    listed = list(omino.tilings("6x4", **keywords))
    assert len(listed) == count
    assert [it.numbers.tolist() for it in listed[:30]] == [it["rows"] for it in expected["tilings"]]


def test_each_board_of_a_range_is_counted(command):
    boards = command("count", CALENDAR, "--pieces", DATE_PIECES, "--leave", "Jan..Feb,1..2")[
        "boards"
    ]
    table = [row.split(",") for row in CALENDAR.read_text().split()]
    counts = omino.count_boards(table, DATE_PIECES, leave=["Jan..Feb", "1..2"])
    assert counts == {tuple(board["leave"]): int(board["count"]) for board in boards}
    assert omino.count(table, DATE_PIECES, leave=("Feb", 2)) == counts["Feb", "02"]


def test_tilings_are_sought_only_when_asked_for():
    listed = omino.tilings("16x16")
    first, second = itertools.islice(listed, 2)
    del listed
    assert first.errors == second.errors == 0 and str(first) != str(second)
    assert list(omino.tilings("3x3")) == []


def assert_same_files(words, *names):
    """Python has written the files; the command writes them again."""
    written = [Path(name).read_bytes() for name in names]
    for name in names:
        os.remove(name)
    subprocess.run([os.environ["OMINO"], *shlex.split(words)], check=True, capture_output=True)
    assert written == [Path(name).read_bytes() for name in names]


def test_drawings_and_parts_are_those_of_the_command():
    tiling = omino.tile("8x4")
    tiling.save("a.svg", cell="8mm", style="outline", labels=True)
    tiling.save_parts("a.csv")
    words = "tile 8x4 -o a.svg --cell 8mm --style outline --labels --parts a.csv"
    assert_same_files(words, "a.svg", "a.csv")
    mosaic = omino.mosaic(SUNSET, resize=9)
    mosaic.save(Path("b.png"), cell=12, style="flat")
    mosaic.save_parts("b.xml")
    words = f"mosaic {shlex.quote(str(SUNSET))} --resize 9 -o b.png --cell 12 --style flat"
    assert_same_files(f"{words} --parts b.xml", "b.png", "b.xml")


def test_gens_files_are_those_of_the_command():
    made = omino.gen("9x5", density=0.7)
    made.save("a.npy")
    made.solution.save("a.csv")
    made.save_inventory("a.txt")
    words = "gen 9x5 --density 0.7 -o a.npy --solution a.csv --inventory a.txt"
    assert_same_files(words, "a.npy", "a.csv", "a.txt")
    assert np.array_equal(np.load("a.npy"), made.target) and omino.tile(made, "a.txt").errors == 0
    puzzle = omino.gen("6x4", puzzle=True)
    puzzle.save("b.txt")
    assert_same_files("gen 6x4 --puzzle -o b.txt", "b.txt")
    assert omino.count("6x4", start=puzzle.start) == omino.count("6x4", start="b.txt") == 1


def test_the_files_of_towers_and_clears_are_those_of_the_command():
    assert type(omino.tower("<>>", 10**9, trace="a.csv", trace_rocks=50, output="a.svg")) is int
    words = "tower --jets '<>>' --rocks 1e9 --trace a.csv --trace-rocks 50 -o a.svg"
    assert_same_files(words, "a.csv", "a.svg")
    omino.perfect_clears(WELL, "*p4", table=True).save_table("b.csv")
    assert_same_files(f"pc {WELL} --queue *p4 -o b.csv", "b.csv")
    omino.cover([SETUP, omino.fumen.decode(SETUP)], "*p3", table=True).save_table("c.csv")
    assert_same_files(f"cover {SETUP} {SETUP} --queue *p3 -o c.csv", "c.csv")


def test_a_start_and_a_tiling_to_check_take_many_forms():
    tiling = omino.tile("6x4", start=START)
    numbers = np.where(tiling.numbers == 1, 1, 0)
    for start in (START.split("/"), START.replace("/", "\n"), Path("start.txt"), numbers):
        assert np.array_equal(omino.tile("6x4", start=start).numbers, tiling.numbers)
    tiling.save("tiling.json")
    for form in (tiling, tiling.numbers, tiling.numbers * 1.0, tiling.matrix(), "tiling.json"):
        checked = omino.check("6x4", form)
        assert checked and checked.used == tiling.used and str(checked) == str(tiling)


def test_a_checked_mosaic_brings_its_pieces_and_prices(command):
    mosaic = omino.mosaic(SUNSET, "1x1@0.04,1x2@0.05", resize=(8, 8))
    mosaic.save("mosaic.json")
    expected = command("check", SUNSET, "mosaic.json", "--resize", "8x8")
    for form in (mosaic, "mosaic.json"):
        assert_same_fields(omino.check(SUNSET, form, resize=(8, 8)), expected)
    assert not omino.check("8x8", mosaic, "1x1")


def test_a_no_is_false_and_has_nothing_to_save():
    assert omino.pack("4x4", "O:4") and not omino.pack(REGIONS.read_text())
    for answer in (omino.pack("3x3", "T:3"), omino.check("6x4", "wrong.txt")):
        assert not answer and answer.reason in str(answer) and answer._repr_mimebundle_() == {}
        with pytest.raises(omino.NoAnswerError, match="no pieces were laid"):
            answer.save("nothing.png")


def test_a_fumen_is_decoded_and_encoded_as_by_the_command(command):
    fumen = omino.fumen.decode(f"https://example.org/?{SETUP}")
    assert_same_fields(fumen, command("fumen", SETUP))
    assert omino.fumen.decode(SETUP, page=2).pages == command("fumen", SETUP, "--page", 2)["pages"]
    moves = [{"piece": page["piece"]} for page in fumen]
    for pages in (fumen, moves):
        assert omino.fumen.decode(omino.fumen.encode(pages)).pages == fumen.pages
    board = "LL......../LXXX...XXX"
    expected = command("fumen", board, "--comment", "é?")["fumen"]
    for form in (board, board.split("/"), [board], {"rows": board}):
        assert omino.fumen.encode(form, comment="é?") == expected
    Path("two.txt").write_text(f"{board}\n\nXXXX......\n")
    assert omino.fumen.encode(Path("two.txt").read_text()) == command("fumen", "two.txt")["fumen"]


def test_a_board_takes_many_forms():
    Path("well.txt").write_text(WELL.replace("/", "\n"))
    cells = [[1] * 6 + [0] * 4] * 4
    fumen = omino.fumen.decode(omino.fumen.encode(cells))
    for board in (WELL.split("/"), "well.txt", Path("well.txt"), np.array(cells), fumen):
        assert omino.perfect_clears(board, "*p4").solved == 396


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: omino.tile("4x4", start=5), "start must be rows"),
        (lambda: omino.tile("4x4", start=omino.gen("4x4", puzzle=True)), "start must be a tiling"),
        (lambda: omino.tile("4x4", start="lost.csv"), "lost.csv: cannot read"),
        (lambda: omino.tile("4x4").draw(style="bold"), "no style 'bold'"),
        (lambda: omino.tile("4x4").save("a.svg", cell="8 miles"), "cell: '8 miles'"),
        (lambda: omino.count(CALENDAR, leave="Jan..Dec"), "leave has a range"),
        (lambda: omino.tilings("4x4", symmetry="turns"), "unique=True"),
        (lambda: omino.pack("8x8"), "needs pieces"),
        (lambda: omino.pack("8x8", "O", smallest=True), "target does not go with smallest"),
        (lambda: omino.pack(REGIONS, best=True), "best does not go"),
        (lambda: omino.mosaic(SUNSET, max_colors=999), "max_colors must be"),
        (lambda: omino.mosaic(SUNSET, contrast=0), "contrast must be"),
        (lambda: omino.mosaic(SUNSET, stock={"Red": 5}), "stock must be"),
        (lambda: omino.check("4x4", None), "tiling must be"),
        (lambda: omino.gen("4x4"), "needs a density"),
        (lambda: omino.gen("4x4", density=0.5, invert=True), "invert does not go"),
        (lambda: omino.tower("<", trace_rocks=5), "trace_rocks needs"),
        (lambda: omino.perfect_clears(WELL, "T", hold="T", no_hold=True), "hold and no_hold"),
        (lambda: omino.perfect_clears(WELL, "T", hold=False), "no_hold=True"),
        (lambda: omino.perfect_clears("lost.txt", "T"), "board: lost.txt"),
        (lambda: omino.cover(SETUP, "TI").save_table("a.csv"), "table=True"),
        (lambda: omino.fumen.decode(SETUP, page=3), "page must be 2 or less"),
        (lambda: omino.fumen.encode({"row": "T"}), "'row'; choose from rows"),
        (lambda: omino.fumen.encode(WELL, comment=["a", "b"]), "comment has more"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises((ValueError, TypeError)) as caught:
        call()
    assert words in str(caught.value) and "--" not in str(caught.value)
