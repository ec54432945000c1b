"""The assist screen, which suggests questions for a game at a real table and records the answers.

It also works for a character in the player's head. The flow is in `game.assist_controller`; this
module draws each phase, and runs the searches for advice in the background.
"""

from copy import copy
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from guesswho.board.question import Question, Split
from guesswho.board.sets import singleton
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.assist_controller import AdviceSource, AssistController, AssistPhase
from guesswho.game.state import move_for_question
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.rules import Rules
from guesswho.solver.answer_log import Reply
from guesswho.solver.duel.advice import Advice, Adviser
from guesswho.solver.duel.moves import Move, move_sentence
from guesswho.solver.duel.position import position_from
from guesswho.teach import advice
from guesswho.teach.advice import DrawnMove, advice_as_master, explain_advice
from guesswho.teach.chances import conflicts_in_words, percent
from guesswho.tui.narration import chance_bar
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.replies import (
    REPLY_BINDINGS,
    Replier,
    WordDetector,
    reply_buttons,
    underlying_action,
    with_typed_replies,
)
from guesswho.tui.screens.help import QUESTION_HELP, help_section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.card_table import ZOOM, CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import Trail
from guesswho.tui.widgets.question_box import QuestionBox

_REPLY_BUTTONS = reply_buttons(Reply.YES, Reply.NO, Reply.UNSURE)
_BACK_BUTTON = Button("esc", "Back", "back")
_SHORTCUTS = (
    *REPLY_BINDINGS,
    Binding("enter", "pick_own_card", "This is mine", key_display="⏎"),
    Binding("x", "remove_answer", "Remove"),
    Binding("x", "forget_own_card", "Remove"),
    Binding("t", "start_question(True)", "They asked"),
    Binding("c", "start_count", "Count"),
    Binding("m", "start_picking", "My card"),
    Binding("e", "start_changing", "Edit"),
    Binding("v", "toggle_master", "Vary the advice", show=False),
    Binding("u", "undo", "Undo"),
    Binding("r", "restart", "Again"),
)
SHORTCUT_KEYS = [binding.key for binding in _SHORTCUTS]


class AssistScreen(Page):
    """The screen that advises a player at a real table: it suggests moves, and takes answers."""

    HELP = (
        help_section(
            "Assist",
            "Think of a character, or put its questions to a real opponent, and enter the answers. "
            "Tell it about the opponent, and it advises for the win instead of for halving.",
            {
                "y n d": "yes, no, or don't know, which sets the trait aside",
                "p l": "probably, probably not: these count for less",
                "/": "enter the question that you really asked",
                "t": "enter a question that they asked",
                "c": "enter just the count of their standing cards",
                "m": "tell it your own card, so that it never suspects that one",
                "e": "edit: change or remove any earlier answer",
                "v": "vary the advice as master plays, for an opponent who knows you",
                "Tab": "go to a long notice, to scroll it",
                "u": "undo",
                "r": "start again",
            },
        )
        + QUESTION_HELP
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, the focus moves before the next key is read, however fast that comes.
        Binding("slash", "start_question(False)", "I asked", priority=True),
        Binding("slash", "type", "Type", priority=True),
        *with_typed_replies(*_SHORTCUTS),
        Binding("delete", "remove_answer", "Remove", show=False),
        Binding("delete", "forget_own_card", "Remove", show=False),
        Binding("escape", "back", "Back"),
        ZOOM,
        *HELP_AND_LEAVE,
    ]

    def __init__(
        self, assist: Assist, rules: Rules, text_cards: bool = False, as_master: bool = False
    ) -> None:
        super().__init__()
        self.board = assist.board
        self.controller = AssistController(assist, rules, as_master)
        self.table = CardTable(self, self.board, text_cards)
        self.box = QuestionBox(self.table, self._enter_question, on_preview=self._amend_preview)
        self.trail = Trail("› you  ‹ opponent")
        self._count_input = Input(
            placeholder="How many cards do they have standing?",
            max_length=9,
            compact=True,
            id="count",
        )
        self._words = WordDetector(SHORTCUT_KEYS)
        self._adviser = Adviser()

    @property
    def assist(self) -> Assist:
        """What is known about the game at present."""
        return self.controller.assist

    def compose_page(self) -> ComposeResult:
        yield from self.table.compose(
            [self.box.prompt, self.box, self.trail], [self.box.entry, self._count_input]
        )

    def on_mount(self) -> None:
        self._show_phase()

    # Shortcuts, and replies that are typed as words

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key binding works in the current phase."""
        name = underlying_action(action, parameters)
        if not name:
            return not self._is_typing
        return self.controller.allows("enter_question" if name == "type" else name)

    async def action_press(self, key: str, action: str) -> None:
        """Run a shortcut's action, unless its key is part of a typed reply such as "yes"."""
        if not self._words.consume(key, self._replier()) and action:
            await self.run_action(action)

    def on_mouse_down(self) -> None:
        self._words.reset()

    def on_input_changed(self) -> None:
        if self._is_typing:
            self._words.reset()

    @property
    def _is_typing(self) -> bool:
        """Whether an input line is open, and so should receive the letters that are typed."""
        return self.controller.phase in (AssistPhase.ENTERING, AssistPhase.COUNTING)

    def _replier(self) -> Replier:
        """Return a function that answers the question open now, undoing whatever came since."""
        snapshot, index = copy(self.controller), self.trail.highlighted

        def give(reply: Reply) -> None:
            self.controller = copy(snapshot)
            self.controller.reply(reply, index)
            self._show_phase()

        return give

    # Actions

    def action_reply(self, name: str) -> None:
        """Give the reply with this name, if a question is waiting for one."""
        if self.controller.question or self.controller.phase is AssistPhase.CHANGING:
            self.controller.reply(Reply[name], self.trail.highlighted)
            self._show_phase()

    def action_start_question(self, theirs: bool) -> None:
        """Open the box for entering the player's question or, if `theirs`, the opponent's."""
        self.controller.start_question(theirs)
        self._show_phase()

    def action_type(self) -> None:
        self.box.focus_line()

    def _enter_question(self, question: Question) -> None:
        self.controller.enter_question(question)
        self._show_phase()

    def action_start_count(self) -> None:
        """Ask the player how many cards the opponent has left."""
        self.controller.start_count()
        self._show_phase()

    @on(Input.Submitted, "#count")
    def _enter_count(self) -> None:
        try:
            self.controller.enter_count(self._count_input.value)
        except GuessWhoError as error:
            self.table.show_error(error)
        else:
            self._show_phase()

    def action_start_picking(self) -> None:
        """Ask the player which card is their own."""
        self.controller.start_picking()
        self._show_phase()

    @on(CardGrid.Chosen)
    def action_pick_own_card(self) -> None:
        """Record the card under the cursor as the player's own, if they are being asked for it."""
        if self.controller.allows("pick_own_card"):
            self.controller.pick_own_card(self.table.grid.cursor)
            self._show_phase()

    def action_forget_own_card(self) -> None:
        self.controller.forget_own_card()
        self._show_phase()

    def action_start_changing(self) -> None:
        """Let the player choose an earlier answer to change or remove."""
        if self.controller.start_changing():
            self._show_phase()
        else:
            self.table.say("There is no answer to change yet.")

    def on_descendant_focus(self) -> None:
        """Start changing an answer when the player moves the focus to the list of answers."""
        if self.focused is self.trail and self.controller.allows("start_changing"):
            self.action_start_changing()

    def action_remove_answer(self) -> None:
        if self.trail.highlighted is not None:
            self.controller.remove_answer(self.trail.highlighted)
            self._show_phase()

    def action_toggle_master(self) -> None:
        """Switch between the best move and advice that varies as the master bot's moves do."""
        self.controller.toggle_master()
        self._show_phase()

    def action_undo(self) -> None:
        if self.controller.undo():
            self._show_phase()
        else:
            self.table.say("There is nothing to undo.")

    def action_restart(self) -> None:
        self.controller.restart()
        self._show_phase()

    def action_back(self) -> None:
        self.controller.back()
        self._show_phase()

    def action_zoom(self) -> None:
        self.table.zoom()

    # Drawing each phase

    def _show_phase(self) -> None:
        """Redraw the screen for the controller's phase, and cancel any search for advice."""
        phase, belief = self.controller.phase, self.assist.belief
        self.worker.cancel_all()
        if phase is AssistPhase.PROPOSING:
            self.table.grid.show(belief.contenders)
        self._count_input.display = phase is AssistPhase.COUNTING
        self.box.entry.display = phase is not AssistPhase.COUNTING
        self.box.close(keep_focus=phase is AssistPhase.CHANGING)
        # The prompt needs more room when it has to list the likeliest cards.
        self.set_class(not (belief.candidates and belief.is_unweighted), "-crowded")
        self.table.say("")
        self.refresh_bindings()
        match phase:
            case AssistPhase.PROPOSING:
                self._show_game()
                self._advise()
            case AssistPhase.ENTERING:
                self._open_question_box()
            case AssistPhase.REPLYING:
                self._ask_for_reply()
            case AssistPhase.CHANGING:
                self.box.prompt.show("Change an answer", "", "Choose it with ↑ ↓.", _REPLY_BUTTONS)
                self.set_focus(self.trail)
            case AssistPhase.COUNTING:
                self._ask_for_count()
            case AssistPhase.PICKING:
                self._ask_for_own_card()

    def _show_game(self) -> None:
        """Show the answers so far, the card under the cursor, and the heading."""
        self.trail.show(
            (entry.theirs, phrase_briefly(self.board, entry.question), entry.reply)
            for entry in self.assist.entries
        )
        self.table.detail.show(self.table.grid.cursor)
        self._show_heading()

    def _show_heading(self, aside: Content | None = None) -> None:
        """Show how many cards each player has left, with `aside` on the right of the line."""
        assist, belief = self.assist, self.assist.belief
        state = "nearest" if belief.support and not belief.candidates else "standing"
        parts = [Content.styled(f"› {belief.contenders.bit_count():,} {state}", f"bold {GOLD}")]
        if opponent := self.controller.opponent:
            parts.append(Content.styled(f"‹ Opponent {opponent.size:,}", f"bold {SKY}"))
        if assist.mine is not None:
            parts.append(Content(f"You are {self.board.names[assist.mine]}"))
        if assist.mistakes and not aside:
            aside = Content.styled(
                f"p probably  l probably not  {percent(assist.mistakes)} may be wrong", GREY
            )
        self.table.show_heading(Content("  ").join(parts), aside)

    def _open_question_box(self) -> None:
        cards = self.controller.askers_cards
        asker = "they" if self.controller.is_theirs else "you"
        self.table.grid.show(cards)
        self.box.open(Vocabulary(self.board, self.assist.vocabulary_kind), cards, joins=True)
        self.box.line.placeholder = f"Type or pick what {asker} asked"
        self.box.focus_line()

    def _ask_for_reply(self) -> None:
        question = self.controller.question
        assert question
        title = "They asked" if self.controller.is_theirs else "You asked"
        self.box.prompt.show(title, phrase_question(self.board, question), replies=_REPLY_BUTTONS)
        self.box.preview(move_for_question(self.board, question, self.table.grid.standing))

    def _ask_for_count(self) -> None:
        request = "Type how many cards they have standing. Leave it empty to forget the count."
        self.box.prompt.show("The opponent", "", request, [_BACK_BUTTON])
        self._count_input.value = ""
        self.set_focus(self._count_input)

    def _ask_for_own_card(self) -> None:
        self.table.grid.show(self.board.everyone)
        self.table.detail.show(self.table.grid.cursor)
        buttons = (
            Button("⏎", "Mine", "pick_own_card"),
            Button("x", "None", "forget_own_card"),
            _BACK_BUTTON,
        )
        self.box.prompt.show("Your card", "Move to the card that you drew.", replies=buttons)

    def _amend_preview(self, move: Move | None) -> None:
        """Preview a question by its probability of yes, if the cards are not equally likely.

        In that case the numbers of yes and no cards would not say what the question is worth.
        """
        belief, grid = self.assist.belief, self.table.grid
        is_weighted = belief.support and not belief.is_unweighted
        if isinstance(move, Split) and is_weighted and not self.controller.is_theirs:
            grid.show(grid.standing, lit=move.yes & grid.standing)
            scored = belief.score_question(move.question)
            figures = f"✓ {percent(scored.probability_of_yes)} yes · {scored.bits:.3f} bits"
            self.box.figures.show(Content(figures))

    # Advice

    def _advise(self) -> None:
        """Suggest the next move, after a search in the background if one is needed."""
        controller = self.controller
        belief, opponent, rules = (
            self.assist.error_free_belief,
            controller.opponent,
            controller.rules,
        )
        match controller.advice_source:
            case AdviceSource.NONE:
                self._show_conclusion()
            case AdviceSource.GREEDY:
                self._propose_greedy_move()
            case AdviceSource.AFTER_LOSS:
                self._propose_greedy_move(
                    "Under official rules a wrong guess loses, so this is for the record."
                )
            case AdviceSource.MASTER:
                self.box.prompt.show("As master", "Thinking…")
                search = partial(advice_as_master, belief, opponent, rules, controller.seed)
                self.worker.submit(search, partial(self._propose_duel_move, "As master"))
            case AdviceSource.DUEL:
                assert opponent
                self.box.prompt.show("To win", "Thinking…")
                position = position_from(belief, opponent, rules)
                self.worker.submit(partial(self._adviser.advice, position), self._propose_best_move)

    def _propose(self, move: Move, *reasons: str, title: str = "") -> None:
        """Show a suggested move with the reasons for it, and wait for the answer."""
        self.controller.propose(move)
        title = title or advice.title(self.assist.belief)
        notes = "\n".join([*advice.notices(self.assist, move), *reasons])
        self.box.prompt.show(title, move_sentence(self.board, move), notes, _REPLY_BUTTONS)
        self.box.preview(move)

    def _propose_greedy_move(self, *reasons: str) -> None:
        """Suggest the question with the highest information gain, or the likeliest guess."""
        if move := self.assist.greedy_move:
            self._propose(move, *reasons)

    def _propose_best_move(self, best: Advice) -> None:
        """Suggest the move that is most likely to win, and show that chance in the heading."""
        self._propose_duel_move("To win", DrawnMove(best.move, explain_advice(best)))
        if self.assist.may_propose(best.move):
            self._show_heading(chance_bar(best.chance))

    def _propose_duel_move(self, title: str, drawn: DrawnMove) -> None:
        """Suggest a move from the two-player solver, unless it is a guess that is already closed.

        The most informative move is suggested in place of such a guess.
        """
        if self.assist.may_propose(drawn.move):
            self._propose(drawn.move, drawn.reason, *advice.duel_notices(self.assist), title=title)
        else:
            self._propose_greedy_move()

    def _show_conclusion(self) -> None:
        """Say who the secret is, or why there is nothing more to ask."""
        assist = self.assist
        title, notes = "No more questions", advice.notices(assist)
        if assist.found is not None:
            self.table.grid.show(assist.belief.support, lit=singleton(assist.found))
            self.table.detail.show(assist.found)
            title, notes = "Found", [conflicts_in_words(assist.belief, assist.found), *notes]
        buttons = (Button("r", "Again", "restart"), Button("e", "Edit", "start_changing"))
        self.box.prompt.show(
            title, advice.conclusion(assist), "\n".join(filter(None, notes)), buttons
        )
