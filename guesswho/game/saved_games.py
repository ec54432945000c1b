"""A game as a readable JSON file that holds its own board."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from guesswho.board.board import Board
from guesswho.board.question import Question, Split
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.game.folders import games_folder, make_folder
from guesswho.game.state import (
    HUMAN,
    GameState,
    Hosting,
    Player,
    Round,
    Seat,
    Setup,
    Turn,
    checked_name,
    you_against,
)
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess
from guesswho.stored import Format, field, require
from guesswho.text import CONTROL_CHARACTER

FORMAT = Format("saved game", "guesswho game", version=2, most_bytes=200_000_000)
VERSION_1_OPPONENTS = ("random", "entropy", "gambler", "optimal")


def new_game_path() -> Path:
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.json"


def save_game(game: GameState, path: Path, replacing: GameState | None = None) -> Path:
    """Save a game, and say where it went.

    `replacing` is the game last read from `path` or written to it. If the file holds something
    else by now, another terminal has played on in it: that file stays, and we take a new one.
    """
    if replacing and not _still_holds(path, replacing):
        path = new_game_path()
    make_folder(path.parent)
    write_atomically(path, _written(game))
    return path


def load_game(path: Path) -> GameState:
    return FORMAT.load(path, partial(_from_data, path=path))


def players_from(data: dict[str, Any]) -> tuple[Player, Player]:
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


def stored_question(board: Board, text: str) -> Question:
    return parse_question(board, text, most_letters=FORMAT.most_bytes, exactly=True)


def _still_holds(path: Path, game: GameState) -> bool:
    try:
        # Comparing bytes is quick, but the file may be laid out by another hand.
        return path.read_bytes() == _written(game).encode() or load_game(path) == game
    except (OSError, FileError):
        return not os.path.exists(path)  # noqa: PTH110


def _written(game: GameState) -> str:
    return _laid_out(_to_data(game)) + "\n"


def _to_data(game: GameState) -> dict[str, Any]:
    setup, names = game.setup, game.setup.board.names

    def written(turn: Turn) -> dict[str, object]:
        seat, move, answer, _ = turn
        if isinstance(move, Split):
            return {"player": setup.role(seat), "ask": str(move.question), "answer": answer}
        return {"player": setup.role(seat), "guess": names[move.character], "answer": answer}

    novelties = _version_2_keys(game)
    is_new = novelties or setup.opponent not in VERSION_1_OPPONENTS
    return {
        "format": FORMAT.tag,
        "version": 2 if is_new else setup.board.version,
        "opponent": setup.opponent,
        **novelties,
        "rules": setup.rules,
        "vocabulary": setup.vocabulary_kind,
        "one_deck": setup.one_deck,
        "first_to": setup.first_to,
        "seed": setup.seed,
        "round": game.round.number,
        "score": {setup.role(seat): game.round.score[seat] for seat in Seat},
        "secrets": {setup.role(seat): names[game.cards[seat]] for seat in Seat},
        "moves": list(map(written, game.turns)),
        "board": _board_laid_out(setup.board),
    }


def _version_2_keys(game: GameState) -> dict[str, object]:
    """Each is written only if the game uses it."""
    setup = game.setup
    keys = {
        "players": not setup.has_bot and [player.name for player in setup.players],
        "remote_seat": next((seat.value + 1 for seat in Seat if setup.players[seat].is_remote), 0),
        "hosting": setup.hosting and setup.hosting._asdict(),
        "simple": setup.simple,
        "choosing": [setup.role(seat) for seat in Seat if seat in game.choosing],
    }
    return {key: value for key, value in keys.items() if value}


def _from_data(data: dict[str, Any], path: Path) -> GameState:
    setup = Setup(
        board := board_from_data(data.get("board"), path),
        players_from(data),
        Rules(field(data, "rules", str)),
        VocabularyKind(field(data, "vocabulary", str)),
        field(data, "one_deck", bool),
        field(data, "first_to", int),
        field(data, "seed", int),
        field(data, "simple", bool, False),
        _hosting_from(data["hosting"]) if "hosting" in data else None,
    )
    require(not setup.hosting or setup.players[Seat.TWO].is_remote, "it is hosted for nobody")
    score, secrets = field(data, "score", dict), field(data, "secrets", dict)
    one, two = (field(score, setup.role(seat), int) for seat in Seat)
    round = Round(field(data, "round", int), (one, two))
    require(
        round.number >= 1 and 0 <= min(round.score) <= max(round.score) < setup.first_to,
        "its round and score do not fit its match",
    )
    cards = {seat: board.character(field(secrets, setup.role(seat), str)) for seat in Seat}
    roles = field(data, "choosing", list, [])
    choosing = frozenset(seat for seat in Seat if setup.role(seat) in roles)
    is_people = not any(setup.players[seat].is_bot for seat in choosing)
    require(is_people and len(choosing) == len(roles), "'choosing' is not a list of its players")
    game = replace(GameState.deal(setup, round, cards), choosing=choosing)
    for number, written in enumerate(field(data, "moves", list), start=1):
        try:
            game = _replayed(game, written)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return game


def _hosting_from(data: object) -> Hosting:
    return Hosting(field(data, "address", str), field(data, "port", int), field(data, "code", str))


def _replayed(game: GameState, written: object) -> GameState:
    board = game.setup.board
    require(field(written, "player", str) == game.setup.role(game.to_move), "it is out of turn")
    if isinstance(written, dict) and "guess" in written:
        game = game.after(Guess(board.character(field(written, "guess", str))))
    else:
        question = stored_question(board, field(written, "ask", str))
        game = game.after(Split.of(board, question, game.suspects(game.to_move)))
    is_true = field(written, "answer", bool) == game.turns[-1].answer
    require(is_true, "its answer does not fit the secret")
    return game


class _LaidOut(str):
    """JSON already."""


@lru_cache(maxsize=1)
def _board_laid_out(board: Board) -> _LaidOut:
    """It is most of the file, and the same after every move."""
    return _LaidOut(_laid_out(board_to_data(board), "  "))


def _laid_out(data: object, indent: str = "") -> str:
    """JSON with a line for each move and each trait, which `indent=` would spread over pages."""
    if isinstance(data, _LaidOut):
        return data
    inner = f"{indent}  "
    if isinstance(data, Mapping) and "version" in data and len(data) > 2:  # not two players
        lines = [f'{inner}"{key}": {_laid_out(value, inner)}' for key, value in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        return "[\n" + ",\n".join(inner + _laid_out(each) for each in data) + f"\n{indent}]"
    return json.dumps(data, ensure_ascii=False)
