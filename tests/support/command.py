"""Runs the omino command as a user would, in a scratch folder."""

import contextlib
import csv
import json
import os
import pty
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

OMINO = os.environ["OMINO"]
DATA = Path(__file__).resolve().parent.parent / "data"
TERMINAL = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLORTERM": ""}


def read_cases(name):
    """The rows of a table in tests/data."""
    lines = (DATA / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def omino(self, *arguments, status=0, stdin="", env=None, prepare=None):
        """`status` None takes any. `prepare` runs in the new process, before the command."""
        result = subprocess.run(
            [OMINO, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            env=os.environ | (env or {}),
            preexec_fn=prepare,
        )
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start_on_terminal(self, *arguments, columns=80, env=None):
        """Gives the process, and the file that its screen can be read from."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        termios.tcsetwinsize(terminal, (24, columns))
        process = subprocess.Popen(
            [OMINO, *arguments],
            cwd=self.folder,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | TERMINAL | (env or {}),
        )
        os.close(terminal)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process, screen

    def read_screen(self, screen):
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the terminal has closed
            while more := os.read(screen, 4096):
                shown += more
        return shown.decode()

    def json(self, *arguments, **options):
        return json.loads(self.omino(*arguments, "--json", **options).stdout)

    def assert_refused(self, words, *arguments, **options):
        """Exit status 2, nothing on stdout, and one line on stderr that contains `words`."""
        result = self.omino(*arguments, status=2, **options)
        self.assertEqual(result.stdout, "")
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)
