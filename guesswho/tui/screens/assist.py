"""It asks, you answer: for a character in your head, or a game at a real table."""

from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from guesswho.board.questions.question import Question, who_says_yes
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
from guesswho.teach.reasons import why
from guesswho.tui.narration import chance_bar
from guesswho.tui.palette import GOLD, SKY
from guesswho.tui.screens.asking import AskingPage
from guesswho.tui.screens.help import QUESTIONS, section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.prompt import Button


class Mode(Enum):
    PROPOSING = auto()
    BUILDING = auto()
    REPLYING = auto()  # to a question that the player entered
    CHANGING = auto()
    COUNTING = auto()
    PICKING = auto()  # one's own card


_MODES_OF = {
    "reply": {Mode.PROPOSING, Mode.REPLYING, Mode.CHANGING},
    "remove": {Mode.CHANGING, Mode.PICKING},
    "take": {Mode.PICKING},
    "type": {Mode.BUILDING},
    "back": set(Mode) - {Mode.PROPOSING},
    **{
        action: {Mode.PROPOSING}
        for action in ("build", "count", "mine", "change", "undo", "restart")
    },
}
_REPLIES = (
    Button("y", "Yes", "reply('YES')"),
    Button("n", "No", "reply('NO')"),
    Button("d", "Don't know", "reply('UNSURE')"),
)
_BACK = Button("esc", "Back", "back")


class AssistScreen(AskingPage):
    HELP = (
        section(
            "Assist",
            "Think of a character, or put its questions to a real opponent, and enter the answers. "
            "Tell it about the opponent, and it advises for the win instead of for halving.",
            {
                "y n d": "yes, no, or don't know",
                "/": "enter the question that you really asked",
                "t": "enter a question that they asked",
                "c": "enter just the count of their standing cards",
                "m": "tell it your own card, so that it never suspects that one",
                "e": "edit: change or remove any earlier answer",
                "Tab": "go to a long notice, to scroll it",
                "u": "undo",
                "r": "start again",
            },
        )
        + QUESTIONS
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "reply('YES')", "Yes", show=False),
        Binding("n", "reply('NO')", "No", show=False),
        Binding("d", "reply('UNSURE')", "Don't know", show=False),
        Binding("enter", "take", "This is mine", key_display="⏎"),
        Binding("x,delete", "remove", "Remove"),
        # Priority moves the focus before the next key is read, however fast it comes.
        Binding("slash", "build(False)", "I asked", priority=True),
        Binding("slash", "type", "Type", priority=True),
        Binding("t", "build(True)", "They asked", priority=True),
        Binding("c", "count", "Count", priority=True),
        Binding("m", "mine", "My card"),
        Binding("e", "change", "Edit"),
        Binding("u", "undo", "Undo"),
        Binding("r", "restart", "Again"),
        Binding("escape", "back", "Back"),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, assist: Assist, rules: Rules, text_cards: bool = False) -> None:
        super().__init__(assist.board, text_cards, "› you  ‹ opponent")
        self.history = [assist]
        self.mode = Mode.PROPOSING
        self.question: Question | None = None  # the one that a reply is for
        self._is_theirs = False
        self.rules, self._adviser = rules, Adviser()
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.mode in _MODES_OF.get(action, Mode)

    def take_question(self, question: Question) -> None:
        mine = self.assist.mine
        if self._is_theirs and mine is not None:
            reply = Reply.YES if holds(who_says_yes(self.board, question), mine) else Reply.NO
            self._record(self.assist.told(Entry(question, reply, theirs=True)))
            return
        self._enter(Mode.REPLYING)
        self.question = question
        title = "They asked" if self._is_theirs else "You asked"
        self.prompt.show(title, sentence(self.board, question), replies=_REPLIES)
        self.point_out(move_asking(self.board, question, self.grid.standing))

    def action_reply(self, name: str) -> None:
        if self.mode is Mode.CHANGING:
            self._change_to(Reply[name])
        elif self.question:
            self._record(self.assist.told(Entry(self.question, Reply[name], self._is_theirs)))

    def action_build(self, theirs: bool) -> None:
        self._enter(Mode.BUILDING)
        self._is_theirs = theirs
        cards = self.assist.their_knowledge.candidates if theirs else self.assist.knowledge.nearest
        self.grid.show(cards)
        self.open_builder(Vocabulary(self.board, self.assist.level), cards, joins=True)
        self.line.placeholder = f"Type or pick what {'they' if theirs else 'you'} asked"
        self.action_type()

    def action_count(self) -> None:
        self._enter(Mode.COUNTING)
        rest = "Type how many cards they have standing. Leave it empty to forget the count."
        self.prompt.show("The opponent", "", rest, [_BACK])
        self._count.value = ""
        self.set_focus(self._count)

    def action_mine(self) -> None:
        self._enter(Mode.PICKING)
        self.grid.show(self.board.everyone)
        self.detail.show(self.grid.cursor)
        buttons = (Button("⏎", "Mine", "take"), Button("x", "None", "remove"), _BACK)
        self.prompt.show("Your card", "Move to the card that you drew.", replies=buttons)

    def action_take(self) -> None:
        self._record(replace(self.assist, mine=self.grid.cursor))

    def action_change(self) -> None:
        if not self.assist.entries:
            self.say("There is no answer to change yet.")
            return
        self._enter(Mode.CHANGING)
        self.prompt.show("Change an answer", "", "Choose it with ↑ ↓.", _REPLIES)
        self.set_focus(self.trail)

    def action_remove(self) -> None:
        if self.mode is Mode.PICKING:
            self._record(replace(self.assist, mine=None))
        else:
            self._change_to(None)

    def action_undo(self) -> None:
        if len(self.history) == 1:
            self.say("There is nothing to undo.")
        else:
            self.history.pop()
            self.action_back()

    def action_restart(self) -> None:
        self._record(Assist(self.board, self.assist.level))

    def action_back(self) -> None:
        """Show where things stand, and propose what to do next."""
        assist = self.assist
        self.grid.show(assist.knowledge.nearest)
        self._enter(Mode.PROPOSING)
        self._is_theirs = False
        self.trail.show(
            (each.theirs, brief(self.board, each.question), each.reply) for each in assist.entries
        )
        self.detail.show(self.grid.cursor)
        self._head()
        opponent = assist.opponent if isinstance(assist.opponent, Side) else None
        if not assist.halving_move:
            self._conclude()
        elif opponent and assist.has_missed and self.rules.wrong_guess_loses:
            lost = "Under official rules a wrong guess loses, so this is for the record."
            self._propose("Ask", assist.halving_move, lost)
        elif opponent and assist.knowledge.candidates:
            self.prompt.show("To win", "Thinking…")
            position = position_from(assist.knowledge, opponent, self.rules)
            self.thinker.think(partial(self._adviser.advice, position), self._advised)
        else:
            self._propose("Ask", assist.halving_move)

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
        self._count.display = mode is Mode.COUNTING
        self.query_one("#entry").display = mode is not Mode.COUNTING
        self.close_builder(keep_focus=mode is Mode.CHANGING)
        self.set_class(
            not self.assist.knowledge.candidates, "-crowded"
        )  # the nearest need the room
        self.say("")
        self.refresh_bindings()

    def _record(self, assist: Assist) -> None:
        if assist != self.assist:
            self.history.append(assist)
        self.action_back()

    def _change_to(self, reply: Reply | None) -> None:
        if self.trail.highlighted is not None:
            self._record(self.assist.changed(self.trail.highlighted, reply))

    def _propose(self, title: str, move: Move, reason: str = "") -> None:
        self.question = question_of(self.board, move)
        notices = table_talk.notices(self.assist)
        title = title if self.assist.knowledge.candidates else "Nobody fits"
        rest = "\n".join(filter(None, [*notices, reason]))
        self.prompt.show(title, move_sentence(self.board, move), rest, _REPLIES)
        self.point_out(move)

    def _advised(self, advice: Advice) -> None:
        if self.assist.may_propose(advice.move):
            self._propose("To win", advice.move, why(advice))
            self._head(chance_bar(advice.chance))
        elif self.assist.halving_move:
            self._propose("Ask", self.assist.halving_move)

    def _conclude(self) -> None:
        assist = self.assist
        if assist.found is not None:
            self.grid.show(assist.knowledge.nearest, lit=only(assist.found))
            self.detail.show(assist.found)
        buttons = (Button("r", "Again", "restart"), Button("e", "Edit", "change"))
        rest = "\n".join(table_talk.notices(assist))
        title = "Found" if assist.found is not None else "No more questions"
        self.prompt.show(title, table_talk.conclusion(assist), rest, buttons)

    def _head(self, aside: Content | None = None) -> None:
        assist = self.assist
        state = (
            "nearest"
            if assist.knowledge.nearest and not assist.knowledge.candidates
            else "standing"
        )
        parts = [
            Content.styled(f"› {assist.knowledge.nearest.bit_count():,} {state}", f"bold {GOLD}")
        ]
        if isinstance(assist.opponent, Side):
            parts.append(Content.styled(f"‹ Opponent {assist.opponent.size:,}", f"bold {SKY}"))
        if assist.mine is not None:
            parts.append(Content(f"You are {self.board.names[assist.mine]}"))
        self.head(Content("  ").join(parts), aside)
