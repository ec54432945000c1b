"""The guest's side of a network game: it sends moves to the host and receives the game's state."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from guesswho.board.sets import Character
from guesswho.errors import FileError, GuessWhoError, IllegalMoveError
from guesswho.game.folders import games_folder
from guesswho.game.network import protocol
from guesswho.game.network.invitation import cause_of, checked_code, format_address
from guesswho.game.network.photos import with_photos
from guesswho.game.network.protocol import GUEST, HOST, Connection, SilenceError
from guesswho.game.records import MoveRecord
from guesswho.game.referee import BaseReferee, SeatView
from guesswho.game.saved_games import save_game
from guesswho.game.state import GameState, Seat, Setup, checked_name
from guesswho.solver.duel.moves import Move
from guesswho.stored import field, require
from guesswho.text import CONTROL_CHARACTER

SECONDS_BETWEEN_RETRIES = 0.5
_SECONDS_TO_CONNECT = 5.0
# This covers the host's delay after wrong codes, its wait for an earlier connection to time out,
# and sending a large board.
_SECONDS_TO_BE_WELCOMED = 30.0
_ANOTHER_GAME = "it has started another game."
_MAX_QUOTE_LENGTH = 300  # This limits how much of an error from the host is shown.


class RefusedError(GuessWhoError):
    """The host refused the guest's connection or move. The message is the reason."""


class Guest(BaseReferee):
    """A proxy for the host's referee, so that a screen can play a remote game like a local one.

    Await `join` first, and then run `run_connection` on the same event loop.
    """

    _view: SeatView

    def __init__(
        self, address: str, port: int, code: str, name: str, wants_photos: bool = True
    ) -> None:
        super().__init__()
        self._wants_photos = wants_photos
        self._photo_folder: TemporaryDirectory[str] | None = None  # It is deleted on leaving.
        self._address, self._port = address, port
        self._code, self._name = checked_code(code), checked_name(name)
        self._connection: Connection | None = None

    @property
    def setup(self) -> Setup:
        return self._view.setup

    def view(self, seat: Seat) -> SeatView:
        return self._view

    def choose(self, seat: Seat, card: Character | None) -> None:
        self._send("choose", {"card": None if card is None else self.setup.board.names[card]})

    def play(self, seat: Seat, move: Move, is_hint: bool = False) -> None:
        self._view.check(move)
        self._send("move", MoveRecord.of(self.setup.board, move).to_data() | {"hint": is_hint})

    def answer(self, seat: Seat, said_yes: bool) -> None:
        self._view.check_answer(said_yes)
        self._send("answer", {"answer": said_yes})

    def next_game(self, seat: Seat) -> None:
        self._send("next")

    async def join(self) -> None:
        """Connect to the host for the first time, or raise `GuessWhoError` with the reason."""
        place = format_address(self._address, self._port)
        try:
            await self._connect()
        except OSError as error:
            advice = "Check the address, and that the host is running and its firewall lets you in."
            raise GuessWhoError(f"Cannot join {place}: {cause_of(error)}. {advice}") from None
        except ValueError as error:
            raise GuessWhoError(f"Cannot join {place}. {_error_sentence(error)}") from None

    async def run_connection(self) -> None:
        """Receive the host's messages until cancelled, and reconnect whenever the connection drops.

        If the host has a different join code or game, or sends invalid data, stop and put the
        reason in `connection_problem`. Retry after any other refusal, since it may be temporary: a
        host that wakes from sleep can mistake our old connection for another guest.
        """
        setup = self.setup
        try:
            while True:
                try:
                    await self._listen(self._connection or await self._connect(setup))
                except RefusedError as refusal:
                    if str(refusal) in (protocol.WRONG_CODE, _ANOTHER_GAME):
                        raise
                except (OSError, SilenceError):
                    pass
                self._disconnect(f"{setup.role(HOST)} is away. Trying again until they are back…")
                await asyncio.sleep(SECONDS_BETWEEN_RETRIES)
        except ValueError as error:
            self._disconnect(f"{_error_sentence(error)} Leave, and join again.")
        finally:
            if self._connection:
                self._connection.close()
            if self._photo_folder:
                self._photo_folder.cleanup()

    async def _connect(self, agreed: Setup | None = None) -> Connection:
        """Open a connection, send the join code, and receive the set-up and the current view.

        When reconnecting, pass the earlier set-up as `agreed`, so that a different game is refused.
        """
        async with asyncio.timeout(_SECONDS_TO_CONNECT):
            limit = protocol.MAX_BYTES_TO_GUEST
            connection = Connection(
                *await asyncio.open_connection(self._address, self._port, limit=limit)
            )
        try:
            features = [protocol.MATCH_CHOICES]
            if self._wants_photos and not agreed:
                features.append(protocol.PHOTOS)
            connection.send("hello", {"code": self._code, "name": self._name, "features": features})
            with _pinging(connection):
                welcome = await _expect(connection, "welcome")
                setup = protocol.setup_from_data(welcome)
                if agreed and setup != _without_photos(agreed):
                    raise RefusedError(_ANOTHER_GAME)
                setup = agreed or self._add_photos(setup, welcome)
                view = protocol.view_from_data(setup, await _expect(connection, "view"))
        except BaseException:
            connection.close()
            raise
        self._connection, self.connection_problem = connection, ""
        self._show(view)
        return connection

    def _add_photos(self, setup: Setup, welcome: dict[str, Any]) -> Setup:
        """Return the set-up with any photos that the host sent, which go in a temporary folder."""
        if field(welcome, "photos_left_out", bool, False):
            self._warn("This board has too many photos to send, so some cards have none.")
        if not (photos := field(welcome, "photos", dict, {})):
            return setup
        self._photo_folder = TemporaryDirectory(prefix="guesswho-")
        return replace(setup, board=with_photos(setup.board, photos, Path(self._photo_folder.name)))

    async def _listen(self, connection: Connection) -> None:
        """Handle the host's messages until the connection fails."""
        with _pinging(connection):
            while True:
                kind, message = await _receive(connection, protocol.SECONDS_OF_SILENCE)
                if kind == "view":
                    self._show(protocol.view_from_data(self.setup, message))
                elif kind == "illegal":
                    self._warn(_error_sentence(RefusedError(field(message, "reason", str))))
                    self._show(replace(self._view, in_transit=False))
                else:
                    require(
                        kind == "pong", "it is a kind of message that this guesswho does not know"
                    )

    def _send(self, kind: str, content: Mapping[str, object] = {}) -> None:
        """Send an action to the host, unless an earlier action is still waiting for its reply."""
        if not self._connection:
            raise IllegalMoveError(self.connection_problem)
        if len(protocol.encode_message(kind, content)) > protocol.MAX_BYTES_TO_HOST:
            raise IllegalMoveError("That question is too long to send.")
        if not self._view.in_transit:
            self._connection.send(kind, content)
        self._show(replace(self._view, in_transit=True))

    def _show(self, view: SeatView) -> None:
        """Make this the current view, save the game if it has finished, and notify the screen."""
        self._view = view
        if view.finished:
            self._save_finished(view.finished)
        self.on_change()

    def _disconnect(self, trouble: str) -> None:
        """Close the connection, and tell the screen why the host is out of reach."""
        if self._connection:
            self._connection.close()
        self._connection, self.connection_problem = None, trouble
        self._show(replace(self._view, in_transit=False))

    def _save_finished(self, game: GameState) -> None:
        """Save a finished game. It is named by its content, so rejoining makes no second copy."""
        identity = self._code, protocol.view_to_data(SeatView.of(game, GUEST))
        path = games_folder() / f"joined-{sha256(repr(identity).encode()).hexdigest()[:16]}.json"
        try:
            if not path.exists():
                save_game(replace(game, setup=_without_photos(game.setup)), path)
        except (FileError, OSError) as error:
            self._warn(f"Not saved: {error}.")


def _without_photos(setup: Setup) -> Setup:
    """Return a guest's set-up without the paths of its photos, which are only temporary."""
    return replace(setup, board=replace(setup.board, picture=None))


@contextmanager
def _pinging(connection: Connection) -> Iterator[None]:
    """Ping the host regularly during a `with` block, so both sides notice a dead connection."""

    async def ping() -> None:
        while True:
            await asyncio.sleep(protocol.SECONDS_BETWEEN_PINGS)
            connection.send("ping")

    task = asyncio.create_task(ping())
    try:
        yield
    finally:
        task.cancel()


async def _receive(connection: Connection, seconds: float) -> tuple[str, dict[str, Any]]:
    """Return the type and content of the host's next message. Raise if it refuses us or is busy."""
    kind, message = await connection.receive(seconds)
    if kind == "refusal":
        raise RefusedError(field(message, "reason", str))
    if kind == "busy":
        raise ConnectionRefusedError("too many people are trying to join at once")
    return kind, message


async def _expect(connection: Connection, wanted: str) -> dict[str, Any]:
    """Return the host's next message during the handshake, which must be of the wanted type."""
    kind, message = await _receive(connection, _SECONDS_TO_BE_WELCOMED)
    require(kind == wanted, f"a {wanted!r} message was expected")
    return message


def _error_sentence(error: ValueError) -> str:
    """Return a sentence for the player about a refusal or an invalid message from the host.

    The error may quote the host, so it is shortened and its control characters are removed.
    """
    words = CONTROL_CHARACTER.sub(" ", str(error)[:_MAX_QUOTE_LENGTH]).removesuffix(".")
    if isinstance(error, RefusedError):
        return f"The host said no: {words}."
    return f"The host's reply cannot be used: {words}."
