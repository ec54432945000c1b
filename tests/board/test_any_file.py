"""Whatever a file holds, the result is a sound board or our own error."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesswho.board import vocabulary
from guesswho.board.checks import findings
from guesswho.board.export import export_board
from guesswho.board.load import load_board
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import FileError
from guesswho.language.parsing import parse_question

WORDS = ["name", "characters", "traits", "trait", "version", "ask", "kind", "flag", "value", "id"]
CELLS = [*WORDS, "Owl", "cat", "Total", "x", "no", "", "?", "-", "0", "1", "2", "1,5", "a;b"]
CELLS += ["maybe", "People", "prior", "cost", "also", "a.png", "Count", "2024"]
MARKS = [*",;\t\n\n\"'[]{}#?", ": ", "- ", "  ", "&a ", "*a", "<<", "---", "sep=", "!", "\\"]

cells = st.sampled_from(CELLS)
sheets = st.lists(st.lists(cells, max_size=4).map(",".join), max_size=6).map("\n".join)
values = st.recursive(
    cells | st.none() | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(cells, inner, max_size=3),
    max_leaves=12,
)
documents = values.map(json.dumps)
scraps = st.lists(st.sampled_from(CELLS + MARKS), max_size=30).map("".join)


@pytest.mark.parametrize("suffix", [".csv", ".yaml", ".json", ".txt"])
@given(text=sheets | documents | scraps | st.text())
def test_any_text_gives_a_sound_board_or_our_own_error(tmp_path_factory, suffix, text):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_text(text, encoding="utf-8")
    try:
        board = load_board(path)
    except FileError as error:
        assert str(error).startswith(str(path))
        return
    assert board_from_data(board_to_data(board), path) == board  # which checks every invariant
    assert all(isinstance(finding, str) for finding in findings(board))
    for trait in board.traits:
        for test, _ in vocabulary.TraitTests(trait, lambda *_: True).among(board.everyone):
            assert parse_question(board, str(test)) == test
    export_board(board, saved := path.with_name("again.yaml"))
    assert load_board(saved) == board
