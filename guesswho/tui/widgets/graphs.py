"""Colour for the text graphs of `drawing/charts.py`, used by the history and review screens."""

from collections.abc import Iterable

from textual.content import Content

from guesswho.tui.palette import GREY

AXIS_WIDTH = 6  # The number of cells that the labels take at the left of a graph.


def coloured_graph(rows: Iterable[str], colour: str) -> Content:
    """Return the rows of a text graph with its axis labels in grey and its plot in a colour."""
    return Content("\n").join(
        Content.assemble((row[:AXIS_WIDTH], GREY), (row[AXIS_WIDTH:], colour)) for row in rows
    )
