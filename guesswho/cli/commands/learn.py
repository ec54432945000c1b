"""The `guesswho learn` command, which fits a tree or a forest to a table, draws it and scores it.

The paths of the files that it will write are checked first, so that a long fit is not lost.
"""

import math
import os
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from guesswho.cli.board_options import print_reading_warnings, with_table_options
from guesswho.cli.learning import learner_options as options
from guesswho.cli.learning.results import TrainingReport, held_out_score, score_of
from guesswho.cli.output import format_option, json_option, print_json, print_tree, progress, warn
from guesswho.drawing.boxes import MAX_READABLE_LEAVES
from guesswho.drawing.labels import printable
from guesswho.drawing.trees import PICTURE_FORMATS
from guesswho.errors import FileError, GuessWhoError
from guesswho.learn import C45Classifier, save_model
from guesswho.learn.cross_validation import assign_folds, cross_val_predict
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.pitfalls import unseen_category_warnings
from guesswho.learn.data.problem import LearningProblem, column_in, features_in, problem_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.id3 import NumericFeatureError
from guesswho.learn.report.plot import Plot, feature_pair, image_format, import_matplotlib
from guesswho.learn.storage import is_model
from guesswho.learn.trace import FitTrace
from guesswho.tables.layout import ReadOptions
from guesswho.tables.read import read_grid, read_typed_table
from guesswho.tables.source import TableSource
from guesswho.text import counted, listed

_FILE = click.Path(readable=False, path_type=Path)
# As text, this many levels of a forest's first tree show what its trees are like.
_FOREST_LEVELS = 3


@click.command("learn")
@click.argument("table", type=_FILE)
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--algorithm",
    type=click.Choice(list(options.ALGORITHMS), case_sensitive=False),
    default="cart",
    show_default=True,
    help="id3 takes categories only; cart and forest can also predict numbers.",
)
@click.option(
    "--task",
    type=click.Choice(["classification", "regression"], case_sensitive=False),
    help="Whether a target of numbers holds classes or amounts. By default, judged by its values.",
)
@with_table_options
@click.option(
    "--categorical", multiple=True, metavar="COLUMN", help="Read numbers as labels. Repeatable."
)
@click.option("--test", type=_FILE, metavar="TABLE", help="Score the model on these other rows.")
@click.option("--test-sheet", metavar="NAME", help="The sheet of --test.  [default: the first]")
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Cross-validate in K folds.")
@click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="For folds and forests (0)."
)
@click.option("--explain", is_flag=True, help="Show every candidate split's gain at each node.")
@click.option(
    "--levels", type=click.IntRange(1), metavar="N", help="Draw and explain only the top N levels."
)
@format_option
@click.option("--save", type=_FILE, metavar="MODEL", help="Write the model as JSON, for predict.")
@click.option("--force", is_flag=True, help="Let --save overwrite a file that is not a model.")
@click.option("--plot", type=_FILE, metavar="FILE", help="Draw the regions: .png, .svg or .pdf.")
@click.option(
    "--plot-features", nargs=2, metavar="X Y", help="The plot's axes (the two most important)."
)
@options.setting_options
@json_option
def command(
    table: Path,
    target: str,
    algorithm: str,
    task: str | None,
    reading: ReadOptions,
    categorical: tuple[str, ...],
    test: Path | None,
    test_sheet: str | None,
    folds: int | None,
    seed: int,
    explain: bool,
    levels: int | None,
    tree_format: str,
    save: Path | None,
    force: bool,
    plot: Path | None,
    plot_features: tuple[str, str] | None,
    as_json: bool,
    **parameters: Any,
) -> None:
    """Grow a decision tree or a forest from a table, draw it and score it.

    \b
    Example:
      guesswho learn examples/weather.csv --target play --algorithm id3 --explain
    """
    settings = {name: value for name, value in parameters.items() if value is not None}
    options.check_settings(algorithm, settings)
    if plot_features and not plot:
        raise click.UsageError("--plot-features needs --plot FILE.")
    if test_sheet and not test:
        raise click.UsageError("--test-sheet needs --test TABLE.")
    for each in filter(None, [table, test]):
        if save:
            _check_model_path(save, each, force)
        if plot:
            _check_plot_path(plot, each, save)

    problem, regression = _read(table, target, reading, algorithm, task, settings.get("criterion"))
    model = options.make_model(algorithm, regression, seed, settings)
    data = _encode(model.set_params(categorical_features=list(categorical) or None), problem)
    if test:  # The test table is read first, so that a fault in it does not waste a long fit.
        test_reading = replace(reading, sheet=test_sheet)
        test_data, truth = _read_test(test, test_reading, data, problem, regression)
    pair = feature_pair(data, plot_features or None) if plot else None
    fold_of_row = assign_folds(model, problem.target, folds, seed) if folds else None
    title = f"{options.ALGORITHMS[algorithm].title} for {problem.target.name}"

    written, cross_validated, tested = [], None, None
    with progress("Growing") as show:
        trace = FitTrace(_percent_reporter(show, "Growing"), wants_candidates=explain)
        model.fit_encoded(data, problem.target, trace)
        if save:
            show("Saving")
            save_model(model, save)
            written.append(f"Saved the model to {save}.")
        if plot:
            show("Plotting")
            picture = model.plot_encoded(
                data, problem.target, pair, title, _percent_reporter(show, "Plotting")
            )
            written.append(_write_plot(plot, picture))
        if fold_of_row is not None:
            held_out = cross_val_predict(
                model,
                data,
                problem.target,
                fold_of_row,
                lambda fold: _percent_reporter(show, f"Fold {fold + 1:,} of {folds:,}"),
            )
            cross_validated = score_of(model, problem.target, held_out)
        show("Scoring")
        training = score_of(model, problem.target, model.predict_encoded(data))
    if test:
        tested = held_out_score(model, truth, model.predict_encoded(test_data))

    abridge_forest = isinstance(model, Forest) and tree_format == "text" and not explain
    explanation = model.explanation(
        trace, levels or (_FOREST_LEVELS if abridge_forest else math.inf)
    )
    report = TrainingReport(model, explanation, training, folds, cross_validated, tested)
    if as_json:
        print_json(report.json())
    else:
        _print(report, _heading(title, model, problem, task), tree_format, written)


def _read(
    path: Path,
    target: str,
    reading: ReadOptions,
    algorithm: str,
    task: str | None,
    criterion: object,
) -> tuple[LearningProblem, bool]:
    """Read the training table, and return its problem and whether the task is regression."""
    source = TableSource(path, replace(reading, expected=[target], ignore=()))
    with progress("Reading"):
        table = read_typed_table(source)
    print_reading_warnings(source)
    try:
        problem = problem_of(table, target, tuple(reading.ignore))
    except GuessWhoError as error:
        raise FileError(path, str(error)) from None
    regression = options.is_regression(algorithm, task, criterion, problem)
    if regression:
        problem = problem.without_missing_numbers()
    for warning in problem.warnings():
        warn(warning)
    return problem, regression


def _read_test(
    path: Path, reading: ReadOptions, training: Dataset, problem: LearningProblem, regression: bool
) -> tuple[Dataset, RawColumn]:
    """Read the `--test` table, and return its encoded features and its true targets.

    Columns that were ignored in training need not be present.
    """
    target = problem.target.name or ""
    source = TableSource(path, replace(reading, expected=[target], ignore=()))
    with progress("Reading"):
        grid = read_grid(source)
    try:
        data = features_in(grid, source, training.features, by_name=True, target=None)
        truth = column_in(grid, source, grid.heading_called(target, source), regression)
    finally:  # A warning may explain why a column is missing.
        print_reading_warnings(source)
    if truth.missing.all():
        raise source.error(f"{target!r} is empty in every row. For predictions, use predict.")
    for message in unseen_category_warnings(data):
        warn(message)
    return data, truth


def _encode(model: Estimator, problem: LearningProblem) -> Dataset:
    """Encode the training features, with command-line advice about unusable columns."""
    try:
        data = model.encode_training(problem.features)
    except NumericFeatureError as error:
        raise GuessWhoError(
            f"{error} Use --algorithm c45, cart or forest; "
            "or if the numbers are labels, add --categorical COLUMN."
        ) from None
    ticked = [f.name for f in data.features if f.has_gaps and len(f.categories or ()) == 1]
    if ticked and isinstance(model, C45Classifier):
        warn(
            f"C4.5 cannot split on {listed(ticked, 'or', most=6)}, with one value each: it takes "
            "a blank for unknown. If a blank means no, write no."
        )
    return data


def _percent_reporter(show: Callable[[str], None], doing: str) -> Callable[[float], None]:
    """Return a progress callback that shows text such as "Growing: 40%".

    A learner may report at every leaf, so the text is shown only when the percentage changes.
    """
    shown = -1

    def report(share_done: float) -> None:
        nonlocal shown
        if (percent := int(100 * share_done)) != shown:
            shown = percent
            show(f"{doing}: {percent}%")

    return report


def _heading(title: str, model: Estimator, problem: LearningProblem, task: str | None) -> list[str]:
    """Return the report's opening lines, which give the size of the data and the task."""
    size = f"{counted(len(problem.target), 'row')}, {counted(model.n_features_in_, 'feature')}"
    if not isinstance(model, Classifier):
        lines = [f"{title}: {size}, regression"]
        if task is None and problem.could_be_classes:
            lines.append("Its numbers are taken as amounts. For labels, add --task classification.")
        return lines
    count = len(model.classes_)
    lines = [f"{title}: {size}, {count:,} {'class' if count == 1 else 'classes'}"]
    if task is None and problem.target.numbers is not None and hasattr(model, "criterion"):
        lines.append("Its numbers are taken as classes. For amounts, add --task regression.")
    return lines


def _print(
    report: TrainingReport, heading: list[str], tree_format: str, written: list[str]
) -> None:
    """Print the whole report: heading, explanation, tree, scores and files written."""
    model, explanation = report.model, report.explanation
    # When the tree is a picture, stdout holds only the picture.
    stream = sys.stdout if tree_format == "text" else sys.stderr
    print(*heading, "", sep="\n", file=stream)
    if isinstance(model, Forest):
        print("The first tree, grown from rows drawn with replacement:\n", file=stream)
    if explanation.trace.wants_candidates:
        print(*explanation.lines(), sep="\n", file=stream)
    print_tree(model.tree_text(model.trees[0]).draw(tree_format, explanation.levels), tree_format)
    legible = model.trees[0].levels_within(MAX_READABLE_LEAVES)
    if tree_format == "svg" and explanation.levels == math.inf and legible < model.trees[0].depth:
        warn(f"The whole tree is too large to read on a slide. Try --levels {legible}.")
    print("", *report.summary(tree_format in PICTURE_FORMATS), sep="\n", file=stream)
    if written:
        print("", *map(printable, written), sep="\n", file=stream)


def _check_model_path(path: Path, table: Path, force: bool) -> None:
    """Raise an error if `--save` cannot write here, or needs `--force` to overwrite a file."""
    _check_writable(path, table)
    if path.exists() and path.stat().st_size and not is_model(path) and not force:
        raise FileError(path, "it exists already, and is not a model. Add --force to overwrite it.")


def _check_plot_path(path: Path, table: Path, model_path: Path | None) -> None:
    """Raise an error if `--plot` cannot write an image here, or if matplotlib is not installed."""
    image_format(path)
    _check_writable(path, table)
    if model_path and os.path.realpath(path) == os.path.realpath(model_path):
        raise FileError(path, "the plot and the model each need a file of their own.")
    import_matplotlib()


def _write_plot(path: Path, plot: Plot) -> str:
    """Save a plot, print any warnings, and return a sentence that says what was drawn."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        plot.save(path)
    for each in caught:
        warn(str(each.message))
    return f"Plotted {plot.across} and {plot.up} in {path}{plot.remark}."


def _check_writable(path: Path, table: Path) -> None:
    """Raise an error if an output path has no folder, is not a file, or is the input table."""
    try:
        if not path.parent.is_dir():
            raise FileError(path, f"it cannot be written: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            raise FileError(path, "it is a folder or a device. Name a file.")
        if path.exists() and table.exists() and path.samefile(table):
            raise FileError(path, "it is the table itself. Name another file.")
    except OSError as error:
        raise FileError(path, f"it cannot be written: {error.strerror}.") from None
