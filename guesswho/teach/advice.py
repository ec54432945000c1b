"""The sentences that accompany advice on a move.

They say why a move in a two-player game is the best, how the `master` bot drew its move at random,
and what else a player at a real table should know, such as that their answers fit nobody.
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
from guesswho.solver.caveats import caveats, missing_value_caveats
from guesswho.solver.duel.advice import Advice, Reason
from guesswho.solver.duel.moves import Guess, MixedStrategy, Move
from guesswho.solver.duel.position import Side, position_from, public_belief
from guesswho.teach.chances import conflicts_in_words, likeliest_in_words, percent
from guesswho.text import counted, listed

_MAX_NAMED = 3  # When the answers fit nobody, this many of the closest characters are named.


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
    """Return a sentence on how the most even question compares with the advised move, or ""."""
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
        verdict = f"wins only {chance.percent} of the time"
    board = advice.position.mine.vocabulary.board
    return f"The even split “{phrase_briefly(board, halving.question)}” {verdict}."


class DrawnMove(NamedTuple):
    """A move that was drawn at random from a mixed strategy, with a sentence that explains it."""

    move: Move
    reason: str


def advice_as_master(
    belief: Belief, opponent: Side | None, rules: Rules, seed: int, _: Budget
) -> DrawnMove:
    """Draw the move that the `master` bot would play at a real table, and explain it.

    Its mixed strategy suits a player who meets the same opponent often. A seed always draws the
    same move in the same position, so each game needs a seed of its own.
    """
    from guesswho.solver.duel.mixed.master import Basis, master_strategy  # NumPy is slow to import.

    size, public = belief.support.bit_count(), public_belief(belief).support
    theirs = opponent or Side.counted(belief.board, public.bit_count())
    strategy, basis = master_strategy(position_from(belief, theirs, rules))
    move = strategy.draw(Random(f"{seed} {public:x} {theirs.size}"))
    sentences = [_how_drawn(move, strategy, size, theirs.size)]
    if basis is Basis.COUNTS and size > 2:
        sentences.append("There is no plan for these cards, so this goes by the counts.")
    if opponent is None and belief.answers and size > 1:
        sentences.append("Give their count, or I take it to be yours.")
    return DrawnMove(move, " ".join(sentences))


def _how_drawn(move: Move, strategy: MixedStrategy, size: int, their_count: int) -> str:
    """Return a sentence that says how often the mixed strategy plays the move that was drawn."""
    if size == 1:
        return "Only one card is left."
    if len(strategy.weights) == 1:
        return "Here master has only this move."
    share = strategy.weights[move] / sum(strategy.weights.values())
    drawn = (
        f"Drawn from {len(strategy.weights):,} moves: master plays it {percent(share)} of the time."
    )
    if isinstance(move, Guess):
        return f"A guess, with {counted(their_count, 'card')} left to them. {drawn}"
    return drawn


def title(belief: Belief) -> str:
    """Return the advice's heading: "Ask", or how many answers must be wrong if nobody fits."""
    if belief.candidates or not belief.support:
        return "Ask"
    wrong = len(belief.eliminating_answers(belief.likeliest))
    return "One slip?" if wrong == 1 else f"{wrong:,} slips?"


def notices(assist: Assist, move: Move | None = None) -> list[str]:
    """Return the remarks to show beside a suggested move at a real table.

    They say who is likeliest, which answer may be wrong, and whether what was entered about the
    opponent is impossible.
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
                f"{listed([names[card], *twins])} are twins: no trait tells them apart."
            )
    sentences += missing_value_caveats(belief)
    if not assist.opponents_belief.candidates:
        sentences.append("No card gives the answers that your opponent got.")
    elif isinstance(assist.opponent, ContradictionError):
        sentences.append(str(assist.opponent))
    return sentences


def duel_notices(assist: Assist) -> list[str]:
    """Return warnings about what two-player advice ignores, such as wrong answers and priors."""
    trusting = ["A duel takes every answer as true."] if assist.belief.allows_wrong_answers else []
    return trusting + caveats(assist.board, duel=True)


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
    """Return a sentence on why the program did not find a secret that the player has revealed."""
    if assist.belief.eliminating_answers(secret):
        return "But that was one of my guesses, and you said no."
    sentences = conflicts_in_words(assist.belief, secret, most=5)
    return sentences or "Every answer fits it, but they fit others too."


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
