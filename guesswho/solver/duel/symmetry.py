"""Symmetry: telling that two sets of characters pose the same problem under other names.

On a sparse board most sets differ only in which cards stand alone, so this shrinks a search from
every subset to a few hundred signatures.
"""

from collections.abc import Hashable

from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet

_MOST_GROUPS = 8  # sets that more tests cut across are seldom alike


def signature_of(vocabulary: Vocabulary, characters: CharacterSet) -> Hashable:
    """Sets with one signature split in the same ways. The converse need not hold."""
    if not vocabulary.pairs_every_test:
        return characters
    size, singletons, groups = characters.bit_count(), 0, []
    for part in vocabulary.plain_parts(characters):
        smaller = part if 2 * part.bit_count() <= size else characters ^ part
        if smaller & (smaller - 1):
            groups.append(smaller)
        else:
            singletons |= smaller
    if len(groups) > _MOST_GROUPS:
        return characters

    def likeness(group: CharacterSet) -> tuple[int, int, int]:
        overlaps = sum([(group & other).bit_count() * other.bit_count() ** 2 for other in groups])
        return group.bit_count(), overlaps, (group & singletons).bit_count()

    # Put the tests in an order that owes little to names, and count who gives each row of answers.
    cells = {1: characters}
    for group in [*sorted(groups, key=likeness), singletons]:
        parted = {2 * answers: cell & ~group for answers, cell in cells.items() if cell & ~group}
        parted |= {2 * answers + 1: cell & group for answers, cell in cells.items() if cell & group}
        cells = parted
    return tuple([(answers, cell.bit_count()) for answers, cell in cells.items()])
