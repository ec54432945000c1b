"""An inverted index of a board's own words, which finds the questions that a phrase could mean.

Words are compared by key. A word's key is its stem, with synonyms and number words merged, so
`Stripes` matches `stripy` and `four` matches `4`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import TraitTest
from guesswho.language.clauses import Clause, clause_for, plain_heading
from guesswho.language.lexicon import every_word, key_of, keys_of, word_class
from guesswho.language.paraphrases import paraphrases_for, rewritten_words
from guesswho.language.spelling import stem, typo_corrections
from guesswho.language.tokens import (
    COMPARISON_SIGNS,
    DIGITS_BY_WORD,
    NON,
    OPERATOR_WORDS,
    STOP_WORDS,
    Token,
    Words,
    content_words,
    words_of,
)
from guesswho.tables.table import Kind

_NAME_WORDS = frozenset(map(stem, ("name", "called")))
# The parser knows these words too, so they must not be corrected as typos.
_OTHER_WORDS = (
    "than more less fewer least most over under above below between exactly before after among "
    "answer alphabet doesnt wears never lacks other think tell chance guess about non "
    "vowel consonant letter"
)


class PhraseMatch(NamedTuple):
    """A one-trait test, such as `hair=red`, found in a typed phrase, and how closely it matched."""

    test: TraitTest
    # This is 0 for the same words, 1 for other forms or another order, and 2 for synonyms.
    distance: int
    size: int  # This is the number of content words in the board's phrase.
    is_bare: bool  # The phrase was a label alone, with no word of its trait.


def contains_run(words: Sequence[str], part: Sequence[str]) -> bool:
    """Return whether `part` occurs in `words` as a run of consecutive words."""
    size = len(part)
    return any(tuple(words[n : n + size]) == tuple(part) for n in range(len(words) - size + 1))


class Phrasebook:
    """An index of the phrases that one board uses: its headings, values, synonyms and names.

    It finds the one-trait tests, such as `hair=red`, that typed words could mean, and corrects
    typos in those words.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        subjects = (*word_class("subjects"), *content_words(words_of(board.name))[:1], "colour")
        self._subjects = frozenset(keys_of(subjects))
        # Each phrase is indexed under the key of one of its words.
        self._phrases: dict[str, list[tuple[Words, TraitTest]]] = defaultdict(list)
        # These are the stems of phrases that contain a word such as `and`, by their first stem.
        self._protected_phrases: dict[str, set[Words]] = defaultdict(set)
        self._spellings: set[str] = set()  # A typo may be corrected to one of these words.
        self._keys: set[str] = set()  # These are the keys of the words in every phrase.
        self._clauses: dict[TraitTest, Clause] = {}
        self.trait_keys: dict[
            str, frozenset[str]
        ] = {}  # It holds the keys of each heading's words.
        for trait in board.traits:
            headings = [words_of(text) for text in headings_of(trait)]
            self.trait_keys[trait.name] = frozenset(keys_of(sum(headings, ())))
            template = trait.ask.split("{}") if isinstance(trait.ask, str) else []
            for words in (*headings, *map(words_of, template)):
                self._add_spellings(words)
            for text, test in self._phrases_of(trait):
                self._add_spellings(words := words_of(text))
                self._add_phrase(words, test)
                if not test.relation or text != test.value:
                    self._add_phrase(content_words(words), test)
        for words in paraphrases_for(board):
            self._add_spellings(words)
        self._unused_subjects = self._subjects.difference(*self.trait_keys.values(), self._keys)
        for name in board.names:
            self._add_phrase(words_of(name), TraitTest(NAME, "=", name))

    def clause(self, test: TraitTest) -> Clause:
        """Return the cached English wording of a test such as `hair=red`, in grammatical parts.

        If the sentence cannot be split into parts, the whole of it is the clause's complement.
        """
        if test not in self._clauses:
            clause = clause_for(self.board, test)
            self._clauses[test] = Clause("", "", "", clause) if isinstance(clause, str) else clause
        return self._clauses[test]

    def predicate_words(self, test: TraitTest) -> Words:
        """Return the main words of our sentence for a test: `hair=red` gives `red hair`."""
        clause = self.clause(test)
        return words_of(f"{clause.possessed} {clause.complement}")

    def is_stop_word(self, word: str) -> bool:
        """Return whether a word says nothing about which trait is meant on this board.

        That covers words such as `the`, and subject nouns such as `person` that no trait uses.
        """
        return word in STOP_WORDS or key_of(word) in self._unused_subjects

    def is_subject_noun(self, word: str) -> bool:
        """Return whether a word can refer to the secret character, as `person` and `animal` can.

        This is true even if one of the board's traits uses the word too.
        """
        return key_of(word) in self._subjects

    def is_known_word(self, word: str) -> bool:
        """Return whether a word is a number, or is used by the board, the parser or the lexicon."""
        return not word.isalpha() or key_of(word) in self._keys or stem(word) in self._known_stems

    def uses_words(self, words: Sequence[str]) -> bool:
        """Return whether all these content words occur in the board's own phrases.

        For example, a board may have a label `never`, which is then not a negation.
        """
        if len(words) > 1 and not OPERATOR_WORDS.isdisjoint(words):
            return False  # If the board used such a phrase, it would have been protected.
        return bool(content := content_words(words)) and self._keys.issuperset(keys_of(content))

    def find_trait(self, words: Words) -> Trait | None:
        """Return the trait that the words name, or None. Yes/no traits are not searched."""
        return self._trait_by_keys.get(frozenset(keys_of(words))) if words else None

    def matches(self, tokens: Sequence[Token]) -> Iterator[PhraseMatch]:
        """Yield each test whose wording occurs in the typed phrase and leaves no word unexplained.

        For example, `has he got red hair` matches `hair=red`, but `a red beard` does not.
        """
        words = tuple(token.word for token in tokens)
        word_keys = keys_of(words)
        content_keys = keys_of([word for word in words if not self.is_stop_word(word)])
        label_orders = [word_keys, keys_of(content_words(words))]
        # A yes/no trait may be rotated by one word: `is her nose big` matches `big nose`.
        rotations = [content_keys[cut:] + content_keys[:cut] for cut in (0, -1, 1)]
        for key in dict.fromkeys(word_keys):
            for phrase, test in self._phrases.get(key, ()):
                keys, is_flag = keys_of(phrase), not test.relation
                orders = label_orders + rotations if is_flag else label_orders
                is_present = any(contains_run(order, keys) for order in orders)
                if not (is_present or (is_flag and _is_subsequence(keys, word_keys))):
                    continue
                leftover = list(content_keys)
                for each in keys:
                    if each in leftover:
                        leftover.remove(each)
                extra = set(leftover) - self._subjects
                if extra and not extra <= self._allowed_extra_keys(test, phrase):
                    continue
                size = len(content_words(phrase))
                if size == 0 and not _is_meant_as_a_label(tokens, phrase, bool(leftover)):
                    continue
                is_bare = not is_flag and phrase == words_of(str(test.value)) and not leftover
                yield PhraseMatch(test, _distance(words, phrase), size, is_bare)

    def protect_phrases(self, tokens: list[Token]) -> list[Token]:
        """Mark the tokens of board phrases like `salt and pepper`, so that they are not split.

        The list is changed in place and returned.
        """
        stems = [stem(token.word) for token in tokens]
        for start, first in enumerate(stems):
            for phrase in self._protected_phrases.get(first, ()):
                if tuple(stems[start : start + len(phrase)]) == phrase:
                    for index in range(start, start + len(phrase)):
                        tokens[index] = tokens[index]._replace(is_protected=True)
        return tokens

    def correct_spelling(self, word: str) -> list[str]:
        """Return the correctly spelt words for a typed word: `glases` gives `glasses`.

        The suffix `-less` is expanded too, so `hatless` gives `non` and `hat`.

        A word that is known, or that has no single correction, is returned unchanged. Characters'
        names are never corrected, because a wrong guess can lose the game.
        """
        if self.is_known_word(word):
            return [word]
        if (lacked := re.fullmatch("(...+)less", word)) and stem(lacked[1]) in self._known_stems:
            return [NON, lacked[1]]
        corrections = sorted(typo_corrections(word, self._known_words))
        return list(words_of(corrections[0])) if len(set(keys_of(corrections))) == 1 else [word]

    @cached_property
    def _trait_by_keys(self) -> dict[frozenset[str], Trait]:
        """The traits that are not yes/no, indexed by the word keys of each of their headings."""
        return {
            frozenset(key_of(word) for word in words_of(text) if not self.is_stop_word(word)): trait
            for trait in reversed(self.board.traits)
            if trait.kind is not Kind.FLAG
            for text in headings_of(trait)
        }

    @cached_property
    def _known_words(self) -> frozenset[str]:
        """The words that a typo may be corrected to, from the parser, board and lexicon."""
        ours = STOP_WORDS | OPERATOR_WORDS | {*DIGITS_BY_WORD, *_OTHER_WORDS.split()}
        return ours | self._spellings | every_word() - word_class("not_typos")

    @cached_property
    def _known_stems(self) -> frozenset[str]:
        """The stems of the words that count as correctly spelt."""
        return frozenset(map(stem, self._known_words | word_class("not_typos") | rewritten_words()))

    def _phrases_of(self, trait: Trait) -> Iterator[tuple[str, TraitTest]]:
        """Yield each value, synonym or other phrase for the trait, with the question it asks."""
        if trait.kind is Kind.FLAG:
            test = TraitTest(trait.name)
            clause = self.clause(test)
            yield from ((text, test) for text in (*headings_of(trait), clause.complement))
        for label in trait.holders:
            yield label, (test := TraitTest(trait.name, "=", label))
            if isinstance(trait.ask, Mapping) and label in trait.ask:
                yield self.clause(test).complement, test
        for synonym in trait.also:
            if synonym.label is not None and synonym.label in trait.holders:
                yield synonym.word, TraitTest(trait.name, "=", synonym.label)

    def _allowed_extra_keys(self, test: TraitTest, phrase: Words) -> frozenset[str]:
        """Return the extra words that may be typed around `phrase` when it is asking `test`.

        For `hair=red`, `red` may come with the words of the heading (`hair`) and of the test's full
        English question. A yes/no trait allows the words of its full question, but only if the
        phrase is part of that question. The words are returned as comparison keys (see `key_of`).
        """
        if test.trait == NAME:
            return _NAME_WORDS
        sentence_keys = frozenset(keys_of(self.predicate_words(test)))
        if test.relation:
            return sentence_keys | self.trait_keys[test.trait]
        is_in_sentence = sentence_keys.issuperset(keys_of(content_words(phrase)))
        return sentence_keys if is_in_sentence else frozenset()

    def _add_phrase(self, words: Words, test: TraitTest) -> None:
        """Add a phrase to the index, as one way of asking a one-trait test such as `hair=red`."""
        if words:
            # Indexing by the rarest word so far keeps lookups quick when many phrases share a word,
            # as `town 1` to `town 3000` do.
            keys = keys_of(content_words(words) or words)
            rarest = min(keys, key=lambda key: len(self._phrases.get(key, ())))
            self._phrases[rarest].append((words, test))
            self._keys.update(keys)
            self._protect_if_needed(words)

    def _add_spellings(self, words: Words) -> None:
        """Record a board phrase's words as correctly spelt, so that they are not taken for typos.

        A phrase such as `salt and pepper` is also recorded as one that must not be split at `and`.
        """
        self._spellings.update(words)
        self._protect_if_needed(words)

    def _protect_if_needed(self, words: Words) -> None:
        """Remember a phrase that contains a word such as `and`, so that it is not split there."""
        is_plain = OPERATOR_WORDS.isdisjoint(words) and COMPARISON_SIGNS.isdisjoint(words)
        if len(words) > 1 and not is_plain:
            indices = [index for index, word in enumerate(words) if word not in STOP_WORDS]
            core = words[indices[0] : indices[-1] + 1]
            if not OPERATOR_WORDS.issuperset(core):
                self._protected_phrases[stem(core[0])].add(tuple(map(stem, core)))


@per_board
def phrasebook(board: Board) -> Phrasebook:
    """Return the index of a board's own words, which is built once and then cached."""
    return Phrasebook(board)


def headings_of(trait: Trait) -> list[str]:
    """Return a trait's names: its heading, the heading in plain words, and its synonyms."""
    others = (word for word, label in trait.also if label is None)
    return list(dict.fromkeys([trait.name, plain_heading(trait.name), *others]))


def _is_subsequence(part: Words, words: Words) -> bool:
    """Return whether `part` occurs in `words` in order, perhaps with other words between.

    For example, `eat animals` occurs in `eat other animals`.
    """
    unread = iter(words)
    return all(word in unread for word in part)


def _distance(words: Words, phrase: Words) -> int:
    """Return how loosely typed words match a phrase: 0 exactly, 1 by stems, 2 by synonyms."""
    if contains_run(words, phrase) or contains_run(content_words(words), phrase):
        return 0
    return 1 if set(map(stem, phrase)) <= set(map(stem, words)) else 2


def _is_meant_as_a_label(tokens: Sequence[Token], phrase: Words, has_trait: bool) -> bool:
    """Return whether a word that is usually ignored, such as `a`, was typed as a trait's value.

    `phrase` is the value. It is meant as one in `grade A`, but not in `does it have a grade`.
    `has_trait` says whether other meaningful words, such as `grade`, were typed.
    """
    words = tuple(token.word for token in tokens if token.word != "?" or token.is_quoted)
    if any(token.is_quoted and token.word in phrase for token in tokens):
        return True
    others = [word for word in words if word in STOP_WORDS and word not in phrase]
    return not others or (has_trait and words[-len(phrase) :] == phrase)
