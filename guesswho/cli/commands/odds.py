"""The `odds` command: the chance of winning, given only how many cards each player has left."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

import click

from guesswho.cli.options import rules_option
from guesswho.cli.output import console, json_option, print_json, progress
from guesswho.cli.reports import chance_json, say
from guesswho.rules import Rules
from guesswho.solver.duel.moves import WinChance
from guesswho.text import listed

if TYPE_CHECKING:
    from guesswho.solver.duel.value_table import Odds

_MAP_SIZE = 24
# These terminal colours run from orange to blue, which colour-blind readers can tell apart. All are
# light enough for black figures.
_HEAT_COLOURS = (166, 208, 214, 222, 230, 195, 153, 117, 75, 33)


@click.command("odds")
@click.argument("mine", metavar="[N", type=click.IntRange(min=1), required=False)
@click.argument("theirs", metavar="M]", type=click.IntRange(min=1), required=False)
@rules_option
@json_option
def command(mine: int | None, theirs: int | None, rules: Rules, as_json: bool) -> None:
    """The mover's exact chance with N cards left against M.

    Both players may ask about any group of cards. With no numbers, a heat map of every position
    up to 24 against 24.
    """
    from guesswho.solver.duel.value_table import odds, solve_relaxed_game

    if mine and theirs:
        with progress("Filling the table"):
            result = odds(solve_relaxed_game(rules, max(mine, theirs)), mine, theirs)
        if as_json:
            print_json(_json(result))
        else:
            _print_position(result, mine, theirs, rules)
    elif mine:
        raise click.UsageError("Give both N and M, or neither for the heat map.")
    else:
        table, sizes = solve_relaxed_game(rules, _MAP_SIZE), range(1, _MAP_SIZE + 1)
        rows = [[odds(table, mover, other) for other in sizes] for mover in sizes]
        if as_json:
            print_json({"table": [list(map(_json, row)) for row in rows]})
        else:
            _print_heat_map(rows, rules)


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
        f"{mine:,} against {theirs:,}, {rules} rules: the mover wins {WinChance(result.chance)}.",
        bold=True,
    )
    if splits := result.best_splits:
        # Consecutive sizes are grouped into runs, so that 3, 4, 5 reads "3 to 5".
        runs = [
            [size for _, size in run]
            for _, run in groupby(enumerate(splits), lambda each: each[1] - each[0])
        ]
        spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs]
        halving = "is among them" if mine // 2 in splits else "is worse"
        say(f"Best splits: ask about {listed(spans, 'or')} of the {mine:,}. Halving {halving}.")
    if result.guess_is_best:
        say("A guess is just as good." if splits else "Best move: guess.")
    elif not splits:
        say("The race is over: a player is down to one card.")


def _print_heat_map(rows: list[list[Odds]], rules: Rules) -> None:
    """Print a coloured grid of the mover's winning chance for every pair of card counts."""
    from rich.text import Text

    say(f"The mover's chance in percent, {rules} rules, any split allowed", bold=True)
    say("Down: the mover's cards. Across: the opponent's. W: a sure win. *: guess now.")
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
