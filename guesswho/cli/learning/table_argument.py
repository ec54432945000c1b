"""The type of a TABLE argument, which is a file or the name of the built-in example table."""

from pathlib import Path
from typing import Any

import click

from guesswho.learn import data

# These are the 14 days of Quinlan's "Induction of Decision Trees" (1986).
WEATHER = Path(data.__file__).with_name("weather.csv")


class _TablePath(click.Path):
    """A path to a table. The name `weather` means the built-in table, unless such a file exists."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == WEATHER.stem and not Path(value).is_file():
            return WEATHER
        return super().convert(value, param, ctx)


TABLE = _TablePath(readable=False, path_type=Path)
