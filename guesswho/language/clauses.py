"""Words a single test as an English clause, in parts that can be negated and coordinated.

For example, `hair=red` becomes "Does | your character | have | red hair". The wording comes from
the first source that applies: the sentence that the board's author wrote, a heading that is already
a question, the lexicon, or a guess at the heading's part of speech. Headings written as identifiers
are turned into words first, so `Wear_sth_on_head` is asked as "wear something on their head".
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import TraitTest, quoted, trait_tested
from guesswho.language.lexicon import (
    LexiconAttribute,
    attributes,
    attributes_named,
    meanings_of,
    quantities,
    word_class,
)
from guesswho.language.meanings import label_meanings
from guesswho.language.spelling import split_identifier, stem, stems
from guesswho.tables.table import Kind
from guesswho.text import fold

SUBJECT = "your character"
ALPHABET_RELATIONS = {">": "after", "<": "before", ">=": "at or after", "<=": "at or before"}
_NUMBER_RELATIONS = {
    "=": "exactly", ">": "more than", "<": "less than", ">=": "at least", "<=": "at most",
}  # fmt: skip
_DATE_RELATIONS = {
    "=": "on", ">": "after", "<": "before", ">=": "on or after", "<=": "on or before",
}  # fmt: skip
_IS, _HAS, _IS_WEARING = f"Is {SUBJECT}", f"Does {SUBJECT} have", f"Is {SUBJECT} wearing"
_OPENING_BY_VERB = {"be": _IS, "have": _HAS, "wear": _IS_WEARING}  # The lexicon gives the verb.
_OPENING_BY_FIRST_WORD = {
    "is": _IS, "was": f"Was {SUBJECT}", "has": _HAS, "have": _HAS,
    "wear": f"Does {SUBJECT} wear", "wears": f"Does {SUBJECT} wear", "wearing": _IS_WEARING,
}  # fmt: skip
_HUMAN_WORDS = {
    "gender", "man", "woman", "boy", "girl", "glasses", "hat", "beard", "bald", "hair", "job",
    "born", "birthday", "wears", "wearing",
}  # fmt: skip
_PLURAL_AUXILIARY = {"Is": "are", "Does": "do", "Has": "have", "Was": "were"}
_PREPOSITIONS = ("in", "on", "at", "from", "of", "to", "with", "by", "for", "under", "over")

_CLAUSE = re.compile(
    r"(Is|Does|Can|Has|Was|Did|Could|Would|Will) (it|your \w+) ((?:wearing|wear|have) )?(.+)\?",
    re.DOTALL,
)
# The other patterns are compiled only when they are first used, which saves start-up time.
_QUESTION_OPENING = r"""(?ix) ¿ | (what|which|who|where|when|why|how)\s
    | (is|are|was|were|do|does|did|has|have|can|could|will|would)
      \s(it|he|she|they|you|your|his|her|their|its|this|there)\s"""
_ADJECTIVE = r"\w{3,}(ous|ful|less|ish|[ai]ble|[^s]ic|ive|ary|size)"
_PLAIN_WORDS = r"[^\W_]+(?:(?:[-'’.]|\.? )[^\W_]+)*"
_FUNCTION_WORD = (
    r"(?i:\b(no|not|and|or|nor|but|with|without|n?either|both)\b|^(an?|i|it|is|in|on|he|she|the)$)"
)
_HEADING_WITH_UNIT = r"(.+) \((.+)\)"


class Clause(NamedTuple):
    """A yes/no question in English, split into its grammatical parts.

    "Is your character wearing a hat?" has the auxiliary `Is`, the subject `your character`, the
    verb `wearing ` (with its space, or else empty) and the complement `a hat`.
    """

    auxiliary: str
    subject: str
    verb: str
    complement: str
    possessed: str = ""  # This is the noun `age` in "Is your character's age exactly 7?".
    opposite: str = ""  # This replaces the complement where `not` would make a double negative.

    def interrogative(self, negated: bool = False, use_pronoun: bool = False) -> str:
        """Return the clause as a question, without its mark: `Is your character bald`.

        With `use_pronoun`, it is worded to follow an earlier clause: `are they bald`.
        """
        auxiliary, subject = self.auxiliary, self.subject
        if self.possessed:
            owner = "their" if use_pronoun else f"{subject}'s"
            subject = f"{owner} {self.possessed}"
        elif use_pronoun and subject == SUBJECT:
            auxiliary, subject = _PLURAL_AUXILIARY.get(auxiliary, auxiliary), "they"
        elif use_pronoun:
            subject = "it"
        if use_pronoun:
            auxiliary = auxiliary.lower()
        return f"{auxiliary} {subject} {self._predicate(negated)}"

    def relative(self, negated: bool) -> str:
        """Return this as a relative clause, such as `who has a beard` or `who is not bald`."""
        text = f"{self.auxiliary.lower()} {self._predicate(negated)}"
        text = re.sub(r"^does (\w+)", lambda match: _third_person(match[1]) or match[0], text)
        text = re.sub("^can not ", "cannot ", text)
        pronoun = "who" if self.subject == SUBJECT else "that"
        return f"whose {self.possessed} {text}" if self.possessed else f"{pronoun} {text}"

    def _predicate(self, negated: bool) -> str:
        """Return the words that follow the subject, such as `not wearing a hat`."""
        if negated and self.opposite:
            return f"{self.verb}{self.opposite}"
        return f"{'not ' * negated}{self.verb}{self.complement}"


def clause_for(board: Board, test: TraitTest) -> Clause | str:
    """Return the English wording of a one-trait test, such as `hair=red`, in grammatical parts.

    A sentence that cannot be split, such as one in another language, is returned as a string.
    """
    if test.trait == NAME:
        name = _quote_if_needed(str(test.value))
        if test.relation == "=":
            return Clause("Is", "it" if _author_says_it(board) else SUBJECT, "", name)
        position = f"{ALPHABET_RELATIONS[test.relation]} {name} in the alphabet"
        return Clause("Is", SUBJECT, "", position, possessed=NAME)
    trait = trait_tested(board, test)
    if text := _authors_sentence(trait, test):
        return _split_sentence(text)
    if trait.kind is Kind.FLAG:
        return _split_sentence(_flag_sentence(trait.name))
    if trait.kind is Kind.NUMBER:
        return _number_clause(trait, test)
    return _label_clause(board, trait, str(test.value))


@per_board
def _author_says_it(board: Board) -> bool:
    """Return whether most of the board's traits have a written question whose subject is "it"."""
    asks = (trait.ask for trait in board.traits if isinstance(trait.ask, str))
    return 2 * sum(ask.split()[1:2] == ["it"] for ask in asks) > len(board.traits)


def is_about_people(board: Board) -> bool:
    """Guess whether a board's characters are people, from a trait such as gender or glasses."""
    return not _author_says_it(board) and any(
        _HUMAN_WORDS.intersection(plain_heading(trait.name).lower().split())
        for trait in board.traits
    )


def _authors_sentence(trait: Trait, test: TraitTest) -> str | None:
    """Return the board author's own wording (`trait.ask`) of a test such as `hair=red`, if any.

    In a template, `{}` stands for the value. A numeric trait's template covers only `>`.
    """
    if isinstance(trait.ask, Mapping):
        return trait.ask.get(str(test.value))
    if trait.kind is Kind.FLAG:
        return trait.ask
    fits = test.relation == (">" if trait.kind is Kind.NUMBER else "=")
    if trait.ask and "{}" in trait.ask and fits:
        return trait.ask.replace("{}", str(test.value))
    return None


def _split_sentence(text: str) -> Clause | str:
    """Split a question such as `Does it have wings?` into a `Clause`, or else return it whole."""
    match = _CLAUSE.fullmatch(text)
    return Clause(match[1], match[2], match[3] or "", match[4]) if match else text


# Yes/no traits


@lru_cache(maxsize=4096)
def _flag_sentence(heading: str) -> str:
    """Return the question for a yes/no trait: `tall` gives `Is your character tall?`."""
    return (
        _heading_as_question(heading)
        or _english_flag_sentence(plain_heading(heading))
        or f"Does {SUBJECT} match “{split_identifier(heading)}”?"
    )


def _english_flag_sentence(name: str) -> str | None:
    """Build a question from a yes/no trait's name, or return None if its words are unfamiliar."""
    name = re.sub(r"\bon head$", "on their head", name)
    if name in _OPENING_BY_FIRST_WORD:
        return None
    text = _verb_opening(name) or _flag_from_lexicon(name) or _flag_from_word_class(name)
    return text and f"{text}?"


def _flag_from_lexicon(name: str) -> str | None:
    """Word a yes/no trait with the verb that the lexicon gives it, or return None if it has none.

    For example, `hat` gives `Is your character wearing a hat`.
    """
    if not (meanings := meanings_of(name)):
        return None
    attribute, value = attributes()[meanings[0].attribute], meanings[0].value
    opening, words = _OPENING_BY_VERB[attribute.verb], name.split()
    if value and len(words) > 1 and attribute in attributes_named(words[0]):
        return f"{opening} {with_value(attribute, value)}"  # `hair colour red` becomes `red hair`.
    if _is_adjective(words[-1]) or words[-1] in word_class("category_nouns"):
        return f"{_IS} {_with_article(name)}"
    if attribute.verb == "be":  # Someone is `bald`, but has `a bald head`.
        return f"{_HAS if words[1:] else _IS} {_with_article(name)}"
    wording = attribute.template if value else attribute.bare_phrase
    is_singular_of_plural = _is_plural(wording) and not _is_plural(name)  # As in `an earring`.
    is_countable = wording.startswith(("a ", "an ")) or is_singular_of_plural
    return f"{opening} {_with_article(name, is_countable)}"


def _flag_from_word_class(name: str) -> str | None:
    """Word a yes/no trait by guessing its part of speech, or return None if there is no clue.

    An adjective gives `Is your character furry`. A noun gives `Does your character have a tail`.
    """
    first, last = name.partition(" ")[0], name.rpartition(" ")[2]
    if any(letter.isdigit() for letter in last):
        return None
    if _is_adjective(last) or last in word_class("category_nouns") or first in _PREPOSITIONS:
        return f"{_IS} {_with_article(name)}"
    is_noun = last in word_class("countable") | word_class("uncountable")
    if is_noun or _is_plural(last) or attributes_named(last) or attributes_named(first):
        return f"{_HAS} {_with_article(name)}"
    return None


# Numbers and labels


def _number_clause(trait: Trait, test: TraitTest) -> Clause | str:
    """Word a test of a numeric trait: `age>8` gives "Is your character older than 8?"."""
    name, number = _heading_in_sentence(trait), str(test.value)
    relations = _DATE_RELATIONS if trait.is_date else _NUMBER_RELATIONS
    if question := _heading_as_prompt(trait):
        return f"{question}: {relations[test.relation]} {number}?"
    if trait.is_date:
        when = f"{relations[test.relation]} {number}"
        if name.endswith("ed") or name in ("born", "built", "made", "found"):
            return Clause("Was", SUBJECT, "", f"{name} {when}")
        return Clause("Is", SUBJECT, "", when, possessed=name)
    if with_unit := re.fullmatch(_HEADING_WITH_UNIT, name):
        name, number = with_unit[1], f"{number} {with_unit[2]}"
    if name in quantities() and test.relation in "<>" and (with_unit or name == "age"):
        quantity = quantities()[name]
        comparatives = quantity.more if test.relation == ">" else quantity.less
        return Clause("Is", SUBJECT, "", f"{comparatives[0]} than {number}")
    amount = f"{_NUMBER_RELATIONS[test.relation]} {number}"
    noun = name.removeprefix("number of ")
    if _is_plural(noun) and not with_unit:
        noun = re.sub("(?<!e)s$", "", noun) if test.value == 1 else noun
        return Clause("Does", SUBJECT, "have ", f"{amount} {noun}")
    return Clause("Is", SUBJECT, "", amount, possessed=name)


def _label_clause(board: Board, trait: Trait, label: str) -> Clause | str:
    """Word the test that a trait has a label: `hair=red` gives "... have red hair?"."""
    name, value = _heading_in_sentence(trait), _quote_if_needed(plain_label(label))
    if question := _heading_as_prompt(trait):
        return f"{question}: {value}?"
    countable = word_class("countable")
    is_possession = (
        _is_plural(name)
        or name in countable
        or (name in attributes() and attributes()[name].bare_phrase)
    )
    if fold(label) == "none" and is_possession and not _verb_opening(name):
        # "Any pets" is the opposite of "no pets" only if every character has exactly one label.
        is_complete = trait.kind is Kind.CATEGORY and None not in trait.values
        opposite = f"any {name}" if is_complete else ""
        return Clause("Does", SUBJECT, "have ", f"no {name}", opposite=opposite)
    if text := _unambiguous_lexicon_sentence(board, trait, label):
        return _split_sentence(text)
    if (opening := _verb_opening(name)) and _takes_an_object(name):
        return _split_sentence(f"{opening} {value}?")
    if trait.kind is Kind.LIST:
        return Clause("Does", SUBJECT, "have ", f"{value} among their {name}")
    if name in countable and value in countable:
        value = _with_article(value)  # As in "Is your character's pet a dog?".
    return Clause("Are" if _is_plural(name) else "Is", SUBJECT, "", value, possessed=name)


def _unambiguous_lexicon_sentence(board: Board, trait: Trait, label: str) -> str | None:
    """Return the built-in question for a trait's value, unless it would fit another trait too."""
    with_label = [each for each in board.traits if fold(label) in each.label_by_key]
    sentences = {each.name: _lexicon_sentence(each, label) for each in [*with_label, trait]}
    if not (text := sentences[trait.name]):
        return None
    flags = (each for each in board.traits if each.kind is Kind.FLAG and not each.ask)
    in_use = [*sentences.values(), *(_flag_sentence(each.name) for each in flags)]
    return text if in_use.count(text) == 1 else None


def _lexicon_sentence(trait: Trait, label: str) -> str | None:
    """Word the question for a label from the lexicon's templates, or return None if none fits.

    The label `blue` of the trait `eyeColor` gives `Does your character have blue eyes?`.
    """
    value, meanings = plain_label(label).lower(), label_meanings(trait, label)
    if meanings and not meanings[0].value:
        return _flag_sentence(value)  # The label is a thing itself, as in `accessories: hat`.
    named = attributes_named(trait.name)
    attribute = attributes()[meanings[0].attribute] if meanings else next(iter(named), None)
    if attribute and attribute.verb == "be" and meanings:
        word = value if meanings_of(value) else meanings[0].value  # Keep `girl`, but replace `F`.
        return f"{_IS} {with_value(attribute, word)}?"
    if not attribute or attribute.verb == "be" or attribute not in named:
        return None
    # A heading that is only a synonym may mean something else: a mushroom's cap is not a hat.
    is_only_a_synonym = set(stems(trait.name)).isdisjoint(stems(attribute.template))
    is_unsuitable = _quote_if_needed(value) != value or value in ("yes", "none", "other", "unknown")
    if not attribute.template or is_unsuitable or (is_only_a_synonym and attribute.bare_phrase):
        return None
    if set(stems(value)) & set(stems(attribute.template.removeprefix("a "))):
        return _flag_sentence(value)  # The label includes the noun, as in `hair: long hair`.
    return f"{_OPENING_BY_VERB[attribute.verb]} {with_value(attribute, value)}?"


# Headings and labels as words


@lru_cache(maxsize=4096)
def plain_heading(heading: str) -> str:
    """Return a trait's heading as it reads inside a sentence: `Eye_Colour` gives `eye colour`.

    Capitals that carry meaning are kept, as in `HP` and in the last word of `Born in Rome`.
    """
    words = split_identifier(heading).removesuffix("?").split() or [heading]
    is_identifier = len(words) > len(heading.split())
    is_in_lexicon = not heading.islower() and (attributes_named(heading) or meanings_of(heading))
    for index, word in enumerate(words):
        is_shouted = word.isupper() and (len(word) > 4 or (is_identifier and heading.isupper()))
        has_needless_capital = word[1:].islower() and (is_identifier or index == 0)
        if is_in_lexicon or is_shouted or has_needless_capital:
            words[index] = word.lower()
    return re.sub(r"\bsth\b", "something", " ".join(words))


def plain_label(label: str) -> str:
    """Return a label as it reads inside a sentence: `DARK_GREEN` gives `dark green`.

    An adjective such as `BLUE` loses its capitals too, but an abbreviation such as `USA` does not.
    """
    if label.isupper() and ("_" in label or _is_adjective(label.lower())):
        label = label.lower()
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", label)


def with_value(attribute: LexiconAttribute, value: str) -> str:
    """Word an attribute and its value as a noun phrase: `blue eyes`, `an oval nose`, `a girl`."""
    if attribute.verb == "be":
        return _with_article(value)
    return re.sub("^a (?=[aeio])", "an ", attribute.template.format(value))


def _heading_in_sentence(trait: Trait) -> str:
    """Return a trait's heading as plain words, in quotes if it is a symbol or a word like `or`."""
    name = plain_heading(trait.name)
    if " " not in name and re.match(rf"\W|{_FUNCTION_WORD}", name):
        return _quote_if_needed(name)
    return name


def _heading_as_question(heading: str) -> str | None:
    """Return a heading that is already a question, in any language, as a sentence; or else None.

    For example, `tiene ruedas` gives `Tiene ruedas?`. A short heading such as `Hat?` does not
    count, since a better question can be built from it.
    """
    words = heading.replace("_", " ").split()
    text = " ".join(words)
    has_mark = text.endswith(("?", "\N{FULLWIDTH QUESTION MARK}", "؟"))
    is_foreign = len(words) > 1 and words[0].lower() in word_class("foreign_openings")
    is_full = has_mark and (len(words) > 2 or not _english_flag_sentence(plain_heading(heading)))
    if not (is_full or is_foreign or re.match(_QUESTION_OPENING, text)):
        return None
    return text[0].upper() + text[1:] + ("" if has_mark else "?")


def _heading_as_prompt(trait: Trait) -> str | None:
    """Return a heading that is a question, without its mark, so that a value can follow it.

    This gives the start of `Do you own a pet: dog?`. The result is None for any other heading,
    including a single word such as `Colour?`.
    """
    question = _heading_as_question(trait.name)
    return question[:-1] if question and not re.fullmatch(r"[a-zA-Z]+\?", question) else None


def _verb_opening(heading: str) -> str | None:
    """Turn a heading that starts with a verb into the start of a question, or else return None.

    For example, `lives in` gives `Does your character live in`, and `can swim` gives
    `Can your character swim`.
    """
    first, _, rest = heading.partition(" ")
    if first in _OPENING_BY_FIRST_WORD:
        return f"{_OPENING_BY_FIRST_WORD[first]} {_with_article(rest)}".strip()
    if first == "can" and rest:
        return f"Can {SUBJECT} {rest}"
    if verb := _base_verb(first):
        return f"Does {SUBJECT} {verb} {rest}".strip()
    if rest.partition(" ")[0] in _PREPOSITIONS and _is_adjective(first):
        return f"{'Was' if first in ('born', 'built') else 'Is'} {SUBJECT} {heading}"
    return None


def _takes_an_object(heading: str) -> bool:
    """Return whether a heading needs an object: `eats` and `lives in` do; `has pet` does not."""
    words = heading.split()
    ends_in_preposition = words[-1] in ("in", "on", "at", "of", "to", "from", "for")
    return ends_in_preposition or (len(words) == 1 and heading.endswith("s"))


def _quote_if_needed(value: str) -> str:
    """Put a name or label in quotes if it could be mistaken for part of the sentence around it.

    For example, `salt and pepper` is quoted and `dark green` is not.
    """
    if re.fullmatch(_PLAIN_WORDS, value) and not re.search(_FUNCTION_WORD, value):
        return value
    return quoted(value) if re.search('[“”"]', value) else f"“{value}”"


# Articles and inflection


def _with_article(words: str, is_countable: bool = False) -> str:
    """Put `a` or `an` before a noun phrase if it needs one: `big nose` gives `a big nose`.

    `is_countable` says that the noun is countable, even if the lexicon does not list it as such.
    """
    first, last = words.partition(" ")[0], words.rpartition(" ")[2]
    is_countable |= last in word_class("countable") | word_class("category_nouns")
    if not last.endswith("ed"):
        nouns = (each for each in attributes_named(last) if each.verb != "be")
        is_countable |= any(re.match(r"an? ", each.bare_phrase or each.template) for each in nouns)
    has_determiner = re.fullmatch(r"an?|the|no|any\w*|some\w*|one|\d+", first)
    has_preposition = not set(words.split()).isdisjoint(_PREPOSITIONS)
    if not is_countable or has_determiner or _is_plural(last) or has_preposition:
        return words
    return f"{'an' if re.match('[aeio]|u(?!ni|s)', words) else 'a'} {words}"


def _third_person(verb: str) -> str | None:
    """Return a verb's third-person singular (`fly` gives `flies`), or None for an unknown verb."""
    if verb == "have":
        return "has"
    if verb != "wear" and verb not in word_class("verbs"):
        return None
    ending = "es" if verb.endswith(("ch", "sh", "o")) else "s"
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + ending


def _base_verb(word: str) -> str | None:
    """Return a verb's base form (`flies` gives `fly`), or None if the word is not a known verb."""
    forms = (word, word[:-1], word[:-2], f"{word[:-3]}y") if word.endswith("s") else (word,)
    verbs = word_class("verbs")
    return next((form for form in forms if form in verbs and stem(form) == stem(word)), None)


def _is_plural(words: str) -> bool:
    """Guess from its ending whether a noun phrase is plural: `wings` is, and `glass` is not."""
    return bool(re.search(r"[a-z][^\Wsui]s$", words))


def _is_adjective(word: str) -> bool:
    """Guess whether a word is an adjective, from the lexicon or from a suffix such as `-ous`."""
    word = word.rpartition("-")[2]
    if word in word_class("adjectives") | word_class("colours"):
        return True
    is_participle = word.endswith(("ed", "ing")) and stem(word) != word
    return is_participle or bool(re.fullmatch(_ADJECTIVE, word))
