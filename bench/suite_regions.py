"""Few and rigid pieces on large regions, in about ten minutes. No piece may overhang.

The peer `scipy` is a folder with SciPy and NumPy. Its time is that of `maximum_flow` alone.
"""

import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.harness import Bench, Result, Row, print_columns, print_table

# OEIS A355477, A214294 and A256535: the most pieces that are known to fit a square of each side.
BEST_PACKINGS = {
    "S,Z": {18: 77, 20: 96, 22: 116, 24: 139, 26: 163, 30: 218, 42: 432},
    "V5": {16: 49, 20: 77},
    "T": {15: 55, 21: 109, 31: 239, 51: 649, 101: 2549},
}
RANDOM_RECTANGLES = 200
SCARCE_PIECES = "T:22500,L4:50000,2x3,1x1:1250"


def draw(bench: Bench, name: str, side: int, has_cell: Callable[[int, int], bool]) -> str:
    rows = ("".join("01"[has_cell(x, y)] for x in range(side)) for y in range(side))
    (bench.scratch / name).write_text("\n".join(rows) + "\n")
    return name


def noise(bench: Bench, side: int, density: float) -> str:
    chance = random.Random(1).random
    return draw(bench, f"noise-{side}-{density}", side, lambda x, y: chance() < density)


def disc(bench: Bench, side: int) -> str:
    centre = complex(side - 1, side - 1) / 2
    return draw(bench, f"disc-{side}", side, lambda x, y: abs(complex(x, y) - centre) <= side / 2)


def aztec_diamond(bench: Bench, order: int) -> str:
    def has_cell(x: int, y: int) -> bool:
        return abs(x - order + 0.5) + abs(y - order + 0.5) <= order

    return draw(bench, f"aztec-{order}", 2 * order, has_cell)


def planted(bench: Bench, side: int, density: float, pieces: str, seed: int = 1) -> str:
    name = f"planted-{side}-{density}"
    size = f"{side}x{side}"
    bench.omino("gen", size, "--density", density, "--pieces", pieces, "--seed", seed, "-o", name)
    return name


def random_piece(chooser: random.Random, size: int) -> str:
    cells = [(0, 0)]
    while len(cells) < size:
        x, y = chooser.choice(cells)
        cell = chooser.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        cells += [cell] * (cell not in cells)
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return "/".join("".join(".#"[(x, y) in cells] for x in columns) for y in rows)


def tile(bench: Bench, target: str, pieces: str, *options: object) -> Result:
    return bench.omino("tile", target, "--pieces", pieces, "--no-overhang", *options)


def optima(bench: Bench) -> Iterator[Row]:
    cases = [
        *(("1000x1000", pieces) for pieces in ("O", "I", "dominoes", "T", "L", "Y5")),
        ("3162x3162", "O"),
        ("995x1001", "Y5"),
        ("3x48000", "L4"),
        ("800x800", "S:40000,O"),
        ("800x800", "T:900,J:700,I"),
        (aztec_diamond(bench, 300), "dominoes"),
        (noise(bench, 1000, 0.9), "dominoes"),
        (planted(bench, 300, 0.7, "L4"), "L4"),
    ]
    for target, pieces in cases:
        result = tile(bench, target, pieces, "--threads", 1)
        seconds = f"{result['seconds']:.2f}"
        yield target, f"`{pieces}`", result["errors"], result["lower_bound"], seconds


def open_gaps(bench: Bench) -> Iterator[Row]:
    round_floor = disc(bench, 1000)
    cases = [
        ("1001x1001", "T"),
        (round_floor, "T"),
        (round_floor, "X5"),
        (planted(bench, 1000, 0.65, "tetrominoes"), SCARCE_PIECES),
    ]
    for target, pieces in cases:
        greedy, best = (tile(bench, target, pieces, "--method", way) for way in ("greedy", "best"))
        yield target, f"`{pieces}`", greedy["errors"], best["errors"], best["lower_bound"]


def packings(bench: Bench) -> Iterator[Row]:
    for pieces, known in BEST_PACKINGS.items():
        laid = [tile(bench, f"{side}x{side}", pieces)["pieces"] for side in known]
        lists = (", ".join(map(str, numbers)) for numbers in (known, laid, known.values()))
        yield f"`{pieces}`", *lists


def strips(bench: Bench) -> Row:
    seconds, memory, proved = 0.0, 0, 0
    for width in range(1, 8):
        length = min(3_000_000 // width, 1_000_000) - 1
        for target in (f"{width}x{length}", f"{length}x{width}"):
            result, peak = bench.omino_with_memory("tile", target)
            seconds, memory = max(seconds, result["seconds"]), max(memory, peak // (width * length))
            proved += result["optimal"]
    return "tetrominoes", proved, f"{seconds:.2f}", memory


def random_rectangles(bench: Bench) -> Row:
    chooser = random.Random(1)
    worse = proved = 0
    for _ in range(RANDOM_RECTANGLES):
        target = f"{chooser.randint(240, 840)}x{chooser.randint(240, 840)}"
        sizes = chooser.sample(range(2, 9), chooser.randint(1, 2))
        pieces = ",".join(random_piece(chooser, size) for size in sizes)
        best = tile(bench, target, pieces, "--time", 2)
        worse += best["errors"] > tile(bench, target, pieces, "--method", "greedy")["errors"]
        proved += best["optimal"]
    return RANDOM_RECTANGLES, worse, proved


def time_limits(bench: Bench) -> Iterator[Row]:
    chooser = random.Random(1)
    large = ",".join(random_piece(chooser, 256) for _ in range(4))
    cases = [
        ("four pieces of 256 cells", disc(bench, 1000), large, 1),
        ("tetrominoes", noise(bench, 3162, 0.6), "tetrominoes", 2),
    ]
    for name, target, pieces, limit in cases:
        command = bench.build / "omino", "tile", target, "--pieces", pieces, "--time", limit
        process, seconds = bench.timed(*command)
        process.check_returncode()
        yield target, name, limit, f"{seconds:.1f}"


def beside_scipy(bench: Bench) -> Row:
    target = noise(bench, 1000, 0.9)
    ours = tile(bench, target, "dominoes", "--threads", 1)
    script = Path(__file__).parent / "scipy_matching.py"
    env = {"PYTHONPATH": str(bench.peers["scipy"])}
    count, seconds = bench.run(sys.executable, script, target, env=env).split()
    if int(count) != ours["pieces"]:
        raise RuntimeError(f"omino lays {ours['pieces']} dominoes, and SciPy {count}")
    ratio = float(seconds) / ours["seconds"]
    return target, f"{ours['seconds']:.2f}", f"{float(seconds):.1f}", f"{ratio:.0f}"


def run(bench: Bench) -> None:
    print_table(["Target, one core", "Pieces", "Errors", "Bound", "Seconds"], optima(bench))
    if "scipy" in bench.peers:
        print_table(["Dominoes", "omino, s", "SciPy, s", "Ratio"], [beside_scipy(bench)])
    print_table(["Target, two cores", "Pieces", "Greedy", "Errors", "Bound"], open_gaps(bench))
    print_table(["Squares, two cores", "Sides", "Pieces laid", "Best known"], packings(bench))
    print_columns(["Strips", "Proved, of 14", "Most seconds", "Most bytes a cell"], [strips(bench)])
    print_table(["Target", "Pieces", "`--time`", "Whole process, s"], time_limits(bench))
    print_table(["Random rectangles", "Worse than greedy", "Proved"], [random_rectangles(bench)])
