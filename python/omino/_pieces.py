"""Lists of pieces, written out as `--pieces` takes them."""

import os
from collections.abc import Iterable, Mapping, Set

import numpy as np

from omino._arguments import (
    FilePath,
    c_string,
    file_name,
    flag,
    optional_string,
    whole,
    with_labels,
    wrong_type,
)
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings
from omino._structs import PiecesOptions

Piece = str | int | FilePath
Pieces = Piece | Mapping[str, int] | Mapping[int, int] | Iterable[Piece]


def _item(piece: object) -> str:
    """A list inside a list is refused: in [("T", 2)], the 2 would be taken for a shape."""
    if not isinstance(piece, str | int | np.integer | os.PathLike):
        raise wrong_type("a piece", "a string like 'T:2', a shape's number or a path", piece)
    item = file_name(piece) if isinstance(piece, os.PathLike) else str(piece)
    if "," in item:
        raise ValueError(f"the piece '{item}' cannot have a comma, which would split it in two")
    return item


def _piece_list(pieces: Pieces) -> str:
    if isinstance(pieces, str):
        return pieces
    pieces = with_labels("pieces", pieces)
    if isinstance(pieces, Mapping):
        return ",".join(
            f"{_item(piece)}:{whole(f'the count of {piece}', count, most=None)}"
            for piece, count in pieces.items()
        )
    if isinstance(pieces, Set):  # the order changes the tiling, and a set's differs from run to run
        return ",".join(sorted(map(_item, pieces)))
    if isinstance(pieces, Iterable) and not isinstance(pieces, bytes | bytearray):
        return ",".join(map(_item, pieces))
    return _item(pieces)


def read_pieces(
    pieces: Pieces | None, forbid: Pieces | None, flip: bool, rotate: bool
) -> Handle | None:
    """None for the tetrominoes as they are."""
    flip, rotate = flag("flip", flip), flag("rotate", rotate)
    forbidden = "" if forbid is None else _piece_list(forbid)
    if pieces is None and not forbidden and flip and rotate:
        return None
    listed = None if pieces is None else c_string("pieces", _piece_list(pieces))
    if listed == b"":
        raise ValueError("pieces is empty; name some, or leave it out for the tetrominoes")
    options = PiecesOptions(
        flip=flip, rotate=rotate, forbid=optional_string("forbid", forbidden or None)
    )
    handle = Handle(lib.omino_pieces_free)
    with NotesAsWarnings() as options.notes:
        call(lib.omino_pieces_read, listed, options, handle)
    return handle
