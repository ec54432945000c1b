"""The immutable state of a duel: its set-up, the two secret cards, and the turns played so far.

One turn is `GameState.after(move)`. It checks that the move is legal, and answers it from the
opponent's card. It returns a new state with one more `PlayedTurn`, which records the cards that the
mover still thinks possible. `PlayedTurn.winner` then asks `rules.py` whether the game is over.

Both players are treated alike, and a state does not know who chooses the moves. Bots and advisers
get only a `Position`, which holds no secret.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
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
from guesswho.rules import Outcome, Rules
from guesswho.solver.duel.moves import Guess, Move, question_of
from guesswho.solver.duel.position import Position, Side
from guesswho.text import CONTROL_CHARACTER, fold

HUMAN = "human"  # This is recorded as the opponent when two people play.
MAX_NAME_LENGTH = 24
# These words are part of the seed that deals each seat's card, so they can never change.
_DEAL_SEEDS = ("you", "computer")


def move_for_question(board: Board, question: Question, candidates: CharacterSet) -> Move:
    """Return the move that a question stands for: a guess if it names one card, or else a split."""
    if is_guess(question):
        return Guess(first_member(who_says_yes(board, question)))
    return Split.of(board, question, candidates)


def check_move(move: Move, side: Side, rules: Rules) -> None:
    """Raise an error that tells the player why, if this move is illegal under these rules."""
    vocabulary, candidates = side
    if isinstance(move, Split):
        vocabulary.check(move.question)
        if not move.yes or not move.no:
            known = "yes" if move.yes else "no"
            raise IllegalMoveError(
                f"You already know that the answer is {known}. Ask something new."
            )
    elif not contains(candidates, move.character):
        raise IllegalMoveError(f"{vocabulary.board.names[move.character]} is already flipped down.")
    elif not rules.allows_guess(can_ask=True) and next(vocabulary.offers(candidates), None):
        raise IllegalMoveError("These rules allow no guessing while a question can still help.")


class Seat(Enum):
    """One of the two places in a duel. It can be used as an index into a pair."""

    ONE = 0
    TWO = 1

    def __index__(self) -> int:
        return self.value

    @property
    def other(self) -> Seat:
        return Seat.TWO if self is Seat.ONE else Seat.ONE


class Player(NamedTuple):
    """The name and kind of the player in a seat. It is only a label: a game never holds a bot's
    code.
    """

    name: str
    is_bot: bool = False
    is_remote: bool = False  # This is true for a person at another computer or phone.


def checked_name(name: str) -> str:
    """Return a player's name without surrounding spaces, or raise an error if it is unusable."""
    if not (name := name.strip()) or len(name) > MAX_NAME_LENGTH or CONTROL_CHARACTER.search(name):
        raise GuessWhoError(
            f"A name has 1 to {MAX_NAME_LENGTH} letters, and no control characters."
        )
    return name


class Hosting(NamedTuple):
    """The address and port on which a network game's host listens, and the guest's join code."""

    address: str
    port: int
    code: str
    in_browser: bool = False  # Whether the guest plays in a web browser, and not in a terminal.


def you_against(bot: str) -> tuple[Player, Player]:
    """Return the two players for a game between the user, in the first seat, and the named bot."""
    return Player("you"), Player(bot, is_bot=True)


def two_people(one: str, two: str) -> tuple[Player, Player]:
    """Return the two players for a game between two people, after checking their names."""
    return Player(checked_name(one)), Player(checked_name(two))


@dataclass(frozen=True)
class Setup:
    """The settings for every game of a match, such as the board, the players and the rules."""

    board: Board
    players: tuple[Player, Player] = you_against("entropy")
    rules: Rules = Rules.OFFICIAL
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    one_deck: bool = False  # Both secrets come from one deck, so they always differ.
    first_to: int = 1  # The number of games that a player must win to win the match.
    seed: int = 0
    simple: bool = False  # No numbers are shown, and people flip their own cards down.
    hosting: Hosting | None = None  # Only the host of a network game has this.
    allows_hints: bool = True
    people_answer: bool = False  # Two people answer each other, in place of the referee.

    def __post_init__(self) -> None:
        if len(self.board.names) < (needed := 3 if self.one_deck else 2):
            kind = "A duel with one deck" if self.one_deck else "A duel"
            raise IllegalMoveError(f"{kind} needs a board of at least {needed} characters.")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The questions that both players may ask on this board."""
        return Vocabulary(self.board, self.vocabulary_kind)

    @property
    def has_bot(self) -> bool:
        return any(player.is_bot for player in self.players)

    @property
    def opponent(self) -> str:
        """The name of the bot in the second seat, or 'human' if two people are playing."""
        return self.players[Seat.TWO].name if self.has_bot else HUMAN

    @property
    def local_seats(self) -> tuple[Seat, ...]:
        """The seats that are played by people at this keyboard."""
        seated = zip(Seat, self.players, strict=True)
        return tuple(seat for seat, player in seated if not (player.is_bot or player.is_remote))

    def role(self, seat: Seat) -> str:
        """Return the name of a seat's player, as screens, saved games and reviews show it.

        A bot is "computer". If both players have the same name, the second gets "II" after it.
        """
        player, first_name = self.players[seat], self.players[Seat.ONE].name
        if player.is_bot:
            return "computer"
        is_namesake = seat is Seat.TWO and fold(player.name) == fold(first_name)
        return f"{player.name} II" if is_namesake else player.name

    def simplified(self) -> Setup:
        """Return a copy of these settings for a child or a first game.

        Each question is about one trait, and a wrong guess costs only the turn.
        """
        return replace(self, rules=Rules.CASUAL, vocabulary_kind=VocabularyKind.SINGLE, simple=True)

    def position(self, mine: CharacterSet, theirs: CharacterSet, public: CharacterSet) -> Position:
        """Build the `Position` for a bot or adviser from the cards that each player has left.

        `mine` is the player's cards, and `theirs` is the opponent's as the player sees them.
        `public` is `mine` as the opponent sees it. When both secrets come from one deck, `public`
        may also include the player's own secret card.
        """
        seen = Position(Side(self.vocabulary, public), Side(self.vocabulary, theirs), self.rules)
        return seen.with_private_candidates(mine) if self.one_deck else seen

    def random(self, *occasion: object) -> Random:
        """Return a random generator seeded by the match's seed and a label for the occasion.

        The same occasion always gets the same numbers, so undoing or resuming a game replays the
        same luck.
        """
        return Random(" ".join(map(str, (self.seed, *occasion))))


class MatchRound(NamedTuple):
    """A game's place in its match: its number, and the score before it."""

    number: int = 1
    score: tuple[int, int] = (0, 0)  # The games that each seat won before this one.

    @property
    def starter(self) -> Seat:
        """The seat that moves first in this game. The seats take turns to start."""
        return Seat.ONE if self.number % 2 else Seat.TWO


FIRST_ROUND = MatchRound()


class PlayedTurn(NamedTuple):
    """One completed turn: who moved, the question or guess, its answer, and the candidates left."""

    seat: Seat
    move: Move
    answer: bool
    left: CharacterSet  # The mover's candidates after the answer.

    @classmethod
    def of(cls, seat: Seat, move: Move, answer: bool, candidates: CharacterSet) -> PlayedTurn:
        """Return the turn in which a player with these candidates moves and gets this answer."""
        yes = move.yes if isinstance(move, Split) else singleton(move.character)
        return cls(seat, move, answer, yes if answer else candidates ^ yes)

    def winner(self, rules: Rules) -> Seat | None:
        """Return the seat that has won as a result of this turn, or None if the game goes on."""
        if isinstance(self.move, Guess):
            outcome = rules.after_guess(self.answer, self.left.bit_count())
        else:
            outcome = rules.after_question(self.left.bit_count())
        if outcome is Outcome.PLAY_ON:
            return None
        return self.seat if outcome is Outcome.WIN else self.seat.other


def candidates_from_answers(board: Board, turns: Iterable[PlayedTurn], seat: Seat) -> CharacterSet:
    """Return the cards that fit every answer that a seat has been given."""
    left = board.everyone
    for mover, move, answer, _ in turns:
        if mover is seat:
            left = Split.of(board, question_of(board, move), left).side(answer)
    return left


def says_yes(card: Character, move: Move) -> bool:
    """Return whether the holder of this secret card answers yes to a question or guess."""
    return contains(move.yes, card) if isinstance(move, Split) else move.character == card


@dataclass(frozen=True)
class GameState:
    """One game of a duel, including both secret cards. It is immutable: a move returns a new
    state.
    """

    setup: Setup
    round: MatchRound
    cards: tuple[Character, Character]  # Each seat's own secret card.
    turns: tuple[PlayedTurn, ...] = ()
    choosing: frozenset[Seat] = frozenset()  # The seats that may still change their card.
    hinted: frozenset[int] = frozenset()  # The indices of the turns whose moves came from a hint.

    @classmethod
    def deal(
        cls, setup: Setup, round: MatchRound, chosen: Mapping[Seat, Character] = {}
    ) -> GameState:
        """Return a new game, with a secret card drawn for each seat that has not chosen one."""
        cards = dict(chosen)
        for seat in Seat:
            if seat not in cards:
                taken = cards.get(seat.other) if setup.one_deck else None
                deck = [card for card in range(len(setup.board.names)) if card != taken]
                cards[seat] = setup.random(round.number, _DEAL_SEEDS[seat]).choice(deck)
        if setup.one_deck and cards[Seat.ONE] == cards[Seat.TWO]:
            raise IllegalMoveError("With one deck, the two secrets must differ.")
        return cls(setup, round, (cards[Seat.ONE], cards[Seat.TWO]))

    @classmethod
    def begin(
        cls, setup: Setup, round: MatchRound = FIRST_ROUND, chosen: Mapping[Seat, Character] = {}
    ) -> GameState:
        """Return a newly dealt game in which each person may still swap their card for another.

        Two people who share one deck may not, since a clash would reveal the other's card.
        """
        people = {seat for seat in Seat if not setup.players[seat].is_bot}
        may_choose = people - set(chosen) if setup.has_bot or not setup.one_deck else set()
        return replace(cls.deal(setup, round, chosen), choosing=frozenset(may_choose))

    def with_choice(self, seat: Seat, card: Character | None) -> GameState:
        """Return the game after a seat has chosen its secret card. None keeps the card that was
        drawn.
        """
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
    def move_random(self) -> Random:
        """The seeded random generator that draws a move from a mixed strategy on this turn."""
        return self.setup.random(self.round.number, "move", len(self.turns))

    def candidates(self, seat: Seat) -> CharacterSet:
        """Return a seat's candidates: the cards that may still be its opponent's secret."""
        for turn in reversed(self.turns):
            if turn.seat is seat:
                return turn.left
        everyone = self.setup.board.everyone
        return everyone ^ singleton(self.cards[seat]) if self.setup.one_deck else everyone

    def public_candidates(self, seat: Seat) -> CharacterSet:
        """Return a seat's candidates as its opponent can work them out, from the answers alone.

        With one deck this may include the seat's own card, which the seat has privately ruled out.
        """
        if not self.setup.one_deck:
            return self.candidates(seat)
        return candidates_from_answers(self.setup.board, self.turns, seat)

    def position(self, seat: Seat) -> Position:
        """Return the game as one seat sees it, without the secrets, for a bot or adviser to use."""
        theirs, public = self.public_candidates(seat.other), self.public_candidates(seat)
        return self.setup.position(self.candidates(seat), theirs, public)

    @property
    def winner(self) -> Seat | None:
        return self.turns[-1].winner(self.setup.rules) if self.turns else None

    @property
    def next_round(self) -> MatchRound:
        """The number of the next game in the match, and the score including this game's result."""
        one, two = (self.round.score[seat] + (self.winner is seat) for seat in Seat)
        return MatchRound(self.round.number + 1, (one, two))

    @property
    def ends_match(self) -> bool:
        """Whether a player has won enough games, counting this one, to win the match."""
        return max(self.next_round.score) >= self.setup.first_to

    def move_for(self, question: Question) -> Move:
        """Turn a question by the player whose turn it is into a move.

        It is a guess if it names one card, and otherwise a `Split` of their cards into yes and no.
        """
        return move_for_question(self.setup.board, question, self.candidates(self.to_move))

    def check(self, move: Move) -> None:
        """Raise an error that says why, if the player to move may not make this move now."""
        if self.winner:
            raise IllegalMoveError("The game is over.")
        if self.choosing:
            raise IllegalMoveError("The cards are still being chosen.")
        side = Side(self.setup.vocabulary, self.candidates(self.to_move))
        check_move(move, side, self.setup.rules)

    def answer_to(self, move: Move) -> bool:
        """Return the true answer to a move, according to the card of the mover's opponent."""
        return says_yes(self.cards[self.to_move.other], move)

    def after(self, move: Move, is_hint: bool = False) -> GameState:
        """Return the game after the player to move makes this move and gets its answer.

        `is_hint` records that a hint suggested the move. Raise an error if the move is illegal.
        """
        self.check(move)
        turn = PlayedTurn.of(
            self.to_move, move, self.answer_to(move), self.candidates(self.to_move)
        )
        hinted = self.hinted | {len(self.turns)} if is_hint else self.hinted
        return replace(self, turns=(*self.turns, turn), hinted=hinted)

    def until(self, turns: int) -> GameState:
        """Return the game as it was after its first `turns` turns."""
        hinted = frozenset(index for index in self.hinted if index < turns)
        return replace(self, turns=self.turns[:turns], hinted=hinted)

    def against(self, bot: str) -> GameState:
        """Return a copy of this game in which the user at this computer plays on against `bot`.

        The moves so far are kept, and the named bot takes the opponent's place.
        """
        setup = replace(self.setup, players=you_against(bot), hosting=None)
        setup = replace(setup, allows_hints=True, people_answer=False)
        if self.setup.local_seats != (Seat.TWO,):
            return replace(self, setup=setup)
        round = MatchRound(2 if self.round.starter is Seat.ONE else 1)  # The seats change places.
        turns = tuple(turn._replace(seat=turn.seat.other) for turn in self.turns)
        return GameState(
            replace(setup, first_to=1), round, self.cards[::-1], turns, hinted=self.hinted
        )

    def undone(self, seat: Seat) -> GameState:
        """Return the game as it was before a seat's last move, or unchanged if it has made none."""
        made = [place for place, turn in enumerate(self.turns) if turn.seat is seat]
        return self.until(made[-1]) if made else self
