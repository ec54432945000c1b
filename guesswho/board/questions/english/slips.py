"""Slips of spelling. Only the kinds that seldom make another word are mended: not crown, brown."""

from collections.abc import Iterable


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
