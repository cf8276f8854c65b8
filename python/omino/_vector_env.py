"""Many games behind Gymnasium's vector interface, with the results of a `SyncVectorEnv`."""

import functools
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from omino._arguments import flag, whole, wrong_type
from omino._batch import Arrays, Batch
from omino._env_options import Settings, checked_seed, episode_options
from omino._single_env import (
    METADATA,
    Game,
    Info,
    OfBatch,
    checked_render_mode,
    checked_state,
    random_seed,
)

Mask = NDArray[np.bool_]
Seeds = int | Sequence[int | None] | None


def _checked_autoreset_mode(mode: str | AutoresetMode) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = ", ".join(choice.value for choice in AutoresetMode)
        raise ValueError(f"there is no autoreset_mode {mode!r}; they are {choices}") from None


def _is_no_limit(steps: int | None) -> bool:
    return steps is None or whole("max_episode_steps", steps, -1, None) == -1


def _checked_reset_mask(mask: object, count: int) -> Mask:
    if not isinstance(mask, np.ndarray):
        raise wrong_type("reset_mask", "a numpy array", mask)
    if mask.dtype != bool:
        raise TypeError(f"reset_mask must have the dtype bool, not {mask.dtype}")
    if mask.shape != (count,):
        raise ValueError(f"reset_mask must have the shape ({count},), not {mask.shape}")
    if not mask.any():
        raise ValueError("reset_mask must choose at least one game")
    return mask


class Member(Game):
    """One game of a vector, as `call`, `get_attr` and `set_attr` see it."""

    def __init__(self, vector: "BatchEnv", index: int) -> None:
        self._batch, self._index, self._seeds = vector._batch, index, vector._seeds
        self.render_mode, self.spec = vector.render_mode, vector.spec
        self.action_space = vector.single_action_space

    @property
    def np_random_seed(self) -> int | None:
        return self._seeds[self._index]


class BatchEnv(VectorEnv[Arrays, ArrayLike, NDArray[Any]]):
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    single_observation_space: Any = OfBatch("single_space")
    observation_space: Any = OfBatch("space")
    _settings: ClassVar[type[Settings]]
    _member: ClassVar[type[Member]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        copy: bool = True,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        disable_env_checker: bool | None = None,  # gymnasium.make's; a vector has no checker
        **options: Any,
    ) -> None:
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self._restarts_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._batch = batch = Batch(
            self._settings.from_options(options),
            num_envs,
            restarts=self.autoreset_mode is AutoresetMode.NEXT_STEP,
            max_steps=None if _is_no_limit(max_episode_steps) else max_episode_steps,
        )
        self.copy = flag("copy", copy)
        self.num_envs = batch.count
        self.render_mode = checked_render_mode(render_mode)
        self.single_action_space = spaces.Discrete(batch.action_count)
        self.action_space = batch_space(self.single_action_space, batch.count)
        self._seeds: list[int | None] = [None] * batch.count
        self._everywhere = np.ones(batch.count, bool)
        self._info_masks = [f"_{name}" for name in batch.info]

    def _observation(self) -> Arrays:
        return self._batch.observe() if self.copy else self._batch.observe_in_place()

    def _info(self, games: Mask | None = None) -> Info:
        """Beside each entry, `_name` tells which games have it. The others get zeros."""
        info = {name: array.copy() for name, array in self._batch.info.items()}
        if games is not None:
            others = ~games
            for array in info.values():
                array[others] = 0
        mask = (self._everywhere if games is None else games).copy()
        for name in self._info_masks:
            info[name] = mask
        return info

    def observe(self) -> tuple[Arrays, Info]:
        """The observation and the info of the present states."""
        self._batch.check_started("observe")
        return self._observation(), self._info()

    def _one_for_each(self, name: str, values: Sequence[Any]) -> Sequence[Any]:
        if len(values) != self.num_envs:
            raise ValueError(f"there are {len(values)} {name} for {self.num_envs} games")
        return values

    def _listed_seeds(self, seed: Seeds) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            return [checked_seed(one) for one in self._one_for_each("seeds", seed)]
        first = whole("seed", seed, most=None)
        return list(range(first, first + self.num_envs))

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Info]:
        """Game i gets `seed + i`, or its own from a list.

        `options` may choose the games by a "reset_mask", and give these episodes their own
        "board", "queue" and "hold".
        """
        listed, start = self._listed_seeds(seed), episode_options(options, "reset_mask")
        games = self._everywhere
        if options and "reset_mask" in options:
            games = _checked_reset_mask(options["reset_mask"], self.num_envs)
        seeds = {index: listed[index] for index in games.nonzero()[0].tolist()}
        if not self._batch.has_started:
            if not games.all():
                raise ValueError("the first reset() must start every game; leave out reset_mask")
            seeds = {i: random_seed(self.np_random) if s is None else s for i, s in seeds.items()}
        self._batch.reset(seeds, start)
        for index, given in seeds.items():
            if given is not None:
                self._seeds[index] = given
        if seed is not None and not isinstance(seed, Sequence | np.ndarray):
            super().reset(seed=listed[0])
        return self._observation(), self._info(games)

    def _restart(self, games: Mask) -> Info:
        """Gives what Gymnasium keeps of the episodes that have ended."""
        indices = games.nonzero()[0].tolist()
        if not indices:
            return {}
        observations = np.full(self.num_envs, None, object)
        for index in indices:
            observations[index] = self._batch.observe_game(index)
        info = self._info(games)
        self._batch.reset(dict.fromkeys(indices))
        masks = {"_final_obs": games, "_final_info": games.copy()}
        return {"final_obs": observations, "final_info": info, **masks}

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[np.float64], Mask, Mask, Info]:
        """Steps all games in one C call. `autoreset_mode` says when those that end start again."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise ValueError(
                f"step() takes {self.num_envs} integers, not {given.dtype} of shape {given.shape}"
            )
        self._batch.step(given)
        reward, terminated, truncated = self._batch.outcome.values()
        reward, terminated, truncated = reward.copy(), terminated.copy(), truncated.copy()
        if self._restarts_at_once:
            info = self._restart(terminated | truncated) | self._info()
        else:
            info = self._info()
        return self._observation(), reward, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """A frame of each game, as `render_mode` says."""
        return None if self.render_mode is None else self.call("render")

    def clone_state(self) -> tuple[bytes, ...]:
        """The state of each game."""
        return self.call("clone_state")

    def restore_state(self, state: bytes | Sequence[bytes | None]) -> None:
        """Gives every game one state, or each its own from a list, where None leaves it alone."""
        if not isinstance(state, list | tuple):
            self._batch.restore(checked_state(state) * self.num_envs)
            return
        states = (
            member.clone_state() if one is None else checked_state(one)
            for member, one in zip(self._members, self._one_for_each("states", state), strict=True)
        )
        self._batch.restore(b"".join(states))

    @functools.cached_property
    def _members(self) -> list[Member]:
        return [self._member(self, index) for index in range(self.num_envs)]

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of each game, such as "action_masks", or else reads an attribute."""
        found = (getattr(member, name) for member in self._members)
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """An attribute of each game."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Gives an attribute of every game one value, or each its own from a list or a tuple."""
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        for member, value in zip(self._members, self._one_for_each("values", values), strict=True):
            setattr(member, name, value)
