"""Lower bounds on the number of questions that any strategy needs, from Huffman coding.

Each bound comes from a relaxation, in which any group of characters may be asked about whatever
their traits. All are totals over every possible secret, so they are whole numbers.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping


def huffman_total(weights: Iterable[int] | Mapping[int, int]) -> int:
    """Return the fewest questions, summed over all secrets, if any split could be asked about.

    Each weight belongs to one leaf of the tree: it is the number of characters there, or their
    prior. A mapping gives the number of leaves of each weight. Huffman's algorithm repeatedly joins
    the two lightest groups, and each join is one more question for everyone in them.
    """
    # Each item is a weight, with the number of groups that have it.
    heap = sorted(item for item in Counter(weights).items() if item[1])
    total = 0
    while len(heap) > 1 or (heap and heap[0][1] > 1):
        lightest, count = heapq.heappop(heap)
        if count > 1:  # Groups of equal weight are all paired off in one step.
            other = lightest
            joins, left = divmod(count, 2)
        else:
            other, other_count = heapq.heappop(heap)
            joins, left = 1, other_count - 1
        total += joins * (lightest + other)
        heapq.heappush(heap, (lightest + other, joins))
        if left:
            heapq.heappush(heap, (other, left))
    return total


def halving_total(size: int) -> int:
    """Return the fewest questions, summed over `size` secrets, if any split could be asked about.

    This is the Huffman total for equal weights, where every leaf is on the tree's last two levels.
    """
    depth = (size - 1).bit_length()
    return size * (depth + 1) - (1 << depth)


def peeling_total(size: int, most: int) -> int:
    """Return the fewest questions, summed over `size` secrets, when splits must be uneven.

    No question may separate more than `most` characters from the rest. The total is convex in the
    size, so the most even split allowed is the best: split off `most` at a time, until what is left
    can be halved.
    """
    peels = max(0, (size - most - 1) // most)
    rest = size - peels * most
    peeling = peels * rest + most * peels * (peels + 1) // 2
    return peeling + peels * halving_total(most) + halving_total(rest)
