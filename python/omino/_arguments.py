"""Python values as C takes them. ctypes would silently wrap a number and cut a string short."""

import operator
import os
import re
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from omino._native import GameOptions, Run

FilePath = os.PathLike[str]
Count = SupportsIndex | float
Size = str | tuple[int, int]

INT32_MAX = 2**31 - 1
UINT64_MAX = 2**64 - 1


def whole(name: str, value: Count, least: int = 0, most: int | None = INT32_MAX) -> int:
    """Floats such as 1e12 pass, as long as they are exact."""
    if isinstance(value, float):
        if not value.is_integer() or abs(value) > 2**53:
            raise ValueError(f"{name} must be an exact whole number, not the float {value}")
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more")
    if most is not None and number > most:
        raise ValueError(f"{name} must be {most} or less")
    return number


def positive_or_0(name: str, value: Count | None, most: int = INT32_MAX) -> int:
    """To the library, 0 stands for the default."""
    return 0 if value is None else whole(name, value, 1, most)


def c_string(name: str, value: str | bytes | FilePath) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name} must not contain a NUL character")
    return encoded


def optional_string(name: str, value: str | None) -> bytes | None:
    return None if value is None else c_string(name, value)


def file_name(path: FilePath) -> str:
    """Sizes, drawings and built-in names win over files, unless the path has a folder."""
    return os.path.join(".", path)


def sides(name: str, size: Size) -> tuple[int, int]:
    match size:
        case str() if found := re.fullmatch(r"([0-9]+)[xX]([0-9]+)", size):
            width, height = int(found[1]), int(found[2])
        case (width, height):
            pass
        case _:
            raise ValueError(f"{name} must be like '10x20' or (10, 20), not {size!r}")
    return whole(f"the width of {name}", width, 1), whole(f"the height of {name}", height, 1)


def to_limbs(number: int) -> NDArray[np.uint64]:
    """The digits in base 2^64, the lowest first."""
    length = number.bit_length() // 64 + 1
    return np.frombuffer(number.to_bytes(8 * length, "little"), "<u8").astype(np.uint64)


def from_limbs(limbs: bytes) -> int:
    return int.from_bytes(np.frombuffer(limbs, np.uint64).astype("<u8").tobytes(), "little")


def memory_bytes(mebibytes: int | None) -> int:
    return positive_or_0("memory", mebibytes) << 20


def make_run(
    time: float | None, threads: int | None = None, seed: int = 1, work: Count | None = None
) -> Run:
    if time is not None and not time > 0:
        raise ValueError(f"time must be more than 0 seconds, not {time}")
    return Run(
        positive_or_0("threads", threads),
        whole("seed", seed, 0, UINT64_MAX),
        positive_or_0("work", work, UINT64_MAX),
        time or 0,
    )


def game_options(
    rules: str,
    size: Size | None = None,
    preview: int | None = None,
    board: str | None = None,
    queue: str | None = None,
    hold: str | None = None,
    garbage: float = 0,
) -> GameOptions:
    width, height = (0, 0) if size is None else sides("size", size)
    return GameOptions(
        width=width,
        height=height,
        previews=-1 if preview is None else whole("preview", preview),
        rules=c_string("rules", rules),
        board=optional_string("board", board),
        queue=optional_string("queue", queue),
        hold=optional_string("hold", hold),
        garbage=garbage,
    )
