"""Users' words as labels: safe to print, wrapped, and measured without a font to hand."""

import textwrap
import unicodedata

from guesswho.text import CONTROL_CHARACTER

_MOST_LINES = 8  # of one label


def printable(text: object) -> str:
    """Text that stays on its line, and cannot steer a terminal."""
    return CONTROL_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], str(text))


def wrapped(text: str, longest: int) -> list[str]:
    """Lines of about equal length, so that no word is left alone on the last."""
    if len(text) <= longest:
        return [text]
    lines = textwrap.wrap(text, longest, max_lines=_MOST_LINES, placeholder=" …")
    for length in range(len(text) // max(1, len(lines)), longest):
        narrower = textwrap.wrap(text, length, break_long_words=False)
        if len(narrower) == len(lines) and max(map(len, narrower)) <= longest:
            return narrower
    return lines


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
