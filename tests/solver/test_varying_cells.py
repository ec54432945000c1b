"""Inference on boards whose cells have several possible values, against every specimen."""

import json
from dataclasses import replace
from datetime import date
from itertools import combinations
from random import Random

import pytest

from guesswho import Questioner
from guesswho.board.board import Board, Day, Range, Trait
from guesswho.board.grammar import measurement, parse_formal
from guesswho.board.question import And, Not, Or, TraitTest, who_says_yes
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.board.sets import contains, members, set_of
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import FileError, QuestionError
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.caveats import caveats
from guesswho.tables.table import Kind
from tests.varying_boards import is_true, random_question, specimens, trait_of, varying_board


def day(text):
    return Day(date.fromisoformat(text).toordinal())


def written(trait, *cells):
    return replace(trait, written=Trait(trait.name, Kind.CATEGORY, cells))


DATES = ("2009-02-21", "2011-12-31", "2012-01-01")
PLANTS = Board(
    "plants",
    ("Foxglove", "Gorse", "Daisy"),
    (
        trait_of("flower", Kind.CATEGORY, [["purple", "white"], "yellow", "white"]),
        written(trait_of("hairy", Kind.FLAG, [[False, True], True, False]), "Variable", "+", "-"),
        written(trait_of("height cm", Kind.NUMBER, [[Range(4, 6)], 5, 9]), "4-6", "5", "9"),
        written(Trait("seen", Kind.NUMBER, tuple(map(day, DATES)), is_date=True), *DATES),
    ),
)


@pytest.mark.parametrize("seed", range(60))
def test_a_character_is_never_ruled_out_by_answers_true_of_one_specimen(seed):
    board, random = varying_board(seed), Random(seed)
    for secret in range(len(board)):
        specimen = random.choice(specimens(board, secret))
        belief = Belief(board, mistakes=random.choice([0, 0, 0.1]))
        for _ in range(6):
            best = belief.best()
            is_suggested = best and random.random() < 0.5
            question = best.question if is_suggested else random_question(board, random)
            answer, scored = is_true(question, specimen), belief.score_question(question)
            assert not contains(scored.no if answer else scored.yes, secret)
            belief = belief.update(question, answer)
            assert contains(belief.candidates, secret)
            assert not belief.conflicting_answers(secret)


@pytest.mark.parametrize("seed", range(60))
def test_answers_about_one_trait_keep_exactly_those_with_a_specimen_that_fits(seed):
    board, random = varying_board(seed), Random(seed)
    trait, belief = board.traits[seed % 3], Belief(board)
    fitting = [specimens(board, who) for who in range(len(board))]
    for _ in range(4):
        question, answer = random_question(board, random, trait), random.random() < 0.5
        if belief.candidates:
            answers = [{is_true(question, each) for each in own} for own in fitting]
            scored = belief.score_question(question)
            assert scored.yes == set_of(who for who, own in enumerate(answers) if own == {True})
            assert scored.no == set_of(who for who, own in enumerate(answers) if own == {False})
        belief = belief.update(question, answer)
        fitting = [[each for each in own if is_true(question, each) == answer] for own in fitting]
        assert belief.candidates == set_of(who for who, own in enumerate(fitting) if own)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_question_is_as_good_as_any_test_or_pair(seed):
    board = varying_board(seed, size=9)
    belief = Belief(board, mistakes=0.1 * (seed % 2))
    tests = [TraitTest("hairy")]
    tests += [TraitTest(t.name, "=", label) for t in board.traits for label in t.holders]
    vocabulary = Vocabulary(board, VocabularyKind.PAIRS)
    offers = vocabulary.single_test_offers(board.everyone, belief.posterior)
    tests += [test for _, _, test, _ in offers if test.trait == "petals"]
    questions = list(tests)
    for a, b in combinations(tests, 2):
        questions += [And((a, b)), Or((a, b)), And((a, Not(b))), And((b, Not(a)))]
    highest = max(each.bits / each.cost for each in map(belief.score_question, questions))
    (best,) = belief.ranking(1)
    assert best.bits / best.cost == pytest.approx(highest)


@pytest.mark.parametrize("seed", range(30))
def test_in_a_duel_only_twins_cannot_be_told_apart(seed):
    board = varying_board(seed, size=12)
    board = replace(board, traits=board.traits[seed % 3 : seed % 3 + 1])
    vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
    for test, yes in vocabulary.tests(board.everyone):
        always = (all(is_true(test, each) for each in specimens(board, who)) for who in range(12))
        assert members(yes) == [who for who, is_yes in enumerate(always) if is_yes]
        assert yes == who_says_yes(board, test)
    for pair in map(set_of, combinations(range(12), 2)):
        are_twins = any(set(board.names_in(pair)) <= set(group) for group in board.twins)
        assert are_twins != any(vocabulary.tests(pair))


def test_a_duel_warns_that_either_way_counts_as_no():
    (warning,) = caveats(PLANTS)
    assert "3 cells with several possible values" in warning


def test_either_way_has_a_likelihood_of_one_half_and_answers_combine():
    asked = Questioner(PLANTS).answer("flower=white", True)
    assert asked.chances == pytest.approx({"Daisy": 2 / 3, "Foxglove": 1 / 3})
    assert Questioner(PLANTS).answer("flower=yellow", True).candidates == ("Gorse",)
    neither = Questioner(PLANTS).answer("flower=purple", False).answer("flower=white", False)
    assert neither.candidates == ("Gorse",)


@pytest.mark.parametrize("seed", range(20))
def test_in_a_duel_the_answers_on_a_card_never_rule_it_out(seed):
    board, random = varying_board(seed), Random(seed)
    for secret in range(len(board)):
        belief, trait = Belief(board, is_duel=True), random.choice(board.traits)
        for _ in range(6):
            question = random_question(board, random, trait)
            belief = belief.update(question, contains(who_says_yes(board, question), secret))
        assert contains(belief.candidates, secret)


def test_a_duel_does_not_repeat_a_question_that_a_varying_cell_survived():
    tall = TraitTest("height cm", ">", 5)
    belief = Belief(PLANTS, is_duel=True).update(tall, True)
    assert PLANTS.names_in(belief.candidates) == ("Foxglove", "Daisy")
    assert tall not in [test for test, _ in belief.vocabulary.tests(belief.candidates)]


def test_an_answer_that_earlier_ones_imply_changes_no_chance():
    tall = Questioner(PLANTS).answer("height_cm>5", True)
    assert tall.answer("height_cm>4.5", True).chances == pytest.approx(tall.chances)
    not_purple = Questioner(PLANTS).answer("flower=purple", False)
    asked = not_purple.answer("flower=white", True)
    assert asked.chances == pytest.approx({"Daisy": 2 / 3, "Foxglove": 1 / 3})
    assert "0.3333 × 0.5 → 0.3333" in asked.explain("hairy")


def test_with_mistakes_answers_that_no_value_fits_include_a_wrong_one():
    asked = Questioner(PLANTS, mistakes=0.1)
    asked = asked.answer("flower=purple", False).answer("flower=white", False)
    assert asked.misfits("Foxglove") == ("flower=white",)
    assert asked.chances["Foxglove"] / asked.chances["Gorse"] == pytest.approx(0.5 * 0.1 / 0.81)


@pytest.mark.parametrize(
    ("text", "canonical", "candidates"),
    [
        ("hairy=+", "hairy", "Foxglove Gorse"),
        ("hairy=Negative", "not hairy", "Foxglove Daisy"),
        ("hairy=variable", "hairy=Variable", "Foxglove"),
        ("height_cm=4-6", "height_cm=4-6", "Foxglove"),
        ("height_cm=5", "height_cm=5", "Foxglove Gorse"),
        ("seen>2011", "seen>2011-12-31", "Daisy"),
        ("seen>=2011-12", "seen>=2011-12-01", "Gorse Daisy"),
        ("seen=2009-02", "seen>=2009-02-01 and seen<=2009-02-28", "Foxglove"),
        ("seen=2012-01-01", "seen=2012-01-01", "Daisy"),
    ],
)
def test_typed_questions(text, canonical, candidates):
    question = parse_formal(PLANTS, text)
    assert str(question) == canonical
    assert parse_formal(PLANTS, canonical) == question
    assert phrase_question(PLANTS, question).endswith("?")
    assert Questioner(PLANTS).answer(text, True).candidates == tuple(candidates.split())


@pytest.mark.parametrize("text", ["seen>2011-13", "seen>2011-02-30", "seen>0000", "seen>12"])
def test_an_impossible_date_is_refused(text):
    with pytest.raises(QuestionError, match="takes a date such as"):
        parse_formal(PLANTS, text)


def test_a_typed_measurement_states_the_value_and_converts_no_units():
    asked = parse_formal(PLANTS, "height_cm>5 or hairy")
    for text in ("4.5", "4.5 cm", "4.5cm"):
        assert str(measurement(PLANTS, asked, text)) == "height_cm=4.5"
    for text in ("4 m", "yes", "", "4-6"):
        assert measurement(PLANTS, asked, text) is None
    assert measurement(PLANTS, TraitTest("hairy"), "4") is None


def test_a_board_is_stored_whole_as_version_3():
    for board in (PLANTS, *map(varying_board, range(10))):
        data = json.loads(json.dumps(board_to_data(board)))
        assert data["version"] == 3
        assert board_from_data(data, "game") == board
    stored = board_from_data(json.loads(json.dumps(board_to_data(PLANTS))), "game")
    assert str(stored.trait_named["seen"].values[0]) == "2009-02-21"


@pytest.mark.parametrize(
    "damage",
    [
        {"possible": [[7, [[4, 6]]]]},
        {"possible": [[1, [[4, 6]]]]},
        {"possible": [[0, [[6, 4]]]]},
        {"possible": [[0, ["tall"]]]},
        {"is_date": True, "values": [None, -5, 9]},
        {"sources": ["width"]},
        {"written": []},
    ],
)
def test_a_damaged_board_is_refused(damage):
    data = board_to_data(PLANTS)
    data["traits"][2] |= damage
    with pytest.raises(FileError, match="cannot be read"):
        board_from_data(data, "game")
