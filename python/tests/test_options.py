"""Each function has the options of its command, as --help prints them from the command's table."""

import inspect
import json
import os
import re
import subprocess

import pytest

import omino

SAVE = {"output": omino.Tiling.save, "parts": omino.Tiling.save_parts}

# For each command: where its options are keywords, and what stands for the others.
JOBS = {
    "tile": ([omino.tile, omino.Tiling.save], SAVE),
    "pack": ([omino.pack, omino.Packing.save], SAVE),
    "mosaic": ([omino.mosaic, omino.Mosaic.save], SAVE),
    "check": ([omino.check, omino.Check.save], SAVE),
    "gen": (
        [omino.gen, omino.Generated.save],
        {
            "output": omino.Generated.save,
            "solution": omino.Tiling.save,
            "inventory": omino.Generated.save_inventory,
        },
    ),
    "count": (
        [omino.count, omino.Tiling.save],
        {"list": omino.tilings, "output": omino.Tiling.save},
    ),
    "tower": ([omino.tower], {}),
    "pc": ([omino.perfect_clears], {"output": omino.PerfectClears.save_table}),
    "cover": ([omino.cover], {"output": omino.Cover.save_table}),
    "fumen": ([omino.fumen.decode, omino.fumen.encode], {}),
    "eval": ([omino.evaluate], {"output": omino.Evaluation.each_game}),
    "suggest": ([omino.suggest], {}),
    "tune": ([omino.tune], {"output": omino.Tuning.save, "curve": omino.Tuning.save}),
    "perft": ([omino.perft], {}),
    "rules": ([omino.rules], {"output": json.dump}),
}

# These say only what a terminal shows. Solutions always have their fumens.
EVERYWHERE = {"json", "quiet", "help"}
FOR_TERMINALS = {"tower": {"show", "show-rows"}, "pc": {"fumen"}, "cover": {"fumen"}}

# Games at a terminal, or between processes.
NO_FUNCTION = {"play", "bot", "match"}


def ask(*words):
    return subprocess.check_output([os.environ["OMINO"], *words], text=True)


def options_of(command):
    return set(re.findall(r"^  (?:-\w,|   ) --([a-z-]+)", ask(command, "--help"), re.MULTILINE))


def keywords_of(function):
    return inspect.signature(function).parameters


def has_keyword(keywords, option):
    """--no-flip is flip=False, where that is true by default. Python has reserved `from`."""
    name = "from_" if option == "from" else option.replace("-", "_")
    switch = keywords.get(name.removeprefix("no_"))
    return name in keywords or (switch is not None and switch.default is True)


def test_every_command_is_accounted_for():
    commands = re.search(r"'help '\*\) words='(.*?)'", ask("--completion"))[1].split()
    assert set(commands) == JOBS.keys() | NO_FUNCTION


@pytest.mark.parametrize("command", JOBS)
def test_the_function_has_the_options_of_the_command(command):
    functions, stand_ins = JOBS[command]
    keywords = {name: it for function in functions for name, it in keywords_of(function).items()}
    lacking = {option for option in options_of(command) if not has_keyword(keywords, option)}
    assert lacking == stand_ins.keys() | FOR_TERMINALS.get(command, set()) | EVERYWHERE


def test_the_other_counts_lack_only_what_does_not_apply():
    counted = keywords_of(omino.count).keys()
    assert counted - keywords_of(omino.tilings).keys() == {"method", "threads"}
    assert counted - keywords_of(omino.count_boards).keys() == {
        "invert",
        "threshold",
        "resize",
        "start",
    }
