"""MERGED: rewrite as one docstring.

Traits that do little: those that are lopsided, and those that repeat another.

How hard each card is to find. One strategy favours some cards by the luck of its tie-breaks, so
this averages over all the strategies that are equally good.

The change of one cell that helps a board most: first to part twins, then to save questions.

All that `board --balance` finds out. Questions are of one trait, as in the box.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import comb
from random import Random
from typing import NamedTuple, TypeAlias

from guesswho.board.board import Board, Trait, labels_in
from guesswho.board.sets import Character, CharacterSet, members
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.bounds import halving_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import WinChance
from guesswho.solver.duel.position import Side
from guesswho.solver.optimal_tree import find_optimal_tree
from guesswho.solver.question_tree import greedy_tree
from guesswho.tables.table import Kind, Value

_LOPSIDED_BELOW = 1 / 4  # of the cards, on the smaller side
_NEARLY = 1 / 20  # of the cards


class TraitRole(NamedTuple):
    smaller_side: int  # of its most even question
    is_lopsided: bool
    repeats: str | None  # a trait that can ask all that this one can
    but_for: CharacterSet  # the few cards on which the two differ


def trait_roles(vocabulary: Vocabulary) -> dict[str, TraitRole]:
    board = vocabulary.board
    splits = defaultdict[str, set[CharacterSet]](set)

    def smaller(part: CharacterSet) -> CharacterSet:
        return min(sorted((part, board.everyone ^ part)), key=int.bit_count)

    for test, yes in vocabulary.tests(board.everyone):
        splits[test.trait].add(smaller(yes))
    places = {name: place for place, name in enumerate(splits)}

    def repeated(name: str) -> tuple[str | None, CharacterSet]:
        """Of two that repeat each other, only the later is said to."""
        own, near = splits[name], []
        for other, theirs in splits.items():
            if len(theirs) > len(own) or places[other] < places[name]:
                if own <= theirs:
                    return other, 0
                if len(own) == 1:
                    near += [(other, smaller(part ^ min(own))) for part in theirs]
        other, differing = min(near, key=lambda each: each[1].bit_count(), default=("", 0))
        is_near = differing.bit_count() <= min(_NEARLY * len(board), min(own).bit_count() / 4)
        return (other, differing) if other and is_near else (None, 0)

    roles = {}
    for name in board.trait_named:
        side = max(map(int.bit_count, splits.get(name, ())), default=0)
        is_lopsided = side < _LOPSIDED_BELOW * len(board)
        roles[name] = TraitRole(side, is_lopsided, *(repeated(name) if side else (None, 0)))
    return roles


_SAMPLED = 50

# The share of the strategies that make each split: a set, and one side of it.
_Shares: TypeAlias = dict[tuple[CharacterSet, CharacterSet], float]


class CardDifficulty(NamedTuple):
    questions: list[float]  # to find each card
    asked: dict[str, float]  # how many of a game's questions are about each trait
    strategies: int  # that were averaged
    are_optimal: bool  # and all that there are; if not, they are a sample of those that halve


def difficulty(vocabulary: Vocabulary, budget: Budget) -> CardDifficulty:
    try:
        (shares, strategies), are_optimal = _all_optimal(vocabulary, budget.share(0.6)), True
    except (OutOfBudget, RecursionError):
        (shares, strategies), are_optimal = _some_halving(vocabulary, budget), False
    board = vocabulary.board
    questions, asked = [0.0] * len(board), dict.fromkeys(board.trait_named, 0.0)
    for (candidates, part), share in shares.items():
        for card in members(candidates):
            questions[card] += share
        sides = part, candidates ^ part
        traits = {test.trait for test, yes in vocabulary.tests(candidates) if yes in sides}
        for trait in traits:
            asked[trait] += share * candidates.bit_count() / len(board) / len(traits)
    return CardDifficulty(questions, asked, strategies, are_optimal)


def least_total(vocabulary: Vocabulary, candidates: CharacterSet, budget: Budget) -> int:
    budget.check()
    solution = find_optimal_tree(vocabulary, candidates, budget)
    if not solution.proven:
        raise OutOfBudget
    return solution.strategy.total_questions


def _all_optimal(vocabulary: Vocabulary, budget: Budget) -> tuple[_Shares, int]:
    total = cache(lambda candidates: least_total(vocabulary, candidates, budget))
    floor = (lambda size: 0) if vocabulary.board.twins else halving_total
    best: dict[CharacterSet, list[CharacterSet]] = {}

    @cache
    def strategies(candidates: CharacterSet) -> int:
        size = candidates.bit_count()
        after = total(candidates) - size
        best[candidates] = [
            part
            for part in sorted(vocabulary.plain_parts(candidates))
            if floor(part.bit_count()) + floor(size - part.bit_count()) <= after
            and total(part) + total(candidates ^ part) == after
        ]
        return sum(beginning(candidates, part) for part in best[candidates]) or 1

    def beginning(candidates: CharacterSet, part: CharacterSet) -> int:
        return strategies(part) * strategies(candidates ^ part)

    everyone = vocabulary.board.everyone
    count, reach, shares = strategies(everyone), defaultdict(float, {everyone: 1.0}), {}
    for candidates in sorted(best, key=int.bit_count, reverse=True):
        for part in best[candidates]:
            share = reach[candidates] * (beginning(candidates, part) / strategies(candidates))
            shares[candidates, part] = share
            reach[part] += share
            reach[candidates ^ part] += share
    return shares, count


def _some_halving(vocabulary: Vocabulary, budget: Budget) -> tuple[_Shares, int]:
    """Ties are broken at random. The first tree is finished, whatever the budget."""
    random, made, trees = Random(0), defaultdict[tuple[CharacterSet, CharacterSet], int](int), 0
    while trees < _SAMPLED and not (trees and budget.is_spent):
        queue = [vocabulary.board.everyone]
        for candidates in queue:  # the queue grows as it is read
            size = candidates.bit_count()
            parts = sorted(vocabulary.plain_parts(candidates)) if size > 1 else []
            random.shuffle(parts)
            if part := min(parts, key=lambda part: abs(2 * part.bit_count() - size), default=0):
                made[candidates, part] += 1
                queue += [part, candidates ^ part]
        trees += 1
    return {split: times / trees for split, times in made.items()}, trees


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
        vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
        if is_optimal:
            return least_total(vocabulary, board.everyone, budget)
        return greedy_tree(vocabulary, board.everyone, budget).total_questions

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


MOST_CHARACTERS = 1000


class Balance(NamedTuple):
    first_player: dict[VocabularyKind, WinChance]  # under official rules
    difficulty: CardDifficulty
    traits: dict[str, TraitRole]
    change: Change | None
    is_best_change: bool  # false if time ran out before every change was weighed


def balance_of(board: Board, budget: Budget) -> Balance:
    if not 2 <= len(board) <= MOST_CHARACTERS:
        raise GuessWhoError(
            f"--balance takes a board of 2 to {MOST_CHARACTERS:,} characters. "
            f"This one has {len(board):,}."
        )
    # As in a duel, every card is equally likely and every question takes a turn.
    board = replace(board, prior=None, traits=tuple(replace(each, cost=1) for each in board.traits))
    single, duel, chances = (
        Vocabulary(board, VocabularyKind.SINGLE),
        Adviser().duel(Rules.OFFICIAL),
        {},
    )
    for side in (
        Side(single, board.everyone),
        Side(Vocabulary(board, VocabularyKind.PAIRS), board.everyone),
    ):
        chances[side.vocabulary.vocabulary_kind] = duel.chance(side, side, budget.share(0.2))
    found = difficulty(single, budget.share(0.5))
    hardest = sorted(range(len(board)), key=lambda card: -round(found.questions[card], 9))
    roles = trait_roles(single)
    return Balance(chances, found, roles, *best_change(board, hardest, found.are_optimal, budget))
