"""What the assistant has to say, beyond its next question."""

from collections import defaultdict

from guesswho.board.questions.wording import brief
from guesswho.board.sets import Character, first, only
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist
from guesswho.solver.caveats import caveats, gap_caveats
from guesswho.solver.duel.moves import Guess, Move
from guesswho.solver.knowledge import Knowledge
from guesswho.teach.chances import leaders_in_words, misfits_in_words, percent
from guesswho.text import counted, listed

_FEW = 3


def title(known: Knowledge) -> str:
    if known.candidates or not known.nearest:
        return "Ask"
    slips = len(known.slips(known.likeliest))
    return "One slip?" if slips == 1 else f"{slips:,} slips?"


def notices(assist: Assist, move: Move | None = None) -> list[str]:
    names, known, said = assist.board.names, assist.knowledge, []
    if known.nearest and not known.candidates and assist.found is None:
        said += _nearest_in_words(known)
    elif isinstance(move, Guess) and known.nearest != only(move.character) and not known.is_plain:
        said.append(f"That is {percent(known.chance(only(move.character)))} likely.")
    elif move and known.answers and not known.is_plain:
        said.append(f"Likeliest: {leaders_in_words(known)}.")
    if known.nearest.bit_count() == 1:
        card = first(known.nearest)
        if twins := assist.wrongly_guessed_twins(card):
            said.append(f"{listed([names[card], *twins])} are twins: no trait tells them apart.")
    said += gap_caveats(known)
    if not assist.their_knowledge.candidates:
        said.append("No card gives the answers that your opponent got.")
    elif isinstance(assist.opponent, ContradictionError):
        said.append(str(assist.opponent))
    return said


def duel_notices(assist: Assist) -> list[str]:
    trusting = ["A duel takes every answer as true."] if assist.knowledge.forgives else []
    return trusting + caveats(assist.board, duel=True)


def conclusion(assist: Assist) -> str:
    board, known = assist.board, assist.knowledge
    if assist.found is not None:
        return f"It is {board.names[assist.found]}, after {counted(assist.asked, 'question')}."
    if not known.nearest:
        return "Every card has been ruled out."
    if not known.is_plain:
        return f"Still possible: {leaders_in_words(known, 5)}."
    return f"Still possible: {listed(board.names_in(known.nearest))}."


def why_it_was_missed(assist: Assist, secret: Character) -> str:
    if assist.knowledge.slips(secret):
        return "But that was one of my guesses, and you said no."
    said = misfits_in_words(assist.knowledge, secret, most=5)
    return said or "Every answer fits it, but they fit others too."


def _nearest_in_words(known: Knowledge) -> list[str]:
    """The likeliest few. The answer to change is named only while that is short to say."""
    board, few = known.board, list(known.leaders(_FEW))
    misfits = {board.names[card]: known.slips(card) for card in few}
    more = known.nearest.bit_count() - len(few)
    who = listed([*misfits, *[counted(more, "other")] * bool(more)], "or")
    wrong = len(known.slips(few[0]))
    answers = "one answer was" if wrong == 1 else f"{wrong:,} answers were"
    said = [f"Likeliest: {who}, if {answers} wrong."]
    if wrong == 1 and not more:
        sharing = defaultdict(list)
        for name, (slip, *_) in misfits.items():
            sharing[slip].append(name)
        said += [
            f"{listed(names)} would say {'no' if yes else 'yes'} to “{brief(board, question)}”."
            for (question, yes, _), names in sharing.items()
        ]
    return said
