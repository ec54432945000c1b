"""MERGED: rewrite as one docstring.

Finding the rows in a document, under a key such as `characters` and beside other things.

A document -> a grid, if it fits a shape that we read. Each shape becomes records in one step.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from guesswho.tables.cells import YES, uses_decimal_comma
from guesswho.tables.detect import mappings
from guesswho.tables.detect.mappings import Record, grid_from_records
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts, repeated_key
from guesswho.tables.grid import Grid, Row, quoted, unnamed
from guesswho.tables.layout import NamesIn, ShapeGuess, Unread
from guesswho.tables.source import Source, shown
from guesswho.tables.words import says_characters, says_name

_REMARKS = ("version", "name", "title", "description", "comment", "$schema")


def unwrapped(document: Node, source: Source) -> tuple[Node, str, dict[str, Node]]:
    """The part that holds the rows, the key that it was under, and what stood beside it."""
    wrapper = ""
    about: dict[str, Node] = {}
    while isinstance(document, Fields) and (key := _wrapping_key(document)) is not None:
        if says_characters(wrapper) and not _is_records(document[key]):
            break  # this is a character
        beside = {other: value for other, value in document.items() if other != key}
        if unread := [each for each in _nested(beside) if beside[each] and each != "traits"]:
            guess = f"The rows under {shown(key)} were read, and not {quoted(unread)}."
            source.warn(Unread(f"{guess} If the characters are there, put them under characters."))
        document, wrapper, about = document[key], key, about | beside
    if isinstance(document, Fields) and not says_characters(wrapper):
        texts = [key for key, value in document.items() if isinstance(value, str)]
        about |= {key: document.pop(key) for key in texts if key in _REMARKS or key[:1] == "_"}
    return document, wrapper, about


def is_own_format(about: Mapping[str, object]) -> bool:
    """Whether this is a board as we save it, in which nothing has to be guessed."""
    return about.get("version") in ("1", "2") and isinstance(about.get("traits"), Fields | str)


def is_grouped_records(fields: Fields) -> bool:
    """`birds: records`, `fish: records`: several sets of like records, which share no name."""
    groups = list(fields.values())
    if len(groups) < 2:
        return False
    if all(map(_is_keyed_records, groups)):
        names = [name for group in groups for name in group]
        return all(groups) and len(set(names)) == len(names) > len(groups)
    if not all(map(_is_records, groups)):
        return False
    return all(map(_has_names, groups)) or len(set(map(_first_keys, groups))) == 1


def _wrapping_key(fields: Fields) -> str | None:
    for key in fields:
        if says_characters(key) and not _is_like_its_neighbours(key, fields):
            return key
    nested = _nested(fields)
    if len(nested) == 1:
        return nested[0] if _holds_rows(fields[nested[0]]) else None
    lists = [key for key in nested if _is_records(fields[key])]
    if lists and not is_grouped_records(fields):
        return max(lists, key=lambda key: (_has_names(fields[key]), len(fields[key])))
    # Of many records, one may happen to be all nested; a table outweighs all that is beside it.
    tables = [key for key in nested if _is_keyed_records(fields[key])]
    if len(tables) == 1 and len(fields[tables[0]]) >= len(nested):
        return tables[0]
    return None


def _is_like_its_neighbours(key: str, fields: Fields) -> bool:
    """Whether `people` is one column among others, or a character who is called People."""
    node = fields[key]
    others = [fields[each] for each in _nested(fields) if each not in (key, "traits")]
    if not node or is_gap(node):
        return bool(others) and not is_own_format(fields)
    if not isinstance(node, Fields) or _is_keyed_records(node) or is_own_format(fields):
        return is_texts(node)
    shares_fields = any(isinstance(each, Fields) and each.keys() & node.keys() for each in others)
    return shares_fields or (bool(others) and _count_texts(node) > 0)


def _holds_rows(node: Node) -> bool:
    """Rather than being one row itself."""
    if isinstance(node, Fields):
        return len(_nested(node)) > _count_texts(node) or _wrapping_key(node) is not None
    return not is_texts(node)


def _nested(fields: Mapping[str, Node]) -> list[str]:
    return [key for key, value in fields.items() if not isinstance(value, str)]


def _count_texts(fields: Fields) -> int:
    return sum(isinstance(value, str) and not is_gap(value) for value in fields.values())


def _is_records(node: Node) -> bool:
    all_mappings = isinstance(node, list) and all(isinstance(item, Fields) for item in node)
    return all_mappings and any(len(item) > 1 for item in node)


def _is_keyed_records(node: Node) -> bool:
    return isinstance(node, Fields) and all(isinstance(value, Fields) for value in node.values())


def _first_keys(records: Node) -> frozenset[object]:
    return frozenset(next(iter(records)))


def _has_names(records: Node) -> bool:
    return any(says_name(str(key)) for key in _first_keys(records))


def grid_from_document(document: Node, source: Source) -> Grid:
    node, wrapper, about = unwrapped(document, source)
    if isinstance(node, list) and node and all(map(is_texts, node)):
        return _from_rows(node, source)
    shape, records = "a list of records", _from_list(node, source) if isinstance(node, list) else []
    if isinstance(node, Fields) and node:
        names_in = source.options.names_in or (NamesIn.KEYS if is_own_format(about) else None)
        shape, records = _from_mapping(node, wrapper, names_in, source)
    if not records:
        raise source.error(
            "the board is empty: it has no characters. Write a list of records, or a line for "
            "each character, as in owl: {legs: 2, flies: yes}",
            document.line_of(wrapper) if isinstance(document, Fields) else 1,
        )
    source.layout.shape = f"{shape}, under {shown(wrapper)}" if wrapper else shape
    return grid_from_records(records, about, source)


def _from_list(items: list[Node], source: Source) -> list[Record]:
    """`- {name: owl, legs: 2}`, or `- owl: {legs: 2}`."""
    entries: list[Fields] = []
    for place, item in enumerate(items, 1):
        if isinstance(item, Fields):
            entries.append(item)
        elif not is_gap(item):
            problem = f"entry {place} of the list is not a record, such as {{name: owl, legs: 2}}."
            raise source.error(problem, entries[-1].line if entries else None)
    if all(len(entry) == 1 for entry in entries) and len(set[str]().union(*entries)) > 1:
        return [_from_entry(entry, key, source) for entry in entries for key in entry]
    return [Record(entry, entry.line) for entry in entries]


def _from_rows(rows: list[Any], source: Source) -> Grid:
    """`[[name, legs], [owl, 2]]` is a sheet, with a line for each inner list."""
    source.layout.decimal_comma = uses_decimal_comma((c for row in rows for c in row), False)
    return grid_from_rows([Row(n, row) for n, row in enumerate(rows, 1) if any(row)], source)


def _from_mapping(
    fields: Fields, wrapper: str, names_in: str | None, source: Source
) -> tuple[str, list[Record]]:
    """The first shape that fits, and its records."""
    only_lists = mappings.holds_only_lists(fields)
    if names_in != NamesIn.KEYS:
        if is_grouped_records(fields) and not only_lists:
            return "records in groups", list(_from_groups(fields, source))
        if records := mappings.records_of_columns(fields, source):
            return "columns as parallel lists", records
    if mappings.are_positional(fields.values()) and names_in != NamesIn.LISTS:
        guess = "The lists look like rows of values, so their columns were numbered."
        source.warn(ShapeGuess(f"{guess} To name them, write owl: {{legs: 2}}."))
        cells = ({unnamed(n): cell for n, cell in enumerate(row)} for row in fields.values())
        return "name → values", list(map(Record, cells, map(fields.line_of, fields), fields))
    if only_lists and names_in is None:
        _refuse_stray_columns(fields, source)
        names_in = mappings.where_names_are(fields, wrapper, source)
    if only_lists and names_in == NamesIn.LISTS:
        return "trait → list of names", mappings.records_of_items(fields)
    has_lists = list in map(type, fields.values())
    shape = "name → list of traits" if has_lists else "name → record"
    return shape, [_from_entry(fields, key, source) for key in fields]


def _refuse_stray_columns(fields: Fields, source: Source) -> None:
    for _, key, items in mappings.listings_in(fields):
        if mappings.are_booleans(items) or 2 * len(set(items)) <= len(items) > 2:
            raise source.error(
                f"{shown(key)} holds {quoted(items, most=4)}, which are neither names nor traits. "
                f"A column needs a list of names as long as itself: {mappings.EXAMPLE}.",
                fields.line_of(key),
            )


def _from_groups(groups: Fields, source: Source) -> Iterator[Record]:
    """`birds: records`, `fish: records`. The group becomes a trait."""
    for group, node in groups.items():
        if isinstance(node, Fields):
            members = [_from_entry(node, name, source) for name in node]
        else:
            members = _from_list(list(node), source)
        for each in members:
            yield each._replace(fields={**each.fields, "listed_under": group})


def _from_entry(fields: Fields, name: str, source: Source) -> Record:
    """`owl: {legs: 2}`, or `owl: [flies, hunts]`, in which an item may be `legs: 2`."""
    value, line = fields[name], fields.line_of(name)
    if isinstance(value, Fields) or is_gap(value):
        return Record(value if isinstance(value, Fields) else {}, line, name)
    if isinstance(value, str) or any(isinstance(item, list) for item in value):
        problem = f"{shown(name)} is followed by neither a record, such as {{legs: 2, flies: yes}},"
        raise source.error(f"{problem} nor a plain list, such as [flies, hunts].", line)
    traits: dict[str, Node] = {}
    for item in value:
        for trait, entry in item.items() if isinstance(item, Fields) else [(str(item), YES)]:
            if not is_gap(trait) and traits.setdefault(trait, entry) != entry:
                raise repeated_key(trait, line, source)
    return Record(traits, line, name)
