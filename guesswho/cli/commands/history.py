"""`guesswho history`: every stored game, the record against each opponent, and the trend."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click

from guesswho.cli import options as options
from guesswho.cli.options import json_option
from guesswho.cli.output import has_terminal, print_json, warn
from guesswho.cli.reports import say
from guesswho.game.history import progress
from guesswho.game.history.archive import Archive, GameSummary, printable
from guesswho.solver.duel.advice import Adviser
from guesswho.teach import track_record as words
from guesswho.text import counted


@click.command("history")
@click.option("--plain", is_flag=True, help="Print it as text.")
@options.seconds_option(0.4, help="How long text and JSON may spend on grading new games.")
@options.text_cards_option
@json_option
def command(plain: bool, seconds: float, text_cards: bool, as_json: bool) -> None:
    """List your games, your record, and how your play is changing."""
    if has_terminal() and not (plain or as_json):
        from guesswho.tui.app import open_screen
        from guesswho.tui.screens.improving.history import HistoryScreen

        open_screen(lambda: HistoryScreen(text_cards))
        return
    with options.interruptible(seconds) as budget:
        archive = Archive(warn)
        list(archive)  # reading comes first, and grading gets the time that is left
        for _ in progress.grade(archive, budget, Adviser()):
            pass
    outlines = list(archive)
    archive.save_index()
    if as_json:
        print_json(_as_json(outlines, archive.folder))
    elif outlines:
        _print_games(outlines, archive.folder)
        _print_progress(outlines)
    else:
        say(words.NO_GAMES)


def _as_json(outlines: Sequence[GameSummary], folder: Path) -> dict[str, object]:
    start = str(folder / "_")[:-1]  # joining thousands of paths is slow
    games = [
        {
            "file": start + each.name,
            "opponent": each.opponent,
            "winner": None if each.winner is None else each.roles[each.winner],
            "players": each.roles,
            "played": datetime.fromtimestamp(each.played).astimezone().isoformat("T", "seconds"),
            "board": each.board,
            "rules": each.rules,
            "moves": each.moves,
            "given_away": each.losses
            and {role: round(each.given_away(at) or 0, 6) for at, role in enumerate(each.roles)},
            "proven": each.losses and each.proven,
        }
        for each in outlines
    ]
    return {
        "games": games,
        "records": [score._asdict() for score in progress.scores(outlines)],
        "trends": {person: each.given_away for person, each in progress.trends(outlines).items()},
        "ungraded": len(progress.ungraded(outlines)),
    }


def _print_games(outlines: Sequence[GameSummary], folder: Path) -> None:
    say(f"{counted(len(outlines), 'game')} in {folder}, the latest first", bold=True)
    _print_table(
        ("played", "against", "result", "gave away", "file"),
        [
            (
                words.when(each),
                words.against(each),
                words.outcome(each),
                words.given_away(each),
                printable(each.name),
            )
            for each in outlines
        ],
    )


def _print_progress(outlines: Sequence[GameSummary]) -> None:
    say()
    say("The record", bold=True)
    _print_table(
        ("against", "won", "lost", "unfinished"),
        [
            (words.pairing(each), *map(str, (each.won, each.lost, each.unfinished)))
            for each in progress.scores(outlines)
        ],
    )
    for person, trend in progress.trends(outlines).items():
        say()
        say(f"{words.trend_title(person)}, from the earliest game to the latest", bold=True)
        if len(trend.given_away) > 1:
            print("\n".join(words.trend_graph(trend, width=72, height=5)))
        say(words.trend_in_words(trend))
    if waiting := len(progress.ungraded(outlines)):
        say()
        say(f"{counted(waiting, 'game')} still to grade: add --seconds 30.", dim=True)


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    head, *lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (headings, *rows))
    click.secho(head, dim=True)
    print("\n".join(lines))
