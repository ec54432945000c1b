"""What is entered on the assist screen: replies, questions, a count, and one's own card."""

from dataclasses import replace
from random import getrandbits
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input

from guesswho.board.question import Question
from guesswho.board.sets import contains
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist, Entry, Reply
from guesswho.game.state import move_asking
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.rules import Rules
from guesswho.solver.scoring import yes_and_no
from guesswho.tui.replies import Replier, ReplyPage, Spelling
from guesswho.tui.screens.assist import modes
from guesswho.tui.screens.assist.modes import BACK, REPLIES, Mode
from guesswho.tui.screens.assist.proposing import AdvicePage
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button


class AssistScreen(AdvicePage, ReplyPage):
    HELP = modes.HELP
    BINDINGS: ClassVar[list[BindingType]] = modes.BINDINGS

    def __init__(
        self, assist: Assist, rules: Rules, text_cards: bool = False, as_master: bool = False
    ) -> None:
        super().__init__(assist, rules, text_cards, as_master)
        self.mode = Mode.PROPOSING
        self.spelling = Spelling(modes.LETTERS)
        self._count = Input(
            placeholder="How many cards do they have standing?",
            max_length=9,
            compact=True,
            id="count",
        )

    def compose_inputs(self) -> ComposeResult:
        yield from super().compose_inputs()
        yield self._count

    def on_mount(self) -> None:
        self.action_back()

    def allows(self, action: str) -> bool:
        return self.mode in modes.MODES_OF.get(action, Mode)

    def replier(self) -> Replier:
        history, question, is_theirs = list(self.history), self.question, self.is_theirs
        place = self.trail.highlighted if self.mode is Mode.CHANGING else None

        def give(reply: Reply) -> None:
            self.history = list(history)
            if place is not None:
                self._record(self.assist.changed(place, reply))
            elif question:
                self._record(self.assist.told(Entry(question, reply, is_theirs)))
            else:
                self.action_back()

        return give

    def take_question(self, question: Question) -> None:
        mine, (yes, no) = self.assist.mine, yes_and_no(self.board, question)
        if self.is_theirs and mine is not None and contains(yes | no, mine):
            reply = Reply.YES if contains(yes, mine) else Reply.NO
            self._record(self.assist.told(Entry(question, reply, theirs=True)))
            return
        self._enter(Mode.REPLYING)
        self.question = question
        title = "They asked" if self.is_theirs else "You asked"
        self.prompt.show(title, phrase_question(self.board, question), replies=REPLIES)
        self.point_out(move_asking(self.board, question, self.grid.standing))

    def action_reply(self, name: str) -> None:
        if self.question or self.mode is Mode.CHANGING:
            self.replier()(Reply[name])

    def action_build(self, theirs: bool) -> None:
        self._enter(Mode.BUILDING)
        self.is_theirs = theirs
        cards = (
            self.assist.their_knowledge.candidates if theirs else self.assist.knowledge.contenders
        )
        self.grid.show(cards)
        self.open_builder(Vocabulary(self.board, self.assist.vocabulary_kind), cards, joins=True)
        self.line.placeholder = f"Type or pick what {'they' if theirs else 'you'} asked"
        self.action_type()

    def action_count(self) -> None:
        self._enter(Mode.COUNTING)
        rest = "Type how many cards they have standing. Leave it empty to forget the count."
        self.prompt.show("The opponent", "", rest, [BACK])
        self._count.value = ""
        self.set_focus(self._count)

    def action_mine(self) -> None:
        self._enter(Mode.PICKING)
        self.grid.show(self.board.everyone)
        self.detail.show(self.grid.cursor)
        buttons = (Button("⏎", "Mine", "take"), Button("x", "None", "remove"), BACK)
        self.prompt.show("Your card", "Move to the card that you drew.", replies=buttons)

    def action_take(self) -> None:
        self._record(replace(self.assist, mine=self.grid.cursor))

    def action_change(self) -> None:
        if not self.assist.entries:
            self.say("There is no answer to change yet.")
            return
        self._enter(Mode.CHANGING)
        self.prompt.show("Change an answer", "", "Choose it with ↑ ↓.", REPLIES)
        self.set_focus(self.trail)

    def action_remove(self) -> None:
        if self.mode is Mode.PICKING:
            self._record(replace(self.assist, mine=None))
        elif self.trail.highlighted is not None:
            self._record(self.assist.changed(self.trail.highlighted, None))

    def action_undo(self) -> None:
        if len(self.history) == 1:
            self.say("There is nothing to undo.")
        else:
            self.history.pop()
            self.action_back()

    def action_vary(self) -> None:
        self.as_master = not self.as_master
        self.action_back()

    def action_restart(self) -> None:
        self.seed = getrandbits(32)
        self._record(Assist(self.board, self.assist.vocabulary_kind, mistakes=self.assist.mistakes))

    def action_back(self) -> None:
        """Show where things stand, and propose what to do next."""
        assist = self.assist
        self.grid.show(assist.knowledge.contenders)
        self._enter(Mode.PROPOSING)
        self.is_theirs = False
        self.trail.show(
            (each.theirs, phrase_briefly(self.board, each.question), each.reply)
            for each in assist.entries
        )
        self.detail.show(self.grid.cursor)
        self.advise()

    @on(Input.Submitted, "#count")
    def _take_count(self) -> None:
        typed, cards = self._count.value.strip(), len(self.board.names)
        if typed and not (typed.isdecimal() and 1 <= int(typed) <= cards):
            self.complain(f"Type a number from 1 to {cards:,}.")
            return
        try:
            self._record(self.assist.counted(int(typed) if typed else None))
        except ContradictionError as error:
            self.complain(error)

    @on(CardGrid.Chosen)
    def _take_the_framed_card(self) -> None:
        if self.mode is Mode.PICKING:
            self.action_take()

    def on_descendant_focus(self) -> None:
        """Whoever goes to the list of answers means to change one."""
        if self.focused is self.trail and self.mode is Mode.PROPOSING:
            self.action_change()

    def _enter(self, mode: Mode) -> None:
        self.thinker.forget()
        self.mode, self.question = mode, None
        self.is_typing = mode in (Mode.BUILDING, Mode.COUNTING)
        self._count.display = mode is Mode.COUNTING
        self.query_one("#entry").display = mode is not Mode.COUNTING
        self.close_builder(keep_focus=mode is Mode.CHANGING)
        known = self.assist.knowledge
        self.set_class(not (known.candidates and known.is_plain), "-crowded")  # by the likeliest
        self.say("")
        self.refresh_bindings()

    def _record(self, assist: Assist) -> None:
        if assist != self.assist:
            self.history.append(assist)
        self.action_back()
