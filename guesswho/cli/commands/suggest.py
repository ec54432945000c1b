"""`guesswho suggest`: the best next question. The searches are imported only when asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import click

from guesswho.board.board import Board
from guesswho.board.questions.grammar import parse_doubt
from guesswho.board.questions.question import Split, is_compound
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.board.questions.wording import sentence
from guesswho.board.sets import Character, CharacterSet, first
from guesswho.cli import game_options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.options import json_option
from guesswho.cli.output import print_json, progress
from guesswho.cli.reports import chance_json, question_json, say, say_ranking
from guesswho.rules import Rules
from guesswho.solver.duel.sides import Position, opponent_from, position_from
from guesswho.solver.knowledge import Knowledge
from guesswho.solver.questioner import best_plain_split, rank
from guesswho.solver.strategy import Aim
from guesswho.text import counted, listed


class _Verdict(NamedTuple):
    best: Split | None
    guess: Character | None
    json: Mapping[str, object]
    remarks: list[str]


@click.command("suggest")
@options.answer_options
@click.option("--unsure", metavar="Q", multiple=True, help="A question to keep out of all advice.")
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
    unsure: Sequence[str],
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
    guesswho suggest --duel --no big_mouth --opponent-left 2
    """
    own_card = None if mine is None else board.character(mine)
    doubts = tuple(parse_doubt(board, text) for text in unsure)
    known = options.told(Knowledge(board, level, (), doubts, own_card), yes, no)
    vocabulary, candidates = known.vocabulary, known.candidates
    ranking = rank(vocabulary, candidates, top)
    if duel or they_know or opponent_left:
        theirs = options.told(Knowledge(board, level), they_know)
        opponent = opponent_from(theirs, opponent_left, known)
        verdict = _to_win(position_from(known, opponent, rules), seconds)
    elif aim is Aim.OPTIMAL:
        verdict = _for_fewest_questions(vocabulary, candidates, ranking, seconds)
    elif ranking:
        verdict = _Verdict(ranking[0], None, {}, [])
    else:
        verdict = _Verdict(None, first(candidates), {}, [])
    if best := verdict.best:
        ranking = [best, *(each for each in ranking if each.yes not in (best.yes, best.no))][:top]
    if as_json:
        print_json(
            {
                "candidates": board.names_in(candidates),
                "best": best and question_json(board, best),
                "ranking": [question_json(board, split) for split in ranking],
                "guess": None if verdict.guess is None else board.names[verdict.guess],
                "exhaustive": not vocabulary.is_capped(candidates),
                **verdict.json,
            }
        )
    else:
        _print(vocabulary, candidates, verdict, ranking)


def _for_fewest_questions(
    vocabulary: Vocabulary, candidates: CharacterSet, ranking: list[Split], seconds: float
) -> _Verdict:
    from guesswho.cli.searching import search_with_progress

    if not (solution := search_with_progress(vocabulary, candidates, seconds, whole=False)):
        remark = "Not proven best: there was no time for a whole strategy, so this only halves."
        unproven = {"expected_questions": None, "proven": False}
        if ranking:
            return _Verdict(ranking[0], None, unproven, [remark])
        return _Verdict(None, first(candidates), {"expected_questions": 0.0, "proven": True}, [])
    strategy, best = solution.strategy, solution.strategy.opening
    remark = f"From here it takes {strategy.mean:.4f} questions on average"
    if solution.proven:
        remark += f": proven the fewest with the vocabulary '{vocabulary.level}'."
    else:
        remark += (
            f". Not proven best: none can beat {solution.lower_bound / candidates.bit_count():.4f}."
        )
    json = {"expected_questions": strategy.mean, "proven": solution.proven}
    return _Verdict(best, None if best else first(candidates), json, [remark] if best else [])


def _to_win(position: Position, seconds: float) -> _Verdict:
    from guesswho.solver.duel.advice import Adviser
    from guesswho.teach.reasons import why

    with options.interruptible(seconds) as budget, progress("Solving the duel"):
        advice = Adviser().advice(position, budget)
    mine, theirs, rules, _ = position
    move, chance, reason = advice.move, advice.chance, why(advice)
    json = {"win_chance": chance_json(chance), "proven": chance.proven, "reason": reason}
    is_counted = theirs.vocabulary.level is not mine.vocabulary.level is not Level.ANY
    odds = (
        f"Chance of winning: {chance}, with {mine.size:,} against {theirs.size:,} under {rules} "
        f"rules{', if the opponent can make any split' if is_counted else ''}."
    )
    if isinstance(move, Split):
        return _Verdict(move, None, json, [odds, reason])
    return _Verdict(None, move.character, json, [odds, reason])


def _print(
    vocabulary: Vocabulary, candidates: CharacterSet, verdict: _Verdict, ranking: list[Split]
) -> None:
    board, best = vocabulary.board, verdict.best
    names = board.names_in(candidates)
    say(f"{counted(len(names), 'candidate')}: {listed(names, most=40)}")
    say()
    if best:
        say(f"Ask: {sentence(board, best.question)}", bold=True)
        if is_compound(best.question) and (plain := best_plain_split(vocabulary, candidates)):
            worth = "{} | {}, {:.4f} bits".format(*plain.sizes, plain.bits)
            say(f"Best plain one: {sentence(board, plain.question)} ({plain.question}: {worth})")
    elif verdict.guess is not None:
        say(f"Guess: {board.names[verdict.guess]}", bold=True)
        if len(names) > 1 and not ranking:
            are_twins = any(set(names) <= set(group) for group in board.twins)
            cause = (
                "They are twins" if are_twins else "Only questions that you are unsure of part them"
            )
            say(f"{cause}, so a guess is right 1 time in {len(names):,}.")
    for remark in verdict.remarks:
        say(remark)
    if ranking:
        say()
        say_ranking(ranking)
        if vocabulary.is_capped(candidates):
            say("This ranking is not exhaustive: the board has too many questions.", 2, dim=True)
