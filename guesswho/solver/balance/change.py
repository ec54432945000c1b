"""The change of one cell that helps a board most: first to part twins, then to save questions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import comb
from typing import NamedTuple

from guesswho.board.board import Board, Trait, labels_in
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.sets import Character
from guesswho.solver.balance.difficulty import least_total
from guesswho.solver.bounds import halving_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.strategy import entropy_strategy
from guesswho.tables.table import Kind, Value


class Merit(NamedTuple):
    """Less is better."""

    twin_pairs: int
    total_questions: int  # over every secret, one trait at a time


class Change(NamedTuple):
    card: Character
    trait: str
    value: Value
    before: Merit
    after: Merit


def best_change(
    board: Board, cards: Sequence[Character], is_optimal: bool, budget: Budget
) -> tuple[Change | None, bool]:
    """Of equals, that of the card listed first; and whether none can be better.

    Questions are those of the optimal strategy, or else of the entropy one.
    """

    def questions(board: Board) -> int:
        budget.check()
        vocabulary = Vocabulary(board, Level.SINGLE)
        if is_optimal:
            return least_total(vocabulary, board.everyone, budget)
        return entropy_strategy(vocabulary, board.everyone, budget).total_questions

    found, perfect = None, Merit(0, halving_total(len(board)))
    group_size = {board.character(name): len(names) for names in board.twins for name in names}
    cards = sorted(cards, key=lambda card: -group_size.get(card, 1))  # the most pairs to part first
    try:
        best = before = Merit(_twin_pairs(board), questions(board))
        for card, trait, value, changed in _changes(board, cards):
            if best == perfect:
                break
            budget.check()
            pairs = _twin_pairs(changed)
            if pairs <= best.twin_pairs and (merit := Merit(pairs, questions(changed))) < best:
                found, best = Change(card, trait, value, before, merit), merit
    except OutOfBudget:
        return found, False
    return found, True


def _twin_pairs(board: Board) -> int:
    return sum(comb(len(names), 2) for names in board.twins)


def _changes(
    board: Board, cards: Sequence[Character]
) -> Iterator[tuple[Character, str, Value, Board]]:
    for card in cards:
        for place, trait in enumerate(board.traits):
            for value in _other_values(trait, trait.values[card]):
                values = (*trait.values[:card], value, *trait.values[card + 1 :])
                traits = list(board.traits)
                traits[place] = replace(trait, values=values)
                yield card, trait.name, value, replace(board, traits=tuple(traits))


def _other_values(trait: Trait, value: Value) -> list[Value]:
    """Those that the trait has elsewhere; for a list, with one label put in or taken out."""
    if trait.kind is Kind.FLAG:
        return [not value]
    if trait.kind is Kind.LIST:
        held = labels_in(value)
        return [
            tuple(each for each in held if each != label) if label in held else (*held, label)
            for label in trait.holders
        ]
    return [each for each in dict.fromkeys(trait.values) if each not in (value, None)]
