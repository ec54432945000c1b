"""Questions in English: a full sentence to ask, and a few words for lists and cards."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.question import And, Not, Or, Question, TraitTest, tests_in
from guesswho.board.sets import Character
from guesswho.language.clauses import PLACE, YOURS, Clause, clause, plain_heading, plain_label
from guesswho.tables.table import Kind

_MOST_QUESTIONS = 20  # for one trait's values
# After "bigger than a cat", "or a bird" would be heard as a part of it.
_OPEN_ENDED = re.compile(r",|\b(and|or|than|as|like|for|with|by|from|to|of|in|on|match)\b")


def phrase_question(board: Board, question: Question) -> str:
    question = _negations_inward(question)
    parts = {test: clause(board, test) for test in tests_in(question)}
    clauses = {test: part for test, part in parts.items() if isinstance(part, Clause)}
    if isinstance(question, TraitTest):
        return _whole(parts[question])
    if len(clauses) < len(parts):
        # A maker's own sentence that we cannot take apart is quoted whole.
        said = {
            (test, negated): f"{'no' if negated else 'yes'} to “{_whole(part)}”"
            for test, part in parts.items()
            for negated in (False, True)
        }
        return f"Is the answer {_joined(question, said)}?"
    if isinstance(question, Not):
        return f"{next(iter(clauses.values())).asked(negated=True)}?"
    if all(isinstance(part, TraitTest) for part in question.parts):
        return _run_together(list(clauses.values()), "or" if isinstance(question, Or) else "and")
    said = {(test, no): each.stated(no) for test, each in clauses.items() for no in (False, True)}
    subject = next(iter(clauses.values())).subject
    return f"Is {subject} {'someone' if subject == YOURS else 'one'} {_joined(question, said)}?"


def phrase_briefly(board: Board, question: Question) -> str:
    """`red hair or hat`."""
    question = _negations_inward(question)
    words = {test: _brief_test(board, test) for test in tests_in(question)}
    said = {(test, no): f"{'not ' * no}{words[test]}" for test in words for no in (False, True)}
    return _joined(question, said)


def traits_in_words(board: Board, character: Character) -> list[tuple[TraitTest, str]]:
    """Each thing that is true of a character: as a test, and in a few words."""
    tests = []
    for trait in board.traits:
        value = trait.values[character]
        if trait.kind is Kind.FLAG and value:
            tests.append(TraitTest(trait.name))
        elif trait.kind is Kind.NUMBER and isinstance(value, int | float):
            tests.append(TraitTest(trait.name, "=", value))
        tests += [TraitTest(trait.name, "=", label) for label in labels_in(value)]
    return [(test, _brief_test(board, test)) for test in tests]


def with_questions(board: Board) -> Board:
    """The board with our own wording written out as each trait's `ask`, for its maker to edit."""

    def ask(trait: Trait) -> str | dict[str, str] | None:
        if trait.kind is Kind.FLAG:
            return phrase_question(board, TraitTest(trait.name))
        if trait.kind is Kind.NUMBER:
            return "{}".join(
                phrase_question(board, TraitTest(trait.name, ">", 987)).rsplit("987", 1)
            )
        labels = list(trait.holders)[:_MOST_QUESTIONS]
        each = {
            label: phrase_question(board, TraitTest(trait.name, "=", label)) for label in labels
        }
        patterns = {text.replace(label, "{}") for label, text in each.items()}
        is_uniform = len(patterns) == 1 and min(patterns).count("{}") == 1
        return min(patterns) if is_uniform else each or None

    traits = (trait if trait.ask else replace(trait, ask=ask(trait)) for trait in board.traits)
    return replace(board, traits=tuple(traits))


def _brief_test(board: Board, test: TraitTest) -> str:
    if test.trait == NAME:
        if test.relation == "=":
            return str(test.value)
        return f"name {PLACE[test.relation]} {test.value}"
    trait = board.trait_named[test.trait]
    name = plain_heading(trait.name)
    if not test.relation:
        return name.removeprefix("is ")
    if test.relation != "=":
        return f"{name} {test.relation} {test.value}"
    if trait.kind is Kind.NUMBER:
        return f"{name}: {test.value}"
    said = clause(board, test)
    is_a_noun = isinstance(said, Clause) and (trait.ask or said.verb or said.auxiliary == "Is")
    if isinstance(said, Clause) and is_a_noun and not said.feature and said.rest.count(" ") < 3:
        return re.sub("^an? ", "", said.rest)
    return f"{name}: {plain_label(str(test.value))}"


def _whole(part: Clause | str) -> str:
    return part if isinstance(part, str) else f"{part.asked()}?"


def _run_together(clauses: list[Clause], joint: str) -> str:
    """Say shared words once: "wearing a hat or glasses", "bald or wearing a hat"."""
    if len({each.auxiliary for each in clauses}) == 1:
        clauses = sorted(clauses, key=lambda each: bool(each.verb))
    text = clauses[0].asked()
    for before, this in pairwise(clauses):
        opens_alike = (this.auxiliary, this.subject, this.feature) == (
            before.auxiliary, before.subject, before.feature,
        )  # fmt: skip
        could_run_on = before.rest.startswith("no ") or _OPEN_ENDED.search(
            f"{before.rest} {this.rest}"
        )
        if opens_alike and (this.feature or not could_run_on):
            text += f" {joint} {this.verb * (this.verb != before.verb)}{this.rest}"
        else:
            text += f", {joint} {this.asked(again=True)}"
    return f"{text}?"


def _joined(question: Question, said: Mapping[tuple[TraitTest, bool], str]) -> str:
    """Put together what is `said` for each test, plain or negated."""
    if isinstance(question, TraitTest | Not):
        return said[next(tests_in(question)), isinstance(question, Not)]
    texts = [
        f"({_joined(part, said)})" if isinstance(part, And | Or) else _joined(part, said)
        for part in question.parts
    ]
    if isinstance(question, Or):
        return " or ".join(texts)
    contrast = [isinstance(part, Not) for part in question.parts] == [False, True]
    return (" but " if contrast else " and ").join(texts)


def _negations_inward(question: Question, negated: bool = False) -> Question:
    """De Morgan's laws: the same question, with `not` before single tests only."""
    if isinstance(question, Not):
        return _negations_inward(question.part, not negated)
    if isinstance(question, TraitTest):
        return Not(question) if negated else question
    parts = tuple(_negations_inward(part, negated) for part in question.parts)
    return And(parts) if isinstance(question, And) != negated else Or(parts)
