"""Counting and listing perfect tilings."""

import ctypes
import json
import threading
from collections.abc import Iterator
from typing import Literal, get_args

from omino._arguments import Size, choice, flag, from_limbs, make_run, memory_bytes
from omino._laid import Saved, read_start
from omino._long_call import call_long, interruptible
from omino._native import Handle, bytes_of, lib
from omino._notes import NotesAsWarnings
from omino._pieces import Pieces, read_pieces
from omino._structs import CountOptions, Run
from omino._tables import grid_or_path
from omino._targets import Labels, Target, grid_options, label_list, read_target
from omino._tiling import Tiling, settings_of

Symmetry = Literal["all", "turns"]
CountMethod = Literal["best", "sweep", "search"]
_PACKINGS, _ONLY_TURNS, _BY_METHOD = 1, 2, (0, 4, 8)  # of omino_count_flag


def _options(
    pieces: Handle | None,
    unique: bool,
    symmetry: Symmetry,
    pack: bool,
    memory: int | None,
    method: CountMethod = "best",
    start: Handle | None = None,
) -> CountOptions:
    unique, only_turns = flag("unique", unique), choice("symmetry", symmetry, get_args(Symmetry))
    if only_turns and not unique:
        raise ValueError("symmetry says what unique takes as one, so give unique=True too")
    flags = _PACKINGS * flag("pack", pack) | _ONLY_TURNS * only_turns
    flags |= _BY_METHOD[choice("method", method, get_args(CountMethod))]
    return CountOptions(
        unique=unique, pieces=pieces, memory=memory_bytes(memory), start=start, flags=flags
    )


@interruptible
def count(
    target: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    unique: bool = False,
    symmetry: Symmetry = "all",
    pack: bool = False,
    method: CountMethod = "best",
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    start: Saved | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> int:
    """The number of perfect tilings, as `omino count` gives it. The arguments are as for `tile`.

    `unique` counts once the tilings that a symmetry maps onto each other; with `symmetry="turns"`,
    mirror images count apart. `pack` counts packings. A count that is out of reach, or that needs
    more than `time` seconds or `memory` MiB, raises `LimitError`.
    """
    run, reading = make_run(time, threads), grid_options(invert, threshold, resize, leave)
    if reading and b".." in (reading.leave or b""):
        raise ValueError("leave has a range; count_boards() gives a count for each of its labels")
    piece_set, grid = read_pieces(pieces, forbid, flip, rotate), read_target(target, reading)
    laid = read_start(start, grid, piece_set)
    options = _options(piece_set, unique, symmetry, pack, memory, method, laid)
    number, length = Handle(lib.omino_number_free), ctypes.c_size_t()
    call_long(lib.omino_count, run, grid, options, run, number)
    limbs = lib.omino_number_limbs(number, length)
    return from_limbs(ctypes.string_at(limbs, 8 * length.value))


@interruptible
def count_boards(
    target: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    leave: Labels,
    unique: bool = False,
    symmetry: Symmetry = "all",
    pack: bool = False,
    method: CountMethod = "best",
    flip: bool = True,
    rotate: bool = True,
    threads: int | None = None,
    memory: int | None = None,
) -> dict[tuple[str, ...], int]:
    """`count` for each board that `leave`, such as "Jan..Dec,1..31", makes of a table of labels.

    The keys are the labels that stay bare, such as ("Jan", "01").
    """
    run, report = make_run(time, threads), Handle(lib.omino_buffer_free)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    options = _options(piece_set, unique, symmetry, pack, memory, method)
    table, labels = grid_or_path("target", target), label_list(leave)
    with NotesAsWarnings() as notes:
        call_long(lib.omino_report_boards, run, table, labels, options, notes, run, report)
    boards = json.loads(bytes_of(report))["boards"]
    return {tuple(board["leave"]): int(board["count"]) for board in boards}


class _Tilings(Iterator[Tiling]):
    """Not a generator, since Ctrl-C would end that for good."""

    def __init__(self, listing: Handle, run: Run) -> None:
        self._listing, self._run = listing, run
        self._turn = threading.Lock()

    def __next__(self) -> Tiling:
        handle = Handle(lib.omino_tiling_free)
        with self._turn:
            call_long(lib.omino_listing_next, self._run, self._listing, self._run, handle)
        if not handle:
            raise StopIteration
        return Tiling(settings_of(exact=True), handle)


@interruptible
def tilings(
    target: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    unique: bool = False,
    symmetry: Symmetry = "all",
    pack: bool = False,
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    start: Saved | None = None,
    memory: int | None = None,
) -> Iterator[Tiling]:
    """The tilings that `count` counts, in the order of `omino count --list`.

    Each is sought only when it is asked for, so `next()` and `itertools.islice` are quick. Once it
    has searched for `time` seconds in all, it raises `LimitError`.
    """
    run, piece_set = make_run(time), read_pieces(pieces, forbid, flip, rotate)
    grid = read_target(target, grid_options(invert, threshold, resize, leave))
    laid = read_start(start, grid, piece_set)
    options = _options(piece_set, unique, symmetry, pack, memory, start=laid)
    listing = Handle(lib.omino_listing_free)
    call_long(lib.omino_listing_new, run, grid, options, run, listing)
    return _Tilings(listing, run)
