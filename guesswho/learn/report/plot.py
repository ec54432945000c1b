"""A picture of a model's regions, to show or to save. It needs the `plot` extra."""

import os
import sys
import warnings
from collections.abc import Callable, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.learn import parameters
from guesswho.learn.data.columns import RawColumn, column_place
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.targets import all_classes, labels_of, quantities_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.report.regions import most_important_pair, regions_of


@dataclass(frozen=True)
class Plot:
    figure: Any = field(repr=False)  # matplotlib's
    across: str
    up: str
    remark: str = field(repr=False)  # that a new model was grown, if one was

    def save(self, path: str | PathLike[str]) -> None:
        """As .png, .svg or .pdf."""
        content, lacks_letters = painter().image_of(self.figure, image_format(Path(path)))
        write_atomically(Path(path), content)
        if lacks_letters:
            lack = "The plot's font lacks some of the table's letters. An .svg plot can show them."
            warnings.warn(lack, stacklevel=2)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return painter().image_of(self.figure, "png")[0], {"width": 720}


def plot_of(
    model: Estimator,
    data: Dataset,
    target: RawColumn,
    pair: tuple[int, int] | None,
    title: str,
    progress: Callable[[float], None] = lambda share_done: None,
) -> Plot:
    painting, classes = painter(), None
    regions = regions_of(model, data, target, pair or most_important_pair(model), progress)
    if isinstance(model, Classifier):
        truth = labels_of(target)
        classes = all_classes(model.classes_, truth)
    else:
        truth = quantities_of(target)
    remark = ", grown again on these two features alone" if regions.grown_again else ""
    figure = painting.figure_of(regions, truth, classes, title + remark)
    return Plot(figure, regions.across.name, regions.up.name, remark)


def feature_pair(data: Dataset, chosen: Sequence[str | int] | None) -> tuple[int, int] | None:
    """The places of the two features that were asked for, if any were."""
    if len(data.features) < 2:
        raise GuessWhoError("A plot needs two features, but there is only one.")
    if chosen is None:
        return None
    if isinstance(chosen, str) or not isinstance(chosen, Sized) or len(chosen) != 2:
        parameters.refuse("features", chosen, "two names or positions")
    names = [each.name for each in data.features]
    across, up = (column_place(each, names, "features") for each in chosen)
    if across == up:
        raise GuessWhoError("A plot needs two different features.")
    return across, up


def image_format(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in (".png", ".svg", ".pdf"):
        raise FileError(path, "end the name of a plot in .png, .svg or .pdf.")
    return suffix[1:]


def painter() -> ModuleType:
    """matplotlib will not load if MPLBACKEND names a backend that it lacks, and we need none."""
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
        with suppress(ValueError):  # the program's own plots still get it, if it is there
            matplotlib.rcParams["backend"] = backend
    return import_module("guesswho.learn.report.painting")
