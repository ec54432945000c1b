from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.board.sets import contains
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.game.state import GameState, MatchRound, Seat, Setup
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.duel.moves import legal_moves

BOARD = load_board()


def played(*questions, computers="Maria", **terms):
    game = GameState(
        Setup(BOARD, **terms), MatchRound(), tuple(map(BOARD.character, ("Bill", computers)))
    )
    for question in questions:
        game = game.after(game.move_for(parse_question(BOARD, question)))
    return game


@pytest.mark.parametrize(
    ("rules", "questions", "winner"),
    [
        (Rules.OFFICIAL, ["Maria"], Seat.ONE),
        (Rules.OFFICIAL, ["Tom"], Seat.TWO),
        (Rules.OFFICIAL, ["hat and earrings"], None),
        (Rules.CASUAL, ["Tom"], None),
        (Rules.CASUAL, ["Tom", "Bill"], Seat.TWO),
        (Rules.RACE, ["hat and earrings"], Seat.ONE),
    ],
)
def test_who_wins(rules, questions, winner):
    assert played(*questions, rules=rules).winner is winner


@pytest.mark.parametrize(
    ("terms", "questions", "cause"),
    [
        ({}, ["hat", "hat", "hat"], "already know that the answer is yes"),
        ({}, ["hat", "hat", "Tom"], "Tom is already flipped down"),
        ({}, ["Maria", "hat"], "over"),
        ({}, ["name<Joe"], "Only the vocabulary 'any'"),
        ({"vocabulary_kind": VocabularyKind.SINGLE}, ["hat or bald"], "one trait"),
        ({"rules": Rules.RACE}, ["Maria"], "no guessing"),
        ({"one_deck": True}, ["Bill"], "Bill is already flipped down"),
    ],
)
def test_illegal_moves_name_their_cause(terms, questions, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        played(*questions, **terms)


def test_undo_goes_back_to_your_last_move():
    assert played("hat", "bald", "glasses", "beard").undone(Seat.ONE) == played("hat", "bald")
    assert played().undone(Seat.ONE) == played()


@pytest.mark.parametrize("one_deck", [False, True])
def test_a_view_is_the_same_whatever_the_hidden_card(one_deck):
    games = [played("hat", "bald", computers=name, one_deck=one_deck) for name in ("Eric", "Maria")]
    views = [[side.candidates for side in game.position(Seat.ONE)[:2]] for game in games]
    assert views[0] == views[1]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seed", range(8))
def test_any_legal_play_ends_and_never_rules_out_a_secret(rules, seed):
    game, random = (
        GameState.deal(Setup(BOARD, rules=rules, one_deck=True, seed=seed), MatchRound()),
        Random(seed),
    )
    assert len(set(game.cards)) == 2
    while not game.winner:
        game = game.after(random.choice(legal_moves(game.position(game.to_move).mine, rules)))
        assert all(contains(game.candidates(seat), game.cards[seat.other]) for seat in Seat)
