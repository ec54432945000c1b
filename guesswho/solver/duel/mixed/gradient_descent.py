"""Gradient descent on the challenger's chance: how often to make each move of a repertoire.

A round fills the recursion of `challenger.py` from the small sets up. It then sends the
challenger's best reply back down, softened so that nearly best cards and splits count too. That
gives the weight with which each card reaches each position, and each mix moves against its loss
under those weights. The softening fades as the rounds go by.

Values are the challenger's wins: their chance times their count. The sets of one size are one
layer, and its arrays have some of these axes, in this order:

    m: move    c: card of the set    s: set    n: the challenger's count, from 1
"""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.board.sets import CharacterSet, contains, members, singleton
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.mixed.candidate_moves import Repertoire, sides_left
from guesswho.solver.duel.moves import Shares
from guesswho.solver.duel.value_table import small_table

Floats: TypeAlias = NDArray[np.float32]

_ROUNDS = 64
_PARTS = 1000  # a finished mix is in whole parts of this
_FOUND = 0  # the row of a card that has been found: the challenger wins nothing
_SOFTMAX_TEMPERATURE = (0.02, 0.003)  # as a chance of winning, in the first round and in the last
_STEP = (0.35, 0.03)
_MOMENTUM = 0.85
_SCALE_MEMORY = 0.9
_FIRST_SOFTNESS = 0.02
_LEAST_LOGIT = -11.0  # so that a move can come back
_STRAY_REACH = 1e-7  # so that a mix is sound where only a poor challenger would meet it


class ExploitabilityDescent:
    def __init__(self, repertoire: Repertoire, rules: Rules) -> None:
        self._counts, self._rules = max(map(int.bit_count, repertoire)), rules
        self._layers: list[_Layer] = []
        self._layer_of: dict[CharacterSet, _Layer] = {}
        rows = _FOUND + 1
        for _, group in groupby(sorted(repertoire, key=int.bit_count), int.bit_count):
            alike = {each: repertoire[each] for each in group}
            layer = _Layer(alike, self._layer_of, rows, self._counts, rules)
            self._layers.append(layer)
            self._layer_of |= dict.fromkeys(alike, layer)
            rows = layer.rows.stop
        self._wins = np.zeros((rows, self._counts), np.float32)  # with the challenger to move
        self._rounds_done = 0

    def finish(self, budget: Budget) -> None:
        while self._rounds_done < _ROUNDS:
            budget.check_grace()
            progress = self._rounds_done / (_ROUNDS - 1)
            self._rounds_done += 1
            self._round(
                *(start * (end / start) ** progress for start, end in (_SOFTMAX_TEMPERATURE, _STEP))
            )

    def _round(self, softness: float, step: float) -> None:
        top = self._layers[-1]
        for layer in self._layers:
            layer.fill(self._wins, softness)
        moving_first, moving_second = (
            _softmax(wins / (self._counts * softness))
            for wins in (self._wins[top.rows, -1], top.waiting[:, 0, -1])
        )
        reach = np.zeros_like(self._wins)
        reach[top.rows, -1] = moving_first
        for layer in reversed(self._layers):
            weights = layer.weights(reach)
            if layer is top:
                weights[:, 0, -1] += moving_second
            layer.pass_down(weights, reach)
            layer.improve(weights, step, self._rounds_done)

    def __contains__(self, candidates: CharacterSet) -> bool:
        return candidates in self._layer_of

    def shares(self, candidates: CharacterSet, count: int) -> Shares:
        layer = self._layer_of[candidates]
        chances = layer.policy[:, layer.places[candidates], count - 1].astype(float)
        chances[chances < 1 / _PARTS] = 0
        bounds = np.rint(_PARTS * np.cumsum(chances) / chances.sum()).astype(int)
        whole = np.diff(bounds, prepend=0).tolist()
        splits = Counter(dict(zip(layer.repertoire[candidates].splits, whole, strict=False)))
        alone = Counter(dict(zip(members(candidates), whole[layer.width :], strict=True)))
        if self._rules.allows_guess(can_ask=bool(splits)):
            return Shares(+splits, +alone)
        return Shares(splits + Counter({singleton(card): alone[card] for card in alone}), {})


class _Layer:
    def __init__(
        self,
        repertoire: Repertoire,
        below: Mapping[CharacterSet, "_Layer"],
        first_row: int,
        counts: int,
        rules: Rules,
    ) -> None:
        self.repertoire, self._rules = repertoire, rules
        self.places = {candidates: place for place, candidates in enumerate(repertoire)}
        self._size = next(iter(repertoire)).bit_count()
        self.width = max(len(each.splits) for each in repertoire.values())  # then come the guesses
        self.rows = slice(first_row, first_row + self._size * len(repertoire))
        self._next_rows = self._link(below)
        self._next_cells = (counts * self._next_rows[..., None] + np.arange(counts)).ravel()
        self._replies = _Replies(counts, rules)
        self._after_miss = _after_miss(self._size, counts, rules)
        self._logits = self._logits_by_counts(counts)
        self._floor = np.where(np.isinf(self._logits), self._logits, _LEAST_LOGIT)
        self._momentum, self._scale = np.zeros_like(self._logits), np.zeros_like(self._logits[0])
        self._normalise()

    def fill(self, wins: Floats, softness: float) -> None:
        self._after = wins.take(self._next_rows, axis=0)
        asks, guesses = self.policy[: self.width], self.policy[self.width :]
        self.waiting: Floats = np.einsum("mcsn,msn->csn", self._after, asks)
        self.waiting += (guesses.sum(axis=0) - guesses) * self._after_miss
        wins[self.rows] = self._replies.best(self.waiting.reshape(-1, wins.shape[1]).T, softness).T

    def weights(self, reach: Floats) -> Floats:
        """How much each card reaches each position in which we are to move."""
        followed = self._replies.followed(reach[self.rows].T)
        return np.add(followed.T, _STRAY_REACH, order="C").reshape(self.waiting.shape)

    def pass_down(self, weights: Floats, reach: Floats) -> None:
        passed = self.policy[: self.width, None] * weights
        np.add.at(reach.ravel(), self._next_cells, passed.ravel())

    def improve(self, weights: Floats, step: float, done: int) -> None:
        """Adam, with one scale for each position, so that rare positions learn as fast as any."""
        asking = np.einsum("mcsn,csn->msn", self._after, weights)
        losses = np.concatenate([asking, (weights.sum(axis=0) - weights) * self._after_miss])
        losses -= np.einsum("msn,msn->sn", self.policy, losses)
        self._momentum += (1 - _MOMENTUM) * (losses - self._momentum)
        spread = np.einsum("msn,msn,msn->sn", self.policy, losses, losses)
        self._scale += (1 - _SCALE_MEMORY) * (spread - self._scale)
        step *= (1 - _SCALE_MEMORY**done) ** 0.5 / (1 - _MOMENTUM**done)
        change = self._momentum * (step / (np.sqrt(self._scale) + _STRAY_REACH / _PARTS))
        self._logits -= change.clip(-1, 1, out=change)
        self._normalise()

    def _normalise(self) -> None:
        self._logits -= self._logits.max(axis=0)
        self.policy: Floats = np.exp(np.maximum(self._logits, self._floor, out=self._logits))
        self.policy /= self.policy.sum(axis=0)

    def _link(self, below: Mapping[CharacterSet, "_Layer"]) -> NDArray[np.intp]:
        """The row that each split leads each card to."""
        rows = np.full((self.width, self._size, len(self.places)), _FOUND)
        for place, (candidates, choices) in enumerate(self.repertoire.items()):
            cards = members(candidates)
            for move, part in enumerate(choices.splits):
                row_of: dict[int, int] = {}
                for left in sides_left(candidates, part, self._rules):
                    layer = below[left]
                    its_rows = range(layer.rows.start + layer.places[left], layer.rows.stop)
                    row_of.update(zip(members(left), its_rows[:: len(layer.places)], strict=True))
                rows[move, :, place] = [row_of.get(card, _FOUND) for card in cards]
        return rows

    def _logits_by_counts(self, counts: int) -> Floats:
        """A start: how good each move would be if any split could follow. -inf for no move."""
        table = np.asarray(small_table(self._rules).wins_against)[:, 1 : counts + 1]
        conceded = np.full((self.width + self._size, len(self.places), counts), np.inf, np.float32)
        for place, (candidates, choices) in enumerate(self.repertoire.items()):
            for move, part in enumerate(choices.splits):
                sides = sides_left(candidates, part, self._rules)
                conceded[move, place] = sum(table[left.bit_count()] for left in sides)
            guessed = [contains(choices.last_tries, card) for card in members(candidates)]
            conceded[self.width :][guessed, place] = (self._size - 1) * self._after_miss
            if choices.splits and self._rules.guess_beats_singling_out:
                conceded[self.width :, place, 2:] = np.inf  # a miss would leave the repertoire
        conceded /= self._size * np.arange(1, counts + 1) * _FIRST_SOFTNESS
        conceded[self.width :] += np.log(self._size)
        return -conceded


class _Replies:
    """The challenger's choice of split, at every count at once. Here counts are the first axis."""

    def __init__(self, counts: int, rules: Rules) -> None:
        self._rules = rules
        self._counts = np.arange(1, counts + 1, dtype=np.float32)[:, None]
        smaller = np.arange(1, counts // 2 + 1)[:, None]
        larger = np.arange(1, counts + 1) - smaller
        self._larger = np.where(larger >= smaller, larger, 0)

    def best(self, waiting: Floats, softness: float) -> Floats:
        """The wins when the challenger is to move, from the wins when they wait."""
        by_count = np.empty((len(waiting) + 1, waiting.shape[1]), np.float32)
        by_count[0], by_count[1:] = -np.inf, waiting
        if self._rules.last_card_wins:
            by_count[1] = 1
        options = by_count.take(self._larger, axis=0)
        if not self._rules.wrong_guess_loses:
            by_count[1] = 1  # the card split off is guessed, or wins the race
        options += by_count[1 : len(options) + 1, None]
        best: Floats = options.max(axis=0, initial=1)  # a guess wins for one card
        # An option counts by how far it clears the bar.
        bar = best - self._counts * softness
        self._chosen = np.maximum(options, bar, out=options)
        self._chosen -= bar
        self._total = self._chosen.sum(axis=0) + np.maximum(1 - bar, 0)
        return best

    def followed(self, moving: Floats) -> Floats:
        """The reach of each count after the reply, from its reach before."""
        chosen = self._chosen
        chosen *= np.divide(moving, self._total, order="C")
        waiting = np.zeros(moving.shape, np.float32)
        chosen.sum(axis=1, out=waiting[: len(chosen)])
        if not self._rules.wrong_guess_loses:
            waiting[0] = 0
        for smaller, each in enumerate(chosen, start=1):
            waiting[smaller - 1 : -smaller] += each[2 * smaller - 1 :]
        return waiting


def _after_miss(size: int, counts: int, rules: Rules) -> Floats:
    """The challenger's wins after a wrong guess, if there is nothing but guessing from then on."""
    if not rules.guess_beats_singling_out:  # it loses, or in a race is worth it only if it would
        return np.arange(1, counts + 1, dtype=np.float32) * (size > 1 + rules.last_card_wins)
    wins, replies = np.zeros((counts, 1), np.float32), _Replies(counts, rules)
    for left in range(1, size):
        wins = replies.best(wins * (1 - 1 / left), softness=1)
    return wins[:, 0]


def _softmax(values: Floats) -> Floats:
    weights: Floats = np.exp(np.maximum(values - values.max(), -20))
    weights /= weights.sum()
    return weights
