"""Parses YAML into a document of lists, mappings and text.

The document is built from the parser's events. That is many times faster than `yaml.safe_load`, and
it lets us catch a repeated key, or aliases that expand enormously, before they do harm.
"""

from collections.abc import Callable
from typing import Any

import yaml

from guesswho.tables.formats.document import (
    DocumentMapping,
    DocumentNode,
    repeated_key,
    too_deep,
    too_long,
)
from guesswho.tables.limits import MAX_CELLS, MAX_NESTING, MAX_ROWS
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import NULL

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML may lack libyaml.
_NULLS = ("null", "~", ".nan", ".NaN", ".NAN")  # "Null" is left out, because it is a surname.
_MERGE = "<<"
_MAX_DEPTH_WITH_LINES = 2  # Keys keep their line numbers at the top and one level below it.
_VALUES_PER_LETTER = 100  # Aliases may expand a file only in proportion to its length.


def parse_yaml(text: str, source: TableSource) -> DocumentNode:
    """Parse YAML text, keeping every scalar as text. A syntax error is reported with its line."""
    text = text.replace("\xa0", " ")  # YAML takes a pasted no-break space for a letter.
    try:
        return _DocumentBuilder(text, source).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else None
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and has its own limit.
            raise too_deep(line, source) from None
        raise source.error(_syntax_error_message(error, text), line) from None
    except yaml.YAMLError as error:
        raise source.error(f"this is not valid YAML: {str(error).splitlines()[0]}.") from None


class _DocumentBuilder:
    """Builds a document from YAML parser events by recursive descent, enforcing the size limits."""

    def __init__(self, text: str, source: TableSource) -> None:
        self.source = source
        self.next_event: Callable[[], Any] = _LOADER(text).get_event
        # For each anchor: its node, the number of values in it, and how deeply they are nested.
        self.anchors: dict[str, tuple[DocumentNode, int, int]] = {}
        self.size = 0  # The number of values so far, with aliases expanded.
        self.deepest = 0  # The greatest depth reached inside the current anchor.
        self.max_size = min(MAX_CELLS, _VALUES_PER_LETTER * len(text))

    def document(self) -> DocumentNode:
        """Return the file's one YAML document. Raise an error if there is none or more than one."""
        documents = []
        for event in iter(self.next_event, None):
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, depth=0)
                documents += [node] if node else []
            if len(documents) > 1:
                problem = "a second YAML document starts here. Put all the characters in one."
                raise self.source.error(problem, _line(event))
        if not documents:
            raise self.source.error("it is empty.")
        return documents[0]

    def node(self, event: Any, depth: int) -> DocumentNode:
        """Build the YAML node that starts at this event, following an alias or recording an
        anchor.
        """
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        if event.anchor is None:
            return self.content(event, depth)
        size, deepest, self.deepest = self.size, self.deepest, depth
        node = self.content(event, depth)
        self.anchors[event.anchor] = (node, self.size - size, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def content(self, event: Any, depth: int) -> DocumentNode:
        """Build the YAML scalar, mapping or list that starts at this event."""
        self.size += 1
        if self.size > MAX_CELLS:
            raise self.source.too_many("values", MAX_CELLS, _line(event))
        if isinstance(event, yaml.ScalarEvent):
            is_null = event.value in _NULLS and not event.style
            return NULL if is_null else self.source.clean(event.value, _line(event))
        self.descend(depth + 1, event)
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(event, depth + 1)
        return self.sequence(depth + 1)

    def alias(self, event: Any, depth: int) -> DocumentNode:
        """Return the node that a YAML alias refers to, counting its whole size against the
        limits.
        """
        if event.anchor not in self.anchors:
            problem = f"the alias {quote_text(f'*{event.anchor}')} has no finished anchor above it."
            raise self.source.error(f"{problem} If it is text, put it in quotes.", _line(event))
        node, size, height = self.anchors[event.anchor]
        self.size += size
        if self.size > self.max_size:
            problem = f"aliases expand it past {self.max_size:,} values, the limit for its size."
            raise self.source.error(f"{problem} Use fewer aliases.", _line(event))
        self.descend(depth + height, event)
        return node

    def sequence(self, depth: int) -> list[DocumentNode]:
        """Read the items of a YAML list, up to its end."""
        items: list[DocumentNode] = []
        while not isinstance(event := self.next_event(), yaml.SequenceEndEvent):
            items.append(self.node(event, depth))
            if len(items) > MAX_ROWS:
                raise too_long(_line(event), self.source)
        return items

    def mapping(self, start: Any, depth: int) -> DocumentMapping:
        """Read the entries of a YAML mapping, up to its end, applying `<<` merges and refusing
        repeated keys.
        """
        fields, defaults = DocumentMapping(), DocumentMapping()
        key_lines: dict[str, int] = {}
        fields.line, fields.key_lines = _line(start), key_lines
        while not isinstance(event := self.next_event(), yaml.MappingEndEvent):
            key = self.key(event, depth)
            value = self.node(self.next_event(), depth)
            if key in fields:
                raise repeated_key(key, _line(event), self.source)
            if key == _MERGE and not getattr(event, "style", None):
                defaults.update(self.merged(value, event))
            else:
                fields[key] = value
            if depth <= _MAX_DEPTH_WITH_LINES:
                key_lines[key] = _line(event)
            if len(fields) > MAX_ROWS:
                raise too_long(_line(event), self.source)
        fields |= {key: value for key, value in defaults.items() if key not in fields}
        return fields

    def key(self, event: Any, depth: int) -> str:
        """Read the key of a YAML mapping as text. A key such as `null` stays as it was written."""
        key = self.node(event, depth)
        if not isinstance(key, str):
            problem = "a key is a list or a mapping. If it is text, put it in quotes."
            raise self.source.error(problem, _line(event))
        return str(event.value) if getattr(event, "value", None) in _NULLS else key

    def merged(self, value: DocumentNode, event: Any) -> dict[str, DocumentNode]:
        """Return the entries that the YAML merge key `<<` brings in. Earlier mappings override
        later ones.
        """
        merged: dict[str, DocumentNode] = {}
        for each in reversed(value) if isinstance(value, list) else [value]:
            if not isinstance(each, DocumentMapping):
                raise self.source.error("<< takes a mapping, as in <<: *usual.", _line(event))
            merged |= each
        return merged

    def descend(self, depth: int, event: Any) -> None:
        """Record that the document is nested to this depth, and raise an error if that is past the
        limit.
        """
        if depth > MAX_NESTING:
            raise too_deep(_line(event), self.source)
        self.deepest = max(self.deepest, depth)


def _line(event: Any) -> int:
    """Return the line, counting from 1, on which a YAML parser event starts."""
    return int(event.start_mark.line) + 1


def _syntax_error_message(error: yaml.MarkedYAMLError, text: str) -> str:
    """Return a message for a YAML syntax error, with advice about its likely cause, such as a
    tab.
    """
    problem = f"this is not valid YAML: {error.problem}"
    if error.context and error.context_mark:
        problem += f", {error.context} from line {error.context_mark.line + 1}"
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    lines = text.split("\n")
    near = "".join(line for mark in marks for line in lines[max(mark.line - 1, 0) : mark.line + 1])
    if "\t" in near:
        return f"{problem}. Indent with spaces, not with a tab."
    if "?" in near:
        return f"{problem}. Check the brackets, and put quotes around any text with a ? in it."
    return f"{problem}. Check the indentation, brackets and quotes."
