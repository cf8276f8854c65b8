"""Tuning, and the agents that came of it. Speeds are by the clock, so run it on an idle machine."""

import math
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.harness import Bench, Result, Row, print_table

ONE_MOVE = Path(__file__).resolve().parent.parent / "examples/weights/one-move.json"
SEED = 2024
TUNING_SECONDS = 60
SPLITTING_COPIES, SPLITTING_RUNS = 250, 64
T_FOR_SPLITTING = 2.0  # Student's t for 95 % and that many runs


class Estimate(NamedTuple):
    value: float
    log_ci95: float  # the 95 % half-width of its logarithm

    def __str__(self) -> str:
        factor = math.exp(self.log_ci95)
        low, high = self.value / factor, self.value * factor
        return f"{rounded(self.value)} ({rounded(low)} to {rounded(high)})"


def evaluate(bench: Bench, agent: object, height: int, games: int) -> Result:
    return bench.omino(
        *("eval", "--rules", "simple", "--size", f"10x{height}", "--agent", agent),
        *("--games", games, "--max-pieces", "1e15", "--seed", SEED + height),
    )


def lines(result: Result) -> str:
    return f"{result['mean_lines']:,.0f} ± {result['ci95']:,.0f}"


def rounded(value: float) -> str:
    """To two digits, and large numbers in words."""
    value = float(f"{value:.2g}")
    for size, word in ((1e9, " billion"), (1e6, " million"), (1, "")):
        if value >= size:
            return f"{value / size:,g}{word}"
    return f"{value:g}"


def tuning_rows(bench: Bench) -> Iterator[Row]:
    bench.omino(
        *("tune", "--rules", "simple", "--size", "10x10", "--threads", 2),
        *("--time", TUNING_SECONDS, "-o", "nine.json"),
    )
    yield [TUNING_SECONDS, lines(evaluate(bench, "nine.json", 10, 3000))]


def speed(bench: Bench, agent: object) -> float:
    command = ("eval", "--rules", "simple", "--size", "10x10", "--agent", agent, "--threads", 1)
    runs = [bench.omino(*command, "--games", 10000, "--time", 1) for _ in range(3)]
    return max(float(run["pieces_per_second"]) for run in runs)


def strength_rows(bench: Bench) -> Iterator[Row]:
    for agent, games in ((ONE_MOVE, 1000), (Path("omino1"), 200)):
        result = evaluate(bench, agent, 10, games)
        looks_ahead = "yes" if result["lookahead"] else "no"
        millions = f"{speed(bench, agent) / 1e6:.2g}"
        yield [f"`{agent.name}`", looks_ahead, f"{games:,}", lines(result), millions]


def by_splitting(bench: Bench, agent: str, height: int, copies: int) -> Estimate:
    program = bench.program("tune_splitting")
    rates = [float(bench.run(program, agent, height, copies, n)) for n in range(SPLITTING_RUNS)]
    rate, standard_error = statistics.mean(rates), statistics.stdev(rates) / math.sqrt(len(rates))
    return Estimate(1 / rate, T_FOR_SPLITTING * standard_error / rate)


def estimate_rows(bench: Bench) -> Iterator[Row]:
    for height in (10, 20):
        dt20 = by_splitting(bench, "dt20", height, 8 * SPLITTING_COPIES)
        yield [f"10x{height}", dt20, by_splitting(bench, "omino1", height, SPLITTING_COPIES)]


def run(bench: Bench) -> None:
    print_table(["Seconds of tuning", "Mean lines in 3,000 other games"], tuning_rows(bench))
    print_table(
        ["On 10x10", "Looks ahead", "Games", "Mean lines", "Million pieces a CPU second"],
        strength_rows(bench),
    )
    print_table(["Estimated lines", "`dt20`", "`omino1`"], estimate_rows(bench))
