"""The textbook's solvers, on questions listed the slow and obvious way.

Sets are frozensets of places on the board.
"""

import operator
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, product

from guesswho.rules import Rules
from guesswho.textbook import duel, optimal_tree


def as_set(bits):
    return frozenset(who for who in range(bits.bit_length()) if bits >> who & 1)


def single_questions(board):
    """Who says yes to each test of one trait."""
    found = set()
    for trait in board.traits:
        cells = [(who, value) for who, value in enumerate(trait.values) if value is not None]
        if trait.kind == "flag":
            found.add(frozenset(who for who, value in cells if value))
        elif trait.kind == "number":
            relations = (operator.gt, operator.ge, operator.lt, operator.le)
            for (_, bound), related in product(cells, relations):
                found.add(frozenset(who for who, value in cells if related(value, bound)))
        else:
            cells = [(who, [value] if trait.kind == "category" else value) for who, value in cells]
            for label in {label for _, labels in cells for label in labels}:
                found.add(frozenset(who for who, labels in cells if label in labels))
    return found


def questions(board, vocabulary_kind):
    everyone = frozenset(range(len(board.names)))
    if vocabulary_kind == "any":
        sizes = range(len(everyone))
        return {frozenset(some) for size in sizes for some in combinations(everyone, size)}
    singles = single_questions(board)
    if vocabulary_kind == "single":
        return singles
    literals = singles | {everyone - yes for yes in singles}
    joints = (operator.and_, operator.or_)
    return {join(one, other) for one, other, join in product(literals, literals, joints)}


def splitter(board, vocabulary_kind):
    """A function from candidates to their distinct splits, each a set of two sides."""
    return cache(partial(optimal_tree.splits, questions(board, vocabulary_kind)))


def fewest_questions(board, vocabulary_kind, candidates):
    return optimal_tree.fewest_questions(questions(board, vocabulary_kind), candidates)


class Duel:
    """The textbook's duel on a board. A move is a split, or the place of a guessed card."""

    def __init__(self, board, rules, first_level, second_level):
        self.rules = Rules(rules)
        self.asked = [
            frozenset(questions(board, vocabulary_kind))
            for vocabulary_kind in (first_level, second_level)
        ]

    def moves(self, mine):
        return duel.moves(duel.Player(self.asked[0], mine), self.rules)

    def chance(self, mine, theirs):
        return duel.chance(*map(duel.Player, self.asked, (mine, theirs)), self.rules)

    def chance_with(self, move, mine, theirs):
        wins = duel.wins_with(move, *map(duel.Player, self.asked, (mine, theirs)), self.rules)
        return Fraction(wins, len(mine) * len(theirs))


@cache
def chances_on_counts(rules, mine, theirs):
    """The mover's chance with each move: a split's smaller side, or 0 for a guess."""

    def after(left):
        if left == 0 or (rules == "race" and left == 1):
            return Fraction(left, mine)
        return Fraction(left, mine) * (1 - max(chances_on_counts(rules, theirs, left).values()))

    chances = {size: after(size) + after(mine - size) for size in range(1, mine // 2 + 1)}
    if rules != "race":
        chances[0] = Fraction(1, mine) + (after(mine - 1) if rules == "casual" else 0)
    return chances
