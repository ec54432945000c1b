"""What a list of answers leaves standing, and what to say when it leaves nobody."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.questions.question import Question, TraitTest, who_says_yes
from guesswho.board.sets import Character, CharacterSet
from guesswho.errors import ContradictionError
from guesswho.text import listed


class Answer(NamedTuple):
    question: Question
    said_yes: bool

    def fits(self, board: Board) -> CharacterSet:
        yes = who_says_yes(board, self.question)
        return yes if self.said_yes else board.everyone ^ yes

    def __str__(self) -> str:
        return f"{'yes' if self.said_yes else 'no'} to '{self.question}'"


def ruling_out(board: Board, own_card: Character | None) -> list[Answer]:
    """With one deck, your own card is as good as an answer."""
    return [] if own_card is None else [Answer(TraitTest(NAME, "=", board.names[own_card]), False)]


def fitting(board: Board, answers: Iterable[Answer]) -> CharacterSet:
    left = board.everyone
    for answer in answers:
        left &= answer.fits(board)
    return left


def candidates_after(board: Board, answers: Sequence[Answer]) -> CharacterSet:
    """Who fits every answer. If nobody does, the error names answers that conflict."""
    if left := fitting(board, answers):
        return left
    conflict = list(answers)
    for answer in reversed(answers):
        others = list(conflict)
        others.remove(answer)
        if not fitting(board, others):
            conflict = others
    if len(conflict) == 1:
        raise ContradictionError(f"Nobody on this board answers {conflict[0]}.")
    raise ContradictionError(
        f"Nobody fits. These answers conflict: {listed(list(map(str, conflict)))}. "
        "One of them is wrong, or your printing differs from this board."
    )
