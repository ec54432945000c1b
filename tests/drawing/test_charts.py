import pytest

from guesswho.drawing.charts import bar, chance_graph, entropy_curve


def test_a_bar_fills_by_eighths_and_keeps_its_width():
    assert [bar(share, 4) for share in (-1, 0, 0.375, 1, 2)] == [
        "    ",
        "    ",
        "█▌  ",
        "████",
        "████",
    ]


def test_a_graph_has_a_column_for_each_chance():
    assert chance_graph([0, 0.5, 1], width=9, height=3) == ["100% ┤  █", " 50% ┤ ▄█", "  0% ┤ ██"]


@pytest.mark.parametrize("points", [1, 2, 30, 500])
def test_a_graph_fits_its_width_and_keeps_the_end(points):
    rows = chance_graph([0.0] * (points - 1) + [1.0], width=40, height=5)
    assert max(map(len, rows)) <= 40
    assert rows[0].rstrip().endswith("█")


def test_the_entropy_curve_peaks_in_the_middle_and_marks_its_point():
    *plot, axis, labels = entropy_curve(0.25, 19, 7)
    assert all(line[2:] == line[:1:-1] for line in plot)
    assert (plot[0][10], plot[-1][2]) == ("█", " ")
    assert axis == "0└────▲────────────"
    assert "P(yes)=0.25" in labels
