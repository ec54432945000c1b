"""What a list of games needs to know of each. Skimming a file is far quicker than replaying it."""

import os
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from guesswho.board.board import Board
from guesswho.board.embedded import board_from_data
from guesswho.board.questions.question import who_says_yes
from guesswho.board.sets import CharacterSet, only
from guesswho.game.records import FORMAT, players_from, stored_question
from guesswho.game.state import HUMAN, Player, Round
from guesswho.rules import Rules
from guesswho.stored import field, require
from guesswho.text import CONTROL_CHARACTER

YOU = "you"
_BOARDS_REMEMBERED = 8


class Outline(NamedTuple):
    """Plain values only, so that the index can keep it as JSON. A seat is 0 or 1. No secrets."""

    name: str  # of its file
    played: float  # when, in seconds since 1970
    board: str
    rules: str
    opponent: str
    roles: Sequence[str]
    local_seats: Sequence[int]
    is_hosted: bool
    starter: int
    moves: int
    winner: int | None
    ends_match: bool
    losses: Sequence[float] | None = None  # the chance that each move gave away, once graded
    proven: bool = False
    solved: Sequence[int] = ()  # the moves that have been put right in practice

    def person(self, seat: int) -> str:
        """Whose play a local seat counts as. Only two who share the keyboard need names."""
        return YOU if len(self.local_seats) == 1 else self.roles[seat]

    def moves_of(self, seat: int) -> range:
        return range(seat != self.starter, self.moves, 2)

    def given_away(self, seat: int) -> float | None:
        losses = self.losses
        return None if losses is None else sum(losses[move] for move in self.moves_of(seat))


class Skimmer:
    """Most games share a few boards, so it remembers the latest that it had to read."""

    def __init__(self, folder: Path) -> None:
        self._start = os.path.join(folder, "")  # noqa: PTH118  # pathlib is slow, by the thousand
        self._boards: list[_Sets] = []

    def outline(self, name: str, played: float) -> Outline:
        return FORMAT.load(self._start + name, partial(self._outline, name, played))

    def _outline(self, name: str, played: float, data: dict[str, Any]) -> Outline:
        players, rules = players_from(data), Rules(field(data, "rules", str))
        roles, moves = _roles(data, players[0]), field(data, "moves", list)
        board = field(field(data, "board", dict), "name", str)
        require(not CONTROL_CHARACTER.search(board), "its board has no fit name")
        starter = Round(field(data, "round", int)).starter.value
        winner = None
        if moves:
            mover, last = (starter + len(moves) - 1) % 2, moves[-1]
            require(field(last, "player", str) == roles[mover], "its last move is out of turn")
            answer = field(last, "answer", bool)
            if "guess" in last and (answer or rules.wrong_guess_loses):
                winner = mover if answer else 1 - mover
            elif rules.last_card_wins and self._left(data, roles[mover], name).bit_count() == 1:
                winner = mover
        wins = 0 if winner is None else field(field(data, "score", dict), roles[winner], int) + 1
        return Outline(
            name,
            played,
            board,
            rules.value,
            players[1].name if players[1].is_bot else HUMAN,
            roles,
            [seat for seat, each in enumerate(players) if not (each.is_bot or each.is_remote)],
            "hosting" in data,
            starter,
            len(moves),
            winner,
            wins >= field(data, "first_to", int),
        )

    def _left(self, data: dict[str, Any], role: str, name: str) -> CharacterSet:
        """Whom the player who moved last still suspects."""
        sets = next((each for each in self._boards if each.data == data["board"]), None)
        if not sets:
            sets = _Sets(data["board"], board_from_data(data["board"], self._start + name))
            self._boards = [sets, *self._boards[: _BOARDS_REMEMBERED - 1]]
        left = sets.board.everyone
        if field(data, "one_deck", bool):
            left ^= only(sets.board.character(field(field(data, "secrets", dict), role, str)))
        for move in data["moves"][::-2]:
            answer = field(move, "answer", bool)
            if "guess" in move:
                yes = only(sets.board.character(field(move, "guess", str)))
            else:
                yes = sets.saying_yes(field(move, "ask", str))
            left &= yes if answer else ~yes
        return left


class _Sets:
    def __init__(self, data: object, board: Board) -> None:
        self.data, self.board = data, board
        self.saying_yes = lru_cache(None)(self._saying_yes)

    def _saying_yes(self, text: str) -> CharacterSet:
        return who_says_yes(self.board, stored_question(self.board, text))


def _roles(data: dict[str, Any], first: Player) -> list[str]:
    """What the file calls each seat. Its score names both."""
    roles = sorted(field(data, "score", dict), key=lambda role: role != first.name)
    is_fit = len(roles) == 2 and roles[0] == first.name and not CONTROL_CHARACTER.search(roles[1])
    require(is_fit, "its score is not its players'")
    return roles
