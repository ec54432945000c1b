"""MERGED: rewrite as one docstring.

What a card says in words, with the traits that matter most coming first.

What is on each card, on screen or on paper: a photo, or else a face, and words.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from guesswho.board.board import Board, Trait
from guesswho.board.question import TraitTest
from guesswho.board.sets import Character, contains
from guesswho.cards.faces import likeness_of
from guesswho.drawing.portraits import Look
from guesswho.errors import FileError
from guesswho.language.phrasing import traits_in_words
from guesswho.language.spelling import spaced
from guesswho.tables.table import Kind
from guesswho.text import counted, listed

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
            if contains(self._board.trait_named[name].unknown, card):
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


if TYPE_CHECKING:
    from PIL.Image import Image

PHOTOS_KEPT = 128  # in memory, at about half a megabyte each
_PHOTO_SIDE = 360  # pixels: an eighth of a phone photo, which is the quickest to decode


class Artwork:
    def __init__(self, board: Board, words_only: bool = False) -> None:
        self.board = board
        self.likeness = None if words_only else likeness_of(board)
        paths = board.picture.values if board.picture and not words_only else ()
        self.paths = {card: path for card, path in enumerate(paths) if isinstance(path, str)}
        self.problems: dict[str, FileError] = {}  # of the files opened so far, by path
        self._photos: dict[str, Image] = {}
        self._captions = Captions(board)

    @property
    def has_pictures(self) -> bool:
        """Photos count until the first of them have all failed to open."""
        return bool(self.likeness or self._photos or (self.paths and not self.problems))

    def picture(self, card: Character) -> Image | Look | None:
        self.open([card])
        photo = self._photos.get(self.paths.get(card, ""))
        return photo or (self.likeness.look(card) if self.likeness else None)

    def photo(self, card: Character, side: int) -> Image | None:
        """The card's photo, if it has one, read again if more pixels are wanted than were kept."""
        kept = self.picture(card)
        if kept is None or isinstance(kept, Look):
            return None
        if side <= _PHOTO_SIDE:
            return kept
        from guesswho.drawing.photos import open_photos

        (finer,) = open_photos([self.paths[card]], side)
        return kept if isinstance(finer, FileError) else finer

    def captions(self, card: Character) -> list[Caption]:
        likeness = self.likeness
        if likeness and isinstance(self.picture(card), Look):
            return self._captions.of(card, lambda test: likeness.shows(card, test))
        return self._captions.of(card)

    def shows(self, trait: str) -> bool:
        """Whether the faces alone answer every question about a trait."""
        return bool(self.likeness and self.likeness.drawn.get(trait) and not self._photos)

    def open(self, cards: Iterable[Character]) -> None:
        """Read these cards' photos side by side, which is quicker than one by one."""
        wanted = dict.fromkeys(self.paths[card] for card in cards if card in self.paths)
        paths = [path for path in wanted if path not in self._photos and path not in self.problems]
        if not paths:
            return
        from guesswho.drawing.photos import open_photos  # only photos need Pillow

        for start in range(0, len(paths), PHOTOS_KEPT):
            batch = paths[start : start + PHOTOS_KEPT]
            for path, photo in zip(batch, open_photos(batch, _PHOTO_SIDE), strict=True):
                if isinstance(photo, FileError):
                    self.problems[path] = photo
                    continue
                self._photos[path] = photo
                if len(self._photos) > PHOTOS_KEPT:
                    del self._photos[next(iter(self._photos))]

    def warnings(self, absent: bool = True) -> list[str]:
        """One for each photo that failed to open. Loading a board has told of the `absent`."""
        return [
            f"{self.board.names[card]} gets a drawn card. {self.problems[path]}"
            for card, path in self.paths.items()
            if path in self.problems and (absent or os.path.isfile(path))  # noqa: PTH113
        ]

    def summary(self) -> Iterator[str]:
        """For the board's maker: what the cards will show."""
        if photos := sum(path not in self.problems for path in self.paths.values()):
            yield f"Photos are on {photos:,} of {counted(len(self.board), 'card')}."
        if photos == len(self.board):
            return
        if not self.likeness:
            yield (
                f"{'The other' if photos else 'The'} cards show words. A face needs traits of a "
                "person's looks, such as hair colour, glasses or a beard."
            )
            return
        groups = {
            True: "Drawn on the faces",
            False: "Drawn in part, and listed beside the card",
            None: "Not drawn, but listed beside the card",
        }
        for wholly, heading in groups.items():
            drawn = self.likeness.drawn
            if names := [name for name in self.board.trait_named if drawn.get(name) is wholly]:
                yield f"{heading}: {listed(names)}."
