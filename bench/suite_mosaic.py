"""Bricks, posters and mixed floors, in under two minutes. Mosaics have the colours of `lego`.

The peer `photos` is a folder of PPM files, which replace the two small pictures. The peer `scipy`
is a folder with SciPy and NumPy. Its time is that of HiGHS alone.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, product
from pathlib import Path

from bench.harness import Bench, Result, Row, print_table
from bench.pictures import write_picture

PLATES = "1x1@4,1x2@4,1x3@7,1x4@6,1x6@10,1x8@16,2x2@5,2x3@8,2x4@9,2x6@16,2x8@24,4x4@25"
MODES = {"bricks": ("--pieces", PLATES), "poster": ("--poster",)}
ROUGHNESS = {"smooth": 0.45, "detailed": 0.65}
FLOORS = {
    "`1x1:160,1x2:170,2x2:190,2x3:190`": ("--pieces", "1x1:160,1x2:170,2x2:190,2x3:190", "--exact"),
    "`tetrominoes`": (),
}
FLOOR_SEEDS = range(1, 6)


def small_pictures(bench: Bench) -> list[Path]:
    if "photos" in bench.peers:
        return sorted(bench.peers["photos"].glob("*.ppm"))
    return [write_picture(bench.scratch / name, 96, 64, it) for name, it in ROUGHNESS.items()]


def beside_bound(result: Result) -> Row:
    """Of the price of bricks, or of a poster's colour error. The gap is rounded up."""
    field, places = ("color_error", 3) if result["mode"] == "poster" else ("price", 0)
    value, bound = result[field], result[f"{field}_bound"]
    gap = math.ceil(1e4 * (value - bound) / value) / 100
    return f"{value:.{places}f}", f"{bound:.{places}f}", f"{gap:.2f}"


def on_one_core(bench: Bench, picture: Path, size: str, seconds: int, *options: object) -> Result:
    limits = "--time", seconds, "--threads", 1
    return bench.omino("mosaic", picture, "--resize", size, *limits, *options)


def short_runs(bench: Bench, pictures: list[Path]) -> Iterator[Row]:
    for (mode, options), picture in product(MODES.items(), pictures):
        result = on_one_core(bench, picture, "96x64", 2, *options)
        yield f"{mode}, {picture.stem}", result["missing"], *beside_bound(result)


def beside_highs(bench: Bench, pictures: list[Path]) -> Iterator[Row]:
    for picture in pictures:
        ours = on_one_core(bench, picture, "48x48", 1, *MODES["bricks"], "-o", "bricks.json")
        optimum = seconds = None
        if "scipy" in bench.peers:
            script = Path(__file__).parent / "scipy_bricks.py"
            env = {"PYTHONPATH": str(bench.peers["scipy"])}
            optimum, seconds = bench.run(
                sys.executable, script, "bricks.json", PLATES, env=env
            ).split()
            if not ours["price_bound"] <= int(optimum) <= ours["price"]:
                raise RuntimeError(f"HiGHS's {optimum} is not between omino's bound and price")
        yield picture.stem, *beside_bound(ours)[:2], f"{ours['seconds']:.2f}", optimum, seconds


def large_runs(bench: Bench) -> Iterator[Row]:
    picture = write_picture(bench.scratch / "large", 512, 384, ROUGHNESS["detailed"], zoom=8)
    for mode, options in MODES.items():
        result, peak = bench.omino_with_memory("mosaic", picture, "--resize", "512x384", *options)
        yield mode, result["missing"], *beside_bound(result), f"{result['seconds']:.1f}", peak >> 20


def write_stock(bench: Bench, rows: list[Result], factor: float) -> str:
    lines = (
        f"{it['color']},{it['piece']},{math.ceil(factor * it['count'])},{it['price']}\n"
        for it in rows
    )
    (bench.scratch / "stock.csv").write_text("color,piece,count,price\n" + "".join(lines))
    return "stock.csv"


def tight_stocks(bench: Bench, pictures: list[Path]) -> Iterator[Row]:
    """The stock is the parts list of the picture with more contrast, so some colours run out."""
    for picture in pictures:
        common = "mosaic", picture, "--resize", "48x48"
        other = bench.omino(*common, *MODES["bricks"], "--contrast", 1.3, "--work", 500_000)
        free = bench.omino(*common, "--work", 1)
        result = on_one_core(
            bench, picture, "48x48", 2, "--stock", write_stock(bench, other["used"], 1.05)
        )
        stand_ins = sum(it["cells"] for it in result["stand_ins"])
        errors = (f"{it['color_error']:.2f}" for it in (result, free))
        yield picture.stem, result["missing"], stand_ins, *errors, *beside_bound(result)


def cells_of(floor: Result) -> Iterator[tuple[int, str, int, int]]:
    """For each covered cell: the number and the name of its piece, and its place."""
    for number, (index, left, top) in enumerate(floor["placements"]):
        shape = floor["shapes"][index]
        for y, row in enumerate(shape["drawing"].split("/"), top):
            for x, mark in enumerate(row, left):
                if mark == "#":
                    yield number, shape["piece"], x, y


def worst_quarter(floor: Result) -> float:
    """How far some quarter is from having a quarter of some piece's cells, as a share of that."""
    totals = Counter(piece for _, piece, _, _ in cells_of(floor))
    found = Counter(
        (piece, 2 * x // floor["width"], 2 * y // floor["height"])
        for _, piece, x, y in cells_of(floor)
    )
    return max(abs(4 * found[key] / totals[key[0]] - 1) for key in product(totals, (0, 1), (0, 1)))


def longest_joint(floor: Result) -> int:
    numbers = {(x, y): number for number, _, x, y in cells_of(floor)}
    rows = [[numbers[x, y] for x in range(floor["width"])] for y in range(floor["height"])]
    return max(
        len(list(edges))
        for line, neighbour in (*pairwise(rows), *pairwise(zip(*rows, strict=True)))
        for is_joint, edges in groupby(a != b for a, b in zip(line, neighbour, strict=True))
        if is_joint
    )


def lay_floor(bench: Bench, *options: object) -> Result:
    bench.omino("tile", "60x40", *options, "--threads", 1, "-o", "floor.json")
    floor: Result = json.loads((bench.scratch / "floor.json").read_text())
    return floor


def floors(bench: Bench) -> Iterator[Row]:
    for name, options in FLOORS.items():
        laid = [lay_floor(bench, *options, "--mix", "--seed", seed) for seed in FLOOR_SEEDS]
        counts = [[it["count"] for it in floor["used"]] for floor in laid]
        yield (
            name,
            max(floor["errors"] for floor in laid),
            f"{min(map(min, counts))} to {max(map(max, counts))}",
            f"{100 * max(map(worst_quarter, laid)):.0f}",
            max(map(longest_joint, laid)),
            f"{max(floor['seconds'] for floor in laid):.2f}",
        )


def run(bench: Bench) -> None:
    pictures = small_pictures(bench)
    quality = "Bare", "Price or error", "Bound", "Gap, %"
    print_table(["96x64, 2 s on one core", *quality], short_runs(bench, pictures))
    print_table(
        ["48x48 bricks, 1 s on one core", "Price", "Bound", "Seconds", "HiGHS", "Its seconds"],
        beside_highs(bench, pictures),
    )
    print_table(["512x384, two cores", *quality, "Seconds", "Peak MiB"], large_runs(bench))
    colors = "Stand-ins", "Error", "Without a stock"
    print_table(
        ["48x48 from a stock, 2 s on one core", "Bare", *colors, "Price", "Bound", "Gap, %"],
        tight_stocks(bench, pictures),
    )
    print_table(
        ["60x40 with `--mix`", "Errors", "Copies", "Worst quarter, %", "Longest joint", "Seconds"],
        floors(bench),
    )
