"""A game, move by move: the winning chance that each move gave away, and what luck did."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from guesswho.game.state import Game, Seat, Turn
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Chance, Move
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.solver import Duel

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
    """A seat's chance at the start, less its slips, plus the other's and luck, is how it ended."""

    game: Game
    moves: Sequence[GradedMove]

    @property
    def proven(self) -> bool:
        return all(move.proven and move.after.proven for move in self.moves)

    def chances(self, seat: Seat) -> list[Fraction]:
        """At the start, and after each answer."""
        points = [(move, move.before) for move in self.moves[:1]]
        points += [(move, move.after) for move in self.moves]
        return [
            (chance if move.turn.seat is seat else chance.opposite).value for move, chance in points
        ]

    def given_away(self, seat: Seat) -> Fraction:
        return sum((move.chance_lost for move in self.moves if move.turn.seat is seat), Fraction())

    def luck(self, seat: Seat) -> Fraction:
        signed = (move.luck if move.turn.seat is seat else -move.luck for move in self.moves)
        return sum(signed, Fraction())


def review_game(game: Game, budget: Budget) -> Review:
    return Review(game, list(_graded(game, Duel(game.setup.rules), budget)))


def _graded(game: Game, duel: Duel, budget: Budget) -> Iterator[GradedMove]:
    """The budget is for the whole game, and is shared out among its moves."""

    def appraised(then: Game, share: Budget) -> tuple[Move | None, Chance]:
        if budget.is_overdue:  # there is no time to name a move
            return None, duel.chance(*_sides(then), share)
        return duel.best(*_sides(then), share)

    best, before = appraised(game.until(0), budget.share(0.3 / max(1, len(game.turns))))
    for place, turn in enumerate(game.turns):
        share = budget.share(1 / (len(game.turns) - place))
        played = duel.chance_with(turn.move, *_sides(game.until(place)), share.share(0.6))
        if best is None or turn.move == best or played.value > before.value:  # estimates can cross
            played = Chance(before.value, before.proven and played.proven and best is not None)
        better, then = best if played.value < before.value else None, game.until(place + 1)
        if then.winner:
            best, reply = None, Chance(Fraction(then.winner is not turn.seat))
        else:
            best, reply = appraised(then, share)
        chances = (
            Chance(each.value, each.proven and not game.setup.one_deck)
            for each in (before, played, reply.opposite)
        )
        yield GradedMove(turn, better, *chances)
        before = reply


def _sides(game: Game) -> tuple[Side, Side]:
    vocabulary, seat = game.setup.vocabulary, game.to_move
    return Side(vocabulary, game.suspects(seat)), Side(vocabulary, game.suspects(seat.other))
