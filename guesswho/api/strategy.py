"""The strategy with the fewest questions."""

from dataclasses import dataclass, field

from guesswho.api.arguments import budget_of, checked_board, one_of
from guesswho.board.board import Board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.drawing.boxes import Box, top_of
from guesswho.drawing.notebooks import within_a_cell
from guesswho.drawing.trees import FORMATS, draw_tree
from guesswho.errors import GuessWhoError
from guesswho.solver import optimal_tree
from guesswho.solver.question_tree import greedy_tree
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import listed


@dataclass(frozen=True)
class Strategy:
    """A tree of questions. The final guess is not counted."""

    total_questions: int  # over all secrets
    mean: float
    worst: int
    expected_cost: float  # by the board's priors and costs; the mean, if it has neither
    proven: bool  # that none in its vocabulary costs less
    _boxes: list[Box] = field(repr=False, compare=False)

    def draw(self, format: str = "text") -> str:
        if format not in list(FORMATS):
            raise GuessWhoError(f"The format is {listed(list(FORMATS), 'or')}, not {format!r}.")
        return draw_tree(self._boxes, format)

    def _repr_svg_(self) -> str:
        return within_a_cell(draw_tree(top_of(self._boxes), "svg"))


def fewest_questions(
    board: Board | None = None, vocabulary: str = "pairs", seconds: float = 10
) -> Strategy:
    """The best that is found in time. The greedy strategy is finished however long it takes."""
    board, budget = checked_board(board), budget_of(seconds)
    words = Vocabulary(board, one_of(VocabularyKind, vocabulary, "The vocabulary"))
    greedy = greedy_tree(words, board.everyone)
    solution = optimal_tree.find_optimal_tree(words, board.everyone, budget, greedy=greedy)
    tree = solution.strategy
    return Strategy(
        tree.total_questions,
        tree.mean,
        tree.worst,
        tree.expected_cost,
        solution.proven,
        cheat_sheet(board, tree),
    )
