"""Grids and tables from Python, as the text that the library's readers take.

Where the library takes a text or a path, it is the text if it has a line break.
"""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from omino._arguments import c_string, c_string_or_path, wrong_type
from omino._results import Result


def is_table(value: object) -> bool:
    return isinstance(value, list | tuple) or hasattr(value, "__array__")


def _entry(value: object) -> object:
    """pandas holds a blank as NaN, and the whole numbers beside one as floats."""
    if isinstance(value, float | np.floating):
        return "" if np.isnan(value) else int(value) if value.is_integer() else value
    return int(value) if isinstance(value, bool | np.bool_) else value


def _csv(name: str, rows: Iterable[Iterable[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_entry, row) for row in rows)
    return c_string(name, file.getvalue())


def grid_text(name: str, grid: Any) -> bytes:
    """From rows that are strings, or lists of cells."""
    if isinstance(grid, Result):
        raise wrong_type(name, "a tiling, such as a result's .start or .solution", grid)
    if any(isinstance(column, str) for column in getattr(grid, "columns", ())):
        raise ValueError(
            f"{name}: a row may have become the frame's header; read it with header=None"
        )
    rows = np.asarray(grid).tolist() if hasattr(grid, "__array__") else grid
    if not isinstance(rows, list | tuple):
        raise wrong_type(name, "rows, a result or a path", grid)
    if not rows:
        raise ValueError(f"{name} has no rows")
    if all(isinstance(row, str) for row in rows):
        return c_string(name, "".join(row.rstrip("\r\n") + "\n" for row in rows))
    rows = [row.tolist() if isinstance(row, np.ndarray) else row for row in rows]
    if not all(isinstance(row, list | tuple) for row in rows):
        raise ValueError(f"{name} must have two dimensions: rows, and their cells")
    if rows[0] and isinstance(rows[0][0], list | tuple):  # the coursework's pairs
        return c_string(name, f"{[np.asarray(row).tolist() for row in rows]}\n")
    return _csv(name, rows)


def grid_or_path(name: str, grid: Any) -> bytes:
    """A string such as "AA./AA." is a drawing, unless a file has that name."""
    if isinstance(grid, str) and _is_drawing(grid) and not os.path.exists(grid):
        grid = grid.split("/")
    if isinstance(grid, str | os.PathLike):
        return c_string_or_path(name, grid)
    return grid_text(name, grid)


def _is_drawing(text: str) -> bool:
    """Rows of one length. A name with small letters and no slash, or with an ending, is a file."""
    is_name = re.search(r"^[^/]*[a-z][^/]*$|\.(csv|json|py|txt)$", text)
    has_one_length = len(set(map(len, text.split("/")))) == 1
    return has_one_length and not is_name and bool(re.fullmatch(r"[\w.#?!/-]+", text))


def table_or_path(name: str, table: Any) -> bytes:
    """From a path, a text, a pandas frame, or rows that are dicts."""
    if isinstance(table, str | os.PathLike):
        return c_string_or_path(name, table)
    if hasattr(table, "columns"):
        return _csv(name, [table.columns, *np.asarray(table, object).tolist()])
    rows = list(table) if isinstance(table, Iterable) else [table]
    if not rows:
        raise ValueError(f"{name} has no rows")
    if not all(isinstance(row, Mapping) for row in rows):
        raise wrong_type(name, "a path, a frame or a list of dicts", table)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return _csv(name, [columns, *([row.get(column) for column in columns] for row in rows)])
