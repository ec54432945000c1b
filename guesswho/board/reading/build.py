"""Builds a board from a grid of text.

Unused rows are dropped, and the grid is transposed if its columns are the characters. Each column
is then given a role: the names, the prior, the pictures, an identifier to leave out, or a trait.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.reading.columns import (
    holds_pictures,
    is_prior_heading,
    pictures_from,
    prior_from,
    refine_kind,
    trait_from,
    warn_of_spellings,
    with_bracketed_lists,
)
from guesswho.board.reading.declarations import Declaration, declarations_in, title_of, version_of
from guesswho.board.reading.names import (
    DOUBTFUL_REASONS,
    name_heading,
    names_from,
    why_identifier,
)
from guesswho.board.reading.ranges import min_max_headings, range_between
from guesswho.board.reading.varying import VaryingKind, is_varying_text, reinterpret
from guesswho.errors import GuessWhoError
from guesswho.tables.cells import MISSING_WORDS, is_flag, is_number
from guesswho.tables.detect.documents import is_own_format
from guesswho.tables.detect.unused_rows import without_unused_rows
from guesswho.tables.grid import SAMPLE_ROWS, Grid, check_size, default_heading, quoted_list
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import ColumnRole, FlawNotice, RoleGuess, RoutineNotice, ShapeGuess
from guesswho.tables.limits import MAX_LABEL_LENGTH
from guesswho.tables.read import without_ignored
from guesswho.tables.source import TableSource, quote_text
from guesswho.tables.table import MISSING_MARKERS, Column, Kind, RawCell
from guesswho.tables.words import is_name_word, is_trait_word
from guesswho.text import fold, listed


def with_characters_as_rows(grid: Grid, source: TableSource) -> Grid:
    """Return the grid with a row for each character, transposing it if the characters are its
    columns.
    """
    if source.options.name_column is not None or grid.kinds or not _is_sideways(grid):
        return grid
    corner, *names = grid.columns
    check_size(len(names), len(grid.lines), None, source)
    source.layout.is_sideways = True
    advice = f"If the rows are the characters, use --name-column {quote_text(corner)}."
    source.warn(ShapeGuess(f"Each column was read as a character. {advice}"))
    rows = zip(*grid.columns.values(), strict=True)
    columns = {NAME: names} | {trait: entries for trait, *entries in rows}
    return Grid(columns, [None] * len(names), metadata=grid.metadata)


def _is_sideways(grid: Grid) -> bool:
    """Return whether the table has a column for each character and a row for each trait.

    The first column's cells must all differ, and one of these clues must be present:

    - The top-left heading is a word such as "trait", as in `trait,Ann,Bob`.
    - Every column mixes words with numbers or yes/no values, and hardly any row does.
    - There are many capitalised headings, above a first column in lower case.
    """
    corner, *headings = grid.columns
    if any(map(is_name_word, headings)) or is_own_format(grid.metadata):
        return False
    columns = [grid.columns[heading][:30] for heading in headings]
    # Every column mixes words with flags or numbers, and hardly a row does.
    by_kinds = len(columns) > 2 and all(map(_is_mixed, columns))
    by_kinds = by_kinds and 4 * sum(map(_is_mixed, zip(*columns, strict=True))) < len(columns[0])
    by_capitals = (
        corner in (grid.keys, default_heading(0))
        and len(headings) > max(len(grid.lines), 10)  # A smaller table's shape tells nothing.
        and all(heading.istitle() for heading in headings)
        and all(str(label).islower() for label in grid.columns[corner][:SAMPLE_ROWS])
    )
    if not (len(headings) > 1 if is_trait_word(corner) else by_kinds or by_capitals):
        return False
    labels = {
        fold(each) for each in set(grid.columns[corner]) - MISSING_MARKERS if isinstance(each, str)
    }
    return len(labels - {NAME}) == len(grid.lines)


def _is_mixed(entries: Iterable[RawCell]) -> bool:
    """Return whether the cells are of mixed types, such as "red" with "yes", or "3" with "true"."""
    texts = {entry for entry in entries if isinstance(entry, str) and entry not in MISSING_MARKERS}
    unworded = {text for text in texts if is_number(text) or is_flag(text)}
    if any(map(is_number, texts)) and not texts.isdisjoint(("true", "false")):
        return True
    # M and F are one-letter categories and not a mixture, although F alone could mean false.
    words = (text for text in texts - unworded if len(text) > 1 and not is_varying_text(text))
    return bool(unworded - {"f", "F"}) and any(words)


def build_board(grid: Grid, source: TableSource) -> Board:
    """Build a board from named columns of text, choosing the names, traits, prior and pictures."""
    return _BoardBuilder(grid, source).board()


class _BoardBuilder:
    """Holds the state that is shared while the columns of a table are turned into a board."""

    def __init__(self, grid: Grid, source: TableSource) -> None:
        self.source, self.roles = source, source.layout.roles
        self.version = version_of(grid, source)
        if len(grid.columns) == 1 and not grid.keys:
            raise source.error(
                "it has one column, so there is nothing to ask about. Give each name some traits; "
                "in a table, separate the cells by commas, semicolons or tabs.",
                grid.lines[0],
            )
        # `whole` still has the ignored columns, because another option may name one of them.
        self.whole = with_characters_as_rows(without_unused_rows(grid, source), source)
        self.grid = without_ignored(self.whole, source)
        self.declared = declarations_in(self.whole, source)
        self.kept = {self.whole.heading_called(w, source) for w in source.options.keep_columns}
        self.one_of = {self.whole.heading_called(w, source) for w in source.options.one_of}
        # The columns that the user named or declared are never dropped as identifiers.
        declared = {heading for heading in self.grid.columns if fold(heading) in self.declared}
        self.chosen = self.kept | self.one_of | declared

    def board(self) -> Board:
        """Choose the columns for the names, the prior and the pictures, and build the board."""
        source, options, grid = self.source, self.source.options, self.grid
        names_at = self.assigned_column(ColumnRole.NAMES, options.name_column) or name_heading(
            grid, source
        )
        prior_at = self.assigned_column(ColumnRole.PRIOR, options.prior_column)
        picture_at = (
            self.assigned_column(ColumnRole.PICTURE, options.picture_column)
            or self.likely_pictures()
        )
        roles = {
            prior_at: ColumnRole.PRIOR,
            picture_at: ColumnRole.PICTURE,
            names_at: ColumnRole.NAMES,
        }
        self.roles |= {heading: role for heading, role in roles.items() if heading}
        names = names_from(names_at, self.whole, source)
        traits = self.traits(names_at, names)
        prior = prior_from(prior_at, names, self.whole, source) if prior_at else None
        picture = pictures_from(picture_at, self.whole, source) if picture_at else None
        return Board(title_of(grid, source), names, traits, tuple(source.warnings), prior, picture)

    def declaration(self, heading: str) -> Declaration:
        """Return what the file declares about this column, or an empty declaration."""
        return self.declared.get(fold(heading), Declaration())

    def assigned_column(self, role: ColumnRole, option: str | None) -> str | None:
        """Return the heading of the column chosen for a purpose, such as holding pictures, or None.

        `option` is the column that the user named, as with `--picture-column`. If it is None, the
        file's `traits` section decides.
        """
        if option is not None:
            return self.whole.heading_called(option, self.source)
        found = [each for each in self.grid.columns if self.declaration(each).role is role]
        if len(found) > 1:
            raise self.source.error(f"there are {role} {quoted_list(found)}. Keep one.")
        return found[0] if found else None

    def likely_pictures(self) -> str | None:
        """Return the heading of the first column that holds paths of image files, or None.

        Columns that the user kept or declared are skipped. A version 1 board has no pictures.
        """
        columns = {} if self.version == 1 else self.grid.columns
        free = (heading for heading in columns if heading not in self.chosen)
        return next((heading for heading in free if holds_pictures(columns[heading])), None)

    def traits(self, names_at: str | None, names: Sequence[str]) -> tuple[Trait, ...]:
        """Convert the columns that have no other role to traits, leaving out identifiers with a
        warning.

        Declared traits come first, in the order of their declarations. The rest follow in the
        file's order.
        """
        source, headings = self.source, list(self.grid.columns)
        before_names = headings[: headings.index(names_at) if names_at in headings else 1]
        traits: dict[str, Trait | None] = dict.fromkeys(self.declared)
        left_out = {}
        for heading in headings:
            declaration = self.declaration(heading)
            if heading in self.roles or declaration.role:
                continue
            first_warning = len(source.warnings)
            column = self.literal_column(heading, declaration)
            if reason := self.why_no_trait(column, heading in before_names):
                left_out[f"{quote_text(heading)} ({reason})"] = reason
                self.roles[heading] = ColumnRole.LEFT_OUT
            elif problem := _why_unaskable(column):
                source.warn(FlawNotice(f"{quote_text(heading)} was left out: {problem}."))
                self.roles[heading] = ColumnRole.LEFT_OUT
            else:
                traits[fold(heading)] = trait = self.trait(column, declaration, first_warning)
                source.layout.kinds.append(trait.kind)
        if left_out:
            notice = RoutineNotice if DOUBTFUL_REASONS.isdisjoint(left_out.values()) else RoleGuess
            flaw = f"These columns were left out, as they are not traits: {listed(list(left_out))}."
            advice = "To ask about one, use --keep-column; if it holds the names, --name-column."
            source.warn(notice(f"{flaw} {advice}"))
        if self.version > 2:
            traits |= self.min_max_traits(traits, names)
        return tuple(filter(None, traits.values()))

    def literal_column(self, heading: str, declaration: Declaration) -> Column:
        """Parse a column as yes/no, numbers, categories or lists, taking each cell literally.

        A cell such as `4-6` stays text here, and `with_possible_values` may later make it a range.
        """
        grid, kind = self.grid, declaration.kind
        if declaration.reading and not kind:
            kind = Kind.LIST if tuple in set(map(type, grid.columns[heading])) else Kind.CATEGORY
        try:
            return typed_column(grid, heading, self.source, kind, self.version > 1)
        except GuessWhoError:
            if (
                self.version < 3
                or not declaration.reading
                or tuple in map(type, grid.columns[heading])
            ):
                raise
        # A declared flag or number may have cells that vary. `trait` checks that they fit.
        return typed_column(grid, heading, self.source, Kind.CATEGORY)

    def min_max_traits(
        self, traits: dict[str, Trait | None], names: Sequence[str]
    ) -> dict[str, Trait | None]:
        """Return a range trait, such as `length`, for each pair like `length_min` and `length_max`.

        The keys are normalised names, and a value is None if the cells do not form ranges. A pair
        is skipped if `--keep-column` names one of its columns. It is also skipped if the file
        declares the kinds of both columns but not the range, so that a board saved without the
        range does not gain it on loading.
        """
        found: dict[str, Trait | None] = {}
        for name, *ends in min_max_headings(self.grid.columns):
            lower, upper = (traits.get(fold(end)) for end in ends)
            declaration = self.declared.get(fold(name))
            are_separate = not declaration and all(self.declaration(end).reading for end in ends)
            if lower and upper and self.kept.isdisjoint(ends) and not are_separate:
                trait = range_between(name, lower, upper, names, self.source)
                if trait and declaration:
                    trait = declaration.applied_to(trait, self.source)
                found[fold(name)] = trait
        return found

    def why_no_trait(self, column: Column, before_names: bool) -> str | None:
        """Return the reason to leave a column off the board, such as "ids", or None if it is a
        trait.
        """
        if column.name in self.chosen:
            return None
        is_keys = column.name == self.grid.keys
        return "the records' keys" if is_keys else why_identifier(column, before_names=before_names)

    def trait(self, column: Column, declaration: Declaration, first_warning: int) -> Trait:
        """Convert a column to a trait, applying what the file's `traits` section says about it.

        `first_warning` is how many warnings there were before this column was parsed. Those after
        it are withdrawn if a better interpretation of the cells makes them out of date.
        """
        heading, source = column.name, self.source
        is_guess = not (declaration.kind or declaration.reading or heading in self.grid.kinds)
        if is_guess:
            if self.version > 2 and heading not in self.kept:
                column = with_bracketed_lists(column, self.grid, source)
            column = refine_kind(column, self.grid, source, is_kept=heading in self.kept)
        trait = trait_from(column, has_unknowns=self.version > 1)
        if trait.kind in (Kind.CATEGORY, Kind.LIST):
            trait = self.with_possible_values(trait, declaration, first_warning)
        if is_guess and heading not in self.kept and trait.kind in (Kind.CATEGORY, Kind.LIST):
            warn_of_spellings(trait, source)
        is_open = heading not in self.chosen and ColumnRole.PRIOR not in self.roles.values()
        if is_open and column.kind is Kind.NUMBER and is_prior_heading(heading):
            name = quote_text(heading)
            guess = f"{name} was read as a trait to ask about. If it says how likely each character"
            source.warn(RoleGuess(f"{guess} is, use --prior-column {name}; if not, --keep-column."))
        return declaration.applied_to(trait, source)

    def with_possible_values(
        self, literal: Trait, declaration: Declaration, first_warning: int
    ) -> Trait:
        """Return the trait with cells such as `4-6` read as several possible values.

        `literal` has those cells as plain text, and is returned as it is unless `--one-of`, the
        file's declaration or the cells themselves call for the change. The column's earlier
        warnings, from index `first_warning` on, are deleted if they are superseded. Raise an error
        if a cell does not fit the kind that the file declares.
        """
        heading, source = literal.name, self.source
        reading = VaryingKind.ONE_OF if heading in self.one_of else declaration.reading
        if not reading and (self.version < 3 or declaration.kind or heading in self.kept):
            return literal
        cells, last_warning = self.grid.columns[heading], len(source.warnings)
        trait = reinterpret(literal, cells, reading, source)
        if trait or len(source.warnings) > last_warning:
            # A warning such as "read as words because of 4-6" is either untrue or superseded.
            del source.warnings[first_warning:last_warning]
        if trait or reading in (None, VaryingKind.ONE_OF) or not literal.holders:
            return trait or literal
        alone = {label: replace(literal, values=(label,)) for label in literal.holders}
        misfits = (each for each in alone if not reinterpret(alone[each], [each], reading, source))
        odd = next((each for each in misfits if each.casefold() not in MISSING_WORDS), max(alone))
        problem = f"the kind of {quote_text(heading)} is {reading}, which {quote_text(odd)} does"
        raise source.error(f"{problem} not fit.", self.grid.lines[literal.holders[odd][0]])


def _why_unaskable(column: Column) -> str | None:
    """Return why no question could be asked about the column, or None if one can.

    The reasons are the reserved heading "name", and text that is too long to quote.
    """
    if fold(column.name) == NAME:
        return "that word is reserved for the names. If it holds them, use --name-column"
    labels = (label for value in column.meanings.values() for label in labels_in(value))
    if max(map(len, (column.name, *labels))) > MAX_LABEL_LENGTH:
        return (
            f"text of more than {MAX_LABEL_LENGTH} letters is too long for a question. Shorten it"
        )
    return None
