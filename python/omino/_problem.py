"""Targets and piece lists, handed to the library's own readers."""

import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omino._arguments import (
    INT32_MAX,
    FilePath,
    Size,
    c_string,
    file_name,
    optional_string,
    positive_or_0,
    sides,
    whole,
)
from omino._native import GridOptions, Handle, PiecesOptions, call, lib

Target = ArrayLike | FilePath | Size
Piece = str | int | FilePath
Pieces = Piece | Mapping[str, int] | Mapping[int, int] | Iterable[Piece]


def grid_options(
    invert: bool,
    threshold: int | None,
    resize: int | Size | None,
    colors: int | str | Iterable[str] | None = None,
) -> GridOptions | None:
    """None if the target is to be taken as it is."""
    if not invert and threshold is None and resize is None and colors is None:
        return None
    if isinstance(resize, str | tuple | list):
        width, height = sides("resize", resize)
    else:
        width, height = positive_or_0("resize", resize), 0
    if colors is not None and not isinstance(colors, str):
        colors = ",".join(colors) if isinstance(colors, Iterable) else str(colors)
    return GridOptions(
        bool(invert),
        positive_or_0("threshold", threshold),
        width,
        height,
        optional_string("colors", colors),
    )


def _as_bits(array: NDArray[Any]) -> bytes | None:
    """A byte for each cell, row by row, if this is plainly a grid of 0 and 1."""
    if array.ndim != 2 or not 0 < array.size <= INT32_MAX or array.dtype.kind not in "biuf":
        return None
    if array.dtype.kind == "b":
        return array.tobytes()
    bits: NDArray[np.bool_] = array.astype(bool, order="C")
    return None if np.count_nonzero(bits != array) else bits.tobytes()


def _as_file(target: Any) -> bytes:
    """The target as a file would hold it, for the readers to take or to refuse in their words."""
    if isinstance(target, np.ndarray) and target.dtype.kind not in "OU":
        file = io.BytesIO()
        np.save(file, target)
        return file.getvalue()
    rows = target.tolist() if isinstance(target, np.ndarray) else target
    if not isinstance(rows, list | tuple):
        raise TypeError(
            f"a target is an array, nested lists, a path or a size, not {type(rows).__name__}"
        )
    if rows and all(isinstance(row, str) for row in rows):
        return "\n".join(row.rstrip("\r\n") for row in rows).encode()
    return repr([row.tolist() if isinstance(row, np.ndarray) else row for row in rows]).encode()


def _as_array(target: Any) -> Any:
    """An array if numpy can make one of numbers, else the target as it came."""
    try:
        array = np.asarray(target)
    except ValueError:
        return target
    return array if array.dtype.kind not in "OU" else target


def _is_size(target: object) -> bool:
    return (
        isinstance(target, tuple)
        and len(target) == 2
        and all(isinstance(side, int | np.integer) for side in target)
    )


def read_target(target: Any, options: GridOptions | None) -> Handle:
    grid = Handle(lib.omino_grid_free)
    if isinstance(target, os.PathLike):
        target = file_name(target)
    elif _is_size(target):
        target = "{}x{}".format(*sides("the target", target))
    if isinstance(target, str):
        if "\n" not in target:
            call(lib.omino_grid_read, c_string("target", target), options, grid)
            return grid
        target = target.encode()
    if not isinstance(target, bytes):
        target = _as_array(target)
        bits = _as_bits(target) if options is None and isinstance(target, np.ndarray) else None
        if bits is not None:
            height, width = target.shape
            call(lib.omino_grid_new, width, height, bits, grid)
            return grid
        target = _as_file(target)
    call(lib.omino_grid_parse, target, len(target), options, grid)
    return grid


def _piece_list(pieces: Pieces) -> str:
    if isinstance(pieces, os.PathLike):
        return file_name(pieces)
    if isinstance(pieces, Mapping):
        return ",".join(
            f"{name}:{whole(f'the count of {name}', count, most=None)}"
            for name, count in pieces.items()
        )
    if isinstance(pieces, Iterable) and not isinstance(pieces, str):
        return ",".join(map(_piece_list, pieces))
    return str(pieces)


def read_pieces(
    pieces: Pieces | None, forbid: Pieces | None, flip: bool, rotate: bool
) -> Handle | None:
    """None for the tetrominoes as they are."""
    forbidden = "" if forbid is None else _piece_list(forbid)
    if pieces is None and not forbidden and flip and rotate:
        return None
    listed = None if pieces is None else c_string("pieces", _piece_list(pieces))
    options = PiecesOptions(bool(flip), bool(rotate), optional_string("forbid", forbidden or None))
    handle = Handle(lib.omino_pieces_free)
    call(lib.omino_pieces_read, listed, options, handle)
    return handle
