"""A grid of text -> a board. Each column gets a role, and those that describe become traits."""

from collections.abc import Collection, Mapping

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
    options, is_version_1 = source.options, version_of(grid, source) == 1
    if len(grid.columns) == 1 and not grid.keys:
        problem = "it has one column, so there is nothing to ask about. Give each name some traits;"
        cure = "in a table, separate the cells by commas, semicolons or tabs."
        raise source.error(f"{problem} {cure}", grid.lines[0])
    whole = upright(without_unused_rows(grid, source), source)
    grid, declared = without_ignored(whole, source), declarations_in(whole, source)
    chosen = {whole.heading_called(wanted, source) for wanted in options.keep_columns}
    chosen |= {heading for heading in grid.columns if fold(heading) in declared}

    def heading_for(role: Role, option: str | None) -> str | None:
        found = [
            each for each in grid.columns if declared.get(fold(each), Declaration()).role is role
        ]
        if option is None and len(found) > 1:
            raise source.error(f"there are {role} {quoted(found)}. Keep one.")
        return next(iter(found), None) if option is None else whole.heading_called(option, source)

    names_at = heading_for(Role.NAMES, options.name_column) or name_heading(grid, source)
    prior_at = heading_for(Role.PRIOR, options.prior_column)
    pictured = (
        each for each in grid.columns if each not in chosen and holds_pictures(grid.columns[each])
    )
    picture_at = heading_for(Role.PICTURE, options.picture_column) or (
        None if is_version_1 else next(pictured, None)
    )
    roles = {prior_at: Role.PRIOR, picture_at: Role.PICTURE, names_at: Role.NAMES}
    source.layout.roles |= {heading: role for heading, role in roles.items() if heading}
    names = names_from(names_at, whole, source)
    traits = _traits(grid, chosen, declared, source, has_unknowns=not is_version_1)
    for trait in () if prior_at else traits:
        if trait.kind is Kind.NUMBER and says_prior(trait.name) and trait.name not in chosen:
            guess = f"{shown(trait.name)} was read as a trait to ask about. If it says how likely"
            cure = (
                f"each character is, use --prior-column {shown(trait.name)}; if not, --keep-column."
            )
            source.warn(RoleGuess(f"{guess} {cure}"))
    prior = prior_from(prior_at, names, whole, source) if prior_at else None
    picture = pictures_from(picture_at, whole, source) if picture_at else None
    return Board(title_of(grid, source), names, traits, tuple(source.warnings), prior, picture)


def _traits(
    grid: Grid,
    chosen: Collection[str],
    declared: Mapping[str, Declaration],
    source: Source,
    *,
    has_unknowns: bool,
) -> tuple[Trait, ...]:
    """Those that the board declares, in its order, and then the rest in the file's."""
    roles, headings = source.layout.roles, list(grid.columns)
    names_place = next((n for n, each in enumerate(headings) if roles.get(each) is Role.NAMES), 1)
    traits: dict[str, Trait | None] = dict.fromkeys(declared)
    left_out = {}
    for place, heading in enumerate(headings):
        declaration = declared.get(fold(heading), Declaration())
        if roles.setdefault(heading, Role.LEFT_OUT) is not Role.LEFT_OUT or declaration.role:
            continue
        column = typed_column(grid, heading, source, declaration.kind, hedged=has_unknowns)
        reason = "the records' keys" if heading == grid.keys else None
        if heading not in chosen and (
            reason := reason or why_identifier(column, before_names=place < names_place)
        ):
            left_out[f"{shown(heading)} ({reason})"] = reason
        elif problem := _why_unaskable(column):
            source.warn(Flaw(f"{shown(heading)} was left out: {problem}."))
        else:
            if not declaration.kind and heading not in grid.kinds:
                column = reconsidered(
                    column,
                    grid,
                    source,
                    is_kept=heading in chosen and fold(heading) not in declared,
                )
            traits[fold(heading)] = declaration.applied_to(
                trait_from(column, has_unknowns=has_unknowns), source
            )
            roles[heading], source.layout.kinds[heading] = Role.TRAIT, column.kind
    if left_out:
        notice = Routine if GUESSES.isdisjoint(left_out.values()) else RoleGuess
        cure = "To ask about one, use --keep-column; if it holds the names, --name-column."
        source.warn(notice(f"Left out, as no trait: {listed(list(left_out))}. {cure}"))
    return tuple(filter(None, traits.values()))


def _why_unaskable(column: Column) -> str | None:
    if fold(column.name) == NAME:
        return "questions keep that word for the names. If it holds them, use --name-column"
    values = () if column.kind is Kind.NUMBER else column.meanings.values()
    if any(
        len(text) > LONGEST_LABEL for each in (column.name, *values) for text in labels_in(each)
    ):
        return (
            f"it has text of more than {LONGEST_LABEL} letters, too long for a question. Shorten it"
        )
    return None
