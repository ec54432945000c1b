"""The review screen, which grades each move of a game and shows a better one where there was
one.
"""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from guesswho.board.sets import first_member
from guesswho.drawing.charts import chance_graph
from guesswho.game.review import SECONDS_TO_REVIEW, GradedMove, Review, review_game
from guesswho.game.state import GameState
from guesswho.solver.duel.moves import Move, WinChance, move_label
from guesswho.teach import commentary
from guesswho.tui.cards import Deck, fit_to_width
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.palette import GOLD, GREEN, GREY, SKY
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.screens.starting import retried_game
from guesswho.tui.widgets.controls import KeyBar, Scroller
from guesswho.tui.widgets.graphs import AXIS_WIDTH, coloured_graph
from guesswho.tui.widgets.grid import CardGrid

_GRADE_COLOURS = {
    "best": GREEN,
    "good": GREEN,
    "inaccuracy": GOLD,
    "mistake": GOLD,
    "blunder": GOLD,
}


class MoveList(OptionList):
    """The list of the moves of a game under review.

    Left, Right, Space and Enter switch between showing the move that was played and a better one.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right,space,enter", "screen.compare", "Show better move", key_display="← →")
    ]


class ReviewScreen(Page):
    """The screen that steps through a game, showing the cards at each move and the move's grade."""

    HELP = help_section(
        "Review",
        "Each move is compared with the best one. A ✓ marks a best move. “50→45%” means that the "
        "best move would win 50% of the time, and this one 45%: it gave away 5 points. A ~ marks "
        "an estimate. Whatever the answer then did to the chance is luck. The cards are shown as "
        "they were, with those that say yes lit up.",
        {
            "↑ ↓": "Go through the moves.",
            "← →": "Light up the move that was played, or the better one.",
            "t": "Try again from before this move, with a new secret card.",
            "s": "Show how much of the result was skill, and how much was luck.",
            "Tab": "Go to the cards, to scroll them.",
        },
    )
    DEFAULT_CSS = """
    ReviewScreen {
        #headline { height: 1; padding: 0 1; background: $panel; text-style: bold;
                    text-wrap: nowrap; text-overflow: ellipsis; }
        #then { height: 1fr; }
        CardGrid { height: 1fr; }
        MoveList { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
        #moves > .option-list--option-highlighted { background: #444444; color: $foreground; }
        #verdict { height: 14; }
        #splits { height: 2; padding: 0 1; text-wrap: nowrap; }
        #overview { display: none; height: 1fr; padding: 0 1; layout: vertical; }
        #graph { height: 1fr; width: 1fr; }
        #ledger { height: auto; }
    }
    ReviewScreen.-short.-overview CardGrid { display: none; }
    ReviewScreen.-overview #overview { display: block; }
    ReviewScreen.-tall #overview, ReviewScreen.-towering #overview {
        display: block; height: 8; layout: horizontal;
    }
    ReviewScreen.-tall MoveList, ReviewScreen.-towering MoveList { height: 16; }
    ReviewScreen.-tall #verdict, ReviewScreen.-towering #verdict { height: 1fr; }
    ReviewScreen.-tall #ledger, ReviewScreen.-towering #ledger { width: auto; margin-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "try_again", "Try again"),
        Binding("s", "overview", "Skill and luck"),
        Binding("escape", "leave", "Back"),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, game: GameState, text_cards: bool = False) -> None:
        super().__init__()
        self.game, self.board, self._text_cards = game, game.setup.board, text_cards
        self.review: Review | None = None
        self.shows_better = False
        self.moves = MoveList(compact=True, id="moves", classes="section")
        self.grid = CardGrid(Deck(self.board, text_cards or self.app.no_color))

    def compose_page(self) -> ComposeResult:
        yield Static(
            Content(commentary.result(self.game, is_brief=self.app.size.width < 110)), id="headline"
        )
        with Horizontal(id="then"):
            with Vertical():
                yield self.grid
                with Vertical(id="overview"):
                    yield Static(id="graph", classes="section")
                    yield Static(id="ledger", classes="section")
            with Vertical(id="panel"):
                yield self.moves
                with Scroller(id="verdict", classes="section"):
                    yield Static("Grading the moves…" if self.game.turns else "Nobody has moved.")
        yield Static(id="splits")
        yield KeyBar()

    def on_mount(self) -> None:
        setup = self.game.setup
        seat = commentary.viewpoint(setup)
        self.moves.border_title = Content(f"› {setup.role(seat)}  ‹ {setup.role(seat.other)}")
        self.query_one("#graph").border_title = Content(commentary.graph_title(setup))
        self.query_one("#ledger").border_title = "Skill and luck, in points"
        self.set_focus(self.moves)
        if self.game.turns:
            self.worker.submit(
                partial(review_game, self.game), self._show_review, SECONDS_TO_REVIEW
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "overview":
            return bool(self.review) and self.has_class("-short")
        if action == "compare":
            return bool(self.review and self.review.moves[self._move_index].better)
        return action != "try_again" or bool(self.review)

    def action_compare(self) -> None:
        """Switch between highlighting the cards of the played move and of the better move."""
        self.shows_better = not self.shows_better
        self.remove_class("-overview")
        self._light_cards()

    def action_overview(self) -> None:
        """Show or hide the graph and the totals of skill and luck, where a short window has no room
        for them.
        """
        self.toggle_class("-overview")
        self.set_focus(self.moves)
        self.call_after_refresh(self._draw_graph)

    def action_try_again(self) -> None:
        """Start a new game from the position before the selected move."""
        earlier = self.game.until(self._move_index)
        if earlier.to_move not in earlier.setup.local_seats:
            # The selected move is the opponent's, so go back to the player's move before it.
            earlier = self.game.until(max(0, self._move_index - 1))
        self.app.push_screen(retried_game(earlier, self._text_cards))

    @property
    def _move_index(self) -> int:
        return self.moves.highlighted or 0

    def _show_review(self, review: Review) -> None:
        """List the graded moves, and select the one by which a local player lost the most winning
        chance.
        """
        self.review = review
        self.moves.set_options(
            self._move_row(move, index in self.game.hinted)
            for index, move in enumerate(review.moves)
        )
        seats = self.game.setup.local_seats
        yours = [index for index, move in enumerate(review.moves) if move.turn.seat in seats]
        self.moves.highlighted = max(yours or [0], key=lambda i: review.moves[i].chance_lost)
        lines = commentary.skill_and_luck_table(review) + (
            [] if review.proven else [commentary.ESTIMATES]
        )
        self.query_one("#ledger", Static).update(Content("\n".join(lines)))
        self.refresh_bindings()

    def _move_row(self, move: GradedMove, is_hint: bool) -> Content:
        """Return a row of the move list: who moved, any fall in their chance, and the move."""
        seat, played, _, _ = move.turn
        before, after = (round(100 * chance.value) for chance in (move.before, move.played))
        fall = f"{'' if move.proven else '~'}{before}→{after}%" if before > after else "almost ✓"
        return Content.assemble(
            ("› ", GOLD) if seat is commentary.viewpoint(self.game.setup) else ("‹ ", SKY),
            (f"{fall if move.better else '✓'} ", _GRADE_COLOURS[move.grade]),
            ("hint: " if is_hint else "", GOLD),
            move_label(self.board, played),
        )

    @on(OptionList.OptionHighlighted)
    def _explain_move(self) -> None:
        """Show what the selected move cost, why another was better, and how lucky its answer
        was.
        """
        if not self.review:
            return
        setup, move = self.game.setup, self.review.moves[self._move_index]
        verdict = self.query_one("#verdict", Scroller)
        verdict.border_title = Content(f"Move {self._move_index + 1}: {setup.role(move.turn.seat)}")
        parts = (
            Content.styled(commentary.cost(move), f"bold {_GRADE_COLOURS[move.grade]}"),
            Content(commentary.HINTED if self._move_index in self.game.hinted else ""),
            Content(commentary.why_better(move, setup.rules)),
            Content.styled(commentary.luck(move), GREY),
        )
        verdict.query_one(Static).update(Content("\n").join(filter(None, parts)))
        verdict.scroll_home(animate=False)
        self.shows_better = False
        self._light_cards()

    @on(events.Resize)
    def _light_cards(self) -> None:
        """Show the cards as they were before the selected move, highlighting those that say yes."""
        if not self.review:
            return
        move = self.review.moves[self._move_index]
        shown = move.better if self.shows_better and move.better else move.turn.move
        yes, _ = commentary.sides_of(shown, move.cards)
        self.grid.show(move.cards, yes)
        self.grid.move_cursor_to(first_member(yes))
        choices = [("Played", move.turn.move, move.played), ("Better", move.better, move.before)]
        lines = [
            self._comparison_row(label, choice, chance, move, is_shown=choice is shown)
            for label, choice, chance in choices
            if choice
        ]
        self.query_one("#splits", Static).update(Content("\n").join(lines))
        self.refresh_bindings()
        self.call_after_refresh(self._draw_graph)

    def _comparison_row(
        self, label: str, move: Move, chance: WinChance, graded: GradedMove, is_shown: bool
    ) -> Content:
        """Return a line that gives a played or better move, its yes and no counts and its winning
        chance.
        """
        yes, no = map(int.bit_count, commentary.sides_of(move, graded.cards))
        figures = f"{yes:>5,} yes · {f'{no:,} no':<7} wins {chance.percent:>6}"
        words = fit_to_width(f"{move_label(self.board, move)}?", min(60, self.size.width - 46))
        line = f"{'✓' if is_shown else ' '} {label}: {words} {figures}"
        return Content.styled(line, f"bold {GOLD}" if is_shown else GREY)

    def _draw_graph(self) -> None:
        """Graph the chance of winning over the course of the game, with a marker at the selected
        move.
        """
        graph = self.query_one("#graph", Static)
        if not self.review or not graph.size:
            return
        chances = list(map(float, self.review.chances(commentary.viewpoint(self.game.setup))))
        width, height = graph.size
        rows = chance_graph(chances, width, max(3, height - 1))
        # The chances share the plot's width equally, and move n leads to chance n + 1. The marker
        # goes a quarter of the way into that chance's stretch, at n + 5/4.
        plot_width = len(rows[0]) - AXIS_WIDTH
        column = (4 * self._move_index + 5) * plot_width // (4 * len(chances))
        marker = " " * (AXIS_WIDTH + column) + "▲"
        graph.update(Content.assemble(coloured_graph(rows, GREEN), "\n", (marker, GOLD)))
