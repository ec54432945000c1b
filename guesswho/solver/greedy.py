"""The greedy questioner: ask the question with the highest information gain, with no lookahead.

ID3 chooses each node of a decision tree by the same rule. When the candidates are equally likely
and answers are true, a question's information gain is the entropy of its answer. That is highest,
at 1 bit, when half of the candidates would say yes. So the best question is the most even split.

`rank` goes through the questions from the simplest to say: single tests, then pairs of tests, then
questions about the alphabetical order of names. A later question has to be strictly better to
displace an earlier one, so a tie goes to the simpler question. `Vocabulary` lists the questions as
offers: cheap tuples that begin with the set of candidates who say yes, and that `split_from` turns
into real questions once they are chosen.

`textbook/greedy.py` is the plain version, which computes the entropy of every question. This one
differs in three ways:

- Entropy rises with the size of a split's smaller side, so questions are compared by that whole
  number, which no rounding can reorder.
- An upper bound skips most pairs: a pair's smaller side is no larger than the smaller sides of its
  two tests added together. The search also stops once it has enough perfectly even splits.
- Given a `Scoring`, a side's size is its total probability and not its count. Only costs, and cells
  that vary or are unknown, can then make a less even question the better one. On such boards the
  smaller side is a filter, which decides whether a question is worth scoring in full.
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
    """Return the `top` distinct splits by information gain per unit of cost, the best first.

    A tie goes to the simpler question. Without `scoring`, the candidates are equally likely and
    every question costs the same.
    """
    best = _TopSplits(candidates, top, scoring)
    weights, half = best.weights, best.total_weight // 2

    best.consider(vocabulary.single_test_offers(candidates, weights), upper_bound=half)
    if best.threshold >= half or vocabulary.vocabulary_kind is VocabularyKind.SINGLE:
        return best.splits

    if scoring and not scoring.unknown_means_no:
        best.consider(vocabulary.alternative_offers(candidates), upper_bound=half)

    pairs = vocabulary.pair_offers(candidates, lambda: best.threshold, weights)
    best.consider(pairs, upper_bound=min(half, 2 * best.largest_smaller_side))

    # These come with the most even first, so only the first `top` of them can matter.
    by_alphabet = islice(vocabulary.alphabet_offers(candidates, weights), top)
    best.consider(by_alphabet, upper_bound=half)
    return best.splits


def best_split(
    vocabulary: Vocabulary, candidates: CharacterSet, scoring: Scoring | None = None
) -> Split | None:
    """Return the split with the highest information gain per unit of cost.

    Return None if no question tells the candidates apart, which means that it is time to guess.
    """
    return next(iter(rank(vocabulary, candidates, 1, scoring)), None)


def best_single_test_split(
    vocabulary: Vocabulary, candidates: CharacterSet, scoring: Scoring | None = None
) -> Split | None:
    """Return the most informative split that one test of one trait makes, or None if none does."""
    best = _TopSplits(candidates, 1, scoring)
    tests = vocabulary.single_test_offers(candidates, best.weights)
    best.consider(tests, upper_bound=best.total_weight // 2)
    return next(iter(best.splits), None)


class _TopSplits:
    """The `top` highest-scoring distinct splits among the questions that were considered so far."""

    def __init__(self, candidates: CharacterSet, top: int, scoring: Scoring | None) -> None:
        self._candidates, self._top = candidates, top
        self.weights = scoring.weights if scoring else None
        self._weigh = scoring.weights.of if scoring else int.bit_count
        self.total_weight = self._weigh(candidates)
        # This is None when the weight of the smaller side can itself serve as the score.
        self._scoring = None if scoring is None or scoring.ranks_by_evenness else scoring
        self.largest_smaller_side = 0
        # A question is looked at only if its smaller side weighs more than this. A test that
        # nobody is sure to pass may still have a gain, so scoring starts from -1.
        self.threshold = -1 if self._scoring else 0
        self._score_to_beat: float = 0  # The lowest score kept, once `top` splits are kept.
        # These hold the score and the question for each split that is kept, under the same key.
        self._scores: dict[Hashable, float] = {}
        self._offers: dict[Hashable, Offer] = {}

    @property
    def splits(self) -> list[Split]:
        """The splits that were kept, with the highest score first and ties in the order seen."""
        ranked = sorted(self._scores, key=self._scores.__getitem__, reverse=True)
        return [split_from(self._offers[key], self._candidates) for key in ranked]

    def consider(self, offers: Iterable[Offer], upper_bound: int) -> None:
        """Go through some questions, and keep any that are among the best so far.

        The lighter of a question's yes and no groups never weighs more than `upper_bound`, so the
        loop ends as soon as a question would have to exceed that to be kept.
        """
        if self.threshold >= upper_bound:
            return
        total, weigh = self.total_weight, self._weigh
        for offer in offers:
            yes_weight = weigh(offer[0])
            smaller_side = yes_weight if 2 * yes_weight < total else total - yes_weight
            if smaller_side > self.threshold:
                self.largest_smaller_side = max(self.largest_smaller_side, smaller_side)
                self._keep_if_better(offer, smaller_side)
                if self.threshold >= upper_bound:
                    return

    def _keep_if_better(self, offer: Offer, smaller_side: int) -> None:
        """Keep a question if it beats the worst one kept, and any kept one with the same split."""
        scores = self._scores
        score, key = self._score_and_key(offer, smaller_side)
        if score <= self._score_to_beat or (key in scores and score <= scores[key]):
            return
        scores.pop(key, None)  # An earlier question may make the same split at a higher cost.
        scores[key], self._offers[key] = score, offer
        if len(scores) > self._top:
            # Among equally bad questions, drop the latest, which is the least simple.
            worst = min(reversed(scores), key=scores.__getitem__)
            del scores[worst], self._offers[worst]
        if len(scores) == self._top:
            self._score_to_beat = lowest = min(scores.values())
            self.threshold = self._scoring.threshold_for(lowest) if self._scoring else int(lowest)

    def _score_and_key(self, offer: Offer, smaller_side: int) -> tuple[float, Hashable]:
        """Return a question's score, and a key that all questions with the same split share."""
        yes, build, one, other = offer
        if not self._scoring:
            return smaller_side, min(yes, self._candidates ^ yes)
        question = build(one, other)
        if self._scoring.is_definite(question):  # The offer then holds the whole split.
            scored = self._scoring.score_sides(question, yes, self._candidates ^ yes)
        else:
            scored = self._scoring.score_question(question)
        return scored.bits / scored.cost, (min(scored.yes, scored.no), scored.unknown)
