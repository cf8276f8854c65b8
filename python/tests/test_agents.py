"""Agents of every kind in `evaluate`, and the features that they see."""

import csv
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import omino

ONE_MOVE = Path(__file__).parents[2] / "examples" / "weights" / "one-move.json"
RELEASE = Path(__file__).parents[2] / "tests" / "data" / "release"
SMALL = {"size": "6x8", "games": 20, "max_pieces": 200}
ARRAYS = list(omino.Afterstates.__annotations__)


def linear(agent):
    weights = np.array(list(omino.weights(agent).values()))
    return lambda moves: moves.rich_features @ weights


def first_batch(rules="simple", **options):
    batches = []

    def keep(moves):
        batches.append(moves)
        return -moves.features[:, 0]

    omino.evaluate(keep, rules, max_pieces=3, **options)
    return batches[0]


def without_times(fields):
    kept = {name: value for name, value in fields.items() if "second" not in name}
    return {name: value for name, value in kept.items() if value is not None and name != "versus"}


def test_several_agents_give_the_report_and_the_games_of_the_command(command):
    names = ["dellacherie", "dt10", "best"]
    flags = ["--size", "6x8", "--games", 20, "--max-pieces", 200, "-o", "games.csv"]
    expected = command("eval", "--rules", "tetrio", *flags, *(f"--agent={name}" for name in names))
    result = omino.evaluate(names, "tetrio", **SMALL)
    assert without_times(result.as_dict()) == without_times(expected)
    for own, other in zip(result.versus, expected["versus"], strict=True):
        assert without_times(own.as_dict()) == without_times(expected | other)
    rows = list(csv.DictReader(Path("games.csv").read_text().splitlines()))
    for each in (result, *result.versus):
        columns = each.each_game.dtype.names
        own = [tuple(int(row[c]) for c in columns) for row in rows if row["agent"] == each.agent]
        assert each.each_game.tolist() == own


def test_the_difference_is_paired_game_by_game():
    result = omino.evaluate({"old": "dellacherie", "new": {"holes": -1}}, **SMALL)
    (new,) = result.versus
    gains = new.each_game["lines"] - result.each_game["lines"]
    assert (result.agent, new.agent) == ("old", "new")
    assert new.difference == pytest.approx(gains.mean())
    assert new.difference_ci95 == pytest.approx(2.093 * gains.std(ddof=1) / 20**0.5, rel=1e-3)


@pytest.mark.parametrize("rules", omino.RULES)
@pytest.mark.parametrize("agent", ["dellacherie", "bcts", "dt10", ONE_MOVE])
def test_a_linear_function_plays_the_games_of_its_agent(rules, agent):
    garbage = 0 if rules in ("simple", "tetrix") else 0.2
    result = omino.evaluate([agent, linear(agent)], rules, garbage=garbage, **SMALL)
    assert result.each_game.tolist() == result.versus[0].each_game.tolist()


def test_rounding_breaks_no_tie_even_among_scores_near_zero():
    weights = {"holes": -0.1, "eroded_cells": 0.3, "landing_height": -0.2, "diversity": 0.7}
    exact = linear(weights)
    functions = [exact, lambda moves: exact(moves) * 1e-30, lambda moves: exact(moves)[:, None]]
    result = omino.evaluate([weights, *functions], size="6x8", games=600, seed=5)
    assert all((each.each_game == result.each_game).all() for each in result.versus)
    assert result.versus[0].agent == "<lambda> [1]"


@pytest.mark.parametrize("never", [-np.inf, -1e300])
def test_a_huge_penalty_does_not_blur_the_other_scores(never):
    def lowest(moves):
        return np.where(moves.features[:, 0] > 4, never, -moves.features[:, 0])

    result = omino.evaluate([[-1], lowest], games=5, max_pieces=6)
    assert (result.each_game == result.versus[0].each_game).all()


def test_afterstates_show_what_each_move_leaves():
    moves = first_batch("guideline", board="######....", queue="OITSZL", preview=3)
    (clear,) = np.flatnonzero(moves.lines)
    letters = [*omino.PIECES, "-"]
    assert not moves.boards[clear].any() and moves.boards.shape == (len(moves), 40, 10)
    assert [letters[i] for i in (moves.piece[clear], moves.hold[clear])] == ["I", "O"]
    assert [letters[i] for i in moves.previews[clear]] == ["T", "S", "-"]
    assert [letters[i] for i in (moves.hold[0], *moves.previews[0])] == ["-", "I", "T", "S"]
    assert (moves.attack[clear], moves.combo[clear], moves.back_to_back[clear]) == (10, 1, 0)
    assert moves.boards[0].sum() == 10 and moves.boards[0, -1, :6].all()


@pytest.mark.parametrize("size", ["6x8", "7x25", "16x60"])
def test_the_features_of_a_move_are_those_of_its_board(size):
    width, height = map(int, size.split("x"))
    rows = np.random.default_rng(1).random((height - 4, width)) < 0.8
    rows[:, 2] = False
    board = "/".join("".join(".#"[cell] for cell in row) for row in rows.tolist())
    moves = first_batch(size=size, board=board, games=30)
    measured = omino.features(moves.boards)
    assert (measured[:, 2:] == moves.rich_features[:, 2:]).all() and not measured[:, :2].any()
    assert (moves.features == moves.rich_features[:, :9]).all()
    assert np.unique(moves.game).tolist() == list(range(30))


def test_features_take_text_and_arrays_of_any_rank():
    values = omino.features("##../#.#.", size="4x4")
    by_name = dict(zip(omino.RICH_FEATURES, values, strict=True))
    assert (by_name["holes"], by_name["bumpiness"], by_name["stack_height"]) == (1, 2, 2)
    board = np.array([[0, 0, 0, 0], [0, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0]])
    assert (omino.features(np.tile(board, (2, 3, 1, 1))) == values).all()
    assert (omino.features([*board[1:].tolist(), [1] * 4]) == values).all()
    assert omino.features(np.empty((0, 4, 4))).shape == (0, 23)
    assert omino.RICH_FEATURES[:9] == omino.FEATURES


def test_a_batch_is_the_functions_to_keep():
    kept, again = first_batch(games=4), first_batch(games=4)
    omino.evaluate(linear("dt10"), **SMALL)
    restored = pickle.loads(pickle.dumps(kept))
    assert all((getattr(restored, name) == getattr(again, name)).all() for name in ARRAYS)


def test_weights_may_be_rich_and_may_search():
    rich = omino.weights("omino1")
    agents = ["omino1", {"weights": rich, "search": 3}, rich, list(rich.values())]
    first = omino.evaluate(agents, **SMALL)
    searching, by_name, in_order = first.versus
    assert (searching.lines, searching.search) == (first.lines, 3)
    assert (by_name.lines, by_name.search) == (in_order.lines, 1)
    assert list(omino.weights("dellacherie").values())[:7] == [-1, 1, -1, -1, -4, -1, 0]


def test_a_queue_may_be_a_file(command):
    Path("queue.txt").write_text("TISZOLJ\n" * 5)
    expected = command("eval", "--rules", "simple", "--queue-file", "queue.txt")
    result = omino.evaluate(queue_file="queue.txt")
    assert without_times(result.as_dict()) == without_times(expected)


def test_a_time_limit_is_shared_between_a_function_and_other_agents():
    result = omino.evaluate([linear("dt20"), "best"], max_pieces=10**12, games=2, time=0.5)
    assert result.stopped == "time" and result.pieces and result.versus[0].pieces
    assert result.versus[0].difference is None


def test_an_evaluation_pickles_and_shows_names_as_text():
    result = omino.evaluate({"<b>": "dt10", "other": linear("bcts")}, **SMALL)
    restored = pickle.loads(pickle.dumps(result))
    assert restored == result and str(restored) == str(result)
    assert (restored.versus[0].each_game == result.versus[0].each_game).all()
    assert "&lt;b&gt;" in result._repr_html_() and "other clears" in str(result)


@pytest.mark.parametrize("kind", [ZeroDivisionError, StopIteration, SystemExit, KeyboardInterrupt])
def test_what_a_function_raises_comes_out_at_once(kind):
    calls, raised = [], kind()

    def fail_later(moves):
        calls.append(len(moves))
        if len(calls) == 3:
            raise raised from OSError("the cause")
        return np.zeros(len(moves))

    with pytest.raises(kind) as caught:
        omino.evaluate([fail_later, "best"], games=7)
    assert caught.value is raised and len(calls) == 3 and isinstance(raised.__cause__, OSError)
    assert kind is not KeyboardInterrupt or raised.result.pieces == 14


@pytest.mark.parametrize(
    ("agent", "kind", "words"),
    [
        (lambda moves: 1.0, ValueError, "agent must give a score for each afterstate"),
        (lambda moves: moves.features, ValueError, ", 9)"),
        (lambda moves: moves.lines[1:], ValueError, "in the shape"),
        (lambda moves: [[1], [1, 2]], ValueError, "agent must give an array"),
        (lambda moves: None, TypeError, "agent must give numbers as scores, not NoneType"),
        (lambda moves: moves.lines * 1j, TypeError, "not an array of complex128"),
        (lambda moves: np.where(moves.game == 2, np.nan, 0), ValueError, "agent gave NaN"),
        (["dt10"] * 65, ValueError, "agent: 1 to 64"),
        (["dt10", None], TypeError, "agent must be"),
        ([1] * 24, ValueError, "agent: there are 24 weights"),
        ({"weights": {"holes": -1}, "serch": 2}, ValueError, "not 'serch'"),
        ({"weights": {"holes": -1}, "search": 4}, ValueError, "search may be 3 at most"),
    ],
)
def test_a_bad_agent_names_its_cause(agent, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        omino.evaluate(agent, **SMALL)


@pytest.mark.parametrize(
    ("boards", "words"),
    [
        (np.zeros(9), "boards must have rows and columns"),
        (np.full((5, 5), 2), "boards must hold only 0 and 1"),
        (np.zeros((5, 17)), "boards: a board cannot be 17x5"),
        (np.zeros((0, 5)), "boards: a board cannot be 5x0"),
        ([[0] * 4, [0] * 5], "boards has rows of different lengths"),
    ],
)
def test_bad_boards_are_refused(boards, words):
    with pytest.raises(ValueError, match=words):
        omino.features(boards)


def test_an_evaluation_that_the_first_release_pickled_still_opens():
    result = pickle.loads((RELEASE / "evaluation.pickle").read_bytes())
    assert result.lines == omino.evaluate("dt10", size="8x8").lines
    assert (result.versus, len(result.each_game)) == ((), 0) and "lines=" in str(result)
