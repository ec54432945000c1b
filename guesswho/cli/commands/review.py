"""The `review` command: grades each move of a saved game against the best move."""

from pathlib import Path

import click

from guesswho.board.board import Board
from guesswho.cli import options
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json, progress, warn
from guesswho.cli.reports import say
from guesswho.drawing.charts import chance_graph
from guesswho.solver.duel.moves import Move, move_label, question_of


@click.command("review", cls=SectionedCommand)
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@options.seconds_option(default=10)
@json_option
def command(file: Path | None, seconds: float, as_json: bool) -> None:
    """Grade each move of a saved game, by default the latest.

    A move is graded by the chance of winning that it gave away, and a better move is shown if there
    was one. FILE is a saved game.
    """
    from guesswho.game.history import latest_game
    from guesswho.game.review import review_game
    from guesswho.game.saved_games import load_game
    from guesswho.teach import commentary

    game = load_game(file) if file else latest_game(warn)
    board = game.setup.board
    with options.interruptible(seconds) as budget, progress("Grading the moves"):
        review = review_game(game, budget)
    if as_json:
        moves = [
            {
                "player": game.setup.role(move.turn.seat),
                "move": _move_text(board, move.turn.move),
                "better": move.better and _move_text(board, move.better),
                "chance_lost": float(move.chance_lost),
                "proven": move.proven,
                "answer": move.turn.answer,
                "grade": move.grade,
                "luck": float(move.luck),
                "why": commentary.why_better(move, game.setup.rules) or None,
                "hint": index in game.hinted,
            }
            for index, move in enumerate(review.moves)
        ]
        print_json({"winner": game.winner and game.setup.role(game.winner), "moves": moves})
        return
    say(commentary.result(game), bold=True)
    if not review.moves:
        return
    for number, move in enumerate(review.moves, start=1):
        seat, played, answer, _ = move.turn
        say()
        say(
            f"{number:>2}. {game.setup.role(seat)}: {move_label(board, played)}? "
            f"{'Yes' if answer else 'No'}.",
            bold=True,
        )
        if number - 1 in game.hinted:
            say(commentary.HINTED, indent=4)
        say(commentary.verdict(board, move), indent=4)
        if move.better:
            say(commentary.why_better(move, game.setup.rules), indent=4)
            for label, each in (("Played", played), ("Better", move.better)):
                say(f"{label}: {commentary.describe_split(board, each, move.cards)}", 4, dim=True)
    say()
    say(f"{commentary.graph_title(game.setup)}, at the start and after each answer", bold=True)
    chances = review.chances(commentary.viewpoint(game.setup))
    print("\n".join(chance_graph(list(map(float, chances)), width=72, height=7)))
    say()
    for line in commentary.skill_and_luck_table(review):
        say(line)
    if not review.proven:
        say(commentary.ESTIMATES, dim=True)


def _move_text(board: Board, move: Move) -> str:
    """Return a move in the formal question grammar. A guess is written as `name=Bill`."""
    return str(question_of(board, move))
