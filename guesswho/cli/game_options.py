"""Options of the commands that ask questions or play."""

import math
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

import click

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.vocabulary import Level
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.knowledge import Knowledge
from guesswho.solver.strategy import Aim

_Command = TypeVar("_Command", bound=Callable[..., Any])


def choice_option(*names: str, default: StrEnum, help: str) -> Callable[[_Command], _Command]:
    choices = click.Choice(type(default), case_sensitive=False)
    return click.option(*names, type=choices, default=default.value, show_default=True, help=help)


def seconds_option(
    default: float, help: str = "How long to search. Ctrl-C also ends it, with the best so far."
) -> Callable[[_Command], _Command]:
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
    help = "One trait a question, up to two, or any group of cards."
    return choice_option("--vocabulary", "level", default=Level.PAIRS, help=help)(command)


def rules_option(command: _Command) -> _Command:
    help = "A wrong guess loses, or only removes a card; or the first down to one card wins."
    return choice_option("--rules", default=Rules.OFFICIAL, help=help)(command)


def strategy_option(command: _Command) -> _Command:
    help = "Halve the cards, or search for the fewest questions."
    return choice_option("--strategy", "aim", default=Aim.ENTROPY, help=help)(command)


def answer_options(command: _Command) -> _Command:
    for reply in ("no", "yes"):
        help = f"A question that was answered {reply}. Repeat for more."
        command = click.option(f"--{reply}", metavar="Q", multiple=True, help=help)(command)
    return command


mine_option = click.option(
    "--mine", metavar="NAME", help="Your own card, when both secrets come from one deck."
)
text_cards_option = click.option("--text-cards", is_flag=True, help="Show words instead of faces.")


def told(known: Knowledge, yes: Sequence[str], no: Sequence[str] = ()) -> Knowledge:
    for texts, said_yes in ((yes, True), (no, False)):
        for text in texts:
            known = known.told(parse(known.board, text), said_yes)
    return known.checked()


@contextmanager
def interruptible(seconds: float) -> Iterator[Budget]:
    """A budget that the first Ctrl-C ends. A second one ends the program."""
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
