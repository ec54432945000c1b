"""A Guess Who game and strategy solver. The names in `__all__` are public; all else is private."""

from guesswho.api.questioner import Questioner, Suggestion
from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.errors import GuessWhoError

__version__ = "1.0.0"
__all__ = ["Board", "GuessWhoError", "Questioner", "Suggestion", "load_board"]
