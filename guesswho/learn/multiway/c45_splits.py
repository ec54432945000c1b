"""How C4.5, release 8, chooses a test. The small constants are those of Weka's J48."""

from collections.abc import Iterable
from statistics import fmean

import numpy as np

from guesswho.information import entropy
from guesswho.learn.arrays import Floats, Ints
from guesswho.learn.multiway.cases import TINY, Cases, Test, gain_of
from guesswho.learn.multiway.nodes import TreeBuilder
from guesswho.learn.trace import MOST_ALTERNATIVES, Alternative, Candidate


class Splitter:
    def __init__(self, everything: Cases, min_cases: int, builder: TreeBuilder) -> None:
        self.min_cases, self.builder = min_cases, builder
        data = everything.data
        self._features = data.features
        self._values = [np.unique(column[~np.isnan(column)]) for column in data.cells.T]
        # A feature with nearly a value for each row has a huge gain, which would lift the average
        # out of every other's reach. It is not counted, unless all are like that.
        self._in_average = {
            place
            for place, each in enumerate(data.features)
            if len(each.categories or ()) < 0.3 * len(data) - TINY
        } or set(range(len(data.features)))

    def choose(self, cases: Cases) -> tuple[Test | None, list[Candidate]]:
        """Of the tests with at least the average gain, the one with the best gain ratio."""
        splits = [
            self._by_threshold(cases, place)
            if feature.categories is None
            else self._by_category(cases, Test(place, len(feature.categories)))
            for place, feature in enumerate(self._features)
        ]
        tests, candidates = [test for test, _ in splits], [each for _, each in splits]
        gains = [each.gain for test, each in splits if test and test.feature in self._in_average]
        average = fmean(gains) if gains else np.inf
        for place, each in enumerate(candidates):
            if not each.ruled_out and each.gain < average - 1e-3:
                ruled_out = f"below the average gain, {average:.3f}" if gains else "too many values"
                candidates[place] = each._replace(ruled_out=ruled_out)
        best = _first_best(0.0 if each.ruled_out else each.ratio for each in candidates)
        return None if best is None else tests[best], candidates

    def _by_category(self, cases: Cases, test: Test) -> tuple[Test | None, Candidate]:
        tally = cases.tally(test)
        if np.count_nonzero(tally.sum(axis=1) > self.min_cases - TINY) < 2:
            return None, self._too_few(test.feature, self.min_cases)
        return test, self._weigh(cases, test, tally)

    def _by_threshold(self, cases: Cases, feature: int) -> tuple[Test | None, Candidate]:
        cells = cases.cells(feature)
        order = np.argsort(cells)[: np.count_nonzero(~np.isnan(cells))]  # gaps sort last
        cells, labels, weights = cells[order], cases.labels[order], cases.weights[order]

        # Each side needs a tenth of the average class, but never more than 25 cases.
        tenth = 0.1 * weights.sum() / cases.class_count
        least = self.min_cases if tenth <= self.min_cases else min(tenth, 25)
        left = np.cumsum(weights)[:-1]
        roomy = np.minimum(left, weights.sum() - left) > least - TINY
        resolution = self._resolution(feature)
        cuts = np.flatnonzero(roomy & (cells[:-1] + resolution < cells[1:]))
        if not len(cuts):
            return None, self._too_few(feature, least)

        gains = _information_saved(labels, weights, cuts) / cases.weight
        cut = cuts[_first_best(gains.tolist()) or 0]
        test = Test(feature, 2, self._threshold(feature, cells[cut], cells[cut + 1]))
        # Release 8 charges for the bits that it takes to say which threshold was picked.
        candidate = self._weigh(cases, test, cases.tally(test), np.log2(len(cuts)) / cases.weight)
        if self.builder.trace.wants_candidates and len(cuts) <= MOST_ALTERNATIVES:
            thresholds = (self._threshold(feature, cells[each], cells[each + 1]) for each in cuts)
            candidate = candidate._replace(
                alternatives=list(map(Alternative, thresholds, gains.tolist()))
            )
        if candidate.gain < TINY:
            return None, candidate._replace(ruled_out="no gain after the penalty")
        return test, candidate

    def _weigh(self, cases: Cases, test: Test, tally: Floats, penalty: float = 0.0) -> Candidate:
        """Only the known cases gain anything, and in the split information gaps are a branch."""
        sizes = tally.sum(axis=1)
        known = float(sizes.sum())
        return Candidate(
            test.feature,
            gain=known / cases.weight * gain_of(tally) - float(penalty),
            stump=self.builder.stump(test, tally),
            penalty=float(penalty),
            split_information=entropy([*sizes[sizes > 0].tolist(), cases.weight - known]),
        )

    def _too_few(self, feature: int, least: float) -> Candidate:
        return Candidate(feature, 0.0, ruled_out=f"no two branches with {least:.3g} or more rows")

    def _resolution(self, feature: int) -> float:
        """Numbers closer than this are equal. It shrinks to suit a column of very small ones."""
        values = self._values[feature]
        return min(1e-5, float(values[-1] / 1000 - values[0] / 1000)) if len(values) else 0.0

    def _threshold(self, feature: int, low: float, high: float) -> float:
        """The largest value in the whole table that is not past the middle."""
        values = self._values[feature]
        middle = low / 2 + high / 2 + self._resolution(feature) / 10
        found = values[np.searchsorted(values, middle, side="right") - 1]
        return float(found if found < high else low)


def _first_best(scores: Iterable[float]) -> int | None:
    """Where the highest score is. To take the lead, it must clearly beat 0 and those before it."""
    best, to_beat = None, TINY
    for place, score in enumerate(scores):
        if score > to_beat:
            best, to_beat = place, score + TINY
    return best


def _information_saved(labels: Ints, weights: Floats, cuts: Ints) -> Floats:
    """Weight × gain, for a cut after each of these places. n × entropy is n log n − Σ c log c."""

    def saved(item_weights: Floats) -> Floats:
        running = np.cumsum(item_weights)
        left, whole = running[cuts], running[-1:]
        return _x_log_x(whole) - _x_log_x(left) - _x_log_x(whole - left)

    classes = np.flatnonzero(np.bincount(labels))
    return saved(weights) - sum(saved(weights * (labels == each)) for each in classes)


def _x_log_x(x: Floats) -> Floats:
    product: Floats = x * np.log2(np.maximum(x, TINY))
    return product
