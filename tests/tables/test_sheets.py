import csv

import pytest

from guesswho.tables.formats.delimited import write_rows
from guesswho.tables.layout import HeaderGuess

CLEAN = "animal,kg,flies\nowl,1.5,yes\ncat,4,no\nbat,0.25,yes\n"
EXPECTED = {"animal": ["owl", "cat", "bat"], "kg": [1.5, 4, 0.25], "flies": [True, False, True]}
SEMICOLONS = CLEAN.replace(",", ";")

SAME_AND_SILENT = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("0.25", '"0,25"'),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "title": "Night life,,\n,,\n" + CLEAN,
    "title that holds the other separator": "Owls, cats, bats\n" + SEMICOLONS.replace(".", ","),
    "comments": "# Exported: today\n# Source: a zoo\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n  \n,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.split()),
    "stray spaces": CLEAN.replace(",", " ,\xa0"),
    "spaces around quotes": CLEAN.replace("owl,", ' "owl" ,'),
    "letter case": CLEAN.replace("yes", "YES", 1).replace("no", "No"),
}
SAME_WITH_A_WARNING = {
    "title with a comma": ("Night life, by weight\n" + CLEAN, "Line 1 was skipped as a title"),
    "group names": (",Body,\n" + CLEAN + "Total,5.75,2\n", "Line 6 was skipped as a row of totals"),
    "unlabelled totals": (CLEAN + ",5.75,\n", "totals"),
    "units": (CLEAN.replace("flies\n", "flies\n,kg,\n"), "Line 2 was skipped as a row of units"),
    "note": (CLEAN + "\nSource: a zoo\n", "Line 6 was skipped as a note"),
    "header again": (CLEAN.replace("bat", "animal,kg,flies\nbat"), "The header is repeated"),
}


@pytest.mark.parametrize("name", ["table.csv", "table.TSV", "table.txt"])
@pytest.mark.parametrize("variant", SAME_AND_SILENT)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(read, values, variant, name):
    assert values(SAME_AND_SILENT[variant], name) == EXPECTED
    assert read(SAME_AND_SILENT[variant], name).warnings == ()


@pytest.mark.parametrize("variant", SAME_WITH_A_WARNING)
def test_a_row_that_is_not_data_is_skipped_with_a_warning(read, values, variant):
    text, warning = SAME_WITH_A_WARNING[variant]
    assert values(text) == EXPECTED
    assert warning in read(text).warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "owl,2,yes\ncat,4,no\nbat,2,yes\n",
        "owl,brown,bird\ncat,brown,beast\nhen,red,bird\n",
        "owl,,,\ncat,x,,x\nbat,,x,\n",
    ],
)
def test_a_table_with_no_header_keeps_its_first_row(read, text):
    table = read(text)
    assert [column.name for column in table.columns[:2]] == ["column 1", "column 2"]
    assert table.columns[0].cells[0] == "owl"
    assert "add a header" in table.warnings[0]


def test_a_header_over_words_alone_is_a_header(values):
    assert list(values("animal,colour\nowl,brown\ncat,black\n")) == ["animal", "colour"]


@pytest.mark.parametrize(
    ("first", "rest", "is_header"),
    [
        ("x,y,label", "0,0,0\n0,1,1\n1,0,1", True),
        ("0,1,2,target", "1.5,2.2,3.1,0\n0.3,1.1,4.2,1", True),
        ("0,1,2,1", "1.5,2.2,3.1,0\n0.3,1.1,4.2,1", False),
        ("0,1,2,3", "4,5,6,7\n8,9,10,11", False),
        ("0,1,2,owl", "1,2,3,cat\n0,1,4,cat\n2,2,2,cat", False),
    ],
)
def test_a_first_row_above_numbers(values, first, rest, is_header):
    assert (list(values(f"{first}\n{rest}\n")) == first.split(",")) == is_header


def test_a_last_row_that_does_not_add_up_is_data(values):
    assert values("a,b\n1,2\n3,4\n,7\n")["b"] == [2, 4, 7]


def test_a_short_row_is_filled_with_gaps_and_reported(read):
    table = read("animal,legs,kg\nowl,2,1\ncat,4\n")
    assert table.columns[2].values == (1, None)
    assert "Line 3 has too few cells" in table.warnings[0]


def test_rows_know_their_lines(read):
    table = read('animal,"long\nheading"\n\nowl,"a\nb"\ncat,c\n')
    assert (table.columns[1].name, table.lines) == ("long heading", (4, 6))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("animal,legs\nowl,2\ncat,4,5\nbat,2\n", 3, "3 cells, too many"),
        ("animal,legs\nowl,2,1,1\ncat,4,5,1\n", 2, "4 cells, too many"),
        ("\nanimal,legs,Legs\nowl,2,2\n", 2, "'Legs' is repeated"),
        ('animal,legs\n"owl,2\ncat,4\n', 2, "quote"),
        ('animal,legs\n"owl,2\n"cat,4\n', 2, "quote"),
        ("animal,legs\n", 1, "no rows"),
        (",,\n,,\n", None, "empty"),
    ],
)
def test_a_broken_sheet_is_refused_at_its_line(refusal, text, line, cause):
    error = refusal(text)
    assert error.line == line
    assert cause in error.problem


def test_formulas_are_written_as_text_and_read_back(values):
    texts = ["=1+1", "@home", "+x", "-x", "'=quoted", "it's"]
    written = write_rows([("name", "n"), *((text, -3) for text in texts)])
    rows = list(csv.reader(written.splitlines()))
    assert rows[1] == ["'=1+1", "-3"]
    assert not any(row[0].startswith(tuple("=+-@")) for row in rows)
    assert values(written)["name"] == texts


def test_a_first_row_that_could_be_either_is_a_warning_that_the_option_ends(read):
    text = "Owl,brown,forest\nCat,black,house\nHen,white,farm\n"
    (warning,) = read(text).warnings
    assert isinstance(warning, HeaderGuess)
    assert "--no-header" in warning
    for header, first in (True, "Cat"), (False, "Owl"):
        table = read(text, header=header)
        assert (table.columns[0].cells[0], table.warnings) == (first, ())


def test_years_beside_a_clear_heading_are_headings(read):
    table = read("2023,2024,sales\n1,2,3\n4,5,6\n")
    assert ([each.name for each in table.columns], table.warnings) == (
        ["2023", "2024", "sales"],
        (),
    )


@pytest.mark.parametrize(
    ("last", "is_kept", "is_warned"),
    [
        ("Count,2,2", True, False),
        ("Total,2,1", True, True),
        ("Count,3,3", False, True),
        ("Total,7,6", False, True),
        ("Total,7,2", False, True),
        ("Average,2.3,2", False, True),
    ],
)
def test_a_row_of_totals_has_to_total(read, last, is_kept, is_warned):
    table = read(f"name,legs,eyes\nImp,2,1\nOgre,5,2\nWisp,0,3\n{last}\n")
    assert (len(table.lines) == 4, bool(table.warnings)) == (is_kept, is_warned)


def test_a_count_of_ones_and_an_average_below_a_total_are_totals(values):
    rows = "name,a,b\nImp,1,0\nOgre,1,1\nWisp,0,0\nElf,0,0\n"
    for below in "Count,2,1\n", "Total,2,1\nAverage,0.5,0.25\n":
        assert values(rows + below) == values(rows)


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"Big" Al', '"Big" Al'),
        ('Al "Big"', 'Al "Big"'),
        ('"say ""hi"" , ok"', 'say "hi" , ok'),
        ('5" nail', '5" nail'),
    ],
)
def test_quotes_inside_a_cell_stay_as_written(values, separator, written, meant):
    rows = [("name", "legs"), (written, "2"), ('"Bo"', "4")]
    assert values("\n".join(map(separator.join, rows)))["name"] == [meant, "Bo"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_refusal_of_another_encoding_names_the_option_that_reads_it(values, refusal, encoding):
    content = "ailé,nom\n1,Zéphyr\n".encode(encoding)
    assert f"--encoding {encoding}" in refusal(content).problem
    assert values(content, encoding=encoding) == {"ailé": [True], "nom": ["Zéphyr"]}


def test_columns_are_ignored_by_heading_or_by_number(values):
    assert list(values(CLEAN, ignore=["KG", 3])) == ["animal"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ignore": "kgs"}, "Did you mean 'kg'"),
        ({"ignore": [1, 2, 3]}, "every column"),
        ({"sheet": "Zoo"}, "not a workbook"),
        ({"encoding": "klingon"}, "not an encoding"),
        ({"encoding": "hex"}, "not an encoding"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(refusal, options, cause):
    assert cause in refusal(CLEAN, **options).problem


def test_a_heading_in_the_middle_is_reported_but_not_a_row_without_ticks(read):
    (warning,) = read(CLEAN.replace("cat", "Mammals,,\ncat")).warnings
    assert "Line 3 holds only 'Mammals'" in warning
    assert not read("name,hat,scarf\nIvo,x,\nUna,,\nRex,x,x\n").warnings
