from dataclasses import replace

import pytest

from guesswho.board.load import load_board
from guesswho.game.history import progress
from guesswho.game.history.archive import Archive
from guesswho.game.state import GameState, MatchRound, Player, Setup, you_against
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Guess

BOARD = load_board()
WILD_GUESS = pytest.approx(5 / 9 - 1 / 24, abs=1e-6)


def game(players, guess=None):
    start = GameState(Setup(BOARD, players), MatchRound(), (0, 5))
    return start if guess is None else start.after(Guess(guess))


def test_the_record_counts_each_opponent_and_two_friends_whoever_starts(store):
    ann, bob, bot = Player("Ann"), Player("Bob"), you_against("entropy")
    for each in (
        *(game(bot, 5), game(bot, 4), game(bot, 4), game(bot)),
        *(game((ann, bob), 5), game((bob, Player("ann")), 5), game((bob, ann), 4)),
        game((Player("entropy", is_remote=True), ann), 4),
    ):
        store(each)
    assert progress.scores(Archive()) == [
        ("you", "entropy", False, 1, 0, 0),
        ("Ann", "Bob", False, 2, 1, 0),
        ("you", "entropy", True, 1, 2, 1),
    ]


def test_grades_are_kept_and_make_a_trend_for_each_person(store):
    bot = you_against("entropy")
    store(replace(game(bot), round=MatchRound(2)).after(Guess(0)))  # only the computer moves
    store(game(bot, 5))
    store(game((Player("Ann"), Player("Bob")), 4))
    store(game(bot))
    archive = Archive()
    assert not list(progress.grade(archive, Budget(0), Adviser()))
    assert len(list(progress.grade(archive, Budget(), Adviser()))) == 3
    archive.save_index()
    assert not progress.ungraded(Archive())
    assert progress.trends(Archive()) == {
        "you": ([0, WILD_GUESS], True),
        "Ann": ([WILD_GUESS], True),
        "Bob": ([0], True),
    }
