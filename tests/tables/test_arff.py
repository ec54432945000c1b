import pytest

from guesswho.tables.table import Kind

HEAD = """% A pond
@RELATION pond

@attribute 'common name' string
@ATTRIBUTE wet\tREAL  % 0 or 1, and still a number
@attribute grade {1, 2, 3}
@attribute swims {yes,no}
@data
"""


@pytest.mark.parametrize("name", ["pond.arff", "pond.txt"])
def test_declared_kinds_are_kept(read, name):
    table = read(f"{HEAD}'Toad, O\\'Neil',0,3,no\n% gone\n\"50% frog\", 1, ?, yes\n", name)
    assert [(each.name, each.kind, each.values) for each in table.columns] == [
        ("common name", Kind.CATEGORY, ("Toad, O'Neil", "50% frog")),
        ("wet", Kind.NUMBER, (0, 1)),
        ("grade", Kind.CATEGORY, ("3", None)),
        ("swims", Kind.FLAG, (False, True)),
    ]
    assert (table.lines, table.warnings) == ((9, 11), ())


def test_a_sparse_row_leaves_out_zeroes_and_first_labels(values):
    assert values(f"{HEAD}{{0 newt, 3 no}}\n", "pond.arff") == {
        "common name": ["newt"],
        "wet": [0],
        "grade": ["1"],
        "swims": [False],
    }


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HEAD}newt,1,2\n", 9, "3 values for 4 attributes"),
        (f"{HEAD}{{0 newt, 9 no}}\n", 9, "for 4 attributes"),
        (f"{HEAD}newt,damp,2,no\n", 9, "'damp' does not fit"),
        (f"{HEAD}newt,1,2,no,{{5}}\n", 9, "{5} is a weight"),
        (f"{HEAD}{{0 newt}}, {{5}}\n", 9, "{5} is a weight"),
        ("@attribute bag relational\n", 1, "an attribute needs a name and then a type"),
        ("@attribute a real\n@attribute A real\n", 2, "repeated"),
        (HEAD, None, "rows below"),
    ],
)
def test_a_broken_file_is_refused_at_its_line(refusal, text, line, cause):
    error = refusal(text, "pond.arff")
    assert (error.line, cause in error.problem) == (line, True)


def test_a_number_may_end_in_its_point(values):
    assert values(f"{HEAD}newt,3504.,1,no\ntoad,.5,1,no\n", "pond.arff")["wet"] == [3504, 0.5]


def test_a_label_that_was_not_declared_is_reported(read):
    (warning,) = read(f"{HEAD}newt,1,?,no\ntoad,1,4,no\n", "pond.arff").warnings
    assert "'4' on line 10 is not among the labels of 'grade'" in warning


def test_a_number_may_have_a_bare_point_before_its_exponent(values):
    assert values(f"{HEAD}newt,1.E3,1,no\ntoad,-2.e-1,1,no\n", "pond.arff")["wet"] == [1000, -0.2]


@pytest.mark.parametrize(
    ("labels", "cells", "cause"),
    [
        ("x,X", "x\nX", "'x' and 'X' of 'a' differ only in case"),
        ("a-b,a_b,c", "a-b\na_b", "'a-b' and 'a_b' of 'a' differ only in case or spacing"),
        ("yes,no", "yes\nmaybe", "'maybe' is not among the labels of 'a'"),
        ("yes,no", "yes\ntrue", "'true' is not among the labels of 'a'"),
    ],
)
def test_labels_that_would_be_misread_are_refused_with_the_cause(refusal, labels, cells, cause):
    error = refusal(f"@attribute a {{{labels}}}\n@data\n{cells}\n", "a.arff")
    assert (error.line, cause in error.problem) == (4, True)


def test_two_labels_that_both_mean_no_stay_different(values):
    assert values("@attribute a {no,none}\n@data\nno\nnone\n", "a.arff") == {"a": ["no", "none"]}
