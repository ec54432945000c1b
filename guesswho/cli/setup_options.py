"""The command-line options that set up a match, which `play` and `host` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli import options
from guesswho.cli.board_options import with_board
from guesswho.cli.output import warn
from guesswho.errors import GuessWhoError
from guesswho.game.state import Seat, Setup, checked_name
from guesswho.rules import Rules


def with_setup(command: Callable[..., None]) -> Callable[..., None]:
    """Add a match's options, such as `--rules` and `--first-to`, to a Click command.

    The command receives their values as `setup`, a `Setup` that has no players or seed yet. It also
    receives `chosen`, which maps the first seat to the card named by `--secret`, or is empty.
    """

    @options.rules_option
    @options.vocabulary_option
    @click.option(
        "--simple",
        is_flag=True,
        help="Play a game for a child: questions have one trait, no numbers are shown, and a "
        "wrong guess does not lose.",
    )
    @click.option(
        "--first-to",
        type=click.IntRange(1, 99),
        metavar="N",
        default=1,
        help="Play until someone has won N games (up to 99), taking turns to start.",
    )
    @click.option(
        "--one-deck", is_flag=True, help="Draw both secrets from one deck, so that they differ."
    )
    @click.option("--no-hints", is_flag=True, help="Play without hints.")
    @click.option(
        "--answer-yourselves",
        is_flag=True,
        help="Let two people answer each other's questions, instead of the computer. A wrong "
        "answer is caught.",
    )
    @click.option("--secret", metavar="NAME", help="Your secret card for the first game.")
    @click.option(
        "--seed",
        type=int,
        metavar="N",
        help="Any whole number. The same number deals the same cards.",
    )
    @click.option(
        "--resume",
        is_flag=False,
        flag_value="",
        metavar="[FILE]",
        help="Carry on with the latest unfinished game, or the one in FILE.",
    )
    @options.text_cards_option
    @with_board
    @wraps(command)
    def set_up_then_run(
        board: Board,
        rules: Rules,
        vocabulary_kind: VocabularyKind,
        simple: bool,
        first_to: int,
        one_deck: bool,
        no_hints: bool,
        answer_yourselves: bool,
        secret: str | None,
        **others: Any,
    ) -> None:
        setup = Setup(
            board,
            rules=rules,
            vocabulary_kind=vocabulary_kind,
            one_deck=one_deck,
            first_to=first_to,
            allows_hints=not no_hints,
            people_answer=answer_yourselves,
        )
        if simple:
            setup = setup.simplified()
            for name, value, flag in (
                ("rules", rules, "--rules"),
                ("vocabulary_kind", vocabulary_kind, "--vocabulary"),
            ):
                if is_given(name) and value != getattr(setup, name):
                    raise click.UsageError(f"--simple has its own rules: leave out {flag}.")
        chosen = {} if secret is None else {Seat.ONE: board.character(secret)}
        command(setup=setup, chosen=chosen, **others)

    return set_up_then_run


def name_option(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return a decorator that adds `--name`, the name that the other player sees."""

    def check(_: click.Context, __: click.Parameter, name: str) -> str:
        try:
            return checked_name(name)
        except GuessWhoError as error:
            raise click.BadParameter(str(error)) from None

    help = "The name that your friend sees."
    return click.option(
        "--name", metavar="NAME", default=default, show_default=True, callback=check, help=help
    )


def warning_recorder(warnings: list[str]) -> Callable[[str], None]:
    """Return a function that prints a warning and also appends it to `warnings`.

    The list lets a full-screen view repeat the warnings, since it hides what was printed.
    """

    def note(words: str) -> None:
        warn(words)
        warnings.append(words)

    return note


def is_given(name: str) -> bool:
    """Return whether the user typed this option, rather than leaving it at its default."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def reject_options_when_resuming(*allowed: str) -> None:
    """Raise a usage error if `--resume` came with an option that would change the saved set-up.

    `allowed` names further options to accept.
    """
    for option in click.get_current_context().command.params:
        if is_given(str(option.name)) and option.name not in ("resume", "text_cards", *allowed):
            raise click.UsageError(
                f"A resumed game keeps its own set-up: leave out {option.opts[0]}."
            )
