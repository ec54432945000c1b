"""What headings and keys call names, characters and traits, in several languages."""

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
# These head the names in a table that has no better column, and may be traits elsewhere.
_CHARACTER = frozenset(
    {"character", "person", "who", "personnage", "personaje", "personaggio", "personagem"}
    | {"persona", "student", "pupil", "player", "suspect", "pokemon"}
)
_TRAITS = frozenset({"traits", "attributes", "features", "properties", "characteristics"})
# These head a column far more often than they stand in one.
_HEADINGS = frozenset(
    {"colour", "color", "size", "shape", "type", "kind", "category", "class", "id", "gender", "sex"}
    | {"age", "species", "habitat", "eyes", "country", "job", "label", "trait", "name"}
)
_FULL_WIDTH = {letter + 0xFEE0: letter for letter in range(ord("!"), ord("~") + 1)}


def narrow(text: str) -> str:
    """Full-width letters and digits, as an East Asian keyboard types them, in their plain form."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def words_in(heading: str) -> list[str]:
    """`FirstName`, `first_name` and `First name:` all give first, name. Accents are dropped."""
    plain, _ = alphabetical(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))
    return re.findall(r"\w+|[#№]", plain)


def says_name(heading: str) -> bool:
    return _joined(heading) in NAME_WORDS


def says_characters(heading: str) -> bool:
    return _joined(heading) in _CHARACTERS


def says_character(heading: str) -> bool:
    """One, or several."""
    return _joined(heading) in _CHARACTER or says_characters(heading)


def hints_at_names(heading: str) -> bool:
    """`Common name` does, and `trait_names` does not."""
    words = words_in(heading)
    is_name = bool(NAME_WORDS.intersection(words)) and not any(map(says_traits, words))
    return is_name or says_character(heading) or words in (["title"], ["label"])


def says_heading(text: str) -> bool:
    return not _HEADINGS.isdisjoint(words_in(text)[-1:])


def says_traits(heading: str) -> bool:
    return _joined(heading) in _TRAITS or f"{_joined(heading)}s" in _TRAITS


@lru_cache(maxsize=4096)
def _joined(heading: str) -> str:
    return "".join(words_in(heading))
