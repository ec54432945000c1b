"""Python arguments of the wrong type, or written as they would be for pandas."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from guesswho import GuessWhoError, load_board
from guesswho.tables.read import read_table

WORKBOOK = Path(__file__).parent / "fixtures" / "zoo.xlsx"
READERS = pytest.mark.parametrize("reader", [load_board, read_table])


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text("name,hair,age\nAnn,blond,30\nBob,red,41\nCy,red,25\n")
    return path


def test_header_0_still_means_false_and_says_so(path):
    with pytest.warns(UserWarning, match="header=0 means False here") as caught:
        board = load_board(path, header=0)
    assert caught[0].filename == __file__
    assert board.names == load_board(path, header=False).names == ("name", "Ann", "Bob", "Cy")
    assert board.warnings[0] == str(caught[0].message)


@READERS
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"header": 0}, "means False here"),
        ({"header": 1}, "means True here"),
        ({"header": "infer"}, "means True here"),
        ({"header": [0, 1]}, "means True here"),
    ],
)
def test_an_argument_that_pandas_reads_differently_is_warned_of(reader, path, options, said):
    with pytest.warns(UserWarning, match=said):
        assert said in reader(path, **options).warnings[0]


@READERS
def test_column_0_is_refused_with_the_reason(reader, path):
    with pytest.raises(GuessWhoError, match="counted from 1"):
        reader(path, ignore=[0])


@READERS
def test_sheets_are_counted_from_1(reader):
    with pytest.warns(UserWarning, match="from 1"):
        assert "from 1" in reader(WORKBOOK, sheet=1).warnings[0]
    with pytest.warns(UserWarning, match="from 1"), pytest.raises(GuessWhoError, match="no sheet"):
        reader(WORKBOOK, sheet=0)


@READERS
@pytest.mark.parametrize("header", [None, True, np.True_])
def test_a_boolean_header_needs_no_warning(reader, path, header):
    assert reader(path, header=header, ignore=["3"]).warnings == ()


def test_a_data_frame_or_a_list_of_dicts_gives_the_same_table_as_its_file(path):
    def contents(given):
        columns = read_table(given, ignore="name").columns
        return [(column.name, column.kind, column.values) for column in columns]

    frame = pd.read_csv(path)
    assert contents(frame) == contents(frame.to_dict("records")) == contents(path)


@READERS
@pytest.mark.parametrize(
    "given", [7, b"a.csv", io.StringIO("a,b\n1,2"), io.BytesIO(b"a,b\n1,2"), np.array(1), dict]
)
def test_anything_else_is_refused_with_what_to_pass(reader, given):
    with pytest.raises(GuessWhoError, match="a path, a list of dicts or a data frame"):
        reader(given)


@pytest.mark.parametrize("given", [None, "a\0.csv"])
def test_a_table_needs_a_real_path(given):
    with pytest.raises(GuessWhoError, match="a path"):
        read_table(given)
