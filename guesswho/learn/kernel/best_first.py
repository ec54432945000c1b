"""A limit on the leaves: the tree that comes of always making the split that gains most.

A node's split does not depend on when it is made, so that tree is the top of the full one.
"""

import heapq
from collections.abc import Iterator
from itertools import islice

import numpy as np

from guesswho.learn.tree import NONE, Tree


def forks_best_first(tree: Tree) -> Iterator[int]:
    waiting = [(0.0, 0)]
    while waiting:
        _, node = heapq.heappop(waiting)
        if tree.feature[node] != NONE:
            yield node
            for child in tree.children(node):
                heapq.heappush(waiting, (-tree.loss_removed[child], child))


def with_most_leaves(tree: Tree, leaves: float) -> Tree:
    if tree.leaf_count <= leaves:
        return tree
    cut = np.ones(len(tree), bool)
    cut[list(islice(forks_best_first(tree), int(leaves) - 1))] = False
    return tree.pruned(cut)
