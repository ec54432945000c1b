"""Probabilities in words: who is likeliest, how likely they are, and which answers conflict."""

from guesswho.board.sets import Character
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.belief import Belief
from guesswho.text import listed


def percent(probability: float) -> str:
    """Format a probability as a whole percentage, using "<1%" and ">99%" near the extremes.

    Rounding to 0% or 100% would wrongly suggest certainty.
    """
    if 0 < probability < 0.01:
        return "<1%"
    return ">99%" if 0.99 < probability < 1 else f"{probability:.0%}"


def likeliest_in_words(belief: Belief, count: int = 3) -> str:
    """Return the likeliest characters with their probabilities, as in "Sam 60%, Tom 30%"."""
    names = belief.board.names
    return ", ".join(
        f"{names[who]} {percent(each)}" for who, each in belief.most_probable(count).items()
    )


def conflicts_in_words(belief: Belief, character: Character, most: int = 24) -> str:
    """Return a sentence that lists the answers given so far that are untrue of a character.

    An example is "One answer does not fit Sam: yes to “hat”." Answers to guesses are left out, and
    the result is "" if there is nothing to list.
    """
    said = [
        f"{each.word} to “{phrase_briefly(belief.board, each.question)}”"
        for each in belief.conflicting_answers(character)
        if not each.settles_a_guess
    ]
    if not said:
        return ""
    answers = "One answer does" if len(said) == 1 else f"{len(said):,} answers do"
    return f"{answers} not fit {belief.board.names[character]}: {listed(said, most=most)}."
