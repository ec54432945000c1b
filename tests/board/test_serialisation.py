import json
from dataclasses import replace

import pytest

from guesswho.board.board import Board, Synonym, Trait
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import FileError
from guesswho.tables.table import Kind

SONG = Trait("song", Kind.CATEGORY, ("harsh", None), None, (Synonym("call"),), 5, unknown=0b10)
BIRDS = Board(
    "Birds",
    ("Jay", "Wren"),
    (SONG,),
    prior=Trait("sightings", Kind.NUMBER, (40, 0.5)),
    picture=Trait("photo", Kind.CATEGORY, ("/birds/jay.jpg", None)),
)


def test_version_2_comes_back_whole_and_is_written_only_when_needed():
    data = json.loads(json.dumps(board_to_data(BIRDS)))
    assert (data["version"], board_from_data(data, "game.json")) == (2, BIRDS)
    plain = Board("Birds", BIRDS.names, (replace(SONG, also=(), cost=1, unknown=0),))
    assert board_to_data(plain)["version"] == 1


@pytest.mark.parametrize(
    "damage", [{"cost": 0}, {"cost": "5"}, {"unknown": [0]}, {"unknown": [[]]}, {"also": ["call"]}]
)
def test_damage_to_version_2_is_refused(damage):
    data = board_to_data(BIRDS)
    data["traits"][0] |= damage
    with pytest.raises(FileError, match="song"):
        board_from_data(data, "game.json")
