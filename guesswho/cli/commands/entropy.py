"""`guesswho entropy`: works out the impurity of any class counts, or the gain of any split."""

import re
from collections.abc import Sequence

import click

from guesswho.cli.help import SectionedCommand
from guesswho.cli.output import json_option, print_json
from guesswho.cli.reports import print_sections
from guesswho.errors import GuessWhoError
from guesswho.information import gain
from guesswho.teach.impurity import (
    IMPURITY_MEASURES,
    counts_calculation,
    parent_counts,
    split_calculation,
)

_MAX_DIGITS = 15  # A float holds this many digits exactly.
_DECIMAL = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_COUNTS_EXAMPLE = "guesswho entropy 9 5"
_SPLIT_EXAMPLE = "guesswho entropy 2,3 4,0 3,2"


# Unknown options are let through so that "-3" is reported as a negative count.
@click.command("entropy", cls=SectionedCommand, context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="COUNTS...", nargs=-1)
@json_option
def command(words: Sequence[str], as_json: bool) -> None:
    """Work out the entropy of counts, or the gain of a split.

    Give the number of items in each class. For a split, give each branch's counts joined by commas.
    The Gini impurity and the misclassification error are worked out too.

    \b
    Examples:
      guesswho entropy 9 5
      guesswho entropy 2,3 4,0 3,2
    """
    branches = _read_branches(words)
    counts, is_split = parent_counts(branches), len(branches) > 1
    if not as_json:
        print_sections(split_calculation(branches) if is_split else counts_calculation(counts))
        return
    measures = IMPURITY_MEASURES.items()
    result: dict[str, object] = {key: measure.compute(counts) for key, measure in measures}
    if is_split:
        result["gain"] = {key: gain(branches, measure.compute) for key, measure in measures}
    print_json(result)


def _read_branches(words: Sequence[str]) -> list[list[float]]:
    """Parse the arguments of `guesswho entropy` into class counts, one list per branch of a split.

    "2,3 4,0" gives [[2, 3], [4, 0]]. Numbers without commas are one list: "9 5" gives [[9, 5]].
    """
    # A space beside a comma does not start a new branch, so "2, 3 4, 0" is read as "2,3 4,0".
    groups = re.sub(r"\s*,\s*", ",", " ".join(words)).split()
    if not groups:
        raise GuessWhoError(f"Type how many items each class has, as in: {_COUNTS_EXAMPLE}")
    texts = [group.split(",") for group in groups]
    if all(len(branch) == 1 for branch in texts):
        texts = [groups]
    branches = [list(map(_read_count, branch)) for branch in texts]
    for group, branch in zip(groups, branches, strict=False):
        if len(branch) != len(branches[0]):
            raise GuessWhoError(
                f"The branches {groups[0]} and {group} have different numbers of counts. "
                f"Give each a count for every class, even if it is 0, as in: {_SPLIT_EXAMPLE}"
            )
    if not any(map(any, branches)):
        raise GuessWhoError(f"At least one count must be above 0, as in: {_COUNTS_EXAMPLE}")
    return branches


def _read_count(text: str) -> float:
    """Return a typed count or share as a number, or raise an error that says what to type."""
    if not text:
        raise GuessWhoError(f"A comma needs a count on each side, as in: {_SPLIT_EXAMPLE}")
    if not _DECIMAL.fullmatch(text):
        is_negative = _DECIMAL.fullmatch(text.lstrip("-−"))
        raise GuessWhoError(
            f"{text!r} is {'negative' if is_negative else 'not a count'}. "
            f"Type numbers that are 0 or more, as in: {_COUNTS_EXAMPLE}"
        )
    if len(text.replace(".", "")) > _MAX_DIGITS:
        raise GuessWhoError(f"A count is too long. Type at most {_MAX_DIGITS} digits for each.")
    return float(text)
