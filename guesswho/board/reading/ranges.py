"""Reads ranges of numbers and of dates, whether in one cell (`3-6`) or in a pair of columns.

A hyphen also joins the halves of a phone number, a score or a code. `are_codes` tells those apart
from ranges.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from guesswho.board.board import NAME, Day, Range, Trait
from guesswho.board.sets import set_of
from guesswho.tables.cells import is_number
from guesswho.tables.kinds import parse_numbers
from guesswho.tables.layout import FlawNotice, KindGuess
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import Kind
from guesswho.tables.words import to_half_width, words_in
from guesswho.text import fold, listed

# These patterns are compiled on first use, because most boards need none of them.
_BETWEEN = r"(?i) to | ?(?:[-–—−~〜]|\.\.\.?|…) ?"
_ISO_DATE = r"(\d{4}-\d\d-\d\d)(?:[ T]\d\d:\d\d[\d:.]*(?:Z|[-+][\d:]+)?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_ANY_DATE = (
    r"(?i)(?:\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?[-.]\d\d?[-.]\d{4}|\d{4}[-/.]\d\d?[-/.]\d\d?"
    rf"|\d\d?(?:st|nd|rd|th)?[ -]{_MONTH},?[ -]\d\d(?:\d\d)?"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
    r"(?:[ T]\d\d?:\d\d.*)?"
)
_CODE_WORDS = frozenset(
    {"phone", "telephone", "tel", "mobile", "fax", "code", "id", "zip", "postcode", "isbn", "sku"}
    | {"ref", "reference", "serial", "model", "version"}
)
_SCORE_WORDS = frozenset({"score", "scores", "scoreline", "result", "results", "record", "odds"})
_END_WORD = (
    r"(?<![A-Za-z])(?i:(min|max)(?:imum)?)(?![a-z])\.?|(?<=[a-z])(Min|Max)(?:imum)?(?![a-z])"
)


@lru_cache(maxsize=10_000)  # A column is read once for its ranges, and again to check for codes.
def ends_of(text: str) -> tuple[str, ...]:
    """Return the two ends of a range such as "3 to 6", a lone number by itself, or else nothing."""
    low, _, high = text.partition("-")
    if low.isdecimal() and high.isdecimal():  # Most ranges are like this, and the rest is slow.
        return low, high
    if not any(map(str.isdigit, text)):
        return ()
    if is_number(text):
        return (text,)
    text = to_half_width(text)
    splits = ((text[: at.start()], text[at.end() :]) for at in re.finditer(_BETWEEN, text))
    return next((ends for ends in splits if all(ends) and all(map(is_number, ends))), ())


def read_ranges(texts: Sequence[str], heading: str, source: TableSource) -> dict[str, Range] | None:
    """Map each text to its range, or return None unless all are numbers or ranges in one unit.

    A number is a range whose ends are equal. The ends stay in the order in which they were written.
    """
    ends, unit = {}, _common_unit(texts)
    for text in texts:
        ends[text] = ends_of(text.removesuffix(unit))
        if not ends[text]:
            return None
    every = list(dict.fromkeys(end for each in ends.values() for end in each))
    numbers: Any = parse_numbers(every, heading, source)
    if not numbers:
        return None
    return {text: Range(numbers[each[0]], numbers[each[-1]]) for text, each in ends.items()}


def _common_unit(texts: Sequence[str]) -> str:
    """Return the unit that ends every text, such as " µm" for "1-2 µm" and "3 µm", or else "".

    At least one text must be a range. Any word is then accepted as a unit, whereas a column of
    single numbers may use only the commonest units.
    """
    found = re.search(r"(?<=\d) ?[^\W\d]{2,}$", texts[0]) if texts else None
    if not found or not all(text.endswith(found[0]) for text in texts):
        return ""
    has_range = any(len(ends_of(text.removesuffix(found[0]))) == 2 for text in texts)
    return found[0] if has_range else ""


def read_dates(texts: Iterable[str]) -> dict[str, Range] | None:
    """Map each ISO date, or pair of them, to a range of days. Return None if a text is neither."""
    days = {}
    for text in texts:
        found = text[:4].isdigit() and re.fullmatch(
            f"{_ISO_DATE}(?: ?(?:to|[-–—/]) ?{_ISO_DATE})?", text
        )
        if not found:
            return None
        try:
            first, last = (date.fromisoformat(end or found[1]) for end in found.groups())
        except ValueError:  # There is no such day.
            return None
        if first > last:
            return None
        days[text] = Range(Day(first.toordinal()), Day(last.toordinal()))
    return days


def are_codes(heading: str, cells: Mapping[str, Range], source: TableSource) -> bool:
    """Return whether a column's cells, such as `555-1234` or `2-1`, should not be read as ranges.

    They may be phone numbers, scores or codes. The clues are a heading such as "phone", a leading
    zero, the larger number coming first, a draw such as 2-2, and long numbers of one fixed length.
    If the cells could still be ranges, the result is True with a warning.
    """
    pairs = {text: ends for text in cells if len(ends := ends_of(text)) == 2}
    backwards = [text for text, (low, high) in cells.items() if low > high]
    bare = list(map(pairs.__getitem__, filter(re.compile(r"\d+ ?[-–] ?\d+").fullmatch, pairs)))
    is_bare = bool(bare) and len(bare) == len(pairs)  # No cell has a unit, a fraction or "to".
    words = words_in(heading)
    has_leading_zero = any(end[0] == "0" and len(end) > 1 for ends in bare for end in ends)
    if is_bare and (has_leading_zero or _CODE_WORDS.intersection(words[-1:] + words[:1])):
        return True
    is_score = is_bare and not _SCORE_WORDS.isdisjoint(words)
    are_all_pairs = is_bare and len(pairs) == len(cells)
    if backwards and (is_score or (are_all_pairs and 3 * len(backwards) > len(pairs))):
        return True
    name = quote_text(heading)
    if backwards:
        guess = f"{name} was read as words, because {quote_text(backwards[0])} runs backwards."
        advice = f"If it is a range, put the lower number first; if not, use --keep-column {name}."
    elif is_score or (are_all_pairs and _look_like_codes(bare)):
        example = quote_text(next(iter(pairs)))
        guess = f"{name} was read as words, because {example} may be a score or a code."
        advice = f"If the cells are ranges, use --one-of {name}; if not, --keep-column {name}."
    else:
        return False
    source.warn(KindGuess(f"{guess} {advice}"))
    return True


def _look_like_codes(pairs: Sequence[tuple[str, ...]]) -> bool:
    """Return whether cells such as "2-2", each split at its hyphen, look like scores or codes.

    Scores are single digits, with at least one draw. Codes, such as 555-1234, all have the same
    pattern of digits and end in four or more, but are not years or round numbers.
    """
    shapes = {(len(low), len(high)) for low, high in pairs}
    if shapes == {(1, 1)}:
        return any(low == high for low, high in pairs)
    are_years = shapes == {(4, 4)} and all(int(high) < 2200 for _, high in pairs)
    are_round = all(high.endswith("0") for _, high in pairs)
    return len(shapes) == 1 and min(shapes)[1] > 3 and not are_years and not are_round


def warn_of_near_misses(heading: str, texts: Sequence[str], source: TableSource) -> None:
    """Warn that a column was read as text, if most of its cells look like dates or ranges.

    The warning says what prevented that, such as a date that is not in the form year-month-day.
    Ranges may be mixed with single numbers.
    """
    texts, name = texts[:200], quote_text(heading)
    if not (figures := [text for text in texts if any(map(str.isdigit, text))]):
        return
    dates = [text for text in figures if re.fullmatch(_ANY_DATE, text)]
    numbers = [text for text in figures if ends_of(text)]
    if 2 * len(dates) > len(texts):
        if not (odd := next((text for text in texts if not read_dates([text])), None)):
            return
        problem = f"{quote_text(odd)} is not a date in the form year-month-day"
        advice = "To compare dates, write them as in 2020-04-03"
    elif 2 * len(numbers) > len(texts) and not all(map(is_number, numbers)):
        odd = next((text for text in texts if text not in numbers), None)
        problem = "its units or decimal marks differ"
        advice = "Write its numbers all in one way"
        if odd:
            problem = f"{quote_text(odd)} is neither a number nor a range"
            advice = "Give a range both of its ends, as in 3 to 6"
        if odd in dates:
            advice = "A spreadsheet may have turned a range into that date. Write it as in 3 to 6"
    else:
        return
    guess = f"{name} was read as words, because {problem}."
    source.warn(KindGuess(f"{guess} {advice}. To keep the words, use --keep-column {name}."))


def min_max_headings(headings: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Yield (name, lower heading, upper heading) for pairs such as `length_min` and `length_max`.

    The name is what the headings share. It ends in "range" if a column has that name already.
    """
    headings = list(headings)
    ends: dict[str, dict[str, str]] = {}
    for heading in headings:
        if ("min" in heading.lower() or "max" in heading.lower()) and (
            found := re.search(_END_WORD, heading)
        ):
            before, after = heading[: found.start()], heading[found.end() :]
            if before.endswith(("(", "[")) and after.startswith((")", "]")):
                before, after = before[:-1], after[1:]
            name = (before.rstrip(" _-.,") + after).strip(" _-.,")
            pair = ends.setdefault(fold(name), {"name": name})
            pair[(found[1] or found[2]).lower()] = heading
    for key, pair in ends.items():
        if key and len(pair) == 3:
            taken = {NAME, *map(fold, headings)}
            names = (pair["name"], f"{pair['name']} range")
            if name := next((each for each in names if fold(each) not in taken), ""):
                yield name, pair["min"], pair["max"]


def range_between(
    name: str, lower: Trait, upper: Trait, names: Sequence[str], source: TableSource
) -> Trait | None:
    """Combine a trait of minimums and a trait of maximums into one trait whose cells are ranges.

    Return None unless both hold numbers or both hold dates, with no minimum above its maximum. If a
    character lacks one end, the lowest or highest value in the two traits is used, with a warning.
    """
    # A column of only 0 and 1 was read as yes and no, but beside numbers it holds numbers.
    kinds = {lower.kind, upper.kind} - {Kind.FLAG}
    are_numbers = kinds == {Kind.NUMBER} and not lower.possible and not upper.possible
    ends = ([int(v) if isinstance(v, bool) else v for v in each.values] for each in (lower, upper))
    pairs: list[Any] = list(zip(*ends, strict=True))
    known = [end for pair in pairs for end in pair if end is not None]
    if not are_numbers or lower.is_date != upper.is_date or not known:
        return None
    both = f"{quote_text(lower.name)} and {quote_text(upper.name)}"
    least, greatest = min(known), max(known)
    cells = {
        who: Range(least if low is None else low, greatest if high is None else high)
        for who, (low, high) in enumerate(pairs)
        if (low, high) != (None, None)
    }
    if backwards := [names[who] for who, (low, high) in cells.items() if low > high]:
        guess = f"{both} were not read as a range, because the minimum is above the maximum for"
        advice = f"Correct that, or use --keep-column {quote_text(lower.name)}."
        source.warn(KindGuess(f"{guess} {listed(backwards, most=4)}. {advice}"))
        return None
    if halves := [names[who] for who in cells if None in pairs[who]]:
        flaw = f"One of {both} is missing for {listed(halves, most=4)}, so the range was extended"
        source.warn(FlawNotice(f"{flaw} as far as any on the board. Fill in both ends."))
    single = {who: low for who, (low, high) in cells.items() if low == high}
    return Trait(
        name,
        Kind.NUMBER,
        tuple(map(single.get, range(len(pairs)))),
        cost=max(lower.cost, upper.cost),
        unknown=(lower.unknown | upper.unknown) & ~set_of(cells),
        possible={who: (cell,) for who, cell in cells.items() if who not in single},
        is_date=lower.is_date,
        sources=(lower.name, upper.name),
    )
