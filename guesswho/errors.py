"""The errors that bad input causes. Each message is written for the person who will read it."""

from os import PathLike


class GuessWhoError(ValueError):
    """Bad input. The message names the cause and, where there is one, the cure."""


class FileError(GuessWhoError):
    """A file that cannot be read, understood or written."""

    def __init__(self, path: str | PathLike[str], problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        place = f"{self.path}" if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem}"


class QuestionError(GuessWhoError):
    """Words that make no question, or name no character, on this board."""


class AmbiguousQuestionError(QuestionError):
    """Words that could mean more than one thing."""


class IllegalMoveError(GuessWhoError):
    """A move that is well formed, but that the rules or the vocabulary forbid."""


class BotError(GuessWhoError):
    """A user's bot that raised, or gave no legal move."""


class ContradictionError(GuessWhoError):
    """Answers that fit nobody."""
