from fractions import Fraction
from random import Random

import pytest

from guesswho.board.question import Split
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel import solver as duel_search
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.solver import DuelSolver
from guesswho.solver.greedy import best_split
from guesswho.tables.table import Kind
from tests import brute_force
from tests.brute_force import as_set
from tests.budgets import OVERDUE, budget_of
from tests.made_boards import (
    CLASSIC,
    board_of,
    flag_board,
    lopsided,
    random_board,
    random_flags,
    random_subset,
)


def opening(board, vocabulary_kind):
    return Side(Vocabulary(board, VocabularyKind(vocabulary_kind)), board.everyone)


def plainly(move):
    if isinstance(move, Guess):
        return move.character
    return frozenset([as_set(move.yes), as_set(move.no)])


def assert_best(duel, slow, mine, theirs):
    move, chance = duel.best(mine, theirs, Budget())
    sets = as_set(mine.candidates), as_set(theirs.candidates)
    assert chance == (slow.chance(*sets), True)
    assert plainly(move) in slow.moves(sets[0])
    assert slow.chance_with(plainly(move), *sets) == chance.value
    if isinstance(move, Split):
        mine.vocabulary.check(move.question)
        assert Split.of(mine.vocabulary.board, move.question, mine.candidates) == move


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(
    ("my_level", "their_level", "largest"),
    [
        ("single", "single", 7),
        ("pairs", "pairs", 6),
        ("any", "any", 5),
        ("single", "pairs", 6),
        ("single", "any", 6),
        ("any", "pairs", 5),
    ],
)
def test_the_best_move_is_that_of_brute_force(rules, my_level, their_level, largest):
    for seed in range(10):
        board, random = random_board(seed, largest), Random(seed)
        mine, theirs = opening(board, my_level), opening(board, their_level)
        duel, slow = DuelSolver(rules), brute_force.Duel(board, rules, my_level, their_level)
        assert_best(duel, slow, mine, theirs)
        for _ in range(4):
            sides = (
                side._replace(candidates=random_subset(random, board)) for side in (mine, theirs)
            )
            assert_best(duel, slow, *sides)


@pytest.mark.parametrize(
    ("rules", "vocabulary_kind", "size", "traits"),
    [
        ("official", "single", 16, 5),
        ("official", "pairs", 13, 3),
        ("race", "single", 10, 6),
        ("race", "pairs", 8, 4),
        ("casual", "single", 7, 3),
    ],
)
def test_sparse_boards_with_twins_agree_with_brute_force(rules, vocabulary_kind, size, traits):
    for seed in range(4):
        board = random_flags(seed, size, traits, 0.3)
        side = opening(board, vocabulary_kind)
        assert_best(
            DuelSolver(Rules(rules)),
            brute_force.Duel(board, rules, vocabulary_kind, vocabulary_kind),
            side,
            side,
        )


@pytest.mark.parametrize("rules", Rules)
def test_an_opponent_known_by_a_count_can_make_any_split(rules):
    for seed in range(6):
        board = random_board(seed, largest=6)
        duel, slow = DuelSolver(rules), brute_force.Duel(board, rules, "single", "any")
        for size in range(2, len(board.names) + 1):
            assert_best(duel, slow, opening(board, "single"), Side.counted(board, size))


@pytest.mark.parametrize("rules", Rules)
def test_the_chance_of_any_move_is_that_of_brute_force(rules):
    for seed in range(6):
        board = random_board(seed, largest=6)
        side, everyone = opening(board, "single"), as_set(board.everyone)
        duel, slow = DuelSolver(rules), brute_force.Duel(board, rules, "single", "single")
        outside = Split.of(board, parse_question(board, "name<c2"), board.everyone)
        for move in [outside, *map(Guess, everyone)]:
            expected = slow.chance_with(plainly(move), everyone, everyone)
            assert duel.chance_with(move, side, side, Budget()) == (expected, True)


def test_published_openings_of_the_classic_duel():
    duel, side = DuelSolver(Rules.OFFICIAL), opening(CLASSIC, "single")
    move, chance = duel.best(side, side, Budget())
    assert (str(move.question), chance) == ("big_mouth", (Fraction(109, 192), True))
    for text, wins in {"big_mouth": 327, "big_nose": 320, "hat": 315, "male": 315}.items():
        move = Split.of(CLASSIC, parse_question(CLASSIC, text), CLASSIC.everyone)
        assert duel.chance_with(move, side, side, Budget()) == (Fraction(wins, 576), True)


@pytest.mark.parametrize(
    ("rules", "chance"), [("official", "5/9"), ("casual", "2/3"), ("race", "91/144")]
)
@pytest.mark.parametrize("vocabulary_kind", ["pairs", "any"])
def test_two_traits_a_question_are_as_good_as_any_split_on_the_classic(
    rules, chance, vocabulary_kind
):
    side = opening(CLASSIC, vocabulary_kind)
    assert DuelSolver(Rules(rules)).best(side, side, Budget()).chance == (Fraction(chance), True)


@pytest.mark.parametrize("rules", Rules)
def test_a_search_cut_short_gives_a_legal_move_and_spoils_no_later_one(rules):
    board = random_flags(2, 14, 7, 0.25)
    side, proofs = opening(board, "single"), set()
    exact = DuelSolver(rules).best(side, side, Budget()).chance
    legal = brute_force.Duel(board, rules, "single", "single").moves(as_set(board.everyone))
    for checks in (0, 1, 10, 100, 1000):
        duel = DuelSolver(rules)
        move, chance = duel.best(side, side, budget_of(checks))
        assert plainly(move) in legal
        assert chance == exact or (not chance.proven and abs(chance.value - exact.value) < 0.1)
        assert duel.best(side, side, Budget()).chance == exact
        proofs.add(chance.proven)
    assert False in proofs


@pytest.mark.parametrize("rules", Rules)
def test_an_overdue_duel_halves_or_guesses_by_the_counts(rules):
    side, duel = opening(random_flags(0, 40, 12, 0.5), "pairs"), DuelSolver(rules)
    move, chance = duel.best(side, side, OVERDUE)
    assert (move, chance.proven) == (best_split(*side), False)
    assert duel.chance_with(move, side, side, OVERDUE).value == pytest.approx(chance.value)
    counts = Side.counted(side.vocabulary.board, 40)
    assert duel.chance(side, side, OVERDUE) == (
        pytest.approx(duel.chance(counts, counts, Budget()).value),
        False,
    )
    if rules is not Rules.RACE:
        assert duel.best(side, side._replace(candidates=1), OVERDUE).move == Guess(0)


def test_an_overdue_duel_gives_up_listing_very_many_moves():
    side = opening(random_flags(0, 30, 60, 0.5), "pairs")
    assert DuelSolver(Rules.OFFICIAL).best(side, side, OVERDUE).move == best_split(*side)


def test_a_search_out_of_memory_gives_an_estimate(monkeypatch):
    monkeypatch.setattr(duel_search, "MAX_POSITIONS", 5)
    side = opening(CLASSIC, "pairs")
    move, chance = DuelSolver(Rules.OFFICIAL).best(side, side, Budget())
    assert not chance.proven
    assert move.sizes == (12, 12)


def test_one_card_is_guessed_and_twins_are_guessed_between():
    board = flag_board(4, [{3}])
    side = opening(board, "pairs")
    for rules in Rules:
        assert DuelSolver(rules).best(side._replace(candidates=0b100), side, Budget()) == (
            Guess(2),
            (1, True),
        )
        assert DuelSolver(rules).best(
            side._replace(candidates=0b110), side, Budget()
        ).move == Guess(1)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_in_a_race_twins_that_only_an_excluded_question_tells_apart_may_be_guessed(count):
    board = flag_board(8, [{0, 1, 2}, {6, 7}])
    unsure = parse_question(board, "t0")
    side = Side(Vocabulary(board, VocabularyKind.SINGLE, [unsure]), board.everyone)
    chance = DuelSolver(Rules.RACE).best(side, Side.counted(board, count), Budget()).chance
    slow = brute_force.Duel(flag_board(8, [{6, 7}]), "race", "single", "any")
    assert chance == (slow.chance(frozenset(range(8)), frozenset(range(count))), True)


def test_no_proof_rests_on_a_capped_list_of_questions():
    board = board_of(map(str, range(300)), badge=(Kind.CATEGORY, map("b{}".format, range(300))))
    side = opening(board, "single")
    assert not DuelSolver(Rules.OFFICIAL).best(side, side, budget_of(2000)).chance.proven


@pytest.mark.parametrize("rules", Rules)
def test_a_game_longer_than_the_stack_gets_an_answer(rules):
    side = opening(lopsided(520), "single")
    chance = DuelSolver(rules).best(side, side, budget_of(1500)).chance
    assert 0 < chance.value < 1


@pytest.mark.parametrize("vocabulary_kind", ["single", "pairs"])
def test_a_board_of_singletons_is_proven_though_it_has_millions_of_sets(vocabulary_kind):
    side = opening(lopsided(24), vocabulary_kind)
    assert DuelSolver(Rules.CASUAL).best(side, side, budget_of(20_000)).chance.proven
