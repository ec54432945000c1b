"""`guesswho match`: two players over every pair of secrets."""

import click

from guesswho.board.board import Board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.cli import game_options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.options import json_option
from guesswho.cli.output import print_json, progress
from guesswho.cli.reports import chance_json, say
from guesswho.game.bots import Player
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.text import listed


def _entrant(_: click.Context, __: click.Parameter, text: str) -> tuple[Player, Level | None]:
    player, colon, level = text.strip().lower().partition(":")
    if player not in list(Player):
        raise click.BadParameter(f"{player!r} is no player. Choose {listed(list(Player), 'or')}.")
    if colon and level not in list(Level):
        raise click.BadParameter(f"{level!r} is no vocabulary. Choose {listed(list(Level), 'or')}.")
    return Player(player), Level(level) if colon else None


@click.command("match")
@click.argument("a", callback=_entrant)
@click.argument("b", callback=_entrant)
@options.rules_option
@options.vocabulary_option
@click.option("--seed", type=int, default=0, show_default=True, help="For the random player.")
@options.seconds_option(default=30, help="How long the optimal player may think, in all.")
@json_option
@with_board
def command(
    board: Board,
    a: tuple[Player, Level | None],
    b: tuple[Player, Level | None],
    rules: Rules,
    level: Level,
    seed: int,
    seconds: float,
    as_json: bool,
) -> None:
    """How often player A beats player B, from both seats.

    Each is PLAYER or PLAYER:VOCABULARY. The players are random, entropy, gambler and optimal.

    \b
    guesswho match optimal entropy:single
    """
    from guesswho.game.match import Entrant, play_match

    vocabularies = {each: Vocabulary(board, each) for each in Level}
    one, other = (Entrant(player, vocabularies[own or level]) for player, own in (a, b))
    with progress("Playing every pair of secrets") as show:

        def report(done: int, rounds: int) -> None:
            if rounds > 1:
                show(f"Playing every pair of secrets: round {done + 1} of {rounds}")

        result = play_match(one, other, rules, Budget(seconds), seed, report)
    rates = {
        "moving_first": result.moving_first,
        "moving_second": result.moving_second,
        "overall": result.overall,
    }
    if as_json:
        print_json({key: chance_json(chance) for key, chance in rates.items()})
        return
    say(f"{one} against {other}, {rules} rules: how often {one} wins", bold=True)
    for key, chance in rates.items():
        say(f"{key.replace('_', ' '):<15}{chance}", indent=2)
    pairs = f"all {len(board.names) ** 2:,} pairs of secrets"
    if result.margin is not None:
        say(f"Sampled: {result.rounds} rounds of {pairs}, good to ±{result.margin:.1%}.")
    elif result.overall.proven:
        say(f"Exact, over {pairs}.")
    else:
        say(f"Played over {pairs}, but some of the optimal player's moves were not proven in time.")
