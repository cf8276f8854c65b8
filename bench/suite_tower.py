"""Towers: the puzzle's two heights, hard inputs, and how many random towers get a proof.

Peers: `tower_fast JETS_FILE REPEATS`, which prints what bench/tower_calls.c does, and
`tower_fronts JETS_FILE WIDTH PIECES_FILE|default X GAP ROCKS`, which prints a height or exits 3.
"""

import json
import random
import statistics
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bench.harness import Bench, Row, print_table

PUZZLE_JETS = 10_091
PROCESSES = 101
WARM_CALLS = 20
RANDOM_TOWERS = 300
SECONDS = 3
NO_PROOF = 3
MOST_PEER_JETS = 2**24


@dataclass(frozen=True)
class Tower:
    jets: str
    width: int = 7
    pieces: str | None = None
    spawn: tuple[int, int] = (2, 3)


@dataclass(frozen=True)
class Outcome:
    height: str | None
    proof: str
    seconds: float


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


def solve(bench: Bench, tower: Tower) -> tuple[Outcome, Outcome | None]:
    """The height after 10^12 rocks, by omino and by the peer. They must not differ."""
    (bench.scratch / "jets").write_text(tower.jets)
    (bench.scratch / "rocks").write_text(tower.pieces or "")
    x, gap = tower.spawn
    options = f"--width {tower.width} --spawn {x},{gap} --rocks 1e12 --json"
    options += " --pieces rocks" if tower.pieces else ""
    output, taken = try_proof(bench, bench.build / "omino", "tower", "jets", *options.split())
    ours = Outcome(None, "none", taken)
    if output:
        result = json.loads(output)
        ours = Outcome(result["heights"][0]["height"], result["proof"]["kind"], taken)
    if "tower_fronts" not in bench.peers or len(tower.jets) > MOST_PEER_JETS:
        return ours, None
    rules = tower.width, "rocks" if tower.pieces else "default", x, gap
    output, taken = try_proof(bench, bench.peers["tower_fronts"], "jets", *rules, 10**12)
    theirs = Outcome(output and output.strip(), "proved" if output else "none", taken)
    if ours.height and theirs.height and ours.height != theirs.height:
        raise RuntimeError(f"omino gives {ours.height} and the peer {theirs.height} for {tower}")
    return ours, theirs


def puzzle_row(bench: Bench, seed: int) -> Row:
    (bench.scratch / "jets").write_text(random_jets(seed, PUZZLE_JETS) + "\n")
    programs = {"library": bench.program("tower_calls")}
    if "tower_fast" in bench.peers:
        programs["peer"] = bench.peers["tower_fast"]
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(PROCESSES):
        result = bench.omino("tower", "jets")
        times["command"].append(1e6 * result["seconds"])
        for name, program in programs.items():
            *heights, _, first, _, warm = bench.run(program, "jets", WARM_CALLS).split()
            if heights != [answer["height"] for answer in result["heights"]]:
                raise RuntimeError(f"{program} gives other heights for seed {seed}")
            times[name].append(float(first))
            times[f"warm {name}"].append(float(warm))
    median = {name: statistics.median(values) for name, values in times.items()}

    def cell(name: str, peer: str) -> str:
        ratio = f" ({median[name] / median[peer]:.2f})" if peer in median else ""
        return f"{median[name]:.0f}{ratio}"

    def peer_cell(name: str) -> str | None:
        return f"{median[name]:.0f}" if name in median else None

    first_calls = cell("library", "peer"), cell("command", "peer"), peer_cell("peer")
    return [seed, *first_calls, cell("warm library", "warm peer"), peer_cell("warm peer")]


def hard_rows(bench: Bench) -> Iterator[Row]:
    for name, tower in {
        "`<<>><><><>>>`": Tower("<<>><><><>>>"),
        "10^6 jets": Tower(random_jets(1, 10**6)),
        "10^7 jets": Tower(random_jets(1, 10**7)),
        "10^8 jets": Tower(random_jets(1, 10**8)),
        "10,091 jets, width 64": Tower(random_jets(1, PUZZLE_JETS), 64),
        "random rocks and jets, width 36": random_tower(128),
        "random rocks and jets, width 44": random_tower(234),
    }.items():
        ours, theirs = solve(bench, tower)
        peer = theirs and f"{1e3 * theirs.seconds:,.0f}{'' if theirs.height else ', no proof'}"
        yield [name, ours.proof, f"{1e3 * ours.seconds:,.0f}", peer]


def coverage_row(bench: Bench) -> Row:
    results = [solve(bench, random_tower(seed)) for seed in range(RANDOM_TOWERS)]
    proofs = Counter(ours.proof for ours, _ in results)
    proved = [ours for ours, theirs in results if theirs and theirs.height]
    row = [RANDOM_TOWERS, proofs["cycle"], proofs["fronts"], proofs["none"]]
    if "tower_fronts" not in bench.peers:
        return [*row, None, None]
    return [*row, len(proved), sum(ours.height is None for ours in proved)]


def run(bench: Bench) -> None:
    print_table(
        "Tower: both heights for 10,091 jets, in microseconds (and as a ratio to tower_fast)",
        ["Seed", "First call", "Command", "tower_fast, first", "Warm call", "tower_fast, warm"],
        (puzzle_row(bench, seed) for seed in range(1, 7)),
    )
    print_table(
        "Tower: 10^12 rocks on harder inputs, in milliseconds for the whole process",
        ["Input", "Proof", "omino", "tower_fronts"],
        hard_rows(bench),
    )
    print_table(
        f"Tower: proofs within {SECONDS} s for random widths and rocks",
        ["Towers", "Cycle", "Fronts", "None", "By tower_fronts", "Only by tower_fronts"],
        [coverage_row(bench)],
    )
