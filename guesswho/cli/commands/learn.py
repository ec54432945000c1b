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
from guesswho.cli.help import SectionedCommand
from guesswho.cli.learning import learner_options as options
from guesswho.cli.learning.results import TrainingReport, held_out_score, score_of
from guesswho.cli.learning.table_argument import TABLE
from guesswho.cli.output import json_option, print_json, print_tree, progress, warn
from guesswho.drawing.boxes import MAX_READABLE_LEAVES
from guesswho.drawing.labels import printable
from guesswho.errors import FileError, GuessWhoError
from guesswho.learn import C45Classifier, save_model
from guesswho.learn.arrays import Array
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.pitfalls import unseen_category_warnings
from guesswho.learn.data.problem import LearningProblem, column_in, features_in, problem_of
from guesswho.learn.encoded_model import TREE_FORMATS, HeldOutRows
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.id3 import NumericFeatureError
from guesswho.learn.report.plot import Plot, feature_pair, image_format, import_matplotlib
from guesswho.learn.storage import is_model
from guesswho.learn.trace import FitTrace
from guesswho.tables.detect.unused_rows import without_unused_rows
from guesswho.tables.layout import ReadOptions
from guesswho.tables.read import read_grid, read_typed_table
from guesswho.tables.source import TableSource
from guesswho.text import counted, listed

_FILE = click.Path(readable=False, path_type=Path)
# As text, this many levels of a forest's first tree show what its trees are like.
_FOREST_LEVELS = 3


@click.command("learn", cls=SectionedCommand)
@click.argument("table", type=TABLE)
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--algorithm",
    type=click.Choice(list(options.ALGORITHMS), case_sensitive=False),
    default="cart",
    show_default=True,
    help="The learning algorithm. id3 needs features that are categories. Only cart and "
    "forest can predict numbers.",
)
@click.option(
    "--task",
    type=click.Choice(["classification", "regression"], case_sensitive=False),
    help="Whether the numbers in the target are class labels or amounts. By default, this is "
    "judged from their values.",
)
@with_table_options
@click.option(
    "--categorical",
    multiple=True,
    metavar="COLUMN",
    help="Treat the numbers in this column as categories.",
)
@click.option(
    "--test", type=TABLE, metavar="TABLE", help="Score the model on the rows of another table."
)
@click.option(
    "--test-sheet", metavar="NAME", help="The sheet to read from --test.  [default: the first]"
)
@click.option(
    "--folds",
    type=click.IntRange(2),
    metavar="K",
    help="Cross-validate: divide the rows into K groups, and predict each group with a model "
    "learned from the others.",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="The seed for random choices, in folds and forests.  [default: 0]",
)
@click.option(
    "--explain", is_flag=True, help="Show how each split was chosen, with every calculation."
)
@click.option(
    "--levels", type=click.IntRange(1), metavar="N", help="Draw and explain only the top N levels."
)
@click.option(
    "--format",
    "tree_format",
    type=click.Choice(TREE_FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
    help="How to show the tree, or a forest's first tree. 'rules' prints an if-then rule for "
    "each leaf.",
)
@click.option(
    "--depth-curve",
    is_flag=True,
    help="Chart the training and validation scores at each depth, to show overfitting. It "
    "validates on --test if given, and otherwise by cross-validation (--folds, or 5).",
)
@click.option(
    "--save",
    type=_FILE,
    metavar="MODEL",
    help="Save the model as a JSON file, for guesswho predict.",
)
@click.option("--force", is_flag=True, help="Let --save overwrite a file that is not a model.")
@click.option(
    "--plot",
    type=_FILE,
    metavar="FILE",
    help="Plot what the model predicts across two features, in a .png, .svg or .pdf file.",
)
@click.option(
    "--plot-features",
    nargs=2,
    metavar="X Y",
    help="The features on the plot's axes.  [default: the two most important]",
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
    depth_curve: bool,
    save: Path | None,
    force: bool,
    plot: Path | None,
    plot_features: tuple[str, str] | None,
    as_json: bool,
    **parameters: Any,
) -> None:
    """Learn a decision tree or a random forest from a table.

    The model learns to predict the --target column from the other columns, which are called its
    features. TABLE is a file such as a CSV file or a workbook, or 'weather' for a built-in table
    of 14 days.

    \b
    Examples:
      guesswho learn weather --target play --algorithm id3 --explain
      guesswho learn weather --target play --format rules
      guesswho learn weather --target play --depth-curve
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
    needs_folds = folds or (depth_curve and not test)
    fold_of_row = model.folds_for(problem.target, folds, seed) if needs_folds else None
    title = f"{options.ALGORITHMS[algorithm].title} for {problem.target.name}"

    written, cross_validated, tested, curve = [], None, None, None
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
        if folds and fold_of_row is not None:
            held_out = model.cross_val_predict(
                data,
                problem.target,
                fold_of_row,
                lambda fold: _percent_reporter(show, f"Fold {fold + 1:,} of {folds:,}"),
            )
            cross_validated = score_of(model, problem.target, held_out)
        if depth_curve:
            validation = _held_out_rows(model, test_data, truth) if test else fold_of_row
            assert validation is not None
            reporter = _percent_reporter(show, "Trying each depth")
            curve = model.depth_curve_encoded(data, problem.target, trace, validation, reporter)
        show("Scoring")
        training = score_of(model, problem.target, model.predict_encoded(data))
    if test:
        tested = held_out_score(model, truth, model.predict_encoded(test_data))

    abridge_forest = isinstance(model, Forest) and tree_format == "text" and not explain
    explanation = model.explanation(
        trace, levels or (_FOREST_LEVELS if abridge_forest else math.inf)
    )
    fold_count = None if fold_of_row is None else int(fold_of_row.max()) + 1
    report = TrainingReport(
        model, explanation, training, fold_count, cross_validated, tested, curve
    )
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
    """Read the training table, and return its features and target, and whether to do regression."""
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
    """Read the `--test` table, and return its features as floats and its true targets.

    Columns that were ignored in training need not be present.
    """
    target = problem.target.name or ""
    source = TableSource(path, replace(reading, expected=[target], ignore=()))
    with progress("Reading"):
        grid = without_unused_rows(read_grid(source), source)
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


def _held_out_rows(model: Estimator, data: Dataset, truth: RawColumn) -> HeldOutRows:
    """Return the rows of the `--test` table, with a function that scores predictions for them.

    The function compares predictions with `truth`. It prints no warnings, so as not to repeat them.
    """

    def score(predictions: Array) -> float:
        found = held_out_score(model, truth, predictions, warn=lambda message: None)
        assert found is not None  # A test table with no targets has already been refused.
        return found.value

    return HeldOutRows(data, score)


def _encode(model: Estimator, problem: LearningProblem) -> Dataset:
    """Convert the training features to floats, with command-line advice about unusable columns."""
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
            f"C4.5 cannot split on {listed(ticked, 'or', most=6)}, because it reads a blank cell "
            "as unknown, and the other cells are all alike. If a blank means no, write no."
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
    """Return the first lines that `learn` prints, which give the data's size and the task."""
    size = f"{counted(len(problem.target), 'row')}, {counted(model.n_features_in_, 'feature')}"
    if not isinstance(model, Classifier):
        lines = [f"{title}: {size}, regression"]
        if task is None and problem.could_be_classes:
            lines.append(
                "The target is read as amounts. If it holds labels, add --task classification."
            )
        return lines
    count = len(model.classes_)
    lines = [f"{title}: {size}, {count:,} {'class' if count == 1 else 'classes'}"]
    if task is None and problem.target.numbers is not None and hasattr(model, "criterion"):
        lines.append("The target is read as classes. If it holds amounts, add --task regression.")
    return lines


def _print(
    report: TrainingReport, heading: list[str], tree_format: str, written: list[str]
) -> None:
    """Print the whole report: heading, explanation, tree, scores and files written."""
    model, explanation = report.model, report.explanation
    # In any other format, stdout holds only the tree, so that it can be saved to a file.
    stream = sys.stdout if tree_format == "text" else sys.stderr
    print(*heading, "", sep="\n", file=stream)
    if isinstance(model, Forest):
        print("This is the first tree, grown from a random sample of the rows:\n", file=stream)
    if explanation.trace.wants_candidates:
        print(*explanation.lines(), sep="\n", file=stream)
    print_tree(model.draw_first_tree(tree_format, explanation.levels), tree_format)
    legible = model.trees[0].levels_within(MAX_READABLE_LEAVES)
    if tree_format == "svg" and explanation.levels == math.inf and legible < model.trees[0].depth:
        warn(f"The whole tree is too large to read on a slide. Try --levels {legible}.")
    print("", *report.summary(tree_format), sep="\n", file=stream)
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
