"""MERGED: rewrite as one docstring.

Where the nodes of a tree go: each subtree as close to the last as their outlines allow.

This is Reingold and Tilford's method (1981), for nodes of any size and any number of children.

A tree as an SVG picture: downwards, or to the right if that fills a slide much better.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple

from guesswho.drawing.boxes import Box
from guesswho.drawing.labels import printable, width_in_ems, wrapped

_Outline = list[tuple[float, float]]  # a subtree's two edges at each level, from its root's centre


def centres(children: Sequence[Sequence[int]], breadths: Sequence[float]) -> list[float]:
    """Each node's place along its level, in a picture that starts at 0. Parents come first."""
    offsets = [0.0] * len(children)  # from the parent
    outlines: dict[int, _Outline] = {}
    for node in reversed(range(len(children))):
        below: _Outline = []
        for child in children[node]:
            outline = outlines.pop(child)
            overlaps = (end - start for (_, end), (start, _) in zip(below, outline, strict=False))
            offsets[child] = max(overlaps, default=0.0)
            below = _joined(below, _moved(outline, offsets[child]))
        middle = offsets[children[node][-1]] / 2 if children[node] else 0.0
        for child in children[node]:
            offsets[child] -= middle
        outlines[node] = [(-breadths[node] / 2, breadths[node] / 2), *_moved(below, -middle)]

    places = [-min(start for start, _ in outlines[0])] * len(children)
    for node, its_children in enumerate(children):
        for child in its_children:
            places[child] = places[node] + offsets[child]
    return places


def _moved(outline: _Outline, distance: float) -> _Outline:
    return [(start + distance, end + distance) for start, end in outline]


def _joined(first: _Outline, second: _Outline) -> _Outline:
    shared = [(start, end) for (start, _), (_, end) in zip(first, second, strict=False)]
    return shared + first[len(shared) :] + second[len(shared) :]


_SLIDE = (1280, 720)
_WORTH_TURNING = 1.15  # times larger on a slide
_LEADING = 1.25
_PADDING = 8  # in pixels, as are the rest
_GAP = 12  # between boxes, and around the picture
_STEM = 12  # each straight piece of a branch
_LINE_COLOUR = "#555555"

_Pair = tuple[float, float]


class _Line(NamedTuple):
    text: str
    size: int
    is_bold: bool


class _Block(NamedTuple):
    """Lines of text, one below another."""

    lines: list[_Line]
    padding: float

    @property
    def size(self) -> _Pair:
        widths = (width_in_ems(text) * size * (1 + bold / 12) for text, size, bold in self.lines)
        height = sum(line.size for line in self.lines) * _LEADING
        return max(widths, default=0) + 2 * self.padding, height + 1.5 * self.padding

    def drawn(self, centre: _Pair, style: str) -> Iterator[str]:
        (x, y), (width, height) = centre, self.size
        yield (
            f'<rect x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" '
            f'width="{width:.1f}" height="{height:.1f}" {style}/>'
        )
        top = y - height / 2 + 0.75 * self.padding
        for text, size, is_bold in self.lines:
            weight = ' font-weight="bold"' * is_bold
            yield (
                f'<text x="{x:.1f}" y="{top + 0.97 * size:.1f}" font-size="{size}"{weight}>'
                f"{_as_xml(text)}</text>"
            )
            top += size * _LEADING


class _Layout:
    """Places are worked out *along* a level and *across* the levels, then turned into x and y."""

    def __init__(self, boxes: Sequence[Box], sideways: bool) -> None:
        self._sideways, longest = sideways, 30 if sideways else 20  # letters on a line
        leads_to = {child: answer for box in boxes for answer, child in box.branches}
        self.blocks = [
            _Block(_lines([box.label], 16, longest, True) + _lines(box.details, 14, 36), _PADDING)
            for box in boxes
        ]
        self.answer_blocks = [
            _Block(_lines([leads_to.get(node, "")], 15, longest), 2) for node in range(len(boxes))
        ]
        self._nodes = [self._turned(*each.size) for each in self.blocks]
        self._answers = [self._turned(*each.size) for each in self.answer_blocks]
        children = [[child for _, child in box.branches] for box in boxes]
        self._level = [0] * len(boxes)
        for node, its_children in enumerate(children):
            for child in its_children:
                self._level[child] = self._level[node] + 1

        # Each level has a band for the answers that lead to it, then a band for its boxes.
        self._lead = [0.0] * (max(self._level) + 1)
        depths = self._lead.copy()
        for node, level in enumerate(self._level):
            depths[level] = max(depths[level], self._nodes[node][1])
            self._lead[level] = max(self._lead[level], self._answers[node][1] + 2.5 * _STEM)
        self._lead[0] = _GAP
        ends = list(accumulate(map(sum, zip(self._lead, depths, strict=True))))
        self._start = [end - depth for end, depth in zip(ends, depths, strict=True)]

        breadths = [max(a[0], b[0]) + _GAP for a, b in zip(self._nodes, self._answers, strict=True)]
        self._along = [place + _GAP / 2 for place in centres(children, breadths)]
        far = max(place + each / 2 for place, each in zip(self._along, breadths, strict=True))
        self.size = self._turned(far + _GAP / 2, ends[-1] + _GAP)

    @property
    def scale_on_a_slide(self) -> float:
        return min(room / needed for room, needed in zip(_SLIDE, self.size, strict=True))

    def node(self, node: int) -> _Pair:
        return self._turned(self._along[node], self._top(node) + self._nodes[node][1] / 2)

    def answer(self, node: int) -> _Pair:
        across = self._top(node) - _STEM * 0.75 - self._answers[node][1] / 2
        return self._turned(self._along[node], across)

    def branch(self, parent: int, child: int) -> list[_Pair]:
        bend = self._top(child) - self._lead[self._level[child]] + _STEM
        start, end = self._along[parent], self._along[child]
        corners = [(start, self._top(parent)), (start, bend), (end, bend), (end, self._top(child))]
        return [self._turned(*each) for each in corners]

    def _top(self, node: int) -> float:
        return self._start[self._level[node]]

    def _turned(self, first: float, second: float) -> _Pair:
        return (second, first) if self._sideways else (first, second)


def svg_lines(boxes: Sequence[Box]) -> Iterator[str]:
    """Plain shapes with no style sheet or ids, so that any editor and any page can hold them."""
    down, right = _Layout(boxes, sideways=False), _Layout(boxes, sideways=True)
    is_wide = right.scale_on_a_slide > _WORTH_TURNING * down.scale_on_a_slide
    layout = right if is_wide and down.scale_on_a_slide < 1 else down

    width, height = map(round, layout.size)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width: 100%; height: auto" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="#111111">'
    )
    yield f'<rect width="{width}" height="{height}" fill="#ffffff"/>'
    for parent, box in enumerate(boxes):  # a branch starts behind its parent's box
        for _, child in box.branches:
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in layout.branch(parent, child))
            yield f'<polyline points="{points}" fill="none" stroke="{_LINE_COLOUR}"/>'
            yield from layout.answer_blocks[child].drawn(layout.answer(child), 'fill="#ffffff"')
        corners = 2 if box.branches else 12
        style = f'rx="{corners}" fill="{box.colour}" stroke="{_LINE_COLOUR}"'
        yield from layout.blocks[parent].drawn(layout.node(parent), style)
    yield "</svg>"


def _lines(texts: Sequence[str], size: int, longest: int, is_bold: bool = False) -> list[_Line]:
    lines = (line for text in texts for line in wrapped(printable(text), longest))
    return [_Line(line, size, is_bold) for line in lines]


def _as_xml(text: str) -> str:
    """In ASCII, so that it can be saved in any encoding. XML has no U+FFFE or U+FFFF."""
    legal = text.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return escape(legal, quote=False).encode("ascii", "xmlcharrefreplace").decode()
