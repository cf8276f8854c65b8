"""Values that Python or numpy would silently turn into others."""

import numpy as np
import pytest

import omino

MASKED = np.ma.masked_equal(np.eye(10), 1)
ROW = [1] * 6 + [0] * 4


@pytest.mark.parametrize(
    ("function", "keyword", "value", "others"),
    [
        (omino.tile, "resize", True, {"target": "4x4"}),
        (omino.tile, "time", True, {"target": "4x4"}),
        (omino.tile, "time", 10**400, {"target": "4x4"}),
        (omino.tile, "pieces", "\ud800", {"target": "4x4"}),
        (omino.perfect_clears, "failed", True, {"board": [ROW], "queue": "I"}),
        (omino.suggest, "board", [[np.nan] + [0] * 9], {"queue": "I"}),
        (omino.suggest, "board", MASKED, {"queue": "I"}),
        (omino.mosaic, "picture", MASKED, {}),
        (omino.features, "boards", MASKED, {}),
        (omino.evaluate, "agent", lambda moves: np.ma.masked_equal(moves.lines, 0), {}),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_such_a_value_is_refused_by_its_keyword(function, keyword, value, others):
    with pytest.raises((TypeError, ValueError), match=keyword):
        function(**others, **{keyword: value})


@pytest.mark.parametrize("board", [np.array([ROW]), [list(np.int8(ROW))], np.array(["######...."])])
def test_a_board_may_be_made_of_numpy_values(board):
    assert omino.perfect_clears(board, "I", lines=1).solved == 1
    assert omino.evaluate("dellacherie", board=board, queue="I").lines == 1


def test_even_a_generator_exit_comes_out_of_an_agent():
    def agent(_):
        raise GeneratorExit

    with pytest.raises(GeneratorExit):
        omino.evaluate(agent, games=1)
