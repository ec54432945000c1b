"""The best move in a duel, and in a sentence why it is or is not the halving one."""

from typing import NamedTuple

from guesswho.board.questions.question import Split
from guesswho.board.questions.wording import brief
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Chance, Guess, Move
from guesswho.solver.duel.sides import Side
from guesswho.solver.duel.solver import Duel
from guesswho.solver.questioner import best_split
from guesswho.text import counted


class Advice(NamedTuple):
    move: Move
    chance: Chance
    reason: str


def advise(duel: Duel, mine: Side, theirs: Side, budget: Budget, exact: bool = True) -> Advice:
    """`exact` is false when the position itself is a model, as it is with one deck."""
    halving = best_split(*mine)
    move, chance = duel.best(mine, theirs, budget.share(0.7))
    chance = Chance(chance.value, chance.proven and exact)
    if mine.size == 1:
        return Advice(move, chance, "Only one card is left.")
    if duel.rules is Rules.RACE and theirs.size == 1:
        return Advice(move, chance, "Your opponent is down to one card, and has won the race.")
    if halving is None:
        return Advice(move, chance, f"No question parts the last {mine.size}, so guess.")
    if isinstance(move, Split) and move.yes in (halving.yes, halving.no):
        verdict = "is" if chance.proven else "looks like"
        return Advice(move, chance, f"Halving {verdict} the best way to win from here.")
    instead = duel.chance_with(halving, mine, theirs, budget)
    instead = Chance(instead.value, instead.proven and exact)
    words = f"Halving with “{brief(mine.vocabulary.board, halving.question)}”"
    if instead.value >= chance.value:
        words += " does no better"
    elif instead.proven and instead.value == 0:
        words += " never wins"
    elif instead.percent == chance.percent:
        words += " does nearly as well"
    else:
        words += f" wins only {instead.percent}"
    return Advice(
        move, chance, f"{_why(move, halving, mine, theirs, instead, duel.rules)} {words}."
    )


def _why(
    move: Move, halving: Split, mine: Side, theirs: Side, instead: Chance, rules: Rules
) -> str:
    opponent = f"Your opponent has {counted(theirs.size, 'card')} left"
    if isinstance(move, Guess):
        if rules is Rules.CASUAL and min(halving.sizes) == 1:
            return "A guess removes as much as any question can, and may win at once."
        return f"{opponent}, so there is no time to ask: guess, at 1 in {mine.size}."
    smaller, larger = sorted(move.sizes)
    if smaller < min(halving.sizes) and mine.size > theirs.size and 2 * instead.value < 1:
        return (
            f"{opponent} to your {mine.size}, so gamble: {smaller} times in {mine.size} "
            f"this leaves you just {smaller}."
        )
    if smaller < min(halving.sizes):
        return f"Groups of {smaller} and {larger} suit the turns that you have left better."
    return "This split is just as even, and later questions cut its two groups better."
