import io
import zipfile
from pathlib import Path

import pytest

from guesswho.errors import GuessWhoError
from guesswho.tables.layout import UnreadNotice
from guesswho.tables.read import read_table

FIXTURES = Path(__file__).parent / "fixtures"
AS_CSV = """Night life,,,,
,,,,
name,kg,legs,flies,seen
Owl,1.5,2,TRUE,2024-03-01
Ñu,0.3,4,FALSE,
007,120,4,FALSE,2023-12-24
"""
every_format = pytest.mark.parametrize("name", ["zoo.xlsx", "zoo.xls", "zoo.ods"])


@every_format
def test_a_workbook_reads_as_its_csv_does(read, name):
    book, text = read((FIXTURES / name).read_bytes(), name, sheet="zoo"), read(AS_CSV)
    assert [(each.name, each.cells, each.values) for each in book.columns] == [
        (each.name, each.cells, each.values) for each in text.columns
    ]
    assert (book.lines, book.warnings) == (text.lines, ())


@every_format
def test_other_sheets_are_named_and_can_be_chosen(read, values, refusal, name):
    content = (FIXTURES / name).read_bytes()
    (warning,) = read(content, name).warnings
    assert isinstance(warning, UnreadNotice)
    assert "not 'Pond'. Choose one with --sheet" in warning
    assert values(content, "misnamed.csv", sheet="2") == {"name": ["Frog"], "legs": [4]}
    assert "no sheet 'Lake'. It has 'Zoo'" in refusal(content, name, sheet="Lake").problem


@every_format
def test_a_damaged_workbook_is_refused(refusal, name):
    assert "damaged" in refusal((FIXTURES / name).read_bytes()[:900], name).problem


def edited(name, old, new, added=None):
    packed = io.BytesIO()
    with zipfile.ZipFile(FIXTURES / name) as book, zipfile.ZipFile(packed, "w") as copy:
        for part in book.namelist():
            copy.writestr(part, book.read(part).replace(old.encode(), new.encode(), 1))
        for part, text in (added or {}).items():
            copy.writestr(part, text)
    return packed.getvalue()


def row_of(cell):
    return f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>'


ODS_CELL = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
XLSX_END, ODS_ROW = "</sheetData>", "<table:table-row>"
SWELLINGS = {
    "a far row": ("zoo.xlsx", XLSX_END, '<row r="999999"><c r="A999999"><v>1</v></c></row>'),
    "a far corner": ("zoo.xlsx", XLSX_END, '<row r="90000"><c r="ZZ90000"><v>1</v></c></row>'),
    "a shared text": (
        "zoo.xlsx",
        XLSX_END,
        ("<row>" + '<c t="s"><v>0</v></c>' * 99 + "</row>") * 9,
    ),
    "repeats": ("zoo.ods", ODS_ROW, ODS_CELL.format('table:number-columns-repeated="999"', "a")),
    "a repeated text": ("zoo.ods", ODS_ROW, ODS_CELL.format("", "a" * 9000)),
    "spaces": ("zoo.ods", ODS_ROW, ODS_CELL.format("", '<text:s text:c="9000"/>')),
}


def test_a_million_empty_rows_are_no_swelling(values):
    content = edited("zoo.ods", "</table:table>", "\n  </table:table>")
    assert values(content, "zoo.ods")["legs"] == [2, 4, 4]


@pytest.mark.parametrize("kind", SWELLINGS)
def test_a_small_workbook_that_would_swell_is_refused_unopened(refusal, monkeypatch, kind):
    monkeypatch.setattr("guesswho.tables.formats.workbook.CalamineWorkbook", None)
    name, end, added = SWELLINGS[kind]
    if name == "zoo.ods":
        content = edited(name, end, row_of(added) + end)
    else:
        texts = {"sharedStrings.xml": f"<sst><si><t>{'a' * 99_000}</t></si></sst>"}
        content = edited(name, end, added + end, texts)
    assert "the limit" in refusal(content, name).problem


@pytest.mark.parametrize(("cells", "count"), [("C4:C5", 1), ("A1:E2", 0)])
def test_cells_merged_down_a_column_are_reported_but_not_a_merged_title(read, cells, count):
    merged = f'{XLSX_END}<mergeCells><mergeCell ref="{cells}"/></mergeCells>'
    warnings = read(edited("zoo.xlsx", XLSX_END, merged), "zoo.xlsx", sheet="zoo").warnings
    assert ["In column 3, line 4 is merged" in each for each in warnings] == [True] * count


def test_a_far_cell_in_an_xls_file_is_refused_before_the_file_is_opened(read, monkeypatch):
    content, text_cell = (FIXTURES / "zoo.xls").read_bytes(), b"\xfd\x00\x0a\x00"
    place = content.index(text_cell) + len(text_cell)
    far = content[:place] + b"\xff\xff\xff\x00" + content[place + 4 :]  # IV65536
    monkeypatch.setattr("guesswho.tables.formats.workbook.CalamineWorkbook", None)
    with pytest.raises(GuessWhoError, match="the limit"):
        read(far, "zoo.xls")


# Each sheet of features.xlsx holds this table, and uses the feature that it is named after.
FARM = {
    "name": ["Owl", "Cat", "Hen"],
    "coat": ["brown", "black", "brown"],
    "legs": [2, 4, 2],
    "flies": [True, False, False],
    "seen": ["2024-03-01", "2023-12-24", "2021-06-14"],
    "awake": ["night", "day and night", "day"],  # The second cell has a carriage return.
}
FEATURES = [
    *("validation", "conditional formats", "formulas", "merged title", "comments", "hyperlinks"),
    *("filter", "table", "frozen panes", "rich text", "chart", "image", "hidden rows"),
    *("defined names", "page header", "dates", "checkboxes"),
]


@pytest.mark.parametrize("feature", FEATURES)
def test_a_spreadsheet_feature_does_not_change_the_table(feature):
    table = read_table(FIXTURES / "features.xlsx", sheet=feature)
    assert {each.name: list(each.values) for each in table.columns} == FARM
    assert table.warnings == ()


def test_text_outside_the_cells_is_not_counted_as_a_shared_string(values, monkeypatch):
    monkeypatch.setattr("guesswho.tables.formats.workbook.MAX_BYTES", 100_000)
    comments = {"xl/comments9.xml": f"<comments><t>{'a' * 60_000}</t></comments>"}
    last = zipfile.ZipFile(FIXTURES / "features.xlsx").read("xl/sharedStrings.xml").count(b"<si>")
    sheet = {"xl/worksheets/extra.xml": f'<row><c t="s"><v>{last - 1}</v></c></row>'}
    content = edited("features.xlsx", "", "", comments | sheet)
    assert values(content, "farm.xlsx", sheet="dates") == FARM


def test_a_link_to_a_far_cell_of_another_workbook_is_not_a_far_cell(values):
    link = '<externalLink><row r="900000"><cell r="A900000"><v>1</v></cell></row></externalLink>'
    content = edited("zoo.xlsx", "", "", {"xl/externalLinks/externalLink1.xml": link})
    assert values(content, "zoo.xlsx")["legs"] == [2, 4, 4]


ODS_OWL = '<table:table-cell office:value-type="string"><text:p>Owl</text:p>'


@pytest.mark.parametrize(("columns", "sheet", "count"), [(1, "zoo", 1), (2, "zoo", 0), (1, "2", 0)])
def test_cells_merged_down_a_column_are_reported_in_ods_too(read, columns, sheet, count):
    spans = f' table:number-rows-spanned="2" table:number-columns-spanned="{columns}">'
    content = edited("zoo.ods", ODS_OWL, ODS_OWL.replace(">", spans, 1))
    warnings = read(content, "zoo.ods", sheet=sheet).warnings
    assert ["In column 1, line 4 is merged" in each for each in warnings] == [True] * count


@pytest.mark.parametrize(
    "owl",
    [
        "<office:annotation><text:p>Shy.</text:p></office:annotation><text:p>Owl</text:p>",
        "<text:p><text:a>Owl</text:a></text:p>",
        "<text:p>O<text:span>wl</text:span></text:p>",
    ],
)
def test_comments_links_and_rich_text_do_not_change_an_ods_cell(values, owl):
    assert values(edited("zoo.ods", "<text:p>Owl</text:p>", owl), "zoo.ods")["name"][0] == "Owl"
