"""Saves a board in a format that people can edit: YAML, which reads back the same, or CSV."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import indent

import yaml

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.reading.declarations import PICTURE, PRIOR
from guesswho.board.reading.varying import VaryingKind
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.tables.formats.delimited import write_rows
from guesswho.tables.table import BLANK, Kind, Value
from guesswho.text import fold

_NEVER_WRAP = 2**31 - 1


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """A YAML writer that puts questions in double quotes, so that an apostrophe can be typed in
    them.
    """

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> object:
        return super().represent_scalar(tag, value, '"' if value.endswith("?") else style)


def export_board(board: Board, path: Path) -> None:
    """Save the board as YAML or CSV, according to the extension of the path."""
    writers = {".yaml": as_yaml, ".yml": as_yaml, ".csv": as_csv}
    if path.suffix.lower() not in writers:
        raise FileError(path, "a board is saved as YAML or CSV. End the name in .yaml or .csv.")
    write_atomically(path, writers[path.suffix.lower()](_with_pictures_from(path.parent, board)))


def as_yaml(board: Board) -> str:
    """Return the board as YAML. Each trait's kind is declared, so nothing is guessed on reading it
    back.
    """
    heading = yaml.dump(
        {"version": board.version, "name": board.name}, allow_unicode=True, sort_keys=False
    )
    columns = _columns(board)
    declared = filter(None, (*board.traits, board.prior, board.picture))
    traits = "".join(_entry(each.name, _declaration(each, board)) for each in declared)
    rows = zip(board.names, *(each.cells for each in columns), strict=True)
    characters = "".join(
        _entry(name, _record(columns, values, who)) for who, (name, *values) in enumerate(rows)
    )
    return f"{heading}\ntraits:\n{traits}\ncharacters:\n{characters}"


def as_csv(board: Board) -> str:
    """Return the board as CSV, with a row for each character and a column for each trait."""
    columns = _columns(board)
    rows = zip(board.names, *map(as_cells, columns), strict=True)
    text = write_rows([(NAME, *(each.name for each in columns)), *rows])
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the BOM to read UTF-8.


def as_cells(trait: Trait) -> list[str | float]:
    """Return a trait's values as they are written in a table, such as "yes", 3 or "mice; fish"."""
    missing = (
        "n/a" if trait.as_written.kind is Kind.FLAG else BLANK
    )  # A blank would be read back as no.
    # Alternatives are joined by "or", because a table has nowhere to declare `kind: one_of`.
    separator = "; " if trait.kind is Kind.LIST else " or "
    return [missing if value is None else _as_cell(value, separator) for value in trait.cells]


def _as_cell(value: str | float | tuple[str, ...], separator: str) -> str | float:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return separator.join(value) if isinstance(value, tuple) else value


def _columns(board: Board) -> list[Trait]:
    """Return the board's traits, followed by its prior and picture columns if it has them."""
    return list(filter(None, (*board.columns, board.prior, board.picture)))


def _with_pictures_from(folder: Path, board: Board) -> Board:
    """Return the board with its picture paths relative to `folder`, so that they can be moved
    together.
    """

    def relative(picture: Value) -> Value:
        with suppress(ValueError):  # On Windows, the picture may be on another drive.
            return picture and Path(os.path.relpath(str(picture), folder)).as_posix()
        return picture

    if not board.picture:
        return board
    values = tuple(map(relative, board.picture.values))
    picture = replace(board.picture, values=values)
    if fold(picture.name) == NAME:  # The pictures' file names also served as the names.
        picture = replace(picture, name=PICTURE)
    return replace(board, picture=picture)


def _declaration(trait: Trait, board: Board) -> dict[str, object]:
    """Return a trait's entry for the `traits` section of a YAML board, leaving out default
    values.
    """
    if trait is board.prior or trait is board.picture:
        return {"kind": PRIOR if trait is board.prior else PICTURE}
    by_label: dict[str | None, list[str]] = {}
    for word, label in trait.also:
        by_label.setdefault(label, []).append(word)
    own = by_label.pop(None, [])
    declaration = {
        "kind": declared_kind(trait),
        "ask": dict(trait.ask) if isinstance(trait.ask, Mapping) else trait.ask,
        "also": [*own, by_label] if own and by_label else own or by_label,
        "cost": trait.cost != 1 and trait.cost,
    }
    return {key: value for key, value in declaration.items() if value}


def declared_kind(trait: Trait) -> str:
    """Return the `kind` with which a board file declares this trait, such as "flag" or "one_of"."""
    if trait.written and (trait.kind is Kind.CATEGORY or trait.written.kind is Kind.LIST):
        return VaryingKind.ONE_OF.value
    return VaryingKind.DATE.value if trait.is_date else trait.kind.value


def _record(columns: list[Trait], cells: list[Value], who: int) -> dict[str, object]:
    """Return one character's fields for a YAML board.

    The first character lists every trait. Later ones leave out each no and each empty list, which
    are the defaults.
    """
    record: dict[str, object] = {}
    for trait, cell in zip(columns, cells, strict=True):
        if cell is None and trait.values[who] is False:
            continue  # This blank stands for no beside cells such as "variable". A null would not.
        if who == 0 or cell is None or cell or trait.as_written.kind is Kind.NUMBER:
            record[trait.name] = list(cell) if isinstance(cell, tuple) else cell
    return record


def _entry(key: str, fields: Mapping[str, object]) -> str:
    """Return the indented YAML for one character or trait of a saved board, as in `owl: {legs: 2}`.

    Writing them one at a time keeps a large board from filling the memory with PyYAML's nodes.
    """
    text = yaml.dump(
        {key: fields},
        Dumper=_Dumper,
        default_flow_style=None,
        allow_unicode=True,
        sort_keys=False,
        width=_NEVER_WRAP,
    )
    return indent(text, "  ")
