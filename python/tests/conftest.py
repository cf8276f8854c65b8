import json
import os
import subprocess

import pytest


def pytest_sessionfinish(session):
    results = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if "OMINO_NO_SKIPS" in os.environ and "skipped" in results:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the omino command with --json, to compare the package with."""

    def run(*arguments):
        words = [os.environ["OMINO"], *map(str, arguments), "--json"]
        done = subprocess.run(words, stdout=subprocess.PIPE)
        assert done.returncode in (0, 1, 3)  # yes, no or undecided
        return json.loads(done.stdout)

    return run
