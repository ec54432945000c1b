"""Checks on the Python arguments that `read_table` and `load_board` have in common."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from guesswho.errors import GuessWhoError
from guesswho.tables.layout import Notice


def column_list(given: Any, argument: str) -> list[str]:
    """Return as a list an argument that takes either one column heading or several."""
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise GuessWhoError(f"{argument} is a list of headings, not {given!r}.")
    return [given] if isinstance(given, str) else list(map(str, given))


def warn_of_pandas_habits(header: object, sheet: object) -> list[Notice]:
    """Warn about arguments, such as `header=0`, that mean something else in pandas.

    Each one is issued as a Python warning, because the caller has no reason to suspect it, and is
    also returned, to be listed with the result's other warnings.
    """
    messages = []
    if header is not None and str(header) not in ("True", "False"):  # numpy's booleans pass too.
        meaning = "the first row holds the headings" if header else "the first row is data"
        messages.append(
            f"header={header!r} means {bool(header)} here, so {meaning}. It is not a row number, "
            "as it is in pandas. Pass header=True if the first row holds the headings, and "
            "header=False if there are none."
        )
    if isinstance(sheet, Integral):
        messages.append(
            f"sheet={sheet} counts the sheets from 1, and not from 0 as pandas does. "
            "Pass the sheet's name to be sure."
        )
    for message in messages:
        warnings.warn(message, stacklevel=3)
    return list(map(Notice, messages))
