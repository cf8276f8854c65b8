"""Boards and their features as arrays: those that moves would leave, and those of the caller."""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from omino import _structs
from omino._arguments import Size, game_options, refuse_masked, wrong_type
from omino._names import FEATURES, RICH_FEATURES
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings

# One type serves arrays of every length, since ctypes makes a class for each.
_Memory: Any = ctypes.c_char * (sys.maxsize // 2)


@dataclass(frozen=True, kw_only=True, eq=False)
class Afterstates:
    """What every move of many games would leave, for an agent to score. `len` counts the moves.

    Each array has an entry for each move, and is yours to keep. A game's moves stand together.
    A piece is an index into `PIECES`, or 7 for none.
    """

    boards: NDArray[np.uint8]
    """[move, row, column] with the top row first, after rows clear and before garbage rises."""
    features: NDArray[np.float64]
    """A column for each of `FEATURES`."""
    rich_features: NDArray[np.float64]
    """A column for each of `RICH_FEATURES`. `features` is a view of the first nine."""
    game: NDArray[np.int64]
    """The number of the move's game."""
    piece: NDArray[np.int64]
    """The piece that locks."""
    previews: NDArray[np.int64]
    """[move, preview]: the pieces that are still in sight. The first falls next."""
    hold: NDArray[np.int64]
    lines: NDArray[np.int64]
    attack: NDArray[np.int64]
    combo: NDArray[np.int64]
    back_to_back: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.game)


Scorer = Callable[[Afterstates], ArrayLike]


def _view(address: int, kind: DTypeLike, *shape: int) -> NDArray[Any]:
    return np.ndarray(shape, kind, _Memory.from_address(address))


def _copy_of(batch: _structs.Afterstates) -> Afterstates:
    """Small numbers become int64, in which a score such as -100 * lines cannot wrap."""
    count = batch.count
    rich = _view(batch.features, np.float32, count, len(RICH_FEATURES)).astype(np.float64)
    return Afterstates(
        boards=_view(batch.boards, np.uint8, count, batch.height, batch.width).copy(),
        features=rich[:, : len(FEATURES)],
        rich_features=rich,
        game=_view(batch.game, np.uint32, count).astype(np.int64),
        previews=_view(batch.previews, np.uint8, count, batch.preview).astype(np.int64),
        **{
            name: _view(getattr(batch, name), np.uint8, count).astype(np.int64)
            for name in ("piece", "hold", "lines", "attack", "combo", "back_to_back")
        },
    )


def score_batch(scorer: Scorer, address: int) -> None:
    """Fills in the scores of an omino_afterstates."""
    batch = _structs.Afterstates.from_address(address)
    given = scorer(_copy_of(batch))
    refuse_masked("what agent gave", given)
    try:
        scores = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"agent must give an array of scores: {error}") from None
    if scores.dtype.kind not in "biuf":
        kind = f"an array of {scores.dtype}" if scores.ndim else type(given).__name__
        raise TypeError(f"agent must give numbers as scores, not {kind}")
    if scores.shape not in ((batch.count,), (batch.count, 1)):
        raise ValueError(
            f"agent must give a score for each afterstate, in the shape ({batch.count},), "
            f"not {scores.shape}"
        )
    _view(batch.scores, np.float64, *scores.shape)[...] = scores


def _features_of_text(board: str, size: Size | None) -> NDArray[np.float32]:
    options = game_options("simple", size, None, board, None, None, 0, None, None, None)
    game, values = Handle(lib.omino_game_free), np.empty(len(RICH_FEATURES), np.float32)
    with NotesAsWarnings() as options.notes:
        call(lib.omino_game_new, options, game)
    call(lib.omino_game_features, game, values.ctypes.data)
    return values


def _cells_of(boards: ArrayLike) -> NDArray[np.bool_]:
    refuse_masked("boards", boards)
    try:
        cells = np.asarray(boards)
    except ValueError:
        raise ValueError("boards has rows of different lengths") from None
    if cells.dtype.kind not in "biuf":
        raise wrong_type("boards", "a string, or an array of 0 and 1", boards)
    if cells.ndim < 2:
        raise ValueError(f"boards must have rows and columns, not the shape {cells.shape}")
    blocks = np.ascontiguousarray(cells, np.bool_)
    if (cells != blocks).any():
        raise ValueError("boards must hold only 0 and 1; for other numbers, give boards != 0")
    return blocks


def features(boards: ArrayLike, *, size: Size | None = None) -> NDArray[np.float64]:
    """Gives the `RICH_FEATURES` of boards, of which the first nine are `FEATURES`.

    `boards` is an array [..., row, column] of 0 and 1 with the top row first, and the result is
    [..., feature]. Full rows clear first. The first two features describe a move, and are 0.
    One board may be text, such as "#........./####...###" or a fumen, on a `size` of 10x20.
    """
    if isinstance(boards, str):
        return _features_of_text(boards, size).astype(np.float64)
    if size is not None:
        raise ValueError("size applies only to a board in text; an array has its own")
    cells = _cells_of(boards)
    *leading, height, width = cells.shape
    values = np.empty((*leading, len(RICH_FEATURES)), np.float32)
    count = values.size // len(RICH_FEATURES)
    try:
        call(lib.omino_board_features, cells.ctypes.data, count, width, height, values.ctypes.data)
    except ValueError as error:
        raise ValueError(f"boards: {error}") from None
    return values.astype(np.float64)
