"""A game as a readable JSON file that holds its own board."""

import json
import os
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from guesswho.board.embedded import board_from_data, board_to_data
from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Level
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.game.folders import games_folder, make_folder
from guesswho.game.state import Game, Round, Seat, Setup, Turn, you_against
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess
from guesswho.stored import Format, field, require
from guesswho.text import CONTROL_CHARACTER

FORMAT = Format("saved game", "guesswho game", version=2, most_bytes=200_000_000)
_VERSION_1_OPPONENTS = ("random", "entropy", "gambler", "optimal")


def new_game_path() -> Path:
    return games_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}.json"


def save_game(game: Game, path: Path) -> None:
    make_folder(path.parent)
    write_atomically(path, _laid_out(_to_data(game)) + "\n")


def load_game(path: Path) -> Game:
    return FORMAT.load(path, partial(_from_data, path=path))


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
    setup, names = game.setup, game.setup.board.names
    opponent = setup.players[Seat.TWO].name

    def written(turn: Turn) -> dict[str, object]:
        seat, move, answer, _ = turn
        if isinstance(move, Split):
            return {"player": setup.role(seat), "ask": str(move.question), "answer": answer}
        return {"player": setup.role(seat), "guess": names[move.character], "answer": answer}

    return {
        "format": FORMAT.tag,
        "version": setup.board.version if opponent in _VERSION_1_OPPONENTS else 2,
        "opponent": opponent,
        "rules": setup.rules,
        "vocabulary": setup.level,
        "one_deck": setup.one_deck,
        "first_to": setup.first_to,
        "seed": setup.seed,
        "round": game.round.number,
        "score": {setup.role(seat): game.round.score[seat] for seat in Seat},
        "secrets": {setup.role(seat): names[game.cards[seat]] for seat in Seat},
        "moves": list(map(written, game.turns)),
        "board": board_to_data(setup.board),
    }


def _from_data(data: dict[str, Any], path: Path) -> Game:
    board, opponent = board_from_data(data.get("board"), path), field(data, "opponent", str)
    require(opponent and not CONTROL_CHARACTER.search(opponent), "its opponent has no fit name")
    require(data["version"] > 1 or opponent in _VERSION_1_OPPONENTS, "its opponent is unknown")
    setup = Setup(
        board,
        you_against(opponent),
        Rules(field(data, "rules", str)),
        Level(field(data, "vocabulary", str)),
        field(data, "one_deck", bool),
        field(data, "first_to", int),
        field(data, "seed", int),
    )
    score, secrets = field(data, "score", dict), field(data, "secrets", dict)
    one, two = (field(score, setup.role(seat), int) for seat in Seat)
    round = Round(field(data, "round", int), (one, two))
    require(
        round.number >= 1 and 0 <= min(round.score) <= max(round.score) < setup.first_to,
        "its round and score do not fit its match",
    )
    cards = {seat: board.character(field(secrets, setup.role(seat), str)) for seat in Seat}
    game = Game.deal(setup, round, cards)
    for number, written in enumerate(field(data, "moves", list), start=1):
        try:
            game = _replayed(game, written)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from error
    return game


def _replayed(game: Game, written: object) -> Game:
    board = game.setup.board
    require(field(written, "player", str) == game.setup.role(game.to_move), "it is out of turn")
    if isinstance(written, dict) and "guess" in written:
        game = game.after(Guess(board.character(field(written, "guess", str))))
    else:
        question = parse(board, field(written, "ask", str), most_letters=FORMAT.most_bytes)
        game = game.after(Split.of(board, question, game.suspects(game.to_move)))
    is_true = field(written, "answer", bool) == game.turns[-1].answer
    require(is_true, "its answer does not fit the secret")
    return game


def _laid_out(data: object, indent: str = "") -> str:
    """JSON with a line for each move and each trait, which `indent=` would spread over pages."""
    inner = f"{indent}  "
    if isinstance(data, Mapping) and "version" in data:
        lines = [f'{inner}"{key}": {_laid_out(value, inner)}' for key, value in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and data and isinstance(data[0], Mapping):
        return "[\n" + ",\n".join(inner + _laid_out(each) for each in data) + f"\n{indent}]"
    return json.dumps(data, ensure_ascii=False)
