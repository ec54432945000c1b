"""The menu: what to do, and with which board, opponent and rules."""

from collections.abc import Sequence
from dataclasses import replace
from random import getrandbits, randrange
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from guesswho.board.load import load_board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.bots import SUMMARIES
from guesswho.game.records import game_to_resume
from guesswho.game.referee import Referee
from guesswho.game.settings import Settings, load_settings, save_settings
from guesswho.game.state import Game, Round, Setup, you_against
from guesswho.rules import Rules
from guesswho.solver.strategy import Aim
from guesswho.text import counted
from guesswho.tui.fitting import fitted
from guesswho.tui.palette import RED
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.board_chooser import BoardChooser, Opened, opened
from guesswho.tui.screens.figures import FiguresScreen
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import HELP_AND_LEAVE, Page
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.watch import WatchScreen
from guesswho.tui.widgets.crowd import Crowd, Title
from guesswho.tui.widgets.keys import KeyBar

_THINGS_TO_DO = {
    "play": ("against the computer", "Find its card before it finds yours."),
    "resume": ("an unfinished game", "Every game is saved after every move."),
    "watch": ("it hunt a secret", "See each question's expected information gain, step by step."),
    "assist": ("at a real table", "Or think of a character: it asks, and you answer."),
    "figures": ("checked one by one", "A blog post's and a lecture's entropies, recomputed."),
}
_CHOICES: dict[str, tuple[str, Sequence[Any]]] = {
    "opponent": ("Opponent", list(SUMMARIES)),
    "rules": ("Rules", list(Rules)),
    "vocabulary": ("Vocabulary", list(Level)),
    "first_to": ("First to", (1, 2, 3, 5)),
    "one_deck": ("One deck", (False, True)),
    "text_cards": ("Text cards", (False, True)),
}
_MEANINGS = {
    "first_to": "How many games win the match. You take turns to start.",
    "one_deck": "Draw both secrets from one deck, so that they differ.",
    "text_cards": "Show words instead of faces.",
}


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Choose", key_display="⏎"),
        Binding("left", "screen.change(-1)", "The choice before", show=False),
        Binding("right", "screen.change(1)", "Change", key_display="← →"),
    ]


class HomeScreen(Page):
    HELP = section(
        "Home",
        "Choose what to do. The choices below the line are remembered for next time.",
        {"↑ ↓ Enter": "choose", "← →": "change a choice", "p r w a f": "go straight there"},
    )
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(name[0], f"open('{name}')", name.capitalize()) for name in _THINGS_TO_DO),
        *HELP_AND_LEAVE,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self.board = self._classic = load_board()
        self.menu = Menu(compact=True)

    def compose_page(self) -> ComposeResult:
        with Vertical(id="home"):
            yield Title()
            with Horizontal():
                yield Crowd(self._classic, half=0)
                yield self.menu
                yield Crowd(self._classic, half=1)
            yield Static(id="meaning")
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_class(self.app.no_color, "-plain")
        try:
            self.settings = load_settings()
        except FileError as error:
            self._warn(error)
        if self.settings.board:
            if isinstance(result := opened(self.settings.board), Opened):
                self.board = result.board
            else:
                self._warn(f"{result} The classic board stands in.")
        self._list()

    def action_open(self, name: str) -> None:
        try:
            self.app.push_screen(self._page(name))
        except GuessWhoError as error:
            self.query_one("#meaning", Static).update(Content.styled(str(error), RED))

    def action_change(self, step: int) -> None:
        if (name := self._highlighted) in _CHOICES:
            values, now = _CHOICES[name][1], getattr(self.settings, name)
            place = values.index(now) + step if now in values else 0
            self._remember(replace(self.settings, **{name: values[place % len(values)]}))
        elif name == "board":
            self.action_open(name)

    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if self._highlighted in _THINGS_TO_DO:
            self.action_open(self._highlighted)
        else:
            self.action_change(1)

    @on(OptionList.OptionHighlighted)
    def _explain(self) -> None:
        name = self._highlighted
        if name in _THINGS_TO_DO:
            meaning = _THINGS_TO_DO[name][1]
        elif name == "board":
            size = counted(len(self.board.names), "character")
            meaning = f"{self.board.name}: {size}. Enter opens another file."
        else:
            chosen = getattr(self.settings, name)
            meaning = _MEANINGS.get(name) or (
                f"{chosen.capitalize()}: {SUMMARIES.get(chosen) or chosen.summary}."
            )
        self.query_one("#meaning", Static).update(Content(meaning))

    @property
    def _highlighted(self) -> str:
        return str(self.menu.get_option_at_index(self.menu.highlighted or 0).id)

    def _page(self, name: str) -> Page:
        chosen, board, words = self.settings, self.board, self.settings.text_cards
        match name:
            case "play":
                rules = (chosen.rules, chosen.vocabulary, chosen.one_deck, chosen.first_to)
                setup = Setup(board, you_against(chosen.opponent), *rules, getrandbits(32))
                return PlayScreen(Referee(Game.deal(setup, Round()), is_dealt=False), words)
            case "resume":
                return PlayScreen(Referee(*game_to_resume()), words)
            case "watch":
                secret = randrange(len(board.names))
                return WatchScreen(Vocabulary(board, chosen.vocabulary), secret, Aim.ENTROPY, words)
            case "assist":
                return AssistScreen(Assist(board, chosen.vocabulary), chosen.rules, words)
            case "figures":
                return FiguresScreen()
        return BoardChooser(self._use_board)

    def _use_board(self, result: Opened) -> None:
        self.board = result.board
        if result.board.warnings:
            self._warn("\n".join(result.board.warnings))
        self._remember(replace(self.settings, board=result.path))

    def _remember(self, settings: Settings) -> None:
        self.settings = settings
        self._list()
        try:
            save_settings(settings)
        except FileError as error:
            self._warn(error)

    def _list(self) -> None:
        place = self.menu.highlighted or 0
        options: list[Option | None] = [
            Option(Content.assemble((f" {name.capitalize():<12}", "bold"), aside), id=name)
            for name, (aside, _) in _THINGS_TO_DO.items()
        ]
        options += [
            None,
            Option(Content(f" {'Board':<12}{fitted(self.board.name, 21)}"), id="board"),
        ]
        for name, (label, _) in _CHOICES.items():
            value = getattr(self.settings, name)
            shown = ("no", "yes")[value] if isinstance(value, bool) else value
            options.append(Option(Content(f" {label:<12}‹ {shown} ›"), id=name))
        self.menu.set_options(options)
        self.menu.highlighted = place
        self._explain()

    def _warn(self, problem: object) -> None:
        self.app.clear_notifications()
        self.notify(str(problem), severity="warning", timeout=10, markup=False)
