"""The sentences of a game's review and of practice puzzles, for both screens and plain text.

A point is one percentage point of the probability of winning.
"""

from fractions import Fraction

from guesswho.board.board import Board
from guesswho.board.question import Split
from guesswho.board.sets import CharacterSet, singleton
from guesswho.game.history.puzzles import Puzzle
from guesswho.game.review import GradedMove, Review
from guesswho.game.state import GameState, Seat, Setup
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, Move, WinChance, move_label
from guesswho.teach.opponents import opponent_title
from guesswho.text import counted, listed

HINTED = "This move was a hint."
ESTIMATES = "A figure marked ~ is an estimate."
_MAX_NAMED = 12
_GRADES_IN_WORDS = {
    "good": "Nearly the best move.",
    "inaccuracy": "Another move was a little better.",
    "mistake": "Another move was better.",
    "blunder": "Another move was much better.",
}


def viewpoint(setup: Setup) -> Seat:
    """Return the seat from whose side a game is reviewed: the first person at this keyboard."""
    return setup.local_seats[0]


def result(game: GameState, is_brief: bool = False) -> str:
    """Return a summary of who played and who won, with the secret cards if the game is over."""
    setup, winner, rules = game.setup, game.winner, f"{game.setup.rules} rules"
    one, two = map(setup.role, Seat)
    against = f"against {opponent_title(setup.opponent)}"
    if not winner:
        return f"An unfinished game {against if setup.has_bot else f'of {one} and {two}'}, {rules}."
    first, second = (setup.board.names[card] for card in game.cards)
    if setup.has_bot:
        how = f"You {'won' if winner is Seat.ONE else 'lost'} {against}"
        cards = f"Your card was {first}, and the computer's was {second}"
    else:
        how = f"{setup.role(winner)} beat {setup.role(winner.other)}"
        cards = f"{one}'s card was {first}, and {two}'s was {second}"
    return f"{how}, {rules}. {f'Cards: {one} {first}, {two} {second}' if is_brief else cards}."


def points(share: Fraction, proven: bool) -> str:
    """Format a change in the probability of winning as signed percentage points, as in "−2.5".

    An estimate, which is not `proven`, is marked with "~".
    """
    figure = f"{float(100 * share):+.1f}".replace("-", "−") if share else "0.0"
    return figure if proven else f"~{figure}"


def verdict(board: Board, move: GradedMove) -> str:
    """Return a review's comment on one move: its grade, any better move, and the answer's luck."""
    if move.better:
        skill = (
            f"{move.grade.capitalize()}: it left a {move.played.percent} chance of winning, and "
            f"“{move_label(board, move.better)}” would have left {move.before.percent}."
        )
    else:
        skill = f"{cost(move)} The chance of winning was {move.played.percent}."
    return f"{skill} {luck(move)}"


def cost(move: GradedMove) -> str:
    """Return a gentle comment on a played move, with how much it lowered the chance of winning.

    It starts with a sentence such as "Another move was a little better." If no better move is
    known, it says only that.
    """
    if move.better:
        change = _from_to(move.before, move.played)
        return f"{_GRADES_IN_WORDS[move.grade]} This one took the chance of winning {change}."
    return "No move was better." if move.proven else "No better move was found."


def luck(move: GradedMove) -> str:
    """Return a sentence on how far a lucky or unlucky answer moved the probability of winning."""
    answer = "yes" if move.turn.answer else "no"
    if not move.luck:
        return f"The answer, {answer}, was neither lucky nor unlucky."
    kind, effect = ("lucky", "rose") if move.luck > 0 else ("unlucky", "fell")
    change = _from_to(move.played, move.after)
    return f"The answer, {answer}, was {kind}: the asker's chance {effect} {change}."


def _from_to(before: WinChance, after: WinChance) -> str:
    """Word a change in the probability of winning, as in "from 50% to 37.5%"."""
    return f"from {before.percent} to {after.percent}".replace(".0%", "%")


def sides_of(move: Move, cards: CharacterSet) -> tuple[CharacterSet, CharacterSet]:
    """Return the cards that would say yes to a question or guess, and those that would say no."""
    yes = singleton(move.character) if isinstance(move, Guess) else move.yes
    return yes, cards & ~yes


def describe_split(board: Board, move: Move, cards: CharacterSet) -> str:
    """Return a phrase that says how a question or guess divides `cards` by their answers.

    An example is "yes for Sam and Tom; no for 3 others."
    """
    yes, no = sides_of(move, cards)
    names = listed(board.names_in(yes), most=_MAX_NAMED)
    return f"yes for {names}; no for {counted(no.bit_count(), 'other')}."


def why_better(move: GradedMove, rules: Rules) -> str:
    """Return a sentence on why the best move beats the one played, or "" if none was better."""
    played, better = move.turn.move, move.better
    size, theirs = move.cards.bit_count(), move.their_cards.bit_count()
    opponent = f"The other side has {counted(theirs, 'card')} left"
    if not better:
        return ""
    if isinstance(played, Guess):
        if isinstance(better, Guess):
            return "If it is wrong, the other guess leaves cards that are easier to tell apart."
        miss = "loses the game" if rules.wrong_guess_loses else "removes just one card"
        odds = f"A guess is right only 1 time in {size}, and a wrong one {miss}."
        return f"{opponent}, so there is time to ask. {odds}"
    if isinstance(better, Split):
        return _why_that_question(better, played, opponent, is_behind=size > theirs)
    if rules.guess_beats_singling_out and min(played.sizes) == 1:
        return "A guess removes as much as that question does, and may win at once."
    if theirs < size:
        return f"{opponent}, so there is no time to ask. A guess wins at once 1 time in {size}."
    return f"With only {size} cards, a guess wins at once 1 time in {size}, and a question cannot."


def _why_that_question(better: Split, played: Split, opponent: str, is_behind: bool) -> str:
    """Return a sentence on why one question beats another, from the sizes of their splits."""
    (small, large), (fewer, more) = sorted(better.sizes), sorted(played.sizes)
    size = small + large
    if small > fewer:
        return (
            f"The better question splits the cards more evenly, {small} and {large} instead of "
            f"{fewer} and {more}, so it leaves fewer on average."
        )
    if small == fewer:
        return "The better question is just as even, but it leaves cards that are easier to split."
    if is_behind:
        return (
            f"{opponent}, against {size} here, so it pays to take a risk. With a lucky answer, "
            f"the better question leaves just {counted(small, 'card')}."
        )
    return (
        f"With a lucky answer, the better question leaves just {counted(small, 'card')}, which "
        f"can save a turn. That is worth the risk of being left with {large}."
    )


def puzzle_verdict(puzzle: Puzzle, move: GradedMove) -> tuple[str, str]:
    """Return a headline and an explanation that judge the move that a player chose in a puzzle."""
    setup = puzzle.game.setup
    tempting = WinChance(max(Fraction(), move.before.value - Fraction(puzzle.cost)), move.proven)
    if move.better:
        best = f"“{move_label(setup.board, move.better)}” wins {move.before.percent} of the time"
        halving = "" if puzzle.blunder else f" An even split wins {tempting.percent}."
        return (
            "Not the best move",
            f"{best}, and yours {move.played.percent}. {why_better(move, setup.rules)}{halving}",
        )
    trap = f"“{move_label(setup.board, puzzle.tempting)}”"
    trap = f"In the game you tried {trap}, which" if puzzle.blunder else f"The even split {trap}"
    return (
        "Right!" if move.proven else "No better move was found",
        f"It wins {move.played.percent} of the time. {trap} wins only {tempting.percent}.",
    )


def graph_title(setup: Setup) -> str:
    """Return the title of a review's graph, such as "Your chance of winning"."""
    return f"{_whose(setup)} chance of winning"


def skill_and_luck_table(review: Review) -> list[str]:
    """Return a table that accounts for a game's result by skill and by luck.

    It starts from one player's probability of winning, then shows what each side's moves gave away
    and what the answers brought, and ends with the final probability.
    """
    setup, proven = review.game.setup, review.proven
    seat, mark = viewpoint(setup), "" if proven else "~"
    start, *_, end = review.chances(seat)
    gift = "the computer gave you" if setup.has_bot else f"{setup.role(seat.other)} gave away"
    lines = [
        (f"{_whose(setup)} chance at the start", f"{mark}{float(start):.1%}"),
        (f"Skill: {setup.role(seat)} gave away", points(-review.total_chance_lost(seat), proven)),
        (f"Skill: {gift}", points(review.total_chance_lost(seat.other), proven)),
        ("Luck of the answers", points(review.luck(seat), proven)),
        ("At the end", f"{'' if review.game.winner else mark}{float(end):.1%}"),
    ]
    width = max(28, *(len(label) for label, _ in lines))
    return [f"{label:<{width}}{figure:>8}" for label, figure in lines]


def _whose(setup: Setup) -> str:
    """Return "Your" in a game against the computer, or else a possessive such as "Ann's"."""
    return "Your" if setup.has_bot else f"{setup.role(viewpoint(setup))}'s"
