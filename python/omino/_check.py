"""The independent check of a tiling."""

import ctypes

from omino._arguments import Size, flag
from omino._errors import MissingLibraryError
from omino._laid import Laid, Saved, Used, read_start
from omino._mosaic import Mosaic
from omino._native import Handle, call, call_for_bytes, lib
from omino._notes import NotesAsWarnings
from omino._pieces import Pieces, read_pieces
from omino._results import fields_of
from omino._structs import CheckOptions, GridOptions
from omino._tables import grid_or_path
from omino._targets import Colors, Labels, Target, grid_options, read_target

_PACKING, _SELECTION = 1, 2  # of omino_check_flag
_OPAQUE = 1  # of omino_grid_flag


class Check(Laid):
    """The verdict of `check`, with the fields of `omino check --json`. It is true if `valid`.

    `reason` names the rule that an invalid tiling breaks. A valid one can be saved and drawn.
    """

    valid: bool
    reason: str | None
    width: int
    height: int
    target_cells: int
    pieces: int
    used: list[Used]
    missing: int
    excess: int
    errors: int
    accuracy: float
    price: float
    seconds: float
    version: str
    overhang: bool

    _HEADLINE = ("valid", "reason", "pieces", "errors")

    def __bool__(self) -> bool:
        return self.valid


def _is_mosaic(saved: bytes) -> bool:
    is_mosaic = ctypes.c_bool()
    call(lib.omino_is_saved_mosaic, saved, is_mosaic)
    return is_mosaic.value


def _as_saved(tiling: Saved) -> tuple[bytes, bool]:
    """Its text or its path, and whether it is a mosaic."""
    saved = tiling._render(b"json") if isinstance(tiling, Laid) else grid_or_path("tiling", tiling)
    try:
        return saved, _is_mosaic(saved)
    except MissingLibraryError:  # only JSON has the pieces' names, but CSV has their cells
        if not isinstance(tiling, Laid) or isinstance(tiling, Mosaic):
            raise
        return tiling._render(b"csv"), False


def check(
    target: Target,
    tiling: Saved,
    pieces: Pieces | None = None,
    forbid: Pieces | None = None,
    *,
    overhang: bool = True,
    pack: bool = False,
    best: bool = False,
    flip: bool = True,
    rotate: bool = True,
    invert: bool = False,
    threshold: float | None = None,
    resize: int | Size | None = None,
    leave: Labels | None = None,
    start: Saved | None = None,
    colors: Colors | None = None,
) -> Check:
    """Checks that a tiling uses only the allowed pieces, and counts its errors, as `omino check`.

    `tiling` is a result, an array of piece numbers, the coursework's matrix, a grid of letters such
    as "AABB/AABB", or a path. It is no error if it is invalid: see the result's `reason`.
    `pack` and `best` check by the rules of `omino.pack`. A mosaic brings its own colours, pieces
    and prices. The other arguments are as for `tile`.
    """
    saved, is_mosaic = _as_saved(tiling)
    piece_set = read_pieces(pieces, forbid, flip, rotate)
    if is_mosaic and piece_set and pieces is None:
        raise ValueError("tiling lists its own pieces; give pieces too, to check it against fewer")
    reading = grid_options(invert, threshold, resize, leave, colors)
    if is_mosaic:
        reading = reading or GridOptions()
        reading.flags = _OPAQUE
    grid = read_target(target, reading)
    flags = _SELECTION if flag("best", best) else _PACKING * flag("pack", pack)
    overhang = flag("overhang", overhang) and colors is None and not is_mosaic and not flags
    laid = read_start(start, grid, piece_set)
    options = CheckOptions(overhang=overhang, pieces=piece_set, start=laid, flags=flags)
    handle = Handle(lib.omino_tiling_free)
    with NotesAsWarnings() as notes:
        report = call_for_bytes(lib.omino_report_check, grid, saved, options, notes, handle)
    return Check(fields_of(report, overhang=overhang), handle)
