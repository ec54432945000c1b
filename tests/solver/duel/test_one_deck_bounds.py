"""The bounds on the one-deck duel, against known values and a card-by-card best response."""

from functools import cache
from itertools import combinations

import pytest

from guesswho.solver.duel.one_deck_bounds import (
    BoundingPolicy,
    GuessPlan,
    Pool,
    PublicState,
    one_deck_bounds,
)


# These values come from counterfactual regret minimisation on the full game.
@pytest.mark.parametrize(
    ("cards", "least", "most", "gap"),
    [
        (4, 2 / 3, 2 / 3, 0.0001),
        (5, 11 / 20, 11 / 20, 0.006),
        (6, 0.5466, 0.5468, 0.031),
        (7, 0.5476, 0.5477, 0.012),
        (8, 4 / 7, 4 / 7, 0.0001),
    ],
)
def test_the_bounds_enclose_the_value_of_the_game(cards, least, most, gap):
    lower, upper = one_deck_bounds(cards)
    assert lower <= most and least <= upper
    assert upper - lower < gap


def test_the_smallest_decks_can_be_worked_out_by_hand():
    assert one_deck_bounds(2) == (1, 1)  # Each player knows the other's card from the start.
    assert one_deck_bounds(3) == (0.5, 0.5)  # The game comes down to a guess between two cards.


def test_progress_rises_to_one():
    reports = []
    one_deck_bounds(5, reports.append)
    assert reports == sorted(set(reports)) and reports[-1] == 1


def best_response_chances(policy, cards):
    """Return how often a best response beats the policy, moving first and moving second.

    It follows real sets of cards, and uses only the policy's moves, never its guarantees. The
    responder holds card 0. Each function counts the policy's possible cards that the responder
    beats, where `mine` and `theirs` are the cards that the policy and the responder may hold.
    """

    def state(mine, theirs):
        return PublicState(len(mine - theirs), len(mine & theirs), len(theirs - mine))

    def miss(mine, theirs, own, pool):
        guessable = (mine & theirs if pool is Pool.SHARED else theirs - mine) - {own}
        return 1 - (0 in guessable) / len(guessable)

    @cache
    def policy_moves(mine, theirs, commitment):
        if not mine - {0}:
            return 0
        moves = policy.moves(state(mine, theirs), commitment)
        assert all(chance >= 0 for chance, _ in moves)
        assert sum(chance for chance, _ in moves) == pytest.approx(1)
        return sum(chance * after_plan(mine, theirs, plan) for chance, plan in moves)

    def after_plan(mine, theirs, plan):
        if isinstance(plan, GuessPlan):
            pools = {own: plan.if_shared if own in theirs else plan.if_unshared for own in mine}
            return sum(miss(mine, theirs, own, pools[own]) for own in mine - {0})
        questions = [
            frozenset(shared + unshared)
            for shared in combinations(mine & theirs, plan.shared)
            for unshared in combinations(theirs - mine, plan.only_theirs)
        ]
        return sum(after_question(mine, theirs, plan, yes) for yes in questions) / len(questions)

    def after_question(mine, theirs, plan, yes):
        guessers = {own for own in mine if {own} in (yes, theirs - yes)}
        misses = sum(miss(mine, theirs, own, plan.fallback) for own in guessers - {0})
        if 0 in yes:
            return misses + responder_moves(mine - guessers, yes, plan.commitment_after_yes)
        return misses + responder_moves(mine - guessers, theirs - yes, plan.commitment_after_no)

    @cache
    def responder_moves(mine, theirs, commitment):
        if not mine - {0}:
            return 0
        best = 1  # A guess beats one card.
        for size in range(len(mine) // 2 + 1):
            for yes in map(frozenset, combinations(mine, size)):
                asked = len(yes - theirs), len(yes & theirs)
                after = policy.commitment_after(state(mine, theirs), commitment, *asked)
                wins = policy_moves(yes, theirs, after) + policy_moves(mine - yes, theirs, after)
                best = max(best, wins)
        return best

    deck = frozenset(range(cards))
    return responder_moves(deck, deck, 0) / (cards - 1), policy_moves(deck, deck, 0) / (cards - 1)


@pytest.mark.parametrize("cards", range(3, 8))
def test_a_best_response_wins_just_what_the_bounds_allow(cards):
    policy = BoundingPolicy(cards)
    moving_first, moving_second = best_response_chances(policy, cards)
    lower, upper = policy.bounds
    assert lower - 1e-9 <= 1 - moving_second and moving_first <= upper + 1e-9
    assert (1 - moving_second, moving_first) == pytest.approx((lower, upper), abs=1e-3)
