"""MERGED: rewrite as one docstring.

A question cut into items, at `and`, `or`, `with`, commas and brackets.

How far a `no`, a `with` or a comma reaches. Where people would differ, we refuse.

The items of a list share words. In `blue or brown hair`, the blue is hair or it is nothing.

Everyday English -> a question, in four steps.

1. `tokens`:  is it a man with no hat or glases  ->  words, with slips mended
2. `items`:   is it a man | with no hat | or glasses
3. `phrases` and `sharing`:  gender=male | hat | glasses
4. `scopes`:  gender=male and not hat and not glasses
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from guesswho.board.board import NAME, Board
from guesswho.board.question import Question, all_of, any_of, is_guess, negate, tests_in
from guesswho.errors import AmbiguousQuestionError, QuestionError
from guesswho.language.comparisons import bound_comparisons
from guesswho.language.lexicon import meanings_of, words_of_kind
from guesswho.language.lookup import Reading, check_nesting
from guesswho.language.phrasebook import Phrasebook, phrasebook
from guesswho.language.phrases import Found, PhraseReader
from guesswho.language.tokens import (
    BE,
    DO,
    HAVE,
    JOINTS,
    NEGATIONS,
    PRONOUNS,
    RELATIVES,
    SIGNS,
    VERBS,
    Token,
    implied,
    tokens_of,
)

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


def gathered(reader: PhraseReader, items: list[Item]) -> Question:
    """The items as one question. What binds tightest is gathered first."""
    _settle_commas(reader, items)
    items = _gather_negations(reader, items)
    items = _gather(items, lambda first, item: item.joint == "or" and item.shares)
    items = _gather(items, lambda first, item: item.joint == "or" and first.has({"either"}))
    items = _gather_withs(reader, items)
    return joined(_gather(items, lambda first, item: not item.is_a_clause))


def joined(items: list[Item]) -> Question:
    """As the grammar has it: `and` binds tighter than `or`."""
    choices: list[list[Question]] = []
    for item in items:
        if item.joint == "or" or not choices:
            choices.append([])
        choices[-1].append(item.question)
    return any_of([all_of(parts) for parts in choices])


def unclear(reader: PhraseReader, advice: str) -> AmbiguousQuestionError:
    return AmbiguousQuestionError(f"{reader.text!r} can be read in two ways. {advice}")


def _settle_commas(reader: PhraseReader, items: list[Item]) -> None:
    """A comma is the `or` that ends its list, and otherwise `and`."""
    joint = ""
    for before, item in reversed(list(pairwise(items))):
        if item.joint != ",":
            joint = item.joint if item.joint in ("and", "or", "nor") else ""
        elif not joint and not item.negations and (item.shares or before.negations):
            raise unclear(reader, "Put 'and' or 'or' for the comma.")
        else:
            item.joint = joint or "and"


def _gather_negations(reader: PhraseReader, items: list[Item]) -> list[Item]:
    groups = _groups(items, lambda first, item: _is_denied_too(reader, first, item))
    result: list[Item] = []
    for first, *others in groups:
        check_nesting(len(first.negations))
        parts = [item.question for item in (first, *others)]
        if first.joint == "nor" and not (result and result[-1].negations):
            raise unclear(reader, "Put 'neither' before it.")
        is_denied = len(first.negations) % 2 or first.joint == "nor"
        question = all_of(list(map(negate, parts))) if is_denied else any_of(parts)
        result.append(first.meaning(question))
    return result


def _is_denied_too(reader: PhraseReader, first: Item, item: Item) -> bool:
    """Whether the negation in `first` takes in `item`, as it does in `no hat or glasses`."""
    if not first.negations or item.negations or item.is_a_clause or item.joint in ("but", "with"):
        return False
    if item.joint == "nor":
        return True
    has_its_own_verb = reader.typed(item.tokens[:1]).lower() in {*BE, *DO, "has", "wears", "with"}
    if has_its_own_verb or first.inner or item.inner:
        return False
    if set(first.opening) == {"not"}:
        return False  # the grammar's own `not`, which binds tightest
    negation = first.negations[-1]
    if negation != "not" and reader.is_a_state(item.question):
        return False  # `no hat or bald`
    if item.joint == "and":
        is_unclear = first.has({"both"}) or (negation != "no" and first.tokens[0].word != "not")
    else:
        is_unclear = negation == "no" and item.tokens[0].is_one_of({"a", "an"})
    if is_unclear:
        raise unclear(reader, "Say 'neither … nor', or put what is denied last.")
    return item.joint == "or"


def _gather_withs(reader: PhraseReader, items: list[Item]) -> list[Item]:
    """`A man with a hat or glasses` is a man, whichever he has."""
    heads = [item for item, after in pairwise(items) if after.joint == "with"]

    def goes_on(group: list[Item], item: Item) -> bool:
        if item.joint == "with":
            return True
        is_someone = reader.ends_in_a_kind(item.question) or NAME in Found(item.question).traits
        return len(group) > 1 and not (is_someone or item.is_a_clause or item in heads)

    groups: list[list[Item]] = []
    for item in items:
        if groups and goes_on(groups[-1], item):
            groups[-1].append(item)
        else:
            groups.append([item])
    for place, (head, *had) in enumerate(groups):
        follows_a_choice = (
            head.joint == "or" and not head.is_a_clause and len(groups[place - 1]) == 1
        )
        if had and (head.negations or follows_a_choice):
            raise unclear(reader, "Put brackets around what goes together.")
    return [
        group[0].meaning(joined(_gather(group, lambda first, item: item.joint != "with")))
        for group in groups
    ]


def _groups(items: list[Item], goes_with: Callable[[Item, Item], bool]) -> list[list[Item]]:
    """Runs of items that go with the first of their run."""
    groups: list[list[Item]] = []
    for item in items:
        if groups and goes_with(groups[-1][0], item):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


def _gather(items: list[Item], goes_with: Callable[[Item, Item], bool]) -> list[Item]:
    return [group[0].meaning(joined(group)) for group in _groups(items, goes_with)]


_LONGEST_LOAN = 6  # words


def look_up_item(reader: PhraseReader, items: Sequence[Item], place: int) -> Found:
    """What an item means. Those before it have been looked up."""
    item, phrase = items[place], [*map(implied, _implied_verbs(items, place)), *items[place].phrase]
    own, gist = reader.attempt(phrase), reader.gist(phrase)
    if own and len(gist) > 1 and not own.is_bare:
        return own
    is_a_thing = len(gist) == 1 and any(not each.value for each in meanings_of(gist[0].word))
    is_a_noun = own and (is_a_thing or reader.is_a_kind(own.question))
    is_a_colour = len(gist) == 1 and gist[0].word in words_of_kind("colours")
    for there, loans in _lenders(reader, items, place) if gist else ():
        lender = items[there]
        theirs = lender.found or reader.attempt(lender.phrase)
        is_an_object = there < place and reader.is_an_action(lender.question)  # eats meat or fish
        for shared in filter(None, map(reader.attempt, _with_each(phrase, loans))):
            if own and own.question == shared.question and not own.is_bare:
                return own
            is_a_value = is_an_object or reader.book.clause(next(tests_in(shared.question))).feature
            stays = own and (own.traits == shared.traits or (is_a_noun and not is_a_value))
            if own and own.question != shared.question and there < place and stays:
                continue  # `dwarf planet or planet`, `a baseball hat or glasses`
            is_a_fellow = theirs and shared.traits & theirs.traits
            if not own or own.is_bare or is_a_colour or is_a_fellow or is_an_object:
                for each in items[min(there, place) + 1 : max(there, place) + 1]:
                    each.shares = True
                return own if own and own.question == shared.question else Found(shared.question)
        if (
            own
            and own.is_bare
            and theirs
            and _belongs_with(reader, gist[0].word, own, lender, theirs)
        ):
            raise AmbiguousQuestionError(
                f"{reader.typed(gist)!r} seems to go with "
                f"{reader.typed(reader.gist(lender.phrase))!r}, "
                f"and nobody on this board has it there. If you mean {own.question}, say that."
            )
    is_compared = place and items[place - 1].has({"than"}) and not item.opening
    if own and not (is_compared and is_guess(own.question)):  # than a cat or a dog
        return own
    reader.find(phrase)  # which says if it is ambiguous
    if place and reader.attempt(item.phrase):
        raise QuestionError(
            f"{reader.typed(gist)!r} does not go on from what is before it. Ask it in full."
        )
    raise reader.refusal(item.phrase)


def _implied_verbs(items: Sequence[Item], place: int) -> list[str]:
    """In `can it fly or swim`, the second item has the verb of the first."""
    for item in reversed(items[: place + 1]):
        verbs = [token.word for token in item.tokens if token.is_one_of(VERBS)]
        if item.has({"with", "without", "no"}) and not verbs:
            return ["have"]
        if verbs or item.joint == "with":
            return [] if item is items[place] else verbs
    return []


def _lenders(
    reader: PhraseReader, items: Sequence[Item], place: int
) -> Iterator[tuple[int, list[tuple[list[str], list[str]]]]]:
    """The longer phrases nearby in the list, each with the words it may lend before or after."""

    def goes_on(there: int) -> bool:
        item = items[there]
        is_whole = item.has(VERBS) or item.is_a_clause or any(map(_ends_a_quote, item.tokens))
        return not (item.joint == "with" or item.inner or is_whole)

    def words_at(there: int) -> list[str]:
        return [each.word for each in reader.gist(items[there].phrase) if each.word not in SIGNS]

    if items[place].has(SIGNS) and not items[place].phrase[0].is_one_of(SIGNS):
        return
    earlier = (there - 1 for there in takewhile(goes_on, range(place, 0, -1)))
    for there in earlier:
        if len(words := words_at(there)) > 1:
            sizes = range(min(len(words) - 1, _LONGEST_LOAN), 0, -1)
            yield there, [*((words[:n], []) for n in sizes), *(([], words[-n:]) for n in sizes)]
            if not items[there].shares:
                break
    for there in takewhile(goes_on, range(place + 1, len(items))):
        if len(words := words_at(there)) > 1:
            if not items[there].has(SIGNS):
                sizes = range(min(len(words) - 1, _LONGEST_LOAN), 0, -1)
                yield there, [([], words[-n:]) for n in sizes]
            break


def _ends_a_quote(token: Token) -> bool:
    return token.is_quoted and token.word == "?"


def _with_each(
    phrase: list[Token], loans: list[tuple[list[str], list[str]]]
) -> Iterator[list[Token]]:
    for before, after in loans:
        yield [*map(implied, before), *phrase, *map(implied, after)]


def _belongs_with(reader: PhraseReader, word: str, own: Found, lender: Item, theirs: Found) -> bool:
    """Whether a bare value is the sort of thing that the neighbour's trait could have."""
    if own.traits == theirs.traits or NAME in own.traits | theirs.traits or meanings_of(word):
        return False
    colours = words_of_kind("colours")
    if word in colours and lender.has(colours | {"blond", "blonde", "ginger"}):
        return True
    traits = (reader.board.trait_named[name] for name in own.traits | theirs.traits)
    return bool(set.intersection(*(set(trait.label_by_key) for trait in traits)) - {"none"})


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
    one_by_one = [item.meaning(negate(item.question)) if item.negations else item for item in items]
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
