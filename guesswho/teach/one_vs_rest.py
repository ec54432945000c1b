"""The blog's view of a question: two classes, the secret and everybody else."""

from typing import NamedTuple

from guesswho.board.question import Split
from guesswho.board.sets import Character, CharacterSet, contains
from guesswho.information import Impurity, entropy_nats, gain, gini, misclassification

MEASURES: dict[str, Impurity] = {
    "entropy_nats": entropy_nats,
    "gini": gini,
    "misclassification": misclassification,
}


class Impurities(NamedTuple):
    before: float
    yes: float
    no: float
    gain: float


def classes(characters: CharacterSet, secret: Character) -> tuple[int, int]:
    """How many of these are the secret, and how many are not."""
    right = int(contains(characters, secret))
    return right, characters.bit_count() - right


def impurities(split: Split, secret: Character, measure: Impurity = entropy_nats) -> Impurities:
    yes, no = classes(split.yes, secret), classes(split.no, secret)
    before = classes(split.yes | split.no, secret)
    return Impurities(measure(before), measure(yes), measure(no), gain([yes, no], measure))
