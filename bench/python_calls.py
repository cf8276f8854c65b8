"""One measurement for bench/suite_python.py. It takes a JSON list, and prints JSON."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import omino

SECONDS = 1
LEAST_TILINGS = 5


def steps_per_second(env: Any, count: int, restarts_at_once: bool = False) -> float:
    """By the CPU time of steps and resets, without choosing actions. A count of 0 is one game."""
    random = np.random.default_rng(1)
    _, info = env.reset(seed=1)
    choices = (env.single_action_space if count else env.action_space).n
    steps, spent, until = 0, 0.0, time.thread_time() + SECONDS
    has_ended = np.zeros(max(count, 1), bool)
    while time.thread_time() < until:
        draws = random.random((count, choices) if count else choices)
        actions = (draws * info["action_mask"] if "action_mask" in info else draws).argmax(axis=-1)
        steps += int((~has_ended).sum())  # a vector's restart is no step
        started = time.thread_time()
        _, _, terminated, truncated, info = env.step(actions)
        if not count and (terminated or truncated):
            _, info = env.reset()
        spent += time.thread_time() - started
        if count and not restarts_at_once:
            has_ended = terminated | truncated
    return steps / spent


def steps(name: str, count: int, options: dict[str, Any]) -> float:
    env = gymnasium.make_vec(name, count, **options) if count else gymnasium.make(name, **options)
    return steps_per_second(env, count)


def peer() -> float:
    from tetris_gymnasium.envs import Tetris
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

    return steps_per_second(GroupedActionsObservations(Tetris(gravity=False)), 0)


def puffer(count: int) -> float:
    from pufferlib.ocean.tetris.tetris import Tetris

    return steps_per_second(Tetris(count), count, restarts_at_once=True)


def tiling(path: str) -> float:
    """The median of the time from array to array, over that on the C call's own clock."""
    target = np.load(path).astype(bool)
    samples: list[float] = []
    until = time.perf_counter() + SECONDS
    while len(samples) < LEAST_TILINGS or time.perf_counter() < until:
        started = time.perf_counter()
        result = omino.tile(target)
        assert result.numbers.shape == target.shape
        whole = time.perf_counter() - started
        samples.append(whole / result.seconds)
    return statistics.median(samples)


def function_agent(rules: str, size: str, reads: str) -> float:
    """Pieces for each second of CPU time, in 256 games of dt10's weighted sum."""
    weights = np.array(list(omino.weights("dt10").values()))[: len(omino.FEATURES)]
    agents = {
        "features": lambda moves: moves.features @ weights,
        "boards": lambda moves: moves.features @ weights - moves.boards[:, :4].sum(axis=(1, 2)),
    }
    started = time.process_time()
    result = omino.evaluate(agents[reads], rules, size=size, games=256, max_pieces=2000, threads=1)
    return result.pieces / (time.process_time() - started)


MEASURES: dict[str, Callable[..., object]] = {"steps": steps, "peer": peer, "tiling": tiling}
MEASURES["function_agent"] = function_agent
MEASURES["puffer"] = puffer
measure, *arguments = json.loads(sys.argv[1])
print(json.dumps(MEASURES[measure](*arguments)))
