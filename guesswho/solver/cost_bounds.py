"""Lower bounds on the cost of any question tree, on a board that has priors or costs.

They extend the Huffman bound of `bounds.py` to questions with different prices.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from guesswho.board.board import Board
from guesswho.board.question import TraitTest
from guesswho.board.sets import Character, CharacterSet, first_member, members, set_of
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import Budget
from guesswho.solver.question_tree import QuestionTree

_CACHE_SIZE = 2**16


class CostLowerBound:
    """Lower bounds on the total cost of finding the secret within a set of characters.

    Twins, which no question tells apart, are treated as one character with their combined weight.
    So a set must hold all of a group of twins or none, as any set that questions lead to does.
    """

    def __init__(self, board: Board, greedy: QuestionTree, budget: Budget) -> None:
        self._board, self._prices, self._budget = board, greedy.prices, budget
        leaves = (leaf.characters for leaf in greedy.leaves)
        # The first character of each leaf stands for all the twins in it.
        self._weights = {first_member(leaf): self._prices.weigh(leaf) for leaf in leaves}
        self._representatives = set_of(self._weights)
        self._huffman = lru_cache(_CACHE_SIZE)(self._huffman_of)
        self.of = lru_cache(_CACHE_SIZE)(self._by_tiers)

    def given_prices(self, characters: CharacterSet, weight: int, prices: Sequence[int]) -> int:
        """Return a lower bound on the total cost of any question tree for these characters.

        `weight` is their total prior weight. `prices` lists the price of each distinct way to split
        them, cheapest first. No split is asked twice on the way to one secret, so at best each
        secret pays the first price, then the second, and so on. The bound supposes that every
        secret does so, for the lowest possible mean number of questions.
        """
        depth, extra = divmod(self._huffman(characters & self._representatives), weight)
        spread = weight * sum(prices[:depth]) + (extra * prices[depth] if extra else 0)
        return max(spread, self.of(characters))

    def _by_tiers(self, characters: CharacterSet) -> int:
        """Return a lower bound on the cost of any tree for these characters, from trait prices.

        Every question costs at least the lowest price. Characters that the cheaper traits cannot
        tell apart need questions about a more costly trait, so the difference in price is added for
        those.
        """
        total = self._prices.lowest * self._huffman(characters & self._representatives)
        for extra, group in self._tiers:
            if (inside := characters & group).bit_count() > 1:
                total += extra * self._huffman(inside)
        return total

    @cached_property
    def _tiers(self) -> list[tuple[int, CharacterSet]]:
        """Each group of characters that cheap traits cannot tell apart, with the extra price.

        Suppose that traits cost 1 or 3. A group that is alike in all the traits of price 1 needs a
        question that costs 2 more, so it gives the pair (2, group). With more prices, there are
        such pairs for each step from one price to the next.
        """
        at_price = defaultdict(list)
        for trait in self._board.traits:
            at_price[self._prices.price(TraitTest(trait.name))].append(trait)
        tiers, groups = [], [list(self._weights)]
        for price, next_price in pairwise(sorted(at_price)):
            subgroups: dict[tuple[object, ...], list[Character]] = defaultdict(list)
            for place, group in enumerate(groups):
                for who in group:
                    cells = tuple(trait.values[who] for trait in at_price[price])
                    subgroups[place, cells].append(who)
            groups = [group for group in subgroups.values() if len(group) > 1]
            tiers += [(next_price - price, set_of(group)) for group in groups]
        return tiers

    def _huffman_of(self, representatives: CharacterSet) -> int:
        """Return the Huffman lower bound on the weighted number of questions for these characters.

        Characters that no question tells apart count as one, with their combined weight.
        """
        self._budget.check_grace()
        return huffman_total(map(self._weights.__getitem__, members(representatives)))
