"""Reads the metadata of a YAML or JSON board: its version, its title and its `traits` section."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from guesswho.board.board import Synonym, Trait
from guesswho.board.reading.ranges import min_max_headings
from guesswho.board.reading.varying import VaryingKind
from guesswho.tables.cells import parse_number
from guesswho.tables.formats.document import DocumentMapping, DocumentNode, is_missing, repeated_key
from guesswho.tables.grid import Grid, quoted_list
from guesswho.tables.layout import ColumnRole, UnreadNotice
from guesswho.tables.limits import MAX_LABEL_LENGTH, MAX_QUESTION_LENGTH
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import MISSING_MARKERS, Kind
from guesswho.text import CONTROL_CHARACTER, fold, listed

VERSION = 3
PRIOR, PICTURE = "prior", "picture"
_ROLES = {PRIOR: ColumnRole.PRIOR, PICTURE: ColumnRole.PICTURE}
_KINDS = list(dict.fromkeys([*Kind, *VaryingKind, *_ROLES]))
_KEYS = ("ask", "kind", "also", "cost")


class Declaration(NamedTuple):
    """What a board file says about one trait in its `traits` section, such as its kind and its
    cost.
    """

    kind: Kind | None = None
    ask: str | Mapping[str, str] | None = None  # The question's wording, or one for each value.
    also: tuple[Synonym, ...] = ()  # Other words for the trait or for its values.
    cost: float = 1  # What it costs to ask about the trait.
    role: ColumnRole | None = None  # This is set for a prior or a picture.
    reading: VaryingKind | None = None  # This is set if the declared kind allows cells that vary.

    def applied_to(self, trait: Trait, source: TableSource) -> Trait:
        """Return the trait with the question wording, synonyms and cost from the board's file.

        Where the file gives wording or synonyms for one value, such as "Red", that value is matched
        to the trait's own spelling, such as "red". A value that no character has causes a warning.
        """
        ask, name = self.ask, quote_text(trait.name)
        labels = [*(ask if isinstance(ask, Mapping) else ()), *(each.label for each in self.also)]
        known = {label: trait.label_by_key.get(fold(label)) for label in labels if label}
        if unused := [label for label in known if not known[label]]:
            source.warn(
                UnreadNotice(
                    f"{name} has words for {quoted_list(unused)}, which nobody has. "
                    "Check the spelling."
                )
            )
        if isinstance(ask, Mapping):
            ask = {known.get(label) or label: text for label, text in ask.items()}
        elif ask and trait.kind is Kind.FLAG and trait.written and "{}" in ask:
            problem = f"The question for {name} is not used, because it is a yes/no trait."
            source.warn(UnreadNotice(f"{problem} Write it without {{}}."))
            ask = None
        elif ask and trait.kind is not Kind.FLAG and "{}" not in ask:
            source.warn(
                UnreadNotice(f"The question for {name} is unused. Put {{}} where the value goes.")
            )
        also = (Synonym(word, of and known[of]) for word, of in self.also if of not in unused)
        return replace(trait, ask=ask, also=tuple(also), cost=self.cost)


def version_of(grid: Grid, source: TableSource) -> int:
    """Return the board file's format version, which is the newest if it declares none.

    Raise an error if the version is newer than this program can read.
    """
    written = str(grid.metadata.get("version"))
    if written.isdecimal() and float(written) > VERSION:
        raise source.error(
            f"it is version {quote_text(written)}, and this guesswho reads boards up to version "
            f"{VERSION}. Install a newer one; or, if the number is your own, remove it."
        )
    return int(written) if written in ("1", "2") else VERSION


def title_of(grid: Grid, source: TableSource) -> str:
    """Return the board's title: its `name` or `title` field, or else the file's name, or
    "Board".
    """
    titles = (*map(grid.metadata.get, ("name", "title")), source.path and source.path.stem, "Board")
    texts = (" ".join(CONTROL_CHARACTER.sub(" ", t).split()) for t in titles if isinstance(t, str))
    return next(text for text in texts if text not in MISSING_MARKERS)


def declarations_in(grid: Grid, source: TableSource) -> dict[str, Declaration]:
    """Parse a board file's `traits` section into declarations, keyed by normalised trait name."""
    traits, columns = grid.metadata.get("traits"), set(map(fold, grid.columns))
    if not isinstance(traits, DocumentMapping):
        return {}
    allows_varying = version_of(grid, source) > 2
    if allows_varying:
        columns |= {fold(name) for name, _, _ in min_max_headings(grid.columns)}
    declarations: dict[str, Declaration] = {}
    for name, entry in traits.items():
        if fold(name) in declarations:
            raise repeated_key(name, traits.line_of(name), source)
        if fold(name) not in columns:
            source.warn(
                UnreadNotice(
                    f"{quote_text(name)} is listed under traits, but nobody has it. "
                    "Check the spelling."
                )
            )
        line = traits.line_of(name)
        declarations[fold(name)] = found = _declaration(quote_text(name), entry, line, source)
        if found.reading and not found.kind and not allows_varying:
            problem = f"the kind of {quote_text(name)} is {found.reading}, which needs version 3."
            raise source.error(f"{problem} Write version: 3 at the top.", line)
    return declarations


def _declaration(
    name: str, entry: DocumentNode, line: int | None, source: TableSource
) -> Declaration:
    """Parse and validate what a board file's `traits` section says about the trait called `name`.

    `entry` is a mapping such as `{kind: flag, cost: 2}`, or plain text, which is taken as the
    wording of the trait's question.
    """

    def require(is_true: object, key: str, what: str) -> None:
        if not is_true:
            raise source.error(f"the {key} of {name} must be {what}.", line)

    if isinstance(entry, list) or is_missing(entry):  # Other programs list the values here.
        return Declaration()
    given: Any = {"ask": entry} if isinstance(entry, str) else entry
    if unknown := [key for key in given if key not in _KEYS]:
        source.warn(
            UnreadNotice(
                f"Under {name}, {quoted_list(unknown)} was ignored. Use {listed(_KEYS, 'or')}."
            )
        )
    kind, ask = given.get("kind"), given.get("ask")
    require(kind in (None, *_KINDS), "kind", listed(_KINDS, "or"))
    if kind in _ROLES:
        return Declaration(role=_ROLES[kind])
    texts = (
        [*ask, *ask.values()] if isinstance(ask, DocumentMapping) else [] if ask is None else [ask]
    )
    are_texts = all(isinstance(text, str) and text for text in texts)
    require(are_texts, "ask", "a question in quotes, or one for each value")
    is_short = all(len(text) <= MAX_QUESTION_LENGTH for text in texts)
    require(is_short, "ask", f"shortened to {MAX_QUESTION_LENGTH} letters, the limit")
    cost = parse_number(str(given.get("cost", 1))) or 0
    require(1e-100 < cost < 1e100, "cost", "a number above 0. A usual question costs 1")
    also = list(_synonyms(given.get("also", [])))
    are_words = all(isinstance(word, str) and len(word) <= MAX_LABEL_LENGTH for word, _ in also)
    require(are_words, "also", "a list of words, or a list for each value")
    ask = None if not ask or is_missing(ask) else ask
    return Declaration(
        kind=Kind(kind) if kind in list(Kind) else None,
        ask=ask,
        also=tuple(dict.fromkeys(also)),
        cost=cost,
        reading=VaryingKind(kind) if kind in list(VaryingKind) else None,
    )


def _synonyms(node: Any, label: str | None = None) -> Iterator[Synonym]:
    """Yield the synonyms in the `also` field of a trait's declaration.

    `[call]` gives a word for the trait, `{harsh: [rough]}` gives a word for one of its values, and
    `[call, {harsh: [rough]}]` gives both.
    """
    if isinstance(node, list):
        yield from (each for item in node for each in _synonyms(item, label))
    elif isinstance(node, DocumentMapping) and label is None and all(node):
        yield from (each for key, words in node.items() for each in _synonyms(words, key))
    elif not is_missing(node):
        yield Synonym(node, label)
