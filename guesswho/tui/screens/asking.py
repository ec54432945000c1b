"""A table at which a question can be picked, built or typed. The typed line is the draft."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from guesswho.board.board import Board
from guesswho.board.question import Question, Split
from guesswho.board.sets import CharacterSet, singleton
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError, QuestionError
from guesswho.game.state import move_asking
from guesswho.language.lookup import Reading
from guesswho.language.parsing import MOST_LETTERS, prepare, understand
from guesswho.solver.duel.moves import Move, move_brief, move_sentence
from guesswho.tui.drafts import Completer, negated, parted
from guesswho.tui.palette import GOLD, GREY
from guesswho.tui.screens.tabletop import TablePage
from guesswho.tui.widgets.detail import CardDetail
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import Picker, Trail
from guesswho.tui.widgets.prompt import Button, Buttons, Prompt

_BUILDING = (
    Button("", "Ask", "ask"),
    Button("", "or", "join('or')"),
    Button("", "and", "join('and')"),
    Button("", "not", "negate"),
)


class QuestionInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Ask", key_display="⏎"),
        Binding("tab", "screen.complete", "Complete"),
        Binding("escape", "screen.back", "Cancel"),
        Binding("f1", "screen.help", "Help"),
        Binding("up", "screen.choose(-1)", "The completion above", show=False),
        Binding("down", "screen.choose(1)", "The completion below", show=False),
    ]

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key == "slash" or super().check_consume_key(key, character)

    async def on_key(self, event: events.Key) -> None:
        if event.character == "?" and not self.value:  # no question starts with one
            event.prevent_default()
            event.stop()
            await self.screen.run_action("help")


class AskingPage(TablePage):
    def __init__(self, board: Board, text_cards: bool, trail_title: str) -> None:
        super().__init__(board, text_cards)
        self.detail, self.prompt = CardDetail(self.deck), Prompt()
        self.picker, self.trail = Picker(), Trail(trail_title)
        self.line = QuestionInput(
            placeholder="Press / to type a question",
            compact=True,
            select_on_focus=False,
            max_length=MOST_LETTERS,
            id="line",
        )
        self._buttons = Buttons()
        self._completer: Completer | None = None
        self._joins, self._has_prepared = True, False
        self._last_read: tuple[str, Reading | QuestionError] | None = None

    def check_question(self, question: Question) -> None:
        """Raise if this may not be asked."""

    def take_question(self, question: Question) -> None:
        raise NotImplementedError

    def compose_panel(self) -> ComposeResult:
        with Vertical(id="panel"):
            yield self.detail
            yield self.prompt
            yield Vertical(self.picker, self._buttons, id="builder")
            yield self.trail

    def compose_inputs(self) -> ComposeResult:
        yield Horizontal(self.line, Static(id="figures"), id="entry")

    def open_builder(self, vocabulary: Vocabulary, cards: CharacterSet, joins: bool) -> None:
        if not self._has_prepared:  # off this thread, so that the first typed key is not slow
            self._has_prepared = True
            self.run_worker(partial(prepare, self.board), thread=True)
        self._completer, self._joins = Completer(vocabulary, cards), joins
        self._buttons.replies = _BUILDING if joins else _BUILDING[:1]
        self._show_builder(True)
        self.action_clear()

    def close_builder(self, keep_focus: bool = False) -> None:
        self._completer = None
        if not keep_focus:
            self.set_focus(self.grid)
        self._show_builder(False)
        self._draft("")
        self.point_out(None)

    def point_out(self, move: Move | None) -> None:
        """Light the cards that would say yes to a move, and put it in words and figures."""
        figures, lit = "", 0
        if isinstance(move, Split):
            (yes, no), lit = move.sizes, move.yes
            if self.picker.shows_counts:
                figures = f"✓ {yes:,} yes · {no:,} no · {move.bits:.3f} bits"
        elif move:
            lit = singleton(move.character)
            self.grid.point_at(move.character)
            self.detail.show(move.character)
        self.grid.show(self.grid.standing, lit)
        self._write("#figures", Content(figures))
        if move:
            self._put_in_words(move)

    def action_type(self) -> None:
        self.set_focus(self.line)

    def action_look_at_cards(self) -> None:
        self.set_focus(self.grid)

    def action_clear(self) -> None:
        self.set_focus(self.picker)
        self._draft("")

    def action_join(self, joint: str) -> None:
        if not self._joins:
            self.complain("In this game a question has one trait only.")
        elif text := self._meant:
            with suppress(QuestionError):  # in English, what is added could change what is there
                question, is_literal = self._read(text)
                text = text if is_literal else str(question)
            self._draft(f"{text} {joint} ")

    def action_negate(self) -> None:
        self._draft(negated(self.line.value))

    def action_choose(self, step: int) -> None:
        (self.picker.action_cursor_down if step > 0 else self.picker.action_cursor_up)()

    def action_complete(self) -> None:
        if self.line.value and self.picker.chosen:
            self._draft(self.picker.chosen.text)
        else:
            self.focus_next()

    @on(Picker.OptionSelected, "Picker")
    @on(Input.Submitted, "#line")
    def action_ask(self) -> None:
        if not self._completer:
            return
        try:
            question, _ = self._read(self._meant)
            self.check_question(question)
        except GuessWhoError as error:
            if type(error) is QuestionError and self.picker.chosen:
                self.action_complete()
            else:
                self.complain(error)
        else:
            self.take_question(question)

    @on(CardGrid.Moved)
    def _show_the_framed_card(self) -> None:
        self.detail.show(self.grid.cursor)

    @on(Input.Changed, "#line")
    def _offer_completions(self) -> None:
        if self._completer:
            completions = self._completer.completions(self.line.value)
            self.picker.offer(completions, self._completer.cards.bit_count())
            self._preview()

    @on(Picker.OptionHighlighted, "Picker")
    @on(events.DescendantFocus)
    def _preview(self) -> None:
        if not self._completer:
            return
        self.picker.set_class(self.focused is self.line, "-completing")
        if self.focused not in (self.picker, self.line):
            self.point_out(None)
            self.detail.show(self.grid.cursor)
            self.while_browsing()
            return
        try:
            question, is_literal = self._read(self._meant)
            self.check_question(question)
        except GuessWhoError as error:
            self.point_out(None)
            is_unfinished = self.picker.chosen is not None  # and so no error yet
            advice = "↑ ↓ choose among the completions, and Tab takes one."
            words = Content.styled(advice if is_unfinished else str(error), GREY)
            self.say(words.truncate(self._room, ellipsis=True, pad=True))  # Enter shows it all
        else:
            self.point_out(move := move_asking(self.board, question, self._completer.cards))
            if not is_literal:
                self._put_in_words(move, lead="Read as: ")

    def while_browsing(self) -> None:
        """The builder is open, but the player is looking elsewhere."""
        self.say("")

    @property
    def _meant(self) -> str:
        """What is typed, if it is a question already; else the completion that was chosen."""
        typed, picker = self.line.value, self.picker
        if not picker.chosen:
            return typed
        was_chosen = self.focused is picker or picker.highlighted or not parted(typed)[1].strip()
        if was_chosen:
            return picker.chosen.text
        try:
            self._read(typed)
        except GuessWhoError:
            return picker.chosen.text if picker.option_count == 1 else typed
        return typed

    def _read(self, text: str) -> Reading:
        """One key leads to several previews of the same text, which is read only once."""
        if not self._last_read or self._last_read[0] != text:
            try:
                self._last_read = text, understand(self.board, text)
            except QuestionError as error:
                self._last_read = text, error
        if isinstance(outcome := self._last_read[1], QuestionError):
            raise outcome
        return outcome

    def _put_in_words(self, move: Move, lead: str = "") -> None:
        words = move_sentence(self.board, move)
        if cell_len(lead + words) > self._room:
            words = f"{move_brief(self.board, move)}?"
        said = Content.assemble((lead, GOLD), words)
        self.say(said.pad_right(max(0, self._room - said.cell_length)))

    @property
    def _room(self) -> int:
        """Previews are padded to one length, which spares the screen a new layout at each key."""
        return self.app.size.width - 2

    def _draft(self, text: str) -> None:
        with self.line.prevent(Input.Changed):
            self.line.value = text
        self.line.action_end()
        self._offer_completions()

    def _show_builder(self, shown: bool) -> None:
        self.query_one("#builder").display = self.line.visible = shown
        self.prompt.display = not shown
