"""MERGED: rewrite as one docstring.

A phrase that is not in the board's own words, put into them through the lexicon.

What one phrase, with no `and` or `or` in it, means. The board's own words come first.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.question import (
    And,
    Not,
    Or,
    Question,
    TraitTest,
    all_of,
    any_of,
    negate,
    tests_in,
    unquoted,
    who_says_yes,
)
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.clauses import with_value
from guesswho.language.comparisons import name_comparison, number_comparisons
from guesswho.language.lexicon import (
    Meaning,
    features,
    features_called,
    meanings_of,
    opposite_of,
    words_of_kind,
)
from guesswho.language.lookup import (
    NO,
    YES,
    ambiguous,
    examples,
    look_up_comparison,
    unknown,
)
from guesswho.language.meanings import NOTHING, board_meanings, questions_meaning
from guesswho.language.phrasebook import (
    Phrasebook,
    PhraseMatch,
    Words,
    holds,
    keys_of,
)
from guesswho.language.spelling import stem
from guesswho.language.tokens import (
    BE,
    DO,
    FILLER,
    HAVE,
    SIGNS,
    VERBS,
    Token,
    content,
    words_of,
)
from guesswho.tables.table import Kind
from guesswho.text import fold, listed


def translated(book: Phrasebook, words: Sequence[str]) -> Question | None:
    needed = ("on", "colour")  # padding elsewhere, but not in `hair on face` or `two colour hair`
    gist = [
        word
        for word in words
        if stem(word) in needed or not (word in FILLER or book.is_a_subject(word))
    ]
    for text in (" ".join(gist), " ".join(content(gist))):
        is_only_a_heading = features_called(text) and HAVE.isdisjoint(
            words
        )  # `hair`, not `has hair`
        if (denied := opposite_of(text)) and not is_only_a_heading:
            question = _question_for(book.board, denied, text)
            return question and negate(question)
        if meanings := meanings_of(text):
            parts = [part for each in meanings if (part := _question_for(book.board, each, text))]
            has_one_of_each = len(parts) == len(meanings) == len(dict(meanings))
            return all_of(parts) if has_one_of_each else None
    return None


def _question_for(board: Board, meaning: Meaning, typed: str) -> Question | None:
    """The board's question for it; or for its opposite, what it covers, or the nearest value."""
    if questions := _asking(board, meaning):
        if len({test.trait for each in questions for test in tests_in(each)}) == 1:
            return any_of(questions)
        if len({who_says_yes(board, each) for each in questions}) > 1:
            raise ambiguous(typed, questions)
        return questions[0]
    feature = features()[meaning.feature]
    if unlike := feature.unlike.get(meaning.value):
        match _asking(board, Meaning(feature.name, unlike)):
            case [TraitTest(relation="") as flag]:
                return negate(flag)
    stand_ins = feature.covers.get(meaning.value) or feature.near.get(meaning.value)
    parts = []
    for word in stand_ins.split(", ") if stand_ins else ():
        other = Meaning(feature.name, word) if meaning.value else Meaning(word)
        if _asking(board, other) and (part := _question_for(board, other, typed)):
            parts.append(part)
    return any_of(parts) if parts else None


def _asking(board: Board, meaning: Meaning) -> list[Question]:
    """A flag for red hats does not say who has a hat, though `hat: red` and its fellows do."""
    questions = questions_meaning(board, meaning)
    if exact := [each for each in questions if len(board_meanings(board)[each]) == 1]:
        return exact
    return [each for each in questions if meaning.value or next(tests_in(each)).relation]


_MOST_LABELS = 20  # that `has pets` may spell out
_LONGEST_PHRASE = 150  # words; a maker's sentence of 500 letters has fewer


class Found(NamedTuple):
    question: Question
    is_literal: bool = False
    is_bare: bool = False  # a value whose trait was not said, as in `blue`

    @property
    def traits(self) -> set[str]:
        return {test.trait for test in tests_in(self.question)}


class PhraseReader:
    def __init__(self, book: Phrasebook, text: str) -> None:
        self.book, self.board, self.text = book, book.board, text

    def find(self, tokens: Sequence[Token]) -> Found | None:
        """Raises if the phrase could mean several things."""
        return self._simple(tokens) or self._described(tokens)

    def attempt(self, tokens: Sequence[Token]) -> Found | None:
        try:
            return self.find(tokens)
        except AmbiguousQuestionError:
            return None

    def gist(self, tokens: Sequence[Token]) -> list[Token]:
        return [token for token in tokens if not self.book.is_padding(token.word)]

    def typed(self, tokens: Sequence[Token]) -> str:
        spans = [token for token in tokens if token.end]
        return self.text[spans[0].start : spans[-1].end] if spans else ""

    def is_a_kind(self, question: Question) -> bool:
        """Whether it asks what someone is: a man, or a bird."""
        if any(each.feature == "gender" for each in board_meanings(self.board).get(question, ())):
            return True
        if not isinstance(question, TraitTest) or question.trait == NAME:
            return False
        said = self.book.clause(question)
        is_said_so = f"{said.auxiliary} {said.verb}{said.rest}".startswith(("Is a ", "Is an "))
        return is_said_so or str(question.value) in words_of_kind("kinds")

    def is_a_state(self, question: Question) -> bool:
        """Whether it is been, as bald is, and not had or worn."""
        said = self.book.clause(next(tests_in(question)))
        return (said.auxiliary, said.verb, said.feature) == ("Is", "", "")

    def is_an_action(self, question: Question) -> bool:
        said = self.book.clause(next(tests_in(question)))
        return said.auxiliary in ("Does", "Can") and not said.verb

    def refusal(self, tokens: Sequence[Token]) -> QuestionError:
        gist = " ".join(token.word for token in self.gist(tokens))
        if trait := self.book.trait_called(_words(self.gist(tokens))):
            choices = listed([str(test) for test in islice(examples(trait), 8)], "or")
            return QuestionError(f"{trait.name!r} needs a value, as in {choices}.")
        known = {each.feature for said in board_meanings(self.board).values() for each in said}
        for name, value in meanings_of(gist):
            if name in known and value and not questions_meaning(self.board, Meaning(name, value)):
                said = with_value(features()[name], value)
                return QuestionError(f"Nothing on this board tells of {said}.")
        return unknown(self.board, self.typed(tokens).strip("? "), gist)

    def _simple(self, tokens: Sequence[Token]) -> Found | None:
        if not 0 < len(tokens) <= _LONGEST_PHRASE:
            return None
        words = _words(tokens)
        if found := self._with_a_sign(tokens):
            return found
        if matches := [each for each in self.book.matches(tokens) if self._fits(each, words)]:
            return self._best(matches, tokens)
        if questions := number_comparisons(self.book, words):
            if len(questions) > 1:
                raise ambiguous(self.typed(tokens), questions)
            return Found(questions[0])
        question = (
            name_comparison(self.book, self.text, tokens)
            or (opposite_of(" ".join(_words(self.gist(tokens)))) and translated(self.book, words))
            or self._having_any(tokens)
            or translated(self.book, words)
        )
        is_bare = len(self.gist(tokens)) == 1
        return Found(question, is_bare=is_bare) if question else None

    def _with_a_sign(self, tokens: Sequence[Token]) -> Found | None:
        """`hair=red` as the grammar reads it, and `sex=girl` or `mustache: no` more loosely."""
        places = [n for n, token in enumerate(tokens) if token.is_one_of(SIGNS | {":"})]
        if len(places) != 1 or not 0 < places[0] < len(tokens) - 1:
            return None
        left, sign, right = tokens[: places[0]], tokens[places[0]].word, tokens[places[0] + 1 :]
        value = unquoted(self.typed(right))
        for heading in (left, self.gist(left)):
            try:
                trait = unquoted(self.typed(heading))
                return Found(look_up_comparison(self.board, trait, sign, value), is_literal=True)
            except QuestionError:
                continue
        if sign not in ("=", "==", "!=", ":"):
            return None
        answer = fold(value.rstrip("?"))
        if answer in YES + NO and (found := self._simple(left)):
            is_denied = (sign == "!=") != (answer in NO)
        else:
            found, is_denied = self._simple([*left, *right]), sign == "!="
        return found and Found(negate(found.question) if is_denied else found.question)

    def _fits(self, match: PhraseMatch, words: Words) -> bool:
        """`Can it duck?` is not about the duck, and `Is it a fly?` is not about flying."""
        if match.test.trait == NAME and match.distance > 1:
            return False
        if match.is_bare and not BE.isdisjoint(words) and self._may_be_of_skin(match.test):
            return False
        is_done = not DO.isdisjoint(words) and (BE | HAVE).isdisjoint(words)
        is_one_word = len([word for word in words if not self.book.is_padding(word)]) == 1
        if is_done and is_one_word and (match.test.trait == NAME or self.is_a_kind(match.test)):
            return False
        is_named = not BE.isdisjoint(words) and not {"a", "an"}.isdisjoint(words) and is_one_word
        verb = keys_of(self.book.said(match.test)[:1])
        return not (is_named and self.is_an_action(match.test) and holds(keys_of(words), verb))

    def _may_be_of_skin(self, test: TraitTest) -> bool:
        """`Is he black?` is not about his hair or his eyes."""
        about = {each.feature for each in board_meanings(self.board).get(test, ())}
        return bool(about & {"hair colour", "eyes"} and meanings_of(f"{test.value} skin"))

    def _best(self, matches: list[PhraseMatch], tokens: Sequence[Token]) -> Found:
        words, typed = _words(tokens), self.typed(tokens)

        def rank(match: PhraseMatch) -> tuple[object, ...]:
            """Our own sentence for it comes first, then the nearest words, then the most."""
            said = self.book.clause(match.test)
            whole = words_of(f"{said.verb}{said.rest}")
            is_as_asked = said.rest in typed and set(self.book.said(match.test)) <= set(words)
            unsaid = self.book.trait_keys.get(match.test.trait, {NAME}) - set(keys_of(words))
            return (
                (len(self.book.said(match.test)), len(said.rest)) if is_as_asked else (),
                -match.distance,
                is_as_asked and holds(words, whole) and len(whole),
                match.size,
                not match.is_bare and not unsaid,
            )

        best = max(map(rank, matches))
        tied = {match.test: match for match in matches if rank(match) == best}
        are_flags = not any(test.relation for test in tied)
        if len({who_says_yes(self.board, test) if are_flags else test for test in tied}) > 1:
            raise ambiguous(typed.strip("? "), list(tied))
        match = next(iter(tied.values()))
        is_bare = match.is_bare and match.test.trait != NAME
        # `Is he red?` may not be about hair, though only hair is red.
        is_a_leap = is_bare and any(token.end and token.word in VERBS for token in tokens)
        return Found(match.test, not match.distance and not is_a_leap, is_bare)

    def _having_any(self, tokens: Sequence[Token]) -> Question | None:
        """`Does it have legs?`, where legs are counted, or may be `none`."""
        trait = self.book.trait_called(_words(self.gist(tokens)))
        if not trait or HAVE.isdisjoint(_words(tokens)):
            return None
        if trait.kind is Kind.NUMBER:
            return TraitTest(trait.name, ">", 0) if 0 in trait.values else None
        tests = {fold(label): TraitTest(trait.name, "=", label) for label in trait.holders}
        nothing = [tests.pop(word) for word in NOTHING if word in tests]
        has_gaps = not all(trait.values)
        if len(nothing) == 1 and not has_gaps:
            return Not(nothing[0])
        if nothing or (has_gaps and trait.kind is Kind.LIST and len(tests) <= _MOST_LABELS):
            return any_of(list(tests.values()))
        return None

    def _described(self, tokens: Sequence[Token]) -> Found | None:
        """`a bald man` and `long red hair` are two things at once. `a red beard` is not."""
        gist = self.gist(tokens)
        if not 1 < len(gist) < 7:
            return None
        for cut in range(1, len(gist)):
            if not (noun := self.find(gist[cut:])):
                continue
            first = (
                self._simple([*gist[:cut], gist[-1]]) if self._lends_its_noun(gist, cut) else None
            )
            if not first and self.ends_in_a_kind(noun.question):
                first = self._adjective(gist[:cut])
            if first and not isinstance(first.question, Or) and not first.traits & noun.traits:
                return Found(all_of([first.question, noun.question]))
        return None

    def _lends_its_noun(self, gist: list[Token], cut: int) -> bool:
        """`red hair` does, in `long red hair`. `facial hair` does not, in `red facial hair`."""
        words = _words(gist[cut:])
        is_one_thing = any(not each.value for each in meanings_of(" ".join(words)))
        if len(words) < 2 or is_one_thing or not words[-1].isalpha():
            return False
        return bool(features_called(words[-1])) or not self.attempt(gist[:cut])

    def ends_in_a_kind(self, question: Question) -> bool:
        return self.is_a_kind(question.parts[-1] if isinstance(question, And) else question)

    def _adjective(self, tokens: Sequence[Token]) -> Found | None:
        found = self._simple(tokens)
        if not found or NAME in found.traits or self.is_a_kind(found.question):
            return None
        last = tokens[-1].word
        if found.is_bare and last in words_of_kind("colours"):
            return None  # a black man need not have black hair
        stands_alone = any(each.value for each in meanings_of(last))
        is_adjective = last.endswith(("ed", "ing")) or self.is_a_state(found.question)
        return found if is_adjective or stands_alone else None


def _words(tokens: Sequence[Token]) -> Words:
    return tuple(token.word for token in tokens)
