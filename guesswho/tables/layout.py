"""Every decision about a file, and the options that overrule them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from guesswho.tables.table import Kind
from guesswho.text import counted, listed


class NamesIn(StrEnum):
    KEYS = "keys"  # owl: [flies, hunts]
    LISTS = "lists"  # flies: [owl, bat]


class Role(StrEnum):
    """What a column is for. Each value reads well before a heading."""

    NAMES = "names in"
    PRIOR = "priors in"
    PICTURE = "pictures in"
    LEFT_OUT = "left out"
    TRAIT = "trait"


@dataclass(frozen=True)
class Options:
    header: bool | None = None
    ignore: Collection[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    expected: Collection[str] = ()  # a first row that holds all these headings is the header
    names_in: str | None = None
    name_column: str | None = None
    keep_columns: Collection[str] = ()
    prior_column: str | None = None
    picture_column: str | None = None


@dataclass
class Layout:
    format: str = ""  # with its separator or its sheet
    shape: str = ""  # of a document; of a sheet, where its header is
    skipped: list[int] = field(default_factory=list)  # lines
    is_sideways: bool = False
    decimal_comma: bool = False  # whether 1,250 is less than two
    roles: dict[str, Role] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)

    def headings(self, role: Role) -> list[str]:
        return [heading for heading, its_role in self.roles.items() if its_role is role]

    def __str__(self) -> str:
        lines = listed(list(map(str, sorted(self.skipped))), most=6)
        turned = "a column for each character" if self.is_sideways else ""
        skipped = lines and f"skipped line{'s' * (len(self.skipped) > 1)} {lines}"
        rows = (self.format, self.shape, skipped, turned)
        kinds = Counter(self.kinds[heading] for heading in self.headings(Role.TRAIT))
        found = {role: list(map(repr, self.headings(role))) for role in Role if role != Role.TRAIT}
        columns = [f"{role} {listed(each, most=6)}" for role, each in found.items() if each]
        columns += [counted(n, kind).replace("rys", "ries") for kind, n in kinds.items()]
        return f"Read as {'; '.join(filter(None, rows))}.\nColumns: {'; '.join(columns)}."
