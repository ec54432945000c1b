"""Why a move in a duel is the best, in a sentence or two."""

from guesswho.board.questions.question import Split
from guesswho.board.questions.wording import brief
from guesswho.solver.duel.advice import Advice, Reason
from guesswho.text import counted


def why(advice: Advice) -> str:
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
    return f"Halving with “{brief(board, halving.question)}” {verdict}."
