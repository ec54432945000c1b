"""Finding the rows in a document, under a key such as `characters` and beside other things."""

from collections.abc import Mapping

from guesswho.tables.formats.document import Fields, Node, is_gap, is_texts
from guesswho.tables.grid import quoted
from guesswho.tables.notices import Unread
from guesswho.tables.source import Source, shown
from guesswho.tables.words import says_characters, says_name

_REMARKS = ("version", "name", "title", "description", "comment", "$schema")


def unwrapped(document: Node, source: Source) -> tuple[Node, str, dict[str, Node]]:
    """The part that holds the rows, the key that it was under, and what stood beside it."""
    wrapper = ""
    about: dict[str, Node] = {}
    while isinstance(document, Fields) and (key := _wrapping_key(document)) is not None:
        if says_characters(wrapper) and not _is_records(document[key]):
            break  # this is a character
        beside = {other: value for other, value in document.items() if other != key}
        if unread := [each for each in _nested(beside) if beside[each] and each != "traits"]:
            guess = f"The rows under {shown(key)} were read, and not {quoted(unread)}."
            source.warn(Unread(f"{guess} If the characters are there, put them under characters."))
        document, wrapper, about = document[key], key, about | beside
    if isinstance(document, Fields) and not says_characters(wrapper):
        texts = [key for key, value in document.items() if isinstance(value, str)]
        about |= {key: document.pop(key) for key in texts if key in _REMARKS or key[:1] == "_"}
    return document, wrapper, about


def is_own_format(about: Mapping[str, object]) -> bool:
    """Whether this is a board as we save it, in which nothing has to be guessed."""
    return about.get("version") in ("1", "2") and isinstance(about.get("traits"), Fields | str)


def is_grouped_records(fields: Fields) -> bool:
    """`birds: records`, `fish: records`: several sets of like records, which share no name."""
    groups = list(fields.values())
    if len(groups) < 2:
        return False
    if all(map(_is_keyed_records, groups)):
        names = [name for group in groups for name in group]
        return all(groups) and len(set(names)) == len(names) > len(groups)
    if not all(map(_is_records, groups)):
        return False
    return all(map(_has_names, groups)) or len(set(map(_first_keys, groups))) == 1


def _wrapping_key(fields: Fields) -> str | None:
    for key in fields:
        if says_characters(key) and not _is_like_its_neighbours(key, fields):
            return key
    nested = _nested(fields)
    if len(nested) == 1:
        return nested[0] if _holds_rows(fields[nested[0]]) else None
    lists = [key for key in nested if _is_records(fields[key])]
    if lists and not is_grouped_records(fields):
        return max(lists, key=lambda key: (_has_names(fields[key]), len(fields[key])))
    # Of many records, one may happen to be all nested; a table outweighs all that is beside it.
    tables = [key for key in nested if _is_keyed_records(fields[key])]
    if len(tables) == 1 and len(fields[tables[0]]) >= len(nested):
        return tables[0]
    return None


def _is_like_its_neighbours(key: str, fields: Fields) -> bool:
    """Whether `people` is one column among others, or a character who is called People."""
    node = fields[key]
    others = [fields[each] for each in _nested(fields) if each not in (key, "traits")]
    if not node or is_gap(node):
        return bool(others) and not is_own_format(fields)
    if not isinstance(node, Fields) or _is_keyed_records(node) or is_own_format(fields):
        return is_texts(node)
    shares_fields = any(isinstance(each, Fields) and each.keys() & node.keys() for each in others)
    return shares_fields or (bool(others) and _count_texts(node) > 0)


def _holds_rows(node: Node) -> bool:
    """Rather than being one row itself."""
    if isinstance(node, Fields):
        return len(_nested(node)) > _count_texts(node) or _wrapping_key(node) is not None
    return not is_texts(node)


def _nested(fields: Mapping[str, Node]) -> list[str]:
    return [key for key, value in fields.items() if not isinstance(value, str)]


def _count_texts(fields: Fields) -> int:
    return sum(isinstance(value, str) and not is_gap(value) for value in fields.values())


def _is_records(node: Node) -> bool:
    all_mappings = isinstance(node, list) and all(isinstance(item, Fields) for item in node)
    return all_mappings and any(len(item) > 1 for item in node)


def _is_keyed_records(node: Node) -> bool:
    return isinstance(node, Fields) and all(isinstance(value, Fields) for value in node.values())


def _first_keys(records: Node) -> frozenset[object]:
    return frozenset(next(iter(records)))


def _has_names(records: Node) -> bool:
    return any(says_name(str(key)) for key in _first_keys(records))
