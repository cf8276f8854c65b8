"""This build beside the peer `release`, the build directory of the last release.

The two take turns, on one core. A figure is the median over the turns, and a ratio is of those.
In the hard band each turn has its own target, and the figure is the geometric mean.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import geometric_mean, median

from bench.harness import Bench, Row, print_table
from bench.suite_guideline import PERFT_QUEUE
from bench.suite_tile import DENSITIES, HARD_BAND, SEEDS, VARIANTS, plant, write_noise
from bench.suite_tower import PUZZLE_JETS, random_jets

TURNS = 3
WARM_CALLS = 5000

Measure = Callable[[Bench], float]


def release_of(bench: Bench) -> Bench:
    return replace(bench, build=bench.peers["release"])


def ratio_row(label: str, theirs: float, ours: float) -> Row:
    return [label, f"{theirs:.3g}", f"{ours:.3g}", f"{theirs / ours:.2f}"]


def side_by_side(bench: Bench, label: str, measure: Measure) -> Row:
    turns = [(measure(release_of(bench)), measure(bench)) for _ in range(TURNS)]
    return ratio_row(label, *(median(figures) for figures in zip(*turns, strict=True)))


def whole_seconds(command: tuple[str, ...], bench: Bench) -> float:
    process, seconds = bench.timed(bench.build / "omino", *command, "--threads", 1, "--quiet")
    process.check_returncode()
    return seconds


def portable_perft(bench: Bench) -> float:
    result = bench.omino("perft", PERFT_QUEUE, "--threads", 1, env={"OMINO_CPU": "portable"})
    return float(result["seconds"])


def warm_tower(bench: Bench) -> float:
    printed = bench.run(bench.program("tower_calls"), "jets.txt", WARM_CALLS)
    found = re.search(r"min_us (\S+)", printed)
    assert found
    return float(found[1])


def megabytes(bench: Bench) -> float:
    return bench.omino_with_memory("tile", "target.txt", "--threads", 1)[1] / 1e6


def hard_band(bench: Bench, density: float) -> Row:
    variant = "without O and I"
    command = ("tile", "target.txt", *VARIANTS[variant].tile.split(), "--exact", "--time", "100")
    turns = []
    for seed in SEEDS:
        plant(bench, variant, density, seed)
        turns.append((whole_seconds(command, release_of(bench)), whole_seconds(command, bench)))
    means = (geometric_mean(figures) for figures in zip(*turns, strict=True))
    return ratio_row(f"Planted at {density} {variant}, s", *means)


def noise_rows(bench: Bench) -> Iterator[Row]:
    for density in (0.5, 0.6, 0.7):
        write_noise(bench, 1000, density, 1)
        row: list[object] = [density]
        for build in (release_of(bench), bench):
            result = build.omino("tile", "target.txt", "--threads", 1, "--time", 10)
            row += [result["errors"], f"{100 * result['lower_bound'] / result['errors']:.1f} %"]
        yield row


def rows(bench: Bench) -> Iterator[Row]:
    tiling = partial(whole_seconds, ("tile", "target.txt", "-o", "tiling.csv"))
    for density in DENSITIES:
        plant(bench, "all shapes", density, 1)
        yield side_by_side(bench, f"Planted 1000x1000 at {density}, file to file, s", tiling)
        yield side_by_side(bench, "and its peak memory, MB", megabytes)
    for density in HARD_BAND:
        yield hard_band(bench, density)
    clears = partial(whole_seconds, ("pc", "." * 10, "--queue", "*p7,*p4"))
    yield side_by_side(bench, "`pc` on an empty board with `*p7,*p4`, s", clears)
    yield side_by_side(bench, f"Portable `perft {PERFT_QUEUE}`, s", portable_perft)
    (bench.scratch / "jets.txt").write_text(random_jets(1, PUZZLE_JETS))
    yield side_by_side(bench, "The tower's warm call, µs", warm_tower)


def run(bench: Bench) -> None:
    if "release" not in bench.peers:
        print("\nIt needs the peer `release`.")
        return
    print_table(["One core", "Release", "This", "Release / this"], rows(bench))
    header = ["1000x1000 noise, 10 s", "Release's errors", "Its bound", "Errors", "Bound"]
    print_table(header, noise_rows(bench))
