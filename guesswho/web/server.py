"""The web server through which a guest plays a hosted game in a browser.

Every address starts with the join code, as in `/CODE/` for the page, `/CODE/cards/3` for a picture
and `/CODE/socket` for the WebSocket. Fetching them changes nothing, so a chat app's preview of the
link cannot take the seat. Only a `hello` on the WebSocket does that.

The page sends JSON objects whose `type` is one of these:

- `hello` comes first, with the browser's random `device` token and, to take the seat, a `name`.
- `action` holds a button's message, an `id` to acknowledge, and the `moment` (see `session.py`).
- `preview` holds the `text` of a partly typed question.
- `ping` is answered with `pong`, so that the page notices a dead connection.

The server replies to `hello` with `lobby` or `taken` and closes the socket, or else with `game`,
which it sends again after every change. It also sends `done`, `preview` and `replaced`. The page
and the server always come from the same release, so these messages have no version.
"""

import asyncio
import hmac
import json
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from time import monotonic
from typing import cast

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from guesswho.errors import GuessWhoError, QuestionError
from guesswho.game.network.admission import SECONDS_TO_SAY_HELLO
from guesswho.game.network.host import BaseHost
from guesswho.game.network.invitation import browser_links
from guesswho.game.network.protocol import HOST
from guesswho.game.state import GameState, Hosting, checked_name
from guesswho.stored import field, require
from guesswho.web import display
from guesswho.web.display import BrowserCards, Json
from guesswho.web.session import GuestSession

MAX_MESSAGE_BYTES = 16_000
# An address may send a burst of requests, such as a page of pictures, and then a steady stream.
REQUEST_BURST, REQUESTS_PER_SECOND = 400, 40
MESSAGE_BURST, MESSAGES_PER_SECOND = 60, 20
_SECONDS_BETWEEN_HEARTBEATS = 6.0
_SECONDS_TO_KEEP_ALIVE = 15.0
_SECONDS_TO_CLOSE = 0.2
_MIN_DEVICE_TOKEN_LENGTH = 16
_MAX_CACHED_PICTURES = 500
_MAX_REMARK_LENGTH = 300

_STATIC_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
    "icon.svg": ("icon.svg", "image/svg+xml"),
}
_WRONG_LINK = "This link does not lead to a game. Scan the QR code on your friend's screen again."

# aiohttp logs malformed requests, which would be printed over the host's screen.
_LOGGER = logging.getLogger(__name__)
_LOGGER.addHandler(logging.NullHandler())


class _TokenBucket:
    """A rate limit that allows a burst of events, and after that a steady number each second."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._counted_at = float(burst), monotonic()

    def allows(self) -> bool:
        """Return whether one more event is within the limit, and count it if so."""
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class _NewConnection(asyncio.Protocol):
    """Counts a new TCP connection against the limit on waiting ones, then hands it to aiohttp.

    aiohttp would otherwise keep any number of silent connections open.
    """

    def __init__(
        self,
        new_handler: Callable[[], asyncio.Protocol],
        on_open: Callable[[asyncio.Transport], None],
    ) -> None:
        self._new_handler, self._on_open = new_handler, on_open

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.set_protocol(handler := self._new_handler())
        handler.connection_made(transport)
        self._on_open(cast("asyncio.Transport", transport))


class BrowserHost(BaseHost):
    """A host whose guest plays in a web browser, through a server on the host's event loop.

    The guest's place in the game, called the seat, belongs to one device, even while that device is
    away. Another device can take it only while the host is inviting: at the start, after resuming,
    or after `offer_seat`.
    """

    def __init__(self, game: GameState, hosting: Hosting, path: Path | None = None) -> None:
        super().__init__(game, hosting._replace(in_browser=True), path)
        self.invitations = browser_links(self.hosting)
        self._deck = BrowserCards(game.setup.board)
        self._picture = lru_cache(_MAX_CACHED_PICTURES)(self._deck.picture)
        self._picture_lock = asyncio.Lock()  # Photos are opened one at a time, to bound memory.
        self._request_limits: dict[str, _TokenBucket] = defaultdict(
            lambda: _TokenBucket(REQUEST_BURST, REQUESTS_PER_SECOND)
        )
        self._message_limit = _TokenBucket(MESSAGE_BURST, MESSAGES_PER_SECOND)
        self._deadlines: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}
        self._session: GuestSession | None = None
        self._device = b""  # The token of the device that has the seat.
        self._is_seat_offered = True
        self._page: web.WebSocketResponse | None = None  # The guest's socket, while it is open.
        self._page_is_stale = asyncio.Event()
        self._farewells: set[asyncio.Task[None]] = set()

    def offer_seat(self, is_offered: bool) -> None:
        self._is_seat_offered = is_offered and not self._page

    async def run_connection(self) -> None:
        """Serve the page and its WebSocket until cancelled."""
        app = web.Application(middlewares=[self._admit], client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/{code}", self._add_slash)
        app.router.add_get("/{code}/socket", self._serve_socket)
        app.router.add_get("/{code}/cards/{card:[0-9]{1,7}}", self._serve_picture)
        app.router.add_get("/{code}/{file:[a-z.]*}", self._serve_file)
        app.on_response_prepare.append(_add_security_headers)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_LOGGER,
            keepalive_timeout=_SECONDS_TO_KEEP_ALIVE,
            shutdown_timeout=_SECONDS_TO_CLOSE,
            auto_decompress=False,
        )
        await runner.setup()
        new_handler = runner.server
        assert new_handler
        server = await asyncio.get_running_loop().create_server(
            lambda: _NewConnection(new_handler, self._await_code), sock=self._socket
        )
        try:
            await asyncio.Future()
        finally:
            server.close()
            for connection in new_handler.connections:
                if connection.transport:
                    connection.transport.abort()
            if self._session:
                self._session.close()
            await runner.cleanup()

    def _changed(self) -> None:
        """After a change in the game, refresh the guest's controller and then the host's screen."""
        if self._session:
            self._session.controller.refresh()
        super()._changed()

    # Admission

    def _await_code(self, transport: asyncio.Transport) -> None:
        """Close a new connection soon, unless it brings a request with the invitation's code."""

        def drop() -> None:
            self._stop_awaiting_code(transport)
            transport.abort()

        address, *_ = transport.get_extra_info("peername") or [""]
        loop = asyncio.get_running_loop()
        self._deadlines[transport] = loop.call_later(SECONDS_TO_SAY_HELLO, drop)
        self._admission.add_waiting(transport, address, drop)

    def _stop_awaiting_code(self, transport: asyncio.BaseTransport | None) -> None:
        self._admission.remove_waiting(transport)
        if transport and (deadline := self._deadlines.pop(transport, None)):
            deadline.cancel()

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Pass a request on only if it has the join code, and is within the rate limit."""
        address, code = request.remote or "", request.match_info.get("code")
        # Browsers ask for icons unprompted, which must not count as trying a wrong code.
        is_icon = request.path.startswith(("/favicon.", "/apple-touch-icon"))
        if code is None or is_icon or not await self._admission.admits(code, address):
            refusal = web.Response(status=404, text=_WRONG_LINK)
            refusal.force_close()
            return refusal
        if not self._request_limits[address].allows():
            refusal = web.Response(status=429, text="Too many requests. Try again in a moment.")
            refusal.force_close()
            return refusal
        self._stop_awaiting_code(request.transport)
        return await handler(request)

    # Files

    async def _add_slash(self, request: web.Request) -> web.Response:
        """Redirect a link that was typed without its last slash, which relative addresses need."""
        raise web.HTTPFound(f"{request.rel_url.raw_path}/")

    async def _serve_file(self, request: web.Request) -> web.Response:
        if request.match_info["file"] not in _STATIC_FILES:
            raise web.HTTPNotFound
        name, media_type = _STATIC_FILES[request.match_info["file"]]
        text = (files("guesswho.web") / "static" / name).read_text(encoding="utf-8")
        return web.Response(text=text, content_type=media_type)

    async def _serve_picture(self, request: web.Request) -> web.Response:
        """Serve a card's picture by the card's number, so that no request can name a file."""
        if (card := int(request.match_info["card"])) >= len(self._deck.board):
            raise web.HTTPNotFound
        async with self._picture_lock:
            picture = await asyncio.to_thread(self._picture, card)
        if not picture:
            raise web.HTTPNotFound
        return web.Response(body=picture[0], content_type=picture[1])

    # The WebSocket

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Greet a browser and, if it may play as the guest, serve it until it leaves."""
        # A browser lets any website open a WebSocket to us, but says truthfully which one did.
        if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
            raise web.HTTPForbidden(text="Only the game's own page may connect.")
        page = web.WebSocketResponse(
            timeout=_SECONDS_TO_CLOSE,
            heartbeat=_SECONDS_BETWEEN_HEARTBEATS,
            max_msg_size=MAX_MESSAGE_BYTES,
            compress=False,
        )
        await page.prepare(request)
        with suppress(OSError, ValueError):  # The page has gone, or is not our page.
            async with asyncio.timeout(SECONDS_TO_SAY_HELLO):
                hello = await _receive(page)
            if refusal := self._take_seat(page, hello):
                await page.send_json(refusal)
            else:
                await self._serve_guest(page)
        await page.close()
        return page

    def _take_seat(self, page: web.WebSocketResponse, hello: Json) -> Json | None:
        """Let a browser play as the guest and return None, or return a reply that refuses it."""
        device, name = field(hello, "device", str).encode(), hello.get("name")
        require(len(device) >= _MIN_DEVICE_TOKEN_LENGTH, "the device's token is too short")
        if not hmac.compare_digest(device, self._device):
            if not self._is_seat_offered:
                return {"type": "taken", "host": self.setup.role(HOST)}
            if name is None:
                return display.lobby(self.setup)
        try:
            name = "Guest" if name is None else checked_name(field(hello, "name", str))
        except GuessWhoError as error:
            return display.lobby(self.setup, str(error))
        if self._page:  # The same device has reconnected, or has opened a second tab.
            farewell = asyncio.create_task(_dismiss(self._page))
            self._farewells.add(farewell)
            farewell.add_done_callback(self._farewells.discard)
        self._page, self._device, self._is_seat_offered = page, device, False
        self._page_is_stale = asyncio.Event()
        self._seat_guest(name)
        self._session = self._session or GuestSession(self, self._deck, self._mark_page_stale)
        self._mark_page_stale()
        self._changed()
        return None

    def _mark_page_stale(self) -> None:
        self._page_is_stale.set()

    async def _serve_guest(self, page: web.WebSocketResponse) -> None:
        """Keep the guest's browser up to date and answer its messages, until it leaves."""
        session = self._session
        assert session
        updates = asyncio.create_task(_send_updates(page, session, self._page_is_stale))
        try:
            while True:
                message = await _receive(page)
                await asyncio.sleep(0)  # Yield, so that many messages cannot freeze the screen.
                while not self._message_limit.allows():
                    await asyncio.sleep(1 / MESSAGES_PER_SECOND)
                if page is not self._page:
                    return
                reply = _reply_to(message, session)
                await asyncio.sleep(0)  # The changed game goes out before the acknowledgement.
                await page.send_json(reply)
        finally:
            updates.cancel()
            if page is self._page:
                self._page = None
                self._report_guest_away("The game carries on when they open the page again.")


async def _receive(page: web.WebSocketResponse) -> Json:
    """Return a browser's next message. Raise `OSError` if it has gone, or `ValueError` on junk."""
    frame = await page.receive()
    if frame.type is not WSMsgType.TEXT:
        raise ConnectionResetError
    try:
        message: Json = json.loads(frame.data)
    except RecursionError:
        raise ValueError("the message is nested too deeply") from None
    field(message, "type", str)
    return message


def _reply_to(message: Json, session: GuestSession) -> Json:
    """Act on a message from the guest's browser, and return the reply."""
    match message["type"]:
        case "ping":
            return {"type": "pong"}
        case "preview":
            return session.preview(field(message, "text", str))
    reply = {"type": "done", "id": field(message, "id", str)}
    try:
        return reply | {"remark": session.act(message), "refused": False}
    except ValueError as error:
        # The page lists the nearest questions as buttons, so the remark need not.
        remark = error.problem if isinstance(error, QuestionError) else str(error)
        return reply | {"remark": remark[:_MAX_REMARK_LENGTH], "refused": True}


async def _send_updates(
    page: web.WebSocketResponse, session: GuestSession, is_stale: asyncio.Event
) -> None:
    """Send a browser the whole game whenever it changes. A slow one skips to the latest state."""
    with suppress(OSError):
        while await is_stale.wait():
            is_stale.clear()
            await page.send_json(session.describe())


async def _dismiss(page: web.WebSocketResponse) -> None:
    """Tell a browser tab that a newer one has taken over as the guest, and close its socket."""
    with suppress(OSError):
        await page.send_json({"type": "replaced"})
    await page.close()


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Forbid the browser to load anything from elsewhere, to pass the link on, or to frame us."""
    response.headers.update(
        {
            "Content-Security-Policy": (
                # Older versions of Safari do not count a WebSocket as 'self'.
                "default-src 'self'; connect-src 'self' ws:; base-uri 'none'; "
                "form-action 'none'; frame-ancestors 'none'"
            ),
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
            "Server": "guesswho",
        }
    )
