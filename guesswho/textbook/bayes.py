"""The questioner in its general form: a chance for each card, in place of in or out.

A question is now each card's chance of saying yes to it. If one answer in ten is wrong, that is 0.9
or 0.1; for a card whose cell is unknown it is 0.5. Answers move the chances by Bayes' rule:

>>> chances = {"Ann": 0.25, "Bob": 0.25, "Cy": 0.5}
>>> hat = {"Ann": 0.9, "Bob": 0.9, "Cy": 0.1}
>>> {card: round(chance, 2) for card, chance in after(chances, hat, True).items()}
{'Ann': 0.45, 'Bob': 0.45, 'Cy': 0.1}

The answer still has an entropy of 1 bit, but part of that is noise, which tells nothing:

    gain = H(chance of hearing yes) − the mean over cards of H(their chance of saying yes)

>>> round(gain(chances, hat), 3)
0.531
"""

from collections.abc import Mapping
from typing import TypeAlias

from guesswho.information import entropy
from guesswho.textbook.greedy import Card

Chances: TypeAlias = Mapping[Card, float]


def after(chances: Chances, says_yes: Chances, heard_yes: bool) -> Chances:
    """Multiply each chance by that of the answer from this card, and scale them to add up to 1."""
    joint = {
        card: chance * (says_yes[card] if heard_yes else 1 - says_yes[card])
        for card, chance in chances.items()
    }
    total = sum(joint.values())
    return {card: chance / total for card, chance in joint.items()}


def gain(chances: Chances, says_yes: Chances) -> float:
    """The bits that the answer is expected to give about who the secret is."""
    hear_yes = sum(chance * says_yes[card] for card, chance in chances.items())
    noise = sum(chance * _binary(says_yes[card]) for card, chance in chances.items())
    return _binary(hear_yes) - noise


def _binary(chance: float) -> float:
    return entropy([chance, 1 - chance])
