"""The sentences that tell a hunt, the same on a screen and in plain text."""

from guesswho.board.question import tests_in
from guesswho.board.sets import contains, singleton
from guesswho.game.solver_run import SolverRun, Step
from guesswho.language.phrasing import phrase_briefly
from guesswho.solver.scoring import has_costs
from guesswho.teach.chances import leaders_in_words, misfits_in_words, percent
from guesswho.teach.one_vs_rest import impurities
from guesswho.text import counted, listed


def why_it_won(hunt: SolverRun, step: Step) -> str:
    known, asked = step.before, step.asked
    if step.is_wrong_guess:
        cause = "" if known.is_confident else "Nothing useful is left to ask. "
        return f"{cause}It guesses, {percent(known.probability(asked.yes))} sure."
    top, *others = step.ranking
    smaller, larger = sorted(asked.split.sizes)
    if hunt.solution and asked.yes not in (top.yes, top.no):
        less, least = ("fewer questions", "fewest") if known.is_plain else ("less cost", "least")
        proof = least if hunt.solution.proven else f"{least} that the search found"
        return (
            f"Entropy would ask “{phrase_briefly(known.board, top.question)}”, but this split of "
            f"{smaller} and {larger} leads to {less} in all: the {proof}."
        )
    among = " found" if known.is_capped else " on offer"
    if not known.is_plain:
        noise = ", less the noise" if known.mistakes or asked.unknown else ""
        cost = f" for its cost of {asked.cost:g}" if has_costs(known.board) else ""
        return (
            f"A yes is {percent(asked.chance_of_yes)} likely. Its entropy{noise}"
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


def what_came_of_it(hunt: SolverRun, step: Step) -> str:
    gained, expected = hunt.bits_gained(step), step.asked.bits
    if step.before.is_plain:
        before, after = (each.candidates.bit_count() for each in (step.before, step.after))
        luck = gained - expected
        verdict = "as expected" if abs(luck) < 5e-4 else "lucky" if luck > 0 else "unlucky"
        return (
            f"{before:,} → {counted(after, 'card')}. Gained log₂({before}/{after}) = "
            f"{gained:.3f} bits against {expected:.3f} expected: {verdict}."
        )
    was, now = (each.probability(singleton(hunt.secret)) for each in (step.before, step.after))
    remark = "That answer is wrong! " * hunt.is_slip(step)
    if contains(step.asked.unknown, hunt.secret):
        remark = "The board does not say, so a coin answered. "
    return (
        f"{remark}{hunt.start.board.names[hunt.secret]} goes from {percent(was)} to "
        f"{percent(now)}: {gained:+.3f} bits against {expected:.3f} expected."
    )


def aside(hunt: SolverRun, step: Step, answered: bool = True) -> str:
    """The blog's measure, which counts cards; or, where they are weighed, who leads."""
    known = step.after if answered else step.before
    if not known.is_plain:
        return f"Likeliest: {leaders_in_words(known)}."
    nats = impurities(step.asked.split, hunt.secret)
    name = known.board.names[hunt.secret]
    return f"{name} against the rest: {nats.before:.4f} nats, gain {nats.gain:.4f}."


def ending(hunt: SolverRun) -> str:
    end, board = hunt.end, hunt.start.board
    misses = sum(step.is_wrong_guess for step in hunt.steps)
    names, asked = board.names_in(hunt.found), counted(len(hunt.steps) - misses, "question")
    if end.mistakes:
        asked += f" and {misses:,} wrong guess{'es' * (misses > 1)}" if misses else ""
        if end.likeliest != hunt.secret:
            return f"It gives up after {asked}: the answers are too often wrong."
        sure = percent(end.probability(hunt.found))
        misfits = misfits_in_words(end, hunt.secret)
        return f"It is {names[0]}: {sure} sure after {asked}. {misfits}".strip()
    gained = hunt.bits_left(hunt.start) - hunt.bits_left(end)
    if len(names) == 1:
        return f"It is {names[0]}: found in {asked}, which gave all {gained:.3f} bits."
    if not end.is_plain:
        return f"After {asked}, nothing useful is left to ask: {leaders_in_words(end, 5)}."
    return (
        f"After {asked} and {gained:.3f} bits, {listed(names)} are left. "
        "They are twins, so only guessing can part them."
    )
