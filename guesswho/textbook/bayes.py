"""Bayes' rule and mutual information: the questioner for answers that may be wrong.

A card is not simply in or out, but has a probability of being the secret. A question is represented
by each card's probability of saying yes to it. If one answer in ten is wrong, that is 0.9 or 0.1,
and for a card whose value is unknown it is 0.5. An answer turns the prior probabilities into
posterior ones:

>>> prior = {"Ann": 0.25, "Bob": 0.25, "Cy": 0.5}
>>> hat = {"Ann": 0.9, "Bob": 0.9, "Cy": 0.1}
>>> {card: round(probability, 2) for card, probability in posterior(prior, hat, True).items()}
{'Ann': 0.45, 'Bob': 0.45, 'Cy': 0.1}

This answer has an entropy of 1 bit, but part of that is noise, which says nothing about the secret.
The information gain is the rest, which is the mutual information of the answer and the secret:

    gain = H(answer) − H(answer | secret)

>>> round(gain(prior, hat), 3)
0.531

`solver/belief.py` and `solver/scoring.py` are the fast versions.
"""

from collections.abc import Mapping
from typing import TypeAlias

from guesswho.information import entropy
from guesswho.textbook.greedy import Card

Probabilities: TypeAlias = Mapping[Card, float]


def posterior(prior: Probabilities, says_yes: Probabilities, heard_yes: bool) -> Probabilities:
    """Return each card's probability of being the secret after an answer, by Bayes' rule.

    Each prior is multiplied by the likelihood of the answer for that card, and the products are
    scaled so that they sum to 1.
    """
    joint = {
        card: probability * (says_yes[card] if heard_yes else 1 - says_yes[card])
        for card, probability in prior.items()
    }
    total = sum(joint.values())
    return {card: probability / total for card, probability in joint.items()}


def gain(prior: Probabilities, says_yes: Probabilities) -> float:
    """Return the mutual information of a question's answer and the secret, in bits."""
    hear_yes = sum(probability * says_yes[card] for card, probability in prior.items())
    noise = sum(
        probability * _binary_entropy(says_yes[card]) for card, probability in prior.items()
    )
    return _binary_entropy(hear_yes) - noise


def _binary_entropy(probability: float) -> float:
    """Return the entropy, in bits, of a yes/no event that has this probability."""
    return entropy([probability, 1 - probability])
