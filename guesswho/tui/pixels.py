"""Pictures as terminal cells. A half block is two square pixels: its ink, and its paper."""

from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from guesswho.drawing.portraits import Colour, Look, Pixels, paint

Rows: TypeAlias = list[list[Segment]]


def half_blocks(pixels: Pixels) -> Rows:
    return [
        [
            Segment("▀" * len(list(run)), _style(*pair))
            for pair, run in groupby(zip(*rows, strict=True))
        ]
        for rows in zip(pixels[::2], pixels[1::2], strict=True)
    ]


@lru_cache(maxsize=1024)
def portrait(look: Look, size: int, lit: bool = False) -> Rows:
    return half_blocks(paint(look, size, lit))


def as_text(rows: Rows) -> Text:
    return Text("\n", no_wrap=True).join(
        Text.assemble(*((each.text, each.style or "") for each in row)) for row in rows
    )


@lru_cache(maxsize=4096)
def _style(upper: Colour, lower: Colour) -> Style:
    return Style(color=upper, bgcolor=lower)
