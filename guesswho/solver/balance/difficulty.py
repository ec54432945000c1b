"""How hard each card is to find. One strategy favours some cards by the luck of its tie-breaks, so
this averages over all the strategies that are equally good."""

from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import CharacterSet, members
from guesswho.solver.bounds import halving_total
from guesswho.solver.budget import Budget, OutOfBudget
from guesswho.solver.fewest import fewest_questions

_SAMPLED = 50

# The share of the strategies that make each split: a set, and one side of it.
_Shares: TypeAlias = dict[tuple[CharacterSet, CharacterSet], float]


class Difficulty(NamedTuple):
    questions: list[float]  # to find each card
    asked: dict[str, float]  # how many of a game's questions are about each trait
    strategies: int  # that were averaged
    are_optimal: bool  # and all that there are; if not, they are a sample of those that halve


def difficulty(vocabulary: Vocabulary, budget: Budget) -> Difficulty:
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
    return Difficulty(questions, asked, strategies, are_optimal)


def least_total(vocabulary: Vocabulary, candidates: CharacterSet, budget: Budget) -> int:
    budget.check()
    solution = fewest_questions(vocabulary, candidates, budget)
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
