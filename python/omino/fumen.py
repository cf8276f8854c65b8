"""Fumen, the text in which Tetris players share boards: "v115@..."."""

import ctypes
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from numpy.typing import ArrayLike

from omino._arguments import NameOrPath, one_or_many, whole, wrong_type
from omino._native import call_for_bytes, lib
from omino._notes import NotesAsWarnings
from omino._pages import Page, draw_page, gallery, page_struct, text_or_file
from omino._results import Result, fields_of
from omino._structs import FumenPage

__all__ = ["Fumen", "decode", "encode"]


class Fumen(Result):
    """A decoded fumen, with the fields of `omino fumen --json`. It is a list of its pages too."""

    fumen: str
    pages: list[Page]
    version: str

    _HEADLINE = ("fumen",)

    def __len__(self) -> int:
        return len(self.pages)

    def __getitem__(self, index: int) -> Page:
        return self.pages[index]

    def __iter__(self) -> Iterator[Page]:
        return iter(self.pages)

    def __str__(self) -> str:
        return "\n".join(draw_page(page, b"txt").decode() for page in self).rstrip("\n")

    def _repr_html_(self) -> str:
        headline = f"{len(self):,} page{'s' * (len(self) > 1)}"
        return gallery(headline, (page["comment"] for page in self), self.pages)


def decode(text: NameOrPath, *, page: int | None = None) -> Fumen:
    """The pages of a fumen, which may be in a URL or a file. `page`, from 1, takes only that."""
    with NotesAsWarnings() as notes:
        report = call_for_bytes(lib.omino_fumen_report, text_or_file("text", text), notes)
    fumen = Fumen(fields_of(report))
    if page is None:
        return fumen
    return decode(encode([fumen[whole("page", page, 1, len(fumen)) - 1]]))


def _is_row(item: Any) -> bool:
    if isinstance(item, str):
        return "/" not in item and "\n" not in item
    return isinstance(item, list | tuple) and not any(isinstance(cell, Iterable) for cell in item)


def _is_one_board(pages: Any) -> bool:
    if isinstance(pages, list | tuple):
        return bool(pages) and all(map(_is_row, pages))
    return getattr(pages, "ndim", None) == 2


def _page_list(pages: Any) -> list[dict[str, Any]]:
    if isinstance(pages, str):
        pages = re.split(r"\n\s*\n", pages.strip("\r\n"))
    elif isinstance(pages, Mapping) or _is_one_board(pages):
        pages = [pages]
    elif not isinstance(pages, Iterable) or isinstance(pages, bytes):
        raise wrong_type("pages", "a board, or a list of boards or of pages", pages)
    return [dict(page) if isinstance(page, Mapping) else {"rows": page} for page in pages]


def encode(
    pages: str | Page | ArrayLike | Iterable[str | Page | ArrayLike],
    *,
    comment: str | Iterable[str] = (),
) -> str:
    """Makes a fumen of a board, or of a list with an item for each page.

    A board is like "LL......../LXXX...XXX", a list of such rows, or an array of 0 and 1. An item
    may also be a dict like those of `decode`. One without "rows" starts from what the page before
    leaves, so a game needs only each "piece". `comment` is the first page's, or a list for each.
    """
    listed = _page_list(pages)
    comments = one_or_many(comment)
    if len(comments) > len(listed):
        raise ValueError("comment has more items than there are pages")
    for page, text in zip(listed, comments, strict=False):
        page["comment"] = text
    structs = [ctypes.pointer(page_struct(page)) for page in listed]
    pointers = (ctypes.POINTER(FumenPage) * len(structs))(*structs)
    with NotesAsWarnings() as notes:
        return call_for_bytes(lib.omino_fumen_encode, pointers, len(structs), notes).decode()
