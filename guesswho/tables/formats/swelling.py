"""Measuring a workbook before it is opened, since a tiny one could take all the memory there is.

Calamine fills in every cell up to the farthest, and copies out each shared or repeated text.
"""

import io
import re
import struct
import zipfile
from xml.parsers import expat

from guesswho.tables.grid import check_size
from guesswho.tables.limits import MOST_BYTES, MOST_EXTRA_ROWS, MOST_UNZIPPED
from guesswho.tables.source import Source

# Records of an .xls file, by their names in [MS-XLS]. Those of a cell open with its row and column.
_BOF, _MUL_RK = 0x809, 0xBD
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _MUL_RK}


def check_swelling(content: bytes, source: Source) -> None:
    if content.startswith(b"PK"):
        _Zipped(source).check(zipfile.ZipFile(io.BytesIO(content)))
    else:
        _check_xls(content, source)


def _check_xls(content: bytes, source: Source) -> None:
    from olefile import OleFileIO

    with OleFileIO(io.BytesIO(content)) as streams:
        records = streams.openstream("Workbook" if streams.exists("Workbook") else "Book").read()
    place = last_row = last_column = 0
    while place + 4 <= len(records):
        kind, length = struct.unpack_from("<HH", records, place)
        if kind == _BOF:  # a new sheet
            last_row = last_column = 0
        elif kind in _CELLS:
            row, column = struct.unpack_from("<HH", records, place + 4)
            if kind == _MUL_RK:  # a run of numbers, which ends with its last column
                (column,) = struct.unpack_from("<H", records, place + 2 + length)
            if row > last_row or column > last_column:
                last_row, last_column = max(row, last_row), max(column, last_column)
                check_size(last_row - MOST_EXTRA_ROWS, last_column + 1, None, source)
        place += 4 + length


class _Zipped:
    """Walks the XML of an .xlsx or .ods file, and adds up its cells and its letters."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.lengths = [0]  # of the shared texts, after one that is none
        self.letters = 0

    def check(self, archive: zipfile.ZipFile) -> None:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNZIPPED:
            raise self.source.too_many("bytes when it is unzipped", MOST_UNZIPPED)
        for part in sorted(archive.namelist(), key=lambda name: "sharedstr" not in name.lower()):
            if part.lower().endswith("workbook.bin"):
                raise ValueError  # an .xlsb, which cannot be walked
            self.row = self.column = self.width = 0
            self.rows = self.copies = 1  # how many rows this one stands for, and cells
            self.is_shared = False
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartElementHandler, parser.CharacterDataHandler = self.start, self.text
            with io.BufferedReader(archive.open(part)) as file:  # type: ignore[type-var]
                is_xml = file.peek(512).lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<")
                if is_xml and not part.endswith((".vml", ".svg")):
                    parser.ParseFile(file)

    def start(self, tag: str, given: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c" | "table-cell" | "covered-table-cell":
                columns, self.copies = int(given.get("table:number-columns-repeated", 1)), 1
                self.column, self.is_shared = self.column + columns, given.get("t") == "s"
                if place := re.fullmatch(r"([A-Z]+)(\d+)", given.get("r", "").upper()):
                    self.row, self.column = int(place[2]), _column(place[1])
                if "office:value-type" in given:
                    self.copies = self.rows * columns
                    self.fill()
            case "v" | "is":
                self.fill()
            case "row" | "table-row":
                self.rows = int(given.get("table:number-rows-repeated", 1))
                self.row, self.column = int(given.get("r", self.row + self.rows)), 0
            case "table":
                self.row = self.width = 0
            case "si":
                self.lengths.append(0)
            case "s":  # a run of spaces
                self.grow(int(given.get("text:c", 1)))

    def fill(self) -> None:
        self.width = max(self.width, self.column)
        check_size(self.row - MOST_EXTRA_ROWS, self.width, None, self.source)

    def text(self, text: str) -> None:
        if not self.row:
            self.lengths[-1] += len(text)
        self.grow(self.lengths[int(text) + 1] if self.is_shared and text.isdigit() else len(text))

    def grow(self, letters: int) -> None:
        self.letters += letters * self.copies
        if self.letters > MOST_BYTES:
            raise self.source.too_many("letters in its cells", MOST_BYTES)


def _column(letters: str) -> int:
    """A is 1, and AA is 27."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1]))
