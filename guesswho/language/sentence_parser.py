"""A rule-based parser that turns a sentence of everyday English into a question.

It works in four steps, shown here for `is it a man with no hat or glases`:

1. Tokenise, correct typos and simplify idioms:  is it a man with no hat or glasses
2. Split into conjuncts (`coordination`):        is it a man | with no hat | or glasses
3. Parse each conjunct (`phrase_parser`):        gender=male | hat | glasses
4. Resolve scopes (`coordination`):              gender=male and not hat and not glasses

Step 3 also resolves ellipsis, where a conjunct leaves out words that a neighbour supplies. In
`blue or brown hair`, `blue` means blue hair or nothing at all. It never means blue eyes.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from guesswho.board.board import NAME, Board
from guesswho.board.question import Or, Question, is_guess, negate, tests_in, who_says_yes
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.comparisons import protect_comparisons
from guesswho.language.coordination import (
    Conjunct,
    combine,
    resolve_scopes,
    scope_error,
    split_conjuncts,
)
from guesswho.language.lexicon import meanings_of, word_class
from guesswho.language.phrase_parser import ParsedPhrase, PhraseParser
from guesswho.language.phrasebook import Phrasebook, phrasebook
from guesswho.language.suggestions import CANNOT_ANSWER, NOT_YES_OR_NO
from guesswho.language.tokens import (
    AUXILIARY_VERBS,
    BE,
    COMPARISON_SIGNS,
    NON,
    PRONOUNS,
    RELATIVE_PRONOUNS,
    Token,
    implied_token,
    tokenise,
)

_MAX_CONJUNCTS = 200
_MAX_ELIDED_WORDS = 6
# Each idiom maps to its simpler replacement. An empty replacement deletes the idiom.
_IDIOMS = {
    "as well as": "and", "as well": "", "or both": "", "a he": "male", "a she": "female",
    "never": "not", "other than": "not", "anything but": "not", "lacks": "without",
    "lack": "without", "is it true that": "", "can you tell me if": "", "would you say": "",
    "i think": "", "my guess is": "is it", "i guess": "is it", "how about": "", "what about": "",
    "by any chance": "", "at all": "", "your guy": "your", "a not": "a non",
    "a he or she": "male or female", "he or she": "they", "she or he": "they", "s or he": "they",
    "his or her": "their", "her or his": "their", "him or her": "them", "little or no": "no",
    "few or no": "no", "hardly any": "no", "or not ?": "?",
}  # fmt: skip
# These read back the form in which `phrasing` quotes a sentence: `Is the answer no to “...”?`.
_IDIOMS_BEFORE_A_QUOTE = {"is the answer": "", "yes to": "", "no to": "not"}
# People offer these pairs of traits as a choice: `is it big or small?`.
_OPPOSITES = [
    {"big", "small"}, {"big", "tiny"}, {"fast", "slow"}, {"tall", "short"}, {"wild", "pet"},
    {"on_land", "swims"}, {"on_land", "sea"}, {"hot_places", "cold_places"},
    {"herbivore", "eats_animals"},
]  # fmt: skip
# Before these words, `one` is a pronoun and not a number, as in `the one who`.
_AFTER_PRONOUN_ONE = RELATIVE_PRONOUNS | {"with", "without", "wearing", "("}


def parse_sentence(board: Board, text: str) -> ParsedPhrase:
    """Parse everyday English into a question: `is it a bald man` gives `bald and gender=male`.

    Raises `QuestionError` if the sentence is not about the board, or has more than one reading.
    """
    book = phrasebook(board)
    parser = PhraseParser(book, text)
    typed = tokenise(text)
    tokens = [
        each._replace(word=word) for each in typed for word in book.correct_spelling(each.word)
    ]
    tokens = _simplify_idioms(book, protect_comparisons(book.protect_phrases(tokens)))
    is_as_typed = {token.word for token in tokens} <= {token.word for token in typed}

    # People disagree about what yes means in reply to `isn't he bald?`.
    opening = zip(tokens, (AUXILIARY_VERBS, {"not"}, PRONOUNS), strict=False)
    if len(tokens) > 2 and all(token.is_one_of(words) for token, words in opening):
        raise scope_error(parser, "Ask it without “not” or “n't”.")

    if [token.word for token in tokens[-2:]] == ["or", "not"]:
        tokens = tokens[:-2]

    parsed = _parse_conjuncts(parser, split_conjuncts(parser, iter(tokens)))
    if _is_a_choice(board, parsed.question):
        assert isinstance(parsed.question, Or)
        problem = f"{NOT_YES_OR_NO} Ask about one choice at a time."
        raise QuestionError(problem, suggestions=parsed.question.parts)
    return ParsedPhrase(parsed.question, parsed.is_literal and is_as_typed)


def _is_a_choice(board: Board, question: Question) -> bool:
    """Return whether a question asks which of its alternatives is true, as `boy or girl` does.

    That is so if the alternatives are two opposites, such as big and small, or if they are about
    one trait and cover everyone.
    """
    if not isinstance(question, Or):
        return False
    traits = {test.trait for test in tests_in(question)}
    if len(traits) == 1:
        return NAME not in traits and who_says_yes(board, question) == board.everyone
    return set(map(str, question.parts)) in _OPPOSITES


def _simplify_idioms(book: Phrasebook, tokens: list[Token]) -> list[Token]:
    """Return the tokens with idioms replaced by simpler words, such as `as well as` by `and`.

    An idiom is left alone if the board uses its words. Nouns that say nothing about the secret are
    dropped: `character` from `your character`, `one` from `the one who`, and `animal` from
    `an animal with`.
    """
    idioms = _IDIOMS | (_IDIOMS_BEFORE_A_QUOTE if any(each.is_quoted for each in tokens) else {})
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token, last = tokens[index], kept[-1].word if kept else ""
        ahead = [each.word for each in tokens[index : index + 5] if not each.is_protected]
        idiom = next((each for each in map(str.split, idioms) if each == ahead[: len(each)]), None)
        if idiom and not token.is_protected and not book.uses_words(idiom):
            kept += [token._replace(word=word) for word in idioms[" ".join(idiom)].split()]
            index += len(idiom)
            continue
        is_empty_noun = token.word in ("one", "something") or (
            last in ("a", "an")
            and book.is_subject_noun(token.word)
            and not any(book.matches([token]))
        )
        is_pronoun = is_empty_noun and bool(_AFTER_PRONOUN_ONE.intersection(ahead[1:2]))
        if last in COMPARISON_SIGNS | {":"} and token.word in ("no", "with", "without", "both"):
            kept.append(token._replace(is_protected=True))  # It is a value, as in `hat=no`.
        elif not (is_pronoun or (last in ("your", "this") and book.is_subject_noun(token.word))):
            kept.append(token)
        index += 1
    return kept


def _parse_conjuncts(parser: PhraseParser, conjuncts: list[Conjunct]) -> ParsedPhrase:
    """Parse the phrases that `and`, `or` or commas join, and combine them into one question.

    They make up a sentence or a bracketed group. The result is marked literal only if every phrase
    uses the board's own words, and they are grouped just as the formal grammar would group them.
    """
    if len(conjuncts) > _MAX_CONJUNCTS:
        raise QuestionError(f"That question has too many parts. The limit is {_MAX_CONJUNCTS}.")
    for index, conjunct in enumerate(conjuncts):
        if conjunct.bracketed is not None:
            conjunct.parsed = _parse_conjuncts(parser, conjunct.bracketed)
        elif conjunct.phrase:
            conjunct.parsed = _parse_conjunct(parser, conjuncts, index)
        else:
            later = [token for each in conjuncts[index + 1 :] for token in each.tokens]
            where = f"before “{parser.source_text(later)}”" if later else "at the end"
            raise QuestionError(f"Part of the question is missing {where}.")

    # These checks come first because resolving scopes replaces the commas.
    is_literal = all(
        each.parsed and each.parsed.is_literal and each.coordinator in ("", "and", "but", "or")
        for each in conjuncts
    )
    coordinators = {each.coordinator for each in conjuncts[1:]}
    has_other_groupings = "or" in coordinators and (
        len(coordinators) > 1 or any(each.negations for each in conjuncts[:-1])
    )
    negated_singly = [
        each.with_question(negate(each.question)) if each.negations else each for each in conjuncts
    ]
    question = resolve_scopes(parser, conjuncts)
    is_literal = is_literal and not has_other_groupings and question == combine(negated_singly)
    return ParsedPhrase(question, is_literal)


def _parse_conjunct(
    parser: PhraseParser, conjuncts: Sequence[Conjunct], index: int
) -> ParsedPhrase:
    """Parse one of the phrases that `and` or `or` join, with any words that a neighbour supplies.

    The phrase is `conjuncts[index]`, and the earlier ones must have been parsed already. Negation
    is applied later, so `no hat` gives `hat`. Raises `QuestionError` if the phrase means nothing on
    the board.
    """
    conjunct = conjuncts[index]
    phrase = [*map(implied_token, _implied_verbs(conjuncts, index)), *conjunct.phrase]
    alone, content = parser.try_parse(phrase), parser.content_tokens(phrase)
    if alone and len(content) > 1 and not alone.is_bare:
        return alone
    if content and (completed := _resolve_ellipsis(parser, conjuncts, index, phrase, alone)):
        return completed
    if alone and _awaits_a_noun(parser, conjuncts, index, phrase, alone):
        suggestions = parser.error_for(conjuncts[index + 1].phrase).suggestions
        raise QuestionError(CANNOT_ANSWER, suggestions=suggestions)
    # In `bigger than a cat or a dog`, the dog is part of the comparison and is not a guess.
    is_compared = index and conjuncts[index - 1].has({"than"}) and not conjunct.opening
    if alone and not (is_compared and is_guess(alone.question)):
        return alone

    parser.parse(phrase)  # If the phrase is ambiguous, this raises the error that says so.
    if index and (by_itself := parser.try_parse(conjunct.phrase)):
        raise QuestionError(
            f"I can't tell how “{parser.source_text(content)}” fits with the words before it. "
            "Ask that part in full.",
            suggestions=[] if is_guess(by_itself.question) else [by_itself.question],
        )
    raise parser.error_for(conjunct.phrase)


def _awaits_a_noun(
    parser: PhraseParser,
    conjuncts: Sequence[Conjunct],
    index: int,
    phrase: list[Token],
    alone: ParsedPhrase,
) -> bool:
    """Return whether the phrase `conjuncts[index]` is an adjective for a noun still to come.

    In `does it have small or no wings`, `small` describes the wings and not the animal. `phrase`
    holds its tokens, and `alone` is what they mean by themselves.
    """
    words = {token.word for token in phrase}
    content = {token.word for token in parser.content_tokens(phrase)}
    is_adjective = content <= word_class("adjectives") | word_class("colours")
    is_object = "have" in words and BE.isdisjoint(words) and not meanings_of(" ".join(content))
    is_last = index + 1 == len(conjuncts)
    return is_adjective and is_object and not is_last and not alone.is_bare


def _resolve_ellipsis(
    parser: PhraseParser,
    conjuncts: Sequence[Conjunct],
    index: int,
    phrase: list[Token],
    alone: ParsedPhrase | None,
) -> ParsedPhrase | None:
    """Parse a short phrase with words from a neighbouring one: `red`, in `red or black hair`.

    `phrase` holds the tokens of `conjuncts[index]`, and `alone` is what they mean by themselves.
    Phrases that turn out to share words are marked as such. Returns None if no neighbour helps.
    Raises `AmbiguousQuestionError` if the phrase seems to belong to a neighbour's trait, but the
    board has no such value there.
    """
    content = parser.content_tokens(phrase)
    word, is_one_word = content[0].word, len(content) == 1
    is_colour = is_one_word and word in word_class("colours")
    is_thing = is_one_word and any(not each.value for each in meanings_of(word))
    is_noun = alone and (is_thing or parser.is_category_noun(alone.question))

    for source_index, completions in _ellipsis_sources(parser, conjuncts, index, phrase):
        source, is_earlier = conjuncts[source_index], source_index < index
        source_meaning = source.parsed or parser.try_parse(source.phrase)
        is_object = is_earlier and parser.is_action(source.question)  # As in `eats meat or fish`.
        for completed in filter(None, map(parser.try_parse, completions)):
            is_unchanged = alone and alone.question == completed.question
            if alone and is_unchanged and not alone.is_bare:
                return alone
            if alone and not is_unchanged and is_earlier:
                is_value = is_object or _is_value_of_named_trait(parser, completed.question)
                if alone.traits == completed.traits or (is_noun and not is_value):
                    # Nothing is left out of `dwarf planet or planet`, or of `a baseball hat or
                    # glasses`.
                    continue
            is_same_trait = source_meaning and completed.traits & source_meaning.traits
            if not alone or alone.is_bare or is_colour or is_same_trait or is_object:
                first, last = sorted((source_index, index))
                for conjunct in conjuncts[first + 1 : last + 1]:
                    conjunct.shares_words = True
                return alone if is_unchanged else ParsedPhrase(completed.question)
        if (
            alone
            and alone.is_bare
            and source_meaning
            and _could_be_value_of(parser, word, alone, source, source_meaning)
        ):
            raise AmbiguousQuestionError(
                f"“{parser.source_text(content)}” seems to go with "
                f"“{parser.source_text(parser.content_tokens(source.phrase))}”, "
                "but nobody on this board is like that.",
                suggestions=[source_meaning.question, alone.question],
            )
    return None


def _is_value_of_named_trait(parser: PhraseParser, question: Question) -> bool:
    """Return whether a question is worded with its trait as the subject: `Is their pet a dog?`."""
    return bool(parser.book.clause(next(tests_in(question))).possessed)


def _implied_verbs(conjuncts: Sequence[Conjunct], index: int) -> list[str]:
    """Return the auxiliary verbs that the phrase `conjuncts[index]` implies but does not contain.

    In `can it fly or swim`, `swim` inherits `can` from the phrase before it. The words `with`,
    `without` and `no` imply `have`.
    """
    for conjunct in reversed(conjuncts[: index + 1]):
        verbs = [token.word for token in conjunct.tokens if token.is_one_of(AUXILIARY_VERBS)]
        if conjunct.has({"with", "without", "no"}) and not verbs:
            return ["have"]
        if verbs or conjunct.coordinator == "with":
            return [] if conjunct is conjuncts[index] else verbs
    return []


def _ellipsis_sources(
    parser: PhraseParser, conjuncts: Sequence[Conjunct], index: int, phrase: list[Token]
) -> Iterator[tuple[int, list[list[Token]]]]:
    """Yield each nearby phrase that could supply words left out of the phrase `conjuncts[index]`.

    Each result is that neighbour's index, and the ways to complete `phrase` with its words, longest
    first. An earlier neighbour can supply its first or its last words (`eats meat or fish`), and a
    later one only its last (`red or black hair`).
    """

    def continues_list(position: int) -> bool:
        """Return whether a phrase is a fragment that carries on the list before it."""
        conjunct = conjuncts[position]
        is_quoted_question = any(each.is_quoted and each.word == "?" for each in conjunct.tokens)
        is_complete = conjunct.has(AUXILIARY_VERBS) or conjunct.is_clause or is_quoted_question
        return not (conjunct.coordinator == "with" or conjunct.bracketed or is_complete)

    def words_at(position: int) -> list[Token]:
        """Return the content words of the phrase at an index, for a neighbouring one to borrow."""
        content = parser.content_tokens(conjuncts[position].phrase)
        words = (each.word for each in content)
        return [implied_token(word) for word in words if word not in COMPARISON_SIGNS | {NON}]

    def lengths(words: list[Token]) -> range:
        """Return the numbers of words that could be borrowed from a phrase, largest first."""
        return range(min(len(words) - 1, _MAX_ELIDED_WORDS), 0, -1)

    conjunct = conjuncts[index]
    if conjunct.has(COMPARISON_SIGNS) and not conjunct.phrase[0].is_one_of(COMPARISON_SIGNS):
        return  # A formal comparison, such as `hair=red`, leaves nothing out.
    for position in takewhile(continues_list, range(index, 0, -1)):
        earlier = position - 1
        if len(words := words_at(earlier)) > 1:
            with_prefix = [words[:length] + phrase for length in lengths(words)]
            with_suffix = [phrase + words[-length:] for length in lengths(words)]
            yield earlier, with_prefix + with_suffix
            if not conjuncts[earlier].shares_words:
                break
    for later in takewhile(continues_list, range(index + 1, len(conjuncts))):
        if len(words := words_at(later)) > 1:
            if not conjuncts[later].has(COMPARISON_SIGNS):
                yield later, [phrase + words[-length:] for length in lengths(words)]
            break


def _could_be_value_of(
    parser: PhraseParser,
    word: str,
    alone: ParsedPhrase,
    neighbour: Conjunct,
    neighbour_meaning: ParsedPhrase,
) -> bool:
    """Return whether a lone word was probably meant as a value of its neighbour's trait.

    `alone` is what the word means by itself. In `blue or brown hair`, `blue` was meant as a hair
    colour, even on a board where only eyes are blue. The evidence is that both phrases name
    colours, or that their traits have a value in common.
    """
    names = alone.traits | neighbour_meaning.traits
    if alone.traits == neighbour_meaning.traits or NAME in names or meanings_of(word):
        return False
    colours = word_class("colours")
    if word in colours and neighbour.has(colours | {"blond", "blonde", "ginger"}):
        return True
    labels = (set(parser.board.trait_named[name].label_by_key) for name in names)
    return bool(set.intersection(*labels) - {"none"})
