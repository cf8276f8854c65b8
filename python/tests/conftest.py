import json
import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the omino command with --json, to compare the package with."""

    def run(*arguments):
        words = [os.environ["OMINO"], *map(str, arguments), "--json"]
        return json.loads(subprocess.check_output(words))

    return run
