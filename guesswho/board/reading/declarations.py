"""What a YAML or JSON board says beside its characters: its version, its name and its traits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias, cast

from guesswho.board.board import Synonym, Trait
from guesswho.tables.document import Fields, Node, repeated_key
from guesswho.tables.grid import GAPS, Grid
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.numbers import read_numbers
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold, listed

VERSION = 2
LONGEST_QUESTION = 500
PRIOR, PICTURE = ROLES = "prior", "picture"
_KEYS = ("ask", "kind", "also", "cost")

Wording: TypeAlias = str | Mapping[str, str] | None


class Declaration(NamedTuple):
    kind: Kind | None = None
    ask: Wording = None
    also: tuple[Synonym, ...] = ()
    cost: float = 1
    role: str | None = None  # of a column that is never asked about


def check_version(grid: Grid, source: Source) -> None:
    version = grid.about.get("version")
    if isinstance(version, str) and version.isdecimal() and float(version) > VERSION:
        raise source.error(
            f"it is version {shown(version)}, and this guesswho reads boards up to version "
            f"{VERSION}. Install a newer one; or, if the number is your own, remove it."
        )


def title_of(grid: Grid, source: Source) -> str:
    titles = (grid.about.get("name"), grid.about.get("title"), source.path.stem, "Board")
    texts = (" ".join(CONTROL_CHARACTER.sub(" ", t).split()) for t in titles if isinstance(t, str))
    return next(text for text in texts if text not in GAPS)


def declarations_in(grid: Grid, source: Source) -> dict[str, Declaration]:
    """The entries under `traits`, by folded name."""
    traits = grid.about.get("traits")
    if not isinstance(traits, Fields):
        return {}
    columns = set(map(fold, grid.columns))
    declarations: dict[str, Declaration] = {}
    for name, entry in traits.items():
        if fold(name) in declarations:
            raise repeated_key(name, traits.line_of(name), source)
        if fold(name) not in columns:
            source.warn(f"{shown(name)} is listed under traits, but no character has it.")
        declarations[fold(name)] = _declaration(name, entry, traits.line_of(name), source)
    return declarations


def fitted_wording(ask: Wording, trait: Trait, source: Source) -> Wording:
    """The maker's questions, filed under the labels as the trait spells them."""
    if not isinstance(ask, Mapping):
        if ask and trait.kind is not Kind.FLAG and "{}" not in ask:
            source.warn(
                f"The question for {shown(trait.name)} is unused: it needs {{}} for a value."
            )
        return ask
    if unused := [shown(label) for label in ask if fold(label) not in trait.label_by_key]:
        source.warn(f"{shown(trait.name)} has a question for {listed(unused)}, which nobody has.")
    return {trait.label_by_key.get(fold(label), label): text for label, text in ask.items()}


def fitted_synonyms(also: tuple[Synonym, ...], trait: Trait, source: Source) -> tuple[Synonym, ...]:
    """The maker's other words, less those for a value that nobody has."""
    labels = {label: trait.label_by_key.get(fold(label)) for _, label in also if label}
    if unused := [shown(label) for label, known in labels.items() if not known]:
        source.warn(f"{shown(trait.name)} has other words for {listed(unused)}, which nobody has.")
    fitting = (each for each in also if not each.label or labels[each.label])
    return tuple(Synonym(word, label and labels[label]) for word, label in fitting)


def _declaration(name: str, entry: Node, line: int | None, source: Source) -> Declaration:
    if isinstance(entry, list) or entry in GAPS:  # such as another program's list of values
        return Declaration()
    if isinstance(entry, str):
        entry = Fields(ask=entry)
    if unknown := [shown(key) for key in entry if key not in _KEYS]:
        source.warn(
            f"The trait {shown(name)} takes {listed(_KEYS)}; {listed(unknown)} went unread."
        )
    kind, ask = entry.get("kind"), entry.get("ask")
    if kind is not None and kind not in (kinds := [*Kind, *ROLES]):
        raise source.error(f"the kind of {shown(name)} must be {listed(kinds, 'or')}.", line)
    if kind in ROLES:
        return Declaration(role=str(kind))
    texts = [*ask, *ask.values()] if isinstance(ask, Fields) else [ask]
    if ask is not None and not all(isinstance(text, str) and text for text in texts):
        problem = f"the ask of {shown(name)} must be a question in quotes, or one for each value."
        raise source.error(problem, line)
    if any(len(text or "") > LONGEST_QUESTION for text in texts):
        problem = f"the ask of {shown(name)} is longer than {LONGEST_QUESTION} letters, the limit."
        raise source.error(f"{problem} Shorten it.", line)
    written = str(entry.get("cost", 1))
    cost = (read_numbers([written], ".") or read_numbers([written], ",") or {}).get(written, 0)
    if not 1e-100 < cost < 1e100:
        problem = f"the cost of {shown(name)} must be a number above 0, not {shown(written)}."
        raise source.error(f"{problem} A usual question costs 1.", line)
    try:
        also = tuple(dict.fromkeys(_synonyms(entry.get("also", []))))
    except ValueError:
        problem = f"the also of {shown(name)} must be a list of words, or a list for each value."
        raise source.error(problem, line) from None
    return Declaration(Kind(str(kind)) if kind else None, cast(Wording, ask or None), also, cost)


def _synonyms(node: Node, label: str | None = None) -> Iterator[Synonym]:
    """`[call]` for the trait, `{harsh: [rough]}` for a value, or `[call, {harsh: [rough]}]`."""
    if isinstance(node, list):
        for item in node:
            yield from _synonyms(item, label)
    elif isinstance(node, Fields) and label is None and set(GAPS).isdisjoint(node):
        for key, words in node.items():
            yield from _synonyms(words, key)
    elif not isinstance(node, str) or len(node) > LONGEST_LABEL:
        raise ValueError
    elif node not in GAPS:
        yield Synonym(node, label)
