import pytest

from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.belief import Answer, Belief
from guesswho.solver.duel.position import opponent_from, position_from
from tests.made_boards import CLASSIC


def opponent(*they_know, count=None, own_card=None):
    answers = tuple(Answer(parse_question(CLASSIC, text), True) for text in they_know)
    card = None if own_card is None else CLASSIC.character(own_card)
    known = Belief(CLASSIC, VocabularyKind.SINGLE, answers)
    return opponent_from(known, count, Belief(CLASSIC, own_card=card))


@pytest.mark.parametrize("count", [None, 5])
def test_what_they_know_gives_their_real_cards(count):
    side = opponent("hat", count=count)
    assert side.vocabulary.vocabulary_kind is VocabularyKind.SINGLE
    assert CLASSIC.names_in(side.candidates) == ("Bernard", "Claire", "Eric", "George", "Maria")


@pytest.mark.parametrize(("they_know", "count"), [((), 24), ((), 7), (("hat",), 3)])
def test_a_count_that_nothing_explains_can_make_any_split(they_know, count):
    side = opponent(*they_know, count=count)
    assert (side.vocabulary.vocabulary_kind, side.size) == (VocabularyKind.ANY, count)


def test_with_one_deck_they_have_ruled_out_a_card_too():
    belief = Belief(CLASSIC, own_card=CLASSIC.character("Bill"))
    for count, expected in ((None, 23), (23, 23), (24, 24)):
        position = position_from(belief, opponent(count=count, own_card="Bill"), Rules.OFFICIAL)
        assert (position.mine.size, position.theirs.size) == (23, expected)
        assert (position.public.mine.size, position.public.theirs.size) == (24, 24)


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
