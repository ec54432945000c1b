"""A document -> a grid, if it fits a shape that we read. Each shape becomes records in one step."""

from collections.abc import Collection, Iterator
from typing import Any

from guesswho.tables.cells import YES, is_number, uses_decimal_comma
from guesswho.tables.detect.lists import (
    holds_only_lists,
    listings_in,
    records_of_items,
    where_names_are,
)
from guesswho.tables.detect.records import Record, grid_from_records
from guesswho.tables.detect.sheet import grid_from_rows
from guesswho.tables.detect.wrapping import is_grouped_records, is_own_format, unwrapped
from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts, repeated_key
from guesswho.tables.grid import Grid, Row, quoted, unnamed
from guesswho.tables.layout import NamesIn
from guesswho.tables.notices import ShapeGuess, Unread
from guesswho.tables.source import Source, shown
from guesswho.tables.table import NULL
from guesswho.tables.words import hints_at_names, says_character, says_name
from guesswho.text import counted

_COLUMNS = "{name: [owl, cat], flies: [yes, no]}"


def grid_from_document(document: Node, source: Source) -> Grid:
    node, wrapper, about = unwrapped(document, source)
    if isinstance(node, list) and node and all(map(is_texts, node)):  # [[name, legs], [owl, 2]]
        rows = [
            Row(n, [str(cell).strip(NULL) or "?" * len(cell) for cell in row])
            for n, row in enumerate(node, 1)
        ]
        source.layout.decimal_comma = uses_decimal_comma((c for r in rows for c in r.cells), False)
        return grid_from_rows([row for row in rows if any(row.cells)], source)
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


def _from_mapping(
    fields: Fields, wrapper: str, names_in: str | None, source: Source
) -> tuple[str, list[Record]]:
    only_lists, lists = holds_only_lists(fields), fields.values()
    if names_in != NamesIn.KEYS:
        if is_grouped_records(fields) and not only_lists:
            return "records in groups", list(_from_groups(fields, source))
        if records := _from_indexed_columns(fields) or _from_columns(fields, source):
            return "columns as parallel lists", records
    if _are_positional(lists) and names_in != NamesIn.LISTS:  # owl: [2, yes], cat: [4, no]
        guess = "The lists look like rows of values, so their columns were numbered."
        source.warn(ShapeGuess(f"{guess} To name them, write owl: {{legs: 2}}."))
        cells = ({unnamed(place): cell for place, cell in enumerate(row)} for row in lists)
        return "name → values", list(map(Record, cells, map(fields.line_of, fields), fields))
    if only_lists and names_in is None:
        for _, key, items in listings_in(fields):
            if _are_booleans(items) or 2 * len(set(items)) <= len(items) > 2:
                problem = f"{shown(key)} holds {quoted(items, most=4)}, which are neither names nor"
                cure = f"traits. A column needs a list of names as long as itself: {_COLUMNS}."
                raise source.error(f"{problem} {cure}", fields.line_of(key))
    if only_lists and (names_in or where_names_are(fields, wrapper, source)) == NamesIn.LISTS:
        return "trait → list of names", records_of_items(fields)
    shape = (
        "name → list of traits"
        if any(isinstance(each, list) for each in lists)
        else "name → record"
    )
    return shape, [_from_entry(fields, key, source) for key in fields]


def _from_groups(groups: Fields, source: Source) -> Iterator[Record]:
    """`birds: records`, `fish: records`. The group becomes a trait."""
    for group, node in groups.items():
        if isinstance(node, Fields):
            members = [_from_entry(node, name, source) for name in node]
        else:
            members = _from_list(list(node), source)
        yield from (
            each._replace(fields={**each.fields, "listed_under": group}) for each in members
        )


def _from_columns(fields: Fields, source: Source) -> list[Record]:
    """`name: [owl, cat]`, `legs: [2, 4]`. Beside the names, columns may stand in groups."""
    leaves, key = list(_leaves(fields)), _names_key(fields)
    guess = ShapeGuess("Each list was read as a column. If it is a character, use --names-in keys.")
    if key is None or not says_name(key):
        lists: Any = list(fields.values())
        if _are_positional(lists) and not key:
            # A table varies less down its columns than along its rows.
            if sum(map(len, map(set, zip(*lists, strict=True)))) < sum(map(len, map(set, lists))):
                return []
            source.warn(guess)
            return [Record(_row_of(fields, row, len(lists[0]))) for row in range(len(lists[0]))]
        if not key and any(_are_booleans(each) for _, each, _ in leaves):
            key = next(
                (k for k, each in fields.items() if is_texts(each) and not _is_column(each)), None
            )
    if not key or not isinstance(names := fields[key], list) or not is_texts(names):
        return []
    others = [leaf for leaf in leaves if leaf[1] is not names]
    if others and all(
        is_gap(each) or (is_texts(each) and set(each) <= set(names)) for _, each, _ in others
    ):
        return []  # these are lists of who has each trait, beside a list of everybody
    columns = [each for _, each, _ in others if isinstance(each, list) and len(each) == len(names)]
    misfits = [leaf for leaf in others if not any(leaf[1] is each for each in columns)]
    if not says_name(key) and not any(map(_is_column, columns)):
        if misfits or any(item in names for each in columns for item in each):
            return []  # a character may be called People
        source.warn(guess)
    size = counted(len(names), "name")
    if misfits and not columns:
        odd, values, line = misfits[0]
        problem = (
            f"{shown(odd)} has {counted(len(values) if isinstance(values, list) else 1, 'value')}"
        )
        raise source.error(
            f"{problem} for {size}. Give each a value, or null, as in {_COLUMNS}.", line
        )
    if misfits:
        unread = (
            f"Left out, as not a value for each of the {size}: {quoted([m[0] for m in misfits])}."
        )
        source.warn(Unread(f"{unread} If it is a trait, fill it up, with null for a gap."))
    return [Record(_row_of(fields, row, len(names))) for row in range(len(names))]


def _names_key(fields: Fields) -> str | None:
    titled = (key for key in fields if says_name(key) or says_character(key))
    hinted = (key for key in fields if is_texts(fields[key]) and hints_at_names(key))
    return next(titled, None) or next(hinted, None)


def _is_column(node: Node) -> bool:
    """Rather than a set of names or of traits: it repeats, counts, or says true and false."""
    texts = list(map(str, node))
    return len(set(texts)) < len(texts) or _are_booleans(node) or all(map(is_number, texts))


def _are_booleans(node: Any) -> bool:
    return isinstance(node, list) and any(item in ("true", "false") for item in node)


def _are_positional(lists: Collection[Node]) -> bool:
    """Lists of one length that cannot be sets of traits or of names."""
    if not all(map(is_texts, lists)) or len(set(map(len, lists))) != 1:
        return False
    numeric = {all(is_number(str(item)) for item in each) for each in lists}
    return len(numeric) > 1 or any(
        len(set(each)) < len(each) or _are_booleans(each) for each in lists
    )


def _leaves(fields: Fields) -> Iterator[tuple[str, Node, int | None]]:
    """Each value that is no mapping, with its key and its line."""
    for key, value in fields.items():
        yield from (
            _leaves(value) if isinstance(value, Fields) else [(key, value, fields.line_of(key))]
        )


def _row_of(columns: Fields, row: int, size: int) -> Fields:
    return Fields(
        (key, _row_of(each, row, size) if isinstance(each, Fields) else each[row])
        for key, each in columns.items()
        if isinstance(each, Fields) or (isinstance(each, list) and len(each) == size)
    )


def _from_indexed_columns(fields: Fields) -> list[Record]:
    """`name: {0: owl, 1: cat}`, `legs: {0: 2, 1: 4}`, as pandas writes them."""
    names = fields.get(_names_key(fields) or "")
    if not isinstance(names, Fields) or not all(map(str.isdigit, names)):
        return []
    columns = {
        k: v for k, v in fields.items() if isinstance(v, Fields) and v.keys() == names.keys()
    }
    rows = names if len(columns) == len(fields) else ()
    return [Record({key: column[row] for key, column in columns.items()}) for row in rows]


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
