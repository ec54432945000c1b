"""The best response to a mixed strategy, and the strategy's exploitability.

A policy gives each move a probability in each position. Once it is fixed, its opponent (the
responder) faces a one-player game of chance, which expectimax solves: take the best move on the
responder's turns, and the mean over the policy's moves on the others.

The responder knows the policy and their own card. They may ask about any group of cards, so only
their number of candidates matters, and that count is all that the policy sees of them.

The exploitability is how much more the responder wins with their best card than the game is worth
between perfect players, averaged over moving first and second. An equilibrium strategy has none.

Take two cards, and a policy that guesses at once. If it always names A, the responder holds B and
never loses. If it tosses a coin, the responder's card makes no difference:

>>> def always_a(candidates, count):
...     return {min(candidates): Fraction(1)}
>>> def coin(candidates, count):
...     return {card: Fraction(1, len(candidates)) for card in candidates}
>>> cards, rules = frozenset("AB"), Rules.OFFICIAL
>>> print(*(waiting(always_a, rules, card, 2, cards) for card in "AB"))
0 1
>>> print(*(waiting(coin, rules, card, 2, cards) for card in "AB"))
1/2 1/2
>>> print(exploitability(always_a, rules, cards), exploitability(coin, rules, cards))
1/2 0
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from guesswho.rules import GUESS, Outcome, Rules
from guesswho.textbook.duel import Move, branches
from guesswho.textbook.greedy import Card, Cards

# A policy maps its own candidates and the responder's count to the probability of each move.
Policy: TypeAlias = Callable[[Cards, int], Mapping[Move, Fraction]]


@cache
def moving(policy: Policy, rules: Rules, card: Card, count: int, candidates: Cards) -> Fraction:
    """Return the chance of beating a known strategy, `policy`, with best play, on one's own turn.

    The player who responds to the policy has the secret `card`, and has `count` cards left to
    choose among. `candidates` holds the cards that the policy still thinks `card` could be.
    """

    def chance_with(asked: int) -> Fraction:
        total = Fraction(0)
        for left, outcome in rules.branches(count, asked):
            if outcome is Outcome.WIN:
                total += Fraction(left, count)
            elif outcome is Outcome.PLAY_ON:
                total += Fraction(left, count) * waiting(policy, rules, card, left, candidates)
        return total

    moves = list(range(1, count // 2 + 1))  # A question is the number of cards that it asks about.
    if rules.allows_guess(can_ask=bool(moves)):
        moves.append(GUESS)
    return max(map(chance_with, moves))


@cache
def waiting(policy: Policy, rules: Rules, card: Card, count: int, candidates: Cards) -> Fraction:
    """Return the chance of beating a known strategy, `policy`, with best play, when it is to move.

    The player who responds to the policy has the secret `card`, and has `count` cards left to
    choose among. `candidates` holds the cards that the policy still thinks `card` could be.
    """
    total = Fraction(0)
    for move, probability in policy(candidates, count).items():
        for left, outcome in branches(move, candidates, rules):
            if card not in left:
                continue  # The responder's card gives the other answer.
            if outcome is Outcome.LOSS:
                total += probability
            elif outcome is Outcome.PLAY_ON:
                total += probability * moving(policy, rules, card, count, left)
    return total


def exploitability(policy: Policy, rules: Rules, cards: Cards) -> Fraction:
    """Return the chance of beating a known strategy, `policy`, with best play, minus one half.

    The chance is averaged over moving first and moving second, so between perfect players it is one
    half. The player who responds to the policy chooses their own secret card, and the policy's card
    is drawn at random.
    """
    first = max(moving(policy, rules, card, len(cards), cards) for card in cards)
    second = max(waiting(policy, rules, card, len(cards), cards) for card in cards)
    return (first + second) / 2 - Fraction(1, 2)
