"""A typed text as words, with contractions spelt out."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from guesswho.board.question import RELATIONS, unquoted
from guesswho.text import fold


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _set("is are am was were be")
HAVE = _set("have got wear wearing")
DO = _set("do does did can could would will")
VERBS = BE | HAVE | DO
PRONOUNS = _set("he she it they you i there his her its their your yours my this")
RELATIVES = _set("who that which whose")
ARTICLES = _set("a an the any some")
# Words that say nothing about which trait is meant.
FILLER = (
    VERBS | PRONOUNS | RELATIVES | ARTICLES
    | _set("in on of at 's them him own often usually mostly also really please um so ok well")
    | _set("? ! . : ¿ ¡")
)  # fmt: skip
JOINTS = _set("and or but nor ,")
NEGATIONS = _set("not no without neither")
GRAMMAR = JOINTS | NEGATIONS | _set("with either both ( )")
SIGNS = frozenset({*RELATIONS, "!=", "=="})

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {
    word: str(10 * tens)
    for tens, word in enumerate(["thirty", "forty", "fifty", "sixty", "seventy", "eighty"], 3)
}
_SPELT_OUT = {
    "has": "have", "having": "have", "wears": "wear", "cannot": "can not", "can't": "can not",
    "cant": "can not", "won't": "will not", "i'm": "i am", "&": "and", "+": "and", ";": ",",
    "/": "or", "and/or": "or", "w/": "with", "w/o": "without", "u": "you", "ur": "your",
}  # fmt: skip
_CONTRACTION = re.compile(
    r"(?P<verb>is|are|was|were|do|does|did|has|have|could|would)n'?t"
    r"|(?P<pronoun>he|she|it|they|you|who|that)'(?P<be>s|re|ve)"
    r"|(?P<owner>.+)'s"
)
_PLAIN = re.compile(r"(?:(?:[^\W\d_]+|\d+)(?: |$))+")
_TOKEN = re.compile(
    r"""(?P<quoted> "(?:[^"\\]|\\.)*" | (?<![^\s(=<>])'[^']*'(?!\w) )
      | (?P<opening> “ )
      | (?:and/or|w/o?)(?!\w)
      | (?<![^\W_])-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?
      | [<>!=]= | [<>=(),;:?!.¿¡&/"”]
      | (?:[^\s<>=(),;:?!.¿¡&/"“”_-] | (?<![^\W_])[-_] | [-_](?![-_]*[^\W_]))+""",
    re.VERBOSE,
)


class Token(NamedTuple):
    word: str  # folded
    start: int
    end: int
    is_bound: bool = False  # part of a phrase, such as `salt and pepper`, so it is not grammar
    is_quoted: bool = False

    def is_one_of(self, words: Container[str]) -> bool:
        return not self.is_bound and self.word in words


def implied(word: str) -> Token:
    """A word that is meant, but not typed here."""
    return Token(word, 0, 0)


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    end = len(text) if end is None else end
    tokens: list[Token] = []
    while found := _TOKEN.search(text, start, end):
        begin, start = found.span()
        if found["opening"] and (closing := _closing_quote(text, begin, end)):
            inside, start = tokens_of(text, start, closing), closing + 1
            tokens += [each._replace(is_bound=True, is_quoted=True) for each in inside]
        elif found["quoted"]:
            words = words_of(unquoted(found[0]))
            tokens += [Token(word, begin, start, is_bound=True, is_quoted=True) for word in words]
        else:
            tokens += [Token(word, begin, start) for word in _spelt_out(found[0])]
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    if _PLAIN.fullmatch(text):  # most names and labels, of which there may be thousands
        return tuple(word for each in text.split() for word in _spelt_out(each))
    return tuple(token.word for token in tokens_of(text))


def content(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in FILLER)


def _closing_quote(text: str, start: int, end: int) -> int | None:
    depth = 0
    for place in range(start, end):
        depth += (text[place] == "“") - (text[place] == "”")
        if not depth:
            return place
    return None


def _spelt_out(text: str) -> Iterator[str]:
    word = fold(text).replace("’", "'").replace(" ", "-")
    if word in _SPELT_OUT:
        yield from _SPELT_OUT[word].split()
    elif not (short := _CONTRACTION.fullmatch(word)):
        yield word
    elif short["verb"]:
        yield from (*_spelt_out(short["verb"]), "not")
    elif short["pronoun"]:
        yield from (short["pronoun"], "have" if short["be"] == "ve" else "is")
    else:
        yield from (short["owner"], "'s")
