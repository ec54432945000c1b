"""A mapping of columns: `name: [owl, cat]`, `legs: [2, 4]`. It is read as one only if it fits."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from guesswho.tables.cells import is_number
from guesswho.tables.detect.records import Record
from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts
from guesswho.tables.grid import quoted
from guesswho.tables.notices import ShapeGuess, Unread
from guesswho.tables.source import Source, shown
from guesswho.tables.words import hints_at_names, says_character, says_name
from guesswho.text import counted

EXAMPLE = "{name: [owl, cat], flies: [yes, no]}"
_GUESS = ShapeGuess("Each list was read as a column. If it is a character, use --names-in keys.")


class _Leaf(NamedTuple):
    key: str
    node: Any
    line: int | None


def records_of_columns(fields: Fields, source: Source) -> list[Record]:
    """A record for each row, or none if these are no columns."""
    key, lists = _names_key(fields), list(fields.values())
    if unindexed := _without_row_numbers(fields, is_named=bool(key)):
        fields, lists = unindexed, list(unindexed.values())
    if unindexed and key:
        return _rows(fields, len(lists[0]))
    if not key and (unindexed or are_positional(lists)):
        if _are_rows(lists):
            return []
        source.warn(_GUESS)
        return _rows(fields, len(lists[0]))
    if not key and any(are_booleans(leaf.node) for leaf in _leaves(fields)):
        key = next((k for k, v in fields.items() if is_texts(v) and not _is_column(v)), None)
    if key and is_texts(fields[key]) and _fit_beside(key, fields, source):
        return _rows(fields, len(fields[key]))
    return []


def are_positional(lists: Collection[Node]) -> bool:
    """Lists of one length that cannot be sets of traits or of names."""
    if not all(map(is_texts, lists)) or len(set(map(len, lists))) != 1:
        return False
    numeric = {all(is_number(str(item)) for item in each) for each in lists}
    return len(numeric) > 1 or any(len(set(t)) < len(t) or are_booleans(t) for t in lists)


def are_booleans(node: Any) -> bool:
    return isinstance(node, list) and any(item in ("true", "false") for item in node)


def _fit_beside(key: str, fields: Fields, source: Source) -> bool:
    """Whether the other lists, which may stand in groups, are columns for these names."""
    names, size = set(fields[key]), len(fields[key])
    others = [each for each in _leaves(fields) if each.node is not fields[key]]
    if others and all(is_gap(v) or (is_texts(v) and names.issuperset(v)) for _, v, _ in others):
        return False  # these are lists of who has each trait, beside a list of everybody
    columns = [leaf.node for leaf in others if _has_size(leaf.node, size)]
    misfits = [leaf for leaf in others if not _has_size(leaf.node, size)]
    if not says_name(key) and not any(map(_is_column, columns)):
        if misfits or any(str(item) in names for each in columns for item in each):
            return False  # a character may be called People
        source.warn(_GUESS)
    if misfits and not columns:
        odd, node, line = misfits[0]
        found = counted(len(node) if isinstance(node, list) else 1, "value")
        problem = f"{shown(odd)} has {found} for {counted(size, 'name')}."
        raise source.error(f"{problem} Give each a value, or null, as in {EXAMPLE}.", line)
    if misfits:
        unread = f"Left out, as not as long as the names: {quoted([m.key for m in misfits])}."
        source.warn(Unread(f"{unread} If one is a trait, fill it up, with null for a gap."))
    return True


def _names_key(fields: Fields) -> str | None:
    titled = (key for key in fields if says_name(key) or says_character(key))
    hinted = (key for key in fields if is_texts(fields[key]) and hints_at_names(key))
    return next(titled, None) or next(hinted, None)


def _are_rows(lists: list[Any]) -> bool:
    """A table varies less down its columns than along its rows."""
    return sum(map(len, map(set, zip(*lists, strict=True)))) < sum(map(len, map(set, lists)))


def _is_column(node: Node) -> bool:
    """Rather than a set of names or of traits: it repeats, counts, or says true and false."""
    texts = list(map(str, node))
    return len(set(texts)) < len(texts) or are_booleans(node) or all(map(is_number, texts))


def _has_size(node: Node, size: int) -> bool:
    return isinstance(node, list) and len(node) == size


def _leaves(fields: Fields) -> Iterator[_Leaf]:
    for key, node in fields.items():
        leaf = _Leaf(key, node, fields.line_of(key))
        yield from _leaves(node) if isinstance(node, Fields) else [leaf]


def _rows(fields: Fields, size: int) -> list[Record]:
    def row_of(columns: Fields, row: int) -> Fields:
        return Fields(
            (key, row_of(node, row) if isinstance(node, Fields) else node[row])
            for key, node in columns.items()
            if isinstance(node, Fields) or _has_size(node, size)
        )

    return [Record(row_of(fields, row)) for row in range(size)]


def _without_row_numbers(fields: dict[str, Any], is_named: bool) -> Fields | None:
    """`name: {0: owl, 1: cat}`, `legs: {0: 2, 1: 4}`, as pandas writes them -> lists."""
    rows = next(iter(fields.values()))
    if not all(isinstance(each, Fields) and each.keys() == rows.keys() for each in fields.values()):
        return None
    are_texts = all(is_texts(list(each.values())) for each in fields.values())
    if not all(map(str.isdigit, rows)) or not (is_named or ("0" in rows and are_texts)):
        return None
    return Fields((key, [column[row] for row in rows]) for key, column in fields.items())
