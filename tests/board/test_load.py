import json
import pickle
import re
from pathlib import Path

import pytest
import yaml

from guesswho.board.load import BUILT_IN, load_board
from guesswho.errors import FileError, GuessWhoError
from guesswho.tables.layout import FlawNotice, RoutineNotice, significant_warnings
from guesswho.tables.table import Kind

EXAMPLES = Path(__file__).parents[2] / "examples"


def table(board):
    return {
        name: {trait.name: trait.values[who] for trait in board.traits}
        for who, name in enumerate(board.names)
    }


def traits(board):
    return [trait.name for trait in board.traits]


def warned(board, words):
    return any(words in warning for warning in board.warnings)


def test_the_classic_board_loads_without_a_warning():
    board = load_board()
    assert (board.name, len(board.names), board.twins, board.warnings) == ("Classic", 24, (), ())
    assert traits(board)[:4] == ["gender", "hair", "eyes", "bald"]
    assert board.trait_named["hair"].ask == "Does your character have {} hair?"


@pytest.mark.parametrize("name", ["planets.csv", "instruments.yaml"])
def test_the_examples_load_without_a_warning(name):
    board = load_board(EXAMPLES / name)
    assert (len(board.names), board.twins, board.warnings) == (16, (), ())


def test_the_boards_in_the_docs_mean_what_the_page_says(load):
    page = (EXAMPLES.parent / "docs" / "reference" / "file-formats.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(csv|yaml)\n(.*?)```", page, re.DOTALL)
    pets, birds = (load(text, f"board.{suffix}") for suffix, text in blocks)
    assert pets["Cat"] == {"Coat": "black", "Legs": 4, "Flies": False, "Eats": ("mice", "fish")}
    assert birds.trait_named["coat"].possible == {1: ("brown", "grey")}
    assert (birds.prior.values, birds.trait_named["song"].cost) == ((40, 3), 5)
    assert pets.warnings == birds.warnings == ()


PETS = {
    "No": {"flies": True, "swims": False},
    "Null": {"flies": True, "swims": True},
    "007": {"flies": False, "swims": True},
}
RECORDS = [{"name": name, **fields} for name, fields in PETS.items()]
SHAPES = {
    "list of records": RECORDS,
    "name to record": PETS,
    "number to record": dict(enumerate(RECORDS)),
    "list of named records": [{name: fields} for name, fields in PETS.items()],
    "nested records": [{"name": name, "traits": fields} for name, fields in PETS.items()],
    "name to traits": {"No": ["flies"], "Null": ["flies", "swims"], "007": ["swims"]},
    "trait to names": {"flies": ["No", "Null"], "swims": ["Null", "007"]},
    "grouped traits": {"air": {"flies": ["No", "Null"]}, "sea": {"swims": ["Null", "007"]}},
    "roll call": {"names": list(PETS), "flies": ["No", "Null"], "swims": ["Null", "007"]},
    "parallel lists": {key: [record[key] for record in RECORDS] for key in RECORDS[0]},
    "grouped parallel lists": {
        "names": list(PETS),
        "features": {key: [record[key] for record in RECORDS] for key in ("flies", "swims")},
    },
    "coded keys": {f"c{7 * n}": {"label": name, **PETS[name]} for n, name in enumerate(PETS)},
    "indexed columns": {key: {n: r[key] for n, r in enumerate(RECORDS)} for key in RECORDS[0]},
    "list of rows": [list(RECORDS[0]), *(list(record.values()) for record in RECORDS)],
}


@pytest.mark.parametrize("wrapper", [None, "characters", "data"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_board(load, shape, wrapper):
    document = {"title": "Pets", wrapper: SHAPES[shape]} if wrapper else SHAPES[shape]
    typed_by_hand = yaml.safe_dump(document, sort_keys=False).replace("'", "")
    assert table(load(json.dumps(document), "pets.json")) == PETS
    assert table(load(typed_by_hand, "pets.yaml")) == PETS


def test_groups_of_lists_make_categories_and_aliases_add_no_copies(load):
    board = load(
        """
        coat: &coat {brown: [Rex], white: [Tib, Pip]}
        fur: *coat
        eyes: {brown: &both [Tib, Rex], hazel: *both}
        """,
        "pets.yaml",
    )
    assert table(board)["Rex"] == {"coat": "brown", "eyes_brown": True, "hazel": True}


@pytest.mark.parametrize(
    "text",
    [
        "birds: [{name: owl, legs: 2}, {name: hen, legs: 2}]\nfish: [{name: cod, legs: 0}]",
        "birds: {owl: {legs: 2}, hen: {legs: 2}}\nfish: {cod: {legs: 0}}",
    ],
)
def test_the_group_of_a_record_becomes_a_trait(load, text):
    assert table(load(text, "zoo.yaml"))["cod"] == {"legs": 0, "listed_under": "fish"}


def test_records_of_lists_are_not_taken_for_groups(load):
    board = load("Rex: {eats: [meat], likes: [mud]}\nTib: {eats: [fish], likes: []}", "p.yaml")
    assert table(board)["Tib"] == {"eats": ("fish",), "likes": ()}


def test_where_two_readings_are_possible_the_warning_tells_how_to_get_the_other(load):
    text = "cat: [fur, tail]\nowl: [wings, tail]\n"
    guessed = load(text, "zoo.yaml")
    assert guessed.names == ("cat", "owl")
    assert warned(guessed, "--names-in lists")
    chosen = load(text, "zoo.yaml", names_in="lists")
    assert (chosen.names, chosen.warnings) == (("fur", "tail", "wings"), ())


@pytest.mark.parametrize("spelt", [str.lower, str.title, str.upper])
@pytest.mark.parametrize("size", [8, 24])
def test_the_names_are_found_among_lists_whatever_the_letter_case(load, spelt, size):
    classic = dict(list(table(load_board()).items())[:size])
    by_name, by_trait = {}, {}
    for name, record in classic.items():
        for trait in (key if v is True else f"{v} {key}" for key, v in record.items() if v):
            by_name.setdefault(spelt(name), []).append(spelt(trait))
            by_trait.setdefault(spelt(trait), []).append(spelt(name))
    for document in (by_name, by_trait):
        assert set(load(json.dumps(document), "board.json").names) == set(by_name)


def test_lists_without_a_name_key_are_columns_or_rows_by_their_content(load):
    columns = load("animal: [cat, dog, owl]\nlegs: [4, 4, 2]\n", "zoo.yaml")
    rows = load("cat: [4, fur, no]\ndog: [4, fur, no]\nowl: [2, 2, yes]\n", "zoo.yaml")
    assert columns.names == rows.names == ("cat", "dog", "owl")


def test_a_sideways_table_is_told_by_its_kinds_of_cell(load):
    board = load("Name,Owl,Cat,Hen\nSex,F,M,F\nCoat,brown,black,red\nFlies,yes,no,no\n")
    assert table(board)["Cat"] == {"Sex": "M", "Coat": "black", "Flies": False}
    assert warned(board, "Each column was read as a character")


def test_a_sideways_table_is_turned_unless_a_name_column_is_given(load):
    text = "trait,owl,cat\nflies,yes,no\nlegs,2,4\n"
    assert table(load(text))["cat"] == {"flies": False, "legs": 4}
    assert warned(load(text), "--name-column 'trait'")
    assert load(text, name_column="trait").names == ("flies", "legs")


@pytest.mark.parametrize(
    "text",
    [
        "legs,NAME\n2,Owl\n4,Cat\n2,Hen\n",
        "coat,legs,animal\nbrown,2,Owl\nbrown,4,Cat\nred,2,Hen\n",
        ",coat\nOwl,brown\nCat,black\nHen,red\n",
        "coat,Prénom\nBrown,Owl\nBlack,Cat\nRed,Hen\n",
        "coat,commonName\nBrown,Owl\nBlack,Cat\nRed,Hen\n",
        "id,legs\nOwl,2\nCat,4\nHen,2\n",
    ],
)
def test_the_names_are_found_wherever_they_are(load, text):
    board = load(text)
    assert (board.names, board.warnings) == (("Owl", "Cat", "Hen"), ())


def test_real_doubt_about_the_names_points_to_the_option(load):
    text = "colour,fruit\nred,cherry\nyellow,banana\n"
    assert warned(load(text), "--name-column")
    for wanted in ("Fruit", "2"):
        board = load(text, name_column=wanted)
        assert (board.names, board.warnings) == (("cherry", "banana"), ())
    with pytest.raises(FileError, match="Did you mean 'fruit'"):
        load(text, name_column="friut")


def test_a_table_with_no_names_numbers_its_rows(load):
    board = load("legs,kg\n2,1.5\n4,4\n")
    assert (board.names, traits(board)) == (("row 1", "row 2"), ["legs", "kg"])
    assert warned(board, "--name-column")


def test_of_two_name_columns_the_one_that_tells_most_apart_is_taken(load):
    board = load("Nom,Prénom\nBird,Owl\nBeast,Cat\nBird,Hen\n")
    assert (board.names, traits(board)) == (("Owl", "Cat", "Hen"), ["Nom"])


@pytest.mark.parametrize(
    "text",
    [
        "No.,Pet,Flies\n1,Owl,x\n2,Cat,\n3,,\n4,,\n",
        "Pet,Flies\nOwl,TRUE\nCat,FALSE\n,FALSE\n,FALSE\n",
    ],
)
def test_the_unused_rows_of_a_prepared_sheet_are_no_characters(load, text):
    board = load(text)
    assert table(board) == {"Owl": {"Flies": True}, "Cat": {"Flies": False}}
    assert warned(board, "The last 2 rows")


def test_a_last_row_of_noes_is_a_character_where_nobody_has_a_name(load):
    assert len(load("flies,swims\nx,\nx,yes\nx,no\n,no\n").names) == 4


@pytest.mark.parametrize("corner", ["", "Character"])
def test_a_trait_may_be_marked_by_its_own_word(load, corner):
    board = load(f"{corner},Fur,Wings\ncat,fur,\nowl,,wings\nbat,fur,wings\n")
    assert (table(board)["cat"], board.warnings) == ({"Fur": True, "Wings": False}, ())


def test_rows_with_one_name_all_stay(load):
    board = load("name,legs\nfrog,4\nFrog,2\nfrog (2),0\n")
    assert board.names == ("frog", "Frog (3)", "frog (2)")
    assert warned(board, "'Frog (3)'")


def sheet(heading, cells):
    return f"name,{heading}\n" + "".join(f"r{row},{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("place", range(1, 13)),
        ("No.", [4, 9, 17]),
        ("#", [1, 2, 3, 3]),
        ("petId", ["k7", "b2", "z9"]),
        ("face", ["a.PNG", "img/b.jpg", "https://example.org/c"]),
        ("picture", ["owl", "cat", "hen"]),
        ("Timestamp", ["9:14:22", "9:15:01", "9:15:40"]),
        ("Latin_Name", ["strix", "felis", "gallus"]),
        ("Greek", [letter * 3 for letter in "ΑΒΓΔΕΖΗΘΙΚΛΜ"]),
    ],
)
def test_an_identifier_is_left_out_unless_it_is_asked_for(load, heading, cells):
    board = load(sheet(heading, cells))
    assert traits(board) == []
    assert warned(board, repr(heading))
    assert traits(load(sheet(heading, cells), keep_columns=[heading])) == [heading]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("height", range(150, 170)),
        ("age", [1, 2, 3]),
        ("shirt number", [4, 9, 17]),
        ("body mass index", [20, 25, 31]),
        ("family name", ["Felidae", "Felidae", "Canidae", "Canidae"]),
        ("coat", ["Red", "Brown", "Black"]),
    ],
)
def test_a_trait_stays_even_when_no_two_are_equal(load, heading, cells):
    board = load(sheet(heading, cells))
    assert (traits(board), board.warnings) == ([heading], ())


def test_a_blank_is_no_only_where_nobody_spells_no_out(load):
    board = load("name,a,b,c\nowl,x,yes,red\ncat,,no,\nhen,?,,?\n")
    assert [trait.values for trait in board.traits] == [
        (True, False, None),
        (True, False, None),
        ("red", None, None),
    ]


def test_a_flag_that_a_record_leaves_out_is_no(load):
    board = load("owl: {flies: yes}\ncat: {flies: no}\ndog:\nbat: {flies: null}\n", "zoo.yaml")
    assert board.traits[0].values == (True, False, False, None)


def test_a_cell_is_split_into_a_list_only_if_its_items_recur(load):
    board = load("name,eats,cry\nowl,mice; voles,tu;whit\ncat,mice,miaow\nhen,,cluck\n")
    assert board.traits[0].values == (("mice", "voles"), ("mice",), ())
    assert board.traits[1].kind is Kind.CATEGORY


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["mice, voles", "mice", ""], (("mice", "voles"), ("mice",), ())),
        (["['mice', 'voles']", "['fish']", "[]"], (("mice", "voles"), ("fish",), ())),
        (["Paris, Texas", "Waco, Texas", "Rome"], ("Paris, Texas", "Waco, Texas", "Rome")),
    ],
)
def test_lists_as_forms_and_data_frames_save_them(load, cells, values):
    assert load(sheet("it", [f'"{cell}"' for cell in cells])).traits[0].values == values


def test_declared_traits_keep_their_order_kind_and_wording(load):
    board = load(
        """
        traits:
          id: {kind: category}
          flies: Can it fly?
          coat: {ask: {Dark_Red: "Is it dark red?", blue: "Is it blue?"}}
          swims: {aks: "Can it swim?"}
        characters:
          owl: {coat: dark red, flies: yes, id: 1}
          cat: {coat: black, id: 2}
        """,
        "zoo.yaml",
    )
    assert traits(board) == ["id", "flies", "coat"]
    assert board.traits[0].values == ("1", "2")
    assert board.traits[1].ask == "Can it fly?"
    assert board.traits[2].ask["dark red"] == "Is it dark red?"
    for slip in ("'blue', which nobody has", "'aks' was ignored", "'swims' is listed"):
        assert warned(board, slip)


OWL = "characters:\n  owl: {legs: two}\n"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b.csv", "name,legs\nowl,2\n,4\ncat,4\n", "line 3: character 2 has no name"),
        ("b.csv", f"name,legs\n{'o' * 201},2\n", "line 2: the name .* limit"),
        ("b.txt", "name legs\nowl 2\n", "one column"),
        ("b.yaml", f"version: 4\n{OWL}", "version '4'"),
        ("b.yaml", f"traits:\n  legs: {{kind: number}}\n{OWL}", "line 4: .* 'two' does not fit"),
        ("b.yaml", f"traits:\n  legs: {{kind: size}}\n{OWL}", "line 2: the kind of 'legs' must"),
        ("b.yaml", f"traits:\n  legs: {{ask: [a]}}\n{OWL}", "line 2: the ask of 'legs' must"),
        ("b.yaml", f"traits:\n  legs: {'a' * 501}\n{OWL}", "line 2: the ask .* limit"),
    ],
)
def test_what_makes_no_board_is_refused(load, name, text, message):
    with pytest.raises(FileError, match=message):
        load(text, name)


def test_text_too_long_for_a_question_is_left_out(load):
    board = load(sheet("story", ["a" * 300, "b"]))
    assert traits(board) == []
    assert warned(board, "too long for a question")


def test_a_comma_that_could_be_part_of_one_value_is_reported_and_can_be_overruled(load):
    text = sheet("home", ['"Paris, Texas"', "Paris", "Rome"])
    assert warned(load(text), "--keep-column 'home'")
    kept = load(text, keep_columns=["home"])
    assert (kept.traits[0].values, kept.warnings) == (("Paris, Texas", "Paris", "Rome"), ())
    assert load(sheet("eats", ['"mice, fish"', "fish"])).warnings == ()


@pytest.mark.parametrize("people", ["{legs: 2}", "{}", "{eats: [pie]}"])
def test_a_character_may_be_called_people(load, people):
    text = f"People: {people}\nCats: {{legs: 4, eats: [mice]}}\nAnts: {{legs: 6}}\n"
    assert load(text, "zoo.yaml").names == ("People", "Cats", "Ants")


def test_a_column_headed_character_holds_the_names_however_often_they_repeat(load):
    board = load("tall,character\n" + "0,Mira Voss\n1,Oda Finch\n" * 3)
    assert board.names[:3] == ("Mira Voss", "Oda Finch", "Mira Voss (2)")


def test_the_cell_that_spoils_a_column_comes_with_its_cure(load):
    assert warned(load(sheet("speed", [10, 20, 30, "50*"])), "'50*' on line 5. Write it as 50,")


def test_an_ignored_column_is_neither_names_nor_a_trait(load):
    board = load("name,pet,legs\nAda,Owl,2\nBo,Cat,4\n", ignore=["name"])
    assert (table(board), board.warnings) == ({"Owl": {"legs": 2}, "Cat": {"legs": 4}}, ())


def test_warnings_are_strings_with_a_type_and_only_some_are_weighty(load):
    board = load("id,name,legs\n7,owl,2\n9,owl,4\n")
    assert list(map(type, board.warnings)) == [FlawNotice, RoutineNotice]
    assert json.loads(json.dumps(board.warnings)) == list(
        pickle.loads(pickle.dumps(board)).warnings
    )
    assert significant_warnings(board.warnings) == [board.warnings[0]]


def test_a_file_wins_over_a_built_in_board_of_its_name(tmp_path, monkeypatch):
    assert [len(load_board(name)) for name in BUILT_IN] == [24, 24, 100]
    monkeypatch.chdir(tmp_path)
    Path("2018").write_text("name,legs\nowl,2\n", encoding="utf-8")
    assert load_board("2018").names == ("owl",)


def test_data_in_memory_is_read_as_its_file_would_be():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(RECORDS).assign(kg=[0.1 + 0.2, float("nan"), 3])
    expected = {
        name: PETS[name] | {"kg": kg} for name, kg in zip(PETS, [0.1 + 0.2, None, 3], strict=True)
    }
    for data in frame, frame.set_index("name"), frame.to_dict("records"), frame.to_dict("list"):
        assert table(load_board(data)) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "no characters"),
        ([{"name": "owl", "a": 1}, 7], "entry 2"),
        ([{"name": "\x1b"}], "control"),
    ],
)
def test_an_error_in_data_in_memory_names_no_file(data, cause):
    with pytest.raises(GuessWhoError, match=f"^The data cannot be read: .*{cause}"):
        load_board(data)


@pytest.mark.parametrize("index", [[], ["animal"]])
def test_the_json_that_pandas_writes_by_default_is_read_by_columns(load, index):
    frame = pytest.importorskip("pandas").DataFrame(
        {"animal": ["Owl", "Cat", "Hen"], "legs": [2, 4, 2], "flies": [True, False, False]}
    )
    board = load((frame.set_index(index) if index else frame).to_json(), "board.json")
    assert (board.names, traits(board)) == (("Owl", "Cat", "Hen"), ["legs", "flies"])
    assert significant_warnings(board.warnings)


def test_each_level_of_a_frames_index_is_a_column():
    frame = pytest.importorskip("pandas").DataFrame(
        {"team": ["a", "a", "b"], "name": ["Ivo", "Una", "Rex"], "legs": [2, 4, 2]}
    )
    assert table(load_board(frame.set_index(["team", "name"]))) == table(load_board(frame))


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("blond", "blonde", True),
        ("dark grey", "dark gray", True),
        ("stripe", "stripes", True),
        ("red head", "redhead", True),
        ("châtain", "chatain", True),
        ("black", "block", False),
        ("plan", "plane", False),
        ("male", "female", False),
    ],
)
def test_two_spellings_of_one_value_are_reported(load, one, other, are_alike):
    text = f"name,hair\nAda,{one}\nBen,{other}\nCy,{one}\nDot,{other}\n"
    found = [f"{one!r} and {other!r} were read as" in each for each in load(text).warnings]
    assert found == [True] * are_alike
    assert load(text, keep_columns=["hair"]).warnings == ()
