"""Coordination in English: splits a sentence into conjuncts, and resolves scope to rejoin them.

A conjunct is one of the parts that `and`, `or`, `with`, commas or brackets join. The sentence
`is it a man with no hat or glasses` has three: `is it a man`, `with no hat` and `or glasses`.
Once each has been parsed, this module decides how far each negation, `with` and comma reaches (its
scope). Where people would disagree about a scope it refuses, since a wrong reading is worse than
none.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise, takewhile

from guesswho.board.board import NAME
from guesswho.board.grammar import check_nesting
from guesswho.board.question import And, Question, all_of, any_of, negate, tests_in
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.phrase_parser import ParsedPhrase, PhraseParser
from guesswho.language.tokens import (
    AUXILIARY_VERBS,
    BE,
    COORDINATORS,
    DO,
    HAVE,
    NEGATIONS,
    PRONOUNS,
    RELATIVE_PRONOUNS,
    Token,
)

_SCOPE_WORDS = NEGATIONS | {"with", "either", "both"}
_OPENING_WORDS = _SCOPE_WORDS | AUXILIARY_VERBS | PRONOUNS | RELATIVE_PRONOUNS
# These words can start a modifier that follows a noun, as in `a man who ...` or `a girl aged 8`.
_MODIFIER_OPENINGS = RELATIVE_PRONOUNS | HAVE | {"no", "not", "over", "under", "aged"}
# A conjunct that starts with one of these words has a predicate of its own.
_PREDICATE_OPENINGS = BE | DO | {"has", "wears", "with"}


@dataclass(eq=False)
class Conjunct:
    """One of the parts of a sentence that `and`, `or`, `with` or commas join.

    The sentence `is he bald or not wearing a hat` has two conjuncts.
    """

    coordinator: str  # This is the word or comma before it, which is empty for the first.
    tokens: list[Token] = field(default_factory=list)
    bracketed: list[Conjunct] | None = None  # A group in brackets holds its conjuncts here.
    parsed: ParsedPhrase | None = None  # This is its meaning, once it has been parsed.
    # This is true if it shares words with the conjunct before it, as in `red or black hair`.
    shares_words: bool = False

    @property
    def question(self) -> Question:
        """The question that this piece of a sentence stands for, once it has been parsed."""
        assert self.parsed
        return self.parsed.question

    @property
    def opening(self) -> list[str]:
        """The function words at the start: `does he not have`, in `does he not have a hat`."""
        leading = takewhile(lambda token: token.is_one_of(_OPENING_WORDS), self.tokens)
        return [token.word for token in leading]

    @property
    def negations(self) -> list[str]:
        """The negating words in this piece of a sentence, such as `no` and `without`, in order."""
        return [token.word for token in self.tokens if token.is_one_of(NEGATIONS)]

    @property
    def phrase(self) -> list[Token]:
        """The words that say what is asked: all but negations, `with`, `either` and `both`."""
        return [token for token in self.tokens if not token.is_one_of(_SCOPE_WORDS)]

    @property
    def is_clause(self) -> bool:
        """Whether this phrase has its own subject, as `is he tall` and `who is bald` do."""
        words = set(self.opening)
        return bool(words & RELATIVE_PRONOUNS or (words & PRONOUNS and self.has(AUXILIARY_VERBS)))

    def has(self, words: Collection[str]) -> bool:
        """Return whether any of `words` occurs in this piece of a sentence.

        Words inside quotes or a fixed phrase, such as the `and` of `salt and pepper`, do not count.
        """
        return any(token.is_one_of(words) for token in self.tokens)

    def with_question(self, question: Question) -> Conjunct:
        """Return a copy of this piece of a sentence that stands for the given question."""
        return replace(self, parsed=ParsedPhrase(question))


def split_conjuncts(
    parser: PhraseParser, tokens: Iterator[Token], depth: int = 0
) -> list[Conjunct]:
    """Split a sentence's tokens at `and`, `or`, commas and modifiers such as `with a hat`.

    Brackets are handled by recursive descent: `depth` counts the open brackets, and a nested call
    consumes tokens up to its closing bracket.
    """
    check_nesting(depth)
    conjuncts = [Conjunct("")]
    for token in tokens:
        last = conjuncts[-1]
        if token.is_one_of({")"}) and depth:
            break
        follows_group = last.bracketed is not None
        if token.is_one_of(COORDINATORS):
            if last.coordinator == "," and not last.tokens and not follows_group:
                conjuncts.pop()  # The comma in `, or` adds nothing.
            conjuncts.append(Conjunct(token.word))
        elif token.is_one_of({"("}) and not (follows_group or parser.content_tokens(last.phrase)):
            last.bracketed = split_conjuncts(parser, tokens, depth + 1)
        elif token.is_one_of({"(", ")", '"'}) or (follows_group and parser.content_tokens([token])):
            raise QuestionError(
                f"I can't follow the question from “{parser.text[token.start :]}”. "
                "Join its parts with “and” or “or”."
            )
        else:
            last.tokens.append(token)
    else:
        if depth:
            raise QuestionError("The question opens a bracket and does not close it.")
    conjuncts = _without_asides(parser, conjuncts)
    return [part for conjunct in conjuncts for part in _split_at_modifiers(parser, conjunct)]


def resolve_scopes(parser: PhraseParser, conjuncts: list[Conjunct]) -> Question:
    """Join the parsed parts of a sentence into one question, by English rules of precedence.

    From tightest to loosest, the groups are: the scope of a negation, alternatives that share a
    word (`red or black hair`), `either ... or`, a noun with its modifiers, and a clause. Raises
    `AmbiguousQuestionError` where people would group the parts in different ways.
    """
    _resolve_commas(parser, conjuncts)
    conjuncts = _apply_negations(parser, conjuncts)
    conjuncts = _combine_runs(
        conjuncts, lambda first, later: later.coordinator == "or" and later.shares_words
    )
    conjuncts = _combine_runs(
        conjuncts, lambda first, later: later.coordinator == "or" and first.has({"either"})
    )
    conjuncts = _attach_modifiers(parser, conjuncts)
    conjuncts = _combine_runs(conjuncts, lambda first, later: not later.is_clause)
    return combine(conjuncts)


def combine(conjuncts: list[Conjunct]) -> Question:
    """Join the questions of a sentence's pieces into one, with `and` binding tighter than `or`."""
    alternatives: list[list[Question]] = []
    for conjunct in conjuncts:
        if conjunct.coordinator == "or" or not alternatives:
            alternatives.append([])
        alternatives[-1].append(conjunct.question)
    return any_of(list(dict.fromkeys(_without_repeats(all_of(each)) for each in alternatives)))


def _without_repeats(question: Question) -> Question:
    """Drop repeated parts of an `and`, such as the second `furry` in `black and white fur`."""
    return all_of(list(dict.fromkeys(question.parts))) if isinstance(question, And) else question


def scope_error(parser: PhraseParser, advice: str) -> AmbiguousQuestionError:
    """Return the error for a sentence with two readings, ending in advice on how to reword it."""
    return AmbiguousQuestionError(f"“{parser.text}” could mean two things. {advice}")


def _without_asides(parser: PhraseParser, conjuncts: list[Conjunct]) -> list[Conjunct]:
    """Drop filler that commas set off at either end of a sentence: `um, is he bald, please?`."""

    def is_empty(conjunct: Conjunct) -> bool:
        return conjunct.bracketed is None and not parser.content_tokens(conjunct.tokens)

    while len(conjuncts) > 1 and conjuncts[1].coordinator == "," and is_empty(conjuncts[0]):
        conjuncts = [replace(conjuncts[1], coordinator=""), *conjuncts[2:]]
    while conjuncts[-1].coordinator == "," and is_empty(conjuncts[-1]):
        conjuncts = conjuncts[:-1]
    return conjuncts


def _split_at_modifiers(parser: PhraseParser, conjunct: Conjunct) -> Iterator[Conjunct]:
    """Yield a noun and each modifier that follows it as separate pieces of the sentence.

    `a man with a hat`, `a man who has a hat` and `a man wearing a hat` each give two, and the
    second has the coordinator `with`. Except at `with` and `without`, a phrase that has a meaning
    as a whole is not split.
    """
    index = 0
    while (index := index + 1) < len(conjunct.tokens):
        token, following = conjunct.tokens[index], conjunct.tokens[index + 1 : index + 2]
        is_with = token.is_one_of({"with", "without"})
        is_comparative = any(each.word == "than" for each in following)
        if not (is_with or is_comparative or token.is_one_of(_MODIFIER_OPENINGS)):
            continue
        head = Conjunct(conjunct.coordinator, conjunct.tokens[:index])
        modifier = Conjunct("with", conjunct.tokens[index:])
        if not (parser.content_tokens(head.phrase) and parser.content_tokens(modifier.phrase)):
            continue
        if is_with or (_can_take_modifier(parser, head) and not parser.try_parse(conjunct.phrase)):
            yield head
            conjunct, index = modifier, 0
        elif (
            token.is_one_of({"no"})
            and parser.try_parse(head.phrase)
            and not parser.try_parse(conjunct.phrase)
        ):
            yield head  # This is a list without its commas, such as `no beard no hat`.
            conjunct, index = replace(modifier, coordinator=","), 0
    yield conjunct


def _can_take_modifier(parser: PhraseParser, conjunct: Conjunct) -> bool:
    """Return whether a phrase says what someone is (`a man`, `bald`), so `who ...` may follow."""
    if not (parsed := parser.try_parse(conjunct.phrase)):
        return False
    return parser.ends_in_category_noun(parsed.question) or parser.is_copular(parsed.question)


def _resolve_commas(parser: PhraseParser, conjuncts: list[Conjunct]) -> None:
    """Replace each comma, in place, with the `and`, `or` or `nor` that ends its list.

    In a list that has no such word, a comma means `and`. The exceptions are lists such as
    `no hat, glasses` and `red, black hair`, which are refused as ambiguous.
    """
    closing = ""
    for previous, conjunct in reversed(list(pairwise(conjuncts))):
        is_dependent = not conjunct.negations and (conjunct.shares_words or previous.negations)
        if conjunct.coordinator != ",":
            closing = conjunct.coordinator if conjunct.coordinator in ("and", "or", "nor") else ""
        elif not closing and is_dependent:
            raise scope_error(parser, "Use “and” or “or” instead of the comma.")
        else:
            conjunct.coordinator = closing or "and"


def _apply_negations(parser: PhraseParser, conjuncts: list[Conjunct]) -> list[Conjunct]:
    """Merge each negated phrase with the others in its scope, and negate their questions.

    The two phrases of `no hat or glasses` become one, which asks `not hat and not glasses`.
    """
    result: list[Conjunct] = []
    for first, *others in _runs(conjuncts, partial(_is_in_scope_of_negation, parser)):
        check_nesting(len(first.negations))
        parts = [conjunct.question for conjunct in (first, *others)]
        if first.coordinator == "nor" and not (result and result[-1].negations):
            raise scope_error(parser, "Use “neither” with “nor”.")
        is_negated = len(first.negations) % 2 or first.coordinator == "nor"
        question = all_of(list(map(negate, parts))) if is_negated else any_of(parts)
        result.append(first.with_question(question))
    return result


def _is_in_scope_of_negation(parser: PhraseParser, first: Conjunct, later: Conjunct) -> bool:
    """Return whether a negation in `first` also applies to `later`, as in `no hat or glasses`.

    Raises `AmbiguousQuestionError` if people would disagree, as they do about
    `doesn't have a hat and glasses`.
    """
    if not first.negations or later.negations:
        return False
    if later.is_clause or later.coordinator in ("but", "with"):
        return False
    if later.coordinator == "nor":
        return True
    has_own_predicate = parser.source_text(later.tokens[:1]).lower() in _PREDICATE_OPENINGS
    if has_own_predicate or first.bracketed or later.bracketed:
        return False
    if set(first.opening) == {"not"}:
        return False  # This is the formal grammar's `not`, which applies to one test only.
    negation = first.negations[-1]
    if negation != "not" and parser.is_copular(later.question):
        return False  # In `no hat or bald`, the `no` cannot apply to an adjective.
    if later.coordinator == "and":
        is_ambiguous = first.has({"both"}) or (negation != "no" and first.tokens[0].word != "not")
    else:
        is_ambiguous = negation == "no" and later.tokens[0].is_one_of({"a", "an"})
    if is_ambiguous:
        raise scope_error(parser, "Use “neither … nor”, or put the “not” part last.")
    return later.coordinator == "or"


def _attach_modifiers(parser: PhraseParser, conjuncts: list[Conjunct]) -> list[Conjunct]:
    """Merge each noun with its modifiers: `a man with a hat or glasses` is a man with either.

    Raises `AmbiguousQuestionError` if the noun is negated, or if the modifier could belong to
    more than one noun, as in `a man or a woman with a hat`.
    """
    heads = [conjunct for conjunct, after in pairwise(conjuncts) if after.coordinator == "with"]

    def continues(group: list[Conjunct], conjunct: Conjunct) -> bool:
        """Return whether a phrase modifies the noun that heads `group`, and is not a new noun."""
        if conjunct.coordinator == "with":
            return True
        is_name = any(test.trait == NAME for test in tests_in(conjunct.question))
        is_noun = is_name or parser.ends_in_category_noun(conjunct.question)
        return len(group) > 1 and not (is_noun or conjunct.is_clause or conjunct in heads)

    groups: list[list[Conjunct]] = []
    for conjunct in conjuncts:
        if groups and continues(groups[-1], conjunct):
            groups[-1].append(conjunct)
        else:
            groups.append([conjunct])

    merged = []
    for index, group in enumerate(groups):
        head, *modifiers = group
        is_second_alternative = (
            head.coordinator == "or" and not head.is_clause and len(groups[index - 1]) == 1
        )
        if modifiers and (head.negations or is_second_alternative):
            raise scope_error(parser, "Put brackets around the parts that go together.")
        parts = _combine_runs(group, lambda first, later: later.coordinator != "with")
        merged.append(head.with_question(combine(parts)))
    return merged


def _runs(
    conjuncts: list[Conjunct], joins: Callable[[Conjunct, Conjunct], bool]
) -> list[list[Conjunct]]:
    """Group a sentence's neighbouring phrases into runs, as `joins` decides.

    A phrase extends the run before it if `joins(run[0], phrase)` is true.
    """
    runs: list[list[Conjunct]] = []
    for conjunct in conjuncts:
        if runs and joins(runs[-1][0], conjunct):
            runs[-1].append(conjunct)
        else:
            runs.append([conjunct])
    return runs


def _combine_runs(
    conjuncts: list[Conjunct], joins: Callable[[Conjunct, Conjunct], bool]
) -> list[Conjunct]:
    """Merge each run of a sentence's neighbouring phrases into one, as if it were in brackets.

    A phrase extends the run before it if `joins(run[0], phrase)` is true.
    """
    return [run[0].with_question(combine(run)) for run in _runs(conjuncts, joins)]
