"""The choices of the home screen, remembered between runs."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from guesswho.board.questions.vocabulary import Level
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.game.bots import Player
from guesswho.game.folders import data_folder, make_folder
from guesswho.rules import Rules

VERSION = 1


@dataclass(frozen=True)
class Settings:
    board: str = ""  # a path; none for the classic
    opponent: Player = Player.ENTROPY
    rules: Rules = Rules.OFFICIAL
    vocabulary: Level = Level.PAIRS
    first_to: int = 1
    one_deck: bool = False
    text_cards: bool = False


def settings_path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    path = settings_path()
    try:
        data = json.loads(path.read_bytes())
        if data["version"] != VERSION:
            raise FileError(path, "is from another version of guesswho, and is left as it is.")
        chosen = {}
        for name, default in asdict(Settings()).items():
            written = data.get(name, default)
            chosen[name] = type(default)(written)
            if chosen[name] != written:
                raise ValueError(name)
        if chosen["first_to"] < 1:
            raise ValueError("first_to")
        return Settings(**chosen)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except FileError:
        raise
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise FileError(path, "is damaged. Mend or delete it to keep your choices.") from None


def save_settings(settings: Settings) -> None:
    load_settings()  # a file that we cannot read is not ours to replace
    make_folder(data_folder())
    text = json.dumps({"version": VERSION, **asdict(settings)}, indent=2)
    write_atomically(settings_path(), text + "\n")
