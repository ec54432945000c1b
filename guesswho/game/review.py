"""A game, move by move: the winning chance that each move gave away, and what luck did."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from guesswho.game.state import Game, Seat, Turn
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Chance, Move
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.solver import Appraisal, Duel

_GRADES = (("blunder", 15), ("mistake", 10), ("inaccuracy", 5))  # points of winning chance lost


class GradedMove(NamedTuple):
    """The chances are the mover's."""

    turn: Turn
    better: Move | None
    before: Chance  # with the best move
    played: Chance  # with this move, before its answer
    after: Chance  # once it is answered

    @property
    def proven(self) -> bool:
        return self.before.proven and self.played.proven

    @property
    def chance_lost(self) -> Fraction:
        return self.before.value - self.played.value

    @property
    def luck(self) -> Fraction:
        return self.after.value - self.played.value

    @property
    def grade(self) -> str:
        for grade, points in _GRADES:
            if self.chance_lost * 100 >= points:
                return grade
        return "good" if self.better else "best"


class Review(NamedTuple):
    """Your chance at the start, less your slips, plus theirs and luck, is how the game ended."""

    game: Game
    moves: Sequence[GradedMove]

    @property
    def proven(self) -> bool:
        return all(move.proven and move.after.proven for move in self.moves)

    @property
    def your_chances(self) -> list[Fraction]:
        """At the start, and after each answer."""
        points = [(move, move.before) for move in self.moves[:1]]
        points += [(move, move.after) for move in self.moves]
        return [
            (chance if move.turn.seat is Seat.YOU else chance.opposite).value
            for move, chance in points
        ]

    def given_away(self, seat: Seat) -> Fraction:
        return sum((move.chance_lost for move in self.moves if move.turn.seat is seat), Fraction())

    @property
    def your_luck(self) -> Fraction:
        signs = {Seat.YOU: 1, Seat.COMPUTER: -1}
        return sum((signs[move.turn.seat] * move.luck for move in self.moves), Fraction())


def grade_moves(game: Game, duel: Duel, budget: Budget) -> Iterator[GradedMove]:
    """The budget is for the whole game, and is shared out among its moves."""
    exact = not game.terms.one_deck
    best: Appraisal | None = None
    for place, turn in enumerate(game.turns):
        share = budget.share(1 / (len(game.turns) - place))
        sides = _sides(game.until(place))
        best = best or duel.best(*sides, share.share(0.3))
        played = duel.chance_with(turn.move, *sides, share.share(0.6))
        if turn.move == best.move or played.value > best.chance.value:  # estimates can cross
            played = Chance(best.chance.value, best.chance.proven and played.proven)
        better = best.move if played.value < best.chance.value else None
        before, then = best.chance, game.until(place + 1)
        if then.winner:
            after = Chance(Fraction(then.winner is turn.seat))
        else:
            best = duel.best(*_sides(then), share)
            after = best.chance.opposite
        chances = (Chance(each.value, each.proven and exact) for each in (before, played, after))
        yield GradedMove(turn, better, *chances)


def _sides(game: Game) -> tuple[Side, Side]:
    vocabulary, seat = game.terms.vocabulary, game.to_move
    return Side(vocabulary, game.suspects(seat)), Side(vocabulary, game.suspects(seat.other))
