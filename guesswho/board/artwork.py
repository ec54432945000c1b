"""What is on each card, on screen or on paper: a photo, or else a face, and words."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from guesswho.board.board import Board
from guesswho.board.captions import Caption, Captions
from guesswho.board.likeness import likeness_of
from guesswho.board.sets import Character
from guesswho.drawing.portraits import Look
from guesswho.errors import FileError
from guesswho.text import counted, listed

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
