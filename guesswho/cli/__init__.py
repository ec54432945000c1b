"""The `guesswho` command. Each subcommand is a module, which is imported only when it is run."""

import atexit
import gc
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from guesswho import __version__
from guesswho.cli.help import COMMAND_GROUPS, SUMMARIES
from guesswho.cli.output import guarded_streams, require_terminal
from guesswho.errors import GuessWhoError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class _LazyGroup(click.Group):
    """A Click group that imports its subcommands lazily, and prints our errors without a
    traceback.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = import_module(f"{__name__}.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by purpose, without importing them."""
        width = max(map(len, SUMMARIES))
        for purpose, summaries in COMMAND_GROUPS.items():
            with formatter.section(purpose):
                formatter.write_dl([(name.ljust(width), line) for name, line in summaries.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """Complete a command's name or one of our own options, without importing the commands."""
        from click.shell_completion import CompletionItem

        names = [name for name in SUMMARIES if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [*(CompletionItem(name, help=SUMMARIES[name]) for name in names), *options]

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # Click suggests only the commands it has loaded.
            raise click.NoSuchCommand(
                error.command_name, possibilities=SUMMARIES, ctx=ctx
            ) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GuessWhoError as error:
            raise click.ClickException(str(error)) from error

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Garbage collection during imports and at exit would take a fifth of a short run.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        # On Windows click would expand the $, %, ~, * and ? in a question.
        kwargs.setdefault("windows_expand_args", False)
        with guarded_streams():
            return super().main(*args, **kwargs)


@click.group(
    "guesswho",
    cls=_LazyGroup,
    invoke_without_command=True,
    epilog="Run guesswho COMMAND --help to see a command's options and examples.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="guesswho", message="%(prog)s %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Play Guess Who, and solve it. With no command, the menu opens."""
    if context.invoked_subcommand is not None:
        return
    if sys.stdin is None:
        raise GuessWhoError("The home screen needs a keyboard, but the input is closed.")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(context.get_help())
        return
    require_terminal("guesswho")
    from guesswho.tui.app import open_screen
    from guesswho.tui.screens.home import HomeScreen

    open_screen(HomeScreen)
