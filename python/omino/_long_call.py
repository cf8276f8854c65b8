"""Calls that Ctrl-C can end, although no Python runs during them."""

import ctypes
import functools
from collections.abc import Callable, Generator
from typing import ParamSpec, TypeVar

from omino._native import call
from omino._structs import Run

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_Progress = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p)


def _watch(caught: list[BaseException]) -> Generator[bool, object, None]:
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


def _call_watched(function: Callable[..., int], run: Run, *arguments: object) -> None:
    caught: list[BaseException] = []
    watcher = _watch(caught)
    next(watcher)
    # A built-in that takes the callback's two arguments and resumes the watcher, with no Python.
    progress = _Progress(property(watcher.send).__get__)
    run.progress = ctypes.c_void_p.from_buffer(progress)
    try:
        call(function, *arguments)
    finally:
        watcher.close()
        if caught:
            raise caught.pop() from None


def call_long(
    function: Callable[..., int],
    run: Run,
    *arguments: object,
    so_far: Callable[[], object] = lambda: None,
) -> None:
    """As `call`, where `run` is among the arguments. A signal handler's exception ends the run.

    A KeyboardInterrupt gets what `so_far` then gives as its `result`.
    """
    try:
        _call_watched(function, run, *arguments)
    except KeyboardInterrupt as interrupt:
        vars(interrupt).update(result=so_far())
        raise


def interruptible(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Gives a KeyboardInterrupt a `result` of None if it comes before the long call."""

    @functools.wraps(function)
    def wrapper(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        try:
            return function(*arguments, **keywords)
        except KeyboardInterrupt as interrupt:
            vars(interrupt).setdefault("result", None)
            raise

    return wrapper
