"""Screens for choosing a board file or a folder of photos, by typing a path or by browsing."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from guesswho.board.board import Board
from guesswho.board.load import BUILT_IN, load_board
from guesswho.errors import GuessWhoError
from guesswho.game.editing.sources import photos_in
from guesswho.game.editing.storage import saved_boards
from guesswho.tables.read import SUFFIXES
from guesswho.text import counted, listed
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import KeyBar

_SUFFIXES = (*SUFFIXES, ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
# The title of each built-in board, by its name in the settings (empty for the classic board).
_BUILT_IN_TITLES = {name.removeprefix("classic"): title for name, title in BUILT_IN.items()}
_MAX_LISTED = 500
_PARENT = os.pardir + os.sep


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


def _path_completions(typed: str, suffixes: tuple[str, ...]) -> list[str]:
    """Return the files with these suffixes, and then the folders, that begin with the typed text.

    Case is ignored. Hidden entries are listed only once the start of a name has been typed.
    """
    folder, prefix = os.path.split(typed)
    try:
        entries = list(os.scandir(os.path.expanduser(folder) or "."))  # noqa: PTH111
        names = [
            entry.name + os.sep * entry.is_dir()
            for entry in entries
            if entry.name.casefold().startswith(prefix.casefold()) and entry.name.isprintable()
            if entry.is_dir() or entry.name.lower().endswith(suffixes)
            if prefix or not entry.name.startswith(".")
        ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (name.endswith(os.sep), name.casefold()))
    return [typed.removesuffix(prefix) + name for name in names[:_MAX_LISTED]]


class PathChooser(Page):
    """A line for typing a path, above a list of the files and folders that it could lead to.

    A subclass says what to list in `choices`, and what to do with the chosen path in `choose`.
    """

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "Up", show=False),
        Binding("down", "move(1)", "Down", show=False),
        Binding("escape", "leave", "Back"),
        Binding("f1", "help", "Help"),
    ]

    def __init__(self, title: str, placeholder: str) -> None:
        super().__init__()
        self._title = title
        self._paths: list[str] = []
        self._line = Input(placeholder=placeholder, compact=True, select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def choices(self, typed: str) -> dict[str, str]:
        """Return the paths to list for the typed text, each with its label.

        A path that ends in a separator is a folder to go into.
        """
        raise NotImplementedError

    def choose(self, path: str) -> None:
        """Act on the path that the user chose."""
        raise NotImplementedError

    def show_problem(self, problem: object) -> None:
        self.query_one("#problem", Static).update(Content(str(problem)))

    def compose_page(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._title
            yield self._line
            yield self._list
            yield Static(id="problem")
        yield KeyBar()

    def action_move(self, step: int) -> None:
        """Move the highlight down (1) or up (-1), while the focus stays in the typed line."""
        (self._list.action_cursor_down if step > 0 else self._list.action_cursor_up)()

    def on_mount(self) -> None:
        self._list_paths()

    @on(Input.Changed)
    def _list_paths(self) -> None:
        choices = self.choices(self._line.value)
        self._paths = list(choices)
        self._list.set_options(map(Content, choices.values()))
        self._list.action_first()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        """Go into the highlighted folder, or else choose the highlighted or typed path."""
        index = self._list.highlighted
        path = self._line.value if index is None else self._paths[index]
        if path.endswith(os.sep):
            self._line.value = path
            self._line.action_end()
        else:
            self.choose(path)


class BoardChooser(PathChooser):
    """A file picker for boards. It loads the chosen board, closes, and passes it to `on_chosen`."""

    HELP = help_section(
        "Choose a board",
        "A board is a spreadsheet, or a CSV, YAML or JSON file, with a row for each character.",
        {"↑ ↓ Enter": "Open a file or a folder in the list.", "Esc": "Keep the board you have."},
    )

    def __init__(self, on_chosen: Callable[[LoadedBoard], None]) -> None:
        super().__init__("Choose a board", "Type a path")
        self._on_chosen = on_chosen

    def choices(self, typed: str) -> dict[str, str]:
        """List the path's completions. An empty line also offers saved and built-in boards."""
        paths = {path: path for path in _path_completions(typed, _SUFFIXES)}
        if typed:
            return paths
        saved = {str(path): f"Your board: {path.stem}" for path in saved_boards()}
        return saved | _BUILT_IN_TITLES | {_PARENT: _PARENT} | paths

    def choose(self, path: str) -> None:
        self.show_problem("Reading…")
        self.worker.cancel_all()
        self.worker.submit(lambda _: try_loading_board(path), self._finish)

    def _finish(self, result: LoadedBoard | GuessWhoError) -> None:
        """Close the chooser and hand over the loaded board, or show why it could not be loaded."""
        if isinstance(result, GuessWhoError):
            self.show_problem(result)
        elif self in self.app.screen_stack:  # A second Enter can start a load as the screen closes.
            self.action_leave()
            self._on_chosen(result)


class PhotoFolderChooser(PathChooser):
    """A picker for a folder of photos. It shows any error that `on_chosen` raises, or closes."""

    HELP = help_section(
        "Choose a folder of photos",
        "Put one photo of each person in a folder, and name each file after them, such as Ann.jpg. "
        "You can type the folder's path, or drag the folder into this window.",
        {"↑ ↓ Enter": "Go into a folder, or use the one that you are in.", "Esc": "Go back."},
    )

    def __init__(self, on_chosen: Callable[[Path], None]) -> None:
        super().__init__("Which folder has the photos?", "Pick a folder below, or type its path")
        self._on_chosen = on_chosen

    def choices(self, typed: str) -> dict[str, str]:
        """List the photos in the typed folder as one choice, and then the folders to go into."""
        typed = _without_shell_quoting(typed)
        choices = {}
        with suppress(GuessWhoError):
            photos = photos_in(folder := Path(os.path.expanduser(typed)))  # noqa: PTH111
            examples = listed([photo.name for photo in photos], most=3)
            choices[str(folder)] = f"Use the {counted(len(photos), 'photo')} here: {examples}"
        if not typed:
            choices |= {f"~{os.sep}": "Your home folder", _PARENT: _PARENT}
        choices |= {path: path for path in _path_completions(typed, ())}
        if typed.endswith(os.sep):
            if not choices:
                choices[typed.rstrip(os.sep)] = "This folder has no photos."
            choices[os.path.normpath(typed + os.pardir).rstrip(os.sep) + os.sep] = "Go up a folder"
        return choices

    def choose(self, path: str) -> None:
        try:
            self._on_chosen(Path(os.path.expanduser(_without_shell_quoting(path))))  # noqa: PTH111
        except GuessWhoError as error:
            self.show_problem(error)
        else:
            self.action_leave()


def _without_shell_quoting(typed: str) -> str:
    """Remove the quotes or backslashes that a terminal adds to a path that is dragged into it."""
    return typed.strip().strip("'\"").replace("\\ ", " ")
