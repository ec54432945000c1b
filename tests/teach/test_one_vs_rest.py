import pytest

from guesswho.board.question import Split, TraitTest
from guesswho.information import gini, misclassification
from guesswho.teach.one_vs_rest import impurities

EVERYONE = (1 << 24) - 1


def average_gain(size, *measure):
    yes = (1 << size) - 1
    split = Split(TraitTest("any"), yes, EVERYONE ^ yes)
    return sum(impurities(split, secret, *measure).gain for secret in range(24)) / 24


def test_averaged_over_secrets_gini_cannot_choose_a_question():
    assert [average_gain(size, gini) for size in range(1, 24)] == pytest.approx([1 / 288] * 23)


def test_misclassification_gains_only_by_splitting_one_card_off():
    gaining = [size for size in range(1, 24) if average_gain(size, misclassification) > 1e-12]
    assert gaining == [1, 23]


def test_averaged_over_secrets_entropy_prefers_the_more_even_split():
    gains = [average_gain(size) for size in range(1, 13)]
    assert gains == sorted(set(gains))
    assert gains[4] == pytest.approx(0.022258, abs=5e-7)
