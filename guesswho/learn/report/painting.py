"""A model's regions in matplotlib, with rows on top. Import it through `plot.painter`."""

import io
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from guesswho.drawing.boxes import class_colour
from guesswho.drawing.labels import printable
from guesswho.learn.arrays import Array, Floats, Ints
from guesswho.learn.report.regions import Axis, Regions

_MOST_DOTS = 3_000
_MOST_LABELS = 30  # in the legend, or along an axis
_LONGEST_LABEL = 32
_MARKERS = "os^DvPX"  # so that classes differ by more than colour
_STYLE: Any = {
    "text.parse_math": False,  # a label such as $5 to $10 is text
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "guesswho",  # the same picture gives the same file
}


def figure_of(regions: Regions, truth: Array, classes: Array | None, title: str) -> Figure:
    with matplotlib.rc_context(_STYLE):
        return _figure(regions, truth, classes, title)


def image_of(figure: Figure, image_format: str) -> tuple[bytes, bool]:
    """The image file's content, and whether some letters are missing from its font."""
    content = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
        figure.savefig(content, format=image_format, dpi=150, metadata=undated)
    lacks_letters = any("missing from" in str(each.message) for each in caught)
    return content.getvalue(), lacks_letters and image_format != "svg"  # its viewer picks the font


def _figure(regions: Regions, truth: Array, classes: Array | None, title: str) -> Figure:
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
    rows = random.permutation(len(truth))[:_MOST_DOTS]
    dots = np.array([_jittered(axis, rows, random) for axis in (regions.across, regions.up)])
    if classes is None:
        _paint_amounts(axes, regions, dots, truth[rows])
    else:
        _paint_classes(axes, regions, dots, truth[rows], classes)
    axes.set_xlim(regions.across.edges[0], regions.across.edges[-1])
    axes.set_ylim(regions.up.edges[0], regions.up.edges[-1])
    return figure


def _paint_classes(
    axes: Axes, regions: Regions, dots: Floats, truth: Array, classes: Array
) -> None:
    colours = np.array([class_colour(place) for place in range(len(classes))])  # as in its tree
    axes.pcolormesh(
        regions.across.edges,
        regions.up.edges,
        np.searchsorted(classes, regions.answers),
        cmap=ListedColormap(0.7 + 0.3 * colours),  # paler than the dots
        vmin=-0.5,
        vmax=len(classes) - 0.5,
        rasterized=True,
    )
    x, y = dots
    if len(classes) > _MOST_LABELS:
        axes.scatter(x, y, s=_dot_size(truth), c=colours[np.searchsorted(classes, truth)])
        return
    handles = [
        axes.scatter(
            x[truth == label],
            y[truth == label],
            s=_dot_size(truth),
            color=colours[place],
            marker=_MARKERS[place % len(_MARKERS)],
            edgecolors="black",
            linewidths=0.4,
        )
        for place, label in enumerate(classes)
    ]
    # Given to `legend` directly, a label that starts with _ would be dropped.
    legend = axes.legend(
        handles, ["?"] * len(handles), loc="upper left", bbox_to_anchor=(1, 1), fontsize="small"
    )
    for text, label in zip(legend.get_texts(), classes, strict=True):
        text.set_text(_short(label))


def _paint_amounts(axes: Axes, regions: Regions, dots: Floats, truth: Floats) -> None:
    scale: Any = {"cmap": "viridis", "vmin": truth.min(), "vmax": truth.max()}
    mesh = axes.pcolormesh(
        regions.across.edges, regions.up.edges, regions.answers, rasterized=True, **scale
    )
    x, y = dots
    axes.scatter(x, y, s=_dot_size(truth), c=truth, edgecolors="white", linewidths=0.5, **scale)
    axes.figure.colorbar(mesh)


def _dot_size(truth: Array) -> int:
    return 32 if len(truth) <= 500 else 10


def _jittered(axis: Axis, rows: Ints, random: np.random.Generator) -> Floats:
    """Rows of one category would hide each other, so they are scattered within its strip."""
    spread = 0 if axis.labels is None else 0.3
    places: Floats = axis.places[rows] + random.uniform(-spread, spread, len(rows))
    return places


def _ticks(labels: Sequence[str]) -> tuple[range, list[str]]:
    places = range(0, len(labels), (len(labels) - 1) // _MOST_LABELS + 1)
    return places, [_short(labels[place]) for place in places]


def _short(label: object) -> str:
    text = printable(label)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
