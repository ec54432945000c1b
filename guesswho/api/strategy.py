"""The public function that finds the question tree with the fewest questions on average."""

import warnings
from dataclasses import dataclass, field
from functools import partial

from guesswho.api.arguments import budget_of, checked_board, one_of
from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.drawing.boxes import Box, top_levels
from guesswho.drawing.notebooks import fit_to_notebook
from guesswho.drawing.trees import FORMATS, draw_key, draw_tree
from guesswho.errors import GuessWhoError
from guesswho.solver.belief import Belief
from guesswho.solver.key_tree import best_tree, whole_tree
from guesswho.teach.cheat_sheet import cheat_sheet
from guesswho.text import listed


@dataclass(frozen=True)
class Strategy:
    """A tree of questions that finds any secret, with its statistics.

    The final guess is not counted as a question. A character who could answer a question either way
    appears under both answers, and counts as its deepest leaf.
    """

    total_questions: int  # The sum over all possible secrets.
    mean: float  # The mean number of questions, if every secret is equally likely.
    worst: int  # The most questions that any one secret needs.
    expected_cost: float  # By the board's priors and costs. It equals `mean` if there are none.
    proven: bool  # Whether it is proven that no tree in the same vocabulary costs less.
    _boxes: list[Box] = field(repr=False, compare=False)

    def draw(self, format: str = "text") -> str:
        """Return a drawing of the tree.

        Args:
            format: "text", "key" (a numbered identification key), "svg", "dot" or "mermaid".

        >>> pets = load_board([{"name": "Rex", "barks": True}, {"name": "Tib", "barks": False}])
        >>> print(fewest_questions(pets).draw())
        Does your character bark?
        ├─ yes: Rex
        └─ no: Tib
        """
        if format not in (formats := [*FORMATS, "key"]):
            raise GuessWhoError(f"The format is {listed(formats, 'or')}, not {format!r}.")
        return draw_key(self._boxes) if format == "key" else draw_tree(self._boxes, format)

    def _repr_svg_(self) -> str:
        """Return a picture of the top of the tree, for display in a notebook."""
        return fit_to_notebook(draw_tree(top_levels(self._boxes), "svg"))


def fewest_questions(
    board: Board | None = None, vocabulary: str = "pairs", seconds: float = 10
) -> Strategy:
    """Search for the question tree that finds the secret in the fewest questions on average.

    The result has `mean`, `worst` and `total_questions`, which is the sum over all secrets. On a
    board with priors or costs, the search minimises `expected_cost` instead. `proven` says whether
    the tree is known to be optimal. The result's `draw(format)` returns the tree as "text", "key",
    "svg", "dot" or "mermaid".

    If so many cells vary or are unknown that the tree would be too large, it warns, and takes an
    answer that could go either way as no.

    Args:
        board: The board. The default is the classic board.
        vocabulary: "single", "pairs" or "any".
        seconds: How long to search. The search starts from the greedy tree, which is finished
            however long that takes.

    >>> strategy = fewest_questions(vocabulary="single")
    >>> strategy.total_questions, strategy.mean, strategy.proven
    (114, 4.75, True)
    """
    board, budget = checked_board(board), budget_of(seconds)
    start = Belief(board, one_of(VocabularyKind, vocabulary, "The vocabulary"))
    solution = best_tree(
        start, budget, greedy=whole_tree(start, partial(warnings.warn, stacklevel=3))
    )
    tree = solution.tree
    return Strategy(
        tree.total_questions,
        tree.mean,
        tree.worst,
        tree.expected_cost,
        solution.proven,
        cheat_sheet(board, tree),
    )
