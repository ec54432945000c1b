"""What `guesswho explain` prints, for a program or a notebook."""

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import Split
from guesswho.board.questions.wording import sentence
from guesswho.drawing.notebooks import Lines
from guesswho.errors import ContradictionError
from guesswho.solver.knowledge import Knowledge
from guesswho.teach.working import working, working_against_the_rest


def explanation(known: Knowledge, question: str, secret: str | None) -> Lines:
    board = known.board
    split = Split.of(board, parse(board, question), known.candidates)
    sections = working(board, split)
    if secret is not None:
        card = board.character(secret)
        if misfits := known.misfits(card):
            raise ContradictionError(f"{board.names[card]} does not answer {misfits[0]}.")
        sections += working_against_the_rest(board, split, card)
    lines = [f"{sentence(board, split.question)}  ({split.question})"]
    for number, section in enumerate(sections, start=1):
        lines += ["", f"{number}. {section.title}", *(f"   {line}" for line in section.lines)]
    return Lines("\n".join(lines))
