import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pandas
import pytest

from guesswho import (
    Game,
    GuessWhoError,
    Questioner,
    View,
    best_move,
    bot,
    entropy,
    fewest_questions,
    gini,
    information_gain,
    load_board,
    match,
    odds,
)
from tests.made_boards import CLASSIC, odd_board


def test_importing_the_package_loads_nothing_else():
    code = "import guesswho, sys; print([name for name in sys.modules if 'guesswho.' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("mistake", "cure"),
    [
        (lambda: load_board(names_in="key"), "keys or lists"),
        (lambda: load_board(7), "a list of dicts"),
        (lambda: Questioner("a.csv"), r"load_board\('a.csv'\)"),
        (lambda: Questioner(CLASSIC).answer(3, True), "a string"),
        (lambda: Questioner(CLASSIC).ranking("3"), "how many"),
        (lambda: CLASSIC["Bil"], "Did you mean Bill"),
        (lambda: CLASSIC[0], "by name"),
        (lambda: entropy(["a", "b"]), "Counter"),
        (lambda: gini([1, -1]), "none below 0"),
        (lambda: entropy(5), "a list of numbers"),
        (lambda: information_gain([4, 3]), "list of branches"),
        (lambda: information_gain([[4, 3], [1]]), "the same classes"),
        (lambda: fewest_questions(CLASSIC, seconds=float("nan")), "0 or more"),
        (lambda: fewest_questions(CLASSIC).draw("png"), "text, dot"),
        (lambda: odds(0, 3), "1 or more"),
        (lambda: odds(3, 5000), "too many"),
        (lambda: odds(3, 3, "house"), "official, casual or race"),
        (lambda: View(CLASSIC, candidates="Bill"), "a list of names"),
        (lambda: View(CLASSIC, candidates=[]), "at least one"),
        (lambda: View(CLASSIC, their_count=25), "from 1 to 24"),
        (lambda: View(CLASSIC, their_candidates=["Bill"], their_count=2), "disagree"),
        (lambda: best_move(CLASSIC), "takes a View"),
        (lambda: bot("best"), "Choose easy"),
        (lambda: bot("entropy")(None), "takes a View"),
        (lambda: match("entropy", 3), "a name or a function"),
        (lambda: match("entropy", "examples/bot.py"), "is no player called"),
        (lambda: Game(CLASSIC), "Game.deal"),
        (lambda: Game.deal(one_deck=True, secrets=("Bill", "Bill")), "must differ"),
        (lambda: Game.deal().view(0), "'first' or 'second'"),
        (lambda: Game.deal(vocabulary="single").move("hat or bald"), "one trait"),
    ],
)
def test_a_bad_argument_raises_our_own_error(mistake, cure):
    with pytest.raises(GuessWhoError, match=cure):
        mistake()


def test_a_board_comes_back_from_its_data_frame_and_from_its_rows():
    rows = [{"name": name, **CLASSIC[name]} for name in CLASSIC]
    for source in (CLASSIC.to_frame(), rows, pandas.DataFrame(rows), "classic"):
        board = load_board(source)
        assert {name: board[name] for name in board} == {name: CLASSIC[name] for name in CLASSIC}


def test_one_column_to_keep_needs_no_list():
    rows = [{"name": name, "id": at + 7, "tall": at > 1} for at, name in enumerate("ABCD")]
    assert "id" not in load_board(rows)["A"]
    assert load_board(rows, keep_columns="id")["A"]["id"] == 7


def test_counters_are_counts():
    assert entropy(Counter("aabb")) == 1
    assert information_gain([Counter("aa"), Counter("bb")]) == 1


def test_a_questioner_can_be_pickled():
    questioner = Questioner(CLASSIC).answer("hat", None).answer("bald", True)
    assert pickle.loads(pickle.dumps(questioner)).best() == questioner.best()


@pytest.mark.parametrize("vocabulary", ["single", "pairs", "any"])
def test_every_question_of_a_view_is_a_legal_move_that_splits_as_it_says(vocabulary):
    board = odd_board()
    for secret in board.names[:4]:
        game = Game.deal(board, vocabulary=vocabulary, secrets=(None, secret))
        for question in game.view().questions():
            after = game.move(str(question))
            assert not after.winner
            left = question.yes if secret in question.yes else question.no
            assert after.view("first").candidates == left


def test_a_view_of_one_deck_names_none_of_their_cards():
    view = Game.deal(one_deck=True, secrets=("Bill", None)).view()
    assert (view.their_candidates, view.their_count, "Bill" in view.candidates) == (None, 23, False)


def test_odds_are_the_published_ones():
    assert odds(24, 24, "race") == (Fraction(91, 144), True)


def test_an_unknown_cell_survives_a_data_frame():
    rows = [
        {"name": name, "crest": crest}
        for name, crest in zip("ABC", ["yes", "?", "no"], strict=True)
    ]
    board = load_board(load_board(rows).to_frame())
    assert Questioner(board).answer("crest", True).candidates == ("A", "B")


def test_gain_matches_the_classes_of_pandas_counts_by_label():
    days = pandas.DataFrame({"windy": list("nnnyyyy"), "play": list("aababbc")})
    by_branch = {key: rows["play"].value_counts() for key, rows in days.groupby("windy")}
    expected = pytest.approx(information_gain([[2, 1, 0], [1, 2, 1]]))
    assert information_gain(list(by_branch.values())) == expected
    assert information_gain(by_branch) == expected
    assert information_gain(pandas.crosstab(days["windy"], days["play"])) == expected
