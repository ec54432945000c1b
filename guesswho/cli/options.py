"""Command-line options that several commands share, and the code that interprets their values."""

import math
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

import click

from guesswho.board.board import Board
from guesswho.board.question import Question
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli.output import warn
from guesswho.language.parsing import parse_reading, parse_unanswered_reading
from guesswho.language.phrasing import phrase_question
from guesswho.rules import Rules
from guesswho.solver.belief import Belief, checked_error_rate
from guesswho.solver.budget import Budget
from guesswho.solver.caveats import missing_value_caveats
from guesswho.solver.question_tree import Objective

_Command = TypeVar("_Command", bound=Callable[..., Any])


def choice_option(*names: str, default: StrEnum, help: str) -> Callable[[_Command], _Command]:
    """Return a decorator for an option whose choices are the members of the default's enum."""
    choices = click.Choice(type(default), case_sensitive=False)
    return click.option(*names, type=choices, default=default.value, show_default=True, help=help)


def seconds_option(
    default: float, help: str = "The time limit for the search, in seconds. Ctrl-C also stops it."
) -> Callable[[_Command], _Command]:
    """Return a decorator that adds `--seconds`, a command's time limit."""

    def refuse_nan(_: click.Context, __: click.Parameter, seconds: float) -> float:
        if math.isnan(seconds):
            raise click.BadParameter("nan is not a number of seconds.")
        return seconds

    return click.option(
        "--seconds",
        type=click.FloatRange(min=0),
        metavar="S",
        default=default,
        show_default=True,
        callback=refuse_nan,
        help=help,
    )


def vocabulary_option(command: _Command) -> _Command:
    """Add `--vocabulary`, which chooses the kind of questions that may be asked."""
    help = (
        "What a question may ask about: one trait (single), up to two traits (pairs), or "
        "any group of cards (any)."
    )
    return choice_option(
        "--vocabulary", "vocabulary_kind", default=VocabularyKind.PAIRS, help=help
    )(command)


def rules_option(command: _Command) -> _Command:
    """Add `--rules`, which chooses the rule set."""
    help = (
        "Under official rules, a wrong guess loses. Under casual rules, it only removes "
        "that card. In a race, the first player with one card left wins."
    )
    return choice_option("--rules", default=Rules.OFFICIAL, help=help)(command)


def strategy_option(command: _Command) -> _Command:
    """Add `--strategy`, which chooses between greedy questions and the optimal question tree."""
    help = (
        "Choose each question for the most information (entropy), or search for the "
        "fewest questions on average (optimal)."
    )
    return choice_option("--strategy", "aim", default=Objective.ENTROPY, help=help)(command)


def answer_options(command: _Command) -> _Command:
    """Add `--yes`, `--no`, `--probably-yes` and `--probably-no`, for the answers so far."""
    for flag, help in (
        ("--probably-no", 'A question that was answered "probably not".'),
        ("--probably-yes", 'A question that was answered "probably". It rules nobody out.'),
        ("--no", "A question that was answered no."),
        ("--yes", "A question that was answered yes."),
    ):
        command = click.option(flag, metavar="Q", multiple=True, help=help)(command)
    return command


mistakes_option = click.option(
    "--mistakes",
    type=float,
    metavar="RATE",
    default=0,
    show_default=True,
    callback=lambda _, __, rate: checked_error_rate(rate),
    help="The chance that any one answer is wrong, from 0 to 0.5. Try 0.1.",
)
mine_option = click.option(
    "--mine", metavar="NAME", help="Your own card, when both secrets come from one deck."
)
text_cards_option = click.option(
    "--text-cards", is_flag=True, help="Show words on the cards, instead of pictures."
)


def typed_question(board: Board, text: str, is_doubt: bool = False) -> Question:
    """Parse a question from the command line, and say how it was read if that took interpretation.

    `is_doubt` marks a question that the user could not answer (`--unsure`). The text may then be
    just a trait's name, such as "hair", which stands for every question about that trait.
    """
    question, is_literal = (parse_unanswered_reading if is_doubt else parse_reading)(board, text)
    if not is_literal:
        click.echo(f"Read {text!r} as {question}: {phrase_question(board, question)}", err=True)
    return question


def belief_after_answers(
    belief: Belief,
    yes: Sequence[str],
    no: Sequence[str] = (),
    probably_yes: Sequence[str] = (),
    probably_no: Sequence[str] = (),
) -> Belief:
    """Return each character's probability of being the secret, given the command line's answers.

    Warn about answers that involve missing values, and raise an error if the answers fit nobody.
    """
    for texts, said_yes, is_hedged in (
        (yes, True, False),
        (no, False, False),
        (probably_yes, True, True),
        (probably_no, False, True),
    ):
        for text in texts:
            belief = belief.update(typed_question(belief.board, text), said_yes, is_hedged)
    for caveat in missing_value_caveats(belief):
        warn(caveat)
    return belief.checked()


def require_true_answers(belief: Belief, search: str) -> None:
    """Raise a usage error if the user has said that answers may be wrong, as with `--mistakes`.

    `search` names the feature that needs true answers, such as "--strategy optimal", in the error.
    """
    if belief.allows_wrong_answers:
        flags = "--mistakes" if belief.mistakes else "--probably-yes and --probably-no"
        raise click.UsageError(f"{search} takes every answer as true. Leave it out, or {flags}.")


@contextmanager
def interruptible(seconds: float) -> Iterator[Budget]:
    """Yield a time budget that the first Ctrl-C ends early. A second Ctrl-C ends the program."""
    pressed = False

    def on_interrupt(*_: object) -> None:
        nonlocal pressed
        if pressed:
            raise KeyboardInterrupt
        pressed = True

    earlier = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield Budget(seconds, lambda: pressed)
    finally:
        signal.signal(signal.SIGINT, earlier)
