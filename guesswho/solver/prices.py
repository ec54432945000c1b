"""A board's priors and costs as whole numbers, so that a search adds and compares them exactly."""

from collections.abc import Callable

from guesswho.board.questions.question import Question, Split
from guesswho.board.questions.vocabulary import Level, Offer, Vocabulary, split_from
from guesswho.board.sets import CharacterSet
from guesswho.board.weights import Weights, whole_numbers
from guesswho.solver.budget import UNLIMITED, Budget
from guesswho.solver.scoring import Scoring, cost_of, has_costs, priors_of


class Prices:
    """A question costs its price × the weight of those who hear it: 1 × a count, if plain."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, board = vocabulary, vocabulary.board
        self.are_plain = not (board.prior or has_costs(board))
        self.weights = None if self.are_plain else Weights(dict(enumerate(priors_of(board))))
        self.weigh: Callable[[CharacterSet], int] = (
            self.weights.of if self.weights else int.bit_count
        )
        costs = [trait.cost for trait in board.traits]
        self._prices = dict(zip([1, *costs], whole_numbers([1, *costs]), strict=True))
        self._of_trait = {trait.name: self._prices[trait.cost] for trait in board.traits}
        self.usual = self._prices[1]
        on_offer = self._prices if vocabulary.level is Level.ANY else self._of_trait
        self.lowest = min(on_offer.values(), default=self.usual)

    def price(self, question: Question) -> int:
        return 1 if self.are_plain else self._prices[cost_of(self._vocabulary.board, question)]

    def scoring(self, candidates: CharacterSet) -> Scoring | None:
        if not self.weights:
            return None
        return Scoring(
            self._vocabulary.board, candidates, self.weights.among(candidates), card_answers=True
        )

    def of_splits(
        self, characters: CharacterSet, budget: Budget = UNLIMITED
    ) -> dict[CharacterSet, tuple[int, Offer]]:
        """One side of each distinct split by traits, with the cheapest way to ask it."""
        cheapest: dict[CharacterSet, tuple[int, Offer]] = {}
        weights = self.weights and self.weights.among(characters)
        for offer in budget.metered(self._vocabulary.offers(characters, weights)):
            yes, _, one, other = offer
            price = max(self._of_trait[one.trait], self._of_trait[other.trait])
            side = min(yes, characters ^ yes)
            if side and (side not in cheapest or price < cheapest[side][0]):
                cheapest[side] = price, offer
        return cheapest

    def cheapest(self, characters: CharacterSet, part: CharacterSet) -> Split:
        """The question that takes `part` from the rest."""
        _, offer = self.of_splits(characters)[min(part, characters ^ part)]
        return split_from(offer, characters)
