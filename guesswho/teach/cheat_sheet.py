"""Converts a question tree into the labelled boxes that `drawing/` lays out."""

import math
from collections.abc import Sequence
from typing import cast

from guesswho.board.board import Board
from guesswho.board.sets import CharacterSet, members
from guesswho.drawing.boxes import Box, tint
from guesswho.information import entropy
from guesswho.language.phrasing import phrase_question
from guesswho.solver.question_tree import Leaf, QuestionNode, QuestionTree
from guesswho.text import listed


def cheat_sheet(board: Board, tree: QuestionTree) -> list[Box]:
    """Return a box to draw for each node of a question tree, with its question in English."""
    return [_box(board, node) for node in tree.nodes]


def _box(board: Board, node: QuestionNode | Leaf) -> Box:
    """Return the box to draw for one node: a question with its branches, or a leaf with its names.

    Each character is a class of its own, so only a leaf has a colour.
    """
    if isinstance(node, QuestionNode):
        question, yes, no = node.split.question, node.split.yes, node.split.no
        branches = [("yes", node.yes), ("no", node.no)]
        return Box(phrase_question(board, question), branches, [_entropy_caption(board, yes | no)])
    names, colour = board.names_in(node.characters), tint(members(node.characters)[0])
    if len(names) == 1:
        return Box(names[0], colour=colour)
    remark = "twins" if board.is_definite else "not told apart"
    label = f"{listed(names, 'or', most=len(names))} ({remark})"
    return Box(label, (), [_entropy_caption(board, node.characters)], colour)


def _entropy_caption(board: Board, characters: CharacterSet) -> str:
    """Return a tree node's caption: how many characters are left, and their entropy in bits."""
    count = characters.bit_count()
    bits = math.log2(count)
    if board.prior:
        priors = cast("Sequence[float]", board.prior.values)
        bits = entropy([priors[each] for each in members(characters)])
    return f"{count:,} left, {bits:.2f} bits"
