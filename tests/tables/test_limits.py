import json

import pytest

from guesswho.errors import FileError
from guesswho.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_LINE_LENGTH, MAX_ROWS
from guesswho.tables.read import read_table

BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
ALIAS_CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))
WIDE = range(MAX_COLUMNS + 1)

EXCESSES = {
    "bomb.yaml": (BOMB, "aliases expand"),
    "chain.yaml": (ALIAS_CHAIN, "nested more than"),
    "deep.yaml": ("[" * 100_000, "nested more than"),
    "deep.json": ('{"a":' * 100_000, "nested more than"),
    "long.csv": ("name,legs\n" + "owl,2\n" * (MAX_ROWS + 1), "100,000 rows"),
    "long.json": (json.dumps([{}] * (MAX_ROWS + 1)), "100,000 characters"),
    "long.yaml": ("- a\n" * (MAX_ROWS + 1), "100,000 characters"),
    "wide.csv": (",".join(f"t{n}" for n in WIDE) + "\n" + ",".join("2" for _ in WIDE), "columns"),
    "wide.json": (json.dumps([dict.fromkeys(WIDE, 1)]), "columns"),
    "sparse.json": (json.dumps([{f"t{n % 999}": 1, "a": 1} for n in range(6000)]), "cells"),
    "line.csv": ("," * (MAX_LINE_LENGTH + 1), "on one line"),
    "cell.csv": ("a,b\n1," + "x" * 200_000, "a cell is longer"),
}


@pytest.mark.parametrize("name", EXCESSES)
def test_a_file_past_a_limit_is_refused(refusal, name):
    text, cause = EXCESSES[name]
    problem = refusal(text, name).problem
    assert cause in problem
    assert "limit" in problem


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("name,legs\nowl,2\nñu,4\n".encode("latin-1"), 3, "not UTF-8"),
        ("name,legs\n".encode("utf-16"), None, "UTF-16"),
        (b"PK\x03\x04\x00\x00\xff\x90", None, "binary"),
        (b"name,legs\r\nowl,2\r\n\x1b[31mcat,4\r\n", 3, "control character, U+001B"),
        (b" \n\n", None, "empty"),
        (b"```csv\na,b\n1,2\n```\n", 1, "code fence"),
    ],
)
def test_what_is_not_plain_text_is_refused(refusal, content, line, cause):
    error = refusal(content)
    assert cause in error.problem
    assert error.line == line


def test_a_huge_file_a_folder_and_a_missing_file_are_refused(tmp_path):
    huge = tmp_path / "huge.csv"
    with huge.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for path, cause in (huge, "bytes"), (tmp_path, "folder"), (tmp_path / "no.csv", "No such"):
        with pytest.raises(FileError, match=cause) as caught:
            read_table(path)
        assert str(path) in str(caught.value)
