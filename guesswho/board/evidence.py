"""Works out whether a character answers yes, no or either way when their cell has several values.

A test is a question about one trait, such as `colour=white`. A character answers yes if every
possible value of their cell passes it, no if none does, and otherwise either way. An unknown cell
is the special case in which every value is possible.

Tests of the same trait are evaluated together, so a flower that is `purple or white` is ruled out
after "not purple" and "not white". To do that, the trait's values are divided into a few *cases*,
which are sets of values that answer all the tests alike. `height>3` and `height>7` give five: below
3, exactly 3, between 3 and 7, exactly 7, and above 7. Each case has a bit set of the characters who
may fall in it. An answer strikes out the cases that disagree with it, and a character with no case
left is ruled out.

Tests of different traits are joined by Kleene's three-valued logic, so "either way and no" is no.
That never rules out a character who could have given the answer.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.question import (
    RELATIONS,
    And,
    Not,
    Or,
    Question,
    TraitTest,
    tests_in,
    trait_tested,
    who_says_yes,
)
from guesswho.board.sets import CharacterSet
from guesswho.tables.table import Kind

_MAX_CACHED_QUESTIONS = 2048

# The characters who must say yes, and those who must say no. The rest may answer either way.
Sides: TypeAlias = tuple[CharacterSet, CharacterSet]
# What a test is about: a trait's name, with a label if the trait is a list. Each label of a list
# counts as a yes/no trait of its own, since having one says nothing about having another.
_Subject: TypeAlias = tuple[str, str]


class _Case(NamedTuple):
    """A set of values of one trait that all give the same answers to the questions at hand.

    For `height>3`, "above 3" is one such set. `characters` are those whose cell is unknown, or has
    several possible values, and allows a value in the set.
    """

    # One value of the group. None stands for a value that passes no test. A number is paired with
    # -1, 0 or 1 to mean just below it, exactly it, or just above it.
    example: Any
    characters: CharacterSet


class Evidence:
    """Works out how characters would answer a question, given statements known to be true.

    After "not purple", a plant that is `purple or white` must say yes to "Is it white?".
    `who_passes` may be a cached way to find the characters who are sure to say yes to a one-trait
    test, such as `hair=red`.
    """

    def __init__(
        self,
        board: Board,
        statements: Iterable[Question] = (),
        who_passes: Callable[[TraitTest], CharacterSet] | None = None,
    ) -> None:
        self._board = board
        self._who_passes = who_passes or partial(who_says_yes, board)
        self._statements: dict[_Subject, list[Question]] = {}
        for statement in statements:
            if subject := _subject_of(board, statement):
                self._statements.setdefault(subject, []).append(statement)
        # These are caches, since a ranking meets the same tests many times.
        self._test_sides: dict[Question, Sides] = {}
        self._indefinite_sides: dict[Question, Sides] = {}

    def sides(self, question: Question) -> Sides:
        """Return the characters who must say yes to a question, and those who must say no."""
        if isinstance(question, TraitTest):
            return self._test_sides.get(question) or self._sides_of_test(question)
        if isinstance(question, Not):
            no, yes = self.sides(question.part)
            return yes, no
        yeses, noes = zip(*map(self.sides, question.parts), strict=True)
        if isinstance(question, And):
            yes, no = reduce(operator.and_, yeses), reduce(operator.or_, noes)
        else:
            yes, no = reduce(operator.or_, yeses), reduce(operator.and_, noes)
        settled_yes, settled_no = self.indefinite_sides(question)
        return yes | settled_yes, no | settled_no

    def indefinite_sides(self, question: Question) -> Sides:
        """Return who must say yes to a question and who must say no, where cells are uncertain.

        Only characters whose cell is unknown or has several possible values are included: one whose
        height is `4-6` must say yes to `height>3`. Both sets are empty if the question is about
        several traits.
        """
        if not (subject := _subject_of(self._board, question)):
            return 0, 0
        if sides := self._indefinite_sides.get(question):
            return sides
        known = self._statements.get(subject, [])
        may_say_yes = may_say_no = 0
        for example, characters in _cases(self._board, subject, [*known, question]):
            if characters and all(_is_true(each, example) for each in known):
                if _is_true(question, example):
                    may_say_yes |= characters
                else:
                    may_say_no |= characters
        sides = may_say_yes & ~may_say_no, may_say_no & ~may_say_yes
        return _remember(self._indefinite_sides, question, sides)

    def _sides_of_test(self, test: TraitTest) -> Sides:
        """Return who must say yes to a one-trait test, such as `hair=red`, and who must say no."""
        board, passing = self._board, self._who_passes(test)
        indefinite = 0 if test.trait == NAME else trait_tested(board, test).indefinite
        yes, no = self.indefinite_sides(test)
        sides = passing | yes, board.everyone & ~(passing | indefinite) | no
        return _remember(self._test_sides, test, sides)


def _remember(cache: dict[Question, Sides], question: Question, sides: Sides) -> Sides:
    """Cache who must say yes and no to a question, and return them. A full cache is emptied."""
    if len(cache) == _MAX_CACHED_QUESTIONS:
        cache.clear()
    cache[question] = sides
    return sides


def joint_contradictions(
    board: Board, statements: Sequence[Question], penalties: Sequence[float] | None = None
) -> list[CharacterSet]:
    """Return, for each statement about the secret, the characters whose cell contradicts it.

    Only cells that are unknown or have several possible values are considered. Statements about one
    trait are judged together: `purple or white` fits "not purple" and fits "not white", but not
    both.

    Each cell is assumed to have the value whose false statements have the lowest total of
    `penalties` (1 each by default). A tie puts the blame on later statements. So a character is in
    none of the sets if some value fits every statement.
    """
    penalties = penalties or [1] * len(statements)
    places_by_subject = defaultdict(list)
    for place, statement in enumerate(statements):
        if subject := _subject_of(board, statement):
            places_by_subject[subject].append(place)
    contradicting = [0] * len(statements)
    for subject, places in places_by_subject.items():
        ranked = []
        for example, characters in _cases(board, subject, [statements[each] for each in places]):
            false = [place for place in places if not _is_true(statements[place], example)]
            ranked.append((sum(penalties[each] for each in false), -sum(false), false, characters))
        placed = 0
        for _, _, false, characters in sorted(ranked):
            for place in false:
                contradicting[place] |= characters & ~placed
            placed |= characters
    return contradicting


def _subject_of(board: Board, question: Question) -> _Subject | None:
    """Return the name of the one trait that a question is about, paired with a list item or "".

    `hair=red` gives ("hair", ""). Each item of a list counts as a trait of its own, so `eats=mice`
    gives ("eats", "mice"). Return None if the question is about several traits, or if no cell of
    the trait is unknown or has several possible values.
    """
    if board.is_definite:
        return None
    subjects = set()
    for test in tests_in(question):
        trait = board.trait_named.get(test.trait) if test.trait != NAME else None
        if not (trait and trait.indefinite and trait_tested(board, test) is trait):
            return None
        subjects.add((trait.name, str(test.value) if trait.kind is Kind.LIST else ""))
    return subjects.pop() if len(subjects) == 1 else None


def _cases(board: Board, subject: _Subject, questions: Sequence[Question]) -> list[_Case]:
    """Divide the values of the trait in `subject` into sets that answer all these questions alike.

    For `hair=red`, the sets are red and any other colour. Each comes with the characters who may
    have a value in it, counting only cells that are unknown or have several possible values.
    """
    trait = board.trait_named[subject[0]]
    if trait.kind is Kind.FLAG:
        return [_Case(True, trait.indefinite), _Case(None, trait.indefinite)]
    values: list[Any] = list({test.value: 0 for each in questions for test in tests_in(each)})
    if trait.kind is Kind.NUMBER:
        return _numeric_cases(trait, sorted(values))
    by_label = trait.varying_by_label
    cases = [_Case(label, by_label.get(label, 0) | trait.unknown) for label in values]
    # A cell that varies has at least two labels, so one test always leaves it another.
    others = (each for label, each in by_label.items() if label not in values)
    rest = trait.varying if len(values) == 1 else reduce(operator.or_, others, 0)
    return [*cases, _Case(None, rest | trait.unknown)]


def _numeric_cases(trait: Trait, numbers: list[float]) -> list[_Case]:
    """Divide the number line at the sorted `numbers`, and say who may have a value in each piece.

    [3, 7] gives five pieces: below 3, exactly 3, between 3 and 7, exactly 7, and above 7. "No
    value" is one more if the trait has empty cells. Only characters whose cell is unknown or has
    several possible values, such as `4-6`, are counted.
    """

    def between(low: float, high: float) -> CharacterSet:
        if not trait.possible:
            return trait.unknown
        return trait.unknown | trait.varying & trait.ranges.meeting(
            low, high, inclusive=low == high
        )

    cases = [_Case((numbers[0], -1), between(-math.inf, numbers[0]))]
    for number, following in pairwise([*numbers, math.inf]):
        cases.append(_Case((number, 0), between(number, number)))
        cases.append(_Case((number, 1), between(number, following)))
    if trait.has_empty_cells:  # Some characters have no such number, so an unknown one may not.
        cases.append(_Case(None, trait.unknown))
    return cases


def _is_true(question: Question, example: Any) -> bool:
    """Return the answer to a question about one trait, if that trait's value is `example`."""
    match question:
        case Not(part):
            return not _is_true(part, example)
        case And(parts):
            return all(_is_true(part, example) for part in parts)
        case Or(parts):
            return any(_is_true(part, example) for part in parts)
        case TraitTest(_, relation, value):
            if isinstance(example, tuple):
                return RELATIONS[relation](example, (value, 0))
            return example is True or example == value
