"""An agent's move in one position."""

import dataclasses
import itertools
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from omino import _structs
from omino._afterstates import board_text
from omino._agents import FixedAgent, name_of, open_fixed
from omino._arguments import (
    Count,
    NameOrPath,
    Size,
    c_string,
    flag,
    game_options,
    make_run,
    positive_or_default,
    positive_real,
    whole,
)
from omino._game_report import as_html, fields_of, rendered, result_from
from omino._long_call import call_long, interruptible
from omino._native import Handle, lib
from omino._notes import NotesAsWarnings


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A move, named as in `omino suggest --json`. Cells are [x, y] from the bottom left.

    `line` has the moves that the agent plans, and `ranking` the best ones that it weighed.
    """

    piece: str
    cells: list[list[int]]
    spin: str
    keys: list[str]
    fumen: str | None = None
    line: list[dict[str, Any]] = field(repr=False)
    ranking: list[dict[str, Any]] = field(repr=False)
    utility: float | None = field(repr=False)
    candidates: int = field(repr=False)
    seconds: float = field(repr=False)

    agent: str = field(repr=False)
    lookahead: bool = field(repr=False)
    search: int = field(repr=False)
    nodes: int | None = field(default=None, repr=False)
    think: float | None = field(default=None, repr=False)
    queue: str = field(repr=False)
    board: str | None = field(repr=False)
    page: int = field(repr=False)
    hold: str | None = field(repr=False)
    combo: int | None = field(default=None, repr=False)
    back_to_back: bool | None = field(default=None, repr=False)
    chain: int | None = field(default=None, repr=False)
    rules: str = field(repr=False)
    randomizer: str | None = field(default=None, repr=False)
    deal: str | None = field(default=None, repr=False)
    rule_set: dict[str, Any] | None = field(default=None, repr=False)
    width: int = field(repr=False)
    height: int = field(repr=False)
    preview: int = field(repr=False)
    garbage: float | None = field(default=None, repr=False)
    version: str = field(repr=False)

    _text: str = field(repr=False, compare=False)
    _svg: str = field(repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """The attributes."""
        return {name: value for name, value in dataclasses.asdict(self).items() if name[0] != "_"}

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
    rules: NameOrPath = "guideline",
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
    an array of 0 and 1 with the top row first. The versus agent values `nodes` placements, or
    thinks for `think` milliseconds. `fumen` adds the line as a fumen, and `list` is the length of
    the ranking. It raises ImpossibleError if the piece has no room to spawn.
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
    settings = {"board": rows, "page": options.page or 1, "hold": hold}
    drawings = {"_text": rendered(report, "txt").rstrip(), "_svg": rendered(report, "svg")}
    return result_from(Suggestion, fields_of(report) | settings | drawings)
