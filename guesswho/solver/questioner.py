"""The entropy questioner: ask what best halves the candidates.

`textbook/questioner.py` computes the entropy of every question. That rises with the size of the
smaller side, so here questions are compared by that whole number, which no rounding can reorder.
And a bound skips most pairs: two tests together split off no more than both do apart.
"""

from collections.abc import Iterable

from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Level, Offer, Vocabulary, split_from
from guesswho.board.sets import CharacterSet


def rank(vocabulary: Vocabulary, candidates: CharacterSet, top: int) -> list[Split]:
    """The `top` distinct splits with the most entropy. Of equals, the simplest comes first."""
    half = candidates.bit_count() // 2
    leaders = _Leaders(candidates, top)
    leaders.consider(vocabulary.plain_offers(candidates), at_best=half)
    if leaders.to_beat == half or vocabulary.level is Level.SINGLE:
        return leaders.splits
    pairs = vocabulary.pair_offers(candidates, lambda: leaders.to_beat)
    leaders.consider(pairs, at_best=min(half, 2 * leaders.best))
    leaders.consider(vocabulary.alphabet_offers(candidates), at_best=half, falling=True)
    return leaders.splits


def best_split(vocabulary: Vocabulary, candidates: CharacterSet) -> Split | None:
    """None when no question parts the candidates: it is time to guess."""
    return next(iter(rank(vocabulary, candidates, top=1)), None)


def best_plain_split(vocabulary: Vocabulary, candidates: CharacterSet) -> Split | None:
    leaders = _Leaders(candidates, top=1)
    leaders.consider(vocabulary.plain_offers(candidates), at_best=candidates.bit_count() // 2)
    return next(iter(leaders.splits), None)


class _Leaders:
    """The most even splits seen so far."""

    def __init__(self, candidates: CharacterSet, top: int) -> None:
        self.candidates, self.top = candidates, top
        self.best = 0  # the smaller side of the leader
        self.to_beat = 0  # and of the last one, once there are `top`
        self._kept: dict[CharacterSet, tuple[int, Offer]] = {}

    @property
    def splits(self) -> list[Split]:
        ranked = sorted(self._kept.values(), key=lambda kept: -kept[0])
        return [split_from(offer, self.candidates) for _, offer in ranked]

    def consider(self, offers: Iterable[Offer], at_best: int, falling: bool = False) -> None:
        """Stop as soon as no later offer can get in. `falling` offers only get less even."""
        if self.to_beat >= at_best:
            return
        size = self.candidates.bit_count()
        for offer in offers:
            count = offer[0].bit_count()
            smaller = count if 2 * count < size else size - count
            if smaller > self.to_beat:
                self._admit(smaller, offer)
                if self.to_beat >= at_best:
                    return
            elif falling:
                return

    def _admit(self, smaller: int, offer: Offer) -> None:
        kept = self._kept
        kept.setdefault(min(offer[0], self.candidates ^ offer[0]), (smaller, offer))
        self.best = max(self.best, smaller)
        if len(kept) > self.top:
            del kept[min(reversed(kept), key=lambda side: kept[side][0])]
        if len(kept) == self.top:
            self.to_beat = min(evenness for evenness, _ in kept.values())
