"""A cache for what is worked out once for a board."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from guesswho.board.board import Board

_Result = TypeVar("_Result")


def per_board(work: Callable[[Board], _Result]) -> Callable[[Board], _Result]:
    """Like `lru_cache`, which would hash every cell of the board on each call."""
    latest: deque[tuple[Board, _Result]] = deque(maxlen=4)

    @wraps(work)
    def cached(board: Board) -> _Result:
        for known, result in tuple(latest):
            if known is board:
                return result
        latest.appendleft((board, result := work(board)))
        return result

    return cached
