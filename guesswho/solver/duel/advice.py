"""Advice in a duel: the best move, and the reason why it is or is not the most even question.

`teach/advice.py` puts the advice into words.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from guesswho.board.question import Split
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, WinChance, still_to_find
from guesswho.solver.duel.position import Position
from guesswho.solver.greedy import best_split

if TYPE_CHECKING:
    from guesswho.solver.duel.solver import DuelSolver


class Reason(Enum):
    """The reason why the advised move in a duel is, or is not, the most even question."""

    LAST_CARD = auto()  # Only one candidate is left.
    RACE_LOST = auto()  # The opponent has already won, by reaching one candidate.
    NO_QUESTION = auto()  # No question splits the candidates.
    HALVING = auto()  # The most even split is the best move.
    GUESS_COSTS_NOTHING = auto()  # A guess rules out as much as the best question, and may win.
    NO_TIME_TO_ASK = auto()  # The opponent is too close to winning for a question to pay.
    GAMBLE = auto()  # The player is behind, and needs luck with an uneven split.
    SIZES_SUIT_THE_TURNS = auto()  # An uneven split makes better use of the turns that are left.
    GROUPS_CUT_BETTER = auto()  # The split is as even, and later questions split its sides better.


class Advice(NamedTuple):
    """The recommended move in a duel, with its probability of winning and the reason for it."""

    position: Position
    move: Move
    chance: WinChance
    reason: Reason
    # The most even question and its probability of winning, if the best move is a different one.
    instead: tuple[Split, WinChance] | None = None


class Adviser:
    """Gives advice on duel positions, and keeps a solver for each rule set to reuse its work."""

    def __init__(self) -> None:
        self._solvers: dict[Rules, DuelSolver] = {}

    def solver(self, rules: Rules) -> DuelSolver:
        """Return the solver for these rules. It is imported on first use, since NumPy is slow to
        load.
        """
        from guesswho.solver.duel.solver import DuelSolver

        if rules not in self._solvers:
            self._solvers[rules] = DuelSolver(rules)
        return self._solvers[rules]

    def advice(self, position: Position, budget: Budget) -> Advice:
        """Return the best move in a position, and how it compares with the most even question."""
        mine, theirs, rules, _ = position
        halving = best_split(*mine)
        move, chance = self.solver(rules).best(mine, theirs, budget.share(0.7))
        chance = as_known(chance, position)
        if mine.size == 1:
            return Advice(position, move, chance, Reason.LAST_CARD)
        if not still_to_find(theirs.candidates, rules):
            return Advice(position, move, chance, Reason.RACE_LOST)
        if halving is None:
            return Advice(position, move, chance, Reason.NO_QUESTION)
        if isinstance(move, Split) and move.yes in (halving.yes, halving.no):
            return Advice(position, move, chance, Reason.HALVING)
        instead = as_known(self.solver(rules).chance_with(halving, mine, theirs, budget), position)
        reason = _why_not_halve(move, halving, instead, position)
        return Advice(position, move, chance, reason, (halving, instead))

    def chance_while_waiting(self, position: Position, budget: Budget) -> WinChance:
        """Return my probability of winning when it is the opponent's turn to move."""
        mine, theirs, rules, _ = position
        return as_known(self.solver(rules).best(theirs, mine, budget).chance.opposite, position)


def as_known(chance: WinChance, position: Position) -> WinChance:
    """Return the probability, marked as an estimate if both secrets come from one deck.

    The solver only approximates that game.
    """
    return WinChance(chance.value, chance.proven and not position.one_deck)


def _why_not_halve(move: Move, halving: Split, instead: WinChance, position: Position) -> Reason:
    """Return why `move` beats the most even question, whose probability of winning is `instead`."""
    if isinstance(move, Guess):
        is_free = position.rules.guess_beats_singling_out and min(halving.sizes) == 1
        return Reason.GUESS_COSTS_NOTHING if is_free else Reason.NO_TIME_TO_ASK
    if min(move.sizes) >= min(halving.sizes):
        return Reason.GROUPS_CUT_BETTER
    is_behind = position.mine.size > position.theirs.size and 2 * instead.value < 1
    return Reason.GAMBLE if is_behind else Reason.SIZES_SUIT_THE_TURNS
