"""MERGED: rewrite as one docstring.

A large sheet of numbers, read by numpy with no Python object for each cell.

Finding the layout takes only the first and last rows, so a row is cut into cells only on demand.

CSV and TSV text -> rows of cells, and back.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import accumulate, compress, count, islice
from typing import Any

from guesswho.tables.cells import STAND_INS, uses_decimal_comma
from guesswho.tables.grid import SAMPLE, Row, columns_of
from guesswho.tables.limits import LONGEST_LINE, MOST_CELLS, MOST_EXTRA_ROWS, MOST_ROWS
from guesswho.tables.source import Source, tidied
from guesswho.tables.table import GAPS

_FEWEST_NUMBERS = 200_000  # with fewer, importing numpy takes longer than it saves


@dataclass
class LazyRows(Sequence[Row]):
    lines: list[int]
    texts: list[str]
    separator: str
    row: Callable[[int, str], Row]
    cell: Callable[[str], str]
    columns_cut: set[int] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return replace(self, lines=self.lines[index], texts=self.texts[index])
        return self.row(self.lines[index], self.texts[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, self.lines, self.texts)

    def in_bulk(self, width: int, mark: str) -> list[Sequence[str]] | None:
        """The columns, if many cells are plain numbers and every row has this width."""
        sample = columns_of(self[:SAMPLE]) if len(self) * width >= _FEWEST_NUMBERS else []
        kinds = [float if _are_plain_numbers(column, mark) else object for column in sample]
        if len(kinds) != width or len(self) * kinds.count(float) < _FEWEST_NUMBERS:
            return None
        import numpy as np

        fields = np.dtype([("", kind) for kind in kinds])
        words: Any = {place: self.cell for place, kind in enumerate(kinds) if kind is object}
        lenient = dict.fromkeys(range(width), partial(_number_or_gap, mark)) | words
        # numpy's own reading is much the quicker, but knows no gaps and no decimal comma.
        for converters in [words, lenient][mark == "," :]:
            with suppress(ValueError):
                dialect: Any = {"delimiter": self.separator, "quotechar": '"', "comments": None}
                table = np.loadtxt(self.texts, fields, converters=converters, **dialect)
                return [self._column(n, sample[n], table[f"f{n}"].copy()) for n in range(width)]
        return None

    def _column(self, place: int, head: Sequence[str], found: Any) -> Sequence[str]:
        column = Numbers(self, place, head, found)
        if found.dtype != object:
            return list(column) if (abs(found) >= 2**53).any() else column  # or digits are lost
        texts: list[str] = found.tolist()
        return list(column) if '"' in "".join(texts) else texts  # numpy's quoting is not quite ours


@dataclass
class Numbers(Sequence[str]):
    """A column whose text is looked up only if somebody asks for it."""

    rows: LazyRows
    place: int
    head: Sequence[str]  # the first cells, which every guess looks at
    numbers: Any

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            is_in_head = not index.start and 0 < (index.stop or 0) <= len(self.head)
            return list(self.head if is_in_head else self)[index]
        return self.rows[index].cells[self.place]

    def __iter__(self) -> Iterator[str]:
        """One column, such as a target, is cut out alone. For more, whole rows are quicker."""
        yield from self.head
        rest, place = self.rows[SAMPLE:], self.place
        self.rows.columns_cut.add(place)
        if len(rest.columns_cut) > 2 or any('"' in text for text in rest.texts):
            yield from (row.cells[place] for row in rest)
        else:
            yield from (rest.cell(text.split(rest.separator)[place]) for text in rest.texts)


def _are_plain_numbers(cells: Sequence[str], mark: str) -> bool:
    texts = {cell for cell in cells if cell not in GAPS and cell.casefold() not in STAND_INS}
    is_plain = re.compile(rf"-?[0-9]+([{mark}][0-9]+)?([eE][-+]?[0-9]+)?").fullmatch
    return all(map(is_plain, texts)) and not texts <= {"0", "1", "0.0", "1.0"}


def _number_or_gap(mark: str, text: str) -> float:
    if "_" in text or (mark == "," and "." in text):  # `float` would read 1_000 and 1.000
        raise ValueError
    try:
        return float(text.replace(mark, "."))
    except ValueError:
        if text.strip() in GAPS or text.strip().casefold() in STAND_INS:
            return float("nan")
        raise


# Of two that fit equally well, the first is less likely to be mere text.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas"}
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*(?=\n)', re.IGNORECASE)  # Excel's convention
_QUOTED = r'"(?:[^"]++|"")*+"'
_FORMULA = re.compile("'*[-=+@]")  # a spreadsheet runs a cell that starts with such a sign


def read_rows(text: str, source: Source) -> Sequence[Row]:
    """The rows that hold anything."""
    declared = _SEP_LINE.match(text)
    separator = declared[1] if declared else _likeliest_separator(text)
    source.layout.format = f"text with {_SEPARATORS.get(separator, separator)}"
    lines, texts = _records(text[declared.end() :] if declared else text, separator, source)

    @cache
    def cell(field: str) -> str:
        """Less the apostrophe that `write_rows`, like many an export, puts on."""
        text = tidied(field)
        return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text

    @cache
    def row(line: int, record: str) -> Row:
        try:
            reader = csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True)
            return Row(line, list(map(cell, next(reader))))
        except csv.Error as error:
            problem = 'a quote (") is not closed where its cell ends. Close it; inside, write "".'
            if "field limit" in str(error):
                problem = f"a cell is longer than {csv.field_size_limit():,} letters, the limit."
            raise source.error(problem, line) from None

    rows = LazyRows(lines, texts, separator, row, cell)
    # Spreadsheets separate by semicolons where the comma is taken for decimals.
    cells = (text for each in rows[:1000] for text in each.cells)
    source.layout.decimal_comma = uses_decimal_comma(cells, if_unclear=separator == ";")
    return rows


def write_rows(rows: Iterable[Iterable[str | float]]) -> str:
    """CSV in which text stays text: an apostrophe stops a spreadsheet from running =1+1."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def _likeliest_separator(text: str) -> str:
    """The one that cuts the most rows, most evenly."""
    sample = list(islice(filter(str.strip, io.StringIO(text[:LONGEST_LINE])), 100))

    def fit(separator: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
            widths.update(len(row) for row in rows if len(row) > 1)
        return widths.total(), max(widths.values(), default=0)

    return max(_SEPARATORS, key=fit)


def _records(text: str, separator: str, source: Source) -> tuple[list[int], list[str]]:
    """Each row's line and its text, which may run over several lines inside quotes."""
    mark, most_rows = re.escape(separator), MOST_ROWS + MOST_EXTRA_ROWS
    if text.count("\n") > MOST_CELLS:
        raise source.too_many("rows", MOST_ROWS)
    if '"' in text:
        start = rf"(?<![^{mark}\n]) *+"
        record = rf'((?:[^"\n ]++|{start}{_QUOTED}|[" ])*+)\n'
        texts = re.findall(record, _requoted(text, start, separator) + "\n")
        every: Sequence[int] = [*accumulate((t.count("\n") + 1 for t in texts), initial=1)]
    else:
        texts, every = text.split("\n"), range(1, len(text) + 2)
    if len(longest := max(texts, key=len)) > LONGEST_LINE:
        raise source.too_many("letters on one line", LONGEST_LINE, every[texts.index(longest)])
    is_filled = re.compile(rf'[^\s{mark}"\u200b\ufeff]').search
    places = list(islice(compress(count(), map(is_filled, texts)), most_rows + 1))
    lines, texts = [every[place] for place in places], [texts[place] for place in places]
    if len(lines) > most_rows:
        raise source.too_many("rows", MOST_ROWS, lines[most_rows])
    if text.count(separator) > MOST_CELLS and "".join(texts).count(separator) > MOST_CELLS:
        raise source.too_many("cells", MOST_CELLS)
    return lines, texts


def _requoted(text: str, start: str, separator: str) -> str:
    """Mend cells that go on after their closing quote: by spaces, or as `"Big" Al` does."""

    def mended(found: re.Match[str]) -> str:
        sound, quoted, rest = found.groups("")
        if not quoted or (rest.strip() and (separator in quoted or "\n" in quoted)):
            return found[0]  # the quote may never have been closed
        as_written = '"{}"'.format((quoted + rest).replace('"', '""'))
        return sound + (as_written if rest.strip() else quoted)

    inside = rf"[^{re.escape(separator)}\n]"
    sound = rf'(?:[^" ]++|{start}{_QUOTED}(?!{inside})|(?!{start}")[" ])*+'
    return re.sub(rf"({sound})(?:{start}({_QUOTED})({inside}*)|(?s:.*))", mended, text)
