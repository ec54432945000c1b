"""Converts YAML or JSON records to columns of text, and recognises mappings whose values are lists.

There are three parts:

1. `grid_from_records` makes a column for each field, flattening nested fields.
2. `records_of_columns` recognises parallel columns: `{name: [owl, cat], legs: [2, 4]}`.
3. `guess_names_in` tells `{owl: [flies, hunts]}` from `{flies: [owl, bat]}`, and
   `records_of_items` inverts the second of those.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from guesswho.tables.cells import YES, is_number
from guesswho.tables.formats.document import (
    DocumentMapping,
    DocumentNode,
    is_missing,
    is_text_list,
    repeated_key,
)
from guesswho.tables.grid import SAMPLE_ROWS, Grid, check_size, quoted_list
from guesswho.tables.layout import NamesIn, ShapeGuess, UnreadNotice
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, RawCell
from guesswho.tables.words import hints_at_names, is_character_word, is_name_word, is_trait_word
from guesswho.text import counted, fold

EXAMPLE = "{name: [owl, cat], flies: [yes, no]}"
_COLUMNS_GUESS = ShapeGuess(
    "Each list was read as a column. If it is a character, use --names-in keys."
)


class DocumentRecord(NamedTuple):
    """One row of a table as a document gives it: a mapping from field names to values."""

    fields: Mapping[str, DocumentNode]
    line: int | None = None
    key: str | None = None  # The key that it was under, such as owl in `owl: {legs: 2}`.


def grid_from_records(
    records: Sequence[DocumentRecord], metadata: Mapping[str, DocumentNode], source: TableSource
) -> Grid:
    """Build a table of untyped text, with a row for each record and a column for each field.

    Nested fields are flattened, so `stats: {hp: 5}` gives the column `stats_hp`. If the records
    were the values of a mapping, its keys become the first column.
    """
    check_size(len(records), 0, None, source)
    columns: dict[str, list[RawCell]] = {}
    headings: dict[str, str] = {}  # The first spelling seen of each folded heading.
    folded, value_fields = cache(fold), _find_value_fields(records[:SAMPLE_ROWS], source)
    for row, record in enumerate(records):
        for written, entry in _flattened(record.fields, value_fields):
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
    return Grid(columns, [record.line for record in records], keys, metadata)


def _find_value_fields(records: Sequence[DocumentRecord], source: TableSource) -> set[str]:
    """Return the keys, such as `base`, that hold the values in lists of (label, value) pairs.

    In `[{stat: hp, base: 45}, {stat: speed, base: 60}]`, `stat` is taken as the label if every
    record has the same words there, and so `base` is the value. The key `value` is always included.
    Warn about a list of pairs in which neither key qualifies.
    """
    lists: dict[str, list[Any]] = {}
    for record in records:
        for key, items in record.fields.items():
            if isinstance(items, list) and len(items) > 1 and all(map(_is_pair, items)):
                lists.setdefault(key, []).append(items)
    value_fields = {"value"}
    for key, found in lists.items():
        one, other = found[0][0]
        for label, value in (one, other), (other, one):
            words = {frozenset(str(pair.get(label)) for pair in pairs) for pairs in found}
            if len(found) < 2 or len(words) > 1:
                continue
            labels = words.pop()
            are_distinct = len(labels) == len(found[0])
            if are_distinct and label not in value_fields and not any(map(str.isdigit, labels)):
                value_fields.add(value)
        if value_fields.isdisjoint((one, other)):
            guess = (
                f"The pairs under {quote_text(key)} were read as two lists. If each is a trait and"
            )
            source.warn(ShapeGuess(f"{guess} its value, write {{{one}: legs, value: 2}}."))
    return value_fields


def _is_pair(node: DocumentNode) -> bool:
    """Return whether a parsed YAML or JSON value is a mapping with exactly two keys."""
    return isinstance(node, DocumentMapping) and len(node) == 2


def _flattened(
    fields: Mapping[str, DocumentNode], value_fields: Collection[str], prefix: str = ""
) -> Iterator[tuple[str, RawCell]]:
    """Yield a (heading, cell) pair for each field of a record, joining nested keys with
    underscores.

    `{stats: {hp: 5}, eats: [mice]}` gives ("stats_hp", "5") and ("eats", ("mice",)).
    """
    for key, value in fields.items():
        if isinstance(value, str):
            yield prefix + key, value
        elif (
            inner := value
            if isinstance(value, DocumentMapping)
            else _as_mapping(value, value_fields)
        ) is None:
            lists: dict[str, list[str]] = {} if value else {prefix + key: []}
            for item in value:  # A list of records gives one list for each of their fields.
                for heading, entry in _flattened({prefix + key: item}, value_fields):
                    texts = [entry] if isinstance(entry, str) else entry or ()
                    lists.setdefault(heading, []).extend(texts)
            yield from ((heading, tuple(each)) for heading, each in lists.items())
        else:
            # A key such as `traits` adds no meaning, so it is left out of the headings.
            is_bare = is_trait_word(key) and fields.keys().isdisjoint(inner)
            yield from _flattened(inner, value_fields, prefix if is_bare else f"{prefix}{key}_")


def _as_mapping(
    items: list[DocumentNode], value_fields: Collection[str]
) -> dict[str, DocumentNode] | None:
    """Return the mapping that a list spells out, or None if it is an ordinary list.

    Both `[{legs: 2}]` and `[{trait: legs, value: 2}]` give `{legs: 2}`.
    """
    mapping: dict[str, DocumentNode] = {}
    for item in items:
        if isinstance(item, DocumentMapping) and len(item) == 1:
            mapping |= item
        elif isinstance(item, DocumentMapping) and len(item) == 2:
            label, value = sorted(item, key=value_fields.__contains__)
            mapping |= {str(item[label]): item[value]} if value in value_fields else {}
    return mapping if 0 < len(mapping) == len(items) else None


class _NestedValue(NamedTuple):
    """A list or a text found at any depth inside nested mappings, with its key and its line."""

    key: str
    node: Any
    line: int | None


def records_of_columns(fields: DocumentMapping, source: TableSource) -> list[DocumentRecord]:
    """Convert parallel columns, such as `{name: [owl, cat], legs: [2, 4]}`, to a record for each
    row.

    Return an empty list if the mapping does not look like columns. The signs of columns are a key
    that means "name", row numbers as pandas writes them, or lists of equal length that hold
    booleans, numbers or repeats.
    """
    key, lists = _names_key(fields), list(fields.values())
    if unindexed := _without_row_numbers(fields, is_named=bool(key)):
        fields, lists = unindexed, list(unindexed.values())
    if unindexed and key:
        return _transposed_records(fields, len(lists[0]))
    if not key and (unindexed or are_positional(lists)):
        if _are_rows(lists):
            return []
        source.warn(_COLUMNS_GUESS)
        return _transposed_records(fields, len(lists[0]))
    if not key and any(are_booleans(leaf.node) for leaf in _leaves(fields)):
        key = next((k for k, v in fields.items() if is_text_list(v) and not _is_column(v)), None)
    if key and is_text_list(fields[key]) and _line_up_with_names(key, fields, source):
        return _transposed_records(fields, len(fields[key]))
    return []


def are_positional(lists: Collection[DocumentNode]) -> bool:
    """Return whether these lists line up item by item, as a table's rows or columns do.

    The alternative is that each is an unordered set of names or traits. The lists must have equal
    lengths, and show one of two signs: a list has a repeated item or a boolean, or only some of the
    lists are numeric, as in `[owl, cat]` and `[2, 4]`.
    """
    if not all(map(is_text_list, lists)) or len(set(map(len, lists))) != 1:
        return False
    numeric = {all(is_number(str(item)) for item in each) for each in lists}
    return len(numeric) > 1 or any(len(set(t)) < len(t) or are_booleans(t) for t in lists)


def are_booleans(node: Any) -> bool:
    """Return whether a parsed YAML or JSON value is a list that contains "true" or "false"."""
    return isinstance(node, list) and any(item in ("true", "false") for item in node)


def _line_up_with_names(key: str, fields: DocumentMapping, source: TableSource) -> bool:
    """Return whether the mapping's other lists are columns that line up with the names under `key`.

    `legs: [2, 4]` lines up with `name: [owl, cat]`, but `flies: [owl]` lists who has a trait. Lists
    of the wrong length are left out with a warning, or cause an error if no list fits.
    """
    names, size = set(fields[key]), len(fields[key])
    others = [each for each in _leaves(fields) if each.node is not fields[key]]
    if others and all(
        is_missing(v) or (is_text_list(v) and names.issuperset(v)) for _, v, _ in others
    ):
        return False  # These list who has each trait, and the key lists everybody.
    columns = [leaf.node for leaf in others if _has_size(leaf.node, size)]
    misfits = [leaf for leaf in others if not _has_size(leaf.node, size)]
    if not is_name_word(key) and not any(map(_is_column, columns)):
        if misfits or any(str(item) in names for each in columns for item in each):
            return False  # The key may be a character who is called People.
        source.warn(_COLUMNS_GUESS)
    if misfits and not columns:
        odd, node, line = misfits[0]
        found = counted(len(node) if isinstance(node, list) else 1, "value")
        problem = f"{quote_text(odd)} has {found} for {counted(size, 'name')}."
        raise source.error(f"{problem} Give each a value, or null, as in {EXAMPLE}.", line)
    if misfits:
        unread = "These lists were left out, because they are not as long as the list of names:"
        keys = quoted_list([each.key for each in misfits])
        advice = "If one is a trait, give it a value for each name, with null for a missing one."
        source.warn(UnreadNotice(f"{unread} {keys}. {advice}"))
    return True


def _names_key(fields: DocumentMapping) -> str | None:
    """Return the key likeliest to list the characters, such as `name` or `people`, or None."""
    titled = (key for key in fields if is_name_word(key) or is_character_word(key))
    hinted = (key for key in fields if is_text_list(fields[key]) and hints_at_names(key))
    return next(titled, None) or next(hinted, None)


def _are_rows(lists: list[Any]) -> bool:
    """Return whether lists of equal length are a table's rows, as opposed to its columns.

    A table has fewer distinct values down its columns than along its rows, so `[red, 2]` and `[red,
    4]` are rows.
    """
    return sum(map(len, map(set, zip(*lists, strict=True)))) < sum(map(len, map(set, lists)))


def _is_column(node: DocumentNode) -> bool:
    """Return whether a list looks like a column of values, and not a set of names or traits.

    It does if it has a repeat, holds true or false, or holds only numbers.
    """
    texts = list(map(str, node))
    return len(set(texts)) < len(texts) or are_booleans(node) or all(map(is_number, texts))


def _has_size(node: DocumentNode, size: int) -> bool:
    """Return whether a parsed YAML or JSON value is a list of exactly this length."""
    return isinstance(node, list) and len(node) == size


def _leaves(fields: DocumentMapping) -> Iterator[_NestedValue]:
    """Yield every value that is not itself a mapping, looking inside nested mappings."""
    for key, node in fields.items():
        leaf = _NestedValue(key, node, fields.line_of(key))
        yield from _leaves(node) if isinstance(node, DocumentMapping) else [leaf]


def _transposed_records(fields: DocumentMapping, size: int) -> list[DocumentRecord]:
    """Transpose a mapping of columns into `size` records, skipping lists of any other length."""

    def row_of(columns: DocumentMapping, row: int) -> DocumentMapping:
        return DocumentMapping(
            (key, row_of(node, row) if isinstance(node, DocumentMapping) else node[row])
            for key, node in columns.items()
            if isinstance(node, DocumentMapping) or _has_size(node, size)
        )

    return [DocumentRecord(row_of(fields, row)) for row in range(size)]


def _without_row_numbers(fields: dict[str, Any], is_named: bool) -> DocumentMapping | None:
    """Convert columns keyed by row number to plain lists, or return None if they are not so keyed.

    pandas writes JSON in this way: `{name: {0: owl, 1: cat}}` becomes `{name: [owl, cat]}`.
    """
    rows = next(iter(fields.values()))
    if not all(
        isinstance(each, DocumentMapping) and each.keys() == rows.keys() for each in fields.values()
    ):
        return None
    are_texts = all(is_text_list(list(each.values())) for each in fields.values())
    if not all(map(str.isdigit, rows)) or not (is_named or ("0" in rows and are_texts)):
        return None
    return DocumentMapping((key, [column[row] for row in rows]) for key, column in fields.items())


class KeyedList(NamedTuple):
    """A list of texts in a document with the key that it is under, such as `flies: [owl, bat]`."""

    groups: tuple[str, ...]  # The keys of the mappings around it, outermost first.
    key: str
    items: list[str]


def holds_only_lists(node: DocumentNode) -> bool:
    """Return whether a parsed value is a list of texts, or nested mappings of only such lists."""
    if isinstance(node, DocumentMapping):
        filled = [value for value in node.values() if not is_missing(value)]
        return bool(filled) and all(map(holds_only_lists, filled))
    return is_text_list(node)


def keyed_lists_in(fields: Mapping[str, DocumentNode], *groups: str) -> Iterator[KeyedList]:
    """Yield every list in nested mappings, with its own key and the keys of the mappings around it.

    `{hair: {red: [Ann, Bob]}}` gives the list under "red", inside "hair". `groups` holds the outer
    keys passed so far. A mapping that a YAML alias repeats under another key is visited only once.
    """
    seen = set()
    for key, value in fields.items():
        if not isinstance(value, DocumentMapping):
            items = value if isinstance(value, list) else [value]
            yield KeyedList(groups, key, [str(item) for item in items if not is_missing(item)])
        elif id(value) not in seen:
            seen.add(id(value))
            yield from keyed_lists_in(value, *groups, *([] if is_trait_word(key) else [key]))


def guess_names_in(fields: DocumentMapping, wrapper: str, source: TableSource) -> NamesIn:
    """Guess whether a mapping of lists has the characters' names in its keys or in its lists.

    The names are the keys in `{Owl: [flies, hunts]}`, and the items in `{flies: [Owl, Bat]}`. Each
    clue adds to a score that is positive for the keys:

    - Names are usually capitalised, and traits more often have several words.
    - There are usually more characters than traits, and characters have similar numbers of traits.
    - A wrapper key such as `characters` or `traits` says what the keys are.

    If the score is close to zero, a warning says what was chosen.
    """
    listings = list(keyed_lists_in(fields))
    counts = Counter(item for each in listings for item in each.items)
    if not counts:
        return NamesIn.KEYS
    if any(is_name_word(key) and is_text_list(value) for key, value in fields.items()):
        return NamesIn.LISTS

    def keys_lead(fits: Callable[[str], bool]) -> int:
        """Compare how often a check holds for a mapping's keys and for the entries of its lists.

        Return 1 if it clearly holds more often for the keys, -1 if less often, and otherwise 0.
        """
        share = sum(map(fits, fields)) / len(fields) - sum(map(fits, counts)) / len(counts)
        return (share > 0.3) - (share < -0.3)

    if any(each.groups for each in listings):
        # Records repeat the same inner keys, while groups of traits seldom do.
        by_shape = 3 if 2 * len({fold(each.key) for each in listings}) <= len(listings) else -3
    else:
        # A board has more characters than traits, and each has about as many traits as the next.
        of_keys = _dispersion([len(each.items) for each in listings])
        of_items = _dispersion(counts.values())
        evener = (of_items > 1.5 * of_keys) - (of_keys > 1.5 * of_items)
        by_shape = (1 if len(fields) >= len(counts) else -1) + 2 * evener
    by_words = 4 * keys_lead(lambda text: text[:1].isupper()) - 2 * keys_lead(
        lambda text: " " in fold(text)
    )
    weight = by_shape + by_words + 2 * (is_character_word(wrapper) - is_trait_word(wrapper))
    if abs(weight) < 4:
        names, other = (fields, NamesIn.LISTS) if weight >= 0 else (counts, NamesIn.KEYS)
        guess = f"The characters were taken to be {quoted_list(list(names), most=4)}."
        source.warn(
            ShapeGuess(f"{guess} If their names are in the {other}, use --names-in {other}.")
        )
    return NamesIn.KEYS if weight >= 0 else NamesIn.LISTS


def _dispersion(sizes: Collection[int]) -> float:
    """Return the index of dispersion of some counts, which is their variance divided by their
    mean.
    """
    return sum(size * size for size in sizes) / sum(sizes) - sum(sizes) / len(sizes)


def records_of_items(fields: DocumentMapping) -> list[DocumentRecord]:
    """Invert a mapping from traits to names, such as `{flies: [owl, bat]}`, into a record for each
    name.

    Each list becomes a yes/no trait. The exception is a group of lists that divides up nearly
    everyone, such as `hair: {red: [...], black: [...]}`, which becomes one category trait.
    """
    listings = list(keyed_lists_in(fields))
    spellings: dict[str, str] = {}
    for name in (name for each in listings for name in each.items):
        spellings.setdefault(fold(name), name)
    records: dict[str, dict[str, DocumentNode]] = {key: {} for key in spellings}
    by_group: dict[tuple[str, ...], list[KeyedList]] = {}
    for each in listings:
        if len(each.items) != len(records) or not (
            is_name_word(each.key) or is_character_word(each.key)
        ):
            by_group.setdefault(each.groups, []).append(each)  # It is not just a list of everybody.
    uses = Counter(fold(each.key) for members in by_group.values() for each in members)
    for groups, members in by_group.items():
        is_category = bool(groups) and _partition_nearly_everyone(members, len(records))
        for _, key, names in members:
            # A key that is used twice needs its group too, as in hair_brown and eyes_brown.
            as_flag = [*groups, key] if uses[fold(key)] > 1 else [key]
            heading = "_".join(groups if is_category else as_flag)
            # The first record gets every heading, so that the columns keep the file's order.
            next(iter(records.values()), {}).setdefault(heading, BLANK)
            for name in names:
                records[fold(name)][heading] = key if is_category else YES
    return [DocumentRecord(record, key=spellings[key]) for key, record in records.items()]


def _partition_nearly_everyone(members: Sequence[KeyedList], everyone: int) -> bool:
    """Return whether several lists share no names, and together cover at least 75% of the
    characters.
    """
    names = [fold(name) for member in members for name in member.items]
    return len(members) > 1 and len(set(names)) == len(names) >= 0.75 * everyone
