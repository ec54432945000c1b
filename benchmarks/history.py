"""How long `history`, `play --resume` and `review` take to open, with 3,000 games stored.

Each is a new process on a pseudo-terminal, timed until the words that we wait for are drawn.
"""

import compileall
import fcntl
import os
import pty
import resource
import struct
import subprocess
import sys
import tempfile
import termios
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import guesswho
from guesswho.board.load import load_board
from guesswho.game.bots import built_in_bot
from guesswho.game.saved_games import save_game
from guesswho.game.state import GameState, MatchRound, Setup, you_against
from guesswho.rules import Rules
from guesswho.solver.budget import UNLIMITED

GAMES, RUNS = 3000, 3
COMMANDS = {
    "history": b"3,000 games",
    "history --plain": b"The record",
    "history --json": b'"ungraded"',
    "play --resume": b"Guess",
    "review": b"At the end",
}


def store_games(folder):
    """All differ, and a third are races. Only the oldest is unfinished, so resume sees them all."""
    board, random = load_board(), Random(1)
    bots = [built_in_bot("entropy"), built_in_bot("gambler"), built_in_bot("random")]
    for seed in range(GAMES):
        setup = Setup(board, you_against(bots[seed % 2].name), random.choice([*Rules]), seed=seed)
        game = GameState.deal(setup, MatchRound())
        while not game.winner:
            (bot,) = random.choices(bots, (4, 4, 1))
            game = game.after(bot.policy(game.position(game.to_move), UNLIMITED).draw(random))
        path = save_game(game if seed else game.until(2), folder / f"{seed}.json")
        os.utime(path, (1e9 + seed, 1e9 + seed))


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_until(command, words):
    """On the clock, and of CPU."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    start, cpu, seen = perf_counter(), children_cpu(), b""
    call = [sys.executable, "-m", "guesswho", *command.split()]
    with subprocess.Popen(call, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        while words not in seen:
            seen = seen[-len(words) :] + os.read(ours, 1 << 16)
        wall = perf_counter() - start
        process.kill()
    os.close(ours)
    return wall, children_cpu() - cpu


def report(home):
    def cold(command, words):
        (home / "index.json").unlink(missing_ok=True)
        return seconds_until(command, words)

    def figures(measure, command, words):
        wall, cpu = map(median, zip(*(measure(command, words) for _ in range(RUNS)), strict=True))
        return f"{wall:>10.2f} ({cpu:.2f})"

    firsts = {command: figures(cold, command, words) for command, words in COMMANDS.items()}
    grade_all = [sys.executable, "-m", "guesswho", "history", "--seconds", "600"]
    subprocess.run(grade_all, stdout=subprocess.DEVNULL, check=True)
    print(f"{'seconds (CPU)':<16}{'with no index':>17}{'with it':>17}")
    for command, words in COMMANDS.items():
        print(f"{command:<16}{firsts[command]}{figures(seconds_until, command, words)}")


if __name__ == "__main__":
    compileall.compile_dir(Path(guesswho.__file__).parent, quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GUESSWHO_HOME"] = folder
        store_games(Path(folder, "games"))
        report(Path(folder))
