import json

import pytest
from click.testing import CliRunner

from guesswho.board.load import load_board
from guesswho.cli import main
from guesswho.errors import FileError

PUPILS = "name,born,age,glasses\nAda,2015,11,yes\nBen,2017,9,no\nCy,2012,14,no\nDot,2019,7,yes\n"


@pytest.fixture
def saved(tmp_path):
    def call(text):
        (tmp_path / "table.csv").write_text(text)
        return tmp_path / "table.csv"

    return call


@pytest.mark.parametrize(
    "unused",
    [
        ",,2026,\n" * 3,
        ",,2026,\n",
        ",,2026,FALSE\n" * 2,
        ",,#DIV/0!,\n",
        ",,5,\n,,6,\n",
        ",1900,adult,no\n" * 2,
    ],
)
def test_a_formula_filled_down_past_the_last_name_adds_no_characters(saved, unused):
    board = load_board(saved(PUPILS + unused))
    assert board.names == ("Ada", "Ben", "Cy", "Dot")
    assert ["skipped as blank" in each for each in board.warnings] == [True]


@pytest.mark.parametrize("last", [",2016,10,no\n", ",,,yes\n", ",2016,10,no\n,2014,12,yes\n"])
def test_a_character_whose_name_was_forgotten_is_not_dropped(saved, last):
    with pytest.raises(FileError, match="has no name"):
        load_board(saved(PUPILS + last))


def test_named_rows_are_kept_when_the_first_column_ends_early(saved):
    text = "note,pet,legs,kg,age\nshy,Owl,2,1,3\nloud,Cat,4,4,5\n,Hen,,,\n,Ant,,,\n"
    assert load_board(saved(text), name_column="pet").names == ("Owl", "Cat", "Hen", "Ant")
    assert len(load_board(saved(text))) == 4


@pytest.mark.parametrize("sizes", ["123456", "112211"])
@pytest.mark.parametrize("unused", [",,FALSE,FALSE\n", ",,FALSE,TRUE\n"])
def test_learn_does_not_train_on_unused_rows(saved, sizes, unused):
    others = ["round,TRUE,TRUE", "long,FALSE,FALSE", "round,TRUE,FALSE"] * 2
    rows = "".join(f"{size},{rest}\n" for size, rest in zip(sizes, others, strict=True))

    def learn(text):
        path = saved(f"size,shape,ripe,sweet\n{text}")
        return CliRunner().invoke(main, ["learn", str(path), "--target", "sweet", "--json"])

    result = learn(rows + unused * 30)
    assert "The last 30 rows were skipped" in result.stderr
    assert json.loads(result.stdout) == json.loads(learn(rows).stdout)
