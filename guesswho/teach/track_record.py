"""The words of the history, the same on a screen and in plain text."""

import math
from collections.abc import Sequence
from statistics import fmean
from time import localtime, strftime

from guesswho.drawing.charts import chance_graph
from guesswho.game.history.archive import YOU, GameSummary
from guesswho.game.history.progress import Score, Trend
from guesswho.game.state import HUMAN
from guesswho.teach.opponents import opponent_title
from guesswho.text import counted

NO_GAMES = "There are no games yet. Every game that you play is kept here."
_FEWEST_TO_COMPARE = 4


def when(outline: GameSummary) -> str:
    return strftime("%Y-%m-%d %H:%M", localtime(outline.played))


def against(outline: GameSummary) -> str:
    if outline.opponent != HUMAN:
        return opponent_title(outline.opponent)
    others = [role for seat, role in enumerate(outline.roles) if [seat] != outline.local_seats]
    return " v ".join(others)


def outcome(outline: GameSummary) -> str:
    if outline.winner is None:
        return "unfinished"
    if len(outline.local_seats) == 2:
        return f"{outline.roles[outline.winner]} won"
    return "won" if outline.winner in outline.local_seats else "lost"


def given_away(outline: GameSummary) -> str:
    """In points, for each player at this keyboard. Nothing until the game is graded."""
    shares = (outline.given_away(seat) for seat in outline.local_seats)
    return ", ".join(_points(share, outline.proven) for share in shares if share is not None)


def pairing(score: Score) -> str:
    opponent = opponent_title(score.opponent) if score.is_bot else score.opponent
    return opponent if score.person == YOU else f"{score.person} v {opponent}"


def trend_title(person: str) -> str:
    return f"Chance that {person} gave away"


def trend_graph(trend: Trend, width: int, height: int) -> list[str]:
    """A column for each game; or, if they are too many, for the mean of each run of games."""
    shares, columns = trend.given_away, max(1, width - 6)
    run = math.ceil(len(shares) / columns)
    means = [fmean(shares[max(0, end - run) : end]) for end in range(len(shares), 0, -run)]
    top = max(1, math.ceil(max(means) * 10)) / 10
    return chance_graph(means[::-1], width, height, top)


def trend_in_words(trend: Trend) -> str:
    def mean(shares: Sequence[float]) -> str:
        return _points(fmean(shares), trend.proven)

    games = len(trend.given_away)
    if games < _FEWEST_TO_COMPARE:
        return f"{mean(trend.given_away)} points a game, in {counted(games, 'game')}."
    earlier, later = trend.halves
    return (
        f"{mean(later)} points a game in the last {len(later)}, "
        f"and {mean(earlier)} in the {len(earlier)} before."
    )


def _points(share: float, proven: bool) -> str:
    return f"{'' if proven else '~'}{100 * share:.1f}"
