"""A set to print, as one page of HTML that needs no other file: boards, deck and cheat sheet."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from math import ceil
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from guesswho.drawing.boxes import MOST_ENDS, Box
from guesswho.drawing.labels import printable
from guesswho.drawing.portraits import Look, paint

if TYPE_CHECKING:
    from PIL.Image import Image

# In millimetres, as `paper.css` has them. The room for cards is what A4 and Letter have in common.
_ROOM_ACROSS, _ROOM_DOWN = 186, 234
_BORDERS, _NAME_LINE, _LINE, _LETTER = 4.5, 4.5, 3.1, 1.35
_SMALLEST_PICTURE = 15
_FACE = 16  # pixels


class PaperCard(NamedTuple):
    name: str
    drawing: str  # from `as_svg`, or empty
    words: Sequence[str]


def as_svg(picture: Image | Look | None) -> str:
    """Shapes that fill a square of side `_FACE`. Unlike backgrounds, they are always printed."""
    if picture is None:
        return ""
    if not isinstance(picture, Look):
        picture.save(jpeg := BytesIO(), "JPEG", quality=85)
        source = f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
        return f'<image width="{_FACE}" height="{_FACE}" href="{source}"/>'
    strips: dict[str, str] = {}
    for y, row in enumerate(paint(picture, _FACE, lit=True)):  # the pale backdrop saves ink
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            strips[colour] = f"{strips.get(colour, '')}M{x} {y}h{length}v1h-{length}z"
            x += length
    # The outline closes the hairline gaps that a printer leaves between shapes.
    return "".join(
        f'<path fill="{colour}" stroke="{colour}" stroke-width=".05" d="{path}"/>'
        for colour, path in strips.items()
    )


def printable_set(title: str, cards: Sequence[PaperCard], cheat_sheet: Sequence[Box]) -> str:
    title = _as_html(title)
    drawings = "\n".join(
        f'<symbol id="card-{place}" viewBox="0 0 {_FACE} {_FACE}">{card.drawing}</symbol>'
        for place, card in enumerate(cards)
        if card.drawing
    )
    shown = "\n".join(_card(place, card) for place, card in enumerate(cards))
    columns, side = _layout(cards)
    grid = (
        f'<div class="board" style="--columns: {columns}; --side: {side:.1f}mm">\n{shown}\n</div>'
    )
    how = "Take turns to ask a yes-or-no question. Cover the cards that the answer rules out."
    deck = f'<div class="deck">\n{shown}\n</div>'
    sections = [
        ("first player's board", how, grid),
        ("second player's board", how, grid),
        ("the deck", "Cut along the dashes and shuffle. Each player draws a secret card.", deck),
        ("cheat sheet", "Ask the first question, and follow the answers.", _tree(cheat_sheet)),
    ]
    body = "\n".join(
        f"<section>\n<h2><bdi>{title}</bdi>: {part}</h2>\n<p>{advice}</p>\n{content}\n</section>"
        for part, advice, content in sections
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
{(files(__package__) / "paper.css").read_text("utf-8")}</style>
</head>
<body>
<p class="on-screen">Print this page, upright, on one side of A4 or Letter paper.</p>
<svg class="drawings">
{drawings}
</svg>
{body}
</body>
</html>
"""


def _card(place: int, card: PaperCard) -> str:
    drawing = f'<svg viewBox="0 0 1 1"><use href="#card-{place}"/></svg>' * bool(card.drawing)
    words = " ".join(f"<bdi>{_as_html(each)}</bdi>" for each in card.words)
    return f'<div class="card">{drawing}<h3 dir="auto">{_as_html(card.name)}</h3>{words}</div>'


def _layout(cards: Sequence[PaperCard]) -> tuple[int, float]:
    """A board's columns and its pictures' side: the largest pictures, on the fewest sheets."""
    widths = {columns: _ROOM_ACROSS / columns - _BORDERS for columns in range(3, 8)}
    words = {
        columns: max(_height_of_words(card, width) for card in cards)
        for columns, width in widths.items()
    }
    least = _SMALLEST_PICTURE * any(card.drawing for card in cards)
    for sheets in range(1, len(cards) + 1):
        sides = {
            columns: min(width, _ROOM_DOWN / ceil(len(cards) / columns / sheets) - words[columns])
            for columns, width in widths.items()
        }
        columns = max(sides, key=sides.__getitem__)
        if sides[columns] >= least:
            return columns, sides[columns]
    return min(widths), least


def _height_of_words(card: PaperCard, width: float) -> float:
    letters = int(width / _LETTER)
    lines = used = 0
    for phrase in card.words:  # one that does not fit beside the last starts a line
        used += len(phrase) + 2
        if not lines or used > letters:
            lines, used = lines + len(wrap(phrase, letters)), len(phrase) + 1
    return _BORDERS + _NAME_LINE * len(wrap(card.name, letters * 2 // 3)) + _LINE * lines


def _tree(boxes: Sequence[Box]) -> str:
    """Branches if one sheet can hold them, or else numbered questions that point to each other."""
    if sum(not box.branches for box in boxes) <= MOST_ENDS:
        return f'<div class="tree">{_branches(boxes, 0)}</div>'
    heading = "<thead><tr><th></th><th>Ask</th><th>If yes</th><th>If no</th></tr></thead>"
    return "\n".join(["<table>", heading, *_numbered(boxes), "</table>"])


def _branches(boxes: Sequence[Box], place: int) -> str:
    box = boxes[place]
    if not box.branches:
        return f"<b>{_as_html(box.label)}</b>"
    items = (f"<li><i>{edge}:</i> {_branches(boxes, child)}</li>" for edge, child in box.branches)
    return f"{_as_html(box.label)}<ul>{''.join(items)}</ul>"


def _numbered(boxes: Sequence[Box]) -> Iterator[str]:
    questions = [place for place, box in enumerate(boxes) if box.branches]
    numbers = {place: number for number, place in enumerate(questions, 1)}
    for place, number in numbers.items():
        answers = "".join(
            f"<td>go to {numbers[child]}</td>"
            if child in numbers
            else f"<td><b>{_as_html(boxes[child].label)}</b></td>"
            for _, child in boxes[place].branches
        )
        yield f"<tr><th>{number}</th><td>{_as_html(boxes[place].label)}</td>{answers}</tr>"


def _as_html(text: str) -> str:
    return escape(printable(text))
