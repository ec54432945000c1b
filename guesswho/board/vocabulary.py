"""The vocabulary: which questions may be asked on a board, listed from the simplest to say.

A `Vocabulary` lists single tests first, then pairs of tests, then questions about the alphabetical
order of names, as far as its `VocabularyKind` allows. A large board has very many pairs, so they
are listed as cheap tuples called offers, and only the chosen ones are built into questions.

On a very large board the list is capped, both in the tests for one trait and in the tests that are
paired. `Vocabulary.is_capped` says when, since a search of a capped list proves nothing.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, combinations, islice
from typing import Any, NamedTuple, TypeAlias

from guesswho.board.board import NAME, Board, Trait, labels_in
from guesswho.board.evidence import Evidence
from guesswho.board.question import (
    And,
    Not,
    Or,
    Question,
    Split,
    TraitTest,
    is_compound,
    tests_in,
    who_says_yes,
)
from guesswho.board.sets import CharacterSet, members, set_of, set_where
from guesswho.board.weights import Weights
from guesswho.errors import IllegalMoveError
from guesswho.tables.table import Kind

# A bit set for each of n values would take n² bits, so a trait lists tests for about this many.
_MAX_VALUES = 256
MAX_PAIRED_TESTS = (
    256  # Pairs are built from at most this many tests, which are the most even ones.
)
# Cells that vary make the candidates unequally likely, so each pair takes longer to weigh. Among
# many candidates fewer tests are therefore paired, and the ranking is reported as capped.
_MANY_CANDIDATES, _MAX_PAIRED_TESTS_IF_VARYING = 2_000, 64
_OPPOSITE_RELATION = {">": "<=", "<=": ">", "<": ">=", ">=": "<"}

# A question that has not been built yet: the candidates who say yes, a function that builds the
# question from two tests, and those tests. Most offers are discarded without ever being built.
Offer: TypeAlias = tuple[
    CharacterSet, Callable[[TraitTest, TraitTest], Question], TraitTest, TraitTest
]


class VocabularyKind(StrEnum):
    """Which questions a game allows: about one trait, up to two traits, or any group of cards."""

    SINGLE = "single"
    PAIRS = "pairs"
    ANY = "any"

    @property
    def summary(self) -> str:
        """A phrase that tells a player which questions are allowed."""
        return {
            VocabularyKind.SINGLE: "one trait a question, as in the box",
            VocabularyKind.PAIRS: "up to two traits, joined by and or or",
            VocabularyKind.ANY: "any group of cards, by traits or by the alphabet",
        }[self]


class EvaluatedTest(NamedTuple):
    """A test of one trait, such as `hair=red`, with the set of characters who say yes to it."""

    test: TraitTest
    yes: CharacterSet


class Vocabulary:
    """The questions that may be asked on one board, less any that have been excluded.

    A test is a question about one trait, such as `hair=red`, and a pair is a question that joins
    two tests, such as `hat or hair=red`.

    Questions are excluded in two ways. An `unsure` question is one that the person could not
    answer. If it is a single test, that test is never asked again, alone or in a pair. If it is a
    compound, its tests may still be asked alone, which reveals which of them was the trouble. A
    `spent` question has been answered, and none of its tests is asked again at all.

    Some methods take `weights`, which say how likely each character is. With them, two tests that
    get a yes from the same characters still count as different if they differ in cost, or in who
    could answer either way (as `red or tan` could to `hair=red`). Without `weights`, an answer that
    could go either way counts as no, as it does in a duel.
    """

    def __init__(
        self,
        board: Board,
        vocabulary_kind: VocabularyKind,
        unsure: Iterable[Question] = (),
        spent: Iterable[Question] = (),
    ) -> None:
        unsure = list(unsure)
        self.board = board
        self._who_passes = lru_cache(maxsize=1024)(partial(who_says_yes, board))
        self._excluded_from_pairs = {test for question in unsure for test in tests_in(question)}
        self._unsure_tests = {next(tests_in(each)) for each in unsure if not is_compound(each)}
        unsure_of_names = any(test.trait == NAME for test in self._excluded_from_pairs)
        self.vocabulary_kind = (
            VocabularyKind.PAIRS
            if vocabulary_kind is VocabularyKind.ANY and unsure_of_names
            else vocabulary_kind
        )
        asked = {test for each in spent for test in tests_in(each)}
        # With missing values, `<= 7` is not the exact opposite of `> 7`. But to a person it is the
        # same question, so asking one excludes both.
        opposites = {
            replace(each, relation=_OPPOSITE_RELATION.get(each.relation, each.relation))
            for each in asked
        }
        self._excluded = self._unsure_tests | asked | opposites
        self._affected_traits = {test.trait for test in self._excluded}
        self._traits = [TraitTests(trait, self._is_askable) for trait in board.suggested_traits]
        self.evidence = self._no_evidence = Evidence(board, (), self._who_passes)
        self._weighted_pair_limit = MAX_PAIRED_TESTS

    def pairing_at_most(self, tests: int) -> "Vocabulary":
        """Return a copy that builds its two-trait questions from at most this many one-trait tests.

        The limit applies only to calls that pass `weights`, which say how likely each character is.
        """
        result = copy(self)
        result._weighted_pair_limit = tests
        return result

    def given(self, statements: Iterable[Question]) -> "Vocabulary":
        """Return a copy that uses these true statements to work out how characters would answer.

        After "not purple", a flower that is `purple or white` must say yes to "Is it white?". If
        every answer on the board is already definite, this vocabulary is returned as it is.
        """
        if self.board.is_definite:
            return self
        result = copy(self)
        result.evidence = Evidence(self.board, statements, self._who_passes)
        return result

    def excluding(self, unsure: Sequence[Question], spent: Sequence[Question]) -> "Vocabulary":
        """Return a copy that leaves out the questions that a person has already been asked.

        They could not answer those in `unsure`, and have answered those in `spent`. If both are
        empty, this vocabulary is returned as it is. Call this on a vocabulary with no exclusions of
        its own: earlier ones are replaced, yet the cached questions of traits not mentioned here
        are reused.
        """
        if not unsure and not spent:
            return self
        result = Vocabulary(self.board, self.vocabulary_kind, unsure, spent)
        result._who_passes = self._who_passes
        result._weighted_pair_limit = self._weighted_pair_limit
        for place, trait in enumerate(self.board.suggested_traits):
            if trait.name not in result._affected_traits:
                result._traits[place] = self._traits[place]
        return result

    def check(self, question: Question) -> None:
        """Raise `IllegalMoveError` if a question is not allowed in this kind of vocabulary.

        It may combine too many one-trait tests, or ask about names.
        """
        if self.vocabulary_kind is VocabularyKind.ANY:
            return
        tests = list(tests_in(question))
        if any(test.trait == NAME for test in tests):
            raise IllegalMoveError("Only the vocabulary 'any' allows questions about names.")
        # In a column of ranges or dates, `petals=5` counts once, as a test of a category does.
        equal = (self.board.trait_named[test.trait] for test in tests if test.relation == "=")
        exact = [trait for trait in equal if trait.as_written.kind is Kind.NUMBER]
        if len(tests) + len(exact) > (1 if self.vocabulary_kind is VocabularyKind.SINGLE else 2):
            why = " An exact number counts as two: use > or <." if exact else ""
            raise IllegalMoveError(
                f"The vocabulary '{self.vocabulary_kind}' is {self.vocabulary_kind.summary}.{why}"
            )

    def tests(self, candidates: CharacterSet) -> Iterator[EvaluatedTest]:
        """Yield the one-trait tests, like `hair=red`, that split the candidates, in board order."""
        return (EvaluatedTest(test, yes) for yes, _, test, _ in self.single_test_offers(candidates))

    def single_test_offers(
        self, candidates: CharacterSet, weights: Weights | None = None
    ) -> Iterator[Offer]:
        """Yield each one-trait test that some candidates pass and others fail, in board order.

        Each comes as an `Offer`, a tuple that starts with the candidates who say yes. With
        `weights`, a test is also included if some candidate could answer both yes and no, as one
        whose hair is `red or tan` could to `hair=red`.
        """
        for trait in self._traits:
            indefinite = trait.indefinite & candidates if weights else 0
            for test, passing in trait.among(candidates, weights):
                yes, either = passing & candidates, 0
                if indefinite:
                    if test.relation == "<=" and trait.has_exact_opposites:
                        continue
                    settled_yes, settled_no = self.evidence.indefinite_sides(test)
                    yes |= settled_yes & candidates
                    either = indefinite & ~(settled_yes | settled_no)
                if 0 != yes != candidates or either:
                    yield yes, _alone, test, test

    def alternative_offers(self, candidates: CharacterSet) -> Iterator[Offer]:
        """Yield questions like "purple or white?" that name two possible values of a single cell.

        A flower that is `purple or white` must say yes to the whole question, although it could
        answer each half either way. `pair_offers` assumes that this cannot happen when it skips
        unpromising questions, so these are listed separately.
        """
        for trait in self.board.suggested_traits:
            if trait.kind is Kind.CATEGORY and (varying := trait.varying & candidates):
                cells = dict.fromkeys(map(trait.possible.__getitem__, members(varying)))
                pairs = dict.fromkeys(pair for cell in cells for pair in combinations(cell, 2))
                for labels in islice(pairs, _MAX_VALUES):
                    one, other = (TraitTest(trait.name, "=", str(label)) for label in labels)
                    if not any(map(self._is_excluded_from_pairs, (one, other))):
                        yes, _ = self.evidence.sides(_either(one, other))
                        yield yes & candidates, _either, one, other

    def _is_excluded_from_pairs(self, test: TraitTest) -> bool:
        """Return whether a test, such as `colour=white`, may not be used in a two-trait question.

        That is so if it is equivalent to a test in a question that has been excluded. This is used
        for traits in which a cell may have several possible values.
        """
        return self._matches_any(self._excluded | self._excluded_from_pairs, test, 0, 0)

    def pair_offers(
        self,
        candidates: CharacterSet,
        to_beat: Callable[[], int] = lambda: 0,
        weights: Weights | None = None,
    ) -> Iterator[Offer]:
        """Yield the questions that join two one-trait tests, such as `hat or hair=red`.

        Each comes as an `Offer`: the candidates who say yes, and a function and tests with which to
        build the question. Tests a and b give "a or b", "a and b", "a and not b" and "b and not a",
        which each single out one of the four combinations of answers.

        `to_beat()` lets a search skip uneven questions. A question may be left out if its rarer
        answer cannot come from more candidates than that (or more total weight, if `weights` is
        given).
        """
        if self.vocabulary_kind is VocabularyKind.SINGLE:
            return
        weigh = weights.of if weights else int.bit_count
        size = weigh(candidates)
        # Each item holds the weight of a test's smaller side, the test, and who says yes to it.
        tests = [
            (count if 2 * (count := weigh(yes)) < size else size - count, test, yes)
            for yes, _, test, _ in self._pairable(candidates, weights)
        ]
        limit = self._max_paired_tests(candidates, weights)
        kept = sorted(range(len(tests)), key=lambda place: -tests[place][0])[:limit]
        largest = tests[kept[0]][0] if kept else 0
        tests = [tests[place] for place in sorted(kept)]
        # The forms without "not" are simpler to say, so they all come first.
        for is_positive in (True, False):
            for place, (smaller, one, first) in enumerate(tests, start=1):
                # A pair's smaller side is at most the sum of its two tests' smaller sides.
                shortfall = to_beat() - smaller
                for other_smaller, other, second in tests[place:] if largest > shortfall else ():
                    if other_smaller > shortfall and is_positive:
                        yield first | second, _either, one, other
                        yield first & second, _both, one, other
                    elif other_smaller > shortfall:
                        yield first ^ (both := first & second), _but_not, one, other
                        yield second ^ both, _but_not, other, one

    def alphabet_offers(
        self, candidates: CharacterSet, weights: Weights | None = None
    ) -> Iterator[Offer]:
        """Yield questions about the alphabetical order of names, such as `name<Herman`.

        Each comes as an `Offer`, a tuple that starts with the candidates who say yes. Those that
        divide the candidates most evenly come first. There are none unless the vocabulary is "any".
        """
        if self.vocabulary_kind is VocabularyKind.ANY:
            for test, yes in alphabet_tests(self.board, candidates, weights):
                if test not in self._excluded:
                    yield yes, _alone, test, test

    def offers(self, candidates: CharacterSet, weights: Weights | None = None) -> Iterator[Offer]:
        """Yield every allowed question about the candidates (cards still possible), simplest first.

        Each comes as an `Offer`, a tuple that starts with the candidates who say yes, from which
        `split_from` builds the question. Some two-trait questions do not divide the candidates, and
        many divide them in the same way.
        """
        kinds = (self.single_test_offers, self.pair_offers, self.alphabet_offers)
        return chain.from_iterable(kind(candidates, weights=weights) for kind in kinds)

    @property
    def pairs_every_test(self) -> bool:
        """Whether no one-trait test is allowed by itself but barred from two-trait questions.

        A test is barred in that way after a person could not answer a longer question that included
        it. If none is, knowing who passes each test is enough to work out every two-trait question.
        """
        return (
            self.vocabulary_kind is VocabularyKind.SINGLE
            or self._excluded_from_pairs == self._unsure_tests
        )

    def single_test_parts(self, candidates: CharacterSet) -> set[CharacterSet]:
        """Return each distinct way in which a one-trait test divides the candidates in two.

        Each way is represented by the side, yes or no, that lacks the first candidate on the board.
        So a test and its opposite give the same set.
        """
        lowest = candidates & -candidates
        known = self._all_yes_sets
        sides = {yes for _, yes in self.tests(candidates)} if known is None else known
        parts = {candidates & (~yes if yes & lowest else yes) for yes in sides}
        parts.discard(0)
        return parts

    def parts(self, candidates: CharacterSet) -> set[CharacterSet]:
        """Return each distinct way in which an allowed question divides the candidates in two.

        Each way is represented by one side: either the candidates who say yes or those who say no.
        No questions are built, since a search needs only the sets. Questions about names are left
        out.
        """
        parts = self.single_test_parts(candidates)
        if self.vocabulary_kind is not VocabularyKind.SINGLE:
            paired = parts
            if self._excluded_from_pairs:
                lowest, pairable = candidates & -candidates, self._pairable(candidates)
                paired = {candidates ^ yes if yes & lowest else yes for yes, *_ in pairable}
            pairs = list(combinations(paired, 2))
            parts = parts.union(
                [first | second for first, second in pairs],
                [first & second for first, second in pairs],
                [first & ~second for first, second in pairs],
                [second & ~first for first, second in pairs],
            )
        parts.discard(0)
        return parts

    def simplest_question(self, candidates: CharacterSet, part: CharacterSet) -> Split:
        """Return the simplest question that separates `part` from the rest of the candidates."""
        sides = (part, candidates ^ part)
        return split_from(
            next(each for each in self.offers(candidates) if each[0] in sides), candidates
        )

    def is_capped(self, candidates: CharacterSet, weights: Weights | None = None) -> bool:
        """Return whether there are too many questions about these candidates to list them all."""
        if self._all_yes_sets is None:
            if any(each.is_wide and each.has_many_values(candidates) for each in self._traits):
                return True
        elif not weights and len(self._all_yes_sets) <= MAX_PAIRED_TESTS:
            return False
        if self.vocabulary_kind is VocabularyKind.SINGLE:
            return False
        weights = weights and weights.among(candidates)
        limit = self._max_paired_tests(candidates, weights)
        return len(self._pairable(candidates, weights)) > limit

    def _max_paired_tests(self, candidates: CharacterSet, weights: Weights | None) -> int:
        """Return how many one-trait tests, at most, are combined into two-trait questions."""
        if not weights:
            return MAX_PAIRED_TESTS
        is_large = candidates.bit_count() > _MANY_CANDIDATES
        is_slow = is_large and any(trait.possible for trait in self.board.traits)
        limit = _MAX_PAIRED_TESTS_IF_VARYING if is_slow else MAX_PAIRED_TESTS
        return min(limit, self._weighted_pair_limit)

    def _is_askable(self, tested: EvaluatedTest, among: CharacterSet) -> bool:
        """Return whether a one-trait test may be asked: it is not equivalent to an excluded one."""
        test, yes = tested
        is_affected = test.trait in self._affected_traits
        return not (is_affected and self._matches_any(self._excluded, test, yes, among))

    def _pairable(self, candidates: CharacterSet, weights: Weights | None = None) -> list[Offer]:
        """Return the one-trait tests that may be joined into questions about the candidates.

        Of tests that get a yes from the same candidates, only the first is kept. With `weights`,
        such tests are all kept if they differ in cost or in who could answer either way.
        """
        distinct: dict[Hashable, Offer] = {}
        for offer in self.single_test_offers(candidates, weights):
            yes, _, test, _ = offer
            if not (
                self._excluded_from_pairs
                and self._matches_any(self._excluded_from_pairs, test, yes, candidates)
            ):
                if weights:
                    trait = self.board.trait_named[test.trait]
                    if either := trait.indefinite & candidates:
                        settled_yes, settled_no = self.evidence.indefinite_sides(test)
                        either &= ~(settled_yes | settled_no)
                    distinct.setdefault((yes, trait.cost, either), offer)
                else:
                    distinct.setdefault(yes, offer)
        return list(distinct.values())

    @cached_property
    def _all_yes_sets(self) -> set[CharacterSet] | None:
        """Who says yes to each one-trait test, or None if there are too many tests to list."""
        if any(trait.is_wide for trait in self._traits):
            return None
        return {yes for trait in self._traits for _, yes in trait.among(self.board.everyone)}

    def _matches_any(
        self, excluded: set[TraitTest], test: TraitTest, yes: CharacterSet, among: CharacterSet
    ) -> bool:
        """Return whether a test asks the same thing as one of the `excluded` tests.

        It does if it is about the same trait and divides the board in the same way, so excluding
        `gender=male` also excludes `gender=female`. Excluding a bare trait name excludes all its
        tests. As a shortcut, `yes` says which characters of `among` pass the test, which settles
        most cases without evaluating it on the whole board.
        """
        for other in excluded:
            if other.trait == test.trait:
                if not other.relation:
                    return True
                trait = self.board.trait_named[test.trait]
                if trait.possible:
                    if set(self._no_evidence.sides(test)) == set(self._no_evidence.sides(other)):
                        return True
                    continue
                known = self.board.everyone ^ trait.unknown
                theirs = self._who_passes(other)
                is_alike_here = (theirs ^ yes) & among & known in (0, known & among)
                if is_alike_here and theirs ^ self._who_passes(test) in (0, known):
                    return True
        return False


def split_from(offer: Offer, candidates: CharacterSet) -> Split:
    """Build the question that `offer` describes, and return it with who says yes and who says no.

    An offer is a tuple of the candidates who say yes, a function that makes a question from two
    one-trait tests, and those tests.
    """
    yes, build, one, other = offer
    return Split(build(one, other), yes, candidates ^ yes)


def _alone(test: TraitTest, _: TraitTest) -> Question:
    """Return the first test unchanged, as a question by itself.

    The unused second argument lets this be called in the same way as `_either` and `_both`.
    """
    return test


def _either(one: TraitTest, other: TraitTest) -> Question:
    return Or((one, other))


def _both(one: TraitTest, other: TraitTest) -> Question:
    return And((one, other))


def _but_not(one: TraitTest, other: TraitTest) -> Question:
    return And((one, Not(other)))


class TraitTests:
    """Lists the questions about one trait, such as `hair=red`, each with who says yes to it.

    The list is made once and kept. If the trait has too many values to list them all, a selection
    is made afresh for each set of candidates.
    """

    def __init__(
        self, trait: Trait, is_askable: Callable[[EvaluatedTest, CharacterSet], bool]
    ) -> None:
        self._trait, self._is_askable = trait, is_askable
        self.indefinite = trait.indefinite
        self._everyone = (1 << len(trait.values)) - 1
        # The last list that was made, after the characters and leaders for which it was made.
        self._latest: tuple[CharacterSet, CharacterSet, list[EvaluatedTest]] = (0, 0, [])

    @cached_property
    def is_wide(self) -> bool:
        """Whether the trait has too many distinct values to list a question for every one."""
        return self._trait.kind is not Kind.FLAG and self.has_many_values(self._everyone)

    @cached_property
    def has_exact_opposites(self) -> bool:
        """Whether `<=` tests of a trait with ranges are redundant, because they only negate `>`.

        It cannot if a cell is empty, because an empty cell says no to both. The result is False for
        a trait in which no cell has several possible values.
        """
        return bool(self._trait.possible) and not self._trait.has_empty_cells

    def has_many_values(self, among: CharacterSet) -> bool:
        """Return whether these characters have too many distinct values to ask about each."""
        return len(set(self._values(among))) > _MAX_VALUES

    def among(
        self, candidates: CharacterSet, weights: Weights | None = None
    ) -> list[EvaluatedTest]:
        """Return the askable tests of this trait, such as `hair=red`, each with who says yes to it.

        They are in board order, and those who say yes may include characters who are not
        candidates. If the trait has too many values, only some tests are listed. These include the
        one that divides the candidates most evenly, and those for the values of the characters with
        the largest `weights`.
        """
        among, leaders, latest = self._everyone, 0, self._latest
        if self.is_wide:
            among, leaders = candidates, weights.leaders if weights else 0
        if latest[0] != among or latest[1] != leaders:
            askable = [each for each in self._list(among, leaders) if self._is_askable(each, among)]
            latest = self._latest = among, leaders, askable
        return latest[2]

    def _values(self, among: CharacterSet) -> Iterable[Any]:
        """Return the values that these characters have for the trait, with lists flattened.

        A cell such as `red or tan` gives both values, and a range such as `4-6` gives its two ends.
        """
        trait = self._trait
        if trait.possible:
            cells = _possible_values(trait, among)
            return chain.from_iterable(cells) if trait.kind is Kind.NUMBER else cells
        values = (
            trait.values
            if among == self._everyone
            else map(trait.values.__getitem__, members(among))
        )
        return chain.from_iterable(map(labels_in, values)) if trait.kind is Kind.LIST else values

    def _list(self, among: CharacterSet, leaders: CharacterSet) -> Iterable[EvaluatedTest]:
        """Return tests of this trait, such as `hair=red`, for some characters' values.

        The characters are those in `among`, and each test comes with who says yes. If there are too
        many values, only some get a test, but the values of `leaders` (the likeliest characters)
        are not among those dropped.
        """
        trait, size = self._trait, among.bit_count()
        if trait.kind is Kind.FLAG:
            return [EvaluatedTest(TraitTest(trait.name), set_where(trait.values))]
        wanted = set(self._values(leaders))
        if trait.kind is Kind.NUMBER:
            return (_range_tests if trait.possible else _threshold_tests)(trait, among, wanted)
        counts = Counter(self._values(among))
        del counts[None]
        labels, evenness = list(counts), list(counts.values())
        if 2 * max(evenness, default=0) > size:
            evenness = [min(each, size - each) for each in evenness]
        kept = sorted(range(len(labels)), key=evenness.__getitem__, reverse=True)[:_MAX_VALUES]
        if wanted:
            kept = list({*kept, *(place for place, each in enumerate(labels) if each in wanted)})
        return [self._label_test(labels[place]) for place in sorted(kept)]

    @cached_property
    def _label_test(self) -> Callable[[str], EvaluatedTest]:
        """A cached function from a text value to the test `trait=value` and who passes it."""
        name, holders, definite = self._trait.name, self._trait.holders, ~self._trait.varying
        return lru_cache(4 * _MAX_VALUES)(
            lambda label: EvaluatedTest(
                TraitTest(name, "=", label), set_of(holders[label]) & definite
            )
        )


def alphabet_tests(
    board: Board, among: CharacterSet, weights: Weights | None = None
) -> Iterator[EvaluatedTest]:
    """Yield tests such as `name<Herman`, which cut these characters' alphabetical list in two.

    Each comes with who says yes, and the most even cut is first. Without `weights`, only cuts up to
    the middle are made, and the cut after the first name is written as the guess `name=...`.
    """
    ordered = sorted(members(among), key=board.alphabet_keys.__getitem__)
    sizes: Iterable[int] = range(len(ordered) // 2, 0, -1)
    if weights:
        ahead = [0, *accumulate(map(weights.each.__getitem__, ordered))]
        sizes = sorted(range(1, len(ordered)), key=lambda size: abs(2 * ahead[size] - ahead[-1]))
    yes, done = 0, 0
    for size in sizes:
        # Only the characters between the previous cut and this one change sides.
        yes, done = yes ^ set_of(ordered[min(size, done) : max(size, done)]), size
        # `name=` is a guess, whose answer cannot be wrong, so weighted scoring would misjudge it.
        relation, named = ("=", ordered[0]) if size == 1 and not weights else ("<", ordered[size])
        yield EvaluatedTest(TraitTest(NAME, relation, board.names[named]), yes)


def _threshold_tests(trait: Trait, among: CharacterSet, wanted: set[Any]) -> list[EvaluatedTest]:
    """Return a test such as `height>170` for each of these characters' values of a numeric trait.

    If some value is missing, the `<=` tests are returned too. If there are too many values, only
    these get a test: an evenly spaced sample, those that best halve the characters, and those in
    `wanted`.
    """
    values: tuple[Any, ...] = trait.values
    ordered = sorted(
        [who for who in members(among) if values[who] is not None], key=values.__getitem__
    )
    counts = Counter(map(values.__getitem__, ordered))
    size, numbers, at_most = among.bit_count(), list(counts), list(accumulate(counts.values()))
    kept: Iterable[int] = range(len(numbers))
    if len(numbers) > _MAX_VALUES:  # Keep an even spread, and the best split for each relation.
        spread = range(0, len(numbers), len(numbers) // _MAX_VALUES + 1)
        best = (_index_of_closest(at_most, half) for half in (size / 2, len(ordered) - size / 2))
        theirs = (bisect(numbers, each) - 1 for each in wanted - {None})
        kept = sorted({*spread, *best, *theirs})
    known = among if len(ordered) == size else set_of(ordered)
    above, below, low, done = [], [], 0, 0
    for place in kept:
        low, done = low | set_of(ordered[done : at_most[place]]), at_most[place]
        above.append(EvaluatedTest(TraitTest(trait.name, ">", numbers[place]), known ^ low))
        if known != among:  # A missing value fails both tests, so `<=` is not the opposite of `>`.
            below.append(EvaluatedTest(TraitTest(trait.name, "<=", numbers[place]), low))
    return above + below


def _possible_values(trait: Trait, among: CharacterSet) -> list[Any]:
    """Return all the labels or ranges that these characters may have, with repeats."""
    definite = map(trait.values.__getitem__, members(among & ~trait.indefinite))
    found: list[Any] = [each for each in definite if each is not None]
    if trait.kind is Kind.NUMBER:
        found = list(zip(found, found, strict=True))
    cells = map(trait.possible.__getitem__, members(among & trait.varying))
    return [*found, *chain.from_iterable(cells)]


def _range_tests(trait: Trait, among: CharacterSet, wanted: set[Any]) -> list[EvaluatedTest]:
    """Return comparisons with the ends of each range, for a trait whose cells may be ranges.

    A cell of `4-6` gives `>6` and `>=4`, to which it answers a definite no and yes. It also gives
    `<=6`, which is not just the opposite of `>6` in a duel, where a cell such as `5-8` says no to
    both. If there are too many ends, only an evenly spaced sample and those in `wanted` are used.
    """
    ranges = set(_possible_values(trait, among))
    lows, highs = sorted({low for low, _ in ranges}), sorted({high for _, high in ranges})
    if len({*lows, *highs}) > _MAX_VALUES:
        lows, highs = (
            sorted({*ends[:: 2 * len(ends) // _MAX_VALUES + 1], *wanted.intersection(ends)})
            for ends in (lows, highs)
        )
    always = trait.ranges.always
    distinct: dict[Hashable, EvaluatedTest] = {}
    for relation, numbers in ((">", highs), (">=", lows), ("<=", highs)):
        for number in numbers:
            yes, no = always(relation, number), always(_OPPOSITE_RELATION[relation], number)
            distinct.setdefault(
                (yes, no), EvaluatedTest(TraitTest(trait.name, relation, number), yes)
            )
    return list(distinct.values())


def _index_of_closest(rising: list[int], target: float) -> int:
    """Return the index of the number that is closest to `target` in an ascending list."""
    place = bisect(rising, target, lo=1, hi=len(rising) - 1)
    return min(place - 1, place, key=lambda each: abs(rising[each] - target))
