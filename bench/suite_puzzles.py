"""Packings, prices and many small boards, in about a minute. Seconds are those of whole processes.

The peer `beam` is a program that takes TARGET PIECES --seed N, both as files of drawings.
"""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

from bench.harness import Bench, Result, Row, print_table
from bench.suite_regions import draw, random_piece

CALENDAR = Path(__file__).resolve().parent.parent / "examples" / "data" / "calendar.csv"
CALENDAR_PIECES = "2x3:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1"
PRESENTS = [
    "##./.##/..#",
    "###/##./#..",
    "###/#.#/#.#",
    "#.#/###/#.#",
    "###/#../###",
    "###/.##/##.",
]
SEEDS = range(1, 11)

Cells = tuple[tuple[int, int], ...]


def pack(bench: Bench, *arguments: object) -> tuple[Result, float]:
    process, seconds = bench.timed(bench.build / "omino", "pack", *arguments, "--json", "--quiet")
    return json.loads(process.stdout), seconds


def least_image(cells: Cells) -> Cells:
    images = []
    for move in range(8):
        moved = [(x * (-1) ** move, y * (-1) ** (move // 2)) for x, y in cells]
        moved = [(y, x) if move >= 4 else (x, y) for x, y in moved]
        left, top = (min(axis) for axis in zip(*moved, strict=True))
        images.append(tuple(sorted((x - left, y - top) for x, y in moved)))
    return min(images)


def hexomino_file(bench: Bench) -> str:
    pieces: set[Cells] = {((0, 0),)}
    for _ in range(5):
        pieces = {
            least_image((*cells, cell))
            for cells in pieces
            for x, y in cells
            for cell in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            if cell not in cells
        }
    lines = []
    for number, cells in enumerate(sorted(pieces)):
        width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
        rows = ("".join(".#"[(x, y) in cells] for x in range(width)) for y in range(height))
        lines += [f"p{number}:1", *rows, ""]
    (bench.scratch / "hexominoes.txt").write_text("\n".join(lines))
    return "hexominoes.txt"


def hexomino_shapes(bench: Bench) -> Iterator[Row]:
    pieces = hexomino_file(bench)
    for target in (
        draw(bench, "frame", 15, lambda x, y: not (5 <= x < 10 and 6 <= y < 9)),
        draw(bench, "nose", 19, lambda x, y: 0 < y < 12 or (x, y) == (9, 0)),
        draw(bench, "triangle", 20, lambda x, y: x <= y),
    ):
        path = bench.scratch / target
        path.write_text(path.read_text().translate(str.maketrans("01", ".#")))
        ours, theirs = [], []
        for seed in SEEDS:
            result, seconds = pack(bench, target, "--pieces", pieces, "--seed", seed)
            assert result["fits"]
            ours.append(seconds)
            if "beam" in bench.peers:
                theirs.append(bench.timed(bench.peers["beam"], target, pieces, "--seed", seed)[1])
        median = statistics.median(ours)
        ratio = f"{median / statistics.median(theirs):.2f}" if theirs else None
        yield target, f"{median:.3f}", ratio


def verdicts(bench: Bench) -> Iterator[Row]:
    for target, pieces, *options in [
        ("15x14", "hexominoes"),
        ("24x15", "one-sided-hexominoes", "--no-flip"),
        ("15x11", "Y5:33"),
        ("15x15", "Y5:45"),
        ("24x23", "#####/.#...:92"),
        ("12x5", "###/##./##.:1,.##/###/##.:1,###/#../###:3,###/.#./###:2"),
    ]:
        result, seconds = pack(bench, target, "--pieces", pieces, *options)
        yield target, f"`{pieces}`", result["fits"], f"{seconds:.2f}"


def inventories(bench: Bench) -> Iterator[Row]:
    """Twice as many cells on offer as there is room for, at 5 to 20 a cell."""
    for width, height in [(6, 5), (8, 7), (10, 8)]:
        proved, times = 0, []
        for seed in SEEDS:
            chooser = random.Random(seed)
            sizes = [chooser.randint(3, 7) for _ in range(2 * width * height // 5)]
            items = (
                f"{random_piece(chooser, n)}:1@{chooser.randint(5 * n, 20 * n)}" for n in sizes
            )
            options = "--pieces", ",".join(items), "--no-flip", "--best", "--time", 5
            result, seconds = pack(bench, f"{width}x{height}", *options)
            proved += result["optimal"]
            times.append(seconds)
        yield f"{width}x{height}", proved, f"{statistics.median(times):.2f}"


def regions_file(bench: Bench) -> str:
    """As in Advent of Code 2025, day 12: half the regions are roomy, and half are overfull."""
    chooser = random.Random(1)
    lines = [
        f"{index}:\n" + shape.replace("/", "\n") + "\n" for index, shape in enumerate(PRESENTS)
    ]
    for region in range(1000):
        width, height = chooser.randint(35, 50), chooser.randint(35, 50)
        room = width * height * (chooser.uniform(0.63, 0.74) if region % 2 else 1.01)
        counts = [0] * len(PRESENTS)
        while room > 0:
            index = chooser.randrange(len(PRESENTS))
            counts[index] += 1
            room -= PRESENTS[index].count("#")
        lines.append(f"{width}x{height}: {' '.join(map(str, counts))}")
    (bench.scratch / "regions.txt").write_text("\n".join(lines) + "\n")
    return "regions.txt"


def many_boards(bench: Bench) -> Iterator[Row]:
    dates = "count", CALENDAR, "--pieces", CALENDAR_PIECES, "--leave", "Jan..Dec,1..31"
    for name, arguments in [("1000 regions", ("pack", regions_file(bench))), ("372 dates", dates)]:
        process, seconds = bench.timed(bench.build / "omino", *arguments)
        process.check_returncode()
        yield name, f"{seconds:.2f}"


def run(bench: Bench) -> None:
    print_table(["35 hexominoes", "Median s", "Of the peer's"], hexomino_shapes(bench))
    print_table(["Target", "Pieces", "Fits", "Seconds"], verdicts(bench))
    print_table(["`--best`, 5 s", "Proved, of 10", "Median s"], inventories(bench))
    print_table(["Many boards", "Seconds"], many_boards(bench))
