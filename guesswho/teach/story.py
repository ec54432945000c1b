"""The sentences that tell a hunt, the same on a screen and in plain text."""

import math

from guesswho.board.questions.question import tests_in
from guesswho.board.questions.wording import brief
from guesswho.game.hunt import Hunt, Step
from guesswho.teach.one_against_the_rest import impurities
from guesswho.text import counted, listed


def why_it_won(hunt: Hunt, step: Step) -> str:
    asked, (top, *others) = step.asked, step.ranking
    smaller, larger = sorted(asked.sizes)
    if hunt.solution and asked.yes not in (top.yes, top.no):
        proof = "fewest" if hunt.solution.proven else "fewest that the search found"
        return (
            f"Entropy would ask “{brief(hunt.vocabulary.board, top.question)}”, but this split of "
            f"{smaller} and {larger} leads to fewer questions in all: the {proof}."
        )
    if larger - smaller <= 1:
        reason = f"It splits {smaller} and {larger}, and nothing can be more even."
    else:
        known = " found" if hunt.vocabulary.is_capped(step.before) else " on offer"
        reason = f"It splits {smaller} and {larger}, the most even{known}."
    if not others:
        return f"{reason} No other question splits them differently."
    if min(others[0].sizes) < smaller:
        return f"{reason} The next best gives {others[0].bits:.3f} bits."
    lengths = [len(list(tests_in(each.question))) for each in (asked, others[0])]
    tie_break = "is the simplest to say" if lengths[0] < lengths[1] else "comes first on the board"
    return f"{reason} Of its equals, it {tie_break}."


def what_came_of_it(step: Step) -> str:
    before, after = step.before.bit_count(), step.after.bit_count()
    luck = step.bits_gained - step.asked.bits
    verdict = "as expected" if abs(luck) < 5e-4 else "lucky" if luck > 0 else "unlucky"
    return (
        f"{before:,} → {counted(after, 'card')}. Gained log₂({before}/{after}) = "
        f"{step.bits_gained:.3f} bits against {step.asked.bits:.3f} expected: {verdict}."
    )


def against_the_rest(hunt: Hunt, step: Step) -> str:
    nats = impurities(step.asked, hunt.secret)
    name = hunt.vocabulary.board.names[hunt.secret]
    return f"{name} against the rest: {nats.before:.4f} nats, gain {nats.gain:.4f}."


def ending(hunt: Hunt) -> str:
    board = hunt.vocabulary.board
    names, asked = board.names_in(hunt.found), counted(len(hunt.steps), "question")
    gained = math.log2(len(board.names) / len(names))
    if len(names) > 1:
        return (
            f"After {asked} and {gained:.3f} bits, {listed(names)} are left. "
            "They are twins, so only guessing can part them."
        )
    return f"It is {names[0]}: found in {asked}, which gave all {gained:.3f} bits."
