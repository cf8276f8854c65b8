"""Calls that Ctrl-C can end, although no Python runs during them."""

import ctypes
import functools
from collections.abc import Callable, Generator
from typing import ParamSpec, TypeVar

import numpy as np

from omino._native import call
from omino._structs import Run

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_Function = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p)


def _watch(
    take: Callable[[int], object], caught: list[BaseException]
) -> Generator[bool, int, None]:
    """Hands `take` what is sent, until it or a signal handler raises, as that of Ctrl-C does.

    Python runs the handlers as soon as it executes anything, and ctypes discards what a callback
    raises. A function would be interrupted before it reached its `try`; this resumes inside one.
    """
    try:
        goes_on = True
        while True:
            try:
                given = yield goes_on
            except GeneratorExit:
                return
            answer = take(given)
            goes_on = answer is not False and answer is not np.False_
    except BaseException as exception:
        caught.append(exception)
    while True:
        yield False


class Callback:
    """Gives a C function of two pointers, which hands the first to `take`.

    It answers false if `take` gives False or raises. The end of the block then raises that.
    """

    def __init__(self, take: Callable[[int], object]) -> None:
        self._caught: list[BaseException] = []
        self._watcher = _watch(take, self._caught)

    def __enter__(self) -> ctypes.c_void_p:
        next(self._watcher)
        # A built-in that takes the two arguments and resumes the watcher, with no Python.
        self._function = _Function(property(self._watcher.send).__get__)
        return ctypes.c_void_p.from_buffer(self._function)

    def __exit__(self, *_: object) -> None:
        self._watcher.close()
        if self._caught:
            exception = self._caught.pop()
            raise exception from exception.__cause__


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
        with Callback(bool) as run.progress:
            call(function, *arguments)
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
