"""The page in Chromium, after `make web`. web/tools/bench.ts has the method."""

from pathlib import Path

from bench.harness import Bench

TOOL = Path(__file__).resolve().parent.parent / "scripts" / "web-tool"


def run(bench: Bench) -> None:
    print(bench.run(TOOL, "bench", bench.build / "omino", bench.scratch), end="")
