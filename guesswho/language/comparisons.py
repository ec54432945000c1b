"""Phrases that compare: `more than 4 legs`, `8 or older`, `a name before Herman`."""

import re
from collections.abc import Iterator, Sequence

from guesswho.board.board import NAME, Trait
from guesswho.board.question import And, Question, TraitTest, unquoted
from guesswho.language.lexicon import amounts
from guesswho.language.lookup import look_up_comparison, number_in
from guesswho.language.phrasebook import Phrasebook, headings_of, keys_of
from guesswho.language.tokens import NUMBERS, SIGNS, Token, content, words_of
from guesswho.tables.table import Kind

# What stands before the number, or after it.
_BEFORE = {
    "no more than": "<=", "no less than": ">=", "no fewer than": ">=", "more than": ">",
    "greater than": ">", "less than": "<", "fewer than": "<", "at least": ">=", "at most": "<=",
    "up to": "<=", "over": ">", "above": ">", "after": ">", "under": "<", "below": "<",
    "before": "<", "exactly": "=", "equal to": "=", **{sign: sign for sign in SIGNS},
}  # fmt: skip
_AFTER = {
    "or more": ">=", "or over": ">=", "or above": ">=", "and over": ">=", "and up": ">=",
    "or less": "<=", "or fewer": "<=", "or under": "<=", "or below": "<=", "and under": "<=",
}  # fmt: skip
_NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"
_MOST_NUMBERS = 5  # in one phrase, with those in the name of its trait
_ONE_PIECE = re.compile(
    rf"""\b(?: no\ (?:more|less|fewer)\ than | at\ or\ (?:after|before)
        | between\ {_NUMBER}\ and | {_NUMBER}\ (?:years\ )?(?:old\ )?(?:or|and)
          \ (?:more|less|over|under|above|below|up|fewer|older|younger|taller|shorter)
          (?!\ than|\ {_NUMBER}) )(?!\S)""",
    re.VERBOSE,
)
_PLACES = {"at or after": ">=", "at or before": "<=", "after": ">", "before": "<"}
_IN_THE_ALPHABET = re.compile(
    r"(?P<lead>(?:\S+ )*?)(?P<place>at or after|at or before|after|before) (?P<bound>.+?)"
    r"(?P<alphabet> in the alphabet| alphabetically)?"
)
_INITIAL = re.compile(r"name (?:start|begin)(?:s|ing|ning)? (?:with )?(?:letter )?([a-z])")


def bound_comparisons(tokens: list[Token]) -> list[Token]:
    """With the `or` in `8 or older`, and its like, kept as a part of the phrase."""
    text = " ".join(NUMBERS.get(token.word, token.word) for token in tokens)
    for found in (*_ONE_PIECE.finditer(text), *re.finditer(r"\b(start|begin)\w* with\b", text)):
        first = text.count(" ", 0, found.start())
        for place in range(first, first + found[0].count(" ") + 1):
            tokens[place] = tokens[place]._replace(is_bound=True)
    return tokens


def number_comparisons(book: Phrasebook, words: Sequence[str]) -> list[Question]:
    """What the phrase may mean, for the traits whose names it comes nearest to."""
    found: dict[Question, frozenset[str]] = {}
    numbers = [
        (place, digits)
        for place, word in enumerate(words)
        if re.fullmatch(_NUMBER, digits := NUMBERS.get(word, word))
    ]
    for place, digits in numbers if len(numbers) <= _MOST_NUMBERS else ():
        for trait in book.board.traits:
            if (
                trait.kind is Kind.NUMBER
                and (number := number_in(digits.replace(",", ""))) is not None
            ):
                question = _compared(book, trait, number, words[:place], words[place + 1 :])
                if question:
                    found[question] = book.trait_keys[trait.name] - set(keys_of(words))
    return [each for each, unsaid in found.items() if not any(map(unsaid.__gt__, found.values()))]


def name_comparison(book: Phrasebook, text: str, tokens: Sequence[Token]) -> Question | None:
    tokens = [token for token in tokens if token.word != "?"]
    words = [token.word for token in tokens]
    gist = [word for word in words[:-1] if not book.is_padding(word)]
    if initial := _INITIAL.fullmatch(" ".join([*gist, *words[-1:]])):
        letter = initial[1].upper()
        first, later = TraitTest(NAME, ">=", letter), TraitTest(NAME, "<", chr(ord(letter) + 1))
        return first if letter == "Z" else And((first, later))
    if not (found := _IN_THE_ALPHABET.fullmatch(" ".join(words))):
        return None
    lead = {word for word in found["lead"].split() if not book.is_padding(word)}
    start = len(f"{found['lead']}{found['place']}".split())
    span = tokens[start : start + len(found["bound"].split())]
    if not all(token.end for token in span):
        return None
    bound = unquoted(text[span[0].start : span[-1].end])
    is_a_name = NAME in lead and (len(bound) == 1 or bound in book.board)
    if lead <= {NAME, "come", "comes"} and (is_a_name or found["alphabet"]):
        return look_up_comparison(book.board, NAME, _PLACES[found["place"]], bound)
    return None


def _compared(
    book: Phrasebook, trait: Trait, number: float, before: Sequence[str], after: Sequence[str]
) -> Question | None:
    said = keys_of([word for word in (*before, *after) if not book.is_padding(word)])
    own = book.trait_keys[trait.name]
    if trait.ask:  # its maker's sentence asks for more, whatever its words
        asked = content(book.said(TraitTest(trait.name, ">", number)))
        asked = tuple(word for word in asked if word != str(number) and not book.is_padding(word))
        if said == keys_of(asked):
            return TraitTest(trait.name, ">", number)
        own |= set(keys_of(asked)) - set(keys_of(" ".join(_BEFORE).split()))
    names = [name for name in amounts() if keys_of([name])[0] in own]
    is_named = any(
        set(keys_of(content(words_of(each)))) <= set(said) for each in headings_of(trait)
    )
    own |= {key for name in names for key in keys_of(amounts()[name].also)}
    for relation, others, says_which in _relations(names, " ".join(before), " ".join(after)):
        left = set(keys_of([word for word in others.split() if not book.is_padding(word)]))
        if not left <= own | {"number"} or not (left & own or says_which):
            continue
        if relation.startswith("between"):
            low = TraitTest(trait.name, ">=", number_in(relation.split()[1]) or 0)
            return And((low, TraitTest(trait.name, "<=", number)))
        if relation or is_named or names or trait.name.startswith("number"):
            return look_up_comparison(book.board, trait.name, relation or "=", str(number))
    return None


def _relations(names: list[str], before: str, after: str) -> Iterator[tuple[str, str, bool]]:
    """Each relation that the words beside a number may state, and the words that it leaves.

    The last value is whether it names the trait as well, as `older` does.
    """
    comparatives = {
        word: relation
        for name in names
        for relation, words in zip("><", amounts()[name], strict=False)
        for word in words
    }
    leading = _BEFORE | {f"{word} than": relation for word, relation in comparatives.items()}
    trailing = _AFTER | {f"or {word}": f"{relation}=" for word, relation in comparatives.items()}
    is_age = "age" in names and not after.strip("? ")  # "is she over 40"
    if span := re.fullmatch(r"(.*)\bbetween (\S+) and", before):
        low = NUMBERS.get(span[2], span[2]).replace(",", "")
        yield f"between {low}", f"{span[1]} {after}", False
    for words, relation in leading.items():
        if f" {before}".endswith(f" {words}"):
            says_which = words not in _BEFORE or (is_age and words in ("over", "under"))
            yield relation, f"{before.removesuffix(words)} {after}", says_which
    for words, relation in trailing.items():
        if f" {words} " in f" {after} ":
            yield relation, f"{before} {after.replace(words, '', 1)}", words not in _AFTER
    yield "", f"{before} {after}", False
