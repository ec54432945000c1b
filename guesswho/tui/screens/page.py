"""The base class of every full screen in the terminal interface."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import ClassVar, Protocol

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from guesswho.tui.keys import is_text_key
from guesswho.tui.screens.help import HelpScreen
from guesswho.tui.widgets.controls import Button, ChoiceDialog
from guesswho.tui.worker import BackgroundWorker, WorkDone

_MIN_SIZE = (80, 24)
_MAX_WARNINGS = 2
_MAX_SECONDS_HELD = 0.05
_MAX_LAYOUTS_PER_FRAME = 4
_LOOP_TURNS_TO_SETTLE = 12  # Widgets react to a layout within this many turns of the event loop.


class TextReader(Protocol):
    """A widget that takes whatever is typed on a screen, wherever the focus is."""

    async def intercept(self, event: events.Event) -> bool:
        """See a key, paste or click before the widgets do, and return whether it is used up."""
        ...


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
    # Commands that have no key. They are in the More menu, and the `key` of each can be typed.
    MORE_COMMANDS: ClassVar[tuple[Button, ...]] = ()
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    # By default a change of focus repaints the whole screen, including every card. That is not
    # needed, since the widgets that lose and gain the focus repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.worker = BackgroundWorker(self)
        self.text_reader: TextReader | None = None  # While it is set, no letter is a shortcut.
        self.first_reader: TextReader | None = None  # It finishes a word that is being typed.
        self._held_frame = ExitStack()
        self._painting: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield from self.compose_page()
        yield Static(id="too-small")

    def compose_page(self) -> ComposeResult:
        """Yield the screen's own widgets. Every subclass implements this in place of `compose`."""
        raise NotImplementedError

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The key bindings that work at present.

        While a widget is collecting typed text, keys such as letters are left out, so that they
        type and do not act as shortcuts.
        """
        bindings = super().active_bindings
        if not self.text_reader:
            return bindings
        return {key: binding for key, binding in bindings.items() if not is_text_key(key)}

    async def intercept(self, event: events.Event) -> bool:
        """Offer a key, paste or click to the widgets that collect typing without having the focus.

        Return True if one of them handled it, in which case no other widget should receive it.
        """
        if self.first_reader and await self.first_reader.intercept(event):
            return True
        return self.text_reader is not None and await self.text_reader.intercept(event)

    @property
    def commands(self) -> list[Button]:
        """The commands that can be typed: the function and control keys, and `MORE_COMMANDS`."""
        with_keys = [
            Button(binding.description.lower(), binding.description, binding.action)
            for key, binding in self._bindings
            if key in ("ctrl+q", "ctrl+s") or re.fullmatch(r"f\d+", key)
        ]
        return [*with_keys, *self.MORE_COMMANDS]

    def typed_command(self, text: str) -> Button | None:
        """Return the screen's action that a typed word such as "hint" or "undo" names, or None.

        The action is returned as a `Button`, even if it is disabled at present.
        """
        word = " ".join(text.lower().split()).strip("/?!.")
        named = [command for command in self.commands if command.key == word]
        return next(filter(self._is_enabled, named), named[0] if named else None)

    def _is_enabled(self, command: Button) -> bool:
        return bool(self.app._check_action_state(command.action, self))

    async def run_command(self, command: Button) -> None:
        """Run a typed command, or say that it cannot be used at present."""
        if not await self.app.run_action(command.action, self):
            self.warn(f"You cannot use “{command.key}” just now.", seconds=4)

    def offer_choices(self, title: str, choices: Sequence[Button]) -> None:
        """Open a dialog that lists some of the screen's actions, and run the one that is chosen."""

        async def run(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.app.push_screen(ChoiceDialog(title, choices), run)

    def action_more(self) -> None:
        self.offer_choices("More", list(filter(self._is_enabled, self.MORE_COMMANDS)))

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
        """Pass the result of finished background work to the function that is waiting for it."""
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

    def _compositor_refresh(self) -> None:
        """Paint the screen once its layout has settled. This overrides Textual's own method.

        One layout often leads to another, as when a list gains a scroll bar. Textual paints after
        each of them, which would make one key press cost three frames.
        """
        if not self._painting:
            self._painting = asyncio.create_task(self._paint_when_settled())
            self._painting.add_done_callback(self._report_painting_error)

    def _report_painting_error(self, painting: asyncio.Task[None]) -> None:
        if not painting.cancelled() and painting.exception():
            self.call_later(painting.result)  # This raises the error where Textual reports it.

    async def _paint_when_settled(self) -> None:
        for _ in range(_MAX_LAYOUTS_PER_FRAME):
            for _ in range(_LOOP_TURNS_TO_SETTLE):
                await asyncio.sleep(0)
            if not (self.is_running and self.is_current):
                break
            is_settled = not (self._layout_required or self._scroll_required or self._callbacks)
            self._on_timer_update()
            if is_settled:
                break
        self._painting = None
        if self.app._batch_count:
            self.refresh()  # A frame that was painted now would be discarded.
        elif self.is_running and self.is_current:
            self._compositor.update_widgets(self._dirty_widgets)
            super()._compositor_refresh()

    def warn(self, *problems: object, seconds: float = 15) -> None:
        """Show the first few problems in a notification, which replaces any earlier one."""
        if problems:
            lines = list(map(str, problems[:_MAX_WARNINGS]))
            if omitted := len(problems) - len(lines):
                lines.append(f"And {omitted:,} more.")
            self.app.clear_notifications()
            self.app.notify("\n".join(lines), severity="warning", timeout=seconds, markup=False)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.HELP))

    def confirm_leaving(self) -> None:
        """Ask before leaving a screen whose game is not saved anywhere."""
        leave = Button("", "Leave (the answers so far are not saved)", "leave")
        self.offer_choices("Leave this game?", [Button("", "Keep playing", ""), leave])

    def may_quit(self) -> bool:
        """Return whether the program may quit now. A screen with unsaved work asks the user."""
        return True

    def action_leave(self) -> None:
        """Return to the previous screen, or quit the program if this is the first."""
        self.worker.cancel_all()
        # The bottom of the stack is Textual's own blank screen, so the first page has index 1.
        if self.app.screen_stack.index(self) > 1:
            self.app.pop_screen()
        else:
            self.app.exit()
