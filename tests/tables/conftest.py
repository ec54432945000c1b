import pytest

from guesswho.errors import FileError
from guesswho.tables.read import read_table


@pytest.fixture
def read(tmp_path):
    def call(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return call


@pytest.fixture
def values(read):
    """The table as {heading: [values]}."""
    return lambda *file, **options: {
        column.name: list(column.values) for column in read(*file, **options).columns
    }


@pytest.fixture
def refusal(read):
    def call(*file, **options):
        with pytest.raises(FileError) as caught:
            read(*file, **options)
        return caught.value

    return call
