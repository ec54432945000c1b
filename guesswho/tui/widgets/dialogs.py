"""Two small dialogs: one that asks for a line of text, and one that shows some notes."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from rich.console import RenderableType
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from guesswho.errors import GuessWhoError
from guesswho.game.editing.sources import split_list
from guesswho.text import counted
from guesswho.tui.widgets.controls import Button, Buttons, KeyBar, Scroller

_OPENED = "Your browser was asked to open it. If nothing appears, open the file above yourself."


class _Line(Input):
    """A text input that joins pasted lines with commas. Textual's own keeps only the first."""

    def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        self.replace(", ".join(filter(None, event.text.splitlines())), *self.selection)


class TextDialog(ModalScreen[bool]):
    """A dialog with a question and a line to type in. Its result is whether text was accepted.

    `buttons` maps each button's label to a function that takes the text. Enter presses the first,
    and F2 the second. If the function raises `GuessWhoError`, the message is shown and the user
    can try again. `preview` returns a line that says how the text will be read, as it is typed.
    """

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "accept(1)", "The second button", show=False),
        Binding("escape", "dismiss(False)", "Cancel"),
    ]
    DEFAULT_CSS = """
    TextDialog {
        align: center middle;
        .dialog { max-width: 70; }
        #picture { height: auto; margin-bottom: 1; }
        Input.-textual-compact { margin-top: 1; padding: 0 1; background: #444444 !important; }
        #preview { max-height: 4; color: $success; }
        #problem { min-height: 1; color: $error; }
    }
    """

    def __init__(
        self,
        title: str,
        question: str,
        buttons: Mapping[str, Callable[[str], object]],
        text: str = "",
        picture: RenderableType | None = None,
        preview: Callable[[str], str] | None = None,
    ) -> None:
        super().__init__()
        self._title, self._question, self._picture = title, question, picture
        self._buttons, self._preview = buttons, preview
        self._line = _Line(text, compact=True)

    def compose(self) -> ComposeResult:
        labels = enumerate(self._buttons)
        buttons = [Button("F2" if at else "⏎", label, f"accept({at})") for at, label in labels]
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content(self._title)
            if self._picture:
                yield Static(self._picture, id="picture")
            yield Static(Content(self._question))
            yield self._line
            if self._preview:
                yield Static(id="preview")
            yield Static(id="problem")
            yield Buttons([*buttons, Button("", "Cancel", "dismiss(False)")])
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turn off F2 if there is no second button."""
        return (action, parameters) != ("accept", (1,)) or len(self._buttons) > 1

    @on(Input.Changed)
    def _show_preview(self) -> None:
        if self._preview:
            self.query_one("#preview", Static).update(Content(self._preview(self._line.value)))

    @on(Input.Submitted)
    def _press_first_button(self) -> None:
        self.action_accept(0)

    def action_accept(self, button: int) -> None:
        """Pass the text to a button's function, and close unless that refuses it."""
        try:
            list(self._buttons.values())[button](self._line.value)
        except GuessWhoError as error:
            self.query_one("#problem", Static).update(Content(str(error)))
        else:
            self.dismiss(True)


def list_dialog(
    title: str, question: str, noun: str, buttons: Mapping[str, Callable[[str], object]]
) -> TextDialog:
    """Return a dialog for typing a list, which counts and shows the items as they are typed."""

    def preview(typed: str) -> str:
        items = [f"[{item}]" for item in split_list(typed)]
        return f"{counted(len(items), noun)}: {' '.join(items)}" if items else ""

    return TextDialog(title, question, buttons, preview=preview)


class NotesDialog(ModalScreen[None]):
    """A dialog that shows some paragraphs. With a `link`, it offers to open that in a browser."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "OK", show=False),
        Binding("escape", "dismiss", "Close"),
    ]
    DEFAULT_CSS = """
    NotesDialog {
        align: center middle;
        Scroller { height: auto; max-height: 17; margin-bottom: 1; }
        #opened { display: none; margin-bottom: 1; color: $success; }
    }
    """

    def __init__(self, title: str, notes: Sequence[str], link: str | None = None) -> None:
        super().__init__()
        self._title, self._notes, self._link = title, notes, link

    def compose(self) -> ComposeResult:
        buttons = [Button("⏎", "Open it in my browser" if self._link else "OK", "accept")]
        if self._link:
            buttons.append(Button("", "Close", "dismiss"))
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._title
            yield Scroller(Static(Content("\n\n".join(self._notes))))
            yield Static(_OPENED, id="opened")
            yield Buttons(buttons)
        yield KeyBar()

    def action_accept(self) -> None:
        """Open the dialog's link in a browser, or close the dialog if it has no link to open.

        The dialog stays up after opening the link, in case no browser appears.
        """
        if not self._link:
            self.dismiss()
            return
        self.app.open_url(self._link)
        self.query_one("#opened").display = True
        self._link = None
        buttons = self.query_one(Buttons)
        buttons.replies = [Button("⏎", "Close", "accept")]
        buttons.refresh()
