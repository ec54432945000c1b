"""The JSON form of a move, a turn, a match's terms and a round.

Saved games, network messages and the history index all read and write these records through this
module. A record names characters and questions in text, so it can be read without a board.

Every decoder treats its input as untrusted, and raises `ValueError` to say what is wrong with it.
The keys belong to released formats, so they cannot change. The keys `hint`, `hints` and
`people_answer` are optional, and are written only when they differ from their defaults. They do not
affect how a game replays, and earlier releases ignore them, so they need no new version.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.state import GameState, MatchRound, PlayedTurn, Setup
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, Move
from guesswho.stored import field, require


class MoveRecord(NamedTuple):
    """A move as text. Its JSON is `{"ask": "hat or beard"}` or `{"guess": "Bill"}`."""

    is_guess: bool
    text: str  # The character's name, or the question in the formal grammar.

    @classmethod
    def of(cls, board: Board, move: Move) -> MoveRecord:
        if isinstance(move, Guess):
            return cls(True, board.names[move.character])
        return cls(False, str(move.question))

    @classmethod
    def from_data(cls, data: object) -> MoveRecord:
        is_guess = isinstance(data, dict) and "guess" in data
        return cls(is_guess, field(data, "guess" if is_guess else "ask", str))

    def to_data(self) -> dict[str, Any]:
        return {"guess" if self.is_guess else "ask": self.text}

    def to_move(self, board: Board, candidates: CharacterSet, max_letters: int) -> Move:
        """Parse the text into a move for a player who has these candidates left.

        A question longer than `max_letters` is refused, and typos are not corrected. Whether the
        rules allow the move is left to the caller.
        """
        if self.is_guess:
            return Guess(board.character(self.text))
        question = parse_question(board, self.text, max_letters, exactly=True)
        return Split.of(board, question, candidates)


class TurnRecord(NamedTuple):
    """A move and its answer. Its JSON is `{"player": "you", "ask": "hat", "answer": true}`."""

    move: MoveRecord
    answer: bool
    player: str | None = None  # Saved games name the mover, and network messages do not.
    is_hint: bool = False  # Whether a hint suggested the move.

    @classmethod
    def of(
        cls, board: Board, turn: PlayedTurn, player: str | None = None, is_hint: bool = False
    ) -> TurnRecord:
        return cls(MoveRecord.of(board, turn.move), turn.answer, player, is_hint)

    @classmethod
    def from_data(cls, data: object, *, has_player: bool) -> TurnRecord:
        player = field(data, "player", str) if has_player else None
        move, answer = MoveRecord.from_data(data), field(data, "answer", bool)
        return cls(move, answer, player, field(data, "hint", bool, False))

    def to_data(self) -> dict[str, Any]:
        mover = {} if self.player is None else {"player": self.player}
        hint = {"hint": True} if self.is_hint else {}
        return {**mover, **self.move.to_data(), "answer": self.answer, **hint}

    def replay(self, game: GameState, max_letters: int) -> GameState:
        """Return the game after this turn, checking the mover, the move and the recorded answer."""
        setup, mover = game.setup, game.to_move
        require(self.player in (None, setup.role(mover)), "it is out of turn")
        move = self.move.to_move(setup.board, game.candidates(mover), max_letters)
        game = game.after(move, self.is_hint)
        require(self.answer == game.turns[-1].answer, "its answer does not fit the secret")
        return game


class TermsRecord(NamedTuple):
    """The match settings that saved games and network messages both write as the same JSON.

    They include the rules, the kind of question allowed and the number of wins needed. The board,
    the players and simple mode are left out, since each format writes those in its own way.
    """

    rules: Rules
    vocabulary_kind: VocabularyKind
    one_deck: bool
    first_to: int
    allows_hints: bool
    people_answer: bool

    @classmethod
    def of(cls, setup: Setup) -> TermsRecord:
        return cls(*(getattr(setup, name) for name in cls._fields))

    @classmethod
    def from_data(cls, data: object) -> TermsRecord:
        return cls(
            Rules(field(data, "rules", str)),
            VocabularyKind(field(data, "vocabulary", str)),
            field(data, "one_deck", bool),
            field(data, "first_to", int),
            field(data, "hints", bool, True),
            field(data, "people_answer", bool, False),
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "rules": self.rules.value,
            "vocabulary": self.vocabulary_kind.value,
            "one_deck": self.one_deck,
            "first_to": self.first_to,
            **({} if self.allows_hints else {"hints": False}),
            **({"people_answer": True} if self.people_answer else {}),
        }


def round_to_data(round: MatchRound, seat_names: Sequence[str]) -> dict[str, Any]:
    """Return the JSON for a game's number within its match, and each named seat's wins so far."""
    return {"round": round.number, "score": dict(zip(seat_names, round.score, strict=True))}


def round_from_data(data: object, seat_names: Sequence[str], first_to: int) -> MatchRound:
    """Read a game's number and the match score, checking that nobody has `first_to` wins yet."""
    score = field(data, "score", dict)
    one, two = field(score, seat_names[0], int), field(score, seat_names[1], int)
    number = field(data, "round", int)
    is_possible = number >= 1 and 0 <= one < first_to and 0 <= two < first_to
    require(is_possible, "its round and score do not fit its match")
    return MatchRound(number, (one, two))
