"""`guesswho suggest`: recommends the next question or guess, given the answers so far.

It has three objectives: the most information, the fewest questions, and the best probability of
winning a duel. The searches for the last two are imported only when they are used, because this
command must start quickly.
"""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import click

from guesswho.board.board import Board
from guesswho.board.question import Split, is_compound, name_test
from guesswho.board.sets import Character, singleton
from guesswho.board.vocabulary import VocabularyKind
from guesswho.cli import options as options
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.options import interruptible
from guesswho.cli.output import json_option, print_json, progress, warn
from guesswho.cli.reports import (
    chance_json,
    chances_json,
    print_most_probable,
    print_ranking,
    question_json,
    say,
)
from guesswho.language.phrasing import phrase_question
from guesswho.rules import Rules
from guesswho.solver.belief import CONFIDENCE_TO_GUESS, Belief
from guesswho.solver.caveats import caveats
from guesswho.solver.duel.position import Position, opponent_from, position_from, public_belief
from guesswho.solver.question_tree import Objective
from guesswho.solver.scoring import ScoredQuestion
from guesswho.teach.chances import conflicts_in_words, percent
from guesswho.teach.ranking import RankedQuestion, rank_questions, ranking_legend
from guesswho.text import counted, listed


class Recommendation(NamedTuple):
    """The move that `suggest` recommends, either a question or a guess, with its explanation."""

    best: ScoredQuestion | None  # The question to ask, or None if it is time to guess.
    guess: Character | None
    json: Mapping[str, object]  # Extra keys for the JSON output.
    remarks: list[str]  # Extra sentences for the text output.


def _most_informative_move(belief: Belief, ranking: list[ScoredQuestion]) -> Recommendation:
    """Recommend the most informative question or, when it is time, the likeliest guess."""
    if ranking and not belief.is_confident:
        return Recommendation(ranking[0], None, {}, [])
    guess = belief.likeliest
    if belief.is_unweighted:
        return Recommendation(None, guess, {}, [])
    chance, misfits = belief.probability(singleton(guess)), conflicts_in_words(belief, guess)
    remarks = [misfits] if misfits else []
    if belief.candidates != singleton(guess):
        why = ", and no question is left that would settle it" * (chance < CONFIDENCE_TO_GUESS)
        remarks.insert(0, f"That is {percent(chance)} likely{why}.")
        remarks.append(
            f"If it is wrong, add --no {shlex.quote(str(name_test(belief.board, guess)))}"
        )
    json = {"misfits": [str(each.question) for each in belief.conflicting_answers(guess)]}
    return Recommendation(None, guess, json, remarks)


def _optimal_tree_move(
    belief: Belief, ranking: list[ScoredQuestion], seconds: float
) -> Recommendation:
    """Recommend the first question of the best question tree that is found within `seconds`.

    If there is no time to build any tree, recommend the top-ranked question instead.
    """
    from guesswho.cli.searching import search_with_progress

    if not (solution := search_with_progress(belief, seconds, whole=False)):
        remark = (
            "There was no time to plan every question, so this is only the most informative one. "
            "It is not proven to be the best."
        )
        unproven = {"expected_questions": None, "proven": False}
        if ranking:
            return Recommendation(ranking[0], None, unproven, [remark])
        return Recommendation(
            None, belief.likeliest, {"expected_questions": 0.0, "proven": True}, []
        )
    strategy, best = solution.tree, solution.tree.opening
    json = {"expected_questions": strategy.expected_questions, "proven": solution.proven}
    remark, least = (
        f"From here it takes {strategy.expected_questions:.4f} questions on average",
        "fewest",
    )
    if not strategy.prices.are_plain:
        json["expected_cost"] = strategy.expected_cost
        remark, least = f"{remark}, at an expected cost of {strategy.expected_cost:.4f}", "least"
    if solution.proven:
        kind = belief.vocabulary.vocabulary_kind
        remark += f". That is proven to be the {least} with --vocabulary {kind}."
    else:
        remark += (
            ". That is not proven to be the best, but no strategy can do better than "
            f"{solution.expected_cost_lower_bound:.4f}."
        )
    if best:
        return Recommendation(belief.score_question(best.question), None, json, [remark])
    return Recommendation(None, belief.likeliest, json, [])


def _duel_ranking(belief: Belief, top: int) -> list[ScoredQuestion]:
    """Return the `top` most informative questions for a player in a two-player game.

    The order ignores that the player can rule out their own card. Otherwise the choice of question
    could give that card away to the opponent.
    """
    from guesswho.solver.duel.public_play import public_ranking

    return public_ranking(belief, top)


def _best_duel_move(belief: Belief, position: Position, seconds: float) -> Recommendation:
    """Recommend the move with the highest probability of winning the duel, searching for
    `seconds`.
    """
    from guesswho.solver.duel.advice import Adviser
    from guesswho.teach.advice import explain_advice

    with interruptible(seconds) as budget, progress("Solving the duel"):
        advice = Adviser().advice(position, budget)
    mine, theirs, rules, _ = position
    move, chance, reason = advice.move, advice.chance, explain_advice(advice)
    json = {"win_chance": chance_json(chance), "proven": chance.proven, "reason": reason}
    is_counted = (
        theirs.vocabulary.vocabulary_kind
        is not mine.vocabulary.vocabulary_kind
        is not VocabularyKind.ANY
    )
    odds = (
        f"Chance of winning: {chance}, with {mine.size:,} against {theirs.size:,} under {rules} "
        f"rules{', if the opponent can make any split' if is_counted else ''}."
    )
    if isinstance(move, Split):
        return Recommendation(belief.score_question(move.question), None, json, [odds, reason])
    return Recommendation(None, move.character, json, [odds, reason])


@click.command("suggest", cls=SectionedCommand)
@options.answer_options
@click.option(
    "--unsure",
    metavar="Q",
    multiple=True,
    help="A question that you cannot answer, and that should not be suggested. A trait's "
    "name, such as hair, stands for every question about it.",
)
@options.mistakes_option
@options.vocabulary_option
@options.strategy_option
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    metavar="N",
    default=5,
    show_default=True,
    help="The most rows that the ranking of questions may have, up to 1,000.",
)
@click.option("--duel", is_flag=True, help="Find the move most likely to win against an opponent.")
@click.option(
    "--they-know",
    metavar="Q",
    multiple=True,
    help='What your opponent has learnt about your card, such as "not hat". It implies --duel.',
)
@click.option(
    "--opponent-left",
    type=click.IntRange(min=1),
    metavar="M",
    help="How many cards your opponent has left. It implies --duel. Without --they-know, "
    "they are assumed to be able to split their cards in any way.",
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
    vocabulary_kind: VocabularyKind,
    aim: Objective,
    top: int,
    duel: bool,
    they_know: Sequence[str],
    opponent_left: int | None,
    rules: Rules,
    mine: str | None,
    seconds: float,
    as_json: bool,
) -> None:
    """Suggest the best next question, given the answers so far.

    Q is a question in English, such as "is it a man", or in the question grammar, such as "hair=red
    or hat".

    \b
    Examples:
      guesswho suggest --no glasses --yes "red hair or a hat"
      guesswho suggest --mistakes 0.1 --yes hat --probably-no big_nose
      guesswho suggest --duel --no big_mouth --opponent-left 2
    """
    own_card = None if mine is None else board.character(mine)
    doubts = tuple(options.typed_question(board, text, is_doubt=True) for text in unsure)
    is_duel = bool(duel or they_know or opponent_left)
    start = Belief(board, vocabulary_kind, (), doubts, own_card, mistakes, is_duel)
    belief = options.belief_after_answers(start, yes, no, probably_yes, probably_no)
    ranking = _duel_ranking(belief, top) if is_duel else belief.ranking(top)
    if is_duel or aim is Objective.OPTIMAL:
        options.require_true_answers(belief, "A duel" if is_duel else "--strategy optimal")
    if is_duel:
        for caveat in caveats(board):
            warn(caveat)
        theirs = options.belief_after_answers(
            Belief(board, vocabulary_kind, is_duel=True), they_know
        )
        opponent = opponent_from(theirs, opponent_left, belief)
        recommendation = _best_duel_move(belief, position_from(belief, opponent, rules), seconds)
    elif aim is Objective.OPTIMAL:
        recommendation = _optimal_tree_move(belief, ranking, seconds)
    else:
        recommendation = _most_informative_move(belief, ranking)
    if best := recommendation.best:
        others = (each for each in ranking if {each.yes, each.no} != {best.yes, best.no})
        ranking = [best, *others][:top]
    if as_json:
        print_json(
            {
                "candidates": board.names_in(belief.candidates),
                **chances_json(belief),
                "best": best and question_json(board, best),
                "ranking": [question_json(board, each) for each in ranking],
                "guess": None
                if recommendation.guess is None
                else board.names[recommendation.guess],
                "exhaustive": not belief.is_capped,
                **recommendation.json,
            }
        )
    else:
        _print(belief, recommendation, ranking, top, is_duel)


def _print(
    belief: Belief,
    recommendation: Recommendation,
    ranking: list[ScoredQuestion],
    top: int,
    is_duel: bool,
) -> None:
    """Print the characters who remain, the recommended move and the `top` best questions."""
    board, best = belief.board, recommendation.best
    # In a duel from one deck, questions are chosen without using the player's own card.
    chooser = public_belief(belief) if is_duel else belief
    names = board.names_in(belief.candidates)
    if belief.is_unweighted or len(set(belief.posterior.each.values())) == 1:
        say(f"{counted(len(names), 'card')} left: {listed(names, most=40)}")
    else:
        say(f"{counted(len(names), 'card')} left, the likeliest first:")
        print_most_probable(belief)
    say()
    if best:
        say(f"Ask: {phrase_question(board, best.question)}", bold=True)
        if is_compound(best.question) and (single := chooser.best_single_test()):
            say(f"Or, about one trait only: {phrase_question(board, single.question)}")
    elif recommendation.guess is not None:
        say(f"Guess: {board.names[recommendation.guess]}", bold=True)
        if len(names) > 1 and not ranking and belief.is_unweighted:
            are_twins = any(set(names) <= set(group) for group in board.twins)
            cause = (
                "No trait tells them apart"
                if are_twins
                else "Only questions that you are unsure of tell them apart"
            )
            say(f"{cause}, so a guess is right 1 time in {len(names):,}.")
    for remark in recommendation.remarks:
        say(remark)
    if ranking:
        say()
        rows = rank_questions(chooser, chooser.score_question(ranking[0].question), top)
        if is_duel and belief.own_card is not None:  # Leave the player's card out of the counts.
            rows = [RankedQuestion(belief.score_question(row.scored.question)) for row in rows]
        print_ranking(belief, rows)
        say()
        say(ranking_legend(belief), dim=True)
        if len(rows) == top:
            say("Some questions may be left out. For more rows, raise --top.", dim=True)
        if belief.is_capped:
            say("This ranking is not exhaustive: the board has too many questions.", dim=True)
