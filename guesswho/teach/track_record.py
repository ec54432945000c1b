"""The text of the history of past games, for both the screen and plain text."""

import math
from collections.abc import Sequence
from statistics import fmean
from time import localtime, strftime

from guesswho.drawing.charts import chance_graph
from guesswho.game.history.archive import YOU, GameSummary
from guesswho.game.history.progress import Trend, WinLossRecord
from guesswho.game.state import HUMAN
from guesswho.teach.opponents import opponent_title
from guesswho.text import counted

NO_GAMES = "There are no games yet. Every game that you play is kept here."
_MIN_GAMES_TO_COMPARE = 4


def when(game: GameSummary) -> str:
    """Return the local date and time at which a game was played."""
    return strftime("%Y-%m-%d %H:%M", localtime(game.played))


def against(game: GameSummary) -> str:
    """Return who a past game was against, or "A v B" if both players shared this computer."""
    if game.opponent != HUMAN:
        return opponent_title(game.opponent)
    others = [role for seat, role in enumerate(game.roles) if [seat] != game.local_seats]
    return " v ".join(others)


def outcome(game: GameSummary) -> str:
    """Return "won", "lost" or "unfinished", or the winner's name if both players were local."""
    if game.winner is None:
        return "unfinished"
    if len(game.local_seats) == 2:
        return f"{game.roles[game.winner]} won"
    return "won" if game.winner in game.local_seats else "lost"


def given_away(game: GameSummary) -> str:
    """Return, as text, how much a player's imperfect moves lowered their chance of winning a game.

    There is one figure, in percentage points, for each person who played at this keyboard. The text
    is empty if the game has not been graded yet.
    """
    shares = (game.total_chance_lost(seat) for seat in game.local_seats)
    return ", ".join(_points(share, game.proven) for share in shares if share is not None)


def pairing(score: WinLossRecord) -> str:
    """Return the label that says whose wins and losses a record counts, such as "Ann v Bob".

    For someone who had the keyboard to themselves, the label is only the name of the opponent.
    """
    opponent = opponent_title(score.opponent) if score.is_bot else score.opponent
    return opponent if score.person == YOU else f"{score.person} v {opponent}"


def trend_title(person: str) -> str:
    """Return the title of the graph of how much winning probability a person lost in each game."""
    return "Your weak moves" if person == YOU else f"Weak moves by {person}"


def trend_graph(trend: Trend, width: int, height: int) -> list[str]:
    """Return the lines of a chart of the winning probability that a player lost in each game.

    If there are too many games for a column each, a column shows the mean of consecutive games.
    """
    shares, columns = trend.total_chance_lost, max(1, width - 6)
    run = math.ceil(len(shares) / columns)
    means = [fmean(shares[max(0, end - run) : end]) for end in range(len(shares), 0, -run)]
    top = max(1, math.ceil(max(means) * 10)) / 10
    return chance_graph(means[::-1], width, height, top)


def trend_in_words(trend: Trend) -> str:
    """Return a sentence on how far a player's weak moves lower their chance in an average game.

    If there are enough games, it compares the later half with the earlier half.
    """

    def mean(shares: Sequence[float]) -> str:
        return _points(fmean(shares), trend.proven)

    games, start = len(trend.total_chance_lost), "They cut the chance of winning by"
    if games < _MIN_GAMES_TO_COMPARE:
        return (
            f"{start} {mean(trend.total_chance_lost)} points a game, in {counted(games, 'game')}."
        )
    earlier, later = trend.halves
    return (
        f"{start} {mean(later)} points a game in the last {len(later)}, "
        f"and {mean(earlier)} in the {len(earlier)} before."
    )


def _points(share: float, proven: bool) -> str:
    """Format a probability as percentage points, marked with "~" if it is only an estimate."""
    return f"{'' if proven else '~'}{100 * share:.1f}"
