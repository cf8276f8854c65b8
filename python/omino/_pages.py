"""Tetris boards on their way to the library, and as pictures in a notebook."""

import base64
import html
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Literal, TypedDict, get_args

import numpy as np

from omino._arguments import (
    c_string,
    choice,
    flag,
    optional_string,
    refuse_masked,
    whole,
    wrong_type,
)
from omino._errors import FileError
from omino._native import call_for_bytes, lib
from omino._structs import FumenPage

Orientation = Literal["north", "east", "south", "west"]

_FUMEN_WIDTH, _FUMEN_HEIGHT = 10, 23
_MOST_SHOWN = 24


class Pose(TypedDict):
    """A piece, with its centre counted from the bottom left."""

    type: str
    orientation: Orientation
    x: int
    y: int


class Page(TypedDict, total=False):
    """A page of a fumen. `rows` go from the top down, and do not have the piece."""

    rows: list[str]
    garbage: str
    piece: Pose | None
    comment: str
    lock: bool
    rise: bool
    mirror: bool


def text_or_file(name: str, value: Any) -> bytes:
    """A string is the text itself, unless it ends in .txt."""
    if isinstance(value, str) and not value.endswith(".txt"):
        return c_string(name, value)
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a string or a path", value)
    try:
        content = Path(value).read_bytes()
    except OSError as error:
        raise FileError(f"{name}: {os.fspath(value)}: {error.strerror}") from None
    if b"\0" in content:
        raise ValueError(f"{name}: {os.fspath(value)} is not text; save it as UTF-8")
    return content


def rows_text(name: str, rows: Any) -> str:
    """From a string, a list of strings, or an array that is not 0 for a block."""
    if isinstance(rows, str):
        return rows
    refuse_masked(name, rows)
    cells = np.asarray(rows, object)
    if cells.ndim == 1 and all(isinstance(row, str) for row in cells):
        return "/".join(cells)
    if cells.ndim != 2 or not all(isinstance(cell, Real | np.bool_) for cell in cells.flat):
        raise wrong_type(name, "rows like 'XXXXXX____/XXXXXX____', or an array of 0 and 1", rows)
    if (cells != cells).any():
        raise ValueError(f"{name} has NaN, which is neither a block nor a bare cell")
    return "/".join("".join("X" if cell else "." for cell in row) for row in cells)


def board_text(board: Any) -> str | None:
    return None if board is None else rows_text("board", board)


def _set_pose(page: FumenPage, pose: Any) -> None:
    if not isinstance(pose, Mapping) or not pose.keys() >= Pose.__annotations__.keys():
        raise ValueError(f"piece must be a dict with type, orientation, x and y, not {pose!r}")
    page.piece = b"IJLOSTZ"[choice("type", pose["type"], tuple("IJLOSTZ"))]
    page.turns = choice("orientation", pose["orientation"], get_args(Orientation))
    page.x, page.y = whole("x", pose["x"]), whole("y", pose["y"])


def page_struct(page: Mapping[str, Any]) -> FumenPage:
    for key in page:
        choice("field of a page", key, list(Page.__annotations__))
    rows = page.get("rows")
    struct = FumenPage(
        lock=flag("lock", page.get("lock", True)),
        rise=flag("rise", page.get("rise", False)),
        mirror=flag("mirror", page.get("mirror", False)),
        rows=None if rows is None else c_string("rows", rows_text("rows", rows)),
        garbage=optional_string("garbage", page.get("garbage")),
        comment=optional_string("comment", page.get("comment")),
    )
    if page.get("piece") is not None:
        _set_pose(struct, page["piece"])
    return struct


def draw_page(page: Page, kind: bytes) -> bytes:
    return call_for_bytes(lib.omino_fumen_render, page_struct(page), kind)


def _as_text(text: str) -> str:
    """A notebook would take dollar signs for mathematics anywhere but in <pre>."""
    return f'<pre style="white-space:pre-wrap;overflow-wrap:anywhere">{html.escape(text)}</pre>'


def _figure(caption: str, page: Page) -> str:
    rows = page["rows"]
    if len(rows) > _FUMEN_HEIGHT or any(len(row) != _FUMEN_WIDTH for row in rows):
        picture = _as_text("\n".join(rows))
    else:
        svg = base64.b64encode(draw_page(page, b"svg")).decode()
        picture = f'<img width="200" alt="a board" src="data:image/svg+xml;base64,{svg}">'
    style = "display:inline-block;vertical-align:top;width:200px;margin:0 12px 12px 0"
    return f'<div style="{style}">{picture}{_as_text(caption)}</div>'


def gallery(headline: str, captions: Iterable[str], pages: Sequence[Page]) -> str:
    """HTML with the first few boards."""
    figures = "".join(map(_figure, captions, pages[:_MOST_SHOWN]))
    rest = _as_text(f"and {len(pages) - _MOST_SHOWN:,} more") if len(pages) > _MOST_SHOWN else ""
    return f"<div>{_as_text(headline)}{figures}{rest}</div>"
