"""A questioner finds one secret, keeping the reasons for each step."""

from typing import NamedTuple

from guesswho.board.questions.question import Split
from guesswho.board.questions.vocabulary import Vocabulary
from guesswho.board.sets import Character, CharacterSet, holds
from guesswho.information import surprise
from guesswho.solver.fewest import Solution
from guesswho.solver.questioner import rank
from guesswho.solver.strategy import Fork

RANKED = 5
SECONDS_TO_PLAN = 3  # for the optimal strategy


class Step(NamedTuple):
    ranking: list[Split]  # by entropy
    asked: Split
    answer: bool

    @property
    def before(self) -> CharacterSet:
        return self.asked.yes | self.asked.no

    @property
    def after(self) -> CharacterSet:
        return self.asked.side(self.answer)

    @property
    def bits_gained(self) -> float:
        return surprise(self.before.bit_count(), self.after.bit_count())


class Hunt(NamedTuple):
    vocabulary: Vocabulary
    secret: Character
    steps: list[Step]
    solution: Solution | None  # what was followed, if it was not entropy

    def left_after(self, steps: int) -> CharacterSet:
        return self.steps[steps - 1].after if steps else self.vocabulary.board.everyone

    @property
    def found(self) -> CharacterSet:
        return self.left_after(len(self.steps))


def hunt(vocabulary: Vocabulary, secret: Character, solution: Solution | None = None) -> Hunt:
    nodes = solution.strategy.nodes if solution else ()
    planned = {
        node.split.yes | node.split.no: node.split for node in nodes if isinstance(node, Fork)
    }
    candidates, steps = vocabulary.board.everyone, []
    while ranking := rank(vocabulary, candidates, RANKED):
        asked = planned.get(candidates, ranking[0])
        steps.append(Step(ranking, asked, holds(asked.yes, secret)))
        candidates = steps[-1].after
    return Hunt(vocabulary, secret, steps, solution)
