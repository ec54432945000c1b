from fractions import Fraction
from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.review import review_game
from guesswho.game.state import GameState, MatchRound, Player, Seat, Setup, you_against
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, legal_moves

BOARD = load_board()


def reviewed(game, seconds=float("inf")):
    return review_game(game, Budget(seconds))


def test_a_lucky_guess_is_still_a_blunder():
    (move,) = reviewed(GameState(Setup(BOARD), MatchRound(), (0, 5)).after(Guess(5))).moves
    assert move.chance_lost == Fraction(5, 9) - Fraction(1, 24)
    assert (move.grade, move.luck, move.proven) == ("blunder", Fraction(23, 24), True)
    assert move.better.sizes in [(12, 12), (11, 13), (13, 11)]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
def test_skill_and_luck_add_up_to_the_result(rules, vocabulary_kind):
    game, random = (
        GameState.deal(Setup(BOARD, rules=rules, vocabulary_kind=vocabulary_kind), MatchRound(2)),
        Random(rules),
    )
    while not game.winner:
        game = game.after(random.choice(legal_moves(game.position(game.to_move).mine, rules)))
    review = reviewed(game)
    skill = review.total_chance_lost(Seat.TWO) - review.total_chance_lost(Seat.ONE)
    assert review.proven
    assert review.chances(Seat.ONE)[0] + skill + review.luck(Seat.ONE) == (game.winner is Seat.ONE)
    assert all((move.chance_lost > 0) == bool(move.better) for move in review.moves)


def test_one_deck_and_no_time_both_give_estimates():
    assert not reviewed(
        GameState(Setup(BOARD, one_deck=True), MatchRound(), (0, 5)).after(Guess(5))
    ).proven
    assert not reviewed(
        GameState(Setup(BOARD), MatchRound(), (0, 5)).after(Guess(5)), seconds=0
    ).proven


@pytest.mark.parametrize("players", [you_against("entropy"), (Player("Al"), Player("Bo"))])
def test_the_review_of_an_unfinished_game_is_the_same_whatever_the_secret(players):
    def moves(secret):
        cards = BOARD.character("Bill"), BOARD.character(secret)
        game = GameState(Setup(BOARD, players, one_deck=True), MatchRound(), cards)
        for question in ("hat", "glasses"):
            game = game.after(game.move_for(parse_question(BOARD, question)))
        return reviewed(game).moves

    assert moves("Maria") == moves("Claire")
