"""Bayesian inference about which character is the secret, and the choice of the next question.

A `Belief` is a probability distribution over the characters. It follows Bayes' rule:

    posterior(character) ∝ prior(character) × Π likelihood(answer | character)

The prior is uniform unless the board gives one. With an error rate e, the likelihood of an answer
is 1 − e for a character who agrees with it, e for one who does not, and ½ for one who could answer
either way, because their cell varies or is unknown. In the ordinary game e is 0, so each answer
simply rules some characters out.

Answers about one trait are combined by `board/evidence.py`: if no possible value of a cell fits
them all, the character contradicts one of them. By the chain rule, an answer that the earlier ones
already imply for a varying cell has a likelihood of 1, and not ½.

In a duel, the opponent may be reading their answers off a card, on which a test that could go
either way counts as no. There, a character never contradicts an answer that their card would give.

To choose a question, `Belief.best` asks `greedy.py` for the allowed question with the highest score
under this posterior. The score is information gain per unit of cost, and `scoring.py` computes it.

`textbook/bayes.py` is the plain version. This one keeps whole-number weights in place of
probabilities, so that ties stay exact, and it still gives advice when the answers fit nobody.
"""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from numbers import Real
from typing import NamedTuple

from guesswho.board.board import NAME, Board
from guesswho.board.evidence import Evidence, Sides, joint_contradictions
from guesswho.board.question import (
    Question,
    Split,
    TraitTest,
    is_guess,
    name_test,
    negate,
    tests_in,
    who_says_yes,
)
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
from guesswho.solver.greedy import best_single_test_split, rank
from guesswho.solver.scoring import (
    ScoredQuestion,
    Scoring,
    has_costs,
    priors_of,
    yes_and_no,
)
from guesswho.text import listed

# The error rate that the screens assume when they are asked to allow for wrong answers.
DEFAULT_ERROR_RATE = 0.1
# When answers may be wrong, certainty never comes, so the questioner guesses at this probability.
CONFIDENCE_TO_GUESS = 0.95
# A card is shown as flipped down once the likeliest card is over this many times as probable.
_MAX_ODDS_AGAINST_CONTENDER = 20
# This stands for the log-odds of an answer that cannot be wrong. It outweighs any other answers.
_CERTAIN_LOG_ODDS = 1e9


class Answer(NamedTuple):
    """A yes or a no that was given to a question about the secret character."""

    question: Question
    said_yes: bool
    is_hedged: bool = False  # Whether it was only "probably" or "probably not".

    def sides(self, board: Board) -> tuple[CharacterSet, CharacterSet]:
        """Return the characters who agree with this answer, and those who contradict it.

        A character is in neither set if they could answer either way.
        """
        yes, no = yes_and_no(board, self.question)
        return (yes, no) if self.said_yes else (no, yes)

    def fits(self, board: Board) -> CharacterSet:
        """Return the characters who do not contradict this answer."""
        _, contradict = self.sides(board)
        return board.everyone ^ contradict

    @property
    def statement(self) -> Question:
        """What this answer says is true: its question, negated if the answer was no."""
        return self.question if self.said_yes else negate(self.question)

    @property
    def word(self) -> str:
        """The answer as it was said: "yes", "no", "probably" or "probably not"."""
        if self.is_hedged:
            return "probably" if self.said_yes else "probably not"
        return "yes" if self.said_yes else "no"

    @property
    def settles_a_guess(self) -> bool:
        """Whether this is a firm answer to a guess at a name, which is never taken to be wrong."""
        return is_guess(self.question) and not self.is_hedged

    def __str__(self) -> str:
        return f"{self.word} to '{self.question}'"


@dataclass(frozen=True)
class Belief:
    """The probability that each character is the secret, given the answers so far.

    A belief is immutable: `update` returns a new one.
    """

    board: Board
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    answers: tuple[Answer, ...] = ()
    unanswered: tuple[Question, ...] = ()  # These got "don't know", and are never asked again.
    own_card: Character | None = None  # When both players draw from one deck, this is ruled out.
    mistakes: float = 0.0  # The error rate: the probability that any one answer is wrong.
    is_duel: bool = False  # Whether the answers may have been read off a card.
    # An earlier belief's `full_vocabulary`, passed on so that the board's tests are listed once.
    cached_vocabulary: Vocabulary | None = field(default=None, compare=False, repr=False)

    def update(self, question: Question, said_yes: bool | None, is_hedged: bool = False) -> Belief:
        """Return the belief after hearing one more answer.

        None means "don't know", which changes no probability but stops the question from being
        asked again. A hedged answer ("probably") counts for less, and rules nobody out.
        """
        vocabulary = self.full_vocabulary
        if said_yes is None:
            unanswered = (*self.unanswered, question)
            return replace(self, unanswered=unanswered, cached_vocabulary=vocabulary)
        answers = (*self.answers, Answer(question, said_yes, is_hedged))
        return replace(self, answers=answers, cached_vocabulary=vocabulary)

    def error_rate(self, answer: Answer) -> float:
        """Return the probability that this answer is wrong.

        A "probably" is halfway between an ordinary answer and the toss of a coin.
        """
        if answer.is_hedged:
            return (self.mistakes + 0.5) / 2
        return 0.0 if answer.settles_a_guess else self.mistakes

    @property
    def allows_wrong_answers(self) -> bool:
        """Whether answers may be wrong, so that one who contradicts them may be the secret."""
        return bool(self.mistakes) or any(answer.is_hedged for answer in self.answers)

    @cached_property
    def is_unweighted(self) -> bool:
        """Whether questions can be compared just by counting who says yes and who says no.

        That is so if no cell varies or is unknown, no answer may be wrong, and the board has no
        priors or costs.
        """
        board = self.board
        is_weighted = self.allows_wrong_answers or board.prior or has_costs(board)
        return board.is_definite and not is_weighted

    # Who the secret may be

    @cached_property
    def candidates(self) -> CharacterSet:
        """The characters that are still possible: they fit every answer that cannot be wrong."""
        return self._not_disproved & self._fitting(self._certain_answers)

    @cached_property
    def support(self) -> CharacterSet:
        """The characters to which the posterior gives a probability above zero.

        These are normally the candidates. If the answers fit nobody, one of them must be wrong, so
        these are the characters who contradict the fewest answers.
        """
        if self.candidates:
            return self.candidates
        # Item n holds the characters who contradict exactly n of the answers seen so far.
        by_conflicts = [self._not_disproved]
        for _, contradict in self._sides_of(self._certain_answers):
            fits = ~contradict
            by_conflicts = [
                (same & fits) | (one_fewer & ~fits)
                for same, one_fewer in zip([*by_conflicts, 0], [0, *by_conflicts], strict=True)
            ]
        return next(filter(None, by_conflicts), 0)

    @cached_property
    def posterior(self) -> Weights:
        """Prior × likelihood for each character who may be the secret, not scaled to sum to 1."""
        weights = priors_of(self.board)
        for likelihood, group in self._characters_by_likelihood().items():
            for character in members(group):
                weights[character] *= likelihood
        return Weights({character: weights[character] for character in members(self.support)})

    def _characters_by_likelihood(self) -> dict[int, CharacterSet]:
        """Group the characters by how likely each was to give all the answers that were heard.

        Most characters share a likelihood, so whole groups are multiplied at once.
        """
        groups = {1: self.support}
        if self.is_unweighted:
            return groups
        for answer, (agree, contradict) in zip(self.answers, self.answer_sides, strict=True):
            sides = (agree, contradict, ~(agree | contradict))
            earlier, groups = groups, defaultdict(int)
            for side, factor in zip(sides, _likelihoods(self.error_rate(answer)), strict=True):
                for likelihood, group in earlier.items():
                    if group & side:
                        groups[likelihood * factor] |= group & side
        return groups

    def probability(self, characters: CharacterSet) -> float:
        """Return the posterior probability that the secret is one of these characters."""
        return self.posterior.of(characters) / self.posterior.total

    def most_probable(self, count: int) -> dict[Character, float]:
        """Return the `count` likeliest characters with their probabilities, the likeliest first."""
        posterior = self.posterior
        return {who: posterior.each[who] / posterior.total for who in posterior.heaviest(count)}

    @property
    def likeliest(self) -> Character:
        """The character most likely to be the secret. A tie goes to the first on the board."""
        return first_member(self.support) if self.is_unweighted else self.posterior.heaviest(1)[0]

    @cached_property
    def contenders(self) -> CharacterSet:
        """The characters that are likely enough for a screen to show their cards face up.

        If answers may be wrong, a card that drops out of this set may come back later.
        """
        if not (self.allows_wrong_answers and self.support):
            return self.support
        weights = self.posterior.each
        threshold = weights[self.likeliest] / _MAX_ODDS_AGAINST_CONTENDER
        return set_of(character for character, weight in weights.items() if weight >= threshold)

    # What to ask next

    def best(self) -> ScoredQuestion | None:
        """Return the question with the highest information gain per unit of cost.

        Return None if it is time to guess: the secret is known well enough, or no question helps.
        """
        return None if self.is_confident else next(iter(self.ranking(1)), None)

    def ranking(self, top: int) -> list[ScoredQuestion]:
        """Return the `top` questions by information gain per unit of cost, the best first."""
        if self.is_unweighted:
            splits = rank(self.vocabulary, self.support, top)
            return [ScoredQuestion.from_split(split) for split in splits]
        splits = rank(self.vocabulary, self.support, top, self.scoring)
        return [self.scoring.score_question(split.question) for split in splits]

    def best_single_test(self) -> ScoredQuestion | None:
        """Return the best one-trait question, such as `hair=red`, or None if none helps."""
        scoring = None if self.is_unweighted else self.scoring
        split = best_single_test_split(self.vocabulary, self.support, scoring)
        return split and self.score_question(split.question)

    def score_question(self, question: Question) -> ScoredQuestion:
        """Return how a question splits the candidates, with its information gain and its cost."""
        if self.is_unweighted:
            return ScoredQuestion.from_split(Split.of(self.board, question, self.support))
        # The answer to a guess is never wrong.
        scoring = replace(self.scoring, mistakes=0) if is_guess(question) else self.scoring
        return scoring.score_question(question)

    @cached_property
    def scoring(self) -> Scoring:
        """The object that computes a question's information gain under this posterior."""
        evidence = self.vocabulary.evidence
        return Scoring(self.board, self.support, self.posterior, self.mistakes, evidence=evidence)

    @cached_property
    def is_confident(self) -> bool:
        """Whether the likeliest character is probable enough to guess, when answers may be wrong.

        Characters that no remaining question tells apart from the likeliest count towards its
        probability, since asking more would not help. With error-free answers this is always
        False, and the questioner goes on until no question splits the candidates.
        """
        if not self.allows_wrong_answers:
            return False
        leader = singleton(self.likeliest)
        alike = leader if self.vocabulary.vocabulary_kind is VocabularyKind.ANY else self.support
        for yes, _, test, _ in self.vocabulary.single_test_offers(self.support, self.posterior):
            if alike == leader:
                break
            indefinite = self.board.trait_named[test.trait].indefinite
            settled_yes, settled_no = self.vocabulary.evidence.indefinite_sides(test)
            for part in (yes, indefinite & ~(settled_yes | settled_no)):
                alike &= part if part & leader else ~part
        return self.probability(alike) >= CONFIDENCE_TO_GUESS

    @property
    def is_capped(self) -> bool:
        """Whether there are too many questions for a ranking to have tried them all."""
        return self.vocabulary.is_capped(
            self.support, None if self.is_unweighted else self.posterior
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The questions that may still be asked, leaving out those that it is no use repeating.

        A person who is wrong about a trait will be wrong in the same way again, so a one-trait test
        whose answer may be wrong is asked only once. An answer that cannot be wrong usually needs
        no such exclusion, because its question does not split the remaining candidates.
        """
        asked = [answer for answer in self.answers if not answer.settles_a_guess]
        if self.candidates:
            inconclusive = list(self._inconclusive_questions(asked))
        else:
            inconclusive = [answer.question for answer in asked]
        fallible = [answer.question for answer in asked if self.error_rate(answer)]
        allowed = self.full_vocabulary.excluding([*self.unanswered, *inconclusive], fallible)
        if self.is_duel:
            return allowed  # A card's answers need not all be true of one specimen.
        return allowed.given(each.statement for each in self._certain_answers if self.candidates)

    @cached_property
    def full_vocabulary(self) -> Vocabulary:
        """All the questions that the game allows on this board, with none excluded."""
        cached = self.cached_vocabulary
        if cached and cached.board is self.board and cached.vocabulary_kind is self.vocabulary_kind:
            return cached
        return Vocabulary(self.board, self.vocabulary_kind)

    def _inconclusive_questions(self, asked: list[Answer]) -> Iterator[Question]:
        """Yield the questions already asked that seem useful still, but should not be repeated.

        A candidate who could answer either way survives any answer, so the question still appears
        to have information gain, and would be asked for ever. A question about just one trait with
        varying cells is not yielded, since its answer narrows those cells down, except in a duel.
        """
        if self.board.is_definite:
            return
        for answer in asked:
            names = {test.trait for test in tests_in(answer.question)}
            for name in names - {NAME}:
                trait = self.board.trait_named[name]
                if trait.possible:
                    if (len(names) > 1 or self.is_duel) and trait.indefinite & self.candidates:
                        yield answer.question
                elif trait.unknown & self.candidates:
                    yield answer.question
                    known = {trait.values[who] for who in members(self.candidates & ~trait.unknown)}
                    if len(known) < 2 and isinstance(answer.question, TraitTest):
                        yield TraitTest(name)  # The trait's other tests would ask the same thing.

    # Answers that conflict

    def conflicting_answers(self, character: Character) -> list[Answer]:
        """Return the answers that must have been wrong if this character is the secret."""
        pairs = zip(self.answers, self.answer_sides, strict=True)
        return [answer for answer, (_, contradict) in pairs if contains(contradict, character)]

    def eliminating_answers(self, character: Character) -> list[Answer]:
        """Return the answers that rule this character out: they conflict, and cannot be wrong."""
        return [each for each in self.conflicting_answers(character) if not self.error_rate(each)]

    def checked(self) -> Belief:
        """Return this belief if some character fits the answers, or raise `ContradictionError`.

        The error names a minimal set of conflicting answers: without any one, somebody would fit.
        """
        if self.candidates:
            return self
        conflict = list(self._certain_answers)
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

    @property
    def _certain_answers(self) -> list[Answer]:
        """The answers whose probability of being wrong is zero."""
        return [answer for answer in self.answers if not self.error_rate(answer)]

    @property
    def _not_disproved(self) -> CharacterSet:
        """The characters who could be the secret even if every answer about a trait were wrong.

        Only the player's own card and the outcome of a guess rule a character out beyond doubt.
        """
        own = 0 if self.own_card is None else singleton(self.own_card)
        return self._fitting(answer for answer in self.answers if answer.settles_a_guess) & ~own

    def _fitting(self, answers: Iterable[Answer]) -> CharacterSet:
        """Return the characters who could have given all of these answers."""
        remaining = self.board.everyone
        for _, contradict in self._sides_of(list(answers)):
            remaining &= ~contradict
        return remaining

    @cached_property
    def answer_sides(self) -> list[Sides]:
        """For each answer, the characters who agree with it and those who contradict it."""
        sides = self._sides_of(self.answers)
        if self.is_duel or not any(trait.possible for trait in self.board.traits):
            return sides
        return [
            (agree | self._implied(place) & ~contradict, contradict)
            for place, (agree, contradict) in enumerate(sides)
        ]

    def _implied(self, place: int) -> CharacterSet:
        """Return the characters who had to give `self.answers[place]`, given the earlier answers.

        Only characters with a cell that varies are included. For example, after "not purple", a
        `purple or white` flower must say yes to "Is it white?".
        """
        answer, traits = self.answers[place], self.board.trait_named
        names = {test.trait for test in tests_in(answer.question)} - {NAME}
        earlier = [
            each.statement
            for each in self.answers[:place]
            if not self.error_rate(each) and next(tests_in(each.question)).trait in names
        ]
        varying = reduce(operator.or_, (traits[name].varying for name in names), 0)
        if not (earlier and varying):
            return 0
        must_agree, _ = Evidence(self.board, earlier).sides(answer.statement)
        return must_agree & varying

    def _sides_of(self, answers: Sequence[Answer]) -> list[Sides]:
        """Return, for each answer, the characters who agree with it and those who contradict it.

        Answers about one trait are judged together. A `purple or white` flower could give either
        "not purple" or "not white", but it contradicts one of them if both were given.
        """
        if self.board.is_definite:
            return [answer.sides(self.board) for answer in answers]
        statements = [answer.statement for answer in answers]
        rates = map(self.error_rate, answers)
        # Each has 1e-6 added so that, even at a rate of 0.5, a value that fits is preferred.
        log_odds = [math.log(1 / rate - 1) + 1e-6 if rate else _CERTAIN_LOG_ODDS for rate in rates]
        alone = map(self.full_vocabulary.evidence.sides, statements)
        jointly = joint_contradictions(self.board, statements, log_odds)
        sides = [(agree, one | more) for (agree, one), more in zip(alone, jointly, strict=True)]
        if not self.is_duel:
            return sides
        cards = (who_says_yes(self.board, statement) for statement in statements)
        return [(agree, rest & ~card) for (agree, rest), card in zip(sides, cards, strict=True)]


@lru_cache
def _likelihoods(error_rate: float) -> tuple[int, int, int]:
    """Return whole numbers in the ratio 1 − e : e : ½, where e is the error rate.

    They are the likelihoods of an answer for a character who agrees with it, one who contradicts
    it, and one who could answer either way.
    """
    wrong, one = whole_numbers([error_rate, 1])
    # With e = 0, a character who contradicts an answer is considered only when nobody fits. All
    # those considered then contradict equally many answers, so any factor above zero will do.
    return 2 * (one - wrong), 2 * wrong or 1, one


def checked_error_rate(mistakes: object) -> float:
    """Return an error rate as a float, or raise `GuessWhoError` unless it is from 0 to 0.5."""
    if not isinstance(mistakes, Real) or not 0 <= float(mistakes) <= 0.5:
        raise GuessWhoError(
            f"The rate of mistakes is a number from 0 to 0.5, not {mistakes!r}. "
            "0.1 means that one answer in ten is wrong."
        )
    return float(mistakes)
