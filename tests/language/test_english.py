from pathlib import Path
from random import Random

import pytest

from benchmarks.phrases import PHRASES, cases, outcome
from guesswho import load_board
from guesswho.board.board import NAME, Board, Synonym, Trait
from guesswho.board.question import RELATIONS, And, Not, Or, TraitTest, who_says_yes
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.parsing import parse_question, parse_reading
from guesswho.language.phrasing import phrase_question
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC, ODD_NAMES, board_of

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["phrases.tsv", "held-out.tsv"])
def test_everyday_questions_are_understood_and_the_rest_are_refused(name):
    outcomes = {
        typed: outcome(board, typed, meant) for board, typed, meant in cases(PHRASES / name)
    }
    assert len(outcomes) > 100
    assert {typed: got for typed, got in outcomes.items() if got[0] in ("refused", "wrong")} == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("not hat or glasses", "not hat or glasses"),
        ("not a hat or red hair", "not hat or hair=red"),
        ("no hat and glasses", "not hat and glasses"),
        ("no hat or bald", "not hat or bald"),
        ("has a hat and has a beard or glasses", "hat and beard or glasses"),
        ("blond or blue eyes", "hair=blond or eyes=blue"),
        ("blue or hair=brown", "eyes=blue or hair=brown"),
        ("red hair and glasses=no", "hair=red and not glasses"),
    ],
)
def test_what_the_first_release_read_keeps_its_meaning(typed, meant):
    assert str(parse_question(CLASSIC, typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "blue or brown hair",
        "doesn't have a hat and glasses",
        "no hat, glasses",
        "isn't he bald",
        "a man or a woman with a hat",
    ],
)
def test_what_people_would_read_in_two_ways_is_refused(typed):
    with pytest.raises(AmbiguousQuestionError):
        parse_question(CLASSIC, typed)


@pytest.mark.parametrize("typed", ["hat", "red hair", "no hat", "Bill", "Is your character a man?"])
def test_the_boards_own_words_are_literal(typed):
    assert parse_reading(CLASSIC, typed) == (parse_question(CLASSIC, typed, exactly=True), True)


@pytest.mark.parametrize("typed", ["glases", "girl", "no hat or glasses", "is he blue", "sex=F"])
def test_any_other_reading_is_marked_and_is_refused_to_programs(typed):
    assert not parse_reading(CLASSIC, typed).is_literal
    with pytest.raises(QuestionError, match="not in the board's own words"):
        parse_question(CLASSIC, typed, exactly=True)


@pytest.mark.parametrize(
    ("board", "typed", "meant"),
    [
        ("classic", "does he have short hair", "not long_hair"),
        ("classic", "short red hair", "not long_hair and hair=red"),
        ("classic", "is her nose small", "not big_nose"),
        ("classic", "a small mouth or a hat", "not big_mouth or hat"),
        ("classic", "is your guy bald", "bald"),
        ("classic", "is his hair white or black", "hair=white or hair=black"),
        ("2018", "does he have no hair", "bald"),
        ("animals", "can you keep it as a pet", "pet"),
        ("animals", "does it have feathers", "bird"),
        ("animals", "is it black", "black"),
    ],
)
def test_a_boxed_board_is_asked_what_it_says_in_other_words(board, typed, meant):
    assert str(parse_question(load_board(board), typed)) == meant


@pytest.mark.parametrize("typed", ["is he black", "are they white", "is she white or black"])
def test_what_may_be_said_of_skin_is_not_taken_for_hair(typed):
    with pytest.raises(QuestionError):
        parse_question(CLASSIC, typed)


def test_short_hair_is_not_the_opposite_of_one_length_among_several():
    hair = Trait("hair", Kind.CATEGORY, ("long", "medium"))
    with pytest.raises(QuestionError, match="short hair"):
        parse_question(Board("Club", ("Ann", "Bo"), (hair,)), "short hair")


def test_a_boards_own_words_win_over_the_lexicon():
    also = (Synonym("call"), Synonym("ginger", "harsh"))
    song = Trait("song", Kind.CATEGORY, ("harsh", "sweet"), also=also)
    hair = Trait("hair", Kind.CATEGORY, ("red", "grey"))
    flags = (Trait(name, Kind.FLAG, (name == "cap", True)) for name in ("cap", "hat", "glases"))
    board = Board("Birds", ("Jay", "Wren"), (song, hair, *flags))
    typed = ["is it ginger", "a sweet call", "has it got a cap", "with glases"]
    assert [str(parse_question(board, each)) for each in typed] == [
        "song=harsh",
        "song=sweet",
        "cap",
        "glases",
    ]


def every_test(board):
    for trait in board.traits:
        if trait.kind is Kind.FLAG:
            yield TraitTest(trait.name)
        elif trait.kind is Kind.NUMBER:
            yield from (TraitTest(trait.name, each, trait.values[0]) for each in RELATIONS)
        yield from (TraitTest(trait.name, "=", label) for label in trait.holders)
    yield from (TraitTest(NAME, each, board.names[-1]) for each in RELATIONS)


def unordered(question):
    """A sentence may put the parts in another order."""
    if isinstance(question, And | Or):
        return type(question), frozenset(map(unordered, question.parts))
    return question


def awkward():
    labels = [*ODD_NAMES, "A", "A-", "no", "none", "black and white", "black", "white", "$$", "5"]
    return board_of(
        [*ODD_NAMES, *"ABCDEFGH", "Tall"],
        **{
            "grade": (Kind.CATEGORY, labels),
            "do you own a pet": (Kind.CATEGORY, ["dog", "cat"] * 12),
            "column 4": (Kind.NUMBER, range(24)),
            "tall": (Kind.FLAG, [True, False] * 12),
            "has no tail": (Kind.FLAG, [True, True, False] * 8),
        },
    )


@pytest.mark.parametrize(
    "source",
    ["classic", "2018", "animals", awkward, *PHRASES.glob("*.csv"), *EXAMPLES.glob("[ip]*.*")],
    ids=lambda source: getattr(source, "name", None),
)
def test_every_sentence_that_we_print_parses_back(source):
    board = source() if callable(source) else load_board(source)
    tests = list(every_test(board))
    singles = [*tests, *map(Not, tests)]
    random = Random(1)
    pairs = [join(tuple(random.sample(singles, 2))) for join in (And, Or) * 20]
    nested = [And((Or(tuple(random.sample(tests, 2))), random.choice(singles))) for _ in range(5)]
    names = [TraitTest(NAME, "=", name) for name in board.names]
    for question in (*singles, *pairs, *nested, *names):
        if isinstance(question, Or) and who_says_yes(board, question) == board.everyone:
            continue  # A question such as "a man or a woman?" is refused as a choice.
        words = phrase_question(board, question)
        assert unordered(parse_question(board, words, exactly=True)) == unordered(question), words
