"""A drop-in answer to the Tetriling coursework: `from omino.tetriling import Tetris`.

For the variant that forbids shapes 1 to 3: `from omino.tetriling import Tetris16 as Tetris`.
"""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from omino._arguments import wrong_type
from omino._tiling import tile

__all__ = ["Tetris", "Tetris16"]

_Matrix = list[list[tuple[int, int]]]


def Tetris(target: ArrayLike, limit_tetris: Mapping[int, int] | None = None) -> _Matrix:
    """Rows of (shape id, piece id), with (0, 0) for a bare cell.

    `limit_tetris` gives the most copies of each shape. One that it leaves out is not used.
    """
    if limit_tetris is None:
        return tile(target).matrix()
    if not isinstance(limit_tetris, Mapping):  # a list of counts would be read as shapes
        raise wrong_type("limit_tetris", "a dict of counts by shape id", limit_tetris)
    nothing: Mapping[int, int] = {1: 0}  # a list of pieces cannot be empty
    return tile(target, pieces=limit_tetris or nothing).matrix()


def Tetris16(target: ArrayLike) -> _Matrix:
    """The same without shapes 1 to 3: the square and the two bars."""
    return tile(target, forbid=(1, 2, 3)).matrix()
