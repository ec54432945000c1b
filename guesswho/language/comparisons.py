"""Parses English comparisons of numbers, dates and names, such as `8 or older`."""

import re
from collections.abc import Iterator, Sequence

from guesswho.board.board import NAME, Trait
from guesswho.board.grammar import look_up_comparison, parse_number
from guesswho.board.question import And, Question, TraitTest, all_of, any_of, negate
from guesswho.language.lexicon import keys_of, quantities
from guesswho.language.phrasebook import Phrasebook, headings_of
from guesswho.language.tokens import (
    COMPARISON_SIGNS,
    DIGITS_BY_WORD,
    Token,
    content_words,
    without_quotes,
    words_of,
)
from guesswho.tables.table import Kind
from guesswho.text import alphabetical

# These map the words before a number, and the words after one, to the relation that they state.
_LEADING_RELATIONS = {
    "no more than": "<=", "no less than": ">=", "no fewer than": ">=", "more than": ">",
    "greater than": ">", "less than": "<", "fewer than": "<", "at least": ">=", "at most": "<=",
    "up to": "<=", "over": ">", "above": ">", "after": ">", "under": "<", "below": "<",
    "before": "<", "exactly": "=", "equal to": "=", **{sign: sign for sign in COMPARISON_SIGNS},
}  # fmt: skip
_TRAILING_RELATIONS = {
    "or more": ">=", "or over": ">=", "or above": ">=", "and over": ">=", "and up": ">=",
    "or less": "<=", "or fewer": "<=", "or under": "<=", "or below": "<=", "and under": "<=",
}  # fmt: skip
_NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"
_MAX_NUMBERS = 5  # This limits the numbers in one phrase, counting any in the trait's name.
# In these expressions, `no`, `or` and `and` are not logical operators.
_FIXED_COMPARISON = re.compile(
    rf"""\b(?: no\ (?:more|less|fewer)\ than | (?:at|on|in)\ or\ (?:after|before)
        | between\ [^\W\d]+\ and | between\ \d+(?:\ \d\d){{1,2}}\ and
        | between\ {_NUMBER}\ and | {_NUMBER}\ (?:years\ )?(?:old\ )?(?:or|and)
          \ (?:more|less|over|under|above|below|up|fewer|older|younger|taller|shorter)
          (?!\ than|\ {_NUMBER}) )(?!\S)""",
    re.VERBOSE,
)
_ALPHABET_RELATIONS = {"at or after": ">=", "at or before": "<=", "after": ">", "before": "<"}
_IN_THE_ALPHABET = re.compile(
    r"(?P<lead>(?:\S+ )*?)(?P<place>at or after|at or before|after|before) (?P<bound>.+?)"
    r"(?P<alphabet> in the alphabet| alphabetically)?"
)
_STARTS_WITH = r"\b(start|begin)\w* with\b"
_LETTER_SPAN = (
    r"(?:between (?=\S+ and)|from )?(?P<first>[a-z]) (?:and |to |through )?(?P<last>[a-z])"
)
_INITIALS = re.compile(
    r"(?:name (?:start|begin)(?:s|ing|ning)? (?:with )?(?:letter )?"
    r"|(?:first letter|initial) (?:name )?|name first letter |name (?=between|from))"
    rf"(?:(?P<only>[a-z])|(?P<kind>vowel|consonant)|{_LETTER_SPAN})(?: alphabet| alphabetically)?"
)
_BETWEEN_NAMES = re.compile(
    r"name (?:comes? )?between (\S+) and (\S+)(?: alphabet| alphabetically)?"
)
_VOWELS = "AEIOU"
_DATE = r"\d{4}(?:-\d\d){0,2}"
_DATE_RELATIONS = {
    "on or after": ">=", "in or after": ">=", "on or before": "<=", "in or before": "<=",
    "later than": ">", "earlier than": "<", "after": ">", "before": "<", "since": ">=",
    "until": "<=", "by": "<=", "during": "=", "in": "=", "on": "=", "is": "=",
}  # fmt: skip


def protect_comparisons(tokens: list[Token]) -> list[Token]:
    """Mark the tokens of expressions such as `8 or older`, so that their `or` is not an operator.

    The list is changed in place and returned.
    """
    text = " ".join(DIGITS_BY_WORD.get(token.word, token.word) for token in tokens)
    for match in (*_FIXED_COMPARISON.finditer(text), *re.finditer(_STARTS_WITH, text)):
        first = text.count(" ", 0, match.start())
        for index in range(first, first + match[0].count(" ") + 1):
            tokens[index] = tokens[index]._replace(is_protected=True)
    return tokens


def number_comparisons(book: Phrasebook, words: Sequence[str]) -> list[Question]:
    """Return the numeric tests that a phrase could mean: `more than four legs` gives `legs>4`.

    If several traits fit, those whose headings the phrase states most fully are kept. More than one
    result means that the phrase is ambiguous.
    """
    numerals = [
        (index, digits)
        for index, word in enumerate(words)
        if re.fullmatch(_NUMBER, digits := DIGITS_BY_WORD.get(word, word))
    ]
    if len(numerals) > _MAX_NUMBERS:
        return []
    omitted_keys: dict[Question, frozenset[str]] = {}
    for index, digits in numerals:
        if (number := parse_number(digits.replace(",", ""))) is None:
            continue
        before, after = words[:index], words[index + 1 :]
        for trait in (each for each in book.board.traits if each.kind is Kind.NUMBER):
            if trait.is_date:
                continue
            if question := _compare_with_trait(book, trait, number, before, after):
                omitted_keys[question] = book.trait_keys[trait.name] - set(keys_of(words))
    # Drop a reading if another omits a strict subset of the heading words that it omits.
    return [
        question
        for question, omitted in omitted_keys.items()
        if not any(other < omitted for other in omitted_keys.values())
    ]


def name_comparison(book: Phrasebook, text: str, tokens: Sequence[Token]) -> Question | None:
    """Parse a phrase about a name's place in the alphabet, or return None if it is not one.

    For example, `name before Herman` gives `name<Herman`, and `name starts with P` gives `name>=P
    and name<Q`. `text` is the whole sentence that the tokens come from.
    """
    tokens = [token for token in tokens if token.word != "?"]
    words = [token.word for token in tokens]
    # The tokeniser drops hyphens, which would make `A-M` look like `a M`.
    spelt_out = []
    for token in tokens:
        spelt_out.append(token.word)
        if token.word in ("a", "i") and token.end and text.startswith("-", token.end):
            spelt_out.append("to")
    if question := _name_range(book, spelt_out):
        return question
    if not (match := _IN_THE_ALPHABET.fullmatch(" ".join(words))):
        return None
    lead = {word for word in match["lead"].split() if not book.is_stop_word(word)}
    start = len(f"{match['lead']}{match['place']}".split())
    span = tokens[start : start + len(match["bound"].split())]
    if not all(token.end for token in span):
        return None  # The bound must have been typed, and not implied by a neighbour.
    bound = without_quotes(text[span[0].start : span[-1].end])
    is_a_name = NAME in lead and (len(bound) == 1 or bound in book.board)
    if lead <= {NAME, "come", "comes"} and (is_a_name or match["alphabet"]):
        return look_up_comparison(book.board, NAME, _ALPHABET_RELATIONS[match["place"]], bound)
    return None


def date_comparisons(book: Phrasebook, text: str, tokens: Sequence[Token]) -> list[Question]:
    """Return the tests of dates that a phrase could mean, such as `released after 2011`.

    `text` is the whole sentence that the tokens come from. The phrase may leave out the trait's
    name, so more than one result means that it is ambiguous.
    """
    traits = [trait for trait in book.board.traits if trait.is_date]
    numerals = [token for token in tokens if token.end and token.word[0].isdigit()]
    if not traits or not numerals:
        return []
    lead = " ".join(token.word for token in tokens[: tokens.index(numerals[0])])
    typed = text[numerals[0].start : tokens[-1].end].strip("?. ")
    if (span := re.fullmatch(f"({_DATE}) and ({_DATE})", typed)) and lead.endswith("between"):
        wording, bounds = "between", [(">=", span[1]), ("<=", span[2])]
    else:
        wording = next((each for each in _DATE_RELATIONS if f" {lead}".endswith(f" {each}")), "")
        bounds = [(_DATE_RELATIONS.get(wording, "="), typed)]
        if not re.fullmatch(_DATE, typed):
            return []
    named = {
        *keys_of(each for each in lead.removesuffix(wording).split() if not book.is_stop_word(each))
    }
    return [
        all_of([look_up_comparison(book.board, trait.name, *bound) for bound in bounds])
        for trait in traits
        if named <= book.trait_keys[trait.name] and (named or wording)
    ]


def _name_range(book: Phrasebook, words: Sequence[str]) -> Question | None:
    """Parse a phrase about a name's first letter, or about a range of names, or return None.

    A range includes both its ends, so `between A and G` includes George.
    """
    content = [
        word
        for index, word in enumerate(words)
        if not book.is_stop_word(word) or _is_a_letter(words, index)
    ]
    if match := _INITIALS.fullmatch(" ".join(content)):
        if match["kind"]:
            vowel = any_of([_initials_between(letter, letter) for letter in _VOWELS])
            return vowel if match["kind"] == "vowel" else negate(vowel)
        ends = (match["only"] or match[end] for end in ("first", "last"))
        return _initials_between(*sorted(letter.upper() for letter in ends))
    if (match := _BETWEEN_NAMES.fullmatch(" ".join(content))) and all(
        name in book.board for name in match.groups()
    ):
        bounds = zip((">=", "<="), sorted(match.groups(), key=alphabetical), strict=True)
        return all_of([look_up_comparison(book.board, NAME, *bound) for bound in bounds])
    return None


def _is_a_letter(words: Sequence[str], index: int) -> bool:
    """Return whether `words[index]` is the letter A or I, and not the article or the pronoun."""
    before, after = words[index - 1], words[index + 1 : index + 2]
    if words[index] not in ("a", "i"):
        return False
    return not after or before in ("between", "from", "and", "to") or after[0] in ("to", "through")


def _initials_between(first: str, last: str) -> Question:
    """Return the question whether a name starts with one of the capitals `first` to `last`."""
    start, end = TraitTest(NAME, ">=", first), TraitTest(NAME, "<", chr(ord(last) + 1))
    return start if last == "Z" else And((start, end))


def _compare_with_trait(
    book: Phrasebook, trait: Trait, number: float, before: Sequence[str], after: Sequence[str]
) -> Question | None:
    """Return the test of `trait` that the words `before` and `after` a number state, or None.

    For an age, `older than 8` gives `age>8`. Every content word must belong to the comparison or to
    the trait.
    """
    typed_keys = keys_of([word for word in (*before, *after) if not book.is_stop_word(word)])
    trait_keys = book.trait_keys[trait.name]
    if trait.ask:  # The author's sentence always means `>`, whichever words it uses.
        asked = content_words(book.predicate_words(TraitTest(trait.name, ">", number)))
        asked = tuple(word for word in asked if word != str(number) and not book.is_stop_word(word))
        if typed_keys == keys_of(asked):
            return TraitTest(trait.name, ">", number)
        trait_keys |= set(keys_of(asked)) - set(keys_of(" ".join(_LEADING_RELATIONS).split()))
    quantity_names = [name for name in quantities() if keys_of([name])[0] in trait_keys]
    is_named = any(
        set(keys_of(content_words(words_of(each)))) <= set(typed_keys)
        for each in headings_of(trait)
    )
    trait_keys |= {key for name in quantity_names for key in keys_of(quantities()[name].also)}
    relations = _relations(quantity_names, " ".join(before), " ".join(after))
    for relation, others, implies_trait in relations:
        remaining = set(keys_of([word for word in others.split() if not book.is_stop_word(word)]))
        is_about_trait = remaining & trait_keys or implies_trait
        if not (is_about_trait and remaining <= trait_keys | {"number"}):
            continue
        if relation.startswith("between"):
            low = TraitTest(trait.name, ">=", parse_number(relation.split()[1]) or 0)
            return And((low, TraitTest(trait.name, "<=", number)))
        if relation or is_named or quantity_names or trait.name.startswith("number"):
            return look_up_comparison(book.board, trait.name, relation or "=", str(number))
    return None


def _relations(
    quantity_names: list[str], before: str, after: str
) -> Iterator[tuple[str, str, bool]]:
    """Yield each comparison that the words around a number could state, as three values.

    The first is the relation, such as ">=" or "between 5", or "" for none. The second is the words
    left over. The third is whether the wording also identifies the trait, as `older` identifies
    age. `quantity_names` lists the quantities, such as "age", whose comparatives are allowed.
    """
    comparatives = {
        word: relation
        for name in quantity_names
        for relation, words in zip("><", quantities()[name], strict=False)
        for word in words
    }
    leading = _LEADING_RELATIONS | {
        f"{word} than": relation for word, relation in comparatives.items()
    }
    trailing = _TRAILING_RELATIONS | {
        f"or {word}": f"{relation}=" for word, relation in comparatives.items()
    }
    is_age = "age" in quantity_names and not after.strip("? ")  # As in `is she over 40`.
    if span := re.fullmatch(r"(.*)\bbetween (\S+) and", before):
        low = DIGITS_BY_WORD.get(span[2], span[2]).replace(",", "")
        yield f"between {low}", f"{span[1]} {after}", False
    for words, relation in leading.items():
        if f" {before}".endswith(f" {words}"):
            implies_trait = words not in _LEADING_RELATIONS or (
                is_age and words in ("over", "under")
            )
            yield relation, f"{before.removesuffix(words)} {after}", implies_trait
    for words, relation in trailing.items():
        if f" {words} " in f" {after} ":
            implies_trait = words not in _TRAILING_RELATIONS
            yield relation, f"{before} {after.replace(words, '', 1)}", implies_trait
    yield "", f"{before} {after}", False
