"""The public `Game` class, with which another program can run a two-player game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import getrandbits
from typing import NamedTuple

from guesswho.api.arguments import checked_board, one_of, whole_number
from guesswho.api.view import View, mixed_strategy_from, move_text, view_of
from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game import state
from guesswho.game.state import MatchRound, Player, Seat, Setup
from guesswho.rules import Rules

_SEATS = ("first", "second")


class Turn(NamedTuple):
    """One turn of a game: the seat that moved, its move as text, and whether the answer was yes."""

    seat: str
    move: str
    answer: bool


@dataclass(frozen=True)
class Game:
    """An immutable two-player game, between the seats "first" and "second".

    Start one with `Game.deal`. Each call of `move` returns a new game.

    >>> game = Game.deal(secrets=("Bill", "Maria"), seed=1)
    >>> while not game.winner:
    ...     game = game.move(bot("entropy")(game.view()))
    >>> game.winner, game.turns[-1]
    ('first', Turn(seat='first', move='name=Maria', answer=True))
    """

    _game: state.GameState = field(repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self._game, state.GameState):
            raise GuessWhoError("A game starts with Game.deal(board).")

    @classmethod
    def deal(
        cls,
        board: Board | None = None,
        *,
        rules: str = "official",
        vocabulary: str = "pairs",
        one_deck: bool = False,
        secrets: Sequence[str | None] = (None, None),
        seed: int | None = None,
    ) -> Game:
        """Start a new game.

        Args:
            board: The board. The default is the classic board.
            rules: "official", "casual" or "race".
            vocabulary: "single", "pairs" or "any".
            one_deck: Whether both secrets come from one deck, so that they cannot be the same.
            secrets: The names of the first and the second seat's own cards. Any that is None is
                drawn at random.
            seed: The seed for dealing the cards and for drawing moves. By default it is random.

        >>> Game.deal(rules="casual", seed=1).to_move
        'first'
        """
        board = checked_board(board)
        if not isinstance(secrets, list | tuple) or len(secrets) != 2:
            raise GuessWhoError("secrets is a pair, each a name or None.")
        setup = Setup(
            board,
            (Player(_SEATS[0]), Player(_SEATS[1])),
            one_of(Rules, rules, "The rule set"),
            one_of(VocabularyKind, vocabulary, "The vocabulary"),
            bool(one_deck),
            seed=getrandbits(32) if seed is None else whole_number(seed, "seed", least=0),
        )
        named = zip(Seat, secrets, strict=True)
        chosen = {seat: board.character(name) for seat, name in named if name is not None}
        return cls(state.GameState.deal(setup, MatchRound(), chosen))

    @property
    def to_move(self) -> str:
        """The seat whose turn it is: "first" or "second"."""
        return _SEATS[self._game.to_move]

    @property
    def winner(self) -> str | None:
        """The seat that has won, or None while the game goes on."""
        return None if (seat := self._game.winner) is None else _SEATS[seat]

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turns played so far, in order, each with its `seat`, `move` and `answer`."""
        board, turns = self._game.setup.board, self._game.turns
        return tuple(
            Turn(_SEATS[seat], move_text(board, move), answer) for seat, move, answer, _ in turns
        )

    def secret(self, seat: str) -> str:
        """Return the name of a seat's own card, which its opponent is trying to find.

        Args:
            seat: "first" or "second".

        >>> Game.deal(secrets=("Bill", "Maria")).secret("second")
        'Maria'
        """
        return self._game.setup.board.names[self._game.cards[_seat(seat)]]

    def view(self, seat: str | None = None) -> View:
        """Return what a seat is allowed to know about the game.

        Args:
            seat: "first" or "second". The default is the seat to move.

        >>> Game.deal(secrets=("Bill", "Maria")).move("hat and earrings").view("first").candidates
        ('Maria',)
        """
        position = self._game.position(_seat(self.to_move if seat is None else seat))
        return view_of(position, is_over=self.winner is not None)

    def move(self, move: str | Mapping[str, float]) -> Game:
        """Return the game after a move by the seat whose turn it is.

        Args:
            move: A question, a guess such as "name=Bill", or a dict from moves to probabilities, as
                a bot returns. From a dict, one move is drawn using the game's seed.

        >>> Game.deal(secrets=("Bill", "Maria")).move("hat").turns
        (Turn(seat='first', move='hat', answer=True),)
        """
        game = self._game
        if game.winner:
            raise IllegalMoveError("The game is over.")
        return Game(
            game.after(
                mixed_strategy_from(move, game.position(game.to_move)).draw(game.move_random)
            )
        )


def _seat(name: str) -> Seat:
    """Convert "first" or "second" to a `Seat`, or raise `GuessWhoError`."""
    if name not in _SEATS:
        raise GuessWhoError(f"A seat is 'first' or 'second', not {name!r}.")
    return Seat(_SEATS.index(name))
