"""A questioner finds one secret, keeping the reasons for each step."""

from dataclasses import replace
from math import log2
from random import Random
from typing import NamedTuple

from guesswho.board.board import Board
from guesswho.board.question import is_guess, name_test
from guesswho.board.sets import Character, CharacterSet, contains, singleton
from guesswho.solver.belief import Belief
from guesswho.solver.optimal_tree import Solution
from guesswho.solver.question_tree import QuestionNode
from guesswho.solver.scoring import ScoredQuestion, has_unknowns

RANKED = 5
SECONDS_TO_PLAN = 3  # for the optimal strategy
MOST_STEPS = 100  # with mistakes: at a rate near 0.5 a hunt might go on for thousands


class Step(NamedTuple):
    before: Belief
    ranking: list[ScoredQuestion]  # by information
    asked: ScoredQuestion  # a guess is a step only if it is wrong
    answer: bool
    after: Belief

    @property
    def is_wrong_guess(self) -> bool:
        return bool(self.before.mistakes) and is_guess(self.asked.question)


class SolverRun(NamedTuple):
    start: Belief
    secret: Character
    steps: list[Step]
    solution: Solution | None  # what was followed, if it was not entropy

    def known_after(self, steps: int) -> Belief:
        return self.steps[steps - 1].after if steps else self.start

    @property
    def end(self) -> Belief:
        return self.known_after(len(self.steps))

    @property
    def found(self) -> CharacterSet:
        return singleton(self.end.likeliest) if self.start.mistakes else self.end.candidates

    def bits_left(self, known: Belief) -> float:
        """How surprising the secret still is: log₂ n among n that are equally likely."""
        if known.is_plain:
            return log2(known.candidates.bit_count())
        return log2(known.posterior.total / known.posterior.each[self.secret])

    def bits_gained(self, step: Step) -> float:
        """Below 0 after a wrong answer."""
        return self.bits_left(step.before) - self.bits_left(step.after)

    def is_slip(self, step: Step) -> bool:
        return contains(step.asked.no if step.answer else step.asked.yes, self.secret)


def run_solver(
    start: Belief, secret: Character, solution: Solution | None = None, seed: int | None = None
) -> SolverRun:
    """Answers are wrong at the rate that `start` expects. If luck makes none so, one is made so."""
    if solution and has_unknowns(start.board):  # it was planned for the cards' own answers
        start = replace(start, board=_without_unknowns(start.board))
    seed = Random(seed).getrandbits(64)  # both runs throw the same dice
    told = _run(SolverRun(start, secret, [], solution), Random(seed))
    if not start.mistakes or any(map(told.is_slip, told.steps)):
        return told
    fallible = [
        place
        for place, step in enumerate(told.steps)
        if not (step.is_wrong_guess or contains(step.asked.unknown, secret))
    ]
    slip = Random(seed).choice(fallible[:4]) if fallible else None
    return _run(SolverRun(start, secret, [], solution), Random(seed), slip)


def _run(told: SolverRun, random: Random, slip: int | None = None) -> SolverRun:
    known, secret, steps = told.start, told.secret, told.steps
    nodes = told.solution.strategy.nodes if told.solution else ()
    planned = {
        node.split.yes | node.split.no: node.split
        for node in nodes
        if isinstance(node, QuestionNode)
    }
    while not (known.mistakes and len(steps) == MOST_STEPS):
        ranking = known.ranking(RANKED)
        if plan := planned.get(known.candidates):
            asked = known.score_question(plan.question)
        elif ranking and not known.is_confident:
            asked = ranking[0]
        elif known.mistakes and known.likeliest != secret:
            asked = known.score_question(name_test(known.board, known.likeliest))
        else:
            break
        error_rate = 0 if is_guess(asked.question) else known.mistakes
        is_wrong = random.random() < (0.5 if contains(asked.unknown, secret) else error_rate)
        answer = contains(asked.yes, secret) != (is_wrong or len(steps) == slip)
        steps.append(Step(known, ranking, asked, answer, known.update(asked.question, answer)))
        known = steps[-1].after
    return told


def _without_unknowns(board: Board) -> Board:
    return replace(board, traits=tuple(replace(trait, unknown=0) for trait in board.traits))
