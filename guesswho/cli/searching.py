"""Finding a strategy for a command: with progress on show, and an ear for Ctrl-C."""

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
    """However long it takes. Part of a strategy is of no use, so Ctrl-C ends the command."""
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
    """If even the greedy strategy takes too long: finish it if `whole`, or else give None."""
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
