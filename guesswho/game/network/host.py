"""The host's side of a network game: a referee whose second seat is played over a connection."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.network import protocol
from guesswho.game.network.admission import SECONDS_TO_SAY_HELLO, AdmissionControl
from guesswho.game.network.invitation import checked_code, join_commands, listen
from guesswho.game.network.photos import photos_to_data
from guesswho.game.network.protocol import GUEST, HOST, BadMessageError, Connection
from guesswho.game.records import MoveRecord
from guesswho.game.referee import HOSTED_SEED_BITS, Referee
from guesswho.game.state import GameState, Hosting, Player, Setup, checked_name
from guesswho.stored import field

_UNNAMED_GUEST = "Guest"  # This stands for the guest's name until they give one.
_SECONDS_TO_NOTICE_A_CLOSE = 0.3
_MAX_REASON_LENGTH = 300
_MAX_QUESTION_LETTERS = 4_000  # The host's screen waits while a question is parsed.


def hosted_setup(setup: Setup, name: str, seed: int | None = None) -> Setup:
    """Return a set-up for a game between the named host and a remote guest.

    The default seed is long and secret. A guest sees the cards that they draw, and could work out a
    short seed from them, and so the host's card.
    """
    players = Player(checked_name(name)), Player(_UNNAMED_GUEST, is_remote=True)
    seed = secrets.randbits(HOSTED_SEED_BITS) if seed is None else seed
    return replace(setup, players=players, seed=seed)


class BaseHost(Referee):
    """A referee with a listening socket and a join code, whose second seat is played remotely.

    The port is open from the moment that it is created. A subclass answers connections in
    `run_connection`, and reports its guest's comings and goings.
    """

    def __init__(self, game: GameState, hosting: Hosting, path: Path | None = None) -> None:
        """Open the port and save the game. For a resumed game, pass its file's `path`."""
        super().__init__(game, path)
        self._admission = AdmissionControl(checked_code(hosting.code))
        self._socket = listen(hosting.address, hosting.port)
        address, port, *_ = self._socket.getsockname()
        self.hosting = hosting._replace(address=address, port=port)
        self.game = replace(game, setup=replace(game.setup, hosting=self.hosting))
        self.is_waiting_for_guest = True
        self._save()  # The invitation must stay valid if the host quits before the guest arrives.

    def offer_seat(self, is_offered: bool) -> None:
        """Let a different device take over the seat of a guest who is away, or stop allowing it.

        This does nothing for a host that always gives an empty seat to whoever has the code.
        """

    def _seat_guest(self, name: str) -> None:
        """Record that the guest has connected. A guest who returns keeps their earlier name."""
        setup = self.setup
        if setup.players[GUEST].name == _UNNAMED_GUEST:
            setup = replace(setup, players=(setup.players[HOST], Player(name, is_remote=True)))
        self.is_waiting_for_guest, self.connection_problem = False, ""
        self.game = replace(self.game, setup=setup)
        if self.game != self._saved:
            self._save()

    def _report_guest_away(self, remedy: str) -> None:
        """Tell the host's screen that the guest has lost their connection, and how they return."""
        self.connection_problem = f"{self.setup.role(GUEST)} is away. {remedy}"
        self._changed()


class Host(BaseHost):
    """A host whose guest plays in another terminal, over the protocol in `protocol.py`."""

    def __init__(self, game: GameState, hosting: Hosting, path: Path | None = None) -> None:
        welcome = protocol.encode_message("welcome", protocol.setup_to_data(game.setup))
        limit = protocol.MAX_BYTES_TO_GUEST - 1000  # Leave room for the guest's name.
        if len(welcome) > limit:
            raise GuessWhoError(f"This board is too large to send: the limit is {limit:,} bytes.")
        super().__init__(game, hosting, path)
        self.invitations = join_commands(self.hosting)
        self._bytes_for_photos = limit - len(welcome)
        self._photos: dict[str, Any] | None = None  # They are prepared when a guest first asks.
        self._guest: Connection | None = None
        self._is_guest_older = False  # Whether the guest's program lacks `MATCH_CHOICES`.
        self._guest_activity = asyncio.Event()  # Set when the guest sends a message or leaves.
        self._tasks: set[asyncio.Task[None]] = set()

    async def run_connection(self) -> None:
        """Accept and serve connections until cancelled."""
        limit = protocol.MAX_BYTES_TO_HOST
        server = await asyncio.start_server(self._on_connection, sock=self._socket, limit=limit)
        try:
            await asyncio.Future()
        finally:
            server.close()
            for task in self._tasks:
                task.cancel()

    @property
    def _people_answer(self) -> bool:
        return super()._people_answer and not self._is_guest_older

    def _changed(self) -> None:
        """Send the guest their new view of the game, and then notify the local screen."""
        if self._guest:
            self._guest.send("view", protocol.view_to_data(self.view(GUEST)))
        super()._changed()

    def _on_connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Start a task for a new connection, and register it with admission control."""
        connection, (address, *_) = (
            Connection(reader, writer),
            writer.get_extra_info("peername") or [""],
        )
        task = asyncio.create_task(self._handle_connection(connection, address))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: connection.close())

        def turn_away() -> None:
            connection.send("busy")
            task.cancel()

        self._admission.add_waiting(connection, address, turn_away)
        task.add_done_callback(lambda _: self._admission.remove_waiting(connection))

    async def _handle_connection(self, connection: Connection, address: str) -> None:
        """Admit and serve one connection. If it is refused, send the reason and close it."""
        with suppress(OSError):
            try:
                await self._serve(connection, *await self._admit(connection, address))
            except ValueError as error:
                connection.send("refusal", {"reason": str(error)[:_MAX_REASON_LENGTH]})
                await connection.hang_up()

    async def _admit(self, connection: Connection, address: str) -> tuple[str, dict[str, Any]]:
        """Check that a new connection has the right join code, and that no other guest is playing.

        Return the guest's name and, if they asked for them, the board's photos to put in the
        `welcome` message. Nothing about the game is revealed until the code is right.
        """
        kind, hello = await connection.receive(SECONDS_TO_SAY_HELLO)
        if kind != "hello":
            raise BadMessageError("the first message must be a hello.")
        if not await self._admission.admits(field(hello, "code", str), address):
            raise GuessWhoError(protocol.WRONG_CODE)
        name, features = checked_name(field(hello, "name", str)), field(hello, "features", list, [])
        wants_photos = protocol.PHOTOS in features
        if wants_photos and self._photos is None:
            board, room = self.setup.board, self._bytes_for_photos
            self._photos = await asyncio.to_thread(photos_to_data, board, room)
        await self._wait_for_seat()
        self._is_guest_older = protocol.MATCH_CHOICES not in features
        if self._is_guest_older and self.setup.people_answer:
            self._warn(f"{name} has an older guesswho, so the computer answers for you both.")
        if self._is_guest_older and not self.setup.allows_hints:
            self._warn(f"{name} has an older guesswho, which cannot turn their hints off.")
        return name, self._photos if wants_photos and self._photos else {}

    async def _wait_for_seat(self) -> None:
        """Wait until no guest is connected, or raise an error if the current guest is still active.

        The current guest may be this same person, on a connection that has died unnoticed. So we
        wait until that connection times out or sends something. After a message we wait a little
        longer, because a host that wakes from sleep receives old messages from closed connections.
        """
        while holder := self._guest:
            self._guest_activity.clear()
            await self._guest_activity.wait()
            if self._guest is holder:
                await asyncio.sleep(_SECONDS_TO_NOTICE_A_CLOSE)
            if self._guest is holder:
                raise GuessWhoError("this game already has two players.")

    async def _serve(self, connection: Connection, name: str, photos: dict[str, Any]) -> None:
        """Seat an admitted guest, send them the game, and handle their messages while they stay."""
        self._admission.remove_waiting(connection)
        self._guest = connection
        try:
            self._seat_guest(name)
            connection.send("welcome", protocol.setup_to_data(self.setup) | photos)
            if not self._people_answer:
                self._asked = None  # An older guest could never answer, so it is asked again.
            self._changed()
            while True:
                kind, message = await connection.receive(protocol.SECONDS_OF_SILENCE)
                self._guest_activity.set()
                try:
                    self._handle_message(connection, kind, message)
                except ValueError as error:
                    connection.send("illegal", {"reason": str(error)[:_MAX_REASON_LENGTH]})
        finally:
            self._guest = None
            self._guest_activity.set()
            self._report_guest_away("They can join again with the same command.")

    def _handle_message(self, connection: Connection, kind: str, message: dict[str, Any]) -> None:
        """Act on one message from the guest. Raise `ValueError` if it is malformed or illegal."""
        board = self.game.setup.board
        match kind:
            case "ping":
                connection.send("pong")
            case "choose":
                self.choose(GUEST, protocol.card_from_data(board, message, "card"))
            case "move":
                record, candidates = MoveRecord.from_data(message), self.game.candidates(GUEST)
                move = record.to_move(board, candidates, _MAX_QUESTION_LETTERS)
                self.play(GUEST, move, field(message, "hint", bool, False))
            case "answer":
                self.answer(GUEST, field(message, "answer", bool))
            case "next":
                self.next_game(GUEST)
            case _:
                raise IllegalMoveError("There is no such message.")
