"""Tuning, and the agents that came of it. It takes about ten minutes on two cores."""

import functools
import math
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import Bench, print_table

Row = list[object]

ONE_MOVE = Path(__file__).resolve().parent.parent / "examples/weights/one-move.json"
SEED = 2024
TUNING_SECONDS = 60
GAMES_BY_HEIGHT = {7: 600, 8: 400, 9: 200, 10: 200}
TALL, WHOLE_GAMES = 20, 6
SPLITTING_COPIES, SPLITTING_RUNS, T_FOR_SPLITTING = 250, 64, 2.0


def evaluate(bench: Bench, agent: object, height: int, games: int) -> dict[str, Any]:
    return bench.omino(
        *("eval", "--rules", "simple", "--size", f"10x{height}", "--agent", agent),
        *("--games", games, "--max-pieces", "1e15", "--seed", SEED + height),
    )


def lines(result: dict[str, Any]) -> str:
    return f"{result['mean_lines']:,.0f} ± {result['ci95']:,.0f}"


def rounded(value: float) -> str:
    """To two digits, and large numbers in words."""
    value = float(f"{value:.2g}")
    for size, word in ((1e9, " billion"), (1e6, " million"), (1, "")):
        if value >= size:
            return f"{value / size:,g}{word}"
    return f"{value:g}"


def spread(value: float, log_ci95: float) -> str:
    factor = math.exp(log_ci95)
    return f"{rounded(value)} ({rounded(value / factor)} to {rounded(value * factor)})"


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


def extrapolate(results: dict[int, dict[str, Any]]) -> tuple[float, float, float]:
    """Fits a line to log(lines) by height, each weighted by its precision. Gives the factor per
    row, the lines at TALL, and the 95 % half-width of their logarithm."""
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
    return (
        math.exp(slope),
        math.exp(level + slope * reach),
        math.sqrt(1 / total + reach**2 / squares),
    )


def split(bench: Bench, agent: str, height: int, copies: int) -> tuple[float, float]:
    """The lines by splitting, and the 95 % half-width of their logarithm."""
    program = bench.build / "bench/bench.tune_splitting"
    rates = [float(bench.run(program, agent, height, copies, n)) for n in range(SPLITTING_RUNS)]
    rate = statistics.mean(rates)
    return 1 / rate, T_FOR_SPLITTING * statistics.stdev(rates) / math.sqrt(len(rates)) / rate


def ratio_row(title: str, theirs: tuple[float, float], ours: tuple[float, float]) -> Row:
    ratio = spread(ours[0] / theirs[0], math.hypot(ours[1], theirs[1]))
    return [title, spread(*theirs), spread(*ours), ratio]


def run(bench: Bench) -> None:
    @functools.cache
    def on_low_board(agent: str, height: int) -> dict[str, Any]:
        return evaluate(
            bench, agent, height, GAMES_BY_HEIGHT[height] * (5 if agent == "dt20" else 1)
        )

    def strength_rows() -> Iterator[Row]:
        for name, agent in (("dt10", "dt10"), (ONE_MOVE.name, ONE_MOVE), ("omino1", "omino1")):
            result = (
                on_low_board(name, 10) if name == "omino1" else evaluate(bench, agent, 10, 1000)
            )
            looks = "yes" if result["lookahead"] else "no"
            yield [
                f"`{name}`",
                looks,
                result["games"],
                lines(result),
                f"{speed(bench, agent) / 1e6:.2f}",
            ]

    def tall_rows() -> Iterator[Row]:
        agents = ("dt20", "omino1")
        for height in GAMES_BY_HEIGHT:
            yield [
                f"10x{height}, whole games",
                *(lines(on_low_board(a, height)) for a in agents),
                None,
            ]
        theirs, ours = (
            extrapolate({h: on_low_board(a, h) for h in GAMES_BY_HEIGHT}) for a in agents
        )
        yield ["Factor per row", f"{theirs[0]:.2f}", f"{ours[0]:.2f}", None]
        yield ratio_row("10x20, extrapolated", theirs[1:], ours[1:])
        for height in (10, TALL):
            yield ratio_row(
                f"10x{height}, by splitting",
                split(bench, "dt20", height, 8 * SPLITTING_COPIES),
                split(bench, "omino1", height, SPLITTING_COPIES),
            )
        # The log of the mean of n geometric lengths has a variance near 1 / n.
        whole = evaluate(bench, "dt20", TALL, WHOLE_GAMES)["mean_lines"], 1.96 / WHOLE_GAMES**0.5
        yield [f"10x20, {WHOLE_GAMES} whole games", spread(*whole), None, None]
        calibrated = ours[1] * whole[0] / theirs[1], math.hypot(ours[2], theirs[2], whole[1])
        yield ["10x20, extrapolated and calibrated", None, spread(*calibrated), None]

    print_table(
        "Tuning nine features from zero on 10x10, two threads",
        ["Seconds", "Generations", "Mean lines in 3,000 other games"],
        tuning_rows(bench),
    )
    print_table(
        "Tuned agents on 10x10, without preview",
        ["Agent", "Looks ahead", "Games", "Mean lines", "Million pieces/s, one core"],
        strength_rows(),
    )
    print_table(
        "An estimate for 10x20",
        ["Lines", "`dt20` (no lookahead)", "`omino1` (looks ahead)", "Ratio"],
        tall_rows(),
    )
