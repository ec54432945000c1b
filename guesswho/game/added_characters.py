"""Characters that a player has added to a board in the Think of something game.

They are saved in a copy of the board in the user's data folder. The board's own file never changes.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low
from typing import Any

from guesswho.board.board import Board, Trait
from guesswho.board.export import export_board
from guesswho.board.load import load_board
from guesswho.board.question import TraitTest
from guesswho.board.sets import contains, members, singleton
from guesswho.errors import GuessWhoError
from guesswho.files import locked
from guesswho.game.folders import data_folder, make_folder
from guesswho.solver.belief import Answer, Belief
from guesswho.tables.table import Kind, Value
from guesswho.text import CONTROL_CHARACTER, fold

MAX_NAME_LENGTH = 60  # This is the longest name that a player may type for a new character.


def copy_path(board: Board) -> Path:
    """Return the path of the user's copy of a board, which holds the characters that they added.

    The path depends only on the names of the board and its characters, so editing the board's
    traits does not lose the additions.
    """
    digest = hashlib.sha256("\n".join([board.name, *sorted(board.names)]).encode()).hexdigest()
    stem = "-".join(re.findall("[a-z0-9]+", board.name.lower()))[:40] or "board"
    return data_folder() / "boards" / f"{stem}-{digest[:8]}.yaml"


def with_added_characters(board: Board) -> Board:
    """Return the board extended with the characters that the player has added to their copy of it.

    The traits are the given board's. One that the copy lacks is unknown for each added character.
    """
    if not (path := copy_path(board)).is_file():
        return board
    copy = load_board(path)
    for character, name in enumerate(copy.names):
        if name not in board:
            known = (trait for trait in copy.traits if not contains(trait.indefinite, character))
            board = _with_character(
                board, name, {(t.name, t.kind): t.values[character] for t in known}
            )
    return board


def add_character(original: Board, name: str, belief: Belief) -> Path:
    """Add a character to the user's copy of a board, and return the path of that copy.

    The character's traits are inferred from the player's answers, which `belief` holds. A trait
    that they do not settle is unknown. Nothing changes if the name is already on the board or in
    the copy.
    """
    path = copy_path(original)
    make_folder(path.parent)
    with locked(path):  # Another window may be adding a character at the same moment.
        board = with_added_characters(original)
        if name not in board:
            export_board(_with_character(board, name, _inferred_cells(belief, board)), path)
    return path


def checked_character_name(typed: str, board: Board) -> str:
    """Tidy a character's name as a player typed it, and refuse one with no letters or digits.

    If the board has that character, return the board's spelling, even for "a dog" or "dogs".
    """
    name = " ".join(typed.split())
    if CONTROL_CHARACTER.search(name) or not fold(name).strip():
        raise GuessWhoError("Type a name, in letters or digits.")
    bare = re.sub("^(an?|the) ", "", name, flags=re.IGNORECASE)
    on_board = next((each for each in (name, bare, bare.removesuffix("s")) if each in board), None)
    return name if on_board is None else board.names[board.character(on_board)]


def _inferred_cells(belief: Belief, board: Board) -> dict[tuple[str, Kind], Value]:
    """Return the values that a player's answers imply, keyed by each trait's name and kind."""
    cells: dict[tuple[str, Kind], Value] = {}
    for trait in board.traits:
        answers = [each for each in belief.answers if _is_about(each, trait)]
        if answers and (value := _inferred_value(belief.board, trait, answers)) is not None:
            cells[trait.name, trait.kind] = value
    return cells


def _is_about(answer: Answer, trait: Trait) -> bool:
    """Return whether the answer is to a question about this trait and nothing else."""
    return isinstance(answer.question, TraitTest) and answer.question.trait == trait.name


def _inferred_value(board: Board, trait: Trait, answers: Sequence[Answer]) -> Value:
    """Infer a new character's value for a trait from the answers, or None if they leave it open.

    For a numeric trait, take the median of the board's values that fit the answers.
    """
    if trait.kind is Kind.FLAG:
        return answers[-1].said_yes
    agreed = (each.question for each in answers if each.said_yes)
    labels = tuple(str(test.value) for test in agreed if isinstance(test, TraitTest))
    if labels and trait.kind is not Kind.NUMBER:
        return labels if trait.kind is Kind.LIST else labels[0]
    matching = Belief(board, answers=tuple(each._replace(is_hedged=False) for each in answers))
    values: tuple[Any, ...] = board.trait_named[trait.name].values
    fitting = [
        values[character]
        for character in members(matching.candidates)
        if values[character] is not None
    ]
    if fitting and trait.kind is Kind.NUMBER:
        fitting = [median_low(fitting)]
    return fitting[0] if len(set(fitting)) == 1 and trait.kind is not Kind.LIST else None


def _as_written(trait: Trait, value: Value) -> Value:
    """Return a trait's value as the board's file spells it, such as "Positive" for True.

    The spelling is copied from a character with the same value. If there is none, the value becomes
    plain text, such as "yes". None stays None.
    """
    if value is None:
        return None
    if value in trait.values:
        return trait.as_written.values[trait.values.index(value)]
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return (text,) if trait.as_written.kind is Kind.LIST else text


def _with_character(board: Board, name: str, cells: Mapping[tuple[str, Kind], Value]) -> Board:
    """Return the board with one more character, who has the given trait values.

    The character's other traits are unknown. It gets the median prior, and no picture.
    """

    def extended(trait: Trait, value: Value, is_unknown: bool = False) -> Trait:
        unknown = trait.unknown | singleton(len(board)) if is_unknown else trait.unknown
        written = trait.written and extended(trait.written, _as_written(trait, value), is_unknown)
        return replace(trait, values=(*trait.values, value), unknown=unknown, written=written)

    keys = ((trait, (trait.name, trait.kind)) for trait in board.traits)
    priors: tuple[Any, ...] = board.prior.values if board.prior else ()
    return replace(
        board,
        names=(*board.names, name),
        traits=tuple(extended(trait, cells.get(key), key not in cells) for trait, key in keys),
        prior=board.prior and extended(board.prior, median_low(priors)),
        picture=board.picture and extended(board.picture, None),
    )
