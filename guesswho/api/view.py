"""The public `View` of a position, and conversion between moves and the strings that bots use."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Real

from guesswho.api.arguments import characters_named, checked_board, one_of, whole_number
from guesswho.api.questioner import Suggestion
from guesswho.board.board import Board
from guesswho.board.question import Not, Split, is_guess
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.state import check_move, move_for_question
from guesswho.language.parsing import parse_question
from guesswho.language.phrasing import phrase_question
from guesswho.rules import Rules
from guesswho.solver.duel.moves import MixedStrategy, Move, distinct_splits, question_of
from guesswho.solver.duel.position import Position, Side
from guesswho.text import listed

_SIMPLE_DENOMINATOR = 100_000  # With this, the float 1/3 counts as exactly a third.
_PARTS = 10**12  # Any other probability is rounded to this many parts.


class ViewQuestion(str):
    """A question as a string that a bot can return as its move, with details of how it splits."""

    _board: Board
    _split: Split

    @property
    def question(self) -> str:
        """The question in the formal grammar, as a plain string."""
        return str(self)

    @property
    def text(self) -> str:
        """The question as an English sentence."""
        return phrase_question(self._board, self._split.question)

    @cached_property
    def yes(self) -> tuple[str, ...]:
        """The names of the candidates for whom the answer is yes."""
        return self._board.names_in(self._split.yes)

    @cached_property
    def no(self) -> tuple[str, ...]:
        """The names of the candidates for whom the answer is no."""
        return self._board.names_in(self._split.no)

    @property
    def bits(self) -> float:
        """The expected information gain of the answer, in bits."""
        return self._split.bits


class View:
    """Everything that the player to move knows: the board, the rules and both sides' candidates.

    A view holds neither secret card. The default arguments describe the start of a game.

    Args:
        board: The board. The default is the classic board.
        rules: "official", "casual" or "race".
        vocabulary: "single", "pairs" or "any".
        candidates: The names that the opponent's card may still be.
        their_candidates: The names that the opponent thinks your card may be. With one deck, give
            all the cards that fit your answers.
        their_count: The number of cards that the opponent has left, if you do not know their names.
        public_candidates: For a game with one deck, the `candidates` plus your own card if the
            answers have not ruled it out. `best_move` and the bots "optimal" and "master" then
            choose their questions without using your card.

    >>> View(candidates=["Bill", "Sam", "Tom"], their_count=2)
    <View: Bill, Sam and Tom left, against 2; official rules, vocabulary pairs>
    """

    def __init__(
        self,
        board: Board | None = None,
        *,
        rules: str = "official",
        vocabulary: str = "pairs",
        candidates: Iterable[str] | None = None,
        their_candidates: Iterable[str] | None = None,
        their_count: int | None = None,
        public_candidates: Iterable[str] | None = None,
    ) -> None:
        board = checked_board(board)
        allowed = _vocabulary(board, one_of(VocabularyKind, vocabulary, "The vocabulary"))
        mine = Side(allowed, characters_named(board, candidates, "candidates"))
        theirs = Side(allowed, characters_named(board, their_candidates, "their_candidates"))
        if their_count is not None:
            count = whole_number(their_count, "their_count", most=len(board))
            if their_candidates is None:
                theirs = Side.counted(board, count)
            elif count != theirs.size:
                raise GuessWhoError("Give their_candidates or their_count: these two disagree.")
        self._position = Position(mine, theirs, one_of(Rules, rules, "The rule set"))
        if public_candidates is not None:
            public = characters_named(board, public_candidates, "public_candidates")
            if mine.candidates & ~public or public.bit_count() > mine.size + 1:
                raise GuessWhoError(
                    "public_candidates must be the candidates, plus at most your own card."
                )
            seen = self._position._replace(mine=Side(allowed, public))
            self._position = seen.with_private_candidates(mine.candidates)
        self._is_over = False  # Only a view that comes from a finished `Game` sets this.

    @property
    def board(self) -> Board:
        """The board on which the game is played."""
        return self._position.mine.vocabulary.board

    @property
    def rules(self) -> str:
        """The name of the rule set: "official", "casual" or "race"."""
        return self._position.rules.value

    @property
    def vocabulary(self) -> str:
        """The name of the kind of questions allowed, such as "single" or "pairs"."""
        return self._position.mine.vocabulary.vocabulary_kind.value

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The names that the opponent's card may still be."""
        return self.board.names_in(self._position.mine.candidates)

    @cached_property
    def public_candidates(self) -> tuple[str, ...]:
        """The names that fit the answers to your questions, which is all that an onlooker knows.

        With one deck they may include your own card, so a question that is chosen from them does
        not give that card away. With two decks they are the same as `candidates`.
        """
        return self.board.names_in((self._position.public or self._position).mine.candidates)

    @cached_property
    def their_candidates(self) -> tuple[str, ...] | None:
        """The names that the opponent thinks your card may be, or None if only a count is known.

        Only a count is known with one deck, and while `guesswho exploit` measures a bot.
        """
        theirs, one_deck = self._position.theirs, self._position.one_deck
        return None if theirs.is_counted or one_deck else self.board.names_in(theirs.candidates)

    @property
    def their_count(self) -> int:
        """The number of candidates that the opponent has left."""
        return self._position.theirs.size

    def questions(self) -> list[ViewQuestion]:
        """Return the simplest question for each way to split the candidates, the most even first.

        Each is a string that a bot can return as its move. It also has the attributes `question`,
        `text`, `yes`, `no` and `bits`, as a `Suggestion` does.

        >>> question = View(candidates=["Bill", "Sam", "Tom", "Maria"]).questions()[0]
        >>> question, question.yes
        ('glasses', ('Sam', 'Tom'))
        """
        return list(_questions(self._position.mine))

    def __repr__(self) -> str:
        return (
            f"<View: {listed(self.candidates, most=12)} left, against {self.their_count:,}; "
            f"{self.rules} rules, vocabulary {self.vocabulary}>"
        )


def view_of(position: Position, is_over: bool = False) -> View:
    """Wrap the solver's record of what the player to move knows in a public `View`."""
    view = View.__new__(View)
    view._position, view._is_over = position, is_over
    return view


def position_in(view: object) -> Position:
    """Return the solver's own form of the game position in a `View`, to choose a move in it.

    Raise a `GuessWhoError` if the argument is not a `View`, or if its game is over.
    """
    if not isinstance(view, View):
        raise GuessWhoError(f"This takes a View, such as View(board), not {type(view).__name__}.")
    if view._is_over:
        raise IllegalMoveError("The game is over, so there is no move to make.")
    return view._position


def move_text(board: Board, move: Move) -> str:
    """Return a question or a guess as the text that a bot would return, such as `hat`.

    The text `name=Bill` means the guess "it is Bill". So a question that only asks about Bill,
    without guessing, is written as its opposite: `name!=Bill`.
    """
    text = str(question_of(board, move))
    is_about_one = isinstance(move, Split) and is_guess(move.question)
    return text.replace("=", "!=", 1) if is_about_one else text


def mixed_strategy_from(given: object, position: Position) -> MixedStrategy:
    """Convert what a user's bot returned to a `MixedStrategy`, which is a random choice of move.

    `given` is one move, such as "hat", or a dict of moves and their probabilities. An illegal move,
    or probabilities that do not add up to 1, raise a `GuessWhoError`.
    """
    if not isinstance(given, Mapping):
        return MixedStrategy.evenly([_move_from(given, position)])
    probabilities = list(given.values())
    if not all(isinstance(each, Real) and 0 <= float(each) <= 1 for each in probabilities):
        raise IllegalMoveError("Each probability must be a number from 0 to 1.")
    if not math.isclose(total := float(sum(probabilities)), 1, abs_tol=1e-6):
        raise IllegalMoveError(f"The probabilities add up to {total:g}, not 1.")
    weights = Counter[Move]()
    for text, weight in zip(given, _integer_weights(tuple(probabilities)), strict=True):
        try:
            if weight:
                weights[_move_from(text, position)] += weight
        except GuessWhoError as error:
            raise IllegalMoveError(f"One of them is {text!r}. {error}") from None
    return MixedStrategy(weights)


def _move_from(text: object, position: Position) -> Move:
    """Convert a bot's string to a move, and check that it is legal in the position."""
    mine = position.mine
    board = mine.vocabulary.board
    if not isinstance(text, str | Suggestion):
        raise IllegalMoveError(f"A move is a string, such as 'name={board.names[0]}'.")
    if isinstance(text, ViewQuestion) and text._split.yes | text._split.no == mine.candidates:
        move: Move = text._split if text._board is board else _parse_move(str(text), mine)
    else:
        move = _parse_move(str(text), mine)
    check_move(move, mine, position.rules)
    return move


@lru_cache(maxsize=65_536)
def _parse_move(text: str, side: Side) -> Move:
    """Parse a move's text without correcting typos. It is cached, as bots repeat their moves."""
    board = side.vocabulary.board
    return move_for_question(board, parse_question(board, text, exactly=True), side.candidates)


@lru_cache(maxsize=4096)
def _integer_weights(probabilities: tuple[float, ...]) -> list[int]:
    """Convert probabilities to proportional integers, exactly if they are simple fractions."""
    simple = [
        Fraction(float(each)).limit_denominator(_SIMPLE_DENOMINATOR) for each in probabilities
    ]
    if sum(simple) == 1 and all(map(math.isclose, simple, probabilities)):
        common = math.lcm(*(each.denominator for each in simple))
        return [int(each * common) for each in simple]
    weights = [round(float(each) * _PARTS) for each in probabilities]
    weights[weights.index(max(weights))] += _PARTS - sum(weights)
    return weights


@lru_cache(maxsize=8)
def _vocabulary(board: Board, vocabulary_kind: VocabularyKind) -> Vocabulary:
    """Return a board's allowed questions, cached so that its views share the solvers' results."""
    return Vocabulary(board, vocabulary_kind)


@lru_cache(maxsize=256)
def _questions(side: Side) -> list[ViewQuestion]:
    """Return a question for each way to divide a player's remaining cards, the most even first."""
    board, questions = side.vocabulary.board, []
    for split in sorted(distinct_splits(side), key=lambda split: -min(split.sizes)):
        question = ViewQuestion(move_text(board, split))
        if is_guess(split.question):
            split = Split(Not(split.question), split.no, split.yes)
        question._board, question._split = board, split
        questions.append(question)
    return questions
