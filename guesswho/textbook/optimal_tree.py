"""The optimal question tree, by dynamic programming over sets of cards.

The greedy questioner trusts the most even split, whereas this tries every question. The number of
questions, summed over the secrets in a set S, is

    total(S) = |S| + min (total(yes) + total(no))

where the minimum is over the questions that split S. Every secret in S needs the first question,
and then the questions on its own side. Divide by |S| for the mean. Looking ahead pays, because an
even split may leave groups that no question splits well:

>>> from guesswho.textbook.greedy import total_questions
>>> cards = frozenset("ABCDEFGH")
>>> questions = [frozenset(yes) for yes in ("ABCD", "ABC", "DE")]
>>> total_questions(questions, cards), fewest_questions(questions, cards)
(16, 15)

If cards differ in probability and questions in cost, |S| becomes the question's cost × the
probability of S. Here the costly question is put off, since the likeliest card does not need it:

>>> costs = {frozenset("A"): 1, frozenset("AB"): 5}
>>> least_expected_cost(costs, {"A": 0.5, "B": 0.25, "C": 0.25})
3.5

`solver/optimal_tree.py` is the fast version.
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeAlias

from guesswho.textbook.greedy import Card, Cards, Question

Split: TypeAlias = frozenset[Cards]  # The two sides, in no particular order.


def splits(questions: Collection[Question], candidates: Cards) -> set[Split]:
    """Return the distinct ways in which the questions divide the candidates into two groups."""
    sides = ((candidates & question, candidates - question) for question in questions)
    return {frozenset([yes, no]) for yes, no in sides if yes and no}


def fewest_questions(questions: Collection[Question], candidates: Cards) -> int:
    """Return the fewest questions that any strategy needs, summed over every possible secret.

    The final guess is not counted.
    """

    @cache  # The same set is reached by asking the same questions in another order.
    def total(cards: Cards) -> int:
        """Return the fewest questions needed in all to find each of these cards in turn."""
        totals = [len(cards) + total(yes) + total(no) for yes, no in splits(questions, cards)]
        return min(totals, default=0)  # With nothing to ask, one card or only twins are left.

    return total(candidates)


def least_expected_cost(costs: Mapping[Question, float], priors: Mapping[Card, float]) -> float:
    """Return the lowest expected cost of finding the secret, over all trees of questions.

    Each question has a cost, and each card has a probability of being the secret.
    """

    @cache
    def expected(cards: Cards) -> float:
        """Return the least expected cost of telling these cards apart.

        Each card's cost is weighted by its prior, which is not rescaled to sum to 1 over `cards`.
        """
        reached = sum(priors[card] for card in cards)
        ways = [
            cost * reached + expected(yes) + expected(no)
            for question, cost in costs.items()
            for yes, no in splits([question], cards)
        ]
        return min(ways, default=0)

    return expected(frozenset(priors))
