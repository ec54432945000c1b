import json
from itertools import count
from time import monotonic

import pytest
from click.testing import CliRunner
from hypothesis import settings

from guesswho.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Keep saved games and settings out of the real user's folders."""
    folder = tmp_path / "user"
    monkeypatch.setenv("GUESSWHO_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def terminal_size(monkeypatch):
    """Wrap printed text at the same width, whichever terminal the tests run in."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """A search's time passes only as it looks at the clock, however busy the machine is."""
    monkeypatch.setattr("guesswho.solver.budget.monotonic", count(monotonic(), 5e-5).__next__)


@pytest.fixture
def run():
    """Call the command line; the result has exit_code, stdout and stderr."""
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def run_json(run):
    def call(*words):
        result = run(*words, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return call
