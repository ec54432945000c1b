"""A mapping of lists: are the names its keys, or its items? If its items, turn it round."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from guesswho.tables.cells import YES
from guesswho.tables.detect.records import Record
from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts
from guesswho.tables.grid import quoted
from guesswho.tables.layout import NamesIn
from guesswho.tables.notices import ShapeGuess
from guesswho.tables.source import Source
from guesswho.tables.table import BLANK
from guesswho.tables.words import says_character, says_name, says_traits
from guesswho.text import fold


class Listing(NamedTuple):
    groups: tuple[str, ...]  # the keys above it, the outermost first
    key: str
    items: list[str]


def holds_only_lists(node: Node) -> bool:
    if isinstance(node, Fields):
        filled = [value for value in node.values() if not is_gap(value)]
        return bool(filled) and all(map(holds_only_lists, filled))
    return is_texts(node)


def listings_in(fields: Mapping[str, Node], *groups: str) -> Iterator[Listing]:
    """Every list. A group that an alias repeats under another name is given once."""
    seen = set()
    for key, value in fields.items():
        if not isinstance(value, Fields):
            items = value if isinstance(value, list) else [value]
            yield Listing(groups, key, [str(item) for item in items if not is_gap(item)])
        elif id(value) not in seen:
            seen.add(id(value))
            yield from listings_in(value, *groups, *([] if says_traits(key) else [key]))


def where_names_are(fields: Fields, wrapper: str, source: Source) -> NamesIn:
    """Weigh the signs, each positive for the keys. Unless they are clear, say what was chosen."""
    listings = list(listings_in(fields))
    counts = Counter(item for each in listings for item in each.items)
    if not counts:
        return NamesIn.KEYS
    if any(says_name(key) and is_texts(value) for key, value in fields.items()):
        return NamesIn.LISTS

    def lead(fits: Callable[[str], bool]) -> int:
        share = sum(map(fits, fields)) / len(fields) - sum(map(fits, counts)) / len(counts)
        return (share > 0.3) - (share < -0.3)

    if any(each.groups for each in listings):  # records share their fields; groups seldom do
        by_shape = 3 if 2 * len({fold(each.key) for each in listings}) <= len(listings) else -3
    else:  # a board has more characters than traits, and each has about as many as the next
        of_keys = _unevenness([len(each.items) for each in listings])
        of_items = _unevenness(counts.values())
        evener = (of_items > 1.5 * of_keys) - (of_keys > 1.5 * of_items)
        by_shape = (1 if len(fields) >= len(counts) else -1) + 2 * evener
    by_words = 4 * lead(lambda text: text[:1].isupper()) - 2 * lead(lambda text: " " in fold(text))
    weight = by_shape + by_words + 2 * (says_character(wrapper) - says_traits(wrapper))
    if abs(weight) < 4:
        names, other = (fields, NamesIn.LISTS) if weight >= 0 else (counts, NamesIn.KEYS)
        guess = f"The characters were taken to be {quoted(list(names), most=4)}."
        source.warn(
            ShapeGuess(f"{guess} If their names are in the {other}, use --names-in {other}.")
        )
    return NamesIn.KEYS if weight >= 0 else NamesIn.LISTS


def _unevenness(sizes: Collection[int]) -> float:
    """The variance over the mean."""
    return sum(size * size for size in sizes) / sum(sizes) - sum(sizes) / len(sizes)


def records_of_items(fields: Fields) -> list[Record]:
    """A record for each name. A list is a flag, unless its group makes a category."""
    listings = list(listings_in(fields))
    spellings: dict[str, str] = {}
    for name in (name for each in listings for name in each.items):
        spellings.setdefault(fold(name), name)
    records: dict[str, dict[str, Node]] = {key: {} for key in spellings}
    by_group: dict[tuple[str, ...], list[Listing]] = {}
    for each in listings:
        if len(each.items) != len(records) or not (says_name(each.key) or says_character(each.key)):
            by_group.setdefault(each.groups, []).append(each)  # it is no mere list of everybody
    uses = Counter(fold(each.key) for members in by_group.values() for each in members)
    for groups, members in by_group.items():
        is_category = bool(groups) and _sorts_nearly_everyone(members, len(records))
        for _, key, names in members:
            as_flag = [*groups, key] if uses[fold(key)] > 1 else [key]  # brown hair, brown eyes
            heading = "_".join(groups if is_category else as_flag)
            next(iter(records.values()), {}).setdefault(heading, BLANK)  # to keep the file's order
            for name in names:
                records[fold(name)][heading] = key if is_category else YES
    return [Record(record, key=spellings[key]) for key, record in records.items()]


def _sorts_nearly_everyone(members: Sequence[Listing], everyone: int) -> bool:
    names = [fold(name) for member in members for name in member.items]
    return len(members) > 1 and len(set(names)) == len(names) >= 0.75 * everyone
