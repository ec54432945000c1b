"""A set of exercises for the whole course, as JSON or as a page to print with separate answers."""

from collections.abc import Sequence
from html import escape
from random import Random

from guesswho.board.board import Board
from guesswho.drawing.labels import printable
from guesswho.teach.course import exercises
from guesswho.teach.course.hands import Dealer
from guesswho.teach.course.lessons import Lesson
from guesswho.teach.course.steps import Exercise
from guesswho.teach.course.tree_lessons import first_split_exercise
from guesswho.teach.impurity import GINI

_MAX_CARDS = 24
_STYLE = """
@page { margin: 16mm; }
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 178mm; margin: 0 auto; color: #000; }
h1 { font-size: 17pt; margin: 0 0 2mm; }
p { margin: 0 0 1.5mm; overflow-wrap: anywhere; }
ol { padding-left: 9mm; }
li { break-inside: avoid; margin-bottom: 4mm; }
li::marker { font-weight: bold; }
pre { font-size: 9pt; margin: 1mm 0; white-space: pre-wrap; }
.source { color: #555; font-size: 9pt; }
.name { margin: 5mm 0; }
.reminders { border: 1px solid #888; padding: 2mm 3mm 1mm; font-size: 9.5pt; }
.blank { margin-top: 15mm; text-align: right; }
#answers { break-before: page; }
#answers li { margin-bottom: 2.5mm; }
@media screen { body { padding: 10mm; } #answers { margin-top: 100vh; } }
"""
_REMINDERS = (
    "Every card is equally likely to be the secret. Give decimals to at least two places.",
    "p is a class's share of a set, and Σ means: add up over the classes.",
    "On a calculator, log₂ x = ln x / ln 2.",
    "Entropy: H = −Σ p log₂ p. Gini impurity: G = 1 − Σ p². Misclassification error: E = 1 − the "
    "largest p.",
    "The gain of a split is the impurity before it, minus the weighted average of its branches.",
)


def worksheet_exercises(board: Board, seed: int, lesson: Lesson | None = None) -> list[Exercise]:
    """Return exercises on every lesson in order, or only those on one lesson."""
    random = Random(f"{seed} worksheet")
    hand = Dealer(board).deal(random, _MAX_CARDS)
    split, cards = hand.uneven_split(random), random.randint(20, 40)
    mine, rows = random.randint(5, 8), random.choice([40, 50, 80, 200])
    few, yes_votes = random.randint(1, 2), random.choice([2, 3, 4, 5, 6, 7])
    votes = random.sample(["yes", "no"], 9, counts=[yes_votes, 9 - yes_votes])
    by_lesson = {
        "splits": [
            exercises.probability_exercise(hand, split),
            exercises.average_left_exercise(hand, split),
        ],
        "entropy": [
            exercises.bits_exercise(cards, random.randint(3, cards - 5)),
            exercises.question_gain_exercise(hand, hand.uneven_split(random)),
            exercises.entropy_exercise(exercises.random_basket(random, 2)),
            exercises.entropy_exercise(exercises.random_basket(random, 3)),
        ],
        "gain": [exercises.gain_exercise(exercises.random_split(random))],
        "gini": [
            exercises.misclassification_exercise(exercises.random_basket(random, 3)),
            exercises.gini_exercise(exercises.random_basket(random, 3)),
            exercises.gain_exercise(exercises.random_split(random), GINI),
        ],
        "trees": [first_split_exercise(random)],
        "duel": [exercises.duel_exercise((few, mine - few), random.randint(3, 6))],
        "overfitting": [
            exercises.accuracy_exercise(random.randint(3, rows // 3), rows),
            exercises.pruning_exercise(random),
            exercises.vote_exercise(votes),
        ],
    }
    if lesson:
        return by_lesson[lesson.name]
    return [exercise for group in by_lesson.values() for exercise in group]


def exercise_json(exercise: Exercise) -> dict[str, object]:
    """Return an exercise as `course --json` prints it."""
    return {
        "topic": exercise.topic,
        "text": "\n".join(filter(None, [exercise.text, exercise.table])),
        "answer": exercise.answer,
        "working": "\n".join(exercise.working),
        **exercise.data,
        **({"choices": list(exercise.choices)} if exercise.choices else {}),
    }


def worksheet_html(problems: Sequence[Exercise], board_name: str, seed: int) -> str:
    """Return a self-contained page of exercises, whose answers start on a new sheet of paper."""
    source = f'<p class="source"><bdi>{_as_html(board_name)}</bdi>, seed {seed}</p>'
    reminders = "\n".join(f"<p>{_as_html(line)}</p>" for line in _REMINDERS)
    questions = "\n".join(
        f"<li><p>{_as_html(each.text)}</p>{_preformatted(each.table.splitlines())}"
        f'<p class="blank">Answer: {"_" * 18}</p></li>'
        for each in problems
    )
    answers = "\n".join(
        f"<li><b>{_as_html(each.answer_text)}</b>{_preformatted(each.working)}</li>"
        for each in problems
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Questions, entropy and decision trees</title>
<style>{_STYLE}</style>
</head>
<body>
<section id="exercises">
<h1>Questions, entropy and decision trees</h1>
{source}
<p class="name">Name: {"_" * 40}</p>
<div class="reminders">
{reminders}
</div>
<ol>
{questions}
</ol>
</section>
<section id="answers">
<h1>Answers</h1>
{source}
<ol>
{answers}
</ol>
</section>
</body>
</html>
"""


def _preformatted(lines: Sequence[str]) -> str:
    return "<pre>" + "\n".join(map(_as_html, lines)) + "</pre>" if lines else ""


def _as_html(text: str) -> str:
    return escape(printable(text))
