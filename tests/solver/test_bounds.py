from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

from guesswho.solver.bounds import halving_total, huffman_total, peeling_total


def test_huffman_is_the_best_of_all_trees():
    @cache
    def least(weights):
        places = range(len(weights))
        return min(
            (
                sum(weights)
                + least(tuple(weights[place] for place in some))
                + least(tuple(weights[place] for place in places if place not in some))
                for size in range(1, len(weights))
                for some in combinations(places, size)
            ),
            default=0,
        )

    random = Random(0)
    for _ in range(50):
        weights = tuple(sorted(random.choices(range(1, 9), k=random.randint(1, 7))))
        assert huffman_total(weights) == least(weights)


def test_halving_is_huffman_without_twins():
    assert all(halving_total(size) == huffman_total([1] * size) for size in range(1, 200))
    assert halving_total(24) == 112


def test_peeling_is_the_best_tree_of_small_splits():
    @cache
    def least(size, most):
        parts = range(1, min(most, size // 2) + 1)
        return min((size + least(n, most) + least(size - n, most) for n in parts), default=0)

    for size in range(1, 80):
        for most in range(1, 45):
            assert peeling_total(size, most) == least(size, most), (size, most)


def test_joining_equal_weights_at_once_is_joining_them_in_turn():
    for seed in range(200):
        random = Random(seed)
        weights = random.choices([1, 1, 2, 3, 4, 9], k=random.randint(0, 40))
        left, total = sorted(weights), 0
        while len(left) > 1:
            total += left[0] + left[1]
            left = sorted([left[0] + left[1], *left[2:]])
        assert huffman_total(weights) == huffman_total(Counter(weights)) == total
