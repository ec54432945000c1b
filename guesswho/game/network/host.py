"""The host's side of a network game: a referee whose second seat is played over a connection."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.network import protocol
from guesswho.game.network.admission import AdmissionControl
from guesswho.game.network.invitation import checked_code, join_commands, listen
from guesswho.game.network.protocol import GUEST, HOST, BadMessageError, Connection
from guesswho.game.records import MoveRecord
from guesswho.game.referee import HOSTED_SEED_BITS, Referee
from guesswho.game.state import GameState, Hosting, Player, Setup, checked_name
from guesswho.stored import field

SECONDS_TO_SAY_HELLO = 5.0
_MAX_REASON_LENGTH = 300
_MAX_QUESTION_LETTERS = 4_000  # The host's screen waits while a question is parsed.


def hosted_setup(setup: Setup, name: str, seed: int | None = None) -> Setup:
    """Return a set-up for a game between the named host and a remote guest.

    The default seed is long and secret. A guest sees the cards that they draw, and could work out a
    short seed from them, and so the host's card.
    """
    players = Player(checked_name(name)), Player("Guest", is_remote=True)
    seed = secrets.randbits(HOSTED_SEED_BITS) if seed is None else seed
    return replace(setup, players=players, seed=seed)


class Host(Referee):
    """A referee that also runs a TCP server, through which one guest plays the second seat.

    The port is open from the moment that it is created. Connections are answered once
    `run_connection` runs.
    """

    def __init__(self, game: GameState, hosting: Hosting, path: Path | None = None) -> None:
        """Open the port. For a resumed game, pass its file's `path`; the guest keeps their name."""
        super().__init__(game, path)
        welcome = protocol.encode_message("welcome", protocol.setup_to_data(game.setup))
        limit = protocol.MAX_BYTES_TO_GUEST - 1000  # Leave room for the guest's name.
        if len(welcome) > limit:
            raise GuessWhoError(f"This board is too large to send: the limit is {limit:,} bytes.")
        self._admission = AdmissionControl(checked_code(hosting.code))
        self._socket = listen(hosting.address, hosting.port)
        address, port, *_ = self._socket.getsockname()
        self.hosting = Hosting(address, port, hosting.code)
        self.game = replace(game, setup=replace(game.setup, hosting=self.hosting))
        self.invitations = join_commands(self.hosting)
        self.is_waiting_for_guest, self._knows_guest = True, path is not None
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
        self._admission.add_waiting(connection, address, task)
        task.add_done_callback(lambda _: self._admission.remove_waiting(connection))

    async def _handle_connection(self, connection: Connection, address: str) -> None:
        """Admit and serve one connection. If it is refused, send the reason and close it."""
        with suppress(OSError):
            try:
                await self._serve(connection, await self._admit(connection, address))
            except ValueError as error:
                connection.send("refusal", {"reason": str(error)[:_MAX_REASON_LENGTH]})
                await connection.hang_up()

    async def _admit(self, connection: Connection, address: str) -> str:
        """Check a new connection's join code and that the seat is free, and return the guest's
        name.

        Nothing about the game is revealed until the code is right.
        """
        kind, hello = await connection.receive(SECONDS_TO_SAY_HELLO)
        if kind != "hello":
            raise BadMessageError("the first message must be a hello.")
        if not await self._admission.admits(field(hello, "code", str), address):
            raise GuessWhoError("the code is wrong.")
        name, features = checked_name(field(hello, "name", str)), field(hello, "features", list, [])
        # The seat may be held by this same person, on a connection that has died unnoticed. Wait
        # until that connection either sends something or times out.
        if self._guest:
            self._guest_activity.clear()
            await self._guest_activity.wait()
        if self._guest:
            raise GuessWhoError("this game has its two players.")
        self._is_guest_older = protocol.MATCH_CHOICES not in features
        if self._is_guest_older and self.setup.people_answer:
            self._warn(f"{name} has an older guesswho, so the computer answers for you both.")
        if self._is_guest_older and not self.setup.allows_hints:
            self._warn(f"{name} has an older guesswho, which cannot turn their hints off.")
        return name

    async def _serve(self, connection: Connection, name: str) -> None:
        """Seat an admitted guest, send them the game, and handle their messages until they
        leave.
        """
        self._admission.remove_waiting(connection)
        setup = self.game.setup
        if not self._knows_guest:
            setup = replace(setup, players=(setup.players[HOST], Player(name, is_remote=True)))
        self._guest, self._knows_guest, self.is_waiting_for_guest, self.connection_problem = (
            connection,
            True,
            False,
            "",
        )
        try:
            connection.send("welcome", protocol.setup_to_data(setup))
            self._record(replace(self.game, setup=setup))
            while True:
                kind, message = await connection.receive(protocol.SECONDS_OF_SILENCE)
                self._guest_activity.set()
                try:
                    self._handle_message(connection, kind, message)
                except ValueError as error:
                    connection.send("illegal", {"reason": str(error)[:_MAX_REASON_LENGTH]})
        finally:
            self._guest = None
            self.connection_problem = (
                f"{setup.role(GUEST)} is away, and can join again with the same command."
            )
            self._guest_activity.set()
            self._changed()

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
