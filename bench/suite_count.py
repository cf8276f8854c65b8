"""Counting tilings. The peer `ssxcc` is Knuth's exact-cover program SSXCC."""

import json
import re
from collections.abc import Iterator

from bench.harness import Bench, Row, print_table

ROUNDS = 5
PENTOMINOES = ("--pieces", "pentominoes:1")
COUNTS = [
    ("8x8", "pentominoes:1,O4:1"),
    ("7x6", "hexominoes:1"),
    ("8x7", "tetrominoes:2"),
    ("20x20", "dominoes"),
    ("4x1000", "tetrominoes"),
    ("10x10", "tetrominoes"),
]


def exact_cover_input(bench: Bench, width: int, height: int) -> str:
    """The pentomino problem of a box with even sides, with the X kept in one quarter."""
    bench.omino("count", f"{width}x{height}", *PENTOMINOES, "-o", "tiling.json")
    shapes = json.loads((bench.scratch / "tiling.json").read_text())["shapes"]
    items = [f"{x}_{y}" for x in range(width) for y in range(height)]
    lines = [" ".join(sorted({shape["piece"] for shape in shapes}) + items)]
    for shape in shapes:
        rows = shape["drawing"].split("/")
        cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
        share = 2 if shape["piece"] == "X5" else 1
        for left in range((width - len(rows[0]) + 1) // share):
            for top in range((height - len(rows) + 1) // share):
                lines.append(
                    " ".join([shape["piece"], *(f"{left + x}_{top + y}" for x, y in cells)])
                )
    return "\n".join(lines) + "\n"


def fastest(bench: Bench, *command: object, stdin: str, count_pattern: str) -> tuple[int, float]:
    """The count that a program prints, and the least wall time of its whole process."""
    runs = [bench.timed(*command, stdin=stdin) for _ in range(ROUNDS)]
    result, seconds = min(runs, key=lambda run: run[1])
    result.check_returncode()
    found = re.search(count_pattern, result.stdout + result.stderr)
    if not found:
        raise RuntimeError(f"{command[0]} printed no count")
    return int(found[1]), seconds


def beside_ssxcc(bench: Bench) -> Iterator[Row]:
    arguments = ["count", "10x6", *PENTOMINOES, "--unique", "--threads", 1, "--json"]
    count, ours = fastest(
        bench, bench.build / "omino", *arguments, stdin="", count_pattern=r'"count": ?"(\d+)"'
    )
    peer: tuple[object, object] = (None, None)
    if "ssxcc" in bench.peers:
        problem = exact_cover_input(bench, 10, 6)
        their_count, theirs = fastest(
            bench, bench.peers["ssxcc"], stdin=problem, count_pattern=r"Altogether (\d+)"
        )
        if their_count != count:
            raise RuntimeError(f"omino counts {count}, and SSXCC {their_count}")
        peer = (f"{theirs:.3f}", f"{theirs / ours:.0f}")
    yield "10x6", count, f"{ours:.3f}", *peer


def measure(bench: Bench, name: str, target: str, pieces: str, threads: int) -> Row:
    result, peak = bench.omino_with_memory(
        "count", target, "--pieces", pieces, "--threads", threads
    )
    return name, f"`{pieces}`", result["method"], f"{result['seconds']:.3f}", peak >> 20


def counts(bench: Bench) -> Iterator[Row]:
    for target, pieces in COUNTS:
        yield measure(bench, target, target, pieces, 1)
    yield measure(bench, "12x12, two threads", "12x12", "tetrominoes", 2)


def run(bench: Bench) -> None:
    print_table(
        ["Pentominoes up to symmetry", "Tilings", "omino, s", "SSXCC, s", "Times as long"],
        beside_ssxcc(bench),
    )
    print_table(["Target", "Pieces", "Method", "Seconds", "Peak MiB"], counts(bench))
