"""Draws a tree as an SVG picture, laid out by the Reingold-Tilford algorithm (1981).

The algorithm places each subtree as close to the previous one as their contours allow, and centres
each parent over its children. This version allows nodes of any size and with any number of
children. It keeps contours as plain lists, without the original's threads, so it takes time in
proportion to the number of nodes times the depth.

The tree grows downwards, or to the right if that fills a presentation slide much better.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple

from guesswho.drawing.boxes import Box
from guesswho.drawing.labels import printable, width_in_ems, wrap_balanced

# A contour gives a subtree's two outer edges at each level, measured from its root's centre.
_Contour = list[tuple[float, float]]
_Pair = tuple[float, float]

_SLIDE = (1280, 720)  # This is the width and height of a presentation slide.
# A tree is drawn sideways only if that makes it this many times larger on a slide.
_MIN_SIDEWAYS_GAIN = 1.15
_LINE_SPACING = 1.25
_PADDING = 8  # This and the following lengths are in pixels.
_GAP = 12  # The gap lies between boxes and around the picture.
_STEM = 12  # This is the length of each straight piece of an edge.
_LINE_COLOUR = "#555555"


def svg_lines(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield the lines of an SVG picture of a tree.

    It uses plain shapes with no style sheet or ids, so any editor can open it and any page can
    embed it.
    """
    down, right = _TreeLayout(boxes, sideways=False), _TreeLayout(boxes, sideways=True)
    is_wide = right.scale_on_a_slide > _MIN_SIDEWAYS_GAIN * down.scale_on_a_slide
    layout = right if is_wide and down.scale_on_a_slide < 1 else down

    width, height = map(round, layout.size)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width: 100%; height: auto" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="#111111">'
    )
    yield f'<rect width="{width}" height="{height}" fill="#ffffff"/>'
    for parent, box in enumerate(boxes):  # Edges are drawn first, as they start behind the box.
        for _, child in box.branches:
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in layout.edge_points(parent, child))
            yield f'<polyline points="{points}" fill="none" stroke="{_LINE_COLOUR}"/>'
            yield from layout.label_blocks[child].svg_elements(
                layout.label_centre(child), 'fill="#ffffff"'
            )
        corners = 2 if box.branches else 12
        style = f'rx="{corners}" fill="{box.colour}" stroke="{_LINE_COLOUR}"'
        yield from layout.blocks[parent].svg_elements(layout.node_centre(parent), style)
    yield "</svg>"


class _TextLine(NamedTuple):
    """One line of text in an SVG picture, with its font size in pixels and its weight."""

    text: str
    size: int
    is_bold: bool


class _TextBlock(NamedTuple):
    """Centred lines of text in a padded rectangle, which draws a tree's node or an edge's label."""

    lines: list[_TextLine]
    padding: float

    @property
    def size(self) -> _Pair:
        """The estimated width and height in pixels of the padded rectangle around the text."""
        widths = (width_in_ems(text) * size * (1 + bold / 12) for text, size, bold in self.lines)
        height = sum(line.size for line in self.lines) * _LINE_SPACING
        return max(widths, default=0) + 2 * self.padding, height + 1.5 * self.padding

    def svg_elements(self, centre: _Pair, style: str) -> Iterator[str]:
        """Yield the SVG for the text and the rectangle around it, whose attributes are `style`."""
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
            top += size * _LINE_SPACING


class _TreeLayout:
    """The positions of a tree's nodes, edges and edge labels, growing downwards or sideways.

    Positions are calculated along a level and across the levels, and then converted to x and y.
    """

    def __init__(self, boxes: Sequence[Box], sideways: bool) -> None:
        self._sideways = sideways
        max_length = 30 if sideways else 20  # This limits the letters on one line.
        edge_labels = {child: answer for box in boxes for answer, child in box.branches}
        self.blocks = [
            _TextBlock(
                _text_lines([box.label], size=16, max_length=max_length, is_bold=True)
                + _text_lines(box.details, size=14, max_length=36),
                _PADDING,
            )
            for box in boxes
        ]
        self.label_blocks = [
            _TextBlock(_text_lines([edge_labels.get(node, "")], 15, max_length), 2)
            for node in range(len(boxes))
        ]
        # These sizes are (along the level, across the levels).
        self._node_sizes = [self._orient(*each.size) for each in self.blocks]
        self._label_sizes = [self._orient(*each.size) for each in self.label_blocks]
        children = [[child for _, child in box.branches] for box in boxes]
        self._level = [0] * len(boxes)
        for node, its_children in enumerate(children):
            for child in its_children:
                self._level[child] = self._level[node] + 1

        # Each level has a band for the labels of the edges that lead to it, then one for its boxes.
        self._label_band = [0.0] * (max(self._level) + 1)
        depths = self._label_band.copy()
        for node, level in enumerate(self._level):
            depths[level] = max(depths[level], self._node_sizes[node][1])
            self._label_band[level] = max(
                self._label_band[level], self._label_sizes[node][1] + 2.5 * _STEM
            )
        self._label_band[0] = _GAP
        ends = list(accumulate(map(sum, zip(self._label_band, depths, strict=True))))
        self._box_band_start = [end - depth for end, depth in zip(ends, depths, strict=True)]

        # Along its level, a node needs room for its box or its edge's label, whichever is broader.
        sizes = zip(self._node_sizes, self._label_sizes, strict=True)
        breadths = [max(box_size[0], label_size[0]) + _GAP for box_size, label_size in sizes]
        self._along = [centre + _GAP / 2 for centre in _node_centres(children, breadths)]
        far = max(centre + each / 2 for centre, each in zip(self._along, breadths, strict=True))
        self.size = self._orient(far + _GAP / 2, ends[-1] + _GAP)

    @property
    def scale_on_a_slide(self) -> float:
        """The factor by which the picture must be scaled to just fit on a presentation slide."""
        return min(room / needed for room, needed in zip(_SLIDE, self.size, strict=True))

    def node_centre(self, node: int) -> _Pair:
        """Return the x and y of the centre of a node's box."""
        return self._orient(self._along[node], self._top(node) + self._node_sizes[node][1] / 2)

    def label_centre(self, node: int) -> _Pair:
        """Return the x and y of the centre of the label on the edge that leads to a node."""
        across = self._top(node) - _STEM * 0.75 - self._label_sizes[node][1] / 2
        return self._orient(self._along[node], across)

    def edge_points(self, parent: int, child: int) -> list[_Pair]:
        """Return the corners of the right-angled line from a parent's box to its child's box."""
        bend = self._top(child) - self._label_band[self._level[child]] + _STEM
        start, end = self._along[parent], self._along[child]
        corners = [(start, self._top(parent)), (start, bend), (end, bend), (end, self._top(child))]
        return [self._orient(*each) for each in corners]

    def _top(self, node: int) -> float:
        """Return where a node's box starts, measured in the direction in which the tree grows."""
        return self._box_band_start[self._level[node]]

    def _orient(self, first: float, second: float) -> _Pair:
        """Convert between (x, y) and (position along a tree's level, position across levels).

        The two are swapped if the tree grows sideways.
        """
        return (second, first) if self._sideways else (first, second)


def _node_centres(children: Sequence[Sequence[int]], breadths: Sequence[float]) -> list[float]:
    """Return each node's position along its level of a tree, by the Reingold-Tilford algorithm.

    `children` lists each node's children, and parents must come before their children. `breadths`
    gives the room that each node needs. The picture starts at position 0.
    """
    offsets = [0.0] * len(children)  # Each offset is measured from the node's parent.
    contours: dict[int, _Contour] = {}
    # The first pass goes upwards, and packs each node's subtrees side by side.
    for node in reversed(range(len(children))):
        below: _Contour = []
        for child in children[node]:
            contour = contours.pop(child)
            overlaps = (end - start for (_, end), (start, _) in zip(below, contour, strict=False))
            offsets[child] = max(overlaps, default=0.0)
            below = _merge(below, _shift(contour, offsets[child]))
        middle = offsets[children[node][-1]] / 2 if children[node] else 0.0
        for child in children[node]:
            offsets[child] -= middle
        contours[node] = [(-breadths[node] / 2, breadths[node] / 2), *_shift(below, -middle)]

    # The second pass goes downwards, and turns the offsets into positions.
    centres = [-min(start for start, _ in contours[0])] * len(children)
    for node, its_children in enumerate(children):
        for child in its_children:
            centres[child] = centres[node] + offsets[child]
    return centres


def _shift(contour: _Contour, distance: float) -> _Contour:
    """Return a subtree's contour (its two outer edges at each level) moved along by `distance`."""
    return [(start + distance, end + distance) for start, end in contour]


def _merge(first: _Contour, second: _Contour) -> _Contour:
    """Return the contour, or outer edges at each level, of two subtrees that stand side by side."""
    shared = [(start, end) for (start, _), (_, end) in zip(first, second, strict=False)]
    return shared + first[len(shared) :] + second[len(shared) :]


def _text_lines(
    texts: Sequence[str], size: int, max_length: int, is_bold: bool = False
) -> list[_TextLine]:
    """Escape and wrap texts into lines of at most `max_length` characters, in the given font."""
    lines = (line for text in texts for line in wrap_balanced(printable(text), max_length))
    return [_TextLine(line, size, is_bold) for line in lines]


def _as_xml(text: str) -> str:
    """Escape text for XML, using only ASCII so that it can be saved in any encoding.

    U+FFFE and U+FFFF, which XML forbids, become the replacement character.
    """
    legal = text.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return escape(legal, quote=False).encode("ascii", "xmlcharrefreplace").decode()
