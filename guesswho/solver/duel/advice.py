"""The best move in a duel, and why it is or is not the halving one. `teach/advice.py` words it."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from guesswho.board.question import Split
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, WinChance
from guesswho.solver.duel.position import Position
from guesswho.solver.greedy import best_split

if TYPE_CHECKING:
    from guesswho.solver.duel.solver import DuelSolver


class Reason(Enum):
    LAST_CARD = auto()
    RACE_LOST = auto()
    NO_QUESTION = auto()
    HALVING = auto()
    GUESS_COSTS_NOTHING = auto()
    NO_TIME_TO_ASK = auto()
    GAMBLE = auto()
    SIZES_SUIT_THE_TURNS = auto()
    GROUPS_CUT_BETTER = auto()


class Advice(NamedTuple):
    position: Position
    move: Move
    chance: WinChance
    reason: Reason
    instead: tuple[Split, WinChance] | None = None  # the halving question, if the move is another


class Adviser:
    """Keeps one solver for many positions. It loads on first use, since numpy is slow to import."""

    def __init__(self) -> None:
        self._duels: dict[Rules, DuelSolver] = {}

    def duel(self, rules: Rules) -> DuelSolver:
        from guesswho.solver.duel.solver import DuelSolver

        if rules not in self._duels:
            self._duels[rules] = DuelSolver(rules)
        return self._duels[rules]

    def advice(self, position: Position, budget: Budget) -> Advice:
        mine, theirs, rules, _ = position
        halving = best_split(*mine)
        move, chance = self.duel(rules).best(mine, theirs, budget.share(0.7))
        chance = as_known(chance, position)
        if mine.size == 1:
            return Advice(position, move, chance, Reason.LAST_CARD)
        if rules.last_card_wins and theirs.size == 1:
            return Advice(position, move, chance, Reason.RACE_LOST)
        if halving is None:
            return Advice(position, move, chance, Reason.NO_QUESTION)
        if isinstance(move, Split) and move.yes in (halving.yes, halving.no):
            return Advice(position, move, chance, Reason.HALVING)
        instead = as_known(self.duel(rules).chance_with(halving, mine, theirs, budget), position)
        reason = _why_not_halve(move, halving, instead, position)
        return Advice(position, move, chance, reason, (halving, instead))

    def chance_while_waiting(self, position: Position, budget: Budget) -> WinChance:
        """Mine, with the opponent to move."""
        mine, theirs, rules, _ = position
        return as_known(self.duel(rules).best(theirs, mine, budget).chance.opposite, position)


def as_known(chance: WinChance, position: Position) -> WinChance:
    return WinChance(chance.value, chance.proven and not position.one_deck)


def _why_not_halve(move: Move, halving: Split, instead: WinChance, position: Position) -> Reason:
    if isinstance(move, Guess):
        is_free = position.rules.guess_beats_singling_out and min(halving.sizes) == 1
        return Reason.GUESS_COSTS_NOTHING if is_free else Reason.NO_TIME_TO_ASK
    if min(move.sizes) >= min(halving.sizes):
        return Reason.GROUPS_CUT_BETTER
    is_behind = position.mine.size > position.theirs.size and 2 * instead.value < 1
    return Reason.GAMBLE if is_behind else Reason.SIZES_SUIT_THE_TURNS
