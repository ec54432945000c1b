"""The state of a game that is played away from the computer, for which the program gives advice.

The assist screen uses it for a game with real cards, and Think of something uses it to find what
the player is thinking of. People are unsure, give wrong answers and change their minds, so the
state is a log that can be edited, and everything else is computed from that log.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from guesswho.board.board import Board
from guesswho.board.question import is_guess, who_says_yes
from guesswho.board.sets import Character, CharacterSet, contains, first_member, members
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import ContradictionError
from guesswho.solver.answer_log import AnswerLog, Entry, Reply
from guesswho.solver.belief import Belief
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.duel.position import Side, opponent_from
from guesswho.solver.duel.public_play import public_ranking


@dataclass(frozen=True)
class Assist:
    """The answers so far in a game at a real table, and what each player can deduce from them."""

    board: Board
    vocabulary_kind: VocabularyKind = VocabularyKind.PAIRS
    mine: Character | None = None  # The player's own card, which cannot be the secret.
    log: AnswerLog = field(default_factory=AnswerLog)
    opponent_left: int | None = None  # How many cards the opponent was last reported to have.
    mistakes: float = 0.0  # The probability that any one answer is wrong.

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Both players' questions with their replies, the oldest first."""
        return self.log.entries

    def add_or_replace(self, entry: Entry) -> Assist:
        """Return a copy that records an answer, replacing any earlier one to the same question.

        A question by the opponent makes their last reported card count out of date.
        """
        count = None if entry.theirs else self.opponent_left
        return replace(self, log=self.log.add_or_replace(entry), opponent_left=count)

    def changed(self, index: int, reply: Reply | None) -> Assist:
        """Return a copy in which the question at `index` in the log has a different reply.

        If `reply` is None, that question is removed from the log.
        """
        return replace(self, log=self.log.with_reply(index, reply))

    def with_opponent_count(self, opponent_left: int | None) -> Assist:
        """Return a copy that records how many cards the opponent has left.

        Raises `ContradictionError` if the answers that they were given rule that number out.
        """
        if opponent_left:
            opponent_from(self.opponents_belief, opponent_left, self.error_free_belief)
        return replace(self, opponent_left=opponent_left)

    @cached_property
    def belief(self) -> Belief:
        """The player's belief about the secret, given the answers to their questions."""
        prior = Belief(self.board, self.vocabulary_kind, own_card=self.mine, mistakes=self.mistakes)
        is_duel = self.mine is not None or self._has_opponent
        return self.log.posterior(replace(prior, is_duel=is_duel), skip_whole_traits=True)

    @property
    def _has_opponent(self) -> bool:
        """Whether the opponent's number of cards left, or any question of theirs, is recorded."""
        return bool(self.opponent_left) or any(entry.theirs for entry in self.entries)

    @cached_property
    def error_free_belief(self) -> Belief:
        """The probability that each card is the opponent's secret, if no answer is a mistake.

        This is `belief` with an error rate of zero, which the two-player solver requires.
        """
        return replace(self.belief, mistakes=0.0) if self.mistakes else self.belief

    @cached_property
    def opponents_belief(self) -> Belief:
        """The opponent's belief about the player's card, given the answers that they got."""
        return self.log.opponents_posterior(Belief(self.board, self.vocabulary_kind, is_duel=True))

    @cached_property
    def opponent(self) -> Side | ContradictionError | None:
        """The cards that the opponent has left, in the form that the two-player solver takes.

        It is None if the player has entered neither a question by the opponent nor how many cards
        they have left. If what was entered fits no card, the error is returned, not raised, so that
        a screen can show it.
        """
        if not self._has_opponent:
            return None
        try:
            return opponent_from(self.opponents_belief, self.opponent_left, self.error_free_belief)
        except ContradictionError as error:
            return error

    @property
    def found(self) -> Character | None:
        """The character that the player has guessed correctly, or None if there is none yet."""
        right = self._guessed(Reply.YES) & self.belief.support
        return first_member(right) if right else None

    @property
    def asked(self) -> int:
        """The number of questions that the player has asked, not counting guesses."""
        return sum(not is_guess(entry.question) for entry in self.log.own_entries)

    @property
    def misses(self) -> int:
        """The number of wrong guesses that the player has made."""
        return self._guessed(Reply.NO).bit_count()

    def wrongly_guessed_twins(self, character: Character) -> list[str]:
        """Return the names of the wrong guesses that no trait tells apart from this character."""
        wrong = self.board.names_in(self._guessed(Reply.NO))
        name = self.board.names[character]
        twins = next((group for group in self.board.twins if name in group), ())
        return [twin for twin in twins if twin in wrong]

    def may_propose(self, move: Move) -> bool:
        """Return whether a move is worth suggesting: any question, or a guess that may be right.

        A guess is not worth suggesting once the card is ruled out, or once it has had an unsure
        reply.
        """
        return not isinstance(move, Guess) or contains(self._open_guesses, move.character)

    @cached_property
    def greedy_move(self) -> Move | None:
        """The question with the highest information gain, or else a guess at the likeliest card.

        It is None when the secret has been found, or when nothing new is left to ask or to guess.
        The question is chosen without using the player's own card, which it would give away.
        """
        belief = self.belief
        if self.found is not None or not belief.support:
            return None
        if not belief.is_confident and (ranking := public_ranking(belief, 1)):
            return ranking[0].split
        weights = belief.posterior.each
        guesses = members(self._open_guesses)
        return Guess(max(guesses, key=weights.__getitem__)) if guesses else None

    @property
    def _open_guesses(self) -> CharacterSet:
        """The characters that could be the secret and are still worth guessing.

        One is left out if the player has guessed it and got a reply such as "probably" or "unsure".
        """
        undecided = self._guessed(Reply.UNSURE, Reply.PROBABLY, Reply.PROBABLY_NOT)
        return self.belief.support & ~undecided

    def _guessed(self, *replies: Reply) -> CharacterSet:
        """Return the characters that the player has guessed, where the reply was in `replies`."""
        asked = (entry.question for entry in self.log.own_entries if entry.reply in replies)
        return sum(who_says_yes(self.board, question) for question in asked if is_guess(question))
