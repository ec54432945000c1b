"""Deals a few cards of any board for an exercise, with questions that split them differently."""

from random import Random
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.load import load_board
from guesswho.board.question import Or, Question, Split, name_test
from guesswho.board.sets import CharacterSet, members, set_of
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.language.phrasing import phrase_question

HAND_SIZE = 8  # This many cards fit across 80 columns, and can be halved exactly three times.


class Hand(NamedTuple):
    """A few cards dealt for an exercise, with at least two yes/no questions about them.

    No two of the questions divide the cards equally evenly: one might split 8 cards into 4 and 4,
    and another into 1 and 7.
    """

    board: Board
    cards: CharacterSet
    splits: list[Split]  # These run from the most even to the least even.

    @property
    def size(self) -> int:
        return self.cards.bit_count()

    def uneven_split(self, random: Random) -> Split:
        """Pick at random one of `splits` in which unequal numbers of cards say yes and no.

        With such a question, a weighted average differs from a plain one. If there is none with
        cards on both sides, return the first split.
        """
        uneven = [each for each in self.splits if 0 < min(each.sizes) < max(each.sizes)]
        return random.choice(uneven or self.splits[:1])

    def wording(self, split: Split) -> str:
        """Return a split's question in English."""
        return phrase_question(self.board, split.question)


class Dealer:
    """Deals a few cards of a board for an exercise.

    A board of one card cannot be split by any question, so the classic board is used instead.
    """

    def __init__(self, board: Board) -> None:
        self.board = board if len(board) > 1 else load_board()
        self._vocabulary = Vocabulary(self.board, VocabularyKind.SINGLE)

    def deal(self, random: Random, size: int = HAND_SIZE) -> Hand:
        """Return a hand of `size` random cards, or of all the cards if the board has fewer."""
        board = self.board
        cards = set_of(random.sample(range(len(board)), min(size, len(board))))
        # A question that some card could answer either way cannot be scored by counting.
        splits = [
            Split(test, yes, cards ^ yes)
            for test, yes in self._vocabulary.tests(cards)
            if not board.trait_named[test.trait].indefinite & cards
        ]
        random.shuffle(splits)
        by_smaller_side = {min(each.sizes): each for each in splits}
        # Twins and unknown values can leave too few questions, but names always tell cards apart.
        for named in (1, 2, cards.bit_count()):
            if len(by_smaller_side) < 2:
                split = Split.of(board, self._naming(members(cards)[:named]), cards)
                by_smaller_side.setdefault(min(split.sizes), split)
        order = sorted(by_smaller_side, reverse=True)
        return Hand(board, cards, [by_smaller_side[smaller] for smaller in order])

    def _naming(self, cards: list[int]) -> Question:
        """Return a question that asks for these cards by name, such as "Is it Sam or Tom?"."""
        guesses = tuple(name_test(self.board, card) for card in cards)
        return Or(guesses) if len(guesses) > 1 else guesses[0]
