"""Measuring an agent over many games."""

import ctypes
import itertools
import math
import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass

from omino import _structs
from omino._arguments import (
    UINT64_MAX,
    Count,
    FilePath,
    NameOrPath,
    Size,
    c_string_or_path,
    game_options,
    make_run,
    real,
    whole,
    with_labels,
    wrong_type,
)
from omino._long_call import call_long, interruptible
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings

Agent = str | FilePath | Mapping[str, float] | Iterable[float]


def _builtin_names(kind: int) -> tuple[str, ...]:
    names = (lib.omino_builtin_name(kind, index) for index in itertools.count())
    return tuple(name.decode() for name in itertools.takewhile(bool, names))


PIECES, FEATURES, RULES, AGENTS = map(_builtin_names, range(4))  # by omino_builtin


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Totals over all games, named as in `omino eval --json`. What is not known is None.

    If any game was cut short (`unfinished`), the estimate is `lines_per_death`. Otherwise it is
    `mean_lines`, and `ci95` is the half-width of its 95 % interval.
    """

    games: int
    unfinished: int
    lines: int
    pieces: int
    mean_lines: float | None
    ci95: float | None
    lines_per_death: float | None
    attack_per_piece: float | None
    pieces_per_second: float
    seconds: float


def _weights(agent: Mapping[str, float] | Iterable[float]) -> list[float]:
    agent = with_labels("agent", agent)
    if isinstance(agent, Mapping):
        for unknown in agent.keys() - FEATURES:
            raise ValueError(f"there is no feature {unknown!r}; they are {', '.join(FEATURES)}")
        agent = [agent.get(name, 0) for name in FEATURES] if agent else []
    if not isinstance(agent, Iterable) or isinstance(agent, bytes | bytearray | Set):
        raise wrong_type("agent", "a name, a path, or weights in order or by name", agent)
    return [real("a weight", weight) for weight in agent]


def _open_agent(agent: Agent) -> Handle:
    handle = Handle(lib.omino_agent_free)
    if isinstance(agent, str | os.PathLike):
        with NotesAsWarnings() as notes:
            call(lib.omino_agent_read_noting, c_string_or_path("agent", agent), notes, handle)
    else:
        weights = _weights(agent)
        array = (ctypes.c_double * len(weights))(*weights)
        call(lib.omino_agent_from_weights, array, len(weights), handle)
    return handle


def warn_of_notes(options: _structs.GameOptions) -> None:
    """Reads the board and the queue by themselves, so that warnings come once, and before play."""
    noting = _structs.GameOptions.from_buffer_copy(options)
    with NotesAsWarnings() as noting.notes:
        call(lib.omino_game_new, noting, Handle(lib.omino_game_free))


def _limits(games: Count | None, max_pieces: Count | None, has_queue: bool) -> tuple[int, int]:
    if games is None:
        games = 1 if has_queue else 100
    games = whole("games", games, 1)
    if has_queue and games > 1:
        raise ValueError("a queue is one game; leave out games")
    if max_pieces is None:
        max_pieces = UINT64_MAX if has_queue else 10**6
    return games, whole("max_pieces", max_pieces, 1, UINT64_MAX)


def _known(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _evaluation(result: _structs.Evaluation) -> Evaluation:
    return Evaluation(
        games=result.games,
        unfinished=result.unfinished,
        lines=result.lines,
        pieces=result.pieces,
        mean_lines=_known(result.mean_lines),
        ci95=_known(result.ci95),
        lines_per_death=_known(result.lines_per_death),
        attack_per_piece=_known(result.attack_per_piece),
        pieces_per_second=result.pieces_per_second,
        seconds=result.seconds,
    )


@interruptible
def evaluate(
    agent: Agent = "best",
    rules: NameOrPath = "simple",
    *,
    size: Size | None = None,
    games: Count | None = None,
    max_pieces: Count | None = None,
    preview: int | None = None,
    board: str | None = None,
    queue: str | None = None,
    hold: str | None = None,
    garbage: float = 0,
    kicks: NameOrPath | None = None,
    randomizer: str | None = None,
    deal: str | None = None,
    seed: int = 1,
    threads: int | None = None,
    time: float | None = None,
) -> Evaluation:
    """Plays games on all cores, as `omino eval` does: by default 100, of at most 10^6 pieces.

    `agent` is one of `AGENTS`, a weights file, or weights on `FEATURES`, in order or by name.
    `rules` is one of `RULES` or a rules file. `kicks` (a .properties file), `randomizer` ("uniform"
    or "bag") and `deal` (the pieces to draw from, such as "SZ") change them.
    Games start from `board`, such as "#........./####...###", with the piece `hold` on hold.
    A `queue` of letters, such as "TISZ", is one game on just those pieces.
    After `time` seconds it reports the games so far. Ctrl-C's exception has them as its `result`.
    """
    run = make_run(time, threads, seed)
    options = game_options(
        rules, size, preview, board, queue, hold, garbage, kicks, randomizer, deal
    )
    limits = _limits(games, max_pieces, has_queue=queue is not None)
    player, result = _open_agent(agent), _structs.Evaluation()
    warn_of_notes(options)

    def so_far() -> Evaluation | None:
        return _evaluation(result) if result.games else None

    call_long(lib.omino_evaluate, run, player, options, *limits, run, result, so_far=so_far)
    return _evaluation(result)
