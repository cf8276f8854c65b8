"""One game behind Gymnasium's interface."""

import operator
import os
from typing import Any, ClassVar, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from omino._arguments import choice, whole, wrong_type
from omino._batch import Arrays, Batch
from omino._env_options import Settings, checked_seed, episode_options

Info = dict[str, Any]

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}


class OfBatch:
    """An attribute that the batch supplies, unless it is assigned.

    The bounds of a space can take hundreds of MB, and this keeps them out of copies and pickles.
    """

    def __init__(self, name: str) -> None:
        self._get = operator.attrgetter(f"_batch.{name}")

    def __get__(self, env: object, _: type | None = None) -> Any:
        return self if env is None else self._get(env)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None:
        choice("render_mode", mode, METADATA["render_modes"])
    return mode


def checked_state(state: object) -> bytes:
    if not isinstance(state, bytes):
        raise wrong_type("state", "the bytes that clone_state() gives", state)
    return state


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))


class Game:
    """What a single environment and a game of a vector have in common."""

    _batch: Batch
    _index = 0
    metadata = METADATA
    render_mode: str | None
    observation_space: Any = OfBatch("single_space")

    def render(self) -> Any:
        """A frame, as `render_mode` says."""
        if self.render_mode == "rgb_array":
            return self._batch.pixels(self._index)
        in_color = not os.environ.get("NO_COLOR")
        return self._batch.text(self._index, in_color) if self.render_mode else None

    def clone_state(self) -> bytes:
        """All that the game's future depends on, its unseen pieces included."""
        self._batch.check_started("clone_state")
        return self._batch.snapshot(self._index)


class WithMasks:
    _batch: Batch
    _index: int

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masking learners look for."""
        return self._batch.action_masks(self._index)


class WithKeys:
    _batch: Batch

    @property
    def keys(self) -> tuple[str, ...]:
        """The name of each action."""
        return self._batch.keys


class SingleEnv(Game, gymnasium.Env[Arrays, SupportsIndex]):
    _settings: ClassVar[type[Settings]]

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._batch = Batch(self._settings.from_options(options), 1, restarts=False)
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = spaces.Discrete(self._batch.action_count)

    def observe(self) -> tuple[Arrays, Info]:
        """The observation and the info of the present state."""
        self._batch.check_started("observe")
        info = {
            name: array.item() if array.ndim == 1 else array[0].copy()
            for name, array in self._batch.info.items()
        }
        return self._batch.observe_game(0), info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Info]:
        """A seed starts game 0 of `omino eval --seed`, and each reset without one the next.

        `options` may give this episode its own "board", "queue" and "hold".
        """
        seed, start = checked_seed(seed), episode_options(options)
        needs_seed = seed is None and not self._batch.has_started
        self._batch.reset({0: random_seed(self.np_random) if needs_seed else seed}, start)
        super().reset(seed=seed)
        return self.observe()

    def step(self, action: SupportsIndex) -> tuple[Arrays, float, bool, bool, Info]:
        """Gives the observation, the reward, `terminated`, `truncated` and the info."""
        self._batch.step(whole("an action", action))
        observation, info = self.observe()
        reward, terminated, truncated = self._batch.outcome.values()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def restore_state(self, state: bytes) -> None:
        """Goes on from a `clone_state()` of any environment with the same options."""
        self._batch.restore(checked_state(state))
