"""Games. The peers are tetrix_agent, and simple_agent as built for each path in PATHS."""

import csv
import random
from collections.abc import Iterator

from bench.harness import Bench, Row, print_table

PATHS = {"avx512": "simple_agent", "avx2": "simple_agent_avx2", "portable": "simple_agent_scalar"}
PUBLISHED = {
    "dellacherie": (2302, 64),
    "bcts": (3836, 137),
    "dt10": (5168, 208),
    "dt20": (4325, 159),
}
REPEATS = 3


def usable_paths(bench: Bench) -> list[str]:
    widest = bench.omino("eval", "--rules", "simple", "--max-pieces", 1)["cpu"]
    return list(PATHS)[list(PATHS).index(widest) :]


def speed(
    bench: Bench, path: str, agent: str, height: int, threads: int = 1, seconds: float = 0.25
) -> float:
    result = bench.omino(
        *("eval", "--rules", "simple", "--agent", agent, "--size", f"10x{height}"),
        *("--threads", threads, "--games", 10000, "--time", seconds),
        env={"OMINO_CPU": path},
    )
    return float(result["pieces_per_second"])


def peer_speed(bench: Bench, path: str, agent: str, height: int) -> float:
    peer = bench.peers.get(PATHS[path])
    pieces = 200_000 if path == "portable" else 1_000_000
    return float(bench.run(peer, agent, height, "--pieces", pieces).split()[-1]) if peer else 0


def millions(pieces: float) -> str | None:
    return f"{pieces / 1e6:.2f}" if pieces else None


def speed_rows(bench: Bench) -> Iterator[Row]:
    for path in usable_paths(bench):
        for agent, height in (("dt10", 10), ("dt20", 20)):
            runs = [
                (speed(bench, path, agent, height), peer_speed(bench, path, agent, height))
                for _ in range(REPEATS)
            ]
            ours, theirs = map(max, zip(*runs, strict=True))
            ratio = f"{ours / theirs:.2f}" if theirs else None
            yield [path, f"`{agent}`, 10x{height}", millions(ours), millions(theirs), ratio]
        tall = max(
            float(bench.run(bench.program("games_stack"), env={"OMINO_CPU": path}))
            for _ in range(REPEATS)
        )
        yield [
            path,
            "`dt20`, stacks of 16 rows or more",
            millions(tall),
            None,
            f"{tall / ours:.2f} of 10x20",
        ]


def thread_rows(bench: Bench) -> Iterator[Row]:
    path = usable_paths(bench)[0]
    runs = [[speed(bench, path, "dt10", 10, n, 0.5) for n in (1, 2)] for _ in range(REPEATS)]
    one, two = map(max, zip(*runs, strict=True))
    yield [millions(one), millions(two), f"{two / one:.2f}"]


def strength_rows(bench: Bench) -> Iterator[Row]:
    for agent in [*PUBLISHED, "best"]:
        result = bench.omino(
            *("eval", "--rules", "simple", "--size", "10x10", "--agent", agent),
            *("--games", 50 if agent == "best" else 1000, "--max-pieces", "1e9"),
        )
        yield [
            f"`{agent}`",
            "yes" if result["lookahead"] else "no",
            result["games"],
            f"{result['mean_lines']:,.0f} ± {result['ci95']:,.0f}",
            "{:,} ± {}".format(*PUBLISHED[agent]) if agent in PUBLISHED else None,
            millions(result["pieces_per_second"]),
        ]


def tetrix_rows(bench: Bench) -> Iterator[Row]:
    for agent in ("tetrix7", "tetrix8", "best"):
        bench.omino(
            *("eval", "--rules", "tetrix", "--size", "10x23", "--agent", agent),
            *("--max-pieces", 1000, "-o", "games.csv"),
        )
        with (bench.scratch / "games.csv").open() as file:
            lines = [int(row["lines"]) for row in csv.DictReader(file)]
        yield [f"`{agent}`", min(lines), f"{sum(lines) / len(lines):.1f}", max(lines)]


def agreements(bench: Bench, rules: str, agents: list[str], chance: random.Random) -> list[bool]:
    """One random game: does it go on each vector path as it does for the peer?"""
    letters = chance.choice(["IJLOSTZ", "IJLOSTZ", "IJLOSTZSZ", "SZO"])
    (bench.scratch / "queue").write_text("".join(chance.choices(letters, k=5000)))
    agent, height = chance.choice(agents), chance.randint(4, 28)
    width = 10 if rules == "simple" else chance.randint(4, 16)
    size = [height] if rules == "simple" else [width, height]
    words = bench.run(bench.peers[f"{rules}_agent"], agent, *size, "--queue", "queue").split()
    theirs = [int(number) for number in words[1::2]]
    command = "eval", "--rules", rules, "--agent", agent, "--size", f"{width}x{height}"
    results = [
        bench.omino(*command, "--queue-file", "queue", env={"OMINO_CPU": path})
        for path in usable_paths(bench)
    ]
    return [theirs == [ours["lines"], ours["pieces"], 1 - ours["unfinished"]] for ours in results]


def agreement_rows(bench: Bench) -> Iterator[Row]:
    chance = random.Random(1)
    for rules, agents in (("simple", list(PUBLISHED)), ("tetrix", ["tetrix7", "tetrix8"])):
        games = 100 if f"{rules}_agent" in bench.peers else 0
        same = [each for _ in range(games) for each in agreements(bench, rules, agents, chance)]
        yield [f"`{rules}`", f"{sum(same)} of {len(same)}" if same else None]


def run(bench: Bench) -> None:
    print_table(
        "Games: million pieces a second on one core",
        ["Path", "Games", "omino", "Baseline", "Ratio"],
        speed_rows(bench),
    )
    print_table("Games: threads", ["One", "Two", "Ratio"], thread_rows(bench))
    print_table(
        "Games: lines under `simple` on 10x10, with 95 % intervals",
        ["Agent", "Looks ahead", "Games", "Mean lines", "Reference", "Million pieces/s, all cores"],
        strength_rows(bench),
    )
    print_table(
        "Games: lines under `tetrix` on 10x23, in 100 games of 1000 pieces",
        ["Agent", "Fewest", "Mean", "Most"],
        tetrix_rows(bench),
    )
    print_table(
        "Games: random queues and sizes, on every vector path",
        ["Rules", "Same lines, pieces and ending as the baseline"],
        agreement_rows(bench),
    )
