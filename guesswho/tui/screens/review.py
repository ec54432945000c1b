"""A finished game, move by move."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from guesswho.drawing.charts import chance_graph
from guesswho.game.review import GradedMove, Review, review_game
from guesswho.game.state import Game, Seat
from guesswho.solver.duel.moves import move_brief, move_sentence
from guesswho.teach import commentary
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.keys import KeyBar

_SECONDS_TO_GRADE = 6
_COLOURS = {"best": GREEN, "good": GREEN, "inaccuracy": GOLD, "mistake": RED, "blunder": RED}
_AXIS = 6  # the cells of the graph's labels


class ReviewScreen(Page):
    HELP = section(
        "Review",
        "Each move is graded by the winning chance that it gave away, against the best move and "
        "before its answer was known: 5 points is an inaccuracy, 10 a mistake and 15 a blunder. "
        "What the answer then did to the chance is luck. ~ marks an estimate.",
        {"↑ ↓": "go through the moves", "Esc": "back to the game"},
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "Back"), *HELP_AND_LEAVE]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.review: Review | None = None
        self.moves = OptionList(compact=True, id="moves", classes="section")

    def compose_page(self) -> ComposeResult:
        yield Static(Content(commentary.result(self.game)), id="result")
        with Horizontal(id="review"):
            with Vertical():
                yield self.moves
                yield Static("Grading the moves…", id="verdict", classes="section")
            with Vertical(id="summary"):
                yield Static(id="graph", classes="section")
                yield Static(id="ledger", classes="section")
        yield KeyBar()

    def on_mount(self) -> None:
        self.moves.border_title = "Moves: › you  ‹ computer"
        self.query_one("#graph").border_title = "Your chance of winning"
        self.query_one("#ledger").border_title = "Skill and luck, in points"
        self.set_focus(self.moves)
        self.thinker.think(partial(review_game, self.game), self._show, _SECONDS_TO_GRADE)

    def _show(self, review: Review) -> None:
        self.review = review
        self.moves.set_options(map(self._line, review.moves))
        yours = [place for place, move in enumerate(review.moves) if move.turn.seat is Seat.ONE]
        self.moves.highlighted = max(yours or [0], key=lambda at: review.moves[at].chance_lost)
        lines = [f"{label:<28}{figure:>8}" for label, figure in commentary.ledger(review)]
        lines += [] if review.proven else [commentary.ESTIMATES]
        self.query_one("#ledger", Static).update(Content("\n".join(lines)))

    def _line(self, move: GradedMove) -> Content:
        seat, played, answer, _ = move.turn
        return Content.assemble(
            ("› ", GOLD) if seat is Seat.ONE else ("‹ ", SKY),
            (f"{'~' * (not move.proven) + move.grade:<11}", _COLOURS[move.grade]),
            ("yes " if answer else "no  ", "bold"),
            move_brief(self.game.setup.board, played),
        )

    @on(OptionList.OptionHighlighted)
    @on(events.Resize)
    def _explain(self) -> None:
        if not self.review or (place := self.moves.highlighted) is None:
            return
        board, move = self.game.setup.board, self.review.moves[place]
        verdict = self.query_one("#verdict", Static)
        verdict.border_title = f"Move {place + 1}: {self.game.setup.role(move.turn.seat)}"
        asked = (move_sentence(board, move.turn.move), "bold")
        verdict.update(Content.assemble(asked, "\n", commentary.verdict(board, move)))
        self.call_after_refresh(self._draw_graph, self.review, place + 1)

    def _draw_graph(self, review: Review, marked: int) -> None:
        graph, chances = (
            self.query_one("#graph", Static),
            list(map(float, review.chances(Seat.ONE))),
        )
        width, height = graph.size
        rows = chance_graph(chances, width, max(3, height - 1))
        drawn = len(rows[0]) - _AXIS
        marker = " " * (_AXIS + (4 * marked + 1) * drawn // (4 * len(chances))) + "▲"
        lines = [Content.assemble((row[:_AXIS], GREY), (row[_AXIS:], GREEN)) for row in rows]
        graph.update(Content("\n").join([*lines, Content.styled(marker, GOLD)]))
