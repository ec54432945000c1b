"""Another file's rows, read for a model. It says what each column holds: a few rows may not."""

from collections.abc import Sequence

from guesswho.errors import GuessWhoError
from guesswho.learn.data.columns import RawColumn, match_columns, read_column
from guesswho.learn.data.dataset import Dataset, Feature, encode_new
from guesswho.tables.grid import Grid
from guesswho.tables.kinds import typed_column
from guesswho.tables.source import Source
from guesswho.tables.table import Kind


def features_in(
    grid: Grid, source: Source, features: Sequence[Feature], by_name: bool, target: str | None
) -> Dataset:
    if by_name:
        try:
            places = match_columns([feature.name for feature in features], list(grid.columns))
        except GuessWhoError as error:
            raise source.error(str(error)) from None
        headings = [list(grid.columns)[place] for place in places]
    elif len(grid.columns) == len(features):
        headings = list(grid.columns)
    elif len(headings := [each for each in grid.columns if each != target]) != len(features):
        raise source.error(
            f"it has {len(grid.columns):,} columns. The model's features have no names, so it "
            f"needs exactly {len(features):,}, in their order."
        )
    columns = [
        column_in(grid, source, heading, of_numbers=feature.categories is None)
        for heading, feature in zip(headings, features, strict=True)
    ]
    return encode_new(columns, features, by_name=False)


def column_in(grid: Grid, source: Source, heading: str, of_numbers: bool) -> RawColumn:
    kind: Kind | None = Kind.NUMBER
    if not of_numbers:
        kind = None if tuple in set(map(type, grid.columns[heading])) else Kind.CATEGORY
    return read_column(typed_column(grid, heading, source, kind), lines=grid.lines)
