"""Bars and graphs in block characters."""

from collections.abc import Sequence

_EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█"
_EIGHTHS_UP = " ▁▂▃▄▅▆▇█"


def _cell(eighths: str, filled: float) -> str:
    return eighths[round(8 * min(1.0, max(0.0, filled)))]


def bar(share: float, width: int) -> str:
    """A bar `width` cells long, with `share` of it filled."""
    return "".join(_cell(_EIGHTHS_ACROSS, share * width - cell) for cell in range(width))


def chance_graph(chances: Sequence[float], width: int, height: int, top: float = 1) -> list[str]:
    """A column for each chance, beside an axis from 0 to `top`. The rows run from the top."""
    room = max(1, width - 6)
    if len(chances) > room:
        last = len(chances) - 1
        chances = [chances[round(column * last / max(1, room - 1))] for column in range(room)]
    thickness = min(7, room // len(chances))
    gap = " " if thickness > 2 else ""
    marks = {height // 2: f"{top / 2:.0%}", height - 1: f"{top:.0%}", 0: "0%"}
    return [
        (f"{marks[row]:>4} ┤" if row in marks else "     │")
        + "".join(
            _cell(_EIGHTHS_UP, chance / top * height - row) * (thickness - len(gap)) + gap
            for chance in chances
        )
        for row in reversed(range(height))
    ]
