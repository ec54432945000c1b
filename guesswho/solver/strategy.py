"""A whole strategy: a tree of questions, judged over every secret."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.questioner import best_split


class Aim(StrEnum):
    """How a strategy is found: greedily, or by a search for the fewest questions."""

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


def grow(candidates: CharacterSet, choose: Callable[[CharacterSet], Split | None]) -> Strategy:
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
    return Strategy(tuple(nodes))


def entropy_strategy(
    vocabulary: Vocabulary,
    candidates: CharacterSet,
    budget: Budget = UNLIMITED,
    report: Callable[[int], None] = lambda placed: None,
) -> Strategy:
    """The greedy tree, or `OutOfBudget`. It reports how many characters have reached a leaf."""
    placed = 0

    def choose(characters: CharacterSet) -> Split | None:
        nonlocal placed
        budget.check_grace()
        report(placed)
        split = best_split(vocabulary, characters)
        placed += split.sizes.count(1) if split else characters.bit_count()
        return split

    return grow(candidates, choose)
