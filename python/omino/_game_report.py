"""What the results of the jobs on games share."""

import base64
import ctypes
import html
from typing import Any

from omino._native import call_for_bytes, lib
from omino._results import fields_of


def rendered(report: ctypes.c_void_p, form: str) -> str:
    text = call_for_bytes(lib.omino_game_report_render, report, form.encode())
    return text.decode(errors="replace")


def report_fields(report: ctypes.c_void_p, settings: dict[str, Any]) -> dict[str, Any]:
    return fields_of(call_for_bytes(lib.omino_game_report_render, report, b"json"), **settings)


def as_html(text: str, svg: str = "") -> str:
    """The picture is an image, since a notebook that is not yet trusted drops inline SVG."""
    data = base64.b64encode(svg.encode()).decode()
    image = f'<img src="data:image/svg+xml;base64,{data}" alt="">' if svg else ""
    return f"<div>{image}<pre>{html.escape(text)}</pre></div>"
