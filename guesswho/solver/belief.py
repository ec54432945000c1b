"""What is known of one secret: the answers so far, the doubts, and so a chance for each character.

Chances follow Bayes' rule: start from the priors, and multiply each character's by how likely they
were to give each answer. If no answer can be wrong, that is 1 or 0, and a character is in or out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from numbers import Real
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.question import Question, Split, TraitTest, is_guess, name_test, tests_in
from guesswho.board.sets import (
    Character,
    CharacterSet,
    contains,
    first_member,
    members,
    set_of,
    singleton,
)
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.board.weights import Weights, whole_numbers
from guesswho.errors import ContradictionError, GuessWhoError
from guesswho.solver.greedy import best_plain_split, rank
from guesswho.solver.scoring import (
    ScoredQuestion,
    Scoring,
    has_costs,
    has_unknowns,
    priors_of,
    yes_and_no,
)
from guesswho.text import listed

USUAL_MISTAKES = 0.1  # what the screens allow for, when asked to forgive
SURE_ENOUGH = 0.95  # to guess, when any answer may be wrong
OUTSIDER = 20  # times less likely than the leader


class Answer(NamedTuple):
    question: Question
    said_yes: bool
    is_hedged: bool = False  # "probably"

    def sides(self, board: Board) -> tuple[CharacterSet, CharacterSet]:
        """Who should have said this, and who the opposite. The rest have an unknown cell."""
        yes, no = yes_and_no(board, self.question)
        return (yes, no) if self.said_yes else (no, yes)

    def fits(self, board: Board) -> CharacterSet:
        return board.everyone ^ self.sides(board)[1]

    @property
    def word(self) -> str:
        return (("no", "yes"), ("probably not", "probably"))[self.is_hedged][self.said_yes]

    @property
    def settles_a_guess(self) -> bool:
        return is_guess(self.question) and not self.is_hedged

    def __str__(self) -> str:
        return f"{self.word} to '{self.question}'"


def checked_rate(mistakes: object) -> float:
    if not isinstance(mistakes, Real) or not 0 <= float(mistakes) <= 0.5:
        raise GuessWhoError(
            f"The rate of mistakes is a number from 0 to 0.5, not {mistakes!r}. "
            "0.1 means that one answer in ten is wrong."
        )
    return float(mistakes)


@dataclass(frozen=True)
class Belief:
    board: Board
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    answers: tuple[Answer, ...] = ()
    doubts: tuple[Question, ...] = ()  # answered "don't know", and so never asked again
    own_card: Character | None = None  # with one deck, the secret is not this one
    mistakes: float = 0.0  # the chance that an answer is wrong
    # An earlier `unbarred`, handed on so that the board's tests are listed only once.
    inherited: Vocabulary | None = field(default=None, compare=False, repr=False)

    def told(self, question: Question, said_yes: bool | None, is_hedged: bool = False) -> Belief:
        if said_yes is None:
            return replace(self, doubts=(*self.doubts, question), inherited=self.unbarred)
        answer = Answer(question, said_yes, is_hedged)
        return replace(self, answers=(*self.answers, answer), inherited=self.unbarred)

    @property
    def forgives(self) -> bool:
        """Whether somebody may be the secret in spite of an answer."""
        return bool(self.mistakes) or any(each.is_hedged for each in self.answers)

    @cached_property
    def is_plain(self) -> bool:
        """Whether counting the candidates is enough: chances and costs are all equal."""
        board = self.board
        return not (self.forgives or board.prior or has_costs(board) or has_unknowns(board))

    # Who it may be

    @cached_property
    def candidates(self) -> CharacterSet:
        """Who fits every answer that cannot be wrong."""
        return self._possible & self._fitting(self._firm)

    @cached_property
    def nearest(self) -> CharacterSet:
        """The candidates; or, if there are none, those who need the fewest answers changed."""
        if self.candidates:
            return self.candidates
        by_misfits = [self._possible]
        for answer in self._firm:
            fits = answer.fits(self.board)
            by_misfits = [
                (same & fits) | (one_fewer & ~fits)
                for same, one_fewer in zip([*by_misfits, 0], [0, *by_misfits], strict=True)
            ]
        return next(filter(None, by_misfits), 0)

    @cached_property
    def weights(self) -> Weights:
        """Prior × likelihood, for each of the nearest. Most share a likelihood, so go by groups."""
        groups = {1: self.nearest}
        for answer in () if self.is_plain else self.answers:
            agree, differ = answer.sides(self.board)
            sides = (agree, differ, ~(agree | differ))
            earlier, groups = groups, defaultdict(int)
            for side, factor in zip(sides, _likelihoods(self.error_rate(answer)), strict=True):
                for likelihood, group in earlier.items():
                    if group & side:
                        groups[likelihood * factor] |= group & side
        products = priors_of(self.board)
        for likelihood, group in groups.items():
            for who in members(group):
                products[who] *= likelihood
        return Weights({who: products[who] for who in members(self.nearest)})

    def chance(self, characters: CharacterSet) -> float:
        return self.weights.of(characters) / self.weights.total

    def leaders(self, count: int) -> dict[Character, float]:
        """The likeliest, in order, with their chances."""
        weights = self.weights
        return {who: weights.each[who] / weights.total for who in weights.heaviest(count)}

    @property
    def likeliest(self) -> Character:
        return first_member(self.nearest) if self.is_plain else self.weights.heaviest(1)[0]

    @cached_property
    def contenders(self) -> CharacterSet:
        """The cards to leave standing. If answers may be wrong, one that falls may rise again."""
        if not (self.forgives and self.nearest):
            return self.nearest
        each = self.weights.each
        least = each[self.likeliest] / OUTSIDER
        return set_of(who for who, weight in each.items() if weight >= least)

    def misfits(self, character: Character) -> list[Answer]:
        """The answers that would have to change for this to be the secret."""
        return [each for each in self.answers if not contains(each.fits(self.board), character)]

    def slips(self, character: Character) -> list[Answer]:
        """Those of the misfits that rule the character out."""
        return [each for each in self.misfits(character) if not self.error_rate(each)]

    def error_rate(self, answer: Answer) -> float:
        """A "probably" is halfway between an answer and the toss of a coin."""
        if answer.is_hedged:
            return (self.mistakes + 0.5) / 2
        return 0.0 if answer.settles_a_guess else self.mistakes

    def checked(self) -> Belief:
        """The same, if somebody fits. If not, the error names answers that conflict."""
        if self.candidates:
            return self
        conflict = list(self._firm)
        if self.own_card is not None:
            conflict.append(Answer(name_test(self.board, self.own_card), False))
        for answer in conflict[::-1]:
            others = list(conflict)
            others.remove(answer)
            if not self._fitting(others):
                conflict = others
        if len(conflict) == 1:
            raise ContradictionError(f"Nobody on this board answers {conflict[0]}.")
        raise ContradictionError(
            f"Nobody fits. These answers conflict: {listed(list(map(str, conflict)))}. "
            "One of them is wrong, or your printing differs from this board."
        )

    # What to ask

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Whoever errs about a trait errs the same way again, so no test is asked twice.

        An answer that cannot be wrong needs no such bar: it no longer splits the candidates.
        """
        asked = [each for each in self.answers if not each.settles_a_guess]
        doubts = self._left_open(asked) if self.candidates else (each.question for each in asked)
        spent = [each.question for each in asked if self.error_rate(each)]
        return self.unbarred.barring([*self.doubts, *doubts], spent)

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring(self.board, self.nearest, self.weights, self.mistakes)

    @property
    def is_capped(self) -> bool:
        """Whether there are too many questions for a ranking to have tried them all."""
        return self.vocabulary.is_capped(self.nearest, None if self.is_plain else self.weights)

    def score_question(self, question: Question) -> ScoredQuestion:
        if self.is_plain:
            return ScoredQuestion.counted(Split.of(self.board, question, self.nearest))
        scoring = replace(self.scoring, mistakes=0) if is_guess(question) else self.scoring
        return scoring.score_question(question)

    def ranking(self, top: int) -> list[ScoredQuestion]:
        """The questions that bring the most information for their cost, the best first."""
        if self.is_plain:
            return list(map(ScoredQuestion.counted, rank(self.vocabulary, self.nearest, top)))
        splits = rank(self.vocabulary, self.nearest, top, self.scoring)
        return [self.scoring.score_question(split.question) for split in splits]

    def best(self) -> ScoredQuestion | None:
        """None when it is time to guess the likeliest."""
        return None if self.is_settled else next(iter(self.ranking(1)), None)

    def best_plain(self) -> ScoredQuestion | None:
        scoring = None if self.is_plain else self.scoring
        split = best_plain_split(self.vocabulary, self.nearest, scoring)
        return split and self.score_question(split.question)

    @cached_property
    def is_settled(self) -> bool:
        """Whether it is sure enough of the likeliest, or of those it can no longer tell apart."""
        if not self.forgives:
            return False
        leader = singleton(self.likeliest)
        alike = leader if self.vocabulary.vocabulary_kind is VocabularyKind.ANY else self.nearest
        for yes, _, test, _ in self.vocabulary.plain_offers(self.nearest, self.weights):
            if alike == leader:
                break
            for part in (yes, self.board.trait_named[test.trait].unknown):
                alike &= part if part & leader else ~part
        return self.chance(alike) >= SURE_ENOUGH

    @cached_property
    def unbarred(self) -> Vocabulary:
        earlier = self.inherited
        if (
            earlier
            and earlier.board is self.board
            and earlier.vocabulary_kind is self.vocabulary_kind
        ):
            return earlier
        return Vocabulary(self.board, self.vocabulary_kind)

    def _left_open(self, asked: list[Answer]) -> Iterator[Question]:
        """What a candidate with an unknown cell survived, and so still seems worth asking."""
        for answer in asked if has_unknowns(self.board) else ():
            names = {test.trait for test in tests_in(answer.question)} - {NAME}
            for trait in map(self.board.trait_named.__getitem__, names):
                if trait.unknown & self.candidates:
                    yield answer.question
                    known = {trait.values[who] for who in members(self.candidates & ~trait.unknown)}
                    if len(known) < 2 and isinstance(answer.question, TraitTest):
                        yield TraitTest(trait.name)  # its other tests would only ask the same

    @property
    def _firm(self) -> list[Answer]:
        return [each for each in self.answers if not self.error_rate(each)]

    @property
    def _possible(self) -> CharacterSet:
        """Any answer may be a slip, but not your own card, and not how a guess came out."""
        own = 0 if self.own_card is None else singleton(self.own_card)
        return self._fitting(each for each in self.answers if each.settles_a_guess) & ~own

    def _fitting(self, answers: Iterable[Answer]) -> CharacterSet:
        left = self.board.everyone
        for answer in answers:
            left &= answer.fits(self.board)
        return left


@lru_cache
def _likelihoods(error_rate: float) -> tuple[int, int, int]:
    """In proportion: of an answer from a card that agrees, differs, or has an unknown cell."""
    wrong, one = whole_numbers([error_rate, 1])
    # If it cannot be wrong, all of the nearest have as many misfits: any factor will do.
    return 2 * (one - wrong), 2 * wrong or 1, one
