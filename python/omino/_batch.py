"""A batch of games in the C library, and the arrays that it fills."""

import ctypes
import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from omino._arguments import UINT64_MAX, Size, c_string, game_options, positive_or_0, whole
from omino._native import VERSION, EnvOptions, Handle, call, call_for_bytes, lib

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Settings:
    """docs/python.md describes them."""

    by_keys: bool
    rules: str
    size: Size | None = None
    preview: int | None = None
    board: str | None = None
    queue: str | None = None
    hold: str | None = None
    garbage: float = 0
    reward: str = "lines"
    afterstates: bool = False
    tucks: int | None = None
    gravity: int = 0


class Batch:
    """Every reset and step overwrites the arrays, which have a row for each game."""

    def __init__(
        self, settings: Settings, count: int, restarts: bool, max_steps: int | None = None
    ) -> None:
        self._arguments = s, _, _, _ = settings, count, restarts, max_steps
        self.count = whole("num_envs", count, 1)
        game = game_options(s.rules, s.size, s.preview, s.board, s.queue, s.hold, s.garbage)
        options = EnvOptions(
            reward=c_string("reward", s.reward),
            max_steps=positive_or_0("max_episode_steps", max_steps, UINT64_MAX),
            count=self.count,
            tucks=-1 if s.tucks is None else whole("tucks", s.tucks),
            gravity=whole("gravity", s.gravity, most=255),
            by_keys=s.by_keys,
            afterstates=bool(s.afterstates),
            restarts=restarts,
        )
        self._handle = Handle(lib.omino_py_env_free)
        call(lib.omino_py_env_new, game, options, self._handle)
        description = json.loads(call_for_bytes(lib.omino_py_env_describe, self._handle))
        self.action_count: int = description["actions"]
        self.keys: tuple[str, ...] = tuple(description["keys"])
        self.bounds: dict[str, tuple[int, int]] = {}
        self.observation: Arrays = {}
        self.outcome: Arrays = {}
        self.info: Arrays = {}
        self._attach(description["fields"])
        self.actions = np.zeros(self.count, np.int64)
        self._actions_address = self.actions.ctypes.data
        self.has_started = False

    def _attach(self, fields: list[dict[str, Any]]) -> None:
        groups = {"observation": self.observation, "outcome": self.outcome, "info": self.info}
        addresses = (ctypes.c_void_p * len(fields))()
        for i, field in enumerate(fields):
            array = np.zeros((self.count, *field["shape"]), field["type"])
            groups[field["group"]][field["name"]] = array
            addresses[i] = array.ctypes.data
            if field["group"] == "observation":
                self.bounds[field["name"]] = field["low"], field["high"]
        lib.omino_py_env_attach(self._handle, addresses)

    def reset(self, seeds: list[int | None]) -> None:
        """A game with no seed goes on to the next episode of the one that it has."""
        checked = [seed if seed is None else whole("seed", seed, 0, UINT64_MAX) for seed in seeds]
        for index, seed in zip(range(self.count), checked, strict=True):
            if seed is not None:
                lib.omino_py_env_seed(self._handle, index, seed)
        lib.omino_py_env_reset(self._handle)
        self.has_started = True

    def step(self) -> None:
        """Takes `actions`."""
        if not self.has_started:
            raise ValueError("call reset() before step()")
        call(lib.omino_py_env_step, self._handle, self._actions_address)

    def text(self, index: int, in_color: bool) -> str:
        kind = b"ansi" if in_color else b"text"
        return call_for_bytes(lib.omino_py_env_draw, self._handle, index, kind).decode()

    def pixels(self, index: int) -> NDArray[np.uint8]:
        data = call_for_bytes(lib.omino_py_env_draw, self._handle, index, b"rgb")
        width, height = np.frombuffer(data, np.int32, 2)
        return np.frombuffer(data, np.uint8, offset=8).reshape(height, width, 3).copy()

    def __reduce__(self) -> tuple[type, tuple[object, ...], tuple[str, bytes, bool]]:
        size = ctypes.c_size_t()
        address = lib.omino_py_env_state(self._handle, size)
        games = ctypes.string_at(address, size.value)
        return Batch, self._arguments, (VERSION, games, self.has_started)

    def __setstate__(self, state: tuple[str, bytes, bool]) -> None:
        version, games, self.has_started = state
        if version != VERSION:
            raise ValueError(f"omino {VERSION} cannot load an environment of omino {version}")
        call(lib.omino_py_env_restore, self._handle, games, len(games))
