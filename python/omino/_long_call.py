"""Calls that Ctrl-C can end, although no Python runs during them."""

import ctypes
from collections.abc import Callable, Generator

from omino._native import call, lib
from omino._structs import Run

_MayGoOn = ctypes.CFUNCTYPE(ctypes.c_bool)
_PROGRESS = ctypes.cast(lib.omino_py_progress, ctypes.c_void_p).value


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
