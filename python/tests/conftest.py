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
        return json.loads(subprocess.check_output(words))

    return run
