"""MERGED: rewrite as one docstring.

Headings and labels as English: `Wear_sth_on_head` is "wear something on their head".

One test as an English clause, in parts that can be negated and joined.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.question import TraitTest, quoted
from guesswho.language.lexicon import (
    Attribute,
    amounts,
    features,
    features_called,
    meanings_of,
    words_of_kind,
)
from guesswho.language.meanings import label_meanings
from guesswho.language.spelling import spaced, stem, stems
from guesswho.tables.table import Kind
from guesswho.text import fold

YOURS = "your character"
HOW = {"had": f"Does {YOURS} have", "worn": f"Is {YOURS} wearing", "been": f"Is {YOURS}"}
_BEFORE_A_NOUN = {
    "is": HOW["been"], "was": f"Was {YOURS}", "has": HOW["had"], "have": HOW["had"],
    "wear": f"Does {YOURS} wear", "wears": f"Does {YOURS} wear", "wearing": HOW["worn"],
}  # fmt: skip
_QUESTION = r"""(?ix) ¿ | (what|which|who|where|when|why|how)\s
    | (is|are|was|were|do|does|did|has|have|can|could|will|would)
      \s(it|he|she|they|you|your|his|her|their|its|this|there)\s"""
_ADJECTIVE = r"\w{3,}(ous|ful|less|ish|[ai]ble|[^s]ic|ive|ary|size)"
_PREPOSITIONS = ("in", "on", "at", "from", "of", "to", "with", "by", "for", "under", "over")


@lru_cache(maxsize=4096)
def plain_heading(heading: str) -> str:
    """As it is said inside a sentence. `HP`, and the capital in `Born in Rome`, are kept."""
    words = spaced(heading).removesuffix("?").split() or [heading]
    is_code = len(words) > len(heading.split())
    is_known = not heading.islower() and (features_called(heading) or meanings_of(heading))
    for place, word in enumerate(words):
        is_shouted = word.isupper() and (len(word) > 4 or (is_code and heading.isupper()))
        if is_known or is_shouted or (word[1:].islower() and (is_code or place == 0)):
            words[place] = word.lower()
    return re.sub(r"\bsth\b", "something", " ".join(words))


def plain_label(label: str) -> str:
    """`DARK_GREEN` and `BLUE` lose their capitals, and `USA` does not."""
    if label.isupper() and ("_" in label or _is_adjective(label.lower())):
        label = label.lower()
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", label)


def as_question(heading: str) -> str | None:
    """The heading as it stands, if it is a question already, in any language."""
    words = heading.replace("_", " ").split()
    text = " ".join(words)
    is_marked = text.endswith(("?", "\N{FULLWIDTH QUESTION MARK}", "؟"))
    is_foreign = len(words) > 1 and words[0].lower() in words_of_kind("foreign_openings")
    is_asked = is_marked and (len(words) > 2 or not _english_flag_sentence(plain_heading(heading)))
    if not (is_asked or is_foreign or re.match(_QUESTION, text)):
        return None
    return text[0].upper() + text[1:] + "?" * (not is_marked)


@lru_cache(maxsize=4096)
def flag_sentence(heading: str) -> str:
    return (
        as_question(heading)
        or _english_flag_sentence(plain_heading(heading))
        or f"Does {YOURS} match “{spaced(heading)}”?"
    )


def predicate(heading: str) -> str | None:
    """The opening of a question, if the heading is a verb: `lives in`, `can swim`, `born in`."""
    first, _, rest = heading.partition(" ")
    if first in _BEFORE_A_NOUN:
        return f"{_BEFORE_A_NOUN[first]} {with_article(rest)}".strip()
    if first == "can" and rest:
        return f"Can {YOURS} {rest}"
    if verb := _base_verb(first):
        return f"Does {YOURS} {verb} {rest}".strip()
    if rest.partition(" ")[0] in _PREPOSITIONS and _is_adjective(first):
        return f"{'Was' if first in ('born', 'built') else 'Is'} {YOURS} {heading}"
    return None


def with_value(feature: Attribute, value: str) -> str:
    """`blue eyes`, `an oval nose`, `a girl`."""
    if feature.how == "been":
        return with_article(value)
    return re.sub("^a (?=[aeio])", "an ", feature.say.format(value))


def third_person(verb: str) -> str | None:
    if verb == "have":
        return "has"
    if verb != "wear" and verb not in words_of_kind("verbs"):
        return None
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + (
        "es" if verb.endswith(("ch", "sh", "o")) else "s"
    )


def is_plural(words: str) -> bool:
    return bool(re.search(r"[a-z][^\Wsui]s$", words))


def _english_flag_sentence(name: str) -> str | None:
    name = re.sub(r"\bon head$", "on their head", name)
    if name in _BEFORE_A_NOUN:
        return None
    opening = predicate(name) or _known_flag(name) or _guessed_flag(name)
    return opening and f"{opening}?"


def _known_flag(name: str) -> str | None:
    if not (meanings := meanings_of(name)):
        return None
    feature, words = features()[meanings[0].feature], name.split()
    if meanings[0].value and len(words) > 1 and feature in features_called(words[0]):
        return f"{HOW[feature.how]} {with_value(feature, meanings[0].value)}"  # hair_colour_red
    if _is_adjective(words[-1]) or words[-1] in words_of_kind("kinds"):
        return f"{HOW['been']} {with_article(name)}"
    said = feature.say if meanings[0].value else feature.thing
    is_one_of_many = is_plural(said) and not is_plural(name)  # an earring
    if feature.how == "been":  # a bald head
        return f"{HOW['had' if words[1:] else 'been']} {with_article(name)}"
    is_counted = said.startswith(("a ", "an ")) or is_one_of_many
    return f"{HOW[feature.how]} {with_article(name, is_counted)}"


def _guessed_flag(name: str) -> str | None:
    first, last = name.partition(" ")[0], name.rpartition(" ")[2]
    if any(letter.isdigit() for letter in last):
        return None
    if _is_adjective(last) or last in words_of_kind("kinds") or first in _PREPOSITIONS:
        return f"{HOW['been']} {with_article(name)}"
    is_noun = last in words_of_kind("countable") | words_of_kind("uncountable")
    if is_noun or is_plural(last) or features_called(last) or features_called(first):
        return f"{HOW['had']} {with_article(name)}"
    return None


def with_article(words: str, is_counted: bool = False) -> str:
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    is_counted |= last in words_of_kind("countable") | words_of_kind("kinds")
    if not last.endswith("ed"):
        is_counted |= any(re.match(r"an? ", each.thing or each.say) for each in _things(last))
    has_one = re.fullmatch(r"an?|the|no|any\w*|some\w*|one|\d+", first)
    if not is_counted or has_one or is_plural(last) or set(words.split()) & set(_PREPOSITIONS):
        return words
    return f"{'an' if re.match('[aeio]|u(?!ni|s)', words) else 'a'} {words}"


def _things(word: str) -> list[Attribute]:
    return [each for each in features_called(word) if each.how != "been"]


def _base_verb(word: str) -> str | None:
    forms = (word, word[:-1], word[:-2], f"{word[:-3]}y") if word.endswith("s") else (word,)
    verbs = words_of_kind("verbs")
    return next((form for form in forms if form in verbs and stem(form) == stem(word)), None)


def _is_adjective(word: str) -> bool:
    word = word.rpartition("-")[2]
    if word in words_of_kind("adjectives") | words_of_kind("colours"):
        return True
    is_participle = word.endswith(("ed", "ing")) and stem(word) != word
    return is_participle or bool(re.fullmatch(_ADJECTIVE, word))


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
