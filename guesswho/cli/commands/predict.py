"""`guesswho predict`: apply a saved model to a table."""

import re
from collections import UserString
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from guesswho.cli.board_options import warn_of_reading, with_table_options
from guesswho.cli.options import json_option
from guesswho.cli.output import print_json, progress, warn
from guesswho.drawing.labels import printable
from guesswho.errors import FileError, GuessWhoError
from guesswho.learn import load_model
from guesswho.learn.data.columns import match_columns, read_column
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.doubts import unseen_categories
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.tables.formats.delimited import write_rows
from guesswho.tables.grid import Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import Options
from guesswho.tables.read import read_grid
from guesswho.tables.source import Source
from guesswho.tables.table import Entry, Kind
from guesswho.text import fold

_FILE = click.Path(readable=False, path_type=Path)
_SIGNED_NUMBER = re.compile(r"[-+]([\d.,]+([eE][-+]?\d+)?%?)?")


@click.command("predict")
@click.argument("model_file", metavar="MODEL", type=_FILE)
@click.argument("table", type=_FILE)
@click.option("--probabilities", is_flag=True, help="Add a column for the share of each class.")
@with_table_options
@json_option
def command(
    model_file: Path, table: Path, reading: Options, probabilities: bool, as_json: bool
) -> None:
    """Print a table as CSV, with a column of a saved model's predictions.

    MODEL is a file from guesswho learn --save. Its features are found in TABLE by name.
    """
    with progress("Reading"):
        model = load_model(model_file)
        if probabilities and not isinstance(model, Classifier):
            raise FileError(model_file, "this model predicts numbers, so it has no probabilities.")
        source = Source(table, replace(reading, expected=[each.name for each in model.features_]))
        grid = read_grid(source)
    try:
        data = _features(model, grid, source)
    finally:  # a warning may explain a missing column
        warn_of_reading(source)
    for doubt in unseen_categories(data):
        warn(doubt)

    with progress("Predicting"):
        predictions = model.predict_encoded(data).tolist()
        shares = {}
        if probabilities and isinstance(model, Classifier):
            shares = dict(
                zip(
                    map(str, model.classes_),
                    model.predict_proba_encoded(data).T.tolist(),
                    strict=True,
                )
            )
    if as_json:
        print_json({"predictions": predictions} | ({"probabilities": shares} if shares else {}))
    else:
        added = {"prediction": predictions} | {f"p({name})": p for name, p in shares.items()}
        # As bytes, so that no locale can turn a letter of the table into a question mark.
        click.echo(_csv(grid, added).encode(), nl=False)


def _features(model: Estimator, grid: Grid, source: Source) -> Dataset:
    """The model says which columns hold numbers: a few new rows may not show it."""
    headings, features = list(grid.columns), model.features_
    if hasattr(model, "feature_names_in_"):
        try:
            places = match_columns([feature.name for feature in features], headings)
        except GuessWhoError as error:
            raise source.error(str(error)) from None
        headings = [headings[place] for place in places]
    elif len(headings) != len(features):
        raise source.error(
            f"it has {len(headings):,} columns. The model's features have no names, so it needs "
            f"exactly {len(features):,}, in their order."
        )
    columns = []
    for heading, feature in zip(headings, features, strict=True):
        has_lists = tuple in set(map(type, grid.columns[heading]))
        kind = Kind.NUMBER if feature.categories is None else None if has_lists else Kind.CATEGORY
        columns.append(read_column(typed_column(grid, heading, source, kind), lines=grid.lines))
    return model.encode_new(columns)


def _csv(grid: Grid, added: Mapping[str, Sequence[Any]]) -> str:
    headings = list(grid.columns)
    for name in added:
        headings.append(_unused(printable(name), set(map(fold, headings))))
    columns = [_cells(column) for column in (*grid.columns.values(), *added.values())]
    return write_rows([headings, *zip(*columns, strict=True)]).replace("\r\n", "\n")


def _unused(name: str, taken: Collection[str]) -> str:
    number, heading = 1, name
    while fold(heading) in taken:
        number += 1
        heading = f"{name} {number}"
    return heading


def _cells(column: Sequence[Entry | float]) -> list[Any]:
    written = {entry: _cell(entry) for entry in set(column)}
    return [written[entry] for entry in column]


def _cell(entry: Entry | float) -> object:
    if isinstance(entry, int | float):
        return entry
    text = printable(", ".join(entry) if isinstance(entry, tuple) else entry or "")
    # `write_rows` guards every str that starts with a sign, but −1 and a bare + are no formulas.
    return UserString(text) if _SIGNED_NUMBER.fullmatch(text) else text
