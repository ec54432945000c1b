"""`guesswho suggest`: the best next question."""

from collections.abc import Sequence

import click

from guesswho.board.board import Board
from guesswho.board.questions.question import is_compound
from guesswho.board.questions.vocabulary import Level
from guesswho.board.questions.wording import sentence
from guesswho.cli import game_options as options
from guesswho.cli import verdicts
from guesswho.cli.board_options import with_board
from guesswho.cli.options import json_option
from guesswho.cli.output import print_json, warn
from guesswho.cli.reports import chances_json, question_json, say, say_leaders, say_ranking
from guesswho.rules import Rules
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.sides import opponent_from, position_from
from guesswho.solver.knowledge import Knowledge
from guesswho.solver.scoring import Forecast
from guesswho.solver.strategy import Aim
from guesswho.text import counted, listed


@click.command("suggest")
@options.answer_options
@click.option("--unsure", metavar="Q", multiple=True, help="A question to keep out of all advice.")
@options.mistakes_option
@options.vocabulary_option
@options.strategy_option
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    metavar="N",
    default=5,
    show_default=True,
    help="How many questions to rank.",
)
@click.option("--duel", is_flag=True, help="Find the move most likely to win against an opponent.")
@click.option(
    "--they-know",
    metavar="Q",
    multiple=True,
    help='What the opponent has learnt of your card, as in "not hat".',
)
@click.option(
    "--opponent-left",
    type=click.IntRange(min=1),
    metavar="M",
    help="How many cards the opponent has left.",
)
@options.rules_option
@options.mine_option
@options.seconds_option(default=2)
@json_option
@with_board
def command(
    board: Board,
    yes: Sequence[str],
    no: Sequence[str],
    probably_yes: Sequence[str],
    probably_no: Sequence[str],
    unsure: Sequence[str],
    mistakes: float,
    level: Level,
    aim: Aim,
    top: int,
    duel: bool,
    they_know: Sequence[str],
    opponent_left: int | None,
    rules: Rules,
    mine: str | None,
    seconds: float,
    as_json: bool,
) -> None:
    """Name the best next question, given the answers so far.

    \b
    guesswho suggest --no glasses --yes "hair=red or hat"
    guesswho suggest --mistakes 0.1 --yes hat --probably-no big_nose
    guesswho suggest --duel --no big_mouth --opponent-left 2
    """
    own_card = None if mine is None else board.character(mine)
    doubts = tuple(options.typed_question(board, text, is_doubt=True) for text in unsure)
    start = Knowledge(board, level, (), doubts, own_card, mistakes)
    known = options.told(start, yes, no, probably_yes, probably_no)
    ranking = known.ranking(top)
    is_duel = bool(duel or they_know or opponent_left)
    if is_duel or aim is Aim.OPTIMAL:
        options.require_true_answers(known, "A duel" if is_duel else "--strategy optimal")
        for caveat in caveats(board, duel=is_duel):
            warn(caveat)
    if is_duel:
        theirs = options.told(Knowledge(board, level), they_know)
        opponent = opponent_from(theirs, opponent_left, known)
        verdict = verdicts.to_win(known, position_from(known, opponent, rules), seconds)
    elif aim is Aim.OPTIMAL:
        verdict = verdicts.for_fewest_questions(known, ranking, seconds)
    else:
        verdict = verdicts.for_information(known, ranking)
    if best := verdict.best:
        others = (each for each in ranking if {each.yes, each.no} != {best.yes, best.no})
        ranking = [best, *others][:top]
    if as_json:
        print_json(
            {
                "candidates": board.names_in(known.candidates),
                **chances_json(known),
                "best": best and question_json(board, best),
                "ranking": [question_json(board, each) for each in ranking],
                "guess": None if verdict.guess is None else board.names[verdict.guess],
                "exhaustive": not known.is_capped,
                **verdict.json,
            }
        )
    else:
        _print(known, verdict, ranking)


def _print(known: Knowledge, verdict: verdicts.Verdict, ranking: list[Forecast]) -> None:
    board, best = known.board, verdict.best
    names = board.names_in(known.candidates)
    if known.is_plain or len(set(known.weights.each.values())) == 1:
        say(f"{counted(len(names), 'candidate')}: {listed(names, most=40)}")
    else:
        say(f"{counted(len(names), 'candidate')}, the likeliest first:")
        say_leaders(known)
    say()
    if best:
        say(f"Ask: {sentence(board, best.question)}", bold=True)
        if is_compound(best.question) and (plain := known.best_plain()):
            sizes = "{} | {}, ".format(*plain.split.sizes) if known.is_plain else ""
            worth = f"{plain.question}: {sizes}{plain.bits:.4f} bits"
            say(f"Best plain one: {sentence(board, plain.question)} ({worth})")
    elif verdict.guess is not None:
        say(f"Guess: {board.names[verdict.guess]}", bold=True)
        if len(names) > 1 and not ranking and known.is_plain:
            are_twins = any(set(names) <= set(group) for group in board.twins)
            cause = (
                "They are twins" if are_twins else "Only questions that you are unsure of part them"
            )
            say(f"{cause}, so a guess is right 1 time in {len(names):,}.")
    for remark in verdict.remarks:
        say(remark)
    if ranking:
        say()
        say_ranking(known, ranking)
        if known.is_capped:
            say("This ranking is not exhaustive: the board has too many questions.", 2, dim=True)
