"""A strategy as a tree to draw, with its questions in English."""

from guesswho.board.board import Board
from guesswho.board.questions.wording import sentence
from guesswho.drawing.trees import Box
from guesswho.solver.strategy import Fork, Leaf, Strategy
from guesswho.text import listed


def cheat_sheet(board: Board, strategy: Strategy) -> list[Box]:
    return [_box(board, node) for node in strategy.nodes]


def _box(board: Board, node: Fork | Leaf) -> Box:
    if isinstance(node, Fork):
        return Box(sentence(board, node.split.question), [("yes", node.yes), ("no", node.no)])
    names = board.names_in(node.characters)
    return Box(listed(names, "or", most=len(names)) + " (twins)" * (len(names) > 1))
