"""The files that `guesswho learn` writes. They are checked first, so that no long fit is lost."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from guesswho.cli.output import warn
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.learn.data.columns import RawColumn, find_column
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.targets import quantities_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.report.regions import most_important_pair, regions_of
from guesswho.learn.storage.saving import is_model

_IMAGE_FORMATS = ("png", "svg", "pdf")


def check_model_path(path: Path, table: Path, force: bool) -> None:
    _check_writable(path, table)
    if path.exists() and path.stat().st_size and not is_model(path) and not force:
        raise FileError(path, "it exists already, and is not a model. Add --force to overwrite it.")


def check_plot_path(path: Path, table: Path, model_path: Path | None) -> None:
    if _image_format(path) not in _IMAGE_FORMATS:
        raise FileError(path, "end the name of a plot in .png, .svg or .pdf.")
    _check_writable(path, table)
    if model_path and os.path.realpath(path) == os.path.realpath(model_path):
        raise FileError(path, "the plot and the model each need a file of their own.")
    try:
        import_module("matplotlib")
    except ImportError:
        raise GuessWhoError(
            "--plot needs matplotlib, which comes with the plot extra. In guesswho's folder, "
            'run pip install ".[plot]"; or anywhere, pip install matplotlib.'
        ) from None


def features_to_plot(data: Dataset, names: Sequence[str] | None) -> tuple[int, int] | None:
    """The places of the two features that were asked for, if any were."""
    if len(data.features) < 2:
        raise GuessWhoError("--plot needs two features, but there is only one.")
    if not names:
        return None
    across, up = (find_column(name, [each.name for each in data.features]) for name in names)
    if across == up:
        raise GuessWhoError("--plot-features needs two different features.")
    return across, up


def write_plot(
    path: Path,
    title: str,
    model: Estimator,
    data: Dataset,
    target: RawColumn,
    pair: tuple[int, int] | None,
    progress: Callable[[float], None],
) -> str:
    """Draw the regions, and return a sentence about what was drawn."""
    from guesswho.learn.report.plot import picture  # only now is matplotlib known to be there

    regions = regions_of(model, data, target, pair or most_important_pair(model), progress)
    again = ", grown again on these two features alone" if regions.grown_again else ""
    classes = model.classes_ if isinstance(model, Classifier) else None
    truth = quantities_of(target) if classes is None else target.cells
    content, lacks_letters = picture(regions, truth, classes, title + again, _image_format(path))
    write_atomically(path, content)
    if lacks_letters:
        warn("The plot's font lacks some of the table's letters. An .svg plot can show them.")
    return f"Plotted {regions.across.name} and {regions.up.name} in {path}{again}."


def _image_format(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _check_writable(path: Path, table: Path) -> None:
    try:
        if not path.parent.is_dir():
            raise FileError(path, f"it cannot be written: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            raise FileError(path, "it is a folder or a device. Name a file.")
        if path.exists() and table.exists() and path.samefile(table):
            raise FileError(path, "it is the table itself. Name another file.")
    except OSError as error:
        raise FileError(path, f"it cannot be written: {error.strerror}.") from None
