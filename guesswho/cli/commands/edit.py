"""The `guesswho edit` command, which opens the board editor."""

from pathlib import Path

import click

from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import require_terminal
from guesswho.game.editing.controller import open_for_editing


@click.command("edit", cls=SectionedCommand)
@click.argument("file", metavar="FILE.yaml", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="BOARD",
    help="Start as a copy of classic, 2018, animals, or any board file or spreadsheet.",
)
@click.option(
    "--photos",
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="Add a card for each photo in this folder, named after its file.",
)
def command(file: Path, source: str | None, photos: Path | None) -> None:
    """Make or change a board, from photos, names or another board.

    Ctrl-S saves. A spreadsheet, or a YAML file with comments, is never overwritten: the board is
    saved as a copy beside it.

    \b
    Examples:
      guesswho edit family.yaml
      guesswho edit my-box.yaml --from classic
    """
    controller = open_for_editing(file, source, photos)
    require_terminal("edit", "Without one, write a spreadsheet and check it with guesswho board.")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.editor import EditorScreen
    from guesswho.tui.screens.new_board import NewBoardScreen

    first_page = EditorScreen if controller.board.names else NewBoardScreen
    open_screen(lambda: first_page(controller))
    if controller.last_save:
        print(controller.last_save)
