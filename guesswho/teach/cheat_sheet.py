"""A strategy as a tree to draw, with its questions in English."""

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


def cheat_sheet(board: Board, strategy: QuestionTree) -> list[Box]:
    return [_box(board, node) for node in strategy.nodes]


def _box(board: Board, node: QuestionNode | Leaf) -> Box:
    """Each character is a class of its own, so only a leaf has a colour."""
    if isinstance(node, QuestionNode):
        question, yes, no = node.split.question, node.split.yes, node.split.no
        branches = [("yes", node.yes), ("no", node.no)]
        return Box(phrase_question(board, question), branches, [_doubt(board, yes | no)])
    names, colour = board.names_in(node.characters), tint(members(node.characters)[0])
    if len(names) == 1:
        return Box(names[0], colour=colour)
    label = f"{listed(names, 'or', most=len(names))} (twins)"
    return Box(label, (), [_doubt(board, node.characters)], colour)


def _doubt(board: Board, characters: CharacterSet) -> str:
    """How many are left, and the entropy of who it is."""
    count = characters.bit_count()
    bits = math.log2(count)
    if board.prior:
        priors = cast("Sequence[float]", board.prior.values)
        bits = entropy([priors[each] for each in members(characters)])
    return f"{count:,} left, {bits:.2f} bits"
