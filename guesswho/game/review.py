"""The review of a game: the winning probability that each move lost, and the luck of each
answer.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet
from guesswho.game.state import GameState, PlayedTurn, Seat
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Move, WinChance
from guesswho.solver.duel.position import Position, Side

SECONDS_TO_REVIEW = 6
# The fewest percentage points of winning probability that a move must lose to get each grade.
GRADES = {"blunder": 15, "mistake": 10, "inaccuracy": 5}


class GradedMove(NamedTuple):
    """One move of a reviewed game, with the mover's probability of winning before and after it."""

    turn: PlayedTurn
    cards: CharacterSet  # The mover's candidates before the move.
    their_cards: CharacterSet  # The opponent's candidates.
    better: Move | None  # The best move, if it was better than the one played.
    before: WinChance  # The probability of winning with the best move.
    played: WinChance  # The probability with the move played, before its answer.
    after: WinChance  # The probability once the move is answered.

    @property
    def proven(self) -> bool:
        """Whether the probability that this move lost is exact, rather than an estimate."""
        return self.before.proven and self.played.proven

    @property
    def chance_lost(self) -> Fraction:
        """How much lower the probability of winning was with this move than with the best move."""
        return self.before.value - self.played.value

    @property
    def luck(self) -> Fraction:
        """How much the answer raised the mover's probability of winning. It is negative for bad
        luck.
        """
        return self.after.value - self.played.value

    @property
    def grade(self) -> str:
        """A word for the move's quality: 'best', 'good', 'inaccuracy', 'mistake' or 'blunder'."""
        for grade, points in GRADES.items():
            if self.chance_lost * 100 >= points:
                return grade
        return "good" if self.better else "best"


class Review(NamedTuple):
    """A game together with a grade for each of its moves.

    The figures add up: a seat's starting probability, minus what its moves lost, plus what the
    other's moves lost, plus its luck, is its probability after the last move.
    """

    game: GameState
    moves: Sequence[GradedMove]

    @property
    def proven(self) -> bool:
        """Whether every probability in the review is exact, rather than an estimate."""
        return all(move.proven and move.after.proven for move in self.moves)

    def chances(self, seat: Seat) -> list[Fraction]:
        """Return a seat's probability of winning at the start, and after each answer."""
        points = [(move, move.before) for move in self.moves[:1]]
        points += [(move, move.after) for move in self.moves]
        return [
            (chance if move.turn.seat is seat else chance.opposite).value for move, chance in points
        ]

    def total_chance_lost(self, seat: Seat) -> Fraction:
        """Return the total probability of winning that a seat lost by not making the best moves."""
        return sum((move.chance_lost for move in self.moves if move.turn.seat is seat), Fraction())

    def luck(self, seat: Seat) -> Fraction:
        """Return the net probability of winning that a seat gained from the luck of the answers."""
        signed = (move.luck if move.turn.seat is seat else -move.luck for move in self.moves)
        return sum(signed, Fraction())


def review_game(
    game: GameState, budget: Budget, adviser: Adviser | None = None, start: int = 0
) -> Review:
    """Grade each move of a game against the best move, from the turn with index `start` onwards.

    Pass an adviser to reuse the positions that it has already solved.
    """
    adviser, first_half = adviser or Adviser(), budget.share(0.5)
    review = Review(game, list(_grade_moves(game, budget, adviser, start)))
    if review.proven or game.setup.one_deck or first_half.is_spent:
        return review
    # The first moves are the hardest, and may have lacked time that the later ones did not use.
    return Review(game, list(_grade_moves(game, budget, adviser, start)))


def visible_candidates(game: GameState, seat: Seat, turns: int) -> CharacterSet:
    """Return a seat's candidates after `turns` turns, as far as a review may show them.

    With one deck, a player has ruled out their own card from the start, so the exact set would
    reveal it. It is therefore shown only for a finished game, or for the one person at this
    keyboard.
    """
    then = game.until(turns)
    return then.candidates(seat) if _may_reveal(game, seat) else then.public_candidates(seat)


def _may_reveal(game: GameState, seat: Seat) -> bool:
    """Return whether a review may show something that depends on this seat's own card."""
    return bool(game.winner) or game.setup.local_seats == (seat,)


def _movers_position(game: GameState, turns: int) -> Position:
    """Return the position after `turns` turns, as the player who was to move next saw it.

    If that would give away a secret card that must stay hidden, return an onlooker's view of it.
    """
    then = game.until(turns)
    position = then.position(then.to_move)
    return position if _may_reveal(game, then.to_move) else position.public or position


def _grade_moves(
    game: GameState, budget: Budget, adviser: Adviser, start: int
) -> Iterator[GradedMove]:
    """Yield a grade for each move from `start` onwards, sharing the budget out among the moves."""
    setup, duel = game.setup, adviser.solver(game.setup.rules)

    def sides(turns: int) -> tuple[Side, Side]:
        mover = game.until(turns).to_move
        mine, theirs = (visible_candidates(game, seat, turns) for seat in (mover, mover.other))
        return Side(setup.vocabulary, mine), Side(setup.vocabulary, theirs)

    def evaluate(turns: int, share: Budget) -> tuple[Move | None, WinChance]:
        if budget.is_overdue:  # There is no time to find the move itself.
            return None, duel.chance(*sides(turns), share)
        return duel.best(*sides(turns), share)

    best, before = evaluate(start, budget.share(0.3 / max(1, len(game.turns) - start)))
    for place, (seat, move, answer, _) in enumerate(game.turns[start:], start):
        mine, theirs = sides(place)
        if isinstance(move, Split):
            move = Split.of(setup.board, move.question, mine.candidates)
        share = budget.share(1 / (len(game.turns) - place))
        played = duel.chance_with(move, mine, theirs, share.share(0.6))
        if setup.one_deck and best is not None and played.value < before.value:
            # These chances use hindsight about both cards. A move is charged only with what the
            # mover could have saved by following advice that does not give their card away.
            best, regret = adviser.regret(move, _movers_position(game, place), share.share(0.6))
            played = WinChance(max(played.value, before.value - regret), proven=False)
        # Estimates can put a move above the best one, so such a move counts as equal to it.
        if best is None or move == best or played.value > before.value:
            played = WinChance(before.value, before.proven and played.proven and best is not None)
        better = best if played.value < before.value else None
        if winner := game.until(place + 1).winner:
            best, reply = None, WinChance(Fraction(winner is not seat))
        else:
            best, reply = evaluate(place + 1, share)
        chances = (
            WinChance(each.value, each.proven and not setup.one_deck)
            for each in (before, played, reply.opposite)
        )
        turn = PlayedTurn.of(seat, move, answer, mine.candidates)
        yield GradedMove(turn, mine.candidates, theirs.candidates, better, *chances)
        before = reply
