"""Every stored game, the record against each opponent, and the trend of the chance given away."""

import math
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from guesswho.errors import GuessWhoError
from guesswho.game.folders import games_folder
from guesswho.game.history import progress
from guesswho.game.history.archive import Archive, GameSummary, printable
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.teach import track_record as words
from guesswho.text import counted, fold
from guesswho.tui.fitting import fitted
from guesswho.tui.palette import GOLD, GREEN, GREY, RED
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.widgets.graphs import coloured_graph
from guesswho.tui.widgets.keys import KeyBar
from guesswho.tui.widgets.long_list import LongList
from guesswho.tui.widgets.scroller import Scroller

_SECONDS_BETWEEN_UPDATES = 0.5
_FIRST_READ = 100
_COLOURS = {"won": GREEN, "lost": RED, "unfinished": GREY}


class _Listing(NamedTuple):
    archive: Archive
    outlines: list[GameSummary]
    has_more: bool  # to read, or to grade


class HistoryScreen(Page):
    HELP = section(
        "History",
        "Every game is here, the latest first. “Gave away” adds up the points of winning chance "
        "that your moves lost against the best ones. Luck has no part in it, so it falls as you "
        f"get better. The graph follows it over the last {progress.GAMES_IN_TREND} games.",
        {
            "↑ ↓ Enter": "review a game",
            "c": "carry on with an unfinished game",
            "p": "practise on your worst moves",
        },
    )
    DEFAULT_CSS = """
    HistoryScreen {
        #count { height: 1; padding: 0 1; background: $panel; text-style: bold; }
        #top { height: 2fr; min-height: 9; background: $surface; }
        #record { width: 37; margin: 0 1; }
        #trend { width: 1fr; height: 100%; margin: 0 1; }
        #columns { height: 1; color: $text-muted; }
        LongList { height: 3fr; background: $background; }
        #note { height: auto; max-height: 4; padding: 0 1; color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "review", "Review", key_display="⏎"),
        Binding("c", "carry_on", "Carry on"),
        Binding("p", "practise", "Practise"),
        Binding("escape", "leave", "Back"),
        *HELP_AND_LEAVE,
    ]

    def __init__(self, text_cards: bool = False) -> None:
        super().__init__()
        self.outlines: list[GameSummary] = []
        self.games = LongList(self._row)
        self._text_cards, self._adviser = text_cards, Adviser()
        self._trends: dict[str, progress.Trend] = {}
        self._warnings: list[str] = []
        self._warned: set[str] = set()

    def compose_page(self) -> ComposeResult:
        yield Static("Reading your games…", id="count")
        with Horizontal(id="top"):
            with Scroller(id="record", classes="section") as record:
                record.border_title = "The record"
                yield Static()
            yield Static(id="trend", classes="section")
        yield Static(id="columns")
        yield self.games
        yield Static(id="note")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        """Games may have been played since it was last in view."""
        self.set_focus(self.games)
        self.thinker.think(self._read, self._show)

    def on_screen_suspend(self) -> None:
        self.thinker.forget()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "carry_on":
            return bool(self.outlines) and self._chosen.winner is None
        return action != "review" or bool(self.outlines)

    @on(LongList.Chosen)
    def action_review(self) -> None:
        from guesswho.tui.screens.improving.review import ReviewScreen

        self._open(lambda game, _: ReviewScreen(game, self._text_cards))

    def action_carry_on(self) -> None:
        from guesswho.tui.screens.starting import resumed_game

        self._open(lambda game, path: resumed_game(game, path, self._text_cards))

    def action_practise(self) -> None:
        from guesswho.tui.screens.improving.practice import practice

        self.app.push_screen(practice(text_cards=self._text_cards))

    @property
    def _chosen(self) -> GameSummary:
        return self.outlines[self.games.cursor]

    def _open(self, page: Callable[[GameState, Path], Page]) -> None:
        path = games_folder() / self._chosen.name
        try:
            self.app.push_screen(page(load_game(path), path))
        except GuessWhoError as error:
            self._note(Content.styled(printable(str(error)), RED))

    def _read(self, _: Budget) -> _Listing | GuessWhoError:
        """Enough to fill the screen, since with no index the rest may take a moment."""
        try:
            archive = Archive(self._warnings.append)
        except GuessWhoError as error:
            return error
        return _Listing(archive, list(islice(archive, max(_FIRST_READ, len(self.outlines)))), True)

    def _grade_some(self, archive: Archive, budget: Budget) -> _Listing:
        pause = Budget(_SECONDS_BETWEEN_UPDATES)
        has_more = any(pause.is_spent for _ in progress.grade(archive, budget, self._adviser))
        archive.save_index()
        return _Listing(archive, list(archive), has_more)

    def _show(self, listing: _Listing | GuessWhoError) -> None:
        count = self.query_one("#count", Static)
        if isinstance(listing, GuessWhoError):
            count.update("History")
            self._note(Content.styled(str(listing), RED))
            return
        archive, self.outlines, has_more = listing
        waiting = has_more and len(progress.ungraded(self.outlines))
        grading = f" · {waiting} still to grade…" if waiting else ""
        count.update(f"History · {counted(len(archive), 'game')}{grading}")
        self.games.show(len(self.outlines))
        self._trends = progress.trends(self.outlines)
        self._describe()
        if news := [each for each in self._warnings if each not in self._warned]:
            self._warned.update(news)
            self.warn(*news)
        if len(self.outlines) < len(archive):
            self.thinker.think(lambda _: _Listing(archive, list(archive), True), self._show)
            return
        self._show_record()
        if has_more:
            self.thinker.think(lambda time: self._grade_some(archive, time), self._show, math.inf)

    def _show_record(self) -> None:
        lines = [Content.styled(f"{'against':<19}{'won':>5}{'lost':>6}{'open':>6}", GREY)]
        lines += [
            Content(f"{fitted(words.pairing(each), 19)}{each.won:>5}{each.lost:>6}")
            + Content.styled(f"{each.unfinished or '':>6}", GREY)
            for each in progress.scores(self.outlines)
        ]
        self.query_one("#record Static", Static).update(Content("\n").join(lines))

    @on(LongList.Moved)
    @on(events.Resize)
    def _describe(self) -> None:
        headings = self._columns("played", "against", "board", "result", "gave away")
        self.query_one("#columns", Static).update("".join(headings))
        self._note(Content(printable(self._chosen.name) if self.outlines else words.NO_GAMES))
        self.refresh_bindings()
        self.call_after_refresh(self._draw_trend)

    def _draw_trend(self) -> None:
        """That of someone who played the game under the cursor."""
        box = self.query_one("#trend", Static)
        seats = self._chosen.local_seats if self.outlines else ()
        players = {fold(self._chosen.person(seat)) for seat in seats}
        people = [each for each in self._trends if fold(each) in players]
        box.border_title = Content(words.trend_title(" and ".join(people) or "you"))
        width, height = box.size
        parts = []
        for person in people:
            trend, name = self._trends[person], f"{person}: " * (len(people) > 1)
            if (rows := height // len(people) - (1 if width > 64 else 2)) >= 3:
                parts.append(coloured_graph(words.trend_graph(trend, width, rows), GOLD))
            parts.append(Content(name + words.trend_in_words(trend)))
        waiting = Content.styled("It is drawn from finished games, once they are graded.", GREY)
        box.update(Content("\n").join(parts) if parts else waiting)

    def _row(self, place: int) -> Text:
        outline = self.outlines[place]
        outcome = words.outcome(outline)
        when, against, board, result, given_away = self._columns(
            words.when(outline),
            words.against(outline),
            outline.board,
            outcome,
            words.given_away(outline),
        )
        colour = _COLOURS.get(outcome, GREEN)
        return Text.assemble(when, against, board, (result, colour), given_away)

    def _columns(self, when: str, against: str, board: str, result: str, lost: str) -> list[str]:
        spare = min(60, max(0, self.app.size.width - 80)) // 3
        widths = (16, 17 + spare, 12 + spare, 13 + spare)
        cells = (when, against, board, result)
        return [*(f" {cell} " for cell in map(fitted, cells, widths)), f"{lost:>12}"]

    def _note(self, note: Content) -> None:
        self.query_one("#note", Static).update(note)
