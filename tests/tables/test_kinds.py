import pytest

from guesswho.tables.table import Kind


@pytest.fixture
def typed(read):
    """A column of these cells, and the warnings."""

    def call(cells):
        rows = "".join(f"r{row}\t{cell}\n" for row, cell in enumerate(cells.split("|")))
        table = read(f"name\ttrait\n{rows}")
        return table.columns[1], table.warnings

    return call


@pytest.mark.parametrize(
    "cells",
    [
        *["yes|no", "Y|n", "T|F", "TRUE|false", "1|0", "1.0|0.0", "si|no", "Sí|No", "oui|non"],
        *["ja|nein", "J|N", "x|-", "✓|x", "✔️|✘", "○|×"],
    ],
)
def test_flags(typed, cells):
    column, warnings = typed(cells)
    assert (column.kind, column.values, warnings) == (Kind.FLAG, (True, False), ())


@pytest.mark.parametrize(
    "cells", ["M|F", "F|F", "X|Y", "N|S", "yes|no|maybe", "none|none", "NA|EU"]
)
def test_words_that_look_like_flags_or_gaps_stay_labels(typed, cells):
    column, _ = typed(cells)
    assert (column.kind, column.values) == (Kind.CATEGORY, tuple(cells.split("|")))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("0|1|2", (0, 1, 2)),
        ("010|−3|+.5|1e3|12.0", (10, -3, 0.5, 1000, 12)),
        ("1,5|2,25|1.200,5", (1.5, 2.25, 1200.5)),
        ("1,200.5|1,000,000|1\xa0200", (1200.5, 1_000_000, 1200)),
        ("1.250|2.50", (1.25, 2.5)),
        ("\uff11\uff0e\uff15|2", (1.5, 2)),  # typed full-width
        ("170 cm|165cm|150", (170, 165, 150)),
        ("2|?||NA|#DIV/0!|nan|-", (2, *[None] * 6)),
    ],
)
def test_numbers(typed, cells, numbers):
    column, warnings = typed(cells)
    assert (column.kind, column.values, warnings) == (Kind.NUMBER, numbers, ())


@pytest.mark.parametrize("cells", ["1 m|2 cm", "1e999|2", "1_000|2", "9" * 5000 + "|2", "1.5|1,5"])
def test_what_is_not_one_finite_measure_stays_words(typed, cells):
    assert typed(cells)[0].kind is Kind.CATEGORY


def test_a_comma_that_could_mean_two_things_is_reported(typed):
    column, warnings = typed("1,250|40")
    assert column.values == (1250, 40)
    assert "1,250 was read as 1250" in warnings[0]


def test_the_other_numbers_in_the_file_settle_the_decimal_mark(values):
    assert values("name\ta\tb\nowl\t1,250\t2,5\ncat\t3\t4\n")["a"] == [1.25, 3]


@pytest.mark.parametrize(("cells", "kind"), [("4|2|two|6", "numbers"), ("y|n|two|y", "yes and no")])
def test_the_one_cell_that_spoils_a_column_is_named(typed, cells, kind):
    column, warnings = typed(cells)
    assert column.kind is Kind.CATEGORY
    assert f"not as {kind}, because of 'two' on line 4" in warnings[0]


def test_values_share_one_spelling_and_cells_keep_their_own(typed):
    column, _ = typed("Dark-Red|dark red|dark red|?")
    assert column.values == ("dark red", "dark red", "dark red", None)
    assert column.cells == ("Dark-Red", "dark red", "dark red", None)


def test_a_blank_among_crosses_is_still_a_gap_in_a_table(typed):
    assert typed("x||X")[0].values == (True, None, True)


def test_a_full_stop_or_full_width_letters_make_no_new_label(typed):
    assert typed("red|red|red.|\uff52\uff45\uff44")[0].values == ("red",) * 4


def test_numbers_in_two_units_are_reported(read):
    (warning,) = read("name,height\nIvo,1.5 m\nUna,160 cm\n").warnings
    assert "'height' was read as words, because its units" in warning


@pytest.mark.parametrize(
    ("text", "is_ambiguous"),
    [
        ("name\ta\nowl\t1.200\ncat\t3\n", True),
        ("name;a\nowl;1.200\ncat;3\n", True),
        ("name,a\nowl,1.200\ncat,3\n", False),
        ("name\ta\tb\nowl\t1.200\t2.5\ncat\t3\t4\n", False),
    ],
)
def test_a_point_before_three_digits_is_reported_unless_the_file_settles_it(
    read, text, is_ambiguous
):
    assert ["1.200 was read as" in each for each in read(text).warnings] == [True] * is_ambiguous
