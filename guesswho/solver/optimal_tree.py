"""The optimal question tree, found by branch and bound with memoisation.

The optimal tree has the fewest questions, summed over all secrets. For a set of candidates S,

    total(S) = |S| + min (total(yes) + total(no))

where the minimum is over the questions that split S. On a board with priors or costs, the tree has
the lowest expected cost, and only the first term changes: |S| becomes the question's price × the
weight of S.

`textbook/optimal_tree.py` evaluates this recurrence in full. This version differs in three ways:

- It prunes. The greedy tree gives the first upper bound. `bounds.py` and `cost_bounds.py` give
  lower bounds, from the relaxation in which any split may be asked. Bounds are memoised as well as
  exact totals.
- It is an anytime search. It improves the greedy tree's subtrees from the smallest up, so it has a
  tree and a lower bound to return whenever time runs out.
- When any group of cards may be asked about, there are too many splits to list. It then builds
  Huffman's tree, which is optimal if all questions cost the same.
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
    grow_tree,
)

# The search stops, as if time had run out, once its memo table takes roughly this much memory.
_MAX_MEMO_BYTES = 500_000_000

# A split that the search may try: a lower bound on the total cost if it is asked first, its smaller
# side, its larger side, and the cost of the question itself. A plain tuple is the quickest to make.
_Option: TypeAlias = tuple[int, CharacterSet, CharacterSet, int]


class Solution(NamedTuple):
    """The best question tree that a search found, with a lower bound on the cost of any tree."""

    tree: QuestionTree
    lower_bound: int  # No tree in this vocabulary has a smaller total cost.

    @property
    def proven(self) -> bool:
        """Whether the tree is proven optimal, because its cost equals the lower bound."""
        return self.lower_bound == self.tree.total_cost and not self.tree.is_simplified

    @property
    def expected_cost_lower_bound(self) -> float:
        """A lower bound on the expected cost of finding one secret with any question tree."""
        return self.tree.to_expected_cost(self.lower_bound)


def find_optimal_tree(
    vocabulary: Vocabulary,
    candidates: CharacterSet,
    budget: Budget,
    report: Callable[[int, int], None] = lambda total, lower_bound: None,
    greedy: QuestionTree | None = None,
) -> Solution:
    """Improve the greedy question tree until it is proven optimal, or until time runs out.

    `report` is called with the best total cost and the lower bound as they improve. Raises
    `OutOfBudget` if no `greedy` tree is given and there is not even time to build one.
    """
    greedy = greedy or greedy_tree(vocabulary, candidates, budget)
    if greedy.total_cost == greedy.cost_lower_bound:
        return Solution(greedy, greedy.cost_lower_bound)
    if vocabulary.vocabulary_kind is VocabularyKind.ANY:
        # There are too many splits to list, but those of Huffman's tree can all be asked.
        with suppress(OutOfBudget):
            by_names = huffman_tree(vocabulary, candidates, greedy.prices, budget)
            greedy = min(greedy, by_names, key=lambda each: each.total_cost)
        return Solution(greedy, greedy.cost_lower_bound)
    search = _Search(vocabulary, greedy, budget)
    search.bounds[candidates] = greedy.cost_lower_bound
    with suppress(OutOfBudget):
        search.tighten_bound(candidates)
        # Small subtrees go first: they are quick, and each gain is kept if time runs out.
        for characters in sorted(search.greedy, key=int.bit_count):
            with suppress(RecursionError, _TooManyQuestions):  # This subtree stays unproven.
                search.improve(characters)
            report(search.total, search.bound(candidates))
    best = grow_tree(candidates, search.choice, greedy.prices) if search.better else greedy
    return Solution(best, search.bound(candidates))


class _TooManyQuestions(Exception):
    """Raised when a set has too many questions to list, so that a search could prove nothing."""


class _Search:
    """The state of one branch-and-bound search for the question tree with the lowest total cost."""

    def __init__(self, vocabulary: Vocabulary, greedy: QuestionTree, budget: Budget) -> None:
        self.vocabulary, self.budget, self.prices = vocabulary, budget, greedy.prices
        splits = [node.split for node in greedy.nodes if isinstance(node, QuestionNode)]
        self.greedy = {split.yes | split.no: split for split in splits}
        self.total = greedy.total_cost  # The total cost of the best tree so far.
        self.bounds: dict[CharacterSet, int] = {}  # Lower bounds that have been proven.
        self.solved: set[CharacterSet] = set()  # For these sets, the bound is the exact total.
        # For each set where a better tree has been found, this holds one side of its first split.
        self.better: dict[CharacterSet, CharacterSet] = {}
        self.totals: dict[CharacterSet, int] = {}  # The cost of each set's best subtree so far.
        self.max_memo_entries = _MAX_MEMO_BYTES // (150 + len(vocabulary.board.names) // 8)
        self.cost_bound = (
            None if self.prices.are_plain else CostLowerBound(vocabulary.board, greedy, budget)
        )
        self.relaxed_bound = (
            self.cost_bound.of if self.cost_bound else _huffman_bound_for(greedy, budget)
        )
        self.question_for = cache(
            vocabulary.simplest_question if self.prices.are_plain else self.prices.cheapest_question
        )
        self.has_twins = any(leaf.characters.bit_count() > 1 for leaf in greedy.leaves)

    def choice(self, characters: CharacterSet) -> Split | None:
        """Return the best question found so far for a set of candidates, or None at a leaf."""
        if characters in self.better:
            return self.question_for(characters, self.better[characters])
        return self.greedy.get(characters)

    def bound(self, characters: CharacterSet) -> int:
        """Return the best lower bound that is known on the total cost of a set of candidates."""
        return self.bounds.get(characters) or self.relaxed_bound(characters)

    def tighten_bound(self, characters: CharacterSet) -> None:
        """Raise a set's lower bound by looking one question ahead.

        This gives a useful bound to report even if little of the search finishes.
        """
        self.budget.check_grace()
        with suppress(_TooManyQuestions):
            self.bounds[characters] = max(self.bound(characters), self.options(characters)[0][0])

    def improve(self, characters: CharacterSet) -> None:
        """Find the optimal subtree for a set of candidates, in place of the one chosen greedily.

        Call this from the leaves up: the sets below this one in the greedy tree must be done first.
        """
        question, yes, no = self.greedy[characters]
        before = self.prices.price(question) * self.prices.weigh(characters)
        before += self.totals.get(yes, 0) + self.totals.get(no, 0)
        self.totals[characters] = before
        self.solve(characters, below=before)
        self.solved.add(characters)  # Either it found the best, or nothing beats the old tree.
        self.total -= before - self.totals[characters]
        if characters in self.better:  # Find the questions while the time limit still applies.
            grow_tree(characters, self.choice, self.prices)

    def solve(self, characters: CharacterSet, below: float = math.inf) -> int:
        """Return the lowest total cost of any tree for a set of candidates, if under `below`.

        Otherwise return a lower bound that is at least `below`, which proves that the caller can
        prune this branch.
        """
        bound = self.bound(characters)
        if bound >= below or bound == 0 or characters in self.solved:
            return bound
        self.budget.check()
        if len(self.bounds) > self.max_memo_entries:
            raise OutOfBudget
        lowest, found = math.inf, False
        for option_bound, small, large, question_cost in self.options(characters):
            if option_bound >= below:
                # The options are sorted, so no later one can do better.
                lowest = min(lowest, option_bound)
                break
            # Each side is searched only as far as could still bring the total under `below`.
            total = question_cost + self.solve(small, below - question_cost - self.bound(large))
            total += self.solve(large, below - total)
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
        """Return every distinct split of a set with a lower bound on its cost, the lowest first."""
        if self.vocabulary.is_capped(characters, self.prices.weights):
            raise _TooManyQuestions
        if self.cost_bound:
            return sorted(self.priced_options(characters, self.cost_bound))
        size = characters.bit_count()
        sides = [
            (count, part)
            if 2 * (count := part.bit_count()) <= size
            else (size - count, characters ^ part)
            for part in self.budget.metered(self.vocabulary.parts(characters))
        ]
        if self.has_twins:
            bounds = [
                size + self.relaxed_bound(part) + self.relaxed_bound(characters ^ part)
                for _, part in self.budget.metered(sides)
            ]
        else:
            # No question splits more characters off a subset than it does off this whole set.
            most = max(sides)[0]
            bounds = [_bound_of_split(size, count, most) for count, _ in sides]
        return sorted(
            (bound, part, characters ^ part, size)
            for bound, (_, part) in zip(bounds, sides, strict=True)
        )

    def priced_options(self, characters: CharacterSet, costs: CostLowerBound) -> Iterator[_Option]:
        """Yield every distinct split with a lower bound on its cost, given priors and costs."""
        weigh, splits = self.prices.weigh, self.prices.prices_of_splits(characters, self.budget)
        weight, prices = weigh(characters), sorted(price for price, _ in splits.values())
        for part, (price, _) in splits.items():
            place = bisect_left(prices, price)
            others = prices[:place] + prices[place + 1 :]
            small, large = sorted((part, characters ^ part), key=int.bit_count)
            light = weigh(small)
            after = costs.given_prices(small, light, others)
            after += costs.given_prices(large, weight - light, others)
            yield price * weight + after, small, large, price * weight


@cache
def _bound_of_split(size: int, smaller: int, most: int) -> int:
    """Return a lower bound on the total questions for `size` characters, given the first split.

    That split's smaller group has `smaller` characters, and no question can split off more than
    `most`.
    """
    return size + halving_total(smaller) + peeling_total(size - smaller, most)


def _huffman_bound_for(greedy: QuestionTree, budget: Budget) -> Callable[[CharacterSet], int]:
    """Return a function from a set of characters to a lower bound on its total of questions.

    The bound is the Huffman total, as if any group could be asked about. Characters who share a
    leaf of the greedy tree cannot be told apart, so they count as one item with their combined
    weight. The set must include all the characters of such a leaf, or none.
    """
    by_weight: dict[int, CharacterSet] = {}
    for characters, _ in greedy.leaves:
        weight = characters.bit_count()
        by_weight[weight] = by_weight.get(weight, 0) | characters
    if set(by_weight) == {1}:
        return lambda characters: halving_total(characters.bit_count())

    @cache
    def from_counts(counts: tuple[int, ...]) -> int:
        """Return the fewest total questions for a set that includes groups of identical cards.

        `counts` has an entry for each group size in `by_weight`: the number of the set's cards that
        are in groups of that size. Any question that keeps the groups whole is assumed possible.
        """
        budget.check_grace()
        groups = zip(by_weight, counts, strict=True)
        return huffman_total({weight: count // weight for weight, count in groups})

    return lambda characters: from_counts(
        tuple((characters & alike).bit_count() for alike in by_weight.values())
    )


def huffman_tree(
    vocabulary: Vocabulary, candidates: CharacterSet, prices: QuestionCosts, budget: Budget
) -> QuestionTree:
    """Build the question tree of a Huffman code, for games in which any group may be asked about.

    The two lightest groups are joined repeatedly, and each join becomes a question that tells them
    apart.
    """
    heap = sorted(
        (prices.weigh(singleton(who)), singleton(who))
        for who in budget.metered(members(candidates))
    )
    joined = {}
    while len(heap) > 1:
        (weight, one), (more, other) = heapq.heappop(heap), heapq.heappop(heap)
        joined[one | other] = min(one, other, key=int.bit_count)
        heapq.heappush(heap, (weight + more, one | other))

    def question_for(characters: CharacterSet) -> Split:
        """Return a question that splits these characters as the Huffman tree does.

        It tests a trait if one makes that split at no greater cost, and otherwise lists names.
        """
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

    return grow_tree(candidates, question_for, prices)
