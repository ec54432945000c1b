"""Saving and loading games, as readable JSON files.

Each file contains its own board, so it opens even if the board's file has changed. Loading replays
every move by the rules. A game is written in the oldest version of the format that can hold it.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from guesswho.board.board import Board
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.game.folders import games_folder, make_folder, make_private
from guesswho.game.records import TermsRecord, TurnRecord, round_from_data, round_to_data
from guesswho.game.state import (
    HUMAN,
    GameState,
    Hosting,
    Player,
    Seat,
    Setup,
    checked_name,
    you_against,
)
from guesswho.stored import Format, field, require
from guesswho.text import CONTROL_CHARACTER

FORMAT = Format("saved game", "guesswho game", version=3, max_bytes=200_000_000)
MAX_QUESTION_LETTERS = FORMAT.max_bytes  # Any question that was saved must load again.
VERSION_1_OPPONENTS = ("random", "entropy", "gambler", "optimal")


def new_game_path() -> Path:
    """Return a path for a new saved game, named after the current time and a random suffix."""
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.json"


def save_game(game: GameState, path: Path, replacing: GameState | None = None) -> Path:
    """Save a game, and return the path that it was written to.

    `replacing` is the game that was last read from `path` or written to it. If the file holds
    anything else, another terminal has continued that game. The file is then kept, and a new path
    is used. Only the owner may read the file, since it holds both secrets and any join code.
    """
    if replacing and not _still_holds(path, replacing):
        path = new_game_path()
    make_folder(path.parent)
    make_private(games_folder())  # This also covers the files that earlier releases saved there.
    write_atomically(path, _file_text(game), is_private=True)
    return path


def load_game(path: Path) -> GameState:
    """Read a saved game and replay its moves. Raise `FileError` if it is unreadable or damaged."""
    return FORMAT.load(path, partial(_from_data, path=path))


def players_from(data: dict[str, Any]) -> tuple[Player, Player]:
    """Read the two players from a saved game's JSON. Raise `ValueError` if they are invalid."""
    opponent = field(data, "opponent", str)
    require(opponent and not CONTROL_CHARACTER.search(opponent), "its opponent has no fit name")
    require(data["version"] > 1 or opponent in VERSION_1_OPPONENTS, "its opponent is unknown")
    if opponent != HUMAN:
        return you_against(opponent)
    names, remote = field(data, "players", list), field(data, "remote_seat", int, 0)
    require([type(name) for name in names] == [str, str], "it needs two players' names")
    require(remote in (0, 1, 2), "'remote_seat' is neither 1 nor 2")
    one, two = map(checked_name, names)
    return Player(one, is_remote=remote == 1), Player(two, is_remote=remote == 2)


def _still_holds(path: Path, game: GameState) -> bool:
    """Return whether a saved game's file is safe to overwrite: it contains `game`, or is gone."""
    try:
        # Comparing bytes is quick, but someone may have reformatted the same game.
        return path.read_bytes() == _file_text(game).encode() or load_game(path) == game
    except (OSError, FileError):
        return not os.path.exists(path)  # noqa: PTH110


def _file_text(game: GameState) -> str:
    """Return the full text of the game's saved file."""
    return _format_json(_to_data(game)) + "\n"


def _to_data(game: GameState) -> dict[str, Any]:
    """Return a game as JSON-ready data, in the oldest version of the format that can hold it."""
    setup, board = game.setup, game.setup.board
    roles = [setup.role(seat) for seat in Seat]
    version_2_keys = _version_2_keys(game)
    needs_version_2 = version_2_keys or setup.opponent not in VERSION_1_OPPONENTS
    return {
        "format": FORMAT.tag,
        "version": max(board.version, 2 if needs_version_2 else 1),
        "opponent": setup.opponent,
        **version_2_keys,
        **TermsRecord.of(setup).to_data(),
        "seed": setup.seed,
        **round_to_data(game.round, roles),
        "secrets": {roles[seat]: board.names[game.cards[seat]] for seat in Seat},
        "moves": [
            TurnRecord.of(board, turn, roles[turn.seat], index in game.hinted).to_data()
            for index, turn in enumerate(game.turns)
        ],
        "board": _formatted_board(board),
    }


def _version_2_keys(game: GameState) -> dict[str, object]:
    """Return the entries that version 2 of the saved format added, if this game uses them."""
    setup = game.setup
    remote_seat = next((seat for seat in Seat if setup.players[seat].is_remote), None)
    keys = {
        "players": None if setup.has_bot else [player.name for player in setup.players],
        "remote_seat": None if remote_seat is None else remote_seat.value + 1,
        "hosting": _hosting_to_data(setup.hosting) if setup.hosting else None,
        "simple": setup.simple,
        "choosing": [setup.role(seat) for seat in Seat if seat in game.choosing],
    }
    return {key: value for key, value in keys.items() if value}


def _from_data(data: dict[str, Any], path: Path) -> GameState:
    """Rebuild a game from a saved file's JSON, by dealing its cards and replaying its moves."""
    setup = _setup_from(data, path)
    roles = [setup.role(seat) for seat in Seat]
    round = round_from_data(data, roles, setup.first_to)
    secrets = field(data, "secrets", dict)
    cards = {seat: setup.board.character(field(secrets, roles[seat], str)) for seat in Seat}
    game = replace(GameState.deal(setup, round, cards), choosing=_seats_choosing(data, setup))
    for number, turn in enumerate(field(data, "moves", list), start=1):
        try:
            game = TurnRecord.from_data(turn, has_player=True).replay(game, MAX_QUESTION_LETTERS)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return game


def _setup_from(data: dict[str, Any], path: Path) -> Setup:
    setup = Setup(
        board_from_data(data.get("board"), path),
        players_from(data),
        **TermsRecord.from_data(data)._asdict(),
        seed=field(data, "seed", int),
        simple=field(data, "simple", bool, False),
        hosting=_hosting_from(data["hosting"]) if "hosting" in data else None,
    )
    require(not setup.hosting or setup.players[Seat.TWO].is_remote, "it is hosted for nobody")
    return setup


def _seats_choosing(data: dict[str, Any], setup: Setup) -> frozenset[Seat]:
    """Read from a saved game which players have yet to choose their secret card."""
    roles = field(data, "choosing", list, [])
    seats = frozenset(seat for seat in Seat if setup.role(seat) in roles)
    are_people = not any(setup.players[seat].is_bot for seat in seats)
    require(are_people and len(seats) == len(roles), "'choosing' is not a list of its players")
    return seats


def _hosting_to_data(hosting: Hosting) -> dict[str, object]:
    """Return a hosted game's address, port and join code as JSON data for its saved file.

    `browser` is added if the guest plays in a web browser. Earlier releases ignore that key, and
    invite the guest to join from a terminal.
    """
    data = {"address": hosting.address, "port": hosting.port, "code": hosting.code}
    return {**data, "browser": True} if hosting.in_browser else data


def _hosting_from(data: object) -> Hosting:
    address, port = field(data, "address", str), field(data, "port", int)
    return Hosting(address, port, field(data, "code", str), field(data, "browser", bool, False))


class _FormattedJson(str):
    """A string that is already formatted JSON, and so is copied to the output without quoting."""


@lru_cache(maxsize=1)
def _formatted_board(board: Board) -> _FormattedJson:
    """Return a board as formatted JSON. It is cached, since every save of a game repeats it."""
    return _FormattedJson(_format_json(board_to_data(board), "  "))


def _format_json(data: object, indent: str = "") -> str:
    """Format data as JSON, with one line for each move and each trait.

    `json.dumps(indent=...)` would give every value its own line, and spread a game over many pages.
    """
    if isinstance(data, _FormattedJson):
        return data
    inner = f"{indent}  "
    # The game and its board have a version. A score has two keys, and a player may be "version".
    if isinstance(data, Mapping) and "version" in data and len(data) > 2:
        lines = [f'{inner}"{key}": {_format_json(value, inner)}' for key, value in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        return "[\n" + ",\n".join(inner + _format_json(each) for each in data) + f"\n{indent}]"
    return json.dumps(data, ensure_ascii=False)
