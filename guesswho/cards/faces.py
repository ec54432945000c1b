"""Faces for a board of people. A face may leave a trait out, but must not invent one."""

from collections import Counter
from functools import lru_cache
from zlib import crc32

from guesswho.board.board import Board, Trait, labels_in
from guesswho.board.question import Not, TraitTest
from guesswho.board.sets import Character, contains
from guesswho.drawing.portraits import EYES, HAIR, HAT, SHIRT, SKIN, Colour, Look, hidden
from guesswho.language.lexicon import Meaning, features
from guesswho.language.meanings import NOTHING, board_meanings
from guesswho.tables.table import Kind
from guesswho.text import fold

# A cat has these too, so they do not make a board one of people.
_OF_ANY_CREATURE = {"gender", "hair style", "nose", "mouth", "ears", EYES, SKIN}
# Where the board is silent, everyone has the first of these that it does not ask about.
_STAND_INS = {HAIR: ("brown", "black", "blond"), EYES: ("black", "brown"), SKIN: ("light", "brown")}
_CLOTHES = ("#005fd7", "#008700", "#af005f", "#5f00af")


@lru_cache(maxsize=4)
def likeness_of(board: Board) -> "Likeness | None":
    """None unless the board is one of people, going by the traits that can be drawn."""
    likeness = Likeness(board)
    human = likeness.features - _OF_ANY_CREATURE
    is_much_drawn = 4 * len(likeness.drawn) >= len(board.traits)
    return likeness if len(human) > 1 or HAIR in human or (human and is_much_drawn) else None


class Likeness:
    def __init__(self, board: Board) -> None:
        self._board, self._meanings = board, board_meanings(board)
        self._meant = meant = {each for said in self._meanings.values() for each in said}
        self.features = {each.feature for each in meant if _drawing(each)}
        self._coloured = {each.feature for each in meant if _is_colour(_drawing(each))}
        self._drawn_tests: set[TraitTest] = set()
        self.drawn: dict[str, bool] = {}  # for each trait that shows at all: whether all of it does
        self._coloured_by: dict[str, str] = {}  # the column that has the say over each colour
        for trait in board.traits:
            self._add(trait)
        self._stand_ins = {
            feature: colour for feature in _STAND_INS if (colour := self._stand_in(feature))
        }

    def look(self, card: Character) -> Look:
        layers: set[str] = set()
        colours: dict[str, Colour] = {}
        for meaning in sorted(self._true_of(card), key=_is_vague):
            drawing = _drawing(meaning) or ""
            if _is_colour(drawing):
                colours.setdefault(meaning.feature, drawing)
            else:
                layers.update(drawing.split())
        colours = self._stand_ins | self._clothes(card) | colours
        return Look(frozenset(layers), tuple(sorted(colours.items())))

    def shows(self, card: Character, test: TraitTest) -> bool:
        """Whether something that is true of a character can be read off even the smallest face."""
        if test not in self._drawn_tests:
            return False
        look = self.look(card)
        covered, colours = hidden(look), dict(look.colours)
        drawings = [(each.feature, _drawing(each) or "") for each in self._meanings.get(test, ())]
        return all(
            feature not in covered and colours[feature] == drawing
            if _is_colour(drawing)
            else covered.isdisjoint(drawing.split())
            for feature, drawing in drawings
        )

    def _add(self, trait: Trait) -> None:
        tests = [TraitTest(trait.name, "=", label) for label in trait.holders]
        tests = [TraitTest(trait.name)] if trait.kind is Kind.FLAG else tests
        said = {test: self._meanings.get(test, ()) for test in tests}
        coloured = {
            each.feature for them in said.values() for each in them if _is_colour(_drawing(each))
        }
        if not any(_drawing(each) for them in said.values() for each in them):
            return
        if trait.kind is not Kind.FLAG and any(
            self._coloured_by.setdefault(each, trait.name) != trait.name for each in coloured
        ):
            return
        labels_meaning = Counter(said.values())  # `fair` and `light` would look the same
        drawn = {
            test
            for test, them in said.items()
            if fold(str(test.value or "")) in NOTHING
            or (them and labels_meaning[them] == 1 and None not in map(_drawing, them))
        }
        self._drawn_tests |= drawn
        self.drawn[trait.name] = len(drawn) == len(tests) and not trait.unknown

    def _true_of(self, card: Character) -> list[Meaning]:
        true: list[Meaning] = []
        for trait in map(self._board.trait_named.__getitem__, self.drawn):
            value, flag = trait.values[card], TraitTest(trait.name)
            if trait.kind is Kind.FLAG and not contains(trait.unknown, card):
                true += self._meanings.get(flag if value else Not(flag), ())
            for label in labels_in(value):
                true += self._meanings.get(TraitTest(trait.name, "=", label), ())
        return true

    def _stand_in(self, feature: str) -> Colour | None:
        """None if a column gives the colour, so that a gap in it is drawn grey."""
        if feature in self._coloured_by:
            return None
        asked = {each.value for each in self._meant if each.feature == feature}
        covers = features()[feature].covers
        asked = asked.union(*(covers[each].split(", ") for each in asked if each in covers))
        free = (each for each in _STAND_INS[feature] if each not in asked)
        return next((_drawing(Meaning(feature, each)) for each in free), None)

    def _clothes(self, card: Character) -> dict[str, Colour]:
        """They vary only if all else is drawn: then no trait can be mistaken for their colour."""
        may_vary = sum(self.drawn.values()) == len(self._board.traits)
        colour = _CLOTHES[may_vary * crc32(self._board.names[card].encode()) % len(_CLOTHES)]
        return {each: colour for each in (HAT, SHIRT) if each not in self._coloured}


def _drawing(meaning: Meaning) -> str | None:
    """Empty if the plain face shows it, as it does short hair; None if nothing does."""
    drawing: str | None = features()[meaning.feature].draw.get(meaning.value)
    return drawing


def _is_colour(drawing: str | None) -> bool:
    return drawing is not None and drawing.startswith("#")


def _is_vague(meaning: Meaning) -> bool:
    """Dark hair says less than black hair."""
    return meaning.value in features()[meaning.feature].covers
