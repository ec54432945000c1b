"""The fewest questions: try every question, where the questioner trusts the most even one.

Summed over the secrets in a set S, and taking the best of the questions that split it:

    total(S) = |S| + min (total(yes) + total(no))

Each secret in S hears the first question, and then those of its own side. Divide by |S| for the
mean. Looking ahead pays, because an even split may leave groups that no question cuts well:

>>> from guesswho.textbook.questioner import total_questions
>>> cards = frozenset("ABCDEFGH")
>>> questions = [frozenset(yes) for yes in ("ABCD", "ABC", "DE")]
>>> total_questions(questions, cards), fewest_questions(questions, cards)
(16, 15)
"""

from collections.abc import Collection
from functools import cache
from typing import TypeAlias

from guesswho.textbook.questioner import Cards, Question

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
