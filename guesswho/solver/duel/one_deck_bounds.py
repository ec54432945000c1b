"""Bounds on the first player's chance of winning with one deck, found by backward induction.

When both secrets come from one deck, each player knows a card that the other cannot hold. This is a
game of imperfect information, so minimax over the two sets of candidates does not apply. Instead,
this module builds a policy (a way to play) with a guarantee: a limit on how often any opponent can
beat it, even one who knows the policy. The guarantee when moving first is a lower bound on the
first player's chance, and the guarantee when moving second gives an upper bound. The rules are
official, and a question may be about any group of cards.

The policy chooses its questions from public information only. Its own card decides only whom to
guess, and whether to guess because the question would tell it nothing. Below, "I" am the policy.

- A card is **shared** if, as far as an onlooker can tell, either of us may hold it.
- The **public state** is three counts: the cards that only I may hold, the shared cards, and the
  cards that only the opponent may hold.
- My **loss** is my probability of losing, summed over the cards that I may hold. If I may hold 4
  cards and lose half the time with each, my loss is 2.
- A **guarantee** is two upper limits on my loss: `inside` applies if the opponent's card is shared,
  and `outside` if it is not. I do not know which is the case, so I need both.
- Playing to lower one limit raises the other, and I can mix moves at random, so the best guarantees
  in a state form a convex curve. A point on it is named by its **offset**, which is `inside` minus
  `outside`. A curve is stored as the least `outside` at each offset in `OFFSETS`.
- A move's guarantee assumes that I go on to play for a particular point on the next state's curve,
  so I must remember that point. My **commitment** is its index in `OFFSETS`, and is all that I
  remember. I can meet any commitment by choosing at random between at most two moves.

The grids `OFFSETS` and `_BELIEFS` limit which policies are found, so they affect how tight the
bounds are, but never whether they hold.
"""

import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from guesswho.errors import GuessWhoError

MIN_DECK = 2
MAX_DECK = 32  # The work grows with the fifth power of the deck's size.
OFFSETS = np.linspace(-4, 4, 481)  # The step is 1/60, so that simple fractions lie on the grid.
# Each is a probability that the opponent's card is shared. Minimising the expected loss under each
# belief in turn traces the corners of a convex curve.
_BELIEFS = np.linspace(1e-6, 1 - 1e-6, 257)
_TOLERANCE = 1e-9
_PARTS = 10**6  # The bounds are rounded outwards to this many parts.

Floats: TypeAlias = NDArray[np.float64]


class Bounds(NamedTuple):
    """A lower and an upper bound on the first player's probability of winning."""

    lower: float
    upper: float


class PublicState(NamedTuple):
    """How many cards each player may still hold, as far as an onlooker can tell."""

    only_mine: int
    shared: int
    only_theirs: int


class Pool(Enum):
    """The group of cards from which a guess is drawn at random.

    It is either the cards that both players may hold, or those that only the opponent may hold.
    """

    SHARED = auto()
    ONLY_THEIRS = auto()


class GuessPlan(NamedTuple):
    """A move that guesses a random card, from a group that depends on the guesser's own card.

    `if_shared` is the group to use if, as far as an onlooker can tell, the opponent could hold the
    guesser's card too. `if_unshared` is the group to use otherwise.
    """

    if_unshared: Pool
    if_shared: Pool | None  # This is None if my card cannot be a shared one.


class QuestionPlan(NamedTuple):
    """A move that asks "Is your card one of these?" about cards that are drawn at random.

    It draws `shared` of the cards that either player may hold, and `only_theirs` of those that only
    the opponent may hold. If one answer would point to the asker's own card alone, the question is
    useless, and they guess from the group `fallback` instead. The last two fields are the
    `commitment` to play on with after each answer (see `BoundingPolicy`).
    """

    shared: int
    only_theirs: int
    fallback: Pool | None
    commitment_after_yes: int
    commitment_after_no: int


Plan: TypeAlias = GuessPlan | QuestionPlan


class _Corner(NamedTuple):
    """One of the policy's moves, with two upper limits on its loss, as a point in the plane.

    The loss is the probability of losing, summed over the cards that the policy may hold. `inside`
    is the limit if the opponent's card is one that the policy could also hold, and `outside` if
    not.
    """

    inside: float
    outside: float
    plan: Plan


class _Branch(NamedTuple):
    """The share of a question's worst-case loss that comes from one answer, yes or no.

    `inside` applies if the opponent's card is one that I could also hold, and `outside` if it is
    not. `commitments` says how I must play on to stay within them. Each array has an entry for each
    value in `_BELIEFS`, which is a probability that `inside` applies.
    """

    inside: Floats
    outside: Floats
    commitments: NDArray[np.intp]


def one_deck_bounds(cards: int, report: Callable[[float], None] = lambda done: None) -> Bounds:
    """Return bounds on the first player's chance when both secrets come from one deck of `cards`.

    `report` is called now and then with a rough fraction of the work that is done. Raise
    `GuessWhoError` if the deck is smaller than `MIN_DECK` or larger than `MAX_DECK`.

    >>> one_deck_bounds(4)
    Bounds(lower=0.666666, upper=0.666667)
    """
    if not MIN_DECK <= cards <= MAX_DECK:
        raise GuessWhoError(
            f"The odds with one deck can be bounded for {MIN_DECK} to {MAX_DECK} cards, "
            f"but not for {cards:,}."
        )
    return BoundingPolicy(cards, report).bounds


class BoundingPolicy:
    """A way to play when both secrets come from one deck, with a proven limit on its losses.

    `bounds` gives the resulting bounds on the first player's chance. `moves` and `commitment_after`
    let a caller play the policy out, to check those bounds against the best possible opponent.

    The policy cannot tell whether the opponent's card is one that it could hold itself, and playing
    safer for one case is riskier for the other. Each move counts on later moves to strike a certain
    balance between the two. That balance is passed from turn to turn as the `commitment`, an index
    into `OFFSETS` that starts at 0. A lower index plays safer against a card that the policy could
    hold.
    """

    def __init__(self, cards: int, report: Callable[[float], None] = lambda done: None) -> None:
        self._cards = cards
        self._corners: dict[PublicState, list[_Corner]] = {}
        # These are the curves on my turn. The first index is the number of cards that the opponent
        # may hold, and the array's axes are `only_mine`, `shared` and the offset.
        self._moving: dict[int, Floats] = {}
        # These are the curves on the opponent's turn, each with its slopes.
        self._waiting: dict[PublicState, tuple[Floats, Floats]] = {}
        # My question shrinks the opponent's possible cards, so fewer of those are solved first.
        for theirs in range(1, cards + 1):
            self._moving[theirs] = np.zeros((cards - theirs + 1, theirs + 1, len(OFFSETS)))
            counts = product(range(cards - theirs + 1), range(theirs + 1))
            states = [PublicState(mine, shared, theirs - shared) for mine, shared in counts]
            for state in states:
                self._solve_my_turn(state)
            for state in states:
                self._solve_their_turn(state)
            report(theirs / cards)

    @property
    def bounds(self) -> Bounds:
        """Bounds on the first player's chance of winning, if both players play their best.

        The lower bound is the least that this policy wins when it moves first. The upper bound is
        the most that any opponent wins when this policy moves second.
        """
        opening, my_cards = PublicState(0, self._cards, 0), self._cards - 1
        lost_moving_first = self._corners[opening][0].inside / my_cards
        lost_moving_second = (self._waiting[opening][0][0] + OFFSETS[0]) / my_cards
        return Bounds(
            math.floor((1 - lost_moving_first) * _PARTS + _TOLERANCE) / _PARTS,
            math.ceil(lost_moving_second * _PARTS - _TOLERANCE) / _PARTS,
        )

    def moves(self, state: PublicState, commitment: int) -> list[tuple[float, Plan]]:
        """Return the one or two moves that the policy picks from at random, with probabilities.

        `commitment` says how earlier moves expect it to balance two risks: losing to a card that it
        could hold itself, and losing to any other card. The probabilities strike that balance. Pass
        0 at first, and then the value from the last `QuestionPlan` or `commitment_after`.
        """
        corners, offset = self._corners[state], OFFSETS[commitment]
        offsets = [corner.inside - corner.outside for corner in corners]
        above = int(np.searchsorted(offsets, offset))
        if above in (0, len(corners)):
            return [(1.0, corners[min(above, len(corners) - 1)].plan)]
        share = (offset - offsets[above - 1]) / (offsets[above] - offsets[above - 1])
        return [(1 - share, corners[above - 1].plan), (share, corners[above].plan)]

    def commitment_after(
        self, state: PublicState, commitment: int, only_mine: int, shared: int
    ) -> int:
        """Return the `commitment` to pass to `moves` once the opponent has asked a question.

        The question asks about `only_mine` of the cards that only the policy may hold, and `shared`
        of those that either player may hold. `state` and `commitment` are as they were before it.
        The commitment rises only if that lowers the policy's worst-case loss against a shared card.
        """
        if not state.shared:
            return commitment
        inside = self._outside_after_questions(state)[only_mine, shared] + OFFSETS
        return commitment + int(inside[commitment:].round(10).argmin())

    def _solve_my_turn(self, state: PublicState) -> None:
        """Compute and store how low I can keep my worst-case loss when I am to move in this state.

        Each move has one loss if the opponent's card is one that I could also hold, and another if
        not. Mixing moves at random reaches any point on the convex hull of these pairs.
        """
        if not state.only_mine + state.shared:
            return  # This state never arises, so it adds nothing to a sum over my cards.
        corners = _lower_hull([*_guesses(state), *self._best_questions(state)])
        inside = np.array([corner.inside for corner in corners])
        outside = np.array([corner.outside for corner in corners])
        # A limit on a case that cannot arise is free to take whatever value the offset needs.
        if not state.shared:
            curve = np.full_like(OFFSETS, outside[0])
        elif not state.only_theirs:
            curve = inside[0] - OFFSETS
        else:
            curve = np.maximum(np.interp(OFFSETS, inside - outside, outside), inside[0] - OFFSETS)
        self._corners[state] = corners
        self._moving[state.shared + state.only_theirs][state.only_mine, state.shared] = curve

    def _best_questions(self, state: PublicState) -> Iterator[_Corner]:
        """Yield my best question for each probability in `_BELIEFS`, or nothing if I cannot ask.

        That is the probability that the opponent's card is one that I could also hold. The best
        question has the least expected loss, and comes with its worst-case loss in each case.
        """
        _, shared, only_theirs = state
        questions, insides, outsides = [], [], []
        for asked in product(range(shared + 1), range(only_theirs + 1)):
            if not 0 < 2 * sum(asked) <= shared + only_theirs:
                continue  # A question and its negation are the same move.
            rest = shared - asked[0], only_theirs - asked[1]
            yes, no = self._branch(state, asked, rest), self._branch(state, rest, asked)
            # With this probability a shared card of mine is alone on its side, and I guess.
            alone = [asked, rest].count((1, 0)) / max(shared, 1)
            fallbacks = _misses_with_shared_card(state) if alone else {None: (0.0, 0.0)}
            for fallback, (inside, outside) in fallbacks.items():
                questions.append((asked, fallback, yes.commitments, no.commitments))
                insides.append(yes.inside + no.inside + alone * inside)
                outsides.append(yes.outside + no.outside + alone * outside)
        if not questions:
            return
        losses = _BELIEFS * np.array(insides) + (1 - _BELIEFS) * np.array(outsides)
        for belief, best in enumerate(losses.argmin(axis=0).tolist()):
            asked, fallback, after_yes, after_no = questions[best]
            commitments = int(after_yes[belief]), int(after_no[belief])
            plan = QuestionPlan(asked[0], asked[1], fallback, *commitments)
            yield _Corner(float(insides[best][belief]), float(outsides[best][belief]), plan)

    def _branch(self, state: PublicState, side: tuple[int, int], other: tuple[int, int]) -> _Branch:
        """Return the share of my question's worst-case loss that comes from one of its answers.

        The question divides the opponent's possible cards into `side` and `other`, and the answer
        is that their card is in `side`. Each group is given as two counts: its cards that either of
        us may hold, and its cards that only the opponent may hold.
        """
        shared, only_theirs = side
        # Asking about one shared card alone shows that I do not hold it, or I would have guessed.
        is_alone, is_other_alone = side == (1, 0), other == (1, 0)
        only_mine = state.only_mine + state.shared - shared - is_other_alone
        after = PublicState(only_mine, shared - is_alone, only_theirs + is_alone)
        if not after.only_mine + after.shared:
            nothing = np.zeros_like(_BELIEFS)
            return _Branch(nothing, nothing, nothing.astype(np.intp))
        curve, slopes = self._waiting[after]
        if_inside = shared / max(state.shared, 1)  # These are the probabilities of this answer.
        if_outside = only_theirs / max(state.only_theirs, 1)
        # Bayes' rule gives the belief after the answer. The best point of a convex curve is the
        # one at which its slope is minus that belief.
        joint = _BELIEFS * (0 if is_alone else if_inside)
        posterior = joint / (_BELIEFS * if_inside + (1 - _BELIEFS) * if_outside)
        commitments = slopes.searchsorted(-posterior - _TOLERANCE)
        outside = curve[commitments]
        inside = outside if is_alone else outside + OFFSETS[commitments]
        return _Branch(if_inside * inside, if_outside * outside, commitments)

    def _solve_their_turn(self, state: PublicState) -> None:
        """Compute and store how low I can keep my loss when the opponent is to move in this state.

        The result holds whichever question or guess they choose.
        """
        my_cards = state.only_mine + state.shared
        if not my_cards:
            return
        outside = self._outside_after_questions(state)
        if state.shared:
            # I may answer a question by moving to a higher offset, if that lowers `inside`.
            inside = np.minimum.accumulate((outside + OFFSETS)[..., ::-1], axis=-1)[..., ::-1]
            outside = inside - OFFSETS
        curve = outside.max(axis=(0, 1))
        # A guess beats exactly one of my cards, provided that I may hold one besides theirs.
        if state.only_theirs:
            curve = np.maximum(curve, 1)
        if state.shared:
            curve = np.maximum(curve, (my_cards > 1) - OFFSETS)
        self._waiting[state] = curve, np.diff(curve) / np.diff(OFFSETS)

    def _outside_after_questions(self, state: PublicState) -> Floats:
        """Return my worst-case loss after each question that the opponent could ask in this state.

        Entry [i, j, k] is for a question about i cards that only I may hold and j that either of us
        may hold, if I play on with commitment k. It adds up my losses after yes and after no,
        against a card that I could not hold. Against a card that I could hold, add `OFFSETS[k]`.
        Add it only once, since I could still hold that card after one of the two answers at most.
        """
        curves = self._moving[state.shared + state.only_theirs]
        after_yes = curves[: state.only_mine + 1, : state.shared + 1]
        return after_yes + after_yes[::-1, ::-1]


def _guesses(state: PublicState) -> Iterator[_Corner]:
    """Yield each way for me to guess at random in this state, with its expected loss.

    A wrong guess loses the game, so the loss is the probability of a miss, summed over the cards
    that I may hold.
    """
    only_mine, shared, only_theirs = state
    unshared_misses: dict[Pool, tuple[float, float]] = {}
    if shared:
        unshared_misses[Pool.SHARED] = only_mine * (1 - 1 / shared), only_mine
    if only_theirs:
        unshared_misses[Pool.ONLY_THEIRS] = only_mine, only_mine * (1 - 1 / only_theirs)
    for (pool, misses), (other_pool, other_misses) in product(
        unshared_misses.items(), _misses_with_shared_card(state).items()
    ):
        inside = misses[0] + other_misses[0] if shared else 0
        outside = misses[1] + other_misses[1] if only_theirs else 0
        yield _Corner(inside, outside, GuessPlan(pool, other_pool))


def _misses_with_shared_card(state: PublicState) -> dict[Pool | None, tuple[float, float]]:
    """Map each group that I could guess from to my expected misses when my own card is shared.

    A card is shared if either player may hold it. The probability of a miss is summed over the
    shared cards that I may hold. There are two such sums: the first applies if the opponent's card
    is shared too, and the second if it is not.
    """
    _, shared, only_theirs = state
    misses: dict[Pool | None, tuple[float, float]] = {}
    if shared > 1:
        misses[Pool.SHARED] = shared - 2, shared if only_theirs else 0
    if shared and only_theirs:
        misses[Pool.ONLY_THEIRS] = shared - 1, shared * (1 - 1 / only_theirs)
    return misses or {None: (0, 0)}


def _lower_hull(points: list[_Corner]) -> list[_Corner]:
    """Return the corners of the points' lower left convex hull, by Andrew's monotone chain."""
    hull: list[_Corner] = []
    for point in sorted(points, key=lambda each: (each.inside, each.outside)):
        if hull and point.outside >= hull[-1].outside - _TOLERANCE:
            continue
        while hull and point.inside <= hull[-1].inside + _TOLERANCE:
            hull.pop()
        while len(hull) > 1 and not _turns_left(hull[-2], hull[-1], point):
            hull.pop()
        hull.append(point)
    return hull


def _turns_left(first: _Corner, middle: _Corner, last: _Corner) -> bool:
    """Return whether `middle` lies below the straight line from `first` to `last`."""
    return (middle.inside - first.inside) * (last.outside - first.outside) > (
        middle.outside - first.outside
    ) * (last.inside - first.inside)
