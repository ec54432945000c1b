"""The search, the table and the relaxed states are three routes to one value."""

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.position import Side
from guesswho.solver.duel.solver import DuelSearch
from guesswho.solver.duel.states import StateSpace, TwinCounts
from tests import brute_force
from tests.brute_force import as_set
from tests.made_boards import CLASSIC, flag_board, random_flags


def new_search(rules, largest):
    space = StateSpace(rules, largest)
    space.table.add_relaxed_states(Budget())
    return DuelSearch(space)


def wins_by(route, board, vocabulary_kind, rules):
    search = new_search(rules, len(board.names))
    index = search.space.index(Side(Vocabulary(board, vocabulary_kind), board.everyone))
    state = index.tabulated(board.everyone) if route == "table" else index[board.everyone]
    assert (state.row is not None) == (route == "table")
    return search.wins(state, state)


@pytest.mark.parametrize("route", ["search", "table"])
def test_both_routes_give_the_published_327(route):
    assert wins_by(route, CLASSIC, VocabularyKind.SINGLE, Rules.OFFICIAL) == 327


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("vocabulary_kind", [VocabularyKind.SINGLE, VocabularyKind.PAIRS])
def test_pruning_changes_no_value(rules, vocabulary_kind):
    for seed in range(8):
        board = random_flags(seed, 10, 4 + seed % 4, 0.25)
        assert wins_by("search", board, vocabulary_kind, rules) == wins_by(
            "table", board, vocabulary_kind, rules
        )


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("groups", [(1, 1, 1, 3), (1, 2, 3), (2, 2, 2), (5,)])
def test_a_relaxed_state_with_twins_is_a_board_with_a_trait_for_every_split(rules, groups):
    group_of = [group for group, size in enumerate(groups) for _ in range(size)]
    board = flag_board(
        len(group_of),
        [
            {who for who, group in enumerate(group_of) if chosen >> group & 1}
            for chosen in range(1 << len(groups))
        ],
    )
    search, everyone = new_search(rules, len(group_of)), as_set(board.everyone)
    state = search.space.relaxed(TwinCounts.of(len(group_of), groups))
    slow = brute_force.Duel(board, rules, "single", "single")
    assert search.wins(state, state) == slow.chance(everyone, everyone) * len(everyone) ** 2
