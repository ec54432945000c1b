"""The questioner when answers may be wrong.

`python benchmarks/mistakes.py [random] [one_wrong] [boxed] [ranking]`
"""

import sys
import tracemalloc
from itertools import product
from random import Random
from statistics import mean, median
from time import process_time

from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.board.question import TraitTest
from guesswho.board.sets import contains
from guesswho.board.vocabulary import VocabularyKind
from guesswho.solver.belief import Belief

RATE = 0.1


def play(known, secret, is_wrong):
    """Whether the first guess is right, and the number of questions before it."""
    while best := known.best():
        known = known.update(
            best.question, contains(best.yes, secret) != is_wrong(len(known.answers))
        )
    return bool(known.candidates) and known.likeliest == secret, len(known.answers)


def at_random(start, games, seed):
    draw = Random(seed)
    secrets = (game % len(start.board) for game in range(games))
    return [play(start, secret, lambda _: draw.random() < RATE) for secret in secrets]


def report(title, games):
    right, questions = sum(won for won, _ in games), mean(asked for _, asked in games)
    print(f"{title}: {right} of {len(games)} ({right / len(games):.1%}), {questions:.2f} questions")


def random():
    for rate in (RATE, 0):
        games = []
        for seed in range(10):
            start = Belief(random_board(150, 60, 0.3, seed), VocabularyKind.SINGLE, mistakes=rate)
            games += at_random(start, 300, seed)
        report(f"random 150 × 60, one answer in ten wrong, --mistakes {rate}", games)


def one_wrong():
    for rate in (RATE, 0):
        start = Belief(load_board("2018"), VocabularyKind.SINGLE, mistakes=rate)
        games = [play(start, who, turn.__eq__) for who, turn in product(range(24), range(4))]
        report(f"2018, one of the first four answers wrong, --mistakes {rate}", games)


def boxed():
    for name, vocabulary_kind in product(("classic", "2018", "animals"), VocabularyKind):
        start = Belief(load_board(name), vocabulary_kind, mistakes=RATE)
        report(f"{name}, {vocabulary_kind}, one answer in ten wrong", at_random(start, 600, seed=1))


def ranking():
    """From nothing but the board and ten answers, as `suggest` starts."""

    def seconds_to_rank(board, vocabulary_kind):
        start, known = process_time(), Belief(board, vocabulary_kind, mistakes=RATE)
        for trait in board.traits[:10]:
            known = known.update(TraitTest(trait.name), trait.values[0])
        known.ranking(5)
        return process_time() - start

    for cards in (1_000, 10_000):
        board = random_board(cards, 100, 0.3)
        for vocabulary_kind in (VocabularyKind.SINGLE, VocabularyKind.PAIRS):
            seconds = median(seconds_to_rank(board, vocabulary_kind) for _ in range(5))
            tracemalloc.start()
            seconds_to_rank(board, vocabulary_kind)
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            print(
                f"ranking {vocabulary_kind}, {cards:,} × 100: "
                f"{1000 * seconds:.0f} ms, {peak / 1e3:.0f} kB"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (random, one_wrong, boxed, ranking)}
    for name in sys.argv[1:] or parts:
        parts[name]()
