"""`guesswho explain`: shows the calculation of one question's information gain, step by step."""

from collections.abc import Sequence

import click

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json
from guesswho.cli.reports import chances_json, print_sections, question_json, say
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief
from guesswho.teach.calculation import sections_for
from guesswho.teach.one_vs_rest import MEASURES, impurities


@click.command("explain", cls=SectionedCommand)
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@click.option(
    "--secret",
    metavar="NAME",
    help="Also show the blog post's measure: how well the question separates this "
    "character from all the others.",
)
@options.answer_options
@options.mistakes_option
@json_option
@with_board
def command(
    board: Board,
    words: Sequence[str],
    secret: str | None,
    yes: Sequence[str],
    no: Sequence[str],
    probably_yes: Sequence[str],
    probably_no: Sequence[str],
    mistakes: float,
    as_json: bool,
) -> None:
    """Work out a question's information gain, step by step.

    QUESTION is in English, or in the question grammar. The gain is worked out for the cards that
    fit any answers that you give.

    \b
    Examples:
      guesswho explain "is it a man" --secret Bill
      guesswho explain glasses --mistakes 0.1 --yes hat
    """
    belief = options.belief_after_answers(
        Belief(board, mistakes=mistakes), yes, no, probably_yes, probably_no
    )
    question = options.typed_question(board, " ".join(words))
    card = None if secret is None else board.character(secret)
    sections = sections_for(belief, question, card)
    if as_json:
        result = question_json(board, belief.score_question(question)) | chances_json(belief)
        if card is not None:
            split = Split.of(board, question, belief.candidates)
            result["secret"] = board.names[card]
            result["impurity"] = {
                key: impurities(split, card, measure)._asdict() for key, measure in MEASURES.items()
            }
        print_json(result)
        return
    say(f"{phrase_question(board, question)}  ({question})", bold=True)
    say()
    print_sections(sections)
