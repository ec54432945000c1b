"""What a YAML or JSON board says beside its characters: its version, its name and its traits."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias, cast

from guesswho.board.board import Trait
from guesswho.tables.document import Fields, Node, repeated_key
from guesswho.tables.grid import GAPS, Grid
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold, listed

VERSION = 1
LONGEST_QUESTION = 500

Wording: TypeAlias = str | Mapping[str, str] | None


class Declaration(NamedTuple):
    kind: Kind | None = None
    ask: Wording = None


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


def _declaration(name: str, entry: Node, line: int | None, source: Source) -> Declaration:
    if isinstance(entry, list) or entry in GAPS:  # such as another program's list of values
        return Declaration()
    if isinstance(entry, str):
        entry = Fields(ask=entry)
    if unknown := [shown(key) for key in entry if key not in ("kind", "ask")]:
        source.warn(f"The trait {shown(name)} takes ask and kind; {listed(unknown)} went unread.")
    kind, ask = entry.get("kind"), entry.get("ask")
    if kind is not None and kind not in list(Kind):
        raise source.error(f"the kind of {shown(name)} must be {listed(list(Kind), 'or')}.", line)
    texts = [*ask, *ask.values()] if isinstance(ask, Fields) else [ask]
    if ask is not None and not all(isinstance(text, str) and text for text in texts):
        problem = f"the ask of {shown(name)} must be a question in quotes, or one for each value."
        raise source.error(problem, line)
    if any(len(text or "") > LONGEST_QUESTION for text in texts):
        problem = f"the ask of {shown(name)} is longer than {LONGEST_QUESTION} letters, the limit."
        raise source.error(f"{problem} Shorten it.", line)
    return Declaration(Kind(str(kind)) if kind else None, cast(Wording, ask or None))
