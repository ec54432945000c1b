"""The decision tree that every learner builds, stored as arrays, and prediction with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Bools, Floats, Ints, ranges

NONE = -1  # This stands for no node or feature, as in the root's parent and a leaf's feature.
# This threshold separates the missing values from all numbers.
ANY_NUMBER = float(np.finfo(float).max)
# This limits how many fractions of rows, shared among branches, are in memory at once.
_MAX_FRACTIONAL_ROWS = 2_000_000
MAX_MEMORY = 4_000_000_000  # This is the limit in bytes for all the nodes of a model.
_NODE_FIELDS = ("feature", "threshold", "takes_gaps", "weight", "impurity", "value")


@dataclass(frozen=True, eq=False)
class Tree:
    """A fitted decision tree, stored as arrays with an entry for each node in breadth-first order.

    A node with a threshold sends numbers up to it to its first child, and the rest to its second. A
    node without one sends each category to the child that `routes` names.

    A missing value, or a category with no route, goes to the child that is marked in `takes_gaps`.
    If there is no such child and `shares_gaps` is set, the row is shared among all the children, as
    in C4.5. Otherwise the node itself makes the prediction. ("Gap" means a missing value in these
    two names, which model files and pickles store.)
    """

    parent: Ints
    feature: Ints
    threshold: Floats  # It is NaN at a leaf and at a test of categories.
    takes_gaps: Bools  # The node receives the rows that lack the value that its parent tests.
    weight: Floats  # This is the total weight of the training rows that reached the node.
    impurity: Floats
    value: Floats  # Each node has a row: the probability of each class, or just the mean target.
    routes: Ints  # Each row is a pair (child, category) that sends the category to that child.
    shares_gaps: bool = False

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def first_child(self) -> Ints:
        """The number of each node's first child. A node's children are numbered consecutively."""
        return np.searchsorted(self.parent, np.arange(len(self)))

    @cached_property
    def child_count(self) -> Ints:
        return np.diff(self.first_child, append=len(self))

    def children(self, node: int) -> range:
        first = self.first_child.item(node)
        return range(first, first + self.child_count.item(node))

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.feature == NONE))

    @property
    def depth(self) -> int:
        """The number of tests on the longest path from the root to a leaf."""
        return len(self.path_to(len(self) - 1))

    @cached_property
    def leaves_below(self) -> Ints:
        """The number of leaves in each node's subtree."""
        leaves, parent = (self.feature == NONE).astype(int).tolist(), self.parent.tolist()
        for node in reversed(range(1, len(self))):
            leaves[parent[node]] += leaves[node]
        return np.array(leaves)

    def count_top_nodes(self, levels: float) -> int:
        """Return how many nodes have a depth of at most `levels`. They come first."""
        count = 1
        while levels > 0 and count < len(self):
            count, levels = int(np.searchsorted(self.parent, count)), levels - 1
        return count

    def levels_within(self, max_leaves: int) -> int:
        """Return how many levels of the tree fit in a picture with room for `max_leaves` leaves.

        Nodes at the last depth that is shown count as leaves. The result is at least 1.
        """
        levels = 1
        while (internal_nodes := self.count_top_nodes(levels)) < len(self):
            if (
                self.count_top_nodes(levels + 1)
                - np.count_nonzero(self.child_count[:internal_nodes])
                > max_leaves
            ):
                break
            levels += 1
        return levels

    def path_to(self, node: int) -> list[int]:
        """Return the nodes on the path from the root to `node`, including it but not the root."""
        path = []
        while node > 0:
            path.append(node)
            node = int(self.parent[node])
        return path[::-1]

    @cached_property
    def loss_removed(self) -> Floats:
        """Each node's decrease in weighted impurity: its weight × impurity minus its children's.

        It is 0 at a leaf.
        """
        loss = self.weight * self.impurity
        below = np.bincount(self.parent[1:], loss[1:], len(self))
        return np.where(self.feature == NONE, 0.0, np.maximum(loss - below, 0.0))

    def importances(self, feature_count: int) -> Floats:
        """Return each feature's share of the tree's total decrease in weighted impurity."""
        internal_nodes = self.feature != NONE
        removed = np.bincount(
            self.feature[internal_nodes], self.loss_removed[internal_nodes], feature_count
        )
        return removed / (removed.sum() or 1.0)

    def reached(self, cut: Bools) -> Bools:
        """Return a mask of the nodes that remain if every node marked in `cut` becomes a leaf."""
        reached, level = np.zeros(len(self), bool), np.array([0])
        while len(level):
            reached[level] = True
            level = level[~cut[level]]
            level = ranges(self.first_child[level], self.child_count[level])
        return reached

    def pruned(self, cut: Bools) -> Tree:
        """Return a copy of the tree in which every node marked in `cut` has become a leaf."""
        feature = np.where(cut, NONE, self.feature)
        threshold = np.where(cut, np.nan, self.threshold)
        return replace(self, feature=feature, threshold=threshold).select_nodes(self.reached(cut))

    def cut_to_depth(self, depth: int) -> Tree:
        """Return a copy of the tree in which every node at this depth has become a leaf."""
        return self.pruned(np.arange(len(self)) >= self.count_top_nodes(depth - 1))

    def select_nodes(self, kept: Bools) -> Tree:
        """Return a renumbered tree of the nodes marked in `kept`, whose parents must be too."""
        # The extra entry at the end makes number[NONE] equal NONE.
        number = np.append(np.cumsum(kept) - 1, NONE)
        children, categories = self.routes[kept[self.routes[:, 0]]].T
        return replace(
            self,
            **{name: getattr(self, name)[kept] for name in _NODE_FIELDS},
            parent=number[self.parent[kept]],
            routes=np.column_stack([number[children], categories]),
        )

    def with_features(self, features: Sequence[int]) -> Tree:
        """Return a copy of the tree that reads a table of only these features, in this order.

        The tree must test no other feature.
        """
        is_tested = [self.feature == each for each in features]
        return replace(self, feature=np.select(is_tested, list(range(len(features))), NONE))

    @staticmethod
    def joined(levels: Sequence[Tree]) -> Tree:
        """Join the levels of a tree, whose nodes already have their final numbers, into one."""
        names = (*_NODE_FIELDS, "parent", "routes")
        arrays = {name: np.concatenate([getattr(each, name) for each in levels]) for name in names}
        return Tree(**arrays, shares_gaps=False)

    def predict(self, cells: Floats) -> Floats:
        """Return each row's class probabilities or, in regression, its predicted number."""
        nodes = self.final_nodes(cells)
        values = self.value.take(nodes, axis=0)
        if self.shares_gaps:
            values[self.feature[nodes] != NONE] = 0
            for rows, leaves, shares in self.shared_rows(cells, nodes):
                np.add.at(values, rows, shares[:, None] * self.value[leaves])
        return values

    def shared_rows(self, cells: Floats, nodes: Ints) -> Iterator[tuple[Ints, Ints, Floats]]:
        """Follow the rows that stopped at a node because a value is missing, by C4.5's method.

        `nodes` says where each row stopped. A fraction of such a row goes down every branch, in
        proportion to the branch's training weight. Yield batches of rows, with the leaf that a
        fraction of each has reached and the size of that fraction.
        """
        stuck = np.flatnonzero((self.feature[nodes] != NONE) & self.shares_gaps)
        for rows in np.array_split(stuck, len(stuck) * len(self) // _MAX_FRACTIONAL_ROWS + 1):
            at, shares = nodes[rows], np.ones(len(rows))
            while len(rows):
                pieces = self.child_count[at]
                children = ranges(self.first_child[at], pieces)
                rows = np.repeat(rows, pieces)
                shares = np.repeat(shares / self.weight[at], pieces) * self.weight[children]
                at = self._descend(cells, rows, children)
                done = (self.feature[at] == NONE) | (shares == 0)
                yield rows[done], at[done], shares[done]
                rows, at, shares = rows[~done], at[~done], shares[~done]

    def final_nodes(self, cells: Floats) -> Ints:
        """Return the node where each row stops: a leaf, or a node with no branch for its value."""
        nodes = self._descend_numeric(cells)
        return self._descend(cells, np.arange(len(cells)), nodes) if len(self.routes) else nodes

    def branch(self, nodes: Ints, cells: Floats) -> Ints:
        """Return the child to which node `nodes[i]` sends a row whose tested value is `cells[i]`.

        The nodes must not be leaves. The result is NONE where a node has no branch for the value.
        """
        threshold, is_missing = self.threshold[nodes], np.isnan(cells)
        children = self.first_child[nodes] + (cells > threshold)
        if len(self.routes):
            by_category = np.isnan(threshold) & ~is_missing
            keys, targets = self._sorted_routes
            wanted = nodes[by_category] << 32 | cells[by_category].astype(int)
            found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
            children[by_category] = targets[found]
            is_missing[by_category] = keys[found] != wanted
        children[is_missing] = self._missing_child[nodes[is_missing]]
        return children

    def _descend_numeric(self, cells: Floats) -> Ints:
        """Move all rows down through numeric splits only, and return where each stops.

        This is the fast path of prediction. A row that has stopped loops back to its own node, so
        finished rows need to be removed only every few steps.
        """
        below, threshold, for_missing, feature = self._numeric_steps
        flat, column_start = cells.ravel("F"), feature * len(cells)
        has_gaps = np.isnan(flat.min(initial=0))
        rows = np.arange(len(cells))
        ends = np.empty_like(rows)
        nodes: Ints = np.zeros_like(rows)
        has_threshold = ~np.isnan(self.threshold)
        # Few rows reach a leaf in fewer steps than this.
        steps = max(1, len(self).bit_length() - 1)
        while len(rows):
            for _ in range(steps):
                # The indices are all in range; "wrap" is simply the fastest mode.
                last, indices = nodes, column_start.take(nodes, mode="wrap")
                indices += rows
                numbers = flat.take(indices, mode="wrap")
                nodes = below.take(last, mode="wrap")
                nodes += numbers > threshold.take(last, mode="wrap")
                if has_gaps:
                    missing = np.flatnonzero(np.isnan(numbers))
                    nodes[missing] = for_missing[last[missing]]
            ends[rows], steps = nodes, 4
            is_moving = has_threshold.take(nodes, mode="wrap")
            if has_gaps:
                is_moving &= nodes != last  # A test may have no branch for a missing value.
            moving = np.flatnonzero(is_moving)
            rows, nodes = rows.take(moving, mode="wrap"), nodes.take(moving, mode="wrap")
        return ends

    @cached_property
    def _numeric_steps(self) -> tuple[Ints, Floats, Ints, Ints]:
        """Each node's first child, threshold, missing-value child and feature, for descent.

        A node that has no threshold leads back to itself.
        """
        itself, stops = np.arange(len(self)), np.isnan(self.threshold)
        return (
            np.where(stops, itself, self.first_child),
            np.where(stops, np.inf, self.threshold),
            np.where(stops | (self._missing_child == NONE), itself, self._missing_child),
            np.where(stops, 0, self.feature),
        )

    def _descend(self, cells: Floats, rows: Ints, nodes: Ints) -> Ints:
        """Move each row down the tree, and return the leaf or internal node where it stops."""
        nodes = nodes.copy()
        moving = np.flatnonzero(self.feature[nodes] != NONE)
        while len(moving):
            internal_nodes = nodes[moving]
            children = self.branch(
                internal_nodes, cells[rows[moving], self.feature[internal_nodes]]
            )
            nodes[moving] = np.where(children == NONE, internal_nodes, children)
            moving = moving[(children != NONE) & (self.feature[children] != NONE)]
        return nodes

    @cached_property
    def _missing_child(self) -> Ints:
        """The child to which each node sends a missing value, or NONE."""
        child = np.full(len(self), NONE)
        child[self.parent[self.takes_gaps]] = np.flatnonzero(self.takes_gaps)
        return child

    @cached_property
    def _sorted_routes(self) -> tuple[Ints, Ints]:
        """Sorted keys that pack (node, category), and each key's child, for binary search."""
        children, categories = self.routes.T
        keys = self.parent[children] << 32 | categories
        order = np.argsort(keys)
        return keys[order], children[order]


def check_memory(node_count: float, values_each: int) -> None:
    """Raise a clear error if a model with this many nodes would exceed the memory limit.

    `values_each` is the number of class probabilities that each node stores.
    """
    if node_count * (values_each + len(_NODE_FIELDS)) * 8 > MAX_MEMORY:
        raise GuessWhoError(
            f"The model would need {node_count:,.0f} nodes or more, which passes the limit of "
            f"{MAX_MEMORY / 1e9:g} GB. Use fewer trees or classes, larger leaves or a depth limit."
        )
