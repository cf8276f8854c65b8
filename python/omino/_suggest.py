"""An agent's move in one position."""

import itertools
from typing import Any

from numpy.typing import ArrayLike

from omino import _structs
from omino._agents import FixedAgent, name_of, open_fixed
from omino._arguments import (
    Count,
    NameOrPath,
    Rules,
    Size,
    c_string,
    flag,
    game_options,
    make_run,
    positive_or_default,
    positive_real,
    whole,
)
from omino._game_report import as_html, rendered, report_fields
from omino._long_call import call_long, interruptible
from omino._native import Handle, lib
from omino._notes import NotesAsWarnings
from omino._pages import board_text
from omino._results import Result


class Suggestion(Result):
    """A move, named as in `omino suggest --json`. Cells are [x, y] from the bottom left.

    `line` has the moves that the agent plans, and `ranking` the best ones that it weighed.
    """

    piece: str
    cells: list[list[int]]
    spin: str
    keys: list[str]
    fumen: str | None
    line: list[dict[str, Any]]
    ranking: list[dict[str, Any]]
    utility: float | None
    candidates: int
    seconds: float

    agent: str
    lookahead: bool
    search: int
    nodes: int | None
    think: float | None
    queue: str
    board: str | None
    page: int
    hold: str | None
    combo: int | None
    back_to_back: bool | None
    chain: int | None
    rules: str
    randomizer: str | None
    deal: str | None
    rule_set: dict[str, Any] | None
    width: int
    height: int
    preview: int
    garbage: float | None
    version: str

    _HEADLINE = ("piece", "cells", "spin", "keys")

    def __init__(self, fields: dict[str, Any], text: str, svg: str) -> None:
        """Only `suggest` makes these."""
        super().__init__(fields)
        self._text, self._svg = text, svg

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        lines = self._text.splitlines(keepends=True)
        words = itertools.dropwhile(lambda line: not any(map(str.isalpha, line)), lines)
        return as_html("".join(words), self._svg)  # which stands for the drawing in text


@interruptible
def suggest(
    queue: str | None = None,
    board: ArrayLike | None = None,
    *,
    agent: FixedAgent = "best",
    rules: Rules = "guideline",
    page: int | None = None,
    size: Size | None = None,
    preview: int | None = None,
    kicks: NameOrPath | None = None,
    hold: str | None = None,
    combo: int = 0,
    back_to_back: bool = False,
    chain: int | None = None,
    nodes: Count | None = None,
    think: float | None = None,
    fumen: bool = False,
    list: int = 5,
) -> Suggestion:
    """Gives an agent's move and the line that it plans, as `omino suggest` does.

    `queue` has the falling piece and then the next ones, such as "TISZ"; by default, the quiz of
    the board's fumen. `board` is rows such as "#........./####...###", a fumen with its `page`, or
    an array of 0 and 1 with the top row first; `size` gives the height. The versus agent values
    `nodes` placements, or thinks for `think` milliseconds. `fumen` adds the line as a fumen, and
    `list` is the length of the ranking. It raises ImpossibleError if the piece cannot spawn.
    """
    rows = board_text(board)
    game = game_options(rules, size, preview, rows, queue, hold, 0, kicks, None, None)
    options = _structs.SuggestOptions(
        page=positive_or_default("page", page),
        list=whole("list", list),
        combo=whole("combo", combo),
        chain=positive_or_default("chain", chain) or flag("back_to_back", back_to_back),
        nodes=positive_or_default("nodes", nodes),
        fumen=flag("fumen", fumen),
        think=positive_real("think", think),
        name=c_string("agent", name_of(agent)),
    )
    player, run = open_fixed("agent", agent), make_run(None)
    report = Handle(lib.omino_game_report_free)
    with NotesAsWarnings() as game.notes:
        call_long(lib.omino_suggest, run, player, game, options, run, report)
    fields = report_fields(report, {"board": rows, "page": options.page or 1, "hold": hold})
    return Suggestion(fields, rendered(report, "txt").rstrip(), rendered(report, "svg"))
