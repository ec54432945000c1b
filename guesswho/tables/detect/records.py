"""Records -> a grid: a column for each field, with nested fields written out as `stats_hp`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from guesswho.tables.formats.document import Fields, Node, repeated_key
from guesswho.tables.grid import SAMPLE, Grid, check_size
from guesswho.tables.notices import ShapeGuess
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Entry
from guesswho.tables.words import says_traits
from guesswho.text import fold


class Record(NamedTuple):
    fields: Mapping[str, Node]
    line: int | None = None
    key: str | None = None  # what a mapping filed it under


def grid_from_records(records: Sequence[Record], about: Mapping[str, Node], source: Source) -> Grid:
    check_size(len(records), 0, None, source)
    columns: dict[str, list[Entry]] = {}
    headings: dict[str, str] = {}  # the first spelling of each
    folded, valued = cache(fold), _value_fields(records[:SAMPLE], source)
    for row, record in enumerate(records):
        for written, entry in _flattened(record.fields, valued):
            if not written:
                raise source.error("a key is blank. Name it, or remove it.", record.line)
            heading = headings.setdefault(folded(written), written)
            if heading not in columns:
                check_size(len(records), len(columns) + 1, record.line, source)
                columns[heading] = [None] * len(records)
            if columns[heading][row] is not None:
                raise repeated_key(written, record.line, source)
            columns[heading][row] = entry
    keys = None
    if records[0].key is not None:
        keys = "key"
        while keys in headings:
            keys = f"outer {keys}"
        columns = {keys: [record.key for record in records], **columns}
    if not columns:
        raise source.error("its records are empty.", records[0].line)
    return Grid(columns, [record.line for record in records], keys, about)


def _value_fields(records: Sequence[Record], source: Source) -> set[str]:
    """In a list of pairs, one field is the value if the other is the same words in every record."""
    lists: dict[str, list[Any]] = {}
    for record in records:
        for key, items in record.fields.items():
            if isinstance(items, list) and len(items) > 1 and all(map(_is_pair, items)):
                lists.setdefault(key, []).append(items)
    valued = {"value"}
    for key, found in lists.items():
        one, other = found[0][0]
        for label, value in (one, other), (other, one):
            words = {frozenset(str(pair.get(label)) for pair in pairs) for pairs in found}
            is_fixed = len(words) == 1 < len(found) and len(each := words.pop()) == len(found[0])
            if is_fixed and label not in valued and not any(map(str.isdigit, each)):
                valued.add(value)
        if valued.isdisjoint((one, other)):
            guess = f"The pairs under {shown(key)} were read as two lists. If each is a trait and"
            source.warn(ShapeGuess(f"{guess} its value, write {{{one}: legs, value: 2}}."))
    return valued


def _is_pair(node: Node) -> bool:
    return isinstance(node, Fields) and len(node) == 2


def _flattened(
    fields: Mapping[str, Node], valued: Collection[str], prefix: str = ""
) -> Iterator[tuple[str, Entry]]:
    for key, value in fields.items():
        if isinstance(value, str):
            yield prefix + key, value
        elif (inner := value if isinstance(value, Fields) else _as_mapping(value, valued)) is None:
            lists: dict[str, list[str]] = {} if value else {prefix + key: []}
            for item in value:  # a list of records gives a list for each of their fields
                for heading, entry in _flattened({prefix + key: item}, valued):
                    texts = [entry] if isinstance(entry, str) else entry or ()
                    lists.setdefault(heading, []).extend(texts)
            yield from ((heading, tuple(each)) for heading, each in lists.items())
        else:
            is_bare = says_traits(key) and fields.keys().isdisjoint(inner)  # it adds no meaning
            yield from _flattened(inner, valued, prefix if is_bare else f"{prefix}{key}_")


def _as_mapping(items: list[Node], valued: Collection[str]) -> dict[str, Node] | None:
    """`[{legs: 2}, {flies: yes}]` and `[{trait: legs, value: 2}]` are mappings in disguise."""
    mapping: dict[str, Node] = {}
    for item in items:
        if isinstance(item, Fields) and len(item) == 1:
            mapping |= item
        elif isinstance(item, Fields) and len(item) == 2:
            label, value = sorted(item, key=valued.__contains__)
            mapping |= {str(item[label]): item[value]} if value in valued else {}
    return mapping if 0 < len(mapping) == len(items) else None
