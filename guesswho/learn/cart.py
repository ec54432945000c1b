"""CART (Breiman, Friedman, Olshen and Stone, 1984): binary classification and regression trees.

This module holds the estimators, their parameters and the two steps of a fit: growing and pruning.
`textbook/cart.py` has the algorithm in one page, and `kernel/` is the fast version used here.
Unlike the book's CART, it has no surrogate splits: each split sends missing values to one side.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.data.columns import read_columns
from guesswho.learn.data.dataset import (
    Dataset,
    balanced_factors,
    checked_weights,
    class_weight_factors,
    sample_weights,
)
from guesswho.learn.estimator import Classifier, Estimator, Regressor, SingleTree
from guesswho.learn.kernel import pruning
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.criteria import CLASS_CRITERIA, Criterion, SquaredError
from guesswho.learn.kernel.growth import TrainingSample, TreeGrower
from guesswho.learn.kernel.segments import integers_if_possible
from guesswho.learn.kernel.split_search import RankedData
from guesswho.learn.trace import FitTrace, PruningStep
from guesswho.learn.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class BinaryTrees(Estimator):
    """The base class of CART and the forests, with the parameters that they share."""

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    max_features: int | float | str | None = None
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    random_state: int | np.random.RandomState | np.random.Generator | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the model to training rows, which may have weights, and return it.

        Args:
            X: The features, as an array, a list of rows or of dicts, a data frame or a table.
            y: The target of each row, or the name of the column of `X` that holds it.
            sample_weight: How much each row counts. By default they count equally.

        >>> CARTRegressor().fit([[1], [1]], [10, 20], sample_weight=[3, 1]).predict([[1]])
        array([12.5])
        """
        data, target = self._training_data(X, y)
        weights = sample_weights(sample_weight, len(data))
        return self.fit_encoded(replace(data, weights=weights), target, FitTrace())

    def apply(self, X: Any) -> Ints:
        """Return the number of the leaf that each row reaches, as scikit-learn numbers nodes.

        For a forest, the result has a column for each tree.

        Args:
            X: Rows with the same features as the training rows.

        >>> CARTClassifier().fit([[1], [8]], ["low", "high"]).apply([[2], [9]]).tolist()
        [1, 2]
        """
        cells = self._new_data(read_columns(X)).cells
        best_first = self.max_leaf_nodes is not None and not self.ccp_alpha
        leaves = [
            scikit.node_numbers(tree, best_first)[tree.final_nodes(cells)] for tree in self.trees
        ]
        return leaves[0] if isinstance(self, SingleTree) else np.column_stack(leaves)

    def _grower(
        self, data: Dataset, targets: Array, total: float, has_integer_weights: bool
    ) -> TreeGrower:
        """Validate the parameters, and return a tree grower for samples of this `total` weight."""
        parameters.not_negative("min_impurity_decrease", self.min_impurity_decrease)
        parameters.not_negative("ccp_alpha", self.ccp_alpha)
        share = parameters.not_negative("min_weight_fraction_leaf", self.min_weight_fraction_leaf)
        if share > 0.5:
            parameters.refuse("min_weight_fraction_leaf", share, "at most 0.5")
        rows = len(data)
        min_split = parameters.count_or_fraction(
            "min_samples_split", self.min_samples_split, 2, rows
        )
        min_leaf = parameters.count_or_fraction("min_samples_leaf", self.min_samples_leaf, 1, rows)
        return TreeGrower(
            criterion=self._criterion(max(rows, int(total)) if has_integer_weights else None),
            max_depth=min(parameters.limit("max_depth", self.max_depth), self._max_leaves - 1),
            min_split=max(math.ceil(min_split), 2 * math.ceil(min_leaf)),
            min_leaf=math.ceil(min_leaf),
            min_weight=share * total,
            features_per_split=parameters.feature_count(self.max_features, len(data.features)),
            ranked=RankedData(data),
            targets=targets,
        )

    def _criterion(self, max_weight: int | None) -> Criterion:
        """Return the impurity measure that the `criterion` parameter names.

        `max_weight` bounds the sum of the row weights, or is None if they are fractional.
        """
        if isinstance(self, Classifier):
            name = parameters.one_of("criterion", self.criterion, CLASS_CRITERIA)
            return CLASS_CRITERIA[name](len(self.classes_), max_weight)
        parameters.one_of("criterion", self.criterion, ["squared_error"])
        return SquaredError(max_weight)

    def _weights(self, data: Dataset, targets: Array) -> Array:
        """Return each row's sample weight times its class weight, as integers if possible."""
        if data.weights is None and getattr(self, "class_weight", None) is None:
            return np.ones(len(data), int)
        weights = np.ones(len(data)) if data.weights is None else data.weights
        weights = weights * self._class_factors(data, targets)
        return integers_if_possible(checked_weights(weights, "class_weight"))

    def _class_factors(self, data: Dataset, targets: Array) -> Floats | float:
        """Return the factor by which the `class_weight` parameter multiplies each row's weight."""
        class_weight = getattr(self, "class_weight", None)
        if class_weight is None or not isinstance(self, Classifier):
            return 1.0
        if isinstance(class_weight, Mapping):
            return class_weight_factors(class_weight, self.classes_)[targets]
        if not isinstance(class_weight, str) or class_weight != "balanced":
            parameters.refuse("class_weight", class_weight, "None, 'balanced' or a dict")
        return balanced_factors(targets)

    @property
    def _max_leaves(self) -> float:
        """The validated `max_leaf_nodes` parameter, or infinity if there is no limit."""
        return parameters.limit("max_leaf_nodes", self.max_leaf_nodes, minimum=2)

    @property
    def _can_be_cut_to_depth(self) -> bool:
        # Trees grow a level at a time, so a depth limit changes no random draw above it.
        return not self.ccp_alpha and self.max_leaf_nodes is None

    def _stopped_early(self, tree: Tree) -> Tree:
        """Return the tree cut back to satisfy `min_impurity_decrease` and `max_leaf_nodes`."""
        if self.min_impurity_decrease:
            decrease = tree.loss_removed / tree.weight[0]
            tree = tree.pruned(decrease * (1 + 1e-9) < self.min_impurity_decrease)
        return pruning.limit_leaves(tree, self._max_leaves)

    def _pruned(self, tree: Tree) -> tuple[Tree, list[PruningStep]]:
        """Apply any cost-complexity pruning, and return the tree and a record of each removal."""
        return pruning.prune(tree, self.ccp_alpha) if self.ccp_alpha else (tree, [])


class CART(BinaryTrees, SingleTree):
    """The base class of the single CART trees, `CARTClassifier` and `CARTRegressor`."""

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> pruning.PruningPath:
        """Return the values of `ccp_alpha` at which the tree shrinks, and its impurity at each.

        The result has the arrays `ccp_alphas` and `impurities`. The model itself is not changed.

        Args:
            X: The training features.
            y: The training targets, or the name of a column of `X`.
            sample_weight: How much each row counts. By default they count equally.

        >>> CARTClassifier().cost_complexity_pruning_path([[1], [8]], ["a", "b"]).ccp_alphas
        array([0. , 0.5])
        """
        unpruned = replace(self, ccp_alpha=0.0).fit(X, y, sample_weight)
        return pruning.pruning_path(unpruned.tree_)

    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        random, weights = parameters.generator(self.random_state), self._weights(data, targets)
        grower = self._grower(data, targets, weights.sum(), weights.dtype.kind == "i")
        sample = TrainingSample(weights, np.arange(len(data.features)))
        draws_features = grower.features_per_split < len(data.features)
        [grown] = grower.grow([sample], random if draws_features else None, trace.progress)
        trace.grown = grown = self._stopped_early(grown)
        if trace.wants_candidates:
            trace.candidates = candidates_of(grown, data, grower, sample)
        tree, trace.prunings = self._pruned(grown)
        return [tree]


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(CART, Classifier):
    """A CART classification tree, in which every test has two answers.

    Args:
        categorical_features: The names or positions of numeric columns that hold categories.
        criterion: The impurity measure: "gini", "entropy" or "misclassification".
        max_depth: The most tests on a path from the root to a leaf.
        min_samples_split: The fewest rows in a node that is split, as a count or a fraction.
        min_samples_leaf: The fewest rows in a leaf, as a count or a fraction.
        min_weight_fraction_leaf: The smallest share of the total weight in a leaf.
        max_features: How many features each split considers: a count, a fraction, "sqrt", "log2",
            or None for all of them.
        max_leaf_nodes: The most leaves. The splits that lower the impurity most are kept.
        min_impurity_decrease: The smallest weighted decrease in impurity that justifies a split.
        ccp_alpha: The cost of a leaf in cost-complexity pruning. A higher cost prunes more.
        random_state: The seed, or NumPy generator, for any random choices.
        class_weight: A dict from each class to its weight, or "balanced" to weight classes equally.

    >>> print(CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"]).draw())
    x0
    ├─ ≤ 5: low (2)
    └─ > 5: high (1)
    """

    class_weight: Mapping[Any, float] | str | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(CART, Regressor):
    """A CART regression tree, in which each leaf predicts the mean of its training rows.

    It also takes the parameters of `CARTClassifier`, except `class_weight`.

    Args:
        criterion: The impurity measure, which can only be "squared_error".

    >>> CARTRegressor(max_depth=1).fit([[1], [2], [8]], [10, 12, 50]).predict([[0]])
    array([11.])
    """

    criterion: str = "squared_error"
