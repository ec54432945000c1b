"""Writing a board to a file that people edit: YAML, which reads back the same, or CSV."""

from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

import yaml

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.reading.declarations import VERSION
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.tables.delimited import write_rows
from guesswho.tables.grid import UNKNOWN
from guesswho.tables.table import Kind, Value

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NEVER_WRAP = 2**31 - 1


def export_board(board: Board, path: Path) -> None:
    """Write the format that the file's extension names."""
    writers = {".yaml": as_yaml, ".yml": as_yaml, ".csv": as_csv}
    if path.suffix.lower() not in writers:
        raise FileError(path, "a board is saved as YAML or CSV. End the name in .yaml or .csv.")
    write_atomically(path, writers[path.suffix.lower()](board))


def as_yaml(board: Board) -> str:
    """Every trait is declared with its kind, so that reading it back guesses nothing."""
    heading = yaml.dump(
        {"version": VERSION, "name": board.name}, allow_unicode=True, sort_keys=False
    )
    traits = "".join(_entry(trait.name, _declaration(trait)) for trait in board.traits)
    characters = "".join(_entry(name, _record(board, who)) for who, name in enumerate(board.names))
    return f"{heading}\ntraits:\n{traits}\ncharacters:\n{characters}"


def as_csv(board: Board) -> str:
    rows = zip(board.names, *(map(as_cell, trait.values) for trait in board.traits), strict=True)
    text = write_rows([(NAME, *(trait.name for trait in board.traits)), *rows])
    return text if text.isascii() else f"\ufeff{text}"  # without the mark, Excel garbles accents


def as_cell(value: Value) -> str | float:
    """A value as a table shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "; ".join(value)
    return UNKNOWN if value is None else value


def _declaration(trait: Trait) -> dict[str, object]:
    ask = dict(trait.ask) if isinstance(trait.ask, Mapping) else trait.ask
    return {"kind": trait.kind.value} | ({"ask": ask} if ask else {})


def _record(board: Board, character: int) -> dict[str, object]:
    """The first shows every trait. After it, a no and an empty list go without saying."""
    values = ((trait, trait.values[character]) for trait in board.traits)
    return {
        trait.name: list(value) if isinstance(value, tuple) else value
        for trait, value in values
        if character == 0 or value is None or value or trait.kind is Kind.NUMBER
    }


def _entry(key: str, fields: Mapping[str, object]) -> str:
    """Dumping an entry at a time keeps a large board from filling memory with PyYAML's nodes."""
    text = yaml.dump(
        {key: fields},
        Dumper=_DUMPER,
        default_flow_style=None,
        allow_unicode=True,
        sort_keys=False,
        width=_NEVER_WRAP,
    )
    return indent(text, "  ")
