"""Identification tables from the file to the answer, as `suggest` and `board` show them."""

from pathlib import Path

import pytest

TABLES = {
    "germs": """Germ,Motile,Catalase,Urease,Spores
Alpha,Positive,Positive,Negative,Negative
Beta,Variable,Positive,Positive,Negative
Gamma,Negative,Negative,Variable,Positive
Delta,Negative,Positive,Negative,Positive
Epsilon,Positive,Negative,Positive,Negative
""",
    "signs": "name,gas,acid,indole\nAlpha,+,+,-\nBeta,+/-,-,+\nGamma,-,+,+/-\nDelta,-,-,-\n",
    "flowers": """name,flower,thorns
Foxglove,purple or white,no
Gorse,yellow,yes
Bramble,white or pink,yes
Primrose,yellow,no
Daisy,white,no
""",
    "ranges": """name,petals,height cm,scented
Aster,12-30,20-90,no
Bluebell,6,15–40,yes
Campion,5,30 to 100,no
Rose,5,100-300,yes
Poppy,4-6,20-60,no
""",
    "fish": """name,length_min,length_max,striped
Minnow,4,10,yes
Perch,15,45,yes
Pike,40,130,no
Roach,12,35,no
""",
    "caps": """name;cap;ring
Amber;[red, tan];yes
Brown;[brown];no
Copper;[tan, brown, red];no
Dusky;[grey, brown];yes
""",
    "dates": """name,released,ranged
Ash,2009-02-21,yes
Birch,2011-12-14,no
Cedar,2014-06-01,yes
Elm,2020-08-06,no
Fir,2022-01-20,no
""",
}


@pytest.fixture
def board(tmp_path):
    def call(table):
        (tmp_path / "table.csv").write_text(TABLES[table], encoding="utf-8")
        return "--board", tmp_path / "table.csv"

    return call


@pytest.mark.parametrize(
    ("table", "options", "remaining"),
    [
        ("germs", ["--yes", "Motile=Positive"], "Alpha Beta Epsilon"),
        ("germs", ["--yes", "Motile=Negative"], "Beta Gamma Delta"),
        ("germs", ["--yes", "Motile=Variable"], "Beta"),
        ("signs", ["--yes", "gas=+"], "Alpha Beta"),
        ("signs", ["--yes", "gas"], "Alpha Beta"),
        ("signs", ["--yes", "gas=-"], "Beta Gamma Delta"),
        ("flowers", ["--yes", "flower=white"], "Foxglove Bramble Daisy"),
        ("flowers", ["--no", "flower=white"], "Foxglove Gorse Bramble Primrose"),
        ("flowers", ["--no", "flower=white", "--no", "flower=purple"], "Gorse Bramble Primrose"),
        ("ranges", ["--yes", "petals=5"], "Campion Rose Poppy"),
        ("ranges", ["--yes", "petals>5"], "Aster Bluebell Poppy"),
        ("fish", ["--yes", "length=20"], "Perch Roach"),
        ("fish", ["--yes", "length_min>10"], "Perch Pike Roach"),
        ("caps", ["--yes", "cap=red"], "Amber Copper"),
        ("caps", ["--no", "cap=red"], "Brown Dusky"),
        ("caps", ["--one-of", "cap", "--no", "cap=red"], "Amber Brown Copper Dusky"),
        ("dates", ["--yes", "released>2012-01-01"], "Cedar Elm Fir"),
        ("dates", ["--yes", "released after 2011"], "Cedar Elm Fir"),
        ("dates", ["--yes", "released=2011-12-14"], "Birch"),
        ("germs", ["--yes", "is its Motile Positive"], "Alpha Beta Epsilon"),
        ("germs", ["--yes", "is it urease negative"], "Alpha Gamma Delta"),
        ("signs", ["--yes", "is its gas -"], "Beta Gamma Delta"),
        ("signs", ["--yes", "is it acid positive"], "Alpha Gamma"),
        ("ranges", ["--yes", "does it have 4-6 petals"], "Bluebell Campion Rose Poppy"),
        ("dates", ["--yes", "is it 2011-12-14"], "Birch"),
        ("caps", ["--yes", 'cap="[red, tan]"'], "Amber Copper"),
        (
            "flowers",
            ["--duel", "--no", "flower=white", "--no", "flower=purple"],
            "Foxglove Gorse Bramble Primrose",
        ),
    ],
)
def test_an_answer_keeps_everyone_who_could_give_it(run_json, board, table, options, remaining):
    assert run_json("suggest", *board(table), *options)["candidates"] == remaining.split()


@pytest.mark.parametrize(("table", "word"), [("germs", "Variable"), ("fish", "length_m")])
def test_literal_cells_and_source_columns_are_never_suggested(run_json, board, table, word):
    ranking = run_json("suggest", *board(table), "--top", 100)["ranking"]
    assert ranking
    assert [each["question"] for each in ranking if word in each["question"]] == []


@pytest.mark.parametrize(
    ("table", "name", "trait", "written", "possible"),
    [
        ("germs", "Alpha", "Motile", "Positive", [True]),
        ("germs", "Beta", "Motile", "Variable", [False, True]),
        ("flowers", "Foxglove", "flower", "purple or white", ["purple", "white"]),
        ("ranges", "Poppy", "petals", "4-6", [{"min": 4, "max": 6}]),
        ("ranges", "Rose", "petals", "5", [5]),
        ("fish", "Perch", "length", None, [{"min": 15, "max": 45}]),
        ("dates", "Ash", "released", "2009-02-21", ["2009-02-21"]),
    ],
)
def test_json_gives_a_cell_as_written_and_its_possible_values(
    run_json, board, table, name, trait, written, possible
):
    result = run_json("board", *board(table))
    assert result["characters"][name].get(trait) == written
    assert result["possible"][name][trait] == possible
    assert result["warnings"] == []


def test_the_example_shows_how_each_column_was_read_and_can_be_saved(run, run_json, tmp_path):
    example = "--board", Path(__file__).parents[2] / "examples" / "wildflowers.csv"
    result = run("board", *example)
    assert "One of several alternatives: Flower" in result.stdout
    assert "Yes, no or either: Hairy and Scented" in result.stdout
    assert "A number or a range: Petals, Height cm and Leaf mm (from" in result.stdout
    assert result.stderr == ""
    run("board", *example, "--save", tmp_path / "saved.yaml")
    assert run_json("board", "--board", tmp_path / "saved.yaml") == run_json("board", *example)
