"""The versus bot, in about twenty minutes. The peer `cold_clear` is the program of Cold Clear 2."""

import math
import os
import shlex
from collections.abc import Iterator

from bench.harness import Bench, Result, Row, print_table

THINK_MS = 23
SOLO_PIECES = 5000
DECIDED_GAMES = 200
BUDGETS = (1000, 10_000, 100_000)


def own_bot(bench: Bench, *flags: str) -> str:
    return shlex.join([str(bench.build / "omino"), "bot", "--threads", "1", *flags])


def bots(bench: Bench) -> list[str]:
    peer = bench.peers.get("cold_clear")
    return [own_bot(bench), *([shlex.quote(str(peer))] if peer else [])]


def timed_match(bench: Bench, *arguments: object) -> Result:
    core = max(os.sched_getaffinity(0))
    return bench.omino("match", *arguments, "--think", THINK_MS, "--core", core)


def total(results: list[Result], field: str, side: int) -> int:
    return sum(result[field][side] for result in results)


def figures(results: list[Result], side: int) -> Row:
    def mean(field: str) -> float:
        weighted: float = sum(each[field][side] * each["pieces"][side] for each in results)
        return weighted / max(total(results, "pieces", side), 1)

    return [
        total(results, "losses", side),
        f"{mean('attack_per_piece'):.3f}",
        f"{mean('cpu_ms_per_move'):.1f}",
        f"{round(mean('nodes_per_move'), -3):,.0f}",
    ]


def budget_rows(bench: Bench) -> Iterator[Row]:
    for nodes in BUDGETS:
        bot = own_bot(bench, "--nodes", str(nodes))
        result = bench.omino("match", bot, "--think", 0, "--max-pieces", 2000)
        attack, cpu = result["attack_per_piece"][0], result["cpu_ms_per_move"][0]
        yield [f"{nodes:,}", f"{attack:.3f}", f"{cpu:.2f}"]


def tetrio_rows(bench: Bench) -> Iterator[Row]:
    (bench.scratch / "unused.json").write_text(
        '{"base": "tetrio", "half_turns": false, "spins": "t"}'
    )
    for label, rules in (
        ("All of the rules", "tetrio"),
        ("No half turns or all-spins", "unused.json"),
    ):
        bot = own_bot(bench, "--nodes", "20000", "--rules", rules)
        result = bench.omino(
            "match", bot, "--rules", rules, "--think", 0, "--max-pieces", SOLO_PIECES
        )
        attack = result["attack_per_piece"][0]
        yield [label, result["losses"][0], result["illegal_moves"][0], f"{attack:.3f}"]


def solo_rows(bench: Bench) -> Iterator[Row]:
    for bot in bots(bench):
        result = timed_match(bench, bot, "--max-pieces", SOLO_PIECES)
        yield [f"{result['names'][0]}, {SOLO_PIECES:,} pieces alone", None, *figures([result], 0)]


def play_until_decided(bench: Bench) -> list[Result]:
    """Drawn games are made up for, on further seeds."""
    results: list[Result] = []
    while missing := DECIDED_GAMES - total(results, "wins", 0) - total(results, "wins", 1):
        seed = len(results) + 1
        results.append(timed_match(bench, *bots(bench), "--games", missing, "--seed", seed))
    return results


def share_interval(results: list[Result]) -> str:
    """Wilson's, as `omino match` gives for the games of one seed."""
    wins, z = total(results, "wins", 0), 1.96
    middle = wins + z**2 / 2
    reach = z * math.sqrt(wins * (1 - wins / DECIDED_GAMES) + z**2 / 4)
    low, high = (100 * (middle + sign * reach) / (DECIDED_GAMES + z**2) for sign in (-1, 1))
    return f"{low:.1f} to {high:.1f} %"


def match_rows(results: list[Result]) -> Iterator[Row]:
    for side, name in enumerate(results[0]["names"]):
        yield [
            f"{name}, {DECIDED_GAMES} games",
            total(results, "wins", side),
            *figures(results, side),
        ]


def run(bench: Bench) -> None:
    rows: list[Row] = []
    if "cold_clear" in bench.peers:
        results = play_until_decided(bench)
        print(f"\nomino's share of the wins is {share_interval(results)}.")
        print("Forfeits:", *(total(results, "forfeits", side) for side in (0, 1)))
        rows += match_rows(results)
    print_table(
        ["Bot", "Wins", "Losses", "Attack a piece", "CPU ms a move", "Nodes a move"],
        [*rows, *solo_rows(bench)],
    )
    print_table(["`--nodes`, alone", "Attack a piece", "CPU ms a move"], budget_rows(bench))
    print_table(
        ["Alone under `tetrio`", "Losses", "Illegal moves", "Attack a piece"], tetrio_rows(bench)
    )
