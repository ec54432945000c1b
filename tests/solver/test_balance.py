from dataclasses import replace
from itertools import product

import pytest

from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError
from guesswho.solver.balance import balance_of, card_difficulty, trait_roles
from guesswho.solver.budget import Budget
from guesswho.tables.table import Kind
from guesswho.teach.balance import sections
from tests.budgets import OVERDUE
from tests.made_boards import CLASSIC, board_of, flag_board, random_board, random_flags


def every_strategy(vocabulary, cards):
    """Each as the depth of every card."""
    trees = [
        {card: depth + 1 for card, depth in (one | other).items()}
        for part in vocabulary.single_test_parts(cards)
        for one, other in product(
            every_strategy(vocabulary, part), every_strategy(vocabulary, cards ^ part)
        )
    ]
    return trees or [{card: 0 for card in range(cards.bit_length()) if cards >> card & 1}]


def best_strategies(board):
    trees = every_strategy(Vocabulary(board, VocabularyKind.SINGLE), board.everyone)
    least = min(sum(tree.values()) for tree in trees)
    return [tree for tree in trees if sum(tree.values()) == least]


@pytest.mark.parametrize("seed", range(12))
def test_difficulty_is_the_mean_over_every_best_strategy(seed):
    board = random_board(seed, largest=6)
    best, found = (
        best_strategies(board),
        card_difficulty(Vocabulary(board, VocabularyKind.SINGLE), Budget()),
    )
    assert (found.strategies, found.are_optimal) == (len(best), True)
    means = [sum(tree[card] for tree in best) / len(best) for card in range(len(board))]
    assert found.questions == pytest.approx(means)
    assert sum(found.asked.values()) == pytest.approx(sum(means) / len(board))


def test_difficulty_owes_nothing_to_the_order_of_the_columns():
    forward, backward = (
        card_difficulty(
            Vocabulary(replace(CLASSIC, traits=traits), VocabularyKind.SINGLE), Budget()
        ).questions
        for traits in (CLASSIC.traits, CLASSIC.traits[::-1])
    )
    assert forward == pytest.approx(backward)
    assert sum(forward) == pytest.approx(114)


@pytest.mark.parametrize("seed", range(8))
def test_no_flipped_cell_beats_the_change(seed):
    board = random_flags(seed, 6, 4, 0.3)

    def merit(card=None, flipped=None):
        holders = [
            {who for who in range(6) if trait.values[who] != ((who, trait.name) == (card, flipped))}
            for trait in board.traits
        ]
        changed = flag_board(6, holders)
        pairs = sum(len(group) * (len(group) - 1) // 2 for group in changed.twins)
        return pairs, sum(best_strategies(changed)[0].values())

    best = min(merit(), *(merit(*cell) for cell in product(range(6), board.trait_named)))
    balance = balance_of(board, Budget())
    assert balance.is_best_change
    if best == merit():
        assert balance.change is None
    else:
        assert balance.change.after == best == merit(balance.change.card, balance.change.trait)


def test_lopsided_and_repeated_traits():
    half = [who < 10 for who in range(20)]
    board = board_of(
        [f"c{who}" for who in range(20)],
        tall=(Kind.FLAG, half),
        short=(Kind.FLAG, [not each for each in half]),
        big=(Kind.FLAG, [*half[:-1], True]),
        pet=(Kind.CATEGORY, ["cat", "dog", "eel", "owl"] * 5),
        purrs=(Kind.FLAG, [True, False, False, False] * 5),
        crown=(Kind.FLAG, [who == 3 for who in range(20)]),
    )
    roles = trait_roles(Vocabulary(board, VocabularyKind.SINGLE))
    repeats = {name: (role.repeats, role.but_for) for name, role in roles.items() if role.repeats}
    assert repeats == {"short": ("tall", 0), "big": ("tall", 1 << 19), "purrs": ("pet", 0)}
    assert [name for name, role in roles.items() if role.is_lopsided] == ["crown"]


def test_with_no_time_it_says_what_is_an_estimate():
    board = random_flags(0, 40, 12, 0.3)
    text = " ".join(
        line for _, lines in sections(board, balance_of(board, OVERDUE)) for line in lines
    )
    assert "An estimate, from 1 tree" in text and "Time ran out" in text


def test_a_board_of_one_is_refused():
    with pytest.raises(GuessWhoError, match="This one has 1"):
        balance_of(flag_board(1, []), Budget())
