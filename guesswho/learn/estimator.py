"""scikit-learn's conventions, without scikit-learn."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from guesswho.drawing.boxes import MOST_ENDS
from guesswho.drawing.trees import FORMATS
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.data.columns import RawColumn, find_column, read_column, read_columns
from guesswho.learn.data.dataset import Dataset, Feature, encode_new, encode_training
from guesswho.learn.data.targets import classes_of, labels_of, quantities_of
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.report.tree_text import TreeText
from guesswho.learn.trace import Trace
from guesswho.learn.tree import Tree
from guesswho.text import listed

_MEASURES = {"gini": "Gini", "squared_error": "variance", "misclassification": "misclassification"}


class NotFittedError(GuessWhoError, AttributeError):
    """A model was used before it had learned anything."""


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator(ABC):
    """The fields are the parameters, stored untouched. What `fit` learns ends in `_`."""

    categorical_features: Collection[str | int] | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array, data frame or table. `y` may be the name of one of its columns."""
        columns, target = _features_and_target(X, y)
        return self.fit_encoded(self.encode_training(columns), target, Trace())

    def predict(self, X: Any) -> Array:
        """The class, or the number, for each row."""
        return self.predict_encoded(self.encode_new(read_columns(X)))

    def score(self, X: Any, y: Any) -> float:
        """Accuracy for a classifier, and R² for a regressor."""
        columns, target = _features_and_target(X, y)
        return self.score_predictions(self.predict_encoded(self.encode_new(columns)), target)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that is removed, averaged over the trees."""
        total = np.sum([tree.importances(len(self.features_)) for tree in self.trees], axis=0)
        importances: Floats = total / (total.sum() or 1.0)
        return importances

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **params: Any) -> Self:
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
        utils = sys.modules["sklearn.utils"]  # only scikit-learn calls this, so it is loaded
        classifies = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True, string=True, sparse=True),
        )

    # The steps of `fit` and `predict`. The commands take them one by one; they are not public.

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        return encode_training(columns, self._categorical_places(columns))

    def fit_encoded(self, data: Dataset, target: RawColumn, trace: Trace) -> Self:
        for learned in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, learned)
        trees = self._fit_trees(data, self._read_target(target), trace)
        self.set_fitted(trees, data.features, data.has_names)
        return self

    def set_fitted(self, trees: list[Tree], features: tuple[Feature, ...], has_names: bool) -> None:
        self.trees_, self.features_, self.n_features_in_ = trees, features, len(features)
        if has_names:
            self.feature_names_in_ = np.array([each.name for each in features], object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "trees_")

    @property
    def trees(self) -> list[Tree]:
        self._require_fit()
        return self.trees_

    def encode_new(self, columns: Sequence[RawColumn]) -> Dataset:
        self._require_fit()
        return encode_new(columns, self.features_, by_name=hasattr(self, "feature_names_in_"))

    def predict_encoded(self, data: Dataset) -> Array:
        return self._decide(self._values(data.cells))

    def tree_text(self, tree: Tree) -> TreeText:
        measure = _MEASURES.get(getattr(self, "criterion", ""), "entropy")
        return TreeText(tree, self.features_, getattr(self, "classes_", None), measure)

    @abstractmethod
    def score_predictions(self, answers: Array, target: RawColumn) -> float: ...

    @abstractmethod
    def _read_target(self, target: RawColumn) -> Array: ...

    @abstractmethod
    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]: ...

    @abstractmethod
    def _decide(self, values: Floats) -> Array: ...

    @abstractmethod
    def _values(self, cells: Floats) -> Floats:
        """For each row, the share of each class, or the one number."""

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _categorical_places(self, columns: Sequence[RawColumn]) -> set[int]:
        chosen = () if self.categorical_features is None else self.categorical_features
        if isinstance(chosen, str) or not isinstance(chosen, Collection):
            parameters.refuse("categorical_features", chosen, "a list of names or positions")
        names = [column.name for column in columns]
        places = set()
        for each in chosen:
            if isinstance(each, str):
                places.add(find_column(each, names))
            elif parameters.whole("A place in categorical_features", each, 0) < len(columns):
                places.add(each)
            else:
                parameters.refuse("A place in categorical_features", each, f"below {len(columns)}")
        return places


class Classifier(Estimator):
    classes_: Array

    def predict_proba(self, X: Any) -> Floats:
        """For each row, the probability of each of `classes_`."""
        return self.predict_proba_encoded(self.encode_new(read_columns(X)))

    def predict_proba_encoded(self, data: Dataset) -> Floats:
        return self._values(data.cells)

    def score_predictions(self, answers: Array, target: RawColumn) -> float:
        return accuracy(labels_of(target), answers)

    def _read_target(self, target: RawColumn) -> Array:
        self.classes_, codes = classes_of(target)
        return codes

    def _decide(self, values: Floats) -> Array:
        labels: Array = self.classes_[values.argmax(axis=1)]
        return labels


class Regressor(Estimator):
    def score_predictions(self, answers: Array, target: RawColumn) -> float:
        return r_squared(quantities_of(target), answers)

    def _read_target(self, target: RawColumn) -> Array:
        return quantities_of(target)

    def _decide(self, values: Floats) -> Array:
        return values[:, 0]


class SingleTree(Estimator):
    @property
    def tree_(self) -> Tree:
        return self.trees[0]

    def get_depth(self) -> int:
        """The most tests on the way to a leaf."""
        return self.tree_.depth

    def get_n_leaves(self) -> int:
        return self.tree_.leaf_count

    def draw(self, tree_format: str = "text", levels: int | None = None) -> str:
        """The tree, or its top `levels` of tests, as `text`, `svg`, `dot` or `mermaid`."""
        parameters.one_of("tree_format", tree_format, FORMATS)
        return self.tree_text(self.tree_).draw(tree_format, parameters.limit("levels", levels))

    def _repr_svg_(self) -> str | None:
        if not self.__sklearn_is_fitted__():
            return None
        return str(self.draw("svg", self.tree_.levels_within(MOST_ENDS)))

    def _values(self, cells: Floats) -> Floats:
        return self.tree_.predict(cells)


def _features_and_target(X: Any, y: Any) -> tuple[list[RawColumn], RawColumn]:
    if y is None:
        raise GuessWhoError("The model requires y to be passed, but the target y is None.")
    columns = read_columns(X)
    if isinstance(y, str):
        target = columns.pop(find_column(y, [column.name for column in columns]))
    else:
        target = read_column(y)
    if columns and len(columns[0].cells) != len(target.cells):
        raise GuessWhoError(
            f"X has {len(columns[0].cells):,} rows, but y has {len(target.cells):,}."
        )
    return columns, target
