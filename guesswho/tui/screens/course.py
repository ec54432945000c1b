"""The screen of the course, which lists the lessons and shows each of their steps.

The flow is in `teach.course.controller`; this module only draws it and passes on the replies.
"""

import re
from contextlib import suppress
from random import randrange
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from guesswho.board.board import Board
from guesswho.board.sets import contains, members
from guesswho.errors import GuessWhoError
from guesswho.teach.course.controller import CourseController, CoursePhase
from guesswho.teach.course.exercises import FRUITS
from guesswho.teach.course.lessons import LESSONS, Lesson
from guesswho.teach.course.marking import MAX_ANSWER_LENGTH, read_number
from guesswho.teach.course.steps import Cards, Curve
from guesswho.tui import keys
from guesswho.tui.cards import Deck, Rows, as_text
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import Button, Buttons, KeyBar
from guesswho.tui.widgets.grid import arrange
from guesswho.tui.widgets.lists import PagedList
from guesswho.tui.widgets.teaching import EntropyCurve

_WELCOME = (
    "These lessons lead from a game of Guess Who to the decision trees of machine learning. Each "
    "takes a few minutes, and you need to know nothing beyond fractions."
)
_KEYPAD = [
    *(Button("", key, f"type({key!r})") for key in "0123456789./%"),
    Button("", "Delete", "delete"),
    Button("⏎", "Check", "answer"),
]
_EXHIBIT_COLOURS = {
    FRUITS["apple"]: GREEN,
    FRUITS["orange"]: "#ffaf5f",
    FRUITS["pear"]: GOLD,
    r"\byes\b|\bV\b": GREEN,
    r"\bno\b": RED,
    r"[▏▎▍▌▋▊▉█]+|\bT\b": SKY,
    r"\?|\d+\.\d+ (bits|nats)": f"bold {GOLD}",
}


def _prose(text: str) -> Content:
    """Return a lesson's text with each *new term* in colour."""
    # An asterisk between two digits is a multiplication sign in something to type.
    parts = re.split(r"(?<!\d)\*|\*(?!\d)", text)
    return Content.assemble(
        *((part, f"bold {GOLD}") if place % 2 else part for place, part in enumerate(parts))
    )


def _coloured(table: str) -> Content:
    """Return a lesson's table or calculation with colour added.

    Class labels such as yes and no, the bars of charts, and results such as "0.94 bits" stand out.
    """
    content = Content(table)
    for pattern, style in _EXHIBIT_COLOURS.items():
        content = content.highlight_regex(pattern, style=style)
    return content


class CardRow(Widget):
    """One row of cards, drawn as large as the widget allows."""

    DEFAULT_CSS = "CardRow { height: 5; }"

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._deck, self._shown = deck, Cards(0)

    def show(self, cards: Cards) -> None:
        self._shown = cards
        self.refresh()

    def render(self) -> Text:
        shown, cards = self._shown, members(self._shown.cards)
        if not cards:
            return Text()
        layout = arrange(len(cards), self.size.width, self.size.height, self._deck.has_pictures)
        size = layout.width, layout.height
        lines: Rows = [[] for _ in range(layout.height)]
        for card in cards:
            if contains(shown.down, card):
                drawing = self._deck.down(card, *size)
            else:
                drawing = self._deck.standing(card, *size, lit=contains(shown.ticked, card))
            for line, segments in zip(lines, drawing, strict=True):
                line += [*segments, Segment(" ")]
        return as_text(lines)


class CourseScreen(Page):
    """The screen on which a student works through the lessons, with cards from `board`.

    It opens on `lesson`, or else on the list of lessons. Without a `seed`, the numbers are random.
    """

    HELP = help_section(
        "The course",
        "Each step explains one idea, and then asks you to predict or calculate something. Type "
        "an answer as 0.74, 0,738, 19/24 or 74%. Two decimal places are enough, and you may try "
        "as often as you like. The answer line is also a calculator: it knows + - * / ^, "
        "brackets, log2(x), ln(x) and log(x), and shows the value as you type.",
        {
            "Enter": "Check your answer, or go on to the next step.",
            "↑ ↓ 1 2 3": "Pick one of several answers, or click it. You may try again.",
            "F2": "Show a hint.",
            "F4": "Go back one step, to read it again or to choose another split.",
            "F7": "Show the answer, worked out. It then does not count as solved.",
            "PgUp PgDn": "Scroll a step that does not fit in the window.",
            "Esc": "Clear what you have typed, or go back to the list of lessons.",
        },
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Continue", key_display="⏎"),
        keys.HINT,
        keys.function_key(7, "reveal", "Answer"),
        keys.function_key(4, "previous", "Previous"),
        *(Binding(str(place + 1), f"pick({place})", show=False) for place in range(len(LESSONS))),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
        Binding("pagedown", "scroll(1)", "More", key_display="↓", priority=True),
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", show=False),
        Binding("escape", "back", "Back"),
        *keys.HELP_AND_QUIT,
    ]
    DEFAULT_CSS = """
    CourseScreen {
        #page { height: 1fr; align-horizontal: center; }
        #column { max-width: 112; }
        #sheet { height: 1fr; padding: 1 0 0 1; scrollbar-gutter: stable; }
        CardRow, EntropyCurve, #figure { margin-bottom: 1; }
        EntropyCurve { height: 7; width: 46; }
        #figure { text-wrap: nowrap; text-overflow: ellipsis; }
        #reply { height: auto; padding: 1 1 0 1; }
        #choices { height: auto; max-height: 14; text-wrap: nowrap; text-overflow: ellipsis; }
        #typing { height: 1; }
        #typing Input { width: 1fr; padding: 0 1; background: #444444; }
        #value { width: 14; padding-left: 1; color: $accent; }
        &.-tall #sheet, &.-towering #sheet { height: auto; max-height: 25; }
        &.-tall CardRow, &.-towering CardRow { height: 7; }
        &.-tall EntropyCurve, &.-towering EntropyCurve { height: 12; width: 66; }
        &.-tall #keypad, &.-towering #keypad { margin-top: 1; }
    }
    """

    def __init__(
        self,
        board: Board,
        text_cards: bool = False,
        seed: int | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        super().__init__()
        self.controller = CourseController(
            board, randrange(10**6) if seed is None else seed, lesson
        )
        self._cards = CardRow(Deck(self.controller.dealer.board, text_cards or self.app.no_color))
        self._curve = EntropyCurve()
        self._status, self._progress = Static(id="status"), Static(id="aside")
        self._figure, self._words = Static(id="figure"), Static(id="words")
        self._feedback, self._value = Static(id="feedback"), Static(id="value")
        self._choices = PagedList(id="choices", compact=True)
        self._line = _AnswerLine(
            placeholder="Type a number or a sum, and press Enter",
            max_length=MAX_ANSWER_LENGTH,
            select_on_focus=False,
            compact=True,
        )
        self._typing = Horizontal(self._line, self._value, id="typing")
        self._keypad = Buttons(_KEYPAD)
        self._keypad.id = "keypad"
        self._continue = Buttons([Button("⏎", "Continue", "next")])
        self._sheet = VerticalScroll(
            self._cards, self._curve, self._figure, self._words, id="sheet", can_focus=False
        )

    def compose_page(self) -> ComposeResult:
        yield Horizontal(self._status, self._progress, id="heading")
        controls = (self._feedback, self._choices, self._typing, self._keypad, self._continue)
        with Vertical(id="page"), Vertical(id="column"):
            yield self._sheet
            yield Vertical(*controls, id="reply")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()
        # The key that scrolls is listed only while the step is too long for the window.
        self.watch(self._sheet, "show_vertical_scrollbar", self.refresh_bindings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key binding works in the current phase."""
        if action == "scroll":
            return self._sheet.max_scroll_y > 0
        return self.controller.allows(action)

    # Drawing

    def _show(self) -> None:
        """Draw the current phase afresh, and put the focus where the student replies."""
        phase = self.controller.phase
        if phase is CoursePhase.CONTENTS:
            self._show_contents()
        else:
            self._show_step()
        self._choices.display = phase in (CoursePhase.CONTENTS, CoursePhase.CHOOSING)
        self._typing.display = self._keypad.display = phase is CoursePhase.CALCULATING
        self._continue.display = self.controller.allows("next")
        self._line.clear()
        self._say("")
        self._sheet.scroll_home(animate=False)
        if phase is CoursePhase.CALCULATING:
            self.set_focus(self._line)
        else:
            self.set_focus(self._choices if self._choices.display else None)
        self.refresh_bindings()

    def _show_contents(self) -> None:
        scores = self.controller.scores
        self._status.update(Content.styled("The course", f"bold {GOLD}"))
        self._progress.update(f"{len(scores)} of {len(LESSONS)} lessons finished")
        self._cards.display = self._curve.display = self._figure.display = False
        again = " Open a finished lesson again for new numbers." if scores else ""
        self._words.update(Content(_WELCOME + again))
        rows = []
        for lesson in LESSONS:
            score = (
                "  ✓ {} of {} exercises solved".format(*scores[lesson]) if lesson in scores else ""
            )
            title = Content.styled(f" {lesson.number}  {lesson.title}{score}", "bold")
            rows.append(Content.assemble(title, f"\n    {lesson.summary}"))
        self._choices.set_options(rows)
        self._choices.highlighted = LESSONS.index(self.controller.suggested)

    def _show_step(self) -> None:
        course = self.controller
        assert course.lesson
        title = f"Lesson {course.lesson.number}: {course.lesson.title}"
        self._status.update(Content.styled(title, f"bold {GOLD}"))
        self._progress.update(course.progress)
        exhibit = course.exhibit
        self._cards.display = isinstance(exhibit, Cards)
        self._curve.display = isinstance(exhibit, Curve)
        self._figure.display = isinstance(exhibit, str) and bool(exhibit)
        if isinstance(exhibit, Cards):
            self._cards.show(exhibit)
        elif isinstance(exhibit, Curve):
            self._curve.show(exhibit.probability)
        else:
            self._figure.update(_coloured(exhibit))
        self._words.update(Content("\n\n").join(filter(None, self._paragraphs())))
        numbered = enumerate(course.choices, start=1)
        self._choices.set_options(Content(f" {number}  {choice}") for number, choice in numbered)
        self._choices.highlighted = 0

    def _paragraphs(self) -> list[Content]:
        """Return the text of the lesson's current page: its explanation, and any exercise.

        Once the exercise is over, return it with the verdict, the worked answer and the conclusion.
        """
        step, verdict = self.controller.step, self.controller.verdict
        if not step.exercise:
            return [_prose(step.text)]
        if self.controller.phase is not CoursePhase.SOLVED or not verdict:
            return [_prose(step.text), Content.styled(step.exercise.text, f"bold {SKY}")]
        mark, colour = ("✓ ", GREEN) if verdict.is_right else ("", GOLD)
        return [
            Content.assemble(
                (step.exercise.text, GREY), "\n", (mark + verdict.message, f"bold {colour}")
            ),
            _coloured("\n".join(step.exercise.working)),
            _prose(step.moral),
        ]

    def _say(self, message: str, colour: str = RED) -> None:
        """Show a message above the answer line, or hide the last one if `message` is empty."""
        self._feedback.update(Content.styled(message, colour))
        self._feedback.display = bool(message)
        if message:  # The message takes room from the step, whose question must stay in view.
            self.call_after_refresh(self._sheet.scroll_end, animate=False)

    # Replying

    def on_option_list_option_selected(self, event: PagedList.OptionSelected) -> None:
        self.action_pick(event.option_index)

    def action_pick(self, place: int) -> None:
        """Open the lesson at index `place` or, during a lesson, pick the choice at that index."""
        course = self.controller
        if course.phase is CoursePhase.CONTENTS:
            course.open(LESSONS[place])
        elif course.allows("choose") and place < len(course.choices):
            course.choose(place)
            if course.phase is CoursePhase.CHOOSING and course.verdict:
                self._choices.highlighted = place
                self._say(course.verdict.message)
                return
        else:
            return
        self._show()

    def on_input_changed(self) -> None:
        """Show the value of the arithmetic that the student is typing, such as "= 0.75" for 3/4."""
        value = ""
        with suppress(GuessWhoError):
            value = f"= {read_number(self._line.value):z.5g}"
        self._value.update(value)

    async def on_input_submitted(self) -> None:
        if command := self.typed_command(self._line.value):
            self._line.clear()
            await self.run_action(command.action)
        else:
            await self.run_action("answer")

    def action_answer(self) -> None:
        if not self._line.value.strip():
            self._say("Type your answer first. F2 gives a hint, and F7 shows the answer.", GOLD)
            return
        try:
            self.controller.answer(self._line.value)
        except GuessWhoError as error:
            self._say(str(error))
            return
        if (verdict := self.controller.verdict) and not verdict.is_right:
            self._say(verdict.message)
            self._line.select_all()  # Typing replaces the answer, and an arrow key keeps it.
        else:
            self._show()

    def action_type(self, key: str) -> None:
        """Type one character from the keypad."""
        self._line.replace(key, *self._line.selection)

    def action_delete(self) -> None:
        self._line.action_delete_left()

    def action_hint(self) -> None:
        assert self.controller.step.exercise
        self._say(f"Hint: {self.controller.step.exercise.hint}", GOLD)

    def action_reveal(self) -> None:
        self.controller.reveal()
        self._show()

    def action_next(self) -> None:
        self.controller.next()
        self._show()

    def action_previous(self) -> None:
        self.controller.previous()
        self._show()

    def action_scroll(self, direction: int) -> None:
        self._sheet.scroll_relative(y=direction * self._sheet.size.height // 2, animate=False)

    def action_back(self) -> None:
        """Clear the typed line, or else go to the list of lessons, or else leave the course."""
        if self._line.value:
            self._line.clear()
        elif self.controller.phase is CoursePhase.CONTENTS:
            self.action_leave()
        else:
            self.controller.close()
            self._show()


class _AnswerLine(Input):
    """The line in which an answer is typed. It lets "?" through to the screen, to open the help."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.character == "?":
            event.prevent_default()
