"""What a script depends on: the commands, their flags, and the names and types of JSON fields."""

import json
import os
import pty
import re
import shlex
import subprocess

from release.pins import assert_pinned
from support.command import DATA, OMINO, CommandTest

PICTURE = shlex.quote(str(DATA / "format" / "flag.png"))
BOT = shlex.quote(shlex.join([OMINO, "bot", "--nodes", "50", "--threads", "1"]))

# Between them, these give each field a value. Some read what an earlier one wrote.
RUNS = f"""
tile 5x5 --forbid O --work 1e4 --time 600 -o tiling.csv
tile {PICTURE} --colors 2 --pieces 1x1 --resize 4 -o mosaic.json
tile {PICTURE} --invert --threshold 100 --work 1e4 -o silhouette.csv
check 5x5 tiling.csv --forbid O
check 5x5 tiling.csv --pieces O
check {PICTURE} mosaic.json --colors 2 --pieces 1x1 --resize 4
check {PICTURE} silhouette.csv --invert --threshold 100
gen 6x6 --density 0.5 --forbid O -o target.txt
count 4x4 --unique --list 1 --forbid O
count 3x3
tower --jets <>> --show --pieces rocks.txt
suggest --rules guideline --agent dt10 --queue TIO --hold S --board ####...###
suggest --rules tetrix --queue TI
eval --rules simple --size 6x6 --games 3 --agent dt10 --agent bcts
eval --rules guideline --agent dt10 --agent bcts --queue-file queue.txt
tune --rules simple --size 6x6 --generations 1 -o weights.json
tune --rules guideline --objective attack --generations 1 --max-pieces 5 --nodes 50 -o weights.json
match {BOT} false --games 1 --max-pieces 3 --think 0
pc ######..../######.... --lines 2 --queue *p2 --hold O --fumen
pc ######..../######.... --lines 2 --queue O*p2 --minimal --save T
pc ######..../######.... --lines 2 --queue *p3 --preview 1
cover v115@vhBVQJJkB --queue *p2 --hold T --mirror
fumen v115@vhBVQJJkB
fumen v115@vhBVQJJkB --page 1
perft T --board ####...###
""".strip().splitlines()

JSON_TYPES = {str: "string", bool: "boolean", int: "number", float: "number"}


def fields(path, value):
    """Null shows no type, and an object shows through its fields."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from fields(f"{path}.{name}", item)
    elif isinstance(value, list) and value:
        for item in value:
            yield from fields(f"{path}[]", item)
    elif value not in (None, []):
        yield f"{path}: {JSON_TYPES[type(value)]}"


def read_until(screen, pattern):
    shown = b""
    while not (found := re.search(pattern, shown)):
        shown += os.read(screen, 4096)
    return found[0]


class Commands(CommandTest):
    def flags(self):
        for command in re.findall(r"^  ([a-z]+)  ", self.omino("--help").stdout, re.MULTILINE):
            text = self.omino(command, "--help").stdout
            for short, flag, value in re.findall(r"^  (?:(-\w), |    )(--\S+)( \S)?", text, re.M):
                for name in filter(None, (short, flag)):
                    yield f"{command} {name}{' VALUE' if value else ''}"

    def result_of_play(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        environment = os.environ | {"TERM": "xterm", "LINES": "30", "COLUMNS": "100"}
        with subprocess.Popen([OMINO, "play", "--json"], env=environment, **streams):
            os.close(terminal)
            read_until(keyboard, rb"quit")
            os.write(keyboard, b"q")
            return json.loads(read_until(keyboard, rb'\{"version".*\}'))

    def json_fields(self):
        self.write("rocks.txt", "##\n")
        self.write("queue.txt", "TISZ\n")
        for run in map(shlex.split, RUNS):
            result = self.omino(*run, "--json", status=None)
            self.assertIn(result.returncode, (0, 1), result.stderr)
            yield from fields(f"{run[0]} --json ", json.loads(result.stdout))
        yield from fields("play --json ", self.result_of_play())

    def test_flags_and_fields_are_those_that_are_pinned(self):
        assert_pinned("commands.txt", [*self.flags(), *self.json_fields()])
