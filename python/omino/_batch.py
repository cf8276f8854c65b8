"""A batch of games in the C library, and the arrays that it fills."""

import ctypes
import functools
import itertools
import math
import mmap
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from omino._arguments import UINT64_MAX, positive_or_default, whole
from omino._env_options import Settings, library_seed
from omino._native import VERSION, Handle, call, call_for_bytes, lib
from omino._notes import NotesAsWarnings
from omino._structs import Array, EpisodeOptions

Arrays = dict[str, NDArray[Any]]

_ON_REQUEST = 1  # of omino_env_flag
_HUGE_BYTES = 2**22  # from this size on, numpy asks for huge pages

_first_byte: Any = ctypes.c_char.from_buffer  # a quicker way to an address than `.ctypes`


def _sparse_zeros(shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The system clears a page when it is first written, so small pages save most of that."""
    size = math.prod(shape) * dtype.itemsize
    if size < _HUGE_BYTES:
        return np.zeros(shape, dtype)
    return np.ndarray(shape, dtype, mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE))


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
    """The library rewrites the small arrays at every change, and the large ones on request."""

    def __init__(
        self, settings: Settings, count: int, restarts: bool, max_steps: int | None = None
    ) -> None:
        self._arguments = settings, count, restarts, max_steps
        self.count = whole("num_envs", count, 1)
        options = settings.for_env()
        options.count, options.restarts, options.flags = self.count, restarts, _ON_REQUEST
        options.max_steps = positive_or_default("max_episode_steps", max_steps, UINT64_MAX)
        self._handle = Handle(lib.omino_env_free)
        self._lock = threading.Lock()  # the library runs without the GIL
        call(lib.omino_env_new, settings.for_game(), options, self._handle)
        self._state = state = lib.omino_env_view(self._handle).contents
        self.action_count: int = state.action_count
        keys = state.keys[: self.action_count] if state.keys else []
        self.keys: tuple[str, ...] = tuple(key.decode() for key in keys)
        self._boxes: dict[str, tuple[int, int, tuple[int, ...], Any]] = {}
        self._small: Arrays = {}
        self._large: list[tuple[str, tuple[int, ...], np.dtype[Any], bool]] = []
        self.outcome: Arrays = {}
        self.info: Arrays = {}
        self._find_arrays()
        self._addresses = (ctypes.c_void_p * len(self._large))()
        self._actions = np.zeros(self.count, np.int64)
        self._step = self._handle, ctypes.c_void_p(self._actions.ctypes.data)
        self._reused: Arrays = {}
        self._reused_actions = 0  # from here on, the sparse ones among those hold zeros
        self.has_started = False

    def _find_arrays(self) -> None:
        groups = {b"observation": self._small, b"outcome": self.outcome, b"info": self.info}
        pointers = (lib.omino_env_array(self._handle, index) for index in itertools.count())
        for found in (pointer.contents for pointer in itertools.takewhile(bool, pointers)):
            name, dtype = found.name.decode(), np.dtype(found.type.decode())
            shape = tuple(found.shape[1 : found.rank])
            if found.group == b"observation":
                self._boxes[name] = found.low, found.high, shape, dtype.type
            if found.data:
                groups[found.group][name] = np.asarray(_Memory(found, self._handle))
            else:
                self._large.append((name, shape, dtype, found.is_sparse))
        if "action_mask" in self._small:
            self.info["action_mask"] = self._small["action_mask"]

    @functools.cached_property
    def single_space(self) -> spaces.Space[Any]:
        return spaces.Dict({name: spaces.Box(*box) for name, box in self._boxes.items()})

    @functools.cached_property
    def space(self) -> spaces.Space[Any]:
        return batch_space(self.single_space, self.count)

    def check_started(self, method: str) -> None:
        if not self.has_started:
            raise ValueError(f"call reset() before {method}()")

    def reset(self, seeds: Mapping[int, int | None], start: EpisodeOptions | None = None) -> None:
        """By index. A game with no seed goes on to the next episode of the one that it has."""
        if start is None:
            self._reset(seeds, None)
        else:
            with NotesAsWarnings() as start.notes:
                self._reset(seeds, start)

    def _reset(self, seeds: Mapping[int, int | None], start: EpisodeOptions | None) -> None:
        with self._lock:
            for index, seed in seeds.items():
                given = None if seed is None else ctypes.c_uint64(library_seed(seed))
                call(lib.omino_env_reset_to, self._handle, index, given, start)
        self.has_started = True

    def step(self, actions: int | NDArray[np.integer[Any]]) -> None:
        self.check_started("step")
        with self._lock:
            self._actions[...] = actions
            if lib.omino_env_step(*self._step, None):  # a refusal changes nothing, so ask why
                call(lib.omino_env_step, *self._step)

    def _new_large_arrays(self, rows: tuple[int, ...]) -> Arrays:
        return {
            name: (_sparse_zeros if is_sparse else np.empty)(rows + shape, dtype)
            for name, shape, dtype, is_sparse in self._large
        }

    def _describe(self, large: Arrays, first: int, count: int) -> Arrays:
        """The library writes these straight into our arrays."""
        self._addresses[:] = [ctypes.addressof(_first_byte(array)) for array in large.values()]
        call(lib.omino_env_describe, self._handle, first, count, self._addresses)
        return large

    def observe(self) -> Arrays:
        """New arrays."""
        with self._lock:
            arrays = {name: array.copy() for name, array in self._small.items()}
            if self._large:
                arrays |= self._describe(self._new_large_arrays((self.count,)), 0, self.count)
        return arrays

    def observe_game(self, index: int) -> Arrays:
        with self._lock:
            arrays = {name: array[index].copy() for name, array in self._small.items()}
            if self._large:
                arrays |= self._describe(self._new_large_arrays(()), index, 1)
        return arrays

    def observe_in_place(self) -> Arrays:
        """The same memory every time. It is not the library's, which builds on what it wrote."""
        if not self._reused:
            self._reused = self.observe()
        with self._lock:
            for name, array in self._small.items():
                self._reused[name][...] = array
            for name, _, _, is_sparse in self._large:
                if is_sparse:
                    self._reused[name][:, : self._reused_actions] = 0
            if self._large:
                self._describe(
                    {name: self._reused[name] for name, *_ in self._large}, 0, self.count
                )
            self._reused_actions = self._state.actions_in_use
        return {name: array.view() for name, array in self._reused.items()}

    def action_masks(self, games: int | slice) -> NDArray[np.bool_]:
        self.check_started("action_masks")
        return self._small["action_mask"][games].astype(bool)

    def _draw(self, index: int, kind: bytes) -> bytes:
        self.check_started("render")
        with self._lock:
            return call_for_bytes(lib.omino_env_render, self._handle, index, kind)

    def text(self, index: int, in_color: bool) -> str:
        return self._draw(index, b"ansi" if in_color else b"txt").decode()

    def pixels(self, index: int) -> NDArray[np.uint8]:
        _, size, _, pixels = self._draw(index, b"ppm").split(b"\n", 3)
        width, height = map(int, size.split())
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3).copy()

    def snapshot(self, index: int) -> bytes:
        write = functools.partial(lib.omino_env_snapshot_game, self._handle, index)
        with self._lock:
            state = ctypes.create_string_buffer(write(None, 0))
            write(state, len(state))
        return state.raw

    def restore(self, snapshots: bytes) -> None:
        """Takes one for each game, in a row."""
        with self._lock:
            call(lib.omino_env_restore, self._handle, snapshots, len(snapshots))
        self.has_started = True

    def __reduce__(self) -> tuple[type, tuple[object, ...], tuple[str, bytes, bool]]:
        games = b"".join(map(self.snapshot, range(self.count)))
        return Batch, self._arguments, (VERSION, games, self.has_started)

    def __setstate__(self, state: tuple[str, bytes, bool]) -> None:
        version, games, has_started = state
        if version != VERSION:
            raise ValueError(f"omino {VERSION} cannot load an environment of omino {version}")
        self.restore(games)
        self.has_started = has_started
