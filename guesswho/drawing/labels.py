"""Prepares users' text for use as labels: escapes it, wraps it and estimates its width."""

import textwrap
import unicodedata

from guesswho.text import CONTROL_CHARACTER

_MAX_LINES = 8  # A label with more lines is cut short.


def printable(text: object) -> str:
    """Return the text with control characters escaped, so that it prints safely on one line."""
    return CONTROL_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], str(text))


def wrap_balanced(text: str, max_length: int) -> list[str]:
    """Wrap text into lines of about equal length, so that the last line is not a lone word.

    Very long text is cut short with an ellipsis.
    """
    if len(text) <= max_length:
        return [text]
    lines = textwrap.wrap(text, max_length, max_lines=_MAX_LINES, placeholder=" …")
    for length in range(len(text) // max(1, len(lines)), max_length):
        narrower = textwrap.wrap(text, length, break_long_words=False)
        if len(narrower) == len(lines) and max(map(len, narrower)) <= max_length:
            return narrower
    return lines


def width_in_ems(text: str) -> float:
    """Estimate the width of text in Helvetica or Arial, as a multiple of the font size.

    No font is loaded, so the estimate errs on the wide side.
    """
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    """Estimate the width of one character, as a multiple of the font size."""
    if letter in " .,:;'!|()[]/fijlrtI":
        return 0.34
    if unicodedata.combining(letter):
        return 0.0
    if letter in "mwMW@%…—" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.76 if letter.isupper() else 0.6 if letter.isascii() else 0.68
