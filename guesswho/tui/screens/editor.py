"""The board editor's screen. The board and its undo history are in `game.editing.controller`.

The user fills in one trait at a time: the screen asks, say, "Who wears glasses?", and the user
clicks those cards. A list beside the cards holds the other such questions. In card mode, the user
edits one card at a time instead, and the list shows that card's traits.
Saving, playing and printing are in `editor_finishing`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.align import Align
from rich.console import RenderableType
from rich.table import Table
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from guesswho.board.board import Board
from guesswho.board.checks import findings
from guesswho.board.sets import Character, singleton
from guesswho.errors import GuessWhoError
from guesswho.game.editing import changes
from guesswho.game.editing.controller import EditorController, QuestionCounts, count_questions
from guesswho.game.editing.prompts import short_name
from guesswho.game.editing.sources import with_names, with_photos
from guesswho.language.phrasing import phrase_heading
from guesswho.tables.table import Kind
from guesswho.text import counted, listed
from guesswho.tui import keys
from guesswho.tui.cards import Deck, as_text, fit_to_width
from guesswho.tui.palette import GOLD, GREEN, GREY
from guesswho.tui.screens.board_chooser import PhotoFolderChooser
from guesswho.tui.screens.editor_finishing import Finisher
from guesswho.tui.screens.help import help_section
from guesswho.tui.screens.page import Page
from guesswho.tui.widgets.card_table import CardTable
from guesswho.tui.widgets.controls import Button, Buttons
from guesswho.tui.widgets.dialogs import NotesDialog, TextDialog, list_dialog
from guesswho.tui.widgets.editor_panel import BoardAdvice, TraitList
from guesswho.tui.widgets.grid import CardGrid

NAMES_QUESTION = "Type or paste the names, with commas between them: Ann, Bob"
_PICTURE_WIDTH, _PICTURE_HEIGHT = 24, 11  # The room for each card that a dialog shows.
_TYPING_HINTS = {
    Kind.NUMBER: "Type a number, or a range such as 4-6.",
    Kind.CATEGORY: "Type a word or two.",
    Kind.LIST: "Type the items, with semicolons between them.",
    Kind.FLAG: "Type yes or no.",
}


class EditorScreen(Page):
    """The screen on which a board is filled in, checked, saved, played and printed."""

    HELP = help_section(
        "Making a board",
        "Answer the question under the cards by clicking the people who fit, and skip any question "
        "that you do not want. The board is ready when no two cards are the same. The box at the "
        "lower right says how many questions it takes to find a card, on average. Fewer make a "
        "quicker game, and traits that split the cards in half help most.",
        {
            "Space": "Tick or untick the card that the arrow keys have moved to.",
            "Enter": "Go on to the next question. Tab moves to the list of them.",
            "F2": "Add your own trait: yes or no, a choice, or a number.",
            "F3": "Change one card's name or traits, or remove the card.",
            "F4 F5": "Undo the last change. Enlarge the selected card.",
            "F6": "See two cards that are the same, and say how they differ.",
            "F7 F8": "Play with the board, or print it. Both save it first.",
            "F9": "Add cards, rename or remove a trait, and more.",
            "Ctrl-S": "Save. If the window closes first, your changes are kept.",
        },
    )
    AUTO_FOCUS = "CardGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "mark", "Tick this card", show=False),
        Binding("enter", "next", "Next question", show=False),
        keys.function_key(2, "add_trait", "Trait"),
        keys.function_key(3, "card_mode", "Card"),
        keys.UNDO,
        Binding("ctrl+z", "undo", "Undo", show=False),
        replace(keys.ZOOM, show=False),
        keys.function_key(6, "compare", "Compare", show=False),
        keys.function_key(7, "play", "Play"),
        keys.function_key(8, "print", "Print"),
        keys.MORE,
        Binding("ctrl+s", "save", "Save", key_display="Ctrl-S"),
        Binding("escape", "back", "Back"),
        *keys.HELP_AND_QUIT[:2],  # The key bar has no room for Ctrl-Q, which the app handles.
    ]
    MORE_COMMANDS = (
        Button("", "Add cards by typing their names", "add_names"),
        Button("", "Add cards from a folder of photos", "add_photos"),
        Button("", "Rename the selected card", "rename_card"),
        Button("", "Remove the selected card", "remove_card"),
        Button("", "Rename the selected trait", "rename_trait"),
        Button("", "Remove the selected trait", "remove_trait"),
        Button("", "Rename the board", "rename_board"),
        Button("", "Check the board for mistakes", "check"),
        Button("", "Enlarge the selected card", "zoom"),
    )
    DEFAULT_CSS = """
    EditorScreen {
        #talk Buttons { padding: 0 1; background: $background; }
    }
    EditorScreen.-short CardDetail { display: none; }
    """

    def __init__(
        self, controller: EditorController, on_saved: Callable[[Path], None] = lambda path: None
    ) -> None:
        """Create the editor for the board that `controller` holds.

        `on_saved` is called with the board's path when the screen closes, if it was saved.
        """
        super().__init__()
        self.controller = controller
        self._finisher = Finisher(self, controller, self.redraw, on_saved)
        self.table = CardTable(self, self.board, text_cards=False)
        # Faces appear once there are traits to draw. Their room is kept from the start, so that
        # the cards do not move under the pointer.
        self.table.deck.has_pictures |= not self.board.traits
        self._rows, self._advice = TraitList(), BoardAdvice()
        self._buttons = Buttons()
        self._counts: QuestionCounts | None = None
        self._note = Content()
        self._is_card_mode = False

    @property
    def board(self) -> Board:
        return self.controller.board

    @property
    def card(self) -> Character:
        """The card under the cursor."""
        return self.table.grid.cursor

    def compose_page(self) -> ComposeResult:
        yield from self.table.compose([self._rows, self._advice], [self._buttons])

    def on_mount(self) -> None:
        self.controller.keep_draft()
        self._count_questions()
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether an action can be used at present."""
        if action in ("rename_trait", "remove_trait"):
            return self._selected_trait in self.board.trait_named
        return True

    # Drawing

    def redraw(self, note: str = "") -> None:
        """Bring the screen up to date. A `note` is shown under the cards until the next redraw."""
        controller, table = self.controller, self.table
        self._note = Content.styled(f"{note}\n" if note else "", GREEN)
        if table.board is not self.board:
            deck = Deck(self.board, self.app.no_color, earlier=table.deck)
            deck.has_pictures = table.deck.has_pictures
            table.set_deck(deck)
            self._count_questions()
        lit = singleton(self.card) if self._is_card_mode else controller.ticked
        table.grid.show(self.board.everyone, lit)
        state = "Saved" if controller.last_save else ""
        size = f"{counted(len(self.board), 'card')}, {counted(len(self.board.columns), 'trait')}"
        table.show_heading(
            Content.assemble((self.board.name, f"bold {GOLD}"), "  ", size),
            Content.styled("Not saved yet" if controller.has_unsaved_changes else state, GREY),
        )
        buttons = self._show_card() if self._is_card_mode else self._show_prompt()
        if controller.is_ready:
            buttons += [Button("F7", "Play", "play"), Button("F8", "Print", "print")]
        elif self.board.twins and self.board.traits:
            buttons.append(Button("F6", "Tell two cards apart", "compare"))
        self._buttons.replies = buttons
        self._buttons.refresh()
        self._advice.advise(controller, self._counts)
        if controller.notices:
            self._show_notes("Please note", controller.notices)
            controller.notices = []

    def _show_prompt(self) -> list[Button]:
        """Ask about the trait being filled in ("Who wears glasses?"), and list the other traits.

        Return the buttons to show with that question, such as "Next question".
        """
        controller, prompt = self.controller, self.controller.prompt
        self._rows.show_prompts(self.board, controller.prompts, controller.prompts.index(prompt))
        how = "Click a card to type it" if prompt.is_typed else "Click those cards"
        question = prompt.question(self.board)
        instructions = f"{how}, or use the arrows and Space."
        if missing := controller.missing_numbers.get(prompt.trait):
            names = listed([self.board.names[card] for card in missing], most=4)
            instructions = f"It is missing for {names}. Click a card, or press Space."
        self._say(question, instructions)
        buttons = [Button("⏎", "Next question", "next")]
        if 0 < (remaining := controller.remaining) < self.board.everyone:
            buttons.append(Button("", f"Tick the other {remaining.bit_count()}", "tick_remaining"))
        return buttons

    def _show_card(self) -> list[Button]:
        """List the traits of the card under the cursor, and return the buttons for that card."""
        self._rows.show_card(self.board, self.card)
        name = self.board.names[self.card]
        self._say(f"{name}:", "click a line in the list to change it, or press Tab to go there.")
        return [Button("F3", "Done", "card_mode"), Button("", "Remove this card", "remove_card")]

    def _say(self, lead: str, instructions: str) -> None:
        self.table.say(Content.assemble(self._note, (lead, f"bold {GOLD}"), " ", instructions))

    def _count_questions(self) -> None:
        """Show the mean number of questions needed to find a card, computed in the background."""

        def show(counts: QuestionCounts | None) -> None:
            self._counts = counts
            self._advice.advise(self.controller, counts)

        self.worker.cancel_all()
        self.worker.submit(partial(count_questions, self.board), show)

    def _select(self, card: Character) -> None:
        self.table.grid.move_cursor_to(card)
        self.table.detail.show(card)

    def _show_notes(self, title: str, notes: Sequence[str]) -> None:
        self.app.push_screen(NotesDialog(title, notes))

    def _pictures(self, *cards: Character) -> RenderableType:
        """Return some cards side by side, for a dialog."""
        row = Table.grid(expand=True)
        for _ in cards:
            row.add_column(ratio=1)
        drawings = (self.table.deck.large(card, _PICTURE_WIDTH, _PICTURE_HEIGHT) for card in cards)
        row.add_row(*(Align.center(as_text(drawing)) for drawing in drawings))
        return row

    def _open(self, dialog: TextDialog, then: Callable[[], None] = lambda: None) -> None:
        """Open a dialog. When it closes, redraw, and call `then` if its text was accepted."""

        def closed(is_accepted: bool | None) -> None:
            self.redraw()
            if is_accepted:
                then()

        self.app.push_screen(dialog, closed)

    def _edit(self, change: Callable[[], object], note: str = "") -> None:
        """Make a change and redraw, or say why it cannot be made."""
        try:
            change()
        except GuessWhoError as error:
            self.warn(error)
        else:
            self.redraw(note)

    # One trait at a time

    @on(CardGrid.Clicked)
    def action_mark(self) -> None:
        """Set the trait that is being filled in, such as glasses, for the card under the cursor.

        This ticks or unticks the card, or asks for a value such as a number. It does nothing while
        the editor is showing the traits of a single card.
        """
        if self._is_card_mode:
            return
        if self.controller.prompt.is_typed:
            self._ask_for_values(
                self.controller.prompt.trait, self.controller.cards_to_type(self.card)
            )
        else:
            self._edit(partial(self.controller.toggle, self.card))

    def action_next(self) -> None:
        if self._is_card_mode:
            self.set_focus(self._rows)
        else:
            self.controller.next_prompt()
            self.redraw()

    def action_tick_remaining(self) -> None:
        self._edit(self.controller.tick_remaining)

    @on(OptionList.OptionHighlighted, "#rows")
    def _ask_highlighted_prompt(self, event: OptionList.OptionHighlighted) -> None:
        if not self._is_card_mode:
            self.controller.prompt = self.controller.prompts[event.option_index]
            self.redraw()

    @on(OptionList.OptionSelected, "#rows")
    def _choose_row(self, event: OptionList.OptionSelected) -> None:
        if not self._is_card_mode:
            self.set_focus(self.table.grid)
        elif self._selected_trait:
            self._change_value(self._selected_trait)
        else:
            self.action_rename_card()

    def action_type_value(self, name: str) -> None:
        self._ask_for_values(name, [self.card])

    def _ask_for_values(self, name: str, cards: Sequence[Character]) -> None:
        """Ask for each card's value for a trait in turn, until the user cancels."""
        if not cards:
            return
        trait, (card, *others) = self.board.trait_named[name], cards
        self._select(card)

        def accept(typed: str) -> None:
            self.controller.apply(changes.with_typed_value(self.board, name, card, typed))

        hint = "Type a date, such as 2021-06-14." if trait.is_date else _TYPING_HINTS[trait.kind]
        title = f"{self.board.names[card]}: {phrase_heading(name)}"
        if others:
            title += f" ({len(others)} more after this)"
        question = f"{hint} Type ? if you do not know."
        text = changes.value_text(trait, card)
        dialog = TextDialog(title, question, {"OK": accept}, text, self._pictures(card))
        self._open(dialog, partial(self._ask_for_values, name, others))

    def action_add_trait(self) -> None:
        choices = [
            Button("", "Yes or no, such as “Who plays football?”", "add_question"),
            Button("", "A choice, such as favourite food", "add_category"),
            Button("", "A number, such as age", "add_number"),
        ]
        self._is_card_mode = False
        self.redraw()
        self.set_focus(self.table.grid)
        self.offer_choices("What kind of trait do you want to add?", choices)

    def action_add_question(self) -> None:
        question = "Type it in your own words, such as: Who plays football?"
        self._open(TextDialog("Yes or no", question, {"Add": self.controller.add_question}))

    def action_add_number(self) -> None:
        def ask_for_values() -> None:
            self._ask_for_values(self.controller.prompt.trait, self.controller.cards_to_type())

        question = "Give it a short name, such as: age"
        self._open(
            TextDialog("A number", question, {"Add": self.controller.add_number}), ask_for_values
        )

    def action_add_category(self) -> None:
        """Add a multiple-choice trait, such as favourite food: ask for its name and choices."""
        name = ""

        def accept_name(typed: str) -> None:
            nonlocal name
            name = changes.with_trait(self.board, short_name(typed), Kind.CATEGORY).traits[-1].name

        def ask_for_values() -> None:
            question = "Type the choices, with a comma after each: pizza, pasta, curry"
            add = partial(self.controller.add_category, name)
            self._open(list_dialog(name, question, "choice", {"Add": add}))

        question = "Give it a short name, such as: favourite food"
        self._open(TextDialog("A choice", question, {"Next": accept_name}), ask_for_values)

    @property
    def _selected_trait(self) -> str | None:
        """The name of the trait that is highlighted in the list, or None for a card's name."""
        if not self._is_card_mode:
            return self.controller.prompt.trait
        return self.board.columns[row - 1].name if (row := self._rows.highlighted) else None

    def action_rename_trait(self) -> None:
        name = str(self._selected_trait)
        rename = partial(self.controller.rename_trait, name)
        self._open(TextDialog("Rename the trait", "Type its new name.", {"Rename": rename}, name))

    def action_remove_trait(self) -> None:
        name = str(self._selected_trait)
        self._remove(name, lambda: changes.without_trait(self.board, name))

    def _remove(self, name: str, without: Callable[[], Board]) -> None:
        self._edit(lambda: self.controller.apply(without()), f"Removed {name}. F4 undoes that.")

    def action_compare(self) -> None:
        """Show two identical cards side by side, and ask for something that tells them apart."""
        if not (twins := self.board.twins):
            self.redraw("No two cards are the same.")
            return
        names = min(twins, key=lambda group: self.board.names[self.card] not in group)[:2]
        cards = [self.board.character(name) for name in names]
        question = (
            f"No question tells {names[0]} and {names[1]} apart. Type something that is true of "
            "only one of them, such as: plays football\n"
            f"Then press Enter if it is true of {names[0]}, or F2 if it is true of {names[1]}."
        )
        add = self.controller.add_question
        buttons = {
            f"{side}: {fit_to_width(name, 14).rstrip()}": partial(add, true_of=card)
            for side, name, card in zip(("Left", "Right"), names, cards, strict=True)
        }
        self._is_card_mode = False
        self._open(TextDialog("Tell them apart", question, buttons, picture=self._pictures(*cards)))

    # One card at a time

    def action_card_mode(self) -> None:
        """Switch between editing all the traits of one card and one trait of all the cards."""
        self._is_card_mode = not self._is_card_mode
        with self._rows.prevent(OptionList.OptionHighlighted):
            self._rows.highlighted = 0
        self.set_focus(self.table.grid)
        self.redraw()

    @on(CardGrid.Moved)
    def _follow_cursor(self) -> None:
        if self._is_card_mode:
            self.redraw()

    def _change_value(self, name: str) -> None:
        """Change the selected card's value: flip a yes or no, offer the choices, or ask for it."""
        trait = self.board.trait_named[name]
        labels = [each.label for each in self.controller.prompts if each.trait == name]
        if trait.kind is Kind.FLAG and not trait.indefinite:
            self.action_set_value(name, "no" if trait.values[self.card] else "yes")
        elif trait.kind is Kind.CATEGORY and all(labels):
            choices = [Button("", str(x), f"set_value({name!r}, {x!r})") for x in labels]
            other = Button("", "Something else…", f"type_value({name!r})")
            self.offer_choices(f"{self.board.names[self.card]}: {name}", [*choices, other])
        else:
            self.action_type_value(name)

    def action_set_value(self, name: str, text: str) -> None:
        board, card = self.board, self.card
        self._edit(lambda: self.controller.apply(changes.with_typed_value(board, name, card, text)))

    def action_rename_card(self) -> None:
        def rename(typed: str) -> None:
            self.controller.apply(changes.with_card_renamed(self.board, self.card, typed))

        name, picture = self.board.names[self.card], self._pictures(self.card)
        self._open(TextDialog("Rename the card", "Type a name.", {"Rename": rename}, name, picture))

    def action_remove_card(self) -> None:
        name = self.board.names[self.card]
        self._remove(name, lambda: changes.without_card(self.board, self.card))

    def action_add_names(self) -> None:
        def add(typed: str) -> None:
            self.controller.add_cards(with_names(self.board, typed))

        self._open(list_dialog("Add cards", NAMES_QUESTION, "card", {"Add": add}))

    def action_add_photos(self) -> None:
        def add(folder: Path) -> None:
            self.controller.add_cards(with_photos(self.board, folder))
            self.table.deck.has_pictures = True

        self.app.push_screen(PhotoFolderChooser(add))

    def on_screen_resume(self) -> None:
        if self.table.board is not self.board:
            self.redraw()

    # The whole board

    def action_undo(self) -> None:
        """Take back the last edit, say what it was, and show the card and trait concerned."""
        if not (edit := self.controller.undo()):
            self.redraw("There is nothing to undo.")
            return
        self.redraw()  # The grid must hold a restored card before the cursor can move to it.
        if edit.card is not None:
            self._select(edit.card)
        names = [trait.name for trait in self.board.columns]
        if self._is_card_mode and edit.trait in names:
            self._rows.highlighted = names.index(edit.trait) + 1
        self.redraw(f"Undid {edit.description}.")

    def action_zoom(self) -> None:
        self.table.zoom()

    def action_rename_board(self) -> None:
        def rename(typed: str) -> None:
            self.controller.apply(replace(self.board, name=changes.checked_name(typed)))

        question = "Type the name to show in the menu and on the printed set."
        self._open(TextDialog("Rename the board", question, {"Rename": rename}, self.board.name))

    def action_check(self) -> None:
        """List every group of identical cards, and the board's likely mistakes."""
        twins = [f"These cards are the same: {listed(group)}." for group in self.board.twins]
        notes = [*twins, *findings(self.board), *self.table.deck.artwork.warnings()]
        self._show_notes("Check the board", notes or ["No mistakes were found."])

    # Saving and finishing

    def action_save(self) -> None:
        self._finisher.save()

    def action_play(self) -> None:
        self._finisher.play()

    def action_print(self) -> None:
        self._finisher.print()

    def action_back(self) -> None:
        """Leave card mode, or else leave the editor."""
        if self._is_card_mode:
            self.action_card_mode()
        else:
            self._finisher.leave()

    def may_quit(self) -> bool:
        return self._finisher.may_quit()
