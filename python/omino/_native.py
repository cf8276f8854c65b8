"""The C library through ctypes, which releases the GIL for the length of every call."""

import ctypes
import functools
import json
import operator
from collections.abc import Callable, Generator
from ctypes import (
    POINTER,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any, NoReturn

import omino
from omino import errors


def _load() -> ctypes.CDLL:
    for folder in omino.__path__:  # an editable install has two
        if (path := Path(folder, "libomino_python.so")).exists():
            return ctypes.CDLL(str(path))
    raise ImportError("this is omino's source; build and install it with pip")


lib = _load()

Message = c_char * 512


class Sized(ctypes.Structure):
    """A public struct. It starts with its own size, so the library may outgrow these copies."""

    def __init__(self, *values: object, **named: object) -> None:
        super().__init__(ctypes.sizeof(self), *values, **named)


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Run(Sized):
    _fields_ = _fields(
        size=c_uint32,
        threads=c_uint32,
        seed=c_uint64,
        work=c_uint64,
        seconds=c_double,
        progress=c_void_p,
        context=c_void_p,
    )


class GridOptions(Sized):
    _fields_ = _fields(
        size=c_uint32,
        invert=c_bool,
        threshold=c_int32,
        width=c_int32,
        height=c_int32,
        colors=c_char_p,
    )


class PiecesOptions(Sized):
    _fields_ = _fields(size=c_uint32, flip=c_bool, rotate=c_bool, forbid=c_char_p)


class TileOptions(Sized):
    _fields_ = _fields(size=c_uint32, method=c_int, overhang=c_bool, exact=c_bool, pieces=c_void_p)


class CountOptions(Sized):
    _fields_ = _fields(size=c_uint32, unique=c_bool, pieces=c_void_p, memory=c_uint64)


class TowerOptions(Sized):
    _fields_ = _fields(
        size=c_uint32,
        width=c_uint32,
        spawn_x=c_uint32,
        spawn_gap=c_uint32,
        memory=c_uint64,
        pieces=c_char_p,
    )


class GameOptions(Sized):
    _fields_ = _fields(
        size=c_uint32,
        width=c_uint32,
        height=c_uint32,
        previews=c_int32,
        rules=c_char_p,
        board=c_char_p,
        queue=c_char_p,
        seed=c_uint64,
        number=c_uint64,
        hold=c_char_p,
        garbage=c_double,
    )


class EvaluationResult(Sized):
    _fields_ = _fields(
        size=c_uint32,
        games=c_uint32,
        unfinished=c_uint32,
        lines=c_uint64,
        pieces=c_uint64,
        mean_lines=c_double,
        ci95=c_double,
        lines_per_death=c_double,
        seconds=c_double,
        attack=c_uint64,
    )


class EnvOptions(ctypes.Structure):
    _fields_ = _fields(
        reward=c_char_p,
        max_steps=c_uint64,
        count=c_uint32,
        tucks=c_int32,
        gravity=c_uint32,
        by_keys=c_bool,
        afterstates=c_bool,
        restarts=c_bool,
    )


class Bytes(ctypes.Structure):
    _fields_ = _fields(data=c_void_p, size=c_size_t)


def _declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(lib, f"omino_{name}")
    function.restype, function.argtypes = result, arguments


def _declare_all() -> None:
    """A function with a status takes an omino_error last. Any other pointer is a `pointer`."""
    pointer, text, out, size = c_void_p, c_char_p, POINTER(c_void_p), c_size_t
    run, data, game = POINTER(Run), POINTER(Bytes), POINTER(GameOptions)
    with_status: dict[str, list[Any]] = {
        "grid_new": [c_int, c_int, pointer, out],
        "grid_read": [text, POINTER(GridOptions), out],
        "grid_parse": [text, size, POINTER(GridOptions), out],
        "pieces_read": [text, POINTER(PiecesOptions), out],
        "tile": [pointer, POINTER(TileOptions), run, out],
        "tiling_save": [pointer, text],
        "count": [pointer, POINTER(CountOptions), run, out],
        "tower_new": [text, size, POINTER(TowerOptions), out],
        "tower_big_height": [pointer, pointer, size, run, pointer],
        "agent_open": [text, out],
        "agent_from_weights": [POINTER(c_double), size, out],
        "evaluate": [pointer, game, c_uint32, c_uint64, run, POINTER(EvaluationResult)],
        "py_names": [data],
        "py_tiling_summary": [pointer, data],
        "py_tiling_draw": [pointer, text, data],
        "py_tiling_shape_ids": [pointer, pointer],
        "py_env_new": [game, POINTER(EnvOptions), out],
        "py_env_describe": [pointer, data],
        "py_env_step": [pointer, pointer],
        "py_env_restore": [pointer, text, size],
        "py_env_draw": [pointer, size, text, data],
    }
    for name, arguments in with_status.items():
        _declare(name, c_int, *arguments, text)
    for kind in ("grid", "pieces", "tiling", "number", "tower", "agent", "py", "py_env"):
        _declare(f"{kind}_free", None, pointer)
    _declare("version", text)
    _declare("tiling_summary", POINTER(c_int), pointer)  # it starts with the width and height
    _declare("tiling_numbers", None, pointer, POINTER(c_uint32))
    _declare("tiling_piece_name", text, pointer, c_uint32)
    _declare("number_limbs", pointer, pointer, POINTER(size))
    _declare("py_env_attach", None, pointer, out)
    _declare("py_env_seed", None, pointer, size, c_uint64)
    _declare("py_env_reset", None, pointer)
    _declare("py_env_state", pointer, pointer, POINTER(size))


_declare_all()

_EXCEPTIONS: dict[int, type[Exception]] = {
    1: ValueError,
    2: MemoryError,
    3: errors.FileError,
    4: errors.MissingLibraryError,
    5: errors.ImpossibleError,
    6: errors.LimitError,
}


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function that gives a status, and raises unless that is OMINO_OK."""
    message = Message()
    if status := function(*arguments, message):
        raise _EXCEPTIONS.get(status, RuntimeError)(message.value.decode(errors="replace"))


def call_for_bytes(function: Callable[..., int], *arguments: object) -> bytes:
    out = Bytes()
    try:
        call(function, *arguments, out)
        return ctypes.string_at(out.data, out.size)
    finally:
        lib.omino_py_free(out.data)


class Handle(c_void_p):
    """Owns an object of the library. It starts as NULL, for a call to fill in."""

    def __init__(self, free: Callable[[c_void_p], None]) -> None:
        self._release = functools.partial(free, c_void_p.from_address(ctypes.addressof(self)))

    # Not a Python function: Ctrl-C that arrived while one ran here would be discarded.
    __del__ = property(operator.attrgetter("_release"))

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object lives in the C library, so it cannot be pickled")


_MayGoOn = ctypes.CFUNCTYPE(c_bool)
_PROGRESS = ctypes.cast(lib.omino_py_progress, c_void_p).value


def _watch(caught: list[BaseException]) -> Generator[bool, None, None]:
    """Gives True until a signal handler raises, as that of Ctrl-C does.

    Python runs the handlers as soon as it executes anything, and ctypes discards what a callback
    raises. A function would be interrupted before it reached its `try`; this resumes inside one.
    """
    try:
        while True:
            yield True
    except GeneratorExit:
        raise
    except BaseException as exception:
        caught.append(exception)
    while True:
        yield False


def call_long(function: Callable[..., int], run: Run, *arguments: object) -> None:
    """As `call`, where `run` is among the arguments. A signal handler's exception ends the run."""
    caught: list[BaseException] = []
    watcher = _watch(caught)
    next(watcher)
    may_go_on = _MayGoOn(watcher.__next__)
    run.progress, run.context = _PROGRESS, ctypes.addressof(may_go_on)
    try:
        call(function, *arguments)
    finally:
        watcher.close()
        if caught:
            raise caught.pop() from None


VERSION: str = lib.omino_version().decode()
NAMES: dict[str, list[str]] = json.loads(call_for_bytes(lib.omino_py_names))
