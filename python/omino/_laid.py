"""What results with pieces on a grid share: their arrays, files, pictures and pickles."""

import ctypes
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypedDict, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omino._arguments import FilePath, NameOrPath, c_string, c_string_or_path, choice, flag, whole
from omino._errors import MissingLibraryError, NoAnswerError
from omino._native import Handle, call, call_for_bytes, lib
from omino._notes import NotesAsWarnings
from omino._results import Result
from omino._structs import DrawingOptions
from omino._tables import grid_or_path

Style = Literal["fill", "outline", "studs", "flat"]  # in the order of omino_style, from 1
Stop = Literal["optimal", "stalled", "time", "work", "interrupt"]
MimeBundle = dict[str, bytes | str]

# A notebook keeps its pictures in its own file, so they must stay small.
_SHOWN_PIXELS, _LARGEST_SHOWN_CELL = 800, 32
_LONGEST_SHOWN_SIDE, _MOST_SVG_CELLS = 4096, 1 << 16


class _PieceCount(TypedDict):
    piece: str
    count: int


class Used(_PieceCount, total=False):
    """How often a piece is used; in a mosaic, in one colour."""

    color: str
    name: str
    price: float
    lots: list[dict[str, float]]


@dataclass(frozen=True)
class Drawing:
    """A picture for a notebook to show, from a result's `draw()`."""

    _bundle: MimeBundle = field(repr=False)

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return dict(self._bundle)


def drawing_options(cell: int | str | None, style: Style | None, labels: bool) -> DrawingOptions:
    if cell is not None and not isinstance(cell, str):
        cell = str(whole("cell", cell, 1))
    return DrawingOptions(
        style=0 if style is None else 1 + choice("style", style, get_args(Style)),
        labels=flag("labels", labels),
        cell=None if cell is None else c_string("cell", cell),
    )


class Laid(Result):
    """Its handle is an omino_tiling, or NULL if the answer is that there is none."""

    def __init__(self, fields: dict[str, Any], handle: Handle) -> None:
        super().__init__(fields)
        self._handle = handle

    def _tiling(self) -> Handle:
        if not self._handle:
            raise NoAnswerError(f"no pieces were laid: {self!r}")
        return self._handle

    def _size(self) -> tuple[int, int]:
        width, height = lib.omino_tiling_summary(self._tiling())[:2]  # quicker than all the fields
        return width, height

    @cached_property
    def numbers(self) -> NDArray[np.uint32]:
        """`numbers[row, column]` is 0 for a bare cell, else the piece's number, from 1."""
        return self._fresh_numbers()

    def _fresh_numbers(self) -> NDArray[np.uint32]:
        """The caller may have written to `numbers`."""
        numbers = np.empty(self._size()[::-1], np.uint32)
        lib.omino_tiling_numbers(self._handle, ctypes.c_uint32.from_buffer(numbers.data))
        return numbers

    def piece_name(self, number: int) -> str:
        """The name of the piece with that number, such as "T"."""
        number = whole("a piece's number", number, 1)
        name: bytes | None = lib.omino_tiling_piece_name(self._tiling(), number)
        if name is None:
            raise ValueError(f"there is no piece {number}; the tiling has {self._fields['pieces']}")
        return name.decode(errors="replace")

    def matrix(self) -> list[list[tuple[int, int]]]:
        """The Tetriling coursework's rows of (shape id, piece id). Only for tetrominoes."""
        numbers = self._fresh_numbers()
        ids = np.zeros(int(numbers.max()) + 1, np.uint8)
        call(lib.omino_tiling_shape_ids, self._handle, ids[1:].ctypes.data)
        pairs = np.fromiter(zip(ids.tolist(), range(len(ids)), strict=True), object, len(ids))
        rows: list[list[tuple[int, int]]] = pairs[numbers].tolist()
        return rows

    def save(
        self,
        path: NameOrPath,
        *,
        cell: int | str | None = None,
        style: Style | None = None,
        labels: bool = False,
    ) -> None:
        """The ending chooses the format: .csv, .json, .py, .txt, .png, .svg or .html.

        In a .png or .svg, `cell` is a cell's size, in pixels or like "8mm". `style` is "fill",
        "outline" (for a cutter), "studs" or "flat", and `labels` writes each piece's name on it.
        """
        options = drawing_options(cell, style, labels)
        call(lib.omino_tiling_save_with, self._tiling(), c_string_or_path("path", path), options)

    def save_parts(self, path: NameOrPath) -> None:
        """The parts list as CSV, or a mosaic's as a BrickLink wanted list if it ends in .xml."""
        call(lib.omino_tiling_save_parts, self._tiling(), c_string_or_path("path", path))

    def draw(
        self, *, cell: int | str | None = None, style: Style | None = None, labels: bool = False
    ) -> Drawing:
        """The picture for a notebook, with the options of `save`."""
        width, height = self._size()
        fitting = max(1, min(_SHOWN_PIXELS // max(width, height), _LARGEST_SHOWN_CELL))
        options = drawing_options(fitting if cell is None else cell, style, labels)
        try:
            return Drawing({"image/png": self._render(b"png", options)})
        except MissingLibraryError:
            if width * height > _MOST_SVG_CELLS:
                raise
            return Drawing({"image/svg+xml": self._render(b"svg", options).decode()})

    def _render(self, kind: bytes, options: DrawingOptions | None = None) -> bytes:
        return call_for_bytes(lib.omino_tiling_render_with, self._tiling(), kind, options)

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        if not self._handle or max(self._size()) > _LONGEST_SHOWN_SIDE:
            return {}
        try:
            return self.draw()._repr_mimebundle_()
        except MissingLibraryError as error:
            return {"text/plain": f"{self!r}\n{error}"}

    def __str__(self) -> str:
        return self._render(b"txt").decode().rstrip("\n") if self._handle else repr(self)

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        snapshot = call_for_bytes(lib.omino_tiling_snapshot, self._handle) if self._handle else b""
        return self._given, snapshot

    def __setstate__(self, state: tuple[dict[str, Any], bytes]) -> None:
        self._given, snapshot = state
        self._handle = Handle(lib.omino_tiling_free)
        if snapshot:
            call(lib.omino_tiling_restore, snapshot, len(snapshot), self._handle)


Saved = Laid | ArrayLike | FilePath


def read_start(start: Saved | None, target: Handle, pieces: Handle | None) -> Handle | None:
    if start is None or isinstance(start, Laid):
        return None if start is None else start._tiling()
    handle = Handle(lib.omino_tiling_free)
    with NotesAsWarnings() as notes:
        call(lib.omino_tiling_read, grid_or_path("start", start), target, pieces, notes, handle)
    return handle
