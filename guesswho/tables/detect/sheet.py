"""Finds the table in the rows of a CSV file or a spreadsheet.

The heuristics here find the header, or decide that there is none, and skip the rows that are not
data:

    Our zoo                  a title
    name,  legs, weight      the header
        ,      , kg          a row of units
    owl,   2,    1.5
    cat,   4,    4
    Total, 6,    5.5         a row of totals
    Source: the keeper       a note

Start reading at `grid_from_rows`.
"""

import math
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from guesswho.tables.cells import (
    MISSING_WORDS,
    UNCERTAIN_WORDS,
    are_flags,
    is_figure,
    is_flag,
    is_number,
    parse_number,
    read_flags,
    read_numbers,
)
from guesswho.tables.formats.bulk import LazyRows
from guesswho.tables.grid import (
    SAMPLE_ROWS,
    Grid,
    SheetRow,
    check_size,
    columns_of,
    default_heading,
)
from guesswho.tables.layout import FlawNotice, HeaderGuess, RoutineNotice, RowGuess, lines_text
from guesswho.tables.limits import MAX_EXTRA_ROWS
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, MISSING_MARKERS
from guesswho.tables.words import is_character_word, is_name_word, is_trait_word, is_typical_heading
from guesswho.text import counted, fold

# The words that may begin a row of totals, and the statistic that each one promises.
_TOTALS = dict.fromkeys(["total", "totals", "grand total", "sum", "summe", "gesamt"], "sum")
_TOTALS |= {"count": "count", "average": "mean"}


class _HeaderEvidence(Enum):
    """What one cell of the first row suggests about whether that row is a header."""

    HEADING = auto()  # A word above numbers or yes/no values: `legs` above 2, 4.
    CHARACTER_WORD = auto()  # A word for a character: `person` above Ann, Bob.
    NEW_WORD = auto()  # A new word above words that repeat: `hair` above red, red, red.
    OWN_WORD = auto()  # The only word of a column that also has blanks: `hat` above hat, blank.
    MISSING = auto()  # A missing value above a column that has values.
    DATA = auto()  # A cell like those below it: `3` above 2, 4.


class _HeaderVerdict(NamedTuple):
    """Whether a row was judged to be the header, and whether that judgement is certain."""

    is_header: bool
    is_certain: bool


def header_and_body(
    rows: Sequence[SheetRow], source: TableSource
) -> tuple[SheetRow, Sequence[SheetRow]]:
    """Skip any title rows, and return the header row and the rows below it.

    If the sheet has no header, one is made up: "column 1", "column 2" and so on. A doubtful
    decision causes a warning.
    """
    sample, options = list(rows[:SAMPLE_ROWS]), source.options
    # The table's width is the median length of its rows.
    width = sorted(len(row.cells) for row in sample)[(len(sample) - 1) // 2]
    top = _count_titles(sample, width, options.header)
    first = sample[top]
    is_header, is_certain = _judge_header(sample[top:])
    # A row that holds every heading named in the options is the header. The "1" is there because
    # a column that is given by number says nothing about the headings.
    named = [*options.expected, *options.ignore, *options.keep_columns, *options.one_of]
    named.append(options.name_column or "1")
    wanted = {fold(each) for each in named if each in options.expected or not each.isdigit()}
    if options.header is not None:
        is_header, is_certain = bool(options.header), True
    elif wanted and wanted <= set(map(fold, first.cells)):
        is_header = is_certain = True
    for row in sample[:top]:
        source.layout.skipped.append(row.line)
        if len(row.filled) > 1 or not is_header:  # One cell above a header is clearly a title.
            notice = RoutineNotice if is_header and is_certain else RowGuess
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
    return SheetRow(
        first.line, list(map(default_heading, range(max(width, len(first.cells)))))
    ), rows[top:]


def _count_titles(rows: Sequence[SheetRow], width: int, has_header: bool | None) -> int:
    """Count the rows at the top of a sheet that are titles, and not part of the table."""
    used = sum(map(any, columns_of(rows, width)))
    top = 0
    while top < min(MAX_EXTRA_ROWS, len(rows) - 1) and _is_title(rows[top:], used):
        top += 1
    if top and not (_judge_header(rows[top:]).is_header if has_header is None else has_header):
        # With no header, the short rows may be data. Keep each one that has several cells and is
        # directly above the table.
        while top and len(rows[top - 1].cells) > 1 and rows[top].line == rows[top - 1].line + 1:
            top -= 1
    return top


def _is_title(rows: Sequence[SheetRow], table_width: int) -> bool:
    """Return whether the first row is a title, such as "Our zoo" above a table of four columns.

    A title is narrower than the table. It also has one cell, fills at most half of the width,
    starts with "# ", or is above a clear header.
    """
    row, below = rows[:2]
    size = len(row.filled)
    as_header = size if row.cells[0] else size + 1  # The column of names may have no heading.
    if as_header >= table_width:
        return False
    if 2 * size <= table_width or size == 1 or row.cells[0].startswith("# "):
        return True
    is_header, is_certain = (
        _judge_header(rows[1:]) if as_header < len(below.filled) else (False, False)
    )
    return is_header and (is_certain or below.line > row.line + 1)


def _judge_header(rows: Sequence[SheetRow]) -> _HeaderVerdict:
    """Decide whether the first row is a header or data, by comparing each cell with those below it.

    A word such as "name", or a blank top-left corner, settles it. Otherwise the columns vote:
    `legs` above 2 and 4 votes for a header, and `3` above them votes for data. A tie goes to the
    header. A verdict of data is never certain.
    """
    cells = rows[0].cells
    below = [row for row in rows if row.cells != cells]
    may_have_units_row = len(below) > 2 and not below[0].cells[0]
    columns = columns_of(below[1:] if may_have_units_row else below)
    if (
        any(map(is_name_word, cells))
        or is_trait_word(cells[0])
        or _has_blank_corner(cells, columns)
    ):
        return _HeaderVerdict(True, True)
    pairs = list(zip(cells, columns, strict=False))[0 if cells[0] else 1 :]
    serial = _serial_headings([cell for cell, _ in pairs])
    evidence = Counter(
        _header_evidence(cell, column) for cell, column in pairs if cell not in serial
    )
    strong_votes = evidence[_HeaderEvidence.HEADING] - evidence[_HeaderEvidence.DATA]
    weak_votes = (
        evidence[_HeaderEvidence.NEW_WORD]
        - evidence[_HeaderEvidence.MISSING]
        - 2 * evidence[_HeaderEvidence.OWN_WORD]
    )
    if not evidence[_HeaderEvidence.CHARACTER_WORD] and 2 * strong_votes + weak_votes < (
        2 if serial else 0
    ):
        return _HeaderVerdict(False, False)
    looks_like_data = math.prod(_probability_of_new_value(column) for _, column in pairs) >= 0.01
    is_unlike_data = (
        _HeaderEvidence.CHARACTER_WORD in evidence
        or any(map(is_typical_heading, cells))
        or not looks_like_data
    )
    return _HeaderVerdict(
        True, strong_votes > 0 or (is_unlike_data and not evidence[_HeaderEvidence.DATA])
    )


def _probability_of_new_value(column: Sequence[str]) -> float:
    """Return the Good-Turing estimate that one more cell would differ from all of these.

    That is the share of the cells whose value occurs once. One is added, so that it is never 0.
    """
    seen_once = list(Counter(column).values()).count(1)
    return (seen_once + 1) / (len(column) + 1)


def _has_blank_corner(cells: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """Return whether the first row is a header with a blank above the names, as in `,legs,flies`.

    The first column must be full and not all numbers. The row's other cells must be filled and
    distinct, and none may be a yes or a no.
    """
    corner, *others = cells
    if corner or not columns or not all(columns[0]) or all(map(is_number, columns[0])):
        return False
    return all(others) and len(set(others)) == len(others) and not any(map(is_flag, others))


def _serial_headings(cells: Sequence[str]) -> list[str]:
    """Return the numbers in a possible header row if they count up as headings do, or else [].

    They must be consecutive years (2023, 2024) or pandas' column numbers (0, 1, 2). Such headings
    look like data, so the caller ignores them when deciding whether the row is a header.
    """
    numbers = [cell for cell in cells if cell.isdecimal() and len(cell) < 5]
    first = int(numbers[0]) if len(numbers) > 1 else -1
    is_run = numbers == [str(first + step) for step in range(len(numbers))]
    return numbers if is_run and (1900 <= first < 2100 or (first == 0 and cells[0] == "0")) else []


def _header_evidence(cell: str, column: Sequence[str]) -> _HeaderEvidence | None:
    """Classify a first-row cell as evidence for a header or for data, given the cells below it.

    Return None if it is evidence for neither.
    """
    texts = [text for text in column if text not in MISSING_MARKERS]
    known = {text for text in set(texts) if text.casefold() not in MISSING_WORDS} - UNCERTAIN_WORDS
    if not texts or cell in MISSING_MARKERS:
        return _HeaderEvidence.MISSING if texts else None
    if known and (all(map(is_number, known)) or all(map(is_flag, known))):
        if fold(cell) in MISSING_WORDS | UNCERTAIN_WORDS | {fold("-")}:
            return None
        if all(map(is_number, known)):  # Numbers come first: above 0 and 1, x is a heading.
            return _HeaderEvidence.DATA if is_number(cell) else _HeaderEvidence.HEADING
        if is_flag(cell):
            return _HeaderEvidence.DATA
        return _HeaderEvidence.HEADING if are_flags(known) else None
    labels = set(map(fold, texts))
    if fold(cell) in labels or is_number(cell):
        return (
            _HeaderEvidence.OWN_WORD
            if labels == {fold(cell)} and len(texts) < len(column)
            else _HeaderEvidence.DATA
        )
    if is_character_word(cell):
        return _HeaderEvidence.CHARACTER_WORD
    return _HeaderEvidence.NEW_WORD if 2 * len(labels) <= len(texts) else None


def grid_from_rows(rows: Sequence[SheetRow], source: TableSource) -> Grid:
    """Convert a sheet's rows to named columns of text, without titles, units, totals and notes.

    Repeats of the header are skipped too. A short row is padded with blanks and a warning is given,
    but a row with too many cells is an error.
    """
    if not rows:
        raise source.error("it is empty.")
    check_size(0, max(map(_used_width, rows[:SAMPLE_ROWS])), rows[0].line, source)
    header, body = header_and_body(rows, source)
    body = _without_extra_rows(header, body, source)
    if isinstance(body, LazyRows):
        check_size(len(body), _used_width(header), header.line, source)
        decimal_mark = "," if source.layout.decimal_comma else "."
        if columns := body.parse_with_numpy(len(header.cells), decimal_mark):
            return Grid(_by_heading(header, columns, source), body.lines)
    body = list(body)
    if again := [row.line for row in body if row.cells == header.cells]:
        source.layout.skipped += again
        source.warn(
            RoutineNotice(f"The header is repeated on {lines_text(again)}. Remove the repeats.")
        )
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
        advice = "Add the missing ones."
        source.warn(FlawNotice(f"{flaw} cells, so the last columns were left blank. {advice}"))
    columns = [column[1:] for column in columns_of([header, *body], width)]
    # A row with one cell, in a table that is otherwise full, may be a subheading such as Birds.
    lone = [row for row in body if len(row.cells) - row.cells.count(BLANK) == 1]
    is_full = bool(lone) and sum(column.count(BLANK) == len(lone) for column in columns) > 1
    if is_full and not short and (lone[0].cells[0] or not is_figure(lone[0].filled[0])):
        guess = f"Line {lone[0].line} holds only {lone[0]}, and was read as data."
        source.warn(RowGuess(f"{guess} If it is a subheading, delete it and any others."))
    return Grid(_by_heading(header, columns, source), [row.line for row in body])


def _used_width(row: SheetRow) -> int:
    """Return the row's width without trailing blanks, of which a spreadsheet may save thousands."""
    return next((width for width in range(len(row.cells), 0, -1) if row.cells[width - 1]), 0)


def _by_heading(
    header: SheetRow, columns: Sequence[Sequence[str]], source: TableSource
) -> dict[str, Sequence[str]]:
    """Map each heading to its column's cells, and raise an error if a heading is repeated.

    A column with no heading is dropped if it is empty, and is otherwise named after its position.
    """
    by_heading: dict[str, Sequence[str]] = {}
    places: dict[str, int] = {}
    for place, (heading, cells) in enumerate(zip(header.cells, columns, strict=False)):
        heading = heading.strip()  # This turns a YAML or JSON null into a blank.
        if heading in (BLANK, default_heading(place)) and not any(cells):
            continue
        if not heading and by_heading:
            flaw = f"Column {place + 1} has no heading, so it is called {default_heading(place)!r}."
            source.warn(FlawNotice(f"{flaw} Give it one, or use --ignore {place + 1}."))
        heading = heading or default_heading(place)
        if (earlier := places.setdefault(fold(heading), place)) != place:
            problem = (
                f"the heading {quote_text(heading)} is repeated, in columns {earlier + 1} and "
            )
            advice = "Rename one of them; if this row is data, use --no-header."
            raise source.error(f"{problem}{place + 1}. {advice}", header.line)
        by_heading[heading] = cells
    return by_heading


def _without_extra_rows(
    header: SheetRow, rows: Sequence[SheetRow], source: TableSource
) -> Sequence[SheetRow]:
    """Drop a row of units from the top of the data and any notes or totals from its end, with
    warnings.
    """

    def skip(row: SheetRow, reason: str) -> None:
        source.layout.skipped.append(row.line)
        skipped = f"Line {row.line} was skipped as {reason}: {row}."
        source.warn(RowGuess(f"{skipped} If it is data, move it to the middle of the table."))

    if len(rows) > 1 and rows[0].cells != header.cells and _is_units(rows[0], rows[1:SAMPLE_ROWS]):
        skip(rows[0], "a row of units")
        rows = rows[1:]
    for _ in range(min(MAX_EXTRA_ROWS, len(rows) - 2)):
        if len(header.cells) > 1 and _is_note(rows[-1], rows[-2]):
            skip(rows[-1], "a note")
        elif _is_totals(rows, header, source):
            skip(rows[-1], "a row of totals")
        else:
            break
        rows = rows[:-1]
    return rows


def _is_units(row: SheetRow, below: Sequence[SheetRow]) -> bool:
    """Return whether the row gives the units of the number columns below it, as `,cm,kg` does.

    Its first cell must be blank, and each filled cell must be a word above a column of numbers.
    """
    return not row.cells[0] and all(
        cell not in MISSING_MARKERS
        and not is_number(cell)
        and {True} == {is_number(text) for text in set(column) - MISSING_MARKERS}
        for cell, column in zip(row.cells, columns_of(below, len(row.cells)), strict=False)
        if cell
    )


def _is_note(row: SheetRow, above: SheetRow) -> bool:
    """Return whether the row is a footnote, such as "Source: the keeper", and not a character.

    A note is a single cell that contains ": " or has too many words for a name. That means more
    than five, or more than two after a blank line.
    """
    text, *others = row.filled
    longest_name = 2 if row.line > above.line + 1 else 5  # In words. Notes often stand apart.
    return not others and (": " in text or len(text.split()) > longest_name)


def _is_totals(rows: Sequence[SheetRow], header: SheetRow, source: TableSource) -> bool:
    """Return whether the last row holds the sums, counts or means of the rows above it.

    Its first cell must be blank or a word such as "Total", and the arithmetic must agree. A row
    that is labelled as a total but does not add up is kept, with a warning.
    """
    row, word = rows[-1], _total_word(rows[-1])
    places = [place for place, cell in enumerate(row.cells) if cell]
    if word:
        del places[0]
    has_figures = bool(places) and all(is_number(row.cells[place]) for place in places)
    if not has_figures or (row.cells[0] and not word):
        return False
    above = [each for each in rows[:-1] if each.cells != header.cells]
    matches = 0
    while above:
        columns = columns_of([*above, row])
        figures = [_matching_statistics(columns[place]) for place in places]
        matches = sum((word or "sum") in each for each in figures)
        # A row of sums may give a count or a mean where a sum would make no sense.
        is_mixed = word == "sum" and 2 * matches >= len(places) and all(figures)
        if (matches == len(places) or is_mixed) and (word or all(columns[0][:-1])):
            return True
        if not _total_word(above.pop()):  # An Average row may follow a Total row.
            break
    if word and (matches or word != "count"):
        kept = f"Line {row.line}, {quote_text(row.filled[0])}, does not total the rows above it"
        source.warn(RowGuess(f"{kept}, so it was read as data. If it is not, delete it."))
    return False


def _total_word(row: SheetRow) -> str | None:
    """Return "sum", "count" or "mean" if the row starts with a word such as "Total", or else
    None.
    """
    return _TOTALS.get(row.filled[0].casefold().rstrip(":"))


def _matching_statistics(column: Sequence[str]) -> set[str]:
    """Return the kinds of total that a column's last cell could be, given the cells above it.

    The kinds are "sum", "count" and "mean", so the cells 2, 4 and 6 give {"sum"}. The comparison
    allows for rounding to the digits that the last cell shows. A yes counts as 1.
    """
    *texts, total = (text for text in column if text not in MISSING_MARKERS)
    known, flags = {*texts, total}, read_flags(set(texts)) or {}
    numbers = read_numbers(known, ".") or read_numbers(known, ",")
    numbers = numbers or {text: parse_number(text) or flags.get(text, 0) for text in known}
    added, given = sum(numbers[text] for text in texts), numbers[total]
    figures = [("sum", added or len(texts)), ("sum", added), ("count", len(texts))]
    figures += [("count", added if flags else len(texts)), ("mean", added / (len(texts) or 1))]
    tolerance = 0.501 * 10 ** -len(str(given).partition(".")[2]) + 1e-9 * abs(given)
    return {name for name, figure in figures if abs(figure - given) <= tolerance}
