"""The application in a real terminal, and keys that come faster than it can draw."""

import os
import signal
import subprocess
import sys
from select import select

import pytest

from guesswho.tui.screens.home import HomeScreen

termios = pytest.importorskip("termios")
PLAY = [sys.executable, "-m", "guesswho", "play"]
LEAVE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def terminal():
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def read_until(ours, words):
    seen = b""
    while words not in seen:
        assert select([ours], [], [], 60)[0], seen
        seen += os.read(ours, 1 << 16)


def test_sigterm_restores_the_terminal(terminal):
    ours, theirs = terminal
    before = termios.tcgetattr(theirs)
    with subprocess.Popen(PLAY, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            read_until(ours, b"Alex")
            assert termios.tcgetattr(theirs) != before
        finally:
            process.terminate()
        read_until(ours, LEAVE_SCREEN)
    assert process.returncode == 128 + signal.SIGTERM
    assert termios.tcgetattr(theirs) == before


def test_with_the_error_output_redirected_the_terminal_is_told_why(terminal):
    ours, theirs = terminal
    result = subprocess.run(PLAY, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, check=False)
    read_until(ours, b"error output, which is redirected")
    assert result.returncode == 1


def test_each_key_of_a_burst_meets_the_screen_that_the_last_one_left(drive):
    @drive(HomeScreen)
    async def _(you):
        await you.burst("p", "f7", "pagedown", "/", *"hat", "enter")
        assert str(you.screen.referee.game.turns[0].move.question) == "hat"
