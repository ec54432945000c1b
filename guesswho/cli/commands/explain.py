"""`guesswho explain`: one question's working."""

from collections.abc import Sequence

import click

from guesswho.board.board import Board
from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import Split
from guesswho.board.questions.wording import sentence
from guesswho.cli import game_options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.options import json_option
from guesswho.cli.output import print_json
from guesswho.cli.reports import question_json, say
from guesswho.errors import ContradictionError
from guesswho.solver.knowledge import Knowledge
from guesswho.teach.one_against_the_rest import MEASURES, impurities
from guesswho.teach.working import working, working_against_the_rest


@click.command("explain")
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@click.option("--secret", metavar="NAME", help="Also work out this character against the rest.")
@options.answer_options
@json_option
@with_board
def command(
    board: Board,
    words: Sequence[str],
    secret: str | None,
    yes: Sequence[str],
    no: Sequence[str],
    as_json: bool,
) -> None:
    """Work out what a question is worth, step by step.

    \b
    guesswho explain gender=male --secret Bill
    """
    known = options.told(Knowledge(board), yes, no)
    split = Split.of(board, parse(board, " ".join(words)), known.candidates)
    result, sections = question_json(board, split), working(board, split)
    if secret is not None:
        card = board.character(secret)
        if misfits := known.misfits(card):
            raise ContradictionError(f"{board.names[card]} does not answer {misfits[0]}.")
        result["secret"] = board.names[card]
        result["impurity"] = {
            key: impurities(split, card, measure)._asdict() for key, measure in MEASURES.items()
        }
        sections += working_against_the_rest(board, split, card)
    if as_json:
        print_json(result)
        return
    say(f"{sentence(board, split.question)}  ({split.question})", bold=True)
    for number, (title, lines) in enumerate(sections, start=1):
        say()
        say(f"{number}. {title}", bold=True)
        for line in lines:
            say(line, indent=3)
