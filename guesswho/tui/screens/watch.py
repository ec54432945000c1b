"""The watch screen, which shows the solver finding a secret and explains each of its questions.

The whole run is computed first, so the viewer can move through it in either direction. Each step
is shown as two slides: the question, and then its answer.
"""

from functools import partial
from random import randrange
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from guesswho.board.sets import Character
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.drawing.charts import bar
from guesswho.game.solver_run import RANKING_LENGTH, SECONDS_TO_PLAN, SolverRun, Step, run_solver
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.solver.belief import DEFAULT_ERROR_RATE, Belief
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.caveats import caveats
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.solver.question_tree import Objective
from guesswho.teach import story
from guesswho.teach.chances import percent
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.card_table import ZOOM, CardTable
from guesswho.tui.widgets.grid import CardGrid

_SECONDS_PER_SLIDE = 1.8
_MAX_STEPS_CHARTED = 12


class WatchScreen(Page):
    """The screen on which a person steps through the solver's search for a secret character.

    `mistakes` is the probability that an answer is wrong, and `seed` fixes which ones are.
    """

    HELP = help_section(
        "Watch",
        "The questioner cannot see the secret. It ranks questions by the entropy of the answer: "
        "the bits that it expects to gain. An unlikely answer gains more than expected, and a "
        "likely one less. The secret is found when no bits are left. The last line is the blog "
        "post's measure: the entropy of the secret against all the rest, in nats. With "
        "mistakes, priors or unknown cells it shows the likeliest cards instead. A wrong answer "
        "then loses bits, and a card that has fallen may rise again.",
        {
            "→ Space": "a step forwards",
            "←": "a step back",
            "Home End": "the first or the last step",
            "a": "let it run on its own, or stop it",
            "s": "switch strategy: entropy, or the fewest questions in all",
            "v": "switch vocabulary",
            "m": "let one answer in ten be wrong, or none",
            "n": "a new secret; a double click on a card also makes it the secret",
        },
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter", "step(1)", "Step", key_display="→"),
        Binding("left,backspace", "step(-1)", "Back", key_display="←"),
        Binding("home", "step(-1000000)", "First step", show=False),
        Binding("end", "step(1000000)", "Last step", show=False),
        Binding("a", "auto", "Auto"),
        Binding("s", "strategy", "Strategy"),
        Binding("v", "vocabulary", "Vocabulary"),
        Binding("m", "mistakes", "Mistakes"),
        Binding("n", "new_secret", "New"),
        ZOOM,
        *HELP_AND_LEAVE,
    ]
    DEFAULT_CSS = """
    WatchScreen {
        &.-short CardDetail { display: none; }
        &.-tall .section, &.-towering .section { margin-top: 1; }
        #against { height: 1; padding: 0 1; color: $text-muted; background: $background; }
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
        self.vocabulary, self.secret, self.objective = vocabulary, secret, objective
        self.mistakes, self._seed = mistakes, seed
        self.run: SolverRun | None = None  # It is None while the run is being computed.
        self.slide = 0
        self.is_playing = False  # Whether the slides advance on a timer.
        self.table = CardTable(self, self.board, text_cards)
        self.table.grid.can_focus = False  # The arrow keys change the slide, not the card.

    def compose_page(self) -> ComposeResult:
        sections = [Static(id=name, classes="section") for name in ("ranking", "reason", "entropy")]
        yield from self.table.compose(sections, [Static(id="against")], VerticalScroll)

    def on_mount(self) -> None:
        self._timer = self.set_interval(_SECONDS_PER_SLIDE, partial(self._advance, 1), pause=True)
        self.set_focus(self.query_one("#panel"))
        self._start_run()

    @on(events.Resize)
    def _redraw_at_new_size(self) -> None:
        self.call_after_refresh(self._show_slide)

    # Moving between slides

    def action_step(self, slides: int) -> None:
        """Stop playing, and move by this many slides. A negative number goes back."""
        self._set_playing(False)
        self._advance(slides)

    def action_auto(self) -> None:
        """Start or stop advancing the slides on a timer. At the end, start from the beginning."""
        if self.run and self.slide == _last_slide(self.run):
            self.slide = 0
        self._set_playing(not self.is_playing)
        self._show_slide()

    def _advance(self, slides: int) -> None:
        if self.run:
            self.slide = min(max(self.slide + slides, 0), _last_slide(self.run))
            self._show_slide()

    def _set_playing(self, is_playing: bool) -> None:
        self.is_playing = is_playing
        if is_playing:
            self._timer.reset()
        else:
            self._timer.pause()

    # Changing the run

    def action_strategy(self) -> None:
        """Switch between the greedy questioner and the optimal question tree.

        This also turns wrong answers off, because the optimal tree assumes true ones.
        """
        is_greedy = self.objective is Objective.ENTROPY
        self.objective = Objective.OPTIMAL if is_greedy else Objective.ENTROPY
        self.mistakes = 0
        self._start_run()

    def action_mistakes(self) -> None:
        """Turn wrong answers on or off, and use the greedy questioner, which can allow for them."""
        self.objective = Objective.ENTROPY
        self.mistakes = 0 if self.mistakes else DEFAULT_ERROR_RATE
        self._start_run()

    def action_vocabulary(self) -> None:
        """Switch to the next kind of vocabulary, which sets what questions the solver may ask."""
        kinds = list(VocabularyKind)
        next_kind = kinds[(kinds.index(self.vocabulary.vocabulary_kind) + 1) % len(kinds)]
        self.vocabulary = Vocabulary(self.board, next_kind)
        self._start_run()

    def action_new_secret(self) -> None:
        """Start again with a different secret character, drawn at random."""
        card_count = len(self.board.names)
        self.secret = (self.secret + 1 + randrange(max(1, card_count - 1))) % card_count
        self._start_run()

    @on(CardGrid.Chosen)
    def _make_chosen_card_the_secret(self) -> None:
        self.secret = self.table.grid.cursor
        self._start_run()

    @on(CardGrid.Moved)
    def _label_the_secret(self) -> None:
        if self.table.grid.cursor == self.secret:
            self.table.detail.show(self.secret, "is the secret")

    def action_zoom(self) -> None:
        self.table.zoom()

    def _start_run(self) -> None:
        """Compute the solver's whole search in the background, and then show its first slide."""
        vocabulary, secret, objective = self.vocabulary, self.secret, self.objective
        prior = Belief(self.board, vocabulary.vocabulary_kind, mistakes=self.mistakes)

        def compute(budget: Budget) -> SolverRun:
            if objective is Objective.ENTROPY:
                return run_solver(prior, secret, seed=self._seed)
            try:
                solution = find_optimal_tree(vocabulary, self.board.everyone, budget)
            except OutOfBudget:
                # Time ran out before any tree was found, so the greedy questioner stands in.
                solution = None
            return run_solver(prior, secret, solution, self._seed)

        if objective is Objective.OPTIMAL:
            for caveat in caveats(self.board, duel=False):
                self.notify(caveat, severity="warning", markup=False)
        self.worker.cancel_all()
        self.run, self.slide = None, 0
        self.table.detail.show(secret, "is the secret")
        self.table.say("Thinking…")
        self.worker.submit(compute, self._show_run, SECONDS_TO_PLAN)

    def _show_run(self, run: SolverRun) -> None:
        self.run = run
        self._show_slide()

    # Drawing

    def _show_slide(self) -> None:
        """Draw the current question, answer or ending. Playing stops at the ending."""
        if not (run := self.run):
            return
        index, is_answered = divmod(self.slide, 2)
        if self.slide == _last_slide(run):
            self._set_playing(False)
            self._show_ending(run)
        else:
            self._show_step(run, run.steps[index], bool(is_answered))
        self.table.grid.move_cursor_to(self.secret)
        self._show_entropy(run, answers=index + is_answered)
        self._show_heading(run, step_number=min(index + 1, len(run.steps)))

    def _show_heading(self, run: SolverRun, step_number: int) -> None:
        strategy = f"{percent(self.mistakes)} wrong" if self.mistakes else "entropy"
        if run.solution:
            strategy = "optimal" if run.solution.proven else "best found"
        self.table.show_heading(
            Content.assemble(
                (f"{self.table.grid.standing.bit_count():,} standing", f"bold {GOLD}"),
                f"  The secret is {self.board.names[self.secret]}",
            ),
            Content.assemble(
                (f"{strategy} · {run.start.vocabulary_kind}  ", GREY),
                "▶ " if self.is_playing else "",
                f"Step {step_number} of {len(run.steps)}",
            ),
        )

    def _show_step(self, run: SolverRun, step: Step, is_answered: bool) -> None:
        """Show one question and why it was chosen or, once answered, what the answer revealed."""
        question = Content.styled(phrase_question(self.board, step.asked.question), "bold")
        if is_answered:
            answer = ("Yes.", f"bold {GREEN}") if step.answer else ("No.", f"bold {RED}")
            remark = " (a mistake)" if run.is_wrong_answer(step) else ""
            self.table.grid.show(step.after.contenders)
            self.table.say(Content.assemble(question, " ", answer, remark))
            self._fill_section("#reason", "The answer", Text(story.explain_outcome(run, step)))
        else:
            standing = step.before.contenders
            self.table.grid.show(standing, lit=step.asked.yes & standing)
            self.table.say(question)
            self._fill_section("#reason", "Why", Text(story.explain_choice(run, step)))
        self._fill_section("#ranking", "Expected gain", self._ranking(step))
        self._fill_section("#against", "", Text(story.aside(run, step, is_answered)))

    def _show_ending(self, run: SolverRun) -> None:
        self.table.grid.show(run.found, lit=run.found)
        self.table.say(
            "Press n for a new secret, s for the other strategy, or m to switch mistakes."
        )
        self._fill_section("#reason", "Found", Text(story.ending(run), "bold"))
        self._fill_section("#ranking", "", None)
        self._fill_section("#against", "", Text())

    def _show_entropy(self, run: SolverRun, answers: int) -> None:
        """Show the chart of the uncertainty left after each of the run's first `answers`."""
        # When answers can be wrong a gain can be negative, and its minus sign takes one more cell.
        figures_width = len("4.58  expect gain ") + (1 if self.mistakes else 0)
        bar_width = max(1, self.query_one("#panel").size.width - figures_width)
        title = "Entropy, in bits" if run.start.is_unweighted else "Bits to go"
        self._fill_section("#entropy", title, _entropy_chart(run, answers, bar_width))

    def _ranking(self, step: Step) -> Table:
        """Return a table of the question asked and its best rivals, with their information gain."""
        table = Table.grid(padding=(0, 1))
        rivals = [scored for scored in step.ranking if scored != step.asked]
        row_count = 3 if self.app.size.height < 30 else RANKING_LENGTH
        for scored in [step.asked, *rivals][:row_count]:
            mark, style = ("›", f"bold {GOLD}") if scored == step.asked else (" ", "")
            wording = Text(phrase_briefly(self.board, scored.question), overflow="fold")
            table.add_row(f"{mark}{scored.bits:.3f}", wording, style=style)
        table.columns[0].no_wrap = True
        return table

    def _fill_section(self, selector: str, title: str, content: Text | Table | None) -> None:
        """Set the title and contents of one part of the screen, or hide it if `content` is None."""
        part = self.query_one(selector, Static)
        part.border_title, part.display = title, content is not None
        part.update(content or "")


def _last_slide(run: SolverRun) -> int:
    """Return the number of the slide that shows a run's ending. Each step before it has two."""
    return 2 * len(run.steps)


def _entropy_chart(run: SolverRun, answers: int, bar_width: int) -> Table:
    """Return a bar chart of the bits of uncertainty at the start and after each answer so far.

    Beside each bar are the information gain that was expected and the gain that the answer gave.
    """
    bits_left = [run.bits_left(run.belief_after(number)) for number in range(len(run.steps) + 1)]
    scale = max(bits_left)
    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False, header_style=GREY)
    for heading in ("left", "", "expect", "gain"):
        table.add_column(heading, justify="right" if heading else "left", no_wrap=True)
    for number in range(max(0, answers - _MAX_STEPS_CHARTED), answers + 1):
        left = bits_left[number]
        step = run.steps[number - 1] if number else None
        gains = (f"{step.asked.bits:.2f}", f"{run.bits_gained(step):.2f}") if step else ()
        drawn = Text(bar(left / scale if scale else 0, bar_width), f"{SKY} on {SLATE}")
        table.add_row(f"{left:.2f}", drawn, *gains)
    return table
