"""Which queues can make a perfect clear, or build a set-up."""

import os
from collections.abc import Iterable
from typing import Any, Literal, TypedDict, TypeVar

from numpy.typing import ArrayLike

from omino._arguments import (
    Count,
    NameOrPath,
    Rules,
    c_string,
    c_string_or_path,
    flag,
    make_run,
    one_or_many,
    optional_string,
    positive_or_default,
    rules_text,
    whole,
)
from omino._long_call import call_long, interruptible
from omino._native import Handle, call_for_bytes, lib, save_bytes
from omino._notes import NotesAsWarnings
from omino._pages import Pose, gallery, rows_text, text_or_file
from omino._results import Result, fields_of
from omino._structs import ClearOptions, CoverOptions, Run
from omino.fumen import Fumen

_ALL = 2**32 - 1  # OMINO_ALL


class Step(Pose):
    """One piece of a solution, and how to play it."""

    hold: bool
    hard_drop: bool
    spin: str
    lines: int
    keys: list[str]


class _Layout(TypedDict):
    queue: str | None
    order: str | None
    rows: list[str]
    fumen: str | None
    covers: int | None
    steps: list[Step]


class Layout(_Layout, total=False):
    """A solution or a set-up. Those of a minimal set have `number` and `covers_so_far`."""

    number: int
    covers_so_far: int


class _Coverage(Result):
    rules: str
    no_hold: bool
    hard_drop: bool
    solved: int
    total: int
    failed: list[str]
    seconds: float
    version: str

    _HEADLINE = ("solved", "total")

    def __init__(self, fields: dict[str, Any], text: str, table: bytes | None) -> None:
        super().__init__(fields)
        self._text, self._table = text, table

    def save_table(self, path: NameOrPath) -> None:
        """Saves as CSV which queue can build which. The call must have had `table=True`."""
        if self._table is None:
            raise ValueError("there is no table; give table=True, and time enough for all of it")
        save_bytes(self._table, c_string_or_path("path", path))

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    def _gallery(self, layouts: list[Layout]) -> str:
        captions = (
            f"{layout['order'] or 'no order'}: {layout['covers']:,} of {self.total:,}"
            if layout["covers"] is not None
            else layout["order"] or ""
            for layout in layouts
        )
        headline = self._text.partition("\n")[0]
        return gallery(headline, captions, [{"rows": layout["rows"]} for layout in layouts])


class PerfectClears(_Coverage):
    """The answer of `perfect_clears`, with the fields of `omino pc --json`.

    `solved` of `total` queues can clear. `print` gives the command's report.
    """

    lines: int
    pieces: int
    save: str | None
    preview: int | None
    solution_count: int | None
    solutions: list[Layout]
    minimal: list[Layout] | None
    minimal_proved: bool | None
    minimal_bound: int | None
    minimal_fumen: str | None
    stopped: str | None

    def _repr_html_(self) -> str:
        return self._gallery(self.minimal or self.solutions)


class Cover(_Coverage):
    """The answer of `cover`, with the fields of `omino cover --json`.

    Of `total` queues, `solved` can build some set-up, and `solved_all` each of them.
    """

    solved_all: int
    setups: list[Layout]

    def _repr_html_(self) -> str:
        return self._gallery(self.setups)


_Kind = TypeVar("_Kind", bound=_Coverage)


def _answer(kind: type[_Kind], handle: Handle, table: bool) -> _Kind:
    def render(ending: bytes) -> bytes:
        return call_for_bytes(lib.omino_coverage_render, handle, ending)

    has_table = table and lib.omino_coverage_view(handle).contents.complete
    fields, text = fields_of(render(b"json")), render(b"txt").decode()
    return kind(fields, text, render(b"csv") if has_table else None)


def _ask(
    kind: type[_Kind], function: Any, text: bytes, options: Any, run: Run, table: bool
) -> _Kind:
    handle = Handle(lib.omino_coverage_free)

    def so_far() -> _Kind | None:
        return _answer(kind, handle, table) if handle else None

    with NotesAsWarnings() as options.notes:
        call_long(function, run, text, options, run, handle, so_far=so_far)
    return _answer(kind, handle, table)


def _number_or_all(name: str, value: Count | Literal["all"]) -> int:
    return _ALL if isinstance(value, str) and value == "all" else whole(name, value)


def _board_or_file(board: Any) -> bytes:
    if isinstance(board, str | os.PathLike):
        return text_or_file("board", board)
    return c_string("board", board.fumen if isinstance(board, Fumen) else rows_text("board", board))


def _shared_options(
    queue: NameOrPath | None,
    hold: str | None,
    no_hold: bool,
    hard_drop: bool,
    rules: Rules,
    kicks: NameOrPath | None,
    failed: Count | Literal["all"],
) -> dict[str, object]:
    if isinstance(hold, bool):
        raise TypeError(
            "hold is the piece on hold, such as 'T'; to play without, give no_hold=True"
        )
    return dict(
        queue=None if queue is None else text_or_file("queue", queue),
        hold=optional_string("hold", hold),
        no_hold=flag("no_hold", no_hold),
        hard_drop=flag("hard_drop", hard_drop),
        rules=rules_text(rules),
        kicks=None if kicks is None else c_string_or_path("kicks", kicks),
        failed=_number_or_all("failed", failed),
    )


@interruptible
def perfect_clears(
    board: NameOrPath | Fumen | ArrayLike,
    queue: NameOrPath | None = None,
    *,
    lines: int | None = None,
    list: Count | Literal["all"] | None = None,
    minimal: bool = False,
    save: str | None = None,
    preview: int | None = None,
    hold: str | None = None,
    no_hold: bool = False,
    hard_drop: bool = False,
    rules: Rules = "guideline",
    kicks: NameOrPath | None = None,
    failed: Count | Literal["all"] = "all",
    page: int | None = None,
    table: bool = False,
    threads: int | None = None,
    time: float | None = None,
    work: Count | None = None,
) -> PerfectClears:
    """Which queues can clear the board, and how, as `omino pc` tells.

    `board` is rows such as "XXXXXX____/XXXXXX____", an array of 0 and 1, a fumen or a path. `queue`
    is a pattern such as "T,*p4"; a fumen's comment may give it. `lines` is 4 by default.

    `list` is how many solutions to give: by default one, none with `minimal`, and "all" with
    `table`, which keeps the table for `save_table`. `minimal` finds the fewest that cover every
    queue that clears, within `work` steps. `save` is a piece that a clear must leave, and `preview`
    rates the best play that sees only so many pieces ahead.
    """
    minimal, table = flag("minimal", minimal), flag("table", table)
    if work is not None and not minimal:
        raise ValueError("work limits only the search of minimal; for the rest, give time")
    by_default = 0 if minimal else _ALL if table else 1
    options = ClearOptions(
        lines=positive_or_default("lines", lines),
        page=positive_or_default("page", page),
        list=by_default if list is None else _number_or_all("list", list),
        preview=-1 if preview is None else whole("preview", preview),
        minimal=minimal,
        table=table,
        save=optional_string("save", save),
        **_shared_options(queue, hold, no_hold, hard_drop, rules, kicks, failed),
    )
    text, run = _board_or_file(board), make_run(time, threads, work=work)
    return _ask(PerfectClears, lib.omino_perfect_clears, text, options, run, table)


def _fumen_text(fumen: Any) -> bytes:
    return text_or_file("fumens", fumen.fumen if isinstance(fumen, Fumen) else fumen)


@interruptible
def cover(
    fumens: NameOrPath | Fumen | Iterable[NameOrPath | Fumen],
    queue: NameOrPath,
    *,
    mirror: bool = False,
    hold: str | None = None,
    no_hold: bool = False,
    hard_drop: bool = False,
    rules: Rules = "guideline",
    kicks: NameOrPath | None = None,
    failed: Count | Literal["all"] = "all",
    table: bool = False,
    threads: int | None = None,
    time: float | None = None,
) -> Cover:
    """Which queues can build each of some set-ups, as `omino cover` tells.

    A fumen is one set-up: the pieces that its pages lock, laid in any order. `mirror` follows each
    with its mirror image. The other arguments are as for `perfect_clears`.
    """
    given = [fumens] if isinstance(fumens, Fumen) else one_or_many(fumens)
    text = b"\n".join(map(_fumen_text, given))
    shared = _shared_options(queue, hold, no_hold, hard_drop, rules, kicks, failed)
    options = CoverOptions(mirror=flag("mirror", mirror), **shared)
    return _ask(
        Cover, lib.omino_cover, text, options, make_run(time, threads), flag("table", table)
    )
