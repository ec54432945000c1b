"""The document: the tree of lists, mappings and text that YAML, JSON and Python data are read into.

Every scalar stays text, because YAML's own typing would turn a character called No into False.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeAlias

from guesswho.errors import GuessWhoError
from guesswho.tables.limits import MAX_NESTING, MAX_ROWS
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import MISSING_MARKERS, NULL


class DocumentMapping(dict[str, "DocumentNode"]):
    """A mapping in a YAML or JSON document that remembers its line numbers, for error messages."""

    line: int | None = None
    key_lines: Mapping[str, int] = {}  # Only outer mappings have these, to save memory.

    def line_of(self, key: str) -> int | None:
        """Return the line on which this key appears, or failing that the nearest line that is
        known.
        """
        return self.key_lines.get(key) or getattr(self.get(key), "line", None) or self.line


DocumentNode: TypeAlias = str | list["DocumentNode"] | DocumentMapping


def is_text_list(node: DocumentNode) -> bool:
    """Return whether a parsed YAML or JSON value is a list of nothing but plain text."""
    return isinstance(node, list) and all(isinstance(item, str) for item in node)


def is_missing(node: DocumentNode) -> bool:
    """Return whether a parsed YAML or JSON value is missing: it is blank, null or "?"."""
    return isinstance(node, str) and node in MISSING_MARKERS


def node_from(
    value: Any, source: TableSource, line: int | None = None, depth: int = 0
) -> DocumentNode:
    """Convert Python data to a tree of lists, mappings and text, enforcing the size limits.

    Values from numpy and pandas are accepted too. None and NaN become the marker for null.
    """
    if isinstance(value, str):
        return source.clean(str(value), line)
    if isinstance(value, DocumentMapping):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if depth > MAX_NESTING:
        raise too_deep(line, source)
    if isinstance(value, Mapping):
        return fields_from(value.items(), source, line, depth)
    if isinstance(value, Iterable):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        nodes = [node_from(item, source, line, depth + 1) for item in islice(items, MAX_ROWS + 1)]
        if len(nodes) > MAX_ROWS:
            raise too_long(line, source)
        return nodes
    text = str(value)
    return NULL if text in ("None", "nan", "NaN", "<NA>", "NaT") else source.clean(text, line)


def fields_from(
    pairs: Iterable[tuple[Any, Any]], source: TableSource, line: int | None, depth: int = 0
) -> DocumentMapping:
    """Build a document mapping from Python (key, value) pairs. A repeated key is an error."""
    fields = DocumentMapping()
    fields.line = line
    for written, value in pairs:
        if (key := source.clean(str(written), line)) in fields:
            raise repeated_key(key, line, source)
        is_text = type(value) is str  # Most values are text, and this saves them a call.
        fields[key] = (
            source.clean(value, line) if is_text else node_from(value, source, line, depth + 1)
        )
    if len(fields) > MAX_ROWS:
        raise too_long(line, source)
    return fields


def repeated_key(key: str, line: int | None, source: TableSource) -> GuessWhoError:
    """Return the error for a key that appears twice in one mapping."""
    return source.error(
        f"the key {quote_text(key)} is repeated. Rename or remove one of them.", line
    )


def too_deep(line: int | None, source: TableSource) -> GuessWhoError:
    """Return the error for a document that is nested more deeply than the limit."""
    problem = f"it is nested more than {MAX_NESTING} levels deep, the limit. Flatten it."
    return source.error(problem, line)


def too_long(line: int | None, source: TableSource) -> GuessWhoError:
    """Return the error for a list or a mapping that has more entries than the limit."""
    return source.too_many("characters or other entries in one place", MAX_ROWS, line)
