from random import Random

import pytest

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.vocabulary import MOST_PAIRED, Level, Vocabulary
from guesswho.errors import IllegalMoveError
from guesswho.tables.table import Kind
from tests import brute_force
from tests.brute_force import as_set
from tests.made_boards import CLASSIC, board_of, random_board, random_flags, random_subset


@pytest.mark.parametrize("level", [Level.SINGLE, Level.PAIRS])
def test_the_parts_are_every_distinct_split_once_and_each_has_words(level):
    for seed in range(80):
        board = random_board(seed, largest=12)
        vocabulary, candidates = Vocabulary(board, level), random_subset(Random(seed), board)
        parts = vocabulary.parts(candidates)
        splits = {frozenset([as_set(part), as_set(candidates ^ part)]) for part in parts}
        assert splits == brute_force.splitter(board, level)(as_set(candidates))
        assert len(splits) == len(parts)
        assert all(part in vocabulary.worded(candidates, part)[1:] for part in parts)


@pytest.mark.parametrize(
    ("typed", "simplest"),
    [
        ("not hat", Level.SINGLE),
        ("hat or not glasses", Level.PAIRS),
        ("hat or glasses or bald", Level.ANY),
        ("name<Herman", Level.ANY),
    ],
)
def test_a_question_is_allowed_from_its_own_level_up(typed, simplest):
    levels, question = list(Level), parse(CLASSIC, typed)
    for level in levels[: levels.index(simplest)]:
        with pytest.raises(IllegalMoveError, match="vocabulary"):
            Vocabulary(CLASSIC, level).check(question)
    for level in levels[levels.index(simplest) :]:
        Vocabulary(CLASSIC, level).check(question)


def test_an_exact_number_counts_as_two_thresholds():
    board = board_of("abc", legs=(Kind.NUMBER, [0, 2, 4]))
    Vocabulary(board, Level.PAIRS).check(parse(board, "legs=2"))
    with pytest.raises(IllegalMoveError, match="counts as two"):
        Vocabulary(board, Level.SINGLE).check(parse(board, "legs=2"))


def test_only_pairs_of_too_many_tests_are_capped():
    board = random_flags(0, 30, MOST_PAIRED + 10, 0.5)
    assert Vocabulary(board, Level.PAIRS).is_capped(board.everyone)
    assert not Vocabulary(board, Level.PAIRS).is_capped(0b11111)
    assert not Vocabulary(board, Level.SINGLE).is_capped(board.everyone)
