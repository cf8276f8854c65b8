"""Tuning, and the agents that came of it. It takes about ten minutes on two cores."""

import math
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.harness import Bench, Result, Row, print_table

ONE_MOVE = Path(__file__).resolve().parent.parent / "examples/weights/one-move.json"
SEED = 2024
TUNING_SECONDS = 60
GAMES_BY_HEIGHT = {7: 600, 8: 400, 9: 200, 10: 200}
TALL, WHOLE_GAMES = 20, 6
SPLITTING_COPIES, SPLITTING_RUNS = 250, 64
T_FOR_SPLITTING = 2.0  # Student's t for 95 % and that many runs

ByHeight = dict[int, Result]


class Estimate(NamedTuple):
    value: float
    log_ci95: float  # the 95 % half-width of its logarithm

    def __str__(self) -> str:
        factor = math.exp(self.log_ci95)
        low, high = self.value / factor, self.value * factor
        return f"{rounded(self.value)} ({rounded(low)} to {rounded(high)})"

    def times(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value * other.value, math.hypot(self.log_ci95, other.log_ci95))

    def over(self, other: "Estimate") -> "Estimate":
        return self.times(Estimate(1 / other.value, other.log_ci95))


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
    tuned = bench.omino(
        *("tune", "--rules", "simple", "--size", "10x10", "--threads", 2),
        *("--time", TUNING_SECONDS, "-o", "nine.json"),
    )
    yield [TUNING_SECONDS, tuned["generations"], lines(evaluate(bench, "nine.json", 10, 3000))]


def speed(bench: Bench, agent: object) -> float:
    command = ("eval", "--rules", "simple", "--size", "10x10", "--agent", agent, "--threads", 1)
    runs = [bench.omino(*command, "--games", 10000, "--time", 1) for _ in range(3)]
    return max(float(run["pieces_per_second"]) for run in runs)


def strength_row(bench: Bench, agent: str | Path, result: Result) -> Row:
    looks_ahead = "yes" if result["lookahead"] else "no"
    millions = f"{speed(bench, agent) / 1e6:.2f}"
    return [f"`{Path(agent).name}`", looks_ahead, result["games"], lines(result), millions]


def strength_rows(bench: Bench, omino1: ByHeight) -> Iterator[Row]:
    yield strength_row(bench, ONE_MOVE, evaluate(bench, ONE_MOVE, 10, 1000))
    yield strength_row(bench, "omino1", omino1[10])


def on_low_boards(bench: Bench, agent: str, times_the_games: int = 1) -> ByHeight:
    return {
        height: evaluate(bench, agent, height, games * times_the_games)
        for height, games in GAMES_BY_HEIGHT.items()
    }


def extrapolate(results: ByHeight) -> tuple[float, Estimate]:
    """Fits a line to log(lines) by height, each weighted by its precision. Gives the factor per
    row, and the lines at TALL."""
    points = [
        (height, math.log(result["mean_lines"]), (result["mean_lines"] / result["ci95"]) ** 2)
        for height, result in results.items()
    ]
    total = sum(weight for _, _, weight in points)
    middle = sum(weight * x for x, _, weight in points) / total
    level = sum(weight * y for _, y, weight in points) / total
    squares = sum(weight * (x - middle) ** 2 for x, _, weight in points)
    slope = sum(weight * (x - middle) * y for x, y, weight in points) / squares
    reach = TALL - middle
    log_ci95 = math.sqrt(1 / total + reach**2 / squares)
    return math.exp(slope), Estimate(math.exp(level + slope * reach), log_ci95)


def by_splitting(bench: Bench, agent: str, height: int, copies: int) -> Estimate:
    program = bench.program("tune_splitting")
    rates = [float(bench.run(program, agent, height, copies, n)) for n in range(SPLITTING_RUNS)]
    rate, standard_error = statistics.mean(rates), statistics.stdev(rates) / math.sqrt(len(rates))
    return Estimate(1 / rate, T_FOR_SPLITTING * standard_error / rate)


def tall_rows(bench: Bench, omino1: ByHeight) -> Iterator[Row]:
    dt20 = on_low_boards(bench, "dt20", times_the_games=5)
    for height in GAMES_BY_HEIGHT:
        yield [f"10x{height}, whole games", lines(dt20[height]), lines(omino1[height]), None]

    (their_factor, theirs), (our_factor, ours) = extrapolate(dt20), extrapolate(omino1)
    yield ["Factor per row", f"{their_factor:.2f}", f"{our_factor:.2f}", None]
    yield ["10x20, extrapolated", theirs, ours, ours.over(theirs)]

    # The log of the mean of n geometric lengths has a variance near 1 / n.
    mean_lines = evaluate(bench, "dt20", TALL, WHOLE_GAMES)["mean_lines"]
    whole = Estimate(mean_lines, 1.96 / math.sqrt(WHOLE_GAMES))
    yield [f"10x20, {WHOLE_GAMES} whole games", whole, None, None]
    yield ["10x20, extrapolated and calibrated", None, ours.times(whole.over(theirs)), None]

    for height in (10, TALL):
        theirs = by_splitting(bench, "dt20", height, 8 * SPLITTING_COPIES)
        ours = by_splitting(bench, "omino1", height, SPLITTING_COPIES)
        yield [f"10x{height}, by splitting", theirs, ours, ours.over(theirs)]


def run(bench: Bench) -> None:
    print_table(
        "Tuning nine features from zero on 10x10, two threads",
        ["Seconds", "Generations", "Mean lines in 3,000 other games"],
        tuning_rows(bench),
    )
    omino1 = on_low_boards(bench, "omino1")
    print_table(
        "Tuned agents on 10x10, without preview",
        ["Agent", "Looks ahead", "Games", "Mean lines", "Million pieces/s, one core"],
        strength_rows(bench, omino1),
    )
    print_table(
        "An estimate for 10x20",
        ["Lines", "`dt20` (no lookahead)", "`omino1` (looks ahead)", "Ratio"],
        tall_rows(bench, omino1),
    )
