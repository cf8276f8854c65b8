"""Solutions and covers. The peers are sfinder (solution-finder's jar), jstris180 (its kick table of
that name), and other_omino (another build's command). Each program runs on one thread."""

import csv
import resource
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from bench.harness import Bench, Row, print_table
from bench.suite_guideline import Case, read_cases

# For each solution or set-up, the queues that can build it.
Table = list[list[str]]

BOARDS = 20
MOST_SETUPS = 100
ONE_THREAD = ("--threads", 1)
RESEARCH = (
    ("XX________/XXX______X/XXX_____XX/XXXX_____X", "*p7", "--minimal"),
    ("XX________/XX________/XXX_______/XXXXX_____", "T,*p7", "--minimal"),
    ("XXXX______/XXXX______/XXXX______/XXXX______", "*p7", "--minimal"),
    ("XX________/XXX______X/XXX_____XX/XXXX_____X", "*p7", "--preview 1"),
    ("XX________/XX________/XXX_______/XXXXX_____", "T,*p7", "--preview 2"),
    ("__________", "TIJLOSZOJTL", "--list all"),
)
RATES = (
    ("XX________/XXX______X/XXX_____XX/XXXX_____X", "*p7", 40),
    ("XX________/XX________/XXX_______/XXXXX_____", "T,*p7", 40),
    ("__________", "TIJLOSZOJTL", 40),
    ("__________", "T,I,*p5,*p4", 3),
)


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


@dataclass
class Race:
    ours: list[float] = field(default_factory=list)
    theirs: list[float] = field(default_factory=list)
    agreements: int = 0

    def add(self, ours: Callable[[], Table], theirs: Callable[[], Table] | None) -> None:
        started = cpu_seconds()
        table = ours()
        self.ours.append(cpu_seconds() - started)
        if theirs:
            started = cpu_seconds()
            self.agreements += theirs() == table
            self.theirs.append(cpu_seconds() - started)

    def row(self, name: str) -> Row:
        start = [name, len(self.ours), f"{sum(self.ours):.2f}"]
        if not self.theirs:
            return [*start, None, None, None]
        ratios = [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        spread = f"{min(ratios):.0f}, {statistics.median(ratios):.0f}"
        return [*start, f"{sum(self.theirs):.1f}", spread, self.agreements]


def read_table(bench: Bench, name: str) -> list[list[str]]:
    with (bench.scratch / name).open(encoding="utf-8") as file:
        return list(csv.reader(file))


def columns_of(rows: list[list[str]], mark: str) -> Table:
    return [sorted(row[0] for row in rows[1:] if row[i] == mark) for i in range(1, len(rows[0]))]


def ours(bench: Bench, case: Case, rules: str, *arguments: object) -> Table:
    bench.run(
        *(bench.build / "omino", *arguments, "--queue", case["queue"], "--rules", rules),
        *["--no-hold"] * (case["hold"] == "no"),
        *(*ONE_THREAD, "--quiet", "-o", "ours.csv"),
    )
    return columns_of(read_table(bench, "ours.csv"), "1")


def our_solutions(bench: Bench, case: Case, rules: str) -> Table:
    return sorted(ours(bench, case, rules, "pc", case["board"], "--lines", case["lines"]))


def theirs(bench: Bench, case: Case, rules: str, *arguments: object) -> list[list[str]]:
    kicks = ("-K", "@jstris180", "-d", 180) if rules == "jstris" else ()
    bench.run(
        *("java", "-XX:ActiveProcessorCount=1", "-Dfile.encoding=UTF-8"),
        *("-jar", bench.peers["sfinder"], *arguments, "-p", case["queue"], *kicks),
        *("-H", "use" if case["hold"] == "yes" else "avoid", "-o", "./theirs.csv"),
    )
    return read_table(bench, "theirs.csv")


def their_solutions(bench: Bench, case: Case, rules: str, fumen: str) -> Table:
    path = ("path", "-t", fumen, "-c", case["lines"], "-f", "csv", "-k", "pattern", "-s", "yes")
    queues = defaultdict(set)
    for row in theirs(bench, case, rules, *path)[1:]:
        for solution in filter(None, row[4].split(";")):
            queues[solution].add(row[0])
    return sorted(map(sorted, queues.values()))


def their_covers(bench: Bench, case: Case, rules: str, setups: list[str]) -> Table:
    return columns_of(theirs(bench, case, rules, "cover", "-t", *setups), "O")


def race_rows(bench: Bench, rules: str) -> Iterator[Row]:
    has_peer = "sfinder" in bench.peers and (rules == "guideline" or "jstris180" in bench.peers)
    solving, covering = Race(), Race()
    cases = [case for case in read_cases("perfect-clears.tsv") if case["drop"] == "soft"]
    for case in cases[:BOARDS]:
        fumen = bench.omino("fumen", case["board"])["fumen"]
        solving.add(
            partial(our_solutions, bench, case, rules),
            partial(their_solutions, bench, case, rules, fumen) if has_peer else None,
        )
        setups = read_table(bench, "ours.csv")[0][1 : MOST_SETUPS + 1]
        covering.add(
            partial(ours, bench, case, rules, "cover", *setups),
            partial(their_covers, bench, case, rules, setups) if has_peer else None,
        )
    yield solving.row(f"`pc --list all`, {rules}")
    yield covering.row(f"`cover`, {rules}")


def research_rows(bench: Bench) -> Iterator[Row]:
    for board, queue, options in RESEARCH:
        result = bench.omino("pc", board, "--queue", queue, *options.split(), *ONE_THREAD)
        minimal = len(result["minimal"]) if result.get("minimal_proved") else None
        yield [
            f"`{queue}`, {result['pieces']} pieces, `{options}`",
            f"{result['solved']} of {result['total']}",
            result["solution_count"],
            minimal,
            f"{result['seconds']:.2f}",
        ]


def rate_rows(bench: Bench) -> Iterator[Row]:
    for board, queue, repeats in RATES:
        programs = bench.build / "omino", bench.peers["other_omino"]
        times: list[list[float]] = [[], []]
        for index in [0, 1] * repeats:
            started = cpu_seconds()
            bench.run(programs[index], "pc", board, "--queue", queue, *ONE_THREAD, "--quiet")
            times[index].append(cpu_seconds() - started)
        own, other = map(statistics.median, times)
        yield [f"`{queue}`", f"{1000 * own:.1f}", f"{1000 * other:.1f}", f"{own / other:.2f}"]


def run(bench: Bench) -> None:
    if "jstris180" in bench.peers:
        (bench.scratch / "kicks").mkdir()
        shutil.copy(bench.peers["jstris180"], bench.scratch / "kicks/jstris180.properties")
    print_table(
        ["CPU seconds", "Boards", "omino", "solution-finder", "Ratio: least, median", "Same table"],
        (row for rules in ("guideline", "jstris") for row in race_rows(bench, rules)),
    )
    print_table(["`pc`", "Solved", "Solutions", "Proved minimal", "Seconds"], research_rows(bench))
    if "other_omino" in bench.peers:
        print_table(["Plain `pc`, CPU ms", "omino", "The other", "Ratio"], rate_rows(bench))
