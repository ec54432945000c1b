"""The graphs of `drawing/charts.py`, in colour."""

from collections.abc import Iterable

from textual.content import Content

from guesswho.tui.palette import GREY

AXIS = 6  # the cells of a graph's labels


def coloured_graph(rows: Iterable[str], colour: str) -> Content:
    return Content("\n").join(
        Content.assemble((row[:AXIS], GREY), (row[AXIS:], colour)) for row in rows
    )
