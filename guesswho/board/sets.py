"""Sets of characters, stored as bit sets: bit i of an integer stands for the i-th character.

So `a & b` is the intersection, `a | b` is the union, `a ^ b` removes a subset `b` from `a`, and
`a.bit_count()` is the size. The empty set is 0. Each operation handles a whole board at once, which
is what makes the searches fast.
"""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import Any, TypeAlias

Character: TypeAlias = int  # A position on the board, counted from 0.
CharacterSet: TypeAlias = int


def singleton(character: Character) -> CharacterSet:
    """Return the set that holds only this character."""
    return 1 << character


def first_member(characters: CharacterSet) -> Character:
    """Return the character in a non-empty set that comes first on the board."""
    # The expression `x & -x` keeps only the lowest bit that is set.
    return (characters & -characters).bit_length() - 1


def contains(characters: CharacterSet, character: Character) -> bool:
    return bool(characters >> character & 1)


def members(characters: CharacterSet) -> list[Character]:
    """Return the characters in a set as a list, in board order."""
    if 16 * characters.bit_count() > characters.bit_length():
        # For a dense set it is quicker to read every binary digit. A zero byte counts as false.
        digits = f"{characters:b}"[::-1].encode().replace(b"0", b"\0")
        return list(compress(count(), digits))
    found = []
    while characters:
        found.append(last := characters.bit_length() - 1)
        characters ^= 1 << last
    return found[::-1]


def set_of(characters: Iterable[Character]) -> CharacterSet:
    """Return the bit set that holds these characters."""
    # Setting bits in bytes takes linear time, whereas `|` would copy the whole set for each member.
    places = list(characters)
    octets = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        octets[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(octets, "little")


def set_where(flags: Sequence[Any]) -> CharacterSet:
    """Return the bit set of the positions that hold True, in a sequence of True, False and None."""
    try:
        octets = bytes(flags)
    except TypeError:  # There is a None, which needs this slower conversion.
        octets = bytes(map(bool, flags))
    return int(octets[::-1].translate(bytes.maketrans(b"\0\1", b"01")) or b"0", 2)
