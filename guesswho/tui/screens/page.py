"""What every screen has: help, a way out, a thinker, and a notice when it is too small."""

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

SMALLEST = (80, 24)
_MOST_WARNINGS = 2
_MAX_SECONDS_HELD = 0.05
# Each page lists these itself, so that they come last in its footer.
HELP_AND_LEAVE = (
    Binding("question_mark", "help", "Help"),
    Binding("f1", "help", "Help, also while typing", show=False),
    Binding("q", "leave", "Quit"),
)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST[0] or size.height < SMALLEST[1]


class Page(Screen[None]):
    HELP: ClassVar[str]  # markup of our own
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    # By default a change of focus repaints the whole screen, including every card. That is not
    # needed, since the widgets that lose and gain the focus repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.thinker = BackgroundWorker(self)
        self._held_frame = ExitStack()

    def compose(self) -> ComposeResult:
        yield from self.compose_page()
        yield Static(id="too-small")

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        notice = self.query_one("#too-small", Static)
        notice.display = is_too_small(event.size)
        notice.update(
            f"The window is too small: {width} × {height}.\n"
            f"Make it at least {SMALLEST[0]} × {SMALLEST[1]}. Nothing is lost."
        )

    def on_work_done(self, thought: WorkDone) -> None:
        thought.deliver()

    def on_unmount(self) -> None:
        self.thinker.close()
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
        """Show the first few, in place of any earlier warning."""
        if problems:
            lines = list(map(str, problems[:_MOST_WARNINGS]))
            lines += [f"And {rest:,} more."] if (rest := len(problems) - len(lines)) else []
            self.app.clear_notifications()
            self.app.notify("\n".join(lines), severity="warning", timeout=15, markup=False)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.HELP))

    def action_leave(self) -> None:
        self.thinker.forget()
        if self.app.screen_stack.index(self) > 1:  # under the first page is Textual's blank screen
            self.app.pop_screen()
        else:
            self.app.exit()
