"""What a card says in words, with the traits that matter most coming first."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import Board, Trait
from guesswho.board.questions.question import TraitTest
from guesswho.board.questions.spelling import spaced
from guesswho.board.questions.wording import traits_in_words
from guesswho.board.sets import Character, holds
from guesswho.tables.table import Kind

_FEW_LABELS = 12


class Caption(NamedTuple):
    """`habitat: cave`, which a narrow card may shorten to `cave`."""

    words: str
    short: str
    is_drawn: bool = False


class Captions:
    def __init__(self, board: Board) -> None:
        self._board = board

    def of(
        self, card: Character, is_drawn: Callable[[TraitTest], bool] = lambda _: False
    ) -> list[Caption]:
        """What the picture does not show comes before what it does."""
        said: dict[str, list[tuple[TraitTest, str]]] = {name: [] for name in self._ranked}
        for test, words in traits_in_words(self._board, card):
            said[test.trait].append((test, words))
        captions = []
        for name, phrases in said.items():
            if holds(self._board.trait_named[name].unknown, card):
                doubt = f"{spaced(name)}: ?"
                captions.append(Caption(doubt, doubt))
            heads = {words.partition(": ")[0] for _, words in phrases}
            if len(heads) == 1 and ": " in phrases[0][1]:
                values = ", ".join(words.partition(": ")[2] for _, words in phrases)
                words = f"{heads.pop()}: {values}"
                short = values if name in self._self_evident else words
                captions.append(Caption(words, short, all(is_drawn(test) for test, _ in phrases)))
            else:
                captions += [Caption(words, words, is_drawn(test)) for test, words in phrases]
        return sorted(captions, key=lambda caption: caption.is_drawn)

    @cached_property
    def _ranked(self) -> list[str]:
        return [trait.name for trait in sorted(self._board.traits, key=_rank)]

    @cached_property
    def _self_evident(self) -> set[str]:
        """The traits whose labels are words that no trait before them uses."""
        evident, used = set(), set[str]()
        for trait in map(self._board.trait_named.__getitem__, self._ranked):
            labels = trait.label_by_key.keys()
            is_wordy = all(len(label) > 2 and label[0].isalpha() for label in labels)
            if labels and is_wordy and 4 * len(labels & used) < len(labels):
                evident.add(trait.name)
            used |= labels
        return evident


def _rank(trait: Trait) -> tuple[int, float]:
    """First what people know by heart, which is flags and short lists of labels, not figures.
    Among those, what few others share comes first. Labels keep the order that their maker chose."""
    size, labels = len(trait.values), len(trait.holders)
    if len(set(trait.values)) == 1:
        return 2, 0
    if trait.kind is Kind.NUMBER or labels > max(_FEW_LABELS, size // 5):
        return 1, 0
    if trait.kind is Kind.FLAG:
        return 0, trait.cost * sum(map(bool, trait.values)) / size
    return 0, trait.cost / min(max(labels, 1), 3)
