"""A game, move by move: the winning chance that each move gave away, and what luck did."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet
from guesswho.game.state import GameState, Seat, Turn
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move, WinChance
from guesswho.solver.duel.position import Side

SECONDS_TO_REVIEW = 6
GRADES = {"blunder": 15, "mistake": 10, "inaccuracy": 5}  # points of winning chance lost


class GradedMove(NamedTuple):
    """The chances are the mover's."""

    turn: Turn
    cards: CharacterSet  # those that the mover had standing
    their_cards: CharacterSet
    better: Move | None
    before: WinChance  # with the best move
    played: WinChance  # with this move, before its answer
    after: WinChance  # once it is answered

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
        for grade, points in GRADES.items():
            if self.chance_lost * 100 >= points:
                return grade
        return "good" if self.better else "best"


class Review(NamedTuple):
    """A seat's chance at the start, less its slips, plus the other's and luck, is how it ended."""

    game: GameState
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


def review_game(
    game: GameState, budget: Budget, adviser: Adviser | None = None, start: int = 0
) -> Review:
    """Of the moves from `start` on. Give an adviser to share what it has solved."""
    adviser, first_half = adviser or Adviser(), budget.share(0.5)
    review = Review(game, list(_graded(game, budget, adviser, start)))
    if review.proven or game.setup.one_deck or first_half.is_spent:
        return review
    # The first moves are the hardest, and may have lacked time that the later ones did not use.
    return Review(game, list(_graded(game, budget, adviser, start)))


def standing(game: GameState, seat: Seat, turns: int) -> CharacterSet:
    """A seat's cards after so many turns, as far as a review may show them.

    With one deck a player's own card is down from the start, so the exact set would name it.
    """
    then = game.until(turns)
    is_open = game.winner or game.setup.local_seats == (seat,)
    return then.suspects(seat) if is_open else then.seen_suspects(seat)


def _graded(game: GameState, budget: Budget, adviser: Adviser, start: int) -> Iterator[GradedMove]:
    """The budget is for the whole game, and is shared out among its moves."""
    setup, duel = game.setup, adviser.duel(game.setup.rules)

    def sides(turns: int) -> tuple[Side, Side]:
        mover = game.until(turns).to_move
        mine, theirs = (standing(game, seat, turns) for seat in (mover, mover.other))
        return Side(setup.vocabulary, mine), Side(setup.vocabulary, theirs)

    def appraised(turns: int, share: Budget) -> tuple[Move | None, WinChance]:
        if budget.is_overdue:  # there is no time to name a move
            return None, duel.chance(*sides(turns), share)
        return duel.best(*sides(turns), share)

    best, before = appraised(start, budget.share(0.3 / max(1, len(game.turns) - start)))
    for place, (seat, move, answer, _) in enumerate(game.turns[start:], start):
        mine, theirs = sides(place)
        if isinstance(move, Split):
            move = Split.of(setup.board, move.question, mine.candidates)
        share = budget.share(1 / (len(game.turns) - place))
        played = duel.chance_with(move, mine, theirs, share.share(0.6))
        if best is None or move == best or played.value > before.value:  # estimates can cross
            played = WinChance(before.value, before.proven and played.proven and best is not None)
        better = best if played.value < before.value else None
        if winner := game.until(place + 1).winner:
            best, reply = None, WinChance(Fraction(winner is not seat))
        else:
            best, reply = appraised(place + 1, share)
        chances = (
            WinChance(each.value, each.proven and not setup.one_deck)
            for each in (before, played, reply.opposite)
        )
        turn = Turn.of(seat, move, answer, mine.candidates)
        yield GradedMove(turn, mine.candidates, theirs.candidates, better, *chances)
        before = reply
