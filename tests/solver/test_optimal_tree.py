from random import Random

import pytest

from guesswho.board.question import Split
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.language.parsing import parse_question
from guesswho.solver import optimal_tree
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.solver.question_tree import QuestionNode, greedy_tree
from guesswho.tables.table import Kind
from tests import brute_force
from tests.brute_force import as_set
from tests.budgets import OVERDUE, budget_of
from tests.made_boards import (
    CLASSIC,
    board_of,
    flag_board,
    lopsided,
    random_board,
    random_flags,
    random_subset,
)


def questions_asked(vocabulary, strategy, candidates):
    """Walk the tree with each secret, answering from the board."""
    board, total = vocabulary.board, 0
    for secret in as_set(candidates):
        node = strategy.nodes[0]
        while isinstance(node, QuestionNode):
            vocabulary.check(node.split.question)
            says_yes = Split.of(board, node.split.question, 1 << secret).yes
            node, total = strategy.nodes[node.yes if says_yes else node.no], total + 1
        assert secret in as_set(node.characters)
        assert not list(vocabulary.tests(node.characters))
    return total


def assert_optimal(board, vocabulary_kind, candidates):
    """Returns by how many questions the search beat entropy."""
    vocabulary = Vocabulary(board, vocabulary_kind)
    solution = find_optimal_tree(vocabulary, candidates, Budget())
    least = brute_force.fewest_questions(board, vocabulary_kind, as_set(candidates))
    assert solution.proven
    assert solution.tree.total_questions == least
    assert questions_asked(vocabulary, solution.tree, candidates) == least
    return greedy_tree(vocabulary, candidates).total_questions - least


@pytest.mark.parametrize("vocabulary_kind", VocabularyKind)
def test_the_optimum_is_that_of_brute_force_for_every_kind_of_trait(vocabulary_kind):
    for seed in range(60):
        board = random_board(seed, largest=7 if vocabulary_kind is VocabularyKind.ANY else 10)
        assert_optimal(board, vocabulary_kind, board.everyone)
        assert_optimal(board, vocabulary_kind, random_subset(Random(seed), board))


@pytest.mark.parametrize(
    ("vocabulary_kind", "size", "traits", "density"),
    [("single", 18, 9, 0.25), ("single", 30, 6, 0.3), ("pairs", 16, 4, 0.25)],
)
def test_the_optimum_is_that_of_brute_force_where_entropy_falls_short(
    vocabulary_kind, size, traits, density
):
    boards = (random_flags(seed, size, traits, density) for seed in range(40))
    gains = [
        assert_optimal(board, VocabularyKind(vocabulary_kind), board.everyone) for board in boards
    ]
    assert any(gains)


def test_the_bound_on_small_splits_holds_without_twins():
    boards = (random_flags(seed, 12, 11, 0.25) for seed in range(80))
    gains = [
        assert_optimal(each, VocabularyKind.SINGLE, each.everyone)
        for each in boards
        if not each.twins
    ]
    assert any(gains)


@pytest.mark.parametrize(
    ("opening", "total"), [("big_mouth", 114), ("big_nose", 117), ("male", 119)]
)
def test_published_openings_of_the_classic_board(opening, total):
    vocabulary = Vocabulary(CLASSIC, VocabularyKind.SINGLE)
    _, *sides = Split.of(CLASSIC, parse_question(CLASSIC, opening), CLASSIC.everyone)
    solutions = [find_optimal_tree(vocabulary, side, Budget()) for side in sides]
    assert 24 + sum(each.tree.total_questions for each in solutions) == total


def test_the_classic_optimum_is_114_and_opens_with_big_mouth():
    solution = find_optimal_tree(
        Vocabulary(CLASSIC, VocabularyKind.SINGLE), CLASSIC.everyone, Budget()
    )
    assert (solution.tree.total_questions, solution.lower_bound) == (114, 114)
    assert str(solution.tree.opening.question) == "big_mouth"


@pytest.mark.parametrize(("traits", "density"), [(8, 0.3), (24, 0.15)])
def test_a_search_cut_short_lies_between_entropy_and_the_optimum(traits, density):
    outcomes = set()
    for seed in range(12):
        board = random_flags(seed, 36, traits, density)
        vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
        greedy = greedy_tree(vocabulary, board.everyone)
        least = find_optimal_tree(vocabulary, board.everyone, Budget()).tree.total_questions
        for checks in (0, 1, 3, 10, 30, 100):
            solution = find_optimal_tree(
                vocabulary, board.everyone, budget_of(checks), greedy=greedy
            )
            total = questions_asked(vocabulary, solution.tree, board.everyone)
            assert total == solution.tree.total_questions
            assert greedy.huffman_lower_bound <= solution.lower_bound <= least <= total
            assert total <= greedy.total_questions
            outcomes.add((solution.proven, total < greedy.total_questions))
    assert {(False, False), (False, True)} <= outcomes  # gains are kept before there is a proof


def test_an_overdue_search_has_only_the_strategy_that_it_is_given():
    vocabulary = Vocabulary(CLASSIC, VocabularyKind.SINGLE)
    with pytest.raises(OutOfBudget):
        find_optimal_tree(vocabulary, CLASSIC.everyone, OVERDUE)
    greedy = greedy_tree(vocabulary, CLASSIC.everyone)
    assert find_optimal_tree(vocabulary, CLASSIC.everyone, OVERDUE, greedy=greedy) == (greedy, 112)


def test_progress_reports_close_in_on_the_optimum():
    board, reports = random_flags(1, 60, 20, 0.2), []
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    solution = find_optimal_tree(vocabulary, board.everyone, Budget(), lambda *r: reports.append(r))
    totals, bounds = map(list, zip(*reports, strict=True))
    assert totals == sorted(totals, reverse=True)
    assert bounds == sorted(bounds)
    assert totals[-1] == bounds[-1] == solution.tree.total_questions


def test_a_search_out_of_memory_stops_with_what_it_has(monkeypatch):
    monkeypatch.setattr(optimal_tree, "_MAX_MEMO_BYTES", 2000)
    board = random_flags(1, 60, 20, 0.2)
    solution = find_optimal_tree(Vocabulary(board, VocabularyKind.SINGLE), board.everyone, Budget())
    assert solution.lower_bound < solution.tree.total_questions


def test_an_unsure_question_is_left_out_of_the_optimum():
    board = random_flags(3, 14, 7, 0.3)
    holders = [{who for who, has in enumerate(trait.values) if has} for trait in board.traits]
    for vocabulary_kind in (VocabularyKind.SINGLE, VocabularyKind.PAIRS):
        vocabulary = Vocabulary(board, vocabulary_kind, [parse_question(board, "t0")])
        total = find_optimal_tree(vocabulary, board.everyone, Budget()).tree.total_questions
        without = flag_board(14, holders[1:])
        assert total == brute_force.fewest_questions(
            without, vocabulary_kind, as_set(board.everyone)
        )


def test_no_proof_rests_on_a_capped_list_of_questions():
    size = 300
    board = board_of(map(str, range(size)), badge=(Kind.CATEGORY, map("b{}".format, range(size))))
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    solution = find_optimal_tree(vocabulary, board.everyone, Budget())
    assert not solution.proven
    assert solution.lower_bound == solution.tree.huffman_lower_bound


def test_a_tree_deeper_than_the_stack_is_proven():
    board = lopsided(1100)
    solution = find_optimal_tree(Vocabulary(board, VocabularyKind.SINGLE), board.everyone, Budget())
    assert solution.tree.worst == 1099
    assert solution.proven
