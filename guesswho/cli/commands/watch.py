"""The `guesswho watch` command, which shows the solver finding a secret: on screen, as text or
JSON.
"""

from random import Random

import click

from guesswho.board.board import Board
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import has_terminal, json_option, print_json
from guesswho.cli.reports import chances_json, print_ranking, question_json, say
from guesswho.cli.searching import search_with_progress
from guesswho.game.solver_run import SECONDS_TO_PLAN, SolverRun, Step, run_solver
from guesswho.language.phrasing import phrase_question
from guesswho.solver.belief import Belief
from guesswho.solver.question_tree import Objective
from guesswho.teach import story
from guesswho.teach.calculation import gain_summary
from guesswho.teach.ranking import rank_questions, ranking_legend
from guesswho.text import counted, listed

_RANKING_ROWS = 7


@click.command("watch", cls=SectionedCommand)
@click.option("--secret", metavar="NAME", help="The character to find.  [default: drawn at random]")
@click.option(
    "--plain", is_flag=True, help="Print every step as text, instead of opening a screen."
)
@options.mistakes_option
@options.vocabulary_option
@options.strategy_option
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Any whole number. The same number gives the same secret and the same wrong answers.",
)
@options.text_cards_option
@json_option
@with_board
def command(
    board: Board,
    secret: str | None,
    plain: bool,
    mistakes: float,
    vocabulary_kind: VocabularyKind,
    aim: Objective,
    seed: int | None,
    text_cards: bool,
    as_json: bool,
) -> None:
    """Watch the solver find a secret and explain each question.

    \b
    Examples:
      guesswho watch --secret Bill
      guesswho watch --plain --mistakes 0.1 --seed 1
    """
    card = Random(seed).randrange(len(board.names)) if secret is None else board.character(secret)
    start = Belief(board, vocabulary_kind, mistakes=mistakes)
    if aim is Objective.OPTIMAL:
        options.require_true_answers(start, "--strategy optimal")
    if has_terminal() and not (plain or as_json):
        from guesswho.tui.app import open_screen
        from guesswho.tui.screens.watch import WatchScreen

        open_screen(
            lambda: WatchScreen(start.vocabulary, card, aim, text_cards, mistakes, seed),
            warnings=board.warnings,
        )
        return
    solution = None
    if aim is Objective.OPTIMAL:
        solution = search_with_progress(start, SECONDS_TO_PLAN)
    run = run_solver(start, card, solution, seed)
    if as_json:
        steps = [_step_json(run, step) for step in run.steps]
        found = board.names_in(run.found)
        print_json(
            {"secret": board.names[card], "steps": steps, "found": found, **chances_json(run.end)}
        )
    else:
        _print_story(board, run)


def _step_json(run: SolverRun, step: Step) -> dict[str, object]:
    """Return one question and its answer as JSON data, with whether the answer was wrong if any can
    be.
    """
    json = {"asked": question_json(run.start.board, step.asked), "answer": step.answer}
    return json | {"wrong": run.is_wrong_answer(step)} if run.start.mistakes else json


def _print_story(board: Board, run: SolverRun) -> None:
    """Print the solver's search as text: each question, why it was chosen, and what its answer
    showed.
    """
    say(
        f"The secret is {board.names[run.secret]}, one of {counted(len(board.names), 'card')}.",
        bold=True,
    )
    say(ranking_legend(run.start), dim=True)
    if any(map(run.is_wrong_answer, run.steps)):
        say(
            f"Each answer is wrong with a chance of {run.start.mistakes:g}. At least one is made "
            "wrong, so that you can see the solver recover."
        )
    for number, step in enumerate(run.steps, start=1):
        say()
        say(f"{number}. {phrase_question(board, step.asked.question)}", bold=True)
        rows = rank_questions(step.before, step.asked, _RANKING_ROWS)
        if not step.is_wrong_guess:
            print_ranking(step.before, rows, indent=3)
        say(story.explain_choice(step, rows[0]), indent=3)
        if number == 1:  # The method is the same at every step, so it is shown once.
            say()
            for line in gain_summary(step.before, step.asked).lines:
                say(line, indent=3)
        say()
        title, (lead, *lines) = story.explain_outcome(run, step)
        say(f"{title}. {lead}", indent=3, bold=True)
        for line in lines:
            say(line, indent=3)
        if step.before.is_unweighted:
            say(story.blog_measure(run, step), indent=3, dim=True)
        if ruled_out := step.before.candidates ^ step.after.candidates:
            say(f"Ruled out: {listed(board.names_in(ruled_out))}", indent=3, dim=True)
    say()
    say(story.ending(run), bold=True)
