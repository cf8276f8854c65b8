"""Tile, play and stack polyominoes.

With Gymnasium installed, importing this registers `omino/Placement-v0` and `omino/Keys-v0`.
"""

import importlib.util

from omino import tetriling
from omino._games import AGENTS, FEATURES, PIECES, RULES, Evaluation, evaluate
from omino._native import VERSION
from omino._tiling import Tiling, count, tile
from omino._tower import tower
from omino.errors import FileError, ImpossibleError, LimitError, MissingLibraryError, NoAnswerError

__version__ = VERSION
__all__ = [
    "AGENTS",
    "FEATURES",
    "PIECES",
    "RULES",
    "Evaluation",
    "FileError",
    "ImpossibleError",
    "LimitError",
    "MissingLibraryError",
    "NoAnswerError",
    "Tiling",
    "count",
    "evaluate",
    "tetriling",
    "tile",
    "tower",
]


def _register_environments() -> None:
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


if importlib.util.find_spec("gymnasium"):
    _register_environments()
