"""Python values as C takes them. ctypes would silently wrap a number and cut a string short."""

import json
import numbers
import operator
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from omino._structs import GameOptions, Run

FilePath = os.PathLike[str]
Count = SupportsIndex | float
NameOrPath = str | FilePath
Rules = NameOrPath | Mapping[str, Any]
Size = str | tuple[int, int]

INT32_MAX = 2**31 - 1
UINT64_MAX = 2**64 - 1


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def flag(name: str, value: object) -> bool:
    """Truth would not do: "no" is true, and None is false whatever the default."""
    if isinstance(value, int | np.integer | np.bool_) and value in (0, 1):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {value!r}")


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        raise wrong_type(name, "a number", value)
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large") from None


def whole(name: str, value: Count, least: int = 0, most: int | None = INT32_MAX) -> int:
    """Floats such as 1e12 pass, as long as they are exact. A bool does not."""
    if isinstance(value, bool | np.bool_):
        raise wrong_type(name, "a whole number", value)
    if isinstance(value, float):
        if not value.is_integer():
            raise ValueError(f"{name} must be a whole number, not {value}")
        if abs(value) > 2**53:
            raise ValueError(f"{name}: the float {value} may be rounded; give an int, as in 10**30")
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if number < least:
        raise ValueError(f"{name} must be {least} or more")
    if most is not None and number > most:
        raise ValueError(f"{name} must be {most} or less")
    return number


def positive_or_default(name: str, value: Count | None, most: int = INT32_MAX) -> int:
    """None becomes 0, which the library takes for its default."""
    return 0 if value is None else whole(name, value, 1, most)


def positive_real(name: str, value: float | None) -> float:
    """None becomes 0 here too."""
    if value is not None and not real(name, value) > 0:
        raise ValueError(f"{name} must be more than 0, not {value}")
    return float(value or 0)


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    """Its index among the choices."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"there is no {name} {value!r}; choose from {', '.join(choices)}")
    return choices.index(value)


def one_or_many(value: Any) -> list[Any]:
    """A string is one."""
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(value) if is_many else [value]


def refuse_given(mode: str, **keywords: object) -> None:
    """For keywords that have no meaning in this mode, and are None or False unless given."""
    for name, value in keywords.items():
        if value is not None and value is not False:
            raise ValueError(f"{name} does not go with {mode}")


def refuse_masked(name: str, value: object) -> None:
    """As a plain array it would show what lies under the mask."""
    if hasattr(value, "mask") and np.ma.is_masked(value):  # np.ma is slow to import
        raise ValueError(f"{name} has masked cells; say what they are, as in .filled(0)")


def c_string(name: str, value: str) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if "\0" in value:
        raise ValueError(f"{name} must not contain a NUL character")
    try:
        return os.fsencode(value)
    except UnicodeEncodeError as error:
        raise ValueError(f"{name}: {error}") from None


def optional_string(name: str, value: str | None) -> bytes | None:
    return None if value is None else c_string(name, value)


def file_name(path: FilePath) -> str:
    """A name that the library cannot take for a size, a drawing, a built-in name or "-"."""
    name = os.fsdecode(path)
    # A file wins only if it has a folder. Where there is no file, "./x" is a drawing.
    return os.path.join("." if os.path.isfile(name) else os.getcwd(), name)


def c_string_or_path(name: str, value: str | FilePath) -> bytes:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a string or a path", value)
    return c_string(name, value if isinstance(value, str) else file_name(value))


def sides(name: str, size: Size) -> tuple[int, int]:
    match size:
        case str() if found := re.fullmatch(r"([0-9]+)[xX]([0-9]+)", size):
            width, height = int(found[1]), int(found[2])
        case (width, height):
            pass
        case _:
            raise ValueError(f"{name} must be like '10x20' or (10, 20), not {size!r}")
    return whole(f"the width of {name}", width, 1), whole(f"the height of {name}", height, 1)


def with_labels(name: str, value: Any) -> Any:
    """A pandas series of numbers under names, as a dict. Iterating over it would drop the names."""
    if isinstance(value, Mapping) or not hasattr(value, "items"):
        return value
    if np.ndim(value) != 1:
        raise wrong_type(name, "one row or column of a table", value)
    items = list(value.items())
    labels = [label for label, _ in items]
    has_numbers = all(isinstance(item, numbers.Real) for _, item in items)
    if not has_numbers or labels == list(range(len(items))):
        return value
    if len(set(labels)) == len(labels) and all(isinstance(label, str) for label in labels):
        return dict(items)
    raise ValueError(
        f"{name}: the series' index may or may not matter; give .to_dict() or .tolist()"
    )


def to_limbs(number: int) -> NDArray[np.uint64]:
    """The digits in base 2^64, the lowest first."""
    length = number.bit_length() // 64 + 1
    return np.frombuffer(number.to_bytes(8 * length, "little"), "<u8").astype(np.uint64)


def from_limbs(limbs: bytes) -> int:
    return int.from_bytes(np.frombuffer(limbs, np.uint64).astype("<u8").tobytes(), "little")


def memory_bytes(mebibytes: int | None) -> int:
    return positive_or_default("memory", mebibytes) << 20


def make_run(
    time: float | None, threads: int | None = None, seed: int = 1, work: Count | None = None
) -> Run:
    if time is not None and not real("time", time) > 0:
        raise ValueError(f"time must be more than 0 seconds, not {time}")
    return Run(
        threads=positive_or_default("threads", threads),
        seed=whole("seed", seed, 0, UINT64_MAX),
        work=positive_or_default("work", work, UINT64_MAX),
        seconds=time or 0,
    )


def rules_text(rules: Rules) -> bytes:
    """With a line break, the library takes it for the content of a rules file."""
    if not isinstance(rules, Mapping):
        return c_string_or_path("rules", rules)
    try:
        return (json.dumps(dict(rules)) + "\n").encode()
    except TypeError as error:
        raise TypeError(f"rules: {error}") from None


def game_options(
    rules: Rules,
    size: Size | None,
    preview: int | None,
    board: str | None,
    queue: str | None,
    hold: str | None,
    garbage: float,
    kicks: NameOrPath | None,
    randomizer: str | None,
    deal: str | None,
) -> GameOptions:
    width, height = (0, 0) if size is None else sides("size", size)
    return GameOptions(
        width=width,
        height=height,
        preview=-1 if preview is None else whole("preview", preview),
        rules=rules_text(rules),
        board=optional_string("board", board),
        queue=optional_string("queue", queue),
        seed=1,  # the default; a run or a reset brings its own
        hold=optional_string("hold", hold),
        garbage=real("garbage", garbage),
        kicks=None if kicks is None else c_string_or_path("kicks", kicks),
        randomizer=optional_string("randomizer", randomizer),
        deal=optional_string("deal", deal),
    )
