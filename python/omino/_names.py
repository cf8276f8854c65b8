"""The names of what the library has built in."""

import itertools

from omino._native import lib


def _builtin_names(kind: int) -> tuple[str, ...]:
    names = (lib.omino_builtin_name(kind, index) for index in itertools.count())
    return tuple(name.decode() for name in itertools.takewhile(bool, names))


PIECES, FEATURES, RULES, AGENTS, RICH_FEATURES = map(_builtin_names, range(5))  # by omino_builtin
