"""The duel solver: `python benchmarks/duel.py [hints] [counts] [plain]`.

The plain search takes minutes and about 4 GB, which would slow whatever ran after it.
"""

import sys
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from statistics import median

from measuring import peak_megabytes, timed

from guesswho.board.load import load_board
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import distinct_splits
from guesswho.solver.duel.position import Position, Side
from guesswho.solver.duel.solver import DuelSolver
from guesswho.solver.duel.value_table import solve_relaxed_game

GAMES = 40


def opening(vocabulary_kind):
    board = load_board()
    return Side(Vocabulary(board, vocabulary_kind), board.everyone)


def plain_search(side):
    """Memoised minimax under official rules, on bit sets, with no bounds and no merging."""
    parts = cache(side.vocabulary.parts)

    @cache
    def wins(mine, theirs):
        pairs, best = mine.bit_count() * theirs.bit_count(), theirs.bit_count()
        for part in parts(mine):
            best = max(best, pairs - wins(theirs, part) - wins(theirs, mine ^ part))
        return best

    return Fraction(wins(side.candidates, side.candidates), side.size**2)


def solve(side):
    return DuelSolver(Rules.OFFICIAL).best(side, side, Budget()).chance


def hint(rules, mine, theirs):
    return Adviser().advice(Position(mine, theirs, rules), Budget(2))


def plain():
    """Run it alone for the solver's own memory: the figure is the peak of the process."""
    runs = [timed(solve, opening(VocabularyKind.SINGLE)) for _ in range(5)]
    ours, chance = median(seconds for seconds, _ in runs), runs[0][1]
    print(f"classic, single: {chance} in {1000 * ours:.0f} ms, {peak_megabytes():.0f} MB")
    seconds, value = timed(plain_search, opening(VocabularyKind.SINGLE))
    print(
        f"plain search: {value} in {seconds:.1f} s, {peak_megabytes():.0f} MB: "
        f"{seconds / ours:.0f} times as long"
    )


def positions(side, random):
    """Every turn of a game of random questions, which strays further than a good player would."""
    mover = waiter = side
    while mover.size > 1:
        yield mover, waiter
        split = random.choice(distinct_splits(mover))
        left = random.choices([split.yes, split.no], weights=split.sizes)[0]
        mover, waiter = waiter, mover._replace(candidates=left)


def hints():
    """Each hint starts with an empty solver, and has the 2 seconds of `suggest --duel`."""
    for vocabulary_kind, rules in product((VocabularyKind.SINGLE, VocabularyKind.PAIRS), Rules):
        random, times, proven = Random(1), [], 0
        for _ in range(GAMES):
            for mine, theirs in positions(opening(vocabulary_kind), random):
                seconds, advice = timed(hint, rules, mine, theirs)
                proven += advice.chance.proven
                times.append(1000 * seconds)
        print(
            f"hints, {vocabulary_kind}, {rules}: {proven} of {len(times)} proven, "
            f"median {median(times):.0f} ms, slowest {max(times):.0f} ms",
            flush=True,
        )


def counts():
    for size in (1000, 2000):
        seconds = timed(solve_relaxed_game, Rules.OFFICIAL, size)[0]
        print(f"odds {size} {size}: {seconds:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hints, counts, plain)}
    for name in sys.argv[1:] or parts:
        parts[name]()
