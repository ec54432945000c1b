"""A duel between two equal seats. A game is its set-up, two cards and its moves, and no more."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from random import Random
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import Question, Split, is_guess, who_says_yes
from guesswho.board.sets import Character, CharacterSet, contains, first_member, singleton
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, Move, question_of
from guesswho.solver.duel.position import Position, Side, less_their_own_card
from guesswho.text import CONTROL_CHARACTER, fold

HUMAN = "human"  # the opponent, when two people play
LONGEST_NAME = 24
_DRAWS = ("you", "computer")  # part of each seat's seed, so they can never change


def move_asking(board: Board, question: Question, suspects: CharacterSet) -> Move:
    """The move that asking this would be."""
    if is_guess(question):
        return Guess(first_member(who_says_yes(board, question)))
    return Split.of(board, question, suspects)


def check_move(move: Move, side: Side, rules: Rules) -> None:
    vocabulary, suspects = side
    if isinstance(move, Split):
        vocabulary.check(move.question)
        if not move.yes or not move.no:
            known = "yes" if move.yes else "no"
            raise IllegalMoveError(f"Every card left says {known} to that. Ask something new.")
    elif not contains(suspects, move.character):
        raise IllegalMoveError(f"{vocabulary.board.names[move.character]} is already out.")
    elif not rules.allows_guess(can_ask=True) and next(vocabulary.offers(suspects), None):
        raise IllegalMoveError("A race has no guesses but between twins. Ask a question.")


class Seat(Enum):
    ONE = 0
    TWO = 1

    def __index__(self) -> int:
        return self.value

    @property
    def other(self) -> Seat:
        return Seat.TWO if self is Seat.ONE else Seat.ONE


class Player(NamedTuple):
    """Who sits in a seat. This is only a label: a game never holds code."""

    name: str
    is_bot: bool = False
    is_remote: bool = False  # a person at another terminal


def checked_name(name: str) -> str:
    """A person's name as typed, sent or stored, if it is fit to show."""
    if not (name := name.strip()) or len(name) > LONGEST_NAME or CONTROL_CHARACTER.search(name):
        raise GuessWhoError(f"A name has 1 to {LONGEST_NAME} letters, and no control characters.")
    return name


class Hosting(NamedTuple):
    """Where a host listens, and the code that lets the guest in."""

    address: str
    port: int
    code: str


def you_against(bot: str) -> tuple[Player, Player]:
    return Player("you"), Player(bot, is_bot=True)


def two_people(one: str, two: str) -> tuple[Player, Player]:
    return Player(checked_name(one)), Player(checked_name(two))


@dataclass(frozen=True)
class Setup:
    """What is agreed before a match, and holds for each of its games."""

    board: Board
    players: tuple[Player, Player] = you_against("entropy")
    rules: Rules = Rules.OFFICIAL
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    one_deck: bool = False
    first_to: int = 1
    seed: int = 0
    simple: bool = False  # no numbers are shown, and people flip their own cards down
    hosting: Hosting | None = None  # kept by the host alone

    def __post_init__(self) -> None:
        if len(self.board.names) < (needed := 3 if self.one_deck else 2):
            kind = "A duel with one deck" if self.one_deck else "A duel"
            raise IllegalMoveError(f"{kind} needs a board of at least {needed} characters.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.board, self.vocabulary_kind)

    @property
    def has_bot(self) -> bool:
        return any(player.is_bot for player in self.players)

    @property
    def opponent(self) -> str:
        return self.players[Seat.TWO].name if self.has_bot else HUMAN

    @property
    def local_seats(self) -> tuple[Seat, ...]:
        """Those played at this keyboard."""
        seated = zip(Seat, self.players, strict=True)
        return tuple(seat for seat, player in seated if not (player.is_bot or player.is_remote))

    def role(self, seat: Seat) -> str:
        """What screens, records and reviews call a seat. The two always differ."""
        player, first_name = self.players[seat], self.players[Seat.ONE].name
        if player.is_bot:
            return "computer"
        is_namesake = seat is Seat.TWO and fold(player.name) == fold(first_name)
        return f"{player.name} II" if is_namesake else player.name

    def simplified(self) -> Setup:
        """For a child, or a first game: one trait a question, and forgiving guesses."""
        return replace(self, rules=Rules.CASUAL, vocabulary_kind=VocabularyKind.SINGLE, simple=True)

    def position(self, mine: CharacterSet, theirs: CharacterSet) -> Position:
        """From a seat's suspects, and the other's as the answers alone show them."""
        if self.one_deck:
            theirs = less_their_own_card(theirs, mine)
        sides = Side(self.vocabulary, mine), Side(self.vocabulary, theirs)
        return Position(*sides, self.rules, self.one_deck)

    def random(self, *occasion: object) -> Random:
        """A generator for one occasion, so that undo and resume replay the same luck."""
        return Random(" ".join(map(str, (self.seed, *occasion))))


class Round(NamedTuple):
    """Where a game stands in its match. The seats take turns to start."""

    number: int = 1
    score: tuple[int, int] = (0, 0)  # games won before this one

    @property
    def starter(self) -> Seat:
        return Seat.ONE if self.number % 2 else Seat.TWO


FIRST_ROUND = Round()


class Turn(NamedTuple):
    seat: Seat
    move: Move
    answer: bool
    left: CharacterSet  # whom the mover still suspects afterwards

    @classmethod
    def of(cls, seat: Seat, move: Move, answer: bool, suspects: CharacterSet) -> Turn:
        yes = move.yes if isinstance(move, Split) else singleton(move.character)
        return cls(seat, move, answer, yes if answer else suspects ^ yes)

    def winner(self, rules: Rules) -> Seat | None:
        if isinstance(self.move, Guess) and (self.answer or rules.wrong_guess_loses):
            return self.seat if self.answer else self.seat.other
        return self.seat if rules.last_card_wins and self.left.bit_count() == 1 else None


def says_yes(card: Character, move: Move) -> bool:
    return contains(move.yes, card) if isinstance(move, Split) else move.character == card


@dataclass(frozen=True)
class GameState:
    setup: Setup
    round: Round
    cards: tuple[Character, Character]  # each seat's own
    turns: tuple[Turn, ...] = ()
    choosing: frozenset[Seat] = frozenset()  # who may still change the card that they drew

    @classmethod
    def deal(cls, setup: Setup, round: Round, chosen: Mapping[Seat, Character] = {}) -> GameState:
        """Draw a card for each seat that has not chosen one."""
        cards = dict(chosen)
        for seat in Seat:
            if seat not in cards:
                taken = cards.get(seat.other) if setup.one_deck else None
                deck = [card for card in range(len(setup.board.names)) if card != taken]
                cards[seat] = setup.random(round.number, _DRAWS[seat]).choice(deck)
        if setup.one_deck and cards[Seat.ONE] == cards[Seat.TWO]:
            raise IllegalMoveError("With one deck, the two secrets must differ.")
        return cls(setup, round, (cards[Seat.ONE], cards[Seat.TWO]))

    @classmethod
    def begin(
        cls, setup: Setup, round: Round = FIRST_ROUND, chosen: Mapping[Seat, Character] = {}
    ) -> GameState:
        """Deal, and let the people choose. Two who share a deck may not: a clash would tell."""
        people = {seat for seat in Seat if not setup.players[seat].is_bot}
        may_choose = people - set(chosen) if setup.has_bot or not setup.one_deck else set()
        return replace(cls.deal(setup, round, chosen), choosing=frozenset(may_choose))

    def with_choice(self, seat: Seat, card: Character | None) -> GameState:
        """None keeps the card that was drawn."""
        if seat not in self.choosing:
            raise IllegalMoveError("Your card is chosen already.")
        chosen = {seat: self.cards[seat] if card is None else card}
        if not self.setup.has_bot:
            chosen[seat.other] = self.cards[seat.other]
        return replace(self.deal(self.setup, self.round, chosen), choosing=self.choosing - {seat})

    @property
    def to_move(self) -> Seat:
        return self.turns[-1].seat.other if self.turns else self.round.starter

    @property
    def luck(self) -> Random:
        """What a mixed move is drawn with, on this turn."""
        return self.setup.random(self.round.number, "move", len(self.turns))

    def suspects(self, seat: Seat) -> CharacterSet:
        """The cards still standing on a player's own board."""
        for turn in reversed(self.turns):
            if turn.seat is seat:
                return turn.left
        return self.setup.board.everyone ^ (
            singleton(self.cards[seat]) if self.setup.one_deck else 0
        )

    def seen_suspects(self, seat: Seat) -> CharacterSet:
        """The same as the other player can work them out: from the answers alone."""
        if not self.setup.one_deck:
            return self.suspects(seat)
        board = self.setup.board
        left = board.everyone
        for mover, move, answer, _ in self.turns:
            if mover is seat:
                left = Split.of(board, question_of(board, move), left).side(answer)
        return left

    def position(self, seat: Seat) -> Position:
        """All that a bot or an adviser may know."""
        return self.setup.position(self.suspects(seat), self.seen_suspects(seat.other))

    @property
    def winner(self) -> Seat | None:
        return self.turns[-1].winner(self.setup.rules) if self.turns else None

    @property
    def next_round(self) -> Round:
        one, two = (self.round.score[seat] + (self.winner is seat) for seat in Seat)
        return Round(self.round.number + 1, (one, two))

    @property
    def ends_match(self) -> bool:
        return max(self.next_round.score) >= self.setup.first_to

    def move_for(self, question: Question) -> Move:
        return move_asking(self.setup.board, question, self.suspects(self.to_move))

    def check(self, move: Move) -> None:
        if self.winner:
            raise IllegalMoveError("The game is over.")
        if self.choosing:
            raise IllegalMoveError("The cards are still being chosen.")
        side = Side(self.setup.vocabulary, self.suspects(self.to_move))
        check_move(move, side, self.setup.rules)

    def answer_to(self, move: Move) -> bool:
        return says_yes(self.cards[self.to_move.other], move)

    def after(self, move: Move) -> GameState:
        self.check(move)
        turn = Turn.of(self.to_move, move, self.answer_to(move), self.suspects(self.to_move))
        return replace(self, turns=(*self.turns, turn))

    def until(self, turns: int) -> GameState:
        return replace(self, turns=self.turns[:turns])

    def against(self, bot: str) -> GameState:
        """The same position, for the one person at this keyboard to play on against a bot."""
        setup = replace(self.setup, players=you_against(bot), hosting=None)
        if self.setup.local_seats != (Seat.TWO,):
            return replace(self, setup=setup)
        round = Round(2 if self.round.starter is Seat.ONE else 1)  # the seats change places
        turns = tuple(turn._replace(seat=turn.seat.other) for turn in self.turns)
        return GameState(replace(setup, first_to=1), round, self.cards[::-1], turns)

    def undone(self, seat: Seat) -> GameState:
        """The game as it was before a seat's last move; unchanged if it has made none."""
        made = [place for place, turn in enumerate(self.turns) if turn.seat is seat]
        return self.until(made[-1]) if made else self
