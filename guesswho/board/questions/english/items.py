"""A question cut into items, at `and`, `or`, `with`, commas and brackets."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from guesswho.board.questions.english.phrases import Found, PhraseReader
from guesswho.board.questions.english.tokens import (
    HAVE,
    JOINTS,
    NEGATIONS,
    PRONOUNS,
    RELATIVES,
    VERBS,
    Token,
)
from guesswho.board.questions.lookup import check_nesting
from guesswho.board.questions.question import Question
from guesswho.errors import QuestionError

_MARKS = NEGATIONS | {"with", "either", "both"}
_OPENERS = _MARKS | VERBS | PRONOUNS | RELATIVES
_BEFORE_A_DESCRIPTION = RELATIVES | HAVE | {"no", "not", "over", "under", "aged"}


@dataclass(eq=False)
class Item:
    joint: str  # what stands before it
    tokens: list[Token] = field(default_factory=list)
    inner: list[Item] | None = None  # what is in its brackets
    found: Found | None = None
    shares: bool = False  # a word, with the item before it

    @property
    def question(self) -> Question:
        assert self.found
        return self.found.question

    @property
    def opening(self) -> list[str]:
        """Its first words, as far as they are grammar: `does he not have`."""
        return [token.word for token in takewhile(lambda t: t.is_one_of(_OPENERS), self.tokens)]

    @property
    def negations(self) -> list[str]:
        return [token.word for token in self.tokens if token.is_one_of(NEGATIONS)]

    @property
    def phrase(self) -> list[Token]:
        return [token for token in self.tokens if not token.is_one_of(_MARKS)]

    @property
    def is_a_clause(self) -> bool:
        """Whether it has a subject of its own, as `does he have a hat` has."""
        words = set(self.opening)
        return bool(words & RELATIVES or (words & PRONOUNS and self.has(VERBS)))

    def has(self, words: Collection[str]) -> bool:
        return any(token.is_one_of(words) for token in self.tokens)

    def meaning(self, question: Question) -> Item:
        return replace(self, found=Found(question))


def items_of(reader: PhraseReader, tokens: Iterator[Token], depth: int = 0) -> list[Item]:
    check_nesting(depth)
    items = [Item("")]
    for token in tokens:
        last = items[-1]
        if token.is_one_of({")"}) and depth:
            break
        is_beside_a_bracket = last.inner is not None or token.is_one_of({"("})
        if token.is_one_of(JOINTS):
            if last.joint == "," and not last.tokens and last.inner is None:
                items.pop()  # `, or`
            items.append(Item(token.word))
        elif token.is_one_of({"("}) and last.inner is None and not reader.gist(last.phrase):
            last.inner = items_of(reader, tokens, depth + 1)
        elif token.is_one_of({"(", ")", '"'}) or (is_beside_a_bracket and reader.gist([token])):
            raise QuestionError(
                f"Expected 'and' or 'or' at column {token.start + 1} of {reader.text!r}."
            )
        else:
            last.tokens.append(token)
    else:
        if depth:
            raise QuestionError(f"Expected ')' at the end of {reader.text!r}.")
    return [part for item in _without_asides(reader, items) for part in _cut_at_with(reader, item)]


def _without_asides(reader: PhraseReader, items: list[Item]) -> list[Item]:
    """`Um, does he have a hat, please?` is one item."""

    def is_empty(item: Item) -> bool:
        return item.inner is None and not reader.gist(item.tokens)

    while len(items) > 1 and items[1].joint == "," and is_empty(items[0]):
        items = [replace(items[1], joint=""), *items[2:]]
    while items[-1].joint == "," and is_empty(items[-1]):
        items = items[:-1]
    return items


def _cut_at_with(reader: PhraseReader, item: Item) -> Iterator[Item]:
    """`a man with a hat`, `a man who has a hat` and `a man wearing a hat` are each two items."""
    place = 0
    while (place := place + 1) < len(item.tokens):
        token, is_a_with = item.tokens[place], item.tokens[place].is_one_of({"with", "without"})
        compares = any(later.word == "than" for later in item.tokens[place + 1 : place + 2])
        if not (is_a_with or compares or token.is_one_of(_BEFORE_A_DESCRIPTION)):
            continue
        before, after = Item(item.joint, item.tokens[:place]), Item("with", item.tokens[place:])
        if not (reader.gist(before.phrase) and reader.gist(after.phrase)):
            continue
        if is_a_with or (_is_someone(reader, before) and not reader.attempt(item.phrase)):
            yield before
            item, place = after, 0
        elif (
            token.is_one_of({"no"})
            and reader.attempt(before.phrase)
            and not reader.attempt(item.phrase)
        ):
            yield before  # `no beard no hat`
            item, place = replace(after, joint=","), 0
    yield item


def _is_someone(reader: PhraseReader, item: Item) -> bool:
    found = reader.attempt(item.phrase)
    return bool(
        found and (reader.ends_in_a_kind(found.question) or reader.is_a_state(found.question))
    )
