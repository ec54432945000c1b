"""The `match` command: how often one bot beats another, over every pair of secret cards."""

import click

from guesswho.board.board import Board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.cli import options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json, progress, warn
from guesswho.cli.players import bot_from, is_bot_file
from guesswho.cli.reports import chance_json, say
from guesswho.game.bots import Bot
from guesswho.rules import Rules
from guesswho.solver.caveats import caveats
from guesswho.text import counted, listed


def _parse_player(
    context: click.Context, parameter: click.Parameter, text: str
) -> tuple[Bot, VocabularyKind | None]:
    """Parse a player such as `medium:pairs` into a bot and the kind of questions that it may ask.

    The kind is None if the text has no such suffix, as in `medium`.
    """
    player, colon, vocabulary_kind = text.strip().rpartition(":")
    if not colon or is_bot_file(vocabulary_kind):  # A path on Windows has a colon too.
        return bot_from(context, parameter, text), None
    if vocabulary_kind.lower() not in list(VocabularyKind):
        raise click.BadParameter(
            f"There is no vocabulary called {vocabulary_kind!r}. "
            f"Choose {listed(list(VocabularyKind), 'or')}."
        )
    return bot_from(context, parameter, player), VocabularyKind(vocabulary_kind.lower())


@click.command("match", cls=SectionedCommand)
@click.argument("a", callback=_parse_player)
@click.argument("b", callback=_parse_player)
@options.rules_option
@options.vocabulary_option
@click.option(
    "--seed",
    type=int,
    metavar="N",
    default=0,
    show_default=True,
    help="The random seed, used if there are too many games to play them all.",
)
@options.seconds_option(default=30)
@json_option
@with_board
def command(
    board: Board,
    a: tuple[Bot, VocabularyKind | None],
    b: tuple[Bot, VocabularyKind | None],
    rules: Rules,
    vocabulary_kind: VocabularyKind,
    seed: int,
    seconds: float,
    as_json: bool,
) -> None:
    """Measure how often computer player A beats player B.

    They play every possible pair of secret cards, with each of them moving first. A player is easy
    (or random), medium (or entropy), hard (or optimal), gambler, master, or a Python file that
    defines a bot as a function named `policy`. Add :single, :pairs or :any to give one player its
    own kind of questions.

    \b
    Examples:
      guesswho match medium:pairs medium:single
    """
    from guesswho.api.watchdog import Watchdog
    from guesswho.game.match import Entrant, play_match

    for caveat in caveats(board):
        warn(caveat)
    vocabularies = {each: Vocabulary(board, each) for each in VocabularyKind}
    with (
        options.interruptible(seconds) as budget,
        progress("Playing every pair of secret cards") as show,
    ):

        def report(done: int, rounds: int) -> None:
            show(f"Playing every pair of secret cards: round {done + 1} of {rounds}")

        watchdog = Watchdog(budget)
        one, other = (
            Entrant(watchdog.timed(bot), vocabularies[own_kind or vocabulary_kind])
            for bot, own_kind in (a, b)
        )
        with watchdog.running():
            result = play_match(one, other, rules, budget, seed, report)
    rates = {
        "moving_first": result.moving_first,
        "moving_second": result.moving_second,
        "overall": result.overall,
    }
    if as_json:
        print_json({key: chance_json(chance) for key, chance in rates.items()})
        return
    say(f"How often {one} beats {other} under {rules} rules", bold=True)
    for key, chance in rates.items():
        say(f"{key.replace('_', ' '):<15}{chance}", indent=2)
    pairs = f"all {len(board.names) ** 2:,} pairs of secret cards"
    if result.unfinished:
        say(
            f"Time ran out with {result.unfinished:.1%} of the games unfinished. Their results are "
            "estimated from how many cards each player had left."
        )
    elif result.rounds:
        margin = ""
        if result.margin is not None:  # A margin that rounds to zero would look exact.
            margin = f" The margin of error is ±{max(result.margin, 0.001):.1%}."
        rounds = counted(result.rounds, "round")
        say(f"These are estimates from a random sample: {rounds} of {pairs}.{margin}")
    elif result.overall.proven:
        say(f"These figures are exact, and cover {pairs}.")
    else:
        say(
            f"These are estimates. They cover {pairs}, but some searches for a move were cut short."
        )
