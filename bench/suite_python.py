"""Python: steps a second of the environments, and what tiling from numpy adds to the C call.

Peer: `tetris_gymnasium`, a folder of packages that holds Tetris-Gymnasium and what it needs.
The measuring is in bench/python_calls.py, which runs where `make python` put numpy and Gymnasium.
"""

import json
import os
from pathlib import Path
from typing import Any

from bench.harness import Bench, Row, print_table

VECTOR = 256
ENVIRONMENTS = [
    ("Placement", "simple", 0, {}),
    ("Placement", "tetrix", 0, {}),
    ("Placement", "guideline", 0, {}),
    ("Placement", "simple", VECTOR, {}),
    ("Placement", "tetrix", VECTOR, {}),
    ("Placement", "guideline", VECTOR, {}),
    ("Placement", "simple", VECTOR, {"afterstates": False}),
    ("Placement", "guideline", VECTOR, {"afterstates": False}),
    ("Keys", "guideline", 0, {}),
    ("Keys", "guideline", VECTOR, {}),
]


def measure(bench: Bench, *arguments: object, peer: Path | None = None) -> Any:
    folders = [bench.build / "python" / "site", *([peer] if peer else [])]
    return json.loads(
        bench.run(
            bench.build / "venv" / "bin" / "python",
            "-B",
            Path(__file__).with_name("python_calls.py"),
            json.dumps(arguments),
            env={"PYTHONPATH": os.pathsep.join(map(str, folders))},
        )
    )


def step_rows(bench: Bench) -> list[Row]:
    folder = bench.peers.get("tetris_gymnasium")
    peer = measure(bench, "peer", peer=folder) if folder else None
    rows: list[Row] = []
    if peer:
        rows.append(["Tetris-Gymnasium, grouped", 1, f"{peer:,.0f}", 1])
    for name, rules, count, options in ENVIRONMENTS:
        speed = measure(bench, "steps", f"omino/{name}-v0", count, {"rules": rules, **options})
        label = ", ".join([name, rules, *(f"{key}={value}" for key, value in options.items())])
        ratio = f"{speed / peer:,.0f}" if peer and name == "Placement" else None
        rows.append([label, count or 1, f"{speed:,.0f}", ratio])
    return rows


def tile_row(bench: Bench, side: int, kind: str) -> Row:
    bench.omino("gen", f"{side}x{side}", "--density", 0.7, "-o", "target.npy")
    whole, inside, ratio = measure(bench, "tiling", "target.npy", kind)
    return [f"{side}x{side}", kind, f"{inside * 1e3:.2f}", f"{whole * 1e3:.2f}", f"{ratio:.3f}"]


def run(bench: Bench) -> None:
    print_table(
        "Environments: random legal actions, one core",
        ["Environment", "Games", "Steps a second", "Times the peer"],
        step_rows(bench),
    )
    print_table(
        "Tiling from numpy, planted at density 0.7",
        ["Target", "Type", "C call, ms", "From Python, ms", "Ratio"],
        (tile_row(bench, side, kind) for side in (20, 100, 1000) for kind in ("bool", "int64")),
    )
