"""Validation of the public functions' arguments.

A bad argument raises a `GuessWhoError` that says what to pass instead.
"""

import math
from collections.abc import Iterable
from enum import StrEnum
from numbers import Integral, Real
from typing import TypeVar

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.sets import CharacterSet, set_of
from guesswho.errors import GuessWhoError
from guesswho.solver.budget import Budget
from guesswho.text import listed

_Choice = TypeVar("_Choice", bound=StrEnum)


def checked_board(board: object) -> Board:
    """Return the argument if it is a `Board`, or the classic board for None. Otherwise raise."""
    if board is None:
        return load_board()
    if not isinstance(board, Board):
        given = repr(board) if isinstance(board, str) else "..."
        raise GuessWhoError(f"This takes a Board. Make one with load_board({given}).")
    return board


def one_of(choices: type[_Choice], given: object, name: str) -> _Choice:
    """Convert a string to a member of the enum, or raise an error that lists the choices."""
    if not isinstance(given, str) or given not in list(choices):
        raise GuessWhoError(f"{name} is {listed(list(choices), 'or')}, not {given!r}.")
    return choices(given)


def whole_number(given: object, name: str, least: int = 1, most: int | None = None) -> int:
    """Return the argument as an int if it is an integer within the limits. Otherwise raise."""
    if isinstance(given, Integral) and least <= int(given) <= (most or math.inf):
        return int(given)
    span = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise GuessWhoError(f"{name} is a whole number, {span}, not {given!r}.")


def budget_of(seconds: object) -> Budget:
    """Return a time budget that starts now, after checking that `seconds` is a number, 0 or
    more.
    """
    if not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise GuessWhoError(f"seconds is a number, 0 or more, not {seconds!r}.")
    return Budget(float(seconds))


def characters_named(board: Board, names: object, name: str) -> CharacterSet:
    """Convert a non-empty list of names to a set of characters. None means the whole board.

    `name` is what an error message calls the argument.
    """
    if names is None:
        return board.everyone
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise GuessWhoError(f"{name} is a list of names, such as [{board.names[0]!r}].")
    if not (characters := set_of(map(board.character, names))):
        raise GuessWhoError(f"{name} needs at least one name.")
    return characters
