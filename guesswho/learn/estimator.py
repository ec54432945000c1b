"""scikit-learn's conventions, without scikit-learn."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from guesswho.drawing.boxes import MOST_ENDS
from guesswho.drawing.notebooks import Lines, within_a_cell
from guesswho.drawing.trees import FORMATS
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.data.columns import (
    RawColumn,
    column_place,
    find_column,
    read_column,
    read_columns,
)
from guesswho.learn.data.dataset import Dataset, Feature, encode_new, encode_training
from guesswho.learn.data.pitfalls import doubts_about, unseen_categories, untyped_text
from guesswho.learn.data.row_weights import sample_weights
from guesswho.learn.data.targets import classes_of, labels_of, quantities_of
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.report.tree_text import TreeText
from guesswho.learn.trace import Trace
from guesswho.learn.tree import Tree
from guesswho.text import listed

if TYPE_CHECKING:
    from guesswho.learn.report.plot import Plot

_MEASURES = {"gini": "Gini", "squared_error": "variance", "misclassification": "misclassification"}


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator(scikit.RoutesMetadata, ABC):
    """The fields are the parameters, stored untouched. What `fit` learns ends in `_`."""

    categorical_features: Collection[str | int] | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array, data frame or table. `y` may be the name of one of its columns."""
        return self.fit_encoded(*self._training_data(X, y), Trace())

    def predict(self, X: Any) -> Array:
        """The class, or the number, for each row."""
        return self.predict_encoded(self._new_data(read_columns(X)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy for a classifier, and R² for a regressor."""
        columns, target = _features_and_target(X, y)
        answers = self.predict_encoded(self._new_data(columns))
        return self._score_answers(answers, target, sample_weights(sample_weight, len(answers)))

    def explain(self, X: Any, y: Any, levels: int | None = None) -> str:
        """Every candidate split's gain at each node, as a copy of this model learns these rows."""
        from guesswho.learn.report.explanation import Explanation  # which imports this module

        depth, trace = parameters.limit("levels", levels), Trace(wants_candidates=True)
        copy = replace(self).fit_encoded(*self._training_data(X, y), trace)
        working = Explanation(copy, trace, depth)
        return Lines("\n".join([*working.lines(), *map(working.pruning, trace.prunings)]).rstrip())

    def plot(self, X: Any, y: Any, features: Sequence[str | int] | None = None) -> Plot:
        """The model's regions over two features, with these rows on top. It needs matplotlib."""
        from guesswho.learn.report.plot import feature_pair, plot_of  # as in `explain`

        columns, target = _features_and_target(X, y)
        data = self._new_data(columns)
        title = type(self).__name__ + (f" for {target.name}" if target.name else "")
        return plot_of(self, data, target, feature_pair(data, features), title)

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
        return scikit.tags(isinstance(self, Classifier))

    # The steps of `fit` and `predict`. The commands take them one by one; they are not public.

    def encode_training(self, columns: Sequence[RawColumn]) -> Dataset:
        return encode_training(columns, self._categorical_places(columns))

    def fit_encoded(self, data: Dataset, target: RawColumn, trace: Trace) -> Self:
        for learned in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, learned)
        trees = self._fit_trees(data, self._read_target(target), trace)
        self.set_fitted(trees, data.features, data.has_names)
        self.target_name_ = target.name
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
        by_name = hasattr(self, "feature_names_in_")
        return encode_new(columns, self.features_, by_name, type(self).__name__)

    def predict_encoded(self, data: Dataset) -> Array:
        return self._decide(self._values(data.cells))

    def tree_text(self, tree: Tree) -> TreeText:
        measure = _MEASURES.get(getattr(self, "criterion", ""), "entropy")
        return TreeText(tree, self.features_, getattr(self, "classes_", None), measure)

    @abstractmethod
    def _score_answers(
        self, answers: Array, target: RawColumn, weights: Floats | None
    ) -> float: ...

    @abstractmethod
    def _read_target(self, target: RawColumn) -> Array: ...

    @abstractmethod
    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]: ...

    @abstractmethod
    def _decide(self, values: Floats) -> Array: ...

    @abstractmethod
    def _values(self, cells: Floats) -> Floats:
        """For each row, the share of each class, or the one number."""

    def _training_data(self, X: Any, y: Any) -> tuple[Dataset, RawColumn]:
        columns, target = _features_and_target(X, y)
        data, declared = self.encode_training(columns), self._categorical_places(columns)
        for place in declared:
            columns[place] = replace(columns[place], is_declared=True)
        for doubt in (*untyped_text(columns), *doubts_about(columns, target)):
            warnings.warn(doubt, stacklevel=3)
        return data, target

    def _new_data(self, columns: Sequence[RawColumn]) -> Dataset:
        data = self.encode_new(columns)
        for doubt in unseen_categories(data):
            warnings.warn(doubt, stacklevel=3)
        return data

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise scikit.not_fitted(
                f"This {type(self).__name__} is not fitted yet: call fit first."
            )

    def _categorical_places(self, columns: Sequence[RawColumn]) -> set[int]:
        chosen = () if self.categorical_features is None else self.categorical_features
        if isinstance(chosen, str) or not isinstance(chosen, Collection):
            parameters.refuse("categorical_features", chosen, "a list of names or positions")
        names = [column.name for column in columns]
        return {column_place(each, names, "categorical_features") for each in chosen}


class Classifier(Estimator):
    classes_: Array

    def predict_proba(self, X: Any) -> Floats:
        """For each row, the probability of each of `classes_`."""
        return self.predict_proba_encoded(self._new_data(read_columns(X)))

    def predict_proba_encoded(self, data: Dataset) -> Floats:
        return self._values(data.cells)

    def _score_answers(self, answers: Array, target: RawColumn, weights: Floats | None) -> float:
        return accuracy(labels_of(target), answers, weights)

    def _read_target(self, target: RawColumn) -> Array:
        self.classes_, codes = classes_of(target)
        return codes

    def _decide(self, values: Floats) -> Array:
        labels: Array = self.classes_[values.argmax(axis=1)]
        return labels


class Regressor(Estimator):
    def _score_answers(self, answers: Array, target: RawColumn, weights: Floats | None) -> float:
        return r_squared(quantities_of(target), answers, weights)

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
        return within_a_cell(self.draw("svg", self.tree_.levels_within(MOST_ENDS)))

    def _values(self, cells: Floats) -> Floats:
        return self.tree_.predict(cells)


def _features_and_target(X: Any, y: Any) -> tuple[list[RawColumn], RawColumn]:
    if y is None:
        raise GuessWhoError("The model requires y to be passed, but the target y is None.")
    columns = read_columns(X)
    if isinstance(y, str):
        target = columns.pop(find_column(y, [column.name for column in columns]))
    else:
        name = getattr(y, "name", None)
        target = read_column(y, name if isinstance(name, str) else None)
        if getattr(y, "ndim", 1) == 2:  # in the words that scikit-learn's checks look for
            message = "A column-vector y was passed when a 1d array was expected. It was flattened."
            warnings.warn(message, scikit.conversion_warning(), stacklevel=4)
    if columns and len(columns[0]) != len(target):
        raise GuessWhoError(f"X has {len(columns[0]):,} rows, but y has {len(target):,}.")
    return columns, target
