"""Random forests: many CART trees, made to differ by chance, that vote or are averaged."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.cart import BinaryTrees
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.estimator import Classifier, Regressor
from guesswho.learn.kernel.candidates import candidates_of
from guesswho.learn.kernel.growth import Grower, Sample
from guesswho.learn.metrics import accuracy, r_squared
from guesswho.learn.parallel import parallel_map
from guesswho.learn.trace import Trace
from guesswho.learn.tree import Tree, check_memory

MOST_TREES = 100_000


@dataclass(eq=False, repr=False, kw_only=True)
class Forest(BinaryTrees):
    """What the two forests share."""

    n_estimators: int = field(default=100, kw_only=False)
    feature_sampling: str = "split"
    bootstrap: bool = True
    max_samples: int | float | None = None
    oob_score: bool = False
    n_jobs: int | None = None

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        tree_count = parameters.whole("n_estimators", self.n_estimators, 1)
        if tree_count > MOST_TREES:
            parameters.refuse("n_estimators", tree_count, f"at most {MOST_TREES:,}")
        cores = parameters.core_count(self.n_jobs)
        parameters.one_of("feature_sampling", self.feature_sampling, ["split", "tree"])
        grower = self._grower(data, targets)
        grow_batch = partial(self._grow_batch, grower, self._draws(len(data)))

        # Batches and their seeds do not depend on the number of cores, so nor does the forest.
        batch = grower.batch_size
        sizes = [min(batch, tree_count - start) for start in range(0, tree_count, batch)]
        generators = parameters.generator(self.random_state).spawn(len(sizes))
        grown: list[tuple[Tree, Sample]] = []
        with parallel_map(grow_batch, list(zip(sizes, generators, strict=True)), cores) as batches:
            for more in batches:
                if not grown:  # the first batch foretells the size of the whole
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

    def _draws(self, rows: int) -> int:
        """How many rows are drawn for each tree."""
        if not self.bootstrap and (self.oob_score or self.max_samples is not None):
            raise GuessWhoError("oob_score and max_samples both need bootstrap=True.")
        if self.max_samples is None:
            return rows
        draws = int(parameters.count_or_share("max_samples", self.max_samples, 1, rows))
        if draws > rows:
            parameters.refuse("max_samples", self.max_samples, f"at most the {rows:,} rows")
        return draws

    def _grow_batch(
        self, grower: Grower, draws: int, batch: tuple[int, np.random.Generator]
    ) -> list[tuple[Tree, Sample]]:
        """Some trees, each with what it was grown from."""
        tree_count, random = batch
        samples = [self._sample(grower, draws, random) for _ in range(tree_count)]
        return [
            (self._pruned(self._without_small_decreases(tree))[0], sample)
            for tree, sample in zip(grower.grow(samples, random), samples, strict=True)
        ]

    def _sample(self, grower: Grower, draws: int, random: np.random.Generator) -> Sample:
        """The lecture's two kinds of chance: which rows a tree sees, and which features."""
        row_count, feature_count = grower.ranking.cells.shape
        times_drawn, features = np.ones(row_count, int), np.arange(feature_count)
        if self.bootstrap:
            times_drawn = np.bincount(random.integers(row_count, size=draws), minlength=row_count)
        if self.feature_sampling == "tree":
            features = random.choice(features, grower.features_per_split, replace=False)
        return Sample(times_drawn, features)

    def _score_out_of_bag(
        self, grown: list[tuple[Tree, Sample]], cells: Floats, targets: Array
    ) -> None:
        """Judge each row by the trees that never saw it. A row that all of them saw is skipped."""
        total, vote_count = np.zeros((len(cells), grown[0][0].value.shape[1])), np.zeros(len(cells))
        for tree, sample in grown:
            left_out = sample.weights == 0
            total[left_out] += self._vote(tree, cells[left_out])
            vote_count += left_out
        judged = vote_count > 0
        verdicts = total[judged] / vote_count[judged, None]
        self.oob_score_ = self._score(targets[judged], verdicts) if judged.any() else np.nan

    def _values(self, cells: Floats) -> Floats:
        first, *others = self.trees
        total = self._vote(first, cells)
        for tree in others:
            total += self._vote(tree, cells)
        return total / len(self.trees)

    def _vote(self, tree: Tree, cells: Floats) -> Floats:
        return tree.predict(cells)

    @abstractmethod
    def _score(self, targets: Array, values: Floats) -> float: ...


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(Forest, Classifier):
    """Trees that vote: by their class shares (`soft`), or for one class each (`hard`)."""

    max_features: int | float | str | None = "sqrt"
    voting: str = "soft"

    def _fit_trees(self, data: Dataset, targets: Array, trace: Trace) -> list[Tree]:
        parameters.one_of("voting", self.voting, ["soft", "hard"])
        return super()._fit_trees(data, targets, trace)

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
    """Regression trees whose predictions are averaged."""

    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    def _score(self, targets: Array, values: Floats) -> float:
        return r_squared(targets, values[:, 0])
