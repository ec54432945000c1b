"""Small controls that most screens use: buttons, a prompt, a dialog of choices and the key bar."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from guesswho.tui.palette import GOLD
from guesswho.tui.widgets.lists import PagedList


class Button(NamedTuple):
    """The description of one button: the key shown on it, its label, and the action it runs."""

    key: str
    label: str
    action: str  # This is a Textual action string, such as "answer(True)".


class Buttons(Static):
    """A row of clickable buttons, drawn as one line of text.

    A click runs the button's action on the `target` widget, which by default is the screen.
    """

    DEFAULT_CSS = """
    Buttons {
        height: 1;
        link-color: $background;
        link-background: $primary;
        link-style: bold;
        link-color-hover: $background;
        link-background-hover: $accent;
        link-style-hover: bold;
    }
    """

    def __init__(self, replies: Sequence[Button] = (), target: Widget | None = None) -> None:
        super().__init__()
        self.replies = replies
        self._target = target

    def render(self) -> Content:
        """Draw all the buttons on one line, with a space around each label if there is room."""
        labels = [f"{key} {label}".strip() for key, label, _ in self.replies]
        has_room = sum(len(label) + 3 for label in labels) <= self.size.width + 1
        padding = " " if has_room else ""
        buttons = []
        for label, button in zip(labels, self.replies, strict=True):
            click = Style.from_meta({"@click": f"press({button.action!r})"})
            buttons.append(Content(padding + label + padding).stylize(click))
        return Content(" ").join(buttons)

    async def action_press(self, action: str) -> None:
        """Run the action of the button that was clicked."""
        await (self._target or self.screen).run_action(action)


class Scroller(VerticalScroll):
    """A scrolling box that the Tab key stops at only when there is something to scroll."""

    def allow_focus(self) -> bool:
        return self.max_scroll_y > 0


class Prompt(Vertical):
    """A titled box with some text for the player to read, and buttons for the possible replies."""

    def __init__(self) -> None:
        self._words, self._buttons = Static(), Buttons()
        self._scroller = Scroller(self._words)
        super().__init__(self._scroller, self._buttons)

    def show(self, title: str, lead: str, rest: str = "", replies: Sequence[Button] = ()) -> None:
        """Replace the box's contents: a title, a bold `lead`, further text, and the buttons."""
        self.border_title = Content(title)
        paragraphs = [Content.styled(lead, "bold"), Content(rest)]
        self._words.update(Content("\n").join(filter(None, paragraphs)))
        if self._scroller.scroll_y:
            self._scroller.scroll_home(animate=False)
        self._buttons.replies = replies
        self._buttons.refresh()


class KeyBar(Widget):
    """The line at the foot of a screen that lists the keys that work. Each can be clicked.

    It is drawn as one line of text because Textual's own `Footer` is slow: it mounts a widget
    for each key whenever the keys change.
    """

    DEFAULT_CSS = """
    KeyBar {
        dock: bottom;
        height: 1;
        padding-left: 1;
        background: $panel;
        text-wrap: nowrap;
        text-overflow: clip;
    }
    """

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        """Draw one key for each enabled action, with wider spacing if there is room."""
        labels: dict[str, Content] = {}
        for _, binding, is_enabled, _ in self.screen.active_bindings.values():
            if binding.show and is_enabled and binding.action not in labels:
                key_name = self.app.get_key_display(binding)
                labels[binding.action] = _key_label(binding.key, key_name, binding.description)
        if sum(label.cell_length + 1 for label in labels.values()) - 1 > self.size.width:
            labels.pop("app.quit", None)  # Half of it would be cut off. The help lists it too.
        has_room = sum(label.cell_length + 2 for label in labels.values()) - 2 <= self.size.width
        return Content("  " if has_room else " ").join(labels.values())


@lru_cache(maxsize=256)
def _key_label(key: str, key_name: str, description: str) -> Content:
    """Return one entry of the key bar. A click on it presses the key."""
    click = Style.from_meta({"@click": f"app.simulate_key({key!r})"})
    return Content.assemble((key_name, f"bold {GOLD}"), " ", description).stylize(click)


class ChoiceDialog(ModalScreen[str | None]):
    """A small menu over a screen. Its result is the chosen button's action, or None if cancelled.

    A button's `key` is shown beside its label as the word that can be typed instead.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f9", "dismiss", "Back")]
    DEFAULT_CSS = """
    ChoiceDialog {
        align: center middle;
        PagedList { width: 76; height: auto; border: round $accent !important; }
        PagedList, PagedList:focus { background: $surface !important; }
    }
    """

    def __init__(self, title: str, choices: Sequence[Button]) -> None:
        super().__init__()
        self._title, self._choices = title, choices

    def compose(self) -> ComposeResult:
        width = max((len(choice.label) for choice in self._choices), default=0)
        rows = [
            Content.assemble(label.ljust(width), (f"  or type: {word}" if word else "", "italic"))
            for word, label, _ in self._choices
        ]
        menu = PagedList(*rows)
        menu.border_title = Content(self._title)
        yield menu
        yield KeyBar()

    def on_option_list_option_selected(self, event: PagedList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index].action)

    def on_click(self, event: events.Click) -> None:
        """Close the dialog if the click is outside it."""
        if event.widget is self:
            self.dismiss()
