"""The history screen: every saved game, the record against each opponent, and the progress made.

The screens that it leads to are imported only when they are opened, so that it starts quickly.
"""

import math
import textwrap
from collections.abc import Callable
from functools import partial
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
from guesswho.teach import track_record
from guesswho.text import counted, fold
from guesswho.tui.cards import fit_to_width
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.palette import GOLD, GREEN, GREY, RED
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import KeyBar, Scroller
from guesswho.tui.widgets.graphs import coloured_graph
from guesswho.tui.widgets.long_list import LongList

_SECONDS_BETWEEN_UPDATES = 0.5
_FIRST_BATCH_SIZE = 100  # The number of games read before the list is first shown.
_OUTCOME_COLOURS = {"won": GREEN, "lost": RED, "unfinished": GREY}


class _Listing(NamedTuple):
    """The summaries of the saved games that have been read so far, passed from the background
    worker.
    """

    archive: Archive
    summaries: list[GameSummary]
    has_more: bool  # Whether any games remain to be read or graded.


class HistoryScreen(Page):
    """The screen that lists saved games, from which a game can be reviewed or continued.

    Games are read and graded in the background, and the screen is updated as results arrive.
    """

    HELP = help_section(
        "History",
        "Every game is here, the latest first. A weak move lowers your chance of winning: from 50% "
        "to 45% is 5 points. “Points lost” adds these up for a game. Luck has no part in it, so it "
        f"falls as you get better. The graph shows the last {progress.GAMES_IN_TREND} games.",
        {
            "↑ ↓ Enter": "Review a game.",
            "c": "Carry on with an unfinished game.",
            "p": "Practise on your worst moves.",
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
        self.summaries: list[GameSummary] = []
        self.games = LongList(self._row)
        self._text_cards, self._adviser = text_cards, Adviser()
        self._board_width = 0  # The length of the longest board name in the list.
        self._trends: dict[str, progress.Trend] = {}
        self._warnings: list[str] = []
        self._warned: set[str] = set()

    def compose_page(self) -> ComposeResult:
        yield Static("Reading your games…", id="count")
        with Horizontal(id="top"):
            with Scroller(id="record", classes="section") as record:
                record.border_title = "Wins and losses"
                yield Static()
            yield Static(id="trend", classes="section")
        yield Static(id="columns")
        yield self.games
        yield Static(id="note")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        """Read the saved games again whenever the screen comes into view, since there may be new
        ones.
        """
        self.set_focus(self.games)
        self.worker.submit(self._read_first_batch, self._show_listing)

    def on_screen_suspend(self) -> None:
        self.worker.cancel_all()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "carry_on":
            return bool(self.summaries) and self._selected.winner is None
        return action != "review" or bool(self.summaries)

    @on(LongList.Chosen)
    def action_review(self) -> None:
        from guesswho.tui.screens.review import ReviewScreen

        self._open(lambda game, _: ReviewScreen(game, self._text_cards))

    def action_carry_on(self) -> None:
        """Resume the selected unfinished game."""
        from guesswho.tui.screens.starting import resumed_game

        self._open(lambda game, path: resumed_game(game, path, self._text_cards))

    def action_practise(self) -> None:
        from guesswho.tui.screens.practice import practice

        self.app.push_screen(practice(text_cards=self._text_cards))

    @property
    def _selected(self) -> GameSummary:
        return self.summaries[self.games.cursor]

    def _open(self, page: Callable[[GameState, Path], Page]) -> None:
        """Load the selected game and open the screen that `page` builds for it, or show the
        error.
        """
        path = games_folder() / self._selected.name
        try:
            self.app.push_screen(page(load_game(path), path))
        except GuessWhoError as error:
            self._show_note(Content.styled(printable(str(error)), RED))

    def _read_first_batch(self, _: Budget) -> _Listing | GuessWhoError:
        """Read enough saved games to fill the screen, or return the error that prevents it.

        The other games are read later, because that can be slow if their summaries are not cached.
        """
        try:
            archive = Archive(self._warnings.append)
        except GuessWhoError as error:
            return error
        count = max(_FIRST_BATCH_SIZE, len(self.summaries))
        return _Listing(archive, list(islice(archive, count)), has_more=True)

    def _grade_some(self, archive: Archive, budget: Budget) -> _Listing:
        """Grade the moves of ungraded games for about half a second, and return the updated
        listing.
        """
        pause = Budget(_SECONDS_BETWEEN_UPDATES)
        has_more = any(pause.is_spent for _ in progress.grade(archive, budget, self._adviser))
        archive.save_index()
        return _Listing(archive, list(archive), has_more)

    def _show_listing(self, listing: _Listing | GuessWhoError) -> None:
        """Show the games read so far, and go on reading or grading the rest in the background."""
        count = self.query_one("#count", Static)
        if isinstance(listing, GuessWhoError):
            count.update("History")
            self._show_note(Content.styled(str(listing), RED))
            return
        archive, self.summaries, has_more = listing
        waiting = has_more and len(progress.ungraded(self.summaries))
        grading = f" · {waiting} still to grade…" if waiting else ""
        count.update(f"History · {counted(len(archive), 'game')}{grading}")
        self._board_width = max((len(each.board) for each in self.summaries), default=0)
        self.games.show(len(self.summaries))
        self._trends = progress.trends(self.summaries)
        self._describe_selection()
        if new_warnings := [each for each in self._warnings if each not in self._warned]:
            self._warned.update(new_warnings)
            self.warn(*new_warnings)
        if len(self.summaries) < len(archive):
            self.worker.submit(lambda _: _Listing(archive, list(archive), True), self._show_listing)
            return
        self._show_record()
        if has_more:
            self.worker.submit(partial(self._grade_some, archive), self._show_listing, math.inf)

    def _show_record(self) -> None:
        """Fill the table of games won, lost and unfinished against each opponent."""
        lines = [Content.styled(f"{'against':<15}{'won':>4}{'lost':>5}{'unfinished':>11}", GREY)]
        lines += [
            Content(f"{fit_to_width(track_record.pairing(each), 15)}{each.won:>4}{each.lost:>5}")
            + Content.styled(f"{each.unfinished or '':>11}", GREY)
            for each in progress.scores(self.summaries)
        ]
        self.query_one("#record Static", Static).update(Content("\n").join(lines))

    @on(LongList.Moved)
    @on(events.Resize)
    def _describe_selection(self) -> None:
        """Update the column headings, and the file name, keys and graph for the selected game."""
        headings = self._columns("played", "against", "board", "result", "points lost")
        self.query_one("#columns", Static).update("".join(headings))
        saved_as = f"Saved as {printable(self._selected.name)}" if self.summaries else ""
        self._show_note(Content(saved_as or track_record.NO_GAMES))
        self.refresh_bindings()
        self.call_after_refresh(self._draw_trend)

    def _draw_trend(self) -> None:
        """Graph the progress of each person who played the selected game at this computer.

        The graph shows, from game to game, how much their moves lowered their chance of winning.
        """
        box = self.query_one("#trend", Static)
        seats = self._selected.local_seats if self.summaries else ()
        players = {fold(self._selected.person(seat)) for seat in seats}
        people = [each for each in self._trends if fold(each) in players]
        box.border_title = Content(track_record.trend_title(" and ".join(people) or "you"))
        width, height = box.size
        parts = []
        for person in people:
            trend = self._trends[person]
            name = f"{person}: " if len(people) > 1 else ""
            caption = name + track_record.trend_in_words(trend)
            rows = height // len(people) - len(textwrap.wrap(caption, max(1, width)))
            if rows >= 3:
                parts.append(coloured_graph(track_record.trend_graph(trend, width, rows), GOLD))
            parts.append(Content(caption))
        waiting = Content.styled("Finish a game, and a graph of your progress appears here.", GREY)
        box.update(Content("\n").join(parts) if parts else waiting)

    def _row(self, index: int) -> Text:
        """Return the line of the list that describes the saved game at this index."""
        summary = self.summaries[index]
        outcome = track_record.outcome(summary)
        when, against, board, result, given_away = self._columns(
            track_record.when(summary),
            track_record.against(summary),
            summary.board,
            outcome,
            track_record.given_away(summary),
        )
        colour = _OUTCOME_COLOURS.get(outcome, GREEN)
        return Text.assemble(when, against, board, (result, colour), given_away)

    def _columns(self, when: str, against: str, board: str, result: str, lost: str) -> list[str]:
        """Return the five cells of a row of the game list, padded or cut to suit the terminal's
        width.
        """
        spare = min(60, max(0, self.app.size.width - 80)) // 3
        board_width = min(max(self._board_width, len("board")), 12)
        # The players' names get whatever room the boards' names do not need.
        widths = (16, 30 + spare - board_width, board_width + spare, 14 + spare)
        cells = (when, against, board, result)
        return [*(f" {cell} " for cell in map(fit_to_width, cells, widths)), f"{lost:>11}"]

    def _show_note(self, note: Content) -> None:
        self.query_one("#note", Static).update(note)
