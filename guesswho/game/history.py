"""The games that are stored: which to resume or review, and how each of them went."""

import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from guesswho.errors import FileError, GuessWhoError
from guesswho.game.folders import games_folder
from guesswho.game.records import load_game
from guesswho.game.state import Game, Seat

Warn: TypeAlias = Callable[[str], None]


def latest_game(warn: Warn) -> Game:
    for game, _ in _games(warn):
        return game
    raise GuessWhoError(f"There is no saved game in {games_folder()}. Play one first.")


def game_to_resume(warn: Warn = lambda _: None, hosted: bool | None = False) -> tuple[Game, Path]:
    """The latest game that was left unfinished, or that ended in the middle of a match."""
    is_latest = True
    for game, path in _games(warn):
        if game.setup.players[Seat.ONE].is_remote or hosted not in (None, bool(game.setup.hosting)):
            continue
        if not game.winner or (is_latest and not game.ends_match):
            return game, path
        is_latest = False
    kind = "hosted game" if hosted else "game"
    raise GuessWhoError(f"There is no unfinished {kind} in {games_folder()}.")


def _games(warn: Warn) -> Iterator[tuple[Game, Path]]:
    def played(path: Path) -> float:
        return path.stat().st_mtime_ns if os.path.exists(path) else math.inf  # noqa: PTH110

    for path in sorted(games_folder().glob("*.json"), key=played, reverse=True):
        try:
            yield load_game(path), path
        except FileError as error:
            warn(f"{error} It is passed over.")
