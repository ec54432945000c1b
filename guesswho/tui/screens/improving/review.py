"""A game, move by move: the cards as they stood, the move that was made, and the better one."""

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
from guesswho.solver.duel.moves import Move, WinChance, move_brief
from guesswho.teach import commentary
from guesswho.tui.cards import Deck
from guesswho.tui.fitting import fitted
from guesswho.tui.palette import GOLD, GREEN, GREY, RED, SKY
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.graphs import AXIS, coloured_graph
from guesswho.tui.widgets.grid import CardGrid
from guesswho.tui.widgets.keys import KeyBar
from guesswho.tui.widgets.scroller import Scroller

_COLOURS = {"best": GREEN, "good": GREEN, "inaccuracy": GOLD, "mistake": RED, "blunder": RED}


class Moves(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right,space,enter", "screen.compare", "Played or better", key_display="← →")
    ]


class ReviewScreen(Page):
    HELP = section(
        "Review",
        "Each move is graded by the winning chance that it gave away, against the best move and "
        "before its answer was known: 5 points is an inaccuracy, 10 a mistake and 15 a blunder. "
        "What the answer then did to the chance is luck. ~ marks an estimate. The cards are the "
        "mover's, as they stood, and those that say yes are lit.",
        {
            "↑ ↓": "go through the moves",
            "← →": "light the cards of the move that was played, or of the better one",
            "t": "try again from before this move, with the secret drawn afresh",
            "s": "skill and luck over the whole game, if they are not in view",
            "Tab": "go to the cards, to scroll them",
        },
    )
    DEFAULT_CSS = """
    ReviewScreen {
        #headline { height: 1; padding: 0 1; background: $panel; text-style: bold;
                    text-wrap: nowrap; text-overflow: ellipsis; }
        #then { height: 1fr; }
        CardGrid { height: 1fr; }
        Moves { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
        #moves > .option-list--option-highlighted { background: #444444; color: $foreground; }
        #verdict { height: 12; }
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
    ReviewScreen.-tall Moves, ReviewScreen.-towering Moves { height: 16; }
    ReviewScreen.-tall #verdict, ReviewScreen.-towering #verdict { height: 1fr; }
    ReviewScreen.-tall #ledger, ReviewScreen.-towering #ledger { width: auto; margin-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "try_again", "Try again"),
        Binding("s", "overview", "Skill and luck"),
        Binding("escape", "leave", "Back", show=False),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, game: GameState, text_cards: bool = False) -> None:
        super().__init__()
        self.game, self.board, self._text_cards = game, game.setup.board, text_cards
        self.review: Review | None = None
        self.shows_better = False
        self.moves = Moves(compact=True, id="moves", classes="section")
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
            self.thinker.think(partial(review_game, self.game), self._show, SECONDS_TO_REVIEW)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "overview":
            return bool(self.review) and self.has_class("-short")
        return action not in ("compare", "try_again") or bool(self.review)

    def action_compare(self) -> None:
        self.shows_better = not self.shows_better
        self.remove_class("-overview")
        self._light()

    def action_overview(self) -> None:
        self.toggle_class("-overview")
        self.set_focus(self.moves)
        self.call_after_refresh(self._draw_graph)

    def action_try_again(self) -> None:
        from guesswho.tui.screens.starting import retried_game

        then = self.game.until(self._place)
        if then.to_move not in then.setup.local_seats:
            then = self.game.until(max(0, self._place - 1))  # your move before it
        self.app.push_screen(retried_game(then, self._text_cards))

    @property
    def _place(self) -> int:
        return self.moves.highlighted or 0

    def _show(self, review: Review) -> None:
        self.review = review
        self.moves.set_options(map(self._line, review.moves))
        seats = self.game.setup.local_seats
        yours = [place for place, move in enumerate(review.moves) if move.turn.seat in seats]
        self.moves.highlighted = max(yours or [0], key=lambda at: review.moves[at].chance_lost)
        lines = commentary.ledger(review) + ([] if review.proven else [commentary.ESTIMATES])
        self.query_one("#ledger", Static).update(Content("\n".join(lines)))
        self.refresh_bindings()

    def _line(self, move: GradedMove) -> Content:
        seat, played, _, _ = move.turn
        points = round(100 * move.chance_lost)
        lost = "~" * (not move.proven) + (f"−{points}" if points else "<1")
        return Content.assemble(
            ("› ", GOLD) if seat is commentary.viewpoint(self.game.setup) else ("‹ ", SKY),
            (f"{lost if move.better else '✓':>4} ", _COLOURS[move.grade]),
            move_brief(self.board, played),
        )

    @on(OptionList.OptionHighlighted)
    def _explain(self) -> None:
        if not self.review:
            return
        setup, move = self.game.setup, self.review.moves[self._place]
        why = self.query_one("#verdict", Scroller)
        why.border_title = Content(f"Move {self._place + 1}: {setup.role(move.turn.seat)}")
        answer = f"The answer was {'yes' if move.turn.answer else 'no'}. {commentary.luck(move)}"
        parts = (
            Content.styled(commentary.cost(move), f"bold {_COLOURS[move.grade]}"),
            Content(commentary.why_better(move, setup.rules)),
            Content.styled(answer, GREY),
        )
        why.query_one(Static).update(Content("\n").join(filter(None, parts)))
        why.scroll_home(animate=False)
        self.shows_better = False
        self._light()

    @on(events.Resize)
    def _light(self) -> None:
        if not self.review:
            return
        move = self.review.moves[self._place]
        shown = (self.shows_better and move.better) or move.turn.move
        yes, _ = commentary.sides_of(shown, move.cards)
        self.grid.show(move.cards, yes)
        self.grid.point_at(first_member(yes))
        choices = [("Played", move.turn.move, move.played), ("Better", move.better, move.before)]
        lines = [
            self._split(label, each, chance, move, is_shown=each is shown)
            for label, each, chance in choices
            if each
        ]
        self.query_one("#splits", Static).update(Content("\n").join(lines))
        self.refresh_bindings()
        self.call_after_refresh(self._draw_graph)

    def _split(
        self, label: str, move: Move, chance: WinChance, graded: GradedMove, is_shown: bool
    ) -> Content:
        yes, no = map(int.bit_count, commentary.sides_of(move, graded.cards))
        figures = f"{yes:>5,} yes · {f'{no:,} no':<7} wins {chance.percent:>6}"
        words = fitted(f"{move_brief(self.board, move)}?", min(60, self.size.width - 46))
        line = f"{'✓' if is_shown else ' '} {label}: {words} {figures}"
        return Content.styled(line, f"bold {GOLD}" if is_shown else GREY)

    def _draw_graph(self) -> None:
        graph = self.query_one("#graph", Static)
        if not self.review or not graph.size:
            return
        chances = list(map(float, self.review.chances(commentary.viewpoint(self.game.setup))))
        width, height = graph.size
        rows = chance_graph(chances, width, max(3, height - 1))
        drawn = len(rows[0]) - AXIS
        marker = " " * (AXIS + (4 * self._place + 5) * drawn // (4 * len(chances))) + "▲"
        graph.update(Content.assemble(coloured_graph(rows, GREEN), "\n", (marker, GOLD)))
