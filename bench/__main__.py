"""Prints the figures of docs/performance.md. Each bench/suite_NAME.py is one of its sections."""

import argparse
import importlib
import tempfile
from pathlib import Path

from bench.harness import Bench, describe_machine

SUITES = sorted(p.stem.removeprefix("suite_") for p in Path(__file__).parent.glob("suite_*.py"))


def named_path(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not path or not Path(path).exists():
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=PATH with a path that exists")
    return name, Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"from {', '.join(SUITES)} (default: all)")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build directory")
    parser.add_argument(
        "--peer",
        type=named_path,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a peer that you have built, to run beside omino; docs/performance.md lists the names",
    )
    arguments = parser.parse_args()
    for unknown in set(arguments.suites) - set(SUITES):
        parser.error(f"there is no suite '{unknown}'")
    print(describe_machine())
    for suite in arguments.suites or SUITES:
        print(f"\n## Suite {suite}")
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(arguments.build.resolve(), Path(scratch), dict(arguments.peer))
            importlib.import_module(f"bench.suite_{suite}").run(bench)


main()
