"""This build beside the peer `release`, the build directory of the last release.

The two take turns, on one core. A figure is the median over the turns, and a ratio is of those.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from bench.harness import Bench, Row, print_table
from bench.suite_guideline import PERFT_QUEUE
from bench.suite_tile import DENSITIES, plant
from bench.suite_tower import PUZZLE_JETS, random_jets

TURNS = 3
WARM_CALLS = 5000

Measure = Callable[[Bench], float]


def side_by_side(bench: Bench, label: str, measure: Measure) -> Row:
    release = replace(bench, build=bench.peers["release"])
    turns = [(measure(release), measure(bench)) for _ in range(TURNS)]
    theirs, ours = (median(figures) for figures in zip(*turns, strict=True))
    return [label, f"{theirs:.3g}", f"{ours:.3g}", f"{theirs / ours:.2f}"]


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


def rows(bench: Bench) -> Iterator[Row]:
    tiling = partial(whole_seconds, ("tile", "target.txt", "-o", "tiling.csv"))
    for density in DENSITIES:
        plant(bench, "all shapes", density, 1)
        yield side_by_side(bench, f"Planted 1000x1000 at {density}, file to file, s", tiling)
    clears = partial(whole_seconds, ("pc", "." * 10, "--queue", "*p7,*p4"))
    yield side_by_side(bench, "`pc` on an empty board with `*p7,*p4`, s", clears)
    yield side_by_side(bench, f"Portable `perft {PERFT_QUEUE}`, s", portable_perft)
    (bench.scratch / "jets.txt").write_text(random_jets(1, PUZZLE_JETS))
    yield side_by_side(bench, "The tower's warm call, µs", warm_tower)


def run(bench: Bench) -> None:
    if "release" not in bench.peers:
        print("\nIt needs the peer `release`.")
        return
    print_table(["One core", "Release", "This", "Times as fast"], rows(bench))
