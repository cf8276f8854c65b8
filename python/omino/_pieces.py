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


def _item(name: str, piece: object) -> str:
    """A list inside a list is refused: in [("T", 2)], the 2 would be taken for a shape."""
    if not isinstance(piece, str | int | np.integer | os.PathLike):
        raise wrong_type(
            f"an item of {name}", "a string like 'T:2', a shape's number or a path", piece
        )
    item = file_name(piece) if isinstance(piece, os.PathLike) else str(piece)
    if "," in item:
        raise ValueError(f"{name}: '{item}' cannot have a comma, which would split it in two")
    return item


def _piece_list(name: str, pieces: Pieces) -> str:
    if isinstance(pieces, str):
        return pieces
    pieces = with_labels(name, pieces)
    if isinstance(pieces, Mapping):
        return ",".join(
            f"{_item(name, piece)}:{whole(f'{name}: the count of {piece}', count, most=None)}"
            for piece, count in pieces.items()
        )
    if isinstance(pieces, Set):  # the order changes the tiling, and a set's differs from run to run
        return ",".join(sorted(_item(name, piece) for piece in pieces))
    if isinstance(pieces, Iterable) and not isinstance(pieces, bytes | bytearray):
        return ",".join(_item(name, piece) for piece in pieces)
    return _item(name, pieces)


def pieces_text(pieces: Pieces | None) -> bytes | None:
    listed = None if pieces is None else c_string("pieces", _piece_list("pieces", pieces))
    if listed == b"":
        raise ValueError("pieces is empty; name some, or leave it out for the default ones")
    return listed


def pieces_options(forbid: Pieces | None, flip: bool, rotate: bool) -> PiecesOptions:
    forbidden = "" if forbid is None else _piece_list("forbid", forbid)
    return PiecesOptions(
        flip=flag("flip", flip),
        rotate=flag("rotate", rotate),
        forbid=optional_string("forbid", forbidden or None),
    )


def read_pieces(
    pieces: Pieces | None, forbid: Pieces | None, flip: bool, rotate: bool
) -> Handle | None:
    """None for the tetrominoes as they are."""
    options = pieces_options(forbid, flip, rotate)
    if pieces is None and not options.forbid and options.flip and options.rotate:
        return None
    handle = Handle(lib.omino_pieces_free)
    with NotesAsWarnings() as options.notes:
        call(lib.omino_pieces_read, pieces_text(pieces), options, handle)
    return handle
