"""Traits that do little: those that are lopsided, and those that repeat another."""

from collections import defaultdict
from typing import NamedTuple

from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet

_LOPSIDED_BELOW = 1 / 4  # of the cards, on the smaller side
_NEARLY = 1 / 20  # of the cards


class TraitRole(NamedTuple):
    smaller_side: int  # of its most even question
    is_lopsided: bool
    repeats: str | None  # a trait that can ask all that this one can
    but_for: CharacterSet  # the few cards on which the two differ


def trait_roles(vocabulary: Vocabulary) -> dict[str, TraitRole]:
    board = vocabulary.board
    splits = defaultdict[str, set[CharacterSet]](set)

    def smaller(part: CharacterSet) -> CharacterSet:
        return min(sorted((part, board.everyone ^ part)), key=int.bit_count)

    for test, yes in vocabulary.tests(board.everyone):
        splits[test.trait].add(smaller(yes))
    places = {name: place for place, name in enumerate(splits)}

    def repeated(name: str) -> tuple[str | None, CharacterSet]:
        """Of two that repeat each other, only the later is said to."""
        own, near = splits[name], []
        for other, theirs in splits.items():
            if len(theirs) > len(own) or places[other] < places[name]:
                if own <= theirs:
                    return other, 0
                if len(own) == 1:
                    near += [(other, smaller(part ^ min(own))) for part in theirs]
        other, differing = min(near, key=lambda each: each[1].bit_count(), default=("", 0))
        is_near = differing.bit_count() <= min(_NEARLY * len(board), min(own).bit_count() / 4)
        return (other, differing) if other and is_near else (None, 0)

    roles = {}
    for name in board.trait_named:
        side = max(map(int.bit_count, splits.get(name, ())), default=0)
        is_lopsided = side < _LOPSIDED_BELOW * len(board)
        roles[name] = TraitRole(side, is_lopsided, *(repeated(name) if side else (None, 0)))
    return roles
