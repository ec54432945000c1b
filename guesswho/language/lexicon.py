"""Loads and queries the lexicon, a dictionary of the words that describe a person's looks.

The lexicon is organised by attribute, such as "hair colour" or "hat", and is the same for every
board. The comment at the top of `lexicon.toml` explains its format.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from guesswho.language.spelling import stem, stems
from guesswho.language.tokens import DIGITS_BY_WORD, Words

# These words add nothing to an attribute's name, as in `has_beard`, `Eye colour` and `hat type`.
_HEADING_STOP_WORDS = frozenset(
    stems(
        "a an the of their his her is has have wears with colour type style shape size tone length "
        "texture features"
    )
)


class Meaning(NamedTuple):
    """A fact about a person's looks, independent of wording: an attribute and one of its values.

    `blue eyes` means `Meaning("eyes", "blue")`. The value is empty if the fact is only that someone
    has the thing, as in `Meaning("hat")`.
    """

    attribute: str
    value: str = ""


class LexiconAttribute(NamedTuple):
    """The lexicon's entry for one aspect of a person's looks, such as "hair colour" or "hat".

    It says how the attribute is worded and drawn. The top of `lexicon.toml` explains each field.
    """

    name: str
    verb: str
    bare_phrase: str
    template: str
    nearest: Mapping[str, str]
    opposite: Mapping[str, str]
    covers: Mapping[str, str]
    draw: Mapping[str, Any]


class Quantity(NamedTuple):
    """The words used to compare a quantity. For age, these are `older`, `younger` and `years`."""

    more: list[str]
    less: list[str]
    also: list[str]


def quantities() -> Mapping[str, Quantity]:
    """Return the comparative words, such as `older`, for each known quantity, such as age."""
    return _lexicon().quantities


def word_class(kind: str) -> frozenset[str]:
    """Return the lexicon's words of one class, such as "colours", "adjectives" or "verbs"."""
    return _lexicon().word_classes[kind]


def synonym_key(word: str) -> str:
    """Return a key that a word shares with its inflections and synonyms, as `big` and `large`
    do.
    """
    return _lexicon().synonym_keys.get(stem(word), stem(word))


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    """Return a word's comparison key: its stem, with synonyms and number words merged."""
    return synonym_key(DIGITS_BY_WORD.get(word, word))


def keys_of(words: Iterable[str]) -> Words:
    """Return each word's comparison key: its stem, with synonyms and number words merged."""
    return tuple(map(key_of, words))


def every_word() -> frozenset[str]:
    """Return all the words in the lexicon, for use in correcting typos."""
    return frozenset(_lexicon().words)


def meaning_denied_by(text: str) -> Meaning | None:
    """Return the fact that a phrase denies, or None: `clean shaven` denies facial hair."""
    return _lexicon().denials.get(_phrase_key(text))


def attributes() -> Mapping[str, LexiconAttribute]:
    """Return the lexicon's entries by name. Each is an aspect of someone's looks, such as "hat"."""
    return _lexicon().attributes


def attributes_named(text: str) -> list[LexiconAttribute]:
    """Return the lexicon's entries that a heading may name: `hair` is a colour or a style."""
    return _lexicon().nouns.get(_phrase_key(text), [])


def meanings_of(text: str) -> list[Meaning]:
    """Return the facts that a phrase states: `long fair hair` gives long hair and blond hair.

    The list is empty unless the lexicon accounts for every word in the phrase.
    """
    key = _phrase_key(text)
    phrases = _lexicon().phrases
    if key in phrases:
        return [phrases[key]]
    words = [word for word in stems(text) if word not in _HEADING_STOP_WORDS]
    for noun in words[:1] + words[-1:]:
        meanings = [phrases.get(tuple(sorted((noun, word)))) for word in words if word != noun]
        if len(meanings) > 1 and all(meaning and meaning.value for meaning in meanings):
            return [meaning for meaning in meanings if meaning]
    return []


@lru_cache(maxsize=4096)
def _phrase_key(text: str) -> tuple[str, ...]:
    """Return a phrase's lookup key, its sorted stems, so that word order and endings do not matter.

    Stop words are left out, unless the phrase has no other words.
    """
    words = stems(text)
    return tuple(sorted([word for word in words if word not in _HEADING_STOP_WORDS] or words))


class _Lexicon:
    """The contents of `lexicon.toml`, indexed for looking up words and phrases."""

    def __init__(self, tables: dict[str, Mapping[str, Any]]) -> None:
        self.words: set[str] = set()
        self.word_classes = {
            kind: frozenset(text.split()) for kind, text in tables.pop("words").items()
        }
        self.words.update(*self.word_classes.values())
        self.synonym_keys = {
            stem(other): stem(word)
            for word, others in tables.pop("synonyms").items()
            for other in self._read_list(f"{word}, {others}")
        }
        self.quantities = {
            name: Quantity(*(self._read_list(table.get(key, "")) for key in Quantity._fields))
            for name, table in tables.pop("quantities").items()
        }
        # The keys of `denials`, `nouns` and `phrases` come from `_phrase_key`.
        self.denials: dict[tuple[str, ...], Meaning] = {}
        self.attributes: dict[str, LexiconAttribute] = {}
        self.nouns: dict[tuple[str, ...], list[LexiconAttribute]] = {}
        self.phrases: dict[tuple[str, ...], Meaning] = {}
        for name, table in tables.items():
            attribute = self.attributes[name] = LexiconAttribute(
                name,
                *(table.get(key, "") for key in ("verb", "bare_phrase", "template")),
                *(table.get(key, {}) for key in ("nearest", "opposite", "covers", "draw")),
            )
            nouns = set(map(_phrase_key, self._read_list(f"{name}, {table.get('also', '')}")))
            for noun in nouns:
                self.nouns.setdefault(noun, []).append(attribute)
            if attribute.bare_phrase:
                self.phrases |= dict.fromkeys(nouns, Meaning(name))
            if attribute.bare_phrase and attribute.template:
                for colour in self.word_classes["colours"]:
                    value = self.synonym_keys.get(colour, colour)
                    self._add_phrases(Meaning(name, value), [colour], nouns)
            for words in self._read_list(table.get("lacks", "")):
                self.denials[_phrase_key(words)] = Meaning(name)
            for value, words in table.get("values", {}).items():
                self._add_phrases(Meaning(name, value), self._read_list(f"{value}, {words}"), nouns)
            for value, words in table.get("alone", {}).items():
                self._add_phrases(Meaning(name, value), self._read_list(words), [(), *nouns])

    def _add_phrases(
        self, meaning: Meaning, words: list[str], nouns: Iterable[tuple[str, ...]]
    ) -> None:
        """Record that each of `words`, with any of `nouns`, is a phrase with this meaning."""
        for key in map(_phrase_key, words):
            self.phrases |= {tuple(sorted(key + noun)): meaning for noun in nouns}

    def _read_list(self, words: str) -> list[str]:
        """Split a comma-separated list into items, and record their words as known words."""
        self.words.update(words.replace(",", " ").split())
        return [item for item in words.split(", ") if item]


@cache
def _lexicon() -> _Lexicon:
    """Load `lexicon.toml` on first use, so that commands that do not need it start quickly."""
    import tomllib

    return _Lexicon(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")))
