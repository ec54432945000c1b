"""Choose a board file, by typing its path or by walking the folders."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Footer, Input, OptionList, Static

from guesswho.board.board import Board
from guesswho.board.load import BUILT_IN, load_board
from guesswho.errors import GuessWhoError
from guesswho.tables.read import SUFFIXES
from guesswho.tui.screens.help import section
from guesswho.tui.screens.page import Page

_SUFFIXES = (*SUFFIXES, ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_BOXED = {name.removeprefix("classic"): title for name, title in BUILT_IN.items()}
_MOST_LISTED = 500


class Opened(NamedTuple):
    path: str  # or the name of a built-in board; empty for the classic
    board: Board


def opened(path: str) -> Opened | GuessWhoError:
    is_boxed = path in _BOXED and not Path(path).is_file()
    whole = path if is_boxed else str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111
    try:
        return Opened(whole, load_board(whole or None))
    except GuessWhoError as error:
        return error


def _paths_starting(typed: str) -> list[str]:
    folder, start = os.path.split(typed)
    try:
        entries = list(os.scandir(os.path.expanduser(folder) or "."))  # noqa: PTH111
        names = [
            entry.name + os.sep * entry.is_dir()
            for entry in entries
            if entry.name.casefold().startswith(start.casefold()) and entry.name.isprintable()
            if entry.is_dir() or entry.name.lower().endswith(_SUFFIXES)
            if start or not entry.name.startswith(".")
        ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (name.endswith(os.sep), name.casefold()))
    return [typed.removesuffix(start) + name for name in names[:_MOST_LISTED]]


class BoardChooser(Page):
    HELP = section(
        "Choose a board",
        "A board is a spreadsheet, or a CSV, YAML or JSON file, with a row for each character.",
        {"↑ ↓ Enter": "open a file or a folder in the list", "Esc": "keep the board you have"},
    )
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "choose(-1)", "Up", show=False),
        Binding("down", "choose(1)", "Down", show=False),
        Binding("escape", "leave", "Back"),
        Binding("f1", "help", "Help"),
    ]

    def __init__(self, then: Callable[[Opened], None]) -> None:
        super().__init__()
        self._then = then
        self._paths: list[str] = []
        self._line = Input(placeholder="Type a path", compact=True, select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose_page(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Choose a board"
            yield self._line
            yield self._list
            yield Static(id="problem")
        yield Footer(compact=True)

    def action_choose(self, step: int) -> None:
        (self._list.action_cursor_down if step > 0 else self._list.action_cursor_up)()

    def on_mount(self) -> None:
        self._list_paths()

    @on(Input.Changed)
    def _list_paths(self) -> None:
        typed = self._line.value
        self._paths = ([] if typed else [*_BOXED, os.pardir + os.sep]) + _paths_starting(typed)
        self._list.set_options(Content(_BOXED.get(path, path)) for path in self._paths)
        self._list.action_first()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        place = self._list.highlighted
        path = self._line.value if place is None else self._paths[place]
        if path.endswith(os.sep):
            self._line.value = path
            self._line.action_end()
        else:
            self.query_one("#problem", Static).update("Reading…")
            self.thinker.forget()
            self.thinker.think(lambda _: opened(path), self._finish)

    def _finish(self, result: Opened | GuessWhoError) -> None:
        if isinstance(result, GuessWhoError):
            self.query_one("#problem", Static).update(Content(str(result)))
        else:
            self.action_leave()
            self._then(result)
