"""A tree as every drawing takes it, and the colours of its classes."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

WHITE = "#ffffff"
# Okabe and Ito's colours, which stay apart for the colour-blind.
_PALETTE = ("e69f00", "56b4e9", "009e73", "cc79a7", "f0e442", "d55e00", "0072b2")
_GOLDEN_TURN = 0.381966  # further hues, this far apart, never repeat
_DEEPEST_TINT = 0.6  # black letters stay legible on it
MOST_ENDS = 24  # of the branches of a picture that can be read at a glance


class Box(NamedTuple):
    """A node to draw. A tree is a flat list of these, level by level from the root."""

    label: str
    branches: Sequence[tuple[str, int]] = ()  # each edge's label, and its child's index
    details: Sequence[str] = ()  # what a picture has room for, below the label
    colour: str = WHITE


def class_colour(place: int) -> tuple[float, ...]:
    """Red, green and blue, from 0 to 1."""
    if place < len(_PALETTE):
        return tuple(part / 255 for part in bytes.fromhex(_PALETTE[place]))
    return colorsys.hls_to_rgb(place * _GOLDEN_TURN % 1, 0.45 + place % 3 / 10, 0.55)


def tint(place: int, strength: float = 1.0) -> str:
    """A class's colour as a background, from white at strength 0."""
    parts = (1 - _DEEPEST_TINT * strength * (1 - part) for part in class_colour(place))
    return "#" + bytes(round(255 * part) for part in parts).hex()


def top_of(boxes: Sequence[Box]) -> list[Box]:
    """As many whole levels as can be read at a glance, and at least two."""
    count = 1
    while count < len(boxes):
        deeper = 1 + sum(len(box.branches) for box in boxes[:count])
        ends = deeper - sum(bool(box.branches) for box in boxes[:count])
        if ends > MOST_ENDS and count > 1:
            break
        count = deeper
    return [
        box._replace(branches=(), details=[*box.details, "… and more below"])
        if any(child >= count for _, child in box.branches)
        else box
        for box in boxes[:count]
    ]
