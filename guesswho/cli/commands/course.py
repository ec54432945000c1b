"""`guesswho course`: opens the interactive lessons, or writes their exercises for a teacher."""

from pathlib import Path

import click

from guesswho.board.board import Board
from guesswho.cli.board_options import with_board
from guesswho.cli.help import SectionedCommand
from guesswho.cli.options import text_cards_option
from guesswho.cli.output import has_terminal, json_option, print_json, require_terminal, warn
from guesswho.errors import FileError
from guesswho.files import write_atomically
from guesswho.teach.course.lessons import LESSONS, Lesson, find_lesson
from guesswho.teach.course.worksheet import exercise_json, worksheet_exercises, worksheet_html
from guesswho.text import counted

_WORKSHEET_SEED = 1  # A fixed default lets --worksheet and --json give the same exercises.


@click.command("course", cls=SectionedCommand)
@click.argument("words", metavar="[LESSON]", nargs=-1)
@click.option(
    "--worksheet",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE.html",
    help="Write exercises to print, with the answers on a separate page.",
)
@click.option("--force", is_flag=True, help="Let --worksheet overwrite a file.")
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Any whole number. The same number gives the same exercises.  [default: 1 with "
    "--worksheet or --json, otherwise random]",
)
@text_cards_option
@json_option
@with_board
def command(
    board: Board,
    words: tuple[str, ...],
    worksheet: Path | None,
    force: bool,
    seed: int | None,
    text_cards: bool,
    as_json: bool,
) -> None:
    """Learn entropy and decision trees in seven short lessons.

    LESSON is a number from 1 to 7, or a name such as entropy. Without it, the lessons are listed.
    With --worksheet or --json, only the exercises on that lesson are given.

    \b
    Examples:
      guesswho course entropy
      guesswho course --worksheet week1.html --seed 7
    """
    lesson = find_lesson(" ".join(words)) if words else None
    if len(board) == 1:
        warn("No question can split a board of one card, so the classic cards are used.")
    if worksheet or as_json:
        seed = _WORKSHEET_SEED if seed is None else seed
        exercises = worksheet_exercises(board, seed, lesson)
        if worksheet:
            _check_destination(worksheet, force)
            write_atomically(worksheet, worksheet_html(exercises, board.name, seed))
        if as_json:
            print_json({"exercises": list(map(exercise_json, exercises))})
        else:
            print(
                f"Saved {counted(len(exercises), 'exercise')} to {worksheet}. Print it from a "
                "browser. Another --seed gives other numbers."
            )
    elif lesson or has_terminal():
        _open_course(board, seed, lesson, text_cards)
    else:
        for each in LESSONS:
            print(f"{each.number}. {each.title} ({each.name})\n   {each.summary}")
        print("\nTo start a lesson, run this in a terminal: guesswho course 1")


def _check_destination(path: Path, force: bool) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise FileError(path, "the worksheet is a web page, so end its name in .html.")
    if path.exists() and not force:
        raise FileError(path, "it exists already. Add --force to overwrite it.")


def _open_course(board: Board, seed: int | None, lesson: Lesson | None, text_cards: bool) -> None:
    require_terminal("guesswho course", "For exercises on paper, add --worksheet FILE.html.")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.course import CourseScreen

    open_screen(lambda: CourseScreen(board, text_cards, seed, lesson), warnings=board.warnings)
