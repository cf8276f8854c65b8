"""Measuring an agent over many games."""

import ctypes
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from omino._arguments import (
    UINT64_MAX,
    Count,
    FilePath,
    Size,
    c_string,
    file_name,
    game_options,
    make_run,
    whole,
)
from omino._native import NAMES, EvaluationResult, Handle, call, call_long, lib

Agent = str | FilePath | Mapping[str, float] | Iterable[float]

PIECES: tuple[str, ...] = tuple(NAMES["pieces"])
FEATURES: tuple[str, ...] = tuple(NAMES["features"])
RULES: tuple[str, ...] = tuple(NAMES["rules"])
AGENTS: tuple[str, ...] = tuple(NAMES["agents"])


@dataclass(frozen=True)
class Evaluation:
    """The fields of `omino eval --json`. What is not known is None."""

    games: int
    unfinished: int
    lines: int
    pieces: int
    attack: int
    mean_lines: float | None
    ci95: float | None
    lines_per_death: float | None
    pieces_per_second: float
    seconds: float


def _open_agent(agent: Agent) -> Handle:
    handle = Handle(lib.omino_agent_free)
    if isinstance(agent, str | os.PathLike):
        name = agent if isinstance(agent, str) else file_name(agent)
        call(lib.omino_agent_open, c_string("agent", name), handle)
        return handle
    if isinstance(agent, Mapping):
        for unknown in agent.keys() - FEATURES:
            raise ValueError(f"there is no feature {unknown!r}; they are {', '.join(FEATURES)}")
        agent = [agent.get(name, 0) for name in FEATURES]
    weights = list(agent)
    array = (ctypes.c_double * len(weights))(*weights)
    call(lib.omino_agent_from_weights, array, len(weights), handle)
    return handle


def _known(value: float) -> float | None:
    return value if math.isfinite(value) else None


def evaluate(
    agent: Agent = "best",
    rules: str = "simple",
    *,
    size: Size | None = None,
    games: Count | None = None,
    max_pieces: Count = 10**6,
    preview: int | None = None,
    board: str | None = None,
    queue: str | None = None,
    hold: str | None = None,
    garbage: float = 0,
    seed: int = 1,
    threads: int | None = None,
    time: float | None = None,
) -> Evaluation:
    """Plays games on all cores, as `omino eval` does: 100 by default, or one on a given `queue`.

    `agent` is one of `AGENTS`, a weights file, or weights on `FEATURES`, in order or by name.
    After `time` seconds it reports the games so far.
    """
    run = make_run(time, threads, seed)
    options = game_options(rules, size, preview, board, queue, hold, garbage)
    if games is None:
        games = 100 if queue is None else 1
    limits = whole("games", games), whole("max_pieces", max_pieces, most=UINT64_MAX)
    result = EvaluationResult()
    call_long(lib.omino_evaluate, run, _open_agent(agent), options, *limits, run, result)
    return Evaluation(
        games=result.games,
        unfinished=result.unfinished,
        lines=result.lines,
        pieces=result.pieces,
        attack=result.attack,
        mean_lines=_known(result.mean_lines),
        ci95=_known(result.ci95),
        lines_per_death=_known(result.lines_per_death),
        pieces_per_second=result.pieces / result.seconds,
        seconds=result.seconds,
    )
