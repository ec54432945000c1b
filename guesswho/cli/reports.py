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
from guesswho.board.questions.question import Split
from guesswho.drawing.charts import bar

if TYPE_CHECKING:
    from guesswho.solver.duel.moves import Chance


def question_json(board: Board, split: Split) -> dict[str, object]:
    return dict(vars(suggestion_of(board, split)))


def chance_json(chance: Chance) -> dict[str, object]:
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


def say_ranking(ranking: Sequence[Split], indent: int = 2) -> None:
    width = max(3, *(len(str(size)) for split in ranking for size in split.sizes))
    say(f"{'yes':>{width}} | {'no':<{width}}   bits  {'':12} question", indent, dim=True)
    for split in ranking:
        yes, no = split.sizes
        row = f"{yes:>{width}} | {no:<{width}} {split.bits:.4f}  {bar(split.bits, 12)}"
        print(f"{'':{indent}}{row} {split.question}")
