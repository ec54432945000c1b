"""The assist screen, which suggests questions for a game at a real table and records the answers.

It also works for a character in the player's head. The flow is in `game.assist_controller`; this
module draws each phase, and runs the searches for advice in the background.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input

from guesswho.board.board import Board
from guesswho.board.grammar import measured_trait
from guesswho.board.load import load_board
from guesswho.board.question import Question, Split, is_guess
from guesswho.board.sets import Character, contains, singleton
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.assist_controller import AdviceSource, AssistController, AssistPhase
from guesswho.game.editing.own_box import edit_own_box, moved_to, own_box
from guesswho.game.state import move_for_question
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.rules import Rules
from guesswho.solver.answer_log import Reply
from guesswho.solver.duel.advice import Advice, Adviser
from guesswho.solver.duel.moves import Guess, Move, move_sentence, question_of
from guesswho.solver.duel.position import position_from
from guesswho.teach import assist_advice as advice
from guesswho.teach.advice import explain_advice
from guesswho.teach.assist_advice import DrawnMove, advice_as_master
from guesswho.teach.chances import percent
from guesswho.tui import keys
from guesswho.tui.narration import chance_bar
from guesswho.tui.palette import GOLD, GREY, SKY
from guesswho.tui.replies import ReplyLine, reply_buttons
from guesswho.tui.screens.help import QUESTION_HELP, help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import CardTable
from guesswho.tui.widgets.controls import Button
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.lists import NO_QUESTIONS_YET, Trail
from guesswho.tui.widgets.question_box import QuestionBox

_REPLY_BUTTONS = reply_buttons(Reply.YES, Reply.NO, Reply.UNSURE)
_BACK_BUTTON = Button("esc", "Back", "back")
_MAX_COUNTS_LISTED = 100


class AssistScreen(Page):
    """The screen that advises a player at a real table: it suggests moves, and takes answers."""

    HELP = (
        help_section(
            "Help at a real table",
            "Ask your opponent the question that is shown, and enter their answer. If you also "
            "enter their questions, or how many cards they have left, the advice aims to beat "
            "them. Before a guess that could lose, it offers one more question as a check, "
            "because the cards in your box may not look just like the ones on this screen.",
            {
                "y n": "Answer yes or no. You can also type the words.",
                "d": "Answer “don't know”. That trait is not asked about again.",
                "p l": "Answer “probably” or “likely not”, which rule nobody out.",
                "F3": "Guess the selected card now. A double click does too.",
                "F4": "Undo the last change.",
                "F5": "Enlarge the selected card.",
                "F7": "Enter a different question that you asked, or just type it.",
                "F8": "Enter a question that your opponent asked.",
                "F9": "Enter their count or your card, change an answer, and more.",
                "my box": "Type this if your cards differ from these, and correct them.",
            },
        )
        + QUESTION_HELP
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick_own_card", "This is mine", key_display="⏎", priority=True),
        Binding("delete", "remove_answer", "Remove this answer"),
        Binding("delete", "forget_own_card", "No card"),
        keys.GUESS,
        keys.UNDO,
        replace(keys.ZOOM, show=False),
        replace(keys.CHANCE, show=False),
        keys.function_key(7, "start_question(False)", "I asked"),
        Binding("slash", "start_question(False)", show=False),
        keys.function_key(8, "start_question(True)", "They asked"),
        keys.MORE,
        Binding("escape", "back", "Back"),
        *keys.HELP_AND_QUIT,
    ]
    MORE_COMMANDS = (
        Button("count", "Say how many cards they have left", "start_count"),
        Button("my card", "Say which card is mine", "start_picking"),
        Button("edit", "Change or remove an earlier answer", "start_changing"),
        Button("probably", "Answer “probably”", "reply('PROBABLY')"),
        Button("probably not", "Answer “probably not”", "reply('PROBABLY_NOT')"),
        Button("vary", "Mix up my questions, so nobody predicts them", "toggle_master"),
        Button("zoom", "Enlarge the selected card", "zoom"),
        Button("chance", "Show or hide my chance of winning", "chance"),
        Button("bits", "Show how much each question tells you", "bits"),
        Button("my box", "My box is different: correct the cards", "edit_box"),
        Button("original", "Use the original cards for this game", "use_original"),
        Button("again", "Start a new game", "restart"),
    )

    def __init__(
        self,
        assist: Assist,
        rules: Rules,
        text_cards: bool = False,
        as_master: bool = False,
        original: Board | None = None,
    ) -> None:
        """Create the screen that advises on the game recorded in `assist`.

        If the player has saved a version of the board that is corrected to match their physical
        cards, the game is moved to that version. To skip this step, pass the uncorrected board as
        `original`; the board of `assist` is then used as it is.
        """
        super().__init__()
        self._original, self._text_cards = original or assist.board, text_cards
        self._box_problem: GuessWhoError | None = None
        if not original:
            try:
                assist = moved_to(assist, own_box(assist.board))
            except GuessWhoError as error:
                self._box_problem = error
        self.board = assist.board
        self.controller = AssistController(assist, rules, as_master)
        self.table = CardTable(self, self.board, text_cards)
        self.box = QuestionBox(
            self.table, self._enter_question, on_preview=self._amend_preview, verb="Choose"
        )
        self.trail = Trail("")
        self._count_input = Input(
            placeholder="How many cards do they have standing?",
            max_length=9,
            compact=True,
            id="count",
        )
        self._reply_line = ReplyLine(self, self._enter_text)
        self._shows_chance = True
        self._has_moved_cursor = False  # Whether the player selected a card since the last change.
        self._is_guessing = False  # Whether the player's own guess has replaced the advice.
        self._adviser = Adviser()

    @property
    def assist(self) -> Assist:
        """The record of the game at the real table: both players' questions and answers so far."""
        return self.controller.assist

    def compose_page(self) -> ComposeResult:
        yield from self.table.compose(
            [self.box.prompt, self.box, self.trail],
            [
                Horizontal(
                    self._reply_line, self.box.line, self._count_input, self.box.figures, id="entry"
                )
            ],
        )

    def on_mount(self) -> None:
        self.show_phase()
        if self._box_problem:
            self.warn(f"{self._box_problem} The original cards are used instead.")
        elif self.board is not self._original:
            self.table.say("These are the cards as you corrected them to match your box.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key binding works in the current phase."""
        if action == "guess" and self.controller.advice_source is AdviceSource.NONE:
            return False
        if action == "use_original":
            return self.board is not self._original
        return action == "back" or self.controller.allows(action)

    # Actions

    def action_reply(self, name: str) -> None:
        """Give the reply with this name, if a question is waiting for one."""
        if self.controller.question or self.controller.phase is AssistPhase.CHANGING:
            self.controller.reply(Reply[name])
            self.show_phase()

    def _enter_text(self, text: str) -> None:
        """Handle typed text that is neither a command nor an answer such as yes or no.

        A measurement, such as "20 cm", answers the open question about a number. Other text is
        taken as a question that the player asked, if one may be entered now.
        """
        if self.controller.enter_measurement(text):
            self.show_phase()
        elif self.controller.allows("start_question") and not text.isdecimal():
            self.action_start_question(theirs=False)
            self.box.submit(text)
        else:
            self.table.show_error("I did not understand that. Press y for yes or n for no.")

    def action_guess(self) -> None:
        """Offer a guess in place of the advice: the selected card, or else the likeliest."""
        belief, card = self.assist.belief, self.table.grid.cursor
        is_meant = self._has_moved_cursor or belief.is_unweighted
        self._guess(card if is_meant and contains(belief.contenders, card) else belief.likeliest)

    def _guess(self, card: Character) -> None:
        """Show a guess of the player's chosen card in place of the advice, and ask if it was right.

        If the card has been flipped down, say so instead.
        """
        if not contains(self.assist.belief.contenders, card):
            self.table.say(f"{self.board.names[card]} is flipped down. Choose a card that is up.")
            return
        self.worker.cancel_all()
        self._is_guessing = True
        how = "Not this card? Click another, or use the arrows."
        has_choice = self.assist.belief.contenders.bit_count() > 1
        self._propose(Guess(card), how if has_choice else "", may_confirm=False)

    @on(CardGrid.Moved)
    @on(CardGrid.Clicked)
    def _follow_cursor(self, event: CardGrid.Moved | CardGrid.Clicked) -> None:
        """Make the card that the player has just selected the one to guess, if they are guessing.

        Moving the cursor changes only a guess that the player chose. A click also changes a guess
        that the program suggested.
        """
        self._has_moved_cursor = True
        question = self.controller.question
        is_new_guess = isinstance(event, CardGrid.Clicked) and question and is_guess(question)
        if self._is_guessing or (is_new_guess and self.check_action("guess", ())):
            self._guess(self.table.grid.cursor)

    @on(CardGrid.Chosen)
    def _guess_or_pick_chosen_card(self) -> None:
        if self.check_action("guess", ()):
            self._guess(self.table.grid.cursor)
        else:
            self.action_pick_own_card()

    def action_start_question(self, theirs: bool) -> None:
        """Open the box for entering the player's question or, if `theirs`, the opponent's."""
        self.controller.start_question(theirs)
        self.show_phase()

    def _enter_question(self, question: Question) -> None:
        self.controller.enter_question(question)
        self.show_phase()

    def action_start_count(self) -> None:
        """Ask the player how many cards the opponent has left."""
        self.controller.start_count()
        self.show_phase()

    def action_list_counts(self) -> None:
        """Offer the possible counts in a list, for a player who uses only the mouse."""
        counts = range(1, min(len(self.board), _MAX_COUNTS_LISTED) + 1)
        choices = [Button("", str(count), f"enter_count('{count}')") for count in counts]
        self.offer_choices("How many cards does your opponent have left?", choices)

    @on(Input.Submitted, "#count")
    def _submit_count(self) -> None:
        self.action_enter_count(self._count_input.value)

    def action_enter_count(self, typed: str) -> None:
        try:
            self.controller.enter_count(typed)
        except GuessWhoError as error:
            self.table.show_error(error)
        else:
            self.show_phase()

    def action_start_picking(self) -> None:
        """Ask the player which card is their own."""
        self.controller.start_picking()
        self.show_phase()

    def action_pick_own_card(self) -> None:
        """Record the card under the cursor as the player's own, if they are being asked for it."""
        if self.controller.allows("pick_own_card"):
            self.controller.pick_own_card(self.table.grid.cursor)
            self.show_phase()

    def action_forget_own_card(self) -> None:
        self.controller.forget_own_card()
        self.show_phase()

    def action_start_changing(self) -> None:
        """Let the player choose an earlier answer to change or remove."""
        if self.controller.start_changing():
            self.show_phase()
        else:
            self.table.say("There is no answer to change yet.")

    def on_descendant_focus(self) -> None:
        """Start changing an answer when the player moves the focus to the list of answers."""
        if self.focused is self.trail and self.controller.allows("start_changing"):
            self.action_start_changing()

    @on(Trail.OptionHighlighted, "Trail")
    def _select_answer(self) -> None:
        if self.trail.highlighted is not None:
            self.controller.selected = self.trail.highlighted

    def action_remove_answer(self) -> None:
        self.controller.remove_answer()
        self.show_phase()

    def action_toggle_master(self) -> None:
        """Switch between advising the best move and advising as the `master` bot would play.

        That bot chooses at random among good moves, so that an opponent can hardly exploit it.
        """
        self.controller.toggle_master()
        self.show_phase()

    def action_undo(self) -> None:
        if self.controller.undo():
            if self.controller.phase is AssistPhase.REPLYING:
                self._show_game()  # That phase does not redraw the answers, and one has just gone.
            self.show_phase()
        else:
            self.table.say("There is nothing to undo.")

    def action_restart(self) -> None:
        self.controller.restart()
        self.show_phase()

    def action_back(self) -> None:
        """Abandon whatever is being entered, or else leave the screen."""
        if self._is_guessing or self.controller.phase is not AssistPhase.PROPOSING:
            self.controller.back()
            self.show_phase()
        elif self.assist.entries and self.assist.found is None:
            self.confirm_leaving()
        else:
            self.action_leave()

    def action_edit_box(self) -> None:
        """Open the editor so that the player can correct the board to match their physical cards.

        The corrections go into a personal copy of the board, which the game uses once it is saved.
        """
        from guesswho.tui.screens.editor import EditorScreen  # It is seldom needed.

        try:
            controller = edit_own_box(self._original)
        except GuessWhoError as error:
            self.warn(error)
        else:
            self.app.push_screen(EditorScreen(controller, self._use_own_box))

    def _use_own_box(self, path: Path) -> None:
        try:
            self._switch_to(load_board(path))
        except GuessWhoError as error:
            self.warn(error)

    def action_use_original(self) -> None:
        self._switch_to(self._original)

    def _switch_to(self, board: Board) -> None:
        """Replace this screen with one for the same game on another version of the board."""
        assist, controller = moved_to(self.assist, board), self.controller
        if assist.entries != self.assist.entries:
            self.warn("Your answers do not fit these cards, so a new game has started.")
        self.app.switch_screen(
            AssistScreen(
                assist, controller.rules, self._text_cards, controller.as_master, self._original
            )
        )

    def action_chance(self) -> None:
        """Show or hide the player's chance of winning.

        If they have not yet said how many cards the opponent has left, tell them to do that first.
        """
        self._shows_chance = not self._shows_chance
        self.show_phase()
        if self.controller.opponent:
            state = "shown at the top right" if self._shows_chance else "hidden"
            self.table.say(f"Your chance of winning is {state}.")
        else:
            self._shows_chance = True
            self.table.say(
                "To see your chance of winning, first say how many cards they have left."
            )

    def action_bits(self) -> None:
        self.box.toggle_bits()

    def action_zoom(self) -> None:
        self.table.zoom()

    # Drawing each phase

    def show_phase(self) -> None:
        """Redraw the screen for the controller's phase, and cancel any search for advice."""
        phase, belief = self.controller.phase, self.assist.belief
        self.worker.cancel_all()
        self._is_guessing = self._has_moved_cursor = False
        if phase is AssistPhase.PROPOSING:
            self.table.grid.show(belief.contenders)
        self._count_input.display = phase is AssistPhase.COUNTING
        self.box.line.display = phase is AssistPhase.ENTERING
        self.box.close(keep_focus=phase is AssistPhase.CHANGING)
        if self.controller.allows("reply"):
            self._open_reply_line()
        else:
            self._reply_line.close()
        self.set_class(self._needs_room, "-crowded")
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
                how = "Pick it from the list below, then give the right answer."
                self.box.prompt.show("Change an answer", "", how, _REPLY_BUTTONS)
                self._show_game()
                self.trail.highlighted = self.controller.selected
                self.set_focus(self.trail)
            case AssistPhase.COUNTING:
                self._ask_for_count()
            case AssistPhase.PICKING:
                self._ask_for_own_card()

    @property
    def _needs_room(self) -> bool:
        """Whether the advice panel has to list the likeliest cards, which takes more room."""
        return not (self.assist.belief.candidates and self.assist.belief.is_unweighted)

    def _open_reply_line(self) -> None:
        """Show the line that takes typed answers, with a reminder of what can be typed."""
        question = self.controller.question
        if question and measured_trait(self.board, question):
            self._reply_line.open("Press y or n, or type the number itself")
        elif question and self.controller.phase is AssistPhase.PROPOSING:
            self._reply_line.open("Press y or n, or type what you asked instead")
        else:
            self._reply_line.open("Press y or n" if question else "")

    def _show_game(self) -> None:
        """Show the answers so far, the card under the cursor, and the heading."""
        self.trail.border_title = "› you  ‹ opponent" if self.assist.entries else NO_QUESTIONS_YET
        self.trail.show(
            (entry.theirs, phrase_briefly(self.board, entry.question), entry.reply)
            for entry in self.assist.entries
        )
        self.table.detail.show(self.table.grid.cursor)
        self._show_heading()

    def _show_heading(self, aside: Content | None = None) -> None:
        """Show how many cards each player has left, with `aside` on the right of the line."""
        assist, belief = self.assist, self.assist.belief
        state = "nearly fit" if belief.support and not belief.candidates else "left"
        parts = [
            Content.styled(f"› You: {belief.contenders.bit_count():,} {state}", f"bold {GOLD}")
        ]
        if opponent := self.controller.opponent:
            parts.append(Content.styled(f"‹ Opponent: {opponent.size:,} left", f"bold {SKY}"))
        if assist.mine is not None:
            parts.append(Content(f"Your card: {self.board.names[assist.mine]}"))
        if assist.mistakes and not aside:
            aside = Content.styled(f"{percent(assist.mistakes)} of answers may be wrong", GREY)
        self.table.show_heading(Content("  ").join(parts), aside)

    def _open_question_box(self) -> None:
        cards = self.controller.askers_cards
        asker = "they" if self.controller.is_theirs else "you"
        self.table.grid.show(cards)
        self.box.open(Vocabulary(self.board, self.assist.vocabulary_kind), cards, joins=True)
        self.box.line.placeholder = f"Type what {asker} asked, or pick it from the list"

    def _ask_for_reply(self) -> None:
        question = self.controller.question
        assert question
        title = "They asked" if self.controller.is_theirs else "You asked"
        self.box.prompt.show(title, phrase_question(self.board, question), replies=_REPLY_BUTTONS)
        self.table.grid.show(self.controller.askers_cards)
        self.box.preview(move_for_question(self.board, question, self.table.grid.standing))

    def _ask_for_count(self) -> None:
        request = "Type the number and press Enter. Leave it empty if you do not know."
        buttons = [Button("", "Pick", "list_counts"), _BACK_BUTTON]
        self.box.prompt.show("Your opponent", "How many cards are left?", request, buttons)
        self._count_input.value = ""
        self.set_focus(self._count_input)

    def _ask_for_own_card(self) -> None:
        self.table.grid.show(self.board.everyone)
        self.table.detail.show(self.table.grid.cursor)
        buttons = (Button("⏎", "Mine", "pick_own_card"), _BACK_BUTTON)
        how = "Click it, or move to it with the arrows."
        self.box.prompt.show("Your card", "Which card did you draw?", how, buttons)

    def _amend_preview(self, move: Move | None) -> None:
        """Show a question's probability of yes in place of its counts of yes and no cards.

        This applies to the player's own question when the cards are not equally likely, because the
        counts would not then say what the question is worth.
        """
        belief, grid = self.assist.belief, self.table.grid
        is_weighted = belief.support and not belief.is_unweighted
        if isinstance(move, Split) and is_weighted and not self.controller.is_theirs:
            grid.show(grid.standing, lit=move.yes & grid.standing)
            scored = belief.score_question(move.question)
            figures = f"✓ {percent(scored.probability_of_yes)} chance of yes"
            bits = f" · {scored.bits:.3f} bits" if self.box.shows_bits else ""
            self.box.figures.show(Content(figures + bits))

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
                    "A wrong guess loses, so the game is over. You can still find their card."
                )
            case AdviceSource.MASTER:
                self.box.prompt.show("Varied advice", "Thinking…")
                search = partial(advice_as_master, belief, opponent, rules, controller.seed)
                self.worker.submit(search, partial(self._propose_duel_move, "Varied advice"))
            case AdviceSource.DUEL:
                assert opponent
                self.box.prompt.show("To win", "Thinking…")
                position = position_from(belief, opponent, rules)
                self.worker.submit(partial(self._adviser.advice, position), self._propose_best_move)

    def _propose(
        self, move: Move, *reasons: str, title: str = "", may_confirm: bool = True
    ) -> None:
        """Show a suggested move with the reasons for it, and wait for the answer.

        If the move is a guess that could lose the game, a question that double-checks the card may
        be suggested first. That needs `may_confirm`, and an opponent who is not about to win.
        """
        notes = [*advice.notices(self.assist, move), *reasons]
        title = title or advice.title(self.assist.belief, move)
        if check := self.controller.check(move):
            if check.question and may_confirm:
                move, title = check.question, "Check before you guess"
                notes = [advice.why_confirm(self.board, check)]
            notes.append(advice.what_guess_depends_on(self.assist.belief, check))
        has_long_reasons = bool(check or self.controller.opponent)
        self.set_class(has_long_reasons or self._needs_room, "-crowded")
        self.controller.propose(move)
        text = "\n".join(filter(None, notes))
        self.box.prompt.show(title, move_sentence(self.board, move), text, _REPLY_BUTTONS)
        self.box.preview(move)
        self._open_reply_line()

    def _propose_greedy_move(self, *reasons: str) -> None:
        """Suggest the question with the highest information gain, or the likeliest guess."""
        if move := self.assist.greedy_move:
            self._propose(move, *reasons)

    def _propose_best_move(self, best: Advice) -> None:
        """Suggest the move that is most likely to win, and show that chance in the heading.

        The chance is left out if another move is suggested instead, such as a check before a guess.
        """
        self._propose_duel_move("To win", DrawnMove(best.move, explain_advice(best)))
        if self._shows_chance and self.controller.question == question_of(self.board, best.move):
            self._show_heading(chance_bar(best.chance))

    def _propose_duel_move(self, title: str, drawn: DrawnMove) -> None:
        """Suggest the move that the two-player solver chose, with its reason.

        If that is a guess of a card that is ruled out, or whose earlier guess got an unsure answer,
        suggest the most informative move instead.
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
            title, notes = "Found", [advice.unfitting_answers(assist, assist.found), *notes]
        buttons = (Button("", "New game", "restart"), Button("", "Edit", "start_changing"))
        self.box.prompt.show(
            title, advice.conclusion(assist), "\n".join(filter(None, notes)), buttons
        )
