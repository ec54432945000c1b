"""A board with awkward names, in each documented shape, is never silently read as another."""

import csv
import io
import json
from random import Random

import pytest
import yaml

from guesswho.board.load import load_board
from guesswho.errors import FileError
from guesswho.tables.layout import significant_warnings

AWKWARD = ["Total", "People", "No", "2024", "Count", "Null", "Person", "Data", "Sum", "Y", "007"]
PLAIN = ["Owl", "Cat", "Hen", "Ada Finch", "Émile", "Cod", "Bo", "Wren"]
CELLS = {
    "flies": [True, False],
    "swims": [True, False],
    "hunts": [True, False],
    "legs": [2, 4, 6, 8],
    "coat": ["brown", "black", "dark red"],
    "home": ["farm", "sea", "wood", "nest"],
}


def random_board(random, only_flags):
    """Every flag has a holder and every character a flag, or lists could not say them."""
    names = random.sample(AWKWARD, random.randint(1, 3)) + random.sample(
        PLAIN, random.randint(1, 5)
    )
    random.shuffle(names)
    traits = random.sample(list(CELLS)[: 3 if only_flags else 6], random.randint(2, 3))
    board = {name: {trait: random.choice(CELLS[trait]) for trait in traits} for name in names}
    for place in range(max(len(names), len(traits)) if only_flags else 0):
        board[names[place % len(names)]][traits[place % len(traits)]] = True
    return board


def records(board):
    return [{"name": name, **record} for name, record in board.items()]


def rows(board, corner="name"):
    return [[corner, *first(board)], *([name, *each.values()] for name, each in board.items())]


def first(board):
    return next(iter(board.values()))


def holders(board):
    return {trait: [name for name in board if board[name][trait]] for trait in first(board)}


SHEETS = {
    "a sheet": rows,
    "a sheet with its own word for the names": lambda board: rows(board, "beast"),
    "a sheet with a blank corner": lambda board: rows(board, ""),
    "a sheet with a title": lambda board: [["My board"], [], *rows(board)],
    "a sheet with no header": lambda board: rows(board)[1:],
    "a sheet on its side": lambda board: zip(*rows(board, "trait"), strict=True),
}
DOCUMENTS = {
    "a list of records": records,
    "name to record": lambda board: board,
    "columns": lambda board: {key: list(rest) for key, *rest in zip(*rows(board), strict=True)},
    "a list of rows": rows,
    "records in groups": lambda board: {"birds": records(board)[:1], "beasts": records(board)[1:]},
}
LISTS = {
    "name to traits": lambda board: {n: [t for t in each if each[t]] for n, each in board.items()},
    "trait to names": holders,
    "the same in groups": lambda board: {f"{t}ness": {t: n} for t, n in holders(board).items()},
}


def written(shape, board, random):
    if shape in SHEETS:
        text = io.StringIO()
        csv.writer(text, delimiter=random.choice(",;\t")).writerows(SHEETS[shape](board))
        return "csv", text.getvalue()
    document = (DOCUMENTS | LISTS)[shape](board)
    if wrapper := random.choice([None, None, "characters", "data"]):
        document = {wrapper: document}
    if shape == "a list of records" and not wrapper:
        return "jsonl", "\n".join(map(json.dumps, document))
    if random.random() < 0.5:
        return "json", json.dumps(document)
    return "yaml", yaml.safe_dump(document, sort_keys=False, allow_unicode=True).replace("'", "")


@pytest.mark.parametrize("shape", SHEETS | DOCUMENTS | LISTS)
def test_a_board_reads_back_the_same_or_says_why_not(tmp_path, shape, seeds=range(60)):
    same = 0
    for seed in seeds:
        random = Random(f"{shape} {seed}")
        board = random_board(random, shape in LISTS)
        suffix, text = written(shape, board, random)
        (path := tmp_path / f"board.{suffix}").write_text(text, encoding="utf-8")
        try:
            found = load_board(path)
        except FileError:
            continue
        read = {name: found[name] for name in found}
        for record in read.values():
            record.pop("listed_under", None)
        same += read == board
        assert read == board or significant_warnings(found.warnings), text
    assert same >= 0.8 * len(seeds) or shape == "a sheet with no header"  # its traits are numbered
