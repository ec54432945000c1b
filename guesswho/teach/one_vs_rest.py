"""A question's gain when there are only two classes: the secret, and everyone else.

The blog post “Entropy, Information, and Guess Who” scores questions in this way. It needs the
secret to be known, so it can judge a question afterwards but cannot help a player to choose one.
"""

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
    """The impurity of a set before a split and in each of its two branches, with the gain."""

    before: float
    yes: float
    no: float
    gain: float


def class_counts(characters: CharacterSet, secret: Character) -> tuple[int, int]:
    """Return how many of these characters are the secret (0 or 1), and how many are not."""
    right = int(contains(characters, secret))
    return right, characters.bit_count() - right


def impurities(split: Split, secret: Character, measure: Impurity = entropy_nats) -> Impurities:
    """Return a split's impurities and gain for two classes: the secret, and everyone else."""
    yes, no = class_counts(split.yes, secret), class_counts(split.no, secret)
    before = class_counts(split.yes | split.no, secret)
    return Impurities(measure(before), measure(yes), measure(no), gain([yes, no], measure))
