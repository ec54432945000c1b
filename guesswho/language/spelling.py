"""Stemming and typo correction for single words.

The stemmer strips suffixes, like step 1 of Porter's algorithm: it removes only plurals, `-ed`,
`-ing` and a silent `e`, and it has a short list of irregular words. Typo correction allows one edit
(as in Damerau-Levenshtein distance), but only the kinds that seldom make another real word. So
`glases` becomes `glasses`, but `crown` does not become `brown`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from guesswho.text import fold

_IRREGULAR_STEMS = {
    "men": "man", "women": "woman", "gentlemen": "gentleman", "children": "child", "feet": "foot",
    "teeth": "tooth", "hooves": "hoof", "color": "colour", "colors": "colour", "colored": "colour",
    "sth": "something", "something": "something",
    "eyed": "eye", "aged": "age", "earring": "earring", "earrings": "earring", "earing": "earring",
    "earings": "earring",
}  # fmt: skip
# After one short syllable, a final `e` makes a different word: compare `strip` and `stripe`.
_SHORT_SYLLABLE = re.compile("[^aeiou]+[aeiou][^aeiouwxy]")
_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def split_identifier(heading: str) -> str:
    """Split a heading in camel case or snake case into words: `eyeColor` gives `eye Color`."""
    return _CAMEL_CASE_BOUNDARY.sub(" ", heading).replace("_", " ").strip() or heading


def stems(text: str) -> list[str]:
    """Return the stem of each word in a text: `Striped_Wings` gives `stripe` and `wing`."""
    return [stem(word) for word in re.findall(r"\w+", fold(split_identifier(text)))]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Return a lower-case word's stem, which is the same for `stripe`, `stripes` and `striped`.

    A stem is only for comparing words, and need not be a real word itself.
    """
    if word in _IRREGULAR_STEMS or not word.isalpha():
        return _IRREGULAR_STEMS.get(word, word)
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    suffixed = re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", word)
    if suffixed and len(suffixed[1]) > 2:
        if _SHORT_SYLLABLE.fullmatch(suffixed[1]):
            return f"{suffixed[1]}e"  # `striped` gives `stripe`.
        word = re.sub(r"(?<=..)([bdgmnprt])\1$", r"\1", suffixed[1])  # `spotted` gives `spot`.
    has_silent_e = word.endswith("e") and len(word) > 3 and not _SHORT_SYLLABLE.fullmatch(word[:-1])
    return word[:-1] if has_silent_e else word


def typo_corrections(word: str, known: Iterable[str]) -> list[str]:
    """Return the known words that `word` is probably a misspelling of: `glases` gives `glasses`.

    A word of fewer than four letters is never corrected, and neither is a word's first letter.
    """
    if len(word) < 4 or not word.isalpha():
        return []
    lengths = range(max(4, len(word) - 1), len(word) + 2)
    similar = (each for each in known if len(each) in lengths and each[0] == word[0])
    return [each for each in similar if _is_typo(word, each)]


def _is_typo(typed: str, word: str) -> bool:
    """Return whether `typed` is a likely misspelling of `word`, within one letter of its length.

    Any word may have an inner letter dropped, a letter doubled, two letters swapped, or a letter
    replaced by one that sounds the same. Only longer words may have any other letter added or
    replaced, or their last letter dropped.
    """
    index = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if index is None:  # The words differ only by a letter at the very end.
        return min(len(typed), len(word)) > 5 or typed == word + word[-1]
    if len(typed) < len(word):
        return typed[index:] == word[index + 1 :]
    if len(typed) > len(word):
        is_doubled = typed[index] == typed[index - 1]
        return typed[index + 1 :] == word[index:] and (is_doubled or len(word) > 5)
    swapped = word[index : index + 2][::-1] + word[index + 2 :]
    is_replaced = len(word) > 6 and typed[index + 1 :] == word[index + 1 :]
    return typed[index:] == swapped or is_replaced or _phonetic_key(typed) == _phonetic_key(word)


def _phonetic_key(word: str) -> str:
    """Return the word with letters that sound alike made the same: z as s, k as c, and y as i."""
    return word.replace("z", "s").replace("k", "c").replace("y", "i")
