"""The information gain of a question: the mutual information of its answer and the secret.

    gain = H(answer) − H(answer | secret)

The first term is the entropy of the answer, which is the most that it could reveal. The second is
the noise: the uncertainty that would remain about the answer even if the secret were known. Noise
comes from wrong answers, and from cells that vary or are unknown. Without noise, the gain is just
the entropy of the answer. The greedy questioner ranks questions by their gain divided by their
cost.

For example, if 5 of 24 equally likely characters wear a hat, asking about hats gains H(5/24) =
0.738 bits. If one answer in ten is wrong, yes is heard with probability 5/24 × 0.9 + 19/24 × 0.1 =
0.267, and the gain falls to H(0.267) − H(0.1) = 0.368 bits.

`textbook/bayes.py` is the plain version, which sums over the characters one by one. Here every
character should answer yes, should answer no, or may answer either way, so it is enough to know the
total probability of those three sets.
"""

import math
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.evidence import Evidence, Sides
from guesswho.board.question import Question, Split, tests_in
from guesswho.board.sets import CharacterSet
from guesswho.board.weights import Weights, whole_numbers
from guesswho.information import entropy

# A difference between two entropies that is smaller than this is a rounding error.
_ROUNDING_ERROR = 1e-12


class ScoredQuestion(NamedTuple):
    """A question with its split of the candidates, its information gain and its cost."""

    question: Question
    yes: CharacterSet
    no: CharacterSet
    unknown: CharacterSet  # These may answer either way: their cell varies or is unknown.
    probability_of_yes: float  # The probability of hearing yes, whether or not it is true.
    bits: float  # The information gain.
    cost: float

    @classmethod
    def from_split(cls, split: Split) -> "ScoredQuestion":
        """Score a split of equally likely candidates, whose answers are true, at a cost of 1."""
        yes, no = split.sizes
        return cls(*split, 0, yes / (yes + no), split.bits, 1)

    @property
    def split(self) -> Split:
        """This question as a `Split`, with the candidates who should say yes and no.

        Candidates who could answer either way are on neither side.
        """
        return Split(self.question, self.yes, self.no)


def mutual_information(yes: int, no: int, unknown: int, mistakes: float) -> tuple[float, float]:
    """Return the probability of hearing yes to a question, and its information gain in bits.

    `yes`, `no` and `unknown` are the total weights of the characters who should say yes, who should
    say no, and who say either at random. `mistakes` is the probability that an answer is wrong.
    """
    hear_yes = yes * (1 - mistakes) + no * mistakes + unknown / 2
    hear_no = no * (1 - mistakes) + yes * mistakes + unknown / 2
    total = yes + no + unknown
    # The noise is H(answer | secret). Answering either way is a coin toss, which has 1 bit.
    noise = ((yes + no) * entropy([mistakes, 1 - mistakes]) + unknown) / total
    gain = entropy([hear_yes, hear_no]) - noise
    return hear_yes / total, 0.0 if noise and gain < _ROUNDING_ERROR else gain


@dataclass(frozen=True)
class Scoring:
    """Computes the information gain of questions about candidates with given probabilities."""

    board: Board
    candidates: CharacterSet
    weights: Weights  # How likely each candidate is.
    mistakes: float = 0.0  # The probability that any one answer is wrong.
    # This is set where answers are read off the card, and not given by a person who knows more.
    unknown_means_no: bool = False
    evidence: Evidence | None = None  # What earlier answers have settled about cells that vary.

    def score_question(self, question: Question) -> ScoredQuestion:
        """Return how a question splits the candidates, with its information gain and its cost."""
        yes, no = self._evidence.sides(question)
        yes &= self.candidates
        no = self.candidates ^ yes if self.unknown_means_no else no & self.candidates
        return self.score_sides(question, yes, no)

    def is_definite(self, question: Question) -> bool:
        """Return whether every candidate has one definite value for each trait in a question."""
        traits = (self.board.trait_named.get(test.trait) for test in tests_in(question))
        return not any(trait and trait.indefinite & self.candidates for trait in traits)

    def score_sides(
        self, question: Question, yes: CharacterSet, no: CharacterSet
    ) -> ScoredQuestion:
        """Score a question, given the candidates who should say yes and who should say no."""
        unknown, weigh = self.candidates ^ yes ^ no, self.weights.of
        yes_weight, unknown_weight = weigh(yes), weigh(unknown) if unknown else 0
        no_weight = self.weights.total - yes_weight - unknown_weight
        probability, bits = mutual_information(yes_weight, no_weight, unknown_weight, self.mistakes)
        return ScoredQuestion(
            question, yes, no, unknown, probability, bits, cost_of(self.board, question)
        )

    @cached_property
    def ranks_by_evenness(self) -> bool:
        """Whether the question that splits the probability more evenly is always the better one.

        Costs and answers that could go either way can break that rule, and at an error rate of 0.5
        no question gains anything.
        """
        return self.mistakes < 0.5 and not self._max_unknown_weight and not has_costs(self.board)

    def threshold_for(self, score: float) -> int:
        """Return a cut-off for skipping questions that are too lopsided to beat `score`.

        A question cannot beat it if the lighter of its yes and no groups has at most this total
        weight. The score is information gain per unit of cost. The cut-off errs on the low side, so
        it is safe to skip such questions without scoring them.
        """
        total, lowest_cost = self.weights.total, min([1, *(t.cost for t in self.board.traits)])

        def best_score(lighter: int) -> float:
            """Return the highest possible score of a question that splits off this much weight."""
            return mutual_information(lighter, total - lighter, 0, self.mistakes)[1] / lowest_cost

        # The score rises with the lighter side, so search a grid of about a million weights.
        step = max(1, total >> 20)
        lighter_sides = range(0, total // 2 + 1, step)
        beaten = bisect(lighter_sides, score, key=best_score)
        # Candidates who answer either way reveal nothing. If they have a share u of the weight, the
        # gain is at most 1 − u times that of a perfect question, so a high score limits u.
        perfect = mutual_information(1, 1, 0, self.mistakes)[1] / lowest_cost
        share = max(0, 1 - score / perfect) if perfect else 1
        return (beaten - 1) * step - min(self._max_unknown_weight, math.ceil(total * share / 2))

    @cached_property
    def _max_unknown_weight(self) -> int:
        """The most weight that any one trait has in candidates whose cell varies or is unknown.

        Such candidates may say yes half the time. So a question about two traits can split the
        weight more evenly than its definite answers suggest, but by no more than this.
        """
        unknowns = (trait.indefinite for trait in self.board.traits if trait.indefinite)
        return 0 if self.unknown_means_no else max(map(self.weights.of, unknowns), default=0)

    @cached_property
    def _evidence(self) -> Evidence:
        return self.evidence or Evidence(self.board)


def yes_and_no(board: Board, question: Question) -> Sides:
    """Return the characters who should say yes to a question, and those who should say no.

    The rest could answer either way, because a cell varies or is unknown.
    """
    return Evidence(board).sides(question)


def has_costs(board: Board) -> bool:
    """Return whether asking about any trait of the board costs more or less than the usual 1."""
    return any(trait.cost != 1 for trait in board.traits)


def cost_of(board: Board, question: Question) -> float:
    """Return the cost of asking a question, which is that of its most costly trait.

    Costs are not added, since a question about two traits is still one question. Asking about the
    name costs 1.
    """
    traits = board.trait_named
    return max(1 if each.trait == NAME else traits[each.trait].cost for each in tests_in(question))


def priors_of(board: Board) -> list[int]:
    """Return whole numbers in proportion to each character's prior probability, in board order."""
    return whole_numbers(board.prior.values) if board.prior else [1] * len(board)
