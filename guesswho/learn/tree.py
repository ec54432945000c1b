"""The one type of tree that every learner makes, and how it answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Bools, Floats, Ints, ranges

NONE = -1  # the root's parent, and a leaf's feature
ANY_NUMBER = float(np.finfo(float).max)  # the threshold that parts only the gaps from the rest
_MOST_PIECES = 2_000_000  # of rows shared between branches, in memory at once
MOST_MEMORY = 4_000_000_000  # bytes, for all the nodes of a model


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays with an entry for each node: the root, then its children, then theirs.

    A node with a threshold sends numbers up to it to its first child, and the rest to its
    second. A node without one sends each category to the child that `routes` names. A gap, or a
    category with no route, goes to the child that takes gaps. If there is none, the row is shared
    among the children when the tree `shares_gaps`, and otherwise the node itself answers.
    """

    parent: Ints
    feature: Ints
    threshold: Floats  # NaN where there is none
    takes_gaps: Bools
    weight: Floats  # of the training rows that reached the node
    impurity: Floats
    value: Floats  # a row for each node: the share of each class, or the mean target alone
    routes: Ints  # rows of (child, category)
    shares_gaps: bool = False

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def first_child(self) -> Ints:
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
        return len(self.path_to(len(self) - 1))

    @cached_property
    def leaves_below(self) -> Ints:
        leaves, parent = (self.feature == NONE).astype(int).tolist(), self.parent.tolist()
        for node in reversed(range(1, len(self))):
            leaves[parent[node]] += leaves[node]
        return np.array(leaves)

    def top(self, levels: float) -> int:
        """How many nodes have at most this many tests above them. They come first."""
        count = 1
        while levels > 0 and count < len(self):
            count, levels = int(np.searchsorted(self.parent, count)), levels - 1
        return count

    def levels_within(self, most_ends: int) -> int:
        """The most levels of tests, and at least one, whose branches have so few ends."""
        levels = 1
        while (forks := self.top(levels)) < len(self):
            if self.top(levels + 1) - np.count_nonzero(self.child_count[:forks]) > most_ends:
                break
            levels += 1
        return levels

    def path_to(self, node: int) -> list[int]:
        """The nodes passed on the way down to `node`: it is the last, and the root is left out."""
        path = []
        while node > 0:
            path.append(node)
            node = int(self.parent[node])
        return path[::-1]

    @cached_property
    def loss_removed(self) -> Floats:
        """For each node, its weight × impurity, less that of its children. At a leaf, 0."""
        loss = self.weight * self.impurity
        below = np.bincount(self.parent[1:], loss[1:], len(self))
        return np.where(self.feature == NONE, 0.0, np.maximum(loss - below, 0.0))

    def importances(self, feature_count: int) -> Floats:
        """Each feature's share of all the impurity that the tree removes."""
        forks = self.feature != NONE
        removed = np.bincount(self.feature[forks], self.loss_removed[forks], feature_count)
        return removed / (removed.sum() or 1.0)

    def reached(self, cut: Bools) -> Bools:
        """Which nodes are not below one that is `cut`."""
        reached, level = np.zeros(len(self), bool), np.array([0])
        while len(level):
            reached[level] = True
            level = level[~cut[level]]
            level = ranges(self.first_child[level], self.child_count[level])
        return reached

    def pruned(self, cut: Bools) -> Tree:
        """This tree, with a leaf in place of each node that is `cut`."""
        feature = np.where(cut, NONE, self.feature)
        threshold = np.where(cut, np.nan, self.threshold)
        return replace(self, feature=feature, threshold=threshold).only(self.reached(cut))

    def only(self, kept: Bools) -> Tree:
        """The nodes that are `kept`, numbered afresh. Their parents must be among them."""
        number = np.append(np.cumsum(kept) - 1, NONE)  # so that number[NONE] is NONE
        children, categories = self.routes[kept[self.routes[:, 0]]].T
        return replace(
            self,
            **{name: getattr(self, name)[kept] for name in _NODE_FIELDS},
            parent=number[self.parent[kept]],
            routes=np.column_stack([number[children], categories]),
        )

    @staticmethod
    def joined(levels: Sequence[Tree]) -> Tree:
        """One tree from its levels, whose nodes are already numbered as in the whole."""
        names = (*_NODE_FIELDS, "parent", "routes")
        arrays = {name: np.concatenate([getattr(each, name) for each in levels]) for name in names}
        return Tree(**arrays, shares_gaps=False)

    def predict(self, cells: Floats) -> Floats:
        """The `value` that each row of cells is given."""
        nodes = self.ends(cells)
        values = self.value.take(nodes, axis=0)
        if self.shares_gaps:
            stuck = np.flatnonzero(self.feature[nodes] != NONE)
            for block in np.array_split(stuck, len(stuck) * len(self) // _MOST_PIECES + 1):
                values[block] = self._distribute(cells[block], nodes[block])
        return values

    def ends(self, cells: Floats) -> Ints:
        """Where each row stops: at a leaf, or at a test that it cannot answer."""
        nodes = self._past_thresholds(cells)
        return self._descend(cells, np.arange(len(cells)), nodes) if len(self.routes) else nodes

    def branch(self, nodes: Ints, cells: Floats) -> Ints:
        """The child that each of these forks sends its cell to, or NONE."""
        threshold, is_gap = self.threshold[nodes], np.isnan(cells)
        children = self.first_child[nodes] + (cells > threshold)
        if len(self.routes):
            by_category = np.isnan(threshold) & ~is_gap
            keys, targets = self._sorted_routes
            wanted = nodes[by_category] << 32 | cells[by_category].astype(int)
            found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
            children[by_category] = targets[found]
            is_gap[by_category] = keys[found] != wanted
        children[is_gap] = self._gap_child[nodes[is_gap]]
        return children

    def _past_thresholds(self, cells: Floats) -> Ints:
        """The quick way down, for as long as the tests are of numbers.

        A row that has arrived steps on the spot, so that only every few steps need sort them out.
        """
        below, threshold, for_gaps, feature = self._steps
        flat, column_start = cells.ravel("F"), feature * len(cells)
        has_gaps = np.isnan(flat.min(initial=0))
        rows = np.arange(len(cells))
        ends = np.empty_like(rows)
        nodes: Ints = np.zeros_like(rows)
        steps = max(1, len(self).bit_length() - 3)  # before which few rows reach a leaf
        while len(rows):
            for _ in range(steps):
                last, places = nodes, column_start.take(nodes, mode="wrap")  # the quickest mode
                places += rows
                numbers = flat.take(places, mode="wrap")
                nodes = below.take(last, mode="wrap")
                nodes += numbers > threshold.take(last, mode="wrap")
                if has_gaps:
                    gaps = np.flatnonzero(np.isnan(numbers))
                    nodes[gaps] = for_gaps[last[gaps]]
            ends[rows], steps = nodes, 4
            moving = np.flatnonzero((nodes != last) & (below.take(nodes, mode="wrap") != nodes))
            rows, nodes = rows.take(moving), nodes.take(moving)
        return ends

    @cached_property
    def _steps(self) -> tuple[Ints, Floats, Ints, Ints]:
        """Of each node: its first child, threshold, child for gaps and feature; or a loop."""
        itself, stops = np.arange(len(self)), np.isnan(self.threshold)
        return (
            np.where(stops, itself, self.first_child),
            np.where(stops, np.inf, self.threshold),
            np.where(stops | (self._gap_child == NONE), itself, self._gap_child),
            np.where(stops, 0, self.feature),
        )

    def _descend(self, cells: Floats, rows: Ints, nodes: Ints) -> Ints:
        """Move each row down from its node, to a leaf or to a test that it cannot answer."""
        nodes = nodes.copy()
        moving = np.flatnonzero(self.feature[nodes] != NONE)
        while len(moving):
            forks = nodes[moving]
            children = self.branch(forks, cells[rows[moving], self.feature[forks]])
            nodes[moving] = np.where(children == NONE, forks, children)
            moving = moving[(children != NONE) & (self.feature[children] != NONE)]
        return nodes

    def _distribute(self, cells: Floats, nodes: Ints) -> Floats:
        """Send a piece of each stuck row down every branch, as large as the branch."""
        values = np.zeros((len(cells), self.value.shape[1]))
        rows, shares = np.arange(len(cells)), np.ones(len(cells))
        while len(rows):
            pieces = self.child_count[nodes]
            children = ranges(self.first_child[nodes], pieces)
            rows = np.repeat(rows, pieces)
            shares = np.repeat(shares / self.weight[nodes], pieces) * self.weight[children]
            nodes = self._descend(cells, rows, children)
            done = (self.feature[nodes] == NONE) | (shares == 0)
            np.add.at(values, rows[done], shares[done, None] * self.value[nodes[done]])
            rows, nodes, shares = rows[~done], nodes[~done], shares[~done]
        return values

    @cached_property
    def _gap_child(self) -> Ints:
        child = np.full(len(self), NONE)
        child[self.parent[self.takes_gaps]] = np.flatnonzero(self.takes_gaps)
        return child

    @cached_property
    def _sorted_routes(self) -> tuple[Ints, Ints]:
        """Each route's fork and category as one number, in order, and the child it leads to."""
        children, categories = self.routes.T
        keys = self.parent[children] << 32 | categories
        order = np.argsort(keys)
        return keys[order], children[order]


_NODE_FIELDS = ("feature", "threshold", "takes_gaps", "weight", "impurity", "value")


def check_memory(node_count: float, values_each: int) -> None:
    """Stop a model that would fill the memory, while that can still be explained."""
    if node_count * (values_each + len(_NODE_FIELDS)) * 8 > MOST_MEMORY:
        raise GuessWhoError(
            f"The model would need {node_count:,.0f} nodes or more, which passes the limit of "
            f"{MOST_MEMORY / 1e9:g} GB. Use fewer trees or classes, larger leaves or a depth limit."
        )
