"""Random forests: many CART trees, made to differ by chance, that vote or are averaged."""

import warnings
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from guesswho.drawing.notebooks import html_table
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.cart import CART, BinaryTrees, CARTClassifier, CARTRegressor
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.row_weights import balanced
from guesswho.learn.estimator import Classifier, Regressor
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.growth import Grower, Sample
from guesswho.learn.kernel.units import MOST_WHOLE
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.parallel import parallel_map
from guesswho.learn.trace import Trace
from guesswho.learn.tree import Tree, check_memory
from guesswho.text import counted

MOST_TREES = 100_000
_ROWS_AT_ONCE = 5_000  # in predicting: few enough to stay in the processor's cache


class _Bag(NamedTuple):
    """The rows that trees are grown from. A row's weight is its chance of being drawn."""

    weights: Array
    draws: int | None  # None if each tree takes every row, with its weight
    labels_to_balance: Ints | None = None  # within each tree's own draw

    @property
    def total(self) -> float:
        return self.draws or float(self.weights.sum())

    @property
    def is_whole(self) -> bool:
        if self.draws is None:
            return self.weights.dtype.kind == "i"
        return self.labels_to_balance is None and self.draws <= max(MOST_WHOLE, len(self.weights))

    def draw(self, random: np.random.Generator) -> Array:
        """How much each row counts in one tree."""
        if self.draws is None:
            return self.weights
        rows = len(self.weights)
        if np.ptp(self.weights) or self.draws > rows:
            times = random.multinomial(self.draws, self.weights / self.weights.sum())
        else:
            times = np.bincount(random.integers(rows, size=self.draws), minlength=rows)
        if self.labels_to_balance is not None:
            return times * balanced(self.labels_to_balance, times)
        return times if self.is_whole else times.astype(float)


@dataclass(eq=False, repr=False, kw_only=True)
class Forest(BinaryTrees):
    """What the two forests share."""

    n_estimators: int = field(default=100, kw_only=False)
    feature_sampling: str = "split"
    bootstrap: bool = True
    max_samples: int | float | None = None
    oob_score: bool = False
    n_jobs: int | None = None

    @cached_property
    def estimators_(self) -> list[CART]:
        """Each tree as a fitted model of its own."""
        return [self._as_model(tree) for tree in self.trees]

    def _as_model(self, tree: Tree) -> CART:
        shared = {each.name: getattr(self, each.name) for each in fields(BinaryTrees)}
        model: CART = CARTRegressor(**shared)
        if isinstance(self, Classifier):
            model = CARTClassifier(**shared)
            model.classes_ = self.classes_
        model.set_fitted([tree], self.features_, hasattr(self, "feature_names_in_"))
        return model

    def _repr_html_(self) -> str | None:
        if not self.__sklearn_is_fitted__():
            return None
        shares = self.feature_importances_
        order = np.argsort(-shares, kind="stable")
        rows = ((self.features_[each].name, f"{shares[each]:.1%}") for each in order)
        caption = f"{type(self).__name__} of {counted(len(self.trees), 'tree')}"
        return html_table(caption, ["feature", "impurity removed"], rows, len(order))

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        tree_count = parameters.whole("n_estimators", self.n_estimators, 1)
        if tree_count > MOST_TREES:
            parameters.refuse("n_estimators", tree_count, f"at most {MOST_TREES:,}")
        cores = parameters.core_count(self.n_jobs)
        parameters.one_of("feature_sampling", self.feature_sampling, ["split", "tree"])
        bag = self._bag(data, targets)
        grower = self._grower(data, targets, bag.total, bag.is_whole)
        grow_batch = partial(self._grow_batch, grower, bag)

        # Batches and their seeds do not depend on the number of cores, so nor does the forest.
        batch = grower.batch_size
        sizes = [min(batch, tree_count - start) for start in range(0, tree_count, batch)]
        generators = parameters.generator(self.random_state).spawn(len(sizes))
        grown: list[tuple[Tree, Sample]] = []
        with parallel_map(grow_batch, list(zip(sizes, generators, strict=True)), cores) as batches:
            for more in batches:
                if not grown:  # the first batch foretells the size of the whole
                    mean_size = sum(len(tree) for tree, _ in more) / len(more)
                    check_memory(mean_size * tree_count, grower.criterion.class_count)
                grown += more
                trace.progress(len(grown) / tree_count)
        if trace.wants_candidates:
            trace.grown, sample = grown[0]
            trace.candidates = candidates_of(trace.grown, data, grower, sample)
        if self.oob_score:
            self._score_out_of_bag(grown, data.cells, targets)
        return [tree for tree, _ in grown]

    def _bag(self, data: Dataset, targets: Array) -> _Bag:
        if not self.bootstrap and (self.oob_score or self.max_samples is not None):
            raise GuessWhoError("oob_score and max_samples both need bootstrap=True.")
        weights, rows = self._weights(data, targets), len(data)
        if self.max_samples is None:
            return _Bag(weights, rows if self.bootstrap else None)
        # A share is of the total weight, as if a weight of 3 were three rows.
        draws = int(parameters.count_or_share("max_samples", self.max_samples, 1, weights.sum()))
        if draws > max(rows, weights.sum()):
            parameters.refuse("max_samples", self.max_samples, f"at most the {rows:,} rows")
        if isinstance(self.max_samples, float) and weights.sum() < rows / 2 and draws < 10:
            warnings.warn(
                f"max_samples is a share of the total weight, {weights.sum():g}, so each tree "
                f"draws {counted(draws, 'row')}. Give it as a whole number of rows.",
                stacklevel=5,
            )
        return _Bag(weights, draws)

    def _grow_batch(
        self, grower: Grower, bag: _Bag, batch: tuple[int, np.random.Generator]
    ) -> list[tuple[Tree, Sample]]:
        """Some trees, each with what it was grown from."""
        tree_count, random = batch
        samples = [self._sample(grower, bag, random) for _ in range(tree_count)]
        return [
            (self._pruned(self._stopped_early(tree))[0], sample)
            for tree, sample in zip(grower.grow(samples, random), samples, strict=True)
        ]

    def _sample(self, grower: Grower, bag: _Bag, random: np.random.Generator) -> Sample:
        """The lecture's two kinds of chance: which rows a tree sees, and which features."""
        weights, features = bag.draw(random), np.arange(grower.ranking.feature_count)
        if self.feature_sampling == "tree":
            features = random.choice(features, grower.features_per_split, replace=False)
        return Sample(weights, features)

    def _score_out_of_bag(
        self, grown: list[tuple[Tree, Sample]], cells: Floats, targets: Array
    ) -> None:
        """Judge each row by the trees that never saw it. A row that all of them saw is skipped."""
        total, vote_count = np.zeros((len(cells), grown[0][0].value.shape[1])), np.zeros(len(cells))
        for tree, sample in grown:
            left_out = sample.weights == 0
            total[left_out] += self._vote(tree, cells[left_out])
            vote_count += left_out
        judged = vote_count > 0
        verdicts = total[judged] / vote_count[judged, None]
        self.oob_score_ = self._score(targets[judged], verdicts) if judged.any() else np.nan

    def _values(self, cells: Floats) -> Floats:
        total = np.zeros((len(cells), self.trees[0].value.shape[1]))
        for start in range(0, len(cells), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            block = np.asfortranarray(cells[rows])
            for tree in self.trees:
                total[rows] += self._vote(tree, block)
        return total / len(self.trees)

    def _vote(self, tree: Tree, cells: Floats) -> Floats:
        return tree.predict(cells)

    @abstractmethod
    def _score(self, targets: Array, values: Floats) -> float: ...


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(Forest, Classifier):
    """Trees that vote: by their class shares (`soft`), or for one class each (`hard`)."""

    max_features: int | float | str | None = "sqrt"
    voting: str = "soft"
    class_weight: Mapping[Any, float] | str | None = None

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        parameters.one_of("voting", self.voting, ["soft", "hard"])
        return super()._fit_trees(data, targets, trace)

    def _bag(self, data: Dataset, targets: Array) -> _Bag:
        bag = super()._bag(data, targets)
        return bag._replace(labels_to_balance=targets) if self._balances_each_draw else bag

    def _class_factors(self, data: Dataset, targets: Array) -> Floats | float:
        if not isinstance(self.class_weight, str):
            return super()._class_factors(data, targets)
        parameters.one_of("class_weight", self.class_weight, ["balanced", "balanced_subsample"])
        # Unlike its single tree, scikit-learn's forest balances the weights and not the rows.
        return 1.0 if self._balances_each_draw else balanced(targets, data.weights)

    @property
    def _balances_each_draw(self) -> bool:
        return self.bootstrap and self.class_weight == "balanced_subsample"

    def _vote(self, tree: Tree, cells: Floats) -> Floats:
        shares = tree.predict(cells)
        if self.voting == "soft":
            return shares
        votes = np.zeros_like(shares)
        votes[np.arange(len(shares)), shares.argmax(axis=1)] = 1
        return votes

    def _score(self, targets: Array, values: Floats) -> float:
        return accuracy(targets, values.argmax(axis=1))


@dataclass(eq=False, repr=False, kw_only=True)
class ForestRegressor(Forest, Regressor):
    """Regression trees whose predictions are averaged."""

    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    def _score(self, targets: Array, values: Floats) -> float:
        return r_squared(targets, values[:, 0])
