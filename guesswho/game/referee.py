"""The referee of a duel, and the view of the game that it gives to each player.

The referee holds the whole game, including both secret cards. It checks and records moves, whoever
fills the seats, and saves the game. A player only ever gets a `SeatView`, which leaves out the
opponent's card.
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
from guesswho.game.bots import BOT_DESCRIPTIONS, Bot, built_in_bot, one_trait_policy
from guesswho.game.saved_games import new_game_path, save_game
from guesswho.game.state import (
    GameState,
    MatchRound,
    PlayedTurn,
    Seat,
    Setup,
    candidates_from_answers,
    check_move,
    move_for_question,
    says_yes,
)
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move
from guesswho.solver.duel.position import Position, Side

# A guest sees the cards that they draw, and could recover a short seed from those by brute force.
HOSTED_SEED_BITS = 128


@dataclass(frozen=True)
class SeatView:
    """A duel as one player may see it, without the opponent's secret card until the game is over.

    This is all that a screen draws, and all that is sent to a guest over the network.
    """

    setup: Setup
    round: MatchRound
    seat: Seat
    card: Character | None  # The seat's own secret card, or None until it is chosen.
    turns: tuple[PlayedTurn, ...] = ()
    choosing: frozenset[Seat] = frozenset()  # The seats that have yet to choose a card.
    finished: GameState | None = None  # The whole game, with both cards, once it is over.
    ready: frozenset[Seat] = frozenset()  # The seats that are ready for the next game.
    asked: Move | None = None  # The move of the seat `to_move`, while it waits for an answer.
    in_transit: bool = False  # Whether a guest is waiting for the host to reply to a message.
    hinted: frozenset[int] = frozenset()  # The indices of the turns whose moves came from a hint.

    @classmethod
    def of(cls, game: GameState, seat: Seat) -> SeatView:
        """Return one seat's view of a game, leaving out whatever would reveal the opponent's
        card.
        """
        setup = game.setup
        card = None if seat in game.choosing else game.cards[seat]
        finished = game if game.winner else None
        view = cls(
            setup,
            game.round,
            seat,
            card,
            choosing=game.choosing,
            finished=finished,
            hinted=game.hinted,
        )
        if not setup.one_deck:
            return replace(view, turns=game.turns)
        for _, move, answer, _ in game.turns:
            view = view.after(view.as_seen(move), answer)
        return view

    def as_seen(self, move: Move) -> Move:
        """Return the current player's move in a form that is safe to show to this view's player.

        A question carries the sets of cards that say yes and no. When both secrets come from one
        deck, the asker's own card is in neither, which would give it away. So the sets are rebuilt
        from what the viewer knows.
        """
        if isinstance(move, Split) and self.setup.one_deck:
            return Split.of(self.setup.board, move.question, self.candidates(self.to_move))
        return move

    @property
    def to_move(self) -> Seat:
        """The seat whose turn it is."""
        return self.turns[-1].seat.other if self.turns else self.round.starter

    @property
    def standing(self) -> CharacterSet:
        """The viewer's candidates: the characters that could still be the opponent's secret
        card.
        """
        return self.candidates(self.seat)

    @property
    def position(self) -> Position:
        """Both players' candidates as the viewer knows them, in the form that the duel solver
        takes.
        """
        mine = public = self.candidates(self.seat)
        if self.setup.one_deck:
            public = candidates_from_answers(self.setup.board, self.turns, self.seat)
        return self.setup.position(mine, self.candidates(self.seat.other), public)

    def candidates(self, seat: Seat) -> CharacterSet:
        """Return a player's remaining candidates, as far as the viewer can work them out.

        When both secrets come from one deck, the opponent has also ruled out their own card. The
        viewer does not know which that is, so the set may hold one card too many.
        """
        for turn in reversed(self.turns):
            if turn.seat is seat:
                return turn.left
        everyone = self.setup.board.everyone
        if self.setup.one_deck and seat is self.seat and self.card is not None:
            return everyone ^ singleton(self.card)
        return everyone

    def move_for(self, question: Question) -> Move:
        """Turn a question by this view's player into a move.

        It is a guess if it names one card, and otherwise a `Split` of their cards into yes and no.
        """
        return move_for_question(self.setup.board, question, self.standing)

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError` unless the viewer may play this move now."""
        if self.in_transit:
            raise IllegalMoveError("Your move is on its way to the host.")
        if self.finished or self.choosing or self.asked or self.to_move is not self.seat:
            raise IllegalMoveError("It is not your turn.")
        check_move(move, Side(self.setup.vocabulary, self.standing), self.setup.rules)

    def check_answer(self, said_yes: bool) -> None:
        """Check this player's answer to the opponent's question against their own secret card.

        Raise `IllegalMoveError` if the answer is false, or if no question is waiting for them.
        """
        if not self.asked or self.card is None or self.to_move is self.seat:
            raise IllegalMoveError("There is no question for you to answer.")
        if said_yes != says_yes(self.card, self.asked):
            name, truth = self.setup.board.names[self.card], "no" if said_yes else "yes"
            raise IllegalMoveError(f"Look again: for {name} the answer is {truth}.")

    def after(self, move: Move, answer: bool) -> SeatView:
        """Return the view after the player whose turn it is has played a move and had this
        answer.
        """
        turn = PlayedTurn.of(self.to_move, move, answer, self.candidates(self.to_move))
        return replace(self, turns=(*self.turns, turn))


class BaseReferee(ABC):
    """The interface through which a player takes part in a duel.

    It is the same whether the referee runs in this process or on a host across the network.
    """

    def __init__(self) -> None:
        self.adviser = Adviser()
        self.on_change: Callable[[], object] = lambda: None  # Called when a view may differ.
        self.warnings: list[str] = []  # Problems that do not stop the game, each listed once.
        self.connection_problem = (
            ""  # Why the other computer is out of reach, or empty if it is not.
        )
        self.invitations: Sequence[str] = ()  # The commands with which a guest can join a host.
        self.is_waiting_for_guest = (
            False  # Whether a host is still waiting for its guest to connect.
        )

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @abstractmethod
    def view(self, seat: Seat) -> SeatView:
        """Return the game as one seat may see it."""

    @abstractmethod
    def choose(self, seat: Seat, card: Character | None) -> None:
        """Set a seat's secret card. If `card` is None, the seat keeps a card drawn at random."""

    @abstractmethod
    def play(self, seat: Seat, move: Move, is_hint: bool = False) -> None:
        """Play a question or a guess for a seat, or raise `IllegalMoveError`.

        `is_hint` records that a hint suggested the move. If people answer for themselves, the
        move waits in `SeatView.asked` until the opponent calls `answer`.
        """

    @abstractmethod
    def answer(self, seat: Seat, said_yes: bool) -> None:
        """Take a seat's answer to the move that is waiting, and play the move if it is true.

        A wrong answer raises `IllegalMoveError`. Its message names the seat's secret card, so
        only that player may see it.
        """

    @abstractmethod
    def next_game(self, seat: Seat) -> None:
        """Mark a seat as ready for the next game, which starts when both seats are ready.

        That is the next game of this match, or the first of a new match if this one is over.
        """

    async def run_connection(self) -> None:
        """Run the network connection to the other player until cancelled, if there is one."""
        return

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)


class Referee(BaseReferee):
    """The referee that holds a duel in this process, checks its moves and saves it after each one.

    People send their moves to `play`. A bot's move is computed by `bot_search`, put to its opponent
    with `ask`, and played when `answer` is given the true answer.
    """

    def __init__(
        self, game: GameState, path: Path | None = None, bots: Mapping[Seat, Bot] = {}
    ) -> None:
        """Take charge of a new game, or of one that was loaded from `path` and is saved there
        again.

        `bots` supplies user-written bots by seat. Any other bot is looked up among the built-in
        ones.
        """
        super().__init__()
        self.game = game
        self.path = path or new_game_path()
        self._saved = game if path else None  # The game as it stands in the file.
        self.bots = {
            seat: bots.get(seat) or self._built_in(player.name)
            for seat, player in zip(Seat, game.setup.players, strict=True)
            if player.is_bot
        }
        self._asked: Move | None = None
        self._is_asked_a_hint = False
        self._ready: frozenset[Seat] = frozenset()
        self._has_failed_to_save = False

    @property
    def setup(self) -> Setup:
        return self.game.setup

    def view(self, seat: Seat) -> SeatView:
        view = SeatView.of(self.game, seat)
        return replace(view, ready=self._ready, asked=self._asked and view.as_seen(self._asked))

    def choose(self, seat: Seat, card: Character | None) -> None:
        self._record(self.game.with_choice(seat, card))

    def play(self, seat: Seat, move: Move, is_hint: bool = False) -> None:
        if seat is not self.game.to_move or self._asked:
            raise IllegalMoveError("It is not your turn.")
        if self._people_answer:
            self.game.check(move)
            self.ask(move, is_hint)
        else:
            self._record(self.game.after(move, is_hint))

    @property
    def _people_answer(self) -> bool:
        """Whether two people answer each other's questions, instead of the program doing so."""
        return self.setup.people_answer and not self.bots

    def next_game(self, seat: Seat) -> None:
        setup, round = self.setup, self.game.next_round
        if not self.game.winner:
            raise IllegalMoveError("This game is not over.")
        # Bots are always ready, and one person speaks for everyone at the same keyboard.
        self._ready |= {seat, *self.bots}
        if seat in setup.local_seats:
            self._ready |= set(setup.local_seats)
        if len(self._ready) < len(Seat):
            self._changed()
            return
        if self.game.ends_match:
            seed = setup.random("again").getrandbits(HOSTED_SEED_BITS if setup.hosting else 32)
            setup, round = replace(setup, seed=seed), MatchRound()
        self.path, self._saved, self._ready = new_game_path(), None, frozenset()
        self._record(GameState.begin(setup, round))

    def prepare(self, budget: Budget) -> None:
        """Let the bots compute their strategies in advance, until they finish or time runs out."""
        with suppress(OutOfBudget):
            for bot in self.bots.values():
                bot.prepare(self.setup.vocabulary, self.setup.rules, budget)

    def bot_search(self) -> Callable[[Budget], Move] | None:
        """Return a function that computes the bot's next move, or None if no bot is due to move.

        The function does not change the game, so it can be run on any thread.
        """
        game = self.game
        is_due = game.to_move in self.bots and not (game.choosing or game.winner or self._asked)
        return partial(self.choose_bot_move, game) if is_due else None

    def choose_bot_move(self, game: GameState, budget: Budget) -> Move:
        """Return the move of the bot whose turn it is, drawn from its policy with the game's
        seed.
        """
        seat = game.to_move
        return self.bots[seat].policy(game.position(seat), budget).draw(game.move_random)

    def ask(self, move: Move, is_hint: bool = False) -> None:
        """Put a move to the mover's human opponent. It is not played until they call `answer`."""
        self._asked, self._is_asked_a_hint = move, is_hint
        self._changed()

    def answer(self, seat: Seat, said_yes: bool) -> None:
        self.view(seat).check_answer(said_yes)
        assert self._asked
        self._record(self.game.after(self._asked, self._is_asked_a_hint))

    def undo(self, seat: Seat) -> None:
        """Take back a seat's last move and everything after it. This is allowed only against a
        bot.
        """
        if not self.bots:
            raise IllegalMoveError("You can take a move back only against the computer.")
        if (earlier := self.game.undone(seat)) is self.game:
            raise IllegalMoveError("There is no move of yours to undo.")
        self._record(earlier)

    def _built_in(self, name: str) -> Bot:
        """Return the built-in bot with this name, to be a person's opponent.

        The `random` bot is limited here to one trait in each question, which is easier for a child
        to answer. The name of a user's bot file raises an error.
        """
        if name not in BOT_DESCRIPTIONS:
            raise GuessWhoError(
                f"That game is against {name}, and a saved game never loads code. "
                f"Carry on with: guesswho play --resume --opponent {name}"
            )
        bot = built_in_bot(name, self.adviser)
        return bot._replace(policy=one_trait_policy) if name == "random" else bot

    def _record(self, game: GameState) -> None:
        """Make `game` the current state, save it if necessary, and notify the listener."""
        self.game, self._asked = game, None
        # A new match against a bot is not saved until somebody moves, so that merely opening it
        # leaves no file. A hosted game is saved at once, to keep its address and code.
        has_begun = not game.choosing and (game.turns or game.round.number > 1 or not self.bots)
        if game != self._saved and (has_begun or self._saved or game.setup.hosting):
            self._save()
        self._changed()

    def _save(self) -> None:
        """Write the game to its file. A failure gives one warning, and does not stop the game.

        If another process has changed the file, the game is saved under a new name so that both are
        kept.
        """
        try:
            path = save_game(self.game, self.path, self._saved)
        except FileError as error:
            if not self._has_failed_to_save:
                self._warn(f"Not saved: {str(error).removesuffix('.')}. You can still play on.")
            self._has_failed_to_save = True
            return
        if path != self.path:
            self._warn("This game was also continued in another window. Both games are kept.")
        self.path, self._saved = path, self.game

    def _changed(self) -> None:
        """Tell the listener that the game has changed. A host also sends its guest a new view."""
        self.on_change()
