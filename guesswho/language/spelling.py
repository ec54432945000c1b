"""MERGED: rewrite as one docstring.

Words as they are compared: cut from a text, and stripped of their endings.

Slips of spelling. Only the kinds that seldom make another word are mended: not crown, brown.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from guesswho.text import fold

_IRREGULAR = {
    "men": "man", "women": "woman", "gentlemen": "gentleman", "children": "child", "feet": "foot",
    "teeth": "tooth", "hooves": "hoof", "color": "colour", "colors": "colour", "colored": "colour",
    "sth": "something", "something": "something",
    "eyed": "eye", "aged": "age", "earring": "earring", "earrings": "earring", "earing": "earring",
    "earings": "earring",
}  # fmt: skip
_SHORT = re.compile("[^aeiou]+[aeiou][^aeiouwxy]")  # an `e` after this makes another word
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def spaced(heading: str) -> str:
    """`eyeColor` and `eye_Color` are `eye Color`."""
    return _HUMP.sub(" ", heading).replace("_", " ").strip() or heading


def stems(text: str) -> list[str]:
    return [stem(word) for word in re.findall(r"\w+", fold(spaced(text)))]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for `stripe`, `stripes` and `striped`. It need not be a word."""
    if word in _IRREGULAR or not word.isalpha():
        return _IRREGULAR.get(word, word)
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    found = re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", word)
    if found and len(found[1]) > 2:
        if _SHORT.fullmatch(found[1]):
            return f"{found[1]}e"  # striped
        word = re.sub(r"(?<=..)([bdgmnprt])\1$", r"\1", found[1])  # spotted
    is_silent = word.endswith("e") and len(word) > 3 and not _SHORT.fullmatch(word[:-1])
    return word[:-1] if is_silent else word


def mended(word: str, known: Iterable[str]) -> list[str]:
    """The known words that `word` is a slip for."""
    if len(word) < 4 or not word.isalpha():
        return []
    sizes = range(max(4, len(word) - 1), len(word) + 2)
    near = (each for each in known if len(each) in sizes and each[0] == word[0])
    return [each for each in near if _is_a_slip(word, each)]


def _is_a_slip(typed: str, word: str) -> bool:
    place = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if place is None:  # at the very end
        return min(len(typed), len(word)) > 5 or typed == word + word[-1]
    if len(typed) < len(word):
        return typed[place:] == word[place + 1 :]
    if len(typed) > len(word):
        is_doubled = typed[place] == typed[place - 1]
        return typed[place + 1 :] == word[place:] and (is_doubled or len(word) > 5)
    swapped = word[place : place + 2][::-1] + word[place + 2 :]
    is_replaced = len(word) > 6 and typed[place + 1 :] == word[place + 1 :]
    return typed[place:] == swapped or is_replaced or _sounds(typed) == _sounds(word)


def _sounds(word: str) -> str:
    return word.replace("z", "s").replace("k", "c").replace("y", "i")
