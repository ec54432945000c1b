"""Huffman's code as a strategy: the best there is, when any group of cards may be asked about."""

import heapq

from guesswho.board.questions.question import Or, Split, naming
from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet, members, only
from guesswho.solver.budget import Budget
from guesswho.solver.prices import Prices
from guesswho.solver.strategy import Strategy, grow


def huffman_strategy(
    vocabulary: Vocabulary, candidates: CharacterSet, prices: Prices, budget: Budget
) -> Strategy:
    """Join the two lightest groups, again and again. Each join is a question that parts them."""
    heap = sorted(
        (prices.weigh(only(who)), only(who)) for who in budget.metered(members(candidates))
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
        names = tuple(naming(vocabulary.board, who) for who in members(part))
        ways = [
            Split(test, yes, characters ^ yes)
            for test, yes in vocabulary.tests(characters)
            if part in (yes, characters ^ yes)
        ]
        ways.append(Split(Or(names) if len(names) > 1 else names[0], part, characters ^ part))
        return min(ways, key=lambda split: prices.price(split.question))

    return grow(candidates, parting, prices)
