import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesswho.board.question import RELATIONS, And, Not, Or, TraitTest, who_says_yes
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.parsing import MAX_QUESTION_LENGTH, ends_near_colour, parse_question
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.tables.table import Kind
from guesswho.text import CONTROL_CHARACTER, fold
from tests.made_boards import CLASSIC, ODD_NAMES, board_of

PETS = board_of(
    ["Rex", "Red", "frog (2)", "Émile"],
    coat=(Kind.CATEGORY, ["red", "salt and pepper", "green", None]),
    collar=(Kind.CATEGORY, ["green", "red", "red", "red"]),
    weight=(Kind.NUMBER, [30, 4.5, -1, None]),
    eats=(Kind.LIST, [("meat", "fish"), ("fish",), (), None]),
    can_swim=(Kind.FLAG, [True, False, True, None]),
)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("GLASSES", "glasses"),
        ("Big-Mouth", "big_mouth"),
        ("big mouth", "big_mouth"),
        ("hair = Red", "hair=red"),
        ("red hair", "hair=red"),
        ("female", "gender=female"),
        ("man", "gender=male"),
        ("bill", "name=Bill"),
        ("name<herman", "name<Herman"),
        ("name>=M", "name>=M"),
        ("hair!=red", "not hair=red"),
        ("hat=no", "not hat"),
        ("no hat", "not hat"),
        ("Does your character have a big nose?", "big_nose"),
        ("hat but not glasses", "hat and not glasses"),
        ("NOT (hat OR glasses)", "not (hat or glasses)"),
        ("(hat or bald) and beard", "(hat or bald) and beard"),
        ("((hat))", "hat"),
    ],
)
def test_ways_of_typing_a_question(typed, canonical):
    assert str(parse_question(CLASSIC, typed)) == canonical


def test_not_binds_tighter_than_and_and_that_than_or():
    hat, bald, beard = map(TraitTest, ["hat", "bald", "beard"])
    assert parse_question(CLASSIC, "not hat and bald or beard") == Or(
        (And((Not(hat), bald)), beard)
    )


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("weight>4.5", ["Rex"]),
        ("weight>=4.5", ["Rex", "Red"]),
        ("weight<0", ["frog (2)"]),
        ("weight=-1", ["frog (2)"]),
        ("not weight>0", ["frog (2)", "Émile"]),
        ("eats=fish", ["Rex", "Red"]),
        ("meat", ["Rex"]),
        ("can swim", ["Rex", "frog (2)"]),
        ("salt and pepper", ["Red"]),
        ("coat='salt and pepper' or meat", ["Rex", "Red"]),
        ("name=frog (2)", ["frog (2)"]),
        ("name<frog", ["Émile"]),
    ],
)
def test_who_says_yes(typed, names):
    assert list(PETS.names_in(who_says_yes(PETS, parse_question(PETS, typed)))) == names


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "empty"),
        ("glxsez", "You could ask: Is your character wearing glasses"),
        ("chair=red", "Did you mean hair"),
        ("hair=bland", "Did you mean blond"),
        ("hair=purple", "It has black, red, blond, brown and white"),
        ("name=Bil", "Did you mean Bill"),
        ("hair", "about “hair”. You could ask: Does your character have black hair"),
        ("hair>3", "not a number"),
        ("hat=maybe", "yes or no"),
        ("hat and", "Expected a trait at the end"),
        ("(hat", r"Expected '\)'"),
        ("hat) or bald", "column 4"),
        ('hat or "bald', "never closed"),
        ("hat\x1b[2J", "control character"),
        ("(" * 900 + "hat" + ")" * 900, "may nest"),
        ("not " * 400 + "hat", "may nest"),
        ("x" * (MAX_QUESTION_LENGTH + 1), "the limit is 2,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_explained(typed, message):
    with pytest.raises(QuestionError, match=message):
        parse_question(CLASSIC, typed)


@pytest.mark.parametrize("number", ["nan", "inf", "heavy", "1e999"])
def test_a_threshold_is_a_finite_number(number):
    with pytest.raises(QuestionError, match="takes a number"):
        parse_question(PETS, f"weight>{number}")


def test_an_ambiguous_word_gets_the_choices():
    with pytest.raises(AmbiguousQuestionError, match="more than one thing") as caught:
        parse_question(PETS, "red")
    assert list(map(str, caught.value.suggestions)) == ["coat=red", "collar=red", "name=Red"]


letters = st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])  # no control characters
texts = st.text(letters, min_size=1).map(str.strip).filter(bool)
labels = st.sampled_from([*ODD_NAMES, "or", "a b", "-", "_x", "x=1", "Name?"]) | texts
numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False)


@st.composite
def boards_with_a_question(draw):
    words = st.lists(
        labels.filter(lambda x: fold(x) != "name"), min_size=4, max_size=4, unique_by=fold
    )
    names, (flag, category, number, many), values = draw(words), draw(words), draw(words)
    board = board_of(
        names,
        **{
            flag: (Kind.FLAG, [True, False, True, False]),
            category: (Kind.CATEGORY, values),
            number: (Kind.NUMBER, [1, 2, 2.5, None]),
            many: (Kind.LIST, [tuple(values[:size]) for size in range(1, 5)]),
        },
    )
    relations = st.sampled_from(list(RELATIONS))
    tests = st.one_of(
        st.just(TraitTest(flag)),
        st.builds(
            TraitTest, st.sampled_from([category, many]), st.just("="), st.sampled_from(values)
        ),
        st.builds(TraitTest, st.just(number), relations, numbers),
        st.builds(TraitTest, st.just("name"), relations, st.sampled_from(names)),
    )

    def question(depth):
        form = draw(st.sampled_from([TraitTest, Not, And, Or][: 4 if depth else 1]))
        if form is TraitTest:
            return draw(tests)
        if form is Not:
            return Not(question(depth - 1))
        return form(tuple(question(depth - 1) for _ in range(draw(st.integers(2, 3)))))

    return board, question(depth=3)


@settings(max_examples=200)
@given(boards_with_a_question())
def test_a_printed_question_parses_back_to_itself_and_has_words(made):
    board, question = made
    assert parse_question(board, str(question), max_length=100_000) == question
    assert phrase_question(board, question).endswith("?")
    assert phrase_briefly(board, question)


SCRAPS = [
    "not", "and", "or", "but", "no", "(", ")", "=", "<", ">=", "!=", "!", '"', "'", "\\", " ", " ",
    "name", "coat", "red", "weight", "1e5", "-", "eats", "can swim", "Rex", "?", "a", "9" * 400,
]  # fmt: skip


@settings(max_examples=400)
@given(
    st.text()
    | st.lists(st.sampled_from(SCRAPS), max_size=8).flatmap(
        lambda scraps: st.sampled_from(["".join(scraps), " ".join(scraps)])
    )
)
def test_any_text_gives_a_question_or_our_own_error(text):
    try:
        question = parse_question(PETS, text)
    except QuestionError as error:
        assert not CONTROL_CHARACTER.search(str(error))
    else:
        assert parse_question(PETS, str(question), max_length=100_000) == question
        assert who_says_yes(PETS, question) <= PETS.everyone


def test_a_colour_near_the_end_may_be_waiting_for_its_noun():
    assert ends_near_colour("Blue or ")
    assert not ends_near_colour("blue eyes or ")
    assert not ends_near_colour("")
