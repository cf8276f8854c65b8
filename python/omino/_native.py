"""The C library through ctypes, which releases the GIL for the length of every call."""

import ctypes
import functools
import operator
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, NoReturn

import omino
from omino import _errors, _structs


def _load() -> ctypes.CDLL:
    for folder in omino.__path__:  # an editable install has two
        if (path := Path(folder, "libomino_python.so")).exists():
            return ctypes.CDLL(str(path))
    raise ImportError("this is omino's source; build and install it with pip")


lib = _load()


def _declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(lib, f"omino_{name}")
    function.restype, function.argtypes = result, arguments


def _declare_all() -> None:
    """A function with a status takes an omino_error last. Any other pointer is a `pointer`."""
    pointer, text, out, size = c_void_p, c_char_p, POINTER(c_void_p), c_size_t
    run, game = POINTER(_structs.Run), POINTER(_structs.GameOptions)
    with_status: dict[str, list[Any]] = {
        "grid_new": [c_int, c_int, pointer, out],
        "grid_read": [text, POINTER(_structs.GridOptions), out],
        "grid_parse": [text, size, POINTER(_structs.GridOptions), out],
        "pieces_read": [text, POINTER(_structs.PiecesOptions), out],
        "tile": [pointer, POINTER(_structs.TileOptions), run, out],
        "grid_save": [pointer, text],
        "buffer_save": [POINTER(_structs.Buffer), text],
        "picture_new": [c_int, c_int, c_int, pointer, out],
        "picture_read": [text, pointer, out],
        "picture_to_grid": [pointer, POINTER(_structs.GridOptions), out],
        "mosaic": [pointer, POINTER(_structs.MosaicOptions), run, out],
        "report_pack": [pointer, POINTER(_structs.PackOptions), run, out, out],
        "report_regions": [text, POINTER(_structs.PiecesOptions), run, out],
        "report_check": [pointer, text, POINTER(_structs.CheckOptions), pointer, out, out],
        "is_saved_mosaic": [text, POINTER(ctypes.c_bool)],
        "report_gen": [c_int, c_int, POINTER(_structs.GenOptions), run, out, out],
        "report_puzzle": [pointer, pointer, run, out, out, out],
        "report_boards": [text, text, POINTER(_structs.CountOptions), pointer, run, out],
        "listing_new": [pointer, POINTER(_structs.CountOptions), run, out],
        "listing_next": [pointer, run, out],
        "perfect_clears": [text, POINTER(_structs.ClearOptions), run, out],
        "cover": [text, POINTER(_structs.CoverOptions), run, out],
        "coverage_render": [pointer, text, out],
        "fumen_report": [text, pointer, out],
        "fumen_encode": [POINTER(POINTER(_structs.FumenPage)), size, pointer, out],
        "fumen_render": [POINTER(_structs.FumenPage), text, out],
        "tiling_read": [text, pointer, pointer, pointer, out],
        "tiling_save_with": [pointer, text, POINTER(_structs.DrawingOptions)],
        "tiling_save_as_start": [pointer, text, POINTER(_structs.DrawingOptions)],
        "tiling_save_parts": [pointer, text],
        "tiling_save_inventory": [pointer, text],
        "tiling_render_with": [pointer, text, POINTER(_structs.DrawingOptions), out],
        "tiling_snapshot": [pointer, out],
        "tiling_restore": [text, size, out],
        "tiling_report": [pointer, out],
        "tiling_shape_ids": [pointer, pointer],
        "count": [pointer, POINTER(_structs.CountOptions), run, out],
        "tower_new": [text, size, POINTER(_structs.TowerOptions), out],
        "tower_read": [text, POINTER(_structs.TowerOptions), out],
        "tower_big_height": [pointer, pointer, size, run, pointer],
        "tower_save_trace": [pointer, c_uint64, text, run],
        "tower_save_picture": [pointer, text, pointer, run],
        "game_new": [game, out],
        "agent_read_noting": [text, pointer, out],
        "agent_from_weights": [POINTER(c_double), size, out],
        "agent_from_named_weights": [POINTER(text), pointer, size, c_uint32, c_uint32, out],
        "agent_from_scoring": [pointer, pointer, out],
        "agent_weights": [pointer, POINTER(c_double)],
        "board_features": [pointer, size, c_uint32, c_uint32, pointer],
        "game_features": [pointer, pointer],
        "compare": [pointer, size, game, POINTER(_structs.CompareOptions), run, out],
        "suggest": [pointer, game, POINTER(_structs.SuggestOptions), run, out],
        "tune": [game, POINTER(_structs.TuneOptions), run, out],
        "perft": [game, c_uint32, run, POINTER(c_uint64)],
        "rules_render": [game, out],
        "game_report_render": [pointer, text, out],
        "env_new": [game, POINTER(_structs.EnvOptions), out],
        "env_reset_to": [pointer, size, POINTER(c_uint64), POINTER(_structs.EpisodeOptions)],
        "env_describe": [pointer, size, size, pointer],
        "env_step": [pointer, pointer],
        "env_restore": [pointer, text, size],
        "env_render": [pointer, size, text, out],
    }
    for name, arguments in with_status.items():
        _declare(name, c_int, *arguments, text)
    for kind in ("grid", "pieces", "tiling", "number", "tower", "game", "agent", "env", "buffer"):
        _declare(f"{kind}_free", None, pointer)
    for kind in ("picture", "listing", "coverage"):
        _declare(f"{kind}_free", None, pointer)
    _declare("coverage_view", POINTER(_structs.CoverageSummary), pointer)
    _declare("version", text)
    _declare("spell_error", None, text, POINTER(_structs.Spelling))
    _declare("tiling_summary", POINTER(c_int), pointer)  # it starts with the width and height
    _declare("tiling_numbers", None, pointer, POINTER(c_uint32))
    _declare("tiling_piece_name", text, pointer, c_uint32)
    _declare("number_limbs", pointer, pointer, POINTER(size))
    _declare("game_report_free", None, pointer)
    _declare("game_report_games", size, pointer, size, pointer, size)
    _declare("builtin_name", text, c_int, c_int)
    _declare("env_view", POINTER(_structs.EnvState), pointer)
    _declare("env_array", POINTER(_structs.Array), pointer, size)
    _declare("env_snapshot_game", size, pointer, size, pointer, size)


_declare_all()

_MESSAGE_BYTES = 512  # of an omino_error

# By omino_status.
_EXCEPTIONS: dict[int, type[Exception]] = {
    1: ValueError,
    2: MemoryError,
    3: _errors.FileError,
    4: _errors.MissingLibraryError,
    5: _errors.ImpossibleError,
    6: _errors.LimitError,
}


_MARK = b"\x01"  # no message holds a control character
_RESERVED = {b"from": b"from_"}  # options whose names Python keeps for itself


def marked_spelling() -> _structs.Spelling:
    return _structs.Spelling(before=_MARK, after=_MARK)


def with_keywords(marked: bytes) -> str:
    """A message whose options are marked, with `max-colors` as max_colors."""
    parts = marked.split(_MARK)
    parts[1::2] = [_RESERVED.get(name, name).replace(b"-", b"_") for name in parts[1::2]]
    return b"".join(parts).decode(errors="replace")


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function that gives a status, and raises unless that is OMINO_OK."""
    message = ctypes.create_string_buffer(_MESSAGE_BYTES)
    if status := function(*arguments, message):
        lib.omino_spell_error(message, marked_spelling())
        raise _EXCEPTIONS.get(status, RuntimeError)(with_keywords(message.value))


class Handle(c_void_p):
    """Owns an object of the library. It starts as NULL, for a call to fill in.

    A struct that points to the object does not keep it alive.
    """

    def __init__(self, free: Callable[[c_void_p], None]) -> None:
        self._release = functools.partial(free, c_void_p.from_address(ctypes.addressof(self)))

    # Not a Python function: Ctrl-C that arrived while one ran here would be discarded.
    __del__ = property(operator.attrgetter("_release"))

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object lives in the C library, so it cannot be pickled")


def bytes_of(handle: Handle) -> bytes:
    """The content of an omino_buffer."""
    buffer = _structs.Buffer.from_address(handle.value or 0)
    return ctypes.string_at(buffer.data, buffer.size)


def call_for_bytes(function: Callable[..., int], *arguments: object) -> bytes:
    """As `call`, for a function whose result is an omino_buffer."""
    handle = Handle(lib.omino_buffer_free)
    call(function, *arguments, handle)
    return bytes_of(handle)


def save_bytes(content: bytes, path: bytes) -> None:
    """Replaces the file whole or not at all."""
    buffer = _structs.Buffer(data=ctypes.cast(c_char_p(content), c_void_p), size=len(content))
    call(lib.omino_buffer_save, buffer, path)


VERSION: str = lib.omino_version().decode()
