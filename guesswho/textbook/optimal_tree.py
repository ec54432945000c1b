"""The fewest questions: try every question, where the questioner trusts the most even one.

Summed over the secrets in a set S, and taking the best of the questions that split it:

    total(S) = |S| + min (total(yes) + total(no))

Each secret in S hears the first question, and then those of its own side. Divide by |S| for the
mean. Looking ahead pays, because an even split may leave groups that no question cuts well:

>>> from guesswho.textbook.greedy import total_questions
>>> cards = frozenset("ABCDEFGH")
>>> questions = [frozenset(yes) for yes in ("ABCD", "ABC", "DE")]
>>> total_questions(questions, cards), fewest_questions(questions, cards)
(16, 15)

If cards differ in chance and questions in cost, |S| becomes the question's cost × the chance of S.
Here the dear question is put off, since the likeliest card does not need it:

>>> costs = {frozenset("A"): 1, frozenset("AB"): 5}
>>> least_expected_cost(costs, {"A": 0.5, "B": 0.25, "C": 0.25})
3.5
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import TypeAlias

from guesswho.textbook.greedy import Card, Cards, Question

Split: TypeAlias = frozenset[Cards]  # its two sides, in no order


def splits(questions: Collection[Question], candidates: Cards) -> set[Split]:
    """The ways to cut the candidates in two. Many questions may make the same cut."""
    sides = ((candidates & question, candidates - question) for question in questions)
    return {frozenset([yes, no]) for yes, no in sides if yes and no}


def fewest_questions(questions: Collection[Question], candidates: Cards) -> int:
    """The least total of any strategy. The final guess is not counted."""

    @cache  # the same set is reached by asking the same questions in another order
    def total(cards: Cards) -> int:
        totals = [len(cards) + total(yes) + total(no) for yes, no in splits(questions, cards)]
        return min(totals, default=0)  # with nothing to ask, we are down to one card or to twins

    return total(candidates)


def least_expected_cost(costs: Mapping[Question, float], chances: Mapping[Card, float]) -> float:
    """The same search, where each question has a cost and each card a chance."""

    @cache
    def expected(cards: Cards) -> float:
        reached = sum(chances[card] for card in cards)
        ways = [
            cost * reached + expected(yes) + expected(no)
            for question, cost in costs.items()
            for yes, no in splits([question], cards)
        ]
        return min(ways, default=0)

    return expected(frozenset(chances))
