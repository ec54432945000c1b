"""Cells as people write them: yes, oui, x and ✓; 1.5, 1,5, 1 200, 3e8, 170 cm and 12%."""

import math
import re
from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice
from typing import TypeAlias

from guesswho.tables.words import narrow

Number: TypeAlias = int | float

YES = "yes"
# Among numbers or flags these stand for a gap. Among words they are words: NA may be a continent.
STAND_INS = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "unknown", "inf", "-inf", "infinity", "-infinity"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
)
HEDGES = {"maybe", "sometimes", "unknown"}
HEDGES |= {"probably", "probably yes", "probably no", "probably not"}
NO_AMOUNT = {"none", "-", "–", "—"}

_YES = {YES, "true", "si", "sí", "sì", "sim", "oui", "ja", "vrai", "wahr", "verdadero"}
_NO = {"no", "false", "não", "non", "nein", "nee", "nej", "faux", "falsch", "falso", *NO_AMOUNT}
_WORDS = dict.fromkeys([*_YES, "1", "1.0"], True) | dict.fromkeys([*_NO, "0", "0.0"], False)
# A sign means what its partner leaves for it: x is yes beside a blank, but no beside a tick.
# So one column may draw on one pair only, and X among X and Y is a label.
_PAIRS = [("y", "n"), ("t", "f"), ("j", "n"), ("x×✗✘", "n"), ("✓✔✅☑√○●", "x×✗✘❌✖☐")]
_MEANINGS = [_WORDS | dict.fromkeys(yes, True) | dict.fromkeys(no, False) for yes, no in _PAIRS]
_UNITS = "%|[ckm]?m|[km]?g|lbs?|ft|in|years?|yrs?|°[CF]?|[$€£]"
_LONGEST = 40  # more digits than this are a code, not an amount


def read_flags(texts: Collection[str]) -> dict[str, bool] | None:
    """What each text says, if all say yes or no."""
    for meanings in _MEANINGS:
        if all(_flag_key(text) in meanings for text in texts):
            return {text: meanings[_flag_key(text)] for text in texts}
    return None


def is_flag(text: str) -> bool:
    return read_flags([text]) is not None


def are_flags(texts: Collection[str]) -> bool:
    """With no yes to set them against, F is female and none is a label."""
    return bool(read_flags(texts)) and not {text.casefold() for text in texts} <= {"f", *NO_AMOUNT}


def read_numbers(texts: Collection[str], mark: str) -> dict[str, Number] | None:
    """What each text is worth with this decimal mark, if all are numbers in one unit."""
    if not all(any(map(str.isdigit, text)) for text in islice(texts, 1)):
        return None  # a board of words alone never waits for the pattern to be compiled
    numbers: dict[str, Number] = {}
    units = set()
    for text in texts:
        if _is_plain(text, mark):
            number = float(text)
            numbers[text] = int(number) if number.is_integer() else number
            continue
        found = _pattern(mark).fullmatch(narrow(text)) if len(text) <= _LONGEST else None
        if found is None:
            return None
        numbers[text] = _worth(found, mark)
        units.add(found["currency"] or found["unit"])
    in_one_unit = len(units - {None}) <= 1
    return numbers if in_one_unit and all(map(math.isfinite, numbers.values())) else None


def number_in(text: str) -> Number | None:
    return (read_numbers([text], ".") or read_numbers([text], ",") or {}).get(text)


def is_number(text: str) -> bool:
    return _is_plain(text, ".") or number_in(text) is not None


def uses_decimal_comma(texts: Iterable[str], if_unclear: bool) -> bool:
    """Judge by a number that can be read in one way only, such as 1,5."""
    for text in texts:
        if "," in text or "." in text:
            by_point, by_comma = read_numbers([text], "."), read_numbers([text], ",")
            if bool(by_point) != bool(by_comma):
                return bool(by_comma)
    return if_unclear


def _is_plain(text: str, mark: str) -> bool:
    """Such as -12.5. Most numbers are, and `float` reads them far faster than our pattern."""
    digits = text.removeprefix("-").replace(".", "", mark == ".")
    return len(text) < 16 and digits.isdecimal() and text[-1] != "."


def _flag_key(text: str) -> str:
    return narrow(text).casefold().removesuffix("\ufe0f")  # the mark that asks for a coloured emoji


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    thousands = "," if mark == "." else "."
    return re.compile(
        rf"""(?P<sign>[-+−–])? (?P<currency>[$€£])? [ ]? (?=[{mark}]?\d)
        (?: (?P<grouped>[1-9]\d{{0,2}} (?:[{thousands}\ '’]\d{{3}})+) | (?P<whole>\d*) )
        (?P<fraction> (?:[{mark}]\d+)? (?:[eE][-+]?\d+)? ) [ ]? (?P<unit>{_UNITS})?""",
        re.VERBOSE,
    )


def _worth(found: re.Match[str], mark: str) -> Number:
    digits = re.sub(r"\D", "", found["grouped"]) if found["grouped"] else found["whole"]
    sign = 1 if found["sign"] in (None, "+") else -1
    if not found["fraction"]:
        return sign * int(digits)
    number = sign * float(digits + found["fraction"].replace(mark, "."))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
