"""MERGED: rewrite as one docstring.

A board's priors and costs as whole numbers, so that a search adds and compares them exactly.

A whole strategy: a tree of questions, judged over every secret.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from guesswho.board.question import Question, Split
from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Offer, Vocabulary, VocabularyKind, split_from
from guesswho.board.weights import Weights, whole_numbers
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.greedy import best_split
from guesswho.solver.scoring import Scoring, cost_of, has_costs, priors_of


class QuestionCosts:
    """A question costs its price × the weight of those who hear it: 1 × a count, if plain."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, board = vocabulary, vocabulary.board
        self.are_plain = not (board.prior or has_costs(board))
        self.weights = None if self.are_plain else Weights(dict(enumerate(priors_of(board))))
        self.weigh: Callable[[CharacterSet], int] = (
            self.weights.of if self.weights else int.bit_count
        )
        costs = [trait.cost for trait in board.traits]
        self._prices = dict(zip([1, *costs], whole_numbers([1, *costs]), strict=True))
        self._of_trait = {trait.name: self._prices[trait.cost] for trait in board.traits}
        self.usual = self._prices[1]
        on_offer = (
            self._prices if vocabulary.vocabulary_kind is VocabularyKind.ANY else self._of_trait
        )
        self.lowest = min(on_offer.values(), default=self.usual)

    def price(self, question: Question) -> int:
        return 1 if self.are_plain else self._prices[cost_of(self._vocabulary.board, question)]

    def scoring(self, candidates: CharacterSet) -> Scoring | None:
        if not self.weights:
            return None
        return Scoring(
            self._vocabulary.board,
            candidates,
            self.weights.among(candidates),
            unknown_means_no=True,
        )

    def of_splits(
        self, characters: CharacterSet, budget: Budget = UNLIMITED
    ) -> dict[CharacterSet, tuple[int, Offer]]:
        """One side of each distinct split by traits, with the cheapest way to ask it."""
        cheapest: dict[CharacterSet, tuple[int, Offer]] = {}
        weights = self.weights and self.weights.among(characters)
        for offer in budget.metered(self._vocabulary.offers(characters, weights)):
            yes, _, one, other = offer
            price = max(self._of_trait[one.trait], self._of_trait[other.trait])
            side = min(yes, characters ^ yes)
            if side and (side not in cheapest or price < cheapest[side][0]):
                cheapest[side] = price, offer
        return cheapest

    def cheapest(self, characters: CharacterSet, part: CharacterSet) -> Split:
        """The question that takes `part` from the rest."""
        _, offer = self.of_splits(characters)[min(part, characters ^ part)]
        return split_from(offer, characters)


class Objective(StrEnum):
    """How a strategy is found: greedily, or by a search for the least cost in all."""

    ENTROPY = "entropy"
    OPTIMAL = "optimal"


class QuestionNode(NamedTuple):
    split: Split
    yes: int  # places in Strategy.nodes
    no: int


class Leaf(NamedTuple):
    characters: CharacterSet  # one character, or twins
    depth: int


@dataclass(frozen=True)
class QuestionTree:
    nodes: tuple[QuestionNode | Leaf, ...]  # flat, so that no depth is too deep; parents come first
    prices: QuestionCosts = field(compare=False, repr=False)

    @property
    def opening(self) -> Split | None:
        return self.nodes[0].split if isinstance(self.nodes[0], QuestionNode) else None

    @cached_property
    def leaves(self) -> list[Leaf]:
        return [node for node in self.nodes if isinstance(node, Leaf)]

    @property
    def total_questions(self) -> int:
        """Summed over all secrets. The final guess is not counted."""
        return sum(leaf.depth * leaf.characters.bit_count() for leaf in self.leaves)

    @property
    def mean(self) -> float:
        return self.total_questions / sum(leaf.characters.bit_count() for leaf in self.leaves)

    @property
    def worst(self) -> int:
        return max(leaf.depth for leaf in self.leaves)

    @property
    def huffman_limit(self) -> int:
        return huffman_total(leaf.characters.bit_count() for leaf in self.leaves)

    @cached_property
    def total_cost(self) -> int:
        """In the units of `prices`. Without priors and costs, it is the total of questions."""
        weigh, price = self.prices.weigh, self.prices.price
        splits = (node.split for node in self.nodes if isinstance(node, QuestionNode))
        return sum(price(question) * weigh(yes | no) for question, yes, no in splits)

    @cached_property
    def cost_limit(self) -> int:
        """The least total cost if any split could be asked, at the lowest price."""
        return self.prices.lowest * huffman_total(self._leaf_weights)

    @property
    def expected_questions(self) -> float:
        """The mean, with each secret as likely as the priors say."""
        pairs = zip(self.leaves, self._leaf_weights, strict=True)
        return sum(leaf.depth * weight for leaf, weight in pairs) / sum(self._leaf_weights)

    @property
    def expected_cost(self) -> float:
        return self.per_secret(self.total_cost)

    def per_secret(self, total_cost: int) -> float:
        return total_cost / (self.prices.usual * sum(self._leaf_weights))

    @cached_property
    def _leaf_weights(self) -> list[int]:
        return [self.prices.weigh(leaf.characters) for leaf in self.leaves]


def grow(
    candidates: CharacterSet, choose: Callable[[CharacterSet], Split | None], prices: QuestionCosts
) -> QuestionTree:
    """The tree that comes of asking `choose` for a question until it has none."""
    nodes: list[QuestionNode | Leaf] = []
    queue = [(candidates, 0)]
    for characters, depth in queue:  # the queue grows as it is read
        split = choose(characters) if characters.bit_count() > 1 else None
        if split is None:
            nodes.append(Leaf(characters, depth))
        else:
            nodes.append(QuestionNode(split, yes=len(queue), no=len(queue) + 1))
            queue += [(split.yes, depth + 1), (split.no, depth + 1)]
    return QuestionTree(tuple(nodes), prices)


def greedy_tree(
    vocabulary: Vocabulary,
    candidates: CharacterSet,
    budget: Budget = UNLIMITED,
    report: Callable[[int], None] = lambda placed: None,
) -> QuestionTree:
    """The greedy tree, or `OutOfBudget`. It reports how many characters have reached a leaf."""
    placed, prices = 0, QuestionCosts(vocabulary)

    def choose(characters: CharacterSet) -> Split | None:
        nonlocal placed
        budget.check_grace()
        report(placed)
        split = best_split(vocabulary, characters, prices.scoring(characters))
        placed += split.sizes.count(1) if split else characters.bit_count()
        return split

    return grow(candidates, choose, prices)
