"""Writes the errors for questions that cannot be answered, with the nearest questions that can.

The nearest questions are those that share the most words with the typed phrase. A rare word counts
for more than a common one (inverse document frequency), and an unknown word is matched by spelling.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import Question, TraitTest
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.lexicon import keys_of
from guesswho.language.phrasebook import Phrasebook, headings_of
from guesswho.language.phrasing import phrase_briefly, phrase_question
from guesswho.language.tokens import OPERATOR_WORDS, content_words, words_of
from guesswho.tables.table import Kind
from guesswho.text import close_matches, listed

CANNOT_ANSWER = "I can't answer that on this board."
NOT_YES_OR_NO = "That is not a yes-or-no question."

_MAX_SUGGESTIONS = 3
_MAX_UNKNOWN_WORDS = 3
_MAX_LABELS_PER_TRAIT = 200
_MAX_WORDS_COMPARED = 250  # Comparing a typo with more words than this would be slow.
_QUESTION_WORDS = frozenset({"what", "where", "when", "why", "how"})


def with_suggestions_in_words(board: Board, error: QuestionError) -> QuestionError:
    """Return the error with a message that ends by wording its suggestions, if it has any."""
    if not (suggestions := error.suggestions[:_MAX_SUGGESTIONS]):
        return error
    sentences = " ".join(phrase_question(board, question) for question in suggestions)
    message = f"{error.problem} You could ask: {sentences}"
    return type(error)(message, problem=error.problem, suggestions=suggestions)


def ambiguous_phrase_error(phrase: str, meanings: Sequence[Question]) -> AmbiguousQuestionError:
    """Return the error for a phrase with several meanings, which become its suggestions."""
    return AmbiguousQuestionError(
        f"“{phrase}” could mean more than one thing.", suggestions=meanings
    )


def unknown_phrase_error(book: Phrasebook, words: Sequence[str]) -> QuestionError:
    """Return the error for a phrase, given as its content words, that matches nothing on the board.

    The message names any unknown word, because a suggestion that leaves the word out may mean the
    opposite of what was typed: `sans lunettes` is not `lunettes`.
    """
    unknown = [word for word in dict.fromkeys(words) if not book.is_known_word(word)]
    unknown = unknown[:_MAX_UNKNOWN_WORDS]
    if words and words[0] in _QUESTION_WORDS:
        problem = NOT_YES_OR_NO
    elif unknown:
        quoted = listed([f"“{word}”" for word in unknown], "or")
        problem = f"{CANNOT_ANSWER} I don't know the word {quoted}."
    else:
        problem = CANNOT_ANSWER
    suggestions = _nearest_questions(book.board, words, unknown) or [
        test
        for trait in book.board.suggested_traits[:_MAX_SUGGESTIONS]
        for test in islice(example_tests(trait), 1)
    ]
    return QuestionError(problem, suggestions=suggestions)


def example_tests(trait: Trait) -> Iterator[TraitTest]:
    """Yield sample tests of a trait to suggest in an error message, such as `hair=red`.

    A numeric trait gives one comparison with its median.
    """
    if trait.kind is Kind.FLAG:
        yield TraitTest(trait.name)
    elif trait.kind is Kind.NUMBER:
        numbers = sorted(value for value in trait.values if isinstance(value, int | float))
        yield TraitTest(trait.name, ">", numbers[len(numbers) // 2] if numbers else 0)
    for label in islice(trait.holders, _MAX_LABELS_PER_TRAIT):
        yield TraitTest(trait.name, "=", label)


def _nearest_questions(
    board: Board, words: Sequence[str], unknown: Sequence[str]
) -> list[Question]:
    """Return the questions that are most like a phrase's content words, with the nearest first.

    `unknown` lists those of the words that may be typos. A guess is offered only if the whole
    phrase looks like a name, so `bigger than a lion` does not lead to a guess of the lion.
    """
    tests_by_key = _tests_by_key(board)
    keys = set(keys_of(words))
    for word in unknown:
        keys.update(_spelt_like(word, tests_by_key)[:1])
    scores: dict[Question, float] = defaultdict(float)
    for key in sorted(keys & tests_by_key.keys()):
        for test, weight in tests_by_key[key].items():
            scores[test] += weight / len(tests_by_key[key])
    if names := _spelt_like(" ".join(words), board.character_by_key) if unknown else []:
        scores[TraitTest(NAME, "=", board.names[board.character_by_key[names[0]]])] = 0.9
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MAX_SUGGESTIONS]
    return [question for question in ranked if 3 * scores[question] >= scores[ranked[0]]]


def _spelt_like(word: str, known: Collection[str]) -> list[str]:
    """Return the known words that start with the same letter as `word` and are spelt like it."""
    start = word[: 2 if len(known) > _MAX_WORDS_COMPARED else 1]
    similar = (each for each in known if each.startswith(start))
    return close_matches(word, islice(similar, _MAX_WORDS_COMPARED))


@per_board
def _tests_by_key(board: Board) -> dict[str, dict[TraitTest, float]]:
    """Map each normalised word to the one-trait questions that use it, and to its weight in each.

    The weight is a little higher in a question of fewer words, so `tail` prefers `tail` to `long
    tail`.
    """
    tests_by_key: dict[str, dict[TraitTest, float]] = defaultdict(dict)
    for trait in board.suggested_traits:
        headings = " ".join(headings_of(trait))
        for test in example_tests(trait):
            wording = f"{headings} {phrase_briefly(board, test)}"
            if trait.kind is Kind.FLAG:
                wording += f" {phrase_question(board, test).replace('your character', '')}"
            words = [
                each for each in content_words(words_of(wording)) if each not in OPERATOR_WORDS
            ]
            keys = set(keys_of(words))
            for key in keys.union(words):  # A typo is nearer to the whole word than to its key.
                tests_by_key[key][test] = 1 + 1 / len(keys)
    return dict(tests_by_key)
