"""The forms that an agent may take, as the library's omino_agent."""

import contextlib
import ctypes
import functools
import json
import numbers
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from omino._afterstates import Scorer, score_batch
from omino._arguments import (
    FilePath,
    c_string,
    c_string_or_path,
    positive_or_default,
    real,
    with_labels,
    wrong_type,
)
from omino._long_call import Callback
from omino._names import RICH_FEATURES
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings
from omino._tuning import Tuning

FixedAgent = str | FilePath | Tuning | Mapping[str, Any] | Iterable[float]
Agent = FixedAgent | Scorer
Agents = Iterable[Agent] | Mapping[str, Agent]

_FILE_FIELDS = {"weights", "search", "nodes", "format_version", "tuned"}


def _doubles(weights: Iterable[object]) -> ctypes.Array[ctypes.c_double]:
    values = [real("a weight", weight) for weight in weights]
    return (ctypes.c_double * len(values))(*values)


def _open_named(fields: Mapping[str, Any], handle: Handle) -> None:
    """From the fields of a weights file."""
    for unknown in fields.keys() - _FILE_FIELDS:
        raise ValueError(f"beside 'weights' there may be 'search' or 'nodes', not {unknown!r}")
    by_name = with_labels("weights", fields["weights"])
    if not isinstance(by_name, Mapping):
        raise wrong_type("'weights'", "a dict by name", by_name)
    names = (ctypes.c_char_p * len(by_name))(*(c_string("a feature", name) for name in by_name))
    depths = [positive_or_default(key, fields.get(key)) for key in ("search", "nodes")]
    values = _doubles(by_name.values())
    call(lib.omino_agent_from_named_weights, names, values, len(values), *depths, handle)


def _open_weights(name: str, agent: object, handle: Handle) -> None:
    if not isinstance(agent, Iterable) or isinstance(agent, bytes | bytearray | Set):
        raise wrong_type(name, "a name, a path, or weights in order or by name", agent)
    try:
        if isinstance(agent, Mapping):
            _open_named(agent if "weights" in agent else {"weights": agent}, handle)
        else:
            values = _doubles(agent)
            call(lib.omino_agent_from_weights, values, len(values), handle)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None


def open_fixed(name: str, agent: object) -> Handle:
    """Any agent but a function. `name` is the keyword that gave it."""
    handle = Handle(lib.omino_agent_free)
    if isinstance(agent, str | os.PathLike):
        with NotesAsWarnings() as notes:
            call(lib.omino_agent_read_noting, c_string_or_path(name, agent), notes, handle)
    elif isinstance(agent, Tuning):
        _open_weights(name, json.loads(agent._files["weights"]), handle)
    else:
        _open_weights(name, with_labels(name, agent), handle)
    return handle


def open_agent(agent: object, callbacks: contextlib.ExitStack) -> Handle:
    """What a function raises comes out when `callbacks` closes."""
    if not callable(agent):
        return open_fixed("agent", agent)
    handle = Handle(lib.omino_agent_free)
    score = callbacks.enter_context(Callback(functools.partial(score_batch, agent)))
    call(lib.omino_agent_from_scoring, score, None, handle)
    return handle


def name_of(agent: object) -> str:
    if isinstance(agent, str | os.PathLike):
        return os.fsdecode(agent)
    if callable(agent):
        return getattr(agent, "__name__", type(agent).__name__)
    return "tuned" if isinstance(agent, Tuning) else "weights"


def _is_weight(name: object, value: object) -> bool:
    """Text under a feature's name is a mistake in one agent, and no further agent."""
    return isinstance(value, numbers.Number) or (name in RICH_FEATURES and isinstance(value, str))


def _named_apart(agents: list[object]) -> list[tuple[str, object]]:
    names = [name_of(agent) for agent in agents]
    return [
        (name if isinstance(agent, str) or names.count(name) == 1 else f"{name} [{index}]", agent)
        for index, (name, agent) in enumerate(zip(names, agents, strict=True))
    ]


def named_agents(given: Any) -> list[tuple[str, object]]:
    """One agent or several. A list or a dict with a number in it is one agent's weights."""
    is_one = callable(given) or isinstance(given, str | os.PathLike | bytes | bytearray | Set)
    if not is_one and isinstance(given, Iterable):
        given = with_labels("agent", given)
        if isinstance(given, Mapping):
            has_weights = "weights" in given or any(_is_weight(*item) for item in given.items())
            if given and not has_weights:
                return [(str(name), agent) for name, agent in given.items()]
        elif (given := list(given)) and not any(_is_weight(None, item) for item in given):
            return _named_apart(given)
    return [(name_of(given), given)]


def weights(agent: FixedAgent = "best") -> dict[str, float]:
    """Gives an agent's weight on each of `RICH_FEATURES`, in that order, rounded as it plays them.

    They say nothing of its lookahead.
    """
    values = (ctypes.c_double * len(RICH_FEATURES))()
    call(lib.omino_agent_weights, open_fixed("agent", agent), values)
    return dict(zip(RICH_FEATURES, values, strict=True))
