"""Where the nodes of a tree go: each subtree as close to the last as their outlines allow.

This is Reingold and Tilford's method (1981), for nodes of any size and any number of children.
"""

from collections.abc import Sequence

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
