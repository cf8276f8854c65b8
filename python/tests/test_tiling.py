import ast
import copy
import json
import pickle
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import omino
from omino.tetriling import Tetris, Tetris16

ROWS = [[0, 1, 1, 1, 1], [1, 1, 1, 0, 0], [1, 0, 0, 0, 0]]
DRAWING = ".####/###../#...."
BALLOON = Path(__file__).parents[2] / "examples" / "data" / "balloon.png"


def noise(height, width):
    return np.random.default_rng(1).random((height, width)) < 0.7


@pytest.mark.parametrize(
    "target",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        [np.array(row) for row in ROWS],
        *(np.array(ROWS, kind) for kind in (bool, "u1", "i8", ">i4", "f2", "f8", object, str)),
        np.array([[np.int8(cell) for cell in row] for row in ROWS], object),
        np.array(ROWS, "S1"),
        np.array(ROWS, np.longdouble),
        np.array(ROWS)[::-1].copy()[::-1],
        (255 * np.array(ROWS, "u1")).view(bool),
        np.ma.array(ROWS),
        np.asfortranarray(ROWS),
        np.asfortranarray(ROWS, bool),
        np.array(ROWS, bool).repeat(2, axis=1)[:, ::2],
        DRAWING,
        DRAWING.split("/"),
        DRAWING.replace("/", "\n"),
        DRAWING.replace("/", "\r\n").encode("utf-16"),
        bytearray(DRAWING.replace("/", "\n").encode()),
    ],
)
def test_every_form_of_a_target_gives_the_same_tiling(target):
    numbers = omino.tile(target).numbers
    assert (numbers > 0).tolist() == ROWS
    assert numbers.tolist() == omino.tile(DRAWING).numbers.tolist()
    assert omino.tile(target, invert=True).target_cells == DRAWING.count(".")


def test_a_row_of_spaces_in_a_list_keeps_its_place():
    assert omino.tile(["   ", " ##", " ##", "   "]).numbers[:, 1].tolist() == [0, 1, 1, 0]


def test_a_set_of_colours_has_a_fixed_order():
    colors = [f"#{level}{level}{level}" for level in "02468ace"]
    picture = b"P2 8 1 7 0 1 2 3 4 5 6 7"
    by_set, by_list = (omino.tile(picture, "1x1", colors=kind(colors)) for kind in (set, list))
    assert by_set.used == by_list.used


def test_a_mixed_floor_has_every_piece():
    floor = omino.tile("14x10", "1x1,1x2,2x2", mix=True)
    assert floor.mix
    assert all(17 <= entry["count"] <= 23 for entry in floor.used)


def test_a_size_is_the_width_and_then_the_height():
    for size in ("6x2", (6, 2), (np.int64(6), 2)):
        assert omino.tile(size).numbers.shape == (2, 6)


def test_a_path_is_a_file_even_if_it_looks_like_a_size():
    Path("4x4").write_text("####\n")
    assert omino.tile(Path("4x4")).target_cells == 4
    assert omino.tile("./4x4").target_cells == 4
    assert omino.tile("4x4").target_cells == 16


@pytest.mark.parametrize("name", ["x", "#", ".", "-", "T"])
@pytest.mark.parametrize("argument", ["target", "pieces"])
def test_a_path_with_no_file_is_not_read_as_anything_else(argument, name):
    with pytest.raises(omino.FileError, match="cannot read it"):
        omino.tile(**{"target": "4x4", argument: Path(name)})


def test_a_set_of_pieces_has_a_fixed_order():
    used = omino.tile(noise(20, 20), set("ZTSOLJI"), work=1e4).used
    assert [entry["piece"] for entry in used] == list("IJLOSTZ")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"pieces": "T:20,L,2x3", "seed": 5}, "--pieces T:20,L,2x3 --seed 5"),
        ({"pieces": {"T": 3, "O": 40}}, "--pieces T:3,O:40"),
        ({"pieces": ["L4", "S4"], "flip": False}, "--pieces L4,S4 --no-flip"),
        ({"forbid": {1, 2, 3}, "overhang": False}, "--forbid 1,2,3 --no-overhang"),
        ({"forbid": [], "method": "greedy", "rotate": False}, "--method greedy --no-rotate"),
        ({"method": "classic", "threads": 1}, "--method classic"),
        ({"invert": True, "resize": (30, 9)}, "--invert --resize 30x9"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*changes its proportions")
def test_it_gives_what_the_command_gives(command, options, flags):
    target = noise(12, 17)
    np.save("target.npy", target)
    expected = command("tile", "target.npy", *flags.split(), "--work", "1e5", "-o", "tiling.csv")
    tiling = omino.tile(target, work=1e5, **options)
    for name in omino.Tiling.__annotations__.keys() - {"seconds"}:
        assert getattr(tiling, name) == expected[name], name
    assert tiling.as_dict().keys() == omino.Tiling.__annotations__.keys()
    assert np.array_equal(tiling.numbers, np.loadtxt("tiling.csv", delimiter=","))
    assert "resize" in options or tiling.errors == ((tiling.numbers > 0) != target).sum()


@pytest.mark.parametrize(("threshold", "resize"), [(0.45, 20), (0.9, "20"), (200, "20x9")])
@pytest.mark.filterwarnings("ignore:.*changes its proportions")
def test_a_picture_takes_the_options_of_the_command(command, threshold, resize):
    expected = command("tile", BALLOON, "--threshold", threshold, "--resize", resize, "--work", 1)
    tiling = omino.tile(BALLOON, threshold=threshold, resize=resize, work=1)
    assert (tiling.height, tiling.target_cells) == (expected["height"], expected["target_cells"])


def test_a_mosaic_counts_its_pieces_by_colour(command):
    expected = command("tile", BALLOON, "--resize", 12, "--colors", 3, "--pieces", "1x1,1x2")
    tiling = omino.tile(BALLOON, "1x1,1x2", resize=12, colors=3)
    assert (tiling.used, tiling.overhang) == (expected["used"], expected["overhang"])
    two = omino.tile(BALLOON, "1x1", resize=12, colors=["#000000", "#ffffff"])
    assert {used["color"] for used in two.used} == {"#000000", "#ffffff"}


def test_a_tiling_names_saves_and_shows_its_pieces():
    tiling = omino.tile("10x6", "pentominoes:1")
    assert len({tiling.piece_name(number) for number in range(1, 13)}) == 12
    for ending in ("txt", "png", "json"):
        tiling.save(Path(f"tiling.{ending}"))
    assert str(tiling) + "\n" == Path("tiling.txt").read_text()
    tiling.save("shown.png", cell=32)
    assert tiling._repr_mimebundle_(include=None) == {"image/png": Path("shown.png").read_bytes()}
    assert len(json.loads(Path("tiling.json").read_text())["placements"]) == 12
    assert repr(tiling) == "<Tiling 10x6: pieces=12, errors=0, stopped='optimal'>"
    assert "lower_bound" in dir(tiling) and not hasattr(tiling, "lower")


def test_writing_to_what_a_tiling_gave_does_not_change_it():
    tiling = omino.tile("4x1")
    tiling.numbers[:] = 0
    tiling.as_dict()["used"].clear()
    assert (tiling.matrix(), tiling.used) == ([[(3, 1)] * 4], [{"piece": "I", "count": 1}])


def test_a_copy_outlives_the_tiling():
    tiling = copy.deepcopy(omino.tile("4x4"))
    assert tiling.numbers.max() == 4


def test_exact_raises_with_the_best_tiling():
    with pytest.raises(omino.ImpossibleError) as caught:
        omino.tile("5x4", "tetrominoes:1", forbid="J,Z", exact=True)
    assert caught.value.tiling.lower_bound > 0
    loaded = pickle.loads(pickle.dumps(caught.value))
    assert (str(loaded), str(loaded.tiling)) == (str(caught.value), str(caught.value.tiling))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"target": [[1, 2]]}, "item [0, 1] is 2, which is neither 0 nor 1"),
        ({"target": np.array([[256, 1]])}, "item [0, 0] is 256"),
        ({"target": [[1, np.nan]]}, "item [0, 1] is nan"),
        ({"target": [[1, 1 + 1j]], "invert": True}, "item [0, 1] is (1+1j)"),
        ({"target": np.ma.array([[1, 1]], mask=[[0, 1]])}, "masked cells"),
        ({"target": [[np.int64(1), 1], [1]]}, "the same length"),
        ({"target": [[1, None]]}, "None"),
        ({"target": np.ones((2, 2, 5))}, "two dimensions, not the shape (2, 2, 5)"),
        ({"target": []}, "two dimensions"),
        ({"target": [[]]}, "has no cells"),
        ({"target": "99999x99999"}, "too large"),
        ({"target": "nowhere.txt"}, "nowhere.txt"),
        ({"target": "4x4\0junk"}, "NUL"),
        ({"pieces": "Q"}, "Q"),
        ({"pieces": ["T", "T"]}, "write T:2"),
        ({"pieces": {"T": -1}}, "the count of T must be 0 or more"),
        ({"pieces": {"T,L": 1}}, "cannot have a comma"),
        ({"pieces": Path("a,b.txt")}, "cannot have a comma"),
        ({"pieces": []}, "pieces is empty"),
        ({"forbid": "F5"}, "takes out nothing"),
        ({"method": "fast"}, "choose from best"),
        ({"time": 0}, "more than 0 seconds"),
        ({"time": float("nan")}, "more than 0 seconds"),
        ({"threads": 5000}, "too many"),
        ({"threads": 2**32 + 1}, "threads must be"),
        ({"seed": -1}, "seed must be 0 or more"),
        ({"threshold": 300}, "from 1 to 255"),
    ],
)
def test_bad_input_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        omino.tile(**{"target": "4x4", **arguments})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"target": None}, "a path or a size, not NoneType"),
        ({"target": 5}, "a path or a size, not int"),
        ({"pieces": [("T", 2)]}, "like 'T:2', a shape's number or a path, not tuple"),
        ({"pieces": b"\1"}, "not bytes"),
        ({"colors": [(0, 0, 0)]}, "an item of colors, such as '#ff8000', must be a string"),
        ({"time": "1"}, "time must be a number"),
        *(({name: "no"}, f"{name} must be True or False") for name in ("exact", "invert", "flip")),
        *(({name: None}, f"{name} must be True or False") for name in ("overhang", "rotate")),
    ],
)
def test_a_wrong_type_names_its_argument(arguments, words):
    with pytest.raises(TypeError, match=re.escape(words)):
        omino.tile(**{"target": "4x4", **arguments})


def test_other_refusals():
    tiling = omino.tile("10x6", "pentominoes:1")
    with pytest.raises(OSError, match="nowhere/tiling"):
        tiling.save("nowhere/tiling.csv")
    with pytest.raises(ValueError, match="must end in"):
        tiling.save("tiling.doc")
    with pytest.raises(ValueError, match="only tetrominoes"):
        tiling.matrix()
    with pytest.raises(ValueError, match="no piece 13; the tiling has 12"):
        tiling.piece_name(13)


def test_counts_are_python_integers_of_any_size():
    assert omino.count("3x3") == 0
    assert omino.count(np.ones((4, 4))) == 117
    assert omino.count("20x3", "pentominoes:1", unique=True) == 2
    fibonacci = [1, 1]
    while len(fibonacci) <= 500:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert omino.count((500, 2), "dominoes") == fibonacci[500]
    with pytest.raises(omino.LimitError):
        omino.count("12x12", time=0.01)


def shapes_used(matrix):
    return Counter(shape for shape, piece in {cell for row in matrix for cell in row} if piece)


@pytest.mark.parametrize("variant", ["all", "inventory", "forbidden"])
def test_the_coursework_gets_a_perfect_matrix(command, variant):
    flags = ["--forbid", "1,2,3"] if variant == "forbidden" else []
    command("gen", "14x9", "--density", 0.7, *flags, "-o", "target.py", "--solution", "planted.py")
    target, planted = (ast.literal_eval(Path(f"{n}.py").read_text()) for n in ("target", "planted"))
    limits = shapes_used(planted)
    solve = {"all": Tetris, "inventory": lambda t: Tetris(t, limits), "forbidden": Tetris16}
    matrix = solve[variant](target)
    Path("answer.py").write_text(repr(matrix))
    assert command("check", "target.py", "answer.py", *flags)["errors"] == 0
    assert type(matrix[0]) is list and {type(n) for cell in matrix[0] for n in cell} == {int}
    assert variant != "inventory" or shapes_used(matrix) == limits


def test_the_coursework_does_not_take_a_list_of_counts_for_shapes():
    with pytest.raises(TypeError, match="dict of counts"):
        Tetris([[1] * 4], list(range(1, 20)))


def test_the_coursework_with_nothing_to_place():
    assert Tetris([[0, 0]]) == [[(0, 0), (0, 0)]]
    assert Tetris([[1] * 4], {}) == Tetris([[1] * 4], dict.fromkeys(range(1, 20), 0))
    assert Tetris([[1] * 4], {}) == Tetris16([[1] * 4]) == [[(0, 0)] * 4]
    assert Tetris([[1] * 4], {3: 1}) == [[(3, 1)] * 4]
