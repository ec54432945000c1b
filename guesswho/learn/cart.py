"""The CART estimators: their parameters, and the steps of a fit, which are to grow and to prune.

The algorithm is in `textbook/cart.py`, in a page. `kernel/` grows the same tree fast, and
`kernel/cost_complexity.py` prunes it.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from guesswho.learn import parameters
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.estimator import Classifier, Estimator, Regressor, SingleTree
from guesswho.learn.kernel import cost_complexity
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.criteria import CLASS_CRITERIA, Criterion, SquaredError
from guesswho.learn.kernel.growth import Grower, Sample
from guesswho.learn.kernel.sorting import Ranking
from guesswho.learn.trace import Pruning, Trace
from guesswho.learn.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class BinaryTrees(Estimator):
    """The parameters that CART and the forests share, and what is done with them."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    max_features: int | float | str | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    random_state: int | np.random.RandomState | np.random.Generator | None = None

    def _grower(self, data: Dataset, targets: Array) -> Grower:
        parameters.not_negative("min_impurity_decrease", self.min_impurity_decrease)
        parameters.not_negative("ccp_alpha", self.ccp_alpha)
        rows = len(data)
        min_split = parameters.count_or_share("min_samples_split", self.min_samples_split, 2, rows)
        min_leaf = parameters.count_or_share("min_samples_leaf", self.min_samples_leaf, 1, rows)
        return Grower(
            criterion=self._criterion(rows),
            max_depth=parameters.limit("max_depth", self.max_depth),
            min_split=max(math.ceil(min_split), 2 * math.ceil(min_leaf)),
            min_leaf=math.ceil(min_leaf),
            features_per_split=parameters.feature_count(self.max_features, len(data.features)),
            ranking=Ranking(data),
            targets=targets,
        )

    def _criterion(self, rows: int) -> Criterion:
        if isinstance(self, Classifier):
            name = parameters.one_of("criterion", self.criterion, CLASS_CRITERIA)
            return CLASS_CRITERIA[name](len(self.classes_), rows)
        parameters.one_of("criterion", self.criterion, ["squared_error"])
        return SquaredError()

    def _without_small_decreases(self, tree: Tree) -> Tree:
        if not self.min_impurity_decrease:
            return tree
        decrease = tree.loss_removed / tree.weight[0]
        return tree.pruned(decrease * (1 + 1e-9) < self.min_impurity_decrease)

    def _pruned(self, tree: Tree) -> tuple[Tree, list[Pruning]]:
        return cost_complexity.prune(tree, self.ccp_alpha) if self.ccp_alpha else (tree, [])


class _CART(BinaryTrees, SingleTree):
    def cost_complexity_pruning_path(self, X: Any, y: Any) -> cost_complexity.PruningPath:
        """The values of `ccp_alpha` at which the tree shrinks, and its impurity at each."""
        return cost_complexity.pruning_path(replace(self, ccp_alpha=0.0).fit(X, y).tree_)

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        random = parameters.generator(self.random_state)
        grower = self._grower(data, targets)
        everything = Sample(np.ones(len(data), int), np.arange(len(data.features)))
        draws_features = grower.features_per_split < len(data.features)
        [grown] = grower.grow([everything], random if draws_features else None, trace.progress)
        trace.grown = grown = self._without_small_decreases(grown)
        if trace.wants_candidates:
            trace.candidates = candidates_of(grown, data, grower, everything)
        tree, trace.prunings = self._pruned(grown)
        return [tree]


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(_CART, Classifier):
    """A binary tree of classes. `criterion` is `gini`, `entropy` or `misclassification`."""


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(_CART, Regressor):
    """A binary tree whose leaves are means, split to lower the squared error."""

    criterion: str = "squared_error"
