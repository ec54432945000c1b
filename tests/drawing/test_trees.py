import html
import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from guesswho.drawing.boxes import MAX_READABLE_LEAVES, Box, tint, top_levels
from guesswho.drawing.trees import FORMATS, draw_tree
from tests.made_boards import ODD_NAMES

SMALL = [
    Box("hat?", [("yes", 1), ("no", 2)]),
    Box("man?", [("yes", 3), ("no", 4)]),
    Box("Bill"),
    Box("Eric"),
    Box("Maria"),
]
ODD = [
    Box("who?", [(name, place + 1) for place, name in enumerate(ODD_NAMES)]),
    *map(Box, ODD_NAMES),
]


def test_text():
    assert draw_tree(SMALL).splitlines() == [
        "hat?",
        "├─ yes: man?",
        "│  ├─ yes: Eric",
        "│  └─ no: Maria",
        "└─ no: Bill",
    ]


@pytest.mark.parametrize(
    ("tree_format", "edge"),
    [
        ("dot", r'n(\d) -> n(?P<to>\d) \[label="(?P<label>\w+)"'),
        ("mermaid", r'n(\d) -->\|"(?P<label>\w+)"\| n(?P<to>\d)'),
    ],
)
def test_every_edge_is_drawn(tree_format, edge):
    found = re.finditer(edge, draw_tree(SMALL, tree_format))
    assert [(int(each[1]), each["label"], int(each["to"])) for each in found] == [
        (0, "yes", 1), (0, "no", 2), (1, "yes", 3), (1, "no", 4),
    ]  # fmt: skip


def test_odd_names_are_kept_in_text():
    assert all(f"{name}: {name}" in draw_tree(ODD) for name in ODD_NAMES)


def test_odd_names_read_back_from_dot():
    quoted = re.findall(
        r'label="((?:[^"\\]|\\.)*)"(?:, style=.*)?\];$', draw_tree(ODD, "dot"), re.M
    )
    labels = [html.unescape(re.sub(r"\\(.)", r"\1", text)) for text in quoted]
    assert labels == ["who?", *ODD_NAMES, *ODD_NAMES]


def test_odd_names_read_back_from_mermaid_and_hold_none_of_its_syntax():
    quoted = re.findall(r'"([^"]*)"', draw_tree(ODD, "mermaid"))
    labels = [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), text) for text in quoted]
    assert labels == ["who?", *ODD_NAMES, *ODD_NAMES]
    assert not set("".join(quoted)) & set("<>[]{}()|`%&\\")


@pytest.mark.parametrize("tree_format", FORMATS)
def test_a_tree_deeper_than_the_stack_is_drawn(tree_format):
    chain = [*(Box("?", [("no", place + 1)]) for place in range(1500)), Box("bottom")]
    assert "bottom" in draw_tree(chain, tree_format)


def shapes(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def random_tree(seed, size):
    dice, boxes, promised = random.Random(seed), [], 1
    while len(boxes) < promised:
        forks = promised < size and (dice.random() < 0.6 or len(boxes) == promised - 1)
        children = range(promised, promised + forks * dice.randint(2, 4))
        branches = [("so " * dice.randint(1, 12), child) for child in children]
        boxes.append(Box("word " * dice.randint(1, 9), branches, ["n = 3"] * dice.randint(0, 3)))
        promised += len(children)
    return boxes


def test_odd_names_read_back_from_svg_and_make_no_elements():
    svg = draw_tree(ODD, "svg")
    assert svg.isascii()
    written = "".join(each.text or "" for each in shapes(svg, "text")).replace(" ", "")
    assert all(written.count(name.replace(" ", "")) >= 2 for name in ODD_NAMES)
    tags = {each.tag.partition("}")[2] for each in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "rect", "text", "polyline"}


@pytest.mark.parametrize("label", ["\x00\x1b", "\uffff", "\ud800", "]]>", "", " " * 99, "a" * 999])
def test_any_label_makes_legal_xml(label):
    assert len(shapes(draw_tree([Box(label, [(label, 1)]), Box(label)], "svg"), "polyline")) == 1


@pytest.mark.parametrize("seed", range(12))
def test_in_svg_nothing_overlaps_or_leaves_the_picture(seed):
    boxes = random_tree(seed, 4 + 4 * seed)
    page, *rectangles = (
        [float(each.get(name, 0)) for name in ("x", "y", "width", "height")]
        for each in shapes(draw_tree(boxes, "svg"), "rect")
    )
    assert len(rectangles) == 2 * len(boxes) - 1  # each box, and each answer
    assert all(0 < x < x + w < page[2] and 0 < y < y + h < page[3] for x, y, w, h in rectangles)
    for (x, y, w, h), (u, v, across, down) in combinations(rectangles, 2):
        assert x + w < u or u + across < x or y + h < v or v + down < y


@pytest.mark.parametrize("tree_format", ["svg", "dot"])
def test_pictures_have_the_details_and_the_colour(tree_format):
    drawing = draw_tree([Box("yes", (), ["n = 4"], tint(1))], tree_format)
    assert "n = 4" in drawing
    assert f'"{tint(1)}"' in drawing


def test_classes_have_colours_of_their_own():
    assert len({tint(place) for place in range(100)}) == 100
    assert tint(3, strength=0) == "#ffffff"


def test_the_top_of_a_large_tree_says_where_it_was_cut():
    assert top_levels(SMALL) == SMALL
    whole = random_tree(0, 500)
    top = top_levels(whole)
    assert 4 < sum(not box.branches for box in top) <= MAX_READABLE_LEAVES
    for box, uncut in zip(top, whole, strict=False):
        assert box == uncut or (uncut.branches and box.details[-1] == "… and more below")
