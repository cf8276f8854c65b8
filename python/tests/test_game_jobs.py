"""`suggest`, `tune`, `perft` and `rules`, against the command."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import omino

STACK = "XXXX....../XXXX......"
TUNE = {"size": "6x6", "generations": 4}
TUNE_FLAGS = {"rules": "simple", "output": "w.json", **TUNE}


def flags(options):
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        yield flag if value is True else f"{flag}={value}"


def known(fields):
    return {name: value for name, value in fields.items() if value is not None} | {"seconds": 0}


@pytest.mark.parametrize(
    "options",
    [
        {"queue": "OOOI", "board": STACK, "fumen": True, "nodes": 2000},
        {"queue": "#Q=[T](I)OL", "rules": "tetrio", "combo": 2, "chain": 5, "nodes": 500},
        {"queue": "TI", "hold": "S", "back_to_back": True, "agent": "omino1", "list": 2},
        {"queue": "S", "rules": "simple", "board": "##..../###.#.", "agent": "dt10"},
        {"queue": "LJ", "rules": "tetrix", "size": "8x12", "agent": "tetrix8", "preview": 1},
    ],
)
def test_a_suggestion_is_that_of_the_command(command, options):
    assert known(omino.suggest(**options).as_dict()) == known(command("suggest", *flags(options)))


def test_the_fumen_of_a_line_gives_the_next_position():
    first = omino.suggest("OOOI", STACK, fumen=True)
    second = omino.suggest(board=first.fumen, page=1)
    assert (second.queue, second.page) == ("#Q=[](O)OI", 1)
    assert [move["lines"] for move in second.line[:2]] == [0, 2]


def test_a_board_may_be_an_array():
    board = np.zeros((20, 10), np.uint8)
    board[-2:, :4] = 1
    assert omino.suggest("OOOI", board).line == omino.suggest("OOOI", STACK).line
    assert omino.perft("TI", board) == omino.perft("TI", STACK)


def test_a_suggestion_pickles_and_draws_itself():
    result = omino.suggest("T", agent={"holes": -1, "pits": -1})
    restored = pickle.loads(pickle.dumps(result))
    assert restored.line == result.line and "weights puts the T here" in str(restored)
    assert re.search("<img [^>]*><pre>weights puts", restored._repr_html_())


def test_a_suggestion_says_what_it_cannot_see_or_do():
    with pytest.warns(omino.InputWarning, match="first 1 of the queue's 2 pieces; see preview"):
        omino.suggest("TI", rules="simple")
    with pytest.raises(omino.ImpossibleError, match="no room to spawn"):
        omino.suggest("T", "###./###./###.", rules="tetrix", size="4x4")


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 3, "features": "bcts,pits", "population": 8, "games": 1, "step": 0.5},
        {"from_": "dt10", "search": 2, "rows": 5, "randomizer": "bag", "deal": "SZT"},
    ],
)
def test_a_tuning_and_its_files_are_those_of_the_command(command, options):
    expected = command("tune", *flags(TUNE_FLAGS | options), "--curve", "c.csv")
    result = pickle.loads(pickle.dumps(omino.tune(**TUNE, **options)))
    assert known(result.as_dict()) == known(expected)
    for name in ("w.json", "c.csv"):
        result.save(f"own-{name}")
        assert Path(f"own-{name}").read_text() == Path(name).read_text()
    assert result.curve["generation"].tolist() == [1, 2, 3, 4]
    assert "image/svg" in result._repr_html_()
    played = omino.evaluate([result, "w.json"], size="6x6", games=10)
    assert (played.each_game == played.versus[0].each_game).all()
    assert played.search == result.search


def test_weights_for_attack_go_into_evaluate_too(command):
    options = {"objective": "attack", "nodes": 50, "max_pieces": 6, "generations": 1}
    options |= {"rules": "guideline", "population": 8}
    result = omino.tune(**options)
    assert known(result.as_dict()) == known(command("tune", *flags(options), "-o", "w.json"))
    assert (result.garbage, omino.tune(**options, garbage=0).garbage) == (0.5, 0)
    played = omino.evaluate([result, "w.json"], "guideline", games=1, max_pieces=8)
    assert (played.each_game == played.versus[0].each_game).all() and played.nodes == 20000


def test_progress_hears_each_generation_and_may_end_the_run():
    heard = []

    def until_three(so_far):
        heard.append(so_far)
        return np.int64(so_far.generations) < 3

    result = omino.tune(**TUNE, progress=until_three)
    assert [len(each.curve) for each in heard] == [1, 2, 3]
    assert (result.stopped, result.weights) == ("interrupt", heard[-1].weights)


def test_a_run_that_an_exception_ended_resumes_here_and_in_the_command(command):
    with pytest.raises(ZeroDivisionError):
        omino.tune(**TUNE, checkpoint="run", progress=lambda so_far: 1 / (so_far.generations - 2))
    resumed = omino.tune(**TUNE, checkpoint=Path("run"))
    assert (resumed.resumed_at, resumed.weights) == (2, omino.tune(**TUNE).weights)
    assert command("tune", *flags(TUNE_FLAGS), "--checkpoint", "run")["resumed_at"] == 4
    with pytest.raises(ValueError, match='another "seed"'):
        omino.tune(**TUNE, checkpoint="run", seed=2)


def test_the_weights_outlive_a_checkpoint_that_cannot_be_written():
    Path("folder").mkdir()

    def move_folder(so_far):
        if so_far.generations == 1:
            Path("folder").rename("elsewhere")

    with pytest.raises(omino.FileError) as caught:
        omino.tune(**TUNE, checkpoint="folder/run", progress=move_folder)
    assert caught.value.result.generations > 0


def test_they_outlive_a_warning_that_is_an_error():
    with pytest.raises(omino.InputWarning, match="most games reach max_pieces") as caught:
        omino.tune(from_="dt10", rows=20, max_pieces=50, generations=1)
    assert caught.value.result.generations == 1


def test_tuning_without_a_whole_generation_has_no_answer():
    with pytest.raises(omino.LimitError, match="first generation"):
        omino.tune(from_="omino1", rows=20, time=0.01)


def test_perft_is_that_of_the_command(command):
    expected = command("perft", "TIO", "--rules", "tetrio", "--board", STACK)["nodes"]
    assert omino.perft("TIO", STACK, rules="tetrio") == int(expected)


def test_a_rule_set_is_that_of_the_command_and_makes_a_rules_file(command):
    rules = omino.rules("jstris", deal="SZT")
    assert rules == command("rules", "jstris", "--deal", "SZT")["rule_set"]
    Path("mine.json").write_text(json.dumps(rules | {"preview": 2}))
    for changed in ("mine.json", rules | {"preview": 2}):
        result = omino.evaluate("dt10", changed, games=1, max_pieces=5)
        assert (result.preview, result.rule_set["deal"]) == (2, "STZ")


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (omino.suggest, {}, "needs queue"),
        (omino.suggest, {"queue": "T", "page": 2}, "page needs a fumen as board"),
        (omino.suggest, {"queue": "T", "agent": "dt10", "think": 5}, "think applies only"),
        (omino.suggest, {"queue": "T", "think": 1e9}, "think goes up to"),
        (omino.suggest, {"queue": "T", "combo": 256}, "combo and chain may be 255"),
        (omino.suggest, {"queue": "T", "agent": len}, "agent must be"),
        (omino.suggest, {"queue": "T", "size": "6x9", "fumen": True}, "fumen: a fumen has 10"),
        (omino.suggest, {"queue": "T", "board": Path("stack.txt")}, "board must be rows"),
        (omino.suggest, {"queue": "T", "size": "3x9"}, "size: a board cannot be"),
        (omino.tune, {"objective": "style"}, "objective: 'style' is unknown"),
        (omino.tune, {"features": ["holes", "hole"]}, "features: there is no feature or set"),
        (omino.tune, {"population": 4}, "population must be from 8"),
        (omino.tune, {"step": 2}, "step must be from"),
        (omino.tune, {"rows": 3}, "rows: a board cannot be"),
        (omino.tune, {"rows": 21}, "rows may be 20 at most"),
        (omino.tune, {"max_pieces": 2**60}, "max_pieces may be"),
        (omino.tune, {"rules": "tetrix", "from_": "tetrix7"}, "from_: that agent has no weights"),
        (omino.tune, {"checkpoint": "no/run"}, "folder does not exist"),
        (omino.tune, {"progress": True}, "progress must be a function"),
        (omino.evaluate, {"queue": "T", "queue_file": "q"}, "give queue or queue_file"),
        (omino.perft, {"queue": "T", "rules": "simple"}, "kicks"),
        (omino.rules, {"rules": "guideline", "deal": "Q"}, "deal: "),
        (omino.rules, {"rules": {"base": "simple", "prevew": 1}}, "prevew"),
        (omino.weights, {"agent": "tetrix7"}, "agent has no weights"),
    ],
)
def test_a_wrong_argument_is_named_by_its_keyword(function, arguments, words):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        function(**arguments)


def test_an_error_in_progress_keeps_the_weights():
    with pytest.raises(ZeroDivisionError) as caught:
        omino.tune(**TUNE, progress=lambda so_far: 1 / (2 - so_far.generations))
    assert caught.value.result.generations == 2


def test_perfect_clears_take_rules_as_a_dict():
    board, rules = ["XXXXXX____"] * 4, omino.rules("tetrio")
    by_name = omino.perfect_clears(board, "*p4", rules="tetrio")
    assert omino.perfect_clears(board, "*p4", rules=rules).failed == by_name.failed
