"""Builds question trees for the commands, showing progress and responding to Ctrl-C."""

from contextlib import suppress
from typing import overload

from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Vocabulary
from guesswho.cli.options import interruptible
from guesswho.cli.output import progress
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.optimal_tree import Solution, find_optimal_tree
from guesswho.solver.question_tree import QuestionCosts, QuestionTree, greedy_tree


def greedy_with_progress(vocabulary: Vocabulary, candidates: CharacterSet) -> QuestionTree:
    """Build the greedy question tree for the candidates, showing progress, with no time limit.

    Part of a tree is of no use, so Ctrl-C ends the command.
    """
    size = candidates.bit_count()
    with progress("Growing the tree") as show:
        return greedy_tree(
            vocabulary,
            candidates,
            report=lambda placed: show(f"Growing the tree: {placed:,} of {size:,} cards placed"),
        )


@overload
def search_with_progress(
    vocabulary: Vocabulary, candidates: CharacterSet, seconds: float
) -> Solution: ...
@overload
def search_with_progress(
    vocabulary: Vocabulary, candidates: CharacterSet, seconds: float, *, whole: bool
) -> Solution | None: ...
def search_with_progress(
    vocabulary: Vocabulary, candidates: CharacterSet, seconds: float, *, whole: bool = True
) -> Solution | None:
    """Search for the optimal question tree, showing progress, and return the best that was found.

    The search stops after `seconds` or on Ctrl-C. It starts from the greedy tree. If even that
    takes too long, it is finished anyway when `whole` is true, and otherwise None is returned.
    """
    in_all, is_plain = Budget(seconds), QuestionCosts(vocabulary).are_plain
    greedy = greedy_with_progress(vocabulary, candidates) if whole else None
    with interruptible(in_all.seconds_left) as budget, progress("Searching") as show:

        def report(total: int, lower_bound: int) -> None:
            if is_plain:
                show(f"Best so far {total:,} questions, lower bound {lower_bound:,}. Ctrl-C stops.")
            else:
                show(f"Within {total / lower_bound - 1:.1%} of the least cost. Ctrl-C stops.")

        with suppress(OutOfBudget):
            return find_optimal_tree(vocabulary, candidates, budget, report, greedy)
    return None
