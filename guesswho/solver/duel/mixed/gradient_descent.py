"""Exploitability descent: gradient descent on what a best response wins against `master`'s policy.

The policy has a probability for each candidate move (`candidate_moves.py`), in each set of its own
candidates and at each count of its opponent, the responder. Each round has three steps:

1. Evaluate the recursion of `best_response.py`, from the small sets up.
2. Play the best response from the whole board down, to get the probability that each of the
   responder's cards reaches each position.
3. Move each position's probabilities away from the moves that lose most against that play,
   with the Adam optimiser.

Unlike the usual method, the response is softened so that nearly best cards and splits count too.
The temperature that softens it falls as the rounds go by. Only some rule sets are supported: see
`supports_descent`.

Values are the responder's wins, which are their probability of winning times their count. The sets
of one size form a layer, and its arrays have some of these axes, in this order:

    m: move    c: card of the set    s: set    n: the responder's count, from 1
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
from guesswho.solver.duel.mixed.candidate_moves import ActionAbstraction, sides_left
from guesswho.solver.duel.moves import MoveWeights
from guesswho.solver.duel.value_table import small_table

Floats: TypeAlias = NDArray[np.float32]

_ROUNDS = 64
_TOTAL_WEIGHT = 1000  # The weights of a finished strategy are whole numbers with this sum.
_FOUND = 0  # The row for a responder whose card has been found, and who therefore wins nothing.
# These two fall geometrically from the first value, in the first round, to the second, in the last.
_SOFTMAX_TEMPERATURE = (0.02, 0.003)  # It is measured as a probability of winning.
_LEARNING_RATE = (0.35, 0.03)
_MOMENTUM = 0.85  # Adam's decay rate for the mean of the gradient, usually called beta 1.
_VARIANCE_DECAY = 0.9  # Adam's decay rate for the squared gradient, usually called beta 2.
_INITIAL_TEMPERATURE = 0.02  # This turns the values of the moves into the starting policy.
_MIN_LOGIT = -11.0  # No legal move becomes so unlikely that it cannot recover.
# Every position gets this much reach, so that the policy is sound even where only a poor opponent
# would lead it.
_MIN_REACH = 1e-7


def supports_descent(rules: Rules) -> bool:
    """Return whether the gradient descent that tunes the bot `master` can model these rules.

    Its array code has the outcomes of a guess built in, for two kinds of game. In one, a player may
    always guess, and must guess to win. In the other (a race), the last card wins, and a guess is
    safe but is only for a player who cannot ask.
    """
    if rules.last_card_wins:
        return not rules.allows_guess(can_ask=True) and not rules.wrong_guess_loses
    return rules.allows_guess(can_ask=True)


class ExploitabilityDescent:
    """Tunes a policy's move probabilities by gradient descent, so its best response wins little."""

    def __init__(self, moves: ActionAbstraction, rules: Rules) -> None:
        if not supports_descent(rules):
            raise ValueError(f"The gradient descent does not support the {rules} rules.")
        self._counts, self._rules = max(map(int.bit_count, moves)), rules
        self._layers: list[_Layer] = []
        self._layer_of: dict[CharacterSet, _Layer] = {}
        rows = _FOUND + 1
        for _, group in groupby(sorted(moves, key=int.bit_count), int.bit_count):
            alike = {each: moves[each] for each in group}
            layer = _Layer(alike, self._layer_of, rows, self._counts, rules)
            self._layers.append(layer)
            self._layer_of |= dict.fromkeys(alike, layer)
            rows = layer.rows.stop
        # The responder's wins when they are to move, with a row for each card of each set.
        self._wins = np.zeros((rows, self._counts), np.float32)
        self._rounds_done = 0

    def finish(self, budget: Budget) -> None:
        """Run the remaining rounds of gradient descent. If the budget runs out, the next call
        carries on.
        """
        while self._rounds_done < _ROUNDS:
            budget.check_grace()
            progress = self._rounds_done / (_ROUNDS - 1)
            self._rounds_done += 1
            temperature, step = (
                start * (end / start) ** progress
                for start, end in (_SOFTMAX_TEMPERATURE, _LEARNING_RATE)
            )
            self._round(temperature, step)

    def _round(self, temperature: float, step: float) -> None:
        """Evaluate the policy against a softened best response, and take one gradient step."""
        top = self._layers[-1]
        for layer in self._layers:
            layer.evaluate(self._wins, temperature)
        # In each seat, the responder favours the cards with which they win most.
        moving_first, moving_second = (
            _softmax(wins / (self._counts * temperature))
            for wins in (self._wins[top.rows, -1], top.waiting[:, 0, -1])
        )
        reach = np.zeros_like(self._wins)
        reach[top.rows, -1] = moving_first
        for layer in reversed(self._layers):
            arrivals = layer.arrivals(reach)
            if layer is top:
                arrivals[:, 0, -1] += moving_second
            layer.pass_down(arrivals, reach)
            layer.update_policy(arrivals, step, self._rounds_done)

    def __contains__(self, candidates: CharacterSet) -> bool:
        return candidates in self._layer_of

    def move_weights(self, candidates: CharacterSet, count: int) -> MoveWeights:
        """Return the tuned weights of a player's moves when the opponent has `count` cards left."""
        layer = self._layer_of[candidates]
        probabilities = layer.policy[:, layer.places[candidates], count - 1].astype(float)
        probabilities[probabilities < 1 / _TOTAL_WEIGHT] = 0
        # Rounding the running totals keeps the sum of the weights exact.
        bounds = np.rint(_TOTAL_WEIGHT * np.cumsum(probabilities) / probabilities.sum()).astype(int)
        whole = np.diff(bounds, prepend=0).tolist()
        splits = Counter(dict(zip(layer.moves[candidates].splits, whole, strict=False)))
        alone = Counter(dict(zip(members(candidates), whole[layer.width :], strict=True)))
        if self._rules.allows_guess(can_ask=bool(splits)):
            return MoveWeights(+splits, +alone)
        return MoveWeights(splits + Counter({singleton(card): alone[card] for card in alone}), {})


class _Layer:
    """The part of the gradient descent that handles all the sets of candidates of one size.

    For each set it holds the moves' probabilities, the opponent's wins against them, and the state
    of the optimiser. They are kept in arrays, so that the sets are all updated at once.
    """

    def __init__(
        self,
        moves: ActionAbstraction,
        below: Mapping[CharacterSet, "_Layer"],
        first_row: int,
        counts: int,
        rules: Rules,
    ) -> None:
        self.moves, self._rules = moves, rules
        self.places = {candidates: place for place, candidates in enumerate(moves)}
        self._size = next(iter(moves)).bit_count()
        # The first `width` moves of each set are splits. A "last try" for each card follows:
        # a guess of that card, or in a race a question about it alone.
        self.width = max(len(each.splits) for each in moves.values())
        self.rows = slice(first_row, first_row + self._size * len(moves))
        self._next_rows = self._successor_rows(below)
        self._next_cells = (counts * self._next_rows[..., None] + np.arange(counts)).ravel()
        self._response = _SoftBestResponse(counts, rules)
        self._after_wrong_guess = _after_wrong_guess(self._size, counts, rules)
        self._logits = self._initial_logits(counts)
        self._min_logits = np.where(np.isinf(self._logits), self._logits, _MIN_LOGIT)
        self._momentum, self._variance = np.zeros_like(self._logits), np.zeros_like(self._logits[0])
        self._normalise()

    def evaluate(self, wins: Floats, temperature: float) -> None:
        """Compute the best opponent's wins against each set of candidates in this layer.

        The results go into this layer's rows of `wins`. The rows for smaller sets must be filled
        in.
        """
        self._after = wins.take(self._next_rows, axis=0)
        asks, guesses = self.policy[: self.width], self.policy[self.width :]
        self.waiting: Floats = np.einsum("mcsn,msn->csn", self._after, asks)
        self.waiting += (guesses.sum(axis=0) - guesses) * self._after_wrong_guess
        wins[self.rows] = self._response.best(
            self.waiting.reshape(-1, wins.shape[1]).T, temperature
        ).T

    def arrivals(self, reach: Floats) -> Floats:
        """Return how likely each of this layer's positions is, with the tuned player to move.

        `reach` gives the probabilities one move earlier, with the opponent to move. Both have a
        separate value for each secret card that the opponent may hold.
        """
        after_reply = self._response.propagate(reach[self.rows].T)
        return np.add(after_reply.T, _MIN_REACH, order="C").reshape(self.waiting.shape)

    def pass_down(self, arrivals: Floats, reach: Floats) -> None:
        """Carry the probability of reaching each position through the tuned player's question.

        `arrivals` gives them for this layer's sets of candidates, before the question. The
        probabilities of the smaller sets that it leaves are added to `reach`.
        """
        passed = self.policy[: self.width, None] * arrivals
        np.add.at(reach.ravel(), self._next_cells, passed.ravel())

    def update_policy(self, arrivals: Floats, step: float, done: int) -> None:
        """Shift probability away from the moves that lose most, by one step of the Adam optimiser.

        `arrivals` is the probability of reaching each position, `step` is the learning rate, and
        `done` counts the rounds, including this one. All the moves of a position share one
        variance, so that rare positions learn as fast as any.
        """
        asking = np.einsum("mcsn,csn->msn", self._after, arrivals)
        losses = np.concatenate(
            [asking, (arrivals.sum(axis=0) - arrivals) * self._after_wrong_guess]
        )
        losses -= np.einsum("msn,msn->sn", self.policy, losses)
        self._momentum += (1 - _MOMENTUM) * (losses - self._momentum)
        variance = np.einsum("msn,msn,msn->sn", self.policy, losses, losses)
        self._variance += (1 - _VARIANCE_DECAY) * (variance - self._variance)
        step *= (1 - _VARIANCE_DECAY**done) ** 0.5 / (1 - _MOMENTUM**done)
        change = self._momentum * (step / (np.sqrt(self._variance) + _MIN_REACH / _TOTAL_WEIGHT))
        self._logits -= change.clip(-1, 1, out=change)
        self._normalise()

    def _normalise(self) -> None:
        """Recompute the moves' probabilities as the softmax of their logits, with a lower limit."""
        self._logits -= self._logits.max(axis=0)
        self.policy: Floats = np.exp(np.maximum(self._logits, self._min_logits, out=self._logits))
        self.policy /= self.policy.sum(axis=0)

    def _successor_rows(self, below: Mapping[CharacterSet, "_Layer"]) -> NDArray[np.intp]:
        """Return where each question leads, as row numbers in the array of the opponent's wins.

        The result is indexed by the question, the opponent's secret card (which decides the
        answer), and the set of candidates before the question. `below` gives each smaller set's
        layer.
        """
        rows = np.full((self.width, self._size, len(self.places)), _FOUND)
        for place, (candidates, choices) in enumerate(self.moves.items()):
            cards = members(candidates)
            for move, part in enumerate(choices.splits):
                row_of: dict[int, int] = {}
                for left in sides_left(candidates, part, self._rules):
                    layer = below[left]
                    its_rows = range(layer.rows.start + layer.places[left], layer.rows.stop)
                    row_of.update(zip(members(left), its_rows[:: len(layer.places)], strict=True))
                rows[move, :, place] = [row_of.get(card, _FOUND) for card in cards]
        return rows

    def _initial_logits(self, counts: int) -> Floats:
        """Return the moves' starting logits, which are log probabilities up to a constant.

        They favour the moves that would be best if both players could afterwards ask about any
        group of cards. A move that is not available gets minus infinity.
        """
        table = np.asarray(small_table(self._rules).wins_against)[:, 1 : counts + 1]
        losses = np.full((self.width + self._size, len(self.places), counts), np.inf, np.float32)
        for place, (candidates, choices) in enumerate(self.moves.items()):
            for move, part in enumerate(choices.splits):
                sides = sides_left(candidates, part, self._rules)
                losses[move, place] = sum(table[left.bit_count()] for left in sides)
            guessed = [contains(choices.last_tries, card) for card in members(candidates)]
            losses[self.width :][guessed, place] = (self._size - 1) * self._after_wrong_guess
            if choices.splits and self._rules.guess_beats_singling_out:
                # A wrong guess would lead to a set that has no candidate moves, so allow it only
                # when the responder is about to win.
                losses[self.width :, place, 2:] = np.inf
        losses /= self._size * np.arange(1, counts + 1) * _INITIAL_TEMPERATURE
        losses[self.width :] += np.log(self._size)
        return -losses


class _SoftBestResponse:
    """An opponent who plays almost perfectly against the policy that is being tuned.

    Where a true best response would take only the best split, this gives nearly best splits some
    probability too. It chooses for every number of candidates that it may have at once, and in this
    class that number is the first axis of each array.
    """

    def __init__(self, counts: int, rules: Rules) -> None:
        self._rules = rules
        self._counts = np.arange(1, counts + 1, dtype=np.float32)[:, None]
        smaller = np.arange(1, counts // 2 + 1)[:, None]
        larger = np.arange(1, counts + 1) - smaller
        # The larger side for each smaller side and count, or 0 where there is no such split.
        self._larger = np.where(larger >= smaller, larger, 0)

    def best(self, waiting: Floats, temperature: float) -> Floats:
        """Return this opponent's wins when it is to move, for each number of its candidates.

        `waiting` gives its wins when the other player is to move. How often it chooses each split
        is recorded for `propagate`, and a higher `temperature` spreads that choice more widely.
        """
        by_count = np.empty((len(waiting) + 1, waiting.shape[1]), np.float32)
        by_count[0], by_count[1:] = -np.inf, waiting
        if self._rules.last_card_wins:
            by_count[1] = 1
        options = by_count.take(self._larger, axis=0)
        if not self._rules.wrong_guess_loses:
            by_count[1] = 1  # The card that is split off is guessed, or wins the race.
        options += by_count[1 : len(options) + 1, None]
        best: Floats = options.max(axis=0, initial=1)  # A guess wins for one card.
        # Each option is weighted by how far it exceeds a threshold just below the best.
        threshold = best - self._counts * temperature
        self._chosen = np.maximum(options, threshold, out=options)
        self._chosen -= threshold
        self._total = self._chosen.sum(axis=0) + np.maximum(1 - threshold, 0)
        return best

    def propagate(self, moving: Floats) -> Floats:
        """Advance the probabilities of this opponent's number of candidates by one of its moves.

        `moving` gives the probability of each number before the move. The splits are those chosen
        by the last call of `best`.
        """
        chosen = self._chosen
        chosen *= np.divide(moving, self._total, order="C")
        waiting = np.zeros(moving.shape, np.float32)
        chosen.sum(axis=1, out=waiting[: len(chosen)])
        if not self._rules.wrong_guess_loses:
            waiting[0] = 0
        for smaller, each in enumerate(chosen, start=1):
            waiting[smaller - 1 : -smaller] += each[2 * smaller - 1 :]
        return waiting


def _after_wrong_guess(size: int, counts: int, rules: Rules) -> Floats:
    """Return the best opponent's wins after a player with `size` candidates has guessed wrongly.

    There is a value for each number of cards, from 1 to `counts`, that the opponent may have left.
    The player is assumed to do nothing but guess from then on.
    """
    if not rules.guess_beats_singling_out:
        # A wrong guess loses. In a race, a last try is only worth making if failure would lose too.
        return np.arange(1, counts + 1, dtype=np.float32) * (size > rules.min_cards_in_play)
    wins, response = np.zeros((counts, 1), np.float32), _SoftBestResponse(counts, rules)
    for left in range(1, size):
        wins = response.best(wins * (1 - 1 / left), temperature=1)
    return wins[:, 0]


def _softmax(values: Floats) -> Floats:
    weights: Floats = np.exp(np.maximum(values - values.max(), -20))
    weights /= weights.sum()
    return weights
