"""The sentences shown while the program works out a secret card from a person's answers.

It does so in the assist mode, which advises someone who is playing with a physical board, and in
the game Think of something. The sentences say who is likeliest, which answer may be wrong, what a
guess depends on, and how a move was picked at random. The reasons for the best move of a two-player
game are in `advice.py`.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import tests_in
from guesswho.board.sets import Character, first_member, singleton
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist
from guesswho.game.confirmation import GuessCheck
from guesswho.language.phrasing import phrase_about_anything, phrase_briefly, phrase_heading
from guesswho.rules import Rules
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.caveats import caveats, missing_value_caveats
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move
from guesswho.solver.duel.position import Side, position_from, public_belief
from guesswho.teach.chances import likeliest_in_words, percent
from guesswho.text import counted, listed

_MAX_QUOTED = 5
_MAX_NAMED = 3  # When the answers fit nobody, this many of the closest characters are named.


class DrawnMove(NamedTuple):
    """A move that was drawn at random from a mixed strategy, with a sentence that explains it."""

    move: Move
    reason: str


def advice_as_master(
    belief: Belief, opponent: Side | None, rules: Rules, seed: int, _: Budget
) -> DrawnMove:
    """Suggest a move for a game on a physical board, picked as the `master` bot would pick it.

    The bot chooses at random among good moves (a mixed strategy), which suits a player who meets
    the same opponent often. The move comes with an explanation. A seed always gives the same move
    in the same position, so each game needs a seed of its own.
    """
    from guesswho.solver.duel.mixed.master import Basis, master_strategy  # NumPy is slow to import.

    size, public = belief.support.bit_count(), public_belief(belief).support
    theirs = opponent or Side.counted(belief.board, public.bit_count())
    strategy, basis = master_strategy(position_from(belief, theirs, rules))
    move = strategy.draw(Random(f"{seed} {public:x} {theirs.size}"))
    sentences = [_how_drawn(move, strategy, size, theirs.size)]
    if basis is Basis.COUNTS and size > 2:
        sentences.append("This goes only by how many cards you each have left.")
    if opponent is None and belief.answers and size > 1:
        sentences.append("I assume that they have as many cards left as you.")
    return DrawnMove(move, " ".join(sentences))


def _how_drawn(move: Move, strategy: MixedStrategy, size: int, their_count: int) -> str:
    """Return text that tells the player how a suggested move was picked at random from `strategy`.

    It gives the move's probability, unless there was no choice. `size` and `their_count` are the
    numbers of cards that the player and the opponent have left.
    """
    if size == 1:
        return "Only one card is left."
    if len(strategy.weights) == 1:
        return "Here there is only one good move."
    share = strategy.weights[move] / sum(strategy.weights.values())
    drawn = (
        f"I picked this at random from {len(strategy.weights):,} good moves. "
        f"It comes up {percent(share)} of the time."
    )
    if isinstance(move, Guess):
        return f"They have {counted(their_count, 'card')} left, so it is worth guessing. {drawn}"
    return drawn


def title(belief: Belief, move: Move | None = None) -> str:
    """Return the heading above a suggested move: "Ask" or "Guess".

    If no character fits all the answers, it is instead a heading such as "2 wrong answers?", which
    counts the answers that rule out the likeliest character.
    """
    if belief.candidates or not belief.support:
        return "Guess" if isinstance(move, Guess) else "Ask"
    wrong = len(belief.eliminating_answers(belief.likeliest))
    return "One wrong answer?" if wrong == 1 else f"{wrong:,} wrong answers?"


def notices(assist: Assist, move: Move | None = None) -> list[str]:
    """Return the remarks to show beside a move suggested to someone playing on a physical board.

    They say who is likeliest to be the secret and which answer may be wrong. They also warn if what
    the user has entered about the opponent's questions or remaining cards is impossible.
    """
    names, belief, sentences = assist.board.names, assist.belief, []
    if belief.support and not belief.candidates and assist.found is None:
        sentences += _closest_fits_in_words(belief)
    elif (
        isinstance(move, Guess)
        and belief.support != singleton(move.character)
        and not belief.is_unweighted
    ):
        sentences.append(
            f"That is {percent(belief.probability(singleton(move.character)))} likely."
        )
    elif move and belief.answers and not belief.is_unweighted:
        sentences.append(f"Likeliest: {likeliest_in_words(belief)}.")
    if belief.support.bit_count() == 1:
        card = first_member(belief.support)
        if twins := assist.wrongly_guessed_twins(card):
            sentences.append(
                f"{listed([names[card], *twins])} look the same: no question tells them apart."
            )
    sentences += missing_value_caveats(belief)
    if not assist.opponents_belief.candidates:
        sentences.append("No card fits the answers that you gave your opponent.")
    elif isinstance(assist.opponent, ContradictionError):
        sentences.append(str(assist.opponent))
    return sentences


def duel_notices(assist: Assist) -> list[str]:
    """Return warnings about what the search for the best move against an opponent ignores.

    For example, it assumes that every answer is right, and that all cards are equally likely.
    """
    trusting = (
        ["This advice assumes that every answer is right."]
        if assist.belief.allows_wrong_answers
        else []
    )
    return trusting + caveats(assist.board)


def why_confirm(board: Board, check: GuessCheck) -> str:
    """Return the text that tells a player why to ask one more question before guessing.

    A wrong guess loses, and the player's physical cards may differ from the program's.
    """
    return (
        f"It looks like {board.names[check.character]}, but a wrong guess loses, and the cards "
        "in your box may differ. To guess now, press F3."
    )


def what_guess_depends_on(belief: Belief, check: GuessCheck) -> str:
    """Return a sentence or two on what could make a guess wrong, or "" if nothing could.

    The text says if other cards fit the answers as well. It also names the traits that ruled out
    cards very like the guessed one, as in "It is Sam, unless they were wrong about hat or hair."
    """
    tests = (test for answer in check.decisive_answers for test in tests_in(answer.question))
    traits = list(dict.fromkeys(phrase_heading(test.trait) for test in tests))
    unless = f", unless they were wrong about {listed(traits, 'or', _MAX_QUOTED)}" if traits else ""
    name = belief.board.names[check.character]
    if (count := belief.candidates.bit_count()) > 1:
        return f"It could be any of {count:,} cards{unless}. A wrong guess loses."
    return f"It is {name}{unless}." if unless else ""


def unfitting_answers(assist: Assist, secret: Character) -> str:
    """Return a sentence that quotes the answers that do not fit the secret, or "" if all do.

    Each question is quoted in the words in which it was asked. Guesses are left out.
    """
    said = [
        f"{answer.word} to “{phrase_about_anything(assist.board, answer.question)}”"
        for answer in assist.belief.conflicting_answers(secret)
        if not answer.settles_a_guess
    ]
    if not said:
        return ""
    answers = "One answer does" if len(said) == 1 else f"{len(said):,} answers do"
    return f"{answers} not fit {assist.board.names[secret]}: {listed(said, most=_MAX_QUOTED)}"


def conclusion(assist: Assist) -> str:
    """Return the closing sentence of an assisted game: who the secret is, or may still be."""
    board, belief = assist.board, assist.belief
    if assist.found is not None:
        return f"It is {board.names[assist.found]}, after {counted(assist.asked, 'question')}."
    if not belief.support:
        return "Every card has been ruled out."
    if not belief.is_unweighted:
        return f"Still possible: {likeliest_in_words(belief, 5)}."
    return f"Still possible: {listed(board.names_in(belief.support))}."


def why_it_was_missed(assist: Assist, secret: Character) -> str:
    """Return text that says why the program failed to guess the character the player thought of.

    Either the player denied a right guess, or some answers do not fit `secret`, or they fit other
    characters too.
    """
    if assist.belief.eliminating_answers(secret):
        return "But that was one of my guesses, and you said no."
    sentences = unfitting_answers(assist, secret)
    return sentences or "All your answers fit it, but they fit others too."


def _closest_fits_in_words(belief: Belief) -> list[str]:
    """Return sentences that name the likeliest few characters when the answers fit nobody.

    They also name the answer that would have to change, if that is short to say.
    """
    board, few = belief.board, list(belief.most_probable(_MAX_NAMED))
    conflicts = {board.names[card]: belief.eliminating_answers(card) for card in few}
    more = belief.support.bit_count() - len(few)
    who = listed([*conflicts, *[counted(more, "other")] * bool(more)], "or")
    wrong = len(belief.eliminating_answers(few[0]))
    answers = "one answer was" if wrong == 1 else f"{wrong:,} answers were"
    sentences = [f"Likeliest: {who}, if {answers} wrong."]
    if wrong == 1 and not more:
        sharing = defaultdict(list)
        for name, (answer, *_) in conflicts.items():
            sharing[answer].append(name)
        sentences += [
            f"{listed(names)} would say {'no' if yes else 'yes'} "
            f"to “{phrase_briefly(board, question)}”."
            for (question, yes, _), names in sharing.items()
        ]
    return sentences
