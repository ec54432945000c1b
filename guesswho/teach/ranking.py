"""A ranking of questions that shows good ones beside bad ones, for `watch` and `suggest`.

The few best questions usually tie, so a list of them teaches nothing. Instead, the first row is the
question that the solver will ask. Below it come questions about a single trait, from best to worst.
Questions with the same score share a row.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from guesswho.board.board import NAME
from guesswho.board.question import Question, Split, TraitTest
from guesswho.board.sets import CharacterSet
from guesswho.drawing.charts import bar
from guesswho.solver.belief import Belief
from guesswho.solver.scoring import ScoredQuestion, has_costs
from guesswho.teach.chances import percent

_MAX_COMPOUND_TIES = 9  # A large board has thousands of tied pairs, so the search stops here.
# Scoring a question among weighted cards takes time in proportion to the number of cards. So on a
# large board only a sample is scored, which keeps questions × cards near this number.
_MAX_SCORING_WORK = 200_000
_MIN_SAMPLE = 20

_Item = TypeVar("_Item")


class RankedQuestion(NamedTuple):
    """One row of a ranking: a question, and the other questions that have the same score."""

    scored: ScoredQuestion
    ties: tuple[ScoredQuestion, ...] = ()
    may_have_more_ties: bool = False  # Whether the search for ties was cut short.


def is_one_trait(question: Question) -> bool:
    """Return whether a question is about a single trait, as `hair=red` is, and not about names."""
    return isinstance(question, TraitTest) and question.trait != NAME


def rank_questions(belief: Belief, chosen: ScoredQuestion, most: int) -> list[RankedQuestion]:
    """Return up to `most` rows: `chosen`, and then the one-trait questions from best to worst.

    Questions that split the cards into the same two groups count as one. If there are too many
    rows, the best and the worst are kept, with an even spread of those between.
    """
    singles, is_sample = _one_trait_questions(belief)
    groups: dict[tuple[float, float], list[ScoredQuestion]] = {}
    for each in sorted(singles, key=_score, reverse=True):
        groups.setdefault(_score(each), []).append(each)
    if is_one_trait(chosen.question):
        first = RankedQuestion(chosen, _ties(chosen, groups.pop(_score(chosen), [])), is_sample)
    elif is_sample:  # A second search of the pairs would take longer than the choice itself did.
        first = RankedQuestion(chosen, may_have_more_ties=True)
    else:
        # The search includes `chosen` itself, and one more to show whether it was cut short.
        ties = _ties(chosen, belief.ranking(_MAX_COMPOUND_TIES + 2))
        is_cut_short = len(ties) > _MAX_COMPOUND_TIES or belief.is_capped
        first = RankedQuestion(chosen, ties[:_MAX_COMPOUND_TIES], is_cut_short)
    rows = [RankedQuestion(best, tuple(ties), is_sample) for best, *ties in groups.values()]
    return [first, *_spread(rows, most - 1)]


def ranking_legend(belief: Belief) -> str:
    """Return the sentences that explain the columns of a ranking to someone who is new to it."""
    sides = "count the cards that give" if belief.is_unweighted else "are the chances of"
    cost = " Questions are ranked by bits for each unit of cost." * has_costs(belief.board)
    return (
        f"“Yes” and “no” {sides} each answer. “Bits” is the expected information gain: 1 bit "
        f"halves the cards. “Ties” counts other questions with the same gain.{cost}"
    )


def with_question(rows: Sequence[RankedQuestion], scored: ScoredQuestion) -> list[RankedQuestion]:
    """Return a ranking with a row for one more question, placed by its score below the first row.

    If the question already has a row, the ranking is unchanged.
    """
    if any(row.scored.question == scored.question for row in rows):
        return list(rows)
    first, *others = rows
    others.insert(0, RankedQuestion(scored))
    return [first, *sorted(others, key=lambda row: _score(row.scored), reverse=True)]


def ranking_columns(
    belief: Belief, rows: Sequence[RankedQuestion], bar_width: int, decimals: int = 3
) -> list[tuple[str, str, str]]:
    """Format the numbers in a table of ranked questions: a line of headings, then one for each row.

    Each line is three strings, so that a screen can colour the middle one, a bar that shows the
    information gain. The first has the yes/no split and the gain, and the last has any cost and the
    number of tied questions. The caller adds each question's wording.
    """
    is_priced = has_costs(belief.board)
    table = [["yes", "no", "bits", *["cost", "bits/cost"] * is_priced, "ties"]]
    for scored, ties, may_have_more in rows:
        chance = scored.probability_of_yes
        if belief.is_unweighted:
            sides = [f"{size:,}" for size in scored.split.sizes]
        else:
            sides = [percent(chance), percent(1 - chance)]
        price = [f"{scored.cost:g}", f"{scored.bits / scored.cost:.{decimals}f}"] * is_priced
        tied = f"{len(ties):,}{'+' * may_have_more}" if ties else ""
        table.append([*sides, f"{scored.bits:.{decimals}f}", *price, tied])
    widths = [max(3, *map(len, column)) for column in zip(*table, strict=True)]
    bars = [" " * bar_width, *(bar(row.scored.bits, bar_width) for row in rows)]
    lines = []
    for cells, drawn in zip(table, bars, strict=True):
        padded = list(map(str.rjust, cells, widths))
        lines.append((" ".join(padded[:3]) + " ", drawn, " " + " ".join(padded[3:])))
    return lines


def _one_trait_questions(belief: Belief) -> tuple[list[ScoredQuestion], bool]:
    """Return the distinct questions about a single trait, such as `hair=red`, with their scores.

    Also return True if there were too many to score, so that the list holds only a selection.
    """
    cards = belief.support
    weights = None if belief.is_unweighted else belief.posterior
    offers = list(belief.vocabulary.single_test_offers(cards, weights))
    sample_size = max(_MIN_SAMPLE, _MAX_SCORING_WORK // len(belief.board))
    is_sample = bool(weights) and len(offers) > sample_size
    if weights:
        if is_sample:  # Sorting by the smaller side makes the sample run from bad to good.
            offers.sort(key=lambda offer: min(offer[0].bit_count(), (cards ^ offer[0]).bit_count()))
        scored = [belief.score_question(test) for _, _, test, _ in _spread(offers, sample_size)]
        if is_sample and (best := belief.best_single_test()):
            scored.insert(0, best)
    else:
        splits = (Split(test, yes, cards ^ yes) for yes, _, test, _ in offers)
        scored = list(map(ScoredQuestion.from_split, splits))
    distinct: dict[object, ScoredQuestion] = {}
    for each in scored:
        distinct.setdefault((_groups(each), each.cost), each)
    return list(distinct.values()), is_sample


def _ties(chosen: ScoredQuestion, others: Iterable[ScoredQuestion]) -> tuple[ScoredQuestion, ...]:
    """Return the questions that score the same as `chosen`, but split the cards differently."""
    tied = (each for each in others if _score(each) == _score(chosen))
    return tuple(each for each in tied if _groups(each) != _groups(chosen))


def _score(scored: ScoredQuestion) -> tuple[float, float]:
    """Return the key for ranking a question: its information gain per unit of cost, then its gain.

    Both are rounded, so that floating-point error does not break a tie.
    """
    return round(scored.bits / scored.cost, 12), round(scored.bits, 12)


def _groups(scored: ScoredQuestion) -> tuple[CharacterSet, CharacterSet]:
    """Return the cards that say yes to a question and those that say no, as a sorted pair.

    Sorting makes a question and its negation, such as "hat" and "no hat", give the same result.
    """
    return min(scored.yes, scored.no), max(scored.yes, scored.no)


def _spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """Return at most `most` evenly spaced items, with the first and, if there is room, the last."""
    if len(items) <= most or most < 2:
        return items[:most]
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]
