"""Advice at a real table as `master` plays, for those who meet the same opponent often."""

from random import Random
from typing import NamedTuple

from guesswho.game.bots import Mix
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.sides import Side, position_from
from guesswho.solver.knowledge import Knowledge
from guesswho.teach.chances import percent
from guesswho.text import counted


class DrawnMove(NamedTuple):
    move: Move
    reason: str


def advice_as_master(
    known: Knowledge, opponent: Side | None, rules: Rules, seed: int, _: Budget
) -> DrawnMove:
    """A seed always draws the same move in the same position, so give each game its own."""
    from guesswho.solver.duel.mixed.master import Basis, master_mix  # numpy is slow to import

    size = known.nearest.bit_count()
    theirs = opponent or Side.counted(known.board, size)
    mix, basis = master_mix(position_from(known, theirs, rules))
    move = mix.draw(Random(f"{seed} {known.nearest:x} {theirs.size}"))
    said = [_how_drawn(move, mix, size, theirs.size)]
    if basis is Basis.COUNTS and size > 2:
        said.append("There is no plan for these cards, so this goes by the counts.")
    if opponent is None and known.answers and size > 1:
        said.append("Give their count, or I take it to be yours.")
    return DrawnMove(move, " ".join(said))


def _how_drawn(move: Move, mix: Mix, size: int, their_count: int) -> str:
    if size == 1:
        return "Only one card is left."
    if len(mix.weights) == 1:
        return "Here master has only this move."
    share = mix.weights[move] / sum(mix.weights.values())
    drawn = f"Drawn from {len(mix.weights):,} moves: master plays it {percent(share)} of the time."
    if isinstance(move, Guess):
        return f"A guess, with {counted(their_count, 'card')} left to them. {drawn}"
    return drawn
