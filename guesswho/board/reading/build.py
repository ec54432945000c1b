"""A grid of text -> a board: names from one column, and a trait from each that describes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.reading.cell_lists import split_lists
from guesswho.board.reading.declarations import (
    PICTURE,
    PRIOR,
    Declaration,
    check_version,
    declarations_in,
    fitted_synonyms,
    fitted_wording,
    title_of,
)
from guesswho.board.reading.identifiers import why_identifier
from guesswho.board.reading.names import heading_called, name_heading, names_from
from guesswho.board.reading.sideways import upright
from guesswho.board.reading.unasked import holds_pictures, pictures_from, prior_from, says_prior
from guesswho.board.reading.unused_rows import without_unused_rows
from guesswho.board.sets import set_of
from guesswho.tables.flags import YES, read_flags
from guesswho.tables.grid import BLANK, GAPS, UNKNOWN, Entry, Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Column, Kind, Value
from guesswho.text import fold, listed

_HEDGES = {
    "maybe",
    "sometimes",
    "probably",
    "probably yes",
    "probably no",
    "probably not",
    "unknown",
}


def build_board(
    grid: Grid,
    source: Source,
    name_column: str | None = None,
    keep_columns: Collection[str] = (),
    prior_column: str | None = None,
    picture_column: str | None = None,
) -> Board:
    check_version(grid, source)
    if len(grid.columns) == 1 and not grid.keys:
        raise source.error(
            "it has one column, so there is nothing to ask about. Give each name some traits; "
            "in a table, separate the cells by commas, semicolons or tabs.",
            grid.lines[0],
        )
    grid = without_unused_rows(grid, source)
    if name_column is None:
        grid = upright(grid, source)
        names_heading = name_heading(grid, source)
    else:
        names_heading = heading_called(name_column, grid, source)
    names = names_from(names_heading, grid, source)
    kept = {heading_called(wanted, grid, source) for wanted in keep_columns}
    declared = declarations_in(grid, source)
    prior_heading = _heading_for(PRIOR, prior_column, declared, grid, source)
    picture_heading = _heading_for(PICTURE, picture_column, declared, grid, source)
    if not picture_heading and not _is_version_1(grid):
        free = (each for each in grid.columns if each not in kept and fold(each) not in declared)
        picture_heading = next((each for each in free if holds_pictures(grid.columns[each])), None)
    prior = prior_from(prior_heading, names, grid, source) if prior_heading else None
    picture = pictures_from(picture_heading, grid, source) if picture_heading else None
    unasked = {prior_heading, picture_heading}
    unasked |= {each for each in grid.columns if declared.get(fold(each), Declaration()).role}
    columns = {
        h: each for h, each in grid.columns.items() if h == names_heading or h not in unasked
    }
    traits = _traits(replace(grid, columns=columns), names_heading, kept, declared, source)
    for trait in traits if not prior else ():
        is_chosen = trait.name in kept or fold(trait.name) in declared
        if trait.kind is Kind.NUMBER and says_prior(trait.name) and not is_chosen:
            source.warn(
                f"{shown(trait.name)} was read as a trait to ask about. If it says how likely each "
                f"character is, use --prior-column {shown(trait.name)}; if not, --keep-column."
            )
    return Board(title_of(grid, source), names, traits, tuple(source.warnings), prior, picture)


def _heading_for(
    role: str, option: str | None, declared: dict[str, Declaration], grid: Grid, source: Source
) -> str | None:
    if option is not None:
        return heading_called(option, grid, source)
    found = [each for each in grid.columns if declared.get(fold(each), Declaration()).role == role]
    if len(found) > 1:
        raise source.error(f"{listed(list(map(shown, found)))} are each a {role}. Keep one.")
    return found[0] if found else None


def _is_version_1(grid: Grid) -> bool:
    return grid.about.get("version") == "1"


def _traits(
    grid: Grid,
    names_heading: str | None,
    kept: Collection[str],
    declared: dict[str, Declaration],
    source: Source,
) -> tuple[Trait, ...]:
    """Those that the board declares, in its order, and then the rest in the file's."""
    headings = list(grid.columns)
    before_names = headings[: headings.index(names_heading)] if names_heading else headings[:1]
    traits: dict[str, Trait | None] = dict.fromkeys(declared)
    left_out = []
    for heading in (each for each in headings if each != names_heading):
        declaration = declared.get(fold(heading), Declaration())
        doubts = set() if _is_version_1(grid) else _doubts(grid.columns[heading], declaration.kind)
        known = [UNKNOWN if entry in doubts else entry for entry in grid.columns[heading]]
        column = typed_column(
            replace(grid, columns={heading: known}), heading, source, declaration.kind
        )
        is_wanted = heading in kept or fold(heading) in declared
        if not is_wanted and (reason := _why_no_trait(column, grid, heading in before_names)):
            left_out.append(f"{shown(heading)} ({reason})")
        elif problem := _why_unaskable(column):
            source.warn(f"{shown(heading)} was left out: {problem}.")
        else:
            traits[fold(heading)] = _trait(column, declaration, doubts, grid, source)
    if left_out:
        source.warn(
            f"Left out, as no trait: {listed(left_out)}. To ask about one, use --keep-column; "
            "if it holds the names, --name-column."
        )
    return tuple(filter(None, traits.values()))


def _trait(
    column: Column, declaration: Declaration, doubts: set[Entry], grid: Grid, source: Source
) -> Trait:
    heading = column.name
    if declaration.kind is None and (entries := split_lists(column) or _own_word_as_yes(column)):
        column = typed_column(replace(grid, columns={heading: entries}), heading, source)
    trait = Trait(heading, column.kind, _values(column, grid.columns[heading]))
    return replace(
        trait,
        ask=fitted_wording(declaration.ask, trait, source),
        also=fitted_synonyms(declaration.also, trait, source),
        cost=declaration.cost,
        unknown=set_of([who for who, entry in enumerate(grid.columns[heading]) if entry in doubts]),
    )


def _doubts(entries: Sequence[Entry], kind: Kind | None) -> set[Entry]:
    """The cells that mean "not known": ? anywhere, and a word such as maybe among yes and no."""
    texts = {entry for entry in set(entries) if isinstance(entry, str) and entry not in GAPS}
    hedges = {text for text in texts if fold(text) in _HEDGES}
    if not hedges or kind not in (None, Kind.FLAG):
        return {UNKNOWN}
    flags = read_flags(texts - hedges)
    return {UNKNOWN, *hedges} if flags or (kind and flags is not None) else {UNKNOWN}


def _why_unaskable(column: Column) -> str | None:
    if fold(column.name) == NAME:
        return "questions keep that word for the names. If it holds them, use --name-column"
    labels = (label for value in set(column.values) for label in labels_in(value))
    if any(len(text) > LONGEST_LABEL for text in (column.name, *labels)):
        return f"it has text of more than {LONGEST_LABEL} letters, too long for a question"
    return None


def _why_no_trait(column: Column, grid: Grid, before_names: bool) -> str | None:
    if column.name == grid.keys:
        return "the records' keys"
    if all(cell is None for cell in column.cells):
        return "empty"
    return why_identifier(column, before_names=before_names)


def _own_word_as_yes(column: Column) -> list[Entry] | None:
    """Under Hat, the word hat against blanks is a flag."""
    labels = set(column.values) - {None}
    if len(labels) != 1 or fold(str(labels.pop())) != fold(column.name):
        return None
    return [cell and YES for cell in column.cells]


def _values(column: Column, entries: Sequence[Entry]) -> tuple[Value, ...]:
    """To say nothing of a flag or a list is to say no, but not where others spell their no out."""
    if column.kind not in (Kind.FLAG, Kind.LIST):
        return column.values
    no: Value = False if column.kind is Kind.FLAG else ()
    silent = (None,) if False in column.values else (None, BLANK)
    pairs = zip(entries, column.values, strict=True)
    return tuple(no if entry in silent else value for entry, value in pairs)
