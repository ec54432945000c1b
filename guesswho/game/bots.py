"""The computer's players. Each sees two public candidate sets, and never a secret."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from guesswho.board.sets import first, members
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, distinct_splits
from guesswho.solver.duel.sides import Side
from guesswho.solver.questioner import best_split

if TYPE_CHECKING:
    from guesswho.solver.duel.solver import Duel


class Player(StrEnum):
    RANDOM = "random"
    ENTROPY = "entropy"
    GAMBLER = "gambler"
    OPTIMAL = "optimal"

    @property
    def summary(self) -> str:
        return {
            Player.RANDOM: "asks any useful question",
            Player.ENTROPY: "always halves its cards",
            Player.GAMBLER: "halves, but guesses when you are about to win",
            Player.OPTIMAL: "plays the move most likely to win",
        }[self]


class View(NamedTuple):
    """All that the player to move may know."""

    mine: Side
    theirs: Side
    rules: Rules


class Choice(NamedTuple):
    move: Move
    settled: bool = True  # false if more time might have changed it


Chooser: TypeAlias = Callable[[View, Random, Budget], Choice]


def chooser(player: Player, duel: Callable[[], "Duel"]) -> Chooser:
    """`duel` gives the solver, which only the optimal player pays for."""

    def to_win(view: View, _: Random, budget: Budget) -> Choice:
        move, chance = duel().best(view.mine, view.theirs, budget)
        return Choice(move, chance.proven)

    return {
        Player.RANDOM: _at_random,
        Player.ENTROPY: _by_halving,
        Player.GAMBLER: _by_gambling,
        Player.OPTIMAL: to_win,
    }[player]


def is_cornered(view: View) -> bool:
    """Whether the opponent will win next turn, so that only a guess can come first."""
    return view.theirs.size == 1 and view.rules is not Rules.RACE


def _at_random(view: View, random: Random, _: Budget) -> Choice:
    if splits := distinct_splits(view.mine):
        return Choice(random.choice(splits))
    return Choice(Guess(random.choice(members(view.mine.candidates))))


def _by_halving(view: View, _: Random, __: Budget) -> Choice:
    return Choice(best_split(*view.mine) or Guess(first(view.mine.candidates)))


def _by_gambling(view: View, random: Random, budget: Budget) -> Choice:
    if is_cornered(view):
        return Choice(Guess(first(view.mine.candidates)))
    return _by_halving(view, random, budget)
