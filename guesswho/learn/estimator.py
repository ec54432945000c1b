"""The base classes of the estimators. They follow scikit-learn's conventions without needing it."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np

from guesswho.drawing.boxes import MAX_READABLE_LEAVES
from guesswho.drawing.notebooks import Lines, fit_to_notebook
from guesswho.drawing.trees import FORMATS
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.data.columns import (
    RawColumn,
    column_index,
    find_column,
    read_column,
    read_columns,
)
from guesswho.learn.data.dataset import (
    Dataset,
    Feature,
    classes_of,
    encode_new,
    encode_training,
    labels_of,
    numeric_targets,
    sample_weights,
)
from guesswho.learn.data.pitfalls import (
    column_warnings,
    unmatched_label_warnings,
    unseen_category_warnings,
    untyped_text_warnings,
)
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.report.explanation import FitExplanation
from guesswho.learn.report.plot import (
    DecisionRegions,
    Plot,
    feature_pair,
    import_matplotlib,
    most_important_pair,
    plot_of,
    regions_of,
)
from guesswho.learn.report.tree_text import TreeText
from guesswho.learn.trace import FitTrace
from guesswho.learn.tree import NONE, Tree
from guesswho.text import listed

_IMPURITY_NAMES = {
    "gini": "Gini",
    "squared_error": "variance",
    "misclassification": "misclassification",
}


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator(scikit.RoutesMetadata, ABC):
    """The base class of every tree and forest model, with scikit-learn's `fit` and `predict`.

    The dataclass fields are the parameters, which are stored as given and validated by `fit`. The
    names of the attributes that `fit` learns end in an underscore.
    """

    categorical_features: Collection[str | int] | None = None

    # An explanation of the fit depends on these two facts about the algorithm.
    _pruning_cost_name: ClassVar[str] = "cost"
    _is_forest: ClassVar[bool] = False

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model to features `X` and targets `y`, and return it.

        `X` is an array, a list of rows, a data frame or a table. `y` may be the name of one of its
        columns.
        """
        return self.fit_encoded(*self._training_data(X, y), FitTrace())

    def predict(self, X: Any) -> Array:
        """Return the predicted class or number for each row of `X`."""
        return self.predict_encoded(self._new_data(read_columns(X)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy of a classifier, or the R² of a regressor, on these rows."""
        columns, target = _features_and_target(X, y)
        predictions = self.predict_encoded(self._new_data(columns))
        weights = sample_weights(sample_weight, len(predictions))
        return self._score_predictions(predictions, target, weights)

    def explain(self, X: Any, y: Any, levels: int | None = None) -> str:
        """Fit a copy of the model, and return text that shows how it chose each split.

        The text gives the gain of every candidate split at each node of the top `levels`, and then
        any pruning.
        """
        depth, trace = parameters.limit("levels", levels), FitTrace(wants_candidates=True)
        clone = replace(self).fit_encoded(*self._training_data(X, y), trace)
        explanation = clone.explanation(trace, depth)
        lines = [*explanation.lines(), *map(explanation.pruning, trace.prunings)]
        return Lines("\n".join(lines).rstrip())

    def plot(self, X: Any, y: Any, features: Sequence[str | int] | None = None) -> Plot:
        """Plot the model's decision regions over two features, with these rows as dots on top.

        By default the two most important features are used. This needs matplotlib.
        """
        columns, target = _features_and_target(X, y)
        data = self._new_data(columns)
        title = type(self).__name__ + (f" for {target.name}" if target.name else "")
        return self.plot_encoded(data, target, feature_pair(data, features), title)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the total decrease in impurity, averaged over the trees."""
        total = np.sum([tree.importances(len(self.features_)) for tree in self.trees], axis=0)
        importances: Floats = total / (total.sum() or 1.0)
        return importances

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's parameters by name. scikit-learn's `deep` is ignored."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Set constructor parameters by name, and return the model. An unknown name is an error."""
        known = list(self.get_params())
        if unknown := [name for name in params if name not in known]:
            raise GuessWhoError(
                f"{type(self).__name__} has no parameter {listed(unknown, 'or')}. "
                f"It has {listed(known)}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        settings = ((each, repr(getattr(self, each.name))) for each in fields(self))
        changed = [f"{each.name}={text}" for each, text in settings if text != repr(each.default)]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        return scikit.tags(isinstance(self, Classifier))

    # The methods below are not public. They are the steps of `fit`, `predict`, `explain` and
    # `plot`, which the command line calls one by one.

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        """Encode raw training columns as a numeric dataset, honouring `categorical_features`."""
        return encode_training(columns, self._categorical_indices(columns))

    def fit_encoded(self, data: Dataset, target: RawColumn, trace: FitTrace) -> Self:
        """Fit the model to an already encoded dataset, replacing any earlier fit, and return it.

        Progress, and the details that an explanation needs, are recorded in `trace`.
        """
        for learned in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, learned)
        trees = self._fit_trees(data, self._read_target(target), trace)
        self.set_fitted(trees, data.features, data.has_names)
        self.target_name_ = target.name
        return self

    def set_fitted(self, trees: list[Tree], features: tuple[Feature, ...], has_names: bool) -> None:
        """Store finished trees and their features in the model, so that it is ready to predict."""
        self.trees_, self.features_, self.n_features_in_ = trees, features, len(features)
        if has_names:
            self.feature_names_in_ = np.array([each.name for each in features], object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "trees_")

    @property
    def trees(self) -> list[Tree]:
        """The model's fitted trees. Reading this before `fit` raises `NotFittedError`."""
        self._require_fit()
        return self.trees_

    def encode_new(self, columns: Sequence[RawColumn]) -> Dataset:
        """Encode the columns of new rows in the same way as the training data was encoded."""
        self._require_fit()
        by_name = hasattr(self, "feature_names_in_")
        return encode_new(columns, self.features_, by_name, type(self).__name__)

    def predict_encoded(self, data: Dataset) -> Array:
        """Return the predicted class or number for each row of an already encoded dataset."""
        return self._predictions_from(self._values(data.cells))

    def tree_text(self, tree: Tree) -> TreeText:
        """Return an object that describes a tree with this model's features and classes."""
        measure = _IMPURITY_NAMES.get(getattr(self, "criterion", ""), "entropy")
        return TreeText(tree, self.features_, getattr(self, "classes_", None), measure)

    def explanation(self, trace: FitTrace, levels: float) -> FitExplanation:
        """Return a worked explanation of the top `levels` of the fit that `trace` recorded."""
        return FitExplanation(
            trace, self.tree_text, levels, self._pruning_cost_name, self._is_forest
        )

    def plot_encoded(
        self,
        data: Dataset,
        target: RawColumn,
        pair: tuple[int, int] | None,
        title: str,
        progress: Callable[[float], None] = lambda share_done: None,
    ) -> Plot:
        """Plot the model's decision regions over two features, with an encoded dataset as dots.

        `pair` holds the indices of the features, or is None for the two most important.
        """
        import_matplotlib()  # If it is missing, say so before a long fit.
        pair = pair or most_important_pair(self.feature_importances_)
        regions = self.decision_regions(data, target, pair, progress)
        return plot_of(regions, target, getattr(self, "classes_", None), title)

    def decision_regions(
        self,
        data: Dataset,
        target: RawColumn,
        pair: tuple[int, int],
        progress: Callable[[float], None],
    ) -> DecisionRegions:
        """Compute what the model predicts across the plane of the two features in `pair`.

        If the model also tests other features, a copy is fitted on these two alone and used
        instead.
        """
        plane = Dataset(tuple(data.features[each] for each in pair), data.cells[:, list(pair)])
        refit = not all(np.isin(tree.feature, [*pair, NONE]).all() for tree in self.trees)
        if refit:
            model = replace(self).fit_encoded(plane, target, FitTrace(progress))
        else:
            model = copy(self)
            trees = [tree.with_features(pair) for tree in self.trees]
            model.set_fitted(trees, plane.features, plane.has_names)
        return regions_of(model.trees, model.predict_encoded, plane, refit)

    @abstractmethod
    def _score_predictions(
        self, predictions: Array, target: RawColumn, weights: Floats | None
    ) -> float:
        """Return the accuracy or the R² of the predictions against the true targets."""

    @abstractmethod
    def _read_target(self, target: RawColumn) -> Array:
        """Return the training targets as numbers. A classifier also stores its `classes_`."""

    @abstractmethod
    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        """Run the learning algorithm, and return the tree or trees that it builds."""

    @abstractmethod
    def _predictions_from(self, values: Floats) -> Array:
        """Turn each row's class probabilities, or its one regression value, into a prediction."""

    @abstractmethod
    def _values(self, cells: Floats) -> Floats:
        """Return each encoded row's class probabilities or, in regression, its prediction."""

    def _training_data(self, X: Any, y: Any) -> tuple[Dataset, RawColumn]:
        """Encode the arguments of `fit`, and warn about columns that may be misread."""
        columns, target = _features_and_target(X, y)
        data, declared = self.encode_training(columns), self._categorical_indices(columns)
        for index in declared:
            columns[index] = replace(columns[index], is_declared=True)
        for message in (*untyped_text_warnings(columns), *column_warnings(columns, target)):
            warnings.warn(message, stacklevel=3)
        return data, target

    def _new_data(self, columns: Sequence[RawColumn]) -> Dataset:
        """Encode the rows to be predicted, and warn about categories that training never saw."""
        data = self.encode_new(columns)
        for message in unseen_category_warnings(data):
            warnings.warn(message, stacklevel=3)
        return data

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise scikit.not_fitted(
                f"This {type(self).__name__} is not fitted yet: call fit first."
            )

    def _categorical_indices(self, columns: Sequence[RawColumn]) -> set[int]:
        """Return the indices of the columns that the `categorical_features` parameter names."""
        chosen = () if self.categorical_features is None else self.categorical_features
        if isinstance(chosen, str) or not isinstance(chosen, Collection):
            parameters.refuse("categorical_features", chosen, "a list of names or positions")
        names = [column.name for column in columns]
        return {column_index(each, names, "categorical_features") for each in chosen}


class Classifier(Estimator):
    """The base class of the models that predict a class. `classes_` holds the sorted labels."""

    classes_: Array

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probability of each class, in the order of `classes_`."""
        return self.predict_proba_encoded(self._new_data(read_columns(X)))

    def predict_proba_encoded(self, data: Dataset) -> Floats:
        """Return the class probabilities for each row of an already encoded dataset."""
        return self._values(data.cells)

    def _score_predictions(
        self, predictions: Array, target: RawColumn, weights: Floats | None
    ) -> float:
        labels = labels_of(target)
        for message in unmatched_label_warnings(labels, self.classes_):
            warnings.warn(message, stacklevel=3)
        return accuracy(labels, predictions, weights)

    def _read_target(self, target: RawColumn) -> Array:
        self.classes_, codes = classes_of(target)
        return codes

    def _predictions_from(self, values: Floats) -> Array:
        labels: Array = self.classes_[values.argmax(axis=1)]
        return labels


class Regressor(Estimator):
    """The base class of the models that predict a number."""

    def _score_predictions(
        self, predictions: Array, target: RawColumn, weights: Floats | None
    ) -> float:
        return r_squared(numeric_targets(target), predictions, weights)

    def _read_target(self, target: RawColumn) -> Array:
        return numeric_targets(target)

    def _predictions_from(self, values: Floats) -> Array:
        return values[:, 0]


class SingleTree(Estimator):
    """The base class of the models that consist of one decision tree, rather than a forest."""

    @property
    def tree_(self) -> Tree:
        return self.trees[0]

    def get_depth(self) -> int:
        """Return the number of tests on the longest path from the root to a leaf."""
        return self.tree_.depth

    def get_n_leaves(self) -> int:
        """Return the number of leaves in the fitted tree."""
        return self.tree_.leaf_count

    def draw(self, tree_format: str = "text", levels: int | None = None) -> str:
        """Return the tree, or its top `levels`, drawn as `text`, `svg`, `dot` or `mermaid`."""
        parameters.one_of("tree_format", tree_format, FORMATS)
        return self.tree_text(self.tree_).draw(tree_format, parameters.limit("levels", levels))

    def _repr_svg_(self) -> str | None:
        """Return a picture of the top of the tree for a notebook, or None before fitting."""
        if not self.__sklearn_is_fitted__():
            return None
        return fit_to_notebook(self.draw("svg", self.tree_.levels_within(MAX_READABLE_LEAVES)))

    def _values(self, cells: Floats) -> Floats:
        return self.tree_.predict(cells)


def _features_and_target(X: Any, y: Any) -> tuple[list[RawColumn], RawColumn]:
    """Read `X` and `y` as feature columns and a target column, and check that their lengths agree.

    If `y` is a string, it names the column of `X` that is the target.
    """
    if y is None:
        raise GuessWhoError("The model requires y to be passed, but the target y is None.")
    columns = read_columns(X)
    if isinstance(y, str):
        target = columns.pop(find_column(y, [column.name for column in columns]))
    else:
        name = getattr(y, "name", None)
        target = read_column(y, name if isinstance(name, str) else None)
        if getattr(y, "ndim", 1) == 2:  # scikit-learn's estimator checks look for these words.
            message = "A column-vector y was passed when a 1d array was expected. It was flattened."
            warnings.warn(message, scikit.conversion_warning(), stacklevel=4)
    if columns and len(columns[0]) != len(target):
        raise GuessWhoError(f"X has {len(columns[0]):,} rows, but y has {len(target):,}.")
    return columns, target
