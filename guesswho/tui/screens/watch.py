"""The watch screen, which shows the solver finding a secret and teaches how it scores questions.

`WatchController` holds the flow. This screen draws its state: the cards, a ranking of questions,
and the calculation for the selected one. The input line always has the focus, so that the person
can type a question of their own at any time.
"""

from contextlib import suppress
from functools import partial
from typing import ClassVar, TypeAlias

from rich.table import Table
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from guesswho.board.question import Question
from guesswho.board.sets import Character, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.drawing.charts import bar
from guesswho.errors import QuestionError
from guesswho.game.solver_run import SECONDS_TO_PLAN, SolverRun
from guesswho.game.watch_controller import ComputedRun, WatchController, WatchJob, WatchPhase
from guesswho.language.parsing import MAX_QUESTION_LENGTH, parse_reading, prepare_parser
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.question_tree import Objective
from guesswho.teach import story
from guesswho.teach.calculation import gain_summary, one_vs_rest_summary
from guesswho.teach.chances import percent
from guesswho.teach.impurity import Section
from guesswho.teach.ranking import RankedQuestion, rank_questions, with_question
from guesswho.text import counted
from guesswho.tui import keys
from guesswho.tui.cards import Deck
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import TextLine
from guesswho.tui.widgets.controls import Button, KeyBar
from guesswho.tui.widgets.detail import ZoomScreen
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.teaching import (
    SOLVER_MARK,
    CalculationPanel,
    EntropyCurve,
    NameTags,
    RankingTable,
)

_Ranking: TypeAlias = list[RankedQuestion]

_SECONDS_PER_SLIDE = 3.0
_RANKING_ROWS = 6  # At 80 by 24, this leaves a line for the legend or the person's own question.
_MIN_HEIGHT_FOR_PICTURES = 34
_MIN_WIDTH_FOR_LONG_HEADING = 100
_ALL_SLIDES = 1_000_000
_VOCABULARY_LABELS = {
    VocabularyKind.SINGLE: "1 trait",
    VocabularyKind.PAIRS: "1 or 2 traits",
    VocabularyKind.ANY: "any traits",
}


class WatchScreen(Page):
    """The screen on which a person steps through the solver's search for a secret character.

    `mistakes` is the probability that an answer is wrong, and `seed` fixes which ones are.
    """

    HELP = help_section(
        "Watch",
        "The solver cannot see the secret. It asks the question whose answer it expects to tell "
        "it the most. Information is measured in bits: halving the cards gains 1 bit, and halving "
        "them twice gains 2. In general, going from n cards to k gains log₂(n/k) bits. With n "
        "cards left, the uncertainty is log₂ n bits.\n\n"
        "A question's expected information gain is the average over its two answers, each weighted "
        "by its probability. This is also called the entropy of the answer. The curve plots it "
        "against the probability of yes, and is highest for an even split.\n\n"
        "The table has the solver's question (★), and then questions about one trait from best to "
        "worst. “Ties” counts the other questions with the same gain. If answers can be wrong, "
        "part of an answer's entropy is noise, which is subtracted, and a card that has fallen "
        "may rise again.",
        {
            "↑ ↓": "select a question; the cards that would say yes light up",
            "letters": "type a question of your own, to see how it compares",
            "Enter": "ask the selected question, even if it is not the solver's",
            "→ ←": "go forwards or back in the game; Space also goes forwards",
            "Home End": "go to the start or the end",
            "PgUp PgDn": "scroll a long calculation",
            "F2": "select the solver's question",
            "F4": "go back to the previous question",
            "F5": "enlarge the secret card, or the picture that you clicked",
            "F6": "show the blog post's measure: the secret against the rest",
            "F7": "let the game run on its own, or stop it",
            "F8": "draw a new secret; or double-click a picture to choose it",
            "F9": "change the strategy, the questions allowed, or wrong answers",
        },
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "select(1)", "Select", key_display="↑↓"),
        Binding("up", "select(-1)", "The question above", show=False),
        Binding("enter", "submit", "Ask", key_display="⏎"),
        Binding("right,space", "step(1)", "Step", key_display="←→"),
        Binding("left,backspace", "step(-1)", "A step back", show=False),
        Binding("home", f"step(-{_ALL_SLIDES})", "First step", show=False),
        Binding("end", f"step({_ALL_SLIDES})", "Last step", show=False),
        Binding("pageup", "scroll_text(-1)", "Scroll up", show=False),
        Binding("pagedown", "scroll_text(1)", "Scroll down", show=False),
        keys.function_key(2, "hint", "Hint", show=False),
        keys.function_key(4, "undo", "Undo", show=False),
        keys.function_key(5, "zoom", "Zoom", show=False),
        keys.function_key(6, "blog", "Blog"),
        keys.function_key(7, "auto", "Auto"),
        keys.function_key(8, "new_secret", "New"),
        keys.MORE,
        Binding("escape", "back", "Back"),
        *keys.HELP_AND_QUIT,
    ]
    MORE_COMMANDS = (
        Button("strategy", "Switch between most gain and fewest questions", "strategy"),
        Button("vocabulary", "Change how many traits a question may have", "vocabulary"),
        Button("mistakes", "Let one answer in ten be wrong, or none", "mistakes"),
    )
    DEFAULT_CSS = """
    WatchScreen {
        #scores { height: 8; }
        #ranking { width: 1fr; }
        #history { width: 37; display: none; padding: 0 1; }
        #lesson { height: 8; background: $surface; }
        #reason { width: 1fr; }
        EntropyCurve { width: 20; }
        #message { height: 2; }
        #line { background: #303030; padding: 0 1; }
        NameTags { height: 1fr; }
        CardGrid { display: none; height: 1fr; }

        &.-tall, &.-towering {
            #scores { height: 9; margin-top: 1; }
            #lesson { height: 9; }
        }
        &.-towering #lesson { height: 12; }
        &.-pictures CardGrid { display: block; }
        &.-pictures NameTags { display: none; }
        &.-medium EntropyCurve { width: 29; }
        &.-wide, &.-vast {
            #history { display: block; }
            EntropyCurve { width: 37; }
        }
        &.-blog.-narrow EntropyCurve, &.-blog.-medium EntropyCurve { display: none; }
        &.-ending #ranking, &.-ending EntropyCurve { display: none; }
        &.-ending #scores { height: 12; }
        &.-ending #lesson { height: 4; }
        &.-ending.-pictures #lesson { height: 6; }
        &.-ending #history { display: block; width: 1fr; }
    }
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        secret: Character,
        objective: Objective,
        text_cards: bool = False,
        mistakes: float = 0,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self.board = vocabulary.board
        start = Belief(self.board, vocabulary.vocabulary_kind, mistakes=mistakes)
        self.controller = WatchController(start, secret, objective, seed)
        self.is_playing = False  # Whether the slides advance on a timer.
        self._shows_blog = False
        self._rankings: list[_Ranking] = []  # There is one for each step of the run.
        self._deck = Deck(self.board, text_cards or self.app.no_color)
        self._grid, self._tags = CardGrid(self._deck), NameTags(self.board)
        self._grid.can_focus = False
        self._ranking = RankingTable(id="ranking")
        self._history = VerticalScroll(Static(), id="history", can_focus=False)
        self._panel, self._curve = CalculationPanel(id="reason"), EntropyCurve()
        self._status, self._aside = TextLine(id="status"), TextLine(id="aside")
        self._message, self._line = TextLine(id="message"), _OwnQuestionLine()

    def compose_page(self) -> ComposeResult:
        yield Horizontal(self._status, self._aside, id="heading")
        yield from (self._grid, self._tags)
        yield Horizontal(self._ranking, self._history, id="scores")
        yield Horizontal(self._panel, self._curve, id="lesson")
        yield from (self._message, self._line, KeyBar())

    def on_mount(self) -> None:
        self._timer = self.set_interval(_SECONDS_PER_SLIDE, self._play_next_slide, pause=True)
        self.set_focus(self._line)
        self._compute(self.controller.restart())
        # The parser is warmed up in the background, so that the first typed key is not slow.
        self.run_worker(partial(prepare_parser, self.board), thread=True)

    @on(events.Resize)
    def _choose_cards_or_tags(self, event: events.Resize) -> None:
        """Show whole cards if the window is tall enough for two rows of them, or else name tags."""
        self.set_class(event.size.height >= _MIN_HEIGHT_FOR_PICTURES, "-pictures")
        self.call_after_refresh(self._draw)

    # Moving through the game

    def action_step(self, slides: int) -> None:
        """Go forwards through the solver's game by this many slides, or back if it is negative.

        Each question takes two slides: one that asks it, and one that shows its answer.
        """
        self._take_control()
        self.controller.move(slides)
        self._draw()

    def action_undo(self) -> None:
        """Go back to the latest question that has been answered."""
        self.action_step(-1 if self.controller.phase is WatchPhase.ANSWER else -2)

    def action_select(self, offset: int) -> None:
        """Select the question `offset` rows further down the ranking.

        Once the solver has finished, scroll the list of the questions that it asked instead.
        """
        if self._has_step:
            self._take_control()
            self.controller.select(self._ranking.neighbour(offset))
            self._draw()
        else:
            self._history.scroll_relative(y=offset, animate=False)

    def action_hint(self) -> None:
        """Select the solver's own question."""
        if self._has_step:
            self._take_control()
            self.controller.select(self.controller.step.choice)
            self._draw()

    @on(RankingTable.Clicked)
    def _select_clicked_row(self, click: RankingTable.Clicked) -> None:
        if self._has_step:
            self._take_control()
            self.controller.select(click.scored)
            if click.is_double:
                self._ask()
            else:
                self._draw()

    def action_scroll_text(self, direction: int) -> None:
        self._panel.scroll_relative(y=direction * self._panel.size.height, animate=False)

    def action_blog(self) -> None:
        """Switch the calculation between bits and the blog post's measure of gain.

        That measure is the entropy, in nats, of two classes: the secret, and everyone else.
        """
        self._shows_blog = not self._shows_blog
        self._draw()

    def action_auto(self) -> None:
        """Start or stop advancing the slides on a timer. At the end, start from the beginning."""
        if self.controller.phase is WatchPhase.ENDING:
            self.controller.move(-_ALL_SLIDES)
        self._set_playing(not self.is_playing)
        self._draw()

    def action_back(self) -> None:
        """Empty the input line or, if it is empty already, leave the screen."""
        if self._line.value:
            self._line.clear()
        else:
            self.action_leave()

    def action_zoom(self) -> None:
        self.app.push_screen(ZoomScreen(self._deck, self._grid.cursor))

    @on(NameTags.Clicked)
    def _enlarge_clicked_card(self, click: NameTags.Clicked) -> None:
        self.app.push_screen(ZoomScreen(self._deck, click.card))

    def _play_next_slide(self) -> None:
        self.controller.move(1)
        self._draw()

    def _set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        if is_playing:
            self._timer.reset()
        else:
            self._timer.pause()

    def _take_control(self) -> None:
        """Stop playing automatically and empty the input line, as the viewer has taken over."""
        self._set_playing(False)
        with self._line.prevent(Input.Changed):
            self._line.clear()

    @property
    def _has_step(self) -> bool:
        return self.controller.phase in (WatchPhase.QUESTION, WatchPhase.ANSWER)

    # The person's own question

    @on(Input.Changed)
    def _preview_typed_text(self) -> None:
        """Compare the typed question with the others, or say what else Enter would do."""
        self._set_playing(False)
        typed, question = self._line.value.strip(), None
        command = self._typed_command()
        if typed and not command:
            with suppress(QuestionError):
                question = self._typed_question()
        self.controller.compare(question)
        self._draw()
        if command:
            self._say(("Press Enter for: ", GOLD), command.label)
        elif typed and not question:
            self._say(("Keep typing. Your question will join the table once it is complete.", GREY))

    async def action_submit(self) -> None:
        """Run the typed command, or ask the typed question or else the selected one."""
        if command := self._typed_command():
            self._take_control()
            await self.run_action(command.action)
            return
        if self._line.value.strip():
            try:
                self.controller.compare(self._typed_question())
            except QuestionError as error:
                self._say((str(error), RED))
                return
            if self.controller.phase is WatchPhase.ENDING:
                self._draw()
                self._say(("The game is over. Press ← to go back, or F8 for a new secret.", RED))
            if not self._has_step:
                return
        self._take_control()
        self._ask()

    def _ask(self) -> None:
        if job := self.controller.ask_selected():
            self._compute(job)
        else:
            self._draw()

    def _typed_question(self) -> Question:
        return parse_reading(self.board, self._line.value).question

    def _typed_command(self) -> Button | None:
        """Return the screen's action that the typed text names, such as "hint", or None.

        Text that is also the name of a trait or a card counts as a question, and so gives None.
        """
        command = self.typed_command(self._line.value)
        with suppress(QuestionError):
            if command and parse_reading(self.board, self._line.value).is_literal:
                return None
        return command

    # Computing a run

    def action_strategy(self) -> None:
        self._compute(self.controller.switch_strategy())

    def action_mistakes(self) -> None:
        self._compute(self.controller.switch_mistakes())

    def action_vocabulary(self) -> None:
        self._compute(self.controller.switch_vocabulary())

    def action_new_secret(self) -> None:
        self._compute(self.controller.change_secret())

    @on(CardGrid.Chosen)
    def _make_chosen_card_the_secret(self) -> None:
        self._compute(self.controller.change_secret(self._grid.cursor))

    def _compute(self, job: WatchJob) -> None:
        """Simulate a game and rank each step's questions in the background, and then show them."""

        def compute(budget: Budget) -> tuple[ComputedRun, list[_Ranking]]:
            computed = job(budget)
            steps = computed.run.steps
            rankings = [rank_questions(step.before, step.choice, _RANKING_ROWS) for step in steps]
            return computed, rankings

        self.worker.cancel_all()
        self._say("Thinking…")
        self.worker.submit(compute, lambda result: self._show_run(*result), SECONDS_TO_PLAN)

    def _show_run(self, computed: ComputedRun, rankings: list[_Ranking]) -> None:
        self.controller.show(computed)
        self._rankings = rankings
        self._draw()
        if self._line.value:  # The person typed while the run was being computed.
            self._preview_typed_text()

    # Drawing

    def _draw(self) -> None:
        """Redraw the screen from its controller, and stop advancing on a timer at the ending."""
        controller = self.controller
        if not (run := controller.run):
            return
        is_ending = controller.phase is WatchPhase.ENDING
        self.set_class(is_ending, "-ending")
        self.set_class(self._shows_blog, "-blog")
        if is_ending:
            self._set_playing(False)
            self._panel.show(Section("The end of the game", [story.ending(run)]))
            self._say("Press F8 for a new secret, or ← to go back and try a different question.")
        else:
            self._draw_step(run)
        self._grid.show(*controller.cards)
        self._tags.show(*controller.cards)
        self._grid.move_cursor_to(controller.secret)
        self._history.query_one(Static).update(_history(run, controller.answer_count, is_ending))
        if is_ending:
            self._history.scroll_home(animate=False)
        else:
            self._history.scroll_end(animate=False)
        self._draw_heading(run)

    def _draw_step(self, run: SolverRun) -> None:
        """Draw one turn of the solver's game, with a ranking of the questions that it could ask.

        The panel shows how the selected question's information gain is calculated or, once the
        answer is revealed, what that answer showed.
        """
        controller, step = self.controller, self.controller.step
        selected, rows = controller.selected, self._rankings[controller.step_index]
        labels = {}
        for own in filter(None, (controller.own_question, step.asked)):
            rows, labels[own.question] = with_question(rows, own), "You: "
        labels[step.choice.question] = f"{SOLVER_MARK} "
        is_answered = controller.phase is WatchPhase.ANSWER
        self._ranking.show(step.before, rows, selected.question, labels, is_answered)
        self._curve.show(selected.probability_of_yes)

        if self._shows_blog:
            self._panel.show(one_vs_rest_summary(step.before, selected.question, run.secret))
        elif is_answered:
            self._panel.show(story.explain_outcome(run, step))
        else:
            self._panel.show(gain_summary(step.before, selected))

        row = next(row for row in rows if row.scored.question == selected.question)
        if is_answered:
            sentence = (phrase_question(self.board, selected.question), "bold")
            answer = ("Yes.", f"bold {GREEN}") if step.answer else ("No.", f"bold {RED}")
            self._say(sentence, " ", answer, ("  Press Enter to go on.", GREY))
        elif row is rows[0]:
            self._say(story.explain_choice(step, row))
        else:
            self._say(story.explain_rival(step.before, row, step.choice))

    def _draw_heading(self, run: SolverRun) -> None:
        controller = self.controller
        standing, _ = controller.cards
        belief = run.belief_after(controller.answer_count)
        progress = counted(standing.bit_count(), "card")
        secret = f"  The secret is {self.board.names[run.secret]}"
        if belief.is_unweighted:
            progress += f", {run.bits_left(belief):.3f} bits left"
        else:
            secret += f" ({percent(belief.probability(singleton(run.secret)))} likely)"
        self._status.show(Content.assemble((progress, f"bold {GOLD}"), secret))
        settings = [_VOCABULARY_LABELS[run.start.vocabulary_kind]]
        if run.start.mistakes:
            settings.append(f"{percent(run.start.mistakes)} wrong")
        elif run.solution:
            settings.append("optimal" if run.solution.proven else "best found")
        if len(settings) == 1 or self.size.width >= _MIN_WIDTH_FOR_LONG_HEADING:
            settings[0] += " per question"
        self._aside.show(Content.assemble("▶ " * self.is_playing, (", ".join(settings), GREY)))

    def _say(self, *parts: str | tuple[str, str]) -> None:
        """Show a message above the input line. Each part is text, or text and its style."""
        self._message.show(Content.assemble(*parts))


class _OwnQuestionLine(Input):
    """The input line of the watch screen. While it is empty, the screen gets the editing keys."""

    def __init__(self) -> None:
        super().__init__(
            placeholder="Type a question about any trait (a feature of the cards) to compare it",
            compact=True,
            select_on_focus=False,
            max_length=MAX_QUESTION_LENGTH,
            id="line",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("cursor_left", "cursor_right", "home", "end", "delete_left"):
            return bool(self.value)
        return action not in ("submit", "scroll_up", "scroll_down", "page_up", "page_down")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_text = bool(self.value) or keys.starts_text(character)
        return is_text and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        """Keep Space, "?" and "/" out of an empty line. Some people start a command with "/"."""
        if not self.value and event.character in (" ", "?", "/"):
            event.prevent_default()


def _history(run: SolverRun, answer_count: int, has_questions: bool) -> Table:
    """Return a table of a simulated game's first answers, with a bar for the uncertainty left.

    Each row has the expected and the actual gain and, with `has_questions`, what was asked.
    """
    bits_left = [run.bits_left(run.belief_after(count)) for count in range(len(run.steps) + 1)]
    scale = max(bits_left) or 1
    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False, header_style=GREY)
    for heading in ("expected", "gained", "left"):
        table.add_column(heading, justify="right", no_wrap=True, min_width=len(heading))
    table.add_column("uncertainty", no_wrap=True, width=11)
    if has_questions:
        table.add_column("question and answer")
    for step, left in zip([None, *run.steps[:answer_count]], bits_left, strict=False):
        gains = (f"{step.asked.bits:.3f}", f"{run.bits_gained(step):.3f}") if step else ("", "")
        cells: list[str | Text] = [*gains, f"{left:.3f}"]
        cells.append(Text(bar(left / scale, 11), f"{SKY} on {SLATE}"))
        if step and has_questions:
            asked = phrase_briefly(run.start.board, step.asked.question)
            answer = ("yes" if step.answer else "no") + " (wrong)" * run.is_wrong_answer(step)
            cells.append(Text.assemble(f"{asked}? ", (answer, GREEN if step.answer else RED)))
        table.add_row(*cells)
    return table
