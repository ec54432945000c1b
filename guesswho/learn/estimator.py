"""The public methods that the estimators share, which follow scikit-learn's conventions.

They read and check their arguments, and leave the work to the steps in `encoded_model`.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from guesswho.drawing.boxes import MAX_READABLE_LEAVES
from guesswho.drawing.notebooks import Lines, fit_to_notebook
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters, scikit
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.data.columns import (
    RawColumn,
    find_column,
    read_column,
    read_columns,
)
from guesswho.learn.data.dataset import (
    Dataset,
    classes_of,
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
from guesswho.learn.depth_curve import DepthCurve
from guesswho.learn.encoded_model import TREE_FORMATS, EncodedModel, HeldOutRows
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.report.plot import (
    Plot,
    feature_pair,
)
from guesswho.learn.report.predictions import DecisionPaths
from guesswho.learn.trace import FitTrace
from guesswho.learn.tree import Tree
from guesswho.text import listed


@dataclass(eq=False, repr=False, kw_only=True)
class Estimator(scikit.RoutesMetadata, EncodedModel):
    """The base class of every tree and forest model, with scikit-learn's `fit` and `predict`.

    The dataclass fields are the parameters, which are stored as given and validated by `fit`. The
    names of the attributes that `fit` learns end in an underscore.
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model to training rows, and return it.

        Args:
            X: The features, as an array, a list of rows or of dicts, a data frame or a table.
            y: The target of each row, or the name of the column of `X` that holds it.

        >>> ID3Classifier().fit({"sky": ["sun", "rain"], "plan": ["walk", "read"]}, "plan").classes_
        array(['read', 'walk'], dtype=object)
        """
        return self.fit_encoded(*self._training_data(X, y), FitTrace())

    def predict(self, X: Any) -> Array:
        """Return the predicted class or number for each row.

        Args:
            X: Rows with the same features as the training rows.

        >>> CARTClassifier().fit([[1], [8]], ["low", "high"]).predict([[2], [9]]).tolist()
        ['low', 'high']
        """
        return self.predict_encoded(self._new_data(read_columns(X)))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy of a classifier, or the R² of a regressor, on these rows.

        Args:
            X: Rows with the same features as the training rows.
            y: The true target of each row, or the name of the column of `X` that holds it.
            sample_weight: How much each row counts. By default they count equally.

        >>> CARTClassifier().fit([[1], [8]], ["low", "high"]).score([[2], [9]], ["low", "low"])
        0.5
        """
        columns, target = _features_and_target(X, y)
        predictions = self.predict_encoded(self._new_data(columns))
        weights = sample_weights(sample_weight, len(predictions))
        return self._score_predictions(predictions, target, weights)

    def explain(self, X: Any, y: Any, levels: int | None = None) -> str:
        """Fit a copy of the model, and return text that shows how it chose each split.

        The text gives the gain of every candidate split at each node, and then any pruning. If the
        model makes random choices, set `random_state` so that the copy grows the same tree.

        Args:
            X: The training features.
            y: The training targets, or the name of a column of `X`.
            levels: How many levels to explain, counting from the root. The default is all of them.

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
        """Return text that says why the model predicts what it does for each row.

        A tree gives the tests that the row passed. A forest gives its trees' votes.

        Args:
            X: Rows with the same features as the training rows.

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
        """Plot what the model predicts across two features, with these rows as dots on top.

        The result has a `save(path)` method, and matplotlib's `figure`. If the model also tests
        other features, the plot shows a copy that is fitted to these rows with the two features
        alone. This needs matplotlib.

        Args:
            X: Rows with the same features as the training rows.
            y: The true target of each row, or the name of the column of `X` that holds it.
            features: Two names or positions. The default is the two most important features.

        >>> X, y = {"width": [1, 2, 8], "height": [5, 3, 4]}, ["low", "low", "high"]
        >>> CARTClassifier().fit(X, y).plot(X, y).save("regions.svg")
        """
        columns, target = _features_and_target(X, y)
        data = self._new_data(columns)
        title = type(self).__name__ + (f" for {target.name}" if target.name else "")
        return self.plot_encoded(data, target, feature_pair(data, features), title)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's parameters by name.

        Args:
            deep: This is accepted because scikit-learn passes it, and has no effect.

        >>> ID3Classifier(max_depth=2).get_params()
        {'categorical_features': None, 'max_depth': 2}
        """
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change some of the constructor's parameters, and return the model.

        Args:
            params: The new values, by name. An unknown name is an error.

        >>> CARTClassifier().set_params(max_depth=2)
        CARTClassifier(max_depth=2)
        """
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
        return scikit.tags(self._is_classifier)

    def _training_data(self, X: Any, y: Any) -> tuple[Dataset, RawColumn]:
        """Convert the arguments of `fit` to numbers, and warn of columns that may be misread."""
        columns, target = _features_and_target(X, y)
        data, declared = self.encode_training(columns), self._categorical_indices(columns)
        for index in declared:
            columns[index] = replace(columns[index], is_declared=True)
        for message in (*untyped_text_warnings(columns), *column_warnings(columns, target)):
            warnings.warn(message, stacklevel=3)
        return data, target

    def _new_data(self, columns: Sequence[RawColumn]) -> Dataset:
        """Convert rows to be predicted to floats, and warn of categories unseen in training."""
        data = self.encode_new(columns)
        for message in unseen_category_warnings(data):
            warnings.warn(message, stacklevel=3)
        return data


class Classifier(Estimator):
    """The base class of the models that predict a class. `classes_` holds the sorted labels."""

    classes_: Array
    _is_classifier = True

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probability of each class, in the order of `classes_`.

        Args:
            X: Rows with the same features as the training rows.

        >>> CARTClassifier().fit([[1], [1], [8]], ["a", "b", "b"]).predict_proba([[1]])
        array([[0.5, 0.5]])
        """
        return self.predict_proba_encoded(self._new_data(read_columns(X)))

    def predict_proba_encoded(self, data: Dataset) -> Floats:
        """Return the class probabilities for each row of data already converted to floats."""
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
        """Return the number of tests on the longest path from the root to a leaf.

        >>> CARTClassifier().fit([[1], [2], [3]], ["a", "b", "c"]).get_depth()
        2
        """
        return self.tree_.depth

    def get_n_leaves(self) -> int:
        """Return the number of leaves in the fitted tree.

        >>> CARTClassifier().fit([[1], [2], [3]], ["a", "b", "c"]).get_n_leaves()
        3
        """
        return self.tree_.leaf_count

    def draw(self, tree_format: str = "text", levels: int | None = None) -> str:
        """Return the tree as an outline, as IF-THEN rules or as a picture.

        Args:
            tree_format: "text", "rules", "svg", "dot" or "mermaid".
            levels: How many levels to draw, counting from the root. The default is all of them.

        >>> print(CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"]).draw("rules"))
        IF x0 ≤ 5 THEN low (2 rows)
        IF x0 > 5 THEN high (1 row)
        """
        parameters.one_of("tree_format", tree_format, TREE_FORMATS)
        return self.draw_first_tree(tree_format, parameters.limit("levels", levels))

    def paths(self, X: Any) -> list[list[str]]:
        """Return, for each row, the tests that it passes on its way down from the root.

        Args:
            X: Rows with the same features as the training rows.

        >>> CARTClassifier().fit([[1], [2], [8]], ["low", "low", "high"]).paths([[3], [9]])
        [['x0 ≤ 5'], ['x0 > 5']]
        """
        return self.paths_encoded(self._new_data(read_columns(X)))

    def paths_encoded(self, data: Dataset) -> list[list[str]]:
        """Return, for each row of `data`, the conditions that it meets on its way down the tree."""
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
