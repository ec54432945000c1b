"""All that `board --balance` finds out. Questions are of one trait, as in the box."""

from dataclasses import replace
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.errors import GuessWhoError
from guesswho.rules import Rules
from guesswho.solver.balance.change import Change, best_change
from guesswho.solver.balance.difficulty import Difficulty, difficulty
from guesswho.solver.balance.traits import TraitRole, trait_roles
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.moves import Chance
from guesswho.solver.duel.sides import Side

MOST_CHARACTERS = 1000


class Balance(NamedTuple):
    first_player: dict[Level, Chance]  # under official rules
    difficulty: Difficulty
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
    single, duel, chances = Vocabulary(board, Level.SINGLE), Adviser().duel(Rules.OFFICIAL), {}
    for side in (
        Side(single, board.everyone),
        Side(Vocabulary(board, Level.PAIRS), board.everyone),
    ):
        chances[side.vocabulary.level] = duel.chance(side, side, budget.share(0.2))
    found = difficulty(single, budget.share(0.5))
    hardest = sorted(range(len(board)), key=lambda card: -round(found.questions[card], 9))
    roles = trait_roles(single)
    return Balance(chances, found, roles, *best_change(board, hardest, found.are_optimal, budget))
