"""JSON text -> a document."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from guesswho.tables.document import Fields, Node, repeated_key, too_deep, too_long
from guesswho.tables.grid import NULL
from guesswho.tables.limits import MOST_CELLS, MOST_NESTING, MOST_ROWS
from guesswho.tables.source import Source, line_at

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_UP_TO_BRACKET = re.compile(rf'(?:[^][{{}}"]++|{_STRING})*+([][{{}}])')
_CONSTANTS = {True: "true", False: "false", None: NULL}


def parse_json(text: str, source: Source) -> Node:
    if text.count(",") > MOST_CELLS:
        raise source.too_many("values", MOST_CELLS)
    starts = iter(_object_starts(text, source))

    def fields_from(pairs: list[tuple[str, Any]]) -> Fields:
        fields = Fields()
        start, fields.line = next(starts)
        for written, value in pairs:
            key = source.tidy(written, fields.line)
            if key in fields:
                raise repeated_key(key, _line_of_repeat(written, text, start), source)
            fields[key] = _node(value, fields.line, source)
        return fields

    try:
        parsed = json.loads(
            text, object_pairs_hook=fields_from, parse_int=str, parse_float=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        raise source.error(_explained(error), error.lineno) from None
    return _node(parsed, None, source)


def _node(value: Any, line: int | None, source: Source) -> Node:
    if isinstance(value, str):
        return source.tidy(value, line)
    if isinstance(value, list | Fields) and len(value) > MOST_ROWS:
        raise too_long(line, source)
    if isinstance(value, list):
        return [_node(item, line, source) for item in value]
    return value if isinstance(value, Fields) else _CONSTANTS[value]


def _object_starts(text: str, source: Source) -> list[tuple[int, int]]:
    """The place and line of each `{`, in the order in which the objects close.

    The `json` module tells neither, and would build a file that is past the limits in full.
    """
    closed: list[tuple[int, int]] = []
    still_open: list[tuple[int, int]] = []
    siblings = [0] * (MOST_NESTING + 2)  # so far, at each depth
    for bracket, place, line in _brackets(text):
        if bracket in "[{":
            still_open.append((place, line))
            depth = len(still_open)
            siblings[depth : depth + 2] = siblings[depth] + 1, 0
            if depth > MOST_NESTING:
                raise too_deep(line, source)
            if siblings[depth] > MOST_ROWS:
                raise too_long(line, source)
        elif not still_open:
            break  # which `json` will report
        elif bracket == "}":
            closed.append(still_open.pop())
        else:
            still_open.pop()
    return closed


def _brackets(text: str) -> Iterator[tuple[str, int, int]]:
    place, line = 0, 1
    while found := _UP_TO_BRACKET.match(text, place):
        line += text.count("\n", place, found.end())
        place = found.end()
        yield found[1], place, line


def _line_of_repeat(key: str, text: str, start: int) -> int:
    spelt = re.compile(re.escape(json.dumps(key, ensure_ascii=False)) + r"\s*:")
    places = [found.start() for found in islice(spelt.finditer(text, start), 2)]
    return line_at(text, places[-1] if places else start)


def _explained(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        cure = "JSON allows no comments, so remove this one."
    elif "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("]", "}"))):
        cure = "Remove the comma after the last item."
    elif error.msg == "Extra data":
        cure = "Put the records in one list: between [ and ], with commas."
    else:
        cure = "Check the commas, brackets and double quotes."
    problem = error.msg.removesuffix(" at")
    return f"this is not valid JSON: {problem} at column {error.colno}. {cure}"
