"""Sends a board's photos to a guest, as small JPEG images without the files' paths or metadata.

A `welcome` message holds them under `photos`, in Base64 and keyed by the character's name. It also
has `photos_left_out` if the board has more than can be sent.
"""

from base64 import b64decode, b64encode
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from guesswho.board.board import Board, Trait
from guesswho.errors import FileError
from guesswho.stored import field, require
from guesswho.tables.table import Kind

MAX_PHOTOS = 200  # These come to about 6 MB, which a slow network sends before the guest gives up.
_SIDE = 360


def photo_files(board: Board) -> dict[str, str]:
    """Return the path of each character's photo, by name, leaving out those who have none."""
    paths = board.picture.values if board.picture else ()
    return {
        name: path for name, path in zip(board.names, paths, strict=False) if isinstance(path, str)
    }


def small_jpegs(paths: list[str]) -> list[bytes]:
    """Return each photo as a small square JPEG with no metadata, or as b"" if it is unreadable."""
    if not paths:
        return []
    from guesswho.drawing.photos import open_photos  # Only photos need Pillow.

    jpegs = []
    for photo in open_photos(paths, _SIDE):
        jpeg = BytesIO()
        if not isinstance(photo, FileError):
            photo.save(jpeg, "JPEG", quality=80)
        jpegs.append(jpeg.getvalue())
    return jpegs


def photos_to_data(board: Board, max_bytes: int) -> dict[str, Any]:
    """Return the entries that add photos to the host's welcome message, in at most `max_bytes`."""
    files = photo_files(board)
    names = list(files)[:MAX_PHOTOS]
    photos, is_complete = {}, len(names) == len(files)
    for name, jpeg in zip(names, small_jpegs([files[name] for name in names]), strict=True):
        text = b64encode(jpeg).decode()
        max_bytes -= len(text) + len(ascii(name)) * 2  # This allows for JSON's escapes.
        if max_bytes < 0:
            is_complete = False
        elif jpeg:
            photos[name] = text
    return {"photos": photos, "photos_left_out": not is_complete} if files else {}


def with_photos(board: Board, photos: dict[str, Any], folder: Path) -> Board:
    """Write the photos from the host's welcome message to a folder, and return a board with them.

    The host chooses no part of a file's name. Raise `ValueError` if the data is malformed.
    """
    require(len(photos) <= MAX_PHOTOS, "it has too many photos")
    paths: list[str | None] = [None] * len(board)
    for name in photos:
        card = board.character(name)
        path = folder / f"{card}.jpg"
        path.write_bytes(b64decode(field(photos, name, str), validate=True))
        paths[card] = str(path)
    return replace(board, picture=Trait("picture", Kind.CATEGORY, tuple(paths)))
