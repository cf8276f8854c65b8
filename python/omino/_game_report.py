"""What the results of the jobs on games share."""

import ctypes
import html
import json
from typing import Any, TypeVar

from omino._native import VERSION, call_for_bytes, lib

_Result = TypeVar("_Result")


def rendered(report: ctypes.c_void_p, form: str) -> str:
    text = call_for_bytes(lib.omino_game_report_render, report, form.encode())
    return text.decode(errors="replace")


def fields_of(report: ctypes.c_void_p) -> dict[str, Any]:
    return {"version": VERSION, **json.loads(rendered(report, "json"))}


def result_from(kind: type[_Result], fields: dict[str, Any]) -> _Result:
    """JSON writes a float that is whole as an integer, so this puts those back."""
    reals = {name for name, hint in kind.__annotations__.items() if hint in (float, float | None)}
    whole = {name: float(fields[name]) for name in reals if fields.get(name) is not None}
    return kind(**fields | whole)


def as_html(text: str, svg: str = "") -> str:
    return f"<div>{svg}<pre>{html.escape(text)}</pre></div>"
