"""Totals of questions that no strategy can beat, whatever the traits are."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping


def huffman_total(weights: Iterable[int] | Mapping[int, int]) -> int:
    """The fewest questions, summed over all secrets, if any split could be asked.

    A weight is the size of a group of twins; a mapping counts the groups of each size. Huffman's
    rule: join the two lightest, again and again. Each join is one more question for all in it.
    """
    heap, total = sorted(each for each in Counter(weights).items() if each[1]), 0
    while len(heap) > 1 or (heap and heap[0][1] > 1):
        lightest, count = heapq.heappop(heap)
        other, others = (lightest, count) if count > 1 else heapq.heappop(heap)
        joins, left = divmod(count, 2) if count > 1 else (1, others - 1)  # equals pair off at once
        total += joins * (lightest + other)
        heapq.heappush(heap, (lightest + other, joins))
        if left:
            heapq.heappush(heap, (other, left))
    return total


def halving_total(size: int) -> int:
    """The Huffman total of `size` characters with no twins: all leaves on the last two levels."""
    depth = (size - 1).bit_length()
    return size * (depth + 1) - (1 << depth)


def peeling_total(size: int, most: int) -> int:
    """The fewest questions if no question can split off more than `most` characters.

    The total is convex in the size, so the most even split allowed is the best: peel off `most`
    at a time until what is left can be halved.
    """
    peels = max(0, (size - most - 1) // most)
    rest = size - peels * most
    peeling = peels * rest + most * peels * (peels + 1) // 2
    return peeling + peels * halving_total(most) + halving_total(rest)
