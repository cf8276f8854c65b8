"""Random targets that have a perfect tiling, and puzzles with one solution."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from omino._arguments import (
    NameOrPath,
    Size,
    c_string_or_path,
    flag,
    make_run,
    real,
    refuse_given,
    sides,
)
from omino._laid import MimeBundle, Style, Used, drawing_options
from omino._long_call import call_long, interruptible
from omino._native import Handle, bytes_of, call, lib
from omino._pieces import Pieces, read_pieces
from omino._results import Result, fields_of
from omino._structs import GenOptions, Run
from omino._targets import Labels, Target, grid_options, read_target
from omino._tiling import Tiling, settings_of


class Generated(Result):
    """What `gen` made, with the fields of `omino gen --json`. It can serve as a target.

    `solution` is the planted `Tiling`. A puzzle has `start`, a `Tiling` of the `given` pieces.
    A field that does not apply is None.
    """

    width: int
    height: int
    pieces: int
    solution: Tiling
    start: Tiling | None
    given: int | None
    target_cells: int | None
    used: list[Used] | None
    density: float | None
    density_reached: float | None
    fell_short: bool | None
    rows: list[str] | None
    seconds: float
    version: str
    seed: int

    _HEADLINE = ("pieces", "given", "target_cells", "fell_short")

    def __init__(self, fields: dict[str, Any], solution: Tiling, start: Tiling | None) -> None:
        super().__init__(fields)
        self.solution, self.start = solution, start

    @cached_property
    def target(self) -> NDArray[np.bool_]:
        """`target[row, column]` is true for the cells that the solution covers."""
        return self.solution._fresh_numbers() > 0

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.target, dtype)

    def save(
        self,
        path: NameOrPath,
        *,
        cell: int | str | None = None,
        style: Style | None = None,
        labels: bool = False,
    ) -> None:
        """Saves the target: as .csv, .json, .py, .npy, .pbm, .pgm or .png, or else as 0 and 1.

        Of a puzzle it saves the start, as a grid of letters unless it is .csv, .json, .py, .png,
        .svg or .html. The other keywords are those of `Tiling.save`, and only for a puzzle.
        """
        name = c_string_or_path("path", path)
        if self.start is None:
            refuse_given("a target; try solution.save()", cell=cell, style=style, labels=labels)
            call(lib.omino_grid_save, read_target(self.target, None), name)
        else:
            options = drawing_options(cell, style, labels)
            call(lib.omino_tiling_save_as_start, self.start._tiling(), name, options)

    def save_inventory(self, path: NameOrPath) -> None:
        """Saves the counts of the solution's pieces, as a file for `pieces`."""
        name = c_string_or_path("path", path)
        call(lib.omino_tiling_save_inventory, self.solution._tiling(), name)

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return (self.start or self.solution)._repr_mimebundle_()

    def __str__(self) -> str:
        return str(self.start or self.solution)


def _plant(size: Any, density: float | None, pieces: Handle | None, run: Run) -> Generated:
    width, height = sides("size", size)
    if density is None:
        raise ValueError("gen needs a density from 0 to 1, such as 0.7, or else puzzle=True")
    options = GenOptions(density=real("density", density), pieces=pieces)
    solution, report = Handle(lib.omino_tiling_free), Handle(lib.omino_buffer_free)
    call_long(lib.omino_report_gen, run, width, height, options, run, solution, report)
    fields = fields_of(bytes_of(report), seed=run.seed, density=options.density)
    return Generated(fields, Tiling(settings_of(run.seed, exact=True), solution), None)


def _make_puzzle(target: Handle, pieces: Handle | None, run: Run) -> Generated:
    start, solution = Handle(lib.omino_tiling_free), Handle(lib.omino_tiling_free)
    report = Handle(lib.omino_buffer_free)
    call_long(lib.omino_report_puzzle, run, target, pieces, run, start, solution, report)
    return Generated(
        fields_of(bytes_of(report), seed=run.seed),
        Tiling(settings_of(run.seed, exact=True), solution),
        Tiling(settings_of(run.seed), start),
    )


@interruptible
def gen(
    size: Target,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    density: float | None = None,
    puzzle: bool = False,
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Generated:
    """Drops pieces at random on a grid, as `omino gen` does. The cells covered are the target.

    `size` is like "20x12" or (20, 12), and `density` is the share of it to aim for. The result's
    `fell_short` tells if the grid jammed first, as it does with tetrominoes near 0.82.

    With `puzzle`, `size` is any target, and the result has a `start` with exactly one completion.
    It raises `ImpossibleError` if there is no perfect tiling. The arguments are as for `tile`.
    """
    run, piece_set = make_run(time, threads, seed), read_pieces(pieces, forbid, flip, rotate)
    if not flag("puzzle", puzzle):
        mode = "a random target; give puzzle=True"
        refuse_given(mode, invert=invert, threshold=threshold, resize=resize, leave=leave)
        return _plant(size, density, piece_set, run)
    refuse_given("puzzle", density=density)
    target = read_target(size, grid_options(invert, threshold, resize, leave))
    return _make_puzzle(target, piece_set, run)
