"""Covering a target, and counting its perfect tilings."""

import copy
import ctypes
import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypedDict, get_args

import numpy as np
from numpy.typing import NDArray

from omino._arguments import (
    Count,
    FilePath,
    Size,
    c_string_or_path,
    flag,
    from_limbs,
    make_run,
    memory_bytes,
    whole,
)
from omino._errors import MissingLibraryError, NoAnswerError
from omino._long_call import call_long, interruptible
from omino._native import VERSION, Handle, call, call_for_bytes, lib
from omino._pieces import Pieces, read_pieces
from omino._structs import CountOptions, TileOptions
from omino._targets import Colors, Target, grid_options, read_target

Method = Literal["best", "greedy", "backtrack", "classic"]
_METHODS = get_args(Method)  # in the order of omino_method


class _PieceCount(TypedDict):
    piece: str
    count: int


class Used(_PieceCount, total=False):
    """How often a piece is used; in a mosaic, in one colour."""

    color: str


class Tiling:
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
    stopped: Literal["optimal", "stalled", "time", "work", "interrupt"]
    seconds: float
    version: str
    seed: int
    method: Method
    overhang: bool
    exact: bool
    mix: bool

    def __init__(self, handle: Handle, settings: dict[str, object]) -> None:
        """Only `omino.tile` makes tilings."""
        self._handle = handle
        self._settings = settings

    @cached_property
    def _fields(self) -> dict[str, Any]:
        summary = json.loads(call_for_bytes(lib.omino_tiling_report, self._handle))
        reals = {name: float(summary[name]) for name in ("accuracy", "price", "price_bound")}
        return {**self._settings, **summary, **reals}

    if not TYPE_CHECKING:  # or else a misspelt field would pass the type checker

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._fields:
                raise AttributeError(f"a tiling has no attribute '{name}'")
            return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def as_dict(self) -> dict[str, Any]:
        """The attributes, ready for `json.dump`."""
        return copy.deepcopy(self._fields)

    @cached_property
    def numbers(self) -> NDArray[np.uint32]:
        """`numbers[row, column]` is 0 for a bare cell, else the piece's number, from 1."""
        return self._fresh_numbers()

    def _fresh_numbers(self) -> NDArray[np.uint32]:
        """The caller may have written to `numbers`."""
        width, height = lib.omino_tiling_summary(self._handle)[:2]  # quicker than all the fields
        numbers = np.empty((height, width), np.uint32)
        lib.omino_tiling_numbers(self._handle, ctypes.c_uint32.from_buffer(numbers.data))
        return numbers

    def piece_name(self, number: int) -> str:
        """The name of the piece with that number, such as "T"."""
        number = whole("a piece's number", number, 1)
        if number > self.pieces:
            raise ValueError(f"there is no piece {number}; the tiling has {self.pieces}")
        name: bytes = lib.omino_tiling_piece_name(self._handle, number)
        return name.decode(errors="replace")

    def matrix(self) -> list[list[tuple[int, int]]]:
        """The Tetriling coursework's rows of (shape id, piece id). Only for tetrominoes."""
        ids = np.zeros(self.pieces + 1, np.uint8)
        call(lib.omino_tiling_shape_ids, self._handle, ids[1:].ctypes.data)
        pairs = np.fromiter(zip(ids.tolist(), range(len(ids)), strict=True), object, len(ids))
        rows: list[list[tuple[int, int]]] = pairs[self._fresh_numbers()].tolist()
        return rows

    def save(self, path: str | FilePath) -> None:
        """The ending chooses the format: .csv, .json, .py, .txt, .png, .svg or .html."""
        call(lib.omino_tiling_save, self._handle, c_string_or_path("path", path))

    def _draw(self, kind: bytes) -> bytes:
        return call_for_bytes(lib.omino_tiling_render, self._handle, kind)

    def _repr_mimebundle_(self, **_: object) -> dict[str, bytes | str]:
        try:
            return {"image/png": self._draw(b"png")}
        except MissingLibraryError:
            return {"image/svg+xml": self._draw(b"svg").decode()}

    def __str__(self) -> str:
        return self._draw(b"txt").decode().rstrip("\n")

    def __repr__(self) -> str:
        return (
            f"<Tiling {self.width}x{self.height}: pieces={self.pieces}, errors={self.errors}, "
            f"stopped={self.stopped!r}>"
        )

    def __copy__(self) -> "Tiling":
        return Tiling(self._handle, self._settings)

    def __deepcopy__(self, memo: object) -> "Tiling":
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a tiling cannot be pickled; use its numbers, as_dict() or save()")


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
    colors: Colors | None = None,
    seed: int = 1,
    threads: int | None = None,
    work: Count | None = None,
) -> Tiling:
    """Covers the target with as few errors as it can find, as `omino tile` does.

    `target` is an array or nested lists of 0 and 1, a path, a size such as "10x6" or (10, 6), or a
    drawing such as ".##/###". `pieces` and `forbid` are like "T:2,L4", ["T", "O"] or {"T": 2}.

    It stops at a result that is proved best, when it has stalled, or after 10 s for each million
    cells. Given `time` seconds or `work` steps, it goes on until that limit instead.
    With `exact`, an imperfect result raises `ImpossibleError` or `LimitError`. Ctrl-C's
    `KeyboardInterrupt` has the best tiling so far as its `result`. `mix` gives a random-looking
    cover in place of the cheapest, with every piece spread evenly and few long joints.

    `overhang`, `flip` and `rotate` say what pieces may do. `invert` and `resize` change the target.
    In a picture, pixels below `threshold` (1 to 255, or a share such as 0.3) are the target, unless
    `colors`, a count or a list like ["#000000", "#ff8000"], makes it a mosaic.
    """
    if method not in _METHODS:
        raise ValueError(f"there is no method {method!r}; choose from {', '.join(_METHODS)}")
    run = make_run(time, threads, seed, work)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    grid = read_target(target, grid_options(invert, threshold, resize, colors))
    overhang = flag("overhang", overhang) and colors is None  # no piece overhangs a mosaic
    exact, mix = flag("exact", exact), flag("mix", mix)
    options = TileOptions(
        method=_METHODS.index(method), overhang=overhang, exact=exact, pieces=piece_set, flags=mix
    )
    handle = Handle(lib.omino_tiling_free)
    settings = dict(
        version=VERSION, seed=run.seed, method=method, overhang=overhang, exact=exact, mix=mix
    )

    def so_far() -> Tiling | None:
        return Tiling(handle, settings) if handle else None

    try:
        call_long(lib.omino_tile, run, grid, options, run, handle, so_far=so_far)
    except NoAnswerError as error:
        error.tiling = so_far()
        raise
    return Tiling(handle, settings)


@interruptible
def count(
    target: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    unique: bool = False,
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> int:
    """The number of perfect tilings, as `omino count` gives it. The arguments are as for `tile`.

    `unique` counts once the tilings that a symmetry maps onto each other. A count that is out of
    reach, or that needs more than `time` seconds or `memory` MiB, raises `LimitError`.
    """
    run = make_run(time, threads)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    grid = read_target(target, grid_options(invert, threshold, resize))
    options = CountOptions(
        unique=flag("unique", unique), pieces=piece_set, memory=memory_bytes(memory)
    )
    number, length = Handle(lib.omino_number_free), ctypes.c_size_t()
    call_long(lib.omino_count, run, grid, options, run, number)
    limbs = lib.omino_number_limbs(number, length)
    return from_limbs(ctypes.string_at(limbs, 8 * length.value))
