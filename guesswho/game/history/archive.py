"""Listing the saved games, latest first, with an index so that thousands are listed quickly.

A listing needs only a summary of each game, which is read from its file without replaying it. The
index is a file that caches those summaries. A cached summary is used only while its game's file is
unchanged. An index that is damaged, edited or of another version is discarded.
"""

import json
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from guesswho.board.board import Board
from guesswho.board.serialisation import board_from_data
from guesswho.board.sets import CharacterSet, singleton
from guesswho.errors import FileError, GuessWhoError
from guesswho.files import write_atomically
from guesswho.game.folders import data_folder, games_folder
from guesswho.game.records import MoveRecord, TermsRecord, TurnRecord, round_from_data
from guesswho.game.saved_games import FORMAT, MAX_QUESTION_LETTERS, load_game, players_from
from guesswho.game.state import HUMAN, GameState, Player
from guesswho.rules import Outcome
from guesswho.solver.duel.moves import Guess
from guesswho.stored import Format, field, require
from guesswho.text import CONTROL_CHARACTER

INDEX = Format("index", "guesswho index", version=1, max_bytes=200_000_000)
YOU = "you"  # This is what the history calls a person who had the keyboard to themselves.

_BOARDS_CACHED = 8
# The latest games are checked by a full replay before they are listed, if their files are small.
_LATEST_REPLAYED = 20
_MAX_BYTES_REPLAYED = 20_000

Warn: TypeAlias = Callable[[str], None]


class GameSummary(NamedTuple):
    """What a list of games shows about one saved game. It never includes the secret cards.

    It holds plain values only, so that the index can store it as a JSON list, in the order of these
    fields. A seat is 0 or 1.
    """

    name: str  # The name of the game's file.
    played: float  # When the file was last written, in seconds since 1970.
    board: str
    rules: str
    opponent: str  # A bot's name, or "human".
    roles: Sequence[str]  # What the file calls each seat.
    local_seats: Sequence[int]  # The seats that were played at this keyboard.
    is_hosted: bool
    starter: int  # The seat that moved first.
    moves: int
    winner: int | None
    ends_match: bool
    losses: Sequence[float] | None = None  # The winning probability lost by each move, if graded.
    proven: bool = False  # Whether those losses are exact, rather than estimates.
    solved: Sequence[int] = ()  # The indices of the bad moves that were put right in practice.

    def person(self, seat: int) -> str:
        """Return the name under which the history counts the results of the player in a seat.

        It is "you" if one person played at this keyboard, and otherwise the player's own name.
        """
        return YOU if len(self.local_seats) == 1 else self.roles[seat]

    def moves_of(self, seat: int) -> range:
        """Return the indices of the moves that this seat made."""
        return range(0 if seat == self.starter else 1, self.moves, 2)

    def total_chance_lost(self, seat: int) -> float | None:
        """Return the total winning probability that a seat's moves lost, or None if not yet
        graded.
        """
        losses = self.losses
        return None if losses is None else sum(losses[move] for move in self.moves_of(seat))


class SummaryReader:
    """Summarises saved games from their JSON, which is far quicker than replaying them.

    A game's board is parsed only when the winner depends on it, as in a race. Most games share a
    few boards, so the latest boards are cached.
    """

    def __init__(self, folder: Path) -> None:
        # Paths are joined as strings, because pathlib is slow over thousands of files.
        self._prefix = os.path.join(folder, "")  # noqa: PTH118
        self._boards: list[_CachedBoard] = []

    def summary(self, name: str, played: float) -> GameSummary:
        """Summarise the saved game with this file name, which was last written at time `played`."""
        return FORMAT.load(self._prefix + name, partial(self._summary, name, played))

    def _summary(self, name: str, played: float, data: dict[str, Any]) -> GameSummary:
        players, terms = players_from(data), TermsRecord.from_data(data)
        roles, moves = _roles(data, players[0]), field(data, "moves", list)
        board_name = field(field(data, "board", dict), "name", str)
        require(not CONTROL_CHARACTER.search(board_name), "its board has no fit name")
        round = round_from_data(data, roles, terms.first_to)
        starter = round.starter.value
        rules, winner = terms.rules, None
        if moves:
            mover = (starter + len(moves) - 1) % 2
            last = TurnRecord.from_data(moves[-1], has_player=True)
            require(last.player == roles[mover], "its last move is out of turn")
            # Counting the candidates parses the board, so skip it where the count cannot matter.
            left = 0
            if rules.last_card_wins:
                left = self._last_movers_candidates(data, terms, roles[mover], name).bit_count()
            if last.move.is_guess:
                outcome = rules.after_guess(last.answer, left)
            else:
                outcome = rules.after_question(left)
            if outcome is not Outcome.PLAY_ON:
                winner = mover if outcome is Outcome.WIN else 1 - mover
        return GameSummary(
            name,
            played,
            board_name,
            rules.value,
            players[1].name if players[1].is_bot else HUMAN,
            roles,
            [seat for seat, each in enumerate(players) if not (each.is_bot or each.is_remote)],
            "hosting" in data,
            starter,
            len(moves),
            winner,
            winner is not None and round.score[winner] + 1 >= terms.first_to,
        )

    def _last_movers_candidates(
        self, data: dict[str, Any], terms: TermsRecord, role: str, name: str
    ) -> CharacterSet:
        """Return the cards still possible for the player who made the last move of a saved game.

        `data` is the game's JSON, `role` is that player's name in it, and `name` is the file's
        name.
        """
        cached = self._board(data["board"], name)
        candidates = cached.board.everyone
        if terms.one_deck:
            own_card = cached.board.character(field(field(data, "secrets", dict), role, str))
            candidates ^= singleton(own_card)
        for turn in data["moves"][::-2]:
            record = TurnRecord.from_data(turn, has_player=False)
            yes = cached.saying_yes(record.move)
            candidates &= yes if record.answer else ~yes
        return candidates

    def _board(self, data: object, name: str) -> "_CachedBoard":
        """Build a board from the JSON in a saved game, or reuse a recent one with the same JSON.

        `name` is the saved game's file name, which is used only in error messages.
        """
        cached = next((each for each in self._boards if each.data == data), None)
        if not cached:
            cached = _CachedBoard(data, board_from_data(data, self._prefix + name))
            self._boards = [cached, *self._boards[: _BOARDS_CACHED - 1]]
        return cached


class _CachedBoard:
    """A parsed board, the JSON that it came from, and a cache of who answers yes to each move."""

    def __init__(self, data: object, board: Board) -> None:
        self.data, self.board = data, board
        self.saying_yes = lru_cache(None)(self._saying_yes)

    def _saying_yes(self, record: MoveRecord) -> CharacterSet:
        move = record.to_move(self.board, self.board.everyone, MAX_QUESTION_LETTERS)
        return singleton(move.character) if isinstance(move, Guess) else move.yes


def _roles(data: dict[str, Any], first: Player) -> list[str]:
    """Return the names of a saved game's two players, starting with the name of `first`.

    They are read from the game's "score" object, which maps each name to a number of wins.
    """
    roles = sorted(field(data, "score", dict), key=lambda role: role != first.name)
    is_valid = len(roles) == 2 and roles[0] == first.name and not CONTROL_CHARACTER.search(roles[1])
    require(is_valid, "its score is not its players'")
    return roles


def index_path() -> Path:
    """Return the path of the file that caches the summaries of all saved games."""
    return data_folder() / "index.json"


class Archive:
    """The user's saved games, as a collection of summaries with the latest first.

    A game that cannot be read is skipped, and `warn` is called with the reason.
    """

    def __init__(self, warn: Warn = lambda _: None) -> None:
        self.folder, self._warn = games_folder(), warn
        self._files = self._scan()
        self._has_changed = False
        self._summaries: dict[str, GameSummary] = {}
        with suppress(FileError):
            self._summaries = INDEX.load(index_path(), self._current_summaries)

    def __iter__(self) -> Iterator[GameSummary]:
        """Yield each game's summary, latest first, reading a file only if the index lacks it."""
        reader = SummaryReader(self.folder)
        for place, (name, status) in enumerate(list(self._files.items())):
            if name not in self._summaries:
                try:
                    if place < _LATEST_REPLAYED and status.st_size < _MAX_BYTES_REPLAYED:
                        load_game(self.folder / name)
                    self.keep(reader.summary(name, status.st_mtime))
                except FileError as error:
                    self._skip(name, error)
                    continue
            yield self._summaries[name]

    def __len__(self) -> int:
        return len(self._files)

    def __getitem__(self, name: str) -> GameSummary:
        return self._summaries[name]

    def game(self, summary: GameSummary) -> GameState | None:
        """Load the full game for a summary, or warn and return None if replaying it finds
        damage.
        """
        try:
            return load_game(self.folder / summary.name)
        except FileError as error:
            self._skip(summary.name, error)
            return None

    def keep(self, summary: GameSummary) -> None:
        """Store a new or updated summary in memory, for `save_index` to write later."""
        self._summaries[summary.name], self._has_changed = summary, True

    def save_index(self) -> None:
        """Write the game summaries to the index file if any has changed. A failure is ignored."""
        if not self._has_changed:
            return
        self._has_changed = False
        lines = [
            [_stamp(status), *self._summaries[name]]
            for name, status in self._files.items()
            if name in self._summaries
        ]
        games = json.dumps(lines)
        head = {"format": INDEX.tag, "version": INDEX.version, "crc32": crc32(games.encode())}
        with suppress(FileError):  # Without an index, the next listing is only slower.
            text = f'{json.dumps(head)[:-1]}, "games": {games}}}\n'
            write_atomically(index_path(), text, is_private=True)

    def _scan(self) -> dict[str, os.stat_result]:
        """Return the name and status of each JSON file in the games folder, latest first."""
        try:
            entries = [each for each in os.scandir(self.folder) if each.name.endswith(".json")]
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise FileError(self.folder, f"cannot be read: {error.strerror}.") from error
        files = []
        for entry in entries:
            try:
                if stat.S_ISREG((status := entry.stat()).st_mode):
                    files.append((entry.name, status))
                    continue
                problem = "it is not a file."
            except OSError as error:
                is_link = entry.is_symlink()
                problem = "it is a link that leads nowhere." if is_link else f"{error.strerror}."
            self._warn_of_skipping(FileError(entry.path, problem))
        return dict(sorted(files, key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True))

    def _current_summaries(self, data: dict[str, Any]) -> dict[str, GameSummary]:
        """Return the index's summaries whose game files are unchanged, after checking its
        checksum.
        """
        lines = field(data, "games", list)
        require(crc32(json.dumps(lines).encode()) == data.get("crc32"), "it was changed")
        return {
            line[1]: GameSummary._make(line[1:])
            for line in lines
            if line[1] in self._files and line[0] == _stamp(self._files[line[1]])
        }

    def _skip(self, name: str, error: FileError) -> None:
        """Drop an unreadable game from the listing, and warn about it once."""
        if self._files.pop(name, None):
            self._warn_of_skipping(error)

    def _warn_of_skipping(self, error: FileError) -> None:
        """Warn the user that a file is being skipped because of this error."""
        self._warn(f"{printable(str(error))} It is passed over.")


def latest_game(warn: Warn) -> GameState:
    """Return the most recently saved game that can be read, or raise `GuessWhoError`."""
    archive = Archive(warn)
    if game := next(filter(None, map(archive.game, archive)), None):
        return game
    raise GuessWhoError(f"There is no saved game in {archive.folder}. Play one first.")


def game_to_resume(
    warn: Warn = lambda _: None, hosted: bool | None = False
) -> tuple[GameState, Path]:
    """Return the latest saved game that can be continued, and its path.

    That is an unfinished game, or the very latest game if its match is not over. A guest's copy of
    a network game never counts. `hosted` selects hosted games or local ones, and None accepts both.
    """
    archive, is_latest = Archive(warn), True
    try:
        for summary in archive:
            is_guests_copy = 0 not in summary.local_seats
            if is_guests_copy or hosted not in (None, summary.is_hosted):
                continue
            if summary.winner is not None and (summary.ends_match or not is_latest):
                is_latest = False
            elif game := archive.game(summary):
                return game, archive.folder / summary.name
    finally:
        archive.save_index()
    kind = "hosted game" if hosted else "game"
    raise GuessWhoError(f"There is no unfinished {kind} in {archive.folder}.")


def printable(text: str) -> str:
    """Replace control characters with "?", so that text such as a file name is safe to print."""
    return CONTROL_CHARACTER.sub("?", text)


def _stamp(status: os.stat_result) -> list[int]:
    """Return a file's size and timestamps, which show whether it has changed since it was
    indexed.
    """
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
