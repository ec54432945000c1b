"""The best cut of many trials at once. A trial is one node, split by one feature."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from guesswho.learn.arrays import Array, Bools, Floats, Ints
from guesswho.learn.kernel.categories import LeafLimits, order_categories
from guesswho.learn.kernel.criteria import Criterion
from guesswho.learn.kernel.runs import Runs
from guesswho.learn.kernel.sorting import BITS, GAP_RANK, MASK, Ranking, Sorter

# Trials are kept in arrays of these records. The search fills in the last three fields.
TRIAL = np.dtype(
    [("node", int), ("feature", int), ("gaps_first", bool), ("left_size", int), ("loss", float)],
    align=True,
)


@dataclass(frozen=True)
class SplitSearch:
    """A search of one level."""

    ranking: Ranking
    sorter: Sorter
    criterion: Criterion
    min_leaf: int
    min_weights: Floats  # of a leaf, in each node's units
    sizes: Ints  # of each node
    labels: Array  # of each item
    weights: Ints  # of each item

    def best_cuts(self, nodes: Ints, features: Ints) -> Array:
        """A trial for each node and its feature. Where no cut is allowed, the loss is infinite."""
        trials = np.zeros(len(nodes), TRIAL)
        trials["node"], trials["feature"] = nodes, features
        self._scan(trials)
        # Missing numbers went to the right. Try them on the left as well.
        again = np.flatnonzero(self.ranking.has_missing_numbers[features])
        retrials = trials[again]
        retrials["gaps_first"] = True
        self._scan(retrials)
        better = retrials["loss"] < trials["loss"][again]
        trials[again[better]] = retrials[better]
        return trials

    def sorted_keys(self, trials: Array) -> Ints:
        """The keys of each trial, end to end, in the order that was searched."""
        return np.concatenate([keys for _, _, keys in self._sorted_chunks(trials)])

    def _scan(self, trials: Array) -> None:
        is_unweighted = (self.weights == 1).all()  # then a slow look-up is spared
        for chunk, runs, keys in self._sorted_chunks(trials):
            items = keys & MASK
            labels = self.labels.take(items)
            weights = np.ones_like(items) if is_unweighted else self.weights.take(items)
            with np.errstate(divide="ignore", invalid="ignore"):  # a run's end has no right side
                losses = self.criterion.cut_losses(runs, labels, weights)
            np.putmask(losses, self._forbidden(runs, keys >> BITS), np.inf)
            if (min_weights := self.min_weights[chunk["node"]]).any():
                lighter_side = np.minimum(*runs.sums_either_side(weights))
                np.putmask(losses, lighter_side < runs.spread(min_weights), np.inf)
            best = runs.first_minima(losses)
            chunk["loss"], chunk["left_size"] = losses[best], best - runs.starts + 1

    def _forbidden(self, runs: Runs, ranks: Ints) -> Bools:
        """No cut may part equal values, or leave too few rows on one side."""
        forbidden = np.append(ranks[1:] == ranks[:-1], True)
        forbidden[runs.ends - 1] = True
        if self.min_leaf > 1:
            forbidden |= np.minimum(*runs.sums_either_side(np.ones_like(ranks))) < self.min_leaf
        return forbidden

    def _sorted_chunks(self, trials: Array) -> Iterator[tuple[Array, Runs, Ints]]:
        """A few trials at a time, with their runs and their keys in the order to be cut."""
        sizes = self.sizes[trials["node"]]
        for some in Runs(sizes).chunks():
            chunk, runs = trials[some], Runs(sizes[some])
            keys = self.sorter.keys(chunk["node"], chunk["feature"], runs)
            if chunk["gaps_first"].any():
                leads = runs.spread(chunk["gaps_first"]) & (keys >> BITS == GAP_RANK)
                keys = keys[np.argsort(2 * runs.owners() - leads, kind="stable")]
            unordered = self.ranking.needs_order[chunk["feature"]]
            if unordered.any():
                which = runs.spread(unordered)
                keys[which] = self._with_categories_in_order(
                    Runs(runs.sizes[unordered]), keys[which], chunk["node"][unordered]
                )
            yield chunk, runs, keys

    def _with_categories_in_order(self, runs: Runs, keys: Ints, nodes: Ints) -> Ints:
        items = keys & MASK
        labels, weights = self.labels.take(items), self.weights.take(items)
        least = LeafLimits(self.min_leaf, self.min_weights[nodes])
        return keys[order_categories(runs, keys >> BITS, labels, weights, self.criterion, least)]
