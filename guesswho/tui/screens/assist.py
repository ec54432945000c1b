"""It asks, you answer: for a character in your head, or a game at a real table."""

from dataclasses import replace
from functools import partial
from random import getrandbits
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Static

from guesswho.board.questions.question import Question, Split, who_says_yes
from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.questions.wording import brief, sentence
from guesswho.board.sets import holds, only
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist, Entry, Reply
from guesswho.game.state import move_asking
from guesswho.rules import Rules
from guesswho.solver.duel.advice import Advice, Adviser
from guesswho.solver.duel.moves import Move, move_sentence, question_of
from guesswho.solver.duel.sides import Side, position_from
from guesswho.teach import table_talk
from guesswho.teach.as_master import DrawnMove, advice_as_master
from guesswho.teach.chances import misfits_in_words, percent
from guesswho.teach.reasons import why
from guesswho.tui.narration import chance_bar
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.replies import Replier, ReplyPage, Spelling
from guesswho.tui.screens import assist_keys as keys
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.assist_keys import BACK, REPLIES, Mode
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button


class AssistScreen(AskingPage, ReplyPage):
    HELP = keys.HELP
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(
        self, assist: Assist, rules: Rules, text_cards: bool = False, as_master: bool = False
    ) -> None:
        super().__init__(assist.board, text_cards, "› you  ‹ opponent")
        self.history = [assist]
        self.mode = Mode.PROPOSING
        self.question: Question | None = None  # the one that a reply is for
        self._is_theirs = False
        self.spelling = Spelling(keys.LETTERS)
        self.rules, self._adviser = rules, Adviser()
        self._as_master, self._seed = as_master, getrandbits(32)
        self._count = Input(
            placeholder="How many cards do they have standing?",
            max_length=9,
            compact=True,
            id="count",
        )

    @property
    def assist(self) -> Assist:
        return self.history[-1]

    def compose_inputs(self) -> ComposeResult:
        yield from super().compose_inputs()
        yield self._count

    def on_mount(self) -> None:
        self.action_back()

    def allows(self, action: str) -> bool:
        return self.mode in keys.MODES_OF.get(action, Mode)

    def replier(self) -> Replier:
        history, question, is_theirs = list(self.history), self.question, self._is_theirs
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

    def point_out(self, move: Move | None) -> None:
        """Where cards are weighed, a count of them would not say what a question is worth."""
        known = self.assist.knowledge
        if known.is_plain or self._is_theirs or not known.nearest or not isinstance(move, Split):
            super().point_out(move)
            return
        super().point_out(move._replace(yes=move.yes & self.grid.standing))
        forecast = known.forecast(move.question)
        figures = f"✓ {percent(forecast.chance_of_yes)} yes · {forecast.bits:.3f} bits"
        self.query_one("#figures", Static).update(figures)

    def take_question(self, question: Question) -> None:
        mine = self.assist.mine
        if self._is_theirs and mine is not None:
            reply = Reply.YES if holds(who_says_yes(self.board, question), mine) else Reply.NO
            self._record(self.assist.told(Entry(question, reply, theirs=True)))
            return
        self._enter(Mode.REPLYING)
        self.question = question
        title = "They asked" if self._is_theirs else "You asked"
        self.prompt.show(title, sentence(self.board, question), replies=REPLIES)
        self.point_out(move_asking(self.board, question, self.grid.standing))

    def action_reply(self, name: str) -> None:
        if self.question or self.mode is Mode.CHANGING:
            self.replier()(Reply[name])

    def action_build(self, theirs: bool) -> None:
        self._enter(Mode.BUILDING)
        self._is_theirs = theirs
        cards = (
            self.assist.their_knowledge.candidates if theirs else self.assist.knowledge.contenders
        )
        self.grid.show(cards)
        self.open_builder(Vocabulary(self.board, self.assist.level), cards, joins=True)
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
        self._as_master = not self._as_master
        self.action_back()

    def action_restart(self) -> None:
        self._seed = getrandbits(32)
        self._record(Assist(self.board, self.assist.level, mistakes=self.assist.mistakes))

    def action_back(self) -> None:
        """Show where things stand, and propose what to do next."""
        assist = self.assist
        self.grid.show(assist.knowledge.contenders)
        self._enter(Mode.PROPOSING)
        self._is_theirs = False
        self.trail.show(
            (each.theirs, brief(self.board, each.question), each.reply) for each in assist.entries
        )
        self.detail.show(self.grid.cursor)
        self._head()
        opponent = assist.opponent if isinstance(assist.opponent, Side) else None
        known = assist.at_face_value
        if not assist.halving_move:
            self._conclude()
        elif opponent and assist.misses and self.rules.wrong_guess_loses:
            lost = "Under official rules a wrong guess loses, so this is for the record."
            self._propose(assist.halving_move, lost)
        elif self._as_master and known.candidates:
            self.prompt.show("As master", "Thinking…")
            work = partial(advice_as_master, known, opponent, self.rules, self._seed)
            self.thinker.think(work, partial(self._propose_for_the_duel, "As master"))
        elif opponent and known.candidates:
            self.prompt.show("To win", "Thinking…")
            position = position_from(known, opponent, self.rules)
            self.thinker.think(partial(self._adviser.advice, position), self._advised)
        else:
            self._propose(assist.halving_move)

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

    def _propose(self, move: Move, *reasons: str, title: str = "") -> None:
        known, self.question = self.assist.knowledge, question_of(self.board, move)
        title = title or table_talk.title(known)
        rest = "\n".join([*table_talk.notices(self.assist, move), *reasons])
        self.prompt.show(title, move_sentence(self.board, move), rest, REPLIES)
        self.point_out(move)

    def _advised(self, advice: Advice) -> None:
        self._propose_for_the_duel("To win", DrawnMove(advice.move, why(advice)))
        if self.assist.may_propose(advice.move):
            self._head(chance_bar(advice.chance))

    def _propose_for_the_duel(self, title: str, drawn: DrawnMove) -> None:
        assist = self.assist
        if assist.may_propose(drawn.move):
            self._propose(drawn.move, drawn.reason, *table_talk.duel_notices(assist), title=title)
        elif assist.halving_move:
            self._propose(assist.halving_move)

    def _conclude(self) -> None:
        assist = self.assist
        if assist.found is not None:
            self.grid.show(assist.knowledge.nearest, lit=only(assist.found))
            self.detail.show(assist.found)
        buttons = (Button("r", "Again", "restart"), Button("e", "Edit", "change"))
        misfits = "" if assist.found is None else misfits_in_words(assist.knowledge, assist.found)
        rest = "\n".join(filter(None, [misfits, *table_talk.notices(assist)]))
        title = "Found" if assist.found is not None else "No more questions"
        self.prompt.show(title, table_talk.conclusion(assist), rest, buttons)

    def _head(self, aside: Content | None = None) -> None:
        assist = self.assist
        known = assist.knowledge
        state = "nearest" if known.nearest and not known.candidates else "standing"
        parts = [Content.styled(f"› {known.contenders.bit_count():,} {state}", f"bold {GOLD}")]
        if isinstance(assist.opponent, Side):
            parts.append(Content.styled(f"‹ Opponent {assist.opponent.size:,}", f"bold {SKY}"))
        if assist.mine is not None:
            parts.append(Content(f"You are {self.board.names[assist.mine]}"))
        if assist.mistakes and not aside:
            aside = Content.styled(
                f"p probably  l probably not  {percent(assist.mistakes)} may be wrong", GREY
            )
        self.head(Content("  ").join(parts), aside)
