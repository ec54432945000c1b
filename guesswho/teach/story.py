"""The narration of a simulated game for `watch`, for both the screen and plain text."""

from math import isclose

from guesswho.board.question import is_guess
from guesswho.board.sets import contains, singleton
from guesswho.game.solver_run import SolverRun, Step
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import ScoredQuestion, has_costs
from guesswho.teach.chances import conflicts_in_words, likeliest_in_words, percent
from guesswho.teach.impurity import Section
from guesswho.teach.one_vs_rest import impurities
from guesswho.teach.ranking import RankedQuestion, is_one_trait
from guesswho.text import counted, listed

_MAX_TIES_NAMED = 4
_SMALLEST_SHOWN = 5e-4  # A smaller difference in bits would be printed as 0.000.


def explain_choice(step: Step, row: RankedQuestion) -> str:
    """Return why the solver chose its question at this step. `row` is that question's ranking."""
    belief, choice, greedy = step.before, step.choice, step.greedy_choice
    if not greedy or (belief.mistakes and is_guess(choice.question)):
        cause = "" if belief.is_confident else "No useful question is left. "
        return f"{cause}The solver guesses, and is {percent(belief.probability(choice.yes))} sure."
    if step.solution and choice.yes not in (greedy.yes, greedy.no):
        least = "fewest questions" if belief.is_unweighted else "lowest cost"
        proof = "on average" if step.solution.proven else "of the plans that it had time to try"
        return (
            f"Going by gain alone, it would ask “{phrase_briefly(belief.board, greedy.question)}” "
            f"({greedy.bits:.3f} bits). Looking ahead, this leads to the {least} {proof}."
        )
    among = " that it has found" if belief.is_capped else ""
    smaller, larger = sorted(choice.split.sizes)
    if has_costs(belief.board):
        reason = f"The solver picks the question with the most gain for its cost{among}."
    elif not belief.is_unweighted:
        reason = f"The solver picks the question with the highest expected gain{among}."
    elif larger - smaller <= 1:
        reason = "The solver picks this because no split is more even."
    else:
        reason = f"The solver picks the most even split{among or ' that it may ask'}."
    if not row.ties:
        return reason
    noun = "other one-trait question" if is_one_trait(choice.question) else "other question"
    others = f"{'At least ' * row.may_have_more_ties}{counted(len(row.ties), noun)}"
    verb_ending = "s" if len(row.ties) == 1 else ""
    same = f"score{verb_ending} the same"
    if belief.is_unweighted:
        same = f"also split{verb_ending} {smaller:,} and {larger:,}, and would gain as much"
    return f"{reason} {others} {same}."


def explain_rival(belief: Belief, row: RankedQuestion, choice: ScoredQuestion) -> str:
    """Return how a question compares with the solver's `choice`, and which others tie with it."""
    rival = row.scored
    difference = rival.bits / rival.cost - choice.bits / choice.cost
    per_cost = " for each unit of cost" * has_costs(belief.board)
    if not rival.bits:
        verdict = "Its answer would tell you nothing new, so it gains nothing."
    elif isclose(difference, 0, abs_tol=1e-12):
        verdict = f"It gains as much{per_cost} as the solver's question."
    else:
        amount = f"{abs(difference):.3f} bits" if abs(difference) >= _SMALLEST_SHOWN else "a little"
        direction = "more" if difference > 0 else "less"
        cause = f", as its split is {direction} even" * belief.is_unweighted
        verdict = f"It gains {amount} {direction}{per_cost} than the solver's question{cause}."
    if not row.ties:
        return verdict
    names = [phrase_briefly(belief.board, each.question) for each in row.ties]
    return f"{verdict} It ties with {listed(names, most=_MAX_TIES_NAMED)}."


def explain_outcome(run: SolverRun, step: Step) -> Section:
    """Return what an answer revealed: the expected and actual gain, and the uncertainty left."""
    gained, expected = run.bits_gained(step), step.asked.bits
    bits_before, bits_after = run.bits_left(step.before), run.bits_left(step.after)
    if step.before.is_unweighted:
        before, after = (each.candidates.bit_count() for each in (step.before, step.after))
        lead = f"It leaves {after:,} of the {before:,} cards."
        actual, left = f"log₂({before}/{after})", f"log₂ {after}"
        label = "Uncertainty left:"
        if abs(gained - expected) < _SMALLEST_SHOWN:
            remark = "The answer gained just what was expected."
        elif gained > expected:
            remark = "That was lucky: the rarer answer rules out more cards."
        else:
            remark = "That was unlucky: the likelier answer rules out fewer."
    else:
        name = run.start.board.names[run.secret]
        was, now = (each.probability(singleton(run.secret)) for each in (step.before, step.after))
        lead = f"The chance that it is {name} goes from {percent(was)} to {percent(now)}."
        if contains(step.asked.unknown, run.secret):
            lead = f"{name} could answer either way, so a coin decided. {lead}"
        elif run.is_wrong_answer(step):
            lead = f"That answer is wrong! {lead}"
        actual, left = f"log₂({now:.3g}/{was:.3g})", f"log₂(1/{now:.3g})"
        label = "Needed to be sure:"  # This is the secret's surprise, which a wrong answer raises.
        remark = f"Likeliest: {likeliest_in_words(step.after)}."
    lines = [
        lead,
        f"Expected gain:     {expected:.3f} bits",
        f"Actual gain:       {gained:.3f} bits = {actual}",
        f"{label:<19}{bits_after:.3f} bits = {left}, from {bits_before:.3f}",
        remark,
    ]
    return Section(f"The answer is {'yes' if step.answer else 'no'}", lines)


def blog_measure(run: SolverRun, step: Step) -> str:
    """Return a sentence on how much a step's question reveals about one character, the secret.

    This is the measure in the blog post “Entropy, Information, and Guess Who”: the entropy, in
    nats, of two classes, the secret and everyone else.
    """
    nats, name = impurities(step.asked.split, run.secret), run.start.board.names[run.secret]
    return (
        f"By the blog's measure, {name} against the rest, the entropy was {nats.before:.4f} nats "
        f"and the gain is {nats.gain:.4f}."
    )


def ending(run: SolverRun) -> str:
    """Return the closing sentence of a simulated game: who was found, and in how many questions."""
    end, board = run.end, run.start.board
    misses = sum(step.is_wrong_guess for step in run.steps)
    names, asked = board.names_in(run.found), counted(len(run.steps) - misses, "question")
    if end.mistakes:
        asked += f" and {misses:,} wrong guess{'es' * (misses > 1)}" if misses else ""
        if end.likeliest != run.secret:
            return f"The solver gives up after {asked}: the answers are too often wrong."
        sure = percent(end.probability(run.found))
        conflicts = conflicts_in_words(end, run.secret)
        return f"It is {names[0]}. The solver is {sure} sure after {asked}. {conflicts}".strip()
    gained = run.bits_left(run.start) - run.bits_left(end)
    if len(names) == 1:
        return f"It is {names[0]}. It took {asked} to remove all {gained:.3f} bits of uncertainty."
    if not end.is_unweighted:
        return (
            f"After {asked}, no useful question is left. Likeliest: {likeliest_in_words(end, 5)}."
        )
    return (
        f"After {asked} and {gained:.3f} bits, {listed(names)} are left. "
        "No trait tells them apart, so the solver would have to guess."
    )
