"""Question trees on boards whose cells vary, against every specimen and a brute-force search."""

from functools import cache
from random import Random

import pytest

from guesswho import fewest_questions
from guesswho.board.board import Board
from guesswho.board.question import TraitTest
from guesswho.board.sets import contains
from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.solver_run import run_solver
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.key_tree import TreeTooLargeError, best_tree, first_tree
from guesswho.solver.question_tree import Leaf, QuestionNode
from guesswho.tables.table import Kind
from tests.varying_boards import is_true, specimens, trait_of, varying_board


def flag_board(seed, size, traits):
    random, cells = Random(seed), [True, False] * 3 + [[False, True]]
    columns = (random.choices(cells, k=size) for _ in range(traits))
    flags = tuple(trait_of(f"t{place}", Kind.FLAG, each) for place, each in enumerate(columns))
    return Board("flags", tuple(f"c{who}" for who in range(size)), flags)


@pytest.mark.parametrize("kind", list(VocabularyKind))
@pytest.mark.parametrize("seed", range(8))
def test_every_specimen_reaches_its_character_which_counts_as_its_deepest_leaf(seed, kind):
    board = varying_board(seed, size=5)
    tree = first_tree(Belief(board, kind))
    for who in range(len(board)):
        for specimen in specimens(board, who):
            node = tree.nodes[0]
            while isinstance(node, QuestionNode):
                node = tree.nodes[node.yes if is_true(node.split.question, specimen) else node.no]
            assert contains(node.characters, who)
    deepest = [
        max(leaf.depth for leaf in tree.leaves if contains(leaf.characters, who))
        for who in range(len(board))
    ]
    assert (tree.total_questions, tree.worst) == (sum(deepest), max(deepest))


def fewest_by_brute_force(board):
    """Try every tree of single tests that goes on until no test is informative."""

    @cache
    def depths(belief):
        found = set()
        for trait in board.traits:
            if belief.score_question(test := TraitTest(trait.name)).bits:
                found |= {
                    tuple(max(a, b) + (max(a, b) >= 0) for a, b in zip(yes, no, strict=True))
                    for yes in depths(belief.update(test, True))
                    for no in depths(belief.update(test, False))
                }
        leaf = tuple(0 if contains(belief.candidates, who) else -1 for who in range(len(board)))
        return found or {leaf}

    return min(map(sum, depths(Belief(board, VocabularyKind.SINGLE))))


def test_the_lower_bound_holds_and_only_an_optimal_tree_is_proven():
    proven = improved = 0
    for seed in range(40):
        start = Belief(flag_board(seed, size=5, traits=4), VocabularyKind.SINGLE)
        solution, fewest = best_tree(start, Budget()), fewest_by_brute_force(start.board)
        total, greedy = solution.tree.total_questions, first_tree(start).total_questions
        assert solution.lower_bound <= fewest <= total <= greedy
        proven, improved = proven + solution.proven, improved + (total < greedy)
    assert 0 < proven < 40 and improved


@pytest.mark.parametrize("seed", range(6))
def test_a_simulated_game_follows_the_tree_to_a_leaf_with_the_secret(seed):
    start = Belief(varying_board(seed, size=5), VocabularyKind.SINGLE)
    solution = best_tree(start, Budget())
    for secret in range(5):
        run = run_solver(start, secret, solution, seed)
        assert contains(run.found, secret)
        assert Leaf(run.found, len(run.steps)) in solution.tree.leaves


def test_a_tree_with_too_many_characters_that_vary_is_refused():
    with pytest.raises(TreeTooLargeError, match="at most 1,000 characters"):
        first_tree(Belief(flag_board(0, size=2000, traits=12)))


def test_a_tree_with_too_many_repeats_is_refused(monkeypatch):
    monkeypatch.setattr("guesswho.solver.key_tree.MAX_REPEATS", 3)
    with pytest.raises(TreeTooLargeError, match="over 3 times"):
        first_tree(Belief(flag_board(0, size=30, traits=6)))


def test_a_tree_that_is_too_large_is_simplified_with_a_warning_and_never_proven(monkeypatch):
    monkeypatch.setattr("guesswho.solver.key_tree.MAX_REPEATS", 3)
    with pytest.warns(UserWarning, match="counts as saying no"):
        strategy = fewest_questions(flag_board(0, size=30, traits=6), "single")
    assert strategy.total_questions > 0
    assert not strategy.proven
