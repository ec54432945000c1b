"""`guesswho watch`: the questioner hunts a secret."""

from random import Random

import click

from guesswho.board.board import Board
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.questions.wording import sentence
from guesswho.cli import game_options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.options import json_option
from guesswho.cli.output import has_terminal, print_json
from guesswho.cli.reports import question_json, say, say_ranking
from guesswho.cli.searching import search_with_progress
from guesswho.game.hunt import SECONDS_TO_PLAN, Hunt, hunt
from guesswho.solver.strategy import Aim
from guesswho.teach import story
from guesswho.text import counted, listed


@click.command("watch")
@click.option("--secret", metavar="NAME", help="The character to find.  [default: drawn at random]")
@click.option("--plain", is_flag=True, help="Print the story as text.")
@options.vocabulary_option
@options.strategy_option
@click.option("--seed", type=int, help="Draw the same secret each time.")
@options.text_cards_option
@json_option
@with_board
def command(
    board: Board,
    secret: str | None,
    plain: bool,
    level: Level,
    aim: Aim,
    seed: int | None,
    text_cards: bool,
    as_json: bool,
) -> None:
    """Watch the questioner find a secret, and hear why."""
    card = Random(seed).randrange(len(board.names)) if secret is None else board.character(secret)
    vocabulary = Vocabulary(board, level)
    if has_terminal() and not (plain or as_json):
        from guesswho.tui.app import open_screen
        from guesswho.tui.screens.watch import WatchScreen

        open_screen(lambda: WatchScreen(vocabulary, card, aim, text_cards))
        return
    solution = None
    if aim is Aim.OPTIMAL:
        solution = search_with_progress(vocabulary, board.everyone, SECONDS_TO_PLAN)
    told = hunt(vocabulary, card, solution)
    if as_json:
        steps = [
            {"asked": question_json(board, each.asked), "answer": each.answer}
            for each in told.steps
        ]
        print_json(
            {"secret": board.names[card], "steps": steps, "found": board.names_in(told.found)}
        )
    else:
        _print_story(board, told)


def _print_story(board: Board, told: Hunt) -> None:
    say(
        f"The secret is {board.names[told.secret]}, one of {counted(len(board.names), 'card')}.",
        bold=True,
    )
    for number, step in enumerate(told.steps, start=1):
        say()
        say(f"{number}. {sentence(board, step.asked.question)}", bold=True)
        say_ranking(step.ranking, indent=3)
        say(story.why_it_won(told, step), indent=3)
        say(f"{'Yes' if step.answer else 'No'}. {story.what_came_of_it(step)}", indent=3)
        say(story.against_the_rest(told, step), indent=3)
        say(f"Down: {listed(board.names_in(step.before ^ step.after))}", indent=3, dim=True)
    say()
    say(story.ending(told), bold=True)
