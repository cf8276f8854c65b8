"""Tiling, in about ten minutes. `omino check` recounts the errors of the tetromino tilings.

Planted targets are from `omino gen` with each of SEEDS. Noise takes each cell with a fixed chance.
"""

import gzip
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.harness import Bench, Result, Row, print_columns, print_table

SEEDS = range(1, 6)
DENSITIES = (0.3, 0.5, 0.7, 0.9)
HARD_BAND = (0.58, 0.6, 0.62)
FLIPPED_CELLS = 5
FLIPPED_DENSITIES = (0.55, 0.6, 0.7)
BRICKS = "1x1,1x2,1x3,1x4,2x2,2x3,2x4"


class Variant(NamedTuple):
    """The same rules in the options of each command."""

    tile: str = ""
    gen: str = ""


VARIANTS = {
    "all shapes": Variant(),
    "without O and I": Variant("--forbid O,I", "--forbid O,I"),
    "inventory": Variant("--pieces counts.txt"),
}


def plant(bench: Bench, variant: str, density: float, seed: int, side: int = 1000) -> None:
    bench.omino(
        *("gen", f"{side}x{side}", "--density", density, "--seed", seed),
        *VARIANTS[variant].gen.split(),
        *("-o", "target.txt", "--inventory", "counts.txt"),
    )


def tile(bench: Bench, variant: str, *options: object) -> Result:
    rules = VARIANTS[variant].tile.split()
    result = bench.omino("tile", "target.txt", *rules, *options, "-o", "tiling.csv")
    errors = bench.omino("check", "target.txt", "tiling.csv", *rules)["errors"]
    if errors != result["errors"]:
        raise RuntimeError(f"omino reports {result['errors']} errors, and a recount gives {errors}")
    return result


def tile_planted(
    bench: Bench, variant: str, densities: Sequence[float], *options: object, side: int = 1000
) -> list[list[Result]]:
    """The results of all seeds, by density."""

    def one(density: float, seed: int) -> Result:
        plant(bench, variant, density, seed, side)
        return tile(bench, variant, *options)

    return [[one(density, seed) for seed in SEEDS] for density in densities]


def values(field: str, *groups: list[Result]) -> list[float]:
    return [result[field] for group in groups for result in group]


def listed(numbers: Iterable[float], form: str = "") -> str:
    return ", ".join(format(number, form) for number in numbers)


def errors_in(groups: list[list[Result]]) -> str:
    return listed(filter(None, values("errors", *groups))) or "none"


PLANTED_LABELS = [
    "Planted",
    f"Density {listed(DENSITIES)}, one core: median s",
    "errors in 20 targets",
    f"Density {listed(HARD_BAND)}, two cores: median s",
    "worst s",
    "errors in 15 targets",
    "Sides 5 to 100, one core: median, worst s",
    "errors in 500 targets",
    "`--method greedy`: lowest accuracy, %",
]


def planted(bench: Bench, variant: str) -> Row:
    easy = tile_planted(bench, variant, DENSITIES, "--threads", 1)
    hard = tile_planted(bench, variant, HARD_BAND, "--threads", 2)
    small = [
        group
        for side in range(5, 101, 5)
        for group in tile_planted(bench, variant, (*DENSITIES, 0.6), "--threads", 1, side=side)
    ]
    greedy = tile_planted(bench, variant, DENSITIES, "--method", "greedy")
    return [
        variant,
        listed((median(values("seconds", group)) for group in easy), ".2f"),
        errors_in(easy),
        listed((median(values("seconds", group)) for group in hard), ".1f"),
        listed((max(values("seconds", group)) for group in hard), ".1f"),
        errors_in(hard),
        f"{median(values('seconds', *small)):.4f}, {max(values('seconds', *small)):.2f}",
        errors_in(small),
        f"{min(values('accuracy', *greedy)):.1f}",
    ]


def fastest_with_memory(bench: Bench, threads: int) -> tuple[float, int]:
    """The least seconds of three runs, and the peak bytes of the whole process."""
    runs = [bench.omino_with_memory("tile", "target.txt", "--threads", threads) for _ in range(3)]
    return min(result["seconds"] for result, _ in runs), max(peak for _, peak in runs)


def scaling(bench: Bench, side: int = 3162) -> Row:
    plant(bench, "all shapes", 0.7, 1, side)
    one, peak = fastest_with_memory(bench, 1)
    two, _ = fastest_with_memory(bench, 2)
    return side, f"{one:.1f}", peak // side**2, f"{two:.1f}"


def errors_and_bound(bench: Bench, name: str) -> Row:
    result = tile(bench, "all shapes", "--threads", 1, "--time", 10)
    return name, result["errors"], result["lower_bound"]


def write_blobs(bench: Bench) -> None:
    text = gzip.decompress((Path(__file__).parent / "data" / "blobs.txt.gz").read_bytes()).decode()
    (bench.scratch / "target.txt").write_text(text)


def write_noise(bench: Bench, side: int, density: float, seed: int) -> None:
    draw = random.Random(seed).random
    rows = ("".join("01"[draw() < density] for _ in range(side)) for _ in range(side))
    (bench.scratch / "target.txt").write_text("\n".join(rows) + "\n")


def imperfect(bench: Bench) -> Iterator[Row]:
    for density in (0.3, 0.4, 0.5, 0.6, 0.7):
        write_noise(bench, 1000, density, 1)
        yield errors_and_bound(bench, f"noise {density}")
    write_blobs(bench)
    yield errors_and_bound(bench, "blobs")


def errors_after_flips(bench: Bench, density: float, seed: int) -> float:
    plant(bench, "all shapes", density, seed)
    path = bench.scratch / "target.txt"
    marks = list(path.read_text())
    cells = [index for index, mark in enumerate(marks) if mark in "01"]
    for index in random.Random(seed).sample(cells, FLIPPED_CELLS):
        marks[index] = "10"[int(marks[index])]
    path.write_text("".join(marks))
    return float(tile(bench, "all shapes")["errors"])


def nearly_planted(bench: Bench) -> Iterator[Row]:
    for density in FLIPPED_DENSITIES:
        yield density, listed((errors_after_flips(bench, density, seed) for seed in SEEDS), "g")


def other_pieces(bench: Bench) -> Iterator[Row]:
    write_blobs(bench)
    for pieces in ("pentominoes", "hexominoes", "T,L", BRICKS):
        result = bench.omino("tile", "target.txt", "--pieces", pieces, "--no-overhang")
        name = "bricks 1x1 to 2x4" if pieces == BRICKS else f"`{pieces}`"
        yield name, result["errors"], result["lower_bound"], f"{result['seconds']:.1f}"


def run(bench: Bench) -> None:
    print_columns(PLANTED_LABELS, (planted(bench, variant) for variant in VARIANTS))
    print_table(
        ["Side at density 0.7", "One thread, s", "Bytes a cell", "Two, s"], [scaling(bench)]
    )
    print_table(
        [f"Density, with {FLIPPED_CELLS} cells flipped", "Errors of five draws"],
        nearly_planted(bench),
    )
    print_columns(["No perfect tiling, one core", "Errors", "Bound"], imperfect(bench))
    print_columns(
        ["Blobs, no overhang, two cores", "Errors", "Bound", "Seconds"], other_pieces(bench)
    )
