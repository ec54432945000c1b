"""What `guesswho explain` prints, for the command, a program or a notebook."""

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.wording import sentence
from guesswho.board.sets import Character
from guesswho.drawing.notebooks import Lines
from guesswho.errors import ContradictionError
from guesswho.solver.knowledge import Knowledge
from guesswho.teach.weighed_working import weighed_working
from guesswho.teach.working import Section, working, working_against_the_rest


def sections_for(known: Knowledge, question: Question, secret: Character | None) -> list[Section]:
    board = known.board
    split = Split.of(board, question, known.candidates)
    if known.is_plain:
        sections = working(board, split)
    else:
        sections = weighed_working(known, known.forecast(question))
    if secret is None:
        return sections
    if slips := known.slips(secret):
        raise ContradictionError(f"{board.names[secret]} does not answer {slips[0]}.")
    against = working_against_the_rest(board, split, secret)
    if not known.is_plain:
        against[0].lines.insert(0, "The blog counts cards, all equally likely and never wrong.")
        against.pop()  # it compares with a gain that is not the one above
    return sections + against


def explanation(known: Knowledge, text: str, secret: str | None) -> Lines:
    board = known.board
    question = parse(board, text)
    sections = sections_for(known, question, None if secret is None else board.character(secret))
    lines = [f"{sentence(board, question)}  ({question})"]
    for number, section in enumerate(sections, start=1):
        lines += ["", f"{number}. {section.title}", *(f"   {line}" for line in section.lines)]
    return Lines("\n".join(lines))
