"""The application: a theme, a stylesheet, and the first screen."""

import asyncio
import gc
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from guesswho.tables.layout import weighty
from guesswho.tui.palette import THEME
from guesswho.tui.screens.page import Page, is_too_small

_WAYS_OUT = ("q", "ctrl+c", "ctrl+q")
_MOST_SECONDS_A_KEY = 1
_QUIET_TURNS = 8  # of the event loop, since a message is in no queue while it is handled


class GuessWhoApp(App[None]):
    TITLE = "guesswho"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (120, "-wide"), (160, "-vast")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall"), (48, "-towering")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", "Quit", show=False, priority=True)
    ]

    def __init__(self, first_page: Callable[[], Page], warnings: Sequence[str] = ()) -> None:
        super().__init__()
        self._first_page, self._warnings = first_page, weighty(warnings)
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._due: set[events.Event] = set()
        self.register_theme(THEME)
        self.theme = THEME.name

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            key = event.key if isinstance(event, events.Key) else None
            if key != "ctrl+c" and event not in self._due:
                self._typed.put_nowait(event)
                return
            self._due.discard(event)
            if key not in _WAYS_OUT and is_too_small(self.size):
                return  # no key makes a move that cannot be seen
        await super().on_event(event)

    async def _hand_out_keys(self) -> None:
        """Keys that come in a burst act as they would if typed slowly.

        Textual sends each to the focused widget at once, before the one ahead of it has had the
        chance to move the focus or to open another screen.
        """
        while True:
            deadline = monotonic() + _MOST_SECONDS_A_KEY
            for _ in range(_QUIET_TURNS):
                await asyncio.sleep(0)
                while self._is_busy() and monotonic() < deadline:
                    await asyncio.sleep(0)
            self._due.add(event := await self._typed.get())
            self.post_message(event)

    def _is_busy(self) -> bool:
        if not self.screen_stack:
            return False
        screen = self.screen
        focused = (screen.focused or screen).ancestors_with_self
        return not screen.is_mounted or any(node.message_queue_size for node in focused)

    def on_load(self) -> None:
        """Leave properly when told to end, or the terminal would stay raw."""
        if not self.is_headless:
            with suppress(NotImplementedError):  # on Windows
                end = partial(self.exit, return_code=128 + signal.SIGTERM)
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, end)

    def on_mount(self) -> None:
        self.push_screen(page := self._first_page())
        page.warn(*self._warnings)
        self.run_worker(self._hand_out_keys())


def open_screen(
    first_page: Callable[[], Page],
    loop: asyncio.AbstractEventLoop | None = None,
    warnings: Sequence[str] = (),
) -> None:
    """`warnings` were printed already, but the screen hides what the terminal held."""
    app = GuessWhoApp(first_page, warnings)
    gc.freeze()  # a full collection of all that is imported would stall a frame
    app.run(loop=loop)
    if app.return_code:
        raise SystemExit(app.return_code)
