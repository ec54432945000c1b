"""Builds question trees for the commands, showing progress and responding to Ctrl-C."""

from contextlib import suppress
from typing import overload

from guesswho.cli.options import interruptible
from guesswho.cli.output import progress, warn
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.key_tree import TreeTooLargeError, best_tree, whole_tree
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import QuestionCosts, QuestionTree


def greedy_with_progress(start: Belief) -> QuestionTree:
    """Build the tree that always asks the most informative question, showing progress.

    There is no time limit.

    Part of a tree is of no use, so Ctrl-C ends the command.
    """
    size = start.candidates.bit_count()
    with progress("Growing the tree") as show:
        return whole_tree(
            start,
            warn,
            report=lambda placed: show(f"Growing the tree: {placed:,} of {size:,} cards placed"),
        )


@overload
def search_with_progress(start: Belief, seconds: float) -> Solution: ...
@overload
def search_with_progress(start: Belief, seconds: float, *, whole: bool) -> Solution | None: ...
def search_with_progress(start: Belief, seconds: float, *, whole: bool = True) -> Solution | None:
    """Search for the optimal question tree, showing progress, and return the best that was found.

    The search stops after `seconds` or on Ctrl-C. It starts from the greedy tree. If even that
    takes too long, it is finished anyway when `whole` is true. Otherwise None is returned, as it is
    for a tree that is too large.
    """
    in_all, is_plain = Budget(seconds), QuestionCosts(start.vocabulary).are_plain
    greedy = greedy_with_progress(start) if whole else None
    with interruptible(in_all.seconds_left) as budget, progress("Searching") as show:

        def report(total: int, lower_bound: int) -> None:
            if is_plain:
                show(f"Best so far {total:,} questions, lower bound {lower_bound:,}. Ctrl-C stops.")
            else:
                show(f"Within {total / lower_bound - 1:.1%} of the least cost. Ctrl-C stops.")

        with suppress(OutOfBudget, TreeTooLargeError):
            return best_tree(start, budget, report, greedy)
    return None
