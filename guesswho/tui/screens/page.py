"""The base class of every full screen in the terminal interface."""

from contextlib import ExitStack
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from guesswho.tui.screens.help import HelpScreen
from guesswho.tui.worker import BackgroundWorker, WorkDone

_MIN_SIZE = (80, 24)
_MAX_WARNINGS = 2
_MAX_SECONDS_HELD = 0.05
# Each page lists these at the end of its own bindings, so that they come last in its key bar.
HELP_AND_LEAVE = (
    Binding("question_mark", "help", "Help"),
    Binding("f1", "help", "Help, also while typing", show=False),
    Binding("q", "leave", "Quit"),
)


def is_too_small(size: Size) -> bool:
    """Return whether a terminal of this size is smaller than the 80 by 24 that the screens need."""
    return size.width < _MIN_SIZE[0] or size.height < _MIN_SIZE[1]


class Page(Screen[None]):
    """A full screen with help, a quit key, a background worker, and a notice if the window is
    small.

    A subclass sets `HELP`, and yields its widgets from `compose_page`. Anything else that screens
    share is a widget or a helper that they own, such as `CardTable` or `QuestionBox`.
    """

    HELP: ClassVar[str]  # The help text for this screen, as trusted markup.
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    # By default a change of focus repaints the whole screen, including every card. That is not
    # needed, since the widgets that lose and gain the focus repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.worker = BackgroundWorker(self)
        self._held_frame = ExitStack()

    def compose(self) -> ComposeResult:
        yield from self.compose_page()
        yield Static(id="too-small")

    def compose_page(self) -> ComposeResult:
        """Yield the screen's own widgets. Every subclass implements this in place of `compose`."""
        raise NotImplementedError

    def on_resize(self, event: events.Resize) -> None:
        """Cover the screen with a notice for as long as the window is too small for it."""
        width, height = event.size
        notice = self.query_one("#too-small", Static)
        notice.display = is_too_small(event.size)
        notice.update(
            f"The window is too small: {width} × {height}.\n"
            f"Make it at least {_MIN_SIZE[0]} × {_MIN_SIZE[1]}. Nothing is lost."
        )

    def on_work_done(self, message: WorkDone) -> None:
        """Run the callback of a background job that has finished."""
        message.deliver()

    def on_unmount(self) -> None:
        self.worker.close()
        self._held_frame.close()

    def hold_frame(self) -> None:
        """Stop painting for a moment, so that changes which follow quickly cost only one frame."""
        self._held_frame.enter_context(self.app.batch_update())
        self._held_frame.callback(self.set_timer(_MAX_SECONDS_HELD, self.release_frame).stop)

    def release_frame(self) -> None:
        """Resume painting the screen after `hold_frame`, without waiting for its time limit."""
        self._held_frame.close()
        self.check_idle()

    def warn(self, *problems: object) -> None:
        """Show the first few problems in a notification, which replaces any earlier one."""
        if problems:
            lines = list(map(str, problems[:_MAX_WARNINGS]))
            if omitted := len(problems) - len(lines):
                lines.append(f"And {omitted:,} more.")
            self.app.clear_notifications()
            self.app.notify("\n".join(lines), severity="warning", timeout=15, markup=False)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.HELP))

    def action_leave(self) -> None:
        """Return to the previous screen, or quit the program if this is the first."""
        self.worker.cancel_all()
        # The bottom of the stack is Textual's own blank screen, so the first page has index 1.
        if self.app.screen_stack.index(self) > 1:
            self.app.pop_screen()
        else:
            self.app.exit()
