"""Tile, play and stack polyominoes.

`tile` covers a grid with pieces, `pack` fits pieces into one, and `mosaic` makes a picture of them.
`count` and `tilings` count and list perfect tilings, `gen` makes targets and puzzles, and `check`
judges a tiling. `tower` stacks falling rocks. `perfect_clears`, `cover` and the module `fumen` are
for Tetris set-ups.

`evaluate` measures and compares Tetris agents, `suggest` explains a move, and `tune` finds weights
on the `features` of boards. With Gymnasium installed, importing this registers
`omino/Placement-v0` and `omino/Keys-v0`, which the module `omino.envs` describes.
"""

from omino import _native, fumen, tetriling
from omino._afterstates import Afterstates, features
from omino._agents import weights
from omino._check import Check, check
from omino._clears import Cover, PerfectClears, cover, perfect_clears
from omino._counting import count, count_boards, tilings
from omino._errors import (
    FileError,
    ImpossibleError,
    InputWarning,
    LimitError,
    MissingLibraryError,
    NoAnswerError,
)
from omino._evaluation import Evaluation
from omino._games import evaluate
from omino._gen import Generated, gen
from omino._laid import Drawing
from omino._mosaic import Mosaic, mosaic
from omino._names import AGENTS, FEATURES, PIECES, RICH_FEATURES, RULES
from omino._packing import Packing, pack
from omino._rules import perft, rules
from omino._suggest import Suggestion, suggest
from omino._tiling import Tiling, tile
from omino._tower import tower
from omino._tune import tune
from omino._tuning import Tuning

__version__ = _native.VERSION
__all__ = [
    "AGENTS",
    "FEATURES",
    "PIECES",
    "RICH_FEATURES",
    "RULES",
    "Afterstates",
    "Check",
    "Cover",
    "Drawing",
    "Evaluation",
    "FileError",
    "Generated",
    "ImpossibleError",
    "InputWarning",
    "LimitError",
    "MissingLibraryError",
    "Mosaic",
    "NoAnswerError",
    "Packing",
    "PerfectClears",
    "Suggestion",
    "Tiling",
    "Tuning",
    "check",
    "count",
    "count_boards",
    "cover",
    "evaluate",
    "features",
    "fumen",
    "gen",
    "mosaic",
    "pack",
    "perfect_clears",
    "perft",
    "rules",
    "suggest",
    "tetriling",
    "tile",
    "tilings",
    "tower",
    "tune",
    "weights",
]


def _claim_public_names() -> None:
    """So that help, tracebacks and pickles name no private module."""
    for name in __all__:
        if callable(value := globals()[name]):
            value.__module__ = __name__


def _register_environments() -> None:
    import importlib.util

    if not importlib.util.find_spec("gymnasium"):
        return
    import gymnasium

    if int(gymnasium.__version__.partition(".")[0]) < 1:
        return  # it is here for another package's sake, and too old for ours
    for name in ("Placement", "Keys"):
        if f"omino/{name}-v0" not in gymnasium.registry:
            gymnasium.register(
                f"omino/{name}-v0",
                entry_point=f"omino.envs:{name}Env",
                vector_entry_point=f"omino.envs:{name}VectorEnv",
            )


_claim_public_names()
_register_environments()
