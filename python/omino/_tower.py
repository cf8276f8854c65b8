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


def _read(path: str | FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise FileError(error.errno, error.strerror, error.filename) from None


def _jet_text(jets: str | bytes | FilePath) -> bytes:
    if isinstance(jets, str) and ("<" in jets or ">" in jets or not jets):
        return jets.encode()
    return jets if isinstance(jets, bytes) else _read(jets)


def _piece_text(pieces: str | FilePath | Sequence[str]) -> bytes:
    if isinstance(pieces, str | os.PathLike):
        return c_string("pieces", _read(pieces))
    return c_string("pieces", "\n\n".join(drawing.replace("/", "\n") for drawing in pieces))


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

    `jets` is text of < and >, or a path. `pieces` is a list of drawings such as ".#./###", or the
    path of a piece file. With no proof in `time` seconds (default 10) it raises `LimitError`.
    """
    run = make_run(time)
    limbs = to_limbs(whole("rocks", rocks, most=None))
    spawn_x, spawn_gap = (whole("spawn", part) for part in spawn)
    options = TowerOptions(
        whole("width", width),
        spawn_x,
        spawn_gap,
        memory_bytes(memory),
        None if pieces is None else _piece_text(pieces),
    )
    text, handle = _jet_text(jets), Handle(lib.omino_tower_free)
    call(lib.omino_tower_new, text, len(text), options, handle)
    height = np.zeros(len(limbs) + 1, np.uint64)
    arguments = handle, limbs.ctypes.data, len(limbs), run, height.ctypes.data
    call_long(lib.omino_tower_big_height, run, *arguments)
    return from_limbs(height.tobytes())
