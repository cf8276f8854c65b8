"""Rule sets, and the count that checks their move generator."""

import ctypes
import json
from typing import Any

from numpy.typing import ArrayLike

from omino._arguments import NameOrPath, Rules, game_options, make_run, positive_or_default
from omino._long_call import call_long, interruptible
from omino._native import call_for_bytes, lib
from omino._notes import NotesAsWarnings
from omino._pages import board_text


@interruptible
def perft(
    queue: str,
    board: ArrayLike | None = None,
    *,
    rules: Rules = "guideline",
    kicks: NameOrPath | None = None,
    page: int | None = None,
    threads: int | None = None,
) -> int:
    """Counts the ways to play a queue such as "IOLJ" without hold, as `omino perft` does.

    `board` and `page` are as for `suggest`.
    """
    game = game_options(rules, None, None, board_text(board), queue, None, 0, kicks, None, None)
    run, nodes = make_run(None, threads), ctypes.c_uint64()
    with NotesAsWarnings() as game.notes:
        call_long(lib.omino_perft, run, game, positive_or_default("page", page), run, nodes)
    return nodes.value


def rules(
    rules: Rules,
    *,
    kicks: NameOrPath | None = None,
    randomizer: str | None = None,
    deal: str | None = None,
) -> dict[str, Any]:
    """Gives every field of a rule set, as `omino rules` does. Change it, and give it as `rules`."""
    game = game_options(rules, None, None, None, None, None, 0, kicks, randomizer, deal)
    with NotesAsWarnings() as game.notes:
        return dict(json.loads(call_for_bytes(lib.omino_rules_render, game)))
