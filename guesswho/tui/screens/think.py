"""Think of something: it asks, forgives a slip, guesses, and learns whom it did not know."""

from enum import Enum, auto
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.sets import singleton
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.game import added_characters
from guesswho.game.assist import Assist, Entry, Reply
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.solver.belief import USUAL_MISTAKES
from guesswho.solver.duel.moves import Guess, question_of
from guesswho.teach import advice
from guesswho.teach.chances import misfits_in_words, percent
from guesswho.text import counted, listed, nearest
from guesswho.tui.palette import GOLD, GREY, RED
from guesswho.tui.replies import KEYS, Replier, ReplyPage, Spelling, spelt
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.widgets.keys import KeyBar
from guesswho.tui.widgets.leaders import Leaders
from guesswho.tui.widgets.lists import Trail
from guesswho.tui.widgets.prompt import Button, Buttons

MOST_GUESSES = 3


class Stage(Enum):
    ASKING = auto()
    GUESSING = auto()
    NAMING = auto()  # it has lost, and asks who it was
    OFFERING = auto()  # to add them
    OVER = auto()


_REPLIES_AT = {
    Stage.ASKING: list(KEYS),
    Stage.GUESSING: [Reply.YES, Reply.NO],
    Stage.OFFERING: [Reply.YES, Reply.NO],
}
_STAGES_OF = {
    "reply": list(_REPLIES_AT),
    "tell": [Stage.ASKING, Stage.GUESSING],
    "skip": [Stage.NAMING, Stage.OFFERING],
}


class ThinkScreen(ReplyPage):
    HELP = section(
        "Think of something",
        "Think of something like those on the board, and answer as best you can. Each answer makes "
        "some likelier and none impossible, since one answer in ten may be wrong. It guesses when "
        f"it is 95% sure, and you win if it misses {MOST_GUESSES} times. You may then add what you "
        "thought of to a copy of the board, which it uses from then on.",
        {
            "y n": "yes, no",
            "p l": "probably, probably not: these count for less",
            "d": "don't know: it leaves that trait alone",
            "Esc": "stop, and tell it what you thought of",
            "u": "undo",
            "r": "start again",
        },
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *spelt(
            *(
                Binding(key, f"reply('{to.name}')", to.value, show=False)
                for to, key in KEYS.items()
            ),
            Binding("u", "undo", "Undo"),
            Binding("r", "restart", "Again"),
        ),
        Binding("escape", "tell", "Tell it"),
        Binding("escape", "skip", "Skip"),
        *HELP_AND_LEAVE,
    ]
    DEFAULT_CSS = """
    ThinkScreen {
        #stage { height: 9; margin: 0 1; padding: 0 1; border: round $accent; }
        &.-tall #stage, &.-towering #stage { height: 13; margin: 1 2; padding: 1 2; }
        #words { height: 1fr; content-align: center middle; text-align: center; }
        Buttons { text-align: center; }
        #name { margin: 0 12; background: $surface; }
        #below { height: 1fr; padding: 0 2; }
        Leaders { width: 3fr; height: 100%; margin-right: 2; }
        Trail { width: 2fr; height: 100%; }
    }
    """

    def __init__(self, board: Board | None = None) -> None:
        super().__init__()
        self.original = self.board = load_board("animals") if board is None else board
        self.history: list[Assist] = []
        self.stage = Stage.ASKING
        self.spelling = Spelling([*KEYS.values(), "u", "r"])
        self._newcomer = ""
        self._leaders, self._trail, self._buttons = Leaders(), Trail("Your answers"), Buttons()
        self._box = Input(
            placeholder="Type its name",
            max_length=added_characters.MOST_LETTERS,
            compact=True,
            id="name",
        )

    @property
    def assist(self) -> Assist:
        return self.history[-1]

    def compose_page(self) -> ComposeResult:
        with Horizontal(id="heading"):
            yield Static(id="status")
            yield Static(id="aside")
        yield Vertical(Static(id="words"), self._box, self._buttons, id="stage")
        self._leaders.border_title = "The likeliest"
        for part in (self._leaders, self._trail):
            part.add_class("section")
        yield Horizontal(self._leaders, self._trail, id="below")
        yield KeyBar()

    def on_mount(self) -> None:
        self.action_restart()

    def allows(self, action: str) -> bool:
        return self.stage in _STAGES_OF.get(action, Stage)

    def replier(self) -> Replier:
        board, history, stage = self.board, list(self.history), self.stage

        def give(reply: Reply) -> None:
            self.board, self.history = board, list(history)
            if stage is Stage.OFFERING and reply in _REPLIES_AT[stage]:
                (self._add_the_newcomer if reply is Reply.YES else self._decline)()
            elif stage in (Stage.ASKING, Stage.GUESSING):
                if reply in _REPLIES_AT[stage] and (move := self.assist.halving_move):
                    self.history.append(self.assist.told(Entry(question_of(board, move), reply)))
                self._show()

        return give

    def action_reply(self, name: str) -> None:
        self.replier()(Reply[name])

    def action_undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
        self._show()

    def action_restart(self) -> None:
        try:
            self.board = added_characters.with_newcomers(self.original)
        except GuessWhoError as error:
            self.board = self.original
            self.notify(f"Your newcomers are left out. {error}", severity="warning", markup=False)
        self._box.suggester = SuggestFromList(self.board.names, case_sensitive=False)
        self.history = [Assist(self.board, VocabularyKind.SINGLE, mistakes=USUAL_MISTAKES)]
        self._show()

    def action_tell(self) -> None:
        self._say(Stage.NAMING, "What was it?")

    def action_skip(self) -> None:
        self._say(Stage.OVER, "Another time, then.", "The board is as it was.")

    @on(Input.Submitted)
    def _take_the_name(self) -> None:
        typed, self._box.value = self._box.value, ""
        if f"n{typed.lower()}" in ("n", "no", "nope", "nah"):  # the rest of the last reply
            return
        try:
            name = added_characters.checked_name(typed, self.board)
        except GuessWhoError as error:
            self._say(Stage.NAMING, "What was it?", Content.styled(str(error), RED))
            return
        if name in self.board:
            why = advice.why_it_was_missed(self.assist, self.board.character(name))
            self._say(Stage.OVER, f"{name}! I do know that one.", why)
            return
        self._newcomer, close = name, nearest(name, self.board.names)
        aside = f" If you meant {listed(close, 'or')}, say no." if close else ""
        rest = f"It goes into a copy of the board, with the answers that you gave.{aside}"
        self._say(Stage.OFFERING, f"{name} is new to me. Shall I remember it?", rest)

    def _decline(self) -> None:
        may_be_misspelt = nearest(self._newcomer, self.board.names)
        (self.action_tell if may_be_misspelt else self.action_skip)()

    def _add_the_newcomer(self) -> None:
        try:
            path = added_characters.add_newcomer(
                self.original, self._newcomer, self.assist.knowledge
            )
        except GuessWhoError as error:
            self._say(
                Stage.OFFERING, "That did not work. Try again?", Content.styled(str(error), RED)
            )
        else:
            self._say(Stage.OVER, f"Next time I will know {self._newcomer}.", f"It is in {path}")

    def _show(self) -> None:
        assist, board = self.assist, self.board
        known, move = assist.knowledge, assist.halving_move
        self._leaders.show(known, self.history[-2:][0].knowledge)
        self._trail.show(
            (False, phrase_briefly(board, each.question), each.reply) for each in assist.entries
        )
        added = len(board) - len(self.original)
        cast = f"  {board.name}: {len(self.original):,}" + f", and {added:,} of yours" * bool(added)
        self.query_one("#status", Static).update(
            Content.assemble(("Think of something", f"bold {GOLD}"), cast)
        )
        self.query_one("#aside", Static).update(counted(len(assist.entries), "answer"))
        if assist.found is not None:
            lead = f"I found {board.names[assist.found]}, in {counted(assist.asked, 'question')}!"
            self._say(Stage.OVER, lead, misfits_in_words(known, assist.found, most=5))
        elif move is None or assist.misses == MOST_GUESSES:
            self._say(Stage.NAMING, "I give up: you win! What was it?")
        elif isinstance(move, Guess):
            sure = percent(known.chance(singleton(move.character)))
            rest = f"I am {sure} sure. This is guess {assist.misses + 1} of {MOST_GUESSES}."
            self._say(Stage.GUESSING, f"My guess: {board.names[move.character]}. Am I right?", rest)
        else:
            some = listed(board.names[:: len(board) // 3 + 1], "or")
            opening = "" if assist.entries else f"Think of one, such as {some}. I forgive a slip.\n"
            self._say(Stage.ASKING, phrase_question(board, move.question), above=opening)

    def _say(self, stage: Stage, lead: str, rest: str | Content = "", above: str = "") -> None:
        self.stage, self.is_typing = stage, stage is Stage.NAMING
        words = [
            Content.styled(above, GREY),
            Content.styled(lead, "bold"),
            Content.assemble(rest).stylize_before(GREY),
        ]
        self.query_one("#words", Static).update(Content("\n").join(filter(None, words)))
        self._buttons.replies = [
            Button(KEYS[each], each.capitalize(), f"reply('{each.name}')")
            for each in _REPLIES_AT.get(stage, ())
        ] or [Button("r", "Again", "restart")]
        self._box.display, self._buttons.display = self.is_typing, not self.is_typing
        self._buttons.refresh()
        self.set_focus(self._box if self.is_typing else None)
        self.refresh_bindings()
