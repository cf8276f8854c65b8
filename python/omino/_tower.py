"""The height of a tower of falling rocks."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from omino._arguments import (
    Count,
    FilePath,
    c_string,
    from_limbs,
    make_run,
    memory_bytes,
    to_limbs,
    whole,
)
from omino._native import Handle, TowerOptions, call, call_long, lib
from omino.errors import FileError


def _content(name: str, source: str | bytes | FilePath) -> bytes:
    if isinstance(source, os.PathLike):
        try:
            return Path(source).read_bytes()
        except OSError as error:
            raise FileError(error.errno, error.strerror, error.filename) from None
    return source if isinstance(source, bytes) else c_string(name, source)


def _piece_file(pieces: str | FilePath | Sequence[str]) -> bytes:
    if not isinstance(pieces, str | os.PathLike):
        pieces = "\n\n".join(drawing.replace("/", "\n") for drawing in pieces)
    return c_string("pieces", _content("pieces", pieces))


def tower(
    jets: str | bytes | FilePath,
    rocks: Count = 2022,
    *,
    width: int = 7,
    pieces: str | FilePath | Sequence[str] | None = None,
    spawn: tuple[int, int] = (2, 3),
    time: float | None = None,
    memory: int | None = None,
) -> int:
    """The exact height after any number of rocks, as `omino tower` gives it.

    `jets` is text of < and >, or a `Path`. `pieces` is a list of drawings such as ".#./###", or a
    piece file's text or `Path`. With no proof in `time` seconds (default 10): `LimitError`.
    """
    run = make_run(time)
    limbs = to_limbs(whole("rocks", rocks, most=None))
    spawn_x, spawn_gap = (whole("spawn", part) for part in spawn)
    options = TowerOptions(
        whole("width", width),
        spawn_x,
        spawn_gap,
        memory_bytes(memory),
        None if pieces is None else _piece_file(pieces),
    )
    text, handle = _content("jets", jets), Handle(lib.omino_tower_free)
    call(lib.omino_tower_new, text, len(text), options, handle)
    height = np.zeros(len(limbs) + 1, np.uint64)
    arguments = handle, limbs.ctypes.data, len(limbs), run, height.ctypes.data
    call_long(lib.omino_tower_big_height, run, *arguments)
    return from_limbs(height.tobytes())
