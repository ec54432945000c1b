"""The items of a list share words. In `blue or brown hair`, the blue is hair or it is nothing."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from guesswho.board.board import NAME
from guesswho.board.questions.english.items import Item
from guesswho.board.questions.english.phrases import Found, PhraseReader
from guesswho.board.questions.english.tokens import SIGNS, VERBS, Token, implied
from guesswho.board.questions.lexicon import meanings_of, words_of_kind
from guesswho.board.questions.question import is_guess, tests_in
from guesswho.errors import AmbiguousQuestionError, QuestionError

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
