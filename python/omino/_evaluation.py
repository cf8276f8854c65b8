"""The result of `evaluate`."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omino._game_report import as_html, rendered, report_fields
from omino._native import Handle, lib
from omino._results import with_reals

_COLUMNS = ("game", "lines", "pieces", "score", "finished", "attack")
_GAME = np.dtype([(name, np.int64) for name in _COLUMNS])


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Totals over all games, named as in `omino eval --json`. What is not known is None.

    If any game was cut short (`unfinished`), the estimate is `lines_per_death`. Otherwise it is
    `mean_lines`, and `ci95` is the half-width of its 95 % interval.

    `versus` has an Evaluation for each further agent. Its `difference` is its lines less those of
    the first agent, game by game, and `difference_ci95` the half-width of that interval.
    """

    agent: str | None = None
    games: int
    unfinished: int
    lines: int
    pieces: int
    mean_lines: float | None
    ci95: float | None
    lines_per_death: float | None
    attack_per_piece: float | None
    pieces_per_second: float
    seconds: float
    difference: float | None = None
    difference_ci95: float | None = None
    significant: bool | None = None
    versus: tuple["Evaluation", ...] = ()
    stopped: str | None = None

    lookahead: bool | None = field(default=None, repr=False)
    search: int | None = field(default=None, repr=False)
    nodes: int | None = field(default=None, repr=False)
    rules: str | None = field(default=None, repr=False)
    randomizer: str | None = field(default=None, repr=False)
    deal: str | None = field(default=None, repr=False)
    rule_set: dict[str, Any] | None = field(default=None, repr=False, hash=False)
    width: int | None = field(default=None, repr=False)
    height: int | None = field(default=None, repr=False)
    preview: int | None = field(default=None, repr=False)
    garbage: float | None = field(default=None, repr=False)
    max_pieces: int | None = field(default=None, repr=False)
    queue_file: str | None = field(default=None, repr=False)
    seed: int | None = field(default=None, repr=False)
    time: float | None = field(default=None, repr=False)
    cpu: str | None = field(default=None, repr=False)
    version: str | None = field(default=None, repr=False)

    @property
    def each_game(self) -> NDArray[np.void]:
        """A record for each game that was started, with the columns of `omino eval -o`.

        They are `game`, `lines`, `pieces`, `score`, `finished` (1 if it was lost) and `attack`.
        """
        games: NDArray[np.void] = vars(self).get("_each_game", np.empty(0, _GAME))
        return games

    def as_dict(self) -> dict[str, Any]:
        """The attributes, without `each_game`."""
        return dataclasses.asdict(self)

    def __str__(self) -> str:
        return str(vars(self).get("_text") or repr(self))

    def _repr_html_(self) -> str:
        return as_html(str(self))


def _of_agent(report: Handle, index: int, fields: dict[str, Any]) -> Evaluation:
    speed = fields["pieces_per_second"] or 0
    result = Evaluation(**with_reals(fields | {"pieces_per_second": speed}))
    games = np.empty(result.games, _GAME)
    lib.omino_game_report_games(report, index, games.ctypes.data, len(games))
    vars(result)["_each_game"] = games
    return result


def evaluation_of(report: Handle, settings: dict[str, Any]) -> Evaluation:
    first = {"attack_per_piece": None, **report_fields(report, settings)}
    others = first.pop("versus")
    versus = tuple(
        _of_agent(report, index, first | {"nodes": None} | own)
        for index, own in enumerate(others, 1)
    )
    result = _of_agent(report, 0, first | {"versus": versus})
    vars(result)["_text"] = rendered(report, "txt").rstrip()
    return result
