"""What the suites share: running programs, and printing Markdown tables."""

import json
import os
import platform
import re
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Result = dict[str, Any]
Row = Sequence[object]


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    peers: Mapping[str, Path]

    def run(self, *command: object, env: Mapping[str, str] | None = None) -> str:
        """The standard output of a command that runs in the scratch folder."""
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.scratch,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    def timed(
        self, *command: object, stdin: str | None = None, timeout: float | None = None
    ) -> tuple[subprocess.CompletedProcess[str], float]:
        """How a command ended, whatever its status, and the seconds of its whole process."""
        words = [str(word) for word in command]
        started = time.perf_counter()
        process = subprocess.run(
            words, cwd=self.scratch, input=stdin, capture_output=True, text=True, timeout=timeout
        )
        return process, time.perf_counter() - started

    def program(self, name: str) -> Path:
        """The one built from bench/NAME.c."""
        return self.build / "bench" / f"bench.{name}"

    def omino(self, *arguments: object, env: Mapping[str, str] | None = None) -> Result:
        result: Result = json.loads(
            self.run(self.build / "omino", *arguments, "--json", "--quiet", env=env)
        )
        return result

    def omino_with_memory(self, *arguments: object) -> tuple[Result, int]:
        """With the most bytes that the process held."""
        command = self.build / "omino", *arguments, "--json", "--quiet"
        result, kibibytes = self.run(self.program("peak_memory"), *command).splitlines()
        return json.loads(result), 1024 * int(kibibytes)


def print_table(header: Sequence[object], rows: Iterable[Row]) -> None:
    """Prints each row as soon as it is measured. None stands for what was not measured."""
    print(f"\n| {' | '.join(map(str, header))} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = ("-" if cell is None else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def print_columns(labels: Row, columns: Iterable[Row]) -> None:
    """The table on its side: each measurement is a column."""
    header, *rows = zip(labels, *columns, strict=True)
    print_table(header, rows)


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"
