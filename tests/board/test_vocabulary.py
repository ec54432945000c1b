from random import Random

import pytest

from guesswho.board.vocabulary import MAX_PAIRED_TESTS, Vocabulary, VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.language.parsing import parse_question
from guesswho.tables.table import Kind
from tests import brute_force
from tests.brute_force import as_set
from tests.made_boards import CLASSIC, board_of, random_board, random_flags, random_subset


@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
def test_the_parts_are_every_distinct_split_once_and_each_has_words(vocabulary_kind):
    for seed in range(80):
        board = random_board(seed, largest=12)
        vocabulary, candidates = (
            Vocabulary(board, vocabulary_kind),
            random_subset(Random(seed), board),
        )
        parts = vocabulary.parts(candidates)
        splits = {frozenset([as_set(part), as_set(candidates ^ part)]) for part in parts}
        assert splits == brute_force.splitter(board, vocabulary_kind)(as_set(candidates))
        assert len(splits) == len(parts)
        assert all(part in vocabulary.simplest_question(candidates, part)[1:] for part in parts)


@pytest.mark.parametrize(
    ("typed", "simplest"),
    [
        ("not hat", VocabularyKind.SINGLE),
        ("hat or not glasses", VocabularyKind.PAIRS),
        ("hat or glasses or bald", VocabularyKind.ANY),
        ("name<Herman", VocabularyKind.ANY),
    ],
)
def test_a_question_is_allowed_from_its_own_level_up(typed, simplest):
    levels, question = list(VocabularyKind), parse_question(CLASSIC, typed)
    for vocabulary_kind in levels[: levels.index(simplest)]:
        with pytest.raises(IllegalMoveError, match="vocabulary"):
            Vocabulary(CLASSIC, vocabulary_kind).check(question)
    for vocabulary_kind in levels[levels.index(simplest) :]:
        Vocabulary(CLASSIC, vocabulary_kind).check(question)


def test_an_exact_number_counts_as_two_thresholds():
    board = board_of("abc", legs=(Kind.NUMBER, [0, 2, 4]))
    Vocabulary(board, VocabularyKind.PAIRS).check(parse_question(board, "legs=2"))
    with pytest.raises(IllegalMoveError, match="counts as two"):
        Vocabulary(board, VocabularyKind.SINGLE).check(parse_question(board, "legs=2"))


def test_only_pairs_of_too_many_tests_are_capped():
    board = random_flags(0, 30, MAX_PAIRED_TESTS + 10, 0.5)
    assert Vocabulary(board, VocabularyKind.PAIRS).is_capped(board.everyone)
    assert not Vocabulary(board, VocabularyKind.PAIRS).is_capped(0b11111)
    assert not Vocabulary(board, VocabularyKind.SINGLE).is_capped(board.everyone)
