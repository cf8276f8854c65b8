"""Proved optima on small noise, beside CP-SAT with one worker. Each gets 10 s on one core.

The peer `ortools` is a folder with OR-Tools. Its time leaves out the building of its model.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.harness import Bench, Row, print_table
from bench.suite_tile import tile, write_noise

SIDE = 30
SECONDS = 10
SEEDS = range(1, 11)


class Outcome(NamedTuple):
    errors: int
    bound: int
    seconds: float


def by_omino(bench: Bench) -> Outcome:
    result = tile(bench, "all shapes", "--threads", 1, "--time", SECONDS)
    return Outcome(result["errors"], result["lower_bound"], result["seconds"])


def by_cp_sat(bench: Bench) -> Outcome:
    script = Path(__file__).parent / "cp_sat_cover.py"
    env = {"PYTHONPATH": str(bench.peers["ortools"])}
    words = bench.run(sys.executable, script, "target.txt", SECONDS, env=env).split()
    return Outcome(int(words[0]), int(words[1]), float(words[2]))


def rows(bench: Bench) -> Iterator[Row]:
    solvers = {"omino": by_omino} | ({"CP-SAT": by_cp_sat} if "ortools" in bench.peers else {})
    for density in (0.5, 0.6):
        outcomes: dict[str, list[Outcome]] = {name: [] for name in solvers}
        for seed in SEEDS:
            write_noise(bench, SIDE, density, seed)
            for name, solve in solvers.items():
                outcomes[name].append(solve(bench))
        best = [min(it.errors for it in draw) for draw in zip(*outcomes.values(), strict=True)]
        for name, draws in outcomes.items():
            if any(it.bound > errors for it, errors in zip(draws, best, strict=True)):
                raise RuntimeError(f"a bound of {name} is above a cover")
            yield (
                f"{density}, {name}",
                sum(it.errors == it.bound for it in draws),
                sum(it.errors > errors for it, errors in zip(draws, best, strict=True)),
                f"{median(it.seconds for it in draws):.2f}",
            )


def run(bench: Bench) -> None:
    print_table([f"{SIDE}x{SIDE} noise, ten draws", "Proved", "Worse", "Median s"], rows(bench))
