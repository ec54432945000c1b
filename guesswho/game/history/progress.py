"""A player's progress: wins and losses against each opponent, and the quality of their moves.

Quality is measured by the winning probability that their moves lost, compared with the best moves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from guesswho.game.history.archive import YOU, Archive, GameSummary
from guesswho.game.review import SECONDS_TO_REVIEW, review_game
from guesswho.game.state import HUMAN
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.text import alphabetical, fold

GAMES_IN_TREND = 100


class WinLossRecord(NamedTuple):
    """One person's numbers of won, lost and unfinished games against one opponent."""

    person: str
    opponent: str
    is_bot: bool  # Whether the opponent is a bot.
    won: int
    lost: int
    unfinished: int


class Trend(NamedTuple):
    """The winning probability that one person's moves lost, in each of their recent games."""

    total_chance_lost: Sequence[float]  # One total for each graded game, the earliest first.
    proven: bool  # Whether every total is exact, rather than an estimate.

    @property
    def halves(self) -> tuple[Sequence[float], Sequence[float]]:
        """The winning probability lost per game, in the earlier and the later half of the games."""
        middle = len(self.total_chance_lost) // 2
        return self.total_chance_lost[:middle], self.total_chance_lost[middle:]


def scores(summaries: Iterable[GameSummary]) -> list[WinLossRecord]:
    """Count each person's wins and losses against each opponent, most recent opponent first.

    Two people who share a keyboard have a single record, whichever seats they took.
    """
    # Names are matched whatever their case, and are shown in the first spelling that is met.
    spellings: dict[tuple[str, str, bool], tuple[str, str, bool]] = {}
    results: defaultdict[tuple[str, str, bool], Counter[bool | None]] = defaultdict(Counter)
    # Games with the same players and result are grouped first, since there may be thousands.
    groups = Counter(
        (each.opponent, tuple(each.roles), tuple(each.local_seats), each.winner)
        for each in summaries
    )
    for (opponent, roles, local_seats, winner), count in groups.items():
        seat = min(local_seats, key=lambda seat: alphabetical(roles[seat]))
        person = YOU if len(local_seats) == 1 else roles[seat]
        is_bot = opponent != HUMAN
        other = opponent if is_bot else roles[1 - seat]
        pair = spellings.setdefault((fold(person), fold(other), is_bot), (person, other, is_bot))
        has_won = None if winner is None else winner == seat
        results[pair][has_won] += count
    return [
        WinLossRecord(*pair, each[True], each[False], each[None]) for pair, each in results.items()
    ]


def games_in_trend(summaries: Iterable[GameSummary]) -> list[GameSummary]:
    """Return the latest finished games, up to the number that a progress trend covers."""
    return list(islice((each for each in summaries if each.winner is not None), GAMES_IN_TREND))


def ungraded(summaries: Iterable[GameSummary]) -> list[GameSummary]:
    """Return the recent finished games whose moves have not been graded yet."""
    return [each for each in games_in_trend(summaries) if each.losses is None]


def trends(summaries: Iterable[GameSummary]) -> dict[str, Trend]:
    """Return, for each local player, the winning probability lost in each recent graded game."""
    names: dict[str, str] = {}
    games: defaultdict[str, list[tuple[float, bool]]] = defaultdict(list)
    for summary in games_in_trend(summaries):
        for seat in summary.local_seats:
            if (lost := summary.total_chance_lost(seat)) is not None:
                person = names.setdefault(fold(summary.person(seat)), summary.person(seat))
                games[person].append((lost, summary.proven))
    return {
        person: Trend([lost for lost, _ in reversed(each)], all(proven for _, proven in each))
        for person, each in games.items()
    }


def grade(archive: Archive, budget: Budget, adviser: Adviser) -> Iterator[GameSummary]:
    """Grade the moves of recent ungraded games, latest first, until the time budget is spent.

    Each updated summary is stored in the archive and then yielded.
    """
    for summary in ungraded(archive):
        if budget.is_spent:
            return
        if not (game := archive.game(summary)):
            continue
        review = review_game(game, Budget(SECONDS_TO_REVIEW, lambda: budget.is_spent), adviser)
        # An estimate that was cut short by the overall budget is not worth keeping.
        if review.proven or not budget.is_spent:
            losses = [round(float(move.chance_lost), 6) for move in review.moves]
            if len(losses) == summary.moves:  # If not, another terminal has just changed the file.
                archive.keep(graded := summary._replace(losses=losses, proven=review.proven))
                yield graded
