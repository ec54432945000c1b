"""The search for the fewest questions, and the ranking by entropy.

`python benchmarks/solo.py [peer] [random] [ranking]`. The first needs `pip install pystreed`.
"""

import sys
import tracemalloc
from statistics import median

from measuring import timed
from random_boards import random_board

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.solver.budget import Budget
from guesswho.solver.greedy import rank
from guesswho.solver.optimal_tree import find_optimal_tree

TREE_SECONDS = 10  # the default budget of `guesswho tree`


def solve(board):
    return find_optimal_tree(
        Vocabulary(board, VocabularyKind.SINGLE), board.everyone, Budget(TREE_SECONDS)
    )


def solve_with_pystreed(board):
    """A class for each character. Errors cost so much that the tree makes none."""
    import numpy as np
    from pystreed import CostSpecifier, FeatureCostSpecifier, STreeDCostSensitiveClassifier

    cards = range(len(board.names))
    parts = sorted(Vocabulary(board, VocabularyKind.SINGLE).single_test_parts(board.everyone))
    answers = np.array([[part >> card & 1 for part in parts] for card in cards])
    costs = CostSpecifier(
        [[1000.0 * (one != other) for other in cards] for one in cards],
        [FeatureCostSpecifier(1, 1, f"q{at}", at, at) for at in range(len(parts))],
    )
    model = STreeDCostSensitiveClassifier(max_depth=6)
    seconds, _ = timed(model.fit, answers, np.array(cards), costs)
    assert list(model.predict(answers)) == list(cards)

    def total(node, depth):
        if node.is_leaf_node():
            return depth
        return total(node.left_child, depth + 1) + total(node.right_child, depth + 1)

    return seconds, total(model.tree_, 0)


def peer():
    ours = [timed(solve, load_board()) for _ in range(21)]
    theirs = [solve_with_pystreed(load_board()) for _ in range(5)]
    our_time, their_time = (median(seconds for seconds, _ in runs) for runs in (ours, theirs))
    solution = ours[0][1]
    print(
        f"classic, single: {solution.tree.total_questions} (proven: {solution.proven}) "
        f"in {1000 * our_time:.1f} ms; pystreed {theirs[0][1]} in {1000 * their_time:.0f} ms: "
        f"{their_time / our_time:.0f} times as fast"
    )


def random():
    for cards, traits, seeds in ((200, 50, 10), (500, 60, 1)):
        for seed in range(seeds):
            seconds, solution = timed(solve, random_board(cards, traits, 0.2, seed))
            print(
                f"{cards} × {traits}, seed {seed}: {solution.tree.total_questions}, "
                f"lower bound {solution.lower_bound}, in {seconds:.2f} s"
            )


def ranking():
    def best_five(board):
        return rank(Vocabulary(board, VocabularyKind.PAIRS), board.everyone, top=5)

    for cards in (1_000, 10_000):
        seconds = median(timed(best_five, random_board(cards, 100, 0.2))[0] for _ in range(5))
        board = random_board(cards, 100, 0.2)
        tracemalloc.start()
        best_five(board)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"ranking pairs, {cards:,} × 100: {1000 * seconds:.0f} ms, {peak / 1e3:.0f} kB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, random, ranking)}
    for name in sys.argv[1:] or parts:
        parts[name]()
