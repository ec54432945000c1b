"""Questions and chances as the commands report them, in JSON and in text."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from guesswho.api.questioner import suggestion_of
from guesswho.board.board import Board
from guesswho.board.sets import set_of
from guesswho.drawing.charts import bar
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import ScoredQuestion, has_costs
from guesswho.teach.chances import percent
from guesswho.text import counted

if TYPE_CHECKING:
    from guesswho.solver.duel.moves import WinChance


def question_json(board: Board, forecast: ScoredQuestion) -> dict[str, object]:
    json = dict(vars(suggestion_of(board, forecast)))
    if not forecast.unknown:
        del json["unknown"]
    if not has_costs(board):
        del json["cost"]
    return json


def chances_json(known: Belief) -> dict[str, object]:
    """Nothing, where the candidates are all equally likely and so say it all."""
    if known.is_plain:
        return {}
    leaders = known.leaders(len(known.board))
    return {"chances": {known.board.names[who]: chance for who, chance in leaders.items()}}


def chance_json(chance: WinChance) -> dict[str, object]:
    return {"exact": str(chance.value) if chance.proven else None, "value": float(chance.value)}


def say(text: str = "", indent: int = 0, *, bold: bool = False, dim: bool = False) -> None:
    """Print a paragraph, wrapped if it goes to a terminal."""
    margin = " " * indent
    width = min(100, shutil.get_terminal_size((0, 0)).columns)
    if sys.stdout.isatty() and len(margin + text) > width > 20:
        text = textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin)
    else:
        text = margin + text
    click.secho(text, file=sys.stdout, bold=bold or None, dim=dim or None)


def say_leaders(known: Belief, most: int = 8) -> None:
    leaders = known.leaders(most)
    for who, chance in leaders.items():
        print(f"  {percent(chance):>4}  {bar(chance, 12)} {known.board.names[who]}")
    if others := known.nearest & ~set_of(leaders):
        share, rest = known.chance(others), counted(others.bit_count(), "other")
        say(f"{percent(share):>4}  {bar(share, 12)} {rest}", 2, dim=True)


def say_ranking(known: Belief, ranking: Sequence[ScoredQuestion], indent: int = 2) -> None:
    """Each side is a count of cards or, where cards are weighed, the chance of hearing it."""
    sides = [
        tuple(map(str, each.split.sizes))
        if known.is_plain
        else (percent(each.chance_of_yes), percent(1 - each.chance_of_yes))
        for each in ranking
    ]
    width = max(3, *(len(side) for both in sides for side in both))
    shows_cost = has_costs(known.board)
    heading = f"{'yes':>{width}} | {'no':<{width}}   bits  {'':12}{'  cost ' * shows_cost}"
    say(f"{heading} question", indent, dim=True)
    for (yes, no), each in zip(sides, ranking, strict=True):
        row = f"{yes:>{width}} | {no:<{width}} {each.bits:.4f}  {bar(each.bits, 12)}"
        print(f"{'':{indent}}{row}{f' {each.cost:>5g} ' * shows_cost} {each.question}")
