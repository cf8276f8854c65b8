import dataclasses
import re
from pathlib import Path

import pytest

import omino

JETS = ">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"
DELLACHERIE = [-1, 1, -1, -1, -4, -1]


def test_tower_heights_are_python_integers_of_any_size():
    assert omino.tower(JETS, 0) == 0
    assert omino.tower(JETS) == 3068
    assert omino.tower(JETS, 1e12) == 1514285714288
    periods = 10**5000  # of 35 rocks and 53 rows
    assert omino.tower(JETS, 2022 + 35 * periods) == 3068 + 53 * periods


def test_a_tower_takes_what_the_command_takes(command):
    Path("jets.txt").write_bytes(f"{JETS}\r\n".encode("utf-16"))
    Path("rocks.txt").write_text("###\n.#.\n\n#\n#\n", "utf-16")
    flags = ["--width", 5, "--pieces", "rocks.txt", "--spawn", "1,2", "--rocks", 999]
    expected = int(command("tower", "jets.txt", *flags)["heights"][0]["height"])
    for pieces in (Path("rocks.txt"), "rocks.txt", ["###/.#.", "#/#"]):
        assert omino.tower("jets.txt", 999, width=5, pieces=pieces, spawn=(1, 2)) == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"jets": "<>x"}, "'x' is not a jet"),
        ({"jets": ""}, "no jets"),
        ({"jets": Path("nowhere.txt")}, "nowhere.txt"),
        ({"rocks": -1}, "0 or more"),
        ({"rocks": 1e30}, "may be rounded"),
        ({"jets": "bad.txt"}, "bad.txt:1:1"),
        ({"pieces": "bad.txt"}, "bad.txt:1:2"),
        ({"pieces": "##/##"}, "give drawings as a list"),
        ({"pieces": []}, "pieces is empty"),
        ({"pieces": ["##", ""]}, "blank row"),
        ({"pieces": ["#//#"]}, "blank row"),
        ({"spawn": (1, 2, 3)}, "a pair like (2, 3)"),
        ({"width": 65}, "from 1 to 64"),
        ({"width": 2**32 + 7}, "width must be"),
    ],
)
def test_a_bad_tower_names_its_cause(arguments, words):
    Path("bad.txt").write_text("x<>\n")
    with pytest.raises(ValueError, match=re.escape(words)):
        omino.tower(**{"jets": JETS, **arguments})


@pytest.mark.parametrize("rules", omino.RULES)
def test_an_evaluation_is_that_of_the_command(command, rules):
    flags = ["--size", "6x8", "--games", 5, "--max-pieces", 200, "--seed", 9]
    expected = command("eval", "--rules", rules, "--agent", "dt10", *flags)
    result = omino.evaluate("dt10", rules, size=(6, 8), games=5, max_pieces=200, seed=9)
    for name, value in dataclasses.asdict(result).items():
        assert "second" in name or value == expected.get(name) or value == (), name


def test_an_agent_is_a_name_a_file_or_weights():
    Path("best").write_text(" ".join(map(str, DELLACHERIE)))
    by_name = dict(zip(omino.FEATURES, DELLACHERIE, strict=False))
    agents = ["dellacherie", Path("best"), DELLACHERIE, by_name]
    assert len({omino.evaluate(agent, size="8x8", games=5).lines for agent in agents}) == 1


def test_a_queue_is_one_game_and_what_is_unknown_is_none():
    result = omino.evaluate("dt10", board="######....", queue="I")
    assert (result.games, result.lines, result.mean_lines) == (1, 1, None)


def test_a_queue_is_played_to_its_end():
    length = 10**6 + 1
    assert omino.evaluate("dt10", size="4x8", queue="O" * length).pieces == length


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"agent": "nobody"}, "nobody"),
        ({"agent": {"hols": 1}}, "no feature 'hols'"),
        ({"agent": {}}, "0 weights"),
        ({"agent": []}, "0 weights"),
        ({"agent": [float("nan")]}, "must be a number"),
        ({"agent": "tetrix7"}, "tetrix"),
        ({"rules": "nes"}, "nes"),
        ({"size": "3x3"}, "cannot be 3x3"),
        ({"size": 10}, "like '10x20'"),
        ({"games": 0}, "games must be 1 or more"),
        ({"queue": "TQ"}, "Q"),
        ({"queue": "TI", "games": 5}, "a queue is one game"),
    ],
)
def test_a_bad_evaluation_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        omino.evaluate(**arguments)


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (omino.tower, {"jets": None}, "jets must be a string or a path"),
        (omino.tower, {"jets": JETS, "pieces": [[[1, 1]]]}, "a rock of pieces"),
        (omino.tower, {"jets": JETS, "pieces": {"#", "##"}}, "a list of drawings"),
        (omino.evaluate, {"agent": b"dt10"}, "weights in order or by name, not bytes"),
        (omino.evaluate, {"agent": {-1, 2}}, "weights in order or by name, not set"),
        (omino.evaluate, {"agent": {"holes": "-1"}}, "a weight must be a number"),
        (omino.evaluate, {"queue": Path("TILO")}, "queue must be a string"),
        (omino.evaluate, {"garbage": "1"}, "garbage must be a number"),
    ],
)
def test_a_wrong_type_names_its_argument(function, arguments, words):
    with pytest.raises(TypeError, match=re.escape(words)):
        function(**arguments)
