"""The options of `guesswho learn` that choose a model and set its parameters."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

import click

from guesswho.cli.help import TUNING_OPTIONS, SectionOption
from guesswho.errors import GuessWhoError
from guesswho.learn import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ForestClassifier,
    ForestRegressor,
    ID3Classifier,
)
from guesswho.learn.data.problem import LearningProblem
from guesswho.learn.estimator import Estimator
from guesswho.learn.forest import MAX_TREES
from guesswho.text import listed

Command = TypeVar("Command", bound=Callable[..., None])
_tuning_option = partial(click.option, cls=SectionOption, section=TUNING_OPTIONS)


class LearningAlgorithm(NamedTuple):
    """One choice for `--algorithm`: its display name and its estimator classes."""

    title: str
    classifier: type[Estimator]
    regressor: type[Estimator] | None = None


ALGORITHMS = {
    "id3": LearningAlgorithm("ID3", ID3Classifier),
    "c45": LearningAlgorithm("C4.5", C45Classifier),
    "cart": LearningAlgorithm("CART", CARTClassifier, CARTRegressor),
    "forest": LearningAlgorithm("Random forest", ForestClassifier, ForestRegressor),
}


def _number(text: str) -> float:
    """Parse a number. Any other text gives NaN, which then fails every range check."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def _cost(text: str) -> float:
    """Parse the value of `--ccp-alpha`, which must be a finite number that is not negative."""
    if not 0 <= _number(text) < math.inf:
        raise ValueError(f"{text} is not a number, 0 or more.")
    return float(text)


def _feature_count(text: str) -> int | float | str:
    """Parse the value of `--max-features`: sqrt, log2, all, a count, or a fraction up to 1."""
    if text in ("sqrt", "log2"):
        return text
    if text.isdecimal() and int(text) > 0:
        return int(text)
    if text == "all" or 0 < _number(text) <= 1:
        return 1.0 if text == "all" else float(text)
    raise ValueError(f"{text} is not sqrt, log2, all, a count, or a share up to 1.0.")


def _jobs(text: str) -> int:
    """Parse the value of `--jobs`: a number of cores, or -1 for all of them."""
    if text != "-1" and not (text.isdecimal() and int(text) > 0):
        raise ValueError(f"{text} is not a number of cores, or -1 for all of them.")
    return int(text)


def _setting(flag: str, parameter: str, kind: Any, words: str, metavar: str | None = None) -> Any:
    """Return a Click option that sets the estimator's `parameter`, with `words` as its help."""
    return _tuning_option(flag, parameter, type=kind, metavar=metavar, help=words)


# Each option is named after the parameter that it sets, and is None unless it was given.
_SETTINGS = [
    _setting(
        "--max-depth",
        "max_depth",
        click.IntRange(1),
        "The largest number of tests between the root and a leaf.",
        "N",
    ),
    _setting(
        "--min-samples-leaf",
        "min_samples_leaf",
        click.IntRange(1),
        "For c45, cart and forest: the fewest rows that a leaf may have.  [default: 2 for c45, "
        "otherwise 1]",
        "N",
    ),
    _tuning_option(
        "--prune/--no-prune",
        default=None,
        help="For c45: whether to remove branches that are unlikely to help on new rows.  "
        "[default: prune]",
    ),
    _setting(
        "--confidence",
        "confidence",
        click.FloatRange(0, 0.5, min_open=True),
        "For c45: the confidence level for pruning, above 0 and at most 0.5. A lower one prunes "
        "more.  [default: 0.25]",
        "X",
    ),
    _setting(
        "--criterion",
        "criterion",
        click.Choice(["gini", "entropy", "misclassification", "squared_error"], False),
        "For cart and forest: the impurity measure that each split should lower.  "
        "[default: gini, or squared_error in regression]",
    ),
    _setting(
        "--ccp-alpha",
        "ccp_alpha",
        _cost,
        "For cart and forest: prune the branches that lower the impurity by less than X for "
        "each extra leaf.  [default: 0]",
        "X",
    ),
    _setting(
        "--trees",
        "n_estimators",
        click.IntRange(1, MAX_TREES),
        "For forest: the number of trees.  [default: 100]",
        "N",
    ),
    _setting(
        "--max-features",
        "max_features",
        _feature_count,
        "For cart and forest: how many features, chosen at random, a split may try. Give sqrt, "
        "log2, all, a count or a fraction.  [default: sqrt for a forest that predicts classes, "
        "otherwise all]",
        "N",
    ),
    _setting(
        "--feature-sampling",
        "feature_sampling",
        click.Choice(["split", "tree"], False),
        "For forest: choose the random features at each split, or once for each tree.  "
        "[default: split]",
    ),
    _setting(
        "--voting",
        "voting",
        click.Choice(["soft", "hard"], False),
        "For forest: soft averages the class shares of the trees, and hard counts one vote for "
        "each tree.  [default: soft]",
    ),
    _setting(
        "--jobs",
        "n_jobs",
        _jobs,
        "For forest: the number of processor cores to use, or -1 for all.  [default: 1]",
        "N",
    ),
]


def setting_options(command: Command) -> Command:
    """Add the options that set a model's parameters, such as `--max-depth`, to a command."""
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


def check_settings(algorithm: str, settings: Mapping[str, object]) -> None:
    """Raise a usage error if an option was given that the chosen algorithm would ignore."""
    for name in settings:
        takers = [key for key, each in ALGORITHMS.items() if hasattr(each.classifier(), name)]
        if algorithm not in takers:
            raise click.UsageError(f"{_flag(name)} is for {listed(takers)}, not for {algorithm}.")


def is_regression(
    algorithm: str, task: str | None, criterion: object, problem: LearningProblem
) -> bool:
    """Decide whether to do regression, from `--task`, `--criterion` and the values of the target.

    It raises an error if the algorithm can only classify but the task needs regression.
    """
    title, _, regressor = ALGORITHMS[algorithm]
    if task is None and criterion is not None:
        task = "regression" if criterion == "squared_error" else "classification"
    if regressor is not None:
        return task == "regression" if task else not problem.looks_like_classes
    if task == "regression":
        raise click.UsageError(f"{title} predicts classes only. For numbers, use cart or forest.")
    if task is None and not problem.could_be_classes:
        raise GuessWhoError(
            f"{title} predicts classes, but {problem.target.name!r} holds numbers. Use "
            "--algorithm cart or forest; or if the numbers are labels, add --task classification."
        )
    return False


def make_model(
    algorithm: str, regression: bool, seed: int, settings: Mapping[str, object]
) -> Estimator:
    """Return the unfitted estimator that the command's options describe."""
    _, classifier, regressor = ALGORITHMS[algorithm]
    model = regressor() if regressor and regression else classifier()
    task = "regression" if regression else "classification"
    if "voting" in settings and regression:
        raise click.UsageError("--voting is for classes. In regression the trees are averaged.")
    if "criterion" in settings and (settings["criterion"] == "squared_error") != regression:
        raise click.UsageError(f"--criterion {settings['criterion']} is not for {task}.")
    always = {"random_state": seed, "oob_score": True}
    model.set_params(**{name: value for name, value in always.items() if hasattr(model, name)})
    return model.set_params(**settings)


def _flag(parameter: str) -> str:
    """Return the command-line flag that sets an estimator's parameter, for use in a message."""
    options = click.get_current_context().command.params
    option = next(each for each in options if each.name == parameter)
    return "/".join([*option.opts, *option.secondary_opts])
