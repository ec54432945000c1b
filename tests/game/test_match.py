from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.game.bots import built_in_bot
from guesswho.game.match import Entrant, play_match
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.duel.solver import DuelSolver
from tests.budgets import budget_of
from tests.made_boards import CLASSIC, flag_board, lopsided, random_board, random_flags

DETERMINISTIC = ["entropy", "gambler", "optimal"]


def entrant(player, vocabulary_kind="pairs", board=CLASSIC):
    return Entrant(built_in_bot(player), Vocabulary(board, VocabularyKind(vocabulary_kind)))


def rate_by_playing(entrants, rules):
    """The first mover's rate: each pair of secrets is played out, with every move of each mix."""
    board = entrants[0].vocabulary.board

    @cache
    def mix_of(seat, mine, theirs):
        sides = Side(entrants[seat].vocabulary, mine), Side(entrants[1 - seat].vocabulary, theirs)
        return entrants[seat].bot.policy(Position(*sides, rules), Budget()).weights

    @cache
    def wins(seat, mine, theirs, sought, held):
        def after(move):
            if not isinstance(move, Guess):
                left = move.yes if move.yes >> sought & 1 else move.no
            elif move.character == sought or rules is Rules.OFFICIAL:
                return move.character == sought
            else:
                left = mine - (1 << move.character)
            if rules is Rules.RACE and left.bit_count() == 1:
                return 1
            return 1 - wins(1 - seat, theirs, left, held, sought)

        mix = mix_of(seat, mine, theirs)
        return Fraction(sum(mix[move] * after(move) for move in mix), sum(mix.values()))

    secrets = product(range(len(board)), repeat=2)
    return sum(wins(0, board.everyone, board.everyone, *pair) for pair in secrets) / len(board) ** 2


@pytest.mark.parametrize("rules", Rules)
def test_rates_are_those_of_playing_every_game(rules):
    for seed, (a, b) in enumerate(product(DETERMINISTIC, repeat=2)):
        board = random_board(seed, largest=8)
        one, other = entrant(a, "single", board), entrant(b, "pairs", board)
        result = play_match(one, other, rules, Budget())
        assert result.moving_first == (rate_by_playing([one, other], rules), True)
        assert result.moving_second == (1 - rate_by_playing([other, one], rules), True)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
@pytest.mark.parametrize("board", [CLASSIC, random_flags(0, 12, 4, 0.3)], ids=["classic", "twins"])
def test_optimal_self_play_gives_the_value_that_the_solver_claims(rules, vocabulary_kind, board):
    optimal = entrant("optimal", vocabulary_kind, board)
    side = Side(optimal.vocabulary, board.everyone)
    result = play_match(optimal, optimal, rules, Budget())
    assert result.moving_first == DuelSolver(rules).best(side, side, Budget()).chance
    assert result.overall == (Fraction(1, 2), True)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("rival", ["entropy", "gambler"])
def test_optimal_gets_at_least_its_value_from_either_seat(rules, rival):
    optimal = entrant("optimal")
    side = Side(optimal.vocabulary, CLASSIC.everyone)
    value = DuelSolver(rules).best(side, side, Budget()).chance.value
    result = play_match(optimal, entrant(rival), rules, Budget())
    assert result.moving_first.value >= value
    assert result.moving_second.value >= 1 - value


def test_a_gambler_beats_the_halver_that_it_otherwise_copies():
    result = play_match(entrant("gambler"), entrant("entropy"), Rules.OFFICIAL, Budget())
    assert result.overall.value > Fraction(1, 2)


def test_a_mixing_player_is_exact_if_that_fits_and_else_sampled_near_it(monkeypatch):
    board = random_flags(1, 8, 6, 0.4)
    entrants = [entrant("random", "single", board), entrant("entropy", "single", board)]
    exact = play_match(*entrants, Rules.CASUAL, Budget())
    assert exact.overall.proven
    monkeypatch.setattr("guesswho.game.match._MAX_POSITIONS", 0)
    result = play_match(*entrants, Rules.CASUAL, Budget(), seed=3)
    assert abs(result.overall.value - exact.overall.value) < 2 * result.margin
    assert result == play_match(*entrants, Rules.CASUAL, Budget(), seed=3)
    assert not result.overall.proven
    assert 0 < result.margin < 0.05
    assert exact.moving_first.value == rate_by_playing(entrants, Rules.CASUAL)


def test_a_rate_that_rests_on_an_unproven_move_is_an_estimate():
    result = play_match(entrant("optimal"), entrant("entropy"), Rules.OFFICIAL, budget_of(0))
    assert not result.overall.proven
    assert result.margin is None


def test_a_board_of_one_is_won_by_the_first_mover():
    alone = entrant("optimal", board=flag_board(1, []))
    for rules in Rules:
        assert play_match(alone, alone, rules, Budget()).moving_first == (1, True)


@pytest.mark.parametrize(("player", "size"), [("entropy", 1001), ("optimal", 201)])
def test_a_board_past_the_limit_is_refused(player, size):
    each = entrant(player, board=flag_board(size, []))
    with pytest.raises(GuessWhoError, match=f"This board has {size:,}"):
        play_match(each, each, Rules.OFFICIAL, Budget())


def test_games_longer_than_the_stack_are_played():
    each = entrant("entropy", "single", lopsided(520))
    assert play_match(each, each, Rules.RACE, Budget()).overall == (Fraction(1, 2), True)
