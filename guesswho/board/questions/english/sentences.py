"""Everyday English -> a question, in four steps.

1. `tokens`:  is it a man with no hat or glases  ->  words, with slips mended
2. `items`:   is it a man | with no hat | or glasses
3. `phrases` and `sharing`:  gender=male | hat | glasses
4. `scopes`:  gender=male and not hat and not glasses
"""

from guesswho.board.board import Board
from guesswho.board.questions.english.comparisons import bound_comparisons
from guesswho.board.questions.english.items import Item, items_of
from guesswho.board.questions.english.phrasebook import Phrasebook, phrasebook
from guesswho.board.questions.english.phrases import Found, PhraseReader
from guesswho.board.questions.english.scopes import gathered, joined, unclear
from guesswho.board.questions.english.sharing import look_up_item
from guesswho.board.questions.english.tokens import (
    PRONOUNS,
    RELATIVES,
    SIGNS,
    VERBS,
    Token,
    tokens_of,
)
from guesswho.board.questions.lookup import Reading
from guesswho.board.questions.question import opposite
from guesswho.errors import QuestionError

MOST_ITEMS = 200
_IDIOMS = {
    "as well as": "and", "as well": "", "or both": "", "a he": "male", "a she": "female",
    "never": "not", "non": "not", "other than": "not", "anything but": "not", "lacks": "without",
    "lack": "without", "is it true that": "", "can you tell me if": "", "would you say": "",
    "i think": "", "my guess is": "is it", "i guess": "is it", "how about": "", "what about": "",
    "by any chance": "", "at all": "", "your guy": "your",
}  # fmt: skip
_AFTER_THE_ONE = RELATIVES | {"with", "without", "wearing", "("}
_BEFORE_A_QUOTE = {"is the answer": "", "yes to": "", "no to": "not"}


def read(board: Board, text: str) -> Reading:
    book = phrasebook(board)
    reader, typed = PhraseReader(book, text), tokens_of(text)
    mended = [each._replace(word=word) for each in typed for word in book.respelt(each.word)]
    tokens = _simplified(book, bound_comparisons(book.bound(mended[:])))
    is_as_typed = {token.word for token in tokens} <= {token.word for token in typed}
    opening = zip(tokens, (VERBS, {"not"}, PRONOUNS), strict=False)
    if len(tokens) > 2 and all(token.is_one_of(words) for token, words in opening):
        raise unclear(reader, "Ask it without the n't.")
    question, is_literal = _reading(reader, items_of(reader, iter(tokens)))
    return Reading(question, is_literal and is_as_typed)


def _reading(reader: PhraseReader, items: list[Item]) -> Reading:
    if len(items) > MOST_ITEMS:
        raise QuestionError(f"A question in English may join {MOST_ITEMS} things; this joins more.")
    for place, item in enumerate(items):
        if item.inner is not None:
            item.found = Found(*_reading(reader, item.inner))
        elif item.phrase:
            item.found = look_up_item(reader, items, place)
        else:
            later = [token for each in items[place + 1 :] for token in each.tokens]
            where = f"column {later[0].start + 1}" if later else "the end"
            raise QuestionError(f"Expected a trait at {where} of {reader.text!r}.")
    is_literal = all(
        item.found and item.found.is_literal and item.joint in ("", "and", "but", "or")
        for item in items
    )
    one_by_one = [
        item.meaning(opposite(item.question)) if item.negations else item for item in items
    ]
    joints = {item.joint for item in items[1:]}
    could_be_grouped = "or" in joints and (
        len(joints) > 1 or any(each.negations for each in items[:-1])
    )
    question = gathered(reader, items)
    return Reading(question, is_literal and not could_be_grouped and question == joined(one_by_one))


def _simplified(book: Phrasebook, tokens: list[Token]) -> list[Token]:
    """With idioms put more simply, and without the noun in `your character` and `the one who`."""
    idioms = _IDIOMS | (_BEFORE_A_QUOTE if any(token.is_quoted for token in tokens) else {})
    kept: list[Token] = []
    place = 0
    while place < len(tokens):
        token, last = tokens[place], kept[-1].word if kept else ""
        ahead = [each.word for each in tokens[place : place + 5] if not each.is_bound]
        words = next((each for each in map(str.split, idioms) if each == ahead[: len(each)]), None)
        if words and not token.is_bound and not book.is_own(words):
            kept += [token._replace(word=word) for word in idioms[" ".join(words)].split()]
            place += len(words)
            continue
        is_the_one = token.word == "one" and bool(_AFTER_THE_ONE.intersection(ahead[1:2]))
        if last in SIGNS | {":"} and token.word in ("no", "with", "without", "both"):
            kept.append(token._replace(is_bound=True))  # a value, as in `hat=no`
        elif not (is_the_one or (last in ("your", "this") and book.is_a_subject(token.word))):
            kept.append(token)
        place += 1
    return kept
