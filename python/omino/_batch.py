"""A batch of games in the C library, and the arrays that it fills."""

import ctypes
import itertools
import threading
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omino._arguments import (
    UINT64_MAX,
    NameOrPath,
    Size,
    c_string,
    flag,
    game_options,
    positive_or_default,
    whole,
)
from omino._games import warn_of_notes
from omino._native import VERSION, Handle, call, call_for_bytes, lib
from omino._structs import Array, EnvOptions, GameOptions

Arrays = dict[str, NDArray[Any]]

_LEAST_SPARSE_BYTES = 2**17  # a smaller array is copied whole in less time than it takes to slice


@dataclass(frozen=True)
class Settings:
    """The options that every environment takes. Its subclasses add their own."""

    rules: NameOrPath
    size: Size | None = None
    preview: int | None = None
    board: str | None = None
    queue: str | None = None
    hold: str | None = None
    garbage: float = 0
    reward: str = "lines"
    kicks: NameOrPath | None = None
    randomizer: str | None = None
    deal: str | None = None

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> "Settings":
        names = [field.name for field in fields(cls)]
        for unknown in options.keys() - names:
            raise TypeError(f"there is no option '{unknown}'; they are {', '.join(names)}")
        settings = cls(**options)
        warn_of_notes(settings.for_game())
        return settings

    def for_game(self) -> GameOptions:
        return game_options(
            self.rules,
            self.size,
            self.preview,
            self.board,
            self.queue,
            self.hold,
            self.garbage,
            self.kicks,
            self.randomizer,
            self.deal,
        )

    def for_env(self) -> EnvOptions:
        return EnvOptions(reward=c_string("reward", self.reward))


@dataclass(frozen=True)
class PlacementSettings(Settings):
    rules: NameOrPath = "simple"
    afterstates: bool = True
    tucks: int | None = None

    def for_env(self) -> EnvOptions:
        options = super().for_env()
        options.afterstates = flag("afterstates", self.afterstates)
        options.tucks = -1 if self.tucks is None else whole("tucks", self.tucks)
        return options


@dataclass(frozen=True)
class KeysSettings(Settings):
    rules: NameOrPath = "guideline"
    gravity: int = 4

    def for_env(self) -> EnvOptions:
        options = super().for_env()
        options.by_keys = True
        options.gravity = whole("gravity", self.gravity, most=255)
        return options


class _Memory:
    """One of the library's arrays, for numpy. A view keeps this, and so the games, alive."""

    def __init__(self, array: Array, owner: Handle) -> None:
        self._owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (array.data, False),
            "shape": tuple(array.shape[: array.rank]),
            "typestr": np.dtype(array.type.decode()).str,
        }


class Batch:
    """Every reset and step overwrites the arrays, which have a row for each game."""

    def __init__(
        self, settings: Settings, count: int, restarts: bool, max_steps: int | None = None
    ) -> None:
        self._arguments = settings, count, restarts, max_steps
        self.count = whole("num_envs", count, 1)
        options = settings.for_env()
        options.count, options.restarts = self.count, restarts
        options.max_steps = positive_or_default("max_episode_steps", max_steps, UINT64_MAX)
        self._handle = Handle(lib.omino_env_free)
        self._lock = threading.Lock()  # the library runs without the GIL
        call(lib.omino_env_new, settings.for_game(), options, self._handle)
        self._state = state = lib.omino_env_view(self._handle).contents
        self.action_count: int = state.action_count
        keys = state.keys[: self.action_count] if state.keys else []
        self.keys: tuple[str, ...] = tuple(key.decode() for key in keys)
        self.bounds: dict[str, tuple[int, int]] = {}
        self.observation: Arrays = {}
        self.outcome: Arrays = {}
        self.info: Arrays = {}
        self._sparse: set[str] = set()
        self._find_arrays()
        self._actions = np.zeros(self.count, np.int64)
        self._actions_address = self._actions.ctypes.data
        self.has_started = False

    def _find_arrays(self) -> None:
        groups = {b"observation": self.observation, b"outcome": self.outcome, b"info": self.info}
        pointers = (lib.omino_env_array(self._handle, index) for index in itertools.count())
        for found in (pointer.contents for pointer in itertools.takewhile(bool, pointers)):
            name, array = found.name.decode(), np.asarray(_Memory(found, self._handle))
            groups[found.group][name] = array
            if found.group == b"observation":
                self.bounds[name] = found.low, found.high
            if found.is_sparse and array.nbytes >= _LEAST_SPARSE_BYTES:
                self._sparse.add(name)

    def reset(self, seeds: list[int | None]) -> None:
        """A game with no seed goes on to the next episode of the one that it has."""
        checked = [seed if seed is None else whole("seed", seed, 0, UINT64_MAX) for seed in seeds]
        with self._lock:
            for index, seed in zip(range(self.count), checked, strict=True):
                given = None if seed is None else ctypes.c_uint64(seed)
                call(lib.omino_env_reset, self._handle, index, given)
        self.has_started = True

    def _check_started(self, method: str) -> None:
        if not self.has_started:
            raise ValueError(f"call reset() before {method}()")

    def step(self, actions: int | NDArray[np.integer[Any]]) -> None:
        self._check_started("step")
        with self._lock:
            self._actions[...] = actions
            call(lib.omino_env_step, self._handle, self._actions_address)

    def copy_observation(self, games: int | slice) -> Arrays:
        return {
            name: self._copy_in_use(array)[games] if name in self._sparse else array[games].copy()
            for name, array in self.observation.items()
        }

    def _copy_in_use(self, array: NDArray[Any]) -> NDArray[Any]:
        """Few of the spare actions are ever in use, and fresh zeros cost less than copied ones."""
        in_use = self._state.actions_in_use
        copy = np.zeros(array.shape, array.dtype)
        copy[:, :in_use] = array[:, :in_use]
        return copy

    def action_masks(self) -> NDArray[np.bool_]:
        self._check_started("action_masks")
        return self.observation["action_mask"].astype(bool)

    def _draw(self, index: int, kind: bytes) -> bytes:
        self._check_started("render")
        with self._lock:
            return call_for_bytes(lib.omino_env_render, self._handle, index, kind)

    def text(self, index: int, in_color: bool) -> str:
        return self._draw(index, b"ansi" if in_color else b"txt").decode()

    def pixels(self, index: int) -> NDArray[np.uint8]:
        _, size, _, pixels = self._draw(index, b"ppm").split(b"\n", 3)
        width, height = map(int, size.split())
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3).copy()

    def __reduce__(self) -> tuple[type, tuple[object, ...], tuple[str, bytes, bool]]:
        games = ctypes.create_string_buffer(lib.omino_env_snapshot(self._handle, None, 0))
        with self._lock:
            lib.omino_env_snapshot(self._handle, games, len(games))
        return Batch, self._arguments, (VERSION, games.raw, self.has_started)

    def __setstate__(self, state: tuple[str, bytes, bool]) -> None:
        version, games, self.has_started = state
        if version != VERSION:
            raise ValueError(f"omino {VERSION} cannot load an environment of omino {version}")
        call(lib.omino_env_restore, self._handle, games, len(games))
