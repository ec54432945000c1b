"""MERGED: rewrite as one docstring.

Finding a sheet's header below its titles, or finding that it has none.

Rows of cells -> a grid, less the rows that are not data: units, totals, notes, headers.
"""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from guesswho.tables.cells import (
    HEDGES,
    STAND_INS,
    are_flags,
    is_flag,
    is_number,
    number_in,
    read_flags,
    read_numbers,
)
from guesswho.tables.formats.delimited import LazyRows
from guesswho.tables.grid import SAMPLE, Grid, Row, check_size, columns_of, unnamed
from guesswho.tables.layout import Flaw, HeaderGuess, Routine, RowGuess, lines_text
from guesswho.tables.limits import MOST_EXTRA_ROWS
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, GAPS
from guesswho.tables.words import says_character, says_heading, says_name, says_traits
from guesswho.text import counted, fold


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


_TOTALS = dict.fromkeys(["total", "totals", "grand total", "sum", "summe", "gesamt"], "sum")
_TOTALS |= {"count": "count", "average": "mean"}


def grid_from_rows(rows: Sequence[Row], source: Source) -> Grid:
    if not rows:
        raise source.error("it is empty.")
    check_size(0, max(map(_used_width, rows[:SAMPLE])), rows[0].line, source)
    header, body = header_and_body(rows, source)
    body = _without_extra_rows(header, body, source)
    if isinstance(body, LazyRows):
        check_size(len(body), _used_width(header), header.line, source)
        if columns := body.in_bulk(len(header.cells), ".,"[source.layout.decimal_comma]):
            return Grid(_by_heading(header, columns, source), body.lines)
    body = list(body)
    if again := [row.line for row in body if row.cells == header.cells]:
        source.layout.skipped += again
        source.warn(Routine(f"Skipped, as the header again: {lines_text(again)}. Remove it there."))
        body = [row for row in body if row.cells != header.cells]
    if not body:
        problem = "there is a header, but no rows below it. If it is data, use --no-header."
        raise source.error(problem, header.line)
    width = max(map(_used_width, (header, *body)))
    if width > len(header.cells):
        row = next(row for row in body if _used_width(row) > len(header.cells))
        raise source.error(
            f"this row has {len(row.cells):,} cells, too many for "
            f"{counted(len(header.cells), 'column')}. Remove a cell, add a heading, or put quotes "
            "around a cell that holds a separator.",
            row.line,
        )
    check_size(len(body), width, header.line, source)
    headed = _used_width(header)
    if short := [row.line for row in body if len(row.cells) < headed]:
        flaw = f"{lines_text(short).capitalize()} {'has' if len(short) == 1 else 'have'} too few"
        cure = "Add the missing ones."
        source.warn(Flaw(f"{flaw} cells, so the last columns were left blank. {cure}"))
    columns = [column[1:] for column in columns_of([header, *body], width)]
    lone = [row for row in body if len(row.cells) - row.cells.count(BLANK) == 1]
    if lone and not short and sum(column.count(BLANK) == len(lone) for column in columns) > 1:
        guess = f"Line {lone[0].line} holds only {lone[0]}, and was read as data."
        source.warn(RowGuess(f"{guess} If it heads a part of the table, delete it, and its like."))
    return Grid(_by_heading(header, columns, source), [row.line for row in body])


def _used_width(row: Row) -> int:
    """A spreadsheet may save thousands of empty columns on the right."""
    return next((width for width in range(len(row.cells), 0, -1) if row.cells[width - 1]), 0)


def _by_heading(
    header: Row, columns: Sequence[Sequence[str]], source: Source
) -> dict[str, Sequence[str]]:
    by_heading: dict[str, Sequence[str]] = {}
    places: dict[str, int] = {}
    for place, (heading, cells) in enumerate(zip(header.cells, columns, strict=False)):
        heading = heading.strip()  # a document's null is none
        if heading in (BLANK, unnamed(place)) and not any(cells):
            continue
        if not heading and by_heading:
            flaw = f"Column {place + 1} has no heading, so it is called {unnamed(place)!r}."
            source.warn(Flaw(f"{flaw} Give it one, or use --ignore {place + 1}."))
        heading = heading or unnamed(place)
        if (earlier := places.setdefault(fold(heading), place)) != place:
            problem = f"the heading {shown(heading)} is repeated, in columns {earlier + 1} and "
            cure = "Rename one of them; if this row is data, use --no-header."
            raise source.error(f"{problem}{place + 1}. {cure}", header.line)
        by_heading[heading] = cells
    return by_heading


def _without_extra_rows(header: Row, rows: Sequence[Row], source: Source) -> Sequence[Row]:
    def skip(row: Row, reason: str) -> None:
        source.layout.skipped.append(row.line)
        skipped = f"Line {row.line} was skipped as {reason}: {row}."
        source.warn(RowGuess(f"{skipped} If it is data, move it to the middle of the table."))

    if len(rows) > 1 and rows[0].cells != header.cells and _is_units(rows[0], rows[1:SAMPLE]):
        skip(rows[0], "a row of units")
        rows = rows[1:]
    for _ in range(min(MOST_EXTRA_ROWS, len(rows) - 2)):
        if len(header.cells) > 1 and _is_note(rows[-1], rows[-2]):
            skip(rows[-1], "a note")
        elif _is_totals(rows, header, source):
            skip(rows[-1], "a row of totals")
        else:
            break
        rows = rows[:-1]
    return rows


def _is_units(row: Row, below: Sequence[Row]) -> bool:
    """Nothing in the first column, and elsewhere only words that stand over numbers."""
    return not row.cells[0] and all(
        cell not in GAPS
        and not is_number(cell)
        and {True} == {is_number(text) for text in set(column) - GAPS}
        for cell, column in zip(row.cells, columns_of(below, len(row.cells)), strict=False)
        if cell
    )


def _is_note(row: Row, above: Row) -> bool:
    """A lone cell that reads like a remark, and not like a name."""
    text, *others = row.filled
    longest_name = 2 if row.line > above.line + 1 else 5  # in words; notes often stand apart
    return not others and (": " in text or len(text.split()) > longest_name)


def _is_totals(rows: Sequence[Row], header: Row, source: Source) -> bool:
    """Whether the last row does total those above, after no name or one like Total."""
    row, word = rows[-1], _total_word(rows[-1])
    places = [place for place, cell in enumerate(row.cells) if cell][bool(word) :]
    has_figures = bool(places) and all(is_number(row.cells[place]) for place in places)
    if not has_figures or (row.cells[0] and not word):
        return False
    above = [each for each in rows[:-1] if each.cells != header.cells]
    matches = 0
    while above:
        columns = columns_of([*above, row])
        figures = [_figures_matching(columns[place]) for place in places]
        matches = sum((word or "sum") in each for each in figures)
        # A row of sums may give a count or a mean where a sum would make no sense.
        is_mixed = word == "sum" and 2 * matches >= len(places) and all(figures)
        if (matches == len(places) or is_mixed) and (word or all(columns[0][:-1])):
            return True
        if not _total_word(above.pop()):  # an Average may stand below a Total
            break
    if word and (matches or word != "count"):
        kept = f"Line {row.line}, {shown(row.filled[0])}, does not total the rows above it"
        source.warn(RowGuess(f"{kept}, so it was read as data. If it is not, delete it."))
    return False


def _total_word(row: Row) -> str | None:
    return _TOTALS.get(row.filled[0].casefold().rstrip(":"))


def _figures_matching(column: Sequence[str]) -> set[str]:
    """Which of the sum, the count and the mean the last cell is, to the digits that it shows."""
    *texts, total = (text for text in column if text not in GAPS)
    known, flags = {*texts, total}, read_flags(set(texts)) or {}
    worth = read_numbers(known, ".") or read_numbers(known, ",")
    worth = worth or {text: number_in(text) or flags.get(text, 0) for text in known}
    added, given = sum(worth[text] for text in texts), worth[total]
    figures = [("sum", added or len(texts)), ("sum", added), ("count", len(texts))]
    figures += [("count", added if flags else len(texts)), ("mean", added / (len(texts) or 1))]
    slack = 0.501 * 10 ** -len(str(given).partition(".")[2]) + 1e-9 * abs(given)
    return {name for name, figure in figures if abs(figure - given) <= slack}
