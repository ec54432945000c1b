"""Priors, pictures, costs, other words and unknown cells, in the files that people edit."""

from pathlib import Path

import pytest

from guesswho.board.board import Board, Synonym, Trait
from guesswho.board.export import export_board
from guesswho.board.load import load_board
from guesswho.errors import FileError
from guesswho.tables.table import Kind

STORED = Path(__file__).parent / "fixtures" / "board-v2.yaml"
WORDS = (Synonym("call"), Synonym("rough", "harsh"))
GARDEN = Board(
    "Garden",
    ("Jay", "Tit", "Owl"),
    (
        Trait("crest", Kind.FLAG, (None, True, None), unknown=0b001),
        Trait("song", Kind.CATEGORY, ("harsh", None, None), also=WORDS, cost=5, unknown=0b100),
    ),
    prior=Trait("sightings", Kind.NUMBER, (40, 2.5, 3)),
    picture=Trait("photo", Kind.CATEGORY, (str(STORED.parent / "photos" / "jay.jpg"), None, None)),
)


def test_version_2_opens_and_is_saved_the_same_anywhere(tmp_path):
    assert load_board(STORED) == GARDEN
    export_board(GARDEN, saved := tmp_path / "garden.yaml")
    assert load_board(saved) == GARDEN
    assert "photo: ../" in saved.read_text(encoding="utf-8")


def test_a_csv_tells_a_gap_from_an_unknown(tmp_path):
    export_board(GARDEN, saved := tmp_path / "garden.csv")
    again = load_board(saved, prior_column="sightings")
    assert [(t.values, t.unknown) for t in again.traits] == [
        (t.values, t.unknown) for t in GARDEN.traits
    ]
    assert (again.prior, again.picture) == (GARDEN.prior, GARDEN.picture)


@pytest.mark.parametrize(
    ("cells", "kind", "unknown"),
    [
        ("yes no maybe", Kind.FLAG, 0b100),
        ("Sometimes 1 probably_yes", Kind.FLAG, 0b101),
        ("always sometimes never", Kind.CATEGORY, 0),
        ("? 2 NA", Kind.NUMBER, 0b001),
        ("a;b ? b", Kind.LIST, 0b010),
    ],
)
def test_unknown_cells(load, cells, kind, unknown):
    rows = "".join(f"r{row},{cell}\n" for row, cell in enumerate(cells.split()))
    (trait,) = load(f"name,it\n{rows}").traits
    assert (trait.kind, trait.unknown) == (kind, unknown)


def test_a_file_that_says_version_1_reads_as_it_did(load):
    text = (
        'version: 1\ncharacters:\n  a: {x: yes, y: "?", z: a.png}\n  b: {x: maybe, y: 2, z: b.png}'
    )
    board = load(text, "old.yaml")
    assert [trait.values for trait in board.traits] == [("yes", "maybe"), (None, 2)]
    assert board.version == 1


def test_a_column_of_files_becomes_the_pictures_and_a_link_never_does(load, tmp_path):
    (tmp_path / "owl.png").touch()
    board = load("name,url,face,legs\nowl,https://a.example/o.png,owl.png,2\ncat,,,4\n")
    assert board.picture.values == (str(tmp_path / "owl.png"), None)
    assert [trait.name for trait in board.traits] == ["legs"]
    linked = load("name,url,legs\nowl,//a.example/o.png,2\n", picture_column="url")
    assert linked.picture.values == (None,)


def test_a_likely_prior_is_pointed_out(load):
    text = "name,probability,crest\nSparrow,0.9,no\nWaxwing,0.1,yes\n"
    assert "--prior-column 'probability'" in load(text).warnings[0]
    board = load(text, prior_column="probability")
    assert (board.prior.values, len(board.traits), board.warnings) == ((0.9, 0.1), 1, ())


def test_nobody_is_left_without_a_chance(load):
    board = load("name,seen,a\nA,0,x\nB,,\nC,10,x\nD,20,\nE,90,\n", prior_column="seen")
    assert (board.prior.values, len(board.warnings)) == ((1, 20, 10, 20, 90), 2)


@pytest.mark.parametrize(
    ("declared", "cell", "message"),
    [
        ("{kind: prior}", "-1", "line 4: the prior of 'owl' in 'n' is negative"),
        ("{kind: prior}", "0", "above 0 for somebody"),
        ("{kind: prior}", "often", "'often' does not fit"),
        *[
            (f"{{cost: {cost}}}", "1", "line 2: the cost of 'n' must")
            for cost in (0, -2, "dear", [1])
        ],
        ("{also: {a: {b: c}}}", "1", "line 2: the also of 'n' must"),
    ],
)
def test_a_bad_declaration_is_refused(load, declared, cell, message):
    with pytest.raises(FileError, match=message):
        load(f"traits:\n  n: {declared}\ncharacters:\n  owl: {{n: {cell}}}\n", "bad.yaml")
