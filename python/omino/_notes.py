"""What the library's readers skip or settle, as warnings."""

import ctypes
import inspect
import warnings

from omino._errors import InputWarning
from omino._native import lib, marked_spelling, with_keywords
from omino._structs import Notes

_Take = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p)
_SPELL_NOTE = ctypes.cast(lib.omino_spell_note, ctypes.c_void_p)
_NOT_THE_CALLER = ("omino", "gymnasium")  # which makes environments on the caller's behalf


def _callers_level() -> int:
    """The `stacklevel` for a warning from the function that calls this."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_CALLER:
        frame, level = frame.f_back, level + 1
    return level


class NotesAsWarnings:
    """Gives the address of an omino_notes, and warns of what it heard if the block succeeds.

    ctypes discards what a callback raises, be it Ctrl-C or a warning that is an error. So the
    callback is a built-in method, which runs no Python, and the warnings come afterwards.
    """

    def __enter__(self) -> int:
        self._heard: dict[bytes, None] = {}
        self._take = _Take(self._heard.setdefault)
        self._spelling = marked_spelling()
        self._spelling.notes = Notes(take=ctypes.c_void_p.from_buffer(self._take))
        self._notes = Notes(take=_SPELL_NOTE, context=ctypes.addressof(self._spelling))
        return ctypes.addressof(self._notes)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for note in () if failure else self._heard:
            warnings.warn(with_keywords(note), InputWarning, _callers_level())
