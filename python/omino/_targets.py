"""Targets in every form that Python has for them, handed to the library's own readers."""

import io
import math
import os
from collections.abc import Callable, Iterable, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omino._arguments import (
    FilePath,
    Size,
    c_string,
    file_name,
    flag,
    one_or_many,
    positive_or_default,
    refuse_masked,
    sides,
    whole,
    wrong_type,
)
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings
from omino._pictures import PillowImage, is_pixels, picture_of
from omino._structs import GridOptions
from omino._tables import grid_text, is_table

Target = ArrayLike | FilePath | Size | PillowImage
Labels = str | int | Iterable[str | int]
Colors = int | str | Iterable[str]


def _brightness(threshold: float | None) -> int:
    if isinstance(threshold, float | np.floating) and 0 < threshold < 1:
        return math.ceil(255 * threshold)
    return positive_or_default("threshold", threshold)


def new_size(resize: int | Size | None) -> tuple[int, int]:
    """0 keeps the width, or the proportions."""
    if isinstance(resize, str) and resize.isdecimal():
        resize = int(resize)
    if isinstance(resize, str | tuple | list):
        return sides("resize", resize)
    return positive_or_default("resize", resize), 0


def color_list(colors: Colors) -> bytes:
    if isinstance(colors, str):
        return c_string("colors", colors)
    if isinstance(colors, Set):  # the order breaks ties, and a set's differs from run to run
        colors = sorted(colors)
    if isinstance(colors, Iterable):
        return b",".join(
            c_string("an item of colors, such as '#ff8000',", color) for color in colors
        )
    return b"%d" % whole("colors", colors)


def label_list(leave: Labels) -> bytes:
    return b",".join(
        c_string("leave", str(item) if isinstance(item, int | np.integer) else item)
        for item in one_or_many(leave)
    )


def grid_options(
    invert: bool,
    threshold: float | None,
    resize: int | Size | None,
    leave: Labels | None,
    colors: Colors | None = None,
) -> GridOptions | None:
    """None if the target is to be taken as it is."""
    invert = flag("invert", invert)
    if not invert and threshold is None and resize is None and leave is None and colors is None:
        return None
    width, height = new_size(resize)
    return GridOptions(
        invert=invert,
        threshold=_brightness(threshold),
        width=width,
        height=height,
        colors=None if colors is None else color_list(colors),
        leave=None if leave is None else label_list(leave),
    )


def _is_size(target: object) -> bool:
    return (
        isinstance(target, tuple)
        and len(target) == 2
        and all(isinstance(side, int | float | np.integer) for side in target)
    )


def _number_array(target: Any) -> NDArray[Any] | None:
    """None for what is ragged, or holds anything else."""
    try:
        array = np.asarray(target)
    except ValueError:
        return None
    return array if array.ndim and array.dtype.kind in "biufc" else None


def _cells(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.ndim != 2:
        raise ValueError(f"a target must have two dimensions, not the shape {array.shape}")
    for side in array.shape:
        whole("a side of the target", side)
    if array.dtype.kind == "b":
        return array
    cells = array.astype(bool)
    if (is_neither := cells != array).any():
        row, column = np.unravel_index(is_neither.argmax(), array.shape)
        raise ValueError(
            f"the target's item [{row}, {column}] is {array[row, column]}, which is neither 0 "
            "nor 1; compare first, as in array > 0"
        )
    return cells


def _without_numpy(value: Any) -> Any:
    """numpy would print its own names around the values."""
    if hasattr(value, "__array__"):  # as pandas' frames have too
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple):
        return [_without_numpy(item) for item in value]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def _drawing(rows: list[str]) -> str:
    """Among rows of one length, one of spaces is a row too. In a file it would be a margin."""
    text = "\n".join(rows)
    has_blank_row = len(set(map(len, rows))) == 1 and any(map(str.isspace, rows))
    return text.replace(" ", ".") if has_blank_row and set(text) <= set("#Xx \n") else text


def _text_file(target: Any) -> bytes:
    """Rows of marks or ragged lists, as a file would hold them."""
    rows = _without_numpy(target)
    if not isinstance(rows, list):
        raise wrong_type("a target", "an array, nested lists, a path or a size", target)
    if all(isinstance(row, str) for row in rows):
        return _drawing([row.rstrip("\r\n") for row in rows]).encode()
    return repr(rows).encode()


def _call_reader(
    reader: Callable[..., int], options: GridOptions | None, *source: object
) -> Handle:
    grid, options = Handle(lib.omino_grid_free), options or GridOptions()
    with NotesAsWarnings() as options.notes:
        call(reader, *source, options, grid)
    return grid


def _read(argument: str, options: GridOptions | None) -> Handle:
    return _call_reader(lib.omino_grid_read, options, c_string("target", argument))


def _parse(content: bytes, options: GridOptions | None) -> Handle:
    return _call_reader(lib.omino_grid_parse, options, content, len(content))


def _from_cells(cells: NDArray[np.bool_], options: GridOptions | None) -> Handle:
    if options is not None:  # only the readers of files take options
        file = io.BytesIO()
        np.save(file, cells != 0)
        return _parse(file.getvalue(), options)
    grid, (height, width) = Handle(lib.omino_grid_free), cells.shape
    call(lib.omino_grid_new, width, height, cells.tobytes(), grid)
    return grid


def read_target(target: Any, options: GridOptions | None) -> Handle:
    if isinstance(target, os.PathLike):
        return _read(file_name(target), options)
    if isinstance(target, str):
        return _parse(os.fsencode(target), options) if "\n" in target else _read(target, options)
    if isinstance(target, bytes | bytearray):
        return _parse(bytes(target), options)
    if _is_size(target):
        return _read("{}x{}".format(*sides("the target", target)), options)
    if is_pixels(target):
        return _call_reader(lib.omino_picture_to_grid, options, picture_of("target", target))
    if options and options.leave is not None and is_table(target):
        return _parse(grid_text("target", target), options)
    refuse_masked("the target", target)
    if "Unnamed: 0" in getattr(target, "columns", ()):
        raise ValueError("the column 'Unnamed: 0' is a saved index; read the file with index_col=0")
    if (array := _number_array(target)) is None:
        return _parse(_text_file(target), options)
    return _from_cells(_cells(array), options)
