"""Checking a final guess at a real table, where the cards may differ from the board.

Printings of the game differ. If the opponent's card differs from the board in one trait, their
true answers can rule that card out and leave another, and guessing that one loses the game. This
module finds the cards that were ruled out so narrowly, and a question that tests for them.
"""

from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from guesswho.board.question import Split, tests_in
from guesswho.board.sets import Character, CharacterSet, contains, singleton
from guesswho.solver.belief import Answer, Belief


class GuessCheck(NamedTuple):
    """The answers that a final guess relies on, and the best question for double-checking it."""

    character: Character
    # The answers that ruled out a card which differs from the answers in one trait only.
    decisive_answers: tuple[Answer, ...]
    # The one-trait question that tells the guess apart from the most such cards, if any does.
    question: Split | None


def check_guess(belief: Belief, character: Character) -> GuessCheck:
    """Return the answers that a guess at `character` relies on, and a question to double-check it.

    These are the answers that ruled out a near miss: a card that fits in all traits but one.
    """
    board = belief.board
    answers = [
        answer
        for answer in belief.answers
        if not answer.settles_a_guess and contains(answer.fits(board), character)
    ]
    guesses = tuple(answer for answer in belief.answers if answer.settles_a_guess)
    others = replace(belief, answers=guesses).candidates & ~singleton(character)
    # A rival is a card that would fit if every answer that involves one trait were disregarded.
    rivals_by_trait: dict[str, CharacterSet] = {}
    for trait in {trait for answer in answers for trait in _traits(answer)}:
        rivals_by_trait[trait] = others
        for answer in answers:
            if trait not in _traits(answer):
                rivals_by_trait[trait] &= answer.fits(board)
    rivals = reduce(or_, rivals_by_trait.values(), 0)
    decisive = tuple(answer for answer in answers if rivals & ~answer.fits(board))

    best, most_excluded = None, 0
    for test, yes in belief.vocabulary.tests(rivals | singleton(character)):
        # Asking again about the trait that is in doubt would only repeat the doubtful answer.
        testable = rivals & ~rivals_by_trait.get(test.trait, 0)
        excluded = (testable & (~yes if contains(yes, character) else yes)).bit_count()
        if excluded > most_excluded:
            best, most_excluded = test, excluded
    question = None if best is None else Split.of(board, best, belief.support)
    return GuessCheck(character, decisive, question)


def _traits(answer: Answer) -> set[str]:
    return {test.trait for test in tests_in(answer.question)}
