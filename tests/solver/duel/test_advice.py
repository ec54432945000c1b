import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser, Reason
from guesswho.solver.duel.moves import Guess
from guesswho.solver.duel.position import Position, Side
from guesswho.teach.advice import explain_advice
from tests.made_boards import CLASSIC, flag_board


def advice_on_counts(rules, mine, theirs, exact=True):
    sides = Side.counted(CLASSIC, mine), Side.counted(CLASSIC, theirs)
    position = Position(*sides, Rules(rules))
    if not exact:
        position = position.with_private_candidates(position.mine.candidates)
    return Adviser().advice(position, Budget())


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "words"),
    [
        ("official", 24, 24, "no leaves 12. Splitting them as evenly as you can is the best"),
        ("official", 1, 9, "Only one card is left"),
        ("official", 6, 1, "no time to ask. A guess is right 1 time in 6"),
        ("official", 4, 4, "leaves just 1 card, which can save you a turn"),
        ("casual", 3, 9, "A wrong guess still flips one card down"),
        ("race", 24, 4, "leaves just 2 cards"),
        ("race", 5, 1, "has won the race"),
    ],
)
def test_the_reason_fits_the_position(rules, mine, theirs, words):
    assert words in explain_advice(advice_on_counts(rules, mine, theirs))


def test_leaving_halves_comes_with_what_halving_would_win():
    advice = advice_on_counts("official", 4, 4)
    assert advice.chance.percent == "56.2%"
    assert explain_advice(advice).endswith("wins only 50.0% of the time.")


def test_halving_is_said_to_be_too_slow_when_the_opponent_guesses_next():
    assert explain_advice(advice_on_counts("official", 6, 1)).endswith("too slow to win.")


def test_a_model_of_the_position_proves_nothing():
    advice = advice_on_counts("official", 23, 23, exact=False)
    assert not advice.chance.proven
    assert "looks like" in explain_advice(advice)
    assert "estimate" in str(advice.chance)


def test_twins_are_guessed_between():
    board = flag_board(4, [{3}])
    vocabulary = Vocabulary(board, VocabularyKind.PAIRS)
    sides = Side(vocabulary, 0b0111), Side(vocabulary, 0b1111)
    advice = Adviser().advice(Position(*sides, Rules.CASUAL), Budget())
    assert advice.reason is Reason.NO_QUESTION
    assert (advice.move, explain_advice(advice)) == (
        Guess(0),
        "No question tells the last 3 cards apart, so take a guess.",
    )
