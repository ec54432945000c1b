"""The `odds` command: the chance of winning, given only how many cards each player has left."""

from __future__ import annotations

import math
from itertools import groupby
from typing import TYPE_CHECKING

import click

from guesswho.cli.help import SectionedCommand
from guesswho.cli.options import rules_option
from guesswho.cli.output import console, json_option, print_json, progress
from guesswho.cli.reports import chance_json, say
from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.duel.moves import WinChance
from guesswho.text import counted, listed

if TYPE_CHECKING:
    from guesswho.solver.duel.value_table import Odds

_MAP_SIZE = 24
# These terminal colours run from orange to blue, which colour-blind readers can tell apart. All are
# light enough for black figures.
_HEAT_COLOURS = (166, 208, 214, 222, 230, 195, 153, 117, 75, 33)


@click.command("odds", cls=SectionedCommand)
@click.argument("mine", metavar="[N", type=click.IntRange(min=1), required=False)
@click.argument("theirs", metavar="M]", type=click.IntRange(min=1), required=False)
@click.option(
    "--one-deck",
    "deck",
    type=int,
    metavar="N",
    help="Give a lower and an upper bound on the first player's chance when both secrets "
    "come from one deck of N cards (2 to 32; official rules only).",
)
@rules_option
@json_option
def command(
    mine: int | None, theirs: int | None, deck: int | None, rules: Rules, as_json: bool
) -> None:
    """Show the chance of winning with N cards left against M.

    The chance is that of the player to move. It is exact if both players play their best and may
    ask about any group of cards. With no numbers, show a table of every position up to 24 cards
    against 24.

    \b
    Examples:
      guesswho odds 8 3
      guesswho odds --one-deck 8
    """
    if deck is not None:
        if mine:
            raise click.UsageError("--one-deck takes one number, the size of the deck.")
        _report_one_deck(deck, rules, as_json)
        return

    from guesswho.solver.duel.value_table import odds, solve_relaxed_game

    if mine and theirs:
        with progress("Working out the odds"):
            result = odds(solve_relaxed_game(rules, max(mine, theirs)), mine, theirs)
        if as_json:
            print_json(_json(result))
        else:
            _print_position(result, mine, theirs, rules)
    elif mine:
        raise click.UsageError("Give both N and M, or neither for a table of every position.")
    else:
        table, sizes = solve_relaxed_game(rules, _MAP_SIZE), range(1, _MAP_SIZE + 1)
        rows = [[odds(table, mover, other) for other in sizes] for mover in sizes]
        if as_json:
            print_json({"table": [list(map(_json, row)) for row in rows]})
        else:
            _print_heat_map(rows, rules)


def _report_one_deck(cards: int, rules: Rules, as_json: bool) -> None:
    """Print bounds on the first player's chance of winning when the two secrets must differ.

    Both secrets are drawn from one deck of this many cards.
    """
    from guesswho.solver.duel.one_deck_bounds import one_deck_bounds
    from guesswho.solver.duel.value_table import odds, solve_relaxed_game

    if rules is not Rules.OFFICIAL:
        raise GuessWhoError(
            f"The odds with one deck can be bounded only under official rules, not {rules} rules."
        )
    doing = "Bounding the odds with one deck"
    with progress(doing) as show:
        lower, upper = one_deck_bounds(cards, lambda done: show(f"{doing}: {done:.0%}"))
    if as_json:
        print_json({"lower": lower, "upper": upper})
        return
    # Rounding outwards keeps the printed figures true as bounds.
    least = math.floor(round(lower * 10_000, 6)) / 10_000
    most = math.ceil(round(upper * 10_000, 6)) / 10_000
    say(
        f"With one deck of {cards} cards, the first player's chance of winning is bounded "
        f"between {least:.2%} and {most:.2%}.",
        bold=True,
    )
    two_decks = odds(solve_relaxed_game(rules, cards), cards, cards).chance
    say(f"With a deck each, it is exactly {float(two_decks):.2%}.")
    say(
        "This assumes official rules, cards drawn at random, best play on both sides, and "
        "questions about any group of cards."
    )


def _json(result: Odds) -> dict[str, object]:
    """Return one position's winning chance and best moves, as `--json` prints them."""
    return {
        "win_chance": chance_json(WinChance(result.chance)),
        "best_splits": result.best_splits,
        "guess_is_best": result.guess_is_best,
    }


def _print_position(result: Odds, mine: int, theirs: int, rules: Rules) -> None:
    """Print the mover's winning chance and best moves, with `mine` cards left against `theirs`."""
    say(
        f"With {counted(mine, 'card')} left against {theirs:,}, under {rules} rules, the player to "
        f"move wins {WinChance(result.chance)} of games.",
        bold=True,
    )
    if splits := result.best_splits:
        # Consecutive sizes are grouped into runs, so that 3, 4, 5 reads "3 to 5".
        runs = [
            [size for _, size in run]
            for _, run in groupby(enumerate(splits), lambda each: each[1] - each[0])
        ]
        spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs]
        even = "is one of them" if mine // 2 in splits else "is worse"
        say(
            f"The best questions ask about {listed(spans, 'or')} of the {mine:,} cards. "
            f"An even split {even}."
        )
    if result.guess_is_best:
        say("A guess is just as good." if splits else "The best move is to guess.")
    elif not splits:
        say("The race is over: a player is down to one card.")


def _print_heat_map(rows: list[list[Odds]], rules: Rules) -> None:
    """Print a coloured grid of the mover's winning chance for every pair of card counts."""
    from rich.text import Text

    say(f"The chance of winning for the player to move, in percent ({rules} rules)", bold=True)
    say("Rows count that player's cards, and columns count the opponent's.")
    say("W is a certain win, and * means that a guess is a best move.")
    say("Both players play their best, and may ask about any group of cards.")
    say()
    say("    " + "".join(f"{size:>2} " for size in range(1, len(rows) + 1)), dim=True)
    screen = console()
    for size, row in enumerate(rows, start=1):
        line = Text.assemble((f"{size:>3} ", "dim"))
        for chance, _, guess_is_best in row:
            figure = "W" if chance == 1 else min(99, round(100 * chance))
            colour = _HEAT_COLOURS[min(len(_HEAT_COLOURS) - 1, int(chance * len(_HEAT_COLOURS)))]
            line.append(
                f"{figure:>2}{'*' if guess_is_best else ' '}", f"color(16) on color({colour})"
            )
        screen.print(line, soft_wrap=True)
