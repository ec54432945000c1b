"""Plots a model's decision regions over two features, with rows of data as dots on top.

Each test of a tree reads one feature, so the regions are made of rectangles. matplotlib is optional
(it is the `plot` extra) and slow to load, so it is imported only when a plot is drawn.
"""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from guesswho.drawing.boxes import class_colour
from guesswho.drawing.labels import printable
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.learn import parameters
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.data.columns import RawColumn, column_index
from guesswho.learn.data.dataset import Dataset, Feature, all_classes, labels_of, numeric_targets
from guesswho.learn.report.tree_text import MISSING_LABEL
from guesswho.learn.tree import Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_STRIPS = 300  # An axis is divided into at most this many strips.
_MAX_COORDINATE = 1e100  # Beyond this, the arithmetic of the axes overflows.
_MAX_DOTS = 3_000
_MAX_LABELS = 30  # This limit applies to the legend and to each axis.
_MAX_LABEL_LENGTH = 32
_MARKERS = "os^DvPX"  # Classes differ in shape as well as in colour.
_STYLE: Any = {
    "text.parse_math": False,  # A label such as "$5 to $10" is plain text.
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "guesswho",  # A fixed salt makes the same picture give the same file.
}


@dataclass(frozen=True)
class Plot:
    """A picture of a model's decision regions, which can be saved or shown in a notebook."""

    figure: Any = field(repr=False)  # This is a matplotlib Figure.
    across: str  # The features on the horizontal and vertical axes have these names.
    up: str
    # This says that a new model was fitted for the plot, or else is empty.
    remark: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the plot to a .png, .svg or .pdf file."""
        file = Path(parameters.file_path(path, "plot.png"))
        content, lacks_letters = _render(self.figure, image_format(file))
        write_atomically(file, content)
        if lacks_letters:
            message = (
                "The plot's font lacks some of the table's letters. An .svg plot can show them."
            )
            warnings.warn(message, stacklevel=2)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Return the plot as a PNG image, with its display width, for a Jupyter notebook."""
        return _render(self.figure, "png")[0], {"width": 720}


class PlotAxis(NamedTuple):
    """One axis of a plot of a model's predictions, divided into strips where its trees split."""

    name: str
    edges: Floats  # These are the boundaries of the strips.
    probes: Floats  # Each strip is represented by one value, at which the model is evaluated.
    positions: Floats  # This is where each row lies on the axis, or NaN if its number is missing.
    labels: list[str] | None = None  # If the feature is categorical, each strip has a label.


class DecisionRegions(NamedTuple):
    """A model's predictions on a grid of rectangles that covers the plane of two features."""

    across: PlotAxis
    up: PlotAxis
    # There is a row for each strip of `up`, and a column for each strip of `across`.
    predictions: Array
    refitted: bool  # The model tested other features too, so a new one was fitted on these two.


def plot_of(regions: DecisionRegions, target: RawColumn, classes: Array | None, title: str) -> Plot:
    """Draw decision regions, with a dot for each row coloured by its true target.

    `classes` holds the model's classes, or is None in regression.
    """
    if classes is None:
        truth = numeric_targets(target)
    else:
        truth = labels_of(target)
        classes = all_classes(classes, truth)
    remark = ", grown again on these two features alone" if regions.refitted else ""
    with import_matplotlib().rc_context(_STYLE):
        figure = _figure(regions, truth, classes, title + remark)
    return Plot(figure, regions.across.name, regions.up.name, remark)


def regions_of(
    trees: Sequence[Tree], predict: Callable[[Dataset], Array], plane: Dataset, refitted: bool
) -> DecisionRegions:
    """Divide the plane of two features at the trees' thresholds, and predict each rectangle."""
    across, up = (_axis(trees, plane, feature) for feature in (0, 1))
    probes = np.stack(np.meshgrid(across.probes, up.probes), axis=-1)
    predictions = predict(replace(plane, cells=probes.reshape(-1, 2)))
    return DecisionRegions(across, up, predictions.reshape(probes.shape[:2]), refitted)


def most_important_pair(importances: Floats) -> tuple[int, int]:
    """Return the indices of the two features with the highest importances, in column order."""
    first, second = sorted(np.argsort(-importances, kind="stable")[:2].tolist())
    return first, second


def _axis(trees: Sequence[Tree], plane: Dataset, index: int) -> PlotAxis:
    """Return one feature's plot axis, divided by its categories or by the trees' thresholds."""
    feature, cells = plane.features[index], plane.cells[:, index]
    if feature.categories is not None:
        return _category_axis(feature, cells)
    known = cells[~np.isnan(cells)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    if max(-low, high) > _MAX_COORDINATE:
        raise GuessWhoError(
            f"{feature.name!r} cannot be plotted: it goes beyond ±{_MAX_COORDINATE:g}."
        )
    margin = max((high - low) / 20, abs(high) * 1e-9) if high > low else max(1.0, abs(high) / 20)
    low, high = low - margin, high + margin
    cuts = np.concatenate([tree.threshold[tree.feature == index] for tree in trees])
    edges = np.unique([low, high, *cuts[(cuts > low) & (cuts < high)]])
    if len(edges) > MAX_STRIPS + 1:  # Finer strips could not be seen.
        edges = np.linspace(low, high, MAX_STRIPS + 1)
    return PlotAxis(feature.name, edges, (edges[:-1] + edges[1:]) / 2, cells)


def _category_axis(feature: Feature, cells: Floats) -> PlotAxis:
    """Return a plot axis with a strip for each category, and one for any missing values."""
    labels = list(feature.categories or ())
    if len(labels) > MAX_STRIPS:
        raise GuessWhoError(
            f"{feature.name!r} cannot be plotted: it has more than {MAX_STRIPS} categories. "
            "Choose two other features."
        )
    probes = np.arange(len(labels), dtype=float)
    positions = np.nan_to_num(cells, nan=len(labels))
    if feature.has_gaps:
        labels, probes = [*labels, MISSING_LABEL], np.append(probes, np.nan)
    return PlotAxis(feature.name, np.arange(len(labels) + 1) - 0.5, probes, positions, labels)


def feature_pair(data: Dataset, chosen: Sequence[str | int] | None) -> tuple[int, int] | None:
    """Return the indices of the two features that the user chose to plot, if any were chosen."""
    if len(data.features) < 2:
        raise GuessWhoError("A plot needs two features, but there is only one.")
    if chosen is None:
        return None
    if isinstance(chosen, str) or not isinstance(chosen, Sized) or len(chosen) != 2:
        parameters.refuse("features", chosen, "two names or positions")
    names = [each.name for each in data.features]
    across, up = (column_index(each, names, "features") for each in chosen)
    if across == up:
        raise GuessWhoError("A plot needs two different features.")
    return across, up


def image_format(path: Path) -> str:
    """Return "png", "svg" or "pdf" from a file's extension, or raise an error for any other."""
    if (suffix := path.suffix.lower()) not in (".png", ".svg", ".pdf"):
        raise FileError(path, "end the name of a plot in .png, .svg or .pdf.")
    return suffix[1:]


def import_matplotlib() -> ModuleType:
    """Import and return matplotlib, or raise an error that says how to install it.

    MPLBACKEND is hidden during the import. matplotlib fails to load if it names an unavailable
    backend, and these plots need no backend.
    """
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        matplotlib = import_module("matplotlib")
    except ImportError:
        raise GuessWhoError(
            "A plot needs matplotlib, which comes with the plot extra. In guesswho's folder, "
            'run pip install ".[plot]"; or anywhere, pip install matplotlib.'
        ) from None
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        # The calling program's own plots still get the backend, if it exists.
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend
    return matplotlib


def _render(figure: Figure, image_format: str) -> tuple[bytes, bool]:
    """Return a matplotlib figure as an image file's bytes, and whether its font lacks letters."""
    content = io.BytesIO()
    with import_matplotlib().rc_context(_STYLE), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
        figure.savefig(content, format=image_format, dpi=150, metadata=undated)
    lacks_letters = any("missing from" in str(each.message) for each in caught)
    # In an SVG file, the viewer chooses the font.
    return content.getvalue(), lacks_letters and image_format != "svg"


def _figure(regions: DecisionRegions, truth: Array, classes: Array | None, title: str) -> Figure:
    """Draw a matplotlib figure of the decision regions, with a sample of the rows as dots."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(printable(title), fontsize="medium")
    axes.set_xlabel(_short(regions.across.name))
    axes.set_ylabel(_short(regions.up.name))
    if (labels := regions.across.labels) is not None:
        slant: Any = {"rotation": 40, "ha": "right"} if len("".join(labels)) > 50 else {}
        axes.set_xticks(*_ticks(labels), **slant)
    if regions.up.labels is not None:
        axes.set_yticks(*_ticks(regions.up.labels))

    random = np.random.default_rng(0)
    rows = random.permutation(len(truth))[:_MAX_DOTS]
    dots = np.array([_jittered(axis, rows, random) for axis in (regions.across, regions.up)])
    if classes is None:
        _paint_regression(axes, regions, dots, truth[rows])
    else:
        _paint_classes(axes, regions, dots, truth[rows], classes)
    axes.set_xlim(regions.across.edges[0], regions.across.edges[-1])
    axes.set_ylim(regions.up.edges[0], regions.up.edges[-1])
    return figure


def _paint_classes(
    axes: Axes, regions: DecisionRegions, dots: Floats, truth: Array, classes: Array
) -> None:
    """Draw a classifier's regions and the rows' dots, with a colour for each class and a legend."""
    from matplotlib.colors import ListedColormap

    # The classes have the same colours as in a drawing of the tree.
    colours = np.array([class_colour(index) for index in range(len(classes))])
    axes.pcolormesh(
        regions.across.edges,
        regions.up.edges,
        np.searchsorted(classes, regions.predictions),
        cmap=ListedColormap(0.7 + 0.3 * colours),  # The regions are paler than the dots.
        vmin=-0.5,
        vmax=len(classes) - 0.5,
        rasterized=True,
    )
    x, y = dots
    if len(classes) > _MAX_LABELS:
        axes.scatter(x, y, s=_dot_size(truth), c=colours[np.searchsorted(classes, truth)])
        return
    handles = [
        axes.scatter(
            x[truth == label],
            y[truth == label],
            s=_dot_size(truth),
            color=colours[index],
            marker=_MARKERS[index % len(_MARKERS)],
            edgecolors="black",
            linewidths=0.4,
        )
        for index, label in enumerate(classes)
    ]
    # Given to `legend` directly, a label that starts with _ would be dropped.
    legend = axes.legend(
        handles, ["?"] * len(handles), loc="upper left", bbox_to_anchor=(1, 1), fontsize="small"
    )
    for text, label in zip(legend.get_texts(), classes, strict=True):
        text.set_text(_short(label))


def _paint_regression(axes: Axes, regions: DecisionRegions, dots: Floats, truth: Floats) -> None:
    """Draw a regressor's regions and the rows' dots on one colour scale, with a colour bar."""
    scale: Any = {"cmap": "viridis", "vmin": truth.min(), "vmax": truth.max()}
    mesh = axes.pcolormesh(
        regions.across.edges, regions.up.edges, regions.predictions, rasterized=True, **scale
    )
    x, y = dots
    axes.scatter(x, y, s=_dot_size(truth), c=truth, edgecolors="white", linewidths=0.5, **scale)
    axes.figure.colorbar(mesh)


def _dot_size(truth: Array) -> int:
    """Return the size of the dots in a scatter plot, which is smaller when there are many rows."""
    return 32 if len(truth) <= 500 else 10


def _jittered(axis: PlotAxis, rows: Ints, random: np.random.Generator) -> Floats:
    """Return the rows' positions on an axis, jittered if it is categorical to avoid overlap."""
    spread = 0 if axis.labels is None else 0.3
    positions: Floats = axis.positions[rows] + random.uniform(-spread, spread, len(rows))
    return positions


def _ticks(labels: Sequence[str]) -> tuple[range, list[str]]:
    """Return the positions and text of a categorical axis's ticks, thinned if there are many."""
    indices = range(0, len(labels), (len(labels) - 1) // _MAX_LABELS + 1)
    return indices, [_short(labels[index]) for index in indices]


def _short(label: object) -> str:
    """Return a label as printable text, cut short with an ellipsis if it is too long for a plot."""
    text = printable(label)
    return text if len(text) <= _MAX_LABEL_LENGTH else f"{text[: _MAX_LABEL_LENGTH - 1]}…"
