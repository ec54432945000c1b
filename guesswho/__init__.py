"""A Guess Who game and strategy solver. The names in `__all__` are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guesswho.api.bots import bot
    from guesswho.api.duels import best_move, match, odds
    from guesswho.api.game import Game
    from guesswho.api.measures import entropy, gini, information_gain
    from guesswho.api.questioner import Questioner, Suggestion
    from guesswho.api.strategy import fewest_questions
    from guesswho.api.view import View
    from guesswho.board.board import Board
    from guesswho.board.load import load_board
    from guesswho.errors import GuessWhoError

__version__ = "1.2.0"
__all__ = [
    "Board", "Game", "GuessWhoError", "Questioner", "Suggestion", "View", "best_move", "bot",
    "entropy", "fewest_questions", "gini", "information_gain", "load_board", "match", "odds",
]  # fmt: skip

# Each is imported when it is first used, so that a command starts quickly.
_NAMES_IN = {
    "api.bots": ("bot",),
    "api.duels": ("best_move", "match", "odds"),
    "api.game": ("Game",),
    "api.measures": ("entropy", "gini", "information_gain"),
    "api.questioner": ("Questioner", "Suggestion"),
    "api.strategy": ("fewest_questions",),
    "api.view": ("View",),
    "board.board": ("Board",),
    "board.load": ("load_board",),
    "errors": ("GuessWhoError",),
}

if not TYPE_CHECKING:  # a type checker should still catch a misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
