"""The log of the questions that were asked and the replies that they got.

The log records what was said, in order, and `AnswerLog.posterior` works out the `Belief` that
follows from it. A wrong answer is therefore corrected by editing the log, with no need to undo an
update. The library's `Questioner` and the screens' `Assist` both keep their answers here.

A repeated question can mean two things, so the caller says which. `add` takes the new reply as
further evidence, and `add_or_replace` takes it as a correction of the earlier reply.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from guesswho.board.board import NAME
from guesswho.board.question import Question, TraitTest, any_of, tests_in
from guesswho.solver.belief import Belief


class Reply(StrEnum):
    """One of the five things that a person can say in reply to a yes/no question."""

    YES = "yes"
    NO = "no"
    UNSURE = "don't know"
    PROBABLY = "probably"
    PROBABLY_NOT = "probably not"

    @classmethod
    def of(cls, said_yes: bool | None, is_hedged: bool = False) -> Reply:
        """Return yes or no, as "probably (not)" if it is hedged. None gives "don't know"."""
        if said_yes is None:
            return cls.UNSURE
        if is_hedged:
            return cls.PROBABLY if said_yes else cls.PROBABLY_NOT
        return cls.YES if said_yes else cls.NO

    @property
    def said_yes(self) -> bool | None:
        """Whether the reply is "yes" or "probably", or None if it is "don't know"."""
        return None if self is Reply.UNSURE else self in (Reply.YES, Reply.PROBABLY)

    @property
    def is_hedged(self) -> bool:
        """Whether the reply is "probably" or "probably not"."""
        return self in (Reply.PROBABLY, Reply.PROBABLY_NOT)


class Entry(NamedTuple):
    """One question in a log of answers, with the reply that it got."""

    question: Question
    reply: Reply
    theirs: bool = False  # Whether the opponent asked it, about the player's own card.


@dataclass(frozen=True)
class AnswerLog:
    """An immutable list of questions and their replies, with the oldest first."""

    entries: tuple[Entry, ...] = ()

    def add(self, entry: Entry) -> AnswerLog:
        """Return a log with the entry at its end. Earlier replies to the question still count."""
        return AnswerLog((*self.entries, entry))

    def add_or_replace(self, entry: Entry) -> AnswerLog:
        """Return a log in which the entry replaces the same player's earlier one for its question.

        If that player has not asked the question before, the entry is added at the end.
        """
        for index, earlier in enumerate(self.entries):
            if (earlier.question, earlier.theirs) == (entry.question, entry.theirs):
                return self.with_reply(index, entry.reply)
        return self.add(entry)

    def with_reply(self, index: int, reply: Reply | None) -> AnswerLog:
        """Return a log with the reply at `index` changed, or its entry removed if it is None."""
        kept = () if reply is None else (self.entries[index]._replace(reply=reply),)
        return AnswerLog((*self.entries[:index], *kept, *self.entries[index + 1 :]))

    @property
    def own_entries(self) -> list[Entry]:
        """The entries for the questions that the player asked, leaving out the opponent's."""
        return [entry for entry in self.entries if not entry.theirs]

    def posterior(self, prior: Belief, *, skip_whole_traits: bool = False) -> Belief:
        """Return the belief that results from updating `prior` with the player's own questions.

        A question that was answered "don't know" is never suggested again. With
        `skip_whole_traits`, neither is any other question about its traits: a person who does not
        know whether a height is over 7 will not know whether it is over 8.
        """
        belief = prior
        for question, reply, _ in self.own_entries:
            if skip_whole_traits and reply is Reply.UNSURE:
                question = _about_whole_traits(question)
            belief = belief.update(question, reply.said_yes, reply.is_hedged)
        return belief

    def opponents_posterior(self, prior: Belief) -> Belief:
        """Return what the opponent believes after the firm replies that they have been given."""
        belief = prior
        for question, reply, theirs in self.entries:
            if theirs and reply in (Reply.YES, Reply.NO):
                belief = belief.update(question, reply.said_yes)
        return belief


def _about_whole_traits(question: Question) -> Question:
    """Return a question that names the same traits without values, so `height>7` gives `height`.

    When questions are excluded, a bare trait stands for every question about it. Questions about
    the name are kept as they are.
    """
    tests = (test if test.trait == NAME else TraitTest(test.trait) for test in tests_in(question))
    return any_of(list(dict.fromkeys(tests)))
