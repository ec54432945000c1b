"""Costs that no strategy can beat, on a board with priors or costs."""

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

_REMEMBERED = 2**16


class CostLowerBound:
    """For the sets that questions can make. The first of each leaf stands for its twins."""

    def __init__(self, board: Board, greedy: QuestionTree, budget: Budget) -> None:
        self._board, self._prices, self._budget = board, greedy.prices, budget
        leaves = (leaf.characters for leaf in greedy.leaves)
        self._weights = {first_member(leaf): self._prices.weigh(leaf) for leaf in leaves}
        self._firsts = set_of(self._weights)
        self._huffman = lru_cache(_REMEMBERED)(self._huffman_of)
        self.of = lru_cache(_REMEMBERED)(self._by_tiers)

    def given(self, characters: CharacterSet, weight: int, on_offer: Sequence[int]) -> int:
        """A floor that also knows the prices, rising, of all the splits that could be asked.

        Nobody is asked the same twice, so each further question costs no less than the one before.
        It is then cheapest if all hear the mean number of questions, the cheapest first.
        """
        for_all, extra = divmod(self._huffman(characters & self._firsts), weight)
        spread = weight * sum(on_offer[:for_all]) + (extra * on_offer[for_all] if extra else 0)
        return max(spread, self.of(characters))

    def _by_tiers(self, characters: CharacterSet) -> int:
        """Every question costs the lowest price. Those whom cheap traits cannot part pay more."""
        total = self._prices.lowest * self._huffman(characters & self._firsts)
        for extra, group in self._tiers:
            if (inside := characters & group).bit_count() > 1:
                total += extra * self._huffman(inside)
        return total

    @cached_property
    def _tiers(self) -> list[tuple[int, CharacterSet]]:
        """Each step up in price, with each group that is alike in all the cheaper traits."""
        at_price = defaultdict(list)
        for trait in self._board.traits:
            at_price[self._prices.price(TraitTest(trait.name))].append(trait)
        tiers, groups = [], [list(self._weights)]
        for price, dearer in pairwise(sorted(at_price)):
            parted: dict[tuple[object, ...], list[Character]] = defaultdict(list)
            for place, group in enumerate(groups):
                for who in group:
                    cells = tuple(trait.values[who] for trait in at_price[price])
                    parted[place, cells].append(who)
            groups = [group for group in parted.values() if len(group) > 1]
            tiers += [(dearer - price, set_of(group)) for group in groups]
        return tiers

    def _huffman_of(self, firsts: CharacterSet) -> int:
        self._budget.check_grace()
        return huffman_total(map(self._weights.__getitem__, members(firsts)))
