import math
from fractions import Fraction
from random import Random

import pytest

from guesswho.board.load import load_board
from guesswho.errors import GuessWhoError
from guesswho.teach.course import exercises
from guesswho.teach.course.controller import CourseController, CoursePhase
from guesswho.teach.course.hands import Dealer
from guesswho.teach.course.lessons import LESSONS, find_lesson
from guesswho.teach.course.marking import mark, mark_typed, read_number
from guesswho.teach.course.worksheet import worksheet_exercises
from guesswho.teach.impurity import GINI
from tests.made_boards import flag_board, odd_board, random_board, random_flags

CLASSIC = load_board()
OUTLOOK = [[2, 3], [4, 0], [3, 2]]
UNKNOWN = [{"name": name, "hat": hat} for name, hat in zip("ABC", ["yes", "no", "?"], strict=True)]


def finish(course, decide=lambda choices: 0):
    """Answer every step of the open lesson with its printed answer, and return the steps."""
    while course.lesson:
        exercise = course.step.exercise
        assert not exercise or exercise.hint
        if course.phase is CoursePhase.CALCULATING:
            course.answer(exercise.answer_text)
        elif course.phase is CoursePhase.CHOOSING:
            choices = course.choices
            assert len(set(choices)) == len(choices)
            course.choose(choices.index(exercise.answer) if exercise else decide(choices))
            if not exercise:
                continue
        assert course.allows("next"), exercise
        course.next()
    return course.steps


def answers(lesson, seed=1):
    steps = CourseController(CLASSIC, seed, find_lesson(lesson)).steps
    return {step.exercise.topic: step.exercise.answer for step in steps if step.exercise}


@pytest.mark.parametrize(
    "text",
    ["0.74", "0,738", ".74", "0.73", "74%", "73,8 %", "0.738 bits", "= 0.7383", "00.74", "17/23",
     "−19/24 × log₂(19/24) − 5/24 log2(5/24)", "(19/24*ln(24/19) + 5/24*ln 4.8) / ln 2"],
)  # fmt: skip
def test_an_answer_may_be_typed_in_many_ways(text):
    assert mark(exercises.entropy_exercise([19, 5]), read_number(text)).is_right


@pytest.mark.parametrize(
    "text",
    ["", "dunno", "1 2", "1/0", "log2(0)", "9^9^9", "(-1)^.5", "...", "ln", "(" * 199, "1" * 201],
)
def test_text_without_a_value_is_refused(text):
    with pytest.raises(GuessWhoError, match=r"Type a number|no value"):
        read_number(text)


@pytest.mark.parametrize(
    ("exercise", "text", "advice"),
    [
        (exercises.entropy_exercise([9, 5]), "0.652", "natural logarithm"),
        (exercises.entropy_exercise([9, 5]), "0.283", "base 10"),
        (exercises.entropy_exercise([9, 5]), "-0.94", "minus sign"),
        (exercises.entropy_exercise([9, 5]), "2.12", "forgot the weights"),
        (exercises.entropy_exercise([9, 5]), "0.41", "only one term"),
        (exercises.entropy_exercise([9, 5]), "94", "% sign"),
        (exercises.entropy_exercise([9, 5]), "0.92", "near"),
        (exercises.entropy_exercise([9, 5]), "7", "The first p is 9/14"),
        (exercises.gain_exercise(OUTLOOK), "0.694", "entropy that remains"),
        (exercises.gain_exercise(OUTLOOK), "0.293", "plain average"),
        (exercises.gain_exercise(OUTLOOK), "-0.247", "before − after"),
        (exercises.gain_exercise(OUTLOOK), "0.171", "natural logarithm"),
        (exercises.gain_exercise(OUTLOOK, GINI), "0.247", "You used entropy"),
        (exercises.gain_exercise([[1, 1], [3, 2]]), "0", "Not yet"),
        (exercises.gini_exercise([4, 3, 3]), "0.34", "sum of the squares"),
        (exercises.duel_exercise((1, 3), 4), "5/8", "plain average"),
    ],
)
def test_a_usual_mistake_is_named(exercise, text, advice):
    verdict = mark(exercise, read_number(text))
    assert not verdict.is_right
    assert advice in verdict.message


def test_the_lessons_reach_the_published_values():
    assert answers("gain")["blog"] == pytest.approx(0.009970, abs=1e-6)
    assert answers("gain")["lecture"] == "Colour"
    assert answers("gini")["measures"] == "Misclassification error"
    assert answers("duel") == {
        "most_bits": "Split them into 2 and 2",
        "forced_guess": 3 / 4,
        "two_against_two": 1 / 2,
        "three_against_two": 1 / 2,
        "duel": 9 / 16,
        "gamble": "Guess now",
    }
    assert exercises.chance_with_split((2, 2), 4) == Fraction(1, 2)


def test_the_whole_course_can_be_solved_and_covers_the_worksheet():
    course, topics = CourseController(CLASSIC, 1), set()
    for lesson in LESSONS:
        assert course.suggested == lesson
        course.open(lesson)
        steps = finish(course)
        topics |= {step.exercise.topic for step in steps if step.exercise}
        solved, total = course.scores[lesson]
        assert solved == total > 0
    # The lesson on trees poses its "tree" exercise as a decision.
    assert {each.topic for each in worksheet_exercises(CLASSIC, 2)} - topics == {"tree"}


@pytest.mark.parametrize(
    "board",
    [flag_board(1, [{0}]), flag_board(2, [{0}]), flag_board(3, [set()]), flag_board(9, [set()]),
     load_board(UNKNOWN), odd_board(), random_flags(0, 2000, 5, 0.02),
     *map(random_board, range(6))],
)  # fmt: skip
def test_the_exercises_about_cards_work_on_any_board(board):
    course = CourseController(board, 3)
    for lesson in LESSONS[:3]:
        course.open(lesson)
        finish(course)
    assert len(worksheet_exercises(board, 3)) == 15
    hand = Dealer(board).deal(Random(0))
    evenness = [min(split.sizes) for split in hand.splits]
    assert len(evenness) > 1
    assert evenness == sorted(set(evenness), reverse=True)


def test_no_question_is_about_a_value_that_is_unknown():
    hand = Dealer(load_board(UNKNOWN)).deal(Random(0))
    assert not any("hat" in str(split.question) for split in hand.splits)


def test_a_seed_fixes_the_exercises_until_a_lesson_is_finished():
    course = CourseController(CLASSIC, 5, LESSONS[1])
    first = course.steps
    assert first == CourseController(CLASSIC, 5, LESSONS[1]).steps
    assert first != CourseController(CLASSIC, 6, LESSONS[1]).steps
    course.reveal()
    course.next()
    course.close()
    course.open(LESSONS[1])
    assert (course.steps, course.index) == (first, 1)
    finish(course)
    assert course.scores[LESSONS[1]] == (6, 7)
    course.open(LESSONS[1])
    assert course.steps != first


def test_a_students_tree_is_compared_with_id3_and_cart():
    def best(choices):
        return choices.index(next(wanted))

    wanted = iter(["outlook", "humidity", "windy"])
    *_, id3, cart = finish(CourseController(CLASSIC, 1, find_lesson("trees")), best)
    assert "the very same tree" in id3.text
    assert "7 leaves, against 5 for ID3 and 5 for you" in cart.text
    *_, id3, _ = finish(CourseController(CLASSIC, 1, find_lesson("trees")))
    assert "Your tree has 10 leaves, and ID3's has 5" in id3.text


def test_a_split_can_be_chosen_again():
    course = CourseController(CLASSIC, 1, find_lesson("trees"))
    while not course.step.options:
        course.next()
    course.choose(course.choices.index("temperature"))
    assert course.progress == "step 6 of 8, split 1"
    assert "gains 0.029 bits. ID3 would choose outlook, which gains 0.247" in course.step.text
    course.previous()
    course.choose(course.choices.index("outlook"))
    assert "gains 0.247 bits. No feature gains more" in course.step.text
    assert course.progress == "step 6 of 8, split 1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ln 24/19 / ln 2", "type ln(24/19)"),
        ("log₂ 24 / 19", "type log₂(24/19)"),
        ("0.241", "brackets are missing"),
        ("ln(24/19)", "natural logarithm"),
        ("ln(24/19) / ln 2", "Right"),
        ("ln 24 / ln 2 - ln 19 / 0.693", "Right"),
    ],
)
def test_missing_brackets_are_told_from_the_wrong_logarithm(text, message):
    assert message in mark_typed(exercises.bits_exercise(24, 19), text).message


def test_a_wrong_prediction_can_be_tried_again_at_no_cost():
    course = CourseController(CLASSIC, 5, find_lesson("gini"))
    while not course.choices:
        if course.step.exercise:
            course.answer(course.step.exercise.answer_text)
        course.next()
    course.choose(course.choices.index("Entropy"))
    assert course.phase is CoursePhase.CHOOSING
    assert "commonest class" in course.verdict.message
    finish(course)
    assert course.scores[find_lesson("gini")] == (5, 5)


@pytest.mark.parametrize("seed", [1, 5, 8])
def test_the_best_depth_is_among_the_choices(seed):
    steps = CourseController(CLASSIC, seed, find_lesson("overfitting")).steps
    step = next(each for each in steps if each.exercise and each.exercise.topic == "depth")
    assert f"peaks at {step.exercise.answer.lower()}." in step.moral


@pytest.mark.parametrize("seed", range(20))
def test_the_worksheets_answers_agree_with_a_plain_calculation(seed):
    def bits(counts):
        return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)

    for each in worksheet_exercises(CLASSIC, seed):
        if each.topic in ("entropy", "question"):
            assert each.answer == pytest.approx(bits(each.data["counts"]))
        elif each.topic == "gini":
            counts = each.data["counts"]
            assert each.answer == pytest.approx(1 - sum((n / sum(counts)) ** 2 for n in counts))
        elif each.topic == "gain":
            one, other = each.data["branches"]
            both = [a + b for a, b in zip(one, other, strict=True)]
            after = (sum(one) * bits(one) + sum(other) * bits(other)) / sum(both)
            assert each.answer == pytest.approx(bits(both) - after)
