"""The steps that every model performs on data that has been encoded as a `Dataset`.

The public methods in `estimator` read their arguments and then call these steps. The command line
calls the steps one by one, so that it reads a file only once and can report progress.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from guesswho.drawing.labels import printable
from guesswho.drawing.notebooks import Lines
from guesswho.drawing.trees import FORMATS
from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.cross_validation import assign_folds, held_out_predictions
from guesswho.learn.data.columns import (
    RawColumn,
    column_index,
)
from guesswho.learn.data.dataset import (
    Dataset,
    Feature,
    encode_new,
    encode_training,
)
from guesswho.learn.depth_curve import DEFAULT_FOLDS, DepthCurve, DepthScore, depths_up_to
from guesswho.learn.report.explanation import FitExplanation
from guesswho.learn.report.plot import (
    DecisionRegions,
    Plot,
    import_matplotlib,
    most_important_pair,
    plot_of,
    regions_of,
)
from guesswho.learn.report.rules import rule_lines
from guesswho.learn.report.tree_text import TreeText
from guesswho.learn.trace import FitTrace
from guesswho.learn.tree import NONE, Tree

TREE_FORMATS = (*FORMATS, "rules")
_IMPURITY_NAMES = {
    "gini": "Gini",
    "squared_error": "variance",
    "misclassification": "misclassification",
}


class HeldOutRows(NamedTuple):
    """Rows that a model was not trained on, as floats, with a function that scores predictions."""

    data: Dataset
    score: Callable[[Array], float]


@dataclass(eq=False, repr=False, kw_only=True)
class EncodedModel(ABC):
    """A model that fits, predicts, validates and describes itself on rows converted to floats.

    A learning algorithm supplies the abstract methods.
    """

    categorical_features: Collection[str | int] | None = None

    _is_classifier: ClassVar[bool] = False
    # An explanation of the fit depends on these two facts about the algorithm.
    _pruning_cost_name: ClassVar[str] = "cost"
    _is_forest: ClassVar[bool] = False

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        """Convert raw training columns to a matrix of floats, honouring `categorical_features`."""
        return encode_training(columns, self._categorical_indices(columns))

    def fit_encoded(self, data: Dataset, target: RawColumn, trace: FitTrace) -> Self:
        """Fit the model to rows already converted to floats, and return it.

        This replaces any earlier fit. `trace` is a log in which the learner records its progress,
        and the details needed to explain its choices.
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

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the total decrease in impurity, averaged over the trees."""
        total = np.sum([tree.importances(len(self.features_)) for tree in self.trees], axis=0)
        importances: Floats = total / (total.sum() or 1.0)
        return importances

    def encode_new(self, columns: Sequence[RawColumn]) -> Dataset:
        """Convert the columns of new rows to floats, in the same way as the training data."""
        self._require_fit()
        by_name = hasattr(self, "feature_names_in_")
        return encode_new(columns, self.features_, by_name, type(self).__name__)

    def predict_encoded(self, data: Dataset) -> Array:
        """Return the predicted class or number for each row of data already converted to floats."""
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
        """Yield a paragraph for each row of `data`, with its prediction and the reasons for it."""
        text = self.tree_text(self.trees[0])
        rows = zip(self.predict_encoded(data).tolist(), self._reasons(data), strict=True)
        for number, (prediction, reasons) in enumerate(rows, 1):
            shown = printable(prediction) if self._is_classifier else f"{prediction:.7g}"
            yield "\n  ".join([f"Row {number:,}: {text.outcome(shown)}", *reasons])

    def folds_for(self, target: RawColumn, fold_count: int | None, seed: int) -> Ints:
        """Return each row's cross-validation fold. A classifier's folds are stratified."""
        if fold_count is None:
            fold_count = max(2, min(DEFAULT_FOLDS, len(target)))
        return assign_folds(
            target,
            parameters.integer("folds", fold_count, 2),
            parameters.integer("seed", seed, 0),
            stratified=self._is_classifier,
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
        """Score copies of this fitted model at each depth limit, to show where it overfits.

        The model must have been fitted to `data`, and `trace` is the log of that fit, which holds
        any unpruned tree. Each copy is scored on its training rows and by `validation`, which holds
        either test rows, or each training row's cross-validation fold.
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
        return DepthCurve(map(DepthScore, depths, train, validated), self._is_classifier)

    def _at_depths(self, depths: list[int], data: Dataset, target: RawColumn) -> Iterator[Self]:
        """Yield a copy of the model fitted to this data with each of these values of `max_depth`.

        If cutting a deep tree short gives the same result as refitting, the copies are cut from
        this model's own trees. This model is then fitted to `data` in place, unless it has been
        already.
        """
        if self._can_be_cut_to_depth and not self.__sklearn_is_fitted__():
            self.fit_encoded(data, target, FitTrace())
        for depth in depths:
            if self._can_be_cut_to_depth:
                model = copy(self)
                model.trees_ = [tree.cut_to_depth(depth) for tree in self.trees]
            else:
                limit: dict[str, Any] = {"max_depth": depth}  # Each subclass declares this field.
                model = replace(self, **limit).fit_encoded(data, target, FitTrace())
            yield model

    @property
    def _can_be_cut_to_depth(self) -> bool:
        """Whether cutting a fitted tree at some depth equals refitting with that `max_depth`.

        With pruning, the two may differ.
        """
        return False

    def explanation(self, trace: FitTrace, levels: float) -> FitExplanation:
        """Return a worked explanation of how the splits in a tree's top `levels` were chosen.

        `trace` is the log of the fit, which holds the splits that the learner considered.
        """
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
        """Plot what the model predicts across two features, with the rows of `data` as dots.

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

    @abstractmethod
    def _score_predictions(
        self, predictions: Array, target: RawColumn, weights: Floats | None
    ) -> float:
        """Return the accuracy or the R² of the predictions against the true targets."""

    @abstractmethod
    def _reasons(self, data: Dataset) -> Iterator[list[str]]:
        """Yield, for each row of `data`, the lines that explain the model's prediction."""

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
        """Return each row's class probabilities or, in regression, its predicted number."""
