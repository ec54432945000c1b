import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from guesswho import match
from guesswho.errors import BotError
from tests.made_boards import random_flags

SMALL = random_flags(1, 3, 2, 0.5)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("guesswho.api.watchdog._MIN_SECONDS_FOR_A_MOVE", 0.05)
    monkeypatch.setattr("guesswho.api.watchdog._SECONDS_BETWEEN_CHECKS", 0.02)
    monkeypatch.setattr("guesswho.solver.budget.GRACE", 60)


def looping(view):
    while True:
        with suppress(Exception):
            view.questions()


def sleeping(view):
    time.sleep(600)


def test_a_bot_that_loops_is_stopped_and_named():
    with pytest.raises(BotError, match=r"looping did not answer.*test_watchdog.py, line.*<View"):
        match("entropy", looping, SMALL, seconds=0)


@pytest.mark.skipif(sys.platform == "win32", reason="a blocking call is woken by a signal")
def test_a_bot_that_blocks_is_stopped():
    with pytest.raises(BotError, match="sleeping did not answer"):
        match(sleeping, "entropy", SMALL, seconds=0)
    assert signal.getsignal(signal.SIGURG) == signal.SIG_DFL


def test_a_bot_is_stopped_on_any_thread():
    with ThreadPoolExecutor() as pool, pytest.raises(BotError, match="did not answer"):
        pool.submit(match, looping, "entropy", SMALL, seconds=0).result()


def test_a_slow_move_is_allowed_while_there_is_time():
    pauses = [0.2]

    def slow(view):
        time.sleep(pauses.pop() if pauses else 0)
        return f"name={view.candidates[0]}"

    assert match(slow, "entropy", SMALL).overall.proven


@pytest.mark.parametrize("words", [["match", "entropy"], ["exploit"]])
def test_one_ctrl_c_stops_a_command_whose_bot_loops(run, tmp_path, words):
    path = tmp_path / "loop.py"
    path.write_text(
        "import signal\n"
        "def policy(view):\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "    while True:\n"
        "        pass\n"
    )
    result = run(*words, path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "loop.py did not answer in time" in result.stderr
