"""Finds the table in a YAML or JSON document, and works out which shape it has.

Wrappers such as `characters:` are removed first. What remains must have one of these shapes:

- a list of rows: `[[name, legs], [owl, 2]]`
- a list of records: `[{name: owl, legs: 2}]`
- records in groups: `{birds: [records], fish: [records]}`
- columns as parallel lists: `{name: [owl, cat], legs: [2, 4]}`
- name to values: `{owl: [2, true], cat: [4, false]}`
- trait to list of names: `{flies: [owl, bat]}`
- name to list of traits: `{owl: [flies, hunts]}`
- name to record: `{owl: {legs: 2}}`

A list of rows is read as a sheet. Each other shape is converted to records, and then to a grid.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from guesswho.tables.cells import YES, uses_decimal_comma
from guesswho.tables.detect import mappings
from guesswho.tables.detect.mappings import DocumentRecord, grid_from_records
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.formats.document import (
    DocumentMapping,
    DocumentNode,
    is_missing,
    is_text_list,
    repeated_key,
)
from guesswho.tables.grid import Grid, SheetRow, default_heading, quoted_list
from guesswho.tables.layout import NamesIn, ShapeGuess, UnreadNotice
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.words import is_characters_word, is_name_word

# Top-level keys that describe the document, and are not characters.
_METADATA_KEYS = ("version", "name", "title", "description", "comment", "$schema")


def unwrap(
    document: DocumentNode, source: TableSource
) -> tuple[DocumentNode, str, dict[str, DocumentNode]]:
    """Descend through wrapper keys, such as `characters`, to the part of a document with the rows.

    Return that part, the key that it was under, and the metadata beside it. For `{title: Zoo,
    characters: [...]}` these are the list, "characters" and `{title: Zoo}`.
    """
    wrapper = ""
    metadata: dict[str, DocumentNode] = {}
    while isinstance(document, DocumentMapping) and (key := _wrapping_key(document)) is not None:
        if is_characters_word(wrapper) and not _is_records(document[key]):
            break  # We are already inside `characters`, so this key is a character's name.
        beside = {other: value for other, value in document.items() if other != key}
        if unread := [each for each in _nested(beside) if beside[each] and each != "traits"]:
            guess = f"The rows under {quote_text(key)} were read, and not {quoted_list(unread)}."
            source.warn(
                UnreadNotice(f"{guess} If the characters are there, put them under characters.")
            )
        document, wrapper, metadata = document[key], key, metadata | beside
    if isinstance(document, DocumentMapping) and not is_characters_word(wrapper):
        texts = [key for key, value in document.items() if isinstance(value, str)]
        metadata |= {
            key: document.pop(key) for key in texts if key in _METADATA_KEYS or key[:1] == "_"
        }
    return document, wrapper, metadata


def is_own_format(metadata: Mapping[str, object]) -> bool:
    """Return whether a document's metadata marks it as a board saved by this program.

    Such a board has a `version` and `traits`, and its shape does not have to be guessed.
    """
    return metadata.get("version") in ("1", "2", "3") and isinstance(
        metadata.get("traits"), DocumentMapping | str
    )


def is_grouped_records(fields: DocumentMapping) -> bool:
    """Return whether a mapping holds several groups of similar records, as `{birds: ..., fish:
    ...}`.

    Groups that are lists must all have a name field, or all have the same fields. Groups that are
    keyed by name must not share a name.
    """
    groups = list(fields.values())
    if len(groups) < 2:
        return False
    if all(map(_is_keyed_records, groups)):
        names = [name for group in groups for name in group]
        return all(groups) and len(set(names)) == len(names) > len(groups)
    if not all(map(_is_records, groups)):
        return False
    return all(map(_has_names, groups)) or len(set(map(_first_keys, groups))) == 1


def _wrapping_key(fields: DocumentMapping) -> str | None:
    """Return the key under which a mapping keeps the table's rows, or None if it is the table
    itself.

    In order of preference, this is a word such as `characters`, the only key with nested data, the
    best list of records (one with names, then the longest), or the only mapping of records.
    """
    for key in fields:
        if is_characters_word(key) and not _is_like_its_neighbours(key, fields):
            return key
    nested = _nested(fields)
    if len(nested) == 1:
        return nested[0] if _holds_rows(fields[nested[0]]) else None
    lists = [key for key in nested if _is_records(fields[key])]
    if lists and not is_grouped_records(fields):
        return max(lists, key=lambda key: (_has_names(fields[key]), len(fields[key])))
    # One record among many may happen to hold only mappings. It counts as the table only if it
    # has at least as many entries as the mapping around it.
    tables = [key for key in nested if _is_keyed_records(fields[key])]
    if len(tables) == 1 and len(fields[tables[0]]) >= len(nested):
        return tables[0]
    return None


def _is_like_its_neighbours(key: str, fields: DocumentMapping) -> bool:
    """Return whether a key such as `people` is an ordinary entry, and not a wrapper around the
    rows.

    It is a column in `{people: [Ann, Bob], age: [3, 4]}`, and a character's name in `{People:
    {legs: 2}, Owl: {legs: 2}}`.
    """
    node = fields[key]
    others = [fields[each] for each in _nested(fields) if each not in (key, "traits")]
    if not node or is_missing(node):
        return bool(others) and not is_own_format(fields)
    if not isinstance(node, DocumentMapping) or _is_keyed_records(node) or is_own_format(fields):
        return is_text_list(node)
    shares_fields = any(
        isinstance(each, DocumentMapping) and each.keys() & node.keys() for each in others
    )
    return shares_fields or (bool(others) and _count_texts(node) > 0)


def _holds_rows(node: DocumentNode) -> bool:
    """Return whether a nested value holds a table's rows, as opposed to being a single row.

    `{owl: {legs: 2}}` holds rows, while `{legs: 2}` and `[flies, hunts]` are single rows.
    """
    if isinstance(node, DocumentMapping):
        return len(_nested(node)) > _count_texts(node) or _wrapping_key(node) is not None
    return not is_text_list(node)


def _nested(fields: Mapping[str, DocumentNode]) -> list[str]:
    """Return the keys of a mapping whose values are themselves lists or mappings."""
    return [key for key, value in fields.items() if not isinstance(value, str)]


def _count_texts(fields: DocumentMapping) -> int:
    """Count the values of a mapping that are plain text and are not missing."""
    return sum(isinstance(value, str) and not is_missing(value) for value in fields.values())


def _is_records(node: DocumentNode) -> bool:
    """Return whether a parsed value is a list of mappings, at least one with several fields."""
    all_mappings = isinstance(node, list) and all(
        isinstance(item, DocumentMapping) for item in node
    )
    return all_mappings and any(len(item) > 1 for item in node)


def _is_keyed_records(node: DocumentNode) -> bool:
    """Return whether a parsed value is a mapping of mappings, such as `{owl: {legs: 2}}`."""
    return isinstance(node, DocumentMapping) and all(
        isinstance(value, DocumentMapping) for value in node.values()
    )


def _first_keys(records: DocumentNode) -> frozenset[object]:
    """Return the keys of the first mapping in a list of them."""
    return frozenset(next(iter(records)))


def _has_names(records: DocumentNode) -> bool:
    """Return whether the first mapping in a list has a key that means "name"."""
    return any(is_name_word(str(key)) for key in _first_keys(records))


def grid_from_document(document: DocumentNode, source: TableSource) -> Grid:
    """Convert parsed YAML, JSON or Python data into named columns of text, detecting its shape."""
    node, wrapper, metadata = unwrap(document, source)
    if isinstance(node, list) and node and all(map(is_text_list, node)):
        return _from_rows(node, source)
    shape = "a list of records"
    records = _from_list(node, source) if isinstance(node, list) else []
    if isinstance(node, DocumentMapping) and node:
        names_in = source.options.names_in or (NamesIn.KEYS if is_own_format(metadata) else None)
        shape, records = _from_mapping(node, wrapper, names_in, source)
    if not records:
        raise source.error(
            "the board is empty: it has no characters. Write a list of records, or a line for "
            "each character, as in owl: {legs: 2, flies: yes}",
            document.line_of(wrapper) if isinstance(document, DocumentMapping) else 1,
        )
    source.layout.shape = f"{shape}, under {quote_text(wrapper)}" if wrapper else shape
    return grid_from_records(records, metadata, source)


def _from_list(items: list[DocumentNode], source: TableSource) -> list[DocumentRecord]:
    """Convert a list to table rows. An item may be `{name: owl, legs: 2}` or `owl: {legs: 2}`."""
    entries: list[DocumentMapping] = []
    for place, item in enumerate(items, 1):
        if isinstance(item, DocumentMapping):
            entries.append(item)
        elif not is_missing(item):
            problem = f"entry {place} of the list is not a record, such as {{name: owl, legs: 2}}."
            raise source.error(problem, entries[-1].line if entries else None)
    if all(len(entry) == 1 for entry in entries) and len(set[str]().union(*entries)) > 1:
        return [_from_entry(entry, key, source) for entry in entries for key in entry]
    return [DocumentRecord(entry, entry.line) for entry in entries]


def _from_rows(rows: list[Any], source: TableSource) -> Grid:
    """Read a list of lists, such as `[[name, legs], [owl, 2]]`, as if it were a spreadsheet."""
    source.layout.decimal_comma = bool(uses_decimal_comma(c for row in rows for c in row))
    return grid_from_rows([SheetRow(n, row) for n, row in enumerate(rows, 1) if any(row)], source)


def _from_mapping(
    fields: DocumentMapping, wrapper: str, names_in: str | None, source: TableSource
) -> tuple[str, list[DocumentRecord]]:
    """Convert a YAML or JSON mapping to table rows, and also describe the layout that it had.

    The known layouts are tried in turn, and the first that fits is used. `names_in` says whether
    the characters' names are the keys, as in `Bill: [bald]`, or are in lists, as in `bald: [Bill]`.
    If it is None, that is guessed.
    """
    only_lists = mappings.holds_only_lists(fields)
    if names_in != NamesIn.KEYS:
        if is_grouped_records(fields) and not only_lists:
            return "records in groups", list(_from_groups(fields, source))
        if records := mappings.records_of_columns(fields, source):
            return "columns as parallel lists", records
    if mappings.are_positional(fields.values()) and names_in != NamesIn.LISTS:
        guess = "The lists look like rows of values, so their columns were numbered."
        source.warn(ShapeGuess(f"{guess} To name them, write owl: {{legs: 2}}."))
        cells = (
            {default_heading(n): cell for n, cell in enumerate(row)} for row in fields.values()
        )
        return "name → values", list(
            map(DocumentRecord, cells, map(fields.line_of, fields), fields)
        )
    if only_lists and names_in is None:
        _refuse_stray_columns(fields, source)
        names_in = mappings.guess_names_in(fields, wrapper, source)
    if only_lists and names_in == NamesIn.LISTS:
        return "trait → list of names", mappings.records_of_items(fields)
    has_lists = list in map(type, fields.values())
    shape = "name → list of traits" if has_lists else "name → record"
    return shape, [_from_entry(fields, key, source) for key in fields]


def _refuse_stray_columns(fields: DocumentMapping, source: TableSource) -> None:
    """Raise an error if a list in the mapping looks like a column of values, not names or traits.

    An example is `flies: [true, false, true]` with no list of names of the same length beside it.
    """
    for _, key, items in mappings.keyed_lists_in(fields):
        is_repetitive = len(items) > 2 and 2 * len(set(items)) <= len(items)
        if mappings.are_booleans(items) or is_repetitive:
            raise source.error(
                f"{quote_text(key)} holds {quoted_list(items, most=4)}, which are "
                "neither names nor "
                "traits. A column needs a list of names as long as itself: "
                f"{mappings.EXAMPLE}.",
                fields.line_of(key),
            )


def _from_groups(groups: DocumentMapping, source: TableSource) -> Iterator[DocumentRecord]:
    """Yield the rows of `{birds: ..., fish: ...}`, with each one's group as a `listed_under`
    field.
    """
    for group, node in groups.items():
        if isinstance(node, DocumentMapping):
            members = [_from_entry(node, name, source) for name in node]
        else:
            members = _from_list(list(node), source)
        for each in members:
            yield each._replace(fields={**each.fields, "listed_under": group})


def _from_entry(fields: DocumentMapping, name: str, source: TableSource) -> DocumentRecord:
    """Convert one character's entry, `owl: {legs: 2}` or `owl: [flies, hunts]`, to a table row.

    Each word in a list becomes a field with the value "yes". An item may also be a pair, such as
    `legs: 2`.
    """
    value, line = fields[name], fields.line_of(name)
    if isinstance(value, DocumentMapping) or is_missing(value):
        return DocumentRecord(value if isinstance(value, DocumentMapping) else {}, line, name)
    if isinstance(value, str) or any(isinstance(item, list) for item in value):
        problem = (
            f"{quote_text(name)} is followed by neither a record, such as {{legs: 2, flies: yes}},"
        )
        raise source.error(f"{problem} nor a plain list, such as [flies, hunts].", line)
    traits: dict[str, DocumentNode] = {}
    for item in value:
        for trait, entry in (
            item.items() if isinstance(item, DocumentMapping) else [(str(item), YES)]
        ):
            if not is_missing(trait) and traits.setdefault(trait, entry) != entry:
                raise repeated_key(trait, line, source)
    return DocumentRecord(traits, line, name)
