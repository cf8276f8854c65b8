"""Python: steps a second of the environments, and what tiling from numpy adds to the C call.

Peers, each a folder of packages that holds it and what it needs: `tetris_gymnasium`, `pufferlib`,
and `omino_python`, which is this package from another release.
The measuring is in bench/python_calls.py, which runs where `make python` put numpy and Gymnasium.
"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import Bench, Row, print_table

VECTOR = 256
# The name, the rules, and whether to measure it without afterstates too.
ENVIRONMENTS = [
    ("Placement", "simple", True),
    ("Placement", "tetrix", False),
    ("Placement", "guideline", True),
    ("Keys", "guideline", False),
]
AGENT_GAMES = [("simple", "10x10"), ("simple", "10x20"), ("guideline", "10x40")]


def measure(bench: Bench, *arguments: object, peer: Path | None = None) -> Any:
    folders = [*([peer] if peer else []), bench.build / "python" / "site"]
    return json.loads(
        bench.run(
            bench.build / "venv" / "bin" / "python",
            "-B",
            Path(__file__).with_name("python_calls.py"),
            json.dumps(arguments),
            env={"PYTHONPATH": os.pathsep.join(map(str, folders))},
        )
    )


def step_row(bench: Bench, name: str, rules: str, also_bare: bool) -> Row:
    def speed(count: int, **options: bool) -> str:
        steps = measure(bench, "steps", f"omino/{name}-v0", count, {"rules": rules, **options})
        return f"{steps:,.0f}"

    bare = speed(VECTOR, afterstates=False) if also_bare else None
    return [f"{name}, {rules}", speed(0), speed(VECTOR), bare]


def peer_rows(bench: Bench) -> Iterator[Row]:
    """Each of ours right after the peer's, so that both meet the same machine."""

    def row(label: str, theirs: float, name: str, **options: str) -> Row:
        ours = measure(bench, "steps", f"omino/{name}-v0", VECTOR, options)
        return [label, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.2f}"]

    if folder := bench.peers.get("omino_python"):
        for name in ("Placement", "Keys"):
            theirs = measure(bench, "steps", f"omino/{name}-v0", VECTOR, {}, peer=folder)
            yield row(f"{name}, the other release", theirs, name)
    if folder := bench.peers.get("pufferlib"):
        for size in ("10x40", "10x20"):
            theirs = measure(bench, "puffer", VECTOR, peer=folder)
            yield row(f"Keys on {size}, PufferLib", theirs, "Keys", size=size)


def tile_row(bench: Bench, side: int) -> Row:
    bench.omino("gen", f"{side}x{side}", "--density", 0.7, "-o", "target.npy")
    return [f"{side}x{side}", f"{measure(bench, 'tiling', 'target.npy'):.2f}"]


def agent_row(bench: Bench, rules: str, size: str) -> Row:
    speeds = (measure(bench, "function_agent", rules, size, it) for it in ("features", "boards"))
    return [f"{rules}, {size}", *(f"{speed:,.0f}" for speed in speeds)]


def run(bench: Bench) -> None:
    if folder := bench.peers.get("tetris_gymnasium"):
        print(
            f"\nTetris-Gymnasium makes {measure(bench, 'peer', peer=folder):,.0f} steps a second."
        )
    print_table(
        ["Steps a second", "1 game", f"{VECTOR} games", f"{VECTOR}, `afterstates=False`"],
        (step_row(bench, *environment) for environment in ENVIRONMENTS),
    )
    if bench.peers.keys() & {"omino_python", "pufferlib"}:
        print_table([f"{VECTOR} games", "The peer", "omino", "Ratio"], peer_rows(bench))
    print_table(
        ["Planted at density 0.7", "Time from Python over the C call's"],
        (tile_row(bench, side) for side in (20, 100, 1000)),
    )
    print_table(
        ["`evaluate` with a function: pieces a second", "From `features`", "From `boards` too"],
        (agent_row(bench, *game) for game in AGENT_GAMES),
    )
