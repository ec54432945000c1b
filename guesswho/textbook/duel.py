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

from guesswho.rules import Rules
from guesswho.textbook.greedy import Card, Cards, Question
from guesswho.textbook.optimal_tree import Split, splits

Move: TypeAlias = Split | Card  # to ask, or to guess


class Player(NamedTuple):
    questions: frozenset[Question]  # what they may ask
    candidates: Cards  # whom they still suspect


def moves(mine: Player, rules: Rules) -> list[Move]:
    asks = splits(mine.questions, mine.candidates)
    guesses = mine.candidates if rules.allows_guess(can_ask=bool(asks)) else ()
    return [*asks, *guesses]


@cache
def wins(mine: Player, theirs: Player, rules: Rules) -> int:
    """How many pairs of secrets the mover wins, if both sides play their best."""
    return max(wins_with(move, mine, theirs, rules) for move in moves(mine, rules))


def wins_with(move: Move, mine: Player, theirs: Player, rules: Rules) -> int:
    """The same, if the mover begins with this move."""

    def wins_if_left_with(left: Cards) -> int:
        pairs = len(left) * len(theirs.candidates)
        if not left or (len(left) == 1 and rules.last_card_wins):
            return pairs
        return pairs - wins(theirs, Player(mine.questions, left), rules)

    if isinstance(move, frozenset):
        yes, no = move
        return wins_if_left_with(yes) + wins_if_left_with(no)
    right = len(theirs.candidates)  # the card guessed, paired with each that I might hold
    wrong = 0 if rules.wrong_guess_loses else wins_if_left_with(mine.candidates - {move})
    return right + wrong


def best_move(mine: Player, theirs: Player, rules: Rules) -> Move:
    return max(moves(mine, rules), key=lambda move: wins_with(move, mine, theirs, rules))


def chance(mine: Player, theirs: Player, rules: Rules) -> Fraction:
    return Fraction(wins(mine, theirs, rules), len(mine.candidates) * len(theirs.candidates))
