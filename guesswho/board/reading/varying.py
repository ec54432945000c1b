"""Reads the cells that allow several values, such as `variable`, `purple or white` and `4-6`.

A column is first read literally, as categories or lists. `reinterpret` then tries to read the whole
column as yes/no answers, as numbers and ranges, as dates, and as alternatives, in that order. The
literal column is kept as `Trait.written`, because that is what is displayed and saved.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeAlias

from guesswho.board.board import Trait, labels_in
from guesswho.board.reading import ranges
from guesswho.board.sets import set_of
from guesswho.tables.cells import MISSING_WORDS, NO_AMOUNT, UNCERTAIN_WORDS, are_flags, read_flags
from guesswho.tables.grid import quoted_list
from guesswho.tables.layout import KindGuess
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import BLANK, Kind, RawCell
from guesswho.tables.words import to_half_width
from guesswho.text import fold

# The values that each label of a column allows. A label that marks a missing value allows none.
_Meanings: TypeAlias = Mapping[str, tuple[Any, ...]]

_SIGNS = dict.fromkeys(["+", "positive", "pos", "+ve"], True)
_SIGNS |= dict.fromkeys(["−", "negative", "neg", "-ve"], False)  # A hyphen is a usual word for no.
EITHER_WORDS = frozenset(
    {"variable", "varies", "v", "±", "+/-", "+/−", "+/–", "-/+", "+-", "yes/no", "y/n"}
)
_OR = r"(?i),? (?:and/)?or (?!(?:more|less|fewer|so|above|below|over|under|older|younger)\b)"
# A comma or a slash between digits is part of a number, as in 1,5 and 1/2.
_SEPARATORS = rf"{_OR}| ?[;|] ?|, |(?<!\d) ?[,/] ?(?!\d)"


class VaryingKind(StrEnum):
    """The type of a column in which a cell may allow several values.

    Such cells are `variable` for yes/no (`flag`), `4-6` for `number`, a period for `date`, and
    `red or tan` for `one_of`. A board file declares the type under a trait's `kind` key.
    """

    FLAG = "flag"
    NUMBER = "number"
    DATE = "date"
    ONE_OF = "one_of"


def reinterpret(
    literal: Trait, cells: Sequence[RawCell], reading: VaryingKind | None, source: TableSource
) -> Trait | None:
    """Convert a trait whose cells are text, such as `4-6`, to one with each cell's possible values.

    `literal` is the trait as text, and `cells` is its column as it is in the file. `reading` is the
    type to convert to. If it is None, the type is guessed, and a doubtful guess causes a warning.
    Return None if the cells are ordinary text or do not fit that type.
    """
    name, is_guess = literal.name, reading is None
    written = dict.fromkeys(literal.values)
    labels = list(dict.fromkeys(label for value in written for label in labels_in(value)))
    has_or = " or " in "\n".join(labels).lower() and any(re.search(_OR, each) for each in labels)
    if is_guess and literal.kind is Kind.LIST and not (has_or and _are_choices(literal, source)):
        return None
    may_split = has_or or not is_guess
    parts = {label: _alternatives(label) if may_split else (label,) for label in labels}
    is_open = reading in (None, VaryingKind.ONE_OF)
    if (is_open or reading is VaryingKind.FLAG) and (found := _as_flags(name, parts, is_open)):
        return _with_blanks_as_no(_trait_of(literal, Kind.FLAG, found), cells, found)
    if (is_open or reading is VaryingKind.NUMBER) and (
        spans := ranges.read_ranges(_texts(parts), name, source)
    ):
        if is_guess and ranges.are_codes(name, spans, source):
            return None
        if all(low <= high for low, high in spans.values()):
            return _trait_of(literal, Kind.NUMBER, _joined(parts, spans.get))
    if (is_open or reading is VaryingKind.DATE) and (found := _as_dates(parts, is_guess)):
        return replace(_trait_of(literal, Kind.NUMBER, found), is_date=True)
    if is_guess:
        _warn_of_near_misses(name, parts, source)
    if not (is_open and may_split):
        return None
    if is_guess:
        _warn_if_no_alternative_recurs(name, parts, source)
    return _as_alternatives(literal, parts)


def is_varying_text(text: str) -> bool:
    """Return whether a cell is a sign such as `+`, a word such as `variable`, or a range."""
    return _key(text) in _SIGNS or _key(text) in EITHER_WORDS or len(ranges.ends_of(text)) == 2


def _key(text: str) -> str:
    """Normalise a cell for comparing it with signs such as `+`. `fold` would lose a minus sign."""
    return to_half_width(text).casefold().replace(" ", "").removesuffix(".")


def _alternatives(label: str) -> tuple[str, ...]:
    """Split a cell such as "red, pink or white" or "[red, tan]" into its alternatives."""
    if _key(label) in EITHER_WORDS or label.casefold() in MISSING_WORDS:
        return (label,)
    inside = label[1:-1] if label[0] + label[-1] == "[]" else label
    return tuple(filter(None, map(str.strip, re.split(_SEPARATORS, inside))))


def _texts(parts: _Meanings, missing: Collection[str] = MISSING_WORDS | NO_AMOUNT) -> list[str]:
    """Return the distinct pieces of a column's split cells, except the words for a missing value.

    `parts` maps each cell's text to its pieces: `{"red or tan": ("red", "tan")}` gives red and tan.
    """
    every = dict.fromkeys(text for texts in parts.values() for text in texts)
    return [text for text in every if text.casefold() not in missing]


def _joined(parts: _Meanings, meaning: Callable[[str], Any]) -> _Meanings:
    """Map each cell's text to the values that it allows, by calling `meaning` on each piece of it.

    `parts` maps a cell's text to its pieces, as in `{"4 or 6-8": ("4", "6-8")}`. If `meaning` turns
    text into a range, the result is `{"4 or 6-8": (Range(4, 4), Range(6, 8))}`. A piece for which
    `meaning` returns None, such as a word for a missing value, is left out.
    """
    return {label: tuple(filter(None, map(meaning, texts))) for label, texts in parts.items()}


def _as_flags(name: str, parts: _Meanings, is_undeclared: bool) -> _Meanings | None:
    """Map each cell's text to the yes/no answers that it allows, or return None if some do not fit.

    "+" gives (True,), and "variable" gives (False, True). `parts` maps each cell's text to its
    pieces, split at words such as "or". `is_undeclared` means that nobody said that the column is
    yes/no, so stronger evidence is needed.
    """
    if len(parts) > 50:  # No yes/no column has so many spellings, and this spares a large one.
        return None
    texts = _texts(parts, MISSING_WORDS | UNCERTAIN_WORDS)
    signs = _SIGNS | {_key(name): True}  # A cell may say yes by repeating its heading.
    either = {text for text in texts if _key(text) in EITHER_WORDS}
    answers = {text: signs[_key(text)] for text in texts if _key(text) in signs}
    words = [text for text in texts if text not in either and text not in answers]
    if (flags := read_flags(words)) is None:
        return None
    if is_undeclared and not answers:
        # Beside one other letter, V is more likely to be a verb, a Roman five or "vrai".
        is_letter = set(map(_key, either)) == {"v"} and len(set(flags.values())) < 2
        if is_letter and all(len(word) == 1 and word.isalnum() for word in words):
            return None
        if not (are_flags(words) or (either and words)):
            return None
    allowed = {text: (answer,) for text, answer in (answers | flags).items()}
    every: _Meanings = allowed | dict.fromkeys(either, (False, True))
    return {
        label: tuple(answer for text in texts for answer in every.get(text, ()))
        for label, texts in parts.items()
    }


def _with_blanks_as_no(trait: Trait, cells: Sequence[RawCell], meanings: _Meanings) -> Trait:
    """Return a yes/no trait with its empty cells set to no.

    A field that a YAML or JSON record leaves out always means no. A blank cell does too, unless
    some other cell says no explicitly. `meanings` maps each cell's text to the answers that it
    allows.
    """
    silent = (None,) if (False,) in meanings.values() else (None, BLANK)
    if set(cells).isdisjoint(silent):
        return trait
    pairs = zip(cells, trait.values, strict=True)
    return replace(trait, values=tuple(False if cell in silent else value for cell, value in pairs))


def _as_dates(parts: _Meanings, is_guess: bool) -> _Meanings | None:
    """Map each cell's text to its ranges of days, or return None unless all are ISO dates.

    `parts` maps each cell's text to its pieces, split at words such as "or". If the column's type
    is being guessed (`is_guess`), also return None if two different texts mean the same days.
    """
    found = ranges.read_dates(_texts(parts))
    # Times of day are dropped, so a column that needs them to tell its cells apart is left alone.
    if not found or (is_guess and len(set(found.values())) < len(found)):
        return None
    return _joined(parts, found.get)


def _as_alternatives(literal: Trait, parts: _Meanings) -> Trait | None:
    """Return a category trait in which a cell such as `red or tan` has several possible values.

    `literal` is the trait as text, and `parts` maps each text to its pieces, such as ("red",
    "tan"). Return None if `literal` is already a category and none of its cells was split.
    """
    if literal.kind is Kind.CATEGORY and all(parts[label] == (label,) for label in parts):
        return None
    # A label's spelling in a cell of its own is preferred, since "Purple or white" has a capital.
    spellings: dict[str, str] = {}
    usual = {}
    for texts in sorted(parts.values(), key=len):
        for text in texts:
            usual[text] = spellings.setdefault(fold(text.removesuffix(".")), text)
    return _trait_of(literal, Kind.CATEGORY, _joined(parts, usual.get))


def _trait_of(literal: Trait, kind: Kind, meanings: _Meanings) -> Trait:
    """Return a trait of type `kind`, made by replacing the text in each cell with what it means.

    `literal` is the trait as text, which is kept for display. `meanings` maps each text to the
    values that it allows, such as "red or tan" to ("red", "tan"). A cell that allows none is
    missing, or is unknown if it is a word such as "maybe".
    """
    definite: dict[Any, Any] = {}
    varying: dict[Any, Any] = {}
    doubtful = set()
    for cell in set(literal.values):
        allowed = [each for label in labels_in(cell) for each in meanings[label]]
        if len(allowed) > 1:
            allowed = list(dict.fromkeys(allowed if kind is Kind.CATEGORY else sorted(allowed)))
        if not allowed:
            doubtful |= {cell} if fold(str(cell)) in UNCERTAIN_WORDS else set()
        elif len(allowed) > 1 or (kind is Kind.NUMBER and allowed[0].low < allowed[0].high):
            varying[cell] = tuple(allowed)
        else:
            definite[cell] = allowed[0].low if kind is Kind.NUMBER else allowed[0]
    cells = literal.values
    unknown = set_of(who for who, cell in enumerate(cells) if cell in doubtful) if doubtful else 0
    return replace(
        literal,
        kind=kind,
        values=tuple(map(definite.get, cells)),
        unknown=literal.unknown | unknown,
        possible={who: varying[cell] for who, cell in enumerate(cells) if cell in varying},
        written=literal,
    )


def _are_choices(literal: Trait, source: TableSource) -> bool:
    """Return whether a list column's cells offer a choice, as "red, pink or white" does.

    Every list of several items must have "or" in its last item. Otherwise, warn that the cells were
    read as lists in which every item is true.
    """
    lists = (labels_in(value) for value in literal.values)
    if all(re.search(_OR, items[-1]) for items in lists if len(items) > 1):
        return True
    name = quote_text(literal.name)
    guess = f"{name} was read as lists in which every item is true, although a cell says 'or'."
    advice = f"If they are alternatives, use --one-of {name}; if not, --keep-column {name}."
    source.warn(KindGuess(f"{guess} {advice}"))
    return False


def _warn_if_no_alternative_recurs(name: str, parts: _Meanings, source: TableSource) -> None:
    """Warn if splitting cells at "or" may have broken up a title such as "Truth or Dare".

    The sign is that no piece occurs twice. `parts` maps each cell's text to its pieces.
    """
    every = [fold(text) for texts in parts.values() for text in texts]
    label = next((label for label in parts if len(parts[label]) > 1), None)
    if label and len(set(every)) == len(every):
        guess = f"In {quote_text(name)}, {quote_text(label)} was read as alternatives."
        advice = f"If it is one value, use --keep-column {quote_text(name)}; if not, --one-of."
        source.warn(KindGuess(f"{guess} {advice}"))


def _warn_of_near_misses(name: str, parts: _Meanings, source: TableSource) -> None:
    """Warn that a column was read as plain text, if it nearly qualified as something else.

    Either a cell has a word such as "variable", which suggests yes/no, or most of the cells look
    like dates or ranges. `parts` maps each cell's text to its pieces, split at words such as "or".
    """
    texts = _texts(parts, MISSING_WORDS | UNCERTAIN_WORDS | NO_AMOUNT)
    either = [text for text in texts if text.casefold() in EITHER_WORDS and _key(text) != "v"]
    if not either:
        ranges.warn_of_near_misses(name, texts, source)
        return
    odd = [t for t in texts if t not in either and _key(t) not in _SIGNS and not read_flags([t])]
    guess = f"In {quote_text(name)}, {quote_text(either[0])} was read as a value of its own"
    if odd and len(odd) + len(either) < len(texts):
        advice = f"because {quoted_list(odd, most=3)} cannot be read as yes or no. Correct that"
        source.warn(KindGuess(f"{guess}, {advice}, or use --keep-column {quote_text(name)}."))
    else:
        advice = "If it means that the value varies, write the choices as 'a or b', or write ?"
        source.warn(KindGuess(f"{guess}. {advice}; if not, use --keep-column {quote_text(name)}."))
