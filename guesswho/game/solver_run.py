"""A simulated game in which the solver finds one secret, with a record of every step.

The `watch` command and its screen replay the record, and `teach/story.py` explains it.
"""

from collections.abc import Callable
from math import log2
from random import Random
from typing import NamedTuple

from guesswho.board.question import Question, is_guess, name_test
from guesswho.board.sets import Character, CharacterSet, contains, singleton
from guesswho.solver.belief import Belief
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import QuestionNode
from guesswho.solver.scoring import ScoredQuestion

SECONDS_TO_PLAN = 3  # The time allowed for the search for an optimal tree.
_MAX_STEPS = 100  # At an error rate near 0.5, a run could otherwise take thousands of steps.


class Step(NamedTuple):
    """One question in a simulated game, with its answer and the belief before and after it."""

    before: Belief
    greedy_choice: ScoredQuestion | None  # The best question by information gain per unit of cost.
    solution: Solution | None  # The tree that the solver was following, if any.
    choice: ScoredQuestion  # The solver's move. A guess is recorded only if it would be wrong.
    asked: ScoredQuestion  # This is `choice`, unless a person had another question asked.
    answer: bool
    after: Belief

    @property
    def is_overridden(self) -> bool:
        """Whether the person watching replaced the solver's question at this step with another."""
        return self.asked.question != self.choice.question

    @property
    def is_wrong_guess(self) -> bool:
        """Whether the solver guessed a name at this step and was told no.

        It is always false in a game that assumes that every answer is true.
        """
        return bool(self.before.mistakes) and is_guess(self.asked.question) and not self.answer


class SolverRun(NamedTuple):
    """The record of a simulated game in which the solver asks questions to find one secret."""

    start: Belief
    secret: Character
    steps: list[Step]
    solution: Solution | None  # The latest tree followed, or None for the greedy questioner.

    def belief_after(self, steps: int) -> Belief:
        """Return the solver's belief about the secret after this number of steps."""
        return self.steps[steps - 1].after if steps else self.start

    @property
    def end(self) -> Belief:
        """The solver's belief about the secret after its last question."""
        return self.belief_after(len(self.steps))

    @property
    def found(self) -> CharacterSet:
        """The solver's final candidates, or only the likeliest if answers may be wrong."""
        return singleton(self.end.likeliest) if self.start.mistakes else self.end.candidates

    def bits_left(self, belief: Belief) -> float:
        """Return the information that a belief still lacks: −log₂ of its probability of the secret.

        Among n equally likely candidates, that is log₂ n bits.
        """
        if belief.is_unweighted:
            return log2(belief.candidates.bit_count())
        return log2(belief.posterior.total / belief.posterior.each[self.secret])

    def bits_gained(self, step: Step) -> float:
        """Return the bits that one answer really gave about the secret: negative if it misled."""
        return self.bits_left(step.before) - self.bits_left(step.after)

    def is_wrong_answer(self, step: Step) -> bool:
        """Return whether the answer given in this step is untrue of the secret character."""
        return contains(step.asked.no if step.answer else step.asked.yes, self.secret)


def run_solver(
    start: Belief, secret: Character, solution: Solution | None = None, seed: int | None = None
) -> SolverRun:
    """Simulate the solver finding `secret`, by following `solution` if given, or else greedily.

    Answers are wrong at random, at the error rate that `start` assumes. If that rate is above zero
    but no answer happens to be wrong, the game is replayed with one of the first few made wrong, so
    that there is a recovery to watch.
    """
    seed = Random(seed).getrandbits(64)  # Both runs must draw the same random numbers.
    run = _simulate(SolverRun(start, secret, [], solution), Random(seed))
    if not start.mistakes or any(map(run.is_wrong_answer, run.steps)):
        return run
    # A guess is always answered truly, and an answer that could go either way is never wrong.
    fallible = [
        place
        for place, step in enumerate(run.steps)
        if not (step.is_wrong_guess or contains(step.asked.unknown, secret))
    ]
    forced_error = Random(seed).choice(fallible[:4]) if fallible else None
    return _simulate(SolverRun(start, secret, [], solution), Random(seed), forced_error)


def ask_instead(
    run: SolverRun,
    index: int,
    question: Question,
    plan: Callable[[Belief], Solution | None],
    seed: int | None = None,
) -> SolverRun:
    """Return a copy of a simulated game that asks `question` at step `index`, and plays on from it.

    The earlier steps are unchanged. `plan` is called with the solver's belief after the new answer.
    It returns the tree of questions to follow, or None to choose each question greedily.
    """
    step, random = run.steps[index], Random(None if seed is None else f"{seed} {index}")
    asked = step.before.score_question(question)
    answer = _answer(step.before, asked, run.secret, random)
    step = step._replace(asked=asked, answer=answer, after=step.before.update(question, answer))
    steps = [*run.steps[:index], step]
    return _simulate(run._replace(steps=steps, solution=plan(step.after)), random)


def _simulate(run: SolverRun, random: Random, forced_error: int | None = None) -> SolverRun:
    """Play a simulated game on to its end, adding its steps to `run`, and return that.

    The answer at step number `forced_error`, if one is given, is made wrong.
    """
    belief, secret, steps = run.end, run.secret, run.steps
    nodes = run.solution.tree.nodes if run.solution else ()
    node = nodes[0] if nodes else None
    while not (belief.mistakes and len(steps) >= _MAX_STEPS):
        greedy_choice = next(iter(belief.ranking(1)), None)
        if isinstance(node, QuestionNode):
            asked = belief.score_question(node.split.question)
        elif greedy_choice and not belief.is_confident:
            asked = greedy_choice
        elif belief.mistakes and belief.likeliest != secret:
            asked = belief.score_question(name_test(belief.board, belief.likeliest))
        else:
            break
        answer = _answer(belief, asked, secret, random, must_be_wrong=len(steps) == forced_error)
        after = belief.update(asked.question, answer)
        steps.append(Step(belief, greedy_choice, run.solution, asked, asked, answer, after))
        belief = after
        if isinstance(node, QuestionNode):
            node = nodes[node.yes if answer else node.no]
    return run


def _answer(
    belief: Belief,
    asked: ScoredQuestion,
    secret: Character,
    random: Random,
    must_be_wrong: bool = False,
) -> bool:
    """Draw the answer to a question about the secret, which is wrong at the belief's error rate.

    If the secret could answer either way, a coin decides.
    """
    error_rate = 0 if is_guess(asked.question) else belief.mistakes
    is_wrong = random.random() < (0.5 if contains(asked.unknown, secret) else error_rate)
    return contains(asked.yes, secret) != (is_wrong or must_be_wrong)
