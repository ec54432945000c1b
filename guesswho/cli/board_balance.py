"""`board --balance`, in JSON and in text."""

from __future__ import annotations

import click

from guesswho.board.board import Board
from guesswho.cli.game_options import interruptible
from guesswho.cli.output import progress, warn
from guesswho.cli.reports import chance_json, say
from guesswho.solver.balance.report import Balance, balance_of
from guesswho.solver.caveats import caveats
from guesswho.teach.fairness import sections

_SECONDS = 20

balance_option = click.option(
    "--balance",
    is_flag=True,
    help="Weigh the first move, each card and each trait, and find the best cell to change.",
)


def balance_json(board: Board) -> dict[str, object]:
    first_player, difficulty, traits, change, is_best_change = _weighed(board)
    return {
        "first_player": {level: chance_json(chance) for level, chance in first_player.items()},
        "cards": dict(zip(board.names, map(_rounded, difficulty.questions), strict=True)),
        "traits": {
            name: {
                "asked": _rounded(difficulty.asked[name]),
                "best_split": [role.smaller_side, len(board) - role.smaller_side],
                "lopsided": role.is_lopsided,
                "repeats": role.repeats,
                "but_for": board.names_in(role.but_for),
            }
            for name, role in traits.items()
        },
        "change": change
        and {
            "card": board.names[change.card],
            "trait": change.trait,
            "value": change.value,
            "before": change.before._asdict(),
            "after": change.after._asdict(),
        },
        "proven": difficulty.are_optimal and is_best_change,
    }


def print_balance(board: Board) -> None:
    for heading, lines in sections(board, _weighed(board)):
        say()
        say(heading, bold=True)
        for line in lines:
            say(line, indent=2)


def _weighed(board: Board) -> Balance:
    for caveat in caveats(board, duel=True):
        warn(caveat)
    with interruptible(_SECONDS) as budget, progress("Weighing the board"):
        return balance_of(board, budget)


def _rounded(mean: float) -> float:
    return round(mean, 9)
