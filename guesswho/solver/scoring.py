"""What a question is worth, when characters differ in chance and answers may be wrong.

    gain = H(chance of hearing yes) − the mean over characters of H(their chance of saying yes)

The first term is all that the answer could tell, and the second is the part of it that is noise.
`textbook/bayes.py` is the plain version. Here a character gives one of only three kinds of
answer (yes, no or either), so it is enough to weigh three sets.
"""

import operator
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.question import (
    And,
    Not,
    Question,
    Split,
    TraitTest,
    tests_in,
    who_says_yes,
)
from guesswho.board.sets import CharacterSet
from guesswho.board.weights import Weights, whole_numbers
from guesswho.information import entropy

# A difference between two entropies that is smaller than this is a rounding error.
_ROUNDING_ERROR = 1e-12


class ScoredQuestion(NamedTuple):
    """A question, who should answer what, and what that is expected to bring."""

    question: Question
    yes: CharacterSet
    no: CharacterSet
    unknown: CharacterSet  # These may answer either way, because their value is unknown.
    chance_of_yes: float  # The probability of hearing yes, whether or not it is true.
    bits: float  # The information gain.
    cost: float

    @classmethod
    def from_split(cls, split: Split) -> "ScoredQuestion":
        """For equally likely cards that answer for themselves."""
        yes, no = split.sizes
        return cls(*split, 0, yes / (yes + no), split.bits, 1)

    @property
    def split(self) -> Split:
        return Split(self.question, self.yes, self.no)


def mutual_information(yes: int, no: int, unknown: int, mistakes: float) -> tuple[float, float]:
    """The chance of hearing yes, and the gain in bits, from the weight of each kind of answer."""
    hear_yes = yes * (1 - mistakes) + no * mistakes + unknown / 2
    hear_no = no * (1 - mistakes) + yes * mistakes + unknown / 2
    total = yes + no + unknown
    # The noise is H(answer | secret). An unknown value is a coin toss, which has 1 bit.
    noise = ((yes + no) * entropy([mistakes, 1 - mistakes]) + unknown) / total
    gain = entropy([hear_yes, hear_no]) - noise
    return hear_yes / total, 0.0 if noise and gain < _ROUNDING_ERROR else gain


@dataclass(frozen=True)
class Scoring:
    """Scores the questions about some candidates: by the information expected for the cost."""

    board: Board
    candidates: CharacterSet
    weights: Weights  # How likely each candidate is.
    mistakes: float = 0.0  # The probability that any one answer is wrong.
    # This is set where answers are read off the card, and not given by a person who knows more.
    unknown_means_no: bool = False

    def score_question(self, question: Question) -> ScoredQuestion:
        yes, no = yes_and_no(self.board, question, self._who_passes)
        yes &= self.candidates
        no = self.candidates ^ yes if self.unknown_means_no else no & self.candidates
        unknown, weigh = self.candidates ^ yes ^ no, self.weights.of
        yes_weight, unknown_weight = weigh(yes), weigh(unknown) if unknown else 0
        no_weight = self.weights.total - yes_weight - unknown_weight
        probability, bits = mutual_information(yes_weight, no_weight, unknown_weight, self.mistakes)
        return ScoredQuestion(
            question, yes, no, unknown, probability, bits, cost_of(self.board, question)
        )

    @cached_property
    def ranks_by_evenness(self) -> bool:
        """Whether, of any two questions, the one that splits the weight more evenly is better."""
        return self.mistakes < 0.5 and not self._max_unknown_weight and not has_costs(self.board)

    def threshold_for(self, score: float) -> int:
        """No question beats this score if the lighter side of its split weighs this or less."""
        total, lowest_cost = self.weights.total, min([1, *(t.cost for t in self.board.traits)])

        def best_score(lighter: int) -> float:
            return mutual_information(lighter, total - lighter, 0, self.mistakes)[1] / lowest_cost

        # The score rises with the lighter side, so search a grid of about a million weights.
        step = max(1, total >> 20)
        lighter_sides = range(0, total // 2 + 1, step)
        beaten = bisect(lighter_sides, score, key=best_score)
        return (beaten - 1) * step - self._max_unknown_weight

    @cached_property
    def _max_unknown_weight(self) -> int:
        """Unknown cells say yes half the time, so those of two traits shift this much at most."""
        unknowns = (trait.unknown for trait in self.board.traits if trait.unknown)
        return 0 if self.unknown_means_no else max(map(self.weights.of, unknowns), default=0)

    @cached_property
    def _who_passes(self) -> Callable[[TraitTest], CharacterSet]:
        return lru_cache(maxsize=1024)(partial(who_says_yes, self.board))


def yes_and_no(
    board: Board, question: Question, who_passes: Callable[[TraitTest], CharacterSet] | None = None
) -> tuple[CharacterSet, CharacterSet]:
    """Who should say yes, and who no. For the rest, the answer hangs on an unknown cell."""
    if isinstance(question, TraitTest):
        yes = who_passes(question) if who_passes else who_says_yes(board, question)
        unknown = 0 if question.trait == NAME else board.trait_named[question.trait].unknown
        return yes, board.everyone & ~(yes | unknown)
    if isinstance(question, Not):
        no, yes = yes_and_no(board, question.part, who_passes)
        return yes, no
    yeses, noes = zip(
        *(yes_and_no(board, part, who_passes) for part in question.parts), strict=True
    )
    if isinstance(question, And):
        return reduce(operator.and_, yeses), reduce(operator.or_, noes)
    return reduce(operator.or_, yeses), reduce(operator.and_, noes)


def has_costs(board: Board) -> bool:
    return any(trait.cost != 1 for trait in board.traits)


def has_unknowns(board: Board) -> bool:
    return any(trait.unknown for trait in board.traits)


def cost_of(board: Board, question: Question) -> float:
    """That of its dearest trait, since a pair is one question. A name costs the usual 1."""
    traits = board.trait_named
    return max(1 if each.trait == NAME else traits[each.trait].cost for each in tests_in(question))


def priors_of(board: Board) -> list[int]:
    return whole_numbers(board.prior.values) if board.prior else [1] * len(board)
