"""Sets of characters. A set is an int with a bit for each character, in board order.

So `&` is "both", `|` is "either", `^` takes a part away, and `bit_count()` is the size.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any, TypeAlias

Character: TypeAlias = int  # a place on the board, from 0
CharacterSet: TypeAlias = int


def singleton(character: Character) -> CharacterSet:
    return 1 << character


def first_member(characters: CharacterSet) -> Character:
    return (characters & -characters).bit_length() - 1


def contains(characters: CharacterSet, character: Character) -> bool:
    return bool(characters >> character & 1)


def members(characters: CharacterSet) -> list[Character]:
    if 16 * characters.bit_count() > characters.bit_length():  # dense: read every digit
        return list(compress(count(), f"{characters:b}"[::-1].encode().replace(b"0", b"\0")))
    found = []
    while characters:
        found.append(last := characters.bit_length() - 1)
        characters ^= 1 << last
    return found[::-1]


def set_of(characters: Iterable[Character]) -> CharacterSet:
    # Setting bits in bytes is linear; or-ing ints would copy the whole set for each member.
    places = list(characters)
    octets = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        octets[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(octets, "little")


def set_where(flags: Sequence[Any]) -> CharacterSet:
    """The places that hold True, among False and None."""
    try:
        octets = bytes(flags)
    except TypeError:  # a None, for which it takes this slower way
        octets = bytes(map(bool, flags))
    return int(octets[::-1].translate(bytes.maketrans(b"\0\1", b"01")) or b"0", 2)
