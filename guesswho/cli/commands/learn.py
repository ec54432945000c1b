"""`guesswho learn`: grow a tree or a forest from a table, draw it and score it."""

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from guesswho.cli.board_options import warn_of_reading, with_table_options
from guesswho.cli.learning import learner_options as options
from guesswho.cli.learning import model_files as files
from guesswho.cli.learning.scores import held_out_score, score_of
from guesswho.cli.learning.summary import Report
from guesswho.cli.options import format_option, json_option
from guesswho.cli.output import print_json, print_tree, progress, warn
from guesswho.drawing.boxes import MOST_ENDS
from guesswho.drawing.labels import printable
from guesswho.drawing.trees import PICTURES
from guesswho.errors import FileError, GuessWhoError
from guesswho.learn import C45Classifier, save_model
from guesswho.learn.cross_validation import assign_folds, cross_val_predict
from guesswho.learn.data.columns import RawColumn
from guesswho.learn.data.dataset import Dataset
from guesswho.learn.data.new_rows import column_in, features_in
from guesswho.learn.data.pitfalls import unseen_categories
from guesswho.learn.data.problem import Problem, problem_of
from guesswho.learn.estimator import Classifier, Estimator
from guesswho.learn.forest import Forest
from guesswho.learn.id3 import NumbersError
from guesswho.learn.report.explanation import Explanation
from guesswho.learn.report.plot import feature_pair, plot_of
from guesswho.learn.trace import Trace
from guesswho.tables.layout import Options
from guesswho.tables.read import read_grid, table_from
from guesswho.tables.source import Source
from guesswho.text import counted, listed

_FILE = click.Path(readable=False, path_type=Path)
_FOREST_LEVELS = 3  # of its first tree, in text: enough to show what its trees are like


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
    reading: Options,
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
            files.check_model_path(save, each, force)
        if plot:
            files.check_plot_path(plot, each, save)

    problem, regression = _read(table, target, reading, algorithm, task, settings.get("criterion"))
    model = options.make_model(algorithm, regression, seed, settings)
    data = _encode(model.set_params(categorical_features=list(categorical) or None), problem)
    if test:  # before a long fit, in case it is unfit
        test_reading = replace(reading, sheet=test_sheet)
        test_data, truth = _read_test(test, test_reading, data, problem, regression)
    pair = feature_pair(data, plot_features or None) if plot else None
    fold_of_row = assign_folds(model, problem.target, folds, seed) if folds else None
    title = f"{options.ALGORITHMS[algorithm].title} for {problem.target.name}"

    written, cross_validated, tested = [], None, None
    with progress("Growing") as show:
        trace = Trace(_percent(show, "Growing"), wants_candidates=explain)
        model.fit_encoded(data, problem.target, trace)
        if save:
            show("Saving")
            save_model(model, save)
            written.append(f"Saved the model to {save}.")
        if plot:
            show("Plotting")
            picture = plot_of(model, data, problem.target, pair, title, _percent(show, "Plotting"))
            written.append(files.write_plot(plot, picture))
        if fold_of_row is not None:
            held_out = cross_val_predict(
                model,
                data,
                problem.target,
                fold_of_row,
                lambda fold: _percent(show, f"Fold {fold + 1:,} of {folds:,}"),
            )
            cross_validated = score_of(model, problem.target, held_out)
        show("Scoring")
        training = score_of(model, problem.target, model.predict_encoded(data))
    if test:
        tested = held_out_score(model, truth, model.predict_encoded(test_data))

    samples_forest = isinstance(model, Forest) and tree_format == "text" and not explain
    explanation = Explanation(
        model, trace, levels or (_FOREST_LEVELS if samples_forest else math.inf)
    )
    report = Report(model, explanation, training, folds, cross_validated, tested)
    if as_json:
        print_json(report.json())
    else:
        _print(report, _heading(title, model, problem, task), tree_format, written)


def _read(
    path: Path,
    target: str,
    reading: Options,
    algorithm: str,
    task: str | None,
    criterion: object,
) -> tuple[Problem, bool]:
    """The problem that the table poses, and whether it is one of regression."""
    source = Source(path, replace(reading, expected=[target], ignore=()))
    with progress("Reading"):
        table = table_from(source)
    warn_of_reading(source)
    try:
        problem = problem_of(table, target, tuple(reading.ignore))
    except GuessWhoError as error:
        raise FileError(path, str(error)) from None
    regression = options.is_regression(algorithm, task, criterion, problem)
    if regression:
        problem = problem.with_amounts_only()
    for warning in problem.warnings():
        warn(warning)
    return problem, regression


def _read_test(
    path: Path, reading: Options, training: Dataset, problem: Problem, regression: bool
) -> tuple[Dataset, RawColumn]:
    """Its features and its true column. What was ignored in training need not be there."""
    target = problem.target.name or ""
    source = Source(path, replace(reading, expected=[target], ignore=()))
    with progress("Reading"):
        grid = read_grid(source)
    try:
        data = features_in(grid, source, training.features, by_name=True, target=None)
        truth = column_in(grid, source, grid.heading_called(target, source), regression)
    finally:  # a warning may explain a missing column
        warn_of_reading(source)
    if truth.gaps.all():
        raise source.error(f"{target!r} is empty in every row. For predictions, use predict.")
    for doubt in unseen_categories(data):
        warn(doubt)
    return data, truth


def _encode(model: Estimator, problem: Problem) -> Dataset:
    try:
        data = model.encode_training(problem.features)
    except NumbersError as error:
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


def _percent(show: Callable[[str], None], doing: str) -> Callable[[float], None]:
    """A learner may report at every leaf. The words change only when the percentage does."""
    shown = -1

    def report(share_done: float) -> None:
        nonlocal shown
        if (percent := int(100 * share_done)) != shown:
            shown = percent
            show(f"{doing}: {percent}%")

    return report


def _heading(title: str, model: Estimator, problem: Problem, task: str | None) -> list[str]:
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


def _print(report: Report, heading: list[str], tree_format: str, written: list[str]) -> None:
    model, explanation = report.model, report.explanation
    words = sys.stdout if tree_format == "text" else sys.stderr  # stdout holds the picture alone
    print(*heading, "", sep="\n", file=words)
    if isinstance(model, Forest):
        print("The first tree, grown from rows drawn with replacement:\n", file=words)
    if explanation.trace.wants_candidates:
        print(*explanation.lines(), sep="\n", file=words)
    print_tree(model.tree_text(model.trees[0]).draw(tree_format, explanation.levels), tree_format)
    legible = model.trees[0].levels_within(MOST_ENDS)
    if tree_format == "svg" and explanation.levels == math.inf and legible < model.trees[0].depth:
        warn(f"The whole tree is too large to read on a slide. Try --levels {legible}.")
    print("", *report.summary(tree_format in PICTURES), sep="\n", file=words)
    if written:
        print("", *map(printable, written), sep="\n", file=words)
