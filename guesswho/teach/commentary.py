"""The sentences of a review, the same on a screen and in plain text."""

from fractions import Fraction

from guesswho.board.board import Board
from guesswho.game.review import GradedMove, Review
from guesswho.game.state import Game, Seat
from guesswho.solver.duel.moves import move_brief

ESTIMATES = "A figure marked ~ is an estimate."


def result(game: Game) -> str:
    setup, names = game.setup, game.setup.board.names
    setting = f"against {setup.players[Seat.TWO].name}, {setup.rules} rules"
    if not game.winner:
        return f"An unfinished game {setting}."
    yours, theirs = (names[card] for card in game.cards)
    return (
        f"You {'won' if game.winner is Seat.ONE else 'lost'} {setting}. Your card was "
        f"{yours}, and the computer's was {theirs}."
    )


def points(share: Fraction, proven: bool) -> str:
    """A change in the chance of winning, in percentage points."""
    figure = f"{float(100 * share):+.1f}".replace("-", "−") if share else "0.0"
    return figure if proven else f"~{figure}"


def verdict(board: Board, move: GradedMove) -> str:
    if move.better:
        skill = (
            f"{move.grade.capitalize()}: {points(-move.chance_lost, move.proven)} points, to "
            f"{move.played.percent}. Better was “{move_brief(board, move.better)}”, at "
            f"{move.before.percent}."
        )
    else:
        skill = (
            f"{'A best move' if move.proven else 'None better found'}, at {move.played.percent}."
        )
    return f"{skill} Luck of the answer: {points(move.luck, move.proven and move.after.proven)}."


def ledger(review: Review) -> list[tuple[str, str]]:
    """From your chance at the start to how it ended, with skill and luck set apart."""
    start, *_, end = review.chances(Seat.ONE)
    proven = review.proven
    mark = "" if proven else "~"
    return [
        ("Your chance at the start", f"{mark}{float(start):.1%}"),
        ("Skill: you gave away", points(-review.given_away(Seat.ONE), proven)),
        ("Skill: the computer gave you", points(review.given_away(Seat.TWO), proven)),
        ("Luck of the answers", points(review.luck(Seat.ONE), proven)),
        ("At the end", f"{'' if review.game.winner else mark}{float(end):.1%}"),
    ]
