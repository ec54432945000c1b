"""How cells with several possible values are read from a file, and saved again."""

from pathlib import Path

import pytest

from guesswho.board.board import Range
from guesswho.board.export import as_csv, as_yaml
from guesswho.board.load import load_board
from guesswho.errors import FileError
from guesswho.tables.read import read_table
from guesswho.tables.table import Kind

EITHER = (False, True)


def table_of(cells, heading="trait"):
    rows = (f"Plant {'ABCDEFGH'[row]}\t{cell}\n" for row, cell in enumerate(cells.split("|")))
    return f"name\t{heading}\n{''.join(rows)}"


def allowed(trait):
    """Each cell's value, or its alternatives, or "?" if it is unknown."""
    return [
        "?" if trait.unknown >> who & 1 else trait.possible.get(who, value)
        for who, value in enumerate(trait.values)
    ]


def span(low, high):
    return (Range(low, high),)


COLUMNS = {
    "+|-|+/-|±": [True, False, EITHER, EITHER],
    "+|−|+": [True, False, True],
    "Positive|negative|Variable|V": [True, False, EITHER, EITHER],
    "yes|no|v|yes or no": [True, False, EITHER, EITHER],
    "1|0|variable": [True, False, EITHER],
    "x||variable": [True, False, EITHER],
    "+|-||?|maybe|n/a": [True, False, None, "?", "?", None],
    "Purple or white|white|red, pink or purple": [
        ("Purple", "white"),
        "white",
        ("red", "pink", "Purple"),
    ],
    "red, pink or white|pink|white, red or blue|?": [
        ("red", "pink", "white"),
        "pink",
        ("white", "red", "blue"),
        "?",
    ],
    "3-6|3–6|3 to 6|4|5-5": [span(3, 6), span(3, 6), span(3, 6), 4, 5],
    "-5 to 3|-8--2|-1|unknown|": [span(-5, 3), span(-8, -2), -1, "?", None],
    "1.5-2.5 cm|3 cm - 4 cm|7 cm": [span(1.5, 2.5), span(3, 4), 7],
    "1-2 µm|3 µm": [span(1, 2), 3],
    "Positive.|Negative": [True, False],
    "1,5-2,5|3": [span(1.5, 2.5), 3],
    "6 or 4|5": [(Range(4, 4), Range(6, 6)), 5],
    "1914-1918|1939-1945": [span(1914, 1918), span(1939, 1945)],
    "100-1000|200-3000": [span(100, 1000), span(200, 3000)],
    "2|3|4|5|6|7|4-6": [2, 3, 4, 5, 6, 7, span(4, 6)],
    "0001-01-02|0001-01-03 10:30:00|0001-01-04 to 0001-01-09": [2, 3, span(4, 9)],
}


@pytest.mark.parametrize("cells", COLUMNS)
def test_a_column_is_read_as_possible_values(load, cells):
    board = load(table_of(cells))
    assert (allowed(board.traits[0]), board.warnings) == (COLUMNS[cells], ())


@pytest.mark.parametrize("cells", COLUMNS)
def test_a_saved_board_reads_back_the_same(load, cells):
    board = load(table_of(cells))
    assert as_yaml(board).startswith("version: 3")
    again = load(as_yaml(board), "board.yaml")
    assert (again, again.warnings) == (board, ())
    assert allowed(load(as_csv(board)).traits[0]) == COLUMNS[cells]


@pytest.mark.parametrize("cells", COLUMNS)
def test_a_kept_column_and_a_plain_table_stay_literal(load, tmp_path, cells):
    kept = load(table_of(cells), keep_columns=["trait"])
    assert (kept.traits[0].written, kept.version < 3) == (None, True)
    assert read_table(tmp_path / "board.csv").columns[1].kind is Kind.CATEGORY


@pytest.mark.parametrize(
    ("heading", "cells", "warning"),
    [
        ("phone", "555-1234|555-9876", None),
        ("trait", "0161-496000|0113-496111", None),
        ("room code", "1-4|2-7", None),
        ("score", "3-1|0-2|2-2", None),
        ("trait", "3-1|2-0|1-2", None),
        ("season", "2019-20|2020-21", None),
        ("trait", "555-123-4567|555-987-6543", None),
        ("trait", "N|V|N", None),
        ("trait", "positive|negative|neutral", None),
        ("trait", "few|five or more", None),
        ("trait", "[sic]|[/]", None),
        ("trait", "555-1234|555-9876", "If the cells are ranges, use --one-of 'trait'"),
        ("score", "1-2|0-3", "'1-2' may be a score or a code"),
        ("trait", "1-1|0-3|2-4", "may be a score or a code"),
        ("trait", "1-2|3-5|4|9-6", "'9-6' runs backwards"),
        ("trait", "1-2|3-5|10+", "'10+' is neither a number nor a range"),
        ("trait", "1-2|3-5|2024-04-06", "may have turned a range into that date"),
        ("trait", "1-2 m|30-50 cm", "its units or decimal marks differ"),
        ("trait", "03/04/2020|12/11/2021", "write them as in 2020-04-03"),
        ("trait", "3 March 2020|4 May 2021", "write them as in 2020-04-03"),
        ("trait", "2020-02-30|2020-03-01", "'2020-02-30' is not a date"),
        ("trait", "+|-|+/-|weak", "'weak' cannot be read as yes or no"),
        ("trait", "red|blue|variable", "write the choices as 'a or b'"),
        ("trait", "mice; fish|fish or frogs|mice", "If they are alternatives, use --one-of"),
    ],
)
def test_a_lookalike_stays_literal_with_a_warning_if_in_doubt(load, heading, cells, warning):
    board = load(table_of(cells, heading))
    assert [trait.written for trait in board.traits if trait.written] == []
    found = [each for each in board.warnings if "not traits" not in each]
    assert [warning in each for each in found] == [True] * bool(warning)
    assert load(table_of(cells, heading), keep_columns=[heading]).warnings == ()


def test_a_title_with_or_in_it_is_reported(load):
    (warning,) = load(table_of("Truth or Dare|Chess")).warnings
    assert "If it is one value, use --keep-column 'trait'" in warning


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("[red, tan]|[tan]|red", [("red", "tan"), "tan", "red"]),
        ("red; tan|blue", [("red", "tan"), "blue"]),
        ("red, tan|tan|", [("red", "tan"), "tan", None]),
        ("red/tan|blue", [("red", "tan"), "blue"]),
        ("4; 6|5", [(Range(4, 4), Range(6, 6)), 5]),
        ("none|none", ["none", "none"]),
        ("[4, 6]|[5]", [(Range(4, 4), Range(6, 6)), 5]),
        ("555-1234|555-9876", [span(555, 1234), span(555, 9876)]),
    ],
)
def test_one_of_says_that_a_cell_holds_alternatives(load, cells, expected):
    board = load(table_of(cells), one_of="trait")
    assert (allowed(board.traits[0]), board.warnings) == (expected, ())
    assert load(as_yaml(board), "board.yaml") == board
    assert allowed(load(as_csv(board), one_of="trait").traits[0]) == expected


def test_brackets_make_a_list_in_which_every_item_is_true(load):
    (trait,) = load(table_of("[red, tan]|[brown]|[]|grey")).traits
    assert (trait.kind, trait.values) == (Kind.LIST, (("red", "tan"), ("brown",), (), ("grey",)))


FOXGLOVE = """characters:
  Foxglove: {flower: purple or white, height: 50-150, hairy: variable, seen: 2021-06-14}
  Daisy: {flower: white, height: 5, hairy: no, seen: 2020-04-01}
"""


@pytest.mark.parametrize(("top", "is_literal"), [("version: 1", 1), ("version: 2", 1), ("", 0)])
def test_an_older_version_keeps_its_meaning_and_cells_are_given_as_written(load, top, is_literal):
    text = FOXGLOVE.replace("}", ", a_min: 1, a_max: 2, cap: '[a, b]'}")
    board = load(f"{top}\n{text}", "board.yaml")
    assert [trait.written is None for trait in board.traits[:4]] == [is_literal] * 4
    assert ("a" not in board.trait_named) == is_literal
    assert board["Foxglove"] == {
        **{"flower": "purple or white", "height": "50-150", "hairy": "variable"},
        **{"seen": "2021-06-14", "a_min": 1, "a_max": 2},
        "cap": "[a, b]" if is_literal else ("a", "b"),
    }


def test_a_declared_kind_decides_how_a_column_is_read(load):
    kinds = "{flower: {kind: one_of}, height: {kind: category}, hairy: {kind: flag}}"
    text = FOXGLOVE.replace("purple or white", "[purple, white]")
    board = load(f"version: 3\ntraits: {kinds}\n{text}", "board.yaml")
    assert list(map(allowed, board.traits[:3])) == [
        [("purple", "white"), "white"],
        ["50-150", "5"],
        [EITHER, False],
    ]
    assert load(as_yaml(board), "board.yaml") == board


@pytest.mark.parametrize(
    ("top", "problem"),
    [
        ("version: 2\ntraits: {flower: {kind: one_of}}", "needs version 3"),
        ("version: 2\ntraits: {height: {kind: number}}", "'50-150' does not fit"),
        ("traits: {flower: {kind: number}}", "'purple or white' does not fit"),
        ("traits: {height: {kind: date}}", "is date, which '50-150' does not fit"),
    ],
)
def test_a_kind_that_does_not_fit_is_refused(load, top, problem):
    with pytest.raises(FileError, match=problem):
        load(f"{top}\n{FOXGLOVE}", "board.yaml")


@pytest.mark.parametrize(
    ("headings", "name"),
    [
        ("length_min,length_max", "length"),
        ("Min length,Max length", "length"),
        ("minLength,maxLength", "Length"),
        ("lengthMin,lengthMax", "length"),
        ("Length (min),Length (max)", "Length"),
        ("minimum length cm,maximum length cm", "length cm"),
    ],
)
def test_a_minimum_and_a_maximum_column_make_a_range(load, headings, name):
    board = load(f"name,{headings}\nMinnow,4,10\nPerch,15,15\nPike,?,?\nEel,n/a,\n")
    assert [trait.name for trait in board.suggested_traits] == [name]
    assert allowed(board.trait_named[name]) == [span(4, 10), 15, "?", None]
    assert list(board["Minnow"]) == headings.split(",")
    again = load(as_yaml(board), "board.yaml")
    assert (again, again.warnings, board.warnings) == (board, (), ())


def test_a_range_with_one_end_is_extended_and_a_backwards_one_is_not_made(load):
    board = load("name,a_min,a_max\nMinnow,4,10\nPerch,15,\nPike,40,130\n")
    assert allowed(board.trait_named["a"])[1] == span(15, 130)
    assert "is missing for Perch" in board.warnings[0]
    board = load("name,a_min,a_max\nMinnow,4,10\nPerch,15,3\n")
    assert "a" not in board.trait_named
    assert "above the maximum for Perch" in board.warnings[0]


def test_kept_minimum_and_maximum_columns_stay_apart_when_saved(load):
    board = load("name,a_min,a_max,b\nMinnow,4,10,+\nPerch,15,20,-\n", keep_columns=["a_min"])
    assert list(board.trait_named) == ["a_min", "a_max", "b"]
    assert load(as_yaml(board), "board.yaml") == board


def test_a_few_varying_cells_do_not_make_a_table_look_sideways(load):
    rows = [f"germ {chr(97 + row)},+,-,{row}" for row in range(20)]
    board = load("\n".join(["Germ,gas,acid,size", "odd one,+/-,+/-,3-6", "even,-,+,2", *rows]))
    assert list(board.trait_named) == ["gas", "acid", "size"]


def test_a_workbooks_dates_can_be_compared():
    board = load_board(Path(__file__).parents[1] / "tables/fixtures/features.xlsx", sheet="dates")
    owl, cat, _ = board.trait_named["seen"].values
    assert (owl - cat, str(owl), board["Owl"]["seen"]) == (68, "2024-03-01", "2024-03-01")
