"""Decides how to draw each character's face from their traits, on a board of people.

A face may leave a trait out, but it must never suggest an answer that is false.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import chain
from zlib import crc32

from guesswho.board.board import Board, Trait, labels_in
from guesswho.board.question import Not, TraitTest
from guesswho.board.sets import Character, contains
from guesswho.drawing.portraits import EYES, HAIR, HAT, SHIRT, SKIN, Colour, Look, hidden_parts
from guesswho.language.lexicon import Meaning, attributes
from guesswho.language.meanings import NONE_LABELS, board_meanings
from guesswho.tables.table import Kind
from guesswho.text import fold

# An animal has these too, so they are no evidence that a board is about people.
_NOT_ONLY_HUMAN = {"gender", "hair style", "nose", "mouth", "ears", EYES, SKIN}
# If no trait gives a colour, every face gets the first of these that the board does not ask about.
_DEFAULT_COLOURS = {
    HAIR: ("brown", "black", "blond"),
    EYES: ("black", "brown"),
    SKIN: ("light", "brown"),
}
_CLOTHES_COLOURS = ("#005fd7", "#008700", "#af005f", "#5f00af")


@lru_cache(maxsize=4)
def face_designer_for(board: Board) -> FaceDesigner | None:
    """Return the object that designs the board's faces, or None if the board is not about people.

    A board counts as people if it has a hair colour, or two drawable traits that only people have,
    such as glasses. One such trait is enough if at least a quarter of all the traits can be drawn.
    """
    face_designer = FaceDesigner(board)
    human = face_designer.attributes - _NOT_ONLY_HUMAN
    is_much_drawn = 4 * len(face_designer.drawn) >= len(board.traits)
    return face_designer if len(human) > 1 or HAIR in human or (human and is_much_drawn) else None


class FaceDesigner:
    """Designs a face for each of a board's characters, and knows which traits the faces show."""

    def __init__(self, board: Board) -> None:
        self._board, self._meanings = board, board_meanings(board)
        self._all_meanings = meant = set(chain(*self._meanings.values()))
        # These are the lexicon's attributes, such as "hat", that the faces can show.
        self.attributes = {each.attribute for each in meant if _drawing(each)}
        self._coloured = {each.attribute for each in meant if _is_colour(_drawing(each))}
        self._drawn_tests: set[TraitTest] = set()
        # This has a key for each trait that the faces show at all, and says whether they show it in
        # full.
        self.drawn: dict[str, bool] = {}
        # This maps each attribute to the trait that sets its colour.
        self._coloured_by: dict[str, str] = {}
        for trait in board.traits:
            self._add_trait(trait)
        self._default_colours = {
            attribute: colour
            for attribute in _DEFAULT_COLOURS
            if (colour := self._default_colour(attribute))
        }

    def look(self, card: Character) -> Look:
        """Return the design of a character's face: its parts, such as a hat, and their colours."""
        layers: set[str] = set()
        colours: dict[str, Colour] = {}
        for meaning in sorted(self._meanings_of(card), key=_is_vague):
            drawing = _drawing(meaning) or ""
            if _is_colour(drawing):
                colours.setdefault(meaning.attribute, drawing)
            else:
                layers.update(drawing.split())
        colours = self._default_colours | self._clothes_colours(card) | colours
        return Look(frozenset(layers), tuple(sorted(colours.items())))

    def shows(self, card: Character, test: TraitTest) -> bool:
        """Return whether a true fact, such as `hair=red`, shows on a character's smallest face."""
        if test not in self._drawn_tests:
            return False
        look = self.look(card)
        covered, colours = hidden_parts(look), dict(look.colours)
        drawings = [(each.attribute, _drawing(each) or "") for each in self._meanings.get(test, ())]
        return all(
            attribute not in covered and colours[attribute] == drawing
            if _is_colour(drawing)
            else covered.isdisjoint(drawing.split())
            for attribute, drawing in drawings
        )

    def _add_trait(self, trait: Trait) -> None:
        """Record which of a trait's values the faces can show, such as red and black for hair.

        If the trait is drawn at all, `drawn` also records whether the faces show it completely.
        """
        if trait.kind is Kind.FLAG:
            tests = [TraitTest(trait.name)]
        else:
            tests = [TraitTest(trait.name, "=", label) for label in trait.holders]
        meanings_by_test = {test: self._meanings.get(test, ()) for test in tests}
        all_meanings = list(chain(*meanings_by_test.values()))
        if not any(map(_drawing, all_meanings)):
            return
        coloured = {each.attribute for each in all_meanings if _is_colour(_drawing(each))}
        if trait.kind is not Kind.FLAG:
            for attribute in coloured:
                if self._coloured_by.setdefault(attribute, trait.name) != trait.name:
                    return  # An earlier trait sets this colour.
        # Labels with the same meaning, such as `fair` and `light`, would look the same.
        label_counts = Counter(meanings_by_test.values())
        drawn = {
            test
            for test, meanings in meanings_by_test.items()
            if fold(str(test.value or "")) in NONE_LABELS
            or (meanings and label_counts[meanings] == 1 and None not in map(_drawing, meanings))
        }
        self._drawn_tests |= drawn
        self.drawn[trait.name] = len(drawn) == len(tests) and not trait.indefinite

    def _meanings_of(self, card: Character) -> list[Meaning]:
        """Return the facts about a character's looks that come from the traits which are drawn."""
        meanings: list[Meaning] = []
        for trait in map(self._board.trait_named.__getitem__, self.drawn):
            value, flag = trait.values[card], TraitTest(trait.name)
            if trait.kind is Kind.FLAG and not contains(trait.indefinite, card):
                meanings += self._meanings.get(flag if value else Not(flag), ())
            for label in labels_in(value):
                meanings += self._meanings.get(TraitTest(trait.name, "=", label), ())
        return meanings

    def _default_colour(self, attribute: str) -> Colour | None:
        """Return a default hair, eye or skin colour that no question on the board asks about.

        Returns None if there is no such colour. It also returns None if a trait gives the colour,
        so that a missing value is drawn grey.
        """
        if attribute in self._coloured_by:
            return None
        asked = {each.value for each in self._all_meanings if each.attribute == attribute}
        covers = attributes()[attribute].covers
        asked = asked.union(*(covers[each].split(", ") for each in asked if each in covers))
        free = (each for each in _DEFAULT_COLOURS[attribute] if each not in asked)
        return next((_drawing(Meaning(attribute, each)) for each in free), None)

    def _clothes_colours(self, card: Character) -> dict[str, Colour]:
        """Return decorative colours for a character's hat and shirt, where the board gives none.

        They vary between characters only if every trait is drawn, since a player could otherwise
        mistake the colour for a sign of some trait.
        """
        may_vary = sum(self.drawn.values()) == len(self._board.traits)
        name_hash = crc32(self._board.names[card].encode()) if may_vary else 0
        colour = _CLOTHES_COLOURS[name_hash % len(_CLOTHES_COLOURS)]
        return {each: colour for each in (HAT, SHIRT) if each not in self._coloured}


def _drawing(meaning: Meaning) -> str | None:
    """Return how to draw a fact about a person's looks, such as red hair or a hat.

    The result is a colour such as "#ffd700", or the names of pixel-art layers separated by spaces.
    It is empty if the plain face already shows the fact, as it does short hair. It is None if the
    fact cannot be drawn.
    """
    drawing: str | None = attributes()[meaning.attribute].draw.get(meaning.value)
    return drawing


def _is_colour(drawing: str | None) -> bool:
    """Return whether a result of `_drawing` is a colour, such as "#ffd700".

    Any other result names pieces of pixel art, such as "beard", or is empty or None.
    """
    return drawing is not None and drawing.startswith("#")


def _is_vague(meaning: Meaning) -> bool:
    """Return whether a value covers more specific ones, as dark hair covers black and brown."""
    return meaning.value in attributes()[meaning.attribute].covers
