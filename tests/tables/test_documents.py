import json

import pytest


def test_scalars_stay_text_until_their_column_is_typed(values):
    text = "- {a: No, b: 010, c: 1:30}\n- {a: Null, b: 9, c: 'null'}\n- {a: 007, b: ~, c: null}\n"
    assert values(text, "t.yaml") == {
        "a": ["No", "Null", "007"],
        "b": [10, 9, None],
        "c": ["1:30", "null", None],
    }


def test_nested_records_and_lists_become_columns(values):
    records = [
        {"size": {"kg": 2}, "eats": ["mice", "Mice"], "traits": {"flies": True}},
        {"size": {"kg": 4}, "eats": "fish", "young": [{"n": "kit", "age": 1}]},
    ]
    assert values(json.dumps(records), "t.json") == {
        "size_kg": [2, 4],
        "eats": [("mice",), ("fish",)],
        "flies": [True, None],
        "young_n": [None, ("kit",)],
        "young_age": [None, ("1",)],
    }


def test_a_list_of_pairs_is_a_record(values):
    text = "- {id: a, attributes: [{trait: legs, value: 2}, {colour: red}]}"
    assert values(text, "t.yaml") == {"id": ["a"], "legs": [2], "colour": ["red"]}


def test_a_merge_gives_way_to_the_records_own_values(values):
    text = "- &bird {legs: 2, home: nest}\n- {home: burrow, <<: *bird}\n"
    assert values(text, "t.yaml") == {"legs": [2, 2], "home": ["nest", "burrow"]}


@pytest.mark.parametrize("text", ['[{"a": 2, "b": 3}]', "# note\n- a: 2\n  b: 3\n", "a,b\n2,3\n"])
def test_the_format_of_a_txt_file_is_told_from_its_text(values, text):
    assert values(text, "t.txt") == {"a": [2], "b": [3]}


def test_json_records_know_their_lines_whatever_their_strings_hold(read):
    text = '[\n{"a": "{[\\"", "b": {"c": 1}},\n\n{"a": "}\\\\", "b": {"c": 2}}]'
    assert read(text, "t.json").lines == (2, 4)


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("t.yaml", "owl: {legs: 2}\ncat: {legs: 4}\nowl: {legs: 3}\n", 3, "'owl' is repeated"),
        ("t.yaml", "owl:\n  legs: 2\n  legs: 3\n", 3, "'legs' is repeated"),
        ("t.yaml", "cat: {}\nowl: {big_eyes: yes, Big Eyes: no}\n", 2, "'Big Eyes' is repeated"),
        ("t.yaml", "owl:\n  legs: 2\n\tflies: yes\n", 3, "tab"),
        ("t.yaml", "owl: {legs: ?, flies: yes}\n", 1, "quotes around any text with a ?"),
        ("t.yaml", "owl: {legs: 2}\n---\ncat: {legs: 4}\n", 3, "second YAML document"),
        ("t.yaml", "owl: &loop [*loop]\n", 1, "no finished anchor"),
        ("t.yaml", "owl: {[a]: b}\n", 1, "a key is a list"),
        ("t.yaml", "characters:\n  owl: {legs: 2}\n  cat: four\n", 3, "'cat' is followed by"),
        ("t.yaml", "name: Zoo\ncharacters:\n", 2, "no characters"),
        ("t.yaml", "# only a comment\n", None, "empty"),
        ("t.yaml", "name: [owl, cat]\nlegs: [2]\n", 2, "1 value for 2 names"),
        ("t.yaml", 'owl: {}\ncat: {cry: "\\e[31m"}\n', 2, "control character, U+001B"),
        ("t.json", '[{"a": 1},\n{"a": 1,\n"a": 2}]', 3, "'a' is repeated"),
        ("t.json", '[{"a": 1},\n{"a": "\\ud800"}]', 2, "U+D800"),
        ("t.json", '[\n{"a": 1},]', 2, "comma after the last"),
        ("t.json", '// note\n[{"a": 1}]', 1, "no comments"),
        ("t.jsonl", '{"a": 1}\n{"a": 2', 2, "not valid JSON"),
        ("t.json", '[{"a": 1, "b": 2}, 7]', 1, "entry 2"),
        ("t.json", "[]", 1, "no characters"),
    ],
)
def test_a_broken_document_is_refused_at_its_line(refusal, name, text, line, cause):
    error = refusal(text, name)
    assert cause in error.problem
    assert error.line == line


def test_a_no_break_space_is_a_space_in_yaml(values):
    assert values("- a:\xa02\n\xa0\xa0b: 3\n", "t.yaml") == {"a": [2], "b": [3]}


@pytest.mark.parametrize("name", ["t.jsonl", "t.json", "t.txt"])
def test_json_lines(read, name):
    table = read('{"a": 2, "b": "x y"}\n\n{"a": 3}\n', name)
    assert ([each.values for each in table.columns], table.lines) == (
        [(2, 3), ("x y", None)],
        (1, 3),
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", '[{"name": "a", "hair": "red"}, {"name": "b", "hair": NaN}]'),
        ("t.yaml", "- {name: a, hair: red}\n- {name: b, hair: .nan}\n"),
        ("t.csv", "name,hair\na,red\nb,NaN\n"),
    ],
)
def test_not_a_number_is_a_gap_among_words_too(values, name, text):
    assert values(text, name)["hair"] == ["red", None]


@pytest.mark.parametrize("fields", [("clef", "valeur"), ("q", "a")])
def test_pairs_are_told_by_the_field_that_is_the_same_in_every_record(values, fields):
    rows = [[("hair", "red"), ("hat", "oui")], [("hair", "grey"), ("hat", "non")]]
    records = [{"id": 7, "has": [dict(zip(fields, p, strict=True)) for p in row]} for row in rows]
    table = values(json.dumps(records), "t.json")
    assert (table["has_hair"], table["has_hat"]) == (["red", "grey"], [True, False])


def test_pairs_that_cannot_be_told_are_reported(read):
    text = "- {id: 7, has: [{q: a, a: b}, {q: c, a: d}]}\n- {id: 8, has: [{q: e, a: f}]}\n"
    assert "read as two lists" in read(text, "t.yaml").warnings[0]


@pytest.mark.parametrize("key", ["robot_names", "robots"])
def test_lists_of_another_length_beside_the_columns_are_left_out(read, key):
    document = {
        key: ["Bolt", "Cog", "Flux"],
        "traits": {"wheels": [True, False, True], "lamp": [False, True, True]},
        "trait_names": ["wheels", "lamp"],
        "source": "a shed",
    }
    table = read(json.dumps(document), "t.json")
    assert [each.name for each in table.columns] == [key, "wheels", "lamp"]
    assert "'trait_names' and 'source'" in table.warnings[0]


@pytest.mark.parametrize("column", ["[true, false]", "[0, 1, 1, 0]"])
def test_a_column_with_no_names_to_match_is_not_taken_for_names(refusal, column):
    error = refusal(f"robots: [Bolt, Cog, Flux]\nwheels: {column}\n", "t.yaml")
    assert "{name: [owl, cat]" in error.problem
    assert error.line == 2
