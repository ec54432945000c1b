"""MERGED: rewrite as one docstring.

Why a move in a duel is the best, in a sentence or two.

Advice at a real table as `master` plays, for those who meet the same opponent often.

What the assistant has to say, beyond its next question.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from guesswho.board.question import Split
from guesswho.board.sets import Character, first_member, singleton
from guesswho.errors import ContradictionError
from guesswho.game.assist import Assist
from guesswho.language.phrasing import phrase_briefly
from guesswho.rules import Rules
from guesswho.solver.belief import Belief
from guesswho.solver.budget import Budget
from guesswho.solver.caveats import caveats, gap_caveats
from guesswho.solver.duel.advice import Advice, Reason
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move
from guesswho.solver.duel.position import Side, position_from
from guesswho.teach.chances import leaders_in_words, misfits_in_words, percent
from guesswho.text import counted, listed


def explain_advice(advice: Advice) -> str:
    return " ".join(filter(None, [_reason(advice), _against_halving(advice)]))


def _reason(advice: Advice) -> str:
    size, move = advice.position.mine.size, advice.move
    smaller, larger = sorted(move.sizes) if isinstance(move, Split) else (1, size - 1)
    opponent = f"Your opponent has {counted(advice.position.theirs.size, 'card')} left"
    match advice.reason:
        case Reason.LAST_CARD:
            return "Only one card is left."
        case Reason.RACE_LOST:
            return "Your opponent is down to one card, and has won the race."
        case Reason.NO_QUESTION:
            return f"No question parts the last {size}, so guess."
        case Reason.HALVING:
            verdict = "is" if advice.chance.proven else "looks like"
            return f"Halving {verdict} the best way to win from here."
        case Reason.GUESS_COSTS_NOTHING:
            return "A guess removes as much as any question can, and may win at once."
        case Reason.NO_TIME_TO_ASK:
            return f"{opponent}, so there is no time to ask: guess, at 1 in {size}."
        case Reason.GAMBLE:
            return (
                f"{opponent} to your {size}, so gamble: {smaller} times in {size} "
                f"this leaves you just {smaller}."
            )
        case Reason.SIZES_SUIT_THE_TURNS:
            return f"Groups of {smaller} and {larger} suit the turns that you have left better."
        case Reason.GROUPS_CUT_BETTER:
            return "This split is just as even, and later questions cut its two groups better."


def _against_halving(advice: Advice) -> str:
    if not advice.instead:
        return ""
    halving, chance = advice.instead
    if chance.value >= advice.chance.value:
        verdict = "does no better"
    elif chance.proven and chance.value == 0:
        verdict = "never wins"
    elif chance.percent == advice.chance.percent:
        verdict = "does nearly as well"
    else:
        verdict = f"wins only {chance.percent}"
    board = advice.position.mine.vocabulary.board
    return f"Halving with “{phrase_briefly(board, halving.question)}” {verdict}."


class DrawnMove(NamedTuple):
    move: Move
    reason: str


def advice_as_master(
    known: Belief, opponent: Side | None, rules: Rules, seed: int, _: Budget
) -> DrawnMove:
    """A seed always draws the same move in the same position, so give each game its own."""
    from guesswho.solver.duel.mixed.master import Basis, master_strategy  # numpy is slow to import

    size = known.nearest.bit_count()
    theirs = opponent or Side.counted(known.board, size)
    mix, basis = master_strategy(position_from(known, theirs, rules))
    move = mix.draw(Random(f"{seed} {known.nearest:x} {theirs.size}"))
    said = [_how_drawn(move, mix, size, theirs.size)]
    if basis is Basis.COUNTS and size > 2:
        said.append("There is no plan for these cards, so this goes by the counts.")
    if opponent is None and known.answers and size > 1:
        said.append("Give their count, or I take it to be yours.")
    return DrawnMove(move, " ".join(said))


def _how_drawn(move: Move, mix: MixedStrategy, size: int, their_count: int) -> str:
    if size == 1:
        return "Only one card is left."
    if len(mix.weights) == 1:
        return "Here master has only this move."
    share = mix.weights[move] / sum(mix.weights.values())
    drawn = f"Drawn from {len(mix.weights):,} moves: master plays it {percent(share)} of the time."
    if isinstance(move, Guess):
        return f"A guess, with {counted(their_count, 'card')} left to them. {drawn}"
    return drawn


_FEW = 3


def title(known: Belief) -> str:
    if known.candidates or not known.nearest:
        return "Ask"
    slips = len(known.eliminating_answers(known.likeliest))
    return "One slip?" if slips == 1 else f"{slips:,} slips?"


def notices(assist: Assist, move: Move | None = None) -> list[str]:
    names, known, said = assist.board.names, assist.knowledge, []
    if known.nearest and not known.candidates and assist.found is None:
        said += _nearest_in_words(known)
    elif (
        isinstance(move, Guess)
        and known.nearest != singleton(move.character)
        and not known.is_plain
    ):
        said.append(f"That is {percent(known.probability(singleton(move.character)))} likely.")
    elif move and known.answers and not known.is_plain:
        said.append(f"Likeliest: {leaders_in_words(known)}.")
    if known.nearest.bit_count() == 1:
        card = first_member(known.nearest)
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
    if assist.knowledge.eliminating_answers(secret):
        return "But that was one of my guesses, and you said no."
    said = misfits_in_words(assist.knowledge, secret, most=5)
    return said or "Every answer fits it, but they fit others too."


def _nearest_in_words(known: Belief) -> list[str]:
    """The likeliest few. The answer to change is named only while that is short to say."""
    board, few = known.board, list(known.leaders(_FEW))
    misfits = {board.names[card]: known.eliminating_answers(card) for card in few}
    more = known.nearest.bit_count() - len(few)
    who = listed([*misfits, *[counted(more, "other")] * bool(more)], "or")
    wrong = len(known.eliminating_answers(few[0]))
    answers = "one answer was" if wrong == 1 else f"{wrong:,} answers were"
    said = [f"Likeliest: {who}, if {answers} wrong."]
    if wrong == 1 and not more:
        sharing = defaultdict(list)
        for name, (slip, *_) in misfits.items():
            sharing[slip].append(name)
        said += [
            f"{listed(names)} would say {'no' if yes else 'yes'} "
            f"to “{phrase_briefly(board, question)}”."
            for (question, yes, _), names in sharing.items()
        ]
    return said
