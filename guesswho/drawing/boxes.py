"""The tree structure that every output format draws, and the colours that stand for classes."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

WHITE = "#ffffff"
# These are Okabe and Ito's colours, which colour-blind people can tell apart.
_PALETTE = ("e69f00", "56b4e9", "009e73", "cc79a7", "f0e442", "d55e00", "0072b2")
_GOLDEN_ANGLE = 0.381966  # Further hues are this fraction of a turn apart, so they never repeat.
_MAX_TINT = 0.6  # Black text stays legible on a tint of this strength.
MAX_READABLE_LEAVES = 24  # A picture with more leaves than this cannot be read at a glance.


class Box(NamedTuple):
    """One node of a tree to be drawn. A tree is a list of these in breadth-first order."""

    label: str
    branches: Sequence[tuple[str, int]] = ()  # Each is an edge's label and its child's index.
    details: Sequence[str] = ()  # Only DOT and SVG show these lines, below the label.
    colour: str = WHITE


def class_colour(class_index: int) -> tuple[float, ...]:
    """Return the colour for the class with this index, as red, green and blue from 0 to 1."""
    if class_index < len(_PALETTE):
        return tuple(part / 255 for part in bytes.fromhex(_PALETTE[class_index]))
    return colorsys.hls_to_rgb(class_index * _GOLDEN_ANGLE % 1, 0.45 + class_index % 3 / 10, 0.55)


def tint(class_index: int, strength: float = 1.0) -> str:
    """Return a pale "#rrggbb" background in a class's colour. It fades to white at strength 0."""
    parts = (1 - _MAX_TINT * strength * (1 - part) for part in class_colour(class_index))
    return "#" + bytes(round(255 * part) for part in parts).hex()


def top_levels(boxes: Sequence[Box]) -> list[Box]:
    """Return the top levels of a tree: as many as can be read at a glance, and at least two.

    A node whose children were cut off gets the note "… and more below".
    """
    count = 1
    while count < len(boxes):
        next_count = 1 + sum(len(box.branches) for box in boxes[:count])
        leaves = next_count - sum(bool(box.branches) for box in boxes[:count])
        if leaves > MAX_READABLE_LEAVES and count > 1:
            break
        count = next_count
    return [
        box._replace(branches=(), details=[*box.details, "… and more below"])
        if any(child >= count for _, child in box.branches)
        else box
        for box in boxes[:count]
    ]
