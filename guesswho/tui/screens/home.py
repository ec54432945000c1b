"""The home screen, whose menus choose what to do and with which board, opponent and rules."""

from dataclasses import replace
from pathlib import Path
from random import getrandbits, randrange
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from guesswho.board.load import BUILT_IN, load_board
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.editing.storage import saved_boards, unsaved_drafts
from guesswho.game.history import game_to_resume
from guesswho.game.settings import Settings, load_settings, save_settings
from guesswho.game.state import Setup, you_against
from guesswho.solver.question_tree import Objective
from guesswho.tables.layout import significant_warnings
from guesswho.teach.opponents import OPPONENT_LEVELS
from guesswho.text import counted
from guesswho.tui.cards import fit_to_width
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.menus import (
    ASIDE_WIDTH,
    CHOICES,
    LABEL_WIDTH,
    MENUS,
    ROWS,
    SHORTCUTS,
    TOP,
    MenuRow,
)
from guesswho.tui.palette import RED
from guesswho.tui.screens import starting
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.board_chooser import BoardChooser, LoadedBoard, try_loading_board
from guesswho.tui.screens.figures import FiguresScreen
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.history import HistoryScreen
from guesswho.tui.screens.new_board import NewBoardScreen
from guesswho.tui.screens.page import Page
from guesswho.tui.screens.practice import practice
from guesswho.tui.screens.think import ThinkScreen
from guesswho.tui.screens.watch import WatchScreen
from guesswho.tui.widgets.controls import Button, KeyBar
from guesswho.tui.widgets.scenery import Crowd, Title

# The built-in boards as the settings name them, with an empty string for the classic board.
_BUILT_IN_BOARDS = ["" if name == "classic" else name for name in BUILT_IN]
_MAX_SAVED_LISTED = 8  # The Board menu has room for this many. The file chooser lists them all.


def _current_rows() -> dict[str, MenuRow]:
    """Return the rows of the home screen's menus by name, brought up to date from the user's files.

    The user's saved boards get a row each, named by the board's absolute path. If the editor has
    left unsaved work, the "Make a board" row says so.
    """
    rows = dict(ROWS)
    for path in saved_boards()[:_MAX_SAVED_LISTED]:
        title = fit_to_width(path.stem.replace("-", " ").capitalize(), LABEL_WIDTH)
        rows[str(path)] = MenuRow(title, "made by you", f"Play with the board in {path.name}.")
    if drafts := unsaved_drafts():
        description = f"{drafts[0].board.name} has changes that were not saved. Carry on here."
        rows["make"] = MenuRow(ROWS["make"].label, "you have unsaved work…", description)
    return rows


class MenuList(OptionList):
    """The list of menu rows on the home screen. The left and right keys change a row's setting."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Choose", key_display="⏎"),
        Binding("left", "screen.change(-1)", "The choice before", show=False),
        Binding("right", "screen.change(1)", "Change", key_display="← →"),
    ]


class HomeScreen(Page):
    """The main menu, which opens the other screens and saves the user's settings."""

    HELP = help_section(
        "Home",
        "Choose what to do. Your opponent, board and settings are remembered for next time.",
        {
            "↑ ↓ Enter": "Choose a row. A click does too.",
            "← →": "Change the board or a setting.",
            "Esc": "Go back to the first menu.",
            "p": "Play the opponent that you last chose.",
            "r": "Resume an unfinished game.",
            "h": "Open the history of your games.",
            "w": "Watch the computer think.",
            "a": "Get help at a real table.",
            "f": "See the worked examples.",
        },
    )
    DEFAULT_CSS = """
    HomeScreen {
        #front { align: center middle; }
        #stage { height: 18; align: center middle; }
        Title { width: 100%; height: 3; color: $accent; content-align: center middle; }
        Crowd { width: 1fr; max-width: 42; height: 100%; content-align: center middle; }
        #description { height: 2; padding: 0 2; text-align: center; color: $text-muted; }
        #middle { width: 48; height: 100%; align: center middle; }
        #box { height: auto; border: round #585858; border-title-color: $accent; }
        MenuList { height: auto; text-wrap: nowrap; }
    }
    HomeScreen.-plain Crowd { visibility: hidden; }
    HomeScreen.-tall Title, HomeScreen.-towering Title { height: 5; }
    HomeScreen.-narrow Title { height: 3; }
    HomeScreen.-tall #stage { height: 22; margin: 1 0; }
    HomeScreen.-towering #stage { height: 30; margin: 1 0; }
    """
    AUTO_FOCUS = "MenuList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(name[0], f"open('{name}')", name.capitalize(), show=is_shown)
            for name, is_shown in SHORTCUTS.items()
        ),
        Binding("escape", "open('back')", "Back", show=False),
        *HELP_AND_LEAVE,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self.board = self._classic = load_board()
        self.menu = MenuList(compact=True)
        self._open_menu = TOP
        self._rows = _current_rows()
        # The boards that the arrow keys cycle through. Each is None until it is first chosen.
        sources = [*_BUILT_IN_BOARDS, *map(str, saved_boards())]
        self._boards = dict.fromkeys(sources) | {"": self._classic}

    def compose_page(self) -> ComposeResult:
        with Vertical(id="front"):
            yield Title()
            with Horizontal(id="stage"):
                yield Crowd(self._classic, half=0)
                yield Vertical(Vertical(self.menu, id="box"), id="middle")
                yield Crowd(self._classic, half=1)
            yield Static(id="description")
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_class(self.app.no_color, "-plain")
        try:
            self.settings = load_settings()
        except FileError as error:
            self.warn(error)
        if isinstance(result := self._load_board(self.settings.board), LoadedBoard):
            self.board = self._boards[self.settings.board] = result.board
            self.warn(*significant_warnings(result.board.warnings))
        else:
            self.warn(f"{result} The classic board is used instead.")
        self._show_menu()

    def on_screen_resume(self) -> None:
        """Refresh the menu on return, as the editor may have saved a board or left one unsaved."""
        if (rows := _current_rows()) != self._rows:
            self._rows = rows
            self._show_menu(self._highlighted)

    def action_open(self, name: str) -> None:
        """Open the submenu or screen with this name, or return to the top menu if it is "back"."""
        if name in MENUS:
            self._open_menu = name
            self._show_menu(self.settings.opponent if name == "computer" else None)
        elif name == "think" and self._has_other_board:
            choices = [
                Button("", "An animal", "open('think_animal')"),
                Button("", f"A card from {self.board.name}", "open('think_card')"),
            ]
            self.offer_choices("What will you think of?", choices)
        elif name in BUILT_IN or Path(name).is_absolute():
            self._choose_board("" if name == "classic" else name)
            self.action_open("back")
        elif name == "back":
            closed_menu, self._open_menu = self._open_menu, TOP
            self._show_menu(self._highlighted if closed_menu == TOP else closed_menu)
        else:
            if name in OPPONENT_LEVELS and name != self.settings.opponent:
                self._save_settings(replace(self.settings, opponent=name))
            try:
                self.app.push_screen(self._page_for(name))
            except GuessWhoError as error:
                self.query_one("#description", Static).update(Content.styled(str(error), RED))

    def action_change(self, step: int) -> None:
        """Move the highlighted setting or board to its next (1) or previous (-1) value.

        On any other row, a step back closes the submenu and a step forward opens one.
        """
        name = self._highlighted
        if name not in (*CHOICES, "board"):
            if step < 0 or name in MENUS:
                self.action_open("back" if step < 0 else name)
            return
        values: list[Any] = list(self._boards if name == "board" else CHOICES[name].values)
        current = getattr(self.settings, name)
        value = values[(values.index(current) + step) % len(values) if current in values else 0]
        if name != "board":
            self._save_settings(replace(self.settings, **{name: value}))
        else:
            self._choose_board(value)

    def _choose_board(self, source: str) -> None:
        """Switch to the board with this path or name, or warn that it cannot be loaded."""
        if isinstance(result := self._load_board(source), LoadedBoard):
            self._use_board(result)
        else:
            self.warn(result)

    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if self._highlighted in CHOICES:
            self.action_change(1)
        else:
            self.action_open(self._highlighted)

    @on(OptionList.OptionHighlighted)
    def _describe_row(self) -> None:
        """Show the description of the highlighted row under the menu."""
        name = self._highlighted
        if name == "board":
            size = counted(len(self.board.names), "card")
            description = f"{self.board.name} has {size}. {ROWS[name].description}"
        elif name == "think" and self._has_other_board:
            description = f"Think of an animal or a card from {self.board.name}, and it guesses."
        elif name in CHOICES:
            description = CHOICES[name].describe(getattr(self.settings, name))
        else:
            description = self._rows[name].description
        self.query_one("#description", Static).update(Content(description), layout=False)

    @property
    def _highlighted(self) -> str:
        """The name of the highlighted menu row."""
        return str(self.menu.get_option_at_index(self.menu.highlighted or 0).id)

    @property
    def _has_other_board(self) -> bool:
        """Whether the current board is neither the classic one nor the animals.

        If so, the game "Think of something" lets the player choose between it and the animals.
        """
        return self.board is not self._classic and self.settings.board != "animals"

    def _setup(self, opponent: str) -> Setup:
        """Return the set-up of a new match against a bot, with the user's settings and a random
        seed.
        """
        settings = self.settings
        terms = (settings.rules, settings.vocabulary, settings.one_deck, settings.first_to)
        return Setup(self.board, you_against(opponent), *terms, getrandbits(32))

    def _page_for(self, name: str) -> Page:
        """Build the screen that a menu row opens. An opponent's name starts a game against the
        computer.
        """
        settings, board, text_cards = self.settings, self.board, self.settings.text_cards
        match name:
            case "simple":
                return starting.new_game(self._setup("random").simplified(), text_cards)
            case "together":
                return starting.friends_game(self._setup(settings.opponent), text_cards)
            case "children":
                return starting.friends_game(
                    self._setup(settings.opponent).simplified(), text_cards
                )
            case "host" | "phone":
                setup = self._setup(settings.opponent)
                return starting.hosted_game(setup, text_cards, in_browser=name == "phone")
            case "join":
                return starting.joined_game(text_cards)
            case "think" | "think_animal":
                return ThinkScreen()
            case "think_card":
                return ThinkScreen(board)
            case "resume":
                return self._resumed_game()
            case "history":
                return HistoryScreen(text_cards)
            case "practise":
                return practice(self._setup(settings.opponent), text_cards)
            case "watch":
                secret = randrange(len(board.names))
                return WatchScreen(
                    Vocabulary(board, settings.vocabulary), secret, Objective.ENTROPY, text_cards
                )
            case "assist":
                return AssistScreen(Assist(board, settings.vocabulary), settings.rules, text_cards)
            case "course":
                # The course loads NumPy, which the menu should not have to wait for.
                from guesswho.tui.screens.course import CourseScreen

                return CourseScreen(board, text_cards)
            case "figures":
                return FiguresScreen()
            case "make":
                return NewBoardScreen(on_saved=self._use_saved_board)
            case "own_board":
                return BoardChooser(self._use_board)
        return starting.new_game(self._setup(settings.opponent), text_cards)

    def _resumed_game(self) -> Page:
        """Return a screen that continues the latest unfinished game, and warn of unreadable saved
        games.
        """
        warnings: list[str] = []
        try:
            game, path = game_to_resume(warnings.append, hosted=None)
        finally:
            self.warn(*warnings)
        return starting.resumed_game(game, path, self.settings.text_cards)

    def _load_board(self, source: str) -> LoadedBoard | GuessWhoError:
        """Return the board with this path or name, reusing it if already loaded, or else the
        error.
        """
        return (
            LoadedBoard(source, board)
            if (board := self._boards.get(source))
            else try_loading_board(source)
        )

    def _use_saved_board(self, path: Path) -> None:
        """Switch to a board that the editor has just saved, reading its file afresh."""
        self._boards[str(path)] = None
        self._choose_board(str(path))

    def _use_board(self, result: LoadedBoard) -> None:
        """Make a board the current one, show its important warnings, and save the choice."""
        self.board = self._boards[result.path] = result.board
        self.warn(*significant_warnings(result.board.warnings))
        self._save_settings(replace(self.settings, board=result.path))

    def _save_settings(self, settings: Settings) -> None:
        """Adopt new settings, redraw the menu and save them. A failure to save only gives a
        warning.
        """
        self.settings = settings
        self._show_menu(self._highlighted)
        try:
            save_settings(settings)
        except FileError as error:
            self.warn(error)

    def _show_menu(self, highlighted: str | None = None) -> None:
        """Fill the list with the rows of the open menu, and highlight the named row or else the
        first.
        """
        names = MENUS[self._open_menu]
        if self._open_menu == "board":
            names = [*(name for name in self._rows if name not in ROWS), *names]
        box = self.query_one("#box")
        is_top = self._open_menu == TOP
        box.border_title = "What would you like to do?" if is_top else ROWS[self._open_menu].label
        self.menu.set_options(name and Option(self._row(name), id=name) for name in names)
        is_listed = highlighted and highlighted in names
        self.menu.highlighted = self.menu.get_option_index(str(highlighted)) if is_listed else 0
        self._describe_row()

    def _row(self, name: str) -> Content:
        """Return the text of a menu row: its label, then its current value or a short remark."""
        if name == "board":
            label = ROWS[name].label
            aside = f"‹ {fit_to_width(self.board.name, ASIDE_WIDTH - 4).rstrip()} ›"
        elif choice := CHOICES.get(name):
            label, aside = choice.label, f"‹ {choice.display(getattr(self.settings, name))} ›"
        else:
            label, aside, _ = self._rows[name]
        return Content.assemble((f" {label:<{LABEL_WIDTH}}  ", "bold"), aside)
