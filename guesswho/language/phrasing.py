"""Question to text: words a question as a full English sentence, or in a few words for a list.

Every sentence that this module writes can be typed back in, and parses to the same question.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.question import And, Not, Or, Question, TraitTest, tests_in, trait_tested
from guesswho.board.sets import Character
from guesswho.language.clauses import (
    ALPHABET_RELATIONS,
    SUBJECT,
    Clause,
    clause_for,
    is_about_people,
    plain_heading,
    plain_label,
)
from guesswho.language.spelling import split_identifier
from guesswho.tables.table import Kind

_MAX_WRITTEN_QUESTIONS = 20  # A generated `ask` covers at most this many labels of a trait.
_PLACEHOLDER = 987  # This number is worded in a sentence, and then replaced by `{}`.
# These words make a shortened list ambiguous: after "bigger than a cat", "or a bird" would be heard
# as part of the comparison.
_OPEN_ENDED = re.compile(r",|\b(and|or|than|as|like|for|with|by|from|to|of|in|on|match)\b")


def phrase_question(board: Board, question: Question) -> str:
    """Word a question as a sentence: `hair=red` gives `Does your character have red hair?`."""
    question = _negation_normal_form(question)
    wordings = {test: clause_for(board, test) for test in tests_in(question)}
    if isinstance(question, TraitTest):
        return _as_sentence(wordings[question])

    def as_quotation(test: TraitTest, negated: bool) -> str:
        """Word a test as an answer to its quoted sentence, such as `no to “Tiene ruedas?”`."""
        return f"{'no' if negated else 'yes'} to “{_as_sentence(wordings[test])}”"

    clauses = {test: each for test, each in wordings.items() if isinstance(each, Clause)}
    if len(clauses) < len(wordings):
        # A sentence that has no grammatical parts cannot be negated or joined, so it is quoted.
        return f"Is the answer {_join_tests(question, as_quotation)}?"
    first = next(iter(clauses.values()))
    if isinstance(question, Not):
        return f"{first.interrogative(negated=True)}?"
    if all(isinstance(part, TraitTest) for part in question.parts):
        return _coordinate(list(clauses.values()), "or" if isinstance(question, Or) else "and")
    # Relative clauses keep the scope of each negation clear: "someone who ... but who is not ...".
    relatives = _join_tests(question, lambda test, negated: clauses[test].relative(negated))
    return f"Is {first.subject} {'someone' if first.subject == SUBJECT else 'one'} {relatives}?"


def phrase_briefly(board: Board, question: Question) -> str:
    """Word a question in a few words, for a list: `hair=red or hat` gives `red hair or hat`."""
    question = _negation_normal_form(question)
    return _join_tests(question, partial(_brief_test_or_negation, board))


def phrase_answer(board: Board, question: Question, said_yes: bool, character: Character) -> str:
    """Word a character's answer as a statement with no full stop: `Alex is not wearing a hat`."""
    name, test, holds = board.names[character], question, said_yes
    while isinstance(test, Not):
        test, holds = test.part, not holds
    clause = clause_for(board, test) if isinstance(test, TraitTest) else None
    if not isinstance(clause, Clause):
        return f"The answer is {'yes' if said_yes else 'no'} for {name} too"
    _, predicate = clause.relative(negated=not holds).split(" ", 1)
    return f"{name}'s {predicate}" if clause.possessed else f"{name} {predicate}"


def phrase_about_anything(board: Board, question: Question) -> str:
    """Word a question as `phrase_question` does, but say "it" unless the board is one of people."""
    sentence = phrase_question(board, question)
    if is_about_people(board):
        return sentence
    return sentence.replace(f"{SUBJECT}'s", "its").replace(SUBJECT, "it")


def phrase_heading(heading: str) -> str:
    """Return a trait's heading as it reads inside a sentence: `eyeColor` gives `eye color`."""
    return plain_heading(heading)


def phrase_unknown_value(heading: str) -> str:
    """Return the caption for a trait whose value is unknown: `eye_colour` gives `eye colour: ?`."""
    return f"{split_identifier(heading)}: ?"


def phrase_traits(board: Board, character: Character) -> list[tuple[TraitTest, str]]:
    """Return each fact about a character in two forms, such as `hair=red` and `red hair`."""
    tests = []
    for column in board.columns:
        trait = column.as_written if character in column.possible else column
        value = trait.values[character]
        if trait.kind is Kind.FLAG and value:
            tests.append(TraitTest(trait.name))
        elif trait.kind is Kind.NUMBER and isinstance(value, int | float):
            tests.append(TraitTest(trait.name, "=", value))
        tests += [TraitTest(trait.name, "=", label) for label in labels_in(value)]
    return [(test, _brief_test(board, test)) for test in tests]


def with_generated_questions(board: Board) -> Board:
    """Return a copy of the board with our generated wording filled in as each trait's `ask`.

    The board's author can then save it and edit the sentences. An existing `ask` is kept.
    """
    traits = (
        trait if trait.ask else replace(trait, ask=_generated_ask(board, trait))
        for trait in board.traits
    )
    return replace(board, traits=tuple(traits))


def _generated_ask(board: Board, trait: Trait) -> str | dict[str, str] | None:
    """Return the wording of a trait's questions, in the form that a board file's `ask` takes.

    This is one sentence, with `{}` in place of the value, unless the labels are worded in different
    ways. In that case it is a sentence for each label.
    """
    if trait.kind is Kind.FLAG:
        return phrase_question(board, TraitTest(trait.name))
    if trait.is_date:
        return None
    if trait.kind is Kind.NUMBER:
        sentence = phrase_question(board, TraitTest(trait.name, ">", _PLACEHOLDER))
        return "{}".join(sentence.rsplit(str(_PLACEHOLDER), 1))
    labels = list(trait.holders)[:_MAX_WRITTEN_QUESTIONS]
    sentences = {each: phrase_question(board, TraitTest(trait.name, "=", each)) for each in labels}
    templates = [text.replace(label, "{}") for label, text in sentences.items()]
    if len(set(templates)) == 1 and templates[0].count("{}") == 1:
        return templates[0]
    return sentences or None


def _brief_test(board: Board, test: TraitTest) -> str:
    """Word one test in a few words, such as `red hair`, `age > 8` or `habitat: cave`."""
    if test.trait == NAME:
        if test.relation == "=":
            return str(test.value)
        return f"name {ALPHABET_RELATIONS[test.relation]} {test.value}"
    trait = trait_tested(board, test)
    name = plain_heading(trait.name)
    if not test.relation:
        return name.removeprefix("is ")
    if test.relation != "=":
        return f"{name} {test.relation} {test.value}"
    if trait.kind is Kind.NUMBER:
        return f"{name}: {test.value}"
    clause = clause_for(board, test)
    if isinstance(clause, Clause) and not clause.possessed:
        is_noun_phrase = trait.ask or clause.verb or clause.auxiliary == "Is"
        if is_noun_phrase and clause.complement.count(" ") < 3:
            return re.sub("^an? ", "", clause.complement)
    return f"{name}: {plain_label(str(test.value))}"


def _brief_test_or_negation(board: Board, test: TraitTest, negated: bool) -> str:
    """Word one test or its negation in a few words: `hat`, `no hat`, `not a man`, `not bald`."""
    words = _brief_test(board, test)
    if not negated:
        return words
    clause = clause_for(board, test)
    if isinstance(clause, Clause) and clause.complement in (words, f"a {words}", f"an {words}"):
        if clause.verb and not words.startswith("no "):
            return f"no {words}"
        if clause.auxiliary == "Is":
            return f"not {clause.complement}"
    return f"not {words}"


def _as_sentence(wording: Clause | str) -> str:
    """Return a clause as a full question. A string is a full question already."""
    return wording if isinstance(wording, str) else f"{wording.interrogative()}?"


def _coordinate(clauses: list[Clause], conjunction: str) -> str:
    """Join clauses into one question with `and` or `or`, saying their shared words only once.

    For example: "Is your character wearing a hat or glasses?". A clause is given in full if its
    opening differs from that of the one before, or if shortening it would be ambiguous.
    """
    if len({each.auxiliary for each in clauses}) == 1:
        # Clauses without a verb go first, to give "bald or wearing a hat".
        clauses = sorted(clauses, key=lambda each: bool(each.verb))
    text = clauses[0].interrogative()
    for previous, current in pairwise(clauses):
        has_same_opening = (
            current.auxiliary == previous.auxiliary
            and current.subject == previous.subject
            and current.possessed == previous.possessed
        )
        complements = f"{previous.complement} {current.complement}"
        is_ambiguous = previous.complement.startswith("no ") or _OPEN_ENDED.search(complements)
        if has_same_opening and (current.possessed or not is_ambiguous):
            verb = "" if current.verb == previous.verb else current.verb
            text += f" {conjunction} {verb}{current.complement}"
        else:
            text += f", {conjunction} {current.interrogative(use_pronoun=True)}"
    return f"{text}?"


def _join_tests(question: Question, phrase_test: Callable[[TraitTest, bool], str]) -> str:
    """Word a question by joining its one-trait tests with `and`, `but`, `or` and brackets.

    `phrase_test(test, negated)` words one test, such as `hair=red`. Only single tests in the
    question may be negated.
    """
    if isinstance(question, TraitTest | Not):
        return phrase_test(next(tests_in(question)), isinstance(question, Not))
    texts = []
    for part in question.parts:
        text = _join_tests(part, phrase_test)
        texts.append(f"({text})" if isinstance(part, And | Or) else text)
    if isinstance(question, Or):
        return " or ".join(texts)
    is_contrast = [isinstance(part, Not) for part in question.parts] == [False, True]
    return (" but " if is_contrast else " and ").join(texts)


def _negation_normal_form(question: Question, negated: bool = False) -> Question:
    """Rewrite a question by De Morgan's laws, so that `not` stands only before single tests.

    For example, `not (hat or bald)` gives `not hat and not bald`. With `negated`, the result is the
    opposite of the question.
    """
    if isinstance(question, Not):
        return _negation_normal_form(question.part, not negated)
    if isinstance(question, TraitTest):
        return Not(question) if negated else question
    parts = tuple(_negation_normal_form(part, negated) for part in question.parts)
    return And(parts) if isinstance(question, And) != negated else Or(parts)
