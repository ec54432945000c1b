"""What `suggest` advises, for each aim. The searches are imported only when asked for."""

import shlex
from collections.abc import Mapping
from typing import NamedTuple

from guesswho.board.questions.question import Split, naming
from guesswho.board.questions.vocabulary import Level
from guesswho.board.sets import Character, only
from guesswho.cli.game_options import interruptible
from guesswho.cli.output import progress
from guesswho.cli.reports import chance_json
from guesswho.solver.duel.sides import Position
from guesswho.solver.knowledge import SURE_ENOUGH, Knowledge
from guesswho.solver.scoring import Forecast
from guesswho.teach.chances import misfits_in_words, percent


class Verdict(NamedTuple):
    best: Forecast | None
    guess: Character | None
    json: Mapping[str, object]
    remarks: list[str]


def for_information(known: Knowledge, ranking: list[Forecast]) -> Verdict:
    if ranking and not known.is_settled:
        return Verdict(ranking[0], None, {}, [])
    guess = known.likeliest
    if known.is_plain:
        return Verdict(None, guess, {}, [])
    chance, misfits = known.chance(only(guess)), misfits_in_words(known, guess)
    remarks = [misfits] if misfits else []
    if known.candidates != only(guess):
        why = ", and no question is left that would settle it" * (chance < SURE_ENOUGH)
        remarks.insert(0, f"That is {percent(chance)} likely{why}.")
        remarks.append(f"If it is wrong, add --no {shlex.quote(str(naming(known.board, guess)))}")
    json = {"misfits": [str(each.question) for each in known.misfits(guess)]}
    return Verdict(None, guess, json, remarks)


def for_fewest_questions(known: Knowledge, ranking: list[Forecast], seconds: float) -> Verdict:
    from guesswho.cli.searching import search_with_progress

    vocabulary = known.vocabulary
    if not (solution := search_with_progress(vocabulary, known.candidates, seconds, whole=False)):
        remark = "Not proven best: there was no time for a whole strategy, so this only halves."
        unproven = {"expected_questions": None, "proven": False}
        if ranking:
            return Verdict(ranking[0], None, unproven, [remark])
        return Verdict(None, known.likeliest, {"expected_questions": 0.0, "proven": True}, [])
    strategy, best = solution.strategy, solution.strategy.opening
    json = {"expected_questions": strategy.expected_questions, "proven": solution.proven}
    remark, least = (
        f"From here it takes {strategy.expected_questions:.4f} questions on average",
        "fewest",
    )
    if not strategy.prices.are_plain:
        json["expected_cost"] = strategy.expected_cost
        remark, least = f"{remark}, at an expected cost of {strategy.expected_cost:.4f}", "least"
    if solution.proven:
        remark += f": proven the {least} with the vocabulary '{vocabulary.level}'."
    else:
        remark += f". Not proven best: none can beat {solution.least_expected_cost:.4f}."
    if best:
        return Verdict(known.forecast(best.question), None, json, [remark])
    return Verdict(None, known.likeliest, json, [])


def to_win(known: Knowledge, position: Position, seconds: float) -> Verdict:
    from guesswho.solver.duel.advice import Adviser
    from guesswho.teach.reasons import why

    with interruptible(seconds) as budget, progress("Solving the duel"):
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
        return Verdict(known.forecast(move.question), None, json, [odds, reason])
    return Verdict(None, move.character, json, [odds, reason])
