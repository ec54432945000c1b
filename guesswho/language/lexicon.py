"""What people say about people, from `lexicon.toml`, whose first lines explain it."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from guesswho.language.spelling import stem, stems

# Words that add nothing to a feature: `has_beard`, `Eye colour`, `hat type`.
_PADDING = frozenset(
    stems(
        "a an the of their his her is has have wears with colour type style shape size tone length "
        "texture features"
    )
)


class Meaning(NamedTuple):
    """A feature with one of its values, or a thing with none: (eyes, blue), (hat, "")."""

    feature: str
    value: str = ""


class Attribute(NamedTuple):
    name: str
    how: str
    thing: str
    say: str
    near: Mapping[str, str]
    unlike: Mapping[str, str]
    covers: Mapping[str, str]
    draw: Mapping[str, Any]


class Amount(NamedTuple):
    """What is said of a number such as age: older, younger, and years."""

    more: list[str]
    less: list[str]
    also: list[str]


def amounts() -> Mapping[str, Amount]:
    return _lexicon().amounts


def words_of_kind(kind: str) -> frozenset[str]:
    return _lexicon().kinds[kind]


def sense(word: str) -> str:
    """The same for a word's forms and for its synonyms."""
    return _lexicon().senses.get(stem(word), stem(word))


def every_word() -> frozenset[str]:
    return frozenset(_lexicon().words)


def opposite_of(text: str) -> Meaning | None:
    """What a phrase such as `clean shaven` denies."""
    return _lexicon().opposites.get(_key(text))


def features() -> Mapping[str, Attribute]:
    return _lexicon().features


def features_called(text: str) -> list[Attribute]:
    """The features that a heading may name: `hair` is a colour or a style."""
    return _lexicon().nouns.get(_key(text), [])


def meanings_of(text: str) -> list[Meaning]:
    """All that a phrase says: `long fair hair` has two meanings. None, if a word is left over."""
    key = _key(text)
    phrases = _lexicon().phrases
    if key in phrases:
        return [phrases[key]]
    words = [word for word in stems(text) if word not in _PADDING]
    for noun in words[:1] + words[-1:]:
        each = [phrases.get(tuple(sorted((noun, word)))) for word in words if word != noun]
        if len(each) > 1 and all(meaning and meaning.value for meaning in each):
            return [meaning for meaning in each if meaning]
    return []


@lru_cache(maxsize=4096)
def _key(text: str) -> tuple[str, ...]:
    """Word order does not matter, nor do endings."""
    words = stems(text)
    return tuple(sorted([word for word in words if word not in _PADDING] or words))


class _Lexicon:
    def __init__(self, tables: dict[str, Mapping[str, Any]]) -> None:
        self.words: set[str] = set()
        self.kinds = {kind: frozenset(text.split()) for kind, text in tables.pop("words").items()}
        self.words.update(*self.kinds.values())
        self.senses = {
            stem(other): stem(word)
            for word, others in tables.pop("synonyms").items()
            for other in self._items(f"{word}, {others}")
        }
        self.amounts = {
            name: Amount(*(self._items(table.get(key, "")) for key in Amount._fields))
            for name, table in tables.pop("amounts").items()
        }
        self.opposites: dict[tuple[str, ...], Meaning] = {}
        self.features: dict[str, Attribute] = {}
        self.nouns: dict[tuple[str, ...], list[Attribute]] = {}
        self.phrases: dict[tuple[str, ...], Meaning] = {}
        for name, table in tables.items():
            feature = self.features[name] = Attribute(
                name,
                *(table.get(key, "") for key in ("how", "thing", "say")),
                *(table.get(key, {}) for key in ("near", "unlike", "covers", "draw")),
            )
            nouns = set(map(_key, self._items(f"{name}, {table.get('also', '')}")))
            for noun in nouns:
                self.nouns.setdefault(noun, []).append(feature)
            if feature.thing:
                self.phrases |= dict.fromkeys(nouns, Meaning(name))
            for colour in self.kinds["colours"] if feature.thing and feature.say else ():
                self._add(Meaning(name, self.senses.get(colour, colour)), [colour], nouns)
            for words in self._items(table.get("lacks", "")):
                self.opposites[_key(words)] = Meaning(name)
            for value, words in table.get("values", {}).items():
                self._add(Meaning(name, value), self._items(f"{value}, {words}"), nouns)
            for value, words in table.get("alone", {}).items():
                self._add(Meaning(name, value), self._items(words), [(), *nouns])

    def _add(self, meaning: Meaning, words: list[str], nouns: Iterable[tuple[str, ...]]) -> None:
        for key in map(_key, words):
            self.phrases |= {tuple(sorted(key + noun)): meaning for noun in nouns}

    def _items(self, words: str) -> list[str]:
        self.words.update(words.replace(",", " ").split())
        return [item for item in words.split(", ") if item]


@cache
def _lexicon() -> _Lexicon:
    import tomllib

    return _Lexicon(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")))
