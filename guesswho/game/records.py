"""A game as a readable JSON file that holds its own board."""

import json
import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from guesswho.board.embedded import board_from_data, board_to_data
from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Level
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.game.bots import Player
from guesswho.game.folders import games_folder, make_folder
from guesswho.game.state import Game, Round, Terms, Turn
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess

FORMAT = "guesswho game"
VERSION = 1
MOST_BYTES = 200_000_000

_Kind = TypeVar("_Kind")


def new_game_path() -> Path:
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.json"


def save_game(game: Game, path: Path) -> None:
    make_folder(path.parent)
    write_atomically(path, _laid_out(_to_data(game)) + "\n")


def load_game(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise FileError(path, f"is too large: a saved game has at most {MOST_BYTES:,} bytes.")
        data = json.loads(content)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        raise FileError(path, f"is damaged, or no saved game: {error.msg}.", error.lineno) from None
    except FileError:
        raise
    except (ValueError, RecursionError):
        raise FileError(path, "is damaged, or no saved game: it is not JSON text.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(path, "is not a saved game.")
    if type(version := data.get("version")) is int and version > VERSION:
        problem = f"is a version {version} game, and this guesswho reads {VERSION}"
        raise FileError(path, f"{problem}. Upgrade to a newer guesswho to open it.")
    try:
        return _from_data(data, path)
    except FileError:
        raise
    except ValueError as error:
        raise FileError(path, f"is damaged: {error}") from error


def saved_games() -> list[Path]:
    """The most recently played first."""
    try:
        paths = list(games_folder().glob("*.json"))
        return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)
    except OSError as error:
        raise FileError(games_folder(), f"cannot be read: {error.strerror}.") from error


def game_to_resume() -> tuple[Game, Path]:
    """The latest game that was left unfinished, or that ended in the middle of a match."""
    for place, path in enumerate(saved_games()):
        game = load_game(path)
        if not game.winner or (place == 0 and not game.ends_match):
            return game, path
    raise GuessWhoError(f"There is no unfinished game in {games_folder()}.")


def _to_data(game: Game) -> dict[str, Any]:
    terms, names = game.terms, game.terms.board.names

    def written(turn: Turn) -> dict[str, object]:
        seat, move, answer, _ = turn
        if isinstance(move, Split):
            return {"player": seat, "ask": str(move.question), "answer": answer}
        return {"player": seat, "guess": names[move.character], "answer": answer}

    return {
        "format": FORMAT,
        "version": VERSION,
        "opponent": terms.opponent,
        "rules": terms.rules,
        "vocabulary": terms.level,
        "one_deck": terms.one_deck,
        "first_to": terms.first_to,
        "seed": terms.seed,
        "round": game.round.number,
        "score": {"you": game.round.yours, "computer": game.round.computers},
        "secrets": {"you": names[game.your_card], "computer": names[game.computers_card]},
        "moves": list(map(written, game.turns)),
        "board": board_to_data(terms.board),
    }


def _from_data(data: dict[str, Any], path: Path) -> Game:
    if _field(data, "version", int) != VERSION:
        raise ValueError(f"there is no version {data['version']}.")
    board = board_from_data(data.get("board"), path)
    terms = Terms(
        board,
        Player(_field(data, "opponent", str)),
        Rules(_field(data, "rules", str)),
        Level(_field(data, "vocabulary", str)),
        _field(data, "one_deck", bool),
        _field(data, "first_to", int),
        _field(data, "seed", int),
    )
    score, secrets = _field(data, "score", dict), _field(data, "secrets", dict)
    round = Round(
        _field(data, "round", int), _field(score, "you", int), _field(score, "computer", int)
    )
    yours, computers = (board.character(_field(secrets, seat, str)) for seat in ("you", "computer"))
    if terms.one_deck and yours == computers:
        raise ValueError("with one deck, the two secrets must differ.")
    if round.number < 1 or not 0 <= min(round[1:]) <= max(round[1:]) < terms.first_to:
        raise ValueError("its round and score do not fit its match.")
    game = Game(terms, round, yours, computers)
    for number, written in enumerate(_field(data, "moves", list), start=1):
        try:
            game = _replayed(game, written)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return game


def _replayed(game: Game, written: object) -> Game:
    board = game.terms.board
    if _field(written, "player", str) != game.to_move:
        raise ValueError("it is out of turn.")
    if isinstance(written, dict) and "guess" in written:
        game = game.after(Guess(board.character(_field(written, "guess", str))))
    else:
        question = parse(board, _field(written, "ask", str), most_letters=MOST_BYTES)
        game = game.after(Split.of(board, question, game.suspects(game.to_move)))
    if _field(written, "answer", bool) != game.turns[-1].answer:
        raise ValueError("its answer does not fit the secret.")
    return game


def _field(data: object, key: str, kind: type[_Kind]) -> _Kind:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise ValueError(f"{key!r} is missing, or is of the wrong kind.")
    return value


def _laid_out(data: object, indent: str = "") -> str:
    """JSON with a line for each move and each trait, which `indent=` would spread over pages."""
    inner = f"{indent}  "
    if isinstance(data, Mapping) and "version" in data:
        lines = [f'{inner}"{key}": {_laid_out(value, inner)}' for key, value in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        return "[\n" + ",\n".join(inner + _laid_out(each) for each in data) + f"\n{indent}]"
    return json.dumps(data, ensure_ascii=False)
