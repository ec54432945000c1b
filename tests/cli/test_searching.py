from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli.searching import search_with_progress
from guesswho.solver.belief import Belief
from tests.made_boards import CLASSIC


def test_with_no_time_the_greedy_tree_is_finished_only_if_a_whole_one_is_needed(monkeypatch):
    monkeypatch.setattr("guesswho.solver.budget.GRACE", 0)
    search = Belief(CLASSIC, VocabularyKind.SINGLE), 0
    assert search_with_progress(*search, whole=False) is None
    assert search_with_progress(*search).tree.total_questions == 114
