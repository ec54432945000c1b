"""Draws bars and column charts for the terminal, in Unicode block characters."""

from collections.abc import Sequence

_HORIZONTAL_BLOCKS = " ▏▎▍▌▋▊▉█"
_VERTICAL_BLOCKS = " ▁▂▃▄▅▆▇█"


def _cell(blocks: str, filled: float) -> str:
    """Return the block character for a cell that is `filled` from 0 to 1, to the nearest eighth."""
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
