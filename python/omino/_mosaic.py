"""A picture in bricks, or as a poster."""

import ctypes
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol, TypedDict

from omino._arguments import Count, FilePath, Size, flag, make_run, positive_or_default, real
from omino._laid import Used
from omino._long_call import call_long, interruptible
from omino._native import Handle, lib
from omino._notes import NotesAsWarnings
from omino._pictures import Picture, picture_of
from omino._pieces import Pieces, pieces_options, pieces_text
from omino._structs import MosaicOptions
from omino._tables import table_or_path
from omino._targets import Colors, color_list, new_size
from omino._tiling import Tiling, settings_of


class Frame(Protocol):
    """Such as one of pandas."""

    @property
    def columns(self) -> Any: ...


Table = str | FilePath | Frame | Iterable[Mapping[str, object]]


class _ColorCells(TypedDict):
    color: str
    cells: int


class StandIn(_ColorCells, total=False):
    """How many of the cells that are nearest to a colour got another."""

    name: str


class Mosaic(Tiling):
    """A `Tiling` in colours, with the fields of `omino mosaic --json`.

    `color_error` is the cells' mean difference in CIEDE2000, and a poster has a bound on it.
    `lacking` lists parts that would cover the cells for which the stock did not suffice.
    """

    mode: Literal["bricks", "poster"]
    color_error: float
    color_error_bound: float | None
    lacking: list[Used]
    stand_ins: list[StandIn]
    poster: bool
    dither: bool
    contrast: float

    _HEADLINE = ("pieces", "missing", "stopped")


def _palette(colors: Any) -> bytes:
    if isinstance(colors, os.PathLike) or hasattr(colors, "columns"):
        return table_or_path("colors", colors)
    if isinstance(colors, Mapping):
        rows = [{"name": name, "color": color} for name, color in colors.items()]
        return table_or_path("colors", rows)
    if isinstance(colors, list | tuple) and colors and isinstance(colors[0], Mapping):
        return table_or_path("colors", colors)
    return color_list(colors)


@interruptible
def mosaic(
    picture: Picture,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    time: float | None = None,
    *,
    resize: int | Size | None = None,
    colors: Colors | Mapping[str, str] | Table | None = None,
    max_colors: int | None = None,
    stock: Table | None = None,
    poster: bool = False,
    dither: bool = False,
    contrast: float = 1,
    flip: bool = True,
    rotate: bool = True,
    seed: int = 1,
    threads: int | None = None,
    work: Count | None = None,
) -> Mosaic:
    """Lays a picture in the cheapest bricks that it can find, as `omino mosaic` does.

    `picture` is a path, a Pillow image, or an array [row, column, RGB or RGBA]. `resize` is the
    width in cells, or a size such as (48, 32), to whose proportions the picture is cropped.

    `colors` is "lego" (the default), a count, a list like ["#000000", "#ff8000"], a dict of those
    by name, or a table. `max_colors` takes the few that suit best. `stock` is a table of all that
    may be used: color, piece, count and perhaps price. A table is a path, a frame or a list of
    dicts. In a `poster`, a piece may cross colours. Ctrl-C's `KeyboardInterrupt` has the best
    mosaic so far as its `result`.
    """
    run, (width, height) = make_run(time, threads, seed, work), new_size(resize)
    if real("contrast", contrast) == 0:  # which the library takes for its default
        raise ValueError("contrast must be more than 0")
    options = MosaicOptions(
        poster=flag("poster", poster),
        dither=flag("dither", dither),
        width=width,
        height=height,
        max_colors=positive_or_default("max_colors", max_colors),
        contrast=float(contrast),
        colors=None if colors is None else _palette(colors),
        stock=None if stock is None else table_or_path("stock", stock),
        pieces=pieces_text(pieces),
        pieces_options=ctypes.pointer(pieces_options(forbid, flip, rotate)),
    )
    pixels, handle = picture_of("picture", picture), Handle(lib.omino_tiling_free)
    settings = {name: getattr(options, name) for name in ("poster", "dither", "contrast")}
    result = Mosaic(settings_of(run.seed) | settings, handle)
    with NotesAsWarnings() as options.notes:
        arguments = pixels, options, run, handle
        call_long(lib.omino_mosaic, run, *arguments, so_far=lambda: result if handle else None)
    return result
