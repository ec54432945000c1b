"""Parses one English phrase with no `and` or `or` in it, such as `does he have red hair`.

The board's own words are tried first, then comparisons of numbers and names, then the lexicon,
which knows that `specs` are glasses and that `ginger` is red hair, and last the paraphrases.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.grammar import NO_WORDS, YES_WORDS, look_up_comparison
from guesswho.board.question import (
    And,
    Not,
    Or,
    Question,
    TraitTest,
    all_of,
    any_of,
    is_guess,
    negate,
    tests_in,
    who_says_yes,
)
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.clauses import plain_heading, with_value
from guesswho.language.comparisons import date_comparisons, name_comparison, number_comparisons
from guesswho.language.lexicon import (
    Meaning,
    attributes,
    attributes_named,
    key_of,
    keys_of,
    meaning_denied_by,
    meanings_of,
    word_class,
)
from guesswho.language.meanings import NONE_LABELS, board_meanings, questions_with_meaning
from guesswho.language.paraphrases import paraphrased_question, rewordings
from guesswho.language.phrasebook import (
    Phrasebook,
    PhraseMatch,
    contains_run,
)
from guesswho.language.spelling import stem
from guesswho.language.suggestions import (
    ambiguous_phrase_error,
    example_tests,
    unknown_phrase_error,
)
from guesswho.language.tokens import (
    AUXILIARY_VERBS,
    BE,
    COMPARISON_SIGNS,
    DO,
    HAVE,
    NON,
    STOP_WORDS,
    Token,
    Words,
    content_words,
    implied_token,
    without_quotes,
    words_of,
)
from guesswho.tables.table import Kind
from guesswho.text import fold

_MAX_LABELS = 20  # `has pets` expands to an `or` of at most this many labels.
_MAX_NOUN_PHRASE_WORDS = 6
_MAX_PHRASE_WORDS = 150  # An author's own sentence, of at most 500 letters, has fewer words.


class ParsedPhrase(NamedTuple):
    """The question that a piece of English stands for, and how directly it was stated."""

    question: Question
    is_literal: bool = False  # It used the board's own words, with no synonym or assumption.
    is_bare: bool = False  # It gave a value without naming its trait, as `blue` does.

    @property
    def traits(self) -> set[str]:
        """The names of the traits that the question tests."""
        return {test.trait for test in tests_in(self.question)}


class PhraseParser:
    """Parses the phrases of one typed sentence, such as `red hair`, into questions about a board.

    It also says how a question behaves grammatically, which helps to decide how phrases combine.
    """

    def __init__(self, book: Phrasebook, text: str) -> None:
        self.book, self.board, self.text = book, book.board, text

    def parse(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Return the question that a phrase stands for, or None if it means nothing on the board.

        Raises `AmbiguousQuestionError` if it could mean several things.
        """
        return (
            self._parse_simple(tokens)
            or self._parse_coloured_covering(tokens)
            or self._parse_modified_noun(tokens)
        )

    def try_parse(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Return the question that a phrase stands for, or None if it is unknown or ambiguous."""
        try:
            return self.parse(tokens)
        except AmbiguousQuestionError:
            return None

    def content_tokens(self, tokens: Sequence[Token]) -> list[Token]:
        """Return the tokens that are not stop words on this board."""
        return [token for token in tokens if not self.book.is_stop_word(token.word)]

    def source_text(self, tokens: Sequence[Token]) -> str:
        """Return the part of the typed sentence that the tokens span, exactly as it was typed."""
        spans = [token for token in tokens if token.end]
        return self.text[spans[0].start : spans[-1].end] if spans else ""

    def is_category_noun(self, question: Question) -> bool:
        """Return whether a question asks what someone is, such as `a man` or `a bird`."""
        if any(each.attribute == "gender" for each in board_meanings(self.board).get(question, ())):
            return True
        if not isinstance(question, TraitTest) or question.trait == NAME:
            return False
        clause = self.book.clause(question)
        wording = f"{clause.auxiliary} {clause.verb}{clause.complement}"
        has_article = wording.startswith(("Is a ", "Is an "))
        return has_article or str(question.value) in word_class("category_nouns")

    def ends_in_category_noun(self, question: Question) -> bool:
        """Return whether a question's last part says what someone is, as in `a bald man`."""
        return self.is_category_noun(question.parts[-1] if isinstance(question, And) else question)

    def is_copular(self, question: Question) -> bool:
        """Return whether the first trait in a question takes the verb "to be", as `is bald` does.

        The alternatives are verbs such as "have" and "wear".
        """
        clause = self.book.clause(next(tests_in(question)))
        return (clause.auxiliary, clause.verb, clause.possessed) == ("Is", "", "")

    def is_action(self, question: Question) -> bool:
        """Return whether the first trait in a question is something one does, such as `can fly`."""
        clause = self.book.clause(next(tests_in(question)))
        return clause.auxiliary in ("Does", "Can") and not clause.verb

    def error_for(self, tokens: Sequence[Token]) -> QuestionError:
        """Return the most helpful error for a phrase that could not be parsed.

        It says that a trait needs a value, that the board lacks the value, or that the words are
        unknown.
        """
        words = _words(self.content_tokens(tokens))
        if trait := self.book.find_trait(words):
            problem = f"Say what you want to know about “{plain_heading(trait.name)}”."
            return QuestionError(problem, suggestions=example_tests(trait))
        error = unknown_phrase_error(self.book, words)
        on_board = {each.attribute for each in chain(*board_meanings(self.board).values())}
        for meaning in meanings_of(" ".join(words)):
            is_value_of_a_trait = meaning.attribute in on_board and meaning.value
            if is_value_of_a_trait and not questions_with_meaning(self.board, meaning):
                attribute = attributes()[meaning.attribute]
                wording = with_value(attribute, meaning.value)
                verb = "is" if attribute.verb == "be" else "has"
                problem = f"This board does not say that anyone {verb} {wording}."
                return QuestionError(problem, suggestions=error.suggestions)
        return error

    def _parse_simple(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a phrase that states one fact, such as `red hair`, or else return None."""
        if not 0 < len(tokens) <= _MAX_PHRASE_WORDS:
            return None
        return self._parse_as_worded(tokens) or self._parse_non(tokens) or self._reword(tokens)

    def _parse_non(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a phrase that opens with `non`, such as `non-swimming`, or else return None."""
        content = self.content_tokens(tokens)
        if not content or not content[0].is_one_of({NON}):
            return None
        parsed = self._parse_simple([implied_token("have"), *content[1:]])
        return parsed and ParsedPhrase(negate(parsed.question))

    def _reword(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a phrase as a paraphrase, or with words such as `very` removed, or return None.

        The result never guesses a character by name. Even if one is called Cat, `a kind of cat` can
        only ask about the cat family.
        """
        if any(token.is_quoted for token in tokens):
            return None
        words = _words(tokens)
        for reworded in (words, *rewordings(words, self._is_meaningful)):
            predicate = [word for word in reworded if not self.book.is_subject_noun(word)]
            for each in (reworded, predicate):
                if question := paraphrased_question(self.board, each):
                    return ParsedPhrase(question)
            if reworded is words:
                continue
            parsed = self._parse_as_worded(list(map(implied_token, reworded)))
            if parsed and is_guess(parsed.question):
                parsed = self._parse_as_worded(list(map(implied_token, [*reworded, "family"])))
            if parsed and not is_guess(parsed.question):
                return ParsedPhrase(parsed.question, is_bare=parsed.is_bare)
        return None

    def _is_meaningful(self, word: str) -> bool:
        """Return whether a word is one of the board's phrases by itself, as `human` may be."""
        return word not in STOP_WORDS and any(self.book.matches([implied_token(word)]))

    def _parse_as_worded(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse one fact in the words of the board or of the lexicon, or else return None."""
        words = _words(tokens)
        if parsed := self._parse_with_sign(tokens):
            return parsed
        matches = [each for each in self.book.matches(tokens) if self._is_plausible(each, words)]
        if matches:
            return self._best_match(matches, tokens)
        dates = date_comparisons(self.book, self.text, tokens)
        if questions := dates or number_comparisons(self.book, words):
            if len(questions) > 1:
                raise ambiguous_phrase_error(self.source_text(tokens), questions)
            return ParsedPhrase(questions[0])
        content = _words(self.content_tokens(tokens))
        if any(contains_run(words, ("your", "face", verb)) for verb in HAVE):
            return self._parse_about_face(tokens)
        question = (
            name_comparison(self.book, self.text, tokens)
            # The lexicon goes first for a denial, so that `has hair` means `not bald`.
            or (meaning_denied_by(" ".join(content)) and _parse_with_lexicon(self.book, words))
            or self._parse_has_any(tokens)
            or _parse_with_lexicon(self.book, words)
        )
        return ParsedPhrase(question, is_bare=len(content) == 1) if question else None

    def _parse_about_face(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a phrase whose subject is `your face`, which may mean the whole character.

        Raises `AmbiguousQuestionError` if that matters, as it does in `has your face got hair`.
        """
        whole = self._parse_as_worded([token for token in tokens if token.word != "face"])
        part = _parse_with_lexicon(self.book, _words(tokens))
        if whole and part and whole.question != part:
            raise ambiguous_phrase_error(self.source_text(tokens), [whole.question, part])
        question = whole.question if whole else part
        return ParsedPhrase(question) if question else None

    def _parse_with_sign(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a phrase that has one comparison sign or colon in it, or return None.

        `hair=red` is read as in the formal grammar. Looser forms, such as `sex=girl` and `mustache:
        no`, are read as English.
        """
        signs = COMPARISON_SIGNS | {":"}
        indices = [index for index, token in enumerate(tokens) if token.is_one_of(signs)]
        if len(indices) != 1 or not 0 < indices[0] < len(tokens) - 1:
            return None
        (index,) = indices
        left, sign, right = tokens[:index], tokens[index].word, tokens[index + 1 :]
        value = without_quotes(self.source_text(right))
        for heading in (left, self.content_tokens(left)):
            trait = without_quotes(self.source_text(heading))
            with suppress(QuestionError):
                question = look_up_comparison(self.board, trait, sign, value)
                return ParsedPhrase(question, is_literal=True)
        if sign not in ("=", "==", "!=", ":"):
            return None
        answer = fold(value.rstrip("?"))
        if answer in YES_WORDS + NO_WORDS and (parsed := self._parse_simple(left)):
            is_negated = (sign == "!=") != (answer in NO_WORDS)
        else:
            parsed, is_negated = self._parse_simple([*left, *right]), sign == "!="
        return parsed and ParsedPhrase(negate(parsed.question) if is_negated else parsed.question)

    def _is_plausible(self, match: PhraseMatch, words: Words) -> bool:
        """Return whether the question that some words matched makes sense of how they were typed.

        For example, `can it duck?` is not a guess of the duck, and `is it a fly?` is not about
        flying.
        """
        test, uses_be = match.test, not BE.isdisjoint(words)
        if test.trait == NAME and match.distance > 1:
            return False  # A name has no synonyms.
        if match.is_bare and uses_be and self._could_describe_skin(test):
            return False
        if self._has_it_as_object(test, words):
            return False
        if sum(not self.book.is_stop_word(word) for word in words) != 1:
            return True
        asks_for_action = not DO.isdisjoint(words) and (BE | HAVE).isdisjoint(words)
        if asks_for_action and (test.trait == NAME or self.is_category_noun(test)):
            return False
        asks_for_noun = uses_be and not {"a", "an"}.isdisjoint(words)
        verb = keys_of(self.book.predicate_words(test)[:1])
        return not (asks_for_noun and self.is_action(test) and contains_run(keys_of(words), verb))

    def _has_it_as_object(self, test: TraitTest, words: Words) -> bool:
        """Return whether the words make `it` the object of a trait's verb: `do fish eat it?`."""
        if DO.isdisjoint(words[:1]) or not self.is_action(test):
            return False
        predicate = self.book.predicate_words(test)
        verb = keys_of(content_words(predicate)[:1])
        takes_an_object = verb not in ((), keys_of(["live"])) and "it" not in predicate
        return takes_an_object and contains_run(keys_of(words), (*verb, "it"))

    def _could_describe_skin(self, test: TraitTest) -> bool:
        """Return whether a matched hair or eye colour could also describe skin: `is he black?`."""
        about = {each.attribute for each in board_meanings(self.board).get(test, ())}
        return bool(about & {"hair colour", "eyes"} and meanings_of(f"{test.value} skin"))

    def _best_match(self, matches: list[PhraseMatch], tokens: Sequence[Token]) -> ParsedPhrase:
        """Choose the one-trait question that best fits a phrase, or raise an error on a tie."""
        words, typed = _words(tokens), self.source_text(tokens)

        def rank(match: PhraseMatch) -> tuple[object, ...]:
            """Return a sort key that prefers our own wording, then closer, then longer matches."""
            clause, ours = self.book.clause(match.test), self.book.predicate_words(match.test)
            is_our_wording = clause.complement in typed and set(ours) <= set(words)
            predicate = words_of(f"{clause.verb}{clause.complement}")
            omitted = self.book.trait_keys.get(match.test.trait, {NAME}) - set(keys_of(words))
            return (
                (len(ours), len(clause.complement)) if is_our_wording else (),
                -match.distance,
                is_our_wording and contains_run(words, predicate) and len(predicate),
                match.size,
                not match.is_bare and not omitted,
            )

        best = max(map(rank, matches))
        tied = {match.test: match for match in matches if rank(match) == best}
        # A tie between yes/no traits is harmless if every character answers them alike.
        are_flags = not any(test.relation for test in tied)
        if len({who_says_yes(self.board, test) if are_flags else test for test in tied}) > 1:
            raise ambiguous_phrase_error(typed.strip("? "), list(tied))
        match = next(iter(tied.values()))
        is_bare = match.is_bare and match.test.trait != NAME
        # `Is he red?` may not be about hair, even if only hair is red, so it is not literal.
        has_typed_verb = any(token.end and token.word in AUXILIARY_VERBS for token in tokens)
        is_literal = match.distance == 0 and not (is_bare and has_typed_verb)
        return ParsedPhrase(match.test, is_literal, is_bare)

    def _parse_has_any(self, tokens: Sequence[Token]) -> Question | None:
        """Parse a phrase that asks whether someone has any of a thing, or return None.

        `does it have legs` gives `legs>0` if legs are counted, and `not legs=none` if they have
        labels.
        """
        trait = self.book.find_trait(_words(self.content_tokens(tokens)))
        if not trait or HAVE.isdisjoint(_words(tokens)):
            return None
        if trait.kind is Kind.NUMBER:
            return TraitTest(trait.name, ">", 0) if 0 in trait.values else None
        tests = {fold(label): TraitTest(trait.name, "=", label) for label in trait.holders}
        nothing = [tests.pop(word) for word in NONE_LABELS if word in tests]
        has_missing_values = not all(trait.values)
        if len(nothing) == 1 and not has_missing_values:
            return Not(nothing[0])
        is_short_list = trait.kind is Kind.LIST and len(tests) <= _MAX_LABELS
        if nothing or (has_missing_values and is_short_list):
            return any_of(list(tests.values()))
        return None

    def _parse_coloured_covering(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse `white fur` or `is its fur white` as white and furry, or else return None.

        The colour must be a yes/no trait of the whole character.
        """
        content = self.content_tokens(tokens)
        if len(content) != 2:
            return None
        colour, covering = sorted(content, key=lambda each: each.word not in word_class("colours"))
        is_covering = key_of(covering.word) in keys_of(word_class("coverings"))
        if colour.word not in word_class("colours") or not is_covering:
            return None
        coloured, covered = self._parse_as_worded([colour]), self._parse_as_worded([covering])
        if not coloured or coloured.is_bare or not self.is_copular(coloured.question):
            return None
        if NAME in coloured.traits:
            return None
        if covered:
            return ParsedPhrase(all_of([coloured.question, covered.question]))
        return ParsedPhrase(coloured.question) if covering.word == "body" else None

    def _parse_modified_noun(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse a noun phrase that states two facts, such as `a bald man` or `long red hair`.

        Returns None for any other phrase. In particular, `a red beard` is not red hair and a beard.
        """
        content = self.content_tokens(tokens)
        if not 1 < len(content) <= _MAX_NOUN_PHRASE_WORDS:
            return None
        for cut in range(1, len(content)):
            if not (noun := self.parse(content[cut:])):
                continue
            modifier = None
            if self._shares_head_noun(content, cut):
                modifier = self._parse_simple([*content[:cut], content[-1]])
                if modifier and self.is_action(modifier.question):
                    continue  # In `eats | big animals`, the adjective describes the prey.
            if not modifier and self._names_a_category(content[cut:], noun.question):
                modifier = self._parse_adjective(content[:cut])
            if not modifier or isinstance(modifier.question, Or):
                continue
            if modifier.traits.isdisjoint(noun.traits):
                return ParsedPhrase(all_of([modifier.question, noun.question]))
        return None

    def _names_a_category(self, tokens: Sequence[Token], question: Question) -> bool:
        """Return whether the tokens, which mean `question`, end in a noun for what someone is.

        `bird` is such a noun. `feathers` is not, even on a board where it asks the same question.
        """
        if not self.ends_in_category_noun(question):
            return False
        *_, test = tests_in(question)
        noun = tokens[-1].word
        is_our_noun = key_of(noun) in keys_of(self.book.predicate_words(test))
        is_a_part = noun.endswith("s") or noun in word_class("coverings")
        return is_our_noun or not is_a_part or bool(meanings_of(noun))

    def _shares_head_noun(self, content: list[Token], cut: int) -> bool:
        """Return whether the words before index `cut` also describe the last word of the phrase.

        They do in `long | red hair`, which implies `long hair`. They do not in `red | facial hair`.
        """
        words = _words(content[cut:])
        is_one_thing = any(not each.value for each in meanings_of(" ".join(words)))
        if len(words) < 2 or is_one_thing or not words[-1].isalpha():
            return False
        return bool(attributes_named(words[-1])) or not self.try_parse(content[:cut])

    def _parse_adjective(self, tokens: Sequence[Token]) -> ParsedPhrase | None:
        """Parse the adjective in a phrase such as `bald man`, or return None if it is not one."""
        parsed = self._parse_simple(tokens)
        if not parsed or NAME in parsed.traits or self.is_category_noun(parsed.question):
            return None
        if tokens[0].is_one_of({NON}):
            return parsed
        last = tokens[-1].word
        if parsed.is_bare and last in word_class("colours"):
            return None  # A black man need not have black hair.
        stands_alone = any(each.value for each in meanings_of(last))
        is_adjective = last.endswith(("ed", "ing")) or self.is_copular(parsed.question)
        return parsed if is_adjective or stands_alone else None


def _parse_with_lexicon(book: Phrasebook, words: Sequence[str]) -> Question | None:
    """Translate words that the board does not use into one of its questions, or return None.

    The lexicon supplies the synonyms: for example, `ginger` gives `hair=red`.
    """
    # These are usually stop words, but they matter in `hair on face` and `two colour hair`.
    needed = ("on", "colour")
    content = [
        word
        for word in words
        if stem(word) in needed or not (word in STOP_WORDS or book.is_subject_noun(word))
    ]
    for text in (" ".join(content), " ".join(content_words(content))):
        # `has hair` is the opposite of bald, but `hair` alone only names a trait.
        is_only_a_heading = attributes_named(text) and HAVE.isdisjoint(words)
        if (denied := meaning_denied_by(text)) and not is_only_a_heading:
            question = _question_for(book.board, denied, text)
            return question and negate(question)
        if meanings := meanings_of(text):
            parts = [part for each in meanings if (part := _question_for(book.board, each, text))]
            distinct_attributes = {each.attribute for each in meanings}
            return (
                all_of(parts) if len(parts) == len(meanings) == len(distinct_attributes) else None
            )
    return None


def _question_for(board: Board, meaning: Meaning, typed: str) -> Question | None:
    """Return the board's question for a fact such as "short hair", or None if it has none.

    Without a direct question, this tries the negated opposite (not long hair), then the more
    specific facts (black or brown for dark), then the nearest value (white for grey). `typed` is
    quoted in the error if several traits fit and they disagree.
    """
    if questions := _direct_questions(board, meaning):
        if len({test.trait for each in questions for test in tests_in(each)}) == 1:
            return any_of(questions)
        if len({who_says_yes(board, each) for each in questions}) > 1:
            raise ambiguous_phrase_error(typed, questions)
        return questions[0]
    attribute = attributes()[meaning.attribute]
    if opposite := attribute.opposite.get(meaning.value):
        match _direct_questions(board, Meaning(attribute.name, opposite)):
            case [TraitTest(relation="") as flag]:
                return negate(flag)
    substitutes = attribute.covers.get(meaning.value) or attribute.nearest.get(meaning.value)
    parts = []
    for word in substitutes.split(", ") if substitutes else ():
        other = Meaning(attribute.name, word) if meaning.value else Meaning(word)
        if _direct_questions(board, other) and (part := _question_for(board, other, typed)):
            parts.append(part)
    return any_of(parts) if parts else None


def _direct_questions(board: Board, meaning: Meaning) -> list[Question]:
    """Return the board's questions that together find the characters of whom a fact is true.

    A yes/no trait for red hats is left out for the fact "has a hat", because it misses other hats.
    The labels of a `hat` column are included, because together they cover every hat.
    """
    questions = questions_with_meaning(board, meaning)
    if exact := [each for each in questions if len(board_meanings(board)[each]) == 1]:
        return exact
    return [each for each in questions if meaning.value or next(tests_in(each)).relation]


def _words(tokens: Sequence[Token]) -> Words:
    return tuple(token.word for token in tokens)
