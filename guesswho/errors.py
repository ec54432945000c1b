"""The exceptions that bad input causes. Each message is written for the person who will read it."""

from collections.abc import Iterable
from os import PathLike
from typing import Any


class GuessWhoError(ValueError):
    """The base class of errors caused by bad input. The message gives the cause and any remedy.

    It is a kind of `ValueError`.

    >>> try:
    ...     load_board()["Bil"]
    ... except GuessWhoError as error:
    ...     print(error)
    Nobody on this board is called 'Bil'. Did you mean Bill?
    """


class FileError(GuessWhoError):
    """Raised when a file cannot be read, understood or written. It names the file and the line."""

    def __init__(self, path: str | PathLike[str], problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        place = f"{self.path}" if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"


class QuestionError(GuessWhoError):
    """Raised when text is not a question, or not the name of a character, on the board in use.

    `suggestions` holds the nearest questions that the board can answer, with the best first, and
    may be empty. `problem` is the message without the sentence that lists them.
    """

    def __init__(self, *args: object, problem: str = "", suggestions: Iterable[Any] = ()) -> None:
        super().__init__(*args)
        self.problem, self.suggestions = problem or str(self), tuple(suggestions)


class AmbiguousQuestionError(QuestionError):
    """Raised when a typed question could mean more than one thing."""


class IllegalMoveError(GuessWhoError):
    """Raised for a move that is well formed, but that the game's rules or vocabulary forbid."""


class BotError(GuessWhoError):
    """Raised when a user's bot raises an exception, or gives no legal move."""


class ContradictionError(GuessWhoError):
    """Raised when no character fits all the answers that were given."""
