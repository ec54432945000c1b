"""The ways to finish in the board editor: save, play, print or leave. Each saves the work first."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import getrandbits

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.cards.artwork import Artwork
from guesswho.cards.printing import paper_cards
from guesswho.drawing.paper import printable_set
from guesswho.errors import GuessWhoError
from guesswho.files import write_atomically
from guesswho.game.editing.controller import EditorController
from guesswho.game.editing.storage import ChangedOnDiskError, new_board_path, unused_path
from guesswho.game.settings import load_settings
from guesswho.game.state import Setup, you_against
from guesswho.solver.question_tree import greedy_tree
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import listed
from guesswho.tui.screens import starting
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.controls import Button, ChoiceDialog
from guesswho.tui.widgets.dialogs import NotesDialog

Step = Callable[[], object]


def _nothing() -> None:
    """Do nothing. This is the callback for when no action should follow, as after Cancel."""


class Finisher:
    """Carries out the board editor's Save, Play, Print and Leave actions.

    It opens any dialogs that they need, such as the one that asks about unsaved changes.
    """

    def __init__(
        self,
        page: Page,
        controller: EditorController,
        show_note: Callable[[str], None],
        on_saved: Callable[[Path], None],
    ) -> None:
        """Create the helper for the editor screen `page`, whose board `controller` holds.

        `show_note` redraws that screen with a message under the cards. `on_saved` is called with
        the board's path when the screen closes, if the board was saved.
        """
        self._page, self._controller = page, controller
        self._show_note, self._on_saved = show_note, on_saved
        self._save_question: ChoiceDialog | None = None  # It last asked about unsaved changes.
        self._printed_page: Path | None = None

    def save(
        self, then: Step = _nothing, replace_changed: bool = False, as_copy: bool = False
    ) -> None:
        """Save the board and call `then`, or offer other ways to save it if that fails."""
        path = self._controller.file.path
        try:
            message = self._controller.save(replace_changed, as_copy)
        except ChangedOnDiskError:
            self._offer(
                f"{path.name} has changed since you opened it",
                {
                    "Keep both, and save mine as a copy": partial(self.save, then, as_copy=True),
                    "Replace it with mine": partial(self.save, then, replace_changed=True),
                    "Cancel": _nothing,
                },
            )
        except GuessWhoError as error:
            elsewhere = partial(self._save_elsewhere, then)
            self._offer(
                "The board could not be saved there",
                {"Save it with my other boards instead": elsewhere, "Cancel": _nothing},
            )
            self._page.warn(error)
        else:
            self._show_note(message)
            if then in (self.play, self._close) and self._controller.file.path != path:
                self._page.notify(message, markup=False)  # The note is about to be out of sight.
            self._attempt(then)

    def _save_elsewhere(self, then: Step) -> None:
        """Save the board in the user's data folder, because its own folder cannot be written."""
        self._controller.move_to(new_board_path(self._controller.board.name))
        self.save(then)

    def play(self) -> None:
        """Start a game against the computer on this board, with the settings from the menu."""
        board = self._controller.board
        if len(board) < 2 or not board.traits:
            self._page.warn("To play, a board needs at least two cards and one trait.")
        elif self._controller.has_unsaved_changes:
            self.save(self.play)
        else:
            self._attempt(self._start_game)

    def _start_game(self) -> None:
        board, settings = self._controller.board, load_settings()
        terms = (settings.rules, settings.vocabulary, settings.one_deck, settings.first_to)
        setup = Setup(board, you_against(settings.opponent), *terms, getrandbits(32))
        self._page.app.push_screen(starting.new_game(setup, settings.text_cards))

    def print(self) -> None:
        """Write a printable set beside the board's file, and offer to open it."""
        if self._controller.has_unsaved_changes or not self._controller.file.path.exists():
            self.save(self._write_printable_set)
        else:
            self._attempt(self._write_printable_set)

    def _write_printable_set(self) -> None:
        board, path = self._controller.board, self._controller.file.path
        page = self._printed_page or unused_path(path.with_name(f"{path.stem}-cards.html"))
        strategy = greedy_tree(Vocabulary(board, VocabularyKind.SINGLE), board.everyone)
        cards = paper_cards(Artwork(board))
        write_atomically(page, printable_set(board.name, cards, cheat_sheet(board, strategy)))
        self._printed_page = page
        notes = [
            "The set has two boards, a deck to cut out and a cheat sheet. Open this page in a "
            "web browser, and print it from there:",
            str(page),
        ]
        notes += filter(None, [self._controller.last_save])
        if board.twins:
            notes.append(f"Some cards are still the same, such as {listed(board.twins[0][:2])}.")
        self._show_note(f"The page to print is {page}")
        self._page.app.push_screen(NotesDialog("Ready to print", notes, page.as_uri()))

    def leave(self) -> None:
        """Close the editor, after asking about any unsaved changes."""
        if self._controller.has_unsaved_changes:
            self._ask_to_save(self._close)
        else:
            self._close()

    def may_quit(self) -> bool:
        """Return whether the program may quit now. If changes are unsaved, ask about them instead.

        A second attempt to quit while that dialog is open succeeds, and the changes are left in a
        recovery file.
        """
        app = self._page.app
        if not self._controller.has_unsaved_changes or app.screen is self._save_question:
            return True
        self._ask_to_save(partial(app.call_later, app.action_quit))
        return False

    def _ask_to_save(self, then: Step) -> None:
        def discard() -> None:
            self._controller.discard_changes()
            then()

        self._save_question = self._offer(
            "Save your changes before you leave?",
            {
                "Save": partial(self.save, then),
                "Keep editing": _nothing,
                "Throw my changes away": discard,
            },
        )

    def _close(self) -> None:
        self._page.action_leave()
        if self._controller.last_save:
            self._on_saved(self._controller.file.path)

    def _offer(self, title: str, steps: Mapping[str, Step]) -> ChoiceDialog:
        """Open a menu whose choices are the keys of `steps`, and call the chosen one's function."""

        def take(label: str | None) -> None:
            if label:
                self._attempt(steps[label])

        dialog = ChoiceDialog(title, [Button("", label, label) for label in steps])
        self._page.app.push_screen(dialog, take)
        return dialog

    def _attempt(self, step: Step) -> None:
        try:
            step()
        except GuessWhoError as error:
            self._page.warn(error)
