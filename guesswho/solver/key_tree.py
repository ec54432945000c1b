"""Question trees for boards with cells that vary or are unknown, as in an identification key.

A character who could answer a question either way goes down both branches. It may therefore reach
several leaves, and it counts as the deepest of them. The cost of a tree is then not the sum of the
costs of its two subtrees, so the exact search in `optimal_tree.py` does not apply.

The tree is built greedily: each node asks what a `Belief` would ask after the answers that lead to
it. `best_tree` improves on that by rollouts. At each node it tries a few other questions, finishes
each of those subtrees greedily, and keeps the cheapest. That proves nothing, so the result is
called optimal only if it reaches a lower bound.

Boards with only definite cells are passed on to `question_tree.py` and `optimal_tree.py`.
"""

import operator
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from guesswho.board.question import Question, Split
from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Vocabulary
from guesswho.errors import GuessWhoError
from guesswho.solver.belief import Answer, Belief
from guesswho.solver.budget import UNLIMITED, Budget, OutOfBudget
from guesswho.solver.greedy import best_split
from guesswho.solver.optimal_tree import Solution, find_optimal_tree
from guesswho.solver.question_tree import (
    Leaf,
    QuestionCosts,
    QuestionNode,
    QuestionTree,
    greedy_tree,
)

# Repeats can double at every level. This many are allowed, beyond one leaf for each character.
MAX_REPEATS = 2_000
MAX_INDEFINITE = 1_000  # This many characters may have a cell that varies or is unknown.
_ROLLOUTS_PER_NODE = 8
# Weighing every pair of tests at every node of a large tree is slow and gains little. On a board
# with more characters than this, pairs are therefore built from fewer tests.
_MANY_CHARACTERS, _MAX_PAIRED_TESTS = 60, 32


class TreeTooLargeError(GuessWhoError):
    """A question tree would be too large, because too many cells vary or are unknown."""


def first_tree(
    start: Belief, report: Callable[[int], None] = lambda placed: None, budget: Budget = UNLIMITED
) -> QuestionTree:
    """Build the greedy question tree that follows from a belief, on any board.

    `report` is called with the number of characters that have reached a leaf so far. Raises
    `TreeTooLargeError` if the tree is too large, and `OutOfBudget` if time runs out.
    """
    if start.board.is_definite:
        return greedy_tree(start.vocabulary, start.candidates, budget, report)
    start = _with_fewer_pairs(start)
    return _Planner(start.vocabulary).grow(start, budget, report=report)


def whole_tree(
    start: Belief, warn: Callable[[str], None], report: Callable[[int], None] = lambda placed: None
) -> QuestionTree:
    """Build the greedy question tree, and simplify it if following both answers makes it too large.

    In a simplified tree, a character who could answer either way appears only under no. `warn` is
    then called with the reason.
    """
    try:
        return first_tree(start, report)
    except TreeTooLargeError as error:
        warn(f"{error} In this tree, a character who could answer either way counts as saying no.")
    tree = greedy_tree(start.vocabulary, start.candidates, report=report)
    return replace(tree, is_simplified=True)


def best_tree(
    start: Belief,
    budget: Budget,
    report: Callable[[int, int], None] = lambda total, lower_bound: None,
    greedy: QuestionTree | None = None,
) -> Solution:
    """Search for a better question tree than the greedy one, on any board, until time runs out.

    `report` is called with the best total cost and the lower bound. Raises `OutOfBudget` if no
    `greedy` tree is given and there is not even time to build one.
    """
    if start.board.is_definite:
        return find_optimal_tree(start.vocabulary, start.candidates, budget, report, greedy)
    if greedy and greedy.is_simplified:
        tree, bound = find_optimal_tree(start.vocabulary, start.candidates, budget, report, greedy)
        return Solution(replace(tree, is_simplified=True), bound)
    start = _with_fewer_pairs(start)
    planner = _Planner(start.vocabulary)
    best = greedy or planner.grow(start, budget)
    planner.adopt(start, best)
    lower_bound, queue = best.cost_lower_bound, deque([start])
    with suppress(OutOfBudget):
        while queue and best.total_cost > lower_bound:
            report(best.total_cost, lower_bound)
            belief = queue.popleft()
            if question := planner.improve(belief, budget):
                queue += [belief.update(question, True), belief.update(question, False)]
                # A cheaper subtree can still deepen a character that also appears elsewhere.
                if planner.has_changed:
                    with suppress(TreeTooLargeError):
                        best = min(best, planner.grow(start, budget), key=_total_cost)
    return Solution(best, min(lower_bound, best.total_cost))


def _with_fewer_pairs(start: Belief) -> Belief:
    """Return a belief that considers fewer two-trait questions, if it has many candidates."""
    if start.candidates.bit_count() <= _MANY_CHARACTERS:
        return start
    return replace(
        start, cached_vocabulary=start.full_vocabulary.pairing_at_most(_MAX_PAIRED_TESTS)
    )


def _total_cost(tree: QuestionTree) -> int:
    return tree.total_cost


class _Planner:
    """Remembers the question to ask after each sequence of answers, and builds trees from them."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._prices = vocabulary, QuestionCosts(vocabulary)
        self._indefinite = reduce(operator.or_, (t.indefinite for t in vocabulary.board.traits))
        self._choices: dict[tuple[Answer, ...], Split | None] = {}
        self.has_changed = False  # Whether the latest call of `improve` found a better question.

    def grow(
        self,
        start: Belief,
        budget: Budget,
        opening: Split | None = None,
        report: Callable[[int], None] = lambda placed: None,
    ) -> QuestionTree:
        """Build the question tree that follows from the belief `start`, breadth first.

        Each node asks the question remembered for the answers so far, or else the most informative
        one for its cost. `opening`, if given, is used as the first question.
        """
        if (count := (start.candidates & self._indefinite).bit_count()) > MAX_INDEFINITE:
            raise TreeTooLargeError(
                f"A tree may have at most {MAX_INDEFINITE:,} characters with a cell that varies or "
                f"is unknown, and this board has {count:,}. Divide the board into smaller ones, or "
                "use guesswho assist."
            )
        nodes: list[QuestionNode | Leaf] = []
        queue = deque([(start, start.candidates, 0)])
        repeats = placed = 0
        while queue:
            budget.check_grace()
            belief, characters, depth = queue.popleft()
            split = opening if opening and not depth else self._choice(belief, characters)
            if split is None:
                nodes.append(Leaf(characters, depth))
                placed |= characters
                report(placed.bit_count())
                continue
            repeats += (split.yes & split.no).bit_count()
            if repeats > MAX_REPEATS:
                raise TreeTooLargeError(
                    "This board's tree is too large. A character who could answer either way "
                    f"appears under both answers, and that would happen over {MAX_REPEATS:,} "
                    "times. Divide the board into smaller ones, or use guesswho assist, which "
                    "chooses one question at a time."
                )
            child = len(nodes) + len(queue) + 1
            nodes.append(QuestionNode(split, yes=child, no=child + 1))
            for answer in (True, False):
                queue.append((belief.update(split.question, answer), split.side(answer), depth + 1))
        return QuestionTree(tuple(nodes), self._prices)

    def adopt(self, start: Belief, tree: QuestionTree) -> None:
        """Remember the questions of a tree, so that they need not be chosen again."""
        paths = {0: start.answers}
        for index, node in enumerate(tree.nodes):
            path = paths.pop(index)
            self._choices[path] = node.split if isinstance(node, QuestionNode) else None
            if isinstance(node, QuestionNode):
                paths[node.yes] = (*path, Answer(node.split.question, True))
                paths[node.no] = (*path, Answer(node.split.question, False))

    def improve(self, belief: Belief, budget: Budget) -> Question | None:
        """Look for a better question to ask after a belief's answers, and remember the best.

        It builds the tree that follows each of a few promising questions, and returns the question
        whose tree is cheapest. That may be the current one. It returns None at a leaf.
        """
        self.has_changed = False
        if not (chosen := self._choice(belief, belief.candidates)):
            return None
        lowest = self.grow(belief, budget).total_cost
        for scored in belief.ranking(_ROLLOUTS_PER_NODE):
            budget.check()
            split = _split_of(belief, scored.question)
            with suppress(TreeTooLargeError):
                if (cost := self.grow(belief, budget, split).total_cost) < lowest:
                    lowest, chosen, self.has_changed = cost, split, True
        self._choices[belief.answers] = chosen
        return chosen.question

    def _choice(self, belief: Belief, characters: CharacterSet) -> Split | None:
        """Return the question to ask when these characters are left, or None at a leaf."""
        if characters.bit_count() < 2:
            return None
        if (path := belief.answers) not in self._choices:
            if characters & self._indefinite:
                best = belief.best()
                self._choices[path] = best and _split_of(belief, best.question)
            else:  # The earlier answers do not matter here, and ignoring them is much quicker.
                scoring = self._prices.scoring(characters)
                self._choices[path] = best_split(self._vocabulary, characters, scoring)
        return self._choices[path]


def _split_of(belief: Belief, question: Question) -> Split:
    """Return who is left after each answer. Those who could say either are left after both."""
    scored = belief.score_question(question)
    return Split(question, scored.yes | scored.unknown, scored.no | scored.unknown)
