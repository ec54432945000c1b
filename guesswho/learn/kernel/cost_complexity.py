"""CART's pruning: the best tree when every leaf costs alpha, on top of its impurity."""

import heapq
from typing import NamedTuple

import numpy as np

from guesswho.learn.arrays import Floats
from guesswho.learn.trace import Pruning
from guesswho.learn.tree import NONE, Tree


class PruningPath(NamedTuple):
    ccp_alphas: Floats  # each alpha at which the tree shrinks, from 0
    impurities: Floats  # the total impurity of the leaves at that alpha


class _Link(NamedTuple):
    """Forks that fall together. The order of the fields puts the strongest first in a heap."""

    minus_alpha: float  # it falls when a leaf costs as much as it gains for each leaf
    gain: float
    leaves: int


def _weakest_links(tree: Tree) -> tuple[Floats, list[_Link]]:
    """The alpha at which each fork gives way to a leaf, and the tree's links, weakest first."""
    alphas = np.full(len(tree), np.inf)
    gains = (tree.loss_removed / tree.weight[0]).tolist()
    links_below: dict[int, list[_Link]] = {}
    for fork in np.flatnonzero(tree.feature != NONE)[::-1].tolist():
        heaps = (links_below.pop(child, []) for child in tree.children(fork))
        smaller, links = sorted(heaps, key=len)
        for link in smaller:
            heapq.heappush(links, link)
        # A link below that would outlast this fork holds it up, and falls with it.
        gain, leaves = gains[fork], 1
        while links and -links[0].minus_alpha >= gain / leaves:
            link = heapq.heappop(links)
            gain, leaves = gain + link.gain, leaves + link.leaves
        alphas[fork] = gain / leaves
        heapq.heappush(links, _Link(-gain / leaves, gain, leaves))
        links_below[fork] = links
    return alphas, sorted(links_below.get(0, []), reverse=True)


def pruning_path(tree: Tree) -> PruningPath:
    _, links = _weakest_links(tree)
    unpruned = np.sum(tree.weight * tree.impurity, where=tree.feature == NONE) / tree.weight[0]
    return PruningPath(
        np.array([0.0, *(-link.minus_alpha for link in links)]),
        np.cumsum([unpruned, *(link.gain for link in links)]),
    )


def prune(tree: Tree, alpha: float) -> tuple[Tree, list[Pruning]]:
    """The pruned tree, and each subtree that went, with its cost and that of the leaf."""
    alphas, _ = _weakest_links(tree)
    cut = alphas <= alpha * (1 + 1e-9)  # an alpha from the path must not miss by rounding

    own_cost = tree.weight * tree.impurity / tree.weight[0] + alpha
    leaves = tree.leaves_below
    subtree_cost = np.where(tree.feature == NONE, own_cost, 0.0)
    for node in reversed(range(1, len(tree))):
        subtree_cost[tree.parent[node]] += subtree_cost[node]
    topmost = np.flatnonzero(cut & tree.reached(cut)).tolist()
    return tree.pruned(cut), [
        Pruning(node, tree.feature[node], leaves[node] - 1, subtree_cost[node], own_cost[node])
        for node in topmost
    ]
