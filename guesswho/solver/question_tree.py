"""Question trees, which say what to ask after any answers until the secret is found.

Each inner node holds a question, with one branch for yes and one for no. Each leaf holds the
character that those answers identify, or several if no question tells them apart.

This module defines the tree and measures its cost. `greedy_tree` builds one by always taking the
most informative question, like the ID3 algorithm, and `optimal_tree.py` searches for a cheaper one.

Some characters could answer a question either way, because a cell varies or is unknown. Both of
those builders put such a character under no, as a duel does. `key_tree.py` puts it under both.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, reduce
from typing import NamedTuple

from guesswho.board.question import Question, Split
from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Offer, Vocabulary, VocabularyKind, split_from
from guesswho.board.weights import Weights, whole_numbers
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.greedy import best_split
from guesswho.solver.scoring import Scoring, cost_of, has_costs, priors_of


class Objective(StrEnum):
    """How questions are chosen: greedily by entropy, or by a search for the lowest total cost."""

    ENTROPY = "entropy"
    OPTIMAL = "optimal"


class QuestionNode(NamedTuple):
    """An inner node of a question tree: a question, and the node to which each answer leads."""

    split: Split
    yes: int  # This and `no` are indices into `QuestionTree.nodes`.
    no: int


class Leaf(NamedTuple):
    """An end of a question tree: the characters that are left, after `depth` questions."""

    characters: CharacterSet  # One character, or several that no question tells apart.
    depth: int


@dataclass(frozen=True)
class QuestionTree:
    """A decision tree that says which question to ask after any sequence of answers."""

    # Parents come before their children. A flat tuple needs no recursion, however deep the tree.
    nodes: tuple[QuestionNode | Leaf, ...]
    prices: QuestionCosts = field(compare=False, repr=False)
    # True if a tree that follows both answers was too large, so "either way" was taken as no.
    is_simplified: bool = False

    @property
    def opening(self) -> Split | None:
        """The first question of the tree, or None if the tree asks nothing."""
        return self.nodes[0].split if isinstance(self.nodes[0], QuestionNode) else None

    @cached_property
    def leaves(self) -> list[Leaf]:
        return [node for node in self.nodes if isinstance(node, Leaf)]

    @cached_property
    def by_depth(self) -> dict[int, CharacterSet]:
        """The characters that need each number of questions, counting each at its deepest leaf."""
        return _at_largest((leaf.depth, leaf.characters) for leaf in self.leaves)

    @cached_property
    def repeated(self) -> CharacterSet:
        """The characters that reach more than one leaf, because they could answer either way."""
        splits = (node.split for node in self.nodes if isinstance(node, QuestionNode))
        return reduce(operator.or_, (split.yes & split.no for split in splits), 0)

    @property
    def total_questions(self) -> int:
        """The number of questions asked, summed over all secrets, without the final guess."""
        return sum(depth * characters.bit_count() for depth, characters in self.by_depth.items())

    @property
    def mean(self) -> float:
        """The mean number of questions asked, if every secret is equally likely."""
        return self.total_questions / sum(map(int.bit_count, self.by_depth.values()))

    @property
    def worst(self) -> int:
        """The largest number of questions that any one secret needs."""
        return max(self.by_depth)

    @property
    def huffman_lower_bound(self) -> int:
        """A lower bound on the total number of questions, reached if any split could be asked."""
        return huffman_total(map(int.bit_count, self._separable_groups))

    @cached_property
    def total_cost(self) -> int:
        """The sum over all secrets of weight × the price of the questions that lead to them.

        A secret with several leaves counts as the most costly. Without priors and costs, this is
        the total number of questions.
        """
        spent, at_leaves = {0: 0}, []
        for index, node in enumerate(self.nodes):
            if isinstance(node, Leaf):
                at_leaves.append((spent[index], node.characters))
            else:
                price = self.prices.price(node.split.question)
                spent[node.yes] = spent[node.no] = spent[index] + price
        return sum(cost * self.prices.weigh(who) for cost, who in _at_largest(at_leaves).items())

    @cached_property
    def cost_lower_bound(self) -> int:
        """A lower bound on the `total_cost` of any tree for the same characters.

        It supposes that any group of them could be asked about, at the price of the cheapest
        question.
        """
        return self.prices.lowest * huffman_total(map(self.prices.weigh, self._separable_groups))

    @property
    def expected_questions(self) -> float:
        """The mean number of questions asked, with each secret as likely as the priors say."""
        total = sum(depth * self.prices.weigh(who) for depth, who in self.by_depth.items())
        return total / self._total_weight

    @property
    def expected_cost(self) -> float:
        """The mean cost of finding the secret, by the board's priors and in its units of cost."""
        return self.to_expected_cost(self.total_cost)

    def to_expected_cost(self, total_cost: int) -> float:
        """Convert a total such as `total_cost` into the mean cost of finding one secret.

        The total is in scaled whole numbers and is summed over all secrets. The result is in the
        board's own units of cost.
        """
        return total_cost / (self.prices.unit * self._total_weight)

    @cached_property
    def _total_weight(self) -> int:
        """The total prior weight of the characters in the tree."""
        return sum(map(self.prices.weigh, self.by_depth.values()))

    @cached_property
    def _separable_groups(self) -> list[CharacterSet]:
        """Disjoint groups of characters that any complete tree must tell apart, for lower bounds.

        Normally these are just the leaves. If characters appear in several leaves, a character is
        left out of a group when it shares any leaf with an earlier group. That is safe, since
        leaving characters out only lowers the bound.
        """
        if not self.repeated:
            return [leaf.characters for leaf in self.leaves]
        leaves = dict.fromkeys(leaf.characters for leaf in self.leaves)
        shared = [each for each in leaves if each.bit_count() > 1]
        groups, taken = [], 0
        for characters in leaves:
            if group := characters & ~taken:
                groups.append(group)
                taken = reduce(
                    operator.or_, (each for each in shared if each & group), taken | group
                )
        return groups


def _at_largest(pairs: Iterable[tuple[int, CharacterSet]]) -> dict[int, CharacterSet]:
    """Group characters by the largest number that each is given in the (number, set) pairs.

    For example, (2, {Al, Bo}) and (3, {Bo}) give {2: {Al}, 3: {Bo}}.
    """
    groups: dict[int, CharacterSet] = {}
    placed = 0
    for number, characters in sorted(pairs, reverse=True):
        if unplaced := characters & ~placed:
            groups[number] = groups.get(number, 0) | unplaced
            placed |= unplaced
    return groups


def grow_tree(
    candidates: CharacterSet, choose: Callable[[CharacterSet], Split | None], prices: QuestionCosts
) -> QuestionTree:
    """Build a question tree breadth first, by calling `choose` for each set of candidates.

    A set becomes a leaf when it has one character, or when `choose` returns None.
    """
    nodes: list[QuestionNode | Leaf] = []
    queue = [(candidates, 0)]
    for characters, depth in queue:  # The queue grows as it is read.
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
    """Build the tree that always asks the question with the most information gain for its cost.

    `report` is called with the number of characters that have reached a leaf so far. Raises
    `OutOfBudget` if time runs out.
    """
    placed, prices = 0, QuestionCosts(vocabulary)

    def choose(characters: CharacterSet) -> Split | None:
        nonlocal placed
        budget.check_grace()
        report(placed)
        split = best_split(vocabulary, characters, prices.scoring(characters))
        placed += split.sizes.count(1) if split else characters.bit_count()
        return split

    return grow_tree(candidates, choose, prices)


class QuestionCosts:
    """A board's priors and costs as whole numbers, so that a search adds and compares them exactly.

    A question in a tree costs its price × the total weight of the secrets for which it is asked.
    With no priors or costs, every price and weight is 1, so the cost is a count of questions.
    """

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
        self.unit = self._prices[1]  # The price that stands for a cost of 1.
        available = (
            self._prices if vocabulary.vocabulary_kind is VocabularyKind.ANY else self._of_trait
        )
        self.lowest = min(available.values(), default=self.unit)

    def price(self, question: Question) -> int:
        """Return the cost of asking a question once, scaled to a whole number."""
        return 1 if self.are_plain else self._prices[cost_of(self._vocabulary.board, question)]

    def scoring(self, candidates: CharacterSet) -> Scoring | None:
        """Return a scorer of questions by priors and costs, or None if the board has neither."""
        if not self.weights:
            return None
        return Scoring(
            self._vocabulary.board,
            candidates,
            self.weights.among(candidates),
            unknown_means_no=True,
        )

    def prices_of_splits(
        self, characters: CharacterSet, budget: Budget = UNLIMITED
    ) -> dict[CharacterSet, tuple[int, Offer]]:
        """Map each distinct split by traits to its lowest price and the question with that price.

        A split is keyed by one of the two groups of characters that it makes.
        """
        cheapest: dict[CharacterSet, tuple[int, Offer]] = {}
        weights = self.weights and self.weights.among(characters)
        for offer in budget.metered(self._vocabulary.offers(characters, weights)):
            yes, _, one, other = offer
            price = max(self._of_trait[one.trait], self._of_trait[other.trait])
            side = min(yes, characters ^ yes)
            if side and (side not in cheapest or price < cheapest[side][0]):
                cheapest[side] = price, offer
        return cheapest

    def cheapest_question(self, characters: CharacterSet, part: CharacterSet) -> Split:
        """Return the cheapest question that separates `part` from the rest of the characters."""
        _, offer = self.prices_of_splits(characters)[min(part, characters ^ part)]
        return split_from(offer, characters)
