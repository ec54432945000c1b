"""MERGED: rewrite as one docstring.

A connection that carries messages: one JSON object a line, each with a version and a type.

What crosses the wire. The seed and the paths of pictures never do.

Reading trusts nothing, and raises `ValueError` to say what is wrong.
"""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.board.sets import Character, CharacterSet
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.referee import SeatView
from guesswho.game.state import (
    GameState,
    Player,
    Round,
    Seat,
    Setup,
    check_move,
    checked_name,
    says_yes,
)
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.position import Side
from guesswho.stored import Format, field, require

MOST_BYTES_TO_HOST = 64_000
MOST_BYTES_TO_GUEST = 50_000_000  # a board is one message
FORMAT = Format("guesswho message", "guesswho message", version=1, most_bytes=MOST_BYTES_TO_GUEST)
SECONDS_BETWEEN_PINGS = 2.0
SECONDS_OF_SILENCE = 10.0  # after which the other side counts as gone
_SECONDS_TO_HANG_UP = 1.0


class BadMessageError(GuessWhoError):
    """What came cannot be read, is too long, or did not come in time."""


class SilenceError(BadMessageError):
    pass


def encoded(kind: str, content: Mapping[str, object] = {}) -> bytes:
    message = {"format": FORMAT.tag, "version": FORMAT.version, "type": kind, **content}
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._has_hung_up = False

    def send(self, kind: str, content: Mapping[str, object] = {}) -> None:
        if not (self._has_hung_up or self._writer.is_closing()):
            self._writer.write(encoded(kind, content))

    async def receive(self, seconds: float) -> tuple[str, dict[str, Any]]:
        """The next message and its type. Raises `OSError` if the other side has gone."""
        await asyncio.sleep(0)  # a flood of lines must not starve the screen
        try:
            async with asyncio.timeout(seconds):
                await self._writer.drain()  # nor may replies pile up unread
                line = await self._reader.readuntil()
            message = FORMAT.parse(line, "")
            return field(message, "type", str), message
        except asyncio.IncompleteReadError:
            raise ConnectionResetError("the connection was closed") from None
        except asyncio.LimitOverrunError:
            raise BadMessageError("the message is too long.") from None
        except TimeoutError:
            raise SilenceError(f"nothing came for {seconds:g} seconds.") from None
        except FileError as error:
            raise BadMessageError(error.problem) from None
        except ValueError as damage:
            raise BadMessageError(f"{damage}.") from None

    async def hang_up(self) -> None:
        """Read on for a moment: closing with bytes unread would reset what we last sent."""
        self._has_hung_up = True
        with suppress(OSError):
            async with asyncio.timeout(_SECONDS_TO_HANG_UP):
                self._writer.write_eof()
                while await self._reader.read(MOST_BYTES_TO_HOST):
                    pass

    def close(self) -> None:
        self._writer.transport.abort()


HOST, GUEST = Seat
_SEATS = ("host", "guest")
_MOST_GAMES = 1_000_000
_MOST_LETTERS_REPLAYED = 100_000  # a typed question grows when it is spelled out


def setup_to_data(setup: Setup) -> dict[str, Any]:
    return {
        "names": {_SEATS[seat]: setup.players[seat].name for seat in Seat},
        "rules": setup.rules.value,
        "vocabulary": setup.vocabulary_kind.value,
        "one_deck": setup.one_deck,
        "first_to": setup.first_to,
        "simple": setup.simple,
        "board": board_to_data(replace(setup.board, picture=None)),
    }


def setup_from_data(data: dict[str, Any]) -> Setup:
    board = {key: value for key, value in field(data, "board", dict).items() if key != "picture"}
    host, guest = (checked_name(field(data.get("names"), seat, str)) for seat in _SEATS)
    require(1 <= (first_to := field(data, "first_to", int)) < _MOST_GAMES, "'first_to' is no count")
    return Setup(
        board_from_data(board, "the welcome"),
        (Player(host, is_remote=True), Player(guest)),
        Rules(field(data, "rules", str)),
        VocabularyKind(field(data, "vocabulary", str)),
        field(data, "one_deck", bool),
        first_to,
        simple=field(data, "simple", bool),
    )


def move_to_data(board: Board, move: Move) -> dict[str, Any]:
    if isinstance(move, Guess):
        return {"guess": board.names[move.character]}
    return {"ask": str(move.question)}


def move_from_data(
    board: Board, data: object, suspects: CharacterSet, most_letters: int = _MOST_LETTERS_REPLAYED
) -> Move:
    if isinstance(data, dict) and "guess" in data:
        return Guess(board.character(field(data, "guess", str)))
    question = parse_question(board, field(data, "ask", str), most_letters, exactly=True)
    return Split.of(board, question, suspects)


def card_from_data(board: Board, data: dict[str, Any], key: str) -> Character | None:
    return None if data.get(key) is None else board.character(field(data, key, str))


def view_to_data(view: SeatView) -> dict[str, Any]:
    board = view.setup.board
    return {
        "round": view.round.number,
        "score": dict(zip(_SEATS, view.round.score, strict=True)),
        "card": None if view.card is None else board.names[view.card],
        "host_card": view.finished and board.names[view.finished.cards[HOST]],
        "choosing": [_SEATS[seat] for seat in Seat if seat in view.choosing],
        "ready": [_SEATS[seat] for seat in Seat if seat in view.ready],
        "moves": [move_to_data(board, turn.move) | {"answer": turn.answer} for turn in view.turns],
    }


def view_from_data(setup: Setup, data: dict[str, Any]) -> SeatView:
    """The guest's view. Each move is replayed by the rules, as those of a saved game are."""
    one, two = (field(data.get("score"), seat, int) for seat in _SEATS)
    round = Round(field(data, "round", int), (one, two))
    fits = 1 <= round.number < _MOST_GAMES and 0 <= min(one, two) <= max(one, two) < setup.first_to
    require(fits, "its round and score do not fit its match")
    card, secret = (card_from_data(setup.board, data, key) for key in ("card", "host_card"))
    choosing, moves = _seats(data, "choosing"), field(data, "moves", list)
    require((card is None) == (GUEST in choosing), "it has no card for you")
    require(not (choosing and (moves or secret is not None)), "it has moves before the deal")
    if card is not None and secret is not None:
        game = _finished(GameState.deal(setup, round, {HOST: secret, GUEST: card}), moves)
        return replace(SeatView.of(game, GUEST), ready=_seats(data, "ready"))
    view = SeatView(setup, round, GUEST, card, choosing=choosing)
    for move in moves:
        view = _after(view, move)
    return view


def _seats(data: dict[str, Any], key: str) -> frozenset[Seat]:
    named = field(data, key, list)
    return frozenset(seat for seat in Seat if _SEATS[seat] in named)


def _after(view: SeatView, data: object) -> SeatView:
    setup, suspects, is_hosts = view.setup, view.suspects(view.to_move), view.to_move is HOST
    move, answer = move_from_data(setup.board, data, suspects), field(data, "answer", bool)
    # With one deck we cannot tell whether the host is down to twins, and so may guess in a race.
    rules = Rules.CASUAL if is_hosts and setup.one_deck else setup.rules
    check_move(move, Side(setup.vocabulary, suspects), rules)
    if is_hosts and view.card is not None:
        require(answer == says_yes(view.card, move), "an answer does not fit your card")
    view = view.after(move, answer)
    require(view.turns[-1].left, "its answers fit nobody")
    require(not view.turns[-1].winner(setup.rules), "the game is over, with no card shown")
    return view


def _finished(game: GameState, moves: list[object]) -> GameState:
    for data in moves:
        game = game.after(move_from_data(game.setup.board, data, game.suspects(game.to_move)))
        is_true = field(data, "answer", bool) == game.turns[-1].answer
        require(is_true, "an answer does not fit the secret")
    require(game.winner, "it shows the host's card before the end")
    return game
