"""Infers the type of a column (list, yes/no, number or category) and parses its cells.

The whole column decides, so F means false among T and F, but is a category among M and F.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import filterfalse, islice
from typing import Any

from guesswho.tables import cells
from guesswho.tables.grid import SAMPLE_ROWS, Grid
from guesswho.tables.layout import KindGuess
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import MISSING_MARKERS, Column, Kind, Value
from guesswho.tables.words import to_half_width
from guesswho.text import fold

_MAX_ODD_CELLS = 50  # With more odd cells than this, a column is taken to be words on purpose.
_NO_LABELS = {"NaN", "#N/A"}  # Programs write these for a missing value in any kind of column.


def typed_column(
    grid: Grid,
    heading: str,
    source: TableSource,
    kind: Kind | None = None,
    allow_uncertain: bool = False,
) -> Column:
    """Parse the column with this heading as the given `kind`, or infer its kind from the cells.

    The kinds are tried in this order: list, yes/no, number, category. If `allow_uncertain` is true,
    a word such as "maybe" counts as a missing value in a yes/no column. Raise an error if a cell
    does not fit a kind that was given.
    """
    entries, kind = grid.columns[heading], kind or grid.kinds.get(heading)
    if hasattr(entries, "numbers") and kind in (None, Kind.NUMBER):
        if source.layout.is_decimal_mark_unknown:  # The first cells are enough for the warning.
            first = map(str, entries[:SAMPLE_ROWS])
            parse_numbers(list(filter(cells.is_number, first)), heading, source)
        return Column(heading, Kind.NUMBER, entries, {})
    counts: Counter[Any] = Counter(entries)
    for marker in MISSING_MARKERS:
        del counts[marker]
    if kind is Kind.LIST or tuple in set(map(type, counts)):
        if kind not in (None, Kind.LIST):
            raise source.error(f"{quote_text(heading)} holds lists, so its kind cannot be {kind}.")
        return Column(heading, Kind.LIST, entries, _parse_lists(counts, kind))
    texts = [text for text in counts if text.casefold() not in cells.MISSING_WORDS]
    # A yes/no column has few distinct cells, and `fold` is slow.
    may_be_uncertain = allow_uncertain and len(texts) < 50
    definite = (
        [text for text in texts if fold(text) not in cells.UNCERTAIN_WORDS]
        if may_be_uncertain
        else texts
    )
    may_be_flags = kind is Kind.FLAG or (kind is None and cells.are_flags(definite))
    if may_be_flags and (flags := cells.read_flags(definite)) is not None:
        return Column(heading, Kind.FLAG, entries, flags)
    amounts = [text for text in texts if text.casefold() not in cells.NO_AMOUNT]
    may_be_numbers = kind is Kind.NUMBER or (kind is None and amounts)
    if may_be_numbers and (numbers := parse_numbers(amounts, heading, source)) is not None:
        return Column(heading, Kind.NUMBER, entries, numbers)
    if kind is None:
        _warn_of_odd_cells({text: counts[text] for text in amounts}, heading, grid, source)
    elif kind is not Kind.CATEGORY:
        fits = cells.is_flag if kind is Kind.FLAG else cells.is_number
        odd = next(filterfalse(fits, definite if kind is Kind.FLAG else amounts), max(counts))
        problem = (
            f"the kind of {quote_text(heading)} is {kind}, which {quote_text(odd)} does not fit."
        )
        raise source.error(problem, grid.lines[entries.index(odd)])
    return Column(heading, Kind.CATEGORY, entries, _usual_spellings(counts, kind))


def parse_numbers(
    texts: Sequence[str], heading: str, source: TableSource
) -> Mapping[str, Value] | None:
    """Map a column's texts to numbers, or return None if they are not all numbers.

    The file's usual decimal mark is tried first. A cell such as 1,250, which could be read either
    way, causes a warning.
    """
    likely, other = ",." if source.layout.decimal_comma else ".,"
    numbers = cells.read_numbers(texts, likely)
    if numbers is None:
        return cells.read_numbers(texts, other)
    # 1.250 is clear in a file that uses decimal points, but 1,250 is ambiguous in any file.
    doubtful = "." if source.layout.is_decimal_mark_unknown else other
    marked = [text for text in texts if "," in text or doubtful in text]
    if marked and cells.read_numbers(texts, other) is not None:
        guess = f"In {quote_text(heading)}, {marked[0]} was read as {numbers[marked[0]]}."
        advice = "If that is wrong, write a decimal point, and nothing between the thousands."
        source.warn(KindGuess(f"{guess} {advice}"))
    return numbers


def _parse_lists(counts: Counter[Any], declared: Kind | None) -> dict[Any, Value]:
    """Map each distinct cell of a list column to its items, without blanks or repeats.

    Each item is given its most common spelling.
    """
    lists = {entry: entry if isinstance(entry, tuple) else (entry,) for entry in counts}
    labels = Counter(
        item for entry in counts.elements() for item in lists[entry] if item not in MISSING_MARKERS
    )
    usual = _usual_spellings(labels, declared)
    return {
        entry: tuple(dict.fromkeys(usual[item] for item in items if item in usual))
        for entry, items in lists.items()
    }


def _usual_spellings(counts: Counter[str], declared: Kind | None) -> dict[str, str]:
    """Map each label to its most common spelling, so that Blond, BLOND and "blond." are one
    label.
    """

    def key(label: str) -> str:
        # A saved board declares its kinds and must read back the same, so less is merged there.
        return fold(label if declared else to_half_width(label).removesuffix("."))

    usual: dict[str, str] = {}
    labels = (label for label, _ in counts.most_common() if declared or label not in _NO_LABELS)
    return {label: usual.setdefault(key(label), label) for label in labels}


def _warn_of_odd_cells(
    counts: Mapping[str, int], heading: str, grid: Grid, source: TableSource
) -> None:
    """Warn if a few odd cells made a number or yes/no column be read as words, and name the first.

    An example is "4ish" among 2, 4, 6 and 8. Also warn of numbers with mixed units, such as 2 m and
    50 cm.
    """
    max_odd = min(_MAX_ODD_CELLS, sum(counts.values()) // 4)
    for fits, kind in (cells.is_number, "numbers"), (lambda t: cells.are_flags([t]), "yes and no"):
        odd_cells = list(islice(filterfalse(fits, counts), max_odd + 1))
        if 0 < sum(counts[text] for text in odd_cells) <= max_odd:
            line = grid.lines[grid.columns[heading].index(odd_cells[0])]
            cell = quote_text(odd_cells[0]) + (f" on line {line}" if line else "")
            meant = next(filter(fits, re.findall(r"-?\w(?:[\w.,]*\w)?", odd_cells[0])), None)
            advice = f"Write it as {meant}" if meant else "Correct it"
            guess = f"{quote_text(heading)} was read as words, not as {kind}, because of {cell}."
            source.warn(KindGuess(f"{guess} {advice}, or write ? for a value that is not known."))
            return
    if counts and all(map(cells.is_number, counts)):
        guess = (
            f"{quote_text(heading)} was read as words, because its units or decimal marks differ."
        )
        source.warn(KindGuess(f"{guess} Write its numbers all in one way."))
