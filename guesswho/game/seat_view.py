"""A game as one seat sees it. This is all that a screen draws, and all that a guest is sent."""

from __future__ import annotations

from dataclasses import dataclass, replace

from guesswho.board.questions.question import Question, Split
from guesswho.board.sets import Character, CharacterSet, only
from guesswho.errors import IllegalMoveError
from guesswho.game.state import Game, Round, Seat, Setup, Turn, check_move, move_asking
from guesswho.solver.duel.moves import Move
from guesswho.solver.duel.sides import Position, Side


@dataclass(frozen=True)
class SeatView:
    setup: Setup
    round: Round
    seat: Seat
    card: Character | None  # the seat's own, once it is chosen
    turns: tuple[Turn, ...] = ()
    choosing: frozenset[Seat] = frozenset()
    finished: Game | None = None  # the whole of it, with both cards
    ready: frozenset[Seat] = frozenset()  # for the next game
    asked: Move | None = None  # by a bot, for this seat to answer
    in_transit: bool = False  # the seat has sent something, and the referee has yet to reply

    @classmethod
    def of(cls, game: Game, seat: Seat) -> SeatView:
        setup, card = game.setup, None if seat in game.choosing else game.cards[seat]
        finished = game if game.winner else None
        view = cls(setup, game.round, seat, card, choosing=game.choosing, finished=finished)
        if not setup.one_deck:
            return replace(view, turns=game.turns)
        for mover, move, answer, _ in game.turns:
            if isinstance(move, Split):  # its two sides would show which card is missing
                move = Split.of(setup.board, move.question, view.suspects(mover))
            view = view.after(move, answer)
        return view

    @property
    def to_move(self) -> Seat:
        return self.turns[-1].seat.other if self.turns else self.round.starter

    @property
    def standing(self) -> CharacterSet:
        return self.suspects(self.seat)

    @property
    def position(self) -> Position:
        return self.setup.position(self.standing, self.suspects(self.seat.other))

    def suspects(self, seat: Seat) -> CharacterSet:
        """The other's are those that the answers leave: with one deck, perhaps one too many."""
        for turn in reversed(self.turns):
            if turn.seat is seat:
                return turn.left
        everyone = self.setup.board.everyone
        if self.setup.one_deck and seat is self.seat and self.card is not None:
            return everyone ^ only(self.card)
        return everyone

    def move_for(self, question: Question) -> Move:
        return move_asking(self.setup.board, question, self.standing)

    def check(self, move: Move) -> None:
        if self.in_transit:
            raise IllegalMoveError("Your move is on its way to the host.")
        if self.finished or self.choosing or self.to_move is not self.seat:
            raise IllegalMoveError("It is not your turn.")
        check_move(move, Side(self.setup.vocabulary, self.standing), self.setup.rules)

    def after(self, move: Move, answer: bool) -> SeatView:
        turn = Turn.of(self.to_move, move, answer, self.suspects(self.to_move))
        return replace(self, turns=(*self.turns, turn))
