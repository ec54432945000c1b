"""The greedy questioner: always ask the question with the highest information gain.

If the candidates are equally likely and a share p of them would say yes, the answer gives

    H = −p log₂ p − (1 − p) log₂(1 − p)

bits of information on average. This is the entropy of the answer, and it is highest when p is ½.
Here a question is represented by the set of cards that say yes to it:

>>> cards = frozenset({"Ann", "Bob", "Cy", "Di"})
>>> hat, beard = frozenset({"Ann"}), frozenset({"Bob", "Cy"})
>>> round(bits(hat, cards), 3), bits(beard, cards)
(0.811, 1.0)
>>> best_question([hat, beard], cards) == beard
True

No question tells Bob and Cy apart. Such cards are called twins, and the questioner ends with both:

>>> sorted(find("Bob", [hat, beard], cards))
['Bob', 'Cy']
>>> total_questions([hat, beard], cards)  # one each for Bob and Cy, two each for Ann and Di
6

`solver/greedy.py` is the fast version.
"""

from collections.abc import Collection, Hashable
from typing import TypeAlias

from guesswho.information import entropy

Card: TypeAlias = Hashable
Cards: TypeAlias = frozenset[Card]
Question: TypeAlias = Cards  # The cards that say yes to it.


def bits(question: Question, candidates: Cards) -> float:
    """Return a question's information gain in bits, which is the entropy of its answer."""
    yes, no = candidates & question, candidates - question
    return entropy([len(yes), len(no)])


def best_question(questions: Collection[Question], candidates: Cards) -> Question | None:
    """Return the question with the highest information gain, or the first of several that tie.

    Return None if no question splits the candidates, which means that it is time to guess.
    """
    useful = [question for question in questions if bits(question, candidates) > 0]
    return max(useful, key=lambda question: bits(question, candidates), default=None)


def find(secret: Card, questions: Collection[Question], candidates: Cards) -> Cards:
    """Ask the best question until none helps, and return the cards that are left.

    They are the secret, together with any cards that no question tells apart from it.
    """
    question = best_question(questions, candidates)
    if question is None:
        return candidates
    left = candidates & question if secret in question else candidates - question
    return find(secret, questions, left)


def total_questions(questions: Collection[Question], candidates: Cards) -> int:
    """Return how many questions the greedy questioner asks, summed over every possible secret."""
    question = best_question(questions, candidates)
    if question is None:
        return 0
    yes, no = candidates & question, candidates - question
    # Whichever candidate is the secret, this first question is asked.
    return len(candidates) + total_questions(questions, yes) + total_questions(questions, no)
