"""What the assistant has to say, beyond its next question."""

from guesswho.board.questions.question import is_guess
from guesswho.board.questions.wording import brief
from guesswho.board.sets import Character, first, members
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist
from guesswho.text import counted, listed

_MOST_EXPLAINED = 40


def notices(assist: Assist) -> list[str]:
    names, known, said = assist.board.names, assist.knowledge, []
    if not known.candidates and known.nearest:
        fitting: dict[str, list[str]] = {}
        for card in members(known.nearest)[:_MOST_EXPLAINED]:
            fitting.setdefault(_changes(assist, card), []).append(names[card])
        said += [f"If {changes}: {listed(who, 'or')}." for changes, who in fitting.items()]
        if (more := known.nearest.bit_count() - _MOST_EXPLAINED) > 0:
            said.append(f"{more:,} more are as near.")
        said.append("Or the printing differs.")
    if known.nearest.bit_count() == 1:
        card = first(known.nearest)
        if twins := assist.wrongly_guessed_twins(card):
            said.append(f"{listed([names[card], *twins])} are twins: no trait tells them apart.")
    if not assist.their_knowledge.candidates:
        said.append("No card gives the answers that your opponent got.")
    elif isinstance(assist.opponent, ContradictionError):
        said.append(str(assist.opponent))
    return said


def conclusion(assist: Assist) -> str:
    board = assist.board
    if assist.found is not None:
        asked = sum(not (each.theirs or is_guess(each.question)) for each in assist.entries)
        return f"It is {board.names[assist.found]}, after {counted(asked, 'question')}."
    if not assist.knowledge.nearest:
        return "Every card has been ruled out."
    return f"Still possible: {listed(board.names_in(assist.knowledge.nearest))}."


def _changes(assist: Assist, card: Character) -> str:
    return listed(
        [
            f"“{brief(assist.board, question)}” is {'no' if said_yes else 'yes'}"
            for question, said_yes, _ in assist.knowledge.misfits(card)
        ]
    )
