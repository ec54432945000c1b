"""The analysis behind `board --balance`, which tells a board's maker how fair the board is.

It finds four things:

- The first player's probability of winning.
- How many questions each card takes to find. One strategy favours some cards by the luck of its
  tie-breaks, so this is averaged over all the strategies that are equally good.
- The traits that add little, because they are lopsided or because they repeat another.
- The change to one cell that helps most: first by telling twins (identical characters) apart, and
  then by saving questions.

Except in the first, each question is about one trait, as in the boxed game.
"""

from __future__ import annotations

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

_MAX_CHARACTERS = 1000
# A trait is lopsided if even its best split has less than this share of the cards on one side.
_LOPSIDED_BELOW = 1 / 4
# One trait nearly repeats another if they differ on no more than this share of the cards.
_MAX_SHARE_DIFFERING = 1 / 20
_SAMPLED_TREES = 50

# The fraction of the trees that make each split. The key is a set of cards and one side of it.
_Shares: TypeAlias = dict[tuple[CharacterSet, CharacterSet], float]


class Balance(NamedTuple):
    """A report on a board's fairness: who wins, which cards are hard, and which traits are weak."""

    first_player: dict[VocabularyKind, WinChance]  # Their chance under official rules.
    difficulty: CardDifficulty
    traits: dict[str, TraitRole]
    change: CellChange | None
    is_best_change: bool  # This is False if time ran out before every change was tried.


def balance_of(board: Board, budget: Budget) -> Balance:
    """Analyse how fair a board is, within a time limit. Its priors and costs are ignored."""
    if not 2 <= len(board) <= _MAX_CHARACTERS:
        raise GuessWhoError(
            f"--balance takes a board of 2 to {_MAX_CHARACTERS:,} characters. "
            f"This one has {len(board):,}."
        )
    # As in a duel, every card is equally likely and every question takes a turn.
    board = replace(board, prior=None, traits=tuple(replace(each, cost=1) for each in board.traits))
    single = Vocabulary(board, VocabularyKind.SINGLE)
    duel = Adviser().solver(Rules.OFFICIAL)
    chances = {}
    for side in (
        Side(single, board.everyone),
        Side(Vocabulary(board, VocabularyKind.PAIRS), board.everyone),
    ):
        chances[side.vocabulary.vocabulary_kind] = duel.chance(side, side, budget.share(0.2))
    found = card_difficulty(single, budget.share(0.5))
    hardest = sorted(range(len(board)), key=lambda card: -round(found.questions[card], 9))
    roles = trait_roles(single)
    return Balance(chances, found, roles, *best_change(board, hardest, found.are_optimal, budget))


class TraitRole(NamedTuple):
    """How useful a trait is: how evenly it can split the cards, and whether it repeats another."""

    smaller_side: int  # The size of the smaller side of its most even split.
    is_lopsided: bool
    repeats: str | None  # Another trait that makes all the splits that this one makes.
    but_for: CharacterSet  # The few cards on which the two traits differ.


def trait_roles(vocabulary: Vocabulary) -> dict[str, TraitRole]:
    """Return, for each trait's name, how evenly it splits the cards and which trait it repeats."""
    board = vocabulary.board
    splits = defaultdict[str, set[CharacterSet]](set)

    def smaller(part: CharacterSet) -> CharacterSet:
        """Return whichever is smaller: the set of cards `part`, or the rest of the board."""
        return min(sorted((part, board.everyone ^ part)), key=int.bit_count)

    for test, yes in vocabulary.tests(board.everyone):
        splits[test.trait].add(smaller(yes))
    places = {name: place for place, name in enumerate(splits)}

    def repeated(name: str) -> tuple[str | None, CharacterSet]:
        """Return a trait that makes this one redundant, and the few cards on which they differ.

        When two traits repeat each other, only the later one is reported.
        """
        own, near = splits[name], []
        for other, theirs in splits.items():
            if len(theirs) > len(own) or places[other] < places[name]:
                if own <= theirs:
                    return other, 0
                if len(own) == 1:
                    near += [(other, smaller(part ^ min(own))) for part in theirs]
        other, differing = min(near, key=lambda each: each[1].bit_count(), default=("", 0))
        is_near = differing.bit_count() <= min(
            _MAX_SHARE_DIFFERING * len(board), min(own).bit_count() / 4
        )
        return (other, differing) if other and is_near else (None, 0)

    roles = {}
    for name in (trait.name for trait in board.suggested_traits):
        side = max(map(int.bit_count, splits.get(name, ())), default=0)
        is_lopsided = side < _LOPSIDED_BELOW * len(board)
        roles[name] = TraitRole(side, is_lopsided, *(repeated(name) if side else (None, 0)))
    return roles


class CardDifficulty(NamedTuple):
    """How many questions each card takes to find, averaged over equally good strategies."""

    questions: list[float]  # The mean number of questions to find each card.
    asked: dict[str, float]  # The mean number of questions in a game about each trait.
    strategies: int  # The number of trees that were averaged.
    are_optimal: bool  # Whether those are all the optimal trees, or else a sample of greedy ones.


def card_difficulty(vocabulary: Vocabulary, budget: Budget) -> CardDifficulty:
    """Return the mean number of questions needed to find each card, and asked about each trait.

    The mean is over all optimal question trees if there is time, or else over a sample of greedy
    ones.
    """
    try:
        shares, strategies = _shares_of_optimal_trees(vocabulary, budget.share(0.6))
        are_optimal = True
    except (OutOfBudget, RecursionError):
        shares, strategies = _shares_of_greedy_trees(vocabulary, budget)
        are_optimal = False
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


def optimal_total(vocabulary: Vocabulary, candidates: CharacterSet, budget: Budget) -> int:
    """Return the proven fewest questions, summed over these secrets, or raise `OutOfBudget`."""
    budget.check()
    solution = find_optimal_tree(vocabulary, candidates, budget)
    if not solution.proven:
        raise OutOfBudget
    return solution.tree.total_questions


def _shares_of_optimal_trees(vocabulary: Vocabulary, budget: Budget) -> tuple[_Shares, int]:
    """Return the fraction of all optimal trees that makes each split, and how many trees there are.

    The trees are counted by dynamic programming, without being listed.
    """
    total = cache(lambda candidates: optimal_total(vocabulary, candidates, budget))
    lower_bound = (lambda size: 0) if vocabulary.board.twins else halving_total
    best: dict[CharacterSet, list[CharacterSet]] = {}

    @cache
    def count_trees(candidates: CharacterSet) -> int:
        """Return the number of optimal trees for a set, and record their first splits."""
        size = candidates.bit_count()
        after = total(candidates) - size
        best[candidates] = [
            part
            for part in sorted(vocabulary.single_test_parts(candidates))
            if lower_bound(part.bit_count()) + lower_bound(size - part.bit_count()) <= after
            and total(part) + total(candidates ^ part) == after
        ]
        return sum(count_trees_starting(candidates, part) for part in best[candidates]) or 1

    def count_trees_starting(candidates: CharacterSet, part: CharacterSet) -> int:
        """Return how many optimal trees for a set of cards first separate `part` from the rest."""
        return count_trees(part) * count_trees(candidates ^ part)

    everyone = vocabulary.board.everyone
    count = count_trees(everyone)
    reach = defaultdict(float, {everyone: 1.0})  # The fraction of the trees that reach each set.
    shares = {}
    for candidates in sorted(best, key=int.bit_count, reverse=True):
        for part in best[candidates]:
            share = reach[candidates] * (
                count_trees_starting(candidates, part) / count_trees(candidates)
            )
            shares[candidates, part] = share
            reach[part] += share
            reach[candidates ^ part] += share
    return shares, count


def _shares_of_greedy_trees(vocabulary: Vocabulary, budget: Budget) -> tuple[_Shares, int]:
    """Sample greedy question trees, and return how often each split occurs and the sample size.

    The mapping takes (candidates, one side of their split) to the fraction of the trees that make
    that split. Ties between questions are broken at random. The first tree is finished even if time
    runs out.
    """
    random, trees = Random(0), 0
    made = defaultdict[tuple[CharacterSet, CharacterSet], int](int)
    while trees < _SAMPLED_TREES and not (trees and budget.is_spent):
        queue = [vocabulary.board.everyone]
        for candidates in queue:  # The queue grows as it is read.
            size = candidates.bit_count()
            parts = sorted(vocabulary.single_test_parts(candidates)) if size > 1 else []
            random.shuffle(parts)
            if part := min(parts, key=lambda part: abs(2 * part.bit_count() - size), default=0):
                made[candidates, part] += 1
                queue += [part, candidates ^ part]
        trees += 1
    return {split: times / trees for split, times in made.items()}, trees


class BoardScore(NamedTuple):
    """A score for comparing boards, where lower is better and identical characters count first."""

    twin_pairs: int
    total_questions: int  # The sum over every secret, with one trait in each question.


class CellChange(NamedTuple):
    """A suggested new value for one cell of a board, with the board's score before and after."""

    card: Character
    trait: str
    value: Value
    before: BoardScore
    after: BoardScore


def best_change(
    board: Board, cards: Sequence[Character], is_optimal: bool, budget: Budget
) -> tuple[CellChange | None, bool]:
    """Return the one-cell change that improves a board most, and whether the search finished.

    The change is None if none helps. A tie goes to the card that is identical to the most others,
    and then to the first in `cards`. Questions are counted in the optimal tree if `is_optimal`, or
    else in the greedy one.
    """

    def questions(board: Board) -> int:
        """Return the number of questions that a board takes, summed over all secrets."""
        budget.check()
        vocabulary = Vocabulary(board, VocabularyKind.SINGLE)
        if is_optimal:
            return optimal_total(vocabulary, board.everyone, budget)
        return greedy_tree(vocabulary, board.everyone, budget).total_questions

    found, perfect = None, BoardScore(0, halving_total(len(board)))
    group_size = {board.character(name): len(names) for names in board.twins for name in names}
    # Changing a card from a larger group of twins tells more pairs apart, so try those first.
    cards = sorted(cards, key=lambda card: -group_size.get(card, 1))
    try:
        best = before = BoardScore(_twin_pairs(board), questions(board))
        for card, trait, value, changed in _changes(board, cards):
            if best == perfect:
                break
            budget.check()
            pairs = _twin_pairs(changed)
            if pairs <= best.twin_pairs and (score := BoardScore(pairs, questions(changed))) < best:
                found, best = CellChange(card, trait, value, before, score), score
    except OutOfBudget:
        return found, False
    return found, True


def _twin_pairs(board: Board) -> int:
    """Return the number of pairs of characters that no trait tells apart."""
    return sum(comb(len(names), 2) for names in board.twins)


def _changes(
    board: Board, cards: Sequence[Character]
) -> Iterator[tuple[Character, str, Value, Board]]:
    """Yield each way to change one cell of these cards, as (card, trait, new value, new board)."""
    for card in cards:
        for place, trait in enumerate(board.traits):
            if card in trait.possible or trait not in board.suggested_traits:
                continue
            for value in _other_values(trait, trait.values[card]):
                values = (*trait.values[:card], value, *trait.values[card + 1 :])
                traits = list(board.traits)
                traits[place] = replace(trait, values=values)
                yield card, trait.name, value, replace(board, traits=tuple(traits))


def _other_values(trait: Trait, value: Value) -> list[Value]:
    """Return the values that a cell could be changed to: those used elsewhere in its trait.

    For a list, each alternative has one label added or removed.
    """
    if trait.kind is Kind.FLAG:
        return [not value]
    if trait.kind is Kind.LIST:
        held = labels_in(value)
        return [
            tuple(each for each in held if each != label) if label in held else (*held, label)
            for label in trait.holders
        ]
    return [each for each in dict.fromkeys(trait.values) if each not in (value, None)]
