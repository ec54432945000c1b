"""The CART estimators: their parameters, and the steps of a fit, which are to grow and to prune.

The algorithm is in `textbook/cart.py`, in a page. `kernel/` grows the same tree fast, and
`kernel/cost_complexity.py` prunes it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.data.columns import read_columns
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.row_weights import balanced, by_class, checked, sample_weights
from guesswho.learn.estimator import Classifier, Estimator, Regressor, SingleTree
from guesswho.learn.kernel import cost_complexity
from guesswho.learn.kernel.best_first import with_most_leaves
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.criteria import CLASS_CRITERIA, Criterion, SquaredError
from guesswho.learn.kernel.growth import Grower, Sample
from guesswho.learn.kernel.sorting import Ranking
from guesswho.learn.kernel.units import whole_if_possible
from guesswho.learn.trace import Pruning, Trace
from guesswho.learn.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class BinaryTrees(Estimator):
    """The parameters that CART and the forests share, and what is done with them."""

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
        """Learn from an array, data frame or table. `y` may be the name of one of its columns."""
        data, target = self._training_data(X, y)
        weights = sample_weights(sample_weight, len(data))
        return self.fit_encoded(replace(data, weights=weights), target, Trace())

    def apply(self, X: Any) -> Ints:
        """The leaf of each row, by scikit-learn's numbers; in a forest, in each tree."""
        cells = self._new_data(read_columns(X)).cells
        best_first = self.max_leaf_nodes is not None and not self.ccp_alpha
        leaves = [scikit.node_numbers(tree, best_first)[tree.ends(cells)] for tree in self.trees]
        return leaves[0] if isinstance(self, SingleTree) else np.column_stack(leaves)

    def _grower(self, data: Dataset, targets: Array, total: float, is_whole: bool) -> Grower:
        """For samples of this `total` weight."""
        parameters.not_negative("min_impurity_decrease", self.min_impurity_decrease)
        parameters.not_negative("ccp_alpha", self.ccp_alpha)
        share = parameters.not_negative("min_weight_fraction_leaf", self.min_weight_fraction_leaf)
        if share > 0.5:
            parameters.refuse("min_weight_fraction_leaf", share, "at most 0.5")
        rows = len(data)
        min_split = parameters.count_or_share("min_samples_split", self.min_samples_split, 2, rows)
        min_leaf = parameters.count_or_share("min_samples_leaf", self.min_samples_leaf, 1, rows)
        return Grower(
            criterion=self._criterion(max(rows, int(total)) if is_whole else None),
            max_depth=min(parameters.limit("max_depth", self.max_depth), self._most_leaves - 1),
            min_split=max(math.ceil(min_split), 2 * math.ceil(min_leaf)),
            min_leaf=math.ceil(min_leaf),
            min_weight=share * total,
            features_per_split=parameters.feature_count(self.max_features, len(data.features)),
            ranking=Ranking(data),
            targets=targets,
        )

    def _criterion(self, most_weight: int | None) -> Criterion:
        if isinstance(self, Classifier):
            name = parameters.one_of("criterion", self.criterion, CLASS_CRITERIA)
            return CLASS_CRITERIA[name](len(self.classes_), most_weight)
        parameters.one_of("criterion", self.criterion, ["squared_error"])
        return SquaredError(most_weight)

    def _weights(self, data: Dataset, targets: Array) -> Array:
        """How much each row counts: integers, unless they are fractional."""
        if data.weights is None and getattr(self, "class_weight", None) is None:
            return np.ones(len(data), int)
        weights = np.ones(len(data)) if data.weights is None else data.weights
        weights = weights * self._class_factors(data, targets)
        return whole_if_possible(checked(weights, "class_weight"))

    def _class_factors(self, data: Dataset, targets: Array) -> Floats | float:
        class_weight = getattr(self, "class_weight", None)
        if class_weight is None or not isinstance(self, Classifier):
            return 1.0
        if isinstance(class_weight, Mapping):
            return by_class(class_weight, self.classes_)[targets]
        if not isinstance(class_weight, str) or class_weight != "balanced":
            parameters.refuse("class_weight", class_weight, "None, 'balanced' or a dict")
        return balanced(targets)

    @property
    def _most_leaves(self) -> float:
        return parameters.limit("max_leaf_nodes", self.max_leaf_nodes, least=2)

    def _stopped_early(self, tree: Tree) -> Tree:
        """Without the splits that gain too little, or that would make too many leaves."""
        if self.min_impurity_decrease:
            decrease = tree.loss_removed / tree.weight[0]
            tree = tree.pruned(decrease * (1 + 1e-9) < self.min_impurity_decrease)
        return with_most_leaves(tree, self._most_leaves)

    def _pruned(self, tree: Tree) -> tuple[Tree, list[Pruning]]:
        return cost_complexity.prune(tree, self.ccp_alpha) if self.ccp_alpha else (tree, [])


class CART(BinaryTrees, SingleTree):
    """What the two single trees share."""

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> cost_complexity.PruningPath:
        """The values of `ccp_alpha` at which the tree shrinks, and its impurity at each."""
        unpruned = replace(self, ccp_alpha=0.0).fit(X, y, sample_weight)
        return cost_complexity.pruning_path(unpruned.tree_)

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        random, weights = parameters.generator(self.random_state), self._weights(data, targets)
        grower = self._grower(data, targets, weights.sum(), weights.dtype.kind == "i")
        everything = Sample(weights, np.arange(len(data.features)))
        draws_features = grower.features_per_split < len(data.features)
        [grown] = grower.grow([everything], random if draws_features else None, trace.progress)
        trace.grown = grown = self._stopped_early(grown)
        if trace.wants_candidates:
            trace.candidates = candidates_of(grown, data, grower, everything)
        tree, trace.prunings = self._pruned(grown)
        return [tree]


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(CART, Classifier):
    """A binary tree of classes. `criterion` is `gini`, `entropy` or `misclassification`."""

    class_weight: Mapping[Any, float] | str | None = None


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(CART, Regressor):
    """A binary tree whose leaves are means, split to lower the squared error."""

    criterion: str = "squared_error"
