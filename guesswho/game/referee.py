"""The referee takes the turns of a match, whoever fills its seats, and keeps the record."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from guesswho.board.sets import Character
from guesswho.errors import FileError, GuessWhoError, IllegalMoveError
from guesswho.game.bots import SUMMARIES, Bot, built_in
from guesswho.game.records import new_game_path, save_game
from guesswho.game.state import Game, Round, Seat
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move


class Referee:
    """Bots are asked for their moves. A keyboard or a connection sends its own to `play`."""

    def __init__(
        self,
        game: Game,
        path: Path | None = None,
        bots: Mapping[Seat, Bot] = {},
        is_dealt: bool = True,
    ) -> None:
        self.game, self.path = game, path or new_game_path()
        self.is_dealt = is_dealt  # if not, people may still choose their cards
        self.adviser = Adviser()
        self.save_error: FileError | None = None  # a game goes on, saved or not
        self.bots = {
            seat: bots.get(seat) or self._built_in(player.name)
            for seat, player in zip(Seat, game.setup.players, strict=True)
            if player.is_bot
        }

    def deal(self, chosen: Mapping[Seat, Character]) -> None:
        self.game, self.is_dealt = Game.deal(self.game.setup, self.game.round, chosen), True
        if self.game.round.number > 1:  # there is a score to keep, even before a move
            self._record(self.game)

    def bots_move(self, game: Game, budget: Budget) -> Move:
        """It changes nothing, so it may be thought out on another thread."""
        seat = game.to_move
        return self.bots[seat].policy(game.position(seat), budget).draw(game.luck)

    def play(self, seat: Seat, move: Move) -> None:
        if seat is not self.game.to_move:
            raise IllegalMoveError("It is not your turn.")
        self._record(self.game.after(move))

    def undo(self, seat: Seat) -> None:
        if (earlier := self.game.undone(seat)) is self.game:
            raise IllegalMoveError("There is no move of yours to undo.")
        self._record(earlier)

    def next_game(self) -> None:
        """The next of this match, or the first of a new one."""
        setup, round = self.game.setup, self.game.next_round
        if self.game.ends_match:
            setup, round = replace(setup, seed=setup.random("again").getrandbits(32)), Round()
        self.game, self.path, self.is_dealt = Game.deal(setup, round), new_game_path(), False

    def _built_in(self, name: str) -> Bot:
        if name not in SUMMARIES:
            raise GuessWhoError(
                f"That game is against {name}, and a saved game never loads code. "
                f"Carry on with: guesswho play --resume --opponent {name}"
            )
        return built_in(name, self.adviser)

    def _record(self, game: Game) -> None:
        self.game = game
        try:
            save_game(game, self.path)
        except FileError as error:
            self.save_error = error
