from fractions import Fraction
from functools import cache
from random import Random

import pytest

import guesswho
from guesswho.board.question import Or, TraitTest
from guesswho.board.sets import members
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.game.bots import built_in_bot
from guesswho.game.exploitability import best_response_to, measure_exploitability
from guesswho.game.state import GameState, MatchRound, Seat, Setup, you_against
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.mixed import master
from guesswho.solver.duel.mixed.master import Basis, master_strategy
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Position, Side
from guesswho.teach.assist_advice import advice_as_master
from tests.budgets import OVERDUE
from tests.made_boards import CLASSIC, flag_board, odd_board, random_board, random_flags

MASTER = built_in_bot("master")


@cache
def challenger_on(board, vocabulary_kind, rules, bot):
    return best_response_to(bot, Vocabulary(board, vocabulary_kind), rules, Budget())


def conceded(board, vocabulary_kind, rules=Rules.OFFICIAL, bot=MASTER):
    challenger = challenger_on(board, vocabulary_kind, rules, bot)
    chances = [
        measure_exploitability(challenger, moving_first).chosen for moving_first in (True, False)
    ]
    assert all(chance.proven for chance in chances)
    return [chance.value for chance in chances]


def opening(board, vocabulary_kind, rules=Rules.OFFICIAL):
    side = Side(Vocabulary(board, vocabulary_kind), board.everyone)
    return Position(side, side, rules)


@pytest.mark.parametrize(
    ("board", "vocabulary_kind"),
    [
        (CLASSIC, VocabularyKind.PAIRS),
        (CLASSIC, VocabularyKind.ANY),
        (random_flags(5, 24, 9, 0.45), VocabularyKind.PAIRS),
    ],
)
def test_the_official_game_is_solved(board, vocabulary_kind):
    assert conceded(board, vocabulary_kind) == [Fraction(5, 9), Fraction(4, 9)]
    assert len(MASTER.policy(opening(board, vocabulary_kind), Budget()).weights) > 1


def test_with_single_traits_it_concedes_little_and_varies_its_opening():
    moving_first, moving_second = conceded(CLASSIC, VocabularyKind.SINGLE)
    assert moving_first < 0.601 and moving_second < 0.466
    assert len(MASTER.policy(opening(CLASSIC, VocabularyKind.SINGLE), Budget()).weights) > 1


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("size", [2, 7, 10])
def test_with_any_split_it_concedes_only_the_odds_even_among_twins(size, rules):
    fair = guesswho.odds(size, size, rules).value
    assert conceded(flag_board(size, [{0, 1}]), VocabularyKind.ANY, rules) == [fair, 1 - fair]


@pytest.mark.parametrize("rules", Rules)
def test_it_concedes_less_than_the_optimal_player(rules):
    board = random_flags(2, 10, 10, 0.35)
    optimal = conceded(board, VocabularyKind.SINGLE, rules, built_in_bot("optimal"))
    assert sum(conceded(board, VocabularyKind.SINGLE, rules)) < sum(optimal)


def test_the_descent_foresees_what_the_challenger_wins():
    board = random_flags(6, 9, 5, 0.3)
    assert board.twins
    for rules in (Rules.OFFICIAL, Rules.CASUAL):
        descent = master._plan(board, VocabularyKind.SINGLE, rules).finish(Budget())
        foreseen = descent._wins[-len(board) :, -1].max() / len(board)
        assert conceded(board, VocabularyKind.SINGLE, rules)[0] == pytest.approx(foreseen, abs=0.01)


def challengers_move(challenger, game, random):
    mine, theirs = game.candidates(Seat.ONE), game.candidates(Seat.TWO)
    size = challenger.best_split(mine.bit_count(), theirs, game.cards[Seat.ONE])
    if not size:
        return Guess(random.choice(members(mine)))
    names = random.sample(CLASSIC.names_in(mine), size)
    return game.move_for(Or(tuple(TraitTest("name", "=", name) for name in [*names, names[0]])))


@pytest.mark.parametrize(("round", "expected"), [(1, 5 / 9), (2, 4 / 9)])
def test_real_games_against_the_best_challenger_end_as_computed(round, expected):
    vocabulary, random, games, wins = Vocabulary(CLASSIC, VocabularyKind.ANY), Random(0), 400, 0
    challenger = challenger_on(CLASSIC, VocabularyKind.ANY, Rules.OFFICIAL, MASTER)
    for seed in range(games):
        setup = Setup(CLASSIC, you_against("master"), vocabulary_kind=VocabularyKind.ANY, seed=seed)
        vars(setup)["vocabulary"] = vocabulary  # to list its questions only once
        game = GameState.deal(setup, MatchRound(round), {Seat.ONE: CLASSIC.character("Maria")})
        while not game.winner:
            if game.to_move is Seat.ONE:
                game = game.after(challengers_move(challenger, game, random))
            else:
                game = game.after(
                    MASTER.policy(game.position(Seat.TWO), Budget()).draw(game.move_random)
                )
        wins += game.winner is Seat.ONE
    assert wins / games == pytest.approx(expected, abs=0.05)  # two standard errors


@pytest.mark.parametrize("one_deck", [False, True])
@pytest.mark.parametrize("rules", Rules)
def test_every_move_is_legal_and_says_what_it_does(rules, one_deck):
    boards = [random_board(seed, largest=9) for seed in (1, 2, 3)]
    kinds = [*zip(boards, VocabularyKind, strict=True), (odd_board(), VocabularyKind.ANY)]
    for board, vocabulary_kind in [*kinds, (random_flags(0, 70, 12, 0.3), VocabularyKind.PAIRS)]:
        for seed in range(2):
            game = GameState.deal(
                Setup(
                    board,
                    rules=rules,
                    vocabulary_kind=vocabulary_kind,
                    one_deck=one_deck,
                    seed=seed,
                ),
                MatchRound(),
            )
            while not game.winner:
                mix = MASTER.policy(game.position(game.to_move), Budget())
                for move in mix.weights:
                    game.check(move)
                    assert isinstance(move, Guess) or game.move_for(move.question) in (
                        move,
                        Guess(move.yes.bit_length() - 1),
                    )
                game = game.after(mix.draw(game.move_random))


def test_a_plan_that_was_cut_short_ends_the_same():
    board = random_flags(4, 9, 6, 0.4)
    position = opening(board, VocabularyKind.SINGLE)
    whole = master_strategy(position)
    master._plan.cache_clear()
    for _ in range(5):
        with pytest.raises(OutOfBudget):
            MASTER.prepare(position.mine.vocabulary, Rules.OFFICIAL, OVERDUE)
    assert master_strategy(position) == whole
    assert whole[1] is Basis.PLANNED


def test_it_reads_only_the_opponents_count():
    mine = opening(CLASSIC, VocabularyKind.SINGLE).mine
    one, other = (
        Position(mine, mine._replace(candidates=each), Rules.OFFICIAL) for each in (7, 56)
    )
    assert master_strategy(one) == master_strategy(other)


def test_with_one_deck_its_opening_says_nothing_of_its_own_card():
    setup = Setup(
        CLASSIC, you_against("master"), vocabulary_kind=VocabularyKind.SINGLE, one_deck=True
    )

    def questions(card):
        position = GameState.deal(setup, MatchRound(2), {Seat.TWO: card}).position(Seat.TWO)
        return {
            move.question: share for move, share in master_strategy(position)[0].weights.items()
        }

    assert questions(0) == questions(7) == questions(23)


def test_a_board_too_large_to_plan_gets_an_even_mix_of_halves():
    board = flag_board(128, [{who for who in range(128) if who >> bit & 1} for bit in range(7)])
    mix, basis = master_strategy(opening(board, VocabularyKind.SINGLE))
    assert basis is Basis.COUNTS
    assert [(move.sizes, share) for move, share in mix.weights.items()] == [((64, 64), 1)] * 7


def test_a_match_with_master_is_exact():
    assert guesswho.match("master", "gambler").moving_first == (Fraction(5, 9), True)
    assert sum(guesswho.bot("master")(guesswho.View()).values()) == pytest.approx(1)


def test_advice_varies_with_the_seed_and_keeps_clear_of_doubts():
    def advised(known):
        moves = [
            advice_as_master(known, None, Rules.OFFICIAL, seed, Budget()) for seed in range(40)
        ]
        assert moves[0] == advice_as_master(known, None, Rules.OFFICIAL, 0, Budget())
        return {str(each.move.question) for each in moves}

    known = Belief(CLASSIC, VocabularyKind.SINGLE)
    assert {"big_mouth"} < advised(known)
    assert "big_mouth" not in advised(known.update(parse_question(CLASSIC, "big_mouth"), None))
