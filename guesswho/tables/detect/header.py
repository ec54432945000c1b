"""Finding a sheet's header below its titles, or finding that it has none."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from guesswho.tables.cells import HEDGES, STAND_INS, are_flags, is_flag, is_number
from guesswho.tables.grid import SAMPLE, Row, columns_of, unnamed
from guesswho.tables.limits import MOST_EXTRA_ROWS
from guesswho.tables.notices import HeaderGuess, Routine, RowGuess
from guesswho.tables.source import Source
from guesswho.tables.table import GAPS
from guesswho.tables.words import says_character, says_heading, says_name, says_traits
from guesswho.text import fold


class _Sign(Enum):
    """What a cell of the first row looks like, beside the cells below it."""

    HEADING = auto()  # a word above numbers or flags
    TITLE = auto()  # a word such as character
    NEW_WORD = auto()  # where the others repeat
    OWN_WORD = auto()  # hat, above hat and blanks
    GAP = auto()
    DATA = auto()  # one of them


class _Verdict(NamedTuple):
    is_header: bool
    is_certain: bool


def header_and_body(rows: Sequence[Row], source: Source) -> tuple[Row, Sequence[Row]]:
    sample, options = list(rows[:SAMPLE]), source.options
    width = sorted(len(row.cells) for row in sample)[(len(sample) - 1) // 2]
    top = _count_titles(sample, width, options.header)
    first = sample[top]
    is_header, is_certain = _judge(sample[top:])
    named = [*options.expected, *options.ignore, *options.keep_columns, options.name_column or "1"]
    wanted = {fold(each) for each in named if each in options.expected or not each.isdigit()}
    if options.header is not None:
        is_header, is_certain = bool(options.header), True
    elif wanted and wanted <= set(map(fold, first.cells)):
        is_header = is_certain = True
    for row in sample[:top]:
        source.layout.skipped.append(row.line)
        if len(row.filled) > 1 or not is_header:  # a lone cell above a header is plainly a title
            notice = Routine if is_header and is_certain else RowGuess
            skipped = f"Line {row.line} was skipped as a title: {row}."
            source.warn(notice(f"{skipped} If it is part of the table, fill in its cells."))
    source.layout.shape = f"the header on line {first.line}" if is_header else "no header"
    if not is_certain:
        guess = "was taken for the header. If it is data, use --no-header; if not, --header."
        if not is_header:
            guess = "looks like data, so the columns were numbered. If it is the header, use "
            guess += "--header; if not, add a header row, or use --no-header."
        source.warn(HeaderGuess(f"Line {first.line}, {first}, {guess}"))
    if is_header:
        return first, rows[top + 1 :]
    return Row(first.line, list(map(unnamed, range(max(width, len(first.cells)))))), rows[top:]


def _count_titles(rows: Sequence[Row], width: int, has_header: bool | None) -> int:
    used = sum(map(any, columns_of(rows, width)))
    top = 0
    while top < min(MOST_EXTRA_ROWS, len(rows) - 1) and _is_title(rows[top:], used):
        top += 1
    if top and not (_judge(rows[top:]).is_header if has_header is None else has_header):
        # No header ends the titles, so keep each that is cut into cells and runs on into the table.
        while top and len(rows[top - 1].cells) > 1 and rows[top].line == rows[top - 1].line + 1:
            top -= 1
    return top


def _is_title(rows: Sequence[Row], table_width: int) -> bool:
    """Whether the first row is far narrower than the table, or than a clear header below it."""
    row, below = rows[:2]
    size = len(row.filled)
    as_header = size if row.cells[0] else size + 1  # the names' column may go unnamed
    if as_header >= table_width:
        return False
    if 2 * size <= table_width or size == 1 or row.cells[0].startswith("# "):
        return True
    is_header, is_certain = _judge(rows[1:]) if as_header < len(below.filled) else (False, False)
    return is_header and (is_certain or below.line > row.line + 1)


def _judge(rows: Sequence[Row]) -> _Verdict:
    """Whether the first row heads the cells below it, or is one of them."""
    cells = rows[0].cells
    below = [row for row in rows if row.cells != cells]
    columns = columns_of(below[1:] if len(below) > 2 and not below[0].cells[0] else below)  # units
    if any(map(says_name, cells)) or says_traits(cells[0]) or _has_blank_corner(cells, columns):
        return _Verdict(True, True)
    pairs = list(zip(cells, columns, strict=False))[0 if cells[0] else 1 :]
    serial = _serial_headings([cell for cell, _ in pairs])
    signs = Counter(_sign(cell, column) for cell, column in pairs if cell not in serial)
    firm = signs[_Sign.HEADING] - signs[_Sign.DATA]
    slight = signs[_Sign.NEW_WORD] - signs[_Sign.GAP] - 2 * signs[_Sign.OWN_WORD]
    if not signs[_Sign.TITLE] and 2 * firm + slight < (2 if serial else 0):
        return _Verdict(False, False)
    # The chance that a row of data would be new in every column, by the Good-Turing estimate.
    new = ((list(Counter(each).values()).count(1) + 1) / (len(each) + 1) for _, each in pairs)
    is_unlike_data = _Sign.TITLE in signs or any(map(says_heading, cells)) or math.prod(new) < 0.01
    return _Verdict(True, firm > 0 or (is_unlike_data and not signs[_Sign.DATA]))


def _has_blank_corner(cells: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """Nothing above a full column of names, and then a different word above each of the rest."""
    corner, *others = cells
    if corner or not columns or not all(columns[0]) or all(map(is_number, columns[0])):
        return False
    return all(others) and len(set(others)) == len(others) and not any(map(is_flag, others))


def _serial_headings(cells: Sequence[str]) -> list[str]:
    """2023, 2024, or 0, 1, 2 as pandas heads its columns. One clear heading confirms them."""
    numbers = [cell for cell in cells if cell.isdecimal() and len(cell) < 5]
    first = int(numbers[0]) if len(numbers) > 1 else -1
    is_run = numbers == [str(first + step) for step in range(len(numbers))]
    return numbers if is_run and (1900 <= first < 2100 or (first == 0 and cells[0] == "0")) else []


def _sign(cell: str, column: Sequence[str]) -> _Sign | None:
    texts = [text for text in column if text not in GAPS]
    known = {text for text in set(texts) if text.casefold() not in STAND_INS} - HEDGES
    if not texts or cell in GAPS:
        return _Sign.GAP if texts else None
    if known and (all(map(is_number, known)) or all(map(is_flag, known))):
        if fold(cell) in STAND_INS | HEDGES | {fold("-")}:
            return None
        if all(map(is_number, known)):  # numbers first: above 0 and 1, an x is a heading
            return _Sign.DATA if is_number(cell) else _Sign.HEADING
        return _Sign.DATA if is_flag(cell) else _Sign.HEADING if are_flags(known) else None
    labels = set(map(fold, texts))
    if fold(cell) in labels or is_number(cell):
        return _Sign.OWN_WORD if labels == {fold(cell)} and len(texts) < len(column) else _Sign.DATA
    if says_character(cell):
        return _Sign.TITLE
    return _Sign.NEW_WORD if 2 * len(labels) <= len(texts) else None
