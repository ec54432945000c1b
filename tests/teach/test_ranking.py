from pathlib import Path

import pytest

from guesswho.board.load import load_board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.language.parsing import parse_question
from guesswho.solver.belief import Belief
from guesswho.teach.calculation import gain_summary
from guesswho.teach.ranking import rank_questions, ranking_columns, with_question
from tests.made_boards import CLASSIC, random_flags

START = Belief(CLASSIC)


def scored(belief, text):
    return belief.score_question(parse_question(belief.board, text))


def test_the_classic_opening_has_one_row_for_each_gain():
    rows = rank_questions(START, START.best(), 10)
    gains = [1, 0.9799, 0.8113, 0.7383, 0.6500, 0.4138]
    assert [row.scored.bits for row in rows] == pytest.approx(gains, abs=5e-5)
    assert [len(row.ties) for row in rows] == [6, 0, 0, 10, 2, 0]
    assert not any(row.may_have_more_ties for row in rows)


def test_a_chosen_one_trait_question_takes_its_ties_with_it():
    first, *others = rank_questions(START, scored(START, "female"), 10)
    assert len(first.ties) == 10
    assert sum(1 + len(row.ties) for row in (first, *others)) == 17


def test_a_short_ranking_keeps_the_best_and_the_worst():
    belief = Belief(random_flags(1, 200, 60, 0.3))
    full, short = (rank_questions(belief, belief.best(), most) for most in (100, 4))
    assert len(full) > len(short) == 4
    assert (short[1], short[-1]) == (full[1], full[-1])
    assert short[0].may_have_more_ties


def test_a_sampled_ranking_still_has_the_best_one_trait_question(monkeypatch):
    monkeypatch.setattr("guesswho.teach.ranking._MAX_SCORING_WORK", 0)
    belief = Belief(random_flags(1, 200, 60, 0.2), mistakes=0.1)
    assert rank_questions(belief, belief.best(), 4)[1].scored == belief.best_single_test()


def test_a_question_of_ones_own_is_placed_by_its_gain():
    rows = rank_questions(START, START.best(), 10)
    assert with_question(rows, scored(START, "name=Bill"))[-1].scored.split.sizes == (1, 23)
    assert with_question(rows, scored(START, "big_nose")) == rows


def test_with_costs_the_rows_go_by_gain_for_each_unit_of_cost():
    board = load_board(Path(__file__).parents[2] / "examples" / "bicycle.yaml")
    belief = Belief(board, VocabularyKind.SINGLE)
    rows = rank_questions(belief, belief.best(), 20)
    worth = [row.scored.bits / row.scored.cost for row in rows]
    assert worth == sorted(worth, reverse=True)
    assert "bits/cost" in ranking_columns(belief, rows, 8)[0][2]


def test_the_short_calculation_subtracts_the_noise():
    belief = Belief(CLASSIC, mistakes=0.1)
    lines = gain_summary(belief, scored(belief, "hat")).lines
    assert "P(yes) = 0.208 × 0.9 (true yes) + 0.792 × 0.1 (wrong yes)" in lines
    assert "noise = entropy of the errors (0.1 and 0.9) = 0.469" in lines
    assert "expected gain = entropy − noise = 0.368 bits" in lines
