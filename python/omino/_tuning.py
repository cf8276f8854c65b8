"""The result of `tune`."""

import ctypes
import dataclasses
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omino._arguments import NameOrPath
from omino._errors import FileError
from omino._game_report import as_html, fields_of, rendered, result_from

_FORMS = {".json": "weights", ".csv": "csv", ".svg": "svg"}


@dataclass(frozen=True, kw_only=True)
class Tuning:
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

    objective: str = field(repr=False)
    features: list[str] = field(repr=False)
    from_: list[float] = field(repr=False)
    lookahead: bool = field(repr=False)
    nodes: int | None = field(default=None, repr=False)
    max_pieces: int = field(repr=False)
    step: float = field(repr=False)
    population: int = field(repr=False)
    first_games: int = field(repr=False)
    most_games: int = field(repr=False)
    first_rows: int = field(repr=False)
    most_rows: int = field(repr=False)
    rules: str = field(repr=False)
    randomizer: str | None = field(default=None, repr=False)
    deal: str | None = field(default=None, repr=False)
    rule_set: dict[str, Any] | None = field(default=None, repr=False)
    width: int = field(repr=False)
    height: int = field(repr=False)
    preview: int = field(repr=False)
    garbage: float | None = field(default=None, repr=False)
    seed: int = field(repr=False)
    time: float | None = field(repr=False)
    version: str = field(repr=False)

    _files: dict[str, str] = field(repr=False, compare=False)

    @property
    def curve(self) -> NDArray[np.void]:
        """A record for each generation.

        Its columns are `generation`, `rows`, `games`, `score` and `population_score`.
        """
        table = io.StringIO(self._files["csv"])
        return np.genfromtxt(table, None, delimiter=",", names=True, ndmin=1, encoding="utf-8")

    def save(self, path: NameOrPath) -> None:
        """Writes a weights file (.json), or the learning curve (.csv or .svg)."""
        form = _FORMS.get(Path(path).suffix.lower())
        if not form:
            raise ValueError(f"path must end in .json, .csv or .svg, and {path} does not")
        try:
            Path(path).write_text(self._files[form], "utf-8")
        except OSError as error:
            raise FileError(f"cannot write {path}: {error.strerror}") from None

    def as_dict(self) -> dict[str, Any]:
        """The attributes, without `curve`, and with `from_` as "from"."""
        fields = dataclasses.asdict(self).items()
        return {name.rstrip("_"): value for name, value in fields if name != "_files"}

    def __str__(self) -> str:
        return self._files["txt"].rstrip()

    def _repr_html_(self) -> str:
        return as_html(str(self), self._files["svg"])


def tuning_of(report: ctypes.c_void_p, settings: dict[str, Any]) -> Tuning:
    fields = settings | fields_of(report)
    files = {form: rendered(report, form) for form in ("txt", *_FORMS.values())}
    fields["from_"] = [float(weight) for weight in fields.pop("from")]
    fields["weights"] = {name: float(weight) for name, weight in fields["weights"].items()}
    return result_from(Tuning, fields | {"_files": files})
