"""Parses CSV and TSV text into rows of cells, and writes rows as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, compress, count, islice

from guesswho.tables.cells import uses_decimal_comma
from guesswho.tables.formats.bulk import LazyRows
from guesswho.tables.grid import SheetRow
from guesswho.tables.limits import MAX_CELLS, MAX_EXTRA_ROWS, MAX_LINE_LENGTH, MAX_ROWS
from guesswho.tables.source import TableSource, clean_text

# If two separators fit equally well, the earlier wins, since it is rarer in ordinary text.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas"}
# Excel lets a file declare its separator on the first line, as in `sep=;`.
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_QUOTED = r'"(?:[^"]++|"")*+"'
_FORMULA = re.compile("'*[-=+@]")  # A spreadsheet runs a cell that starts so as a formula.


def read_rows(text: str, source: TableSource) -> Sequence[SheetRow]:
    """Parse CSV or TSV text into its non-blank rows, detecting the separator and the decimal
    mark.
    """
    declared = _SEP_LINE.match(text)
    separator = declared[1] if declared else _likeliest_separator(text)
    source.layout.format = f"text with {_SEPARATORS.get(separator, separator)}"
    lines, texts = _split_records(text[declared.end() :] if declared else text, separator, source)

    @cache
    def cell(field: str) -> str:
        """Clean a cell, removing the apostrophe that exports put before text that looks like a
        formula.
        """
        text = clean_text(field)
        return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text

    @cache
    def row(line: int, record: str) -> SheetRow:
        try:
            reader = csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True)
            return SheetRow(line, list(map(cell, next(reader))))
        except csv.Error as error:
            problem = (
                'a quote (") is not closed where its cell ends. Close it, and write "" for a '
                "quote inside a cell."
            )
            if "field limit" in str(error):
                problem = f"a cell is longer than {csv.field_size_limit():,} letters, the limit."
            raise source.error(problem, line) from None

    rows = LazyRows(lines, texts, separator, row, cell)
    is_comma = uses_decimal_comma(text for each in rows[:1000] for text in each.cells)
    # Spreadsheets use semicolons in the countries where the comma is the decimal mark. They use
    # tabs everywhere, so tabs are no clue.
    source.layout.decimal_comma = separator == ";" if is_comma is None else is_comma
    source.layout.is_decimal_mark_unknown = is_comma is None and separator not in ",;"
    return rows


def write_rows(rows: Iterable[Iterable[str | float]]) -> str:
    """Return the rows as CSV, with an apostrophe before any text that a spreadsheet would run
    (=1+1).
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def _likeliest_separator(text: str) -> str:
    """Guess whether the text is separated by tabs, semicolons or commas, from its first 100 lines.

    The separator that splits the most lines wins. A tie goes to the one that gives the most lines
    of equal width.
    """
    sample = list(islice(filter(str.strip, io.StringIO(text[:MAX_LINE_LENGTH])), 100))

    def fit(separator: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
            widths.update(len(row) for row in rows if len(row) > 1)
        return widths.total(), max(widths.values(), default=0)

    return max(_SEPARATORS, key=fit)


def _split_records(text: str, separator: str, source: TableSource) -> tuple[list[int], list[str]]:
    """Split CSV text into non-blank rows, and return their line numbers and their unparsed texts.

    A row may run over several lines if a line break is inside quotes.
    """
    mark, max_rows = re.escape(separator), MAX_ROWS + MAX_EXTRA_ROWS
    if text.count("\n") > MAX_CELLS:
        raise source.too_many("rows", MAX_ROWS)
    if '"' in text:
        start = rf"(?<![^{mark}\n]) *+"
        record = rf'((?:[^"\n ]++|{start}{_QUOTED}|[" ])*+)\n'
        texts = re.findall(record, _repair_quotes(text, start, separator) + "\n")
        every: Sequence[int] = [*accumulate((t.count("\n") + 1 for t in texts), initial=1)]
    else:
        texts, every = text.split("\n"), range(1, len(text) + 2)
    if len(longest := max(texts, key=len)) > MAX_LINE_LENGTH:
        raise source.too_many("letters on one line", MAX_LINE_LENGTH, every[texts.index(longest)])
    is_filled = re.compile(rf'[^\s{mark}"\u200b\ufeff]').search
    places = list(islice(compress(count(), map(is_filled, texts)), max_rows + 1))
    lines, texts = [every[place] for place in places], [texts[place] for place in places]
    if len(lines) > max_rows:
        raise source.too_many("rows", MAX_ROWS, lines[max_rows])
    if text.count(separator) > MAX_CELLS and "".join(texts).count(separator) > MAX_CELLS:
        raise source.too_many("cells", MAX_CELLS)
    return lines, texts


def _repair_quotes(text: str, start: str, separator: str) -> str:
    """Repair CSV cells that continue after their closing quote, so that a strict parser accepts
    them.

    Trailing spaces are dropped, and a cell such as `"Big" Al` is quoted whole. `start` is a regular
    expression for the start of a cell.
    """

    def repair(found: re.Match[str]) -> str:
        well_formed, quoted, rest = found.groups("")
        if not quoted or (rest.strip() and (separator in quoted or "\n" in quoted)):
            return found[0]  # The quote may never have been closed.
        as_written = '"{}"'.format((quoted + rest).replace('"', '""'))
        return well_formed + (as_written if rest.strip() else quoted)

    inside = rf"[^{re.escape(separator)}\n]"
    well_formed = rf'(?:[^" ]++|{start}{_QUOTED}(?!{inside})|(?!{start}")[" ])*+'
    return re.sub(rf"({well_formed})(?:{start}({_QUOTED})({inside}*)|(?s:.*))", repair, text)
