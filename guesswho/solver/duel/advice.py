"""Advice in a duel: the best move, and the reason why it is or is not the most even question.

`teach/advice.py` puts the advice into words.
"""

from __future__ import annotations

from enum import Enum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from guesswho.board.question import Split
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move, WinChance, still_to_find
from guesswho.solver.duel.position import Position
from guesswho.solver.duel.public_play import adapt_move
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
    HIDES_OWN_CARD = auto()  # With one deck, the question was chosen as if that card still stood.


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

    def best(self, position: Position, budget: Budget) -> tuple[Move, WinChance]:
        """Return the move to play, and the solver's probability of winning with it.

        When both secrets come from one deck, the question is chosen as an onlooker would choose it,
        without seeing the player's own card. That card decides only whether to guess instead, and
        what to do if the question would tell nothing.
        """
        mine, theirs, rules, public = position
        solver = self.solver(rules)
        if not public or mine.size == 1:
            return solver.best(mine, theirs, budget)
        public_move = solver.best(public.mine, public.theirs, budget.share(0.6)).move
        private = solver.best(mine, theirs, budget.share(0.6))
        move = adapt_move(public_move, position)
        if isinstance(private.move, Guess) or not move or move == private.move:
            return private
        return move, solver.chance_with(move, mine, theirs, budget)

    def regret(self, move: Move, position: Position, budget: Budget) -> tuple[Move, Fraction]:
        """Return the advised move, and how much less often `move` wins than that one does.

        When both secrets come from one deck, a question is also judged as an onlooker would judge
        it, and the smaller loss counts. So a player is never blamed for ignoring their own card
        when they choose a question.
        """
        mine, theirs, rules, public = position
        solver = self.solver(rules)
        advised, chance = self.best(position, budget.share(0.5))
        if move == advised:
            return advised, Fraction()
        loss = chance.value - solver.chance_with(move, mine, theirs, budget.share(0.5)).value
        if public and isinstance(move, Split) and isinstance(advised, Split):
            seen = Split.of(mine.vocabulary.board, move.question, public.mine.candidates)
            loss = min(loss, self.regret(seen, public, budget)[1])
        return advised, max(loss, Fraction())

    def advice(self, position: Position, budget: Budget) -> Advice:
        """Return the best move in a position, and how it compares with the most even question."""
        mine, theirs, rules, public = position
        halving = best_split(*mine)
        move, chance = self.best(position, budget.share(0.7))
        chance = as_known(chance, position)
        if mine.size == 1:
            return Advice(position, move, chance, Reason.LAST_CARD)
        if not still_to_find(theirs.candidates, rules):
            return Advice(position, move, chance, Reason.RACE_LOST)
        if halving is None:
            return Advice(position, move, chance, Reason.NO_QUESTION)
        if public and public.mine != mine and isinstance(move, Split):
            return Advice(position, move, chance, Reason.HIDES_OWN_CARD)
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
