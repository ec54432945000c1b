"""`guesswho board`: shows a board's table, identical cards and likely faults, or saves it.

With `--balance`, it also reports how fair the board is and which one cell is best to change.
"""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from guesswho.board.board import NAME, Board, Day, Range, Trait
from guesswho.board.checks import advice_for_twins, findings
from guesswho.board.export import as_cells, declared_kind, export_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.cards.artwork import Artwork
from guesswho.cli.board_options import with_board_and_layout
from guesswho.cli.help import SectionedCommand
from guesswho.cli.options import interruptible
from guesswho.cli.output import json_option, print_json, progress, warn
from guesswho.cli.reports import chance_json, say
from guesswho.errors import FileError
from guesswho.language.phrasing import with_generated_questions
from guesswho.solver.balance import Balance, balance_of
from guesswho.solver.bounds import huffman_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.caveats import caveats
from guesswho.solver.question_tree import greedy_tree
from guesswho.tables.layout import FileLayout
from guesswho.tables.table import Kind
from guesswho.teach.balance import sections
from guesswho.text import counted, listed

_BALANCE_SECONDS = 20  # The time allowed for --balance.
_SECONDS_TO_COUNT = 3  # A board whose trees take longer is left to `guesswho tree`.
_GUTTER = "  "
# How each kind of column is described, if its cells are definite and if some of them vary.
_READINGS = {
    "flag": ("Yes or no", "Yes, no or either"),
    "category": ("One value", "One of several alternatives"),
    "list": ("A list in which every item is true",) * 2,
    "number": ("A number", "A number or a range"),
    "date": ("A date", "A date or a range of dates"),
}

balance_option = click.option(
    "--balance",
    is_flag=True,
    help="Report how fair the board is to each player and each card, and which one cell "
    "would be best to change.",
)


def balance_json(board: Board) -> dict[str, object]:
    """Analyse how fair the board is, and return the result as JSON data for `board --balance`."""
    first_player, difficulty, traits, change, is_best_change = _analyse_balance(board)
    return {
        "first_player": {
            vocabulary_kind: chance_json(chance) for vocabulary_kind, chance in first_player.items()
        },
        "cards": dict(zip(board.names, map(_rounded, difficulty.questions), strict=True)),
        "traits": {
            name: {
                "asked": _rounded(difficulty.asked[name]),
                "best_split": [role.smaller_side, len(board) - role.smaller_side],
                "lopsided": role.is_lopsided,
                "repeats": role.repeats,
                "but_for": board.names_in(role.but_for),
            }
            for name, role in traits.items()
        },
        "change": change
        and {
            "card": board.names[change.card],
            "trait": change.trait,
            "value": change.value,
            "before": change.before._asdict(),
            "after": change.after._asdict(),
        },
        "proven": difficulty.are_optimal and is_best_change,
    }


def print_balance(board: Board) -> None:
    """Analyse how fair the board is, and print the report for `board --balance`."""
    for heading, lines in sections(board, _analyse_balance(board)):
        say()
        say(heading, bold=True)
        for line in lines:
            say(line, indent=2)


def _analyse_balance(board: Board) -> Balance:
    """Compute how fair the board is within a time limit, showing progress. Ctrl-C stops it
    early.
    """
    for caveat in caveats(board):
        warn(caveat)
    with interruptible(_BALANCE_SECONDS) as budget, progress("Checking how fair the board is"):
        return balance_of(board, budget)


def _rounded(mean: float) -> float:
    return round(mean, 9)


@click.command("board", cls=SectionedCommand)
@with_board_and_layout
@click.option(
    "--save",
    "save_to",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help="Save the board as YAML (.yaml), or its table as CSV (.csv).",
)
@click.option("--force", is_flag=True, help="Let --save overwrite a file.")
@balance_option
@json_option
def command(
    board: Board,
    layout: FileLayout,
    save_to: Path | None,
    force: bool,
    balance: bool,
    as_json: bool,
) -> None:
    """Show a board as a table, check it for problems, or save it.

    It says how each column was read, and reports likely typos and twins, which are cards that no
    trait tells apart.

    \b
    Examples:
      guesswho board --board 2018
      guesswho board --save my-board.yaml
      guesswho board --board my-board.yaml
    """
    for warning in board.warnings:
        warn(warning)
    if save_to:
        if save_to.exists() and not force:
            raise FileError(save_to, "it exists already. Add --force to overwrite it.")
        export_board(with_generated_questions(board), save_to)
    artwork = Artwork(board)
    artwork.open(range(len(board)))
    # Missing photos were already reported when the board was read.
    found = [*findings(board), *artwork.warnings(absent=False)]
    if as_json:
        result = {
            "characters": _characters(board),
            "twins": board.twins,
            "warnings": [*board.warnings, *found],
            "drawn": list(filter(artwork.shows, board.trait_named)),
        }
        if board.version > 2:
            result |= _possible_json(board)
        print_json(result | ({"balance": balance_json(board)} if balance else {}))
    elif save_to:
        print(f"Saved {_size(board)} to {save_to}.")
    else:
        print(f"{board.name}: {_size(board)}", layout, *_readings(board), sep="\n")
        for line in () if balance else (*_table(board), "", *artwork.summary()):
            print(line)
        for line in ("", *_twins(board), *(() if balance else ("", *_questions_taken(board)))):
            print(line)
    if balance and not as_json:
        print_balance(board)
    sys.stdout.flush()  # The findings go to stderr, and must appear below the table.
    for finding in found:
        warn(finding)


def _size(board: Board) -> str:
    """Describe the board's size, as in "24 characters and 12 traits"."""
    return f"{counted(len(board.names), 'character')} and {counted(len(board.columns), 'trait')}"


def _characters(board: Board) -> dict[str, dict[str, object]]:
    """Return a mapping from each character's name to its value for each trait."""
    columns = [trait.as_written for trait in board.columns]
    return {
        name: {trait.name: trait.values[character] for trait in columns}
        for character, name in enumerate(board.names)
    }


def _possible_json(board: Board) -> dict[str, Any]:
    """Return JSON data with each trait's kind, and the values that each character may have.

    Values are given only for traits that were derived from other columns, or whose text had to be
    interpreted, as when "4-6" is read as a range of numbers.
    """
    traits = [trait for trait in board.traits if trait.written or trait.sources]
    return {
        "kinds": {trait.name: declared_kind(trait) for trait in board.traits},
        "possible": {
            name: {trait.name: _possible_values(trait, who) for trait in traits}
            for who, name in enumerate(board.names)
        },
    }


def _possible_values(trait: Trait, who: int) -> list[object] | None:
    """Return the values that character `who` may have for a trait as JSON data, or None if unknown.

    For example, "purple or white" gives two values, and "4-6" gives `[{"min": 4, "max": 6}]`.
    """

    def as_json(value: object) -> object:
        if isinstance(value, Range):
            low, high = map(as_json, value)
            return low if low == high else {"min": low, "max": high}
        return repr(value) if isinstance(value, Day) else value

    if trait.unknown >> who & 1:
        return None
    values = trait.possible.get(who, [trait.values[who]])
    return [as_json(value) for value in values if value is not None]


def _readings(board: Board) -> Iterator[str]:
    """Yield lines that group the board's traits by their type of value: "Yes or no: hat, ..."."""
    groups: dict[str, list[str]] = {}
    for trait in board.suggested_traits:
        sources = f" (from {' to '.join(trait.sources)})" if trait.sources else ""
        groups.setdefault(_reading_of(trait), []).append(trait.name + sources)
    width = shutil.get_terminal_size((100, 24)).columns
    for reading, names in groups.items():
        line = f"{reading}: {listed(names, most=60)}"
        yield from textwrap.wrap(line, width, initial_indent="  ", subsequent_indent="    ")


def _reading_of(trait: Trait) -> str:
    """Return the type of a trait's values in words, such as "Yes or no" or "A number"."""
    definite, varying = _READINGS["date" if trait.is_date else trait.kind]
    return varying if trait.possible else definite


def _table(board: Board) -> Iterator[str]:
    """Yield the lines of the board's table, split into groups of columns that fit the terminal.

    Each group repeats the characters' names.

    Rich's tables are not used, because they squeeze a wide board until it is unreadable, and take
    minutes over a large one.
    """
    names = _column(NAME, board.names)
    room = shutil.get_terminal_size((100, 24)).columns - cell_len(names[0])
    blocks: list[list[list[str]]] = [[]]
    used = 0
    for trait in filter(None, (*board.columns, board.prior)):
        is_flag = trait.as_written.kind is Kind.FLAG
        cells = ["-" if is_flag and cell == "no" else str(cell) for cell in as_cells(trait)]
        column = _column(trait.name, cells)
        width = len(_GUTTER) + cell_len(column[0])
        if used and used + width > room:
            blocks.append([])
            used = 0
        blocks[-1].append(column)
        used += width
    for block in blocks:
        yield ""
        yield from (_GUTTER.join(row).rstrip() for row in zip(names, *block, strict=True))


def _column(heading: str, cells: Sequence[str]) -> list[str]:
    """Return the lines of one table column (heading, underline and cells), padded to the same
    width.
    """
    widths = {text: cell_len(text) for text in {heading, *cells}}
    width = max(widths.values())
    padded = {text: text + " " * (width - widths[text]) for text in widths}
    return [padded[heading], "─" * width, *(padded[cell] for cell in cells)]


def _twins(board: Board) -> Iterator[str]:
    """Yield lines that list each group of characters that no trait tells apart, with advice."""
    if not board.twins:
        yield "No twins: the traits tell every character apart."
        return
    groups = counted(len(board.twins), "group")
    yield f"Twins, who give the same answer to every question about a trait ({groups}):"
    for twins in board.twins:
        yield f"  {listed(twins)}. {advice_for_twins(board, twins)}"


def _questions_taken(board: Board) -> Iterator[str]:
    """Yield lines that compare how many questions the greedy strategy needs with the minimum.

    That minimum is the lower bound from Huffman coding.
    """
    size = len(board.names)
    alone = size - sum(map(len, board.twins))
    limit = huffman_total([*map(len, board.twins), *[1] * alone])
    yield "Questions to find a character, on average (and in total, over every secret):"
    budget = Budget(_SECONDS_TO_COUNT)
    for vocabulary_kind, label in (
        (VocabularyKind.SINGLE, "one trait at a time"),
        (VocabularyKind.PAIRS, "up to two at a time"),
    ):
        try:
            strategy = greedy_tree(Vocabulary(board, vocabulary_kind), board.everyone, budget)
        except OutOfBudget:
            yield f"  {label}  too slow to count; run guesswho tree --vocabulary {vocabulary_kind}"
        else:
            total = f"({strategy.total_questions:,})"
            yield f"  {label}  {strategy.mean:.2f} {total}, and at worst {strategy.worst}"
    yield f"  lower bound          {limit / size:.2f} ({limit:,}), if any split could be asked"
