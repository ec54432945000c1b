"""Finds out what one edit changed, so that the editor can say what Undo has taken back."""

from typing import NamedTuple

from guesswho.board.board import Board, Trait, labels_in
from guesswho.board.sets import Character
from guesswho.game.editing.changes import value_text
from guesswho.language.phrasing import phrase_heading
from guesswho.tables.table import Kind
from guesswho.text import listed

_MAX_NAMES = 3


class Edit(NamedTuple):
    """One step in the editor's history, and the part of the board that it concerned."""

    description: str  # For example, "removing Ann".
    trait: str | None = None  # The trait's name before the edit, or its name if it was new.
    label: str | None = None  # The value that was given or taken away.
    card: Character | None = None  # The card's position before the edit.


def edit_between(before: Board, after: Board) -> Edit:
    """Describe the one edit that turned a board into another."""
    if before.names != after.names:
        return _edit_of_cards(before, after)
    old, new = ({trait.name: trait for trait in board.columns} for board in (before, after))
    removed = [name for name in old if name not in new]
    added = [name for name in new if name not in old]
    if removed and added:
        return Edit(f"renaming “{removed[0]}” to “{added[0]}”", removed[0])
    if removed:
        return Edit(f"removing “{removed[0]}”", removed[0])
    for name, trait in new.items():
        if trait != old.get(name) and (edit := _edit_of_cells(before, old.get(name), trait)):
            return edit
    if added:
        return Edit(f"adding “{added[0]}”", added[0])
    return Edit("renaming the board" if before.name != after.name else "the last change")


def _edit_of_cards(before: Board, after: Board) -> Edit:
    """Describe the adding, removing or renaming of cards."""
    removed = [name for name in before.names if name not in after.names]
    added = listed([name for name in after.names if name not in before.names], most=_MAX_NAMES)
    if not removed:
        return Edit(f"adding {added}")
    description = f"renaming {removed[0]} to {added}" if added else f"removing {removed[0]}"
    return Edit(description, card=before.names.index(removed[0]))


def _edit_of_cells(board: Board, old: Trait | None, new: Trait) -> Edit | None:
    """Describe a change to a trait's cells, if there is one. `old` is None for a new trait."""

    def cell(trait: Trait | None, card: Character) -> str:
        """Return a cell as text, in which a no is the same as a blank."""
        text = value_text(trait, card) if trait else ""
        return "" if new.kind is Kind.FLAG and text == "no" else text

    cards = [card for card in range(len(board)) if cell(old, card) != cell(new, card)]
    if not cards:
        return None
    card = cards[0]
    had, has = labels_in(old.values[card] if old else None), labels_in(new.values[card])
    label = next((each for each in (*has, *had) if (each in has) != (each in had)), None)
    names = listed([board.names[each] for each in cards], most=_MAX_NAMES)
    value = value_text(new, card) or "nothing"
    return Edit(f"“{phrase_heading(new.name)}: {value}” for {names}", new.name, label, card)
