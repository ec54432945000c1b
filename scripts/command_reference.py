"""Write the list of commands in docs/reference/commands.md: python scripts/command_reference.py

The text between `START` and `END` is replaced, from the same descriptions that `--help` shows.
Click's formatter is not used, so the result does not depend on its version or on the terminal.
"""

import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

import click

from guesswho.cli.help import COMMAND_GROUPS, READING_OPTIONS, SUMMARIES, describe, section_of

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "commands.md"
START = "<!-- scripts/command_reference.py writes from here, using the commands' help. -->\n"
END = "<!-- The generated part ends here. -->\n"
COMMANDS = {name: import_module(f"guesswho.cli.commands.{name}").command for name in SUMMARIES}


def options_of(command: click.Command) -> list[click.Option]:
    return [each for each in command.params if isinstance(each, click.Option)]


def shared_options() -> dict[str, click.Option]:
    """Return the options that several commands have, always with the same description, by flag."""
    uses = defaultdict(list)
    for command in COMMANDS.values():
        for option in options_of(command):
            uses[option.opts[0]].append(option)
    return {
        flag: options[0]
        for flag, options in sorted(uses.items())
        if len(options) > 1 and len(set(map(describe, options))) == 1
    }


def table(options: Iterable[click.Option]) -> str:
    """Return a Markdown table of options and their descriptions."""
    rows = ["| option | meaning |", "|---|---|"]
    for flags, meaning in map(describe, options):
        rows.append("| `{}` | {} |".format(flags.replace("|", r"\|"), meaning))
    return "\n".join(rows)


def paragraph(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, break_on_hyphens=False)


def command_blocks(name: str, shared: dict[str, click.Option]) -> Iterator[str]:
    """Yield the heading, paragraphs, examples and options of one command."""
    command = COMMANDS[name]
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    words = [a.metavar or (a.name if a.required else f"[{a.name}]").upper() for a in arguments]
    yield f"### `{' '.join([name, *words])}`"
    description, _, examples = inspect.cleandoc(command.help).partition("\b\nExamples:\n")
    yield paragraph(description)
    if examples:
        yield f"```sh\n{textwrap.dedent(examples)}\n```"
    options = options_of(command)
    if own := [each for each in options if each.opts[0] not in shared]:
        yield table(own)
    common = [each for each in options if each.opts[0] in shared]
    names = [f"`{each.opts[0]}`" for each in common if section_of(each) != READING_OPTIONS]
    if len(names) < len(common):
        names.append("the options for reading a file")
    if names:
        yield paragraph(f"Shared options: {', '.join(names)}.")


def blocks() -> Iterator[str]:
    """Yield the generated part of the page, one Markdown block at a time."""
    shared = shared_options()
    for purpose, names in COMMAND_GROUPS.items():
        yield f"## {purpose}"
        for name in names:
            yield from command_blocks(name, shared)
    yield "## Shared options"
    yield table(each for each in shared.values() if section_of(each) != READING_OPTIONS)
    yield "## Options for reading a file"
    yield paragraph(
        "These overrule [what guesswho infers](file-formats.md) about a file. `learn` and "
        "`predict` take only `--encoding`, `--header`, `--ignore` and `--sheet`."
    )
    yield table(each for each in shared.values() if section_of(each) == READING_OPTIONS)


def current_page() -> str:
    """Return the text that the page should have."""
    before, rest = PAGE.read_text(encoding="utf-8").split(START)
    return "\n\n".join([before + START.rstrip(), *blocks(), END + rest.split(END)[1]])


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
