import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesswho.board.board import NAME, Board, Trait
from guesswho.board.export import export_board
from guesswho.board.load import load_board
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import FileError
from guesswho.tables.table import Kind
from guesswho.text import fold

FIXTURES = Path(__file__).parent / "fixtures"
POND = Board(
    "Pond",
    ("No", "007", "Héron"),
    (
        Trait("swims", Kind.FLAG, (True, False, None), "Can it swim?"),
        Trait("size", Kind.CATEGORY, ("1", "2", None), {"1": "Is it small?"}),
        Trait("eats", Kind.LIST, (("weed", "snails"), (), None)),
        Trait("kg", Kind.NUMBER, (1.5, 0, None)),
    ),
)

AWKWARD = [
    *["No", "null", "Null", "~", "007", "1", "0", "1,5", "1:30", "yes", "NA", "-", "<<", "=1+1"],
    *["[/]", "a: b", "#", "*a", "a; b", "'", '"', "id", "key", "nom", "traits", "characters"],
    *["version", "value", "a.png", "😀", "é" * 200],
]
any_text = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=8)
words = (
    (st.sampled_from(AWKWARD) | any_text)
    .map(lambda text: unicodedata.normalize("NFC", " ".join(text.split())))
    .filter(lambda text: text not in ("", "?"))
)


@st.composite
def boards(draw):
    names = draw(st.lists(words, min_size=1, max_size=4, unique_by=fold))
    traits = []
    for name in draw(st.lists(words.filter(lambda w: fold(w) != NAME), max_size=4, unique_by=fold)):
        labels = st.sampled_from(draw(st.lists(words, min_size=1, max_size=3, unique_by=fold)))
        kind = draw(st.sampled_from(Kind))
        value = {
            Kind.FLAG: st.booleans(),
            Kind.CATEGORY: labels,
            Kind.LIST: st.lists(labels, unique=True).map(tuple),
            Kind.NUMBER: st.integers(-(10**30), 10**30)
            | st.floats(allow_nan=False, allow_infinity=False),
        }[kind]
        values = tuple(draw(value | st.none()) for _ in names)
        ask = draw(st.none() | words | st.dictionaries(labels, words, min_size=1))
        traits.append(Trait(name, kind, values, ask))
    return Board(draw(words), tuple(names), tuple(traits))


@given(boards())
def test_a_board_saved_as_yaml_reads_back_the_same(tmp_path_factory, board):
    path = tmp_path_factory.getbasetemp() / "saved.yaml"
    export_board(board, path)
    assert load_board(path) == board


@given(boards())
def test_a_board_as_data_reads_back_the_same(board):
    assert board_from_data(json.loads(json.dumps(board_to_data(board))), "game.json") == board


def pond_data():
    return json.loads((FIXTURES / "board-v1.json").read_text(encoding="utf-8"))


def test_version_1_still_opens():
    assert load_board(FIXTURES / "board-v1.yaml") == POND
    assert board_from_data(pond_data(), "game.json") == POND


def test_a_table_exported_as_csv_reads_back_with_the_same_values(tmp_path):
    board = load_board(Path(__file__).parents[2] / "examples" / "instruments.yaml")
    export_board(board, tmp_path / "table.csv")
    again = load_board(tmp_path / "table.csv")
    assert board_to_data(again)["characters"] == list(board.names)
    assert [trait.values for trait in again.traits] == [trait.values for trait in board.traits]


@pytest.mark.parametrize(
    "damage",
    [
        *[{"version": 99}, {"name": None}, {"characters": []}, {"traits": {}}, {"traits": [7]}],
        *[{"characters": ["a", "A", "b"]}, {"characters": ["a", "b", "\x1b"]}],
    ],
)
def test_a_damaged_board_is_refused(damage):
    with pytest.raises(
        FileError, match=r"game\.json: (its board cannot be read|the board in it is)"
    ):
        board_from_data(pond_data() | damage, "game.json")


@pytest.mark.parametrize(
    "damage",
    [
        *[{"name": "Name"}, {"name": "SWIMS"}, {"kind": ["flag"]}, {"ask": 3}, {"values": [1]}],
        *[{"values": [1, 2, True]}, {"values": [1, 2, float("nan")]}, {"values": [1, 2, "3"]}],
        {"kind": "category", "values": ["red", "Red", None]},
    ],
)
def test_a_damaged_trait_is_refused(damage):
    data = pond_data()
    data["traits"][-1] |= damage
    with pytest.raises(FileError, match="its board cannot be read"):
        board_from_data(data, "game.json")
