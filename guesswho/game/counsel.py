"""The thinking behind a duel: the computer's move, your hint, and your chance."""

from functools import cached_property
from typing import TYPE_CHECKING

from guesswho.game.bots import chooser
from guesswho.game.state import Game, Seat
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Chance, Move
from guesswho.solver.duel.sides import Side

if TYPE_CHECKING:
    from guesswho.solver.duel.advice import Advice
    from guesswho.solver.duel.solver import Duel


class Counsel:
    """Keeps one solver for many positions. It loads on first use, since numpy is slow to import."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def duel(self) -> "Duel":
        from guesswho.solver.duel.solver import Duel

        return Duel(self.rules)

    def advice(self, mine: Side, theirs: Side, exact: bool, budget: Budget) -> "Advice":
        from guesswho.solver.duel.advice import advise

        return advise(self.duel, mine, theirs, budget, exact)

    def hint(self, game: Game, budget: Budget) -> "Advice":
        mine, theirs, _ = game.view(Seat.YOU)
        return self.advice(mine, theirs, not game.terms.one_deck, budget)

    def computers_move(self, game: Game, budget: Budget) -> Move:
        choose = chooser(game.terms.opponent, lambda: self.duel)
        random = game.terms.random(game.round.number, "move", len(game.turns))
        return choose(game.view(Seat.COMPUTER), random, budget).move

    def chance_while_waiting(self, game: Game, budget: Budget) -> Chance:
        """Yours, with the computer to move, from what you can see."""
        mine, theirs, _ = game.view(Seat.YOU)
        value, proven = self.duel.best(theirs, mine, budget).chance
        return Chance(1 - value, proven and not game.terms.one_deck)
