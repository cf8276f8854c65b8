"""Towers: the puzzle's two heights, hard inputs, and how many random towers get a proof.

A draw's time is the median of PROCESSES runs of bench/tower_calls.c, whose heights must be the
command's.
"""

import json
import random
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bench.harness import Bench, Row, print_columns, print_table

PUZZLE_JETS = 10_091
PROCESSES = 101
WARM_CALLS = 20
RANDOM_TOWERS = 300
SECONDS = 3
NO_PROOF = 3


@dataclass(frozen=True)
class Tower:
    jets: str
    width: int = 7
    pieces: str | None = None
    spawn: tuple[int, int] = (2, 3)


def random_jets(seed: int, count: int) -> str:
    bits = f"{random.Random(seed).getrandbits(count):0{count}b}"
    return bits.translate(str.maketrans("01", "<>"))


def random_rock(source: random.Random) -> str:
    cells = {(0, 0)}
    for _ in range(source.randrange(7)):
        x, y = source.choice(sorted(cells))
        dx, dy = source.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        cells.add((x + dx, y + dy))
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return "".join("".join(".#"[(x, y) in cells] for x in columns) + "\n" for y in rows)


def random_tower(seed: int) -> Tower:
    source = random.Random(seed)
    rocks = [random_rock(source) for _ in range(source.randint(1, 6))]
    widest = max(rock.index("\n") for rock in rocks)
    width = source.randint(widest, source.choice([8, 12, 16, 64]))
    jets = random_jets(seed, source.randint(1, source.choice([16, 16, 100, 1000])))
    spawn = source.randint(0, width - widest), source.randint(0, 5)
    return Tower(jets, width, "\n".join(rocks), spawn)


def try_proof(bench: Bench, *command: object) -> tuple[str | None, float]:
    """The output, or None if there was no proof in time, and the seconds of the whole process."""
    try:
        result, seconds = bench.timed(*command, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None, SECONDS
    if result.returncode == NO_PROOF:
        return None, seconds
    result.check_returncode()
    return result.stdout, seconds


def solve(bench: Bench, tower: Tower) -> tuple[str, float]:
    """The kind of proof for 10^12 rocks, and the seconds of the whole process."""
    (bench.scratch / "jets").write_text(tower.jets)
    (bench.scratch / "rocks").write_text(tower.pieces or "")
    x, gap = tower.spawn
    options = f"--width {tower.width} --spawn {x},{gap} --rocks 1e12 --json"
    options += " --pieces rocks" if tower.pieces else ""
    output, seconds = try_proof(bench, bench.build / "omino", "tower", "jets", *options.split())
    return json.loads(output)["proof"]["kind"] if output else "none", seconds


def puzzle_row(bench: Bench, seed: int) -> Row:
    (bench.scratch / "jets").write_text(random_jets(seed, PUZZLE_JETS) + "\n")
    expected = [answer["height"] for answer in bench.omino("tower", "jets")["heights"]]
    program, times = bench.program("tower_calls"), []
    for _ in range(PROCESSES):
        *heights, _, first, _, warm = bench.run(program, "jets", WARM_CALLS).split()
        if heights != expected:
            raise RuntimeError(f"{program} gives other heights for seed {seed}")
        times.append((float(first), float(warm)))
    return [seed, *(f"{statistics.median(column):.0f}" for column in zip(*times, strict=True))]


def hard_towers(bench: Bench) -> Iterator[Row]:
    for name, tower in {
        "10^6 jets": Tower(random_jets(1, 10**6)),
        "10^7 jets": Tower(random_jets(1, 10**7)),
        "10^8 jets": Tower(random_jets(1, 10**8)),
        "width 64": Tower(random_jets(1, PUZZLE_JETS), 64),
        "random, width 36": random_tower(128),
        "random, width 44": random_tower(234),
    }.items():
        proof, seconds = solve(bench, tower)
        yield [name, "no proof" if proof == "none" else f"{1e3 * seconds:,.0f}"]


def coverage_row(bench: Bench) -> Row:
    proofs = Counter(solve(bench, random_tower(seed))[0] for seed in range(RANDOM_TOWERS))
    return [RANDOM_TOWERS, proofs["cycle"], proofs["fronts"], proofs["none"]]


def run(bench: Bench) -> None:
    print_table(
        [f"Draw of {PUZZLE_JETS:,} jets", "First call, µs", "Warm call, µs"],
        (puzzle_row(bench, seed) for seed in range(1, 7)),
    )
    print_table(
        [f"Random towers, {SECONDS} s each", "Cycle", "Fronts", "None"], [coverage_row(bench)]
    )
    print_columns(["10^12 rocks, whole process", "ms"], hard_towers(bench))
