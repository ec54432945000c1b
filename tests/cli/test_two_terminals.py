"""`host` and `join` as real processes, each on a terminal of its own, over loopback."""

import os
import re
import select
import shlex
import subprocess
import sys
from pathlib import Path
from time import monotonic

import pytest

from guesswho.game.saved_games import load_game
from guesswho.game.state import Seat

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


class Terminal:
    def __init__(self, home, words, everyone):
        self.keyboard, screen = os.openpty()
        size = {"COLUMNS": "100", "LINES": "30", "TERM": "xterm-256color"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "guesswho", *words, "--text-cards"],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            cwd=Path(__file__).parents[2],
            env=os.environ | size | {"GUESSWHO_HOME": str(home), "TEXTUAL_ANIMATIONS": "none"},
        )
        os.close(screen)
        self.everyone, self.output, self.is_open = everyone, b"", True

    def read(self):
        """From every terminal, since a process stops when its output is left unread."""
        still_open = {each.keyboard: each for each in self.everyone if each.is_open}
        for keyboard in select.select(list(still_open), [], [], 0.05)[0]:
            try:
                more = os.read(keyboard, 1 << 16)
            except OSError:
                more = b""
            still_open[keyboard].output += more
            still_open[keyboard].is_open = bool(more)

    def sees(self, pattern):
        """Wait for words that are drawn after the last key."""
        deadline = monotonic() + 60
        while not (found := re.search(pattern, self.text)):
            assert self.is_open, self.text[-2000:]
            assert monotonic() < deadline, self.text[-2000:]
            self.read()
        return found[0]

    @property
    def text(self):
        return _ESCAPES.sub("", self.output.decode(errors="replace"))

    def press(self, keys):
        self.output = b""
        os.write(self.keyboard, keys.encode())

    def ask(self, words):
        self.sees("Your turn")
        self.press(f"{words}\r")

    def quit(self):
        self.press("q")
        deadline = monotonic() + 60
        while self.is_open and monotonic() < deadline:
            self.read()
        assert self.process.wait(10) == 0
        assert "Traceback" not in self.text
        assert "Warning" not in self.text


@pytest.fixture
def start(tmp_path):
    terminals = []

    def terminal(home, *words):
        terminals.append(Terminal(tmp_path / home, words, terminals))
        return terminals[-1]

    yield terminal
    for each in terminals:
        each.process.kill()
        each.process.wait()
        os.close(each.keyboard)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_whole_match_outlives_a_killed_host(start, tmp_path):
    terms = "--first-to 2 --rules casual --vocabulary any --secret Maria --name [b]Ann"
    host = start("ann", "host", "--listen", "127.0.0.1", *terms.split())
    _, *command = shlex.split(host.sees(r"guesswho join \S+ --code \S{14}"))
    guest = start("bob", *command, "--name", "Bob")
    guest.sees(r"Bob against \[b\]Ann")
    guest.sees("Choose your secret card")
    guest.press("\r")  # Alex
    host.ask("hat")
    guest.sees(r"asked: hat\? No")

    host.process.kill()
    guest.sees("Ann is away")
    host = start("ann", "host", "--resume")
    guest.sees("is back")
    guest.ask("glasses")
    host.ask("Tom")
    guest.ask("Maria")
    guest.sees("You win!")
    host.sees("Bob wins!")

    for each in (host, guest):
        each.press("\r")
    for each in (host, guest):
        each.sees("Choose your secret card")
    for each in (host, guest):
        each.press("\r")
    guest.ask("Alex")
    guest.sees("You win the match!")
    host.sees("Bob wins the match!")
    guest.quit()
    host.quit()

    for home in ("ann", "bob"):
        games = map(load_game, (tmp_path / home / "games").glob("*.json"))
        played = sorted((game.round.number, len(game.turns), game.winner) for game in games)
        assert played == [(1, 4, Seat.TWO), (2, 1, Seat.TWO)]


def test_by_default_a_host_listens_everywhere_on_any_free_port(run, monkeypatch):
    asked = []

    def create_server(place, **_):
        asked.append(place)
        raise PermissionError(13, "")

    monkeypatch.setattr("guesswho.cli.commands.host.require_terminal", lambda _: None)
    monkeypatch.setattr("socket.create_server", create_server)
    assert "permission denied" in run("host").stderr
    assert asked == [("0.0.0.0", 0)]


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("host --listen 127.0.0.1", 1, "needs a terminal"),
        ("host --resume", 1, "no unfinished hosted game"),
        ("host --resume --name Ann", 2, "leave out --name"),
        ("host --name ''", 2, "A name has"),
        ("join 127.0.0.1 --code c", 1, "no port"),
        ("join 127.0.0.1:1 --code ''", 1, "A code has"),
    ],
)
def test_refusals_name_their_cause(run, words, code, cause):
    result = run(*shlex.split(words))
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
