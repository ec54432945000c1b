"""Makes cards from a folder of photos or from typed names.

A problem with one card never stops the others. It is returned as a message for the user.
"""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.editing.changes import NewCard, check_size, checked_name, with_cards
from guesswho.text import CONTROL_CHARACTER, alphabetical, fold

# Some of these cannot be opened. They are listed so that they get a card, and a message.
PHOTO_SUFFIXES = (
    ".jpg", ".jpeg", ".jfif", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif",
    ".avif",
)  # fmt: skip
_TEST_SIDE = 16  # A photo is opened at this size, in pixels, to find out whether it can be read.


class Imported(NamedTuple):
    """A board with new cards, and messages about any that could not be added as they were."""

    board: Board
    problems: list[str]


def empty_board(title: str) -> Board:
    """Return a board with no cards, to which photos or names must be added before it is edited."""
    return Board(checked_name(title), (), ())


def split_list(typed: str) -> list[str]:
    """Return the items of a typed list, which are separated by commas, semicolons or lines."""
    return [item.strip() for item in re.split(r"[,;\t\r\n]", typed) if fold(item).strip(" ?")]


def with_names(board: Board, typed: str) -> Imported:
    """Add a card for each name in a list that is separated by commas, semicolons or lines."""
    if not (names := split_list(typed)):
        raise GuessWhoError("Type at least one name. Put commas between names, as in: Ann, Bob")
    return _with_numbered_cards(board, [NewCard(checked_name(name)) for name in names])


def with_photos(board: Board, folder: Path) -> Imported:
    """Add a card for each photo in a folder that is not on the board yet, named after its file."""
    from guesswho.drawing.photos import open_photos  # Only photos need Pillow.

    used = {Path(str(path)).resolve() for path in board.picture.values} if board.picture else set()
    paths = [path for path in photos_in(folder) if path.resolve() not in used]
    check_size(len(board) + len(paths), len(board.columns))
    cards, problems = [], []
    for path, photo in zip(paths, open_photos(list(map(str, paths)), _TEST_SIDE), strict=True):
        name = _name_from(path)
        if CONTROL_CHARACTER.search(str(path)):
            photo = FileError(path, "its file name has characters that cannot be saved. Rename it.")
        if isinstance(photo, FileError):
            problems.append(f"The photo of {name} cannot be used: {photo.problem}")
            if name in board:  # An earlier import of this folder has made the card already.
                continue
        cards.append(NewCard(name, None if isinstance(photo, FileError) else str(path)))
    board, repeats = _with_numbered_cards(board, cards)
    return Imported(board, problems + repeats)


def photos_in(folder: Path) -> list[Path]:
    """Return the photos in a folder in alphabetical order, or raise `FileError` if it has none."""
    try:
        paths = [
            path
            for path in folder.resolve().iterdir()
            if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
        ]
    except OSError as error:
        raise FileError(folder, f"this folder cannot be opened: {error.strerror}.") from None
    if not paths:
        raise FileError(folder, "this folder has no photos, such as Ann.jpg or Bob.png.")
    return sorted(paths, key=lambda path: (alphabetical(path.stem), path.name))


def _name_from(path: Path) -> str:
    """Return the name for a photo's card: `aunt_mary.jpg` gives "Aunt Mary"."""
    try:
        name = checked_name(path.stem.replace("_", " "))
    except GuessWhoError:
        return "Photo"
    return " ".join(word.capitalize() for word in name.split()) if name.islower() else name


def _with_numbered_cards(board: Board, cards: Iterable[NewCard]) -> Imported:
    """Add cards to a board, and put a number after each name that is already taken."""
    taken, added, problems = set(board.character_by_key), [], []
    for name, photo in cards:
        if fold(name) in taken:
            free = next(f"{name} {n}" for n in count(2) if fold(f"{name} {n}") not in taken)
            problems.append(f"Two cards are called {name}, so one is now {free}. F3 renames it.")
            name = free
        taken.add(fold(name))
        added.append(NewCard(name, photo))
    return Imported(with_cards(board, added) if added else board, problems)
