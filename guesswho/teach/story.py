"""The narration of a simulated game for `watch`, for both the screen and plain text."""

from guesswho.board.question import tests_in
from guesswho.board.sets import contains, singleton
from guesswho.game.solver_run import SolverRun, Step
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.scoring import has_costs
from guesswho.teach.chances import conflicts_in_words, likeliest_in_words, percent
from guesswho.teach.one_vs_rest import impurities
from guesswho.text import counted, listed


def explain_choice(run: SolverRun, step: Step) -> str:
    """Return an explanation of why the solver chose this step's question over the others."""
    belief, asked = step.before, step.asked
    if step.is_wrong_guess:
        cause = "" if belief.is_confident else "Nothing useful is left to ask. "
        return f"{cause}It guesses, {percent(belief.probability(asked.yes))} sure."
    top, *others = step.ranking
    smaller, larger = sorted(asked.split.sizes)
    if run.solution and asked.yes not in (top.yes, top.no):
        less, least = (
            ("fewer questions", "fewest") if belief.is_unweighted else ("less cost", "least")
        )
        proof = least if run.solution.proven else f"{least} that the search found"
        return (
            f"Entropy would ask “{phrase_briefly(belief.board, top.question)}”, but this split of "
            f"{smaller} and {larger} leads to {less} in all: the {proof}."
        )
    among = " found" if belief.is_capped else " on offer"
    if not belief.is_unweighted:
        noise = ", less the noise" if belief.mistakes or asked.unknown else ""
        cost = f" for its cost of {asked.cost:g}" if has_costs(belief.board) else ""
        return (
            f"A yes is {percent(asked.probability_of_yes)} likely. Its entropy{noise}"
            f"{',' * bool(noise)} is {asked.bits:.3f} bits: the most{among}{cost}."
        )
    if larger - smaller <= 1:
        reason = f"It splits {smaller} and {larger}, and nothing can be more even."
    else:
        reason = f"It splits {smaller} and {larger}, the most even{among}."
    if not others:
        return f"{reason} No other question splits them differently."
    if min(others[0].split.sizes) < smaller:
        return f"{reason} The next best gives {others[0].bits:.3f} bits."
    lengths = [len(list(tests_in(each.question))) for each in (asked, others[0])]
    tie_break = "is the simplest to say" if lengths[0] < lengths[1] else "comes first on the board"
    return f"{reason} Of its equals, it {tie_break}."


def explain_outcome(run: SolverRun, step: Step) -> str:
    """Return a comparison of the information that an answer gave with what was expected of it."""
    gained, expected = run.bits_gained(step), step.asked.bits
    if step.before.is_unweighted:
        before, after = (each.candidates.bit_count() for each in (step.before, step.after))
        luck = gained - expected
        verdict = "as expected" if abs(luck) < 5e-4 else "lucky" if luck > 0 else "unlucky"
        return (
            f"{before:,} → {counted(after, 'card')}. Gained log₂({before}/{after}) = "
            f"{gained:.3f} bits against {expected:.3f} expected: {verdict}."
        )
    was, now = (each.probability(singleton(run.secret)) for each in (step.before, step.after))
    remark = "That answer is wrong! " * run.is_wrong_answer(step)
    if contains(step.asked.unknown, run.secret):
        remark = "The board does not say, so a coin answered. "
    return (
        f"{remark}{run.start.board.names[run.secret]} goes from {percent(was)} to "
        f"{percent(now)}: {gained:+.3f} bits against {expected:.3f} expected."
    )


def aside(run: SolverRun, step: Step, answered: bool = True) -> str:
    """Return an extra line about a step: its gain for the secret against everyone else, in nats.

    That measure needs equally likely cards, so otherwise the line lists the likeliest characters,
    after the answer if `answered` and before it if not.
    """
    belief = step.after if answered else step.before
    if not belief.is_unweighted:
        return f"Likeliest: {likeliest_in_words(belief)}."
    nats = impurities(step.asked.split, run.secret)
    name = belief.board.names[run.secret]
    return f"{name} against the rest: {nats.before:.4f} nats, gain {nats.gain:.4f}."


def ending(run: SolverRun) -> str:
    """Return the closing sentence of a simulated game: who was found, and in how many questions."""
    end, board = run.end, run.start.board
    misses = sum(step.is_wrong_guess for step in run.steps)
    names, asked = board.names_in(run.found), counted(len(run.steps) - misses, "question")
    if end.mistakes:
        asked += f" and {misses:,} wrong guess{'es' * (misses > 1)}" if misses else ""
        if end.likeliest != run.secret:
            return f"It gives up after {asked}: the answers are too often wrong."
        sure = percent(end.probability(run.found))
        misfits = conflicts_in_words(end, run.secret)
        return f"It is {names[0]}: {sure} sure after {asked}. {misfits}".strip()
    gained = run.bits_left(run.start) - run.bits_left(end)
    if len(names) == 1:
        return f"It is {names[0]}: found in {asked}, which gave all {gained:.3f} bits."
    if not end.is_unweighted:
        return f"After {asked}, nothing useful is left to ask: {likeliest_in_words(end, 5)}."
    return (
        f"After {asked} and {gained:.3f} bits, {listed(names)} are left. "
        "They are twins, so only guessing can part them."
    )
