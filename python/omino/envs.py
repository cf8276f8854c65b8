"""Gymnasium environments: `gymnasium.make("omino/Placement-v0", **options)`, or `omino/Keys-v0`.

Options of both:
    rules        one of `omino.RULES`, or a rules file
    kicks        a kick table in solution-finder's .properties format, in place of the rules' own
    randomizer   "uniform" or "bag"; by default as the rules say
    deal         the pieces to draw from, or the bag's content, such as "SZ"
    size         such as "10x20" or (10, 20)
    preview      how many next pieces are shown
    board, hold  how every episode starts, such as "#........./####...###" and "T"
    queue        every episode's pieces, such as "TISZ"; by default they are random
    garbage      with kicks: the mean rows a piece that arrive at random, up to 2
    reward       "lines", "score", or under rules with kicks "attack"
    render_mode  "rgb_array" or "ansi"

`gymnasium.make_vec` also takes `max_episode_steps`, `autoreset_mode` and `copy`.

The manual, docs/python.md, describes the actions and the observations.
"""

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium.vector import AutoresetMode  # noqa: F401 (new in 1.1)
except ImportError as error:
    raise ImportError("omino.envs needs Gymnasium 1.1 or later: omino's extra 'gym'") from error

from omino._env_options import KeysSettings, PlacementSettings
from omino._single_env import SingleEnv, WithKeys, WithMasks
from omino._vector_env import BatchEnv, Member

__all__ = ["KeysEnv", "KeysVectorEnv", "PlacementEnv", "PlacementVectorEnv"]


class PlacementEnv(SingleEnv, WithMasks):
    """`omino/Placement-v0`: a step places one piece. The rules are `simple` by default.

    `afterstates=False` leaves those out of the observation, which is faster. `tucks` is the number
    of spare actions, for placements that lie under others. By default there are enough for any
    board; with fewer, `info["left_out"]` counts the placements that found none.
    """

    _settings = PlacementSettings


class KeysEnv(SingleEnv, WithKeys):
    """`omino/Keys-v0`: a step presses one key. The rules are `guideline` by default.

    The piece falls a row every `gravity` steps: 4 by default, and never with 0.
    """

    _settings = KeysSettings


class _PlacementGame(Member, WithMasks):
    pass


class _KeysGame(Member, WithKeys):
    pass


class PlacementVectorEnv(BatchEnv):
    """`gymnasium.make_vec("omino/Placement-v0", num_envs)`, with the options of `PlacementEnv`."""

    _settings = PlacementSettings
    _member = _PlacementGame

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game."""
        return self._batch.action_masks(slice(None))


class KeysVectorEnv(BatchEnv, WithKeys):
    """`gymnasium.make_vec("omino/Keys-v0", num_envs)`, with the options of `KeysEnv`."""

    _settings = KeysSettings
    _member = _KeysGame
