"""numpy's reading of a large sheet must agree with the reading cell by cell."""

import pytest

from guesswho.tables.formats import bulk

ROWS = [f"r{n},{n / 4},{n % 7 - 3},{'ab'[n % 2]}" for n in range(260)]
LATE_ROWS = {
    "plain": "z,1e3,2,a",
    "gaps": "z,,?,",
    "stand-ins": "z,NA,nan,a",
    "infinite": "z,1e999,inf,a",
    "a stray": "z,50*,1_000,a",
    "a long number": "z,1,12345678901234567891,a",
    "quotes": '"z, ""y""" ,"1.5", 2, "b"',
    "a nickname": '"Big" Al,1,2,\'=a',
    "two lines": '"y\nz",1,2,a',
    "a short row": "z,1",
    "the header again": "name,x,y,class",
    "totals": "Total,8417.5,-3,",
}


def outcome(table):
    columns = [(each.name, each.kind, each.cells, repr(each.values)) for each in table.columns]
    return columns, table.lines, table.warnings


@pytest.mark.parametrize("late", LATE_ROWS)
def test_both_readings_agree(read, monkeypatch, late):
    text = "\n".join(["A title", "name,x,y,class", "", *ROWS, LATE_ROWS[late]])
    by_cell = outcome(read(text))
    monkeypatch.setattr(bulk, "_MIN_NUMBERS", 100)
    assert outcome(read(text)) == by_cell


@pytest.mark.parametrize("marks", [",.", ";,"])
def test_numbers_come_as_an_array(read, monkeypatch, marks):
    monkeypatch.setattr(bulk, "_MIN_NUMBERS", 100)
    text = "\n".join(["name,x,y,class", *ROWS, LATE_ROWS["gaps"]])
    name, x, *_ = read(text.translate(str.maketrans(",.", marks))).columns
    assert name.numbers is None
    assert (x.numbers[:3].tolist(), x.values[-2:]) == ([0, 0.25, 0.5], (64.75, None))
