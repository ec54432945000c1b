"""A grid of text -> a board: names from one column, and a trait from each that describes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.reading.cell_lists import split_lists
from guesswho.board.reading.declarations import (
    Declaration,
    check_version,
    declarations_in,
    fitted_wording,
    title_of,
)
from guesswho.board.reading.identifiers import why_identifier
from guesswho.board.reading.names import heading_called, name_heading, names_from
from guesswho.board.reading.sideways import upright
from guesswho.board.reading.unused_rows import without_unused_rows
from guesswho.tables.flags import YES
from guesswho.tables.grid import BLANK, Entry, Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Column, Kind, Value
from guesswho.text import fold, listed


def build_board(
    grid: Grid, source: Source, name_column: str | None = None, keep_columns: Collection[str] = ()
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
    traits = _traits(grid, names_heading, kept, source)
    return Board(title_of(grid, source), names, traits, tuple(source.warnings))


def _traits(
    grid: Grid, names_heading: str | None, kept: Collection[str], source: Source
) -> tuple[Trait, ...]:
    """Those that the board declares, in its order, and then the rest in the file's."""
    declared = declarations_in(grid, source)
    headings = list(grid.columns)
    before_names = headings[: headings.index(names_heading)] if names_heading else headings[:1]
    traits: dict[str, Trait | None] = dict.fromkeys(declared)
    left_out = []
    for heading in (each for each in headings if each != names_heading):
        declaration = declared.get(fold(heading), Declaration())
        column = typed_column(grid, heading, source, declaration.kind)
        is_wanted = heading in kept or fold(heading) in declared
        if not is_wanted and (reason := _why_no_trait(column, grid, heading in before_names)):
            left_out.append(f"{shown(heading)} ({reason})")
        elif problem := _why_unaskable(column):
            source.warn(f"{shown(heading)} was left out: {problem}.")
        else:
            traits[fold(heading)] = _trait(column, declaration, grid, source)
    if left_out:
        source.warn(
            f"Left out, as no trait: {listed(left_out)}. To ask about one, use --keep-column; "
            "if it holds the names, --name-column."
        )
    return tuple(filter(None, traits.values()))


def _trait(column: Column, declaration: Declaration, grid: Grid, source: Source) -> Trait:
    heading = column.name
    if declaration.kind is None and (entries := split_lists(column) or _own_word_as_yes(column)):
        column = typed_column(replace(grid, columns={heading: entries}), heading, source)
    trait = Trait(heading, column.kind, _values(column, grid.columns[heading]))
    return replace(trait, ask=fitted_wording(declaration.ask, trait, source))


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
