"""Users' words as labels: safe to print, and measured without a font to hand."""

import unicodedata

from guesswho.text import CONTROL_CHARACTER


def printable(text: object) -> str:
    """Text that stays on its line, and cannot steer a terminal."""
    return CONTROL_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], str(text))


def width_in_ems(text: str) -> float:
    """A little more than the text takes in Helvetica or Arial."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:;'!|()[]/fijlrtI":
        return 0.34
    if unicodedata.combining(letter):
        return 0.0
    if letter in "mwMW@%…—" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.76 if letter.isupper() else 0.6 if letter.isascii() else 0.68
