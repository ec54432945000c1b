"""Cost-complexity (weakest-link) pruning of CART trees, and pruning to a number of leaves.

Cost-complexity pruning finds the subtree that minimises the total impurity plus alpha for each
leaf. The textbook method removes the weakest link again and again. This one finds the alpha of
every node in one bottom-up pass, by merging heaps.
"""

import heapq
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Floats
from guesswho.learn.trace import PruningStep
from guesswho.learn.tree import NONE, Tree


class PruningPath(NamedTuple):
    """The sequence of ever smaller trees that cost-complexity pruning gives as alpha increases."""

    ccp_alphas: Floats  # These are the values of alpha at which the tree shrinks, starting from 0.
    impurities: Floats  # This is the total weighted impurity of the leaves at each alpha.


class _Link(NamedTuple):
    """A group of internal nodes that cost-complexity pruning removes at the same alpha.

    Alpha is the cost of a leaf. The order of the fields puts the group with the highest alpha at
    the top of a heap.
    """

    # The link is pruned once alpha, the cost of a leaf, reaches its gain per leaf.
    minus_alpha: float
    gain: float
    leaves: int


def _weakest_links(tree: Tree) -> tuple[Floats, list[_Link]]:
    """Return the alpha (cost per leaf) at which cost-complexity pruning makes each node a leaf.

    Nodes that are pruned together form a `_Link`. The second result lists these groups in the order
    in which they are pruned as alpha rises.
    """
    alphas = np.full(len(tree), np.inf)
    gains = (tree.loss_removed / tree.weight[0]).tolist()
    links_below: dict[int, list[_Link]] = {}
    for internal_node in np.flatnonzero(tree.feature != NONE)[::-1].tolist():
        heaps = (links_below.pop(child, []) for child in tree.children(internal_node))
        smaller, links = sorted(heaps, key=len)
        for link in smaller:
            heapq.heappush(links, link)
        # A link below that would outlast this node is merged with it, and they are pruned together.
        gain, leaves = gains[internal_node], 1
        while links and -links[0].minus_alpha >= gain / leaves:
            link = heapq.heappop(links)
            gain, leaves = gain + link.gain, leaves + link.leaves
        alphas[internal_node] = gain / leaves
        heapq.heappush(links, _Link(-gain / leaves, gain, leaves))
        links_below[internal_node] = links
    return alphas, sorted(links_below.get(0, []), reverse=True)


def pruning_path(tree: Tree) -> PruningPath:
    """Return each cost per leaf (alpha) at which pruning shrinks a tree, with its impurity."""
    _, links = _weakest_links(tree)
    unpruned = np.sum(tree.weight * tree.impurity, where=tree.feature == NONE) / tree.weight[0]
    return PruningPath(
        np.array([0.0, *(-link.minus_alpha for link in links)]),
        np.cumsum([unpruned, *(link.gain for link in links)]),
    )


def prune(tree: Tree, alpha: float) -> tuple[Tree, list[PruningStep]]:
    """Prune a tree at a cost of `alpha` per leaf, and return it with a record of each removal."""
    alphas, _ = _weakest_links(tree)
    # The margin lets an alpha taken from the pruning path work despite rounding.
    cut = alphas <= alpha * (1 + 1e-9)

    own_cost = tree.weight * tree.impurity / tree.weight[0] + alpha
    leaves = tree.leaves_below
    subtree_cost = np.where(tree.feature == NONE, own_cost, 0.0)
    for node in reversed(range(1, len(tree))):
        subtree_cost[tree.parent[node]] += subtree_cost[node]
    topmost = np.flatnonzero(cut & tree.reached(cut)).tolist()
    return tree.pruned(cut), [
        PruningStep(node, tree.feature[node], leaves[node] - 1, subtree_cost[node], own_cost[node])
        for node in topmost
    ]


def best_first_order(tree: Tree) -> Iterator[int]:
    """Yield a tree's internal nodes in the order in which best-first growth would split them.

    Best-first growth always makes the available split that reduces the impurity most.
    """
    waiting = [(0.0, 0)]
    while waiting:
        _, node = heapq.heappop(waiting)
        if tree.feature[node] != NONE:
            yield node
            for child in tree.children(node):
                heapq.heappush(waiting, (-tree.loss_removed[child], child))


def limit_leaves(tree: Tree, leaves: float) -> Tree:
    """Prune a tree to at most this many leaves, keeping the splits of best-first growth.

    A node's split does not depend on when it is made, so the best-first tree is the top of the full
    one.
    """
    if tree.leaf_count <= leaves:
        return tree
    cut = np.ones(len(tree), bool)
    cut[list(islice(best_first_order(tree), int(leaves) - 1))] = False
    return tree.pruned(cut)
