"""The question box, in which a player types a question or picks one from a list.

The text in the input line is the draft of the question. The list offers ways to complete the
draft, and the cards that would answer yes to the selected completion light up as a preview.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input

from guesswho.board.question import Question, Split
from guesswho.board.sets import CharacterSet, singleton
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError, QuestionError
from guesswho.game.drafts import Completer, Completion, split_draft, toggle_not
from guesswho.game.state import move_for_question
from guesswho.language.parsing import MAX_QUESTION_LENGTH, Reading, parse_reading, prepare_parser
from guesswho.language.suggestions import CANNOT_ANSWER
from guesswho.solver.duel.moves import Move, move_label, move_sentence
from guesswho.tui.clicks import DOUBLE_CLICKABLE
from guesswho.tui.keys import starts_text
from guesswho.tui.palette import GOLD, GREY
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import CardTable, TextLine
from guesswho.tui.widgets.controls import Button, Buttons, Prompt
from guesswho.tui.widgets.lists import PagedList

# The hint for screens on which choosing a card guesses it.
GUESSING_HINT = "To guess, double-click a card, or move to it and press Enter. Esc goes back."

_OPERATOR_BUTTONS = (
    Button("", "+or", "join('or')"),
    Button("", "+and", "join('and')"),
    Button("", "+not", "negate"),
)
_EDITING_KEYS = ("space", "backspace", "question_mark")  # These continue a draft, but start none.
_PICKING_KEYS = ("up", "down", "pageup", "pagedown", "home", "end")
_MIN_ROW_WIDTH = 12
_BITS_WORD = "bits"  # Typing this shows or hides the information gain of each question.


class QuestionBox(Vertical):
    """The widget in which a player types a question, or builds one from a list of completions.

    A screen places three widgets in its `CardTable`. The box itself, which holds the list and its
    buttons, goes in the side panel. So does `prompt`, a panel of instructions that replaces the box
    while it is closed. `entry`, the row with the input line, goes under the cards' message line.

    While the box is open, every letter goes to the input line, wherever the focus is. Escape
    empties that line, and reaches the screen only if it is empty already. Typing one of the
    screen's commands, such as "hint", and pressing Enter runs it. If the player has neither typed
    nor picked anything, it takes a second Enter to ask the first question in the list, because the
    first may have been meant for the step before.

    The box reports to its screen through these callbacks:

    - `on_ask` receives a question that the player has submitted and that has passed `check`.
    - `check` raises `GuessWhoError` if a question may not be asked.
    - `on_preview` is called after `preview` has highlighted the cards that would say yes to a move,
      so that the screen can change what is shown.

    `browsing_hint` is the message shown while the box is open but the focus is elsewhere.
    `verb` labels the button and the key that submit a question.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "focus_cards", "Go to the cards", show=False),
    ]

    def __init__(
        self,
        table: CardTable,
        on_ask: Callable[[Question], None],
        *,
        check: Callable[[Question], None] = lambda _: None,
        on_preview: Callable[[Move | None], None] = lambda _: None,
        browsing_hint: str = "",
        verb: str = "Ask",
    ) -> None:
        self.picker = Picker()
        self._buttons = Buttons(target=self)
        super().__init__(self.picker, self._buttons, id="builder")
        self.prompt = Prompt()
        self.line = QuestionLine(self)
        self.figures = _Figures(self)
        self.entry = Horizontal(self.line, self.figures, id="entry")
        self._ask_button = Button("", verb, "ask")
        for widget in (self.picker, self.line):
            bindings = widget._bindings.key_to_bindings
            bindings["enter"] = [replace(each, description=verb) for each in bindings["enter"]]

        self.shows_bits = False  # Whether a preview gives the information gain.
        self._table, self._board = table, table.board
        self._ask, self._check = on_ask, check
        self._after_preview = on_preview
        self._browsing_hint = browsing_hint
        self._completer: Completer | None = None  # It is None while the box is closed.
        self._allows_joins = True
        self._is_offering_nearest = False  # Whether the list replaces a draft that was refused.
        self._is_refused = False  # Whether the draft is selected because it was just refused.
        self._has_picked = False  # Whether the player has chosen the highlighted question.
        self._focus_at_preview: Widget | None = None
        self._previewed: Move | None = None
        self._is_parser_prepared = False
        self._last_parse: tuple[str, Reading | QuestionError] | None = None

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self._focus_moved, init=False)

    # What a screen calls

    def open(self, vocabulary: Vocabulary, cards: CharacterSet, joins: bool) -> None:
        """Show an empty question box that offers questions about the given cards.

        `joins` says whether the player may combine traits with "and" and "or".
        """
        if not self._is_parser_prepared:
            # The parser is warmed up on another thread, so that the first typed key is not slow.
            self._is_parser_prepared = True
            self.run_worker(partial(prepare_parser, self._board), thread=True)
        self._completer = Completer(vocabulary, cards)
        self._allows_joins, self._has_picked = joins, False
        self._buttons.replies = (self._ask_button, *(_OPERATOR_BUTTONS if joins else ()))
        self._set_visible(True)
        self._page.text_reader = self
        self.action_clear()

    def close(self, keep_focus: bool = False) -> None:
        """Hide the question box, and show the panel of instructions in its place.

        The focus moves to the cards unless `keep_focus` is true.
        """
        self._completer = None
        if self._page.text_reader is self:
            self._page.text_reader = None
        if not keep_focus:
            self.screen.set_focus(self._table.grid)
        self._set_visible(False)
        self._set_draft("")
        self.preview(None)

    def preview(self, move: Move | None) -> None:
        """Highlight the cards that would say yes to a move, and show its wording and its counts.

        None clears the highlights and the counts. This also works while the box is closed.
        """
        grid, self._previewed = self._table.grid, move
        figures, lit = "", 0
        if isinstance(move, Split):
            lit = move.yes
            if self.picker.shows_counts:
                yes, no = move.sizes
                figures = f"✓ {yes:,} yes · {no:,} no"
                if self.shows_bits:
                    figures += f" · {move.bits:.3f} bits"
        elif move:
            lit = singleton(move.character)
            grid.move_cursor_to(move.character)
            self._table.detail.show(move.character)
        grid.show(grid.standing, lit)
        self.figures.show(Content(figures))
        if move:
            self._say_move(move)
        self._after_preview(move)

    def focus_line(self) -> None:
        """Move the focus to the input line, so that the player can type a question."""
        self.screen.set_focus(self.line)

    def submit(self, text: str) -> None:
        """Ask a question that was typed elsewhere, as if it had been typed into the open box."""
        self.focus_line()
        self._set_draft(text)
        self.action_ask()

    @property
    def _page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    # Keys and buttons

    async def intercept(self, event: events.Event) -> bool:
        """Send typed or pasted text to the line, and let Escape empty it. See `TextReader`."""
        if isinstance(event, events.Paste):
            self.focus_line()
        elif isinstance(event, events.MouseEvent):
            self._has_picked |= self.picker.region.contains_point(event.screen_offset)
        elif not isinstance(event, events.Key):
            return False
        elif event.key in _PICKING_KEYS:
            self._has_picked |= self.screen.focused in (self.picker, self.line)
        elif event.key == "enter" and self._previewed and not (self._has_picked or self.line.value):
            self._has_picked = True
            self._say_move(self._previewed, prefix="Press Enter again for: ")
            return True
        elif event.key == "escape" and (self.line.value or self.screen.focused is not self.picker):
            # With the focus in an empty line there is nothing to undo, so the screen gets the key.
            had_effect = bool(self.line.value) or not self.line.has_focus
            self.action_clear()
            return had_effect
        elif starts_text(event.character) or (self.line.value and event.key in _EDITING_KEYS):
            self.focus_line()
            if self._is_refused and event.key in _EDITING_KEYS:
                self.line.action_end()  # These keys edit a refused draft, and do not replace it.
            return event.character == "/" and not self.line.value
        return False

    def toggle_bits(self) -> None:
        """Show or hide the information gain of the previewed question."""
        self.shows_bits = not self.shows_bits
        self.preview(self._previewed)

    def action_clear(self) -> None:
        """Empty the partly typed question, and move the focus to the list of completions."""
        self.screen.set_focus(self.picker)
        self._set_draft("")

    def action_focus_cards(self) -> None:
        self.screen.set_focus(self._table.grid)

    def action_join(self, operator: str) -> None:
        """Append "and" or "or" to the typed question, so that another trait can follow."""
        if not self._allows_joins:
            self._table.show_error("In this game a question has one trait only.")
        elif text := self._intended_text():
            # English is rewritten in the formal grammar first, since more words could change
            # the meaning of those that are there.
            with suppress(QuestionError):
                question, is_literal = self._parse(text)
                text = text if is_literal else str(question)
            self._set_draft(f"{text} {operator} ")

    def action_negate(self) -> None:
        """Put "not" before the next trait of the typed question, or take it away again."""
        self._set_draft(toggle_not(self.line.value))

    def action_complete(self) -> None:
        """Replace the typed text with the selected completion, or else act as Tab usually does."""
        if self.line.value and self.picker.chosen:
            self._set_draft(self.picker.chosen.text)
        else:
            self.screen.focus_next()

    @on(PagedList.OptionSelected)
    def action_ask(self) -> None:
        """Ask the typed question, or run it if it is a command such as "hint".

        Unfinished text is replaced by the selected completion. If the question cannot be understood
        or is not allowed, say why, and list the nearest ones that can be asked.
        """
        if not self._completer or self._run_command():
            return
        try:
            question, _ = self._parse(self._intended_text())
            self._check(question)
        except GuessWhoError as error:
            if type(error) is QuestionError and self.picker.chosen:
                self.action_complete()
            else:
                self._offer_nearest(error)
        else:
            self._ask(question)

    def _typed_command(self) -> Button | None:
        """Return the action that the typed text names, such as "hint", or None.

        Text that is also the name of a trait or a card counts as a question, and so gives None.
        """
        typed = self.line.value
        command = self._page.typed_command(typed)
        if typed.strip().lower() == _BITS_WORD:
            command = Button(_BITS_WORD, "Show or hide the information gain, in bits", "")
        with suppress(QuestionError):
            if command and self._parse(typed).is_literal:
                return None
        return command

    def _run_command(self) -> bool:
        """Run the command that the typed text names, and return whether there was one."""
        if not (command := self._typed_command()):
            return False
        self.action_clear()
        if command.key == _BITS_WORD:
            self.toggle_bits()
        else:
            self.screen.call_later(self._page.run_command, command)
        return True

    def _offer_nearest(self, error: GuessWhoError) -> None:
        """Say why the typed question cannot be asked, and list the nearest ones that can."""
        assert self._completer
        nearest = []
        for question in error.suggestions if isinstance(error, QuestionError) else ():
            with suppress(GuessWhoError):
                self._check(question)
                nearest.append(self._completer.describe(question))
        if nearest and isinstance(error, QuestionError):
            # None is highlighted, so that a second Enter cannot ask what the player did not choose.
            self.picker.offer(nearest, self._completer.cards.bit_count())
            self.picker.highlighted = None
            self.picker.border_title = "You could ask"
            self._table.show_error(
                f"{error.problem} Pick from the list with ↓ or a click, or type again."
            )
        else:
            self._table.show_error(error)
        self._is_offering_nearest = bool(nearest)
        self._is_refused = True
        self.line.select_all()  # The next letter starts a new question.

    # Keeping the list and the preview in step with the draft

    def update_completions(self) -> None:
        """Fill the list with the ways to finish the typed question, and preview the first."""
        if self._completer:
            self._is_offering_nearest = self._is_refused = False
            completions = self._completer.completions(self.line.value)
            self.picker.offer(completions, self._completer.cards.bit_count())
            self._preview_draft()

    def _focus_moved(self) -> None:
        """Update the highlighted cards and the message, if the focus has moved since last time."""
        if self.screen.focused not in (None, self._focus_at_preview):
            self._preview_draft()

    @on(PagedList.OptionHighlighted)
    def _preview_draft(self) -> None:
        """Highlight the cards that would say yes to the question that Enter would now ask.

        If the text is not yet a question that can be asked, say why, or what else Enter would do.
        """
        if not self._completer:
            return
        table = self._table
        self._focus_at_preview = focused = self.screen.focused
        if focused not in (self.picker, self.line):
            self.preview(None)
            table.detail.show(table.grid.cursor)
            table.say(self._browsing_hint)
            return
        if command := self._typed_command():
            self.preview(None)
            table.say(Content.assemble(("Press Enter for: ", GOLD), command.label))
            return
        try:
            question, is_literal = self._parse(self._intended_text())
            self._check(question)
        except GuessWhoError as error:
            self.preview(None)
            # A draft that can still be completed is unfinished rather than wrong.
            advice = str(error)
            if self.picker.chosen:
                advice = "Keep typing, or pick from the list with ↑ ↓ and Enter."
            elif isinstance(error, QuestionError) and error.suggestions:
                # The line has room for only the more specific half of a two-sentence problem.
                problem = error.problem.removeprefix(f"{CANNOT_ANSWER} ")
                advice = f"{problem} Press Enter to see what you could ask."
            message = Content.styled(advice, GREY)
            # A long error is cut short here. Pressing Enter shows all of it.
            table.say(message.truncate(self._message_width, ellipsis=True))
        else:
            move = move_for_question(self._board, question, self._completer.cards)
            self.preview(move)
            if not is_literal:
                self._say_move(move, prefix="Read as: ")

    def _intended_text(self) -> str:
        """Return the text of the question that the player means to ask.

        That is the selected completion if the player picked it, or if it is the only way to
        finish a draft that does not parse. Otherwise it is the text as typed.
        """
        typed, picker = self.line.value, self.picker
        if not picker.chosen:
            return typed
        _, unfinished = split_draft(typed)
        was_picked = self.screen.focused is picker or picker.highlighted or not unfinished.strip()
        if was_picked or self._is_offering_nearest:
            return picker.chosen.text
        is_only_way = picker.option_count == 1 and not self._is_understood(typed)
        return picker.chosen.text if is_only_way else typed

    def _is_understood(self, text: str) -> bool:
        try:
            self._parse(text)
        except QuestionError:
            return False
        return True

    def _parse(self, text: str) -> Reading:
        """Parse text as a question, or raise `QuestionError`.

        The last result is cached, because one key press leads to several previews of one text.
        """
        if not self._last_parse or self._last_parse[0] != text:
            try:
                self._last_parse = text, parse_reading(self._board, text)
            except QuestionError as error:
                self._last_parse = text, error
        _, result = self._last_parse
        if isinstance(result, QuestionError):
            raise result
        return result

    def _say_move(self, move: Move, prefix: str = "") -> None:
        """Show a move on the message line as a sentence, or in short if that would not fit."""
        wording = move_sentence(self._board, move)
        if cell_len(prefix + wording) > self._message_width:
            wording = f"{move_label(self._board, move)}?"
        self._table.say(Content.assemble((prefix, GOLD), wording))

    @property
    def _message_width(self) -> int:
        """The number of cells in one line of the message under the cards."""
        return self.app.size.width - 2

    def _set_draft(self, text: str) -> None:
        with self.line.prevent(Input.Changed):
            self.line.value = text
        self.line.action_end()
        self.update_completions()

    def _set_visible(self, is_visible: bool) -> None:
        self.display = self.line.visible = is_visible
        self.prompt.display = not is_visible


class _Figures(TextLine):
    """The label that says how many cards would answer yes and no to the question being chosen.

    A click shows or hides the question's information gain beside those counts.
    """

    def __init__(self, box: QuestionBox) -> None:
        super().__init__(id="figures")
        self._box = box

    def on_click(self) -> None:
        self._box.toggle_bits()


class QuestionLine(Input):
    """The input line in which a question is typed. It passes its events to its `QuestionBox`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Ask", key_display="⏎"),
        Binding("tab", "complete", "Complete", show=False),
        Binding("up", "completion_above", "The completion above", show=False),
        Binding("down", "completion_below", "The completion below", show=False),
    ]
    # By default each typed letter lays out the whole screen, although the line keeps its size.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, box: QuestionBox) -> None:
        super().__init__(
            placeholder="Type a question, or pick one from the list",
            compact=True,
            select_on_focus=False,
            max_length=MAX_QUESTION_LENGTH,
            validate_on=(),  # There are no validators, but validating would restyle the line.
            id="line",
        )
        self._box = box
        self.cursor_blink = False  # Each blink would cost a frame.

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Return whether a key is typed as text. No question starts with "?", which opens help."""
        if key == "question_mark":
            return bool(self.value)
        return key == "slash" or super().check_consume_key(key, character)

    async def on_key(self, event: events.Key) -> None:
        """Open the help if "?" is typed into an empty line."""
        if event.character == "?" and not self.value:
            event.prevent_default()
            event.stop()
            await self.screen.run_action("help")

    def on_input_changed(self) -> None:
        self._box.update_completions()

    def on_input_submitted(self) -> None:
        self._box.action_ask()

    def action_complete(self) -> None:
        self._box.action_complete()

    def action_completion_above(self) -> None:
        self._box.picker.action_cursor_up()

    def action_completion_below(self) -> None:
        self._box.picker.action_cursor_down()


class Picker(PagedList):
    """The list of questions that a player can pick from, each with its yes and no counts."""

    DEFAULT_CLASSES = DOUBLE_CLICKABLE
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Ask", key_display="⏎")]

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.completions: Sequence[Completion] = ()
        self.shows_counts = True
        self._card_count = 0
        self._row_width = 0  # The rows were last wrapped to this width.

    @property
    def chosen(self) -> Completion | None:
        """The highlighted completion, or None if the list is empty."""
        return None if self.highlighted is None else self.completions[self.highlighted]

    def offer(self, completions: Sequence[Completion], card_count: int) -> None:
        """List these ways to finish the typed question, and highlight the first.

        `card_count` is the number of cards still possible, which each question splits in two.
        """
        if (completions, card_count) != (self.completions, self._card_count):
            self.completions, self._card_count = completions, card_count
            self.set_options(self._rows())
        with self.prevent(self.OptionHighlighted):  # The caller previews the new choice itself.
            self.highlighted = 0 if completions else None

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Skip Textual's slow restyling, since the focus does not change the list's look."""

    def on_resize(self) -> None:
        if self.size.width not in (0, self._row_width):
            for index, row in enumerate(self._rows()):
                self.replace_option_prompt_at_index(index, row)

    def on_click(self, event: events.Click) -> None:
        """Make a single click only preview a question. It takes a double click to ask it."""
        if event.chain == 1 and (index := event.style.meta.get("option")) is not None:
            event.prevent_default()
            self.highlighted = index

    def _rows(self) -> list[Content]:
        """Return the text of each row of the list, and set the list's title to match."""
        # The width is 0 while the list is hidden.
        self._row_width = self.size.width or self._row_width
        if not self.shows_counts:
            self.border_title = "Ask about"
            return [self._row(completion.words, "") for completion in self.completions]
        digits = max(3, len(str(self._card_count)))
        headings = f"{'yes':>{digits}}{'no':>{digits}}"
        # The title is indented by two cells, and its border needs two more on the right.
        self.border_title = "Ask about".ljust(self._row_width - len(headings) - 4) + headings
        return [
            self._row(words, f"{yes:>{digits}}{self._card_count - yes:>{digits}}")
            for _, words, yes in self.completions
        ]

    def _row(self, words: str, counts: str) -> Content:
        """Return one row of the list: the question on up to three lines, with its counts.

        A long question is wrapped and not cut, since a part of it may not say what is asked.
        """
        # One cell is left on the left, and two on the right, where the scroll bar is.
        width = max(_MIN_ROW_WIDTH, self._row_width - len(counts) - 3)
        lines = [words]
        if cell_len(words) > width:
            words = re.sub(r"([<>]=?) ", "\\1\N{NO-BREAK SPACE}", words)
            lines = textwrap.wrap(words, width, subsequent_indent=" ", max_lines=3, placeholder="…")
        lines[-1] += " " * (width - cell_len(lines[-1])) + counts
        return Content("\n".join(f" {line}" for line in lines))
