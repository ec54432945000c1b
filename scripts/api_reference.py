"""Write the Python API's reference pages from the docstrings: python scripts/api_reference.py

Each page starts with an introduction, which is written by hand. Everything after `MARKER` is
replaced.
"""

import inspect
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import guesswho
import guesswho.learn

MARKER = "<!-- scripts/api_reference.py writes the rest of this page from the docstrings. -->\n"
PAGES = Path(__file__).parent.parent / "docs" / "reference"

# The rest of the package calls these members, but they are not part of the public interface. Nor is
# anything that is defined in one of `_INTERNAL_CLASSES`, apart from the fitted attributes.
_INTERNAL_MEMBERS = {
    "Board": "alphabet_keys character character_by_key columns everyone is_definite names_in "
    "suggested_traits trait_named twins version",
    "Classifier": "predict_proba_encoded",
    "ID3Classifier": "encode_training",
    "SingleTree": "paths_encoded tree_",
    "Forest": "votes_encoded",
}
_INTERNAL_CLASSES = {"EncodedModel"}
# These classes are made by a function, so their constructors are not public.
_NOT_CONSTRUCTED = (guesswho.Board, guesswho.Game, guesswho.GuessWhoError)


def public_objects(package: Any) -> list[Any]:
    """Return the classes and functions that a package exports."""
    return [getattr(package, name) for name in package.__all__]


def public_members(thing: Any) -> dict[str, Any]:
    """Return a class's public methods and properties by name. A function has none."""
    members = {}
    for owner in reversed(getattr(thing, "__mro__", ())):
        if not owner.__module__.startswith("guesswho"):
            continue
        internal = _INTERNAL_MEMBERS.get(owner.__name__, "").split()
        for name in vars(owner):
            member = getattr(thing, name, None)
            is_internal = name.startswith("_") or name in internal
            if owner.__name__ in _INTERNAL_CLASSES and not name.endswith("_"):
                is_internal = True
            if not is_internal and (is_property(member) or inspect.isroutine(member)):
                members[name] = member
    return members


def is_property(member: Any) -> bool:
    return isinstance(member, property | cached_property)


def parameters(thing: Any) -> list[inspect.Parameter]:
    """Return the public parameters of a function or a constructor, without their annotations."""
    if thing in _NOT_CONSTRUCTED:
        return []
    return [
        each.replace(annotation=each.empty)
        for each in inspect.signature(thing).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]


def parse_docstring(thing: Any) -> tuple[list[str], dict[str, str], str]:
    """Split a docstring into its paragraphs, its parameters' descriptions and its example."""
    text, prompt, example = inspect.cleandoc(thing.__doc__ or "").partition(">>> ")
    prose, _, arguments = text.partition("Args:\n")
    described = re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", arguments, re.MULTILINE)
    return (
        [" ".join(paragraph.split()) for paragraph in prose.strip().split("\n\n")],
        {name: " ".join(description.split()) for name, description in described},
        prompt + example,
    )


def _call(name: str, thing: Any) -> str:
    """Return how a function is called, such as `odds(n, m, rules='official')`."""
    if is_property(thing) or thing in _NOT_CONSTRUCTED:
        return name
    return f"{name}{inspect.Signature(parameters(thing))}"


def _entry(thing: Any) -> list[str]:
    """Return the Markdown blocks that describe a function, or a class without its members."""
    paragraphs, described, example = parse_docstring(thing)
    blocks = [f"## {thing.__name__}"]
    if thing not in _NOT_CONSTRUCTED:
        blocks.append(f"`{_call(thing.__name__, thing)}`")
    blocks += paragraphs
    if described:
        blocks.append("\n".join(f"- `{name}`: {text}" for name, text in described.items()))
    return [*blocks, f"```pycon\n{example}\n```"]


def _member_list(members: list[tuple[str, Any]]) -> str:
    """Return a Markdown list that describes methods and properties, without their examples."""
    lines = []
    for name, member in sorted(members):
        paragraphs, described, _ = parse_docstring(member)
        lines.append(f"- **`{_call(name, member)}`**: {' '.join(paragraphs)}")
        # The introduction to the estimators describes X and y once for all the methods.
        lines += [
            f"  - `{key}`: {text}" for key, text in described.items() if key not in ("X", "y")
        ]
    return "\n".join(lines)


def _game_reference() -> list[str]:
    """Return the Markdown blocks for `guesswho`, in alphabetical order."""
    blocks = []
    for thing in sorted(public_objects(guesswho), key=lambda each: each.__name__.lower()):
        blocks += _entry(thing)
        if members := public_members(thing):
            blocks += ["Its members are:", _member_list(list(members.items()))]
    return blocks


def _learn_reference() -> list[str]:
    """Return the blocks for `guesswho.learn`, with each shared member listed only once."""
    things = public_objects(guesswho.learn)
    owners: dict[tuple[str, Any], list[str]] = {}
    for thing in things:
        for member in public_members(thing).items():
            owners.setdefault(member, []).append(f"`{thing.__name__}`")
    groups: dict[tuple[str, ...], list[tuple[str, Any]]] = {}
    for member, classes in owners.items():
        groups.setdefault(tuple(classes), []).append(member)

    blocks = [*(block for thing in things for block in _entry(thing)), "## Methods and properties"]
    for classes in sorted(groups, key=len, reverse=True):
        is_all = len(classes) == sum(map(inspect.isclass, things))
        names = f"{', '.join(classes[:-1])} and {classes[-1]}"
        blocks.append("Every estimator has these:" if is_all else f"{names} have these:")
        blocks.append(_member_list(groups[classes]))
    return blocks


def current_pages() -> dict[Path, str]:
    """Return the text that each page should have."""
    references = {"python.md": _game_reference(), "estimators.md": _learn_reference()}
    pages = {}
    for name, blocks in references.items():
        introduction, _ = (PAGES / name).read_text("utf-8").split(MARKER)
        pages[PAGES / name] = introduction + MARKER + "\n" + "\n\n".join(blocks) + "\n"
    return pages


if __name__ == "__main__":
    for path, text in current_pages().items():
        path.write_text(text, "utf-8")
