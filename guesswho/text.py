"""Helpers that compare the words that people type, and that put lists and numbers into English."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

_SEPARATORS = re.compile(r"[\s_-]+")
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def fold(text: str) -> str:
    """Return a normalised form of the text, so that different ways of typing it compare equal.

    Case, outer spaces and Unicode composition are ignored, and a run of spaces, `_` and `-` becomes
    one space.
    """
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFC", text.strip()).casefold())


def alphabetical(text: str) -> tuple[str, str]:
    """Return a key for sorting alphabetically, which files Émile under E.

    Accents only break ties.
    """
    folded = fold(text)
    letters = unicodedata.normalize("NFD", folded)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), folded


def close_matches(word: str, known: Iterable[str], most: int = 3) -> list[str]:
    """Return up to `most` known words that `word` may be a typo for, with the closest first.

    Known words that contain `word` are included too, if it has at least three letters.
    """
    from difflib import get_close_matches  # Only error messages need this slow import.

    by_key = {fold(each): each for each in known}
    key = fold(word)
    containing = [each for each in by_key if len(key) > 2 and key in each]
    close = dict.fromkeys(get_close_matches(key, by_key, most) + containing)
    return [by_key[each] for each in close][:most]


def listed(words: Sequence[str], last: str = "and", most: int = 24) -> str:
    """Join words as in "a, b and c", with `last` as the final conjunction.

    A list of more than `most` words is cut short, and ends with a count such as "and 5 more".
    """
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun in the singular or the plural: "1 card", "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
