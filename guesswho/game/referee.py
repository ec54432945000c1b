"""MERGED: rewrite as one docstring.

A game as one seat sees it. This is all that a screen draws, and all that a guest is sent.

The referee takes the turns of a match, whoever fills its seats, and keeps the record.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from guesswho.board.question import Question, Split
from guesswho.board.sets import Character, CharacterSet, singleton
from guesswho.errors import FileError, GuessWhoError, IllegalMoveError
from guesswho.game.bots import SUMMARIES, Bot, built_in
from guesswho.game.saved_games import new_game_path, save_game
from guesswho.game.state import GameState, Round, Seat, Setup, Turn, check_move, move_asking
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move
from guesswho.solver.duel.position import Position, Side


@dataclass(frozen=True)
class SeatView:
    setup: Setup
    round: Round
    seat: Seat
    card: Character | None  # the seat's own, once it is chosen
    turns: tuple[Turn, ...] = ()
    choosing: frozenset[Seat] = frozenset()
    finished: GameState | None = None  # the whole of it, with both cards
    ready: frozenset[Seat] = frozenset()  # for the next game
    asked: Move | None = None  # by a bot, for this seat to answer
    in_transit: bool = False  # the seat has sent something, and the referee has yet to reply

    @classmethod
    def of(cls, game: GameState, seat: Seat) -> SeatView:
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
            return everyone ^ singleton(self.card)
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


HOSTED_SEED_BITS = 128


class AnyReferee(ABC):
    """All that a screen knows of a referee, whether that is here or at the host."""

    def __init__(self) -> None:
        self.adviser = Adviser()
        self.on_change: Callable[[], object] = lambda: None
        self.warnings: list[str] = []  # each once; the game goes on regardless
        self.trouble = ""  # why the other terminal is out of reach, while it is
        self.invitations: Sequence[str] = ()  # a host's commands for its guest
        self.awaits_guest = False

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @abstractmethod
    def view(self, seat: Seat) -> SeatView: ...

    @abstractmethod
    def choose(self, seat: Seat, card: Character | None) -> None:
        """None lets luck choose."""

    @abstractmethod
    def play(self, seat: Seat, move: Move) -> None: ...

    @abstractmethod
    def next_game(self, seat: Seat) -> None:
        """The next of this match, or the first of a new one. It starts when both are ready."""

    async def keep_in_touch(self) -> None:
        """Serve the other terminal, if there is one, until cancelled."""
        return

    def _warn(self, words: str) -> None:
        if words not in self.warnings:
            self.warnings.append(words)


class Referee(AnyReferee):
    """Bots are asked for their moves. A keyboard or a connection sends its own to `play`."""

    def __init__(
        self, game: GameState, path: Path | None = None, bots: Mapping[Seat, Bot] = {}
    ) -> None:
        """With a path, the game is one that was read from there."""
        super().__init__()
        self.game = game
        self.path, self._saved = path or new_game_path(), game if path else None
        self.bots = {
            seat: bots.get(seat) or self._built_in(player.name)
            for seat, player in zip(Seat, game.setup.players, strict=True)
            if player.is_bot
        }
        self._asked: Move | None = None
        self._ready: frozenset[Seat] = frozenset()
        self._has_failed_to_save = False

    @property
    def setup(self) -> Setup:
        return self.game.setup

    def view(self, seat: Seat) -> SeatView:
        return replace(SeatView.of(self.game, seat), ready=self._ready, asked=self._asked)

    def choose(self, seat: Seat, card: Character | None) -> None:
        self._record(self.game.with_choice(seat, card))

    def play(self, seat: Seat, move: Move) -> None:
        if seat is not self.game.to_move:
            raise IllegalMoveError("It is not your turn.")
        self._record(self.game.after(move))

    def next_game(self, seat: Seat) -> None:
        setup, round = self.setup, self.game.next_round
        if not self.game.winner:
            raise IllegalMoveError("This game is not over.")
        self._ready |= {seat, *self.bots, *(setup.local_seats if seat in setup.local_seats else ())}
        if len(self._ready) < len(Seat):
            self._changed()
            return
        if self.game.ends_match:
            seed = setup.random("again").getrandbits(HOSTED_SEED_BITS if setup.hosting else 32)
            setup, round = replace(setup, seed=seed), Round()
        self.path, self._saved, self._ready = new_game_path(), None, frozenset()
        self._record(GameState.begin(setup, round))

    def prepare(self, budget: Budget) -> None:
        """Let the bots plan ahead, while a person thinks."""
        with suppress(OutOfBudget):
            for bot in self.bots.values():
                bot.prepare(self.setup.vocabulary, self.setup.rules, budget)

    def bots_thought(self) -> Callable[[Budget], Move] | None:
        """The work for a bot's move, if one is due. It changes nothing, so any thread may do it."""
        game = self.game
        is_due = game.to_move in self.bots and not (game.choosing or game.winner or self._asked)
        return partial(self.bots_move, game) if is_due else None

    def bots_move(self, game: GameState, budget: Budget) -> Move:
        seat = game.to_move
        return self.bots[seat].policy(game.position(seat), budget).draw(game.luck)

    def ask(self, move: Move) -> None:
        """Put a bot's move to its opponent, who answers it."""
        self._asked = move
        self._changed()

    def answer(self, said_yes: bool) -> None:
        if not (move := self._asked):
            raise IllegalMoveError("Nothing has been asked.")
        if said_yes != self.game.answer_to(move):
            name = self.setup.board.names[self.game.cards[self.game.to_move.other]]
            truth = "no" if said_yes else "yes"
            raise IllegalMoveError(f"Look again: for {name} the answer is {truth}.")
        self.play(self.game.to_move, move)

    def undo(self, seat: Seat) -> None:
        if not self.bots:
            raise IllegalMoveError("Between two people a move stands: its answer has been seen.")
        if (earlier := self.game.undone(seat)) is self.game:
            raise IllegalMoveError("There is no move of yours to undo.")
        self._record(earlier)

    def _built_in(self, name: str) -> Bot:
        if name not in SUMMARIES:
            raise GuessWhoError(
                f"That game is against {name}, and a saved game never loads code. "
                f"Carry on with: guesswho play --resume --opponent {name}"
            )
        return built_in(name, self.adviser)

    def _record(self, game: GameState) -> None:
        self.game, self._asked = game, None
        has_begun = not game.choosing and (game.turns or game.round.number > 1 or not self.bots)
        if game != self._saved and (has_begun or self._saved or game.setup.hosting):
            self._save()
        self._changed()

    def _save(self) -> None:
        try:
            path = save_game(self.game, self.path, self._saved)
        except FileError as error:
            if not self._has_failed_to_save:
                self._warn(f"Not saved: {str(error).removesuffix('.')}. Play goes on.")
            self._has_failed_to_save = True
            return
        if path != self.path:
            self._warn("This game went on in another terminal too. Both games are kept.")
        self.path, self._saved = path, self.game

    def _changed(self) -> None:
        self.on_change()
