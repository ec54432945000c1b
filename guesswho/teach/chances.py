"""Chances in words: who leads, how sure it is, and which answers do not fit."""

from guesswho.board.sets import Character
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.belief import Belief
from guesswho.text import listed


def percent(chance: float) -> str:
    """Whole, but never rounded to certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def leaders_in_words(known: Belief, count: int = 3) -> str:
    names = known.board.names
    return ", ".join(f"{names[who]} {percent(each)}" for who, each in known.leaders(count).items())


def misfits_in_words(known: Belief, character: Character, most: int = 24) -> str:
    """Empty if every answer fits."""
    said = [
        f"{each.word} to “{phrase_briefly(known.board, each.question)}”"
        for each in known.conflicting_answers(character)
        if not each.settles_a_guess
    ]
    if not said:
        return ""
    answers = "One answer does" if len(said) == 1 else f"{len(said):,} answers do"
    return f"{answers} not fit {known.board.names[character]}: {listed(said, most=most)}."
