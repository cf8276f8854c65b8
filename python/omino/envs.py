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

The manual, docs/python.md, describes the actions and the observations.
"""

import os
from collections.abc import Sequence
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omino._arguments import UINT64_MAX, flag, whole
from omino._batch import Arrays, Batch, KeysSettings, PlacementSettings, Settings

try:
    import gymnasium
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("omino.envs needs Gymnasium 1.1 or later: omino's extra 'gym'") from error

__all__ = ["KeysEnv", "KeysVectorEnv", "PlacementEnv", "PlacementVectorEnv"]

Frame = str | NDArray[np.uint8]
Info = dict[str, Any]

_RENDER_MODES = ["rgb_array", "ansi"]


def _observation_space(batch: Batch) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            name: spaces.Box(*batch.bounds[name], array.shape[1:], array.dtype.type)
            for name, array in batch.observation.items()
        }
    )


def _checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in _RENDER_MODES:
        raise ValueError(f"there is no render_mode {mode!r}; choose rgb_array or ansi")
    return mode


def _frame(batch: Batch, index: int, mode: str) -> Frame:
    if mode == "rgb_array":
        return batch.pixels(index)
    return batch.text(index, in_color=not os.environ.get("NO_COLOR"))


def _refuse_reset_options(options: dict[str, Any] | None) -> None:
    if options:
        raise ValueError(f"reset() takes no options, but was given {options!r}")


def _random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))


class _Env(gymnasium.Env[Arrays, SupportsIndex]):
    metadata = {"render_modes": _RENDER_MODES, "render_fps": 10}  # noqa: RUF012
    _settings: ClassVar[type[Settings]]

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._batch = Batch(self._settings.from_options(options), 1, restarts=False)
        self.render_mode = _checked_render_mode(render_mode)
        self.observation_space = _observation_space(self._batch)
        self.action_space = spaces.Discrete(self._batch.action_count)

    def _observe(self) -> tuple[Arrays, Info]:
        observation = self._batch.copy_observation(0)
        info: Info = {name: array.item() for name, array in self._batch.info.items()}
        if "action_mask" in observation:
            info["action_mask"] = observation["action_mask"].copy()
        return observation, info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Info]:
        """A seed starts game 0 of `omino eval --seed`, and each reset without one the next."""
        _refuse_reset_options(options)
        seed = None if seed is None else whole("seed", seed, 0, UINT64_MAX)
        super().reset(seed=seed)
        if seed is None and not self._batch.has_started:
            seed = _random_seed(self.np_random)
        self._batch.reset([seed])
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Arrays, float, bool, bool, Info]:
        self._batch.step(whole("an action", action))
        observation, info = self._observe()
        reward, terminated, truncated = self._batch.outcome.values()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def render(self) -> Any:
        return None if self.render_mode is None else _frame(self._batch, 0, self.render_mode)


class PlacementEnv(_Env):
    """`omino/Placement-v0`: a step places one piece. The rules are `simple` by default.

    `afterstates=False` leaves those out of the observation, which is faster. `tucks` is the number
    of spare actions, for placements that lie under others. By default there are enough for any
    board; with fewer, `info["left_out"]` counts the placements that found none.
    """

    _settings = PlacementSettings

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masking learners look for."""
        return self._batch.action_masks().reshape(-1)


class KeysEnv(_Env):
    """`omino/Keys-v0`: a step presses one key. The rules are `guideline` by default.

    The piece falls a row every `gravity` steps: 4 by default, and never with 0.
    """

    _settings = KeysSettings

    @property
    def keys(self) -> tuple[str, ...]:
        """The name of each action."""
        return self._batch.keys


class _VectorEnv(VectorEnv[Arrays, ArrayLike, NDArray[Any]]):
    """Steps all games in one C call, with the results of a `SyncVectorEnv` of single ones."""

    metadata = {**_Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _settings: ClassVar[type[Settings]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        copy: bool = True,
        **options: Any,
    ) -> None:
        settings = self._settings.from_options(options)
        self._batch = batch = Batch(settings, num_envs, restarts=True, max_steps=max_episode_steps)
        self.copy = flag("copy", copy)
        self.num_envs = batch.count
        self.render_mode = _checked_render_mode(render_mode)
        self.single_observation_space = _observation_space(batch)
        self.single_action_space = spaces.Discrete(batch.action_count)
        self.observation_space = batch_space(self.single_observation_space, batch.count)
        self.action_space = batch_space(self.single_action_space, batch.count)

    def _observe(self) -> tuple[Arrays, Info]:
        if self.copy:
            observation = self._batch.copy_observation(slice(None))
        else:
            observation = {name: array.view() for name, array in self._batch.observation.items()}
        info = {name: array.copy() for name, array in self._batch.info.items()}
        if "action_mask" in observation:
            info["action_mask"] = observation["action_mask"].copy()
        everywhere = np.ones(self.num_envs, bool)
        return observation, info | {f"_{name}": everywhere.copy() for name in info}

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence | np.ndarray):
            first = whole("seed", seed, 0, UINT64_MAX)
            super().reset(seed=first)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} games")
        return list(seed)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, Info]:
        """Game i gets `seed + i`, or its own from a list."""
        _refuse_reset_options(options)
        seeds = self._seeds(seed)
        if not self._batch.has_started:
            seeds = [_random_seed(self.np_random) if one is None else one for one in seeds]
        self._batch.reset(seeds)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """A game that ended in the step before ignores its action, and starts again."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"step() takes {self.num_envs} integers, not {given.dtype} of shape {given.shape}"
            )
        self._batch.step(given)
        observation, info = self._observe()
        reward, terminated, truncated = self._batch.outcome.values()
        return observation, reward.copy(), terminated.copy(), truncated.copy(), info

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        return tuple(_frame(self._batch, i, self.render_mode) for i in range(self.num_envs))


class PlacementVectorEnv(_VectorEnv):
    """`gymnasium.make_vec("omino/Placement-v0", num_envs)`, with the options of `PlacementEnv`."""

    _settings = PlacementSettings

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game."""
        return self._batch.action_masks()


class KeysVectorEnv(_VectorEnv):
    """`gymnasium.make_vec("omino/Keys-v0", num_envs)`, with the options of `KeysEnv`."""

    _settings = KeysSettings

    @property
    def keys(self) -> tuple[str, ...]:
        """The name of each action."""
        return self._batch.keys
