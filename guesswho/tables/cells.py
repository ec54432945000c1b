"""Parses yes/no values and numbers as people write them in cells.

Yes may be written as yes, oui, x or ✓. A number may be 1.5, 1,5, 1 200, 3e8, 170 cm or 12%.
"""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import TypeAlias

from guesswho.tables.table import MISSING_MARKERS, RawCell
from guesswho.tables.words import to_half_width

Number: TypeAlias = int | float

YES = "yes"
# These mark a missing value in a number or yes/no column. In a column of words they are ordinary
# words, because NA may be a continent.
MISSING_WORDS = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "unknown", "inf", "-inf", "infinity", "-infinity"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
)
# In a board's yes/no column, these words mean that the value is unknown.
UNCERTAIN_WORDS = {"maybe", "sometimes", "unknown"}
UNCERTAIN_WORDS |= {"probably", "probably yes", "probably no", "probably not"}
# These mean no in a yes/no column, and a missing value in a number column.
NO_AMOUNT = {"none", "-", "–", "—"}

_YES = {YES, "true", "si", "sí", "sì", "sim", "oui", "ja", "vrai", "wahr", "verdadero"}
_NO = {"no", "false", "não", "non", "nein", "nee", "nej", "faux", "falsch", "falso", *NO_AMOUNT}
_WORDS = dict.fromkeys([*_YES, "1", "1.0"], True) | dict.fromkeys([*_NO, "0", "0.0"], False)
# Pairs of (symbols for yes, symbols for no). A symbol's meaning depends on its partner: x is yes
# beside a blank, but no beside a tick. A column may use only one pair, so X and Y are categories.
_SYMBOL_PAIRS = [("y", "n"), ("t", "f"), ("j", "n"), ("x×✗✘", "n"), ("✓✔✅☑√○●", "x×✗✘❌✖☐")]
_MEANINGS = [
    _WORDS | dict.fromkeys(yes, True) | dict.fromkeys(no, False) for yes, no in _SYMBOL_PAIRS
]
_UNITS = "%|[ckm]?m|[km]?g|lbs?|ft|in|years?|yrs?|°[CF]?|[$€£]"
_MAX_NUMBER_LENGTH = 40  # Longer text is a code of some kind, and not an amount.


def read_flags(texts: Collection[str]) -> dict[str, bool] | None:
    """Map each text to True or False, or return None unless all of them are ways to write yes or
    no.
    """
    for meanings in _MEANINGS:
        if all(_flag_key(text) in meanings for text in texts):
            return {text: meanings[_flag_key(text)] for text in texts}
    return None


def is_flag(text: str) -> bool:
    """Return whether the text is a way to write yes or no, such as "true", "oui", "n" or "✓"."""
    return read_flags([text]) is not None


def are_flags(texts: Collection[str]) -> bool:
    """Return whether these texts, the distinct cells of a column, make it a yes/no column.

    A column of only "F" or "none" does not count: with no yes beside them, F means female and none
    is a category.
    """
    return bool(read_flags(texts)) and not {text.casefold() for text in texts} <= {"f", *NO_AMOUNT}


def read_numbers(texts: Collection[str], mark: str) -> dict[str, Number] | None:
    """Map each text to its numeric value, or return None unless all are numbers in the same unit.

    `mark` is the decimal separator, either "." or ",".
    """
    if not all(any(map(str.isdigit, text)) for text in islice(texts, 1)):
        return None  # This saves compiling the pattern for a board that has only words.
    numbers: dict[str, Number] = {}
    units = set()
    for text in texts:
        if _is_plain_number(text, mark):
            number = float(text)
            numbers[text] = int(number) if number.is_integer() else number
            continue
        found = (
            _number_pattern(mark).fullmatch(to_half_width(text))
            if len(text) <= _MAX_NUMBER_LENGTH
            else None
        )
        if found is None:
            return None
        numbers[text] = _matched_number(found, mark)
        units.add(found["currency"] or found["unit"])
    in_one_unit = len(units - {None}) <= 1
    return numbers if in_one_unit and all(map(math.isfinite, numbers.values())) else None


def parse_number(text: str) -> Number | None:
    """Parse the text as a number, trying a decimal point and then a comma. Return None if both
    fail.
    """
    return (read_numbers([text], ".") or read_numbers([text], ",") or {}).get(text)


def is_number(text: str) -> bool:
    return _is_plain_number(text, ".") or parse_number(text) is not None


def is_figure(text: str) -> bool:
    """Return whether a cell is a number, or stands in for one, as a formula's #DIV/0! does."""
    return is_number(text) or text.casefold() in MISSING_WORDS


def are_row_numbers(entries: Sequence[RawCell]) -> bool:
    """Return whether the cells are consecutive row numbers from 0 or 1, even if written "001" or
    "#1".
    """
    return any(
        all(
            str(entry).removesuffix(".").lstrip("#0") == str(row).lstrip("0")
            and entry not in MISSING_MARKERS
            for row, entry in enumerate(entries, first)
        )
        for first in (0, 1)
    )


def uses_decimal_comma(texts: Iterable[str]) -> bool | None:
    """Return whether the numbers among these texts use a comma as their decimal mark.

    The first number that can be read in only one way, such as 1,5, decides. If there is none,
    return None.
    """
    for text in texts:
        if "," in text or "." in text:
            by_point, by_comma = read_numbers([text], "."), read_numbers([text], ",")
            if bool(by_point) != bool(by_comma):
                return bool(by_comma)
    return None


def _is_plain_number(text: str, mark: str) -> bool:
    """Return whether the text is a short decimal with no unit or grouping, such as -12.5.

    Most numbers are, and `float` parses them far faster than the regular expression does.
    """
    digits = text.removeprefix("-").replace(".", "", mark == ".")
    return len(text) < 16 and digits.isdecimal() and text[-1] != "."


def _flag_key(text: str) -> str:
    """Normalise a cell's case and width, for looking it up among the words for yes and no."""
    return (
        to_half_width(text).casefold().removesuffix("\ufe0f")
    )  # U+FE0F asks for a coloured emoji.


@cache
def _number_pattern(mark: str) -> re.Pattern[str]:
    """Return a regular expression for a number whose decimal separator is `mark`, "." or ",".

    It allows a sign, a currency, thousands separators, an exponent and a unit.
    """
    thousands = "," if mark == "." else "."
    return re.compile(
        rf"""(?P<sign>[-+−–])? (?P<currency>[$€£])? [ ]? (?=[{mark}]?\d)
        (?: (?P<grouped>[1-9]\d{{0,2}} (?:[{thousands}\ '’]\d{{3}})+) | (?P<whole>\d*) )
        (?P<fraction> (?:[{mark}]\d+)? (?:[eE][-+]?\d+)? ) [ ]? (?P<unit>{_UNITS})?""",
        re.VERBOSE,
    )


def _matched_number(found: re.Match[str], mark: str) -> Number:
    """Return the number that a regular expression matched, as an int if it is exactly whole."""
    digits = re.sub(r"\D", "", found["grouped"]) if found["grouped"] else found["whole"]
    sign = 1 if found["sign"] in (None, "+") else -1
    if not found["fraction"]:
        return sign * int(digits)
    number = sign * float(digits + found["fraction"].replace(mark, "."))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
