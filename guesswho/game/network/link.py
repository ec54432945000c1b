"""A connection that carries messages: one JSON object a line, each with a version and a type."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from guesswho.errors import FileError, GuessWhoError
from guesswho.stored import Format, field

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
