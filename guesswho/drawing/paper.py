"""Builds a printable game as one self-contained HTML page: two boards, a deck and a cheat sheet."""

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

from guesswho.drawing.boxes import MAX_READABLE_LEAVES, Box
from guesswho.drawing.labels import printable
from guesswho.drawing.portraits import Look, paint

if TYPE_CHECKING:
    from PIL.Image import Image

# Lengths are in millimetres and must match `paper.css`. The page is the printable area that A4 and
# Letter have in common.
_PAGE_WIDTH, _PAGE_HEIGHT = 186, 234
_BORDERS, _NAME_LINE_HEIGHT, _LINE_HEIGHT, _LETTER_WIDTH = 4.5, 4.5, 3.1, 1.35
_MIN_PICTURE_SIDE = 15
_FACE_SIZE = 16  # A printed face has this many pixels on each side.


class PaperCard(NamedTuple):
    """One card to print: the character's name, its picture as SVG shapes, and its captions."""

    name: str
    drawing: str  # This comes from `picture_to_svg`, and is empty for a card with no picture.
    words: Sequence[str]


def picture_to_svg(picture: Image | Look | None) -> str:
    """Convert a card's photo or face to SVG elements that fill a square. None gives "".

    SVG is used because browsers always print it, whereas they may leave out CSS backgrounds.
    """
    if picture is None:
        return ""
    if not isinstance(picture, Look):
        picture.save(jpeg := BytesIO(), "JPEG", quality=85)
        source = f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
        return f'<image width="{_FACE_SIZE}" height="{_FACE_SIZE}" href="{source}"/>'
    strips: dict[str, str] = {}
    for y, row in enumerate(paint(picture, _FACE_SIZE, lit=True)):  # The pale backdrop saves ink.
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


def emoji_to_svg(emoji: str) -> str:
    """Convert an emoji to an SVG element that fills a card's square. An empty string gives ""."""
    centre = _FACE_SIZE / 2
    position = f'x="{centre}" y="{centre}" text-anchor="middle" dominant-baseline="central"'
    return emoji and f'<text {position} font-size="12">{escape(emoji)}</text>'


def printable_set(title: str, cards: Sequence[PaperCard], cheat_sheet: Sequence[Box]) -> str:
    """Return an HTML page for printing a game: two boards, a deck to cut out, and a cheat sheet.

    `cheat_sheet` is the tree of questions to ask.
    """
    title = _as_html(title)
    drawings = "\n".join(
        f'<symbol id="card-{index}" viewBox="0 0 {_FACE_SIZE} {_FACE_SIZE}">{card.drawing}</symbol>'
        for index, card in enumerate(cards)
        if card.drawing
    )
    shown = "\n".join(_card_html(index, card) for index, card in enumerate(cards))
    columns, side = _board_layout(cards)
    grid = (
        f'<div class="board" style="--columns: {columns}; --side: {side:.1f}mm">\n{shown}\n</div>'
    )
    how = "Take turns to ask a yes-or-no question. Cover the cards that the answer rules out."
    deck = f'<div class="deck">\n{shown}\n</div>'
    sections = [
        ("first player's board", how, grid),
        ("second player's board", how, grid),
        ("the deck", "Cut along the dashes and shuffle. Each player draws a secret card.", deck),
        (
            "cheat sheet",
            "Ask the first question, and follow the answers.",
            _cheat_sheet_html(cheat_sheet),
        ),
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


def _card_html(index: int, card: PaperCard) -> str:
    """Return the HTML for one printed card. `index` refers to its shared SVG picture."""
    drawing = f'<svg viewBox="0 0 1 1"><use href="#card-{index}"/></svg>' * bool(card.drawing)
    words = " ".join(f"<bdi>{_as_html(each)}</bdi>" for each in card.words)
    return f'<div class="card">{drawing}<h3 dir="auto">{_as_html(card.name)}</h3>{words}</div>'


def _board_layout(cards: Sequence[PaperCard]) -> tuple[int, float]:
    """Return a printed board's number of columns, and the side of its pictures in millimetres.

    The layout uses the fewest sheets of paper, and then the largest pictures that fit on them.
    """
    widths = {columns: _PAGE_WIDTH / columns - _BORDERS for columns in range(3, 8)}
    text_heights = {
        columns: max(_height_of_words(card, width) for card in cards)
        for columns, width in widths.items()
    }
    min_side = _MIN_PICTURE_SIDE * any(card.drawing for card in cards)
    for sheets in range(1, len(cards) + 1):
        sides = {
            columns: min(
                width, _PAGE_HEIGHT / ceil(len(cards) / columns / sheets) - text_heights[columns]
            )
            for columns, width in widths.items()
        }
        columns = max(sides, key=sides.__getitem__)
        if sides[columns] >= min_side:
            return columns, sides[columns]
    return min(widths), min_side


def _height_of_words(card: PaperCard, width: float) -> float:
    """Estimate the height in millimetres of a card's name, captions and borders at this width."""
    letters = int(width / _LETTER_WIDTH)
    lines = used = 0
    for phrase in card.words:  # A phrase that does not fit on the current line starts a new one.
        used += len(phrase) + 2
        if not lines or used > letters:
            lines, used = lines + len(wrap(phrase, letters)), len(phrase) + 1
    return (
        _BORDERS + _NAME_LINE_HEIGHT * len(wrap(card.name, letters * 2 // 3)) + _LINE_HEIGHT * lines
    )


def _cheat_sheet_html(boxes: Sequence[Box]) -> str:
    """Return a question tree as HTML: nested lists if they fit a sheet, or a numbered table."""
    if sum(not box.branches for box in boxes) <= MAX_READABLE_LEAVES:
        return f'<div class="tree">{_nested_list(boxes, 0)}</div>'
    heading = "<thead><tr><th></th><th>Ask</th><th>If yes</th><th>If no</th></tr></thead>"
    return "\n".join(["<table>", heading, *_numbered_rows(boxes), "</table>"])


def _nested_list(boxes: Sequence[Box], index: int) -> str:
    """Return the subtree whose root is `boxes[index]`, as nested HTML lists."""
    box = boxes[index]
    if not box.branches:
        return f"<b>{_as_html(box.label)}</b>"
    items = (
        f"<li><i>{edge}:</i> {_nested_list(boxes, child)}</li>" for edge, child in box.branches
    )
    return f"{_as_html(box.label)}<ul>{''.join(items)}</ul>"


def _numbered_rows(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield a numbered HTML table row for each question in a tree of questions.

    The row has a cell for each answer, with the name that it identifies, or "go to N" if question N
    comes next.
    """
    questions = [index for index, box in enumerate(boxes) if box.branches]
    numbers = {index: number for number, index in enumerate(questions, 1)}
    for index, number in numbers.items():
        answers = "".join(
            f"<td>go to {numbers[child]}</td>"
            if child in numbers
            else f"<td><b>{_as_html(boxes[child].label)}</b></td>"
            for _, child in boxes[index].branches
        )
        yield f"<tr><th>{number}</th><td>{_as_html(boxes[index].label)}</td>{answers}</tr>"


def _as_html(text: str) -> str:
    """Escape users' text, including any control characters, for use in HTML."""
    return escape(printable(text))
