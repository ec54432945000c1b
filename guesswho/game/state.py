"""A duel between a person and the computer. A game is its set-up and its moves, and no more."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.questions.question import Question, Split, TraitTest
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import Character, CharacterSet, holds, only
from guesswho.errors import IllegalMoveError
from guesswho.game.bots import Player, View
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.sides import Side, less_their_own_card


def move_asking(board: Board, question: Question, suspects: CharacterSet) -> Move:
    """The move that asking this would be. A bare name is a guess."""
    if isinstance(question, TraitTest) and (question.trait, question.relation) == (NAME, "="):
        return Guess(board.character(str(question.value)))
    return Split.of(board, question, suspects)


class Seat(StrEnum):
    YOU = "you"
    COMPUTER = "computer"

    @property
    def other(self) -> Seat:
        return Seat.COMPUTER if self is Seat.YOU else Seat.YOU


@dataclass(frozen=True)
class Terms:
    """What is agreed before a match, and holds for each of its games."""

    board: Board
    opponent: Player = Player.ENTROPY
    rules: Rules = Rules.OFFICIAL
    level: Level = Level.PAIRS
    one_deck: bool = False
    first_to: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.board.names) < (needed := 3 if self.one_deck else 2):
            kind = "A duel with one deck" if self.one_deck else "A duel"
            raise IllegalMoveError(f"{kind} needs a board of at least {needed} characters.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.board, self.level)

    def random(self, *occasion: object) -> Random:
        """A generator for one occasion, so that undo and resume replay the same luck."""
        return Random(" ".join(map(str, (self.seed, *occasion))))


class Round(NamedTuple):
    """Where a game stands in its match. The seats take turns to start."""

    number: int = 1
    yours: int = 0  # games won before this one
    computers: int = 0

    @property
    def starter(self) -> Seat:
        return Seat.YOU if self.number % 2 else Seat.COMPUTER


class Turn(NamedTuple):
    seat: Seat
    move: Move
    answer: bool
    left: CharacterSet  # whom the mover still suspects afterwards


@dataclass(frozen=True)
class Game:
    terms: Terms
    round: Round
    your_card: Character
    computers_card: Character
    turns: tuple[Turn, ...] = ()

    @classmethod
    def deal(cls, terms: Terms, round: Round, your_card: Character | None = None) -> Game:
        cards = range(len(terms.board.names))
        if your_card is None:
            your_card = terms.random(round.number, Seat.YOU).choice(cards)
        deck = [card for card in cards if not (terms.one_deck and card == your_card)]
        return cls(terms, round, your_card, terms.random(round.number, Seat.COMPUTER).choice(deck))

    def card(self, seat: Seat) -> Character:
        return self.your_card if seat is Seat.YOU else self.computers_card

    @property
    def to_move(self) -> Seat:
        return self.turns[-1].seat.other if self.turns else self.round.starter

    def suspects(self, seat: Seat) -> CharacterSet:
        """The cards still standing on a player's own board."""
        for turn in reversed(self.turns):
            if turn.seat is seat:
                return turn.left
        return self.terms.board.everyone ^ (only(self.card(seat)) if self.terms.one_deck else 0)

    def seen_suspects(self, seat: Seat) -> CharacterSet:
        """The same as the other player can work them out: from the answers alone."""
        if not self.terms.one_deck:
            return self.suspects(seat)
        board = self.terms.board
        left = board.everyone
        for mover, move, answer, _ in self.turns:
            if mover is seat and isinstance(move, Split):
                left = Split.of(board, move.question, left).side(answer)
            elif mover is seat and isinstance(move, Guess):
                left &= only(move.character) if answer else ~only(move.character)
        return left

    def view(self, seat: Seat) -> View:
        vocabulary, mine, theirs = (
            self.terms.vocabulary,
            self.suspects(seat),
            self.seen_suspects(seat.other),
        )
        if self.terms.one_deck:
            theirs = less_their_own_card(theirs, mine)
        return View(Side(vocabulary, mine), Side(vocabulary, theirs), self.terms.rules)

    @property
    def winner(self) -> Seat | None:
        if not self.turns:
            return None
        seat, move, answer, left = self.turns[-1]
        if isinstance(move, Guess) and (answer or self.terms.rules is Rules.OFFICIAL):
            return seat if answer else seat.other
        return seat if self.terms.rules is Rules.RACE and left.bit_count() == 1 else None

    @property
    def next_round(self) -> Round:
        number, yours, computers = self.round
        winner = self.winner
        return Round(
            number + 1, yours + (winner is Seat.YOU), computers + (winner is Seat.COMPUTER)
        )

    @property
    def ends_match(self) -> bool:
        _, *score = self.next_round
        return max(score) >= self.terms.first_to

    def move_for(self, question: Question) -> Move:
        return move_asking(self.terms.board, question, self.suspects(self.to_move))

    def check(self, move: Move) -> None:
        if self.winner:
            raise IllegalMoveError("The game is over.")
        suspects, vocabulary = self.suspects(self.to_move), self.terms.vocabulary
        if isinstance(move, Split):
            vocabulary.check(move.question)
            if not move.yes or not move.no:
                known = "yes" if move.yes else "no"
                raise IllegalMoveError(f"Every card left says {known} to that. Ask something new.")
        elif not holds(suspects, move.character):
            raise IllegalMoveError(f"{self.terms.board.names[move.character]} is already out.")
        elif self.terms.rules is Rules.RACE and next(vocabulary.offers(suspects), None):
            raise IllegalMoveError("A race has no guesses but between twins. Ask a question.")

    def answer_to(self, move: Move) -> bool:
        secret = self.card(self.to_move.other)
        return holds(move.yes, secret) if isinstance(move, Split) else move.character == secret

    def after(self, move: Move) -> Game:
        self.check(move)
        answer, suspects = self.answer_to(move), self.suspects(self.to_move)
        yes = move.yes if isinstance(move, Split) else only(move.character)
        turn = Turn(self.to_move, move, answer, yes if answer else suspects ^ yes)
        return replace(self, turns=(*self.turns, turn))

    def until(self, turns: int) -> Game:
        return replace(self, turns=self.turns[:turns])

    def undone(self) -> Game:
        """The game as it was before your last move; unchanged if you have made none."""
        yours = [place for place, turn in enumerate(self.turns) if turn.seat is Seat.YOU]
        return self.until(yours[-1]) if yours else self
