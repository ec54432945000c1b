"""Random forests (Breiman, 2001): many randomised CART trees whose predictions are combined.

Each tree is grown from a bootstrap sample of the rows, and considers a random subset of the
features at each split. As in scikit-learn, and unlike in Breiman's paper, a classifier averages the
trees' class probabilities by default. The features can also be drawn once for each tree, which is
the random subspace method.
"""

import os
import signal
import threading
import time
import warnings
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from guesswho.drawing.notebooks import html_table
from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.cart import CART, BinaryTrees, CARTClassifier, CARTRegressor
from guesswho.learn.data.columns import read_columns
from guesswho.learn.data.dataset import Dataset, balanced_factors
from guesswho.learn.estimator import Classifier, Regressor
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.growth import TrainingSample, TreeGrower
from guesswho.learn.kernel.segments import MAX_INTEGER_WEIGHT
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.report.predictions import vote_lines
from guesswho.learn.trace import FitTrace
from guesswho.learn.tree import Tree, check_memory
from guesswho.text import counted

MAX_TREES = 100_000
_ROWS_AT_ONCE = 7_500  # Prediction works on blocks of rows that fit in the processor's cache.
Job = TypeVar("Job")
Result = TypeVar("Result")


class _RowSampler(NamedTuple):
    """Draws the training rows for each tree of a forest, as a bootstrap sample or all of them.

    In a bootstrap sample, the probability of drawing a row is proportional to its weight.
    """

    weights: Array
    # This is the size of a bootstrap sample, or None if each tree takes every row with its weight.
    draws: int | None
    # These labels are given if the classes must be balanced within each tree's own sample.
    labels_to_balance: Ints | None = None

    @property
    def total(self) -> float:
        """The total weight of the rows in one tree's sample."""
        return self.draws or float(self.weights.sum())

    @property
    def has_integer_weights(self) -> bool:
        """Whether the row weights that `draw` returns are integers rather than floats."""
        if self.draws is None:
            return self.weights.dtype.kind == "i"
        return self.labels_to_balance is None and self.draws <= max(
            MAX_INTEGER_WEIGHT, len(self.weights)
        )

    def draw(self, random: np.random.Generator) -> Array:
        """Draw one tree's sample, and return each row's weight in it (0 if it is left out)."""
        if self.draws is None:
            return self.weights
        rows = len(self.weights)
        if np.ptp(self.weights) or self.draws > rows:
            times = random.multinomial(self.draws, self.weights / self.weights.sum())
        else:
            times = np.bincount(random.integers(rows, size=self.draws), minlength=rows)
        if self.labels_to_balance is not None:
            return times * balanced_factors(self.labels_to_balance, times)
        return times if self.has_integer_weights else times.astype(float)


@dataclass(eq=False, repr=False, kw_only=True)
class Forest(BinaryTrees):
    """The base class of the random forests, `ForestClassifier` and `ForestRegressor`."""

    n_estimators: int = field(default=100, kw_only=False)
    feature_sampling: str = "split"
    bootstrap: bool = True
    max_samples: int | float | None = None
    oob_score: bool = False
    n_jobs: int | None = None

    _is_forest = True

    @cached_property
    def estimators_(self) -> list[CART]:
        """The forest's trees, each wrapped as a fitted CART model of its own."""
        return [self._as_model(tree) for tree in self.trees]

    def votes(self, X: Any) -> Array:
        """Return every tree's own prediction, with a row for each row of `X` and a column per tree.

        The commonest vote need not be the forest's prediction, because by default a classifier
        averages the trees' class probabilities.

        Args:
            X: Rows with the same features as the training rows.

        >>> X, y = [[1], [2], [8], [9]], ["low", "low", "high", "high"]
        >>> ForestClassifier(3, bootstrap=False).fit(X, y).votes([[0], [10]]).tolist()
        [['low', 'low', 'low'], ['high', 'high', 'high']]
        """
        return self.votes_encoded(self._new_data(read_columns(X)))

    def votes_encoded(self, data: Dataset) -> Array:
        """Return every tree's own prediction for each row of data already converted to floats."""
        return np.column_stack(
            [self._predictions_from(tree.predict(data.cells)) for tree in self.trees]
        )

    def _reasons(self, data: Dataset) -> Iterator[list[str]]:
        text, is_hard = self.tree_text(self.trees[0]), getattr(self, "voting", "") == "hard"
        means = self._average(data.cells, Tree.predict)
        for votes, mean in zip(self.votes_encoded(data), means, strict=True):
            yield vote_lines(text, votes.tolist(), mean, is_hard)

    def _as_model(self, tree: Tree) -> CART:
        """Wrap one of the forest's trees as a fitted CART model with the forest's parameters."""
        shared = {each.name: getattr(self, each.name) for each in fields(BinaryTrees)}
        model: CART = CARTRegressor(**shared)
        if isinstance(self, Classifier):
            model = CARTClassifier(**shared)
            model.classes_ = self.classes_
        model.set_fitted([tree], self.features_, hasattr(self, "feature_names_in_"))
        model.target_name_ = getattr(self, "target_name_", None)
        return model

    def _repr_html_(self) -> str | None:
        """Return a table of feature importances for a Jupyter notebook, or None before fitting."""
        if not self.__sklearn_is_fitted__():
            return None
        shares = self.feature_importances_
        order = np.argsort(-shares, kind="stable")
        rows = ((self.features_[each].name, f"{shares[each]:.1%}") for each in order)
        caption = f"{type(self).__name__} of {counted(len(self.trees), 'tree')}"
        return html_table(caption, ["feature", "impurity removed"], rows, len(order))

    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        tree_count = parameters.integer("n_estimators", self.n_estimators, 1)
        if tree_count > MAX_TREES:
            parameters.refuse("n_estimators", tree_count, f"at most {MAX_TREES:,}")
        cores = parameters.core_count(self.n_jobs)
        parameters.one_of("feature_sampling", self.feature_sampling, ["split", "tree"])
        sampler = self._row_sampler(data, targets)
        grower = self._grower(data, targets, sampler.total, sampler.has_integer_weights)
        grow_batch = partial(self._grow_batch, grower, sampler)

        # The batches and their seeds do not depend on the number of cores, so neither does the
        # forest.
        batch = grower.batch_size
        sizes = [min(batch, tree_count - start) for start in range(0, tree_count, batch)]
        generators = parameters.generator(self.random_state).spawn(len(sizes))
        grown: list[tuple[Tree, TrainingSample]] = []
        with parallel_map(grow_batch, list(zip(sizes, generators, strict=True)), cores) as batches:
            for more in batches:
                if not grown:  # The first batch gives an estimate of the whole forest's size.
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

    def _row_sampler(self, data: Dataset, targets: Array) -> _RowSampler:
        """Validate `bootstrap` and `max_samples`, and return a sampler of each tree's rows."""
        if not self.bootstrap and (self.oob_score or self.max_samples is not None):
            raise GuessWhoError("oob_score and max_samples both need bootstrap=True.")
        weights, rows = self._weights(data, targets), len(data)
        if self.max_samples is None:
            return _RowSampler(weights, rows if self.bootstrap else None)
        # A fraction refers to the total weight, as if a row of weight 3 were three rows.
        draws = int(parameters.count_or_fraction("max_samples", self.max_samples, 1, weights.sum()))
        if draws > max(rows, weights.sum()):
            parameters.refuse("max_samples", self.max_samples, f"at most the {rows:,} rows")
        if isinstance(self.max_samples, float) and weights.sum() < rows / 2 and draws < 10:
            warnings.warn(
                f"max_samples is a share of the total weight, {weights.sum():g}, so each tree "
                f"draws {counted(draws, 'row')}. Give it as a whole number of rows.",
                stacklevel=5,
            )
        return _RowSampler(weights, draws)

    def _grow_batch(
        self, grower: TreeGrower, sampler: _RowSampler, batch: tuple[int, np.random.Generator]
    ) -> list[tuple[Tree, TrainingSample]]:
        """Grow and prune a batch of trees, and return each with the sample it was grown from.

        `batch` holds the number of trees and their random generator.
        """
        tree_count, random = batch
        samples = [self._sample(grower, sampler, random) for _ in range(tree_count)]
        return [
            (self._pruned(self._stopped_early(tree))[0], sample)
            for tree, sample in zip(grower.grow(samples, random), samples, strict=True)
        ]

    def _sample(
        self, grower: TreeGrower, sampler: _RowSampler, random: np.random.Generator
    ) -> TrainingSample:
        """Choose the rows, and the features, that one tree of the forest may learn from."""
        weights, features = sampler.draw(random), np.arange(grower.ranked.feature_count)
        if self.feature_sampling == "tree":
            features = random.choice(features, grower.features_per_split, replace=False)
        return TrainingSample(weights, features)

    def _score_out_of_bag(
        self, grown: list[tuple[Tree, TrainingSample]], cells: Floats, targets: Array
    ) -> None:
        """Set `oob_score_` by predicting each row with only the trees that were not trained on it.

        A row that is in every tree's sample is skipped.
        """
        total, vote_count = np.zeros((len(cells), grown[0][0].value.shape[1])), np.zeros(len(cells))
        for tree, sample in grown:
            left_out = sample.weights == 0
            total[left_out] += self._vote(tree, cells[left_out])
            vote_count += left_out
        has_votes = vote_count > 0
        mean_votes = total[has_votes] / vote_count[has_votes, None]
        self.oob_score_ = self._score(targets[has_votes], mean_votes) if has_votes.any() else np.nan

    def _values(self, cells: Floats) -> Floats:
        return self._average(cells, self._vote)

    def _average(self, cells: Floats, value_of: Callable[[Tree, Floats], Floats]) -> Floats:
        """Return the mean over the trees of `value_of(tree, rows)`, for each row of the data."""
        total = np.zeros((len(cells), self.trees[0].value.shape[1]))
        for start in range(0, len(cells), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            block = np.asfortranarray(cells[rows])
            for tree in self.trees:
                total[rows] += value_of(tree, block)
        return total / len(self.trees)

    def _vote(self, tree: Tree, cells: Floats) -> Floats:
        """Return one tree's contribution to the forest's average, for each row."""
        return tree.predict(cells)

    @abstractmethod
    def _score(self, targets: Array, values: Floats) -> float:
        """Return the accuracy or the R² of the trees' averaged votes against the true targets.

        A classifier's targets are given as class indices.
        """


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(Forest, Classifier):
    """A random forest of classification trees.

    It also takes the parameters of `CARTClassifier`, but `max_features` is "sqrt" by default.

    Args:
        n_estimators: The number of trees.
        feature_sampling: Whether features are drawn for each "split" or once for each "tree".
        bootstrap: Whether each tree learns from its own sample of the rows, drawn with replacement.
        max_samples: The size of that sample, as a count or a fraction. None draws as many as there
            are rows.
        oob_score: Whether to compute `oob_score_`, the out-of-bag score.
        n_jobs: The number of cores for fitting, or -1 for all. It does not affect the result.
        voting: "soft" averages the trees' class probabilities, and "hard" counts one vote per tree.
        class_weight: As for a single tree, or "balanced_subsample" to balance each tree's sample.

    >>> X, y = [[1], [2], [3], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
    >>> ForestClassifier(20, random_state=0).fit(X, y).predict([[0], [10]])
    array([0, 1])
    """

    max_features: int | float | str | None = "sqrt"
    voting: str = "soft"
    class_weight: Mapping[Any, float] | str | None = None

    def _fit_trees(self, data: Dataset, targets: Array, trace: FitTrace) -> list[Tree]:
        parameters.one_of("voting", self.voting, ["soft", "hard"])
        return super()._fit_trees(data, targets, trace)

    def _row_sampler(self, data: Dataset, targets: Array) -> _RowSampler:
        sampler = super()._row_sampler(data, targets)
        return sampler._replace(labels_to_balance=targets) if self._balances_each_draw else sampler

    def _class_factors(self, data: Dataset, targets: Array) -> Floats | float:
        if not isinstance(self.class_weight, str):
            return super()._class_factors(data, targets)
        parameters.one_of("class_weight", self.class_weight, ["balanced", "balanced_subsample"])
        # scikit-learn's forest balances the classes' total sample weights, whereas its single tree
        # balances their numbers of rows.
        return 1.0 if self._balances_each_draw else balanced_factors(targets, data.weights)

    @property
    def _balances_each_draw(self) -> bool:
        """Whether class weights are balanced afresh within each tree's bootstrap sample."""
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
    """A random forest of regression trees, which predicts the mean of their predictions.

    It also takes the parameters of `ForestClassifier`, except `voting` and `class_weight`. By
    default each split considers every feature.

    Args:
        criterion: The impurity measure, which can only be "squared_error".

    >>> ForestRegressor(5, bootstrap=False).fit([[1], [8]], [10, 50]).predict([[2]])
    array([10.])
    """

    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    def _score(self, targets: Array, values: Floats) -> float:
        return r_squared(targets, values[:, 0])


@contextmanager
def parallel_map(
    work: Callable[[Job], Result], jobs: Sequence[Job], cores: int
) -> Iterator[Iterator[Result]]:
    """Run `work` on each job on several cores, and provide an iterator of the results in order.

    A job's exception is raised by the iterator, and leaving the context cancels the remaining jobs.
    The workers are joblib processes. Threads would gain nothing, because the kernel's NumPy calls
    are so short that they would mostly wait for the global interpreter lock.
    """
    cores = min(cores, len(jobs))
    if cores <= 1:
        yield map(work, jobs)
        return
    from joblib import Parallel, delayed

    # With no `max_nbytes`, the data goes through pipes and never to a temporary file.
    pool = Parallel(
        cores,
        "loky",
        return_as="generator",
        max_nbytes=None,
        initializer=partial(_exit_with_parent, os.getpid()),
    )
    with ExitStack() as restore:
        # The workers inherit this setting, so only the parent handles Ctrl-C and they print no
        # traceback.
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, handler or signal.SIG_DFL)
        results = pool(map(delayed(work), jobs))
    try:
        yield results
    except BrokenExecutor as error:
        raise GuessWhoError(
            "A worker process died, perhaps for want of memory. Use fewer cores."
        ) from error
    finally:
        # joblib would warn that some results were never read.
        with warnings.catch_warnings(action="ignore"):
            results.close()


def _exit_with_parent(parent: int) -> None:
    """Make this worker process exit when the process with the id `parent` dies.

    Otherwise joblib's workers would outlive a parent that is killed, and hold its output open.
    """

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # Only on POSIX is an orphaned process given a new parent.
        threading.Thread(target=watch, daemon=True).start()
