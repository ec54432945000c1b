"""The Textual application, which sets the theme, opens the first screen and paces the input."""

import asyncio
import gc
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from guesswho.tables.layout import significant_warnings
from guesswho.tui.clicks import RepeatedClickFilter
from guesswho.tui.palette import THEME
from guesswho.tui.screens.page import Page, is_too_small

if TYPE_CHECKING:
    from guesswho.tui.screens.play import PlayScreen

_QUIT_KEYS = ("ctrl+c", "ctrl+q")
_PACED_EVENTS = (events.Key, events.Paste, events.MouseDown, events.MouseUp)
_MAX_SECONDS_PER_KEY = 1  # The longest that a key waits for the one before it to be handled.
# A message is in no queue while it is being handled, so the queues must be found empty on this
# many turns of the event loop before the screen counts as idle.
_IDLE_LOOP_TURNS = 8
# The command line collects garbage rarely, so as to start quickly. Each of those collections is
# long enough to stall a frame, so the screens collect new objects in small batches instead. The
# last figure keeps full collections, which are the longest, as rare as on the command line.
_GARBAGE_THRESHOLDS = (2_000, 5, 500)


class GuessWhoApp(App[None]):
    """The Textual application that holds every screen of the program.

    `first_page` builds the screen to open, and `warnings` are shown on it as notifications.
    """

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
        self._first_page, self._warnings = first_page, significant_warnings(warnings)
        self._waiting_input: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released_input: set[events.Event] = set()
        self._clicks = RepeatedClickFilter(self)
        self._earlier_thresholds = gc.get_threshold()
        self.register_theme(THEME)
        self.theme = THEME.name

    async def on_event(self, event: events.Event) -> None:
        """Queue each key, paste or click until the screen is ready, and pass other events on.

        The keys that quit skip the queue.
        """
        is_quit = isinstance(event, events.Key) and event.key in _QUIT_KEYS
        if isinstance(event, _PACED_EVENTS) and not event.is_forwarded and not is_quit:
            if event not in self._released_input:
                self._waiting_input.put_nowait(event)
                return
            self._released_input.discard(event)
            if not await self._should_deliver(event):
                return
        await super().on_event(event)

    async def _should_deliver(self, event: events.Event) -> bool:
        """Return whether a key, paste or click should go on to the widgets and key bindings."""
        if isinstance(event, events.MouseDown | events.MouseUp):
            if not self._clicks.accepts(event):
                return False
        elif is_too_small(self.size):
            return False  # A key must not make a move that the player cannot see.
        return not (isinstance(self.screen, Page) and await self.screen.intercept(event))

    async def _dispatch_input(self) -> None:
        """Release queued keys and clicks one at a time, so that a burst acts as if it came slowly.

        By default Textual sends each key to the focused widget at once, before the previous key has
        had a chance to move the focus or to open another screen.
        """
        while True:
            deadline = monotonic() + _MAX_SECONDS_PER_KEY
            for _ in range(_IDLE_LOOP_TURNS):
                await asyncio.sleep(0)
                while self._is_busy() and monotonic() < deadline:
                    await asyncio.sleep(0)
            self._released_input.add(event := await self._waiting_input.get())
            self.post_message(event)

    def _is_busy(self) -> bool:
        """Return whether the screen is still mounting, or the last input is still being handled.

        An input is handled by the focused or the clicked widget, and then by their parents.
        """
        if not self.screen_stack:
            return False
        screen = self.screen
        nodes = (screen.focused or screen).ancestors_with_self
        if (clicked := self._clicks.clicked_widget) and clicked.is_running:
            nodes += clicked.ancestors_with_self
        return not screen.is_mounted or any(node.message_queue_size for node in nodes)

    async def action_quit(self) -> None:
        """Quit, unless an open screen first has to ask about unsaved work."""
        if all(screen.may_quit() for screen in self.screen_stack if isinstance(screen, Page)):
            self.exit()

    def on_load(self) -> None:
        """Arrange to exit cleanly on SIGTERM, which would otherwise leave the terminal in raw
        mode.
        """
        if not self.is_headless:
            with suppress(NotImplementedError):  # Windows has no such signal handlers.
                end = partial(self.exit, return_code=128 + signal.SIGTERM)
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, end)

    def on_mount(self) -> None:
        self.push_screen(page := self._first_page())
        page.warn(*self._warnings)
        self.run_worker(self._dispatch_input())

    def on_ready(self) -> None:
        """Keep garbage collections short, once the first frame has been painted."""
        gc.set_threshold(*_GARBAGE_THRESHOLDS)

    def on_unmount(self) -> None:
        gc.set_threshold(*self._earlier_thresholds)

    def on_play_screen_review_requested(self, request: "PlayScreen.ReviewRequested") -> None:
        """Open the review of the game that has just ended on the play screen."""
        # Importing this here keeps it off the start-up path of every command that has a screen.
        from guesswho.tui.screens.review import ReviewScreen

        self.push_screen(ReviewScreen(request.game, request.text_cards))


def open_screen(
    first_page: Callable[[], Page],
    loop: asyncio.AbstractEventLoop | None = None,
    warnings: Sequence[str] = (),
) -> None:
    """Run the terminal interface, starting on the screen that `first_page` builds, until it is
    closed.

    `warnings` have already been printed, but are shown again because the interface covers the
    terminal. Pass `loop` to run on an event loop that already has a network connection.
    """
    app = GuessWhoApp(first_page, warnings)
    gc.freeze()  # A full garbage collection of the imported modules would stall a frame.
    app.run(loop=loop)
    if app.return_code:
        raise SystemExit(app.return_code)
