"""The layout of `--help`: commands grouped by purpose, and options grouped under headings.

scripts/command_reference.py writes the manual's list of commands from the same descriptions.
"""

from typing import Any

import click

# The summaries are repeated here so that listing the commands imports none of them. A test checks
# that each one is the first line of its command's docstring.
COMMAND_GROUPS = {
    "Play": {
        "play": "Play against the computer, or a friend at this keyboard.",
        "host": "Invite a friend on a phone or another computer to a game.",
        "join": "Join a game that a friend is hosting.",
        "history": "List your games, your record, and how your play is changing.",
        "review": "Grade each move of a saved game, by default the latest.",
    },
    "Get advice": {
        "assist": "Get advice on each turn while you play with real cards.",
        "suggest": "Suggest the best next question, given the answers so far.",
        "tree": "Draw a whole strategy, as a cheat sheet or an identification key.",
    },
    "Make boards": {
        "edit": "Make or change a board, from photos, names or another board.",
        "board": "Show a board as a table, check it for problems, or save it.",
        "cards": "Make a set to print: two boards, the deck and a cheat sheet.",
    },
    "Learn the mathematics": {
        "course": "Learn entropy and decision trees in seven short lessons.",
        "watch": "Watch the solver find a secret and explain each question.",
        "explain": "Work out a question's information gain, step by step.",
        "entropy": "Work out the entropy of counts, or the gain of a split.",
        "figures": "Recompute the numbers in the blog post and the lecture.",
    },
    "Compare strategies": {
        "odds": "Show the chance of winning with N cards left against M.",
        "match": "Measure how often computer player A beats player B.",
        "exploit": "Measure how often a bot loses to someone who knows its strategy.",
    },
    "Train decision trees": {
        "learn": "Learn a decision tree or a random forest from a table.",
        "predict": "Predict each row of a table with a saved model.",
    },
}
SUMMARIES = {name: line for group in COMMAND_GROUPS.values() for name, line in group.items()}

OWN_OPTIONS = "Options"
TUNING_OPTIONS = "Options for tuning the learner"
READING_OPTIONS = "Options for reading the file"
_SECTIONS = (OWN_OPTIONS, TUNING_OPTIONS, READING_OPTIONS)
_FLAGS_WIDTH = 24  # Longer flags get a line of their own, which leaves room for the descriptions.


class SectionOption(click.Option):
    """An option that `--help` lists under the heading `section`."""

    def __init__(self, *args: Any, section: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


class SectionedCommand(click.Command):
    """A command whose `--help` lists its own options first, and the others under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for section in _SECTIONS:
            if rows := [describe(each) for each in options if section_of(each) == section]:
                with formatter.section(section):
                    formatter.write_dl(rows, col_max=_FLAGS_WIDTH)


def section_of(option: click.Option) -> str:
    """Return the heading under which an option is listed."""
    return option.section if isinstance(option, SectionOption) else OWN_OPTIONS


def describe(option: click.Option) -> tuple[str, str]:
    """Return an option's flags, as they are typed, and its description with any default.

    This takes the place of Click's own description, which writes ranges in the form `1<=x<=99`.
    """
    flags = " / ".join([", ".join(sorted(option.opts, key=len)), *option.secondary_opts])
    if isinstance(option.type, click.Choice):
        flags += " " + "|".join(map(str, option.type.choices))
    elif not option.is_flag:
        flags += f" {option.metavar}"
    notes = [option.help or ""]
    if option.multiple:
        notes.append("You can repeat this option.")
    if option.required:
        notes.append("[required]")
    if option.show_default:
        notes.append(f"[default: {option.default}]")
    return flags, " ".join(" ".join(notes).split())
