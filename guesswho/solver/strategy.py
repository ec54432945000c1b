"""A whole strategy: a tree of questions, judged over every secret."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.prices import Prices
from guesswho.solver.questioner import best_split


class Aim(StrEnum):
    """How a strategy is found: greedily, or by a search for the least cost in all."""

    ENTROPY = "entropy"
    OPTIMAL = "optimal"


class Fork(NamedTuple):
    split: Split
    yes: int  # places in Strategy.nodes
    no: int


class Leaf(NamedTuple):
    characters: CharacterSet  # one character, or twins
    depth: int


@dataclass(frozen=True)
class Strategy:
    nodes: tuple[Fork | Leaf, ...]  # flat, so that no depth is too deep; parents come first
    prices: Prices = field(compare=False, repr=False)

    @property
    def opening(self) -> Split | None:
        return self.nodes[0].split if isinstance(self.nodes[0], Fork) else None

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
        splits = (node.split for node in self.nodes if isinstance(node, Fork))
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
    candidates: CharacterSet, choose: Callable[[CharacterSet], Split | None], prices: Prices
) -> Strategy:
    """The tree that comes of asking `choose` for a question until it has none."""
    nodes: list[Fork | Leaf] = []
    queue = [(candidates, 0)]
    for characters, depth in queue:  # the queue grows as it is read
        split = choose(characters) if characters.bit_count() > 1 else None
        if split is None:
            nodes.append(Leaf(characters, depth))
        else:
            nodes.append(Fork(split, yes=len(queue), no=len(queue) + 1))
            queue += [(split.yes, depth + 1), (split.no, depth + 1)]
    return Strategy(tuple(nodes), prices)


def entropy_strategy(
    vocabulary: Vocabulary,
    candidates: CharacterSet,
    budget: Budget = UNLIMITED,
    report: Callable[[int], None] = lambda placed: None,
) -> Strategy:
    """The greedy tree, or `OutOfBudget`. It reports how many characters have reached a leaf."""
    placed, prices = 0, Prices(vocabulary)

    def choose(characters: CharacterSet) -> Split | None:
        nonlocal placed
        budget.check_grace()
        report(placed)
        split = best_split(vocabulary, characters, prices.scoring(characters))
        placed += split.sizes.count(1) if split else characters.bit_count()
        return split

    return grow(candidates, choose, prices)
