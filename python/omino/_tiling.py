"""Covering a target."""

import json
from functools import cached_property
from typing import Any, Literal, get_args

from omino._arguments import Count, Size, choice, flag, make_run
from omino._errors import NoAnswerError
from omino._laid import Laid, Saved, Stop, Used, read_start
from omino._long_call import call_long, interruptible
from omino._native import VERSION, Handle, call_for_bytes, lib
from omino._pieces import Pieces, read_pieces
from omino._results import with_reals
from omino._structs import TileOptions
from omino._targets import Colors, Labels, Target, grid_options, read_target

Method = Literal["best", "greedy", "backtrack", "classic"]
_METHODS = get_args(Method)  # in the order of omino_method


class Tiling(Laid):
    """Pieces laid on a target. `print` draws it, and `as_dict()` lists its attributes.

    They are named as in `omino tile --json`. `errors` is `missing`, the target cells left bare,
    plus `excess`, the other cells covered. No tiling has fewer errors than `lower_bound`.
    """

    width: int
    height: int
    target_cells: int
    pieces: int
    used: list[Used]
    missing: int
    excess: int
    errors: int
    accuracy: float
    lower_bound: int
    bound_reason: str | None
    optimal: bool
    price: float
    price_bound: float
    left_over: list[Used]
    stopped: Stop
    seconds: float
    version: str
    seed: int
    method: Method
    overhang: bool
    exact: bool
    mix: bool

    _HEADLINE = ("pieces", "errors", "stopped")

    @cached_property
    def _fields(self) -> dict[str, Any]:
        summary = json.loads(call_for_bytes(lib.omino_tiling_report, self._handle))
        return with_reals({**self._given, **summary})


def settings_of(
    seed: int = 1,
    method: Method = "best",
    overhang: bool = False,
    exact: bool = False,
    mix: bool = False,
) -> dict[str, Any]:
    """What a `Tiling` tells of how it was made. The defaults suit those of other jobs."""
    return dict(version=VERSION, seed=seed, method=method, overhang=overhang, exact=exact, mix=mix)


@interruptible
def tile(
    target: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    overhang: bool = True,
    exact: bool = False,
    mix: bool = False,
    method: Method = "best",
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    start: Saved | None = None,
    colors: Colors | None = None,
    seed: int = 1,
    threads: int | None = None,
    work: Count | None = None,
) -> Tiling:
    """Covers the target with as few errors as it can find, as `omino tile` does.

    `target` is an array or nested lists of 0 and 1, a path, a size such as "10x6" or (10, 6), a
    drawing such as ".##/###", or a picture. `pieces` and `forbid` are like "T:2,L4", ["T", "O"] or
    {"T": 2}. `start` has pieces that already lie: a result, or a grid such as "AA../AA..". With
    `leave`, such as "Mar,14", the target is a table of labels, and those cells stay bare.

    It stops at a result that is proved best, when it has stalled, or after 10 s for each million
    cells. Given `time` seconds or `work` steps, it goes on until that limit instead.
    With `exact`, an imperfect result raises `ImpossibleError` or `LimitError`. Ctrl-C's
    `KeyboardInterrupt` has the best tiling so far as its `result`. `mix` gives a random-looking
    cover in place of the cheapest, with every piece spread evenly and few long joints.

    `overhang`, `flip` and `rotate` say what pieces may do. `invert` and `resize` change the target.
    In a picture, pixels below `threshold` (1 to 255, or a share such as 0.3) are the target, unless
    `colors`, a count or a list like ["#000000", "#ff8000"], makes it a mosaic.
    """
    run = make_run(time, threads, seed, work)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    grid = read_target(target, grid_options(invert, threshold, resize, leave, colors))
    overhang = flag("overhang", overhang) and colors is None  # no piece overhangs a mosaic
    exact, mix = flag("exact", exact), flag("mix", mix)
    laid = read_start(start, grid, piece_set)
    options = TileOptions(
        method=choice("method", method, _METHODS),
        overhang=overhang,
        exact=exact,
        pieces=piece_set,
        start=laid,
        flags=mix,
    )
    handle = Handle(lib.omino_tiling_free)
    tiling = Tiling(settings_of(run.seed, method, overhang, exact, mix), handle)

    def so_far() -> Tiling | None:
        return tiling if handle else None

    try:
        call_long(lib.omino_tile, run, grid, options, run, handle, so_far=so_far)
    except NoAnswerError as error:
        error.tiling = so_far()
        raise
    return tiling
