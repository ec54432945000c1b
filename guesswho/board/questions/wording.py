"""Questions in English: a full sentence to ask, and a few words for lists and cards."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.questions.question import And, Not, Or, Question, TraitTest, tests_in
from guesswho.board.sets import Character
from guesswho.tables.table import Kind

_YOURS = "your character"
_WITH_THEY = {"Is": "are", "Does": "do", "Has": "have", "Was": "were"}
_AMOUNT = {"=": "exactly", ">": "more than", "<": "less than", ">=": "at least", "<=": "at most"}
_PLACE = {">": "after", "<": "before", ">=": "at or after", "<=": "at or before"}
_FLAG_OPENINGS = {
    "is": f"Is {_YOURS}",
    "has": f"Does {_YOURS} have",
    "can": f"Can {_YOURS}",
    "wear": f"Does {_YOURS} wear",
    "wears": f"Does {_YOURS} wear",
    "wearing": f"Is {_YOURS} wearing",
}
_CLAUSE = re.compile(
    r"(Is|Does|Can|Has|Was|Did) (it|your \w+) ((?:wearing|wear|have) )?(.+)\?", re.DOTALL
)


class _Clause(NamedTuple):
    """Is | your character | wearing | a hat. With `feature`: Is your character's | age | 7."""

    auxiliary: str
    subject: str
    verb: str
    rest: str
    feature: str = ""

    def asked(self, negated: bool = False, again: bool = False) -> str:
        auxiliary, subject = self.auxiliary, self.subject
        if self.feature:
            subject = f"their {self.feature}" if again else f"{subject}'s {self.feature}"
        elif again and subject == _YOURS:
            auxiliary, subject = _WITH_THEY.get(auxiliary, auxiliary), "they"
        elif again:
            subject = "it"
        opening = auxiliary.lower() if again else auxiliary
        return f"{opening} {subject} {'not ' * negated}{self.verb}{self.rest}"

    def stated(self, negated: bool) -> str:
        if (self.auxiliary, self.verb, negated) == ("Does", "have ", False):
            predicate = f"has {self.rest}"
        else:
            predicate = f"{self.auxiliary.lower()} {'not ' * negated}{self.verb}{self.rest}"
        pronoun = "who" if self.subject == _YOURS else "that"
        return f"whose {self.feature} {predicate}" if self.feature else f"{pronoun} {predicate}"


def sentence(board: Board, question: Question) -> str:
    question = _negations_inward(question)
    parts = {test: _clause(board, test) for test in tests_in(question)}
    clauses = {test: part for test, part in parts.items() if isinstance(part, _Clause)}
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
    return f"Is {subject} {'someone' if subject == _YOURS else 'one'} {_joined(question, said)}?"


def brief(board: Board, question: Question) -> str:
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


def _brief_test(board: Board, test: TraitTest) -> str:
    if test.trait == NAME:
        if test.relation == "=":
            return str(test.value)
        return f"name {_PLACE[test.relation]} {test.value}"
    trait = board.trait_named[test.trait]
    if not test.relation:
        return _spaced(trait.name)
    if test.relation != "=":
        return f"{_spaced(trait.name)} {test.relation} {test.value}"
    taken_apart = _CLAUSE.fullmatch(_own_sentence(trait, test) or "")
    if taken_apart and len(taken_apart[4].split()) <= 3:
        return re.sub("^an? ", "", taken_apart[4])
    return f"{_spaced(trait.name)}: {test.value}"


def _spaced(name: str) -> str:
    return name.replace("_", " ").removesuffix("?").strip() or name


def _mid_sentence(heading: str) -> str:
    """`Eye colour` loses its capital. `HP` and `Born in Rome` are left as they are."""
    return heading.lower() if heading[1:].islower() else heading


def _own_sentence(trait: Trait, test: TraitTest) -> str | None:
    """What the board's maker wrote for this test."""
    if isinstance(trait.ask, Mapping):
        return trait.ask.get(str(test.value))
    if trait.kind is Kind.FLAG:
        is_a_question = trait.name.endswith("?") and len(trait.name.split()) > 2
        return trait.ask or (trait.name if is_a_question else None)
    fits = test.relation == (">" if trait.kind is Kind.NUMBER else "=")
    if trait.ask and "{}" in trait.ask and fits:
        return trait.ask.replace("{}", str(test.value))
    return None


def _plain_flag_sentence(name: str) -> str:
    opening, _, rest = name.partition(" ")
    if rest and opening.lower() in _FLAG_OPENINGS:
        return f"{_FLAG_OPENINGS[opening.lower()]} {rest}?"
    if re.search(r"[^su]s$", name) and not re.search(r"\d", name):  # a plural: feathers, eyes
        return f"Does {_YOURS} have {name.lower()}?"
    return f"Does {_YOURS} have the trait “{name}”?"


def _clause(board: Board, test: TraitTest) -> _Clause | str:
    if test.trait == NAME:
        if test.relation == "=":
            return _Clause("Is", _YOURS, "", str(test.value))
        return _Clause(
            "Is", _YOURS, "", f"{_PLACE[test.relation]} {test.value} in the alphabet", NAME
        )
    trait = board.trait_named[test.trait]
    name, text = _spaced(trait.name), _own_sentence(trait, test)
    if text or trait.kind is Kind.FLAG:
        text = text or _plain_flag_sentence(name)
        found = _CLAUSE.fullmatch(text)
        return _Clause(found[1], found[2], found[3] or "", found[4]) if found else text
    if trait.kind is Kind.LIST:
        return _Clause("Does", _YOURS, "have ", f"{test.value} among their {_mid_sentence(name)}")
    amount = f"{_AMOUNT[test.relation]} " if trait.kind is Kind.NUMBER else ""
    return _Clause("Is", _YOURS, "", f"{amount}{test.value}", _mid_sentence(name))


def _whole(part: _Clause | str) -> str:
    return part if isinstance(part, str) else f"{part.asked()}?"


def _run_together(clauses: list[_Clause], joint: str) -> str:
    """Say shared words once: "wearing a hat or glasses", "bald or wearing a hat"."""
    if len({clause.auxiliary for clause in clauses}) == 1:
        clauses = sorted(clauses, key=lambda clause: bool(clause.verb))
    text = clauses[0].asked()
    for before, clause in pairwise(clauses):
        if clause._replace(verb="", rest="") != before._replace(verb="", rest=""):
            text += f", {joint} {clause.asked(again=True)}"
        else:
            text += f" {joint} {clause.verb * (clause.verb != before.verb)}{clause.rest}"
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
