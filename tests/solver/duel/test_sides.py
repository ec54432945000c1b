import pytest

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.vocabulary import Level
from guesswho.errors import ContradictionError
from guesswho.solver.duel.sides import opponent_from
from guesswho.solver.knowledge import Answer, Knowledge
from tests.made_boards import CLASSIC


def opponent(*they_know, count=None, own_card=None):
    answers = tuple(Answer(parse(CLASSIC, text), True) for text in they_know)
    card = None if own_card is None else CLASSIC.character(own_card)
    known = Knowledge(CLASSIC, Level.SINGLE, answers)
    return opponent_from(known, count, Knowledge(CLASSIC, own_card=card))


@pytest.mark.parametrize("count", [None, 5])
def test_what_they_know_gives_their_real_cards(count):
    side = opponent("hat", count=count)
    assert side.vocabulary.level is Level.SINGLE
    assert CLASSIC.names_in(side.candidates) == ("Bernard", "Claire", "Eric", "George", "Maria")


@pytest.mark.parametrize(("they_know", "count"), [((), 24), ((), 7), (("hat",), 3)])
def test_a_count_that_nothing_explains_can_make_any_split(they_know, count):
    side = opponent(*they_know, count=count)
    assert (side.vocabulary.level, side.size) == (Level.ANY, count)


def test_with_one_deck_they_have_ruled_out_a_card_too():
    assert opponent(own_card="Bill").size == 23


@pytest.mark.parametrize(
    ("they_know", "options", "message"),
    [
        ((), {"count": 25}, "starts with 24 cards"),
        (("hat",), {"count": 6}, "leaves 5 cards"),
        (("hat",), {"own_card": "Bill"}, "Bill, does not answer yes to 'hat'"),
        (("hat", "bald"), {}, "conflict"),
    ],
)
def test_an_impossible_opponent_is_refused(they_know, options, message):
    with pytest.raises(ContradictionError, match=message):
        opponent(*they_know, **options)
