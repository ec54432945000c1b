"""A document -> a grid, if it fits a shape that we read. Each shape becomes records in one step."""

from collections.abc import Iterator
from typing import Any

from guesswho.tables.cells import YES, uses_decimal_comma
from guesswho.tables.detect import columns, lists
from guesswho.tables.detect.records import Record, grid_from_records
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.detect.wrapping import is_grouped_records, is_own_format, unwrapped
from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts, repeated_key
from guesswho.tables.grid import Grid, Row, quoted, unnamed
from guesswho.tables.layout import NamesIn
from guesswho.tables.notices import ShapeGuess
from guesswho.tables.source import Source, shown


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
    only_lists = lists.holds_only_lists(fields)
    if names_in != NamesIn.KEYS:
        if is_grouped_records(fields) and not only_lists:
            return "records in groups", list(_from_groups(fields, source))
        if records := columns.records_of_columns(fields, source):
            return "columns as parallel lists", records
    if columns.are_positional(fields.values()) and names_in != NamesIn.LISTS:
        guess = "The lists look like rows of values, so their columns were numbered."
        source.warn(ShapeGuess(f"{guess} To name them, write owl: {{legs: 2}}."))
        cells = ({unnamed(n): cell for n, cell in enumerate(row)} for row in fields.values())
        return "name → values", list(map(Record, cells, map(fields.line_of, fields), fields))
    if only_lists and names_in is None:
        _refuse_stray_columns(fields, source)
        names_in = lists.where_names_are(fields, wrapper, source)
    if only_lists and names_in == NamesIn.LISTS:
        return "trait → list of names", lists.records_of_items(fields)
    has_lists = list in map(type, fields.values())
    shape = "name → list of traits" if has_lists else "name → record"
    return shape, [_from_entry(fields, key, source) for key in fields]


def _refuse_stray_columns(fields: Fields, source: Source) -> None:
    for _, key, items in lists.listings_in(fields):
        if columns.are_booleans(items) or 2 * len(set(items)) <= len(items) > 2:
            raise source.error(
                f"{shown(key)} holds {quoted(items, most=4)}, which are neither names nor traits. "
                f"A column needs a list of names as long as itself: {columns.EXAMPLE}.",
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
