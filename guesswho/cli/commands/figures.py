"""`guesswho figures`: recomputes the numbers published in a blog post and a lecture on entropy."""

import click

from guesswho.board.load import load_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json
from guesswho.cli.reports import say
from guesswho.teach.figures import HEADINGS, SOURCES, figures


@click.command("figures", cls=SectionedCommand)
@json_option
def command(as_json: bool) -> None:
    """Recompute the numbers in the blog post and the lecture.

    The sources are the blog post "Entropy, Information, and Guess Who" and the lecture "Decision
    Trees". Each number that they print is shown beside the one that is computed here.
    """
    checked = figures(load_board())
    if as_json:
        print_json({"figures": [figure._asdict() for figure in checked]})
        return
    for source, title in SOURCES.items():
        say(title, bold=True)
        say(HEADINGS, dim=True)
        for figure in checked:
            if figure.source == source:
                say(figure.row, bold=True)
                say(figure.note, indent=4)
        say()
