"""The result of `tune`."""

import ctypes
import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omino._arguments import NameOrPath, c_string_or_path
from omino._game_report import as_html, rendered, report_fields
from omino._native import save_bytes
from omino._results import Result

_FORMS = {".json": "weights", ".csv": "csv", ".svg": "svg"}


class Tuning(Result):
    """Tuned weights and how they came about, named as in `omino tune --json`. It is an agent.

    `score` is their mean in the last few generations, on a board of `rows` rows.
    """

    weights: dict[str, float]
    search: int
    generations: int
    games: int
    rows: int
    score: float
    stopped: str
    resumed_at: int
    seconds: float

    objective: str
    features: list[str]
    lookahead: bool
    nodes: int | None
    max_pieces: int
    step: float
    population: int
    first_games: int
    most_games: int
    first_rows: int
    most_rows: int
    rules: str
    randomizer: str | None
    deal: str | None
    rule_set: dict[str, Any] | None
    width: int
    height: int
    preview: int
    garbage: float | None
    seed: int
    time: float | None
    version: str

    _HEADLINE = ("generations", "score", "rows", "stopped")

    def __init__(self, fields: dict[str, Any], files: dict[str, str]) -> None:
        """Only `tune` makes these."""
        super().__init__(fields)
        self._files = files

    @property
    def from_(self) -> list[float]:
        """The weights that it started from, in the order of `features`."""
        return [float(weight) for weight in self._fields["from"]]

    @property
    def curve(self) -> NDArray[np.void]:
        """A record for each generation.

        Its columns are `generation`, `rows`, `games`, `score` and `population_score`.
        """
        table = io.StringIO(self._files["csv"])
        return np.genfromtxt(table, None, delimiter=",", names=True, ndmin=1, encoding="utf-8")

    def save(self, path: NameOrPath) -> None:
        """Writes a weights file (.json), or the learning curve (.csv or .svg)."""
        name = c_string_or_path("path", path)
        form = _FORMS.get(Path(path).suffix.lower())
        if not form:
            raise ValueError(f"path must end in .json, .csv or .svg, and {path} does not")
        save_bytes(self._files[form].encode(), name)

    def __str__(self) -> str:
        return self._files["txt"].rstrip()

    def _repr_html_(self) -> str:
        return as_html(str(self), self._files["svg"])


def tuning_of(report: ctypes.c_void_p, settings: dict[str, Any]) -> Tuning:
    fields = report_fields(report, settings)
    fields["weights"] = {name: float(weight) for name, weight in fields["weights"].items()}
    return Tuning(fields, {form: rendered(report, form) for form in ("txt", *_FORMS.values())})
