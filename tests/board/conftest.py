import pytest

from guesswho.board.load import load_board


@pytest.fixture
def load(tmp_path):
    def call(text, name="board.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_board(tmp_path / name, **options)

    return call
