"""Measuring an agent over many games."""

import contextlib
import ctypes
import os

from numpy.typing import ArrayLike

from omino import _structs
from omino._agents import Agent, Agents, named_agents, open_agent
from omino._arguments import (
    UINT64_MAX,
    Count,
    NameOrPath,
    Rules,
    Size,
    c_string,
    c_string_or_path,
    game_options,
    make_run,
    positive_or_default,
)
from omino._evaluation import Evaluation, evaluation_of
from omino._long_call import call_long, interruptible
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings
from omino._pages import board_text


def warn_of_notes(options: _structs.GameOptions) -> None:
    """Reads the board and the queue by themselves, so that warnings come once, and before play."""
    noting = _structs.GameOptions.from_buffer_copy(options)
    with NotesAsWarnings() as noting.notes:
        call(lib.omino_game_new, noting, Handle(lib.omino_game_free))


@interruptible
def evaluate(
    agent: Agent | Agents = "best",
    rules: Rules = "simple",
    *,
    size: Size | None = None,
    games: Count | None = None,
    max_pieces: Count | None = None,
    preview: int | None = None,
    board: ArrayLike | None = None,
    queue: str | None = None,
    queue_file: NameOrPath | None = None,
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

    `agent` is one of `AGENTS`, a weights file, weights on `RICH_FEATURES` in order or by name, a
    `Tuning`, or a function that takes `Afterstates` and gives a score for each. The agents in a
    list, or in a dict by name, play the same pieces, and `versus` compares them with the first.
    `rules` is one of `RULES`, or a rules file as a path or a dict. `kicks` (a .properties file),
    `randomizer` ("uniform" or "bag") and `deal` (the pieces to draw, such as "SZ") change them.
    Games start from `board`, such as "#........./####...###", with the piece `hold` on hold.
    A `queue` of letters, such as "TISZ", is one game on just those pieces; so is `queue_file`.
    After `time` seconds it reports the games so far. Ctrl-C's exception has them as its `result`.
    """
    run = make_run(time, threads, seed)
    rows = board_text(board)
    game = game_options(rules, size, preview, rows, queue, hold, garbage, kicks, randomizer, deal)
    agents = named_agents(agent)
    options = _structs.CompareOptions(
        games=positive_or_default("games", games),
        max_pieces=positive_or_default("max_pieces", max_pieces, UINT64_MAX),
        names=(ctypes.c_char_p * len(agents))(*(c_string("agent", name) for name, _ in agents)),
        queue_file=None if queue_file is None else c_string_or_path("queue_file", queue_file),
    )
    settings = {
        "seed": run.seed,
        "time": run.seconds or None,
        "queue_file": queue_file and os.fspath(queue_file),
    }
    report = Handle(lib.omino_game_report_free)

    def compare(*arguments: object) -> int:
        with contextlib.ExitStack() as callbacks:
            players = [open_agent(each, callbacks) for _, each in agents]
            array = (ctypes.c_void_p * len(players))(*(player.value for player in players))
            return int(lib.omino_compare(array, len(array), *arguments))

    def so_far() -> Evaluation | None:
        result = evaluation_of(report, settings) if report else None
        return result if result and result.games else None

    if queue_file is None:
        warn_of_notes(game)
    with contextlib.nullcontext() if queue_file is None else NotesAsWarnings() as game.notes:
        call_long(compare, run, game, options, run, report, so_far=so_far)
    return evaluation_of(report, settings)
