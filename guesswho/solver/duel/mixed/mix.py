"""A mixed strategy's choice in one position."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from guesswho.board.sets import Character, CharacterSet, members
from guesswho.solver.duel.moves import Guess, Move


class Mix(NamedTuple):
    """Moves, each as likely as its weight. Whole weights keep every chance exact."""

    weights: Mapping[Move, int]
    settled: bool = True  # false if more time might have changed it

    @classmethod
    def evenly(cls, moves: Iterable[Move], settled: bool = True) -> "Mix":
        return cls(dict.fromkeys(moves, 1), settled)

    @classmethod
    def blind_guess(cls, candidates: CharacterSet, settled: bool = True) -> "Mix":
        return cls.evenly(map(Guess, members(candidates)), settled)

    def draw(self, random: Random) -> Move:
        return random.sample(list(self.weights), 1, counts=self.weights.values())[0]


class Shares(NamedTuple):
    """A mix before it is put in words. A split is one of its sides."""

    splits: Mapping[CharacterSet, int]
    guesses: Mapping[Character, int]
