"""The entropy questioner: ask the question whose answer is hardest to foresee.

If a share p of the candidates would say yes, the answer brings on average

    H = −p log₂ p − (1 − p) log₂(1 − p)

bits. A question is no more than the set of cards that say yes to it:

>>> cards = frozenset({"Ann", "Bob", "Cy", "Di"})
>>> hat, beard = frozenset({"Ann"}), frozenset({"Bob", "Cy"})
>>> round(bits(hat, cards), 3), bits(beard, cards)
(0.811, 1.0)
>>> best_question([hat, beard], cards) == beard
True

Nothing parts Bob from Cy. They are twins, so the questioner ends with both:

>>> sorted(find("Bob", [hat, beard], cards))
['Bob', 'Cy']
>>> total_questions([hat, beard], cards)  # one each for Bob and Cy, two each for Ann and Di
6
"""

from collections.abc import Collection, Hashable
from typing import TypeAlias

from guesswho.information import entropy

Card: TypeAlias = Hashable
Cards: TypeAlias = frozenset[Card]
Question: TypeAlias = Cards  # those who say yes


def bits(question: Question, candidates: Cards) -> float:
    """The entropy of the answer, which is the information that it is expected to give."""
    yes, no = candidates & question, candidates - question
    return entropy([len(yes), len(no)])


def best_question(questions: Collection[Question], candidates: Cards) -> Question | None:
    """The first with the most entropy. None if every answer is known: it is time to guess."""
    useful = [question for question in questions if bits(question, candidates) > 0]
    return max(useful, key=lambda question: bits(question, candidates), default=None)


def find(secret: Card, questions: Collection[Question], candidates: Cards) -> Cards:
    """Ask and ask again, until only the secret is left, with its twins if it has any."""
    question = best_question(questions, candidates)
    if question is None:
        return candidates
    left = candidates & question if secret in question else candidates - question
    return find(secret, questions, left)


def total_questions(questions: Collection[Question], candidates: Cards) -> int:
    """How many that takes, summed over every secret. Each candidate hears the first question."""
    question = best_question(questions, candidates)
    if question is None:
        return 0
    yes, no = candidates & question, candidates - question
    return len(candidates) + total_questions(questions, yes) + total_questions(questions, no)
