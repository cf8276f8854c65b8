"""Fitting pieces into a target."""

import os
from typing import Any, TypedDict

from omino._arguments import Count, Size, c_string_or_path, flag, make_run, refuse_given
from omino._laid import Laid, Saved, Stop, Used, read_start
from omino._long_call import call_long, interruptible
from omino._native import Handle, bytes_of, lib
from omino._notes import NotesAsWarnings
from omino._pieces import Pieces, pieces_options, read_pieces
from omino._results import fields_of
from omino._structs import PackOptions, Run
from omino._targets import Labels, Target, grid_options, read_target


class Region(TypedDict):
    """The verdict on one line of a file of regions."""

    width: int
    height: int
    fits: bool | None
    reason: str | None


class Packing(Laid):
    """The answer of `pack`, with the fields of `omino pack --json`. It is true if the pieces fit.

    `fits` is None if a limit came first, and `reason` says why they do not. A field that does not
    apply is None: `regions`, `fitting` and `undecided` are for a file of regions.
    """

    fits: bool | None
    reason: str | None
    width: int | None
    height: int | None
    target_cells: int | None
    pieces: int | None
    used: list[Used] | None
    bare: int | None
    price: float | None
    price_bound: float | None
    left_over: list[Used] | None
    optimal: bool | None
    regions: list[Region] | None
    fitting: int | None
    undecided: int | None
    stopped: Stop | None
    seconds: float
    version: str
    seed: int

    _HEADLINE = ("fits", "reason", "pieces", "price", "optimal", "fitting", "undecided")

    def __bool__(self) -> bool:
        return all(region["fits"] for region in self.regions) if self.regions else bool(self.fits)


def _answer(function: Any, run: Run, handle: Handle, *arguments: object) -> Packing:
    report = Handle(lib.omino_buffer_free)

    def packing() -> Packing:
        return Packing(fields_of(bytes_of(report), seed=run.seed), handle)

    call_long(function, run, *arguments, report, so_far=lambda: packing() if report else None)
    return packing()


def _regions(target: Any) -> bytes:
    is_file = isinstance(target, os.PathLike) or (
        isinstance(target, str) and os.path.exists(target)
    )
    if not is_file and not (isinstance(target, str) and "\n" in target and ":" in target):
        raise ValueError("pack needs pieces, such as 'T:2,L4', unless target is a file of regions")
    return c_string_or_path("target", target)


@interruptible
def pack(
    target: Target | None = None,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    best: bool = False,
    smallest: bool = False,
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    start: Saved | None = None,
    seed: int = 1,
    threads: int | None = None,
    work: Count | None = None,
) -> Packing:
    """Lays every copy of every piece inside the target, as `omino pack` does.

    A piece without a count has one copy, and cells may stay bare. It is no error if they do not
    fit: see the result's `fits` and `reason`. The arguments are as for `tile`.

    `best` takes the selection with the highest price that fits, from pieces such as "2x3@40,L4@25".
    `smallest` takes no target, and finds a rectangle of least area. Without `pieces`, the target is
    a file of regions or its text, and each of its lines gets a verdict.
    """
    run, handle = make_run(time, threads, seed, work), Handle(lib.omino_tiling_free)
    best, smallest = flag("best", best), flag("smallest", smallest)
    for_targets = dict(
        best=best, start=start, leave=leave, invert=invert, threshold=threshold, resize=resize
    )
    if smallest:
        refuse_given("smallest, which finds its own rectangle", target=target, **for_targets)
    elif target is None:
        raise ValueError("pack needs a target, or smallest=True")
    elif pieces is None:
        regions, limits = _regions(target), pieces_options(forbid, flip, rotate)
        refuse_given("a file of regions; for a target, give pieces", **for_targets)
        with NotesAsWarnings() as limits.notes:
            return _answer(lib.omino_report_regions, run, handle, regions, limits, run)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    grid = None if smallest else read_target(target, grid_options(invert, threshold, resize, leave))
    laid = None if grid is None else read_start(start, grid, piece_set)
    options = PackOptions(best=best, pieces=piece_set, start=laid)
    return _answer(lib.omino_report_pack, run, handle, grid, options, run, handle)
