"""MERGED: rewrite as one docstring.

Huffman's code as a strategy: the best there is, when any group of cards may be asked about.

The strategy with the fewest expected questions. `textbook/optimal_tree.py` is the plain version.

    total(S) = |S| + the least total(yes) + total(no) over the questions that split S

This adds branch and bound: the greedy strategy is the first upper bound, and `bounds.py` gives
lower ones, from the relaxation in which any split may be asked. Bounds are memoised as well as
totals. The search is anytime: it solves the greedy subtrees from the smallest up.

On a board with priors or costs it finds the least expected cost. Only the first term changes: |S|
becomes the question's price × the weight of S.
"""

import heapq
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeAlias

from guesswho.board.question import Or, Split, name_test
from guesswho.board.sets import CharacterSet, members, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.solver.bounds import halving_total, huffman_total, peeling_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.cost_bounds import CostLowerBound
from guesswho.solver.question_tree import (
    QuestionCosts,
    QuestionNode,
    QuestionTree,
    greedy_tree,
    grow,
)


def huffman_strategy(
    vocabulary: Vocabulary, candidates: CharacterSet, prices: QuestionCosts, budget: Budget
) -> QuestionTree:
    """Join the two lightest groups, again and again. Each join is a question that parts them."""
    heap = sorted(
        (prices.weigh(singleton(who)), singleton(who))
        for who in budget.metered(members(candidates))
    )
    joined = {}
    while len(heap) > 1:
        (weight, one), (more, other) = heapq.heappop(heap), heapq.heappop(heap)
        joined[one | other] = min(one, other, key=int.bit_count)
        heapq.heappush(heap, (weight + more, one | other))

    def parting(characters: CharacterSet) -> Split:
        """By a trait if one does it as cheaply, or else by a list of names."""
        budget.check_grace()
        part = joined[characters]
        names = tuple(name_test(vocabulary.board, who) for who in members(part))
        ways = [
            Split(test, yes, characters ^ yes)
            for test, yes in vocabulary.tests(characters)
            if part in (yes, characters ^ yes)
        ]
        ways.append(Split(Or(names) if len(names) > 1 else names[0], part, characters ^ part))
        return min(ways, key=lambda split: prices.price(split.question))

    return grow(candidates, parting, prices)


MOST_REMEMBERED_BYTES = 500_000_000

# A bound on a split's total, its smaller side, its larger, and the total for asking it.
_Option: TypeAlias = tuple[int, CharacterSet, CharacterSet, int]


class Solution(NamedTuple):
    strategy: QuestionTree
    lower_bound: int  # no strategy in this vocabulary has a smaller total cost

    @property
    def proven(self) -> bool:
        return self.lower_bound == self.strategy.total_cost

    @property
    def least_expected_cost(self) -> float:
        return self.strategy.per_secret(self.lower_bound)


def find_optimal_tree(
    vocabulary: Vocabulary,
    candidates: CharacterSet,
    budget: Budget,
    report: Callable[[int, int], None] = lambda total, lower_bound: None,
    greedy: QuestionTree | None = None,
) -> Solution:
    """Improve the entropy strategy until it is proven best, or the budget is spent.

    Raises `OutOfBudget` if that strategy is not given as `greedy`, and cannot be finished in time.
    """
    greedy = greedy or greedy_tree(vocabulary, candidates, budget)
    if greedy.total_cost == greedy.cost_limit:
        return Solution(greedy, greedy.cost_limit)
    if (
        vocabulary.vocabulary_kind is VocabularyKind.ANY
    ):  # too many splits to list, but Huffman's own can be asked
        with suppress(OutOfBudget):
            by_names = huffman_strategy(vocabulary, candidates, greedy.prices, budget)
            greedy = min(greedy, by_names, key=lambda each: each.total_cost)
        return Solution(greedy, greedy.cost_limit)
    search = _Search(vocabulary, greedy, budget)
    search.bounds[candidates] = greedy.cost_limit
    with suppress(OutOfBudget):
        search.tighten_bound(candidates)
        # Small subtrees first: they are quick, and each gain is kept if time runs out.
        for characters in sorted(search.greedy, key=int.bit_count):
            with suppress(RecursionError, _TooManyQuestions):  # this one stays unproven
                search.improve(characters)
            report(search.total, search.bound(candidates))
    best = grow(candidates, search.choice, greedy.prices) if search.better else greedy
    return Solution(best, search.bound(candidates))


class _TooManyQuestions(Exception):
    """The vocabulary is capped here, so a search could prove nothing."""


class _Search:
    def __init__(self, vocabulary: Vocabulary, greedy: QuestionTree, budget: Budget) -> None:
        self.vocabulary, self.budget, self.prices = vocabulary, budget, greedy.prices
        forks = [node.split for node in greedy.nodes if isinstance(node, QuestionNode)]
        self.greedy = {split.yes | split.no: split for split in forks}
        self.total = greedy.total_cost  # of the best strategy so far
        self.bounds: dict[CharacterSet, int] = {}  # true lower bounds
        self.solved: set[CharacterSet] = set()  # where the bound is the exact total
        self.better: dict[CharacterSet, CharacterSet] = {}  # one side of a split that beats greedy
        self.totals: dict[CharacterSet, int] = {}  # of the best subtrees so far
        self.room = MOST_REMEMBERED_BYTES // (150 + len(vocabulary.board.names) // 8)
        self.costs = (
            None if self.prices.are_plain else CostLowerBound(vocabulary.board, greedy, budget)
        )
        self.floor = self.costs.of if self.costs else _huffman_for(greedy, budget)
        self.worded = cache(vocabulary.worded if self.prices.are_plain else self.prices.cheapest)
        self.has_twins = any(leaf.characters.bit_count() > 1 for leaf in greedy.leaves)

    def choice(self, characters: CharacterSet) -> Split | None:
        if characters in self.better:
            return self.worded(characters, self.better[characters])
        return self.greedy.get(characters)

    def bound(self, characters: CharacterSet) -> int:
        return self.bounds.get(characters) or self.floor(characters)

    def tighten_bound(self, characters: CharacterSet) -> None:
        """Look one question ahead, so that there is a bound to report however little is solved."""
        self.budget.check_grace()
        with suppress(_TooManyQuestions):
            self.bounds[characters] = max(self.bound(characters), self.options(characters)[0][0])

    def improve(self, characters: CharacterSet) -> None:
        """Solve a subtree of the greedy strategy whose own subtrees have had their turn."""
        question, yes, no = self.greedy[characters]
        before = self.prices.price(question) * self.prices.weigh(characters)
        before += self.totals.get(yes, 0) + self.totals.get(no, 0)
        self.totals[characters] = before
        self.least(characters, below=before)
        self.solved.add(characters)  # either it found the best, or nothing beats what we had
        self.total -= before - self.totals[characters]
        if characters in self.better:  # find the words now, while the clock is running
            grow(characters, self.choice, self.prices)

    def least(self, characters: CharacterSet, below: float = math.inf) -> int:
        """The least total if that is `below` the mark; else a lower bound, at the mark or above."""
        bound = self.bound(characters)
        if bound >= below or bound == 0 or characters in self.solved:
            return bound
        self.budget.check()
        if len(self.bounds) > self.room:
            raise OutOfBudget
        lowest, found = math.inf, False
        for at_least, small, large, asking in self.options(characters):
            if at_least >= below:
                lowest = min(lowest, at_least)
                break
            total = asking + self.least(small, below - asking - self.bound(large))
            total += self.least(large, below - total)
            lowest = min(lowest, total)
            if total < below:
                below, found = total, True
                if total < self.totals.get(characters, math.inf):
                    self.totals[characters], self.better[characters] = total, small
                if total == bound:
                    break
        self.bounds[characters] = bound = max(bound, int(lowest))
        if found:
            self.solved.add(characters)
        return bound

    def options(self, characters: CharacterSet) -> list[_Option]:
        """Each distinct split, the lowest bound first."""
        if self.vocabulary.is_capped(characters, self.prices.weights):
            raise _TooManyQuestions
        if self.costs:
            return sorted(self.priced_options(characters, self.costs))
        size = characters.bit_count()
        sides = [
            (count, part)
            if 2 * (count := part.bit_count()) <= size
            else (size - count, characters ^ part)
            for part in self.budget.metered(self.vocabulary.parts(characters))
        ]
        if self.has_twins:
            bounds = [
                size + self.floor(part) + self.floor(characters ^ part)
                for _, part in self.budget.metered(sides)
            ]
        else:
            # No question splits more off a part of this set than it does off the whole.
            most = max(sides)[0]
            bounds = [_bound_of_split(size, count, most) for count, _ in sides]
        return sorted(
            (bound, part, characters ^ part, size)
            for bound, (_, part) in zip(bounds, sides, strict=True)
        )

    def priced_options(self, characters: CharacterSet, costs: CostLowerBound) -> Iterator[_Option]:
        weigh, splits = self.prices.weigh, self.prices.of_splits(characters, self.budget)
        weight, on_offer = weigh(characters), sorted(price for price, _ in splits.values())
        for part, (price, _) in splits.items():
            place = bisect_left(on_offer, price)
            others = on_offer[:place] + on_offer[place + 1 :]
            small, large = sorted((part, characters ^ part), key=int.bit_count)
            light = weigh(small)
            after = costs.given(small, light, others)
            after += costs.given(large, weight - light, others)
            yield price * weight + after, small, large, price * weight


@cache
def _bound_of_split(size: int, smaller: int, most: int) -> int:
    return size + halving_total(smaller) + peeling_total(size - smaller, most)


def _huffman_for(greedy: QuestionTree, budget: Budget) -> Callable[[CharacterSet], int]:
    """The Huffman total of any set that questions can make, with twins weighed together."""
    by_weight: dict[int, CharacterSet] = {}
    for characters, _ in greedy.leaves:
        weight = characters.bit_count()
        by_weight[weight] = by_weight.get(weight, 0) | characters
    if set(by_weight) == {1}:
        return lambda characters: halving_total(characters.bit_count())

    @cache
    def from_counts(counts: tuple[int, ...]) -> int:
        budget.check_grace()
        groups = zip(by_weight, counts, strict=True)
        return huffman_total({weight: count // weight for weight, count in groups})

    return lambda characters: from_counts(
        tuple((characters & alike).bit_count() for alike in by_weight.values())
    )
