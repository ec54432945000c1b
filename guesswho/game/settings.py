"""Loading and saving the choices on the home screen, which are remembered between runs."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from guesswho.board.load import BUILT_IN
from guesswho.board.vocabulary import VocabularyKind
from guesswho.files import write_atomically
from guesswho.game.bots import BOT_DESCRIPTIONS
from guesswho.game.folders import data_folder, make_folder
from guesswho.game.saved_games import VERSION_1_OPPONENTS
from guesswho.rules import Rules
from guesswho.stored import Format, field, require

_ADVICE = "Your choices cannot be saved until you correct the file or delete it."
FORMAT = Format("settings file", None, version=2, max_bytes=1_000_000, advice=_ADVICE)


@dataclass(frozen=True)
class Settings:
    """The user's choices on the home screen: the board, the opponent and the kind of game."""

    board: str = ""  # A path or a built-in board's name. Empty means the classic board.
    opponent: str = "entropy"
    rules: Rules = Rules.OFFICIAL
    vocabulary: VocabularyKind = VocabularyKind.PAIRS
    first_to: int = 1  # The number of games needed to win a match.
    one_deck: bool = False  # Whether both secrets come from one deck, and so differ.
    text_cards: bool = False  # Whether cards show words instead of faces.


def settings_path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    """Return the saved settings, or the defaults if there are none. Damage raises `FileError`."""
    path = settings_path()
    return FORMAT.load(path, _from_data) if os.path.exists(path) else Settings()  # noqa: PTH110


def save_settings(settings: Settings) -> None:
    """Save the settings in the oldest version that can hold them.

    If the existing file is damaged or too new to read, raise `FileError` and leave it as it is.
    """
    load_settings()  # This raises if the file is unreadable, so that it is not overwritten.
    make_folder(data_folder())
    needs_version_2 = settings.opponent not in VERSION_1_OPPONENTS or settings.board in BUILT_IN
    text = json.dumps({"version": 2 if needs_version_2 else 1, **asdict(settings)}, indent=2)
    write_atomically(settings_path(), text + "\n")


def _from_data(data: dict[str, Any]) -> Settings:
    """Build settings from a file's JSON. A missing key takes its default value."""
    chosen = {}
    for name, default in asdict(Settings()).items():
        # JSON holds an enum as a plain string, so check that type, and then convert the value.
        plain = str(default) if isinstance(default, str) else default
        chosen[name] = type(default)(field(data, name, type(plain), plain))
    require(chosen["opponent"] in BOT_DESCRIPTIONS, "its opponent is unknown")
    require(chosen["first_to"] >= 1, "'first_to' is below 1")
    return Settings(**chosen)
