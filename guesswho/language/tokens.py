"""The English tokeniser, and the sets of function words that the parser uses.

Tokens are in lower case and have their contractions expanded: `Isn't he bald?` gives `is`, `not`,
`he`, `bald` and `?`.
"""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from guesswho.board.question import RELATIONS, unquoted
from guesswho.text import fold

Words = tuple[str, ...]


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _word_set("is are am was were be")
HAVE = _word_set("have got wear wearing")
DO = _word_set("do does did can could would will")
AUXILIARY_VERBS = BE | HAVE | DO
PRONOUNS = _word_set("he she it they you i there his her its their your yours my this")
RELATIVE_PRONOUNS = _word_set("who that which whose")
ARTICLES = _word_set("a an the any some")
# Stop words say nothing about which trait is meant.
STOP_WORDS = (
    AUXILIARY_VERBS | PRONOUNS | RELATIVE_PRONOUNS | ARTICLES
    | _word_set("in on of at 's them him own often usually mostly also really please um so ok well")
    | _word_set("? ! . : ¿ ¡")
)  # fmt: skip
COORDINATORS = _word_set("and or but nor ,")
NEGATIONS = _word_set("not no without neither")
NON = "non"  # Unlike the negations, this applies to one adjective only: `a non-swimming mammal`.
# Operator words shape a question's logic. They are not part of any one test.
OPERATOR_WORDS = COORDINATORS | NEGATIONS | _word_set("with either both ( )")
COMPARISON_SIGNS = frozenset({*RELATIONS, "!=", "=="})

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
DIGITS_BY_WORD = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {
    word: str(10 * tens)
    for tens, word in enumerate(["thirty", "forty", "fifty", "sixty", "seventy", "eighty"], 3)
}
_EXPANSIONS = {
    "has": "have", "having": "have", "wears": "wear", "cannot": "can not", "can't": "can not",
    "cant": "can not", "won't": "will not", "i'm": "i am", "&": "and", "+": "and", ";": ",",
    "/": "or", "and/or": "or", "w/": "with", "w/o": "without", "u": "you", "ur": "your",
}  # fmt: skip
_CONTRACTION = re.compile(
    r"(?P<verb>is|are|was|were|do|does|did|has|have|could|would)n'?t"
    r"|(?P<pronoun>he|she|it|they|you|who|that)'(?P<be>s|re|ve)"
    r"|(?P<owner>.+)'s"
)
_PLAIN_WORDS = re.compile(r"(?:(?:[^\W\d_]+|\d+)(?: |$))+")
_TOKEN_PATTERN = re.compile(
    r"""(?P<quoted> "(?:[^"\\]|\\.)*" | (?<![^\s(=<>])['\u2018][^'’]*['’](?!\w) )
      | (?P<opening> “ )
      | (?:and/or|w/o?)(?!\w)
      | (?<![^\W_])-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?
      | [<>!=]= | [<>=(),;:?!.¿¡&/"”]
      | (?:[^\s<>=(),;:?!.¿¡&/"“”_-] | (?<![^\W_])[-_] | [-_](?![-_]*[^\W_]))+""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """One normalised word or punctuation mark of a typed question, with its position."""

    word: str  # The word is in lower case, with any contraction expanded.
    start: int  # The token comes from `text[start:end]`. Both are 0 for an implied word.
    end: int
    # A protected token is part of a fixed phrase, such as `salt and pepper`, and is not an
    # operator.
    is_protected: bool = False
    is_quoted: bool = False

    def is_one_of(self, words: Container[str]) -> bool:
        """Return whether the token is one of `words`, and is not in quotes or a fixed phrase."""
        return not self.is_protected and self.word in words


def implied_token(word: str) -> Token:
    """Return a token for a word that the sentence implies but does not contain at this point."""
    return Token(word, 0, 0)


def tokenise(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Split `text[start:end]` into lower-case tokens, expanding contractions such as `isn't`.

    Words in quotes are marked as protected, so that an `and` among them is not an operator.
    """
    end = len(text) if end is None else end
    tokens: list[Token] = []
    while match := _TOKEN_PATTERN.search(text, start, end):
        begin, start = match.span()
        if match["opening"] and (closing := _closing_quote(text, begin, end)):
            inside, start = tokenise(text, start, closing), closing + 1
            tokens += [each._replace(is_protected=True, is_quoted=True) for each in inside]
        elif match["quoted"]:
            words = words_of(without_quotes(match[0]))
            tokens += [
                Token(word, begin, start, is_protected=True, is_quoted=True) for word in words
            ]
        else:
            tokens += [Token(word, begin, start) for word in _normalise(match[0])]
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    """Split text into normalised words: `Isn't bald` gives `is`, `not` and `bald`."""
    # This shortcut covers most names and labels, of which there may be thousands.
    if _PLAIN_WORDS.fullmatch(text):
        return tuple(word for each in text.split() for word in _normalise(each))
    return tuple(token.word for token in tokenise(text))


def without_quotes(text: str) -> str:
    """Return text without any surrounding quotes, including the curly ones that phones type."""
    return text[1:-1] if re.fullmatch("['\u2018][^'’]*['’]", text) else unquoted(text)


def content_words(words: Iterable[str]) -> tuple[str, ...]:
    """Return the words without the stop words: `does he have a big nose` leaves `big nose`."""
    return tuple(word for word in words if word not in STOP_WORDS)


def _closing_quote(text: str, start: int, end: int) -> int | None:
    """Return the index of the curly quote that closes the one at `start`, or None.

    Quotes may be nested.
    """
    depth = 0
    for index in range(start, end):
        depth += (text[index] == "“") - (text[index] == "”")
        if not depth:
            return index
    return None


def _normalise(text: str) -> Iterator[str]:
    """Yield the lower-case words that a typed word stands for: `Isn't` gives `is` and `not`."""
    word = fold(text).replace("’", "'").replace(" ", "-")
    if word in _EXPANSIONS:
        yield from _EXPANSIONS[word].split()
    elif not (contraction := _CONTRACTION.fullmatch(word)):
        yield word
    elif contraction["verb"]:
        yield from (*_normalise(contraction["verb"]), "not")
    elif contraction["pronoun"]:
        yield from (contraction["pronoun"], "have" if contraction["be"] == "ve" else "is")
    else:
        yield from (contraction["owner"], "'s")
