"""Whether commands keep to `--seconds` on hard boards: `python benchmarks/on_time.py`.

Name boards or commands after it to run only those. Each figure is the wall time of a real command,
from the moment that it has loaded its board or game. The promise is the budget and a second more,
and a second from Ctrl-C. `tree` finishes its greedy strategy, however long that takes.
"""

import json
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from random_boards import HARD_BOARDS

from guesswho.board.export import export_board
from guesswho.board.serialisation import board_to_data
from guesswho.board.sets import first_member
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game import exploitability, match
from guesswho.solver.duel.mixed.master import MAX_PLANNED
from guesswho.solver.greedy import best_split

SECONDS = 1
MOST_ROUNDS = 200  # of the game to review
COMMANDS = {
    "optimal": ["suggest", "--strategy", "optimal"],
    "duel": ["suggest", "--duel"],
    "tree": ["tree", "--strategy", "optimal"],
    "match": ["match", "optimal", "entropy"],
    "random": ["match", "random", "entropy"],
    "master": ["match", "master", "gambler"],
    "exploit": ["exploit", "random"],
}
# These get only the first rows of a board: as many as they take, or as master plans for.
MOST_ROWS = {
    "match": match.MAX_CHARACTERS_FOR_OPTIMAL,
    "random": match.MAX_CHARACTERS,
    "master": MAX_PLANNED,
    "exploit": exploitability.MAX_CHARACTERS,
}
# The command line, which also says when it has built its board.
ANNOUNCING = """
import runpy, sys
from guesswho.board.vocabulary import Vocabulary
build = Vocabulary.__init__
def announce(*arguments, **keywords):
    Vocabulary.__init__ = build
    print("loaded", file=sys.stderr, flush=True)
    build(*arguments, **keywords)
Vocabulary.__init__ = announce
runpy.run_module("guesswho", run_name="__main__")
"""


def seconds_taken(arguments, seconds, interrupt=False):
    command = [sys.executable, "-c", ANNOUNCING, *arguments, "--json", "--seconds", str(seconds)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        if b"loaded\n" not in process.stderr:
            raise SystemExit(f"guesswho {arguments} failed")
        if interrupt:
            sleep(SECONDS)
            process.send_signal(signal.SIGINT)
        start = perf_counter()
        try:
            _, errors = process.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            process.kill()
            return float("inf")
        assert b"Traceback" not in errors and (interrupt or not process.returncode), errors
        return perf_counter() - start


def long_game(board):
    """Both players halve, and both are always left with the larger side."""
    vocabulary, left, moves = Vocabulary(board, VocabularyKind.PAIRS), board.everyone, []
    while len(moves) < 2 * MOST_ROUNDS and (split := best_split(vocabulary, left)):
        answer = split.sizes[0] > split.sizes[1]
        left = split.side(answer)
        for player in ("you", "computer"):
            moves.append({"player": player, "ask": str(split.question), "answer": answer})
    return {
        "format": "guesswho game",
        "version": 1,
        "opponent": "entropy",
        "rules": "official",
        "vocabulary": "pairs",
        "one_deck": False,
        "first_to": 1,
        "seed": 0,
        "round": 1,
        "score": {"you": 0, "computer": 0},
        "secrets": dict.fromkeys(("you", "computer"), board.names[first_member(left)]),
        "moves": moves,
        "board": board_to_data(board),
    }


def first_rows(board, rows):
    traits = tuple(replace(trait, values=trait.values[:rows]) for trait in board.traits)
    return replace(board, names=board.names[:rows], traits=traits)


def measure(name, labels, folder):
    board, table, game = HARD_BOARDS[name](), folder / "board.csv", folder / "game.json"
    for label in labels or [*COMMANDS, "review"]:
        if label == "review":
            game.write_text(json.dumps(long_game(board)))
            arguments = ["review", str(game)]
        else:
            export_board(first_rows(board, MOST_ROWS.get(label)), table)
            arguments = [*COMMANDS[label], "--board", str(table)]
        print(
            f"{name}, {label}: {seconds_taken(arguments, SECONDS):.2f} s of {SECONDS}; "
            f"{seconds_taken(arguments, 60, interrupt=True):.2f} s after Ctrl-C",
            flush=True,
        )


if __name__ == "__main__":
    labels = [word for word in sys.argv[1:] if word not in HARD_BOARDS]
    for name in [word for word in sys.argv[1:] if word in HARD_BOARDS] or HARD_BOARDS:
        with TemporaryDirectory() as folder:
            measure(name, labels, Path(folder))
