"""Results whose attributes are the fields of the command's JSON."""

import copy
import inspect
import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from omino._native import VERSION

_REALS = ("accuracy", "price", "price_bound", "color_error", "color_error_bound", "density_reached")
_REALS_OF_GAMES = (
    "mean_lines",
    "ci95",
    "lines_per_death",
    "attack_per_piece",
    "pieces_per_second",
    "difference",
    "difference_ci95",
    "garbage",
    "utility",
    "think",
    "score",
    "step",
)


def with_reals(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON writes 2.0 as 2."""
    names = (name for name in _REALS + _REALS_OF_GAMES if fields.get(name) is not None)
    return fields | {name: float(fields[name]) for name in names}


def fields_of(report: bytes, **settings: object) -> dict[str, Any]:
    return with_reals({"version": VERSION, **settings, **json.loads(report)})


class Result:
    """A subclass annotates its fields. One that a result lacks is None."""

    _HEADLINE: ClassVar[tuple[str, ...]] = ()  # the fields that repr() shows

    def __init__(self, fields: dict[str, Any]) -> None:
        """Only omino's functions make results."""
        self._given = fields

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._given

    @classmethod
    def _names(cls) -> list[str]:
        names = (name for kind in cls.__mro__ for name in inspect.get_annotations(kind))
        return [name for name in names if not name.startswith("_")]

    if not TYPE_CHECKING:  # or else a misspelt field would pass the type checker

        def __getattr__(self, name: str) -> Any:
            if not name.startswith("_") and (name in self._fields or name in self._names()):
                return self._fields.get(name)
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._names()})

    def as_dict(self) -> dict[str, Any]:
        """The fields, ready for `json.dump`."""
        return copy.deepcopy(self._fields)

    def __repr__(self) -> str:
        fields = self._fields
        size = f" {fields['width']}x{fields['height']}" if "width" in fields else ""
        shown = (name for name in self._HEADLINE if fields.get(name) is not None)
        headline = ", ".join(f"{name}={fields[name]!r}" for name in shown)
        return f"<{type(self).__name__}{size}: {headline}>"
