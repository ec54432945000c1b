"""Rows of cells -> a grid, less the rows that are not data: units, totals, notes, headers."""

from collections.abc import Sequence

from guesswho.tables.cells import is_number, number_in, read_flags, read_numbers
from guesswho.tables.detect.header import header_and_body
from guesswho.tables.formats.bulk import LazyRows
from guesswho.tables.grid import SAMPLE, Grid, Row, check_size, columns_of, unnamed
from guesswho.tables.layout import lines_text
from guesswho.tables.limits import MOST_EXTRA_ROWS
from guesswho.tables.notices import Flaw, Routine, RowGuess
from guesswho.tables.source import Source, shown
from guesswho.tables.table import BLANK, GAPS
from guesswho.text import counted, fold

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
