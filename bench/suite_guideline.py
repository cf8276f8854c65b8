"""The guideline rules. The peers are cobra and cobra_col (Cobra's `bench`, built for each of its
backends), cobra_tetrio (the same with SRS_PLUS and ENABLE_180 in its rules), and sfinder
(solution-finder's jar). Cobra is built by its own makefile."""

import csv
import re
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from bench.harness import Bench, Row, print_columns, print_table

Case = Mapping[str, str]

CASES = Path(__file__).parent.parent / "tests/data/game"
PERFT_QUEUE = "IOLJSZT"
TIMED_CLEARS = (
    ("v115@9gB8HeC8FeD8EeF8EeA8JeAgH", "*p7"),
    ("XX________/XX________/XXX_______/XXXXX_____", "T,*p7"),
)
REPEATS = 3


class Clears(NamedTuple):
    total: int
    failed: list[str]
    search_seconds: float
    whole_seconds: float

    def agrees_with(self, other: "Clears") -> bool:
        return (self.total, self.failed) == (other.total, other.failed)


def read_cases(name: str) -> list[dict[str, str]]:
    lines = (CASES / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


def cobra_seconds(bench: Bench, name: str, case: Case) -> str | None:
    if name not in bench.peers:
        return None
    found = re.search(r"Nodes: (\d+) Time: (\d+)ms", bench.run(bench.peers[name], case["queue"]))
    assert found and found[1] == case["nodes"]
    return f"{int(found[2]) / 1000:.2f}"


def our_perft(bench: Bench, case: Case, *flags: str, env: dict[str, str] | None = None) -> Row:
    result = bench.omino("perft", case["queue"], "--threads", 1, *flags, env=env)
    assert result["nodes"] == case["nodes"]
    return [f"omino, {result['cpu']}", f"{result['seconds']:.2f}"]


def perft_times(bench: Bench) -> Iterator[Row]:
    case = next(case for case in read_cases("perft.tsv") if case["queue"] == PERFT_QUEUE)
    for name in sorted({"cobra", "cobra_col"} & set(bench.peers)):
        yield [name, cobra_seconds(bench, name, case)]
    yield our_perft(bench, case)
    yield our_perft(bench, case, env={"OMINO_CPU": "portable"})


def tetrio_rows(bench: Bench) -> Iterator[Row]:
    for case in read_cases("perft-tetrio.tsv"):
        if len(case["queue"]) == len(PERFT_QUEUE):
            _, ours = our_perft(bench, case, "--rules", "tetrio")
            theirs = cobra_seconds(bench, "cobra_tetrio", case)
            yield [case["queue"], f"{int(case['nodes']):,}", theirs, ours]


def our_clears(bench: Bench, case: Case) -> Clears:
    started = time.perf_counter()
    result = bench.omino(
        *("pc", case["board"], "--queue", case["queue"], "--lines", case["lines"], "--threads", 1),
        *["--hard-drop"] * (case["drop"] == "hard"),
        *["--no-hold"] * (case["hold"] == "no"),
    )
    seconds = time.perf_counter() - started
    return Clears(result["total"], result["failed"], result["seconds"], seconds)


def peer_clears(bench: Bench, case: Case) -> Clears:
    fumen = bench.omino("fumen", case["board"])["fumen"]
    started = time.perf_counter()
    text = bench.run(
        *("java", "-jar", bench.peers["sfinder"], "percent", "-t", fumen, "-p", case["queue"]),
        *("-c", case["lines"], "-d", case["drop"] + "drop", "-th", 1, "-fc", -1),
        *("-H", "use" if case["hold"] == "yes" else "avoid"),
    )
    seconds = time.perf_counter() - started
    found = re.search(r"avg.time = (\d+) ms.*success = [^(]*\(\d+/(\d+)\)", text, re.S)
    assert found
    failed = [queue.replace(", ", "") for queue in re.findall(r"^\[([A-Z, ]+)\]$", text, re.M)]
    return Clears(int(found[2]), sorted(failed), int(found[1]) / 1000, seconds)


def clear_rows(bench: Bench) -> Iterator[Row]:
    for board, queue in TIMED_CLEARS:
        case = {"board": board, "queue": queue, "lines": "4", "drop": "soft", "hold": "yes"}
        runs = [our_clears(bench, case) for _ in range(REPEATS)]
        ours = min(runs, key=lambda run: run.whole_seconds)
        total, failed, search, whole = ours
        row = [f"`{queue}`, {total - len(failed)} of {total} solved"]
        row.append(f"{search:.3f}, {whole:.3f}")
        if "sfinder" not in bench.peers:
            yield [*row, None]
            continue
        theirs = peer_clears(bench, case)
        assert ours.agrees_with(theirs)
        yield [*row, f"{theirs.search_seconds:.2f}, {theirs.whole_seconds:.2f}"]


def agreement_row(bench: Bench) -> Row:
    cases = read_cases("perfect-clears.tsv")
    agreements = (our_clears(bench, case).agrees_with(peer_clears(bench, case)) for case in cases)
    return [len(cases), sum(agreements) if "sfinder" in bench.peers else None]


def agent_rows(bench: Bench) -> Iterator[Row]:
    for agent in ("dt20", "omino1"):
        result = bench.omino(
            *("eval", "--rules", "guideline", "--agent", agent, "--garbage", 0.4),
            *("--games", 20, "--max-pieces", 5000, "--threads", 1),
        )
        lost = result["games"] - result["unfinished"]
        attack, speed = result["attack_per_piece"], result["pieces_per_second"]
        yield [f"`{agent}`", lost, f"{attack:.3f}", f"{speed:,.0f}"]


def run(bench: Bench) -> None:
    print_table(
        ["Perfect clears", "Same failing queues as solution-finder"], [agreement_row(bench)]
    )
    print_columns([f"perft of {PERFT_QUEUE}", "Seconds"], perft_times(bench))
    print_table(["perft under `tetrio`", "Nodes", "Cobra, s", "omino, s"], tetrio_rows(bench))
    print_table(
        ["Perfect clears: seconds of search, whole run", "omino", "solution-finder"],
        clear_rows(bench),
    )
    print_table(
        ["20 games of 5,000 pieces, `--garbage 0.4`", "Lost", "Attack a piece", "Pieces a second"],
        agent_rows(bench),
    )
