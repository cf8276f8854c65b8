"""The height of a tower of falling rocks."""

import os
from collections.abc import Iterable, Mapping, Sequence, Set

import numpy as np

from omino._arguments import (
    UINT64_MAX,
    Count,
    FilePath,
    NameOrPath,
    c_string,
    c_string_or_path,
    from_limbs,
    make_run,
    memory_bytes,
    to_limbs,
    whole,
    wrong_type,
)
from omino._long_call import call_long, interruptible
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings
from omino._structs import Run, TowerOptions

Jets = str | bytes | FilePath
Rocks = str | FilePath | Sequence[str]


def _jet_source(jets: Jets) -> tuple[bytes | None, bytes]:
    """A path, or else None and the text."""
    if isinstance(jets, str | bytes) and not jets.strip():
        raise ValueError("there are no jets; give at least one < or >")
    if isinstance(jets, bytes):
        return None, jets
    if isinstance(jets, str) and ("<" in jets or ">" in jets):
        return None, os.fsencode(jets)
    return c_string_or_path("jets", jets), b""


def _rock_rows(drawing: str) -> bytes:
    """In a piece file a blank row parts two rocks, so one here would change their number."""
    rows = (
        c_string("a rock of pieces, such as '.#./###',", drawing)
        .replace(b"/", b"\n")
        .strip(b"\r\n")
    )
    if not all(row.strip() for row in rows.split(b"\n")):
        raise ValueError(f"the rock {drawing!r} has a blank row; draw empty cells as dots")
    return rows


def _rock_source(pieces: Rocks | None) -> tuple[bytes | None, bytes | None]:
    """A path, or the text of a piece file, or neither."""
    if pieces is None:
        return None, None
    if isinstance(pieces, str) and "#" in pieces and not os.path.exists(pieces):
        raise ValueError(f"there is no file {pieces!r}; give drawings as a list, one for each rock")
    if isinstance(pieces, str | os.PathLike):
        return c_string_or_path("pieces", pieces), None
    if not isinstance(pieces, Iterable) or isinstance(pieces, Set | Mapping):
        raise wrong_type("pieces", "a list of drawings or a path", pieces)
    if not (rocks := [_rock_rows(drawing) for drawing in pieces]):
        raise ValueError("pieces is empty; draw some, or leave it out for the puzzle's")
    return None, b"\n\n".join(rocks)


def _spawn_point(spawn: tuple[int, int]) -> tuple[int, int]:
    match spawn:
        case (x, gap):
            return whole("spawn", x), whole("spawn", gap)
        case _:
            raise ValueError(f"spawn must be a pair like (2, 3), not {spawn!r}")


def _save_trace(tower: Handle, path: NameOrPath, rocks: Count) -> None:
    run, rocks = make_run(None), whole("trace_rocks", rocks, most=UINT64_MAX)
    call_long(lib.omino_tower_save_trace, run, tower, rocks, c_string_or_path("trace", path), run)


def _height(tower: Handle, rocks: int, run: Run) -> int:
    limbs = to_limbs(rocks)
    height = np.zeros(len(limbs) + 1, np.uint64)
    arguments = tower, limbs.ctypes.data, len(limbs), run, height.ctypes.data
    call_long(lib.omino_tower_big_height, run, *arguments)
    return from_limbs(height.tobytes())


@interruptible
def tower(
    jets: Jets,
    rocks: Count = 2022,
    *,
    width: int = 7,
    pieces: Rocks | None = None,
    spawn: tuple[int, int] = (2, 3),
    time: float | None = None,
    memory: int | None = None,
    trace: NameOrPath | None = None,
    trace_rocks: Count | None = None,
    output: NameOrPath | None = None,
) -> int:
    """The exact height after any number of rocks, as `omino tower` gives it.

    `jets` is text of < and >, or a path. `pieces` is a list of drawings such as ".#./###", or the
    path of a piece file. `spawn` is the empty columns left of a new rock, and the rows under it.
    With no proof in `time` seconds (default 10) and `memory` MiB, it raises `LimitError`.

    `trace` is a CSV file for where each of the first `trace_rocks` lands (default: up to 10,000).
    `output` is a .png, .svg or .txt file for a picture of the tower, with one period marked.
    """
    run = make_run(time)
    rocks = whole("rocks", rocks, most=None)
    if trace is None and trace_rocks is not None:
        raise ValueError("trace_rocks needs a file as trace")
    picture_path = None if output is None else c_string_or_path("output", output)
    jets_path, jet_text = _jet_source(jets)
    pieces_path, piece_text = _rock_source(pieces)
    spawn_x, spawn_gap = _spawn_point(spawn)
    options = TowerOptions(
        width=whole("width", width),
        spawn_x=spawn_x,
        spawn_gap=spawn_gap,
        memory=memory_bytes(memory),
        pieces=piece_text,
        pieces_path=pieces_path,
    )
    handle = Handle(lib.omino_tower_free)
    with NotesAsWarnings() as options.notes:
        if jets_path is None:
            call(lib.omino_tower_new, jet_text, len(jet_text), options, handle)
        else:
            call(lib.omino_tower_read, jets_path, options, handle)
    if trace is not None:  # first, because it is of use even when no proof is found
        _save_trace(handle, trace, min(rocks, 10_000) if trace_rocks is None else trace_rocks)
    height = _height(handle, rocks, run)
    if picture_path is not None:
        untimed = make_run(None)
        with NotesAsWarnings() as notes:
            call_long(lib.omino_tower_save_picture, untimed, handle, picture_path, notes, untimed)
    return height
