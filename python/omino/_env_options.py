"""What the environments and their resets are given, as the library takes it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from omino._arguments import (
    UINT64_MAX,
    NameOrPath,
    Rules,
    Size,
    c_string,
    flag,
    game_options,
    optional_string,
    whole,
    wrong_type,
)
from omino._games import warn_of_notes
from omino._names import RULES
from omino._pages import board_text
from omino._rules import rules
from omino._structs import EnvOptions, EpisodeOptions, GameOptions


def _is_built_in(name: Rules) -> bool:
    return isinstance(name, str) and name in RULES


@dataclass(frozen=True)
class Settings:
    """The options that every environment takes. Its subclasses add their own."""

    rules: Rules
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
        settings = cls(**options | {"board": board_text(options.get("board"))})
        if settings.kicks is not None or not _is_built_in(settings.rules):
            # A copy or a pickle must not depend on a file or a dict that may have changed.
            settings = replace(
                settings, rules=rules(settings.rules, kicks=settings.kicks), kicks=None
            )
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
    rules: Rules = "simple"
    afterstates: bool = True
    tucks: int | None = None

    def for_env(self) -> EnvOptions:
        options = super().for_env()
        options.afterstates = flag("afterstates", self.afterstates)
        options.tucks = -1 if self.tucks is None else whole("tucks", self.tucks)
        return options


@dataclass(frozen=True)
class KeysSettings(Settings):
    rules: Rules = "guideline"
    gravity: int = 4

    def for_env(self) -> EnvOptions:
        options = super().for_env()
        options.by_keys = True
        options.gravity = whole("gravity", self.gravity, most=255)
        return options


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole("seed", seed, most=None)


def library_seed(seed: int) -> int:
    """One of up to 64 bits deals what the command's does. A longer one is hashed."""
    if seed <= UINT64_MAX:
        return seed
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


def episode_options(options: Mapping[str, Any] | None, *others: str) -> EpisodeOptions | None:
    """The position that the `options` of reset() ask for, if any. The caller reads the `others`."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise wrong_type("options", "a dict", options)
    names = ["board", "queue", "hold", *others]
    for unknown in options.keys() - names:
        raise ValueError(f"reset() has no option {unknown!r}; they are {', '.join(names)}")
    return EpisodeOptions(
        board=optional_string("board", board_text(options.get("board"))),
        queue=optional_string("queue", options.get("queue")),
        hold=optional_string("hold", options.get("hold")),
    )
