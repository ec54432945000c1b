import pickle

import pytest

from guesswho import GuessWhoError, Questioner, load_board


def test_answering_its_own_suggestions_finds_every_secret():
    board = load_board()
    for secret in board.names:
        questioner = Questioner(board)
        while best := questioner.best():
            assert sorted(best.yes + best.no) == sorted(questioner.candidates)
            questioner = questioner.answer(best, secret in best.yes)
        assert questioner.candidates == (secret,)


def test_an_answer_leaves_the_earlier_questioner_as_it_was():
    start = Questioner(load_board(), "single")
    assert start.answer("glasses", True).answer("bald", True).candidates == ("Sam", "Tom")
    assert len(start.candidates) == 24
    assert [each.question for each in start.ranking(2)] == ["big_mouth", "big_nose"]
    assert start.ranking(0) == []


@pytest.mark.parametrize("vocabulary", ["single", "pairs", "any"])
def test_the_length_of_a_ranking_may_be_a_float(vocabulary):
    start = Questioner(load_board(), vocabulary)
    assert start.ranking(2.5) == start.ranking(2)
    assert start.ranking(float("inf")) == start.ranking(1000)


def test_dont_know_rules_out_the_question_and_no_card():
    unsure = Questioner(load_board()).answer("big mouth", None).answer("hair", None)
    assert len(unsure.candidates) == 24
    asked = " ".join(each.question for each in unsure.ranking(1000))
    assert "big_mouth" not in asked
    assert "hair=" not in asked


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: Questioner(board, "triples"), "single, pairs or any"),
        (lambda board: Questioner(board).answer("hat", "no"), "True, False or None"),
        (lambda board: Questioner(board).answer("hatt", True), "You could ask: .* a hat"),
        (lambda board: Questioner(board).answer("hat", True).answer("bald", True), "conflict"),
    ],
)
def test_mistakes_raise_our_own_error(mistake, message):
    with pytest.raises(GuessWhoError, match=message):
        mistake(load_board())


def test_with_mistakes_a_contradiction_only_moves_the_chances():
    questioner = Questioner(load_board(), "single", 0.1).answer("hat", True).answer("bald", True)
    chances = questioner.answer("glasses", False, probably=True).chances
    assert sum(chances.values()) == pytest.approx(1)
    assert list(chances.values()) == sorted(chances.values(), reverse=True)
    assert chances["Maria"] / chances["Claire"] == pytest.approx(0.7 / 0.3)
    assert questioner.misfits("Maria") == ("bald",)
    assert pickle.loads(pickle.dumps(questioner)).chances == questioner.chances


@pytest.mark.parametrize("rate", [-0.1, 0.51, float("nan"), "0.1", None])
def test_a_rate_out_of_range_is_refused(rate):
    with pytest.raises(GuessWhoError, match=r"from 0 to 0\.5"):
        Questioner(load_board(), mistakes=rate)
