"""How far a `no`, a `with` or a comma reaches. Where people would differ, we refuse."""

from collections.abc import Callable
from itertools import pairwise

from guesswho.board.board import NAME
from guesswho.board.questions.english.items import Item
from guesswho.board.questions.english.phrases import Found, PhraseReader
from guesswho.board.questions.english.tokens import BE, DO
from guesswho.board.questions.lookup import check_nesting
from guesswho.board.questions.question import Question, all_of, any_of, opposite
from guesswho.errors import AmbiguousQuestionError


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
        question = all_of(list(map(opposite, parts))) if is_denied else any_of(parts)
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
