"""What a model answers over the plane of two features: rectangles, since a test reads one."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from guesswho.errors import GuessWhoError
from guesswho.learn.arrays import Array, Floats
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset, Feature
from guesswho.learn.estimator import Estimator
from guesswho.learn.report.tree_text import GAP
from guesswho.learn.trace import Trace
from guesswho.learn.tree import NONE

MOST_STRIPS = 300  # along one axis
_LARGEST = 1e100  # beyond this, the arithmetic of axes overflows


@dataclass(frozen=True)
class Axis:
    name: str
    edges: Floats  # of the strips within which no answer changes
    probes: Floats  # a cell that stands for each strip
    places: Floats  # of the training rows; NaN where a number is missing
    labels: list[str] | None = None  # of each strip, if they are categories


@dataclass(frozen=True)
class Regions:
    across: Axis
    up: Axis
    answers: Array  # a row for each strip going up
    grown_again: bool  # whether the model tested other features, so that a new one was needed


def most_important_pair(model: Estimator) -> tuple[int, int]:
    first, second = sorted(np.argsort(-model.feature_importances_, kind="stable")[:2].tolist())
    return first, second


def regions_of(
    model: Estimator,
    data: Dataset,
    target: RawColumn,
    pair: tuple[int, int],
    progress: Callable[[float], None],
) -> Regions:
    plane = Dataset(tuple(data.features[each] for each in pair), data.cells[:, list(pair)])
    grown_again = not all(np.isin(tree.feature, [*pair, NONE]).all() for tree in model.trees)
    if grown_again:
        model = replace(model).fit_encoded(plane, target, Trace(progress))
    else:
        model = _renumbered(model, pair, plane)
    across, up = (_axis(model, plane, feature) for feature in (0, 1))
    probes = np.stack(np.meshgrid(across.probes, up.probes), axis=-1)
    answers = model.predict_encoded(replace(plane, cells=probes.reshape(-1, 2)))
    return Regions(across, up, answers.reshape(probes.shape[:2]), grown_again)


def _renumbered(model: Estimator, pair: tuple[int, int], plane: Dataset) -> Estimator:
    """The same model, reading a table of these two features alone."""
    trees = [
        replace(tree, feature=np.select([tree.feature == each for each in pair], [0, 1], NONE))
        for tree in model.trees
    ]
    narrow = copy(model)
    narrow.set_fitted(trees, plane.features, plane.has_names)
    return narrow


def _axis(model: Estimator, plane: Dataset, place: int) -> Axis:
    feature, cells = plane.features[place], plane.cells[:, place]
    if feature.categories is not None:
        return _category_axis(feature, cells)
    known = cells[~np.isnan(cells)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    if max(-low, high) > _LARGEST:
        raise GuessWhoError(f"{feature.name!r} cannot be plotted: it goes beyond ±{_LARGEST:g}.")
    margin = max((high - low) / 20, abs(high) * 1e-9) if high > low else max(1.0, abs(high) / 20)
    low, high = low - margin, high + margin
    cuts = np.concatenate([tree.threshold[tree.feature == place] for tree in model.trees])
    edges = np.unique([low, high, *cuts[(cuts > low) & (cuts < high)]])
    if len(edges) > MOST_STRIPS + 1:  # finer than the eye can follow
        edges = np.linspace(low, high, MOST_STRIPS + 1)
    return Axis(feature.name, edges, (edges[:-1] + edges[1:]) / 2, cells)


def _category_axis(feature: Feature, cells: Floats) -> Axis:
    labels = list(feature.categories or ())
    if len(labels) > MOST_STRIPS:
        raise GuessWhoError(
            f"{feature.name!r} cannot be plotted: it has more than {MOST_STRIPS} categories. "
            "Choose two other features."
        )
    probes, places = np.arange(len(labels), dtype=float), np.nan_to_num(cells, nan=len(labels))
    if feature.has_gaps:
        labels, probes = [*labels, GAP], np.append(probes, np.nan)
    return Axis(feature.name, np.arange(len(labels) + 1) - 0.5, probes, places, labels)
