"""Recognises headings that mean "name", "character" or "trait", in several languages."""

import re
from functools import lru_cache

from guesswho.text import alphabetical

NAME_WORDS = frozenset(
    {"name", "names", "firstname", "fullname", "forename", "nom", "prenom", "nombre", "nome"}
    | {"naam", "vorname", "namn", "navn", "nimi", "imie", "имя", "名前", "名字", "姓名"}
)
_CHARACTERS = frozenset(
    {"characters", "people", "persons", "personnages", "personajes", "personaggi", "personen"}
)
# A column with one of these headings holds the names if no column is better, or else is a trait.
_CHARACTER = frozenset(
    {"character", "person", "who", "personnage", "personaje", "personaggio", "personagem"}
    | {"persona", "student", "pupil", "player", "suspect", "pokemon"}
)
_TRAITS = frozenset({"traits", "attributes", "features", "properties", "characteristics"})
# These words are far more often a column's heading than one of its cells.
_HEADINGS = frozenset(
    {"colour", "color", "size", "shape", "type", "kind", "category", "class", "id", "gender", "sex"}
    | {"age", "species", "habitat", "eyes", "country", "job", "label", "trait", "name"}
)
_FULL_WIDTH = {letter + 0xFEE0: letter for letter in range(ord("!"), ord("~") + 1)}


def to_half_width(text: str) -> str:
    """Convert full-width letters and digits, as East Asian keyboards type them, to plain ASCII."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def words_in(heading: str) -> list[str]:
    """Split a heading into lower-case words without accents.

    `FirstName`, `first_name` and `First name:` all give ["first", "name"].
    """
    plain, _ = alphabetical(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))
    return re.findall(r"\w+|[#№]", plain)


def is_name_word(heading: str) -> bool:
    """Return whether the whole heading means "name", as "Name", "first_name" and "Prénom" do."""
    return _joined(heading) in NAME_WORDS


def is_characters_word(heading: str) -> bool:
    """Return whether the heading is a plural word for characters, such as "people"."""
    return _joined(heading) in _CHARACTERS


def is_character_word(heading: str) -> bool:
    """Return whether the heading is a word for a character, such as "person" or "people"."""
    return _joined(heading) in _CHARACTER or is_characters_word(heading)


def hints_at_names(heading: str) -> bool:
    """Return whether the heading suggests a column of characters' names.

    "Common name", "player" and "title" do, but "trait_names" does not.
    """
    words = words_in(heading)
    is_name = bool(NAME_WORDS.intersection(words)) and not any(map(is_trait_word, words))
    return is_name or is_character_word(heading) or words in (["title"], ["label"])


def is_typical_heading(text: str) -> bool:
    """Return whether the text ends in a word that is typical of headings, as "eye colour" does."""
    return not _HEADINGS.isdisjoint(words_in(text)[-1:])


def is_trait_word(heading: str) -> bool:
    """Return whether the heading is a word for traits, such as "attribute" or "features"."""
    return _joined(heading) in _TRAITS or f"{_joined(heading)}s" in _TRAITS


@lru_cache(maxsize=4096)
def _joined(heading: str) -> str:
    """Return the heading's words in lower case and run together: "First name" gives "firstname"."""
    return "".join(words_in(heading))
