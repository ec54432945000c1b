"""One test as an English clause, in parts that can be negated and joined."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.questions.lexicon import (
    amounts,
    features,
    features_called,
    meanings_of,
    words_of_kind,
)
from guesswho.board.questions.meanings import label_meanings
from guesswho.board.questions.predicates import (
    HOW,
    YOURS,
    as_question,
    flag_sentence,
    is_plural,
    plain_heading,
    plain_label,
    predicate,
    third_person,
    with_article,
    with_value,
)
from guesswho.board.questions.question import TraitTest, quoted
from guesswho.board.questions.spelling import stems
from guesswho.tables.table import Kind
from guesswho.text import fold

PLACE = {">": "after", "<": "before", ">=": "at or after", "<=": "at or before"}
_AMOUNT = {"=": "exactly", ">": "more than", "<": "less than", ">=": "at least", "<=": "at most"}
_WITH_THEY = {"Is": "are", "Does": "do", "Has": "have", "Was": "were"}
_CLAUSE = re.compile(
    r"(Is|Does|Can|Has|Was|Did|Could|Would|Will) (it|your \w+) ((?:wearing|wear|have) )?(.+)\?",
    re.DOTALL,
)
# Compiled only if they are used, which spares most commands the time.
_PLAIN_WORDS = r"[^\W_]+(?:(?:[-'’.]|\.? )[^\W_]+)*"
_GRAMMAR_WORD = (
    r"(?i:\b(no|not|and|or|nor|but|with|without|n?either|both)\b|^(an?|i|it|is|in|on|he|she|the)$)"
)
_UNIT = r"(.+) \((.+)\)"


class Clause(NamedTuple):
    """Is | your character | wearing | a hat. With `feature`: Is your character's | age | 7."""

    auxiliary: str
    subject: str
    verb: str
    rest: str
    feature: str = ""
    opposite: str = ""  # takes the place of `rest`, where `not` would be a double negative

    def asked(self, negated: bool = False, again: bool = False) -> str:
        auxiliary, subject = self.auxiliary, self.subject
        if self.feature:
            subject = f"their {self.feature}" if again else f"{subject}'s {self.feature}"
        elif again and subject == YOURS:
            auxiliary, subject = _WITH_THEY.get(auxiliary, auxiliary), "they"
        elif again:
            subject = "it"
        return f"{auxiliary.lower() if again else auxiliary} {subject} {self._said(negated)}"

    def stated(self, negated: bool) -> str:
        said = f"{self.auxiliary.lower()} {self._said(negated)}"
        said = re.sub(r"^does (\w+)", lambda found: third_person(found[1]) or found[0], said)
        said = re.sub("^can not ", "cannot ", said)
        pronoun = "who" if self.subject == YOURS else "that"
        return f"whose {self.feature} {said}" if self.feature else f"{pronoun} {said}"

    def _said(self, negated: bool) -> str:
        if negated and self.opposite:
            return f"{self.verb}{self.opposite}"
        return f"{'not ' * negated}{self.verb}{self.rest}"


def clause(board: Board, test: TraitTest) -> Clause | str:
    """A sentence that we cannot take apart is returned whole."""
    if test.trait == NAME:
        name = _set_off(str(test.value))
        if test.relation == "=":
            return Clause("Is", YOURS, "", name)
        return Clause("Is", YOURS, "", f"{PLACE[test.relation]} {name} in the alphabet", NAME)
    trait = board.trait_named[test.trait]
    if text := own_sentence(trait, test):
        return _taken_apart(text)
    if trait.kind is Kind.FLAG:
        return _taken_apart(flag_sentence(trait.name))
    if trait.kind is Kind.NUMBER:
        return _number_clause(trait, test)
    return _label_clause(board, trait, str(test.value))


def own_sentence(trait: Trait, test: TraitTest) -> str | None:
    """What the board's maker wrote for this test."""
    if isinstance(trait.ask, Mapping):
        return trait.ask.get(str(test.value))
    if trait.kind is Kind.FLAG:
        return trait.ask
    fits = test.relation == (">" if trait.kind is Kind.NUMBER else "=")
    if trait.ask and "{}" in trait.ask and fits:
        return trait.ask.replace("{}", str(test.value))
    return None


def _taken_apart(text: str) -> Clause | str:
    found = _CLAUSE.fullmatch(text)
    return Clause(found[1], found[2], found[3] or "", found[4]) if found else text


def _number_clause(trait: Trait, test: TraitTest) -> Clause | str:
    name, number = _heading(trait), str(test.value)
    if question := _asks_for_a_value(trait):
        return f"{question}: {_AMOUNT[test.relation]} {number}?"
    if with_unit := re.fullmatch(_UNIT, name):
        name, number = with_unit[1], f"{number} {with_unit[2]}"
    if name in amounts() and test.relation in "<>" and (with_unit or name == "age"):
        more, less, _ = amounts()[name]
        return Clause(
            "Is", YOURS, "", f"{(more if test.relation == '>' else less)[0]} than {number}"
        )
    amount = f"{_AMOUNT[test.relation]} {number}"
    counted = name.removeprefix("number of ")
    if is_plural(counted) and not with_unit:
        counted = re.sub("(?<!e)s$", "", counted) if test.value == 1 else counted
        return Clause("Does", YOURS, "have ", f"{amount} {counted}")
    return Clause("Is", YOURS, "", amount, name)


def _label_clause(board: Board, trait: Trait, label: str) -> Clause | str:
    name, value = _heading(trait), _set_off(plain_label(label))
    if question := _asks_for_a_value(trait):
        return f"{question}: {value}?"
    countable = words_of_kind("countable")
    is_a_thing = (
        is_plural(name) or name in countable or (name in features() and features()[name].thing)
    )
    if fold(label) == "none" and is_a_thing and not predicate(name):
        has_no_gaps = trait.kind is Kind.CATEGORY and None not in trait.values
        return Clause("Does", YOURS, "have ", f"no {name}", "", f"any {name}" * has_no_gaps)
    if text := _known_label(board, trait, label):
        return _taken_apart(text)
    if (opening := predicate(name)) and _takes_an_object(name):
        return _taken_apart(f"{opening} {value}?")
    if trait.kind is Kind.LIST:
        return Clause("Does", YOURS, "have ", f"{value} among their {name}")
    if name in countable and value in countable:
        value = with_article(value)  # a pet that is a dog
    return Clause("Are" if is_plural(name) else "Is", YOURS, "", value, name)


def _heading(trait: Trait) -> str:
    name = plain_heading(trait.name)
    return _set_off(name) if " " not in name and re.match(rf"\W|{_GRAMMAR_WORD}", name) else name


def _asks_for_a_value(trait: Trait) -> str | None:
    """A heading that is a question, less its mark. `Colour?` is only a heading."""
    question = as_question(trait.name)
    return question[:-1] if question and not re.fullmatch(r"[a-zA-Z]+\?", question) else None


def _takes_an_object(heading: str) -> bool:
    """`eats` and `lives in` do; `has pet` does not."""
    words = heading.split()
    return words[-1] in ("in", "on", "at", "of", "to", "from", "for") or (
        len(words) == 1 and heading.endswith("s")
    )


def _known_label(board: Board, trait: Trait, label: str) -> str | None:
    """The lexicon's way to ask, unless it would fit another trait's label as well."""
    rivals = [each for each in board.traits if fold(label) in each.label_by_key]
    said = {each.name: _lexicon_sentence(each, label) for each in rivals}
    text = said[trait.name]
    flags = (each for each in board.traits if each.kind is Kind.FLAG and not each.ask)
    if text and [*said.values(), *(flag_sentence(each.name) for each in flags)].count(text) == 1:
        return text
    return None


def _lexicon_sentence(trait: Trait, label: str) -> str | None:
    value, meanings = plain_label(label).lower(), label_meanings(trait, label)
    if meanings and not meanings[0].value:
        return flag_sentence(value)  # `accessories: hat`
    named = features_called(trait.name)
    feature = features()[meanings[0].feature] if meanings else next(iter(named), None)
    if feature and feature.how == "been" and meanings:
        word = value if meanings_of(value) else meanings[0].value  # `girl`, but not `F`
        return f"{HOW['been']} {with_value(feature, word)}?"
    if not feature or feature.how == "been" or feature not in named:
        return None
    is_another_word = not set(stems(trait.name)) & set(stems(feature.say))  # a mushroom's cap
    is_odd = _set_off(value) != value or value in ("yes", "none", "other", "unknown")
    if not feature.say or is_odd or (is_another_word and feature.thing):
        return None
    if set(stems(value)) & set(stems(feature.say.removeprefix("a "))):
        return flag_sentence(value)  # `hair: long hair`
    return f"{HOW[feature.how]} {with_value(feature, value)}?"


def _set_off(value: str) -> str:
    """In quotes, if it could be taken for part of the sentence."""
    if re.fullmatch(_PLAIN_WORDS, value) and not re.search(_GRAMMAR_WORD, value):
        return value
    return quoted(value) if re.search('[“”"]', value) else f"“{value}”"
