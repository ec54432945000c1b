"""Decides what is on each card, on screen or on paper: a picture and some captions.

The picture is the character's photo, or else a drawn face, or else nothing. An animal with no
picture has an emoji. The captions state the character's traits in words, most useful first.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from guesswho.board.board import Board, Trait
from guesswho.board.question import TraitTest
from guesswho.board.sets import Character, contains
from guesswho.cards.emoji import animal_emoji, for_terminal
from guesswho.cards.faces import face_designer_for
from guesswho.drawing.portraits import Look
from guesswho.errors import FileError
from guesswho.language.phrasing import phrase_traits, phrase_unknown_value
from guesswho.tables.table import Kind
from guesswho.text import counted, listed

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_CACHED_PHOTOS = 128  # At most this many photos stay in memory, at about half a megabyte each.
# A side of 360 pixels is an eighth of a phone photo's, which is the quickest size to decode.
_PHOTO_SIDE = 360
_MAX_MEMORABLE_LABELS = 12  # People can keep about this many labels of one trait in mind.


class Caption(NamedTuple):
    """One fact on a card, in full (`habitat: cave`) and shortened for a narrow card (`cave`)."""

    words: str
    short: str
    is_drawn: bool = False  # The card's picture already shows this fact.


class Artwork:
    """The pictures and captions of a board's cards. Photos are opened when needed, and cached.

    With `words_only`, the cards have no pictures and no emoji. The photos that were opened for an
    `earlier` version of the board are shared, so that editing it does not read them again.
    """

    def __init__(
        self, board: Board, words_only: bool = False, earlier: Artwork | None = None
    ) -> None:
        self.board = board
        self.face_designer = None if words_only else face_designer_for(board)
        paths = board.picture.values if board.picture and not words_only else ()
        self.paths = {card: path for card, path in enumerate(paths) if isinstance(path, str)}
        self.problems: dict[str, FileError] = {}  # This says, by path, why a photo failed to open.
        self._photos: dict[str, Image] = {}
        if earlier:
            self.problems, self._photos = earlier.problems, earlier._photos
        self._captions = _CaptionWriter(board)
        self._emoji = [] if words_only or self.face_designer else animal_emoji(board)

    @property
    def has_pictures(self) -> bool:
        """Whether any card has a face or a photo.

        Photos count unless every one that has been tried failed to open.
        """
        return bool(self.face_designer or self._photos or (self.paths and not self.problems))

    def picture(self, card: Character) -> Image | Look | None:
        """Return a card's photo, or else the design of its drawn face, or else None."""
        self.open([card])
        photo = self._photos.get(self.paths.get(card, ""))
        return photo or (self.face_designer.look(card) if self.face_designer else None)

    def photo(self, card: Character, side: int) -> Image | None:
        """Return a card's photo for showing at `side` pixels square, or None if it has no photo.

        The file is read again if the cached copy is too small.
        """
        kept = self.picture(card)
        if kept is None or isinstance(kept, Look):
            return None
        if side <= _PHOTO_SIDE:
            return kept
        from guesswho.drawing.photos import open_photos

        (larger,) = open_photos([self.paths[card]], side)
        return kept if isinstance(larger, FileError) else larger

    def emoji(self, card: Character, in_terminal: bool = True) -> str:
        """Return the emoji of an animal that has no photo, or else an empty string.

        Unset `in_terminal` for a web page, which can show emoji that terminals cannot line up.
        """
        if not self._emoji or (card in self.paths and self.paths[card] not in self.problems):
            return ""
        return for_terminal(self._emoji[card]) if in_terminal else self._emoji[card]

    def label(self, card: Character) -> str:
        """Return a character's name for a terminal, after their emoji if they have one."""
        return f"{self.emoji(card)} {self.board.names[card]}".lstrip()

    def captions(self, card: Character) -> list[Caption]:
        """Return a card's traits in words. Those that its picture does not show come first."""
        face_designer = self.face_designer
        if face_designer and isinstance(self.picture(card), Look):
            return self._captions.captions(card, lambda test: face_designer.shows(card, test))
        return self._captions.captions(card)

    def shows(self, trait: str) -> bool:
        """Return whether the drawn faces alone answer every question about the named trait."""
        return bool(self.face_designer and self.face_designer.drawn.get(trait) and not self._photos)

    def open(self, cards: Iterable[Character]) -> None:
        """Load these cards' photos into the cache in parallel, noting failures in `problems`."""
        wanted = dict.fromkeys(self.paths[card] for card in cards if card in self.paths)
        paths = [path for path in wanted if path not in self._photos and path not in self.problems]
        if not paths:
            return
        from guesswho.drawing.photos import open_photos  # Only photos need Pillow.

        for start in range(0, len(paths), MAX_CACHED_PHOTOS):
            batch = paths[start : start + MAX_CACHED_PHOTOS]
            for path, photo in zip(batch, open_photos(batch, _PHOTO_SIDE), strict=True):
                if isinstance(photo, FileError):
                    self.problems[path] = photo
                    continue
                self._photos[path] = photo
                if len(self._photos) > MAX_CACHED_PHOTOS:
                    del self._photos[next(iter(self._photos))]

    def warnings(self, absent: bool = True) -> list[str]:
        """Return a warning for each photo that has failed to open.

        With `absent` false, missing files are left out, since loading the board has reported them.
        """
        return [
            f"{self.board.names[card]} gets a drawn card. {self.problems[path]}"
            for card, path in self.paths.items()
            if path in self.problems and (absent or os.path.isfile(path))  # noqa: PTH113
        ]

    def summary(self) -> Iterator[str]:
        """Yield sentences that tell a board's author what its cards will show."""
        if photos := sum(path not in self.problems for path in self.paths.values()):
            yield f"Photos are on {photos:,} of {counted(len(self.board), 'card')}."
        if photos == len(self.board):
            return
        if self._emoji:
            yield f"{'The other' if photos else 'The'} cards show an animal's emoji, and words."
            return
        if not self.face_designer:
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
            drawn = self.face_designer.drawn
            if names := [name for name in self.board.trait_named if drawn.get(name) is wholly]:
                yield f"{heading}: {listed(names)}."


class _CaptionWriter:
    """Writes the short phrases, such as `habitat: cave`, that list traits on a card."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def captions(
        self, card: Character, is_drawn: Callable[[TraitTest], bool] = lambda _: False
    ) -> list[Caption]:
        """Return a card's traits in words, with the most useful first.

        `is_drawn` says whether the card's picture already shows a fact, such as `hair=red`. The
        captions for such facts go last.
        """
        phrases_by_trait: dict[str, list[tuple[TraitTest, str]]] = {
            name: [] for name in self._ordered_traits
        }
        for test, words in phrase_traits(self._board, card):
            phrases_by_trait[test.trait].append((test, words))
        captions = []
        for name, phrases in phrases_by_trait.items():
            if contains(self._board.trait_named[name].unknown, card):
                unknown = phrase_unknown_value(name)
                captions.append(Caption(unknown, unknown))
            headings = {words.partition(": ")[0] for _, words in phrases}
            # A list's labels share one caption, such as `eats: mice, fish`.
            if len(headings) == 1 and ": " in phrases[0][1]:
                values = ", ".join(words.partition(": ")[2] for _, words in phrases)
                words = f"{headings.pop()}: {values}"
                short = values if name in self._self_evident else words
                captions.append(Caption(words, short, all(is_drawn(test) for test, _ in phrases)))
            else:
                captions += [Caption(words, words, is_drawn(test)) for test, words in phrases]
        return sorted(captions, key=lambda caption: caption.is_drawn)

    @cached_property
    def _ordered_traits(self) -> list[str]:
        """The names of the board's traits, in the order in which a card lists them."""
        return [trait.name for trait in sorted(self._board.traits, key=_caption_order)]

    @cached_property
    def _self_evident(self) -> set[str]:
        """The names of the traits whose values a card can show alone: `cave` for `habitat: cave`.

        A trait qualifies if its values are all words, and fewer than a quarter of them are also
        values of a trait that the card lists earlier.
        """
        evident, used = set(), set[str]()
        for trait in map(self._board.trait_named.__getitem__, self._ordered_traits):
            labels = trait.label_by_key.keys()
            is_wordy = all(len(label) > 2 and label[0].isalpha() for label in labels)
            if labels and is_wordy and 4 * len(labels & used) < len(labels):
                evident.add(trait.name)
            used |= labels
        return evident


def _caption_order(trait: Trait) -> tuple[int, float]:
    """Return a sort key that puts the most useful traits first on a card.

    Yes/no traits and traits with few labels come first, because people know them by heart. Numbers
    and traits with many labels follow, and a trait that is the same for everyone is last. In the
    first group, traits that are cheap to ask about and that few characters share go earlier. Traits
    with three or more labels tie, so they keep the order that the board's author chose.
    """
    size, labels = len(trait.values), len(trait.holders)
    if len(set(trait.values)) == 1:
        return 2, 0
    if trait.kind is Kind.NUMBER or labels > max(_MAX_MEMORABLE_LABELS, size // 5):
        return 1, 0
    if trait.kind is Kind.FLAG:
        return 0, trait.cost * sum(map(bool, trait.values)) / size
    return 0, trait.cost / min(max(labels, 1), 3)
