"""Finding weights for an agent."""

import contextlib
import ctypes
import os
from collections.abc import Callable, Iterable

from omino import _structs
from omino._agents import FixedAgent, open_fixed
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
    positive_real,
    wrong_type,
)
from omino._long_call import Callback, call_long, interruptible
from omino._native import Handle, lib
from omino._notes import NotesAsWarnings
from omino._tuning import Tuning, tuning_of


def _feature_list(features: str | Iterable[str] | None) -> bytes | None:
    if features is None:
        return None
    if not isinstance(features, Iterable) or isinstance(features, os.PathLike | bytes):
        raise wrong_type("features", "a string or a list of names", features)
    names = [features] if isinstance(features, str) else features
    return b",".join(c_string("features", name) for name in names)


@interruptible
def tune(
    rules: Rules = "simple",
    *,
    size: Size | None = None,
    preview: int | None = None,
    kicks: NameOrPath | None = None,
    randomizer: str | None = None,
    deal: str | None = None,
    garbage: float | None = None,
    objective: str = "lines",
    nodes: Count | None = None,
    from_: FixedAgent | None = None,
    features: str | Iterable[str] | None = None,
    search: int | None = None,
    generations: Count | None = None,
    population: int | None = None,
    step: float | None = None,
    games: Count | None = None,
    rows: int | None = None,
    max_pieces: Count | None = None,
    checkpoint: NameOrPath | None = None,
    progress: Callable[[Tuning], object] | None = None,
    seed: int = 1,
    threads: int | None = None,
    time: float | None = None,
) -> Tuning:
    """Tunes weights by CMA-ES on all cores, as `omino tune` does. The result is an agent.

    It stops after `generations` (120, or no limit with `time`), or after `time` seconds.
    `from_` is the agent to start from, and `features` are names and sets, such as "rich".
    `checkpoint` is a file that keeps the state, and from which the same call resumes.
    `progress` gets the Tuning so far after each generation, and ends the run if it gives False.
    An exception, such as Ctrl-C's, has the Tuning so far as its `result`.
    """
    run = make_run(time, threads, seed)
    rate = 0 if garbage is None else garbage
    game = game_options(rules, size, preview, None, None, None, rate, kicks, randomizer, deal)
    start = None if from_ is None else open_fixed("from_", from_)
    options = _structs.TuneOptions(
        generations=positive_or_default("generations", generations),
        search=positive_or_default("search", search),
        nodes=positive_or_default("nodes", nodes),
        population=positive_or_default("population", population),
        games=positive_or_default("games", games),
        rows=positive_or_default("rows", rows),
        no_garbage=garbage is not None,
        max_pieces=positive_or_default("max_pieces", max_pieces, UINT64_MAX),
        step=positive_real("step", step),
        objective=c_string("objective", objective),
        features=_feature_list(features),
        checkpoint=None if checkpoint is None else c_string_or_path("checkpoint", checkpoint),
        start=start,
    )
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    report, settings = (
        Handle(lib.omino_game_report_free),
        {"seed": run.seed, "time": run.seconds or None},
    )

    def so_far() -> Tuning | None:
        return tuning_of(report, settings) if report else None

    def listen(*arguments: object) -> int:
        with contextlib.ExitStack() as callbacks:
            if progress:
                tell = Callback(lambda at: progress(tuning_of(ctypes.c_void_p(at), settings)))
                options.on_generation = callbacks.enter_context(tell)
            return int(lib.omino_tune(*arguments))

    try:
        with NotesAsWarnings() as game.notes:
            call_long(listen, run, game, options, run, report, so_far=so_far)
    except Exception as error:  # no failure may cost the weights
        vars(error)["result"] = so_far()
        raise
    return tuning_of(report, settings)
