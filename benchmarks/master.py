"""The player master: `python benchmarks/master.py [plan] [moves] [classic] [boards]`.

Times are CPU times. Run `plan` first or alone: its memory is the peak of the process.
"""

import sys
from itertools import product
from random import Random
from statistics import median
from time import process_time

from measuring import peak_megabytes
from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import built_in_bot
from guesswho.game.exploitability import (
    best_response_lower_bound,
    best_response_to,
    measure_exploitability,
)
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.rules import Rules
from guesswho.solver.budget import Budget

GAMES = 100
TRAITS = (VocabularyKind.SINGLE, VocabularyKind.PAIRS)
MASTER = built_in_bot("master")


def plan():
    import numpy  # noqa: F401  its import is no part of the plan

    for rules, vocabulary_kind in product(Rules, TRAITS):
        start = process_time()
        MASTER.prepare(Vocabulary(load_board(), vocabulary_kind), rules, Budget())
        seconds = process_time() - start
        print(
            f"plan, {vocabulary_kind}, {rules}: {seconds:.2f} s, {peak_megabytes():.0f} MB",
            flush=True,
        )


def moves():
    """Against the random player, who strays the furthest, with one deck and with two."""
    board, random, stray = load_board(), Random(1), built_in_bot("random")
    for rules, vocabulary_kind in product(Rules, VocabularyKind):
        times = []
        for seed in range(GAMES):
            setup = Setup(
                board,
                rules=rules,
                vocabulary_kind=vocabulary_kind,
                one_deck=bool(seed % 2),
                seed=seed,
            )
            MASTER.prepare(setup.vocabulary, rules, Budget())
            game = GameState.deal(setup, MatchRound(random.choice([1, 2])))
            while not game.winner:
                bot, start = MASTER if game.to_move.value else stray, process_time()
                move = bot.policy(game.position(game.to_move), Budget()).draw(game.move_random)
                times += [1000 * (process_time() - start)] * (bot is MASTER)
                game = game.after(move)
        print(
            f"moves, {vocabulary_kind}, {rules}: "
            f"median {median(times):.2f} ms, slowest {max(times):.0f} ms",
            flush=True,
        )


def conceded(player, vocabulary, rules):
    response = best_response_to(built_in_bot(player), vocabulary, rules, Budget(120))
    return [measure_exploitability(response, moving_first).chosen for moving_first in (True, False)]


def compared(name, vocabulary, rules, players):
    """Print how often a best response wins with a chosen card, moving first and second."""
    rows = {player: conceded(player, vocabulary, rules) for player in players}
    rows["lower bound"] = best_response_lower_bound(vocabulary, rules, Budget(20))
    shown = (
        f"{label} "
        + " / ".join(f"{'' if proven else '~'}{float(value):.1%}" for value, proven in row)
        for label, row in rows.items()
    )
    print(f"{name}, {vocabulary.vocabulary_kind}, {rules}:", *shown, sep="  ", flush=True)


def classic():
    for rules, vocabulary_kind in product(Rules, VocabularyKind):
        compared("classic", Vocabulary(load_board(), vocabulary_kind), rules, ["optimal", "master"])


def boards():
    """None of these played a part in choosing the plan's constants."""
    named = {"2018": load_board("2018")}
    for cards, traits, density in ((24, 16, 0.3), (24, 20, 0.2), (24, 8, 0.4), (30, 16, 0.3)):
        named[f"{cards} × {traits} at {density}"] = random_board(cards, traits, density, seed=7)
    for (name, board), vocabulary_kind in product(named.items(), TRAITS):
        compared(name, Vocabulary(board, vocabulary_kind), Rules.OFFICIAL, ["master"])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plan, moves, classic, boards)}
    for name in sys.argv[1:] or parts:
        parts[name]()
