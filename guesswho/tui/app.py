"""The application: a theme, a stylesheet, and the first screen."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from guesswho.tui.palette import THEME
from guesswho.tui.screens.page import Page, is_too_small

_WAYS_OUT = ("q", "ctrl+c", "ctrl+q")


class GuessWhoApp(App[None]):
    TITLE = "guesswho"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (120, "-wide"), (160, "-vast")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall"), (48, "-towering")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", "Quit", show=False, priority=True)
    ]

    def __init__(self, first_page: Callable[[], Page]) -> None:
        super().__init__()
        self._first_page = first_page
        self.register_theme(THEME)
        self.theme = THEME.name

    async def on_event(self, event: events.Event) -> None:
        """While the window is too small to show a move, no key makes one."""
        is_unseen = isinstance(event, events.Key) and event.key not in _WAYS_OUT
        if not (is_unseen and is_too_small(self.size)):
            await super().on_event(event)

    def on_load(self) -> None:
        """Leave properly when told to end, or the terminal would stay raw."""
        if not self.is_headless:
            with suppress(NotImplementedError):  # on Windows
                end = partial(self.exit, return_code=128 + signal.SIGTERM)
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, end)

    def on_mount(self) -> None:
        self.push_screen(self._first_page())


def open_screen(
    first_page: Callable[[], Page], loop: asyncio.AbstractEventLoop | None = None
) -> None:
    app = GuessWhoApp(first_page)
    app.run(loop=loop)
    if app.return_code:
        raise SystemExit(app.return_code)
