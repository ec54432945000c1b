"""Reads one sheet of an Excel or OpenDocument workbook into rows of text, using calamine.

A workbook is measured before it is opened, because a tiny file could use up all the memory.
Calamine allocates every cell up to the farthest one, and makes a copy of each shared or repeated
string.
"""

import io
import re
import struct
import zipfile
from datetime import datetime
from typing import TypeAlias
from xml.parsers import expat

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from guesswho.errors import GuessWhoError
from guesswho.tables.grid import SheetRow, check_size, quoted_list
from guesswho.tables.layout import FlawNotice, UnreadNotice
from guesswho.tables.limits import MAX_BYTES, MAX_DECOMPRESSED_BYTES, MAX_EXTRA_ROWS
from guesswho.tables.source import TableSource, quote_text
from guesswho.text import fold

# Record types of an .xls file, named as in the [MS-XLS] specification. The record of a cell
# begins with its row and column.
_BOF, _MUL_RK = 0x809, 0xBD
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _MUL_RK}

_Place: TypeAlias = tuple[int, int]  # The row and column of a cell, counting from 1.


def _scan(content: bytes, source: TableSource) -> dict[str, list[_Place]] | None:
    """Raise an error if the workbook would have too many cells or too much text once it is opened.

    Return the cells that are merged down a column in each sheet of an .ods file, because calamine
    reports those only for Excel's formats. For those formats, return None.
    """
    if not content.startswith(b"PK"):
        _check_xls(content, source)
        return None
    scanner, archive = _ZipScanner(source), zipfile.ZipFile(io.BytesIO(content))
    scanner.check(archive)
    return scanner.merged if "content.xml" in archive.namelist() else None


def _check_xls(content: bytes, source: TableSource) -> None:
    """Scan the binary records of an .xls file, and raise an error if a cell lies beyond the size
    limits.
    """
    from olefile import OleFileIO

    with OleFileIO(io.BytesIO(content)) as streams:
        records = streams.openstream("Workbook" if streams.exists("Workbook") else "Book").read()
    place = last_row = last_column = 0
    while place + 4 <= len(records):
        kind, length = struct.unpack_from("<HH", records, place)
        if kind == _BOF:  # A new sheet begins.
            last_row = last_column = 0
        elif kind in _CELLS:
            row, column = struct.unpack_from("<HH", records, place + 4)
            if kind == _MUL_RK:  # This is a run of numbers, and ends with its last column.
                (column,) = struct.unpack_from("<H", records, place + 2 + length)
            if row > last_row or column > last_column:
                last_row, last_column = max(row, last_row), max(column, last_column)
                check_size(last_row - MAX_EXTRA_ROWS, last_column + 1, None, source)
        place += 4 + length


class _ZipScanner:
    """Streams the XML in an .xlsx or .ods file, to check its cells and text against the size
    limits.
    """

    def __init__(self, source: TableSource) -> None:
        self.source = source
        self.lengths = [0]  # The length of each shared string, after one placeholder.
        self.letters = 0  # The total length of the text in all cells so far.
        self.merged: dict[str, list[_Place]] = {}  # The top cells of merges, by .ods sheet.
        self.sheet = ""  # The name of the current .ods sheet.

    def check(self, archive: zipfile.ZipFile) -> None:
        """Measure every XML part of the archive, starting with the shared strings that cells refer
        to.
        """
        if sum(part.file_size for part in archive.infolist()) > MAX_DECOMPRESSED_BYTES:
            raise self.source.too_many("bytes when it is unzipped", MAX_DECOMPRESSED_BYTES)
        for part in sorted(archive.namelist(), key=lambda name: "sharedstr" not in name.lower()):
            if part.lower().endswith("workbook.bin"):
                raise ValueError  # An .xlsb file is not XML, so it cannot be measured.
            self.row = self.column = self.width = 0
            self.rows = self.copies = 1  # How often the current row and cell are repeated.
            self.is_shared = False  # Whether the current cell refers to a shared string.
            self.tag = ""  # The tag that was opened last.
            self.in_shared_strings = False
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartElementHandler, parser.CharacterDataHandler = self.start, self.text
            with io.BufferedReader(archive.open(part)) as file:  # type: ignore[type-var]
                is_xml = file.peek(512).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<")
                if is_xml and not part.endswith((".vml", ".svg")):
                    parser.ParseFile(file)

    def start(self, tag: str, given: dict[str, str]) -> None:
        """Handle an opening XML tag of a workbook, keeping track of the current row and column."""
        self.tag = tag.rpartition(":")[2]
        match self.tag:
            case "c" | "table-cell" | "covered-table-cell":
                columns, self.copies = int(given.get("table:number-columns-repeated", 1)), 1
                self.column, self.is_shared = self.column + columns, given.get("t") == "s"
                if place := re.fullmatch(r"([A-Z]+)(\d+)", given.get("r", "").upper()):
                    self.row, self.column = int(place[2]), _column_number(place[1])
                if "office:value-type" in given:
                    self.copies = self.rows * columns
                    self.mark_filled()
                is_tall = given.get("table:number-rows-spanned", "1") != "1"
                if is_tall and given.get("table:number-columns-spanned", "1") == "1":
                    self.merged.setdefault(self.sheet, []).append((self.row, self.column))
            case "v" | "is" if self.column:  # Charts and links to other files have values too.
                self.mark_filled()
            case "row" | "table-row":
                self.rows = int(given.get("table:number-rows-repeated", 1))
                self.row, self.column = int(given.get("r", self.row + self.rows)), 0
            case "table":
                self.row = self.width = 0
                self.sheet = given.get("table:name", "")
            case "si":
                self.in_shared_strings = True
                self.lengths.append(0)
            case "s":  # This is a run of spaces.
                self.add_text(int(given.get("text:c", 1)))

    def mark_filled(self) -> None:
        """Record that the workbook cell being scanned has a value. Raise if it is beyond the
        limits.
        """
        self.width = max(self.width, self.column)
        check_size(self.row - MAX_EXTRA_ROWS, self.width, None, self.source)

    def text(self, text: str) -> None:
        """Count a piece of a workbook's XML text towards the limit on the total length of text.

        An .xlsx cell may hold only an index into a table of shared strings. The length of the
        string that it points to is then counted instead.
        """
        if self.in_shared_strings:
            self.lengths[-1] += len(text)
        # Numbers also appear in formulas, validation rules and page headers, where they are text.
        is_index = self.is_shared and self.tag == "v" and text.isdigit()
        self.add_text(self.lengths[int(text) + 1] if is_index else len(text))

    def add_text(self, letters: int) -> None:
        """Add `letters` to the workbook's total length of text, and raise an error past the limit.

        An .ods file may store a cell once with a repeat count, and every copy is counted.
        """
        self.letters += letters * self.copies
        if self.letters > MAX_BYTES:
            raise self.source.too_many("letters in its cells", MAX_BYTES)


def _column_number(letters: str) -> int:
    """Convert a spreadsheet's column letters to a number: A is 1, and AA is 27."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1]))


def read_workbook(content: bytes, source: TableSource) -> list[SheetRow]:
    """Return the non-blank rows of one sheet of a workbook, as text, as a CSV export would have
    them.
    """
    try:
        merged_in_ods = _scan(content, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = book.get_sheet_by_name(_choose_sheet(book, source))
        last_row, last_column = sheet.end or (0, 0)
        check_size(last_row - MAX_EXTRA_ROWS, last_column + 1, None, source)
        found = sheet.to_python(skip_empty_area=False)
        tall = _tall_merges(sheet) if merged_in_ods is None else merged_in_ods.get(sheet.name, [])
    except (GuessWhoError, KeyboardInterrupt):
        raise
    except BaseException:  # A Rust panic in calamine is not an Exception.
        raise source.error(
            "this binary file is damaged, is locked by a password, or is not an .xlsx, .xls or "
            ".ods workbook. Save it again in one of those formats, or as CSV UTF-8."
        ) from None
    if place := min(tall, default=None):
        flaw = f"In column {place[1]}, line {place[0]} is merged with the cells below it,"
        advice = "Unmerge such cells, and fill them in."
        source.warn(FlawNotice(f"{flaw} which were read as blank. {advice}"))
    source.layout.format = f"the sheet {quote_text(sheet.name)} of a workbook"
    rows = (
        SheetRow(n, [source.clean(_cell_text(cell), n) for cell in row])
        for n, row in enumerate(found, 1)
    )
    return [row for row in rows if any(row.cells)]


def _tall_merges(sheet: CalamineSheet) -> list[_Place]:
    """Return the top cell of each run of cells merged down one column of an Excel sheet."""
    merged = sheet.merged_cell_ranges or ()
    return [(top + 1, left + 1) for (top, left), end in merged if top < end[0] and left == end[1]]


def _choose_sheet(book: CalamineWorkbook, source: TableSource) -> str:
    """Return the name of the sheet to read: the one given by `--sheet`, or the first visible
    table.
    """
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if (wanted := source.options.sheet) is not None:
        known = {str(n): name for n, name in enumerate(names, 1)} | {fold(n): n for n in names}
        if fold(str(wanted)) not in known:
            raise source.error(
                f"it has no sheet {quote_text(str(wanted))}. It has {quoted_list(names)}."
            )
        return known[fold(str(wanted))]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    if len(visible) > 1:  # A table is preferred to a cover sheet with one column of text.
        widths = {name: book.get_sheet_by_name(name).width for name in visible}
        visible = sorted(filter(widths.get, visible), key=lambda name: widths[name] < 2)
    if len(visible) > 1:
        guess = (
            f"The sheet {quote_text(visible[0])} was read, and not "
            f"{quoted_list(visible[1:], 'or')}."
        )
        source.warn(UnreadNotice(f"{guess} Choose one with --sheet."))
    return (visible or names)[0]


def _cell_text(cell: object) -> str:
    """Format a workbook cell as a spreadsheet would export it, so that 2.0 is "2" and True is
    "TRUE".
    """
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15g}"
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
