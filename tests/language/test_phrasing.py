import pytest

from guesswho.board.board import Board, Trait
from guesswho.board.question import TraitTest
from guesswho.language.parsing import parse_question
from guesswho.language.phrasing import phrase_briefly, phrase_question, phrase_traits
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC, board_of


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("big_mouth", "Does your character have a big mouth?"),
        ("hair=red", "Does your character have red hair?"),
        ("female", "Is your character a woman?"),
        ("not hat", "Is your character not wearing a hat?"),
        ("hat or glasses", "Is your character wearing a hat or glasses?"),
        ("hat or bald", "Is your character bald or wearing a hat?"),
        ("not (not hat and not glasses)", "Is your character wearing a hat or glasses?"),
        ("beard or hat", "Does your character have a beard, or are they wearing a hat?"),
        ("beard and not bald", "Is your character someone who has a beard but who is not bald?"),
        ("Bill", "Is your character Bill?"),
        ("name<Herman", "Is your character's name before Herman in the alphabet?"),
    ],
)
def test_sentences_of_the_classic_board(typed, words):
    assert phrase_question(CLASSIC, parse_question(CLASSIC, typed)) == words


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("feathers", "Does your character have feathers?"),
        ("can_fly", "Can your character fly?"),
        ("aquatic", "Is your character aquatic?"),
        ("legs>2", "Does your character have more than 2 legs?"),
        ("home=sea", "Is your character's home sea?"),
        ("foods=fish", "Does your character have fish among their foods?"),
    ],
)
def test_a_board_with_no_wording_of_its_own_still_gets_sentences(typed, words):
    flag = (Kind.FLAG, [True, False])
    board = board_of(
        ["gull", "cod"],
        feathers=flag,
        can_fly=flag,
        aquatic=flag,
        legs=(Kind.NUMBER, [2, 0]),
        home=(Kind.CATEGORY, ["cliff", "sea"]),
        foods=(Kind.LIST, [("fish",), ()]),
    )
    assert phrase_question(board, parse_question(board, typed)) == words


@pytest.mark.parametrize(("heading", "words"), [("Home town", "home town"), ("MBTI", "MBTI")])
def test_a_heading_loses_only_its_opening_capital(heading, words):
    board = board_of("ab", **{heading: (Kind.CATEGORY, ["x", "y"])})
    assert (
        phrase_question(board, parse_question(board, f"{heading}=x"))
        == f"Is your character's {words} x?"
    )


def test_a_pet_is_a_dog_or_there_is_none():
    board = board_of("ab", Pet=(Kind.CATEGORY, ["dog", "none"]))
    said = {"dog": "Is your character's pet a dog?", "none": "Does your character have no pet?"}
    for label, words in said.items():
        assert phrase_question(board, test := TraitTest("Pet", "=", label)) == words
        assert parse_question(board, words) == test


def test_a_makers_sentence_that_cannot_be_taken_apart_is_quoted():
    asks = {"hut": "Hat die Person einen Hut?", "bart": "Trägt sie Bart?"}
    traits = (Trait(name, Kind.FLAG, (True, False), ask) for name, ask in asks.items())
    board = Board("Wer ist es?", ("Uwe", "Eva"), tuple(traits))
    assert phrase_question(board, parse_question(board, "hut")) == asks["hut"]
    assert phrase_question(board, parse_question(board, "hut and not bart")) == (
        "Is the answer yes to “Hat die Person einen Hut?” but no to “Trägt sie Bart?”?"
    )


def test_a_few_words_for_lists_and_cards():
    assert phrase_briefly(CLASSIC, parse_question(CLASSIC, "hair=red or (male and not hat)")) == (
        "red hair or (man but no hat)"
    )
    bill = [words for _, words in phrase_traits(CLASSIC, CLASSIC.character("Bill"))]
    assert bill == ["man", "red hair", "brown eyes", "bald", "beard", "rosy cheeks"]


@pytest.mark.parametrize(
    ("heading", "values", "words"),
    [
        ("tall", (1, 0), "Is your character tall?"),
        ("Man", (1, 0), "Is your character a man?"),
        ("Blonde_Hair", (1, 0), "Does your character have blonde hair?"),
        ("Earring", (1, 0), "Is your character wearing an earring?"),
        ("Wear_sth_on_head", (1, 0), "Does your character wear something on their head?"),
        ("has_tail", (1, 0), "Does your character have a tail?"),
        ("lays eggs", (1, 0), "Does your character lay eggs?"),
        ("column 2", (1, 0), "Does your character match “column 2”?"),
        ("Tiene ruedas?", (1, 0), "Tiene ruedas?"),
        ("Est-ce un outil lourd", (1, 0), "Est-ce un outil lourd?"),
        ("do you own a pet", ("dog", "cat"), "Do you own a pet: dog?"),
        ("eyeColor", ("DARK_GREEN", "BLUE"), "Does your character have dark green eyes?"),
        ("Sex", ("F", "M"), "Is your character female?"),
        ("Gender", ("girl", "boy"), "Is your character a girl?"),
        ("lives in", ("York", "Leeds"), "Does your character live in York?"),
        ("cap shape", ("bell", "flat"), "Is your character's cap shape bell?"),
    ],
)
def test_a_heading_can_be_read_aloud(heading, values, words):
    is_flag = values == (1, 0)
    board = board_of("ab", **{heading: (Kind.FLAG if is_flag else Kind.CATEGORY, values)})
    test = TraitTest(heading) if is_flag else TraitTest(heading, "=", values[0])
    assert phrase_question(board, test) == words
