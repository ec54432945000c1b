"""Parses JSON and JSON Lines into a document of lists, mappings and text."""

import json
import re
from collections import Counter
from typing import Any

from guesswho.tables.formats.document import (
    DocumentMapping,
    DocumentNode,
    fields_from,
    node_from,
    repeated_key,
    too_deep,
    too_long,
)
from guesswho.tables.limits import MAX_CELLS, MAX_NESTING, MAX_ROWS
from guesswho.tables.source import TableSource, line_at

_UP_TO_BRACKET = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+")*+([][{}])')
_SPACE = re.compile(r"\s*")


def parse_json(text: str, source: TableSource) -> DocumentNode:
    """Parse JSON or JSON Lines, keeping numbers as text and recording the line of each object.

    A repeated key is an error, whereas `json.loads` would silently keep the last value.
    """
    if text.count(",") > MAX_CELLS:
        raise source.too_many("values", MAX_CELLS)
    starts = iter(_object_starts(text, source))

    def fields(pairs: list[tuple[str, Any]]) -> DocumentMapping:
        start, line = next(starts)
        if len(dict(pairs)) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            spelt = json.dumps(key, ensure_ascii=False)
            again = text.find(spelt, text.find(spelt, start) + 1)
            raise repeated_key(key, line_at(text, max(start, again)), source)
        return fields_from(pairs, source, line)

    decoder = json.JSONDecoder(
        object_pairs_hook=fields, parse_int=str, parse_float=str, parse_constant=lambda _: None
    )
    values, place = [], 0
    try:
        while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values.append(value)
            if not isinstance(value, list | DocumentMapping):
                raise json.JSONDecodeError("Expecting { or [", text, place)
    except json.JSONDecodeError as error:
        raise source.error(_syntax_error_message(error), error.lineno) from None
    if len(values) == 1 and not str(source.path).lower().endswith((".jsonl", ".ndjson")):
        return node_from(values[0], source)
    source.layout.format = "JSON Lines"
    return node_from(values, source)


def _object_starts(text: str, source: TableSource) -> list[tuple[int, int]]:
    """Return the offset and line of each `{` in JSON text, in the order in which the objects close.

    The `json` module reports neither. This scan also enforces the limits on depth and length,
    before `json` builds an oversized document in full.
    """
    closed: list[tuple[int, int]] = []
    still_open: list[tuple[int, int]] = []
    siblings = [0] * (MAX_NESTING + 3)  # The lists and objects seen so far at each depth.
    place, line = 0, 1
    while found := _UP_TO_BRACKET.match(text, place):
        line, place = line + text.count("\n", place, found.end()), found.end()
        if found[1] in "[{":
            still_open.append((place, line))
            depth = len(still_open)
            siblings[depth : depth + 2] = siblings[depth] + 1, 0
            if depth > MAX_NESTING or siblings[depth] > MAX_ROWS:
                raise (too_deep if depth > MAX_NESTING else too_long)(line, source)
        elif still_open:  # The `json` module will report a bracket that closes nothing.
            opened = still_open.pop()
            closed += [opened] if found[1] == "}" else []
    return closed


def _syntax_error_message(error: json.JSONDecodeError) -> str:
    """Return a message for a JSON syntax error, with advice about comments and trailing commas."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    advice = "Check the commas, brackets and double quotes."
    if after.startswith(("//", "/*", "#")):
        advice = "JSON allows no comments, so remove this one."
    elif "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        advice = "Remove the comma after the last item."
    problem = error.msg.removesuffix(" at")
    return f"this is not valid JSON: {problem} at column {error.colno}. {advice}"
