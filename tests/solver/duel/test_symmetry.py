from itertools import combinations, permutations

import pytest

from guesswho.board.sets import set_of
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.language.parsing import parse_question
from guesswho.solver.duel.states import signature_of
from tests import brute_force
from tests.made_boards import flag_board, lopsided, random_board


def split_alike(splits, one, other):
    """Whether some renaming of one set's cards gives the other's splits."""
    for order in permutations(other):
        renamed = dict(zip(one, order, strict=True))
        as_other = {
            frozenset(frozenset(map(renamed.get, side)) for side in sides)
            for sides in splits(frozenset(one))
        }
        if as_other == splits(frozenset(other)):
            return True
    return False


@pytest.mark.parametrize("size", [3, 4, 5])
def test_sets_of_one_signature_split_alike(size):
    merged = 0
    for seed in range(25):
        board, first_of_signature = random_board(seed, largest=9), {}
        vocabulary, splits = (
            Vocabulary(board, VocabularyKind.SINGLE),
            brute_force.splitter(board, "single"),
        )
        for cards in combinations(range(len(board.names)), size):
            earlier = first_of_signature.setdefault(signature_of(vocabulary, set_of(cards)), cards)
            assert split_alike(splits, earlier, cards)
            merged += earlier != cards
    assert merged > 100


def test_it_does_not_matter_which_cards_stand_alone():
    vocabulary = Vocabulary(lopsided(12), VocabularyKind.PAIRS)
    assert (
        len({signature_of(vocabulary, set_of(cards)) for cards in combinations(range(11), 6)}) == 1
    )


def test_a_test_that_cannot_be_paired_keeps_sets_apart():
    board = flag_board(8, [{0}, {1}, {4}, {5}])
    sure = Vocabulary(board, VocabularyKind.PAIRS)
    unsure = Vocabulary(board, VocabularyKind.PAIRS, [parse_question(board, "t0 or t1")])
    assert signature_of(sure, 0x0F) == signature_of(sure, 0xF0)
    assert signature_of(unsure, 0x0F) != signature_of(unsure, 0xF0)
