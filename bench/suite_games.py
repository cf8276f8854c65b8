"""Games. A speed is the best of REPEATS runs of half a second or less."""

from collections.abc import Iterator

from bench.harness import Bench, Row, print_columns, print_table

PATHS = ["avx512", "avx2", "portable"]
REPEATS = 3


def usable_paths(bench: Bench) -> list[str]:
    widest = bench.omino("eval", "--rules", "simple", "--max-pieces", 1)["cpu"]
    return PATHS[PATHS.index(widest) :]


def speed(
    bench: Bench, path: str, agent: str, height: int, threads: int = 1, seconds: float = 0.25
) -> float:
    result = bench.omino(
        *("eval", "--rules", "simple", "--agent", agent, "--size", f"10x{height}"),
        *("--threads", threads, "--games", 10000, "--time", seconds),
        env={"OMINO_CPU": path},
    )
    return float(result["pieces_per_second"])


def speeds(bench: Bench, path: str) -> Row:
    def on_tall_stacks() -> float:
        return float(bench.run(bench.program("games_stack"), env={"OMINO_CPU": path}))

    runs = [
        (speed(bench, path, "dt10", 10), speed(bench, path, "dt20", 20), on_tall_stacks())
        for _ in range(REPEATS)
    ]
    return [path, *(f"{max(column) / 1e6:.2f}" for column in zip(*runs, strict=True))]


def thread_row(bench: Bench) -> Row:
    path = usable_paths(bench)[0]
    runs = [[speed(bench, path, "dt10", 10, n, 0.5) for n in (1, 2)] for _ in range(REPEATS)]
    one, two = map(max, zip(*runs, strict=True))
    return [f"{two / one:.2f}"]


def strengths(bench: Bench) -> Iterator[Row]:
    for agent in ("dellacherie", "bcts", "dt10", "dt20"):
        result = bench.omino(
            *("eval", "--rules", "simple", "--size", "10x10", "--agent", agent),
            *("--games", 1000, "--max-pieces", "1e9"),
        )
        yield [f"`{agent}`", f"{result['mean_lines']:,.0f} ± {result['ci95']:,.0f}"]


def tetrix_strengths(bench: Bench) -> Iterator[Row]:
    for agent in ("tetrix7", "tetrix8", "best"):
        result = bench.omino(
            *("eval", "--rules", "tetrix", "--size", "10x23", "--agent", agent),
            *("--max-pieces", 1000),
        )
        yield [f"`{agent}`", f"{result['lines'] / result['games']:.1f}"]


def run(bench: Bench) -> None:
    print_table(["Speed of two threads over one"], [thread_row(bench)])
    print_columns(
        [
            "Million pieces a second, one core",
            "`dt10`, 10x10",
            "`dt20`, 10x20",
            "`dt20`, stacks of 16 rows or more",
        ],
        (speeds(bench, path) for path in usable_paths(bench)),
    )
    print_columns(["1000 games on 10x10", "Mean lines"], strengths(bench))
    print_columns(
        ["`tetrix` on 10x23, 100 games of 1000 pieces", "Mean lines"], tetrix_strengths(bench)
    )
