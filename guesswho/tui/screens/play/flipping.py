"""Flipping one's own cards down after an answer, as at a real table. A slip is caught."""

from guesswho.board.board import Board
from guesswho.board.sets import Character, CharacterSet, contains, first_member, singleton
from guesswho.errors import IllegalMoveError
from guesswho.game.state import Turn


class Flipping:
    def __init__(self, board: Board, turn: Turn, standing: CharacterSet) -> None:
        self.board, self.turn, self.standing = board, turn, standing

    @property
    def to_flip(self) -> CharacterSet:
        return self.standing & ~self.turn.left

    @property
    def task(self) -> str:
        return f"Flip down everyone who would say {self._said(False)}."

    def flip(self, card: Character) -> str:
        """Words of praise."""
        name = self.board.names[card]
        if contains(self.turn.left, card):
            reason = f"{name} would say {self._said(True)} too, so it could still be them"
            raise IllegalMoveError(f"Nearly! {reason}. Leave it up.")
        if not contains(self.standing, card):
            return f"{name} is down already."
        self.standing ^= singleton(card)
        return f"Yes, it cannot be {name}. Who else?"

    def clue(self) -> tuple[Character, str]:
        card = first_member(self.to_flip)
        return card, f"Look at {self.board.names[card]}, who would say {self._said(False)}."

    def _said(self, like_the_secret: bool) -> str:
        return "yes" if self.turn.answer == like_the_secret else "no"
