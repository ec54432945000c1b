"""The files that `guesswho learn` writes. They are checked first, so that no long fit is lost."""

import os
import warnings
from pathlib import Path

from guesswho.cli.output import warn
from guesswho.errors import FileError
from guesswho.learn.report.plot import Plot, image_format, painter
from guesswho.learn.storage.saving import is_model


def check_model_path(path: Path, table: Path, force: bool) -> None:
    _check_writable(path, table)
    if path.exists() and path.stat().st_size and not is_model(path) and not force:
        raise FileError(path, "it exists already, and is not a model. Add --force to overwrite it.")


def check_plot_path(path: Path, table: Path, model_path: Path | None) -> None:
    image_format(path)
    _check_writable(path, table)
    if model_path and os.path.realpath(path) == os.path.realpath(model_path):
        raise FileError(path, "the plot and the model each need a file of their own.")
    painter()


def write_plot(path: Path, plot: Plot) -> str:
    """Save it, and return a sentence about what was drawn."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        plot.save(path)
    for each in caught:
        warn(str(each.message))
    return f"Plotted {plot.across} and {plot.up} in {path}{plot.remark}."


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
