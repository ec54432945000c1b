"""Headings and labels as English: `Wear_sth_on_head` is "wear something on their head"."""

import re
from functools import lru_cache

from guesswho.board.questions.lexicon import (
    Feature,
    features,
    features_called,
    meanings_of,
    words_of_kind,
)
from guesswho.board.questions.spelling import spaced, stem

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


def with_value(feature: Feature, value: str) -> str:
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


def _things(word: str) -> list[Feature]:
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
