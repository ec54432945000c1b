"""The state of the board editor: the board, its history for undo, and its current question.

A prompt is a question that is asked of every card, such as "Who wears glasses?", and the current
prompt is the one on show. This module has no screen: a front end draws its state and calls its
methods.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from guesswho.board.board import Board, labels_in
from guesswho.board.load import BUILT_IN, load_board
from guesswho.board.sets import Character, CharacterSet, contains, members
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.editing import changes
from guesswho.game.editing.differences import Edit, edit_between
from guesswho.game.editing.prompts import name_and_wording, prompts_for, short_name
from guesswho.game.editing.sources import Imported, empty_board, split_list, with_photos
from guesswho.game.editing.storage import YAML_SUFFIXES, BoardFile
from guesswho.solver.bounds import halving_total, peeling_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.question_tree import greedy_tree
from guesswho.tables.layout import significant_warnings
from guesswho.tables.table import Kind, Value
from guesswho.text import fold, listed


class QuestionCounts(NamedTuple):
    """The average number of questions that it takes to find a card, if all are equally likely."""

    greedy: float  # When each question is the most informative one about a single trait.
    lower_bound: float  # No board with this many cards can do better.


def count_questions(board: Board, budget: Budget) -> QuestionCounts | None:
    """Return the average number of questions needed to find a card, or None if time runs out.

    Cards that no trait tells apart are counted as being asked about by name, one at a time.
    """
    try:
        tree = greedy_tree(Vocabulary(board, VocabularyKind.SINGLE), board.everyone, budget)
    except OutOfBudget:
        return None
    total = tree.total_questions + sum(peeling_total(len(group), 1) for group in board.twins)
    return QuestionCounts(total / len(board), halving_total(len(board)) / len(board))


class EditorController:
    """A board that is being edited. Every change can be undone, and is kept in a recovery file."""

    def __init__(self, path: Path, board: Board, is_saved: bool = False) -> None:
        """Start editing `board`. `is_saved` says that it was just read from `path`.

        Unsaved changes to that path from an earlier run are restored, as a step that can be undone.
        """
        changes.check_size(len(board), len(board.columns))
        self.file = BoardFile(path)
        self.history = [board]
        self.saved = board if is_saved else None  # The board as it is in the file.
        self.last_save = ""  # The sentence that says where the board was last saved.
        self.notices: list[str] = []  # Messages for the front end to show, and then remove.
        # A value stays on offer after its last card has lost it, so that it can be given again.
        self._offered: dict[str, list[str]] = {}
        try:
            if (recovered := self.file.recover()) and recovered != board:
                self.history = [board, recovered] if board.names else [recovered]
                self.notices.append("Your unsaved changes from last time are back.")
        except FileError as error:
            self.notices.append(str(error))
        self.prompts = prompts_for(self.board, self._offered)
        self.prompt = self.prompts[0]

    @property
    def board(self) -> Board:
        return self.history[-1]

    @property
    def has_unsaved_changes(self) -> bool:
        return self.board != self.saved

    @property
    def is_ready(self) -> bool:
        """Whether the board can be played: it has two cards or more, and they all differ."""
        return len(self.board) > 1 and not self.board.twins

    @property
    def missing_numbers(self) -> dict[str, list[Character]]:
        """The cards that have no value for each numeric trait. A typed ? counts as a value."""
        return {
            trait.name: [card for card, cell in enumerate(trait.cells) if cell is None]
            for trait in self.board.columns
            if trait.kind is Kind.NUMBER and trait.has_empty_cells
        }

    # History

    def apply(self, board: Board) -> None:
        """Make a changed board the current one, as one step that can be undone."""
        if board != self.board:
            self.history.append(board)
            self._after_change()

    def add_cards(self, imported: Imported) -> None:
        """Switch to the board in `imported`, which has new cards added.

        Any problems with those cards are added to `notices`, the messages to show to the user.
        """
        self.notices += imported.problems
        if self.board.names:
            self.apply(imported.board)
        else:
            self.history = [imported.board]  # Undo must not go back to a board with no cards.
            self.prompts = prompts_for(self.board, self._offered)
            self.prompt = self.prompts[0]

    def undo(self) -> Edit | None:
        """Undo the last edit and return a description of it, or None if there is nothing to undo.

        If the edit concerned a trait that is still listed, the editor goes back to asking about it.
        """
        if len(self.history) == 1:
            return None
        undone = self.history.pop()
        edit = edit_between(self.board, undone)
        self._after_change()
        prompts = [each for each in self.prompts if each.trait == edit.trait]
        if prompts:
            self.prompt = next((each for each in prompts if each.label == edit.label), prompts[0])
        return edit

    def save(self, replace_changed: bool = False, as_copy: bool = False) -> str:
        """Save the board, and return a sentence that says where. See `BoardFile.save`."""
        board = self.board
        message = self.file.save_copy(board) if as_copy else self.file.save(board, replace_changed)
        self.saved, self.last_save = board, message
        return message

    def move_to(self, path: Path) -> None:
        """Choose another file for the board to be saved in."""
        self.file.discard_draft()
        self.file, self.saved = BoardFile(path), None
        self.keep_draft()

    def discard_changes(self) -> None:
        """Give up the unsaved changes, so that they are not recovered when the board is opened."""
        self.saved = self.board
        self.file.discard_draft()

    def keep_draft(self) -> None:
        """Back up any unsaved changes in a recovery file, or delete that file if there are none.

        If that fails, a warning for the user is added to `notices`.
        """
        try:
            if self.has_unsaved_changes:
                self.file.keep_draft(self.board)
            else:
                self.file.discard_draft()
        except FileError as error:
            self.notices.append(f"Save soon, because your changes have no backup. {error}")

    def _after_change(self) -> None:
        self.keep_draft()
        for trait, _, label in self.prompts:
            if label and label not in self._offered.setdefault(trait, []):
                self._offered[trait].append(label)
        position = self.prompts.index(self.prompt)
        # Prompts keep their places in the list, and those of a new trait follow the current one.
        places = {prompt.trait: index for index, prompt in enumerate(self.prompts)}
        after_current = places[self.prompt.trait] + 0.5
        prompts = prompts_for(self.board, self._offered)
        self.prompts = sorted(prompts, key=lambda each: places.get(each.trait, after_current))
        if self.prompt not in self.prompts:
            self.prompt = self.prompts[min(position, len(self.prompts) - 1)]

    # One trait at a time

    @property
    def ticked(self) -> CharacterSet:
        """The cards that answer yes to the editor's current question."""
        return self.prompt.cards(self.board)

    @property
    def remaining(self) -> CharacterSet:
        """The cards that have no value yet for the trait being edited, if it is a category."""
        if self.prompt.kind is not Kind.CATEGORY or self.prompt.is_typed:
            return 0
        return self.board.everyone & ~self.prompt._replace(label=None).cards(self.board)

    def cards_to_type(self, first: Character | None = None) -> list[Character]:
        """Return the cards that have no value yet for the current trait, for the user to type one.

        They are in the board's order. With `first`, the list starts at that card, even if it has a
        value, and wraps round.
        """
        empty = list(members(self.board.everyone & ~self.ticked))
        if first is None:
            return empty
        return sorted({first, *empty}, key=lambda card: (card - first) % len(self.board))

    def next_prompt(self) -> None:
        """Go on to the editor's next question, or from the last one to the first."""
        self.prompt = self.prompts[(self.prompts.index(self.prompt) + 1) % len(self.prompts)]

    def toggle(self, card: Character) -> None:
        """Switch a card's answer to the editor's current question from no to yes, or back.

        The question must be one such as "Who wears glasses?", and not one that needs a typed value.
        """
        self._answer([card], not contains(self.ticked, card))

    def tick_remaining(self) -> None:
        """Give the value being asked about to every card that has no value for its trait."""
        if self.remaining:
            self._answer(members(self.remaining), True)

    def _answer(self, cards: Sequence[Character], is_yes: bool) -> None:
        """Record the cards' answer to the current question. Add a suggested trait on first use."""
        name, kind, label = self.prompt
        board = self.board
        if name not in board.trait_named:
            board = changes.with_trait(board, name, kind)

        def value(card: Character) -> Value:
            if label is None:
                return is_yes
            if kind is Kind.CATEGORY:
                return label if is_yes else None
            held = labels_in(board.trait_named[name].values[card])
            return (*held, label) if is_yes else tuple(x for x in held if fold(x) != fold(label))

        self.apply(changes.with_values(board, name, {card: value(card) for card in cards}))

    # The user's own traits

    def add_question(self, typed: str, true_of: Character | None = None) -> None:
        """Add a yes/no trait from text such as "Who plays football?", and start asking about it.

        If the text names a yes/no trait that the board already has, that trait is used instead. The
        card `true_of`, if given, is marked as answering yes.
        """
        name, wording = name_and_wording(typed)
        board = self.board
        # "Wears glasses" names the trait "glasses", whether it is on the board or only on offer.
        keys = {fold(name), fold(name).removeprefix("wears ").removeprefix("has ")}
        flags = (each.trait for each in self.prompts if each.kind is Kind.FLAG)
        known = next((each for each in flags if fold(each) in keys), None)
        if known not in board.trait_named:
            board = changes.with_trait(board, known or name, Kind.FLAG, wording)
            known = board.traits[-1].name
        assert known
        if true_of is not None:
            board = changes.with_values(board, known, {true_of: True})
        self._apply_and_ask(board, known)

    def add_number(self, typed: str) -> None:
        """Add a numeric trait, such as age, and start asking about it."""
        board = changes.with_trait(self.board, short_name(typed), Kind.NUMBER)
        self._apply_and_ask(board, board.traits[-1].name)

    def add_category(self, typed: str, values: str) -> None:
        """Add a trait with these values, separated by commas, and ask about the first of them."""
        labels = [changes.checked_name(each) for each in split_list(values)]
        if not labels:
            raise GuessWhoError("Type the choices with commas between them, as in: red, blue")
        board = changes.with_trait(self.board, short_name(typed), Kind.CATEGORY)
        self._offered[board.traits[-1].name] = labels
        self._apply_and_ask(board, board.traits[-1].name)

    def rename_trait(self, name: str, typed: str) -> None:
        """Rename a trait, and make it the one that the editor asks about.

        The new name may be typed as a question. The user is told if the trait keeps custom wording
        for its question, or if a derived trait is removed, as `length` is with `length_min`.
        """
        before = self.board
        is_flag = before.trait_named[name].kind is Kind.FLAG
        if typed == name:
            return
        new_name, ask = name_and_wording(typed) if is_flag else (short_name(typed), None)
        board = changes.with_trait_renamed(before, name, new_name, ask)
        new_name = changes.checked_name(new_name)
        self._offered[new_name] = self._offered.get(name, [])
        self._apply_and_ask(board, new_name)
        if not ask and (kept := board.trait_named[new_name].ask):
            sentence = kept if isinstance(kept, str) else next(iter(kept.values()))
            self.notices.append(f"The game will ask: {sentence.replace('{}', '…')}")
            if is_flag:
                self.notices.append("To change that, rename it again and type a whole question.")
        if ranges := [f"“{each.name}”" for each in before.traits if name in each.sources]:
            self.notices.append(
                f"The range {listed(ranges)} came from “{name}”, so it has gone. F4 undoes that."
            )

    def _apply_and_ask(self, board: Board, trait: str) -> None:
        self.apply(board)
        self.prompt = next(each for each in self.prompts if each.trait == trait)


def open_for_editing(
    path: Path, source: str | None = None, photos: Path | None = None
) -> EditorController:
    """Open the board at `path`, or start one there as a copy of `source`, and add any new photos.

    If there is nothing to start from, the controller's board has no cards yet.
    """
    if not path.exists() and not path.suffix:
        if source is None and str(path) in BUILT_IN and not path.with_suffix(".yaml").exists():
            source = str(path)
        path = path.with_suffix(".yaml")
    is_saved = path.exists() and path.stat().st_size > 0
    if is_saved and source is not None:
        raise FileError(path, "it exists already. Leave out --from to edit it, or use a new name.")
    if not is_saved and path.suffix.lower() not in YAML_SUFFIXES:
        raise FileError(path, "there is no such board. To start a new one, end its name in .yaml.")
    if is_saved or source is not None:
        board = load_board(path if is_saved else source)
    else:
        board = empty_board(path.stem.replace("_", " ").capitalize())
    controller = EditorController(path, board, is_saved)
    controller.notices += significant_warnings(board.warnings)
    if photos:
        try:
            controller.add_cards(with_photos(controller.board, photos))
        except FileError as error:
            if not controller.board.names:
                raise
            controller.notices.append(str(error))
    return controller
