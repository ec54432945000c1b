from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.board.question import Split
from guesswho.game.history.puzzles import PracticeSession, generate_puzzle, with_new_secrets
from guesswho.game.state import GameState, MatchRound, Player, Seat, Setup, you_against
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import distinct_splits

BOARD = load_board()


def played(*questions, **terms):
    game = GameState(
        Setup(BOARD, **terms), MatchRound(), tuple(map(BOARD.character, ("Bill", "Maria")))
    )
    for question in questions:
        game = game.after(game.move_for(parse_question(BOARD, question)))
    return game


@pytest.mark.parametrize("rules", Rules)
def test_in_a_new_position_every_halving_is_proven_wrong(rules):
    setup, random, adviser = Setup(BOARD, rules=rules), Random(1), Adviser()
    course = PracticeSession(setup)
    for _ in range(2):
        puzzle = generate_puzzle(setup, random, Budget(), adviser)
        splits = distinct_splits(puzzle.game.position(puzzle.game.to_move).mine)
        evenest = max(min(split.sizes) for split in splits)
        halvings = [split for split in splits if min(split.sizes) == evenest]
        grades = [course.grade(puzzle, split, Budget()) for split in halvings[:4]]
        assert all(
            each.proven and each.chance_lost >= puzzle.cost - 1e-9 >= 0.019 for each in grades
        )
        assert not course.grade(puzzle, grades[0].better, Budget()).better
    assert (course.solved, course.tried) == (0, 2)


def test_a_board_with_no_such_position_borrows_the_classic():
    two = load_board([{"name": "a", "hat": True}, {"name": "b", "hat": False}])
    assert PracticeSession(Setup(two), Random(1)).next_puzzle(Budget()).game.setup.board == BOARD


def test_your_worst_moves_come_first_once_each_and_until_put_right(store):
    for questions in (["earrings", "Alex"], ["hat", "glasses", "Claire"], ["Joe"], ["Sam"]):
        store(played(*questions))
    course = PracticeSession(Setup(BOARD), Random(1))
    worst, second, third = (course.next_puzzle(Budget()) for _ in range(3))
    assert (len(worst.game.turns), second.game.turns, third.blunder) == (2, (), None)
    assert worst.cost > second.cost
    assert course.grade(second, second.tempting, Budget()).grade == "blunder"
    best = PracticeSession(Setup(BOARD)).grade(worst, worst.tempting, Budget()).better
    assert isinstance(best, Split)
    assert course.grade(worst, best, Budget()).grade == "best"
    later = PracticeSession(Setup(BOARD), Random(1))
    assert [bool(later.next_puzzle(Budget()).blunder) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("one_deck", [False, True])
@pytest.mark.parametrize("players", [you_against("entropy"), (Player("Al"), Player("Bo"))])
def test_trying_again_keeps_the_answers_and_forgets_the_secret(players, one_deck):
    game, random = played("hat", "hair=red", players=players, one_deck=one_deck), Random(1)
    tries = [with_new_secrets(game, random) for _ in range(40)]
    assert all([turn.answer for turn in each.turns] == [True, True] for each in tries)
    assert {each.cards[Seat.TWO] for each in tries} == set(
        map(BOARD.character, BOARD.names_in(game.candidates(Seat.ONE)))
    )
    assert (len({each.cards[Seat.ONE] for each in tries}) == 1) == game.setup.has_bot
