"""A board's own words, and which test a phrase of them means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import TraitTest
from guesswho.language.clauses import Clause, clause, plain_heading
from guesswho.language.lexicon import every_word, sense, words_of_kind
from guesswho.language.spelling import mended, stem
from guesswho.language.tokens import (
    FILLER,
    GRAMMAR,
    NUMBERS,
    SIGNS,
    Token,
    content,
    words_of,
)
from guesswho.tables.table import Kind

Words = tuple[str, ...]
_CALLED = frozenset(map(stem, ("name", "called")))
_OTHER_WORDS = (
    "than more less fewer least most over under above below between exactly before after among "
    "answer alphabet doesnt wears never lacks other think tell chance guess about"
)


class PhraseMatch(NamedTuple):
    test: TraitTest
    distance: int  # 0 for the same words, 1 for other forms or another order, 2 for synonyms
    size: int  # of the board's phrase, in words
    is_bare: bool  # a label with no word of its trait


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    return sense(NUMBERS.get(word, word))


def keys_of(words: Sequence[str]) -> Words:
    return tuple(map(key_of, words))


def holds(words: Sequence[str], part: Sequence[str]) -> bool:
    """Whether `part` stands in `words`, unbroken."""
    size = len(part)
    return any(tuple(words[n : n + size]) == tuple(part) for n in range(len(words) - size + 1))


class Phrasebook:
    def __init__(self, board: Board) -> None:
        self.board = board
        subjects = (*words_of_kind("subjects"), *content(words_of(board.name))[:1], "colour")
        self._subjects = frozenset(keys_of(subjects))
        self._phrases: dict[str, list[tuple[Words, TraitTest]]] = defaultdict(list)
        self._joined: dict[str, set[Words]] = defaultdict(set)  # those that hold `and` and the like
        self._spellings: set[str] = set()
        self._keys: set[str] = set()
        self._clauses: dict[TraitTest, Clause] = {}
        self.trait_keys: dict[str, frozenset[str]] = {}
        for trait in board.traits:
            headings = [words_of(text) for text in headings_of(trait)]
            self.trait_keys[trait.name] = frozenset(keys_of(sum(headings, ())))
            template = trait.ask.split("{}") if isinstance(trait.ask, str) else []
            for words in (*headings, *map(words_of, template)):
                self._note(words)
            for text, test in self._own_phrases(trait):
                self._note(words := words_of(text))
                self._add(words, test)
                if not test.relation or text != test.value:
                    self._add(content(words), test)
        self._padding = self._subjects.difference(*self.trait_keys.values(), self._keys)
        for name in board.names:
            self._add(words_of(name), TraitTest(NAME, "=", name))

    def clause(self, test: TraitTest) -> Clause:
        """How the test is asked. A sentence that cannot be taken apart is all `rest`."""
        if test not in self._clauses:
            said = clause(self.board, test)
            self._clauses[test] = Clause("", "", "", said) if isinstance(said, str) else said
        return self._clauses[test]

    def said(self, test: TraitTest) -> Words:
        said = self.clause(test)
        return words_of(f"{said.feature} {said.rest}")

    def is_padding(self, word: str) -> bool:
        return word in FILLER or key_of(word) in self._padding

    def is_a_subject(self, word: str) -> bool:
        """`Animal` is, even where it is also a word of some trait."""
        return key_of(word) in self._subjects

    def is_own(self, words: Sequence[str]) -> bool:
        """Whether the board uses these words itself, as it may use `never` or `non`."""
        return bool(said := content(words)) and self._keys.issuperset(keys_of(said))

    def trait_called(self, words: Words) -> Trait | None:
        """The trait with values that these words name."""
        return self._trait_by_keys.get(frozenset(keys_of(words))) if words else None

    def matches(self, tokens: Sequence[Token]) -> Iterator[PhraseMatch]:
        """The tests whose words are all in the phrase, with nothing left over."""
        words = tuple(token.word for token in tokens)
        gist = tuple(word for word in words if not self.is_padding(word))
        orders = [words, content(words), gist, gist[-1:] + gist[:-1], gist[1:] + gist[:1]]
        keyed = [keys_of(order) for order in orders]
        for key in dict.fromkeys(keyed[0]):
            for phrase, test in self._phrases.get(key, ()):
                keys = keys_of(phrase)
                is_said = any(holds(order, keys) for order in keyed[: 2 if test.relation else 5])
                if not (is_said or (not test.relation and _is_spread(keys, keyed[0]))):
                    continue
                left = list(keys_of(gist))
                for each in keys:
                    if each in left:
                        left.remove(each)
                if set(left) - self._subjects and not self._may_come_with(test, phrase).issuperset(
                    set(left) - self._subjects
                ):
                    continue
                if not content(phrase) and not _is_meant_as_a_label(tokens, phrase, bool(left)):
                    continue
                is_bare = bool(test.relation) and phrase == words_of(str(test.value)) and not left
                yield PhraseMatch(test, _distance(words, phrase), len(content(phrase)), is_bare)

    def bound(self, tokens: list[Token]) -> list[Token]:
        """With the board's own phrases, such as `salt and pepper`, kept in one piece."""
        stems = [stem(token.word) for token in tokens]
        for start, first in enumerate(stems):
            for phrase in self._joined.get(first, ()):
                if tuple(stems[start : start + len(phrase)]) == phrase:
                    for place in range(start, start + len(phrase)):
                        tokens[place] = tokens[place]._replace(is_bound=True)
        return tokens

    def respelt(self, word: str) -> list[str]:
        """What an unknown word stands for. Names are not mended: a wrong guess loses the game."""
        if key_of(word) in self._keys or stem(word) in self._known_stems:
            return [word]
        if (lacked := re.fullmatch("(...+)less", word)) and stem(lacked[1]) in self._known_stems:
            return ["without", lacked[1]]
        found = sorted(mended(word, self._known))
        return list(words_of(found[0])) if len(set(keys_of(found))) == 1 else [word]

    @cached_property
    def _trait_by_keys(self) -> dict[frozenset[str], Trait]:
        return {
            frozenset(key_of(word) for word in words_of(text) if not self.is_padding(word)): trait
            for trait in reversed(self.board.traits)
            if trait.kind is not Kind.FLAG
            for text in headings_of(trait)
        }

    @cached_property
    def _known(self) -> frozenset[str]:
        ours = FILLER | GRAMMAR | {*NUMBERS, *_OTHER_WORDS.split()}
        return ours | self._spellings | every_word() - words_of_kind("not_slips")

    @cached_property
    def _known_stems(self) -> frozenset[str]:
        return frozenset(map(stem, self._known | words_of_kind("not_slips")))

    def _own_phrases(self, trait: Trait) -> Iterator[tuple[str, TraitTest]]:
        if trait.kind is Kind.FLAG:
            test = TraitTest(trait.name)
            said = self.clause(test)
            yield from ((text, test) for text in (*headings_of(trait), said.rest))
        for label in trait.holders:
            yield label, (test := TraitTest(trait.name, "=", label))
            if isinstance(trait.ask, Mapping) and label in trait.ask:
                yield self.clause(test).rest, test
        for synonym in trait.also:
            if synonym.label is not None and synonym.label in trait.holders:
                yield synonym.word, TraitTest(trait.name, "=", synonym.label)

    def _may_come_with(self, test: TraitTest, phrase: Words) -> frozenset[str]:
        """The words of its trait, and those of its sentence if the phrase is in that sentence."""
        if test.trait == NAME:
            return _CALLED
        said = frozenset(keys_of(self.said(test)))
        if test.relation:
            return said | self.trait_keys[test.trait]
        return said if said.issuperset(keys_of(content(phrase))) else frozenset()

    def _add(self, words: Words, test: TraitTest) -> None:
        if words:
            # Filed under its rarest word so far, so that `town 1` to `town 3000` are not one heap.
            keys = keys_of(content(words) or words)
            rarest = min(keys, key=lambda key: len(self._phrases.get(key, ())))
            self._phrases[rarest].append((words, test))
            self._keys.update(keys)
            self._note_joints(words)

    def _note(self, words: Words) -> None:
        self._spellings.update(words)
        self._note_joints(words)

    def _note_joints(self, words: Words) -> None:
        if len(words) > 1 and not (GRAMMAR.isdisjoint(words) and SIGNS.isdisjoint(words)):
            places = [place for place, word in enumerate(words) if word not in FILLER]
            core = words[places[0] : places[-1] + 1]
            if not GRAMMAR.issuperset(core):
                self._joined[stem(core[0])].add(tuple(map(stem, core)))


@per_board
def phrasebook(board: Board) -> Phrasebook:
    return Phrasebook(board)


def headings_of(trait: Trait) -> list[str]:
    others = (word for word, label in trait.also if label is None)
    return list(dict.fromkeys([trait.name, plain_heading(trait.name), *others]))


def _is_spread(part: Words, words: Words) -> bool:
    """Whether `part` stands in `words` in order, as `eat animals` does in `eat other animals`."""
    unread = iter(words)
    return all(word in unread for word in part)


def _distance(words: Words, phrase: Words) -> int:
    if holds(words, phrase) or holds(content(words), phrase):
        return 0
    return 1 if set(map(stem, phrase)) <= set(map(stem, words)) else 2


def _is_meant_as_a_label(tokens: Sequence[Token], phrase: Words, has_trait: bool) -> bool:
    """The A in `grade A` is, and the one in `does it have a grade` is not."""
    words = tuple(token.word for token in tokens if token.word != "?" or token.is_quoted)
    if any(token.is_quoted and token.word in phrase for token in tokens):
        return True
    others = [word for word in words if word in FILLER and word not in phrase]
    return not others or (has_trait and words[-len(phrase) :] == phrase)
