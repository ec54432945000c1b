"""The screen behind "Make a board", which asks what to start from and then opens the editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList

from guesswho.board.board import Board
from guesswho.board.load import BUILT_IN, load_board
from guesswho.errors import GuessWhoError
from guesswho.game.editing.changes import check_size, checked_name
from guesswho.game.editing.controller import EditorController, open_for_editing
from guesswho.game.editing.sources import Imported, empty_board, with_names, with_photos
from guesswho.game.editing.storage import new_board_path, saved_boards, unsaved_drafts
from guesswho.tui.keys import HELP_AND_LEAVE
from guesswho.tui.screens.board_chooser import BoardChooser, LoadedBoard, PhotoFolderChooser
from guesswho.tui.screens.editor import NAMES_QUESTION, EditorScreen
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import KeyBar
from guesswho.tui.widgets.dialogs import TextDialog, list_dialog
from guesswho.tui.widgets.lists import PagedList


class NewBoardScreen(Page):
    """A menu of the ways to start a board, and of the boards that the user has already started."""

    HELP = help_section(
        "Make a board",
        "Make a board of your own family, class or team. Start with the people, from photos or "
        "names. The editor then asks simple questions about them, such as who wears glasses.",
        {"↑ ↓ Enter": "Choose a row. A click does too.", "Esc": "Go back."},
    )
    AUTO_FOCUS = "PagedList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "Back"), *HELP_AND_LEAVE]
    DEFAULT_CSS = """
    NewBoardScreen {
        align: center middle;
        .dialog { max-width: 72; }
        PagedList { height: auto; max-height: 18 !important; margin: 1 0; text-wrap: nowrap; }
    }
    """

    def __init__(
        self,
        blank: EditorController | None = None,
        on_saved: Callable[[Path], None] = lambda path: None,
    ) -> None:
        """Create the menu of ways to start a board.

        `blank` holds an empty board to fill in, if the user has already named its file. `on_saved`
        is called with the board's path when the editor closes, if it was saved.
        """
        super().__init__()
        self._blank, self._on_saved = blank, on_saved
        self._rows: list[tuple[str, str, Callable[[], object]]] = [
            ("Start from photos", "the file names become the names", self._choose_photos),
            ("Type the names", "the faces are drawn for you", self._ask_for_names),
            *(
                (f"Copy: {title}", "", partial(self._copy_built_in, name))
                for name, title in BUILT_IN.items()
            ),
            ("Open a file", "a spreadsheet or a board", self._choose_file),
        ]
        if not blank:
            unsaved = {draft.path: draft.board.name for draft in unsaved_drafts()}
            self._rows[:0] = [
                (f"Carry on with {name}", "it has unsaved changes", partial(self._open, path))
                for path, name in unsaved.items()
            ]
            self._rows += [
                (f"Change {path.stem}", "a board that you saved", partial(self._open, path))
                for path in saved_boards()
                if path not in unsaved
            ]

    def compose_page(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Make a board"
            rows = (
                Content.assemble((f" {label:<28}  ", "bold"), (aside, "not bold"))
                for label, aside, _ in self._rows
            )
            yield PagedList(*rows, compact=True)
        yield KeyBar()

    @on(OptionList.OptionSelected)
    def _choose_row(self, event: OptionList.OptionSelected) -> None:
        self._attempt(self._rows[event.option_index][2])

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except GuessWhoError as error:
            self.warn(error)

    def _choose_photos(self) -> None:
        def start(folder: Path) -> None:
            title = folder.resolve().name.replace("_", " ").strip(" -?") or "My board"
            board = empty_board(title[0].upper() + title[1:])
            self._start(with_photos(board, folder))

        self.app.push_screen(PhotoFolderChooser(start))

    def _ask_for_names(self) -> None:
        def start(typed: str) -> None:
            self._start(with_names(empty_board("My board"), typed))

        self.app.push_screen(
            list_dialog("Type the names", NAMES_QUESTION, "card", {"Start": start})
        )

    def _copy_built_in(self, name: str) -> None:
        self._copy(load_board(None if name == "classic" else name))

    def _choose_file(self) -> None:
        def start(chosen: LoadedBoard) -> None:
            if self._blank or not Path(chosen.path).is_absolute():
                self._attempt(partial(self._copy, chosen.board))
            else:
                self._attempt(partial(self._open, Path(chosen.path)))

        self.app.push_screen(BoardChooser(start))

    def _copy(self, board: Board) -> None:
        self._start(Imported(replace(board, name=f"My {board.name}"), []))

    def _start(self, imported: Imported) -> None:
        """Ask for a new board's name, unless its file has one already, and open the editor."""
        board, problems = imported
        check_size(len(board), len(board.columns))

        def start(typed: str) -> None:
            name = checked_name(typed)
            controller = self._blank or open_for_editing(new_board_path(name))
            controller.add_cards(Imported(replace(board, name=name), problems))
            self._edit(controller)

        def closed(is_accepted: bool | None) -> None:
            if not is_accepted:  # Names that have been typed must not be lost.
                self._attempt(partial(start, board.name))

        if self._blank:
            start(self._blank.board.name)
            return
        question = "Type a name to show in the menu and on the printed set, such as: Our family"
        dialog = TextDialog("Name your board", question, {"Start": start}, board.name)
        self.app.call_later(self.app.push_screen, dialog, closed)

    def _open(self, path: Path) -> None:
        controller = open_for_editing(path)
        if not controller.board.names:
            raise GuessWhoError(f"{path} has no cards any more.")
        self._edit(controller)

    def _edit(self, controller: EditorController) -> None:
        """Replace this screen with the editor, once any dialog that is above it has closed."""
        self.app.call_later(self.app.switch_screen, EditorScreen(controller, self._on_saved))
