"""Protection against double clicks, for every screen.

A double click is two clicks. If the first changes the screen, the second lands on whatever has
appeared under the pointer, and may play a move or reveal a card. The app therefore drops the second
click, unless it is on a widget that uses double clicks and the first click left the screen alone.
"""

from typing import Any, NamedTuple

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.widget import Widget

from guesswho.tui.widgets.controls import Buttons

# A widget that gives double clicks a meaning of their own has this CSS class.
DOUBLE_CLICKABLE = "double-clickable"
_MAX_CELLS_MOVED = 1  # The pointer often slides a little between the two clicks.
# A child's double click can take this long. Nobody reads a new question and answers it so quickly.
_MAX_SECONDS_OF_SLOW_DOUBLE_CLICK = 0.9


class _Target(NamedTuple):
    """The widget under a mouse click, with its scroll position and the actions then enabled.

    Comparing two of these shows whether a second click would mean the same as the first.
    """

    widget: Widget
    scroll_offset: Offset
    enabled_actions: frozenset[str]  # These change when the screen moves to another phase.


class RepeatedClickFilter:
    """Decides which presses and releases of a mouse button reach the screen."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._target: _Target | None = None  # What the first click of the series landed on.
        self._position, self._time = Offset(), float("-inf")
        self._count = 0  # How many clicks the series has had.
        self._is_dropping = False

    @property
    def clicked_widget(self) -> Widget | None:
        """The widget that the latest series of clicks began on."""
        return self._target.widget if self._target else None

    def accepts(self, event: events.MouseDown | events.MouseUp) -> bool:
        """Return whether a mouse button event should be delivered. Call it once for each event."""
        if isinstance(event, events.MouseDown):
            self._is_dropping = not self._accepts_press(event)
        if not self._is_dropping or not self._is_unchanged(event):
            # A series on an unchanged screen is timed from its last accepted click, so that steady
            # clicking on one button goes on working. On a changed screen it needs a pause.
            self._time = event.time
        return not self._is_dropping

    def _accepts_press(self, event: events.MouseDown) -> bool:
        moved = event.screen_offset - self._position
        is_repeat = (
            event.time - self._time <= self._seconds_to_repeat(event)
            and max(abs(moved.x), abs(moved.y)) <= _MAX_CELLS_MOVED
        )
        if not is_repeat or not (widget := self.clicked_widget):
            self._target, self._position = self._target_of(event), event.screen_offset
            self._count = 1
            return True
        self._count += 1
        if not widget.has_class(DOUBLE_CLICKABLE) or not self._is_unchanged(event):
            return False
        return self._count == 2 or bool(moved)  # A click on the next row of a list is no repeat.

    def _seconds_to_repeat(self, event: events.MouseDown) -> float:
        """Return how soon a click must follow the last one to count as part of a double click.

        The limit is longer on a button or a changed screen, where a second click could do harm.
        """
        is_on_button = isinstance(self.clicked_widget, Buttons)
        if self._count == 1 and (is_on_button or not self._is_unchanged(event)):
            return _MAX_SECONDS_OF_SLOW_DOUBLE_CLICK
        return self._app.CLICK_CHAIN_TIME_THRESHOLD

    def _is_unchanged(self, event: events.MouseEvent) -> bool:
        return self._target_of(event) == self._target

    def _target_of(self, event: events.MouseEvent) -> _Target | None:
        screen = self._app.screen
        try:
            widget, _ = screen.get_widget_at(*event.screen_offset)
        except NoWidget:
            return None
        actions = {binding.action for _, binding in screen._bindings}
        enabled = (action for action in actions if self._app._check_action_state(action, screen))
        return _Target(widget, widget.scroll_offset, frozenset(enabled))
