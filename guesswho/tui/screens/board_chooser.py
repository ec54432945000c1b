"""A screen for choosing a board file, by typing its path or by browsing folders."""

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
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page

_SUFFIXES = (*SUFFIXES, ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
# The title of each built-in board, by its name in the settings (empty for the classic board).
_BUILT_IN_TITLES = {name.removeprefix("classic"): title for name, title in BUILT_IN.items()}
_MAX_LISTED = 500


class LoadedBoard(NamedTuple):
    """A board, together with the path or name under which the settings remember it."""

    path: str  # An absolute path, a built-in board's name, or empty for the classic board.
    board: Board


def try_loading_board(path: str) -> LoadedBoard | GuessWhoError:
    """Load a board from a file path or a built-in name. An error is returned and not raised.

    A file takes precedence over a built-in board of the same name.
    """
    is_built_in = path in _BUILT_IN_TITLES and not Path(path).is_file()
    source = path if is_built_in else str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111
    try:
        return LoadedBoard(source, load_board(source or None))
    except GuessWhoError as error:
        return error


def _path_completions(typed: str) -> list[str]:
    """Return the board files and folders whose paths begin with the typed text, with files first.

    Case is ignored. Hidden entries are listed only once the start of a name has been typed.
    """
    folder, prefix = os.path.split(typed)
    try:
        entries = list(os.scandir(os.path.expanduser(folder) or "."))  # noqa: PTH111
        names = [
            entry.name + os.sep * entry.is_dir()
            for entry in entries
            if entry.name.casefold().startswith(prefix.casefold()) and entry.name.isprintable()
            if entry.is_dir() or entry.name.lower().endswith(_SUFFIXES)
            if prefix or not entry.name.startswith(".")
        ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (name.endswith(os.sep), name.casefold()))
    return [typed.removesuffix(prefix) + name for name in names[:_MAX_LISTED]]


class BoardChooser(Page):
    """A file picker for boards. It loads the chosen board, closes, and passes it to `on_chosen`."""

    HELP = help_section(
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

    def __init__(self, on_chosen: Callable[[LoadedBoard], None]) -> None:
        super().__init__()
        self._on_chosen = on_chosen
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
        """Move the highlight down (1) or up (-1) the list of paths, while the focus stays in the
        input.
        """
        (self._list.action_cursor_down if step > 0 else self._list.action_cursor_up)()

    def on_mount(self) -> None:
        self._list_paths()

    @on(Input.Changed)
    def _list_paths(self) -> None:
        """List the completions of the typed path. An empty line also offers the built-in boards."""
        typed = self._line.value
        self._paths = (
            [] if typed else [*_BUILT_IN_TITLES, os.pardir + os.sep]
        ) + _path_completions(typed)
        self._list.set_options(Content(_BUILT_IN_TITLES.get(path, path)) for path in self._paths)
        self._list.action_first()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        """Enter the highlighted folder, or load the highlighted or typed file in the background."""
        index = self._list.highlighted
        path = self._line.value if index is None else self._paths[index]
        if path.endswith(os.sep):
            self._line.value = path
            self._line.action_end()
        else:
            self.query_one("#problem", Static).update("Reading…")
            self.worker.cancel_all()
            self.worker.submit(lambda _: try_loading_board(path), self._finish)

    def _finish(self, result: LoadedBoard | GuessWhoError) -> None:
        """Close the chooser and hand over the loaded board, or show why it could not be loaded."""
        if isinstance(result, GuessWhoError):
            self.query_one("#problem", Static).update(Content(str(result)))
        elif self in self.app.screen_stack:  # A second Enter can start a load as the screen closes.
            self.action_leave()
            self._on_chosen(result)
