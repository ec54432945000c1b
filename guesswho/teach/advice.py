"""The sentences that say why a move in a two-player game is the best one."""

from guesswho.board.question import Split
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.duel.advice import Advice, Reason
from guesswho.text import counted


def explain_advice(advice: Advice) -> str:
    """Return a sentence or two on why the advised move is best, and how an even split compares."""
    return " ".join(filter(None, [_reason(advice), _against_halving(advice)]))


def explain_simply(advice: Advice) -> str:
    """Return a reason for the advised move that has no numbers in it, for the simple mode."""
    match advice.reason:
        case Reason.NO_QUESTION:
            return "No question tells your cards apart, so take a guess."
        case Reason.HALVING | Reason.GROUPS_CUT_BETTER:
            return "No other question splits your cards more evenly, so yes and no both help."
        case Reason.NO_TIME_TO_ASK:
            return "A lucky guess wins right now, and asking may be too slow."
        case Reason.GAMBLE | Reason.SIZES_SUIT_THE_TURNS:
            return "With a lucky answer, most of your cards go down at once."
        case _:
            return _reason(advice)  # The other reasons have no figures in them.


def _reason(advice: Advice) -> str:
    """Return the main reason for the advised move, in words that a child can follow."""
    size, move = advice.position.mine.size, advice.move
    yes, no = move.sizes if isinstance(move, Split) else (1, size - 1)
    leaves = f"Yes leaves {counted(yes, 'card')}, and no leaves {no:,}."
    lucky = f"A lucky {'yes' if yes < no else 'no'} leaves just {counted(min(yes, no), 'card')}"
    opponent = f"Your opponent has {counted(advice.position.theirs.size, 'card')} left"
    match advice.reason:
        case Reason.LAST_CARD:
            return "Only one card is left."
        case Reason.RACE_LOST:
            return "Your opponent is down to one card, and has won the race."
        case Reason.NO_QUESTION:
            return f"No question tells the last {size:,} cards apart, so take a guess."
        case Reason.HALVING:
            verdict = "is" if advice.chance.proven else "looks like"
            return f"{leaves} Splitting them as evenly as you can {verdict} the best way to win."
        case Reason.GUESS_COSTS_NOTHING:
            return "A wrong guess still flips one card down, and a right one wins at once."
        case Reason.NO_TIME_TO_ASK:
            return f"{opponent}, so there is no time to ask. A guess is right 1 time in {size:,}."
        case Reason.GAMBLE:
            return f"{opponent} and you have {size:,}, so take a risk. {lucky}."
        case Reason.SIZES_SUIT_THE_TURNS:
            risk = f"That is worth the risk of being left with {max(yes, no):,}."
            return f"{lucky}, which can save you a turn. {risk}"
        case Reason.HIDES_OWN_CARD:
            return "This question ignores your own card, so it does not give that card away."
        case Reason.GROUPS_CUT_BETTER:
            return f"{leaves} Those cards will be easier to split with your next questions."


def _against_halving(advice: Advice) -> str:
    """Return a sentence that compares the advised move with halving the remaining cards.

    An example is "Asking “hat” splits the cards evenly, but is too slow to win." The result is ""
    if the advice has no such question to compare with.
    """
    if not advice.instead:
        return ""
    halving, chance = advice.instead
    if chance.value >= advice.chance.value:
        verdict = "does no better"
    elif chance.proven and chance.value == 0:
        verdict = "is too slow to win"
    elif chance.percent == advice.chance.percent:
        verdict = "does a little worse"
    else:
        verdict = f"wins only {chance.percent} of the time"
    board = advice.position.mine.vocabulary.board
    question = phrase_briefly(board, halving.question)
    return f"Asking “{question}” splits the cards evenly, but {verdict}."
