"""The `guesswho predict` command, which applies a saved model to the rows of a table."""

import re
import sys
from collections import UserString
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from guesswho.cli.board_options import print_reading_warnings, with_table_options
from guesswho.cli.help import SectionedCommand
from guesswho.cli.learning.results import held_out_score
from guesswho.cli.learning.table_argument import TABLE
from guesswho.cli.output import json_option, print_json, progress, warn
from guesswho.drawing.labels import printable
from guesswho.errors import FileError, GuessWhoError
from guesswho.learn import load_model
from guesswho.learn.arrays import Array
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.pitfalls import unseen_category_warnings
from guesswho.learn.data.problem import column_in, features_in
from guesswho.learn.estimator import Classifier, Estimator, SingleTree
from guesswho.learn.forest import Forest
from guesswho.tables.detect.unused_rows import without_unused_rows
from guesswho.tables.formats.delimited import write_rows
from guesswho.tables.grid import Grid
from guesswho.tables.layout import ReadOptions
from guesswho.tables.read import read_grid
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import NULL, UNKNOWN, RawCell
from guesswho.text import counted, fold

_FILE = click.Path(readable=False, path_type=Path)
_SIGNED_NUMBER = re.compile(r"[-+]([\d.,]+([eE][-+]?\d+)?%?)?")


@click.command("predict", cls=SectionedCommand)
@click.argument("model_file", metavar="MODEL", type=_FILE)
@click.argument("table", type=TABLE)
@click.option(
    "--explain",
    is_flag=True,
    help="Explain each prediction, in place of the CSV: the tests that the row passed, or the "
    "votes of a forest's trees.",
)
@click.option(
    "--probabilities", is_flag=True, help="Add a column for the probability of each class."
)
@click.option(
    "--target",
    metavar="COLUMN",
    help="The column of true values to score against.  [default: the column that the model "
    "learned to predict]",
)
@with_table_options
@json_option
def command(
    model_file: Path,
    table: Path,
    reading: ReadOptions,
    explain: bool,
    probabilities: bool,
    target: str | None,
    as_json: bool,
) -> None:
    """Predict each row of a table with a saved model.

    MODEL is a file made by guesswho learn --save. TABLE must have the columns that the model
    learned from, in any order. The table is printed as CSV, with a new column of predictions. If it
    also has the true values, the model's score is printed to stderr.

    \b
    Examples:
      guesswho learn weather --target play --save model.json
      guesswho predict model.json weather --explain
    """
    with progress("Reading"):
        model = load_model(model_file)
        if probabilities and not isinstance(model, Classifier):
            raise FileError(model_file, "this model predicts numbers, so it has no probabilities.")
        source = TableSource(
            table, replace(reading, expected=[each.name for each in model.features_])
        )
        grid = read_grid(source)
    try:
        truth = _true_column(model, grid, source, target)
        by_name = hasattr(model, "feature_names_in_")
        data = features_in(grid, source, model.features_, by_name, truth)
    finally:  # A warning may explain why a column is missing.
        print_reading_warnings(source)
    for message in unseen_category_warnings(data):
        warn(message)

    with progress("Predicting"):
        predictions = model.predict_encoded(data)
        by_class = {}
        if probabilities and isinstance(model, Classifier):
            columns = model.predict_proba_encoded(data).T.tolist()
            by_class = dict(zip(map(str, model.classes_), columns, strict=True))
    if as_json:
        print_json(
            {"predictions": predictions.tolist()}
            | ({"probabilities": by_class} if by_class else {})
            | (_explanation_json(model, data) if explain else {})
        )
    elif explain:
        for report in model.prediction_reports(data):
            print(report, end="\n\n")
        sys.stdout.flush()  # The score goes to stderr, and should come last.
    else:
        added = {"prediction": predictions.tolist()} | {
            f"p({name})": p for name, p in by_class.items()
        }
        # The output is bytes, so that no locale can turn a letter of the table into a question
        # mark.
        click.echo(_csv(grid, added).encode(), nl=False)
    if truth is not None:
        _report_score(model, grid, source, truth, predictions)


def _explanation_json(model: Estimator, data: Dataset) -> dict[str, Any]:
    """Return the JSON member that `--explain` adds: a tree's `paths` or a forest's `votes`."""
    if isinstance(model, Forest):
        return {"votes": model.votes_encoded(data).tolist()}
    assert isinstance(model, SingleTree)
    return {"paths": model.paths_encoded(data)}


def _report_score(
    model: Estimator, grid: Grid, source: TableSource, heading: str, predictions: Array
) -> None:
    """Print the predictions' score against the table's true column, on stderr.

    If that column cannot be read, it only warns, because the predictions are still valid.
    """
    used = without_unused_rows(grid, source)
    if unused := len(grid.lines) - len(used.lines):
        warn(f"The score leaves out {counted(unused, 'row')} at the end that nobody filled in.")
    try:
        truth = column_in(used, source, heading, of_numbers=not isinstance(model, Classifier))
        if score := held_out_score(model, truth, predictions[: len(truth)]):
            click.echo(f"Against {quote_text(heading)}, {score}", err=True)
    except GuessWhoError as error:
        warn(f"There is no score. {error}")


def _true_column(
    model: Estimator, grid: Grid, source: TableSource, named: str | None
) -> str | None:
    """Return the heading of the column of true targets, or None if the table has none.

    It is the column `named` by the user, or else the one that the model was trained to predict.
    """
    if named is not None:
        return grid.heading_called(named, source)
    if model.target_name_ is None:
        return None
    return next((each for each in grid.columns if fold(each) == fold(model.target_name_)), None)


def _csv(grid: Grid, added: Mapping[str, Sequence[Any]]) -> str:
    """Return the input table as CSV text, with the `added` columns on its right."""
    headings = list(grid.columns)
    for name in added:
        headings.append(_unused_heading(printable(name), set(map(fold, headings))))
    columns = [_cells(column) for column in (*grid.columns.values(), *added.values())]
    return write_rows([headings, *zip(*columns, strict=True)]).replace("\r\n", "\n")


def _unused_heading(name: str, taken: Collection[str]) -> str:
    """Return `name` as a column heading, with a number appended if it is already taken."""
    number, heading = 1, name
    while fold(heading) in taken:
        number += 1
        heading = f"{name} {number}"
    return heading


def _cells(column: Sequence[RawCell | float]) -> list[Any]:
    """Convert a column's entries for CSV output, converting each distinct entry only once."""
    written = {entry: _cell(entry) for entry in set(column)}
    return [written[entry] for entry in column]


def _cell(entry: RawCell | float) -> object:
    """Convert a table entry or a prediction to a printable value for the CSV writer."""
    if isinstance(entry, int | float):
        return entry
    entry = UNKNOWN if entry == NULL else entry
    text = printable(", ".join(entry) if isinstance(entry, tuple) else entry or "")
    # `write_rows` escapes every str that starts with a sign, in case a spreadsheet runs it as a
    # formula. A signed number or a bare sign is harmless, so it is passed as another type.
    return UserString(text) if _SIGNED_NUMBER.fullmatch(text) else text
