"""What the assistant has to say, beyond its next question."""

from guesswho.board.questions.wording import brief
from guesswho.board.sets import Character, first, members
from guesswho.game.assist import Assist, Reply
from guesswho.text import counted, listed

_MOST_EXPLAINED = 40


def notices(assist: Assist) -> list[str]:
    names, said = assist.board.names, []
    if not assist.candidates and assist.suspects:
        fitting: dict[str, list[str]] = {}
        for card in members(assist.suspects)[:_MOST_EXPLAINED]:
            fitting.setdefault(_changes(assist, card), []).append(names[card])
        said += [f"If {changes}: {listed(who, 'or')}." for changes, who in fitting.items()]
        if (more := assist.suspects.bit_count() - _MOST_EXPLAINED) > 0:
            said.append(f"{more:,} more are as near.")
        said.append("Or the printing differs.")
    if assist.suspects.bit_count() == 1:
        card = first(assist.suspects)
        if twins := assist.wrongly_guessed_twins(card):
            said.append(f"{listed([names[card], *twins])} are twins: no trait tells them apart.")
    if not assist.their_cards:
        said.append("No card gives the answers that your opponent got.")
    return said


def conclusion(assist: Assist) -> str:
    board = assist.board
    if assist.found is not None:
        asked = sum(not (each.theirs or each.is_guess) for each in assist.entries)
        return f"It is {board.names[assist.found]}, after {counted(asked, 'question')}."
    if not assist.suspects:
        return "Every card has been ruled out."
    return f"Still possible: {listed(board.names_in(assist.suspects))}."


def _changes(assist: Assist, card: Character) -> str:
    turned = {Reply.YES: Reply.NO, Reply.NO: Reply.YES}
    board, misfits = assist.board, assist.misfits(card)
    return listed([f"“{brief(board, each.question)}” is {turned[each.reply]}" for each in misfits])
