"""The duel: find their secret before they find mine, by minimax.

With n candidates against m there are n × m pairs of secrets, all equally likely. The mover wins
those that the opponent, who moves next, does not:

    wins(mine, theirs) = n × m − min (wins(theirs, yes) + wins(theirs, no))

A guess is one more kind of move. The best move need not be the most informative. Against an
opponent who is about to win, even a perfect question comes too late:

>>> questions = frozenset({frozenset("AB"), frozenset("AC")})
>>> four, one = Player(questions, frozenset("ABCD")), Player(questions, frozenset("A"))
>>> chance(four, four, Rules.OFFICIAL)
Fraction(1, 2)
>>> best_move(four, one, Rules.OFFICIAL) in four.candidates  # a guess
True
>>> chance(four, one, Rules.OFFICIAL)
Fraction(1, 4)
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

from guesswho.rules import Outcome, Rules
from guesswho.textbook.greedy import Card, Cards, Question
from guesswho.textbook.optimal_tree import Split, splits

Move: TypeAlias = Split | Card  # A move is a question's split, or a card to guess.


class Player(NamedTuple):
    """One player's state in a duel: the questions they may ask, and their remaining candidates."""

    questions: frozenset[Question]  # The questions that the player may ask.
    candidates: Cards  # The cards that may still be the opponent's secret.


def moves(mine: Player, rules: Rules) -> list[Move]:
    """Return a player's legal moves: the questions they can ask, and any cards they may guess.

    A question is given as the two sets into which it divides the player's remaining cards.
    """
    asks = splits(mine.questions, mine.candidates)
    guesses = mine.candidates if rules.allows_guess(can_ask=bool(asks)) else ()
    return [*asks, *guesses]


def branches(move: Move, candidates: Cards, rules: Rules) -> list[tuple[Cards, Outcome]]:
    """Return the candidates that each answer to a move would leave, and the mover's outcome."""
    if isinstance(move, frozenset):
        return [(side, rules.after_question(len(side))) for side in move if side]
    right, wrong = frozenset([move]), candidates - {move}
    return [(side, rules.after_guess(side == right, len(side))) for side in (right, wrong) if side]


@cache
def wins(mine: Player, theirs: Player, rules: Rules) -> int:
    """Return in how many cases the player to move wins, if both sides play their best.

    A case is one of the equally likely ways to pick a secret card from each player's candidates, so
    3 candidates against 4 make 12 cases.
    """
    return max(wins_with(move, mine, theirs, rules) for move in moves(mine, rules))


def wins_with(move: Move, mine: Player, theirs: Player, rules: Rules) -> int:
    """Return in how many cases the player to move wins by making `move`, with best play afterwards.

    A case is one of the equally likely ways to pick a secret card from each player's candidates.
    """
    total = 0
    for left, outcome in branches(move, mine.candidates, rules):
        pairs = len(left) * len(theirs.candidates)
        if outcome is Outcome.WIN:
            total += pairs
        elif outcome is Outcome.PLAY_ON:
            total += pairs - wins(theirs, Player(mine.questions, left), rules)
    return total


def best_move(mine: Player, theirs: Player, rules: Rules) -> Move:
    """Return the question or guess that gives the mover the highest probability of winning."""
    return max(moves(mine, rules), key=lambda move: wins_with(move, mine, theirs, rules))


def chance(mine: Player, theirs: Player, rules: Rules) -> Fraction:
    """Return the mover's probability of winning, if both sides play their best."""
    return Fraction(wins(mine, theirs, rules), len(mine.candidates) * len(theirs.candidates))
