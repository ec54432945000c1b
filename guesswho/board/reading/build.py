"""A grid of text -> a board. Each column gets a role, and those that describe become traits."""

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.reading.declarations import Declaration, declarations_in, title_of, version_of
from guesswho.board.reading.identifiers import GUESSES, why_identifier
from guesswho.board.reading.names import name_heading, names_from
from guesswho.board.reading.rows import upright, without_unused_rows
from guesswho.board.reading.traits import reconsidered, trait_from
from guesswho.board.reading.unasked import holds_pictures, pictures_from, prior_from, says_prior
from guesswho.tables.grid import Grid, quoted
from guesswho.tables.kinds import typed_column
from guesswho.tables.layout import Role
from guesswho.tables.limits import LONGEST_LABEL
from guesswho.tables.notices import Flaw, RoleGuess, Routine
from guesswho.tables.read import without_ignored
from guesswho.tables.source import Source, shown
from guesswho.tables.table import Column, Kind
from guesswho.text import fold, listed


def build_board(grid: Grid, source: Source) -> Board:
    return _Builder(grid, source).board()


class _Builder:
    def __init__(self, grid: Grid, source: Source) -> None:
        self.source, self.roles = source, source.layout.roles
        self.is_version_1 = version_of(grid, source) == 1
        if len(grid.columns) == 1 and not grid.keys:
            raise source.error(
                "it has one column, so there is nothing to ask about. Give each name some traits; "
                "in a table, separate the cells by commas, semicolons or tabs.",
                grid.lines[0],
            )
        self.whole = upright(without_unused_rows(grid, source), source)
        self.grid = without_ignored(self.whole, source)
        self.declared = declarations_in(self.whole, source)
        self.kept = {self.whole.heading_called(w, source) for w in source.options.keep_columns}
        self.chosen = self.kept | {h for h in self.grid.columns if fold(h) in self.declared}

    def board(self) -> Board:
        source, options, grid = self.source, self.source.options, self.grid
        names_at = self.told(Role.NAMES, options.name_column) or name_heading(grid, source)
        prior_at = self.told(Role.PRIOR, options.prior_column)
        picture_at = self.told(Role.PICTURE, options.picture_column) or self.likely_pictures()
        roles = {prior_at: Role.PRIOR, picture_at: Role.PICTURE, names_at: Role.NAMES}
        self.roles |= {heading: role for heading, role in roles.items() if heading}
        names = names_from(names_at, self.whole, source)
        traits = self.traits(names_at)
        prior = prior_from(prior_at, names, self.whole, source) if prior_at else None
        picture = pictures_from(picture_at, self.whole, source) if picture_at else None
        return Board(title_of(grid, source), names, traits, tuple(source.warnings), prior, picture)

    def declaration(self, heading: str) -> Declaration:
        return self.declared.get(fold(heading), Declaration())

    def told(self, role: Role, option: str | None) -> str | None:
        """The column that an option, or else the board itself, gives this role."""
        if option is not None:
            return self.whole.heading_called(option, self.source)
        found = [each for each in self.grid.columns if self.declaration(each).role is role]
        if len(found) > 1:
            raise self.source.error(f"there are {role} {quoted(found)}. Keep one.")
        return found[0] if found else None

    def likely_pictures(self) -> str | None:
        columns = {} if self.is_version_1 else self.grid.columns
        free = (heading for heading in columns if heading not in self.chosen)
        return next((heading for heading in free if holds_pictures(columns[heading])), None)

    def traits(self, names_at: str | None) -> tuple[Trait, ...]:
        """Those that the board declares, in its order, and then the rest in the file's."""
        grid, source, headings = self.grid, self.source, list(self.grid.columns)
        before_names = headings[: headings.index(names_at) if names_at in headings else 1]
        traits: dict[str, Trait | None] = dict.fromkeys(self.declared)
        left_out = {}
        for heading in headings:
            declaration = self.declaration(heading)
            if heading in self.roles or declaration.role:
                continue
            column = typed_column(grid, heading, source, declaration.kind, not self.is_version_1)
            if reason := self.why_no_trait(column, heading in before_names):
                left_out[f"{shown(heading)} ({reason})"] = reason
                self.roles[heading] = Role.LEFT_OUT
            elif problem := _why_unaskable(column):
                source.warn(Flaw(f"{shown(heading)} was left out: {problem}."))
                self.roles[heading] = Role.LEFT_OUT
            else:
                traits[fold(heading)] = trait = self.trait(column, declaration)
                source.layout.kinds.append(trait.kind)
        if left_out:
            notice = Routine if GUESSES.isdisjoint(left_out.values()) else RoleGuess
            cure = "To ask about one, use --keep-column; if it holds the names, --name-column."
            source.warn(notice(f"Left out, as no trait: {listed(list(left_out))}. {cure}"))
        return tuple(filter(None, traits.values()))

    def why_no_trait(self, column: Column, before_names: bool) -> str | None:
        if column.name in self.chosen:
            return None
        is_keys = column.name == self.grid.keys
        return "the records' keys" if is_keys else why_identifier(column, before_names=before_names)

    def trait(self, column: Column, declaration: Declaration) -> Trait:
        heading, source = column.name, self.source
        if not declaration.kind and heading not in self.grid.kinds:
            column = reconsidered(column, self.grid, source, is_kept=heading in self.kept)
        is_open = heading not in self.chosen and Role.PRIOR not in self.roles.values()
        if is_open and column.kind is Kind.NUMBER and says_prior(heading):
            guess = f"{shown(heading)} was read as a trait to ask about. If it says how likely each"
            cure = f"character is, use --prior-column {shown(heading)}; if not, --keep-column."
            source.warn(RoleGuess(f"{guess} {cure}"))
        trait = trait_from(column, has_unknowns=not self.is_version_1)
        return declaration.applied_to(trait, source)


def _why_unaskable(column: Column) -> str | None:
    if fold(column.name) == NAME:
        return "questions keep that word for the names. If it holds them, use --name-column"
    labels = (label for value in column.meanings.values() for label in labels_in(value))
    if max(map(len, (column.name, *labels))) > LONGEST_LABEL:
        return f"text of more than {LONGEST_LABEL} letters is too long for a question. Shorten it"
    return None
