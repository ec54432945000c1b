"""Writes the "Did you mean ...?" advice for a phrase that means nothing on a board."""

from collections.abc import Collection, Iterator
from itertools import islice

from guesswho.board.board import NAME, Board, Trait, per_board
from guesswho.board.question import TraitTest
from guesswho.errors import QuestionError
from guesswho.language.phrasing import phrase_briefly
from guesswho.tables.table import Kind
from guesswho.text import close_matches, fold, listed

_MAX_LABELS_PER_TRAIT = 200
_MAX_WORDS_COMPARED = 250  # Comparing a typo with more words than this would be slow.


def unknown_phrase_error(board: Board, phrase: str, key_words: str) -> QuestionError:
    """Return the error for a phrase that matches nothing on the board, with suggestions.

    `phrase` is the text as typed, and `key_words` is the same text without its stop words.
    """
    return QuestionError(f"This board has no trait or name {phrase!r}.{_advice(board, key_words)}")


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


def _advice(board: Board, key_words: str) -> str:
    """Return a sentence suggesting the tests spelt most like `key_words`, or listing the traits."""
    tests_by_word = _tests_by_word(board)
    words: Collection[str] = tests_by_word
    if len(words) > _MAX_WORDS_COMPARED:
        words = [word for word in words if word.startswith(key_words[:2])][:_MAX_WORDS_COMPARED]
    if close := list(
        dict.fromkeys(str(tests_by_word[word]) for word in close_matches(key_words, words))
    ):
        return f" Did you mean {listed(close, 'or')}?"
    traits = [trait.name for trait in board.traits]
    return f" Its traits are {listed(traits)}." if traits else ""


@per_board
def _tests_by_word(board: Board) -> dict[str, TraitTest]:
    """Map each name, label and short wording on the board, such as `red hair`, to its test."""
    names = board.character_by_key.items()
    tests_by_word = {key: TraitTest(NAME, "=", board.names[character]) for key, character in names}
    for test in (test for trait in board.traits for test in example_tests(trait)):
        label = test.value if test.relation == "=" else test.trait
        tests_by_word |= dict.fromkeys([fold(str(label)), fold(phrase_briefly(board, test))], test)
    return tests_by_word
