"""The network protocol: how messages are framed, and how a set-up and a view are encoded.

Each message is one line of JSON, with a version and a type. The guest sends `hello`, and the host
replies with `welcome` (the set-up) and `view`, or else with `refusal` or `busy`. The guest then
sends `choose`, `move`, `next` and `ping`, and the host sends `view`, `illegal` and `pong`.

A guest lists the additions to the protocol that it knows under `features` in its `hello`. One that
lists `MATCH_CHOICES` obeys the welcome's `hints`, reads a view's `asked`, and sends `answer`. One
that lists `PHOTOS` finds the board's photos in the welcome, as `photos.py` describes.

The seed and the paths of pictures are never sent, and the host's card is sent only when the game is
over. Decoders treat their input as untrusted, and raise `ValueError` to say what is wrong.
"""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from guesswho.board.board import Board
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.board.sets import Character
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.records import (
    MoveRecord,
    TermsRecord,
    TurnRecord,
    round_from_data,
    round_to_data,
)
from guesswho.game.referee import SeatView
from guesswho.game.state import (
    GameState,
    Player,
    Seat,
    Setup,
    check_move,
    checked_name,
    says_yes,
)
from guesswho.rules import Rules
from guesswho.solver.duel.position import Side
from guesswho.stored import Format, field, require

HOST, GUEST = Seat
_SEAT_NAMES = ("host", "guest")

MATCH_CHOICES, PHOTOS = "match choices", "photos"
WRONG_CODE = "the code is wrong."  # A guest recognises this refusal by its words.
MAX_BYTES_TO_HOST = 64_000
MAX_BYTES_TO_GUEST = 50_000_000  # The whole board is sent in one message.
FORMAT = Format("guesswho message", "guesswho message", version=1, max_bytes=MAX_BYTES_TO_GUEST)
SECONDS_BETWEEN_PINGS = 2.0
SECONDS_OF_SILENCE = 10.0  # After this long, the other side counts as disconnected.
_SECONDS_TO_HANG_UP = 1.0
_MAX_GAMES = 1_000_000
_MAX_LETTERS_REPLAYED = 100_000  # A typed question grows when it is written in the formal grammar.


class BadMessageError(GuessWhoError):
    """A network message was malformed or too long, or did not arrive in time."""


class SilenceError(BadMessageError):
    """No message arrived from the other side within the time limit."""


def encode_message(kind: str, content: Mapping[str, object] = {}) -> bytes:
    """Return a message of the given type as one line of JSON, ready to send."""
    message = {"format": FORMAT.tag, "version": FORMAT.version, "type": kind, **content}
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


class Connection:
    """A TCP connection that sends and receives messages, each as one line of JSON."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._has_hung_up = False

    def send(self, kind: str, content: Mapping[str, object] = {}) -> None:
        """Queue a message for sending. Do nothing if the connection is closing."""
        if not (self._has_hung_up or self._writer.is_closing()):
            self._writer.write(encode_message(kind, content))

    async def receive(self, seconds: float) -> tuple[str, dict[str, Any]]:
        """Wait up to `seconds` for the next message, and return its type and its content.

        Raise `OSError` if the other side has disconnected, and `BadMessageError` for a bad or late
        message.
        """
        await asyncio.sleep(0)  # Yield, so that a flood of messages cannot freeze the screen.
        try:
            async with asyncio.timeout(seconds):
                await self._writer.drain()  # Do not let unread replies pile up in memory.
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
        """Stop sending, and discard incoming data for a moment so that our last message arrives.

        Closing a socket with unread data resets the connection, which can lose what was just sent.
        """
        self._has_hung_up = True
        with suppress(OSError):
            async with asyncio.timeout(_SECONDS_TO_HANG_UP):
                self._writer.write_eof()
                while await self._reader.read(MAX_BYTES_TO_HOST):
                    pass

    def close(self) -> None:
        """Close the connection at once, discarding anything that has not been sent."""
        self._writer.transport.abort()


def setup_to_data(setup: Setup) -> dict[str, Any]:
    """Return the content of the `welcome` message: the set-up, without its seed or pictures."""
    return {
        "names": {_SEAT_NAMES[seat]: setup.players[seat].name for seat in Seat},
        **TermsRecord.of(setup).to_data(),
        "simple": setup.simple,
        "board": board_to_data(replace(setup.board, picture=None)),
    }


def setup_from_data(data: dict[str, Any]) -> Setup:
    """Build the guest's set-up from a `welcome` message, ignoring any paths of pictures."""
    board = {key: value for key, value in field(data, "board", dict).items() if key != "picture"}
    host, guest = (checked_name(field(data.get("names"), seat, str)) for seat in _SEAT_NAMES)
    terms = TermsRecord.from_data(data)
    require(1 <= terms.first_to < _MAX_GAMES, "'first_to' is not a possible number of games")
    return Setup(
        board_from_data(board, "the welcome"),
        (Player(host, is_remote=True), Player(guest)),
        **terms._asdict(),
        simple=field(data, "simple", bool),
    )


def card_from_data(board: Board, data: dict[str, Any], key: str) -> Character | None:
    """Return the character that a message names under `key`, or None if it names nobody."""
    return None if data.get(key) is None else board.character(field(data, key, str))


def view_to_data(view: SeatView) -> dict[str, Any]:
    """Return the content of a `view` message: all that the guest may know about the game."""
    board = view.setup.board
    return {
        **round_to_data(view.round, _SEAT_NAMES),
        "card": None if view.card is None else board.names[view.card],
        "host_card": view.finished and board.names[view.finished.cards[HOST]],
        "choosing": [_SEAT_NAMES[seat] for seat in Seat if seat in view.choosing],
        "ready": [_SEAT_NAMES[seat] for seat in Seat if seat in view.ready],
        "moves": [
            TurnRecord.of(board, turn, is_hint=index in view.hinted).to_data()
            for index, turn in enumerate(view.turns)
        ],
        **({"asked": MoveRecord.of(board, view.asked).to_data()} if view.asked else {}),
    }


def view_from_data(setup: Setup, data: dict[str, Any]) -> SeatView:
    """Rebuild the guest's view from a `view` message, checking each move against the rules."""
    round = round_from_data(data, _SEAT_NAMES, setup.first_to)
    require(round.number < _MAX_GAMES, "its round and score do not fit its match")
    card, secret = (card_from_data(setup.board, data, key) for key in ("card", "host_card"))
    choosing = _seats(data, "choosing")
    turns = [TurnRecord.from_data(turn, has_player=False) for turn in field(data, "moves", list)]
    require((card is None) == (GUEST in choosing), "it has no card for you")
    require(not (choosing and (turns or secret is not None)), "it has moves before the deal")
    if card is not None and secret is not None:
        game = GameState.deal(setup, round, {HOST: secret, GUEST: card})
        for turn in turns:
            game = turn.replay(game, _MAX_LETTERS_REPLAYED)
        require(game.winner, "it shows the host's card before the end")
        return replace(SeatView.of(game, GUEST), ready=_seats(data, "ready"))
    view = SeatView(setup, round, GUEST, card, choosing=choosing)
    for turn in turns:
        view = _view_after(view, turn)
    if "asked" in data:
        require(not choosing, "it has a question before the deal")
        asked, candidates = MoveRecord.from_data(data["asked"]), view.candidates(view.to_move)
        view = replace(view, asked=asked.to_move(setup.board, candidates, _MAX_LETTERS_REPLAYED))
    return replace(
        view, hinted=frozenset(index for index, turn in enumerate(turns) if turn.is_hint)
    )


def _seats(data: dict[str, Any], key: str) -> frozenset[Seat]:
    """Return the seats that a message lists under `key`, as "host" or "guest"."""
    named = field(data, key, list)
    return frozenset(seat for seat in Seat if _SEAT_NAMES[seat] in named)


def _view_after(view: SeatView, turn: TurnRecord) -> SeatView:
    """Replay a turn on the guest's view, checking all it can without knowing the host's card."""
    setup, candidates = view.setup, view.candidates(view.to_move)
    move, answer = turn.move.to_move(setup.board, candidates, _MAX_LETTERS_REPLAYED), turn.answer
    is_hosts_turn = view.to_move is HOST
    # In a race, a player may guess only among twins: cards that no question tells apart. With one
    # deck the guest cannot know whether the host is down to twins, so it accepts any guess.
    rules = Rules.CASUAL if is_hosts_turn and setup.one_deck else setup.rules
    check_move(move, Side(setup.vocabulary, candidates), rules)
    if is_hosts_turn and view.card is not None:
        require(answer == says_yes(view.card, move), "an answer does not fit your card")
    view = view.after(move, answer)
    require(view.turns[-1].left, "its answers fit nobody")
    require(not view.turns[-1].winner(setup.rules), "the game is over, with no card shown")
    return view
