"""An Excel or OpenDocument workbook -> the rows of one sheet, as its CSV would have them."""

import io
from datetime import datetime

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from guesswho.errors import GuessWhoError
from guesswho.tables.formats.swelling import check_swelling
from guesswho.tables.grid import Row, check_size, quoted
from guesswho.tables.limits import MOST_EXTRA_ROWS
from guesswho.tables.notices import Flaw, Unread
from guesswho.tables.source import Source, shown
from guesswho.text import fold


def read_workbook(content: bytes, source: Source) -> list[Row]:
    try:
        check_swelling(content, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = book.get_sheet_by_name(_chosen(book, source))
        last_row, last_column = sheet.end or (0, 0)
        check_size(last_row - MOST_EXTRA_ROWS, last_column + 1, None, source)
        found, merged = sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges or ()
    except (GuessWhoError, KeyboardInterrupt):
        raise
    except BaseException:  # a panic in calamine is no Exception
        problem = "this binary file is damaged, locked by a password, or no .xlsx, .xls or .ods."
        raise source.error(f"{problem} Save it again as one of those, or as CSV UTF-8.") from None
    if tall := [top for top, bottom in merged if top[0] < bottom[0] and top[1] == bottom[1]]:
        flaw = f"In column {min(tall)[1] + 1}, line {min(tall)[0] + 1} is merged with those below,"
        source.warn(Flaw(f"{flaw} which were read as blank. Unmerge such cells, and fill them in."))
    source.layout.format = f"the sheet {shown(sheet.name)} of a workbook"
    rows = (Row(n, [source.tidy(_text(cell), n) for cell in row]) for n, row in enumerate(found, 1))
    return [row for row in rows if any(row.cells)]


def _chosen(book: CalamineWorkbook, source: Source) -> str:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if (wanted := source.options.sheet) is not None:
        known = {str(n): name for n, name in enumerate(names, 1)} | {fold(n): n for n in names}
        if fold(str(wanted)) not in known:
            raise source.error(f"it has no sheet {shown(str(wanted))}. It has {quoted(names)}.")
        return known[fold(str(wanted))]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    if len(visible) > 1:  # a cover with a few lines of text gives way to a table
        widths = {name: book.get_sheet_by_name(name).width for name in visible}
        visible = sorted(filter(widths.get, visible), key=lambda name: widths[name] < 2)
    if len(visible) > 1:
        guess = f"The sheet {shown(visible[0])} was read, and not {quoted(visible[1:], 'or')}."
        source.warn(Unread(f"{guess} Choose one with --sheet."))
    return (visible or names)[0]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15g}"
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
