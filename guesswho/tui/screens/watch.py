"""The questioner hunts a secret. Each step has two beats: the question, and then its answer."""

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
from guesswho.game.solver_run import RANKED, SECONDS_TO_PLAN, SolverRun, Step, run_solver
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.solver.belief import USUAL_MISTAKES, Belief
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.caveats import caveats
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.solver.question_tree import Objective
from guesswho.teach import story
from guesswho.teach.chances import percent
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY, SLATE
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE
from guesswho.tui.screens.tabletop import TablePage
from guesswho.tui.widgets.detail import CardDetail
from guesswho.tui.widgets.grid import CardGrid

_SECONDS_A_BEAT = 1.8
_STEPS_CHARTED = 12


class WatchScreen(TablePage):
    HELP = section(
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
        *HELP_AND_LEAVE,
    ]

    def __init__(
        self,
        vocabulary: Vocabulary,
        secret: Character,
        aim: Objective,
        text_cards: bool = False,
        mistakes: float = 0,
        seed: int | None = None,
    ) -> None:
        super().__init__(vocabulary.board, text_cards)
        self.vocabulary, self.secret, self.aim = vocabulary, secret, aim
        self.mistakes, self._seed = mistakes, seed
        self.hunt: SolverRun | None = None
        self.beat = 0
        self.runs_alone = False
        self.detail = CardDetail(self.deck)
        self.grid.can_focus = False  # the arrows step

    def compose_panel(self) -> ComposeResult:
        with VerticalScroll(id="panel"):
            yield self.detail
            yield Static(id="ranking", classes="section")
            yield Static(id="reason", classes="section")
            yield Static(id="entropy", classes="section")

    def compose_inputs(self) -> ComposeResult:
        yield Static(id="against")

    def on_mount(self) -> None:
        self._clock = self.set_interval(_SECONDS_A_BEAT, partial(self._move, 1), pause=True)
        self.set_focus(self.query_one("#panel"))
        self._plan()

    @on(events.Resize)
    def _fit_the_panel(self) -> None:
        self.call_after_refresh(self._move, 0)

    def action_step(self, beats: int) -> None:
        self._run_alone(False)
        self._move(beats)

    def action_auto(self) -> None:
        if self.hunt and self.beat == self._last_beat:
            self.beat = 0
        self._run_alone(not self.runs_alone)
        self._move(0)

    def action_strategy(self) -> None:
        """The optimum is planned for true answers, so each of these two turns the other off."""
        self.aim, self.mistakes = (
            Objective.OPTIMAL if self.aim is Objective.ENTROPY else Objective.ENTROPY,
            0,
        )
        self._plan()

    def action_mistakes(self) -> None:
        self.aim, self.mistakes = Objective.ENTROPY, 0 if self.mistakes else USUAL_MISTAKES
        self._plan()

    def action_vocabulary(self) -> None:
        levels = list(VocabularyKind)
        following = levels[(levels.index(self.vocabulary.vocabulary_kind) + 1) % len(levels)]
        self.vocabulary = Vocabulary(self.board, following)
        self._plan()

    def action_new_secret(self) -> None:
        cards = len(self.board.names)
        self.secret = (self.secret + 1 + randrange(max(1, cards - 1))) % cards
        self._plan()

    @on(CardGrid.Moved)
    def _show_the_framed_card(self) -> None:
        self.detail.show(self.grid.cursor, "is the secret" * (self.grid.cursor == self.secret))

    @on(CardGrid.Chosen)
    def _hunt_the_framed_card(self) -> None:
        self.secret = self.grid.cursor
        self._plan()

    @property
    def _last_beat(self) -> int:
        return 2 * len(self.hunt.steps) if self.hunt else 0

    def _plan(self) -> None:
        vocabulary, secret, aim = self.vocabulary, self.secret, self.aim
        start = Belief(self.board, vocabulary.vocabulary_kind, mistakes=self.mistakes)

        def plan(budget: Budget) -> SolverRun:
            if aim is Objective.ENTROPY:
                return run_solver(start, secret, seed=self._seed)
            try:
                solution = find_optimal_tree(vocabulary, self.board.everyone, budget)
            except OutOfBudget:  # before there was anything to improve on
                solution = None
            return run_solver(start, secret, solution, self._seed)

        for caveat in caveats(self.board, duel=False) if aim is Objective.OPTIMAL else ():
            self.notify(caveat, severity="warning", markup=False)
        self.thinker.forget()
        self.hunt, self.beat = None, 0
        self.detail.show(secret, "is the secret")
        self.say("Thinking…")
        self.thinker.think(plan, self._follow, SECONDS_TO_PLAN)

    def _follow(self, planned: SolverRun) -> None:
        self.hunt = planned
        self._move(0)

    def _run_alone(self, alone: bool) -> None:
        self.runs_alone = alone
        (self._clock.reset if alone else self._clock.pause)()

    def _move(self, beats: int) -> None:
        if not (told := self.hunt):
            return
        self.beat = min(max(self.beat + beats, 0), self._last_beat)
        number, answered = divmod(self.beat, 2)
        done = number + answered
        if self.beat == self._last_beat:
            self._run_alone(False)
            self._show_the_end(told)
        else:
            self._show_step(told, told.steps[number], bool(answered))
        self.grid.point_at(self.secret)
        room = max(
            1, self.query_one("#panel").size.width - len("4.58  expect gain ") - bool(self.mistakes)
        )
        title = "Entropy, in bits" if told.start.is_plain else "Bits to go"
        self._fill("#entropy", title, _falling_entropy(told, done, room))
        strategy = f"{percent(self.mistakes)} wrong" if self.mistakes else "entropy"
        if told.solution:
            strategy = "optimal" if told.solution.proven else "best found"
        self.head(
            Content.assemble(
                (f"{self.grid.standing.bit_count():,} standing", f"bold {GOLD}"),
                f"  The secret is {self.board.names[self.secret]}",
            ),
            Content.assemble(
                (f"{strategy} · {told.start.vocabulary_kind}  ", GREY),
                "▶ " * self.runs_alone,
                f"Step {min(number + 1, len(told.steps))} of {len(told.steps)}",
            ),
        )

    def _show_step(self, told: SolverRun, step: Step, answered: bool) -> None:
        asked = Content.styled(phrase_question(self.board, step.asked.question), "bold")
        if answered:
            answer = ("Yes.", f"bold {GREEN}") if step.answer else ("No.", f"bold {RED}")
            self.grid.show(step.after.contenders)
            self.say(Content.assemble(asked, " ", answer, " (a mistake)" * told.is_slip(step)))
            self._fill("#reason", "The answer", Text(story.what_came_of_it(told, step)))
        else:
            standing = step.before.contenders
            self.grid.show(standing, lit=step.asked.yes & standing)
            self.say(asked)
            self._fill("#reason", "Why", Text(story.why_it_won(told, step)))
        self._fill("#ranking", "Expected gain", self._ranking(step))
        self._fill("#against", "", Text(story.aside(told, step, answered)))

    def _show_the_end(self, told: SolverRun) -> None:
        self.grid.show(told.found, lit=told.found)
        self.say("Press n for a new secret, s for the other strategy, or m to switch mistakes.")
        self._fill("#reason", "Found", Text(story.ending(told), "bold"))
        self._fill("#ranking", "", None)
        self._fill("#against", "", Text())

    def _ranking(self, step: Step) -> Table:
        table = Table.grid(padding=(0, 1))
        others = [each for each in step.ranking if each != step.asked]
        for each in [step.asked, *others][: 3 if self.app.size.height < 30 else RANKED]:
            mark, style = ("›", f"bold {GOLD}") if each == step.asked else (" ", "")
            words = Text(phrase_briefly(self.board, each.question), overflow="fold")
            table.add_row(f"{mark}{each.bits:.3f}", words, style=style)
        table.columns[0].no_wrap = True
        return table

    def _fill(self, selector: str, title: str, content: Text | Table | None) -> None:
        box = self.query_one(selector, Static)
        box.border_title, box.display = title, content is not None
        box.update(content or "")


def _falling_entropy(told: SolverRun, done: int, width: int) -> Table:
    """The bits left at the start and after each answer, beside those expected and gained."""
    lefts = [told.bits_left(told.known_after(number)) for number in range(len(told.steps) + 1)]
    most = max(lefts)
    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False, header_style=GREY)
    for heading in ("left", "", "expect", "gain"):
        table.add_column(heading, justify="right" if heading else "left", no_wrap=True)
    for number in range(max(0, done - _STEPS_CHARTED), done + 1):
        left = lefts[number]
        step = told.steps[number - 1] if number else None
        gains = (f"{step.asked.bits:.2f}", f"{told.bits_gained(step):.2f}") if step else ()
        drawn = Text(bar(left / most if most else 0, width), f"{SKY} on {SLATE}")
        table.add_row(f"{left:.2f}", drawn, *gains)
    return table
