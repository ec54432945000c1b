"""The entropy questioner: ask what best halves the candidates.

`textbook/greedy.py` computes the entropy of every question. That rises with the size of the
smaller side, so here questions are compared by that whole number, which no rounding can reorder.
And a bound skips most pairs: two tests together split off no more than both do apart.

With a `Scoring`, sides are weighed instead of counted. Only costs and unknown cells can put a less
even question first; then the smaller side says which questions are worth scoring in full.
"""

from collections.abc import Hashable, Iterable
from itertools import islice

from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet
from guesswho.board.vocabulary import Offer, Vocabulary, VocabularyKind, split_from
from guesswho.solver.scoring import Scoring


def rank(
    vocabulary: Vocabulary, candidates: CharacterSet, top: int, scoring: Scoring | None = None
) -> list[Split]:
    """The `top` distinct splits with the most information. Of equals, the simplest comes first."""
    leaders = _Leaders(candidates, top, scoring)
    weights, half = leaders.weights, leaders.total // 2
    leaders.consider(vocabulary.plain_offers(candidates, weights), at_best=half)
    if leaders.to_beat >= half or vocabulary.vocabulary_kind is VocabularyKind.SINGLE:
        return leaders.splits
    pairs = vocabulary.pair_offers(candidates, lambda: leaders.to_beat, weights)
    leaders.consider(pairs, at_best=min(half, 2 * leaders.best))
    most_even = islice(vocabulary.alphabet_offers(candidates, weights), top)
    leaders.consider(most_even, at_best=half)
    return leaders.splits


def best_split(
    vocabulary: Vocabulary, candidates: CharacterSet, scoring: Scoring | None = None
) -> Split | None:
    """None when no question parts the candidates: it is time to guess."""
    return next(iter(rank(vocabulary, candidates, 1, scoring)), None)


def best_plain_split(
    vocabulary: Vocabulary, candidates: CharacterSet, scoring: Scoring | None = None
) -> Split | None:
    leaders = _Leaders(candidates, 1, scoring)
    leaders.consider(vocabulary.plain_offers(candidates, leaders.weights), leaders.total // 2)
    return next(iter(leaders.splits), None)


class _Leaders:
    """The best splits seen so far."""

    def __init__(self, candidates: CharacterSet, top: int, scoring: Scoring | None) -> None:
        self.candidates, self.top = candidates, top
        self.weights = scoring.weights if scoring else None
        self._weigh = scoring.weights.of if scoring else int.bit_count
        self._scoring = None if scoring is None or scoring.favours_halves else scoring
        self.total = self._weigh(candidates)
        self.best = 0  # the largest smaller side so far
        self.to_beat = -1 if self._scoring else 0  # a smaller side must be larger, to get in
        self._last: float = 0  # the score of the last one, once there are `top`
        self._kept: dict[Hashable, tuple[float, Offer]] = {}

    @property
    def splits(self) -> list[Split]:
        ranked = sorted(self._kept.values(), key=lambda kept: -kept[0])
        return [split_from(offer, self.candidates) for _, offer in ranked]

    def consider(self, offers: Iterable[Offer], at_best: int) -> None:
        """Stop as soon as no later offer can get in."""
        if self.to_beat >= at_best:
            return
        total, weigh = self.total, self._weigh
        for offer in offers:
            weight = weigh(offer[0])
            smaller = weight if 2 * weight < total else total - weight
            if smaller > self.to_beat:
                self._admit(smaller, offer)
                if self.to_beat >= at_best:
                    return

    def _admit(self, smaller: int, offer: Offer) -> None:
        self.best = max(self.best, smaller)
        kept, (yes, build, one, other) = self._kept, offer
        score: float = smaller
        sides: Hashable = min(yes, self.candidates ^ yes)
        if self._scoring:
            forecast = self._scoring.score_question(build(one, other))
            score = forecast.bits / forecast.cost
            sides = (min(forecast.yes, forecast.no), forecast.unknown)
        if score <= self._last or (sides in kept and score <= kept[sides][0]):
            return
        kept.pop(sides, None)  # the same split, at a higher cost
        kept[sides] = score, offer
        if len(kept) > self.top:
            del kept[min(reversed(kept), key=lambda each: kept[each][0])]
        if len(kept) == self.top:
            self._last = last = min(score for score, _ in kept.values())
            self.to_beat = self._scoring.outweighed(last) if self._scoring else int(last)
