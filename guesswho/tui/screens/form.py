"""A short form that asks for names or an invitation before a game starts."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Checkbox, Input, Static

from guesswho.errors import GuessWhoError
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.palette import GREY, RED
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import Button, Buttons, KeyBar


class FormField(NamedTuple):
    """One labelled line of text input on a form."""

    label: str
    default: str = ""  # The value used if the line is left empty.
    max_length: int = 200


class FormChoice(NamedTuple):
    """One labelled tick box on a form."""

    label: str
    is_ticked: bool


class _TickBox(Checkbox):
    """A checkbox that says "Yes" or "No". Space changes it, and Enter submits the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_button", "Change"),
        Binding("enter", "screen.submit", "Start", show=False),
    ]

    def render(self) -> Content:
        # Textual's own mark differs only in colour between ticked and not.
        return Content.assemble(("[Yes] " if self.value else "[No]  ", "bold"), self.label)


class FormScreen(Page):
    """A screen with a few lines to fill in, which replaces itself with another screen when
    submitted.
    """

    HELP = help_section(
        "Before the game",
        "If you leave a line empty, the grey words in it are used.",
        {
            "Enter": "Go to the next line. After the last one, start.",
            "↑ ↓ Space": "Move to a choice, and change it. A click does too.",
            "Esc": "Go back.",
        },
    )
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Back"),
        Binding("up", "app.focus_previous", "The line above", show=False),
        Binding("down", "app.focus_next", "The line below", show=False),
        *HELP_AND_LEAVE,
    ]
    DEFAULT_CSS = """
    FormScreen { align: center middle; }
    FormScreen .dialog { max-width: 70; padding: 1 2; }
    FormScreen .label { margin-top: 1; text-style: bold; }
    FormScreen .dialog Input.-textual-compact { padding: 0 1; background: #303030; }
    FormScreen .dialog Input.-textual-compact:focus { background: #444444; }
    FormScreen #choices { height: auto; margin-top: 1; }
    FormScreen _TickBox { width: 100%; background: transparent; }
    FormScreen _TickBox:focus { background: #444444; }
    FormScreen #reply { min-height: 2; margin-top: 1; }
    """

    def __init__(
        self,
        title: str,
        intro: str,
        fields: Sequence[FormField],
        next_page: Callable[..., Awaitable[Page]],
        choices: Sequence[FormChoice] = (),
    ) -> None:
        """Create a form with a line of text for each field, and a tick box for each choice.

        On submission, `next_page` is called with the fields' texts followed by the boxes' values,
        and returns the next screen. If it raises `GuessWhoError`, the message is shown and the user
        can try again.
        """
        super().__init__()
        self._title, self._intro, self._fields, self._next_page = title, intro, fields, next_page
        self._lines = [
            Input(placeholder=default, max_length=max_length, compact=True)
            for _, default, max_length in fields
        ]
        self._boxes = [_TickBox(label, is_ticked, compact=True) for label, is_ticked in choices]
        how = "Press Enter after each line."
        if choices:
            how += " To change a Yes or No, click it, or move to it with ↓ and press Space."
        self._reply = Static(Content.styled(how, GREY), id="reply")
        self._is_busy = False

    def compose_page(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._title
            yield Static(self._intro)
            for field, line in zip(self._fields, self._lines, strict=True):
                yield Static(field.label, classes="label")
                yield line
            if self._boxes:
                yield Vertical(*self._boxes, id="choices")
            yield self._reply
            yield Buttons([Button("", "Start", "submit")])
        yield KeyBar()

    @on(Input.Submitted)
    def _next_line_or_submit(self, event: Input.Submitted) -> None:
        if later := self._lines[self._lines.index(event.input) + 1 :]:
            self.set_focus(later[0])
        else:
            self.action_submit()

    def action_submit(self) -> None:
        if not self._is_busy:
            self._is_busy = True
            self._reply.update(Content.styled("One moment…", GREY))
            self.run_worker(self._submit())

    async def _submit(self) -> None:
        """Pass the form's values to `next_page`, and switch to its screen or show its error."""
        try:
            lines = (line.value.strip() or line.placeholder for line in self._lines)
            page = await self._next_page(*lines, *(box.value for box in self._boxes))
        except GuessWhoError as error:
            self._reply.update(Content.styled(str(error), RED))
            self._is_busy = False
        else:
            self.pop_until_active()  # The help screen may be open on top of this one.
            self.app.switch_screen(page)
