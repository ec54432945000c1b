"""Formats questions and probabilities for the commands' output, as JSON and as text."""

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
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import ScoredQuestion, has_costs
from guesswho.teach.chances import percent
from guesswho.teach.ranking import RankedQuestion, ranking_columns
from guesswho.text import counted

if TYPE_CHECKING:
    from guesswho.solver.duel.moves import WinChance
    from guesswho.teach.impurity import Section


def question_json(board: Board, scored: ScoredQuestion) -> dict[str, object]:
    """Return a question and its information gain as JSON data.

    The keys `unknown` and `cost` are left out where they do not apply.
    """
    json = dict(vars(suggestion_of(board, scored)))
    if not scored.unknown:
        del json["unknown"]
    if not has_costs(board):
        del json["cost"]
    return json


def chances_json(belief: Belief) -> dict[str, object]:
    """Return each character's probability of being the secret, under the JSON key `chances`.

    Return {} if the remaining characters are equally likely, since their list then says everything.
    """
    if belief.is_unweighted:
        return {}
    leaders = belief.most_probable(len(belief.board))
    return {"chances": {belief.board.names[who]: chance for who, chance in leaders.items()}}


def chance_json(chance: WinChance) -> dict[str, object]:
    """Return a probability of winning as JSON data: a float, and the exact fraction if it is
    proven.
    """
    return {"exact": str(chance.value) if chance.proven else None, "value": float(chance.value)}


def say(text: str = "", indent: int = 0, *, bold: bool = False, dim: bool = False) -> None:
    """Print a paragraph, wrapping it to the window's width if the output is a terminal."""
    margin = " " * indent
    width = min(100, shutil.get_terminal_size((0, 0)).columns)
    if sys.stdout.isatty() and len(margin + text) > width > 20:
        text = textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin)
    else:
        text = margin + text
    click.secho(text, file=sys.stdout, bold=bold or None, dim=dim or None)


def print_sections(sections: Sequence[Section]) -> None:
    """Print the steps of a worked calculation, each under its number and title."""
    for number, (title, lines) in enumerate(sections, start=1):
        if number > 1:
            say()
        say(f"{number}. {title}", bold=True)
        for line in lines:
            say(line, indent=3)


def print_most_probable(belief: Belief, most: int = 8) -> None:
    """Print a bar chart of the characters likeliest to be the secret, and one bar for the rest."""
    leaders = belief.most_probable(most)
    for who, chance in leaders.items():
        print(f"  {percent(chance):>4}  {bar(chance, 12)} {belief.board.names[who]}")
    if others := belief.support & ~set_of(leaders):
        share, rest = belief.probability(others), counted(others.bit_count(), "other")
        say(f"{percent(share):>4}  {bar(share, 12)} {rest}", 2, dim=True)


def print_ranking(belief: Belief, rows: Sequence[RankedQuestion], indent: int = 2) -> None:
    """Print a table of questions in English, with each one's yes/no counts and information gain."""
    headings, *lines = map("".join, ranking_columns(belief, rows, bar_width=10, decimals=4))
    say(f"{headings}  question", indent, dim=True)
    for line, row in zip(lines, rows, strict=True):
        print(f"{'':{indent}}{line}  {phrase_question(belief.board, row.scored.question)}")
