"""Tiling. The peers are perfect_cover, best_cover, and the checker check_tiling."""

import gzip
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from bench.harness import Bench, Result, Row, print_table

SEEDS = range(1, 6)
DENSITIES = (0.3, 0.5, 0.7, 0.9)
HARD_BAND = (0.58, 0.6, 0.62)
FLIPPED_CELLS = 3
BRICKS = [(2, 4), (2, 3), (2, 2), (1, 4), (1, 3), (1, 2), (1, 1)]


class Variant(NamedTuple):
    """The same rules in the options of each program."""

    omino: str = ""
    perfect_cover: str = ""
    check_tiling: str = ""
    gen: str = ""


VARIANTS = {
    "all shapes": Variant(),
    "without O and I": Variant("--forbid O,I", "--forbid-io", "--forbid 1,2,3", "--forbid O,I"),
    "inventory": Variant("--pieces counts.txt", "--inventory counts.txt", "--inventory counts.txt"),
}


def plant(bench: Bench, variant: str, density: float, seed: int, side: int = 1000) -> None:
    bench.omino(
        *("gen", f"{side}x{side}", "--density", density, "--seed", seed),
        *VARIANTS[variant].gen.split(),
        *("-o", "target.txt", "--inventory", "counts.txt"),
    )


def tile(bench: Bench, variant: str, *options: object, recount: bool = False) -> Result:
    ours, checkers = VARIANTS[variant].omino.split(), VARIANTS[variant].check_tiling.split()
    result = bench.omino("tile", "target.txt", *ours, *options, "-o", "tiling.csv")
    errors = bench.omino("check", "target.txt", "tiling.csv", *ours)["errors"]
    if recount and "check_tiling" in bench.peers:
        checker = (sys.executable, bench.peers["check_tiling"])
        report = bench.run(*checker, "target.txt", "tiling.csv", *checkers)
        errors = int(re.findall(r"errors\D*(\d+)", report)[0])
    if errors != result["errors"]:
        raise RuntimeError(f"omino reports {result['errors']} errors, and a recount gives {errors}")
    return result


def run_peer(bench: Bench, name: str, *options: object) -> tuple[int, float] | None:
    """Its errors and seconds."""
    if name not in bench.peers:
        return None
    words = bench.run(bench.peers[name], "target.txt", *options).splitlines()[-1].split()
    return int(words[1]), float(words[3])


def planted(bench: Bench) -> Iterator[Row]:
    for variant in VARIANTS:
        peer_options = VARIANTS[variant].perfect_cover.split()
        ours: dict[float, list[float]] = {density: [] for density in DENSITIES}
        ratios, errors = [], 0
        for density in DENSITIES:
            for seed in SEEDS:
                plant(bench, variant, density, seed)
                result = tile(bench, variant, "--threads", 1, recount=True)
                ours[density].append(result["seconds"])
                errors += result["errors"]
                if peer := run_peer(bench, "perfect_cover", *peer_options):
                    ratios.append(result["seconds"] / peer[1])
        seconds = (f"{median(times):.2f}" for times in ours.values())
        yield variant, errors, *seconds, f"{geometric_mean(ratios):.2f}" if ratios else None


def hard_band(bench: Bench) -> Iterator[Row]:
    for variant in VARIANTS:
        for density in HARD_BAND:
            results = []
            for seed in SEEDS:
                plant(bench, variant, density, seed)
                results.append(tile(bench, variant, "--threads", 2))
            seconds = [result["seconds"] for result in results]
            errors = ", ".join(str(result["errors"]) for result in results)
            yield variant, density, errors, f"{median(seconds):.1f}", f"{max(seconds):.1f}"


def small_sides(bench: Bench) -> Iterator[Row]:
    for variant in VARIANTS:
        results = []
        for side in range(5, 101, 5):
            for density in (*DENSITIES, 0.6):
                for seed in SEEDS:
                    plant(bench, variant, density, seed, side)
                    results.append(tile(bench, variant, "--threads", 1))
        seconds = [result["seconds"] for result in results]
        imperfect = sum(result["errors"] > 0 for result in results)
        yield variant, len(results), imperfect, f"{median(seconds):.4f}", f"{max(seconds):.2f}"


def fastest_with_memory(bench: Bench, threads: int) -> tuple[float, int]:
    """The least seconds of three runs, and the peak bytes of the whole process."""
    runs = [bench.omino_with_memory("tile", "target.txt", "--threads", threads) for _ in range(3)]
    return min(result["seconds"] for result, _ in runs), max(peak for _, peak in runs)


def scaling(bench: Bench) -> Iterator[Row]:
    for density in (0.5, 0.7):
        for side in (1000, 3162):
            plant(bench, "all shapes", density, 1, side)
            one, peak = fastest_with_memory(bench, 1)
            two, _ = fastest_with_memory(bench, 2)
            yield density, side, f"{one:.3f}", f"{two:.3f}", f"{one / two:.2f}", peak // side**2


def greedy(bench: Bench) -> Iterator[Row]:
    for variant in VARIANTS:
        lowest = []
        for density in DENSITIES:
            accuracies = []
            for seed in SEEDS:
                plant(bench, variant, density, seed)
                accuracies.append(tile(bench, variant, "--method", "greedy")["accuracy"])
            lowest.append(f"{min(accuracies):.1f}")
        yield variant, *lowest


def beside_best_cover(bench: Bench, name: str) -> Row:
    result = tile(bench, "all shapes", "--threads", 1, "--time", 10, recount=True)
    peer = run_peer(bench, "best_cover", "--time", 10)
    share = f"{100 * result['lower_bound'] / result['errors']:.1f} %"
    return name, result["errors"], result["lower_bound"], share, peer and peer[0]


def write_blobs(bench: Bench) -> list[str]:
    text = gzip.decompress((Path(__file__).parent / "data" / "blobs.txt.gz").read_bytes()).decode()
    (bench.scratch / "target.txt").write_text(text)
    return text.split()


def imperfect(bench: Bench) -> Iterator[Row]:
    for density in (0.3, 0.4, 0.5, 0.6, 0.7):
        draw = random.Random(1).random
        rows = ("".join("01"[draw() < density] for _ in range(1000)) for _ in range(1000))
        (bench.scratch / "target.txt").write_text("\n".join(rows) + "\n")
        yield beside_best_cover(bench, f"noise, density {density}")
    write_blobs(bench)
    yield beside_best_cover(bench, "blobs")


def nearly_planted(bench: Bench) -> Iterator[Row]:
    plant(bench, "all shapes", 0.6, 1)
    path = bench.scratch / "target.txt"
    planted = path.read_text()
    cells = [index for index, mark in enumerate(planted) if mark in "01"]
    errors = []
    for seed in SEEDS:
        marks = list(planted)
        for index in random.Random(seed).sample(cells, FLIPPED_CELLS):
            marks[index] = "10"[int(marks[index])]
        path.write_text("".join(marks))
        errors.append(tile(bench, "all shapes", "--threads", 1, "--time", 10)["errors"])
    yield FLIPPED_CELLS, ", ".join(map(str, errors))


def largest_first_count(rows: Sequence[str]) -> int:
    """The bricks of a scan in reading order that lays the largest one that fits at each cell."""
    bare = [int(row[::-1], 2) for row in rows] + [0] * 4
    boxes = [box for short, long in BRICKS for box in ((long, short), (short, long))]
    count = 0
    for y in range(len(rows)):
        while bare[y]:
            for width, height in boxes:
                mask = (bare[y] & -bare[y]) * (2**width - 1)
                if all(row & mask == mask for row in bare[y : y + height]):
                    bare[y : y + height] = [row ^ mask for row in bare[y : y + height]]
                    count += 1
                    break
    return count


def other_pieces(bench: Bench) -> Iterator[Row]:
    rows = write_blobs(bench)
    bricks = ",".join(f"{short}x{long}" for short, long in reversed(BRICKS))
    for pieces in ("pentominoes", "hexominoes", "T,L", bricks):
        result = bench.omino("tile", "target.txt", "--pieces", pieces, "--no-overhang")
        yield (
            f"`{pieces}`",
            *(result[field] for field in ("errors", "lower_bound")),
            f"{result['accuracy']:.3f}",
            result["pieces"],
            largest_first_count(rows) if pieces == bricks else None,
            f"{result['seconds']:.1f}",
        )


def run(bench: Bench) -> None:
    print_table(
        "Planted 1000x1000, one core: median seconds of five seeds at each density",
        ["Variant", "Errors", *map(str, DENSITIES), "Time over perfect_cover's, geometric mean"],
        planted(bench),
    )
    print_table(
        "The hard band, 1000x1000, two cores, default time limit",
        ["Variant", "Density", "Errors of five seeds", "Median s", "Worst s"],
        hard_band(bench),
    )
    print_table(
        "Planted, sides 5 to 100, one core",
        ["Variant", "Targets", "With errors", "Median s", "Worst s"],
        small_sides(bench),
    )
    print_table(
        "Threads and size, all shapes",
        ["Density", "Side", "One thread, s", "Two, s", "Ratio", "Peak bytes a cell"],
        scaling(bench),
    )
    print_table(
        "`--method greedy`, 1000x1000: lowest accuracy of five seeds at each density, %",
        ["Variant", *map(str, DENSITIES)],
        greedy(bench),
    )
    print_table(
        "No perfect tiling, 1000x1000, 10 s on one core",
        ["Target", "Errors", "Bound", "Bound over errors", "best_cover's errors"],
        imperfect(bench),
    )
    print_table(
        "Other pieces on the blobs, without overhang, two cores",
        [
            "Pieces",
            "Errors",
            "Bound",
            "Accuracy, %",
            "Placed",
            "By a largest-first scan",
            "Seconds",
        ],
        other_pieces(bench),
    )
    print_table(
        "Nearly planted at density 0.6, 1000x1000, 10 s on one core",
        ["Cells flipped", "Errors of five draws"],
        nearly_planted(bench),
    )
