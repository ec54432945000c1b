"""The base classes of the estimators. They follow scikit-learn's conventions without needing it."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from guesswho.drawing.boxes import MAX_READABLE_LEAVES
from guesswho.drawing.labels import printable
from guesswho.drawing.notebooks import Lines, fit_to_notebook
from guesswho.drawing.trees import FORMATS
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.cross_validation import assign_folds, held_out_predictions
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
from guesswho.learn.depth_curve import DEFAULT_FOLDS, DepthCurve, DepthScore, depths_up_to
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
from guesswho.learn.report.predictions import DecisionPaths
from guesswho.learn.report.rules import rule_lines
from guesswho.learn.report.tree_text import TreeText
from guesswho.learn.trace import FitTrace
from guesswho.learn.tree import NONE, Tree
from guesswho.text import listed

TREE_FORMATS = (*FORMATS, "rules")
_IMPURITY_NAMES = {
    "gini": "Gini",
    "squared_error": "variance",
    "misclassification": "misclassification",
}


class HeldOutRows(NamedTuple):
    """Encoded rows that a model was not trained on, with a function that scores predictions."""

    data: Dataset
    score: Callable[[Array], float]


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

        >>> from guesswho.learn import CARTClassifier
        >>> text = CARTClassifier().explain([[1], [2], [8]], ["low", "low", "high"])
        >>> print(text[text.index("At the root") :].splitlines()[1])
          Gini 0.4444 = 1 − (1/3)² − (2/3)²
        """
        depth, trace = parameters.limit("levels", levels), FitTrace(wants_candidates=True)
        clone = replace(self).fit_encoded(*self._training_data(X, y), trace)
        explanation = clone.explanation(trace, depth)
        lines = [*explanation.lines(), *map(explanation.pruning, trace.prunings)]
        return Lines("\n".join(lines).rstrip())

    def explain_predictions(self, X: Any) -> str:
        """Return text that says why the model predicts what it does for each row of `X`.

        A tree gives the tests that the row passed. A forest gives its trees' votes.

        >>> from guesswho.learn import CARTClassifier
        >>> model = CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"])
        >>> print(model.explain_predictions([[3]]))
        Row 1: low
          x0 ≤ 5
          This leaf has 2 training rows: low 100.0%.
        """
        return Lines("\n\n".join(self.prediction_reports(self._new_data(read_columns(X)))))

    def depth_curve(
        self,
        X: Any,
        y: Any,
        *,
        test: tuple[Any, Any] | None = None,
        folds: int | None = None,
        seed: int = 0,
    ) -> DepthCurve:
        """Score copies of the model at each depth limit, to show where it starts to overfit.

        The result is a list of `(depth, train, validation)` named tuples, with a `best` entry and a
        `chart()` method. The model itself is not changed.

        Args:
            X: The training features.
            y: The training targets, or the name of a column of `X`.
            test: Other rows, as a pair `(X, y)`, on which to measure the validation score. Without
                them, it is measured by cross-validation.
            folds: The number of folds. The default is 5, or one for each row if there are fewer.
            seed: The seed that deals the rows into folds.

        >>> from guesswho.learn import CARTClassifier
        >>> X, y = [[1], [2], [3], [4], [5], [6], [7], [8]], list("abaabbbb")
        >>> curve = CARTClassifier().depth_curve(X, y, test=([[2], [7]], ["a", "b"]))
        >>> curve[0]
        DepthScore(depth=1, train=0.875, validation=1.0)
        >>> curve[-1]
        DepthScore(depth=3, train=1.0, validation=0.5)
        >>> curve.best.depth
        1
        """
        if test is not None and (not isinstance(test, tuple | list) or len(test) != 2):
            raise GuessWhoError("test must be a pair (X, y) of features and their targets.")
        data, target = self._training_data(X, y)
        trace = FitTrace()
        model = replace(self).fit_encoded(data, target, trace)
        if test is None:
            return model.depth_curve_encoded(
                data, target, trace, self.folds_for(target, folds, seed)
            )
        columns, truth = _features_and_target(*test)
        held_out = HeldOutRows(
            model._new_data(columns), lambda found: model._score_predictions(found, truth, None)
        )
        return model.depth_curve_encoded(data, target, trace, held_out)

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

    # The methods below are not public. They are the steps of the public methods, which the
    # command line calls one by one.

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
        classes, target = getattr(self, "classes_", None), getattr(self, "target_name_", None)
        return TreeText(tree, self.features_, classes, measure, target)

    def draw_first_tree(self, tree_format: str, levels: float) -> str:
        """Return the top `levels` of the model's first or only tree, in one of `TREE_FORMATS`."""
        text = self.tree_text(self.trees[0])
        if tree_format == "rules":
            return Lines("\n".join(rule_lines(text, levels)))
        return text.draw(tree_format, levels)

    def prediction_reports(self, data: Dataset) -> Iterator[str]:
        """Yield a paragraph for each encoded row, with its prediction and the reasons for it."""
        text = self.tree_text(self.trees[0])
        rows = zip(self.predict_encoded(data).tolist(), self._reasons(data), strict=True)
        for number, (prediction, reasons) in enumerate(rows, 1):
            shown = printable(prediction) if isinstance(self, Classifier) else f"{prediction:.7g}"
            yield "\n  ".join([f"Row {number:,}: {text.outcome(shown)}", *reasons])

    def folds_for(self, target: RawColumn, fold_count: int | None, seed: int) -> Ints:
        """Return each row's cross-validation fold. A classifier's folds are stratified."""
        if fold_count is None:
            fold_count = max(2, min(DEFAULT_FOLDS, len(target)))
        return assign_folds(
            target,
            parameters.integer("folds", fold_count, 2),
            parameters.integer("seed", seed, 0),
            stratified=isinstance(self, Classifier),
        )

    def cross_val_predict(
        self,
        data: Dataset,
        target: RawColumn,
        folds: Ints,
        progress: Callable[[int], Callable[[float], None]],
    ) -> Array:
        """Return each row's prediction by a copy of the model that was fitted on the other folds.

        `progress(fold)` returns the callback that is told how much of that fold's fit is done.
        """

        def predict_fold(fold: int, training: Ints, held_out: Ints) -> Array:
            trace = FitTrace(progress(fold))
            clone = replace(self).fit_encoded(data.take(training), target.take(training), trace)
            return clone.predict_encoded(data.take(held_out))

        return held_out_predictions(folds, predict_fold)

    def depth_curve_encoded(
        self,
        data: Dataset,
        target: RawColumn,
        trace: FitTrace,
        validation: HeldOutRows | Ints,
        progress: Callable[[float], None] = lambda share_done: None,
    ) -> DepthCurve:
        """Return the depth curve of a model that has been fitted to this data with this `trace`.

        `validation` holds either test rows, or each training row's cross-validation fold.
        """
        unpruned = [] if trace.grown is None else [trace.grown]
        depths = depths_up_to(max(tree.depth for tree in [*self.trees, *unpruned]))
        train, validated = [], []
        for model in self._at_depths(depths, data, target):
            train.append(self._score_predictions(model.predict_encoded(data), target, None))
            if isinstance(validation, HeldOutRows):
                validated.append(validation.score(model.predict_encoded(validation.data)))
                progress(len(train) / len(depths))

        if not isinstance(validation, HeldOutRows):
            fold_count = validation.max() + 1

            def predict_fold(fold: int, training: Ints, held_out: Ints) -> Array:
                progress(fold / fold_count)
                rows, new_rows = (data.take(training), target.take(training)), data.take(held_out)
                models = replace(self)._at_depths(depths, *rows)
                return np.column_stack([each.predict_encoded(new_rows) for each in models])

            by_depth = held_out_predictions(validation, predict_fold).T
            validated = [self._score_predictions(each, target, None) for each in by_depth]
        return DepthCurve(map(DepthScore, depths, train, validated), isinstance(self, Classifier))

    def _at_depths(self, depths: list[int], data: Dataset, target: RawColumn) -> Iterator[Self]:
        """Yield a copy of the model fitted to this data with each of these values of `max_depth`.

        Where it gives the same trees, the model is fitted only once and its trees are cut short.
        That one fit is done in place, unless the model has been fitted to this data already.
        """
        if self._can_be_cut_to_depth and not self.__sklearn_is_fitted__():
            self.fit_encoded(data, target, FitTrace())
        for depth in depths:
            if self._can_be_cut_to_depth:
                model = copy(self)
                model.trees_ = [tree.cut_to_depth(depth) for tree in self.trees]
            else:
                model = replace(self).set_params(max_depth=depth)
                model.fit_encoded(data, target, FitTrace())
            yield model

    @property
    def _can_be_cut_to_depth(self) -> bool:
        """Whether a depth limit gives the top of the unlimited tree. With pruning, it may not."""
        return False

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
    def _reasons(self, data: Dataset) -> Iterator[list[str]]:
        """Yield, for each encoded row, the lines that explain its prediction."""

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
        """Return the tree, or its top `levels`, as `text`, `rules`, `svg`, `dot` or `mermaid`.

        >>> from guesswho.learn import CARTClassifier
        >>> print(CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"]).draw("rules"))
        IF x0 ≤ 5 THEN low (2 rows)
        IF x0 > 5 THEN high (1 row)
        """
        parameters.one_of("tree_format", tree_format, TREE_FORMATS)
        return self.draw_first_tree(tree_format, parameters.limit("levels", levels))

    def paths(self, X: Any) -> list[list[str]]:
        """Return, for each row of `X`, the tests that it passes on its way down from the root.

        >>> from guesswho.learn import CARTClassifier
        >>> CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"]).paths([[3], [9]])
        [['x0 ≤ 5'], ['x0 > 5']]
        """
        return self.paths_encoded(self._new_data(read_columns(X)))

    def paths_encoded(self, data: Dataset) -> list[list[str]]:
        """Return the tests that each row of an already encoded dataset passes."""
        return list(map(DecisionPaths(self.tree_text(self.tree_), data).tests, range(len(data))))

    def _reasons(self, data: Dataset) -> Iterator[list[str]]:
        paths = DecisionPaths(self.tree_text(self.tree_), data)
        return paths.explanations(self._values(data.cells))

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
