"""The `guesswho history` command, which lists saved games and shows the player's progress."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click

from guesswho.cli import options
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import has_terminal, json_option, print_json, warn
from guesswho.cli.reports import say
from guesswho.game.history import progress
from guesswho.game.history.archive import Archive, GameSummary, printable
from guesswho.solver.duel.advice import Adviser
from guesswho.teach import track_record
from guesswho.text import counted


@click.command("history", cls=SectionedCommand)
@click.option("--plain", is_flag=True, help="Print text, instead of opening a screen.")
@options.seconds_option(0.4, help="The time limit for grading new games, with --plain or --json.")
@options.text_cards_option
@json_option
def command(plain: bool, seconds: float, text_cards: bool, as_json: bool) -> None:
    """List your games, your record, and how your play is changing.

    In a terminal, this opens a screen from which you can review a game. Otherwise it prints text.
    """
    if has_terminal() and not (plain or as_json):
        from guesswho.tui.app import open_screen
        from guesswho.tui.screens.history import HistoryScreen

        open_screen(lambda: HistoryScreen(text_cards))
        return
    with options.interruptible(seconds) as budget:
        archive = Archive(warn)
        list(archive)  # Every game is read first, and grading gets the time that is left.
        for _ in progress.grade(archive, budget, Adviser()):
            pass
    summaries = list(archive)
    archive.save_index()
    if as_json:
        print_json(_as_json(summaries, archive.folder))
    elif summaries:
        _print_games(summaries, archive.folder)
        _print_progress(summaries)
    else:
        say(track_record.NO_GAMES)


def _as_json(summaries: Sequence[GameSummary], folder: Path) -> dict[str, object]:
    """Return the output of `history --json`: the games, the record against each opponent, and
    trends.
    """
    # Joining thousands of paths is slow, so the folder and its separator are made a string once.
    prefix = str(folder / "_")[:-1]
    games = [
        {
            "file": prefix + game.name,
            "opponent": game.opponent,
            "winner": None if game.winner is None else game.roles[game.winner],
            "players": game.roles,
            "played": datetime.fromtimestamp(game.played).astimezone().isoformat("T", "seconds"),
            "board": game.board,
            "rules": game.rules,
            "moves": game.moves,
            "given_away": game.losses
            and {
                role: round(game.total_chance_lost(seat) or 0, 6)
                for seat, role in enumerate(game.roles)
            },
            "proven": game.losses and game.proven,
        }
        for game in summaries
    ]
    return {
        "games": games,
        "records": [score._asdict() for score in progress.scores(summaries)],
        "trends": {
            person: each.total_chance_lost for person, each in progress.trends(summaries).items()
        },
        "ungraded": len(progress.ungraded(summaries)),
    }


def _print_games(summaries: Sequence[GameSummary], folder: Path) -> None:
    say(f"{counted(len(summaries), 'game')} in {folder}, the latest first", bold=True)
    _print_table(
        ("played", "against", "result", "gave away", "file"),
        [
            (
                track_record.when(each),
                track_record.against(each),
                track_record.outcome(each),
                track_record.given_away(each),
                printable(each.name),
            )
            for each in summaries
        ],
    )


def _print_progress(summaries: Sequence[GameSummary]) -> None:
    """Print the games won and lost against each opponent, and whether each player is improving.

    A game is measured by how much the player's moves lowered their chance of winning.
    """
    say()
    say("The record", bold=True)
    _print_table(
        ("against", "won", "lost", "unfinished"),
        [
            (track_record.pairing(each), *map(str, (each.won, each.lost, each.unfinished)))
            for each in progress.scores(summaries)
        ],
    )
    for person, trend in progress.trends(summaries).items():
        say()
        say(f"{track_record.trend_title(person)}, from the earliest game to the latest", bold=True)
        if len(trend.total_chance_lost) > 1:
            print("\n".join(track_record.trend_graph(trend, width=72, height=5)))
        say(track_record.trend_in_words(trend))
    if waiting := len(progress.ungraded(summaries)):
        say()
        say(f"{counted(waiting, 'game')} still to grade: add --seconds 30.", dim=True)


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows of text in left-aligned columns under dimmed headings."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    head, *lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (headings, *rows))
    click.secho(head, dim=True)
    print("\n".join(lines))
