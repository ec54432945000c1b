"""Draws bars, column charts and the entropy curve for the terminal, in Unicode characters."""

from collections.abc import Sequence

from guesswho.information import entropy

_HORIZONTAL_BLOCKS = " ▏▎▍▌▋▊▉█"
_VERTICAL_BLOCKS = " ▁▂▃▄▅▆▇█"
CURVE_MARKER = "▲"


def _cell(blocks: str, filled: float) -> str:
    """Return a character such as ▄ that is `filled` from 0 to 1, to the nearest eighth."""
    return blocks[round(8 * min(1.0, max(0.0, filled)))]


def bar(share: float, width: int) -> str:
    """Return a horizontal bar of `width` characters, with the fraction `share` of it filled."""
    return "".join(_cell(_HORIZONTAL_BLOCKS, share * width - cell) for cell in range(width))


def chance_graph(chances: Sequence[float], width: int, height: int, top: float = 1) -> list[str]:
    """Draw probabilities as a column chart in text, and return its lines from top to bottom.

    The axis runs from 0 to `top`. If there are more values than columns, they are sampled evenly.
    """
    columns = max(1, width - 6)
    if len(chances) > columns:
        last = len(chances) - 1
        chances = [chances[round(column * last / max(1, columns - 1))] for column in range(columns)]
    thickness = min(7, columns // len(chances))
    gap = " " if thickness > 2 else ""
    marks = {height // 2: f"{top / 2:.0%}", height - 1: f"{top:.0%}", 0: "0%"}
    return [
        (f"{marks[row]:>4} ┤" if row in marks else "     │")
        + "".join(
            _cell(_VERTICAL_BLOCKS, chance / top * height - row) * (thickness - len(gap)) + gap
            for chance in chances
        )
        for row in reversed(range(height))
    ]


def entropy_curve(probability: float, width: int, height: int) -> list[str]:
    """Plot the entropy of a yes/no answer against the probability of yes, as a filled curve.

    Return `height` lines of at most `width` characters, of which the last two are the axis and its
    labels. On the axis, `CURVE_MARKER` points at the column nearest to `probability`.
    """
    columns, rows = max(17, width - 2), max(2, height - 2)
    columns -= 1 - columns % 2  # With an odd number, one column is exactly in the middle.
    entropies = [entropy([column, columns - 1 - column]) for column in range(columns)]
    plot = [
        ("1┤" if row == rows - 1 else " │")
        + "".join(_cell(_VERTICAL_BLOCKS, bits * rows - row) for bits in entropies)
        for row in reversed(range(rows))
    ]
    axis = ("─" * round(probability * (columns - 1)) + CURVE_MARKER).ljust(columns, "─")
    return [*plot, f"0└{axis}", f"  0{f'P(yes)={probability:.2f}':^{columns - 2}}1"]
